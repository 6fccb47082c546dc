//! `Color3` and `BrickColor`.

use glam::Vec3;
use skidpad_core::roblox::BrickColor;
use skidpad_core::{Color, did_you_mean};

use crate::library::{Builtin, Call, Library, ValueType, builtin, equal};
use crate::luau::{Kind, Outcome, Stack};

const GREY: &str = "Medium stone grey";
const NAMED: &str = "() -> BrickColor";

pub static COLOR3: Library = Library {
    name: "Color3",
    call: None,
    members: &[
        builtin("new", "(r: number?, g: number?, b: number?) -> Color", "From 0 to 1.", |call| {
            call.give(channels(call, 1.0)?)
        }),
        builtin("fromRGB", "(r: number?, g: number?, b: number?) -> Color", "From 0 to 255.", |call| {
            call.give(channels(call, 255.0)?)
        }),
        builtin("fromHSV", "(hue: number, saturation: number, value: number) -> Color", "Each from 0 to 1.", |call| {
            let (hue, saturation, value) = (call.float(1)?, call.float(2)?, call.float(3)?);
            let [r, g, b] = [5.0, 3.0, 1.0].map(|start| {
                let sixths: f32 = (start + hue * 6.0).rem_euclid(6.0);
                value * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
            });
            call.give(Color::rgb(r, g, b))
        }),
        builtin("fromHex", "(hex: string) -> Color", "From three or six hex digits, with or without `#`.", |call| {
            let hex = call.text(1)?;
            call.give(Color::from_hex(&hex).ok_or_else(|| format!("expects three or six hex digits, got {hex:?}"))?)
        }),
        builtin("toHSV", "(color: Color) -> (number, number, number)", "The same as the method.", to_hsv),
    ],
};

pub static MEMBERS: &[Builtin] = &[
    builtin("toHSV", "() -> (number, number, number)", "Its hue, saturation and value, each from 0 to 1.", to_hsv),
    builtin("toHex", "() -> string", "Six hex digits.", |call| call.give(call.color(1)?.to_hex().as_str())),
];

fn channels(call: Call, full: f32) -> Result<Color, String> {
    let channel = |index| call.optional(index, Call::float).map(|channel| channel.unwrap_or(0.0) / full);
    Ok(Color::rgb(channel(1)?, channel(2)?, channel(3)?))
}

fn to_hsv(call: Call) -> Outcome {
    let Color { r, g, b, .. } = call.color(1)?;
    let rgb = Vec3::new(r, g, b);
    let (value, spread, top) = (rgb.max_element(), rgb.max_element() - rgb.min_element(), rgb.max_position());
    let sixths = 2.0 * top as f32 + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / spread;
    call.give_all(if spread == 0.0 {
        [0.0, 0.0, value]
    } else {
        [(sixths / 6.0).rem_euclid(1.0), spread / value, value]
    })
}

#[derive(Clone, Copy, PartialEq)]
pub struct Brick(&'static BrickColor);

crate::convert::tags!(Brick = 8);

pub static BRICK_COLORS: Library = Library {
    name: "BrickColor",
    call: None,
    members: &[
        builtin(
            "new",
            "(which: string | number | Color, g: number?, b: number?) -> BrickColor",
            "By name or number, or the nearest to a colour.",
            |call| match (call.stack.kind(1), call.stack.kind(2)) {
                (Kind::String, _) => named(call, &call.text(1)?),
                (Kind::Number, Kind::Nil) => numbered(call, "number", |brick| Some(brick.number)),
                (Kind::Number, _) => call.give_userdata(Brick(BrickColor::nearest(channels(call, 1.0)?))),
                _ => call.give_userdata(Brick(BrickColor::nearest(call.userdata(1, "a name, a number or a Color")?))),
            },
        ),
        builtin("palette", "(index: number) -> BrickColor", "One of the 128 in the palette, from 0.", |call| {
            numbered(call, "palette index", |brick| brick.palette.map(u16::from))
        }),
        builtin("random", NAMED, "Any in the palette.", random),
        builtin("Random", NAMED, "The same as `random`.", random),
        builtin("White", NAMED, "White.", |call| named(call, "White")),
        builtin("Gray", NAMED, "Medium stone grey.", |call| named(call, GREY)),
        builtin("DarkGray", NAMED, "Dark stone grey.", |call| named(call, "Dark stone grey")),
        builtin("Black", NAMED, "Black.", |call| named(call, "Black")),
        builtin("Red", NAMED, "Bright red.", |call| named(call, "Bright red")),
        builtin("Yellow", NAMED, "Bright yellow.", |call| named(call, "Bright yellow")),
        builtin("Green", NAMED, "Dark green.", |call| named(call, "Dark green")),
        builtin("Blue", NAMED, "Bright blue.", |call| named(call, "Bright blue")),
    ],
};

pub static BRICK_COLOR: ValueType = ValueType::of::<Brick>(
    "BrickColor",
    &[
        builtin("name", "string", "Its name.", |call| call.give(brick(call)?.name)),
        builtin("number", "number", "Its number.", |call| call.give(f64::from(brick(call)?.number))),
        builtin("color", "Color", "Its colour.", |call| call.give(brick(call)?.color)),
        builtin("r", "number", "Red.", |call| call.give(brick(call)?.color.r)),
        builtin("g", "number", "Green.", |call| call.give(brick(call)?.color.g)),
        builtin("b", "number", "Blue.", |call| call.give(brick(call)?.color.b)),
    ],
    &[equal::<Brick>(), builtin("__tostring", "", "", |call| call.give(brick(call)?.name))],
);

fn brick(call: Call) -> Result<&'static BrickColor, String> {
    call.userdata(1, "a BrickColor").map(|Brick(brick)| brick)
}

fn named(call: Call, name: &str) -> Outcome {
    let all = BrickColor::all();
    let hint = || did_you_mean(name, all.iter().map(|brick| brick.name));
    call.give_userdata(Brick(
        all.iter().find(|brick| brick.name == name).ok_or_else(|| format!("has no colour {name:?}{}", hint()))?,
    ))
}

fn numbered(call: Call, what: &str, number_of: fn(&BrickColor) -> Option<u16>) -> Outcome {
    let number = call.number(1)?;
    let brick = BrickColor::all().iter().find(|brick| number_of(brick).map(f64::from) == Some(number));
    call.give_userdata(Brick(brick.ok_or_else(|| format!("has no colour with the {what} {number}"))?))
}

fn random(call: Call) -> Outcome {
    let palette: Vec<_> = BrickColor::all().iter().filter(|brick| brick.palette.is_some()).collect();
    call.give_userdata(Brick(palette[call.with_random(|random| random.usize(..palette.len()))?]))
}

pub fn push_brick_color(stack: Stack, color: Color) {
    stack.push_userdata(Brick(BrickColor::nearest(color)));
}

pub fn read_brick_color(stack: Stack, index: i32) -> Option<Color> {
    stack.userdata(index).map(|Brick(brick)| brick.color)
}
