//! `NumberRange`, the two kinds of sequence, and their keypoints.

use skidpad_core::Color;

use crate::library::{Call, Library, ValueType, builtin, equal};
use crate::luau::{Kind, Reply, Tagged};

const MOST_KEYPOINTS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub struct NumberRange(pub f32, pub f32);

#[derive(Clone, Copy, PartialEq)]
pub struct Keypoint(f32, Color);

#[derive(Clone, Copy, PartialEq)]
pub struct ColorSequence([Option<Keypoint>; MOST_KEYPOINTS]);

crate::convert::tags!(NumberRange = 13, Keypoint = 14, ColorSequence = 15, NumberKeypoint = 34, NumberSequence = 35);

/// Its time, its value, and how far that may stray.
#[derive(Clone, Copy, PartialEq)]
pub struct NumberKeypoint(f32, f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub struct NumberSequence([Option<NumberKeypoint>; MOST_KEYPOINTS]);

fn padded<T: Copy>(points: &[T]) -> [Option<T>; MOST_KEYPOINTS] {
    std::array::from_fn(|index| points.get(index).copied())
}

/// The keypoints in the table that is the first argument.
fn listed<T: Tagged>(call: Call, name: &str, time: fn(&T) -> f32) -> Result<[Option<T>; MOST_KEYPOINTS], String> {
    let mut points = Vec::new();
    call.stack.each_entry(1, |_, value| call.userdata(value, name).map(|point| points.push(point)))?;
    match Vec::from_iter(points.iter().map(time))[..] {
        ref times @ [0.0, .., 1.0] if times.len() <= MOST_KEYPOINTS && times.is_sorted() => Ok(padded(&points)),
        _ => Err(format!("expects 2 to {MOST_KEYPOINTS} keypoints, in order from time 0 to time 1")),
    }
}

fn ends<T: Copy>(points: &[Option<T>]) -> impl Iterator<Item = T> {
    [points[0], points.iter().rev().find_map(|point| *point)].into_iter().flatten()
}

impl ColorSequence {
    pub fn between(from: Color, to: Color) -> Self {
        Self(padded(&[Keypoint(0.0, from), Keypoint(1.0, to)]))
    }

    pub fn ends(&self) -> impl Iterator<Item = Color> {
        ends(&self.0).map(|point| point.1)
    }
}

impl NumberSequence {
    pub fn between(from: f32, to: f32) -> Self {
        Self(padded(&[NumberKeypoint(0.0, from, 0.0), NumberKeypoint(1.0, to, 0.0)]))
    }

    pub fn ends(&self) -> impl Iterator<Item = f32> {
        ends(&self.0).map(|point| point.1)
    }
}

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
            if call.stack.kind(1) == Kind::Table {
                return call.give_userdata(ColorSequence(listed(
                    call,
                    "a ColorSequenceKeypoint",
                    |point: &Keypoint| point.0,
                )?));
            }
            let from = call.color(1)?;
            call.give_userdata(ColorSequence::between(from, call.optional(2, Call::color)?.unwrap_or(from)))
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

fn number_keypoint(call: Call) -> Result<NumberKeypoint, String> {
    call.userdata(1, "a NumberSequenceKeypoint")
}

pub static NUMBER_KEYPOINTS: Library = Library {
    name: "NumberSequenceKeypoint",
    call: None,
    members: &[builtin(
        "new",
        "(time: number, value: number, envelope: number?) -> NumberSequenceKeypoint",
        "A number at a time from 0 to 1.",
        |call| {
            call.give_userdata(NumberKeypoint(
                call.float(1)?,
                call.float(2)?,
                call.optional(3, Call::float)?.unwrap_or(0.0),
            ))
        },
    )],
};

pub static NUMBER_KEYPOINT: ValueType = ValueType::of::<NumberKeypoint>(
    "NumberSequenceKeypoint",
    &[
        builtin("time", "number", "From 0 to 1.", |call| call.give(number_keypoint(call)?.0)),
        builtin("value", "number", "The number then.", |call| call.give(number_keypoint(call)?.1)),
        builtin("envelope", "number", "How far that may stray.", |call| call.give(number_keypoint(call)?.2)),
    ],
    &[equal::<NumberKeypoint>()],
);

pub static NUMBER_SEQUENCES: Library = Library {
    name: "NumberSequence",
    call: None,
    members: &[builtin(
        "new",
        "(from: number | { NumberSequenceKeypoint }, to: number?) -> NumberSequence",
        "From one number, two, or keypoints.",
        |call| {
            if call.stack.kind(1) == Kind::Table {
                return call.give_userdata(NumberSequence(listed(
                    call,
                    "a NumberSequenceKeypoint",
                    |point: &NumberKeypoint| point.0,
                )?));
            }
            let from = call.float(1)?;
            call.give_userdata(NumberSequence::between(from, call.optional(2, Call::float)?.unwrap_or(from)))
        },
    )],
};

pub static NUMBER_SEQUENCE: ValueType = ValueType::of::<NumberSequence>(
    "NumberSequence",
    &[builtin("keypoints", "{ NumberSequenceKeypoint }", "In order.", |call| {
        let NumberSequence(points) = call.userdata(1, "a NumberSequence")?;
        call.stack.push_list(points.into_iter().flatten(), |point| call.stack.push_userdata(point));
        Ok(Reply::Values(1))
    })],
    &[equal::<NumberSequence>()],
);
