//! How a tween is timed: `TweenInfo`, and the options of `tween`.

use skidpad_core::roblox::{Enum, EnumItem};
use skidpad_core::{Easing, EasingDirection, Range, Type, Value};

use crate::library::{Call, Library, ValueType, builtin, equal};
use crate::luau::Outcome;
use crate::roblox::read_item;

#[derive(Clone, Copy, PartialEq)]
pub struct TweenInfo {
    time: f64,
    easing: Easing,
    direction: EasingDirection,
    /// For ever when negative.
    repeats: f64,
    reverses: bool,
    pub(super) delay: f64,
}

crate::convert::tags!(TweenInfo = 21);

impl TweenInfo {
    /// From checked values in the order of its fields. A missing or nil one takes its default.
    pub fn from_fields(fields: &[Value]) -> Self {
        let field = |index| fields.get(index).unwrap_or(&Value::Nil);
        Self {
            time: field(0).get().unwrap_or(1.0),
            easing: field(1).as_str().and_then(Easing::named).unwrap_or(Easing::Quad),
            direction: field(2).get().unwrap_or(EasingDirection::Out),
            repeats: field(3).get::<f64>().unwrap_or(0.0).trunc(),
            reverses: field(4).get().unwrap_or(false),
            delay: field(5).get().unwrap_or(0.0),
        }
    }

    /// The eased share of the way after `seconds`, and whether it is over. Nothing during a delay, which
    /// comes before each repeat too.
    pub(super) fn progress(&self, seconds: f64) -> Option<(f64, bool)> {
        /// Ticks do not add up to whole seconds exactly.
        const SLACK: f64 = 1e-9;
        let (round, end) =
            (self.delay + self.time * if self.reverses { 2.0 } else { 1.0 }, f64::from(u8::from(!self.reverses)));
        if self.repeats >= 0.0 && seconds + SLACK >= round * (self.repeats + 1.0) {
            return Some((end, true));
        }
        // The last instant of a round still belongs to it.
        let within = if round > 0.0 { (seconds - SLACK) % round + SLACK - self.delay } else { 0.0 };
        match within / self.time {
            _ if within < -SLACK => {
                (seconds > round && within + self.delay <= skidpad_core::TICK_SECONDS).then_some((end, false))
            }
            _ if self.time == 0.0 => Some((end, false)),
            share => Some((self.easing.at(self.direction, share.min(2.0 - share)), false)),
        }
    }
}

pub fn easing_at(call: Call, index: i32) -> Result<Easing, String> {
    Ok(Easing::ALL[usize::from(read_item(call, index, "EasingStyle")?.index)])
}

pub fn direction_at(call: Call, index: i32) -> Result<EasingDirection, String> {
    Ok(EasingDirection::ALL[usize::from(read_item(call, index, "EasingDirection")?.index)])
}

pub static TWEEN_INFOS: Library = Library {
    name: "TweenInfo",
    call: None,
    members: &[builtin(
        "new",
        "(time: number?, style: (EnumItem | string)?, direction: (EnumItem | string)?, repeats: number?, reverses: boolean?, delay: number?) -> TweenInfo",
        "The options of `tween`, with the same defaults.",
        |call| {
            const SECONDS: Type = Type::Optional(&Type::Number(Range::NOT_NEGATIVE));
            let argument = |index, ty| {
                call.runtime.argument(call.stack, index, ty).map_err(|why| format!("argument {index} {why}"))
            };
            call.give_userdata(TweenInfo::from_fields(&[
                argument(1, &SECONDS)?,
                call.optional(2, easing_at)?.into(),
                call.optional(3, direction_at)?.into(),
                argument(4, &Type::Optional(&Type::Number(Range::ANY)))?,
                argument(5, &Type::Optional(&Type::Bool))?,
                argument(6, &SECONDS)?,
            ]))
        },
    )],
};

fn info(call: Call) -> Result<TweenInfo, String> {
    call.userdata(1, "a TweenInfo")
}

fn give_item(call: Call, family: &str, index: u8) -> Outcome {
    call.give_item(Enum::named(family).map(|family| EnumItem { family, index }))
}

pub static TWEEN_INFO: ValueType = ValueType::of::<TweenInfo>(
    "TweenInfo",
    &[
        builtin("time", "number", "Seconds for one way.", |call| call.give(info(call)?.time)),
        builtin("easingStyle", "EnumItem", "Its curve.", |call| {
            give_item(call, "EasingStyle", info(call)?.easing as u8)
        }),
        builtin("easingDirection", "EnumItem", "Which end is slow.", |call| {
            give_item(call, "EasingDirection", info(call)?.direction as u8)
        }),
        builtin("repeatCount", "number", "How many more times it plays.", |call| call.give(info(call)?.repeats)),
        builtin("reverses", "boolean", "Whether it goes back again.", |call| call.give(info(call)?.reverses)),
        builtin("delayTime", "number", "Seconds before each play.", |call| call.give(info(call)?.delay)),
    ],
    &[equal::<TweenInfo>()],
);
