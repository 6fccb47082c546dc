//! What reruns, and what ends.

use super::{Live, MAIN};

const TWO_SCRIPTS: &str =
    "world:add('Script', { source = 'server/a.luau' }) world:add('Script', { source = 'server/b.luau' })
game.reloaded:connect(function() print('reloaded') end) print('main')";

#[test]
fn a_script_reruns_alone_and_its_handlers_and_waits_end() {
    let a = "print('a') game.stepped:connect(function() _G.steps += 1 end) _G.steps = 0
        task.delay(1, print, 'delay one') task.wait(1) print('wait one')";
    let mut live = Live::new(TWO_SCRIPTS, &[("server/a.luau", a), ("server/b.luau", "print('b')")]);
    assert_eq!(live.printed(), "main, a, b");
    live.place.write("server/a.luau", a.replace("one", "two"));
    live.reload();
    live.tick(98);
    live.run("print(_G.steps)");
    assert_eq!(live.printed(), "a, reloaded, delay two, wait two, 100");
}

#[test]
fn a_module_reruns_with_its_users_and_files_saved_together_reload_once() {
    let mut live = Live::new(
        TWO_SCRIPTS,
        &[
            ("server/a.luau", "print('a', require('@shared/outer'))"),
            ("server/b.luau", "print('b', require('@shared/other'))"),
            ("shared/outer.luau", "return require('./inner') + 10"),
            ("shared/inner.luau", "return 1"),
            ("shared/other.luau", "return 5"),
        ],
    );
    live.printed();
    live.edit("shared/inner.luau", "1", "2");
    assert_eq!(live.printed(), "a 12, reloaded");
    live.change("shared/inner.luau", "2", "3");
    live.edit("shared/other.luau", "5", "6");
    assert_eq!(live.printed(), "a 13, b 6, reloaded");
    live.edit("shared/other.luau", "6", "6");
    assert_eq!(live.printed(), "");
}

#[test]
fn a_module_that_a_module_requires_late_reruns_that_one_too() {
    let lazy = "local kept return function() kept = kept or require('./inner') return kept end";
    let mut live =
        Live::new("print(require('@shared/lazy')())", &[("shared/lazy.luau", lazy), ("shared/inner.luau", "return 1")]);
    live.edit("shared/inner.luau", "1", "2");
    assert_eq!(live.printed(), "1, 2");
}

#[test]
fn a_library_that_connects_for_its_first_caller_stays_alive() {
    for start in [
        "game.stepped:connect(step)",
        "task.every(0, step)",
        "task.spawn(function() while task.wait() do step() end end)",
    ] {
        let library = format!(
            "local callbacks, isStarted = {{}}, false
            local function step() for _, callback in callbacks do callback() end end
            return function(callback) table.insert(callbacks, callback) if not isStarted then isStarted = true {start} end end"
        );
        let user = |name| format!("require('@shared/library')(function() _G.{name} = (_G.{name} or 0) + 1 end)");
        let files = [("server/a.luau", &*user("a")), ("server/b.luau", &user("b")), ("shared/library.luau", &library)];
        let mut live = Live::new(TWO_SCRIPTS, &files);
        live.touch("server/a.luau");
        live.run("_G.a, _G.b = 0, 0");
        live.tick(9);
        live.run("kit.equal(_G.a, 10) kit.equal(_G.b, 10)");
    }
}

#[test]
fn a_parked_thread_and_persist_outlive_the_script() {
    let mut live = Live::new(
        "game.persist.runs = (game.persist.runs or 0) + 1
        game.persist.parked = game.persist.parked or task.spawn(function() while true do print(coroutine.yield()) end end)
        task.spawn(game.persist.parked, game.persist.runs)",
        &[],
    );
    live.touch(MAIN);
    assert_eq!(live.printed(), "1, 2");
}

#[test]
fn stopping_fires_before_the_new_version_starts() {
    let mut live = Live::new(
        "print('start', game.persist.score) script.stopping:connect(function() game.persist.score = 7 print('stop') end)",
        &[],
    );
    live.touch(MAIN);
    assert_eq!(live.printed(), "start nil, stop, start 7");
}

