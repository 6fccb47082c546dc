//! `NumberRange`, `ColorSequence` and its keypoints.

use skidpad_core::Color;

use crate::library::{Call, Library, ValueType, builtin, equal};
use crate::luau::{Kind, Reply};

const MOST_KEYPOINTS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub struct NumberRange(f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub struct Keypoint(f32, Color);

#[derive(Clone, Copy, PartialEq)]
pub struct ColorSequence([Option<Keypoint>; MOST_KEYPOINTS]);

crate::convert::tags!(NumberRange = 13, Keypoint = 14, ColorSequence = 15);

fn range(call: Call) -> Result<NumberRange, String> {
    call.userdata(1, "a NumberRange")
}

pub static NUMBER_RANGES: Library = Library {
    name: "NumberRange",
    call: None,
    members: &[builtin("new", "(min: number, max: number?) -> NumberRange", "`max` is `min` by default.", |call| {
        let min = call.float(1)?;
        match call.optional(2, Call::float)?.unwrap_or(min) {
            max if max >= min => call.give_userdata(NumberRange(min, max)),
            max => Err(format!("expects a max of {min} or more, got {max}")),
        }
    })],
};

pub static NUMBER_RANGE: ValueType = ValueType::of::<NumberRange>(
    "NumberRange",
    &[
        builtin("min", "number", "Its start.", |call| call.give(range(call)?.0)),
        builtin("max", "number", "Its end.", |call| call.give(range(call)?.1)),
    ],
    &[
        equal::<NumberRange>(),
        builtin("__tostring", "", "", |call| {
            range(call).and_then(|NumberRange(min, max)| call.give_numbers_as_text(&[min, max]))
        }),
    ],
);

fn keypoint(call: Call, index: i32) -> Result<Keypoint, String> {
    call.userdata(index, "a ColorSequenceKeypoint")
}

pub static KEYPOINTS: Library = Library {
    name: "ColorSequenceKeypoint",
    call: None,
    members: &[builtin(
        "new",
        "(time: number, color: Color) -> ColorSequenceKeypoint",
        "A colour at a time from 0 to 1.",
        |call| call.give_userdata(Keypoint(call.float(1)?, call.color(2)?)),
    )],
};

pub static KEYPOINT: ValueType = ValueType::of::<Keypoint>(
    "ColorSequenceKeypoint",
    &[
        builtin("time", "number", "From 0 to 1.", |call| call.give(keypoint(call, 1)?.0)),
        builtin("value", "Color", "The colour then.", |call| call.give(keypoint(call, 1)?.1)),
    ],
    &[equal::<Keypoint>()],
);

pub static COLOR_SEQUENCES: Library = Library {
    name: "ColorSequence",
    call: None,
    members: &[builtin(
        "new",
        "(from: Color | { ColorSequenceKeypoint }, to: Color?) -> ColorSequence",
        "From one colour, two, or keypoints.",
        |call| {
            let mut points = Vec::new();
            if call.stack.kind(1) == Kind::Table {
                call.stack.each_entry(1, |_, value| keypoint(call, value).map(|point| points.push(point)))?;
            } else {
                let from = call.color(1)?;
                points = vec![Keypoint(0.0, from), Keypoint(1.0, call.optional(2, Call::color)?.unwrap_or(from))];
            }
            match points.as_slice() {
                [Keypoint(0.0, _), .., Keypoint(1.0, _)]
                    if points.len() <= MOST_KEYPOINTS && points.is_sorted_by_key(|point| point.0) =>
                {
                    call.give_userdata(ColorSequence(std::array::from_fn(|index| points.get(index).copied())))
                }
                _ => Err(format!("expects 2 to {MOST_KEYPOINTS} keypoints, in order from time 0 to time 1")),
            }
        },
    )],
};

pub static COLOR_SEQUENCE: ValueType = ValueType::of::<ColorSequence>(
    "ColorSequence",
    &[builtin("keypoints", "{ ColorSequenceKeypoint }", "In order.", |call| {
        let ColorSequence(points) = call.userdata(1, "a ColorSequence")?;
        call.stack.push_list(points.into_iter().flatten(), |point| call.stack.push_userdata(point));
        Ok(Reply::Values(1))
    })],
    &[equal::<ColorSequence>()],
);
