//! A version that does not start.

use skidpad_core::Severity::{Error, Warning};

use super::{Live, MAIN};

const COUNTER: &str = "local ground = world:add('Part', { name = 'Ground', size = vec3(90, 2, 90) })
local ball = world:add('Part', { name = 'Ball', shape = 'ball', anchored = false, position = vec3(0, 9, 0), velocity = vec3(3, 0, 0) })
world:add('Script', { name = 'Other', code = 'world:add(\"Folder\").destroying:connect(print) world.descendantAdded:connect(print)' })
local steps = 0 game.stepped:connect(function() steps += 1 ground:setAttribute('steps', steps) end)
--more";

#[test]
fn a_broken_version_leaves_the_run_bit_for_bit_as_it_was() {
    let mut untouched = Live::new(COUNTER, &[]);
    untouched.tick(100);
    for (wreck, message) in [
        ("local = 1", "server/main.luau:5:"),
        (
            "ball:applyImpulse(vec3(0, 99, 0)) ball.size *= 2 world:raycast(vec3(0, 50, 0), vec3(0, -1, 0)) error('oops')",
            "server/main.luau:5: oops",
        ),
        (
            "world.Folder:destroy() ground:destroy() world:add('Part') game.gravity = 0 game:quit(3) error('oops')",
            "oops",
        ),
        (
            "game.players:addBot() game.debris:addItem(ball, 0) game.stepped:connect(print) require('@shared/none')",
            "none",
        ),
    ] {
        let mut live = Live::new(COUNTER, &[]);
        live.tick(50);
        live.edit(MAIN, "--more", wreck);
        live.tick(49);
        live.expect(Error, message);
        live.expect(Warning, "was not reloaded");
        assert!(live.engine.load_error().unwrap().contains(message));
        assert_eq!(
            (live.engine.state_hash(), live.engine.exit_code()),
            (untouched.engine.state_hash(), None),
            "{wreck}"
        );
        assert_eq!((live.printed().as_str(), live.engine.reload_count()), ("", 0));
        live.edit(MAIN, wreck, "ground.friction = 2");
        live.run("assert(world.Ground.friction == 2 and #world:children() == 4)");
        assert_eq!(live.engine.load_error(), None);
    }
}

#[test]
fn an_endless_loop_is_refused_or_else_cured_by_a_save() {
    let files = [("place.toml", "[limits]\nscriptSeconds = 0.1")];
    let mut live = Live::new(
        "world:add('Part') print('good') game.stepped:connect(function() while _G.spin do end end) --more",
        &files,
    );
    live.edit(MAIN, "--more", "while true do end");
    live.expect(Error, "without yielding");
    live.run("assert(game.server.main.enabled) task.delay(0, function() _G.spin = true end)");
    live.tick(2);
    live.expect(Error, "without yielding");
    live.edit(MAIN, "while true do end", "_G.spin = false");
    live.run("assert(game.server.main.enabled and #world:children() == 1)");
    assert_eq!(live.printed(), "good, good, good");
}

#[test]
fn a_version_that_had_stopped_for_a_broken_one_starts_again() {
    let main = "local hooks, hook = require('@shared/hooks'), function() end hooks[hook] = 'old'
        script.stopping:connect(function() hooks[hook] = nil end) --more";
    let mut live = Live::new(main, &[("shared/hooks.luau", "return {}")]);
    live.change(MAIN, "'old'", "'new'");
    live.edit(MAIN, "--more", "error('oops')");
    live.expect(Error, "oops");
    live.run("for _, version in require('@shared/hooks') do print(version) end");
    assert_eq!(live.printed(), "old");
}

#[test]
fn a_broken_module_keeps_its_old_value_and_does_not_hold_up_other_saves() {
    let mut live = Live::new("print(pcall(require, '@shared/value'))", &[("shared/value.luau", "return 1")]);
    for (old, new) in [("return 1", "error('oops')"), ("error('oops')", "return ((")] {
        live.edit("shared/value.luau", old, new);
        live.expect(Error, "shared/value.luau:1");
        live.printed();
        live.touch(MAIN);
        assert!(live.printed().ends_with("true 1") && live.engine.load_error().is_some());
    }
    live.edit("shared/value.luau", "((", "2");
    assert_eq!((live.printed().as_str(), live.engine.load_error()), ("true 2", None));
}

#[test]
fn a_refused_save_applies_once_what_it_needed_is_there() {
    let mut live = Live::new("local tools = require('@shared/tools') --more", &[("shared/tools.luau", "return {}")]);
    live.edit(MAIN, "--more", "tools.greet(require('@shared/name'))");
    live.place.write("shared/name.luau", "return 'Ada'");
    live.reload();
    assert_eq!(live.printed(), "");
    live.edit("shared/tools.luau", "{}", "{ greet = print }");
    assert_eq!((live.printed().as_str(), live.engine.load_error()), ("Ada", None));
}

#[test]
fn what_was_broken_or_missing_at_the_start_runs_once_it_is_fixed() {
    let main = "world:add('Script', { source = 'server/late.luau' }) world:add('Part') print(require('@shared/value'))";
    let mut live = Live::new(main, &[("shared/value.luau", "return ((")]);
    assert!(live.engine.load_error().is_some());
    live.edit("shared/value.luau", "((", "1");
    live.place.write("server/late.luau", "print('late')");
    live.reload();
    assert_eq!((live.printed().as_str(), live.engine.load_error()), ("1, late", None));
    live.reports(Error);
    live.run("kit.equal(#world:children(), 2)");
}

#[test]
fn a_script_that_always_failed_does_not_block_a_module_that_it_uses() {
    let main = "world:add('Script', { code = 'require(\"@shared/value\") error(\"always\")' }) print(require('@shared/value'))";
    let mut live = Live::new(main, &[("shared/value.luau", "return 1")]);
    live.edit("shared/value.luau", "1", "2");
    assert_eq!((live.printed().as_str(), live.engine.reload_count()), ("1, 2", 1));
}

#[test]
fn a_library_that_the_broken_version_was_first_to_call_stays_alive() {
    let library = "local connection return function() connection = connection or game.stepped:connect(function() _G.steps += 1 end) end";
    let mut live =
        Live::new("_G.steps = 0 local start = require('@shared/library') --more", &[("shared/library.luau", library)]);
    live.edit(MAIN, "--more", "start() error('oops')");
    live.expect(Error, "oops");
    live.run("require('@shared/library')() task.wait() task.wait() print(_G.steps)");
    live.tick(2);
    assert_eq!(live.printed(), "2");
}

#[test]
fn a_refused_save_is_tried_again_only_with_saves_that_could_cure_it() {
    let files = [("shared/new.luau", "return (("), ("server/other.luau", "--")];
    let mut live = Live::new("world:add('Script', { source = 'server/other.luau' }) --more", &files);
    live.edit(MAIN, "--more", "print('trying') print(require('@shared/new'))");
    live.touch("server/other.luau");
    live.edit("shared/new.luau", "((", "1");
    assert_eq!((live.printed().as_str(), live.engine.load_error()), ("trying, trying, 1", None));
}

#[test]
fn a_script_that_failed_tries_again_when_main_is_saved() {
    let mut live = Live::new("world:add('Part', { name = 'A' }) world:add('Script', { code = 'print(world.B)' })", &[]);
    live.edit(MAIN, "'A'", "'B'");
    assert_eq!((live.printed().as_str(), live.engine.load_error()), ("B", None));
}