#[test]
fn a_script_inside_a_rebuilt_model_carries_on_and_a_removed_one_is_taken_back() {
    let inner =
        "print('inner') script.parent:add('Folder', { name = 'Inside' }) world:add('Folder', { name = 'Outside' })
        game.gravity = 5 script.stopping:connect(function() print('stopping') end)";
    let mut live = Live::new(
        "world:add('Model'):add('Script', { source = 'server/inner.luau' })",
        &[("server/inner.luau", inner)],
    );
    live.touch(MAIN);
    live.run("assert(world.Model.Inside and world.Outside) kit.equal(#world:descendants(), 4)");
    assert_eq!(live.printed(), "inner");
    live.edit(MAIN, "world:add('Model')", "--");
    live.run("kit.equal(#world:descendants(), 0) kit.equal(game.gravity, 32)");
    assert_eq!(live.printed(), "stopping");
}

#[test]
fn inline_code_that_an_edit_changes_reruns_without_doubling() {
    let mut live = Live::new(
        "world:add('Script', { code = 'world:add(\"Part\") print(1)' }) print(require(world:add('ModuleScript', { code = 'return 10' })))",
        &[],
    );
    live.printed();
    live.edit(MAIN, "print(1)", "print(2)");
    assert_eq!(live.printed(), "10, 2");
    live.run("kit.equal(#world:descendants('Part'), 1)");
    live.edit(MAIN, "10", "20");
    assert!(live.printed().ends_with("20"));
}

#[test]
fn what_a_module_builds_is_the_modules() {
    let mut live = Live::new(
        "require('@shared/track')",
        &[("shared/track.luau", "return world:add('Part', { name = 'Track', friction = 1 })")],
    );
    live.run("_G.track = world.Track");
    live.touch(MAIN);
    live.edit("shared/track.luau", "= 1", "= 2");
    live.run("assert(_G.track == world.Track and _G.track.friction == 2 and #world:children() == 1)");
    live.edit(MAIN, "require", "--");
    live.run("kit.equal(#world:children(), 0)");
}

#[test]
fn a_folder_that_a_module_remembers_is_kept_while_it_is_built_on() {
    let module = "local folder return function() folder = folder or world:add('Folder') return folder:add('Part') end";
    let mut live = Live::new("_G.part = require('@shared/spawn')()", &[("shared/spawn.luau", module)]);
    live.run("_G.first = _G.part");
    live.touch(MAIN);
    live.run("assert(world.Folder.Part == _G.first and _G.part == _G.first)");
}

#[test]
fn a_reload_ends_tweens_and_render_steps_and_keeps_roblox_made_instances() {
    let main = "local part = Instance.new('Part') part.Anchored, part.Name, part.Parent = true, 'Lift', workspace
        local CollectionService = game:GetService('CollectionService')
        CollectionService:GetInstanceAddedSignal('Up'):Connect(print) CollectionService:AddTag(part, 'Up')
        game:GetService('RunService'):BindToRenderStep('count', 1, function() _G.steps = (_G.steps or 0) + 1 end)
        part:tween({ transparency = 1 }, { time = 10, easing = 'linear' }) --more";
    let mut live = Live::new(main, &[]);
    live.run("_G.lift = world.Lift");
    live.edit(MAIN, "--more", "error('oops')");
    live.expect(skidpad_core::Severity::Error, "oops");
    live.tick(56);
    live.edit(MAIN, "part:tween", "--");
    live.tick(59);
    live.run("assert(world.Lift == _G.lift) print(math.round(world.Lift.transparency * 600), _G.steps)");
    assert_eq!(live.printed(), "Lift, Lift, Lift, 59 119");
}

#[test]
fn a_template_that_a_module_remembers_is_still_whole() {
    let module = "local template return function()
        if not template then template = world:add('Model') template:add('Part', { friction = 2 }) template.parent = nil end
        return template:clone(world) end";
    let mut live = Live::new("_G.copy = require('@shared/make')()", &[("shared/make.luau", module)]);
    live.run("_G.first = _G.copy");
    live.touch(MAIN);
    live.touch(MAIN);
    live.run("assert(_G.copy == _G.first and _G.copy.Part.friction == 2) kit.equal(#world:descendants(), 2)");
}
