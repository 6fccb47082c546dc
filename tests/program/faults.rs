//! A script that goes wrong gets a message, and the rest of the place goes on.

use crate::scratch::{Ran, Scratch};

/// Runs `code` beside a script that has to survive it, and checks the error's phrases.
#[track_caller]
fn survives(code: &str, phrases: &[&str]) -> Ran {
    let ran = Scratch::new(&[
        ("place.toml", "[limits]\nscriptSeconds = 0.3\nmemoryMb = 64\ninstances = 500\ntreeDepth = 10"),
        (
            "server/main.luau",
            "world:add('Script', { source = '@server/bad' }) task.wait(0.9) print(#table.create(1e5, 0))",
        ),
        ("server/bad.luau", code),
    ])
    .play(1)
    .expect(1, phrases);
    assert_eq!(ran.out, "100000\n");
    ran
}

#[test]
fn an_error_names_its_line_and_its_callers() {
    let ran = survives("local function inner()\n  local _ = (nil).x\nend\ninner()", &[]);
    assert_eq!(ran.err, "error: server/bad.luau:2: attempt to index nil with 'x'\n    from server/bad.luau:4\n");
}

#[test]
fn whatever_is_thrown_gets_a_place() {
    survives("\nerror({ message = 'in a table' })", &["server/bad.luau:2: in a table"]);
    survives("error('bare', 0)", &["server/bad.luau:1: bare"]);
    survives(
        "error(setmetatable({}, { __tostring = function() error('again') end }))",
        &["server/bad.luau:1: a table was thrown"],
    );
    survives("\n\nlocal x = = 1", &["server/bad.luau:3: Expected identifier"]);
}

#[test]
fn a_missing_source_names_the_script_and_the_file() {
    survives(
        "world:add('Script', { name = 'Door', source = 'res://server/dad.luau' })",
        &["World.Door", "no file server/dad.luau", "server/bad.luau"],
    );
}

#[test]
fn a_repeated_error_is_shown_once_with_a_count() {
    let ran = survives("game.stepped:connect(function() error('again') end)", &[]);
    assert_eq!(ran.err, "error: server/bad.luau:1: again\nerror: server/bad.luau:1: again (60 times in all)\n");
    let ran = survives("game.stepped:connect(function() error(`at {game.tick}`) end)", &["(56 times in all)"]);
    assert_eq!(ran.err.lines().count(), 6);
}

#[test]
fn endless_code_is_stopped() {
    for code in [
        "repeat until false",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local function storm() for _ = 1, 2 do task.spawn(storm) end end storm()",
        "string.rep('a', 60):find(string.rep('a-', 30) .. 'b')",
    ] {
        survives(code, &["server/bad.luau", "scriptSeconds"]);
    }
}

#[test]
fn the_endless_loop_is_blamed_and_not_the_handler_that_it_fires() {
    let place = Scratch::new(&[
        ("place.toml", "limits.scriptSeconds = 0.3"),
        (
            "server/main.luau",
            r#"local value = world:add("NumberValue")
            value.changed:connect(function() for _ = 1, 1000 do end end)
            local looper = world:add("Script", { code = "while true do world.NumberValue.value += 1 end" })
            task.wait(0.5)
            print(script.enabled, looper.enabled)"#,
        ),
    ]);
    assert_eq!(place.play(1).expect(1, &["World.Script", "scriptSeconds"]).out, "true\tfalse\n");
}

#[test]
fn each_limit_is_named() {
    survives(
        "local hoard = {} while true do table.insert(hoard, table.create(1e5, 0)) end",
        &["server/bad.luau:1", "memoryMb"],
    );
    survives("while true do world:add('Folder') end", &["server/bad.luau:1", "500 instances"]);
    survives("local at = world while true do at = at:add('Folder') end", &["server/bad.luau:1", "treeDepth"]);
    survives(
        "local bell = signal() bell:connect(function() bell:fire() end) bell:fire()",
        &["server/bad.luau:1", "signalDepth"],
    );
}

#[test]
fn a_wait_for_a_child_that_never_comes_gets_a_warning() {
    Scratch::with_main("world:waitForChild('Car')")
        .play(6)
        .expect(0, &["warning: server/main.luau:1: still waiting for a child \"Car\" of World"]);
}
