//! `workspace:Raycast`, `RaycastParams` and `RaycastResult`.

use glam::Vec3;
use skidpad_core::classes::{Instance, Part};
use skidpad_core::roblox::{Enum, EnumItem};
use skidpad_core::{Class, InstanceId, Type, Value, did_you_mean};

use super::read_item;
use crate::library::{Builtin, Call, Library, ValueType, builtin};
use crate::luau::{Outcome, Reply};

slotmap::new_key_type! {
    pub struct ParamsId;
}

#[derive(Clone)]
pub struct Params {
    filter: Value,
    includes: bool,
    /// Nil or a list, like the next.
    exclude: Value,
    include: Value,
    respects_collides: bool,
    ignores_water: bool,
    group: Value,
}

#[derive(Clone, Copy)]
pub struct Hit {
    part: InstanceId,
    position: Vec3,
    normal: Vec3,
    distance: f64,
}

crate::convert::keys!(ParamsId = 19);
crate::convert::tags!(Hit = 20);

const INSTANCES: Type = Type::List(&Type::Instance(Class::Instance));

pub static LIBRARY: Library = Library {
    name: "RaycastParams",
    call: None,
    members: &[builtin(
        "new",
        "() -> RaycastParams",
        "Options for `workspace:Raycast`. Its fields can be written.",
        |call| {
            let params = Params {
                filter: Value::List([].into()),
                includes: false,
                exclude: Value::Nil,
                include: Value::Nil,
                respects_collides: false,
                ignores_water: false,
                group: Part::DEFAULT_GROUP.into(),
            };
            let id = call.runtime.roblox.borrow_mut().params.insert(params);
            call.give_key(id)
        },
    )],
};

fn params(call: Call, index: i32) -> Result<Params, String> {
    Ok(call.runtime.roblox.borrow().params[call.key::<ParamsId>(index, "a RaycastParams")?].clone())
}

fn change(call: Call, change: impl FnOnce(&mut Params) -> Result<(), String>) -> Outcome {
    let mut params = params(call, 1)?;
    change(&mut params)?;
    call.runtime.roblox.borrow_mut().params[call.key::<ParamsId>(1, "a RaycastParams")?] = params;
    Ok(Reply::Values(0))
}

fn set_field(call: Call) -> Outcome {
    let (name, value) =
        (skidpad_core::roblox::pascal_case(&call.text(2)?), |ty| call.runtime.argument(call.stack, 3, ty));
    let flag = || value(&Type::Bool).map(|flag| flag == Value::Bool(true));
    let set = |params: &mut Params| {
        match name.as_str() {
            "FilterDescendantsInstances" => params.filter = value(&INSTANCES)?,
            "FilterType" => params.includes = read_item(call, 3, "RaycastFilterType")?.name() == "Include",
            "ExcludeInstances" => params.exclude = value(&Type::Optional(&INSTANCES))?,
            "IncludeInstances" => params.include = value(&Type::Optional(&INSTANCES))?,
            "RespectCanCollide" => params.respects_collides = flag()?,
            "IgnoreWater" => params.ignores_water = flag()?,
            "CollisionGroup" => params.group = value(&Type::Text)?,
            _ => {
                return Err(format!(
                    "is not supported{}",
                    did_you_mean(&name, PARAMS.members.iter().map(|member| member.name))
                ));
            }
        }
        Ok(())
    };
    change(call, set).map_err(|why| format!("{name} {why}"))
}

pub static PARAMS: ValueType = ValueType::of_key::<ParamsId>(
    "RaycastParams",
    &[
        builtin("FilterDescendantsInstances", "{ Instance }", "What `FilterType` applies to.", |call| {
            call.give(params(call, 1)?.filter)
        }),
        builtin("FilterType", "EnumItem", "An `Enum.RaycastFilterType`; `Exclude` by default.", |call| {
            let index = params(call, 1)?.includes.into();
            call.give_item(Enum::named("RaycastFilterType").map(|family| EnumItem { family, index }))
        }),
        builtin("ExcludeInstances", "{ Instance }?", "These are never hit.", |call| {
            call.give(params(call, 1)?.exclude)
        }),
        builtin("IncludeInstances", "{ Instance }?", "Only these are hit.", |call| call.give(params(call, 1)?.include)),
        builtin(
            "RespectCanCollide",
            "boolean",
            "Whether `collides` decides what is hit, and not `canQuery`.",
            |call| call.give(params(call, 1)?.respects_collides),
        ),
        builtin("CollisionGroup", "string", "The ray passes what a part of this group would.", |call| {
            call.give(params(call, 1)?.group)
        }),
        builtin("IgnoreWater", "boolean", "Either way, a ray passes through water.", |call| {
            call.give(params(call, 1)?.ignores_water)
        }),
        builtin(
            "AddToFilter",
            "(instances: Instance | { Instance }) -> ()",
            "Adds to `FilterDescendantsInstances`.",
            |call| {
                let more = call.runtime.argument(call.stack, 2, &INSTANCES)?;
                change(call, |params| {
                    params.filter = joined(&params.filter, &more);
                    Ok(())
                })
            },
        ),
    ],
    &[builtin("__newindex", "", "", set_field)],
);

fn joined(first: &Value, second: &Value) -> Value {
    Value::list(first.items().iter().chain(second.items()).cloned())
}

/// As `raycast` takes them.
fn options(Params { filter, includes, exclude, include, respects_collides, group, .. }: Params) -> Value {
    let (exclude, include) =
        if includes { (exclude, joined(&include, &filter)) } else { (joined(&exclude, &filter), include) };
    Value::list([exclude, include, respects_collides.into(), group])
}

pub static WORLD: &[Builtin] = &[builtin(
    "Raycast",
    "(origin: Vector3, direction: Vector3, params: RaycastParams?) -> RaycastResult?",
    "Like `raycast`, for as far as `direction` is long.",
    |call| {
        let (world, vector) =
            (call.instance(1, Class::World)?, |index| call.runtime.argument(call.stack, index, &Type::Vector));
        let (origin, direction, range) = (vector(2)?, vector(3)?, call.vector(3)?.as_dvec3().length());
        let arguments = [origin, direction, range.into(), call.optional(4, params)?.map(options).into()];
        let results = if range == 0.0 {
            Default::default()
        } else {
            call.runtime.call_host(call.stack, world, Instance::raycast, &arguments)?
        };
        match *results {
            [Value::Instance(part), Value::Vector(position), Value::Number(distance), Value::Vector(normal)] => {
                call.give_userdata(Hit { part, position, normal, distance })
            }
            _ => call.give(Value::Nil),
        }
    },
)];

fn hit(call: Call) -> Result<Hit, String> {
    call.userdata(1, "a RaycastResult")
}

pub static RESULT: ValueType = ValueType::of::<Hit>(
    "RaycastResult",
    &[
        builtin("instance", "Part", "What was hit.", |call| call.give(hit(call)?.part)),
        builtin("position", "Vector3", "Where.", |call| call.give(hit(call)?.position)),
        builtin("normal", "Vector3", "The way that the surface faces there.", |call| call.give(hit(call)?.normal)),
        builtin("distance", "number", "How far from the origin.", |call| call.give(hit(call)?.distance)),
    ],
    &[],
);
