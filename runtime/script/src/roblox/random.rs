//! `Random`.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;

use crate::library::{Call, Library, ValueType, builtin};
use crate::luau::{Kind, Reply};

#[derive(Clone, Copy)]
pub struct Random(u64);

crate::convert::tags!(Random = 16);

fn draw<R>(call: Call, draw: impl FnOnce(&mut Rng) -> R) -> Result<R, String> {
    let mut random = Rng::with_seed(call.userdata::<Random>(1, "a Random before a colon")?.0);
    let drawn = draw(&mut random);
    call.stack.set_userdata(1, Random(random.get_seed()));
    Ok(drawn)
}

pub static LIBRARY: Library = Library {
    name: "Random",
    call: None,
    members: &[builtin(
        "new",
        "(seed: number?) -> Random",
        "A generator. Without a seed it takes one from `math.random`'s sequence.",
        |call| {
            let seed = call.optional(1, Call::number)?.map(|seed| Ok(seed.floor() as i64 as u64));
            call.give_userdata(Random(seed.unwrap_or_else(|| call.with_random(|random| random.u64(..)))?))
        },
    )],
};

pub static RANDOM: ValueType = ValueType::of::<Random>(
    "Random",
    &[
        builtin(
            "nextNumber",
            "(min: number?, max: number?) -> number",
            "From 0 to 1, or from `min` to `max`.",
            |call| {
                let (min, max) = if call.stack.top() == 1 { (0.0, 1.0) } else { (call.number(2)?, call.number(3)?) };
                call.give(min + (max - min) * draw(call, Rng::f64)?)
            },
        ),
        builtin(
            "nextInteger",
            "(min: number, max: number) -> number",
            "A whole number, which may be either end.",
            |call| {
                let (min, max) = (call.number(2)? as i64, call.number(3)? as i64);
                call.give(draw(call, |random| random.i64(min.min(max)..=min.max(max)))? as f64)
            },
        ),
        builtin("nextUnitVector", "() -> Vector3", "Any direction.", |call| {
            let (z, around) = draw(call, |random| (2.0 * random.f64() - 1.0, TAU * random.f64()))?;
            call.give((DVec2::from_angle(around) * (1.0 - z * z).sqrt()).extend(z).as_vec3())
        }),
        builtin("shuffle", "(list: { any }) -> ()", "Puts a list in any order.", |call| {
            let stack = call.stack;
            if stack.kind(2) != Kind::Table || stack.is_frozen(2) {
                return Err(call.wrong(2, "a list that is not frozen"));
            }
            for last in (2..=stack.length(2)).rev() {
                let other = draw(call, |random| random.usize(1..=last))?;
                [last, other].into_iter().for_each(|position| stack.push_item(2, position));
                [last, other].into_iter().for_each(|position| stack.set_item(2, position));
            }
            Ok(Reply::Values(0))
        }),
        builtin("clone", "() -> Random", "A generator that gives the same numbers from here on.", |call| {
            call.give_userdata(Random(draw(call, |random| random.get_seed())?))
        }),
    ],
    &[builtin("__tostring", "", "", |call| call.give("Random"))],
);
