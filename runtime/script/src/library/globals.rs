//! Global functions, and what Skidpad adds to `math` and `os`.

use skidpad_core::{Color, Diagnostic};

use super::{Builtin, Call, Library, builtin};
use crate::convert::SignalHandle;
use crate::errors::located_in_place;
use crate::luau::{Native, Outcome, Reply};

/// In bytes. The rest of a printed line is left out.
const LONGEST_LINE: usize = 16 << 20;

pub static FUNCTIONS: [Builtin; 13] = [
    builtin("game", "Game", "The root of the tree.", |call| {
        let game = call.runtime.tree.borrow().game();
        call.give(game)
    }),
    builtin("world", "World", "The same as `game.world`.", |call| {
        let world = call.runtime.tree.borrow().world();
        call.give(world)
    }),
    builtin("camera", "Camera", "The player's view. Only client scripts have it.", |call| {
        client_global(call, 0, &"camera")
    }),
    builtin("input", "UserInput", "The player's keys and mouse. Only client scripts have it.", |call| {
        client_global(call, 1, &"input")
    }),
    builtin(
        "udim2",
        "(xScale: number?, xOffset: number?, yScale: number?, yOffset: number?) -> UDim2",
        "A place or size on the screen: shares of the parent's size, plus whole points.",
        crate::roblox::new_udim2,
    ),
    builtin(
        "vec3",
        "(x: number?, y: number?, z: number?) -> Vector3",
        "A vector. A missing number is 0.",
        super::new_vector,
    ),
    builtin(
        "color",
        "(r: number, g: number, b: number, a: number?) -> Color",
        "An sRGB colour, from 0 to 1.",
        |call| {
            let a = call.optional(4, Call::float)?.unwrap_or(1.0);
            call.give(Color { r: call.float(1)?, g: call.float(2)?, b: call.float(3)?, a })
        },
    ),
    builtin("signal", "(name: string?) -> Signal<...any>", "A new signal that scripts can `fire`.", |call| {
        let name = call.optional(1, |call, index| call.stack.text(index).ok_or_else(|| call.wrong(index, "a name")))?;
        let signal = call.runtime.signals.borrow_mut().add(name.as_deref().unwrap_or("signal").into());
        call.stack.push_userdata(SignalHandle::new(signal));
        Ok(Reply::Values(1))
    }),
    builtin("store", "(name: string) -> Store", "The saved data of that name, on the server.", |call| {
        call.give(call.runtime.open_store(skidpad_core::Class::Store, &call.text(1)?)?)
    }),
    builtin(
        "orderedStore",
        "(name: string) -> OrderedStore",
        "The same for numbers that can be sorted, such as best times.",
        |call| call.give(call.runtime.open_store(skidpad_core::Class::OrderedStore, &call.text(1)?)?),
    ),
    builtin("clock", "() -> number", "Simulated seconds since the start.", clock),
    builtin("print", "(...any) -> ()", "Writes one line to standard output, with tabs between the values.", |call| {
        call.runtime.console.print(&line(call));
        Ok(Reply::Values(0))
    }),
    builtin("warn", "(...any) -> ()", "Writes a warning, with its `file:line`, to standard error.", |call| {
        call.runtime.report(Diagnostic::warning(located_in_place(call.stack.thread(), &line(call))));
        Ok(Reply::Values(0))
    }),
];

pub static MATH: Library = Library {
    name: "math",
    call: None,
    members: &[
        builtin(
            "random",
            "(low: number?, high: number?) -> number",
            "As in Luau. Each script has its own sequence, which follows `--seed`.",
            random,
        ),
        builtin("randomseed", "(seed: number) -> ()", "Restarts the running script's sequence.", |call| {
            let seed = call.number(1)?.trunc() as i64;
            call.runtime.with_run(call.runtime.owner(), |run| run.random.seed(seed as u64));
            Ok(Reply::Values(0))
        }),
        builtin(
            "remap",
            "(value: number, fromLow: number, fromHigh: number, toLow: number, toHigh: number) -> number",
            "Moves a value from one range to another, without clamping.",
            |call| {
                let (low, high) = (call.number(4)?, call.number(5)?);
                call.give(low + (high - low) * share(call.number(2)?, call.number(3)?, call.number(1)?))
            },
        ),
        builtin(
            "inverseLerp",
            "(from: number, to: number, value: number) -> number",
            "How far `value` is from `from` to `to`; 0 when they are equal.",
            |call| call.give(share(call.number(1)?, call.number(2)?, call.number(3)?)),
        ),
        builtin(
            "approach",
            "(value: number, goal: number, step: number) -> number",
            "Moves a value towards a goal by at most `step`.",
            |call| {
                let (value, goal, step) = (call.number(1)?, call.number(2)?, call.number(3)?.abs());
                call.give(if (goal - value).abs() <= step { goal } else { value + step.copysign(goal - value) })
            },
        ),
    ],
};

pub static OS: Library =
    Library { name: "os", call: None, members: &[builtin("clock", "() -> number", "The same as `clock`.", clock)] };

/// On the server it is a stand-in, whose every use says what is wrong.
fn client_global(call: Call, index: usize, name: &'static &'static str) -> Outcome {
    if let Some(globals) = call.runtime.client_globals {
        return call.give(globals[index]);
    }
    let refuse: Native<&str> =
        |_, _, name| Err(format!("{name} is only for client scripts: use client/main.luau or a LocalScript"));
    call.stack.push_table(0, 0);
    call.stack.push_table(0, 4);
    for event in ["__index", "__newindex"] {
        call.stack.push_function(refuse, name);
        call.stack.set_field(-2, event);
    }
    super::finish_metatable(call.stack, "table");
    call.stack.set_metatable(-2);
    Ok(Reply::Values(1))
}

fn clock(call: Call) -> Outcome {
    call.give(call.runtime.time())
}

fn random(call: Call) -> Outcome {
    let whole = |index| call.number(index).map(|number| number as i64);
    let range = match call.stack.top() {
        0 => None,
        1 => Some(1..=whole(1)?),
        _ => Some(whole(1)?..=whole(2)?),
    };
    if let Some(range) = range.as_ref().filter(|range| range.is_empty()) {
        return Err(format!("has no whole number from {} to {}", range.start(), range.end()));
    }
    let draw = |random: &mut fastrand::Rng| match range {
        Some(range) => random.i64(range) as f64,
        None => random.f64(),
    };
    call.give(call.with_random(draw)?)
}

fn share(from: f64, to: f64, value: f64) -> f64 {
    if from == to { 0.0 } else { (value - from) / (to - from) }
}

fn line(call: Call) -> String {
    let mut line = String::new();
    for index in 1..=call.stack.top() {
        line.extend((index > 1).then_some('\t'));
        line += &call.stack.display(index);
        if line.len() > LONGEST_LINE {
            line.truncate(line.floor_char_boundary(LONGEST_LINE));
            return line + "…";
        }
    }
    line
}
