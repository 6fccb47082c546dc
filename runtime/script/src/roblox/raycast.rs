//! `workspace:Raycast`, `RaycastParams` and `RaycastResult`.

use glam::Vec3;
use skidpad_core::classes::{Instance, Part};
use skidpad_core::roblox::{Enum, EnumItem, roblox_material};
use skidpad_core::{Class, InstanceId, Member, Range, Type, Value, did_you_mean};

use super::ray::Ray;
use super::read_item;
use crate::library::{Builtin, Call, Library, ValueType, builtin};
use crate::luau::{Kind, Outcome, Reply};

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
            "FilterType" => params.includes = read_item(call, 3, "RaycastFilterType")?.value() == 1,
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

/// A ray, or with a radius a ball, for as far as `direction` is long.
fn cast(call: Call, Ray(origin, direction): Ray, radius: Option<Value>, options: Value) -> Result<Option<Hit>, String> {
    let (world, range) = (call.instance(1, Class::World)?, direction.as_dvec3().length());
    if !origin.is_finite() || !direction.is_finite() {
        return Err("expects vectors that are finite".into());
    } else if range == 0.0 {
        return Ok(None);
    }
    let method = if radius.is_some() { Instance::spherecast } else { Instance::raycast };
    let arguments =
        Vec::from_iter([origin.into()].into_iter().chain(radius).chain([direction.into(), range.into(), options]));
    Ok(match *call.runtime.call_host(call.stack, world, method, &arguments)? {
        [Value::Instance(part), Value::Vector(position), Value::Number(distance), Value::Vector(normal)] => {
            Some(Hit { part, position, normal, distance })
        }
        _ => None,
    })
}

fn give_hit(call: Call, hit: Option<Hit>) -> Outcome {
    hit.map_or_else(|| call.give(Value::Nil), |hit| call.give_userdata(hit))
}

fn give_material(call: Call, hit: Option<Hit>) -> Outcome {
    let is_there = |hit: &Hit| call.runtime.tree.borrow().is_alive(hit.part);
    let surface = hit
        .filter(is_there)
        .map(|hit| call.runtime.call_host(call.stack, hit.part, Part::surfaceAt, &[hit.position.into()]));
    let name = surface.transpose()?.and_then(|surface| surface.first().cloned());
    let name = name.as_ref().and_then(Value::as_str).map_or("Air", roblox_material);
    call.give_item(EnumItem::of("Material", name).or(EnumItem::of("Material", "Plastic")))
}

fn spherecast(call: Call) -> Outcome {
    let Call { runtime, stack } = call;
    if (stack.kind(5) == Kind::Number || stack.kind(6) != Kind::Nil)
        && let Member::Method(own) = Instance::spherecast.member()
    {
        return crate::instances::call_detached(runtime, stack, own);
    }
    let radius = runtime.argument(stack, 3, &Type::Number(Range::POSITIVE))?;
    give_hit(
        call,
        cast(call, Ray(call.vector(2)?, call.vector(4)?), Some(radius), call.optional(5, params)?.map(options).into())?,
    )
}

/// Its third argument is what is left out, or with `includes`, all that counts.
fn find_part_on_ray(call: Call, includes: bool) -> Outcome {
    let (ray, listed) =
        (call.userdata::<Ray>(2, "a Ray")?, call.runtime.argument(call.stack, 3, &Type::Optional(&INSTANCES))?);
    let hit = cast(call, ray, None, Value::list(if includes { [Value::Nil, listed] } else { [listed, Value::Nil] }))?;
    let (position, normal) = hit.map_or((ray.0 + ray.1, Vec3::ZERO), |hit| (hit.position, hit.normal));
    call.give_all([Value::from(hit.map(|hit| hit.part)), position.into(), normal.into()])?;
    give_material(call, hit).map(|_| Reply::Values(4))
}

const ON_RAY: &str = "(ray: Ray, instances: (Instance | { Instance })?) -> (Part?, Vector3, Vector3, EnumItem)";

pub static WORLD: &[Builtin] = &[
    builtin(
        "Raycast",
        "(origin: Vector3, direction: Vector3, params: RaycastParams?) -> RaycastResult?",
        "Like `raycast`, for as far as `direction` is long.",
        |call| {
            give_hit(
                call,
                cast(call, Ray(call.vector(2)?, call.vector(3)?), None, call.optional(4, params)?.map(options).into())?,
            )
        },
    ),
    builtin(
        "Spherecast",
        "(origin: Vector3, radius: number, direction: Vector3, params: any, options: any) -> ...any",
        "The same for a ball. With a range in place of `params`, it is `spherecast`.",
        spherecast,
    ),
    builtin(
        "FindPartOnRay",
        ON_RAY,
        "The part, the point, the normal and the material, past those instances.",
        |call| find_part_on_ray(call, false),
    ),
    builtin("FindPartOnRayWithIgnoreList", ON_RAY, "The same.", |call| find_part_on_ray(call, false)),
    builtin("FindPartOnRayWithWhitelist", ON_RAY, "The same, among those instances.", |call| {
        find_part_on_ray(call, true)
    }),
];

fn hit(call: Call) -> Result<Hit, String> {
    call.userdata(1, "a RaycastResult")
}

pub static RESULT: ValueType = ValueType::of::<Hit>(
    "RaycastResult",
    &[
        builtin("instance", "Part", "What was hit.", |call| call.give(hit(call)?.part)),
        builtin("position", "Vector3", "Where.", |call| call.give(hit(call)?.position)),
        builtin("normal", "Vector3", "The way that the surface faces there.", |call| call.give(hit(call)?.normal)),
        builtin("material", "EnumItem", "The `Enum.Material` nearest the one there.", |call| {
            give_material(call, Some(hit(call)?))
        }),
        builtin("distance", "number", "How far from the origin.", |call| call.give(hit(call)?.distance)),
    ],
    &[],
);
