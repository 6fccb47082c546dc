//! Values that stand for several properties at once, and `PhysicalProperties`, which is only that.

use skidpad_core::Value;
use skidpad_core::classes::Part;
use skidpad_core::roblox::{EnumItem, physics_of};

use super::sequences::{ColorSequence, NumberRange, NumberSequence};
use crate::library::{Call, Library, ValueType, builtin, equal};
use crate::luau::{Kind, Stack};

/// Its density, friction and elasticity, and the weights of the last two.
#[derive(Clone, Copy, PartialEq)]
pub struct Physical([f32; 5]);

crate::convert::tags!(Physical = 33);

pub static LIBRARY: Library = Library {
    name: "PhysicalProperties",
    call: None,
    members: &[builtin(
        "new",
        "(density: number | EnumItem, friction: number?, elasticity: number?, frictionWeight: number?, elasticityWeight: number?) -> PhysicalProperties",
        "From numbers, or from an `Enum.Material`. The weights change nothing.",
        |call| {
            if let Some(material) = call.stack.userdata::<EnumItem>(1) {
                let [density, friction] = physics_of(material.name());
                return call.give_userdata(Physical([density, friction, 0.0, 1.0, 1.0]));
            }
            let weight = |index| call.optional(index, Call::float).map(|weight| weight.unwrap_or(1.0));
            let (density, friction, elasticity) = (call.float(1)?, call.float(2)?, call.float(3)?);
            let limited = [density.clamp(1e-4, 100.0), friction.clamp(0.0, 2.0), elasticity.clamp(0.0, 1.0)];
            call.give_userdata(Physical([limited[0], limited[1], limited[2], weight(4)?, weight(5)?]))
        },
    )],
};

fn field(call: Call, index: usize) -> crate::luau::Outcome {
    call.give(call.userdata::<Physical>(1, "a PhysicalProperties")?.0[index])
}

pub static PHYSICAL: ValueType = ValueType::of::<Physical>(
    "PhysicalProperties",
    &[
        builtin("density", "number", "As a part's.", |call| field(call, 0)),
        builtin("friction", "number", "As a part's.", |call| field(call, 1)),
        builtin("elasticity", "number", "As a part's.", |call| field(call, 2)),
        builtin("frictionWeight", "number", "As it was given.", |call| field(call, 3)),
        builtin("elasticityWeight", "number", "As it was given.", |call| field(call, 4)),
    ],
    &[equal::<Physical>()],
);

/// The value at `index` as a list for a view's sources, if it is of the type with that name.
pub fn unbundle(stack: Stack, index: i32, name: &str) -> Option<Value> {
    Some(match name {
        "PhysicalProperties?" if stack.kind(index) == Kind::Nil => {
            let properties = [Part::density, Part::friction, Part::elasticity].map(|own| own.id.property());
            Value::list(properties.into_iter().flatten().map(|property| property.default.clone()))
        }
        "PhysicalProperties?" => Value::list(stack.userdata::<Physical>(index)?.0.into_iter().take(3)),
        "NumberRange" => stack.userdata(index).map(|NumberRange(least, most)| Value::list([least, most]))?,
        "NumberSequence" => Value::list(stack.userdata::<NumberSequence>(index)?.ends()),
        "ColorSequence" => Value::list(stack.userdata::<ColorSequence>(index)?.ends()),
        _ => return None,
    })
}

/// The other way round.
pub fn push_bundle(stack: Stack, name: &str, items: &[Value]) {
    let number = |index: usize| items.get(index).and_then(Value::get::<f64>).unwrap_or(1.0) as f32;
    match (name, items) {
        ("ColorSequence", &[Value::Color(from), Value::Color(to)]) => {
            stack.push_userdata(ColorSequence::between(from, to))
        }
        ("NumberSequence", _) => stack.push_userdata(NumberSequence::between(number(0), number(1))),
        ("NumberRange", _) => stack.push_userdata(NumberRange(number(0), number(1))),
        _ => stack.push_userdata(Physical(std::array::from_fn(number))),
    }
}
