//! Which instances are the same, and what becomes of their properties.

use skidpad_core::Severity;

use super::{Live, MAIN};

#[test]
fn changed_properties_change_and_the_rest_keep_their_live_values() {
    let mut live = Live::new(
        "local part = world:add('Part', { friction = 1, density = 2, elasticity = 0.5 })
        part.transparency = 0.1 part:addTag('old') part:addTag('kept') part:setAttribute('a', 1) part:setAttribute('b', 1)",
        &[],
    );
    live.run("local part = world.Part _G.part = part part.friction, part.density, part.elasticity, part.transparency = 9, 9, 0.9, 0.9
        part.canTouch, part.canQuery = false, false part:addTag('live') part:removeTag('kept') part:setAttribute('a', 9) part:setAttribute('b', 9)");
    live.change(MAIN, "density = 2, elasticity = 0.5", "density = 3, canQuery = true");
    live.change(MAIN, "'old'", "'new'");
    live.edit(MAIN, "'b', 1", "'b', 2");
    live.run(
        "local part = world.Part assert(part == _G.part)
        print(part.friction, part.density, part.elasticity, part.transparency, part.canTouch, part.canQuery)
        print(table.concat(part:getTags(), '+'), part:getAttribute('a'), part:getAttribute('b'))",
    );
    assert_eq!(live.printed(), "9 3 0 0.9 false true, new+live 9 2");
}

#[test]
fn writes_to_other_things_are_merged_likewise_and_do_not_compound() {
    let script = "local part = script.parent part.density += 1 part.position += vec3(0, 1, 0) game.gravity = 10";
    let mut live =
        Live::new("world:add('Part'):add('Script', { source = 'server/a.luau' })", &[("server/a.luau", script)]);
    live.run("game.gravity = 11");
    live.touch("server/a.luau");
    live.run("print(world.Part.density, world.Part.position.y, game.gravity)");
    live.edit("server/a.luau", "1, 0) game.gravity = 10", "3, 0)");
    live.run("print(world.Part.density, world.Part.position.y, game.gravity)");
    assert_eq!(live.printed(), "2 1 11, 2 3 32");
}

#[test]
fn siblings_match_by_class_name_and_order_and_clones_match_too() {
    let mut live = Live::new(
        "local template = world:add('Model', { name = 'T' }) template:add('Part', { friction = 1 })
        for index = 1, 3 do template:clone(world).name = 'Copy' .. index end
        local loose = template:clone() loose.name = 'Loose' loose.parent = world",
        &[],
    );
    live.run("_G.before = world:descendants()");
    live.change(MAIN, "for index = 1, 3", "world:add('Folder', { name = 'T' }) for index = 1, 2");
    live.edit(MAIN, "friction = 1", "friction = 2");
    live.run("for _, item in world:descendants() do print(item.name, table.find(_G.before, item)) end kit.equal(world.Loose.Part.friction, 2)");
    assert_eq!(live.printed(), "T 1, Part 2, T nil, Copy1 3, Part 4, Copy2 5, Part 6, Loose 9, Part 10");
}

#[test]
fn a_set_up_sees_what_a_fresh_start_would() {
    let mut live = Live::new(
        "print(#world:children()) world.childAdded:connect(function(child) print(child.name) end)
        world:add('Part', { name = 'Ground', size = vec3(50, 2, 50) })
        local _, hit = world:raycast(vec3(0, 50, 0), vec3(0, -1, 0))
        local tree = world:add('Part', { name = 'Tree', size = vec3(1, 8, 1), position = hit + vec3(0, 4, 0) })
        print(tree.position, tree.assemblyMass, math.random(1e9))",
        &[],
    );
    let fresh = live.printed();
    live.touch(MAIN);
    assert_eq!(live.printed(), fresh);
}

#[test]
fn other_scripts_hear_only_the_net_difference() {
    let listener = "for _, name in { 'descendantAdded', 'descendantRemoving' } do world[name]:connect(function(item) print(name, item.name) end) end
        local part = world.A part.changed:connect(print) part.ancestryChanged:connect(print) part.attributeChanged:connect(print)
        part:getPropertyChangedSignal('position'):connect(function() print('moved') end)
        world.B.destroying:connect(function() print('destroying', world.B.parent) end)";
    let mut live = Live::new(
        "game:add('Script', { source = 'server/listener.luau' })
        local a = world:add('Part', { name = 'A', friction = 1 }) a.density = 5 a.density = 2 a.position = vec3(1, 2, 3) a:setAttribute('x', 1)
        world:add('Folder', { name = 'Scaffold' }):destroy()
        world:add('Part', { name = 'B' })",
        &[("server/listener.luau", listener)],
    );
    live.touch(MAIN);
    assert_eq!(live.printed(), "");
    live.change(MAIN, "friction = 1", "friction = 2");
    live.edit(MAIN, "'Part', { name = 'B'", "'Seat', { name = 'C'");
    assert_eq!(live.printed(), "friction, descendantAdded C, destroying World, descendantRemoving B");
}

#[test]
fn what_a_handler_made_stays_and_what_came_after_a_wait_is_claimed() {
    let mut live = Live::new(
        "local box = world:add('Folder', { name = 'Box' })
        game.stepped:once(function() box:add('Part', { name = 'ByHandler' }) end)
        task.wait(0.1)
        world:add('Part', { name = 'Late', friction = 1 }).density = 4
        task.wait(0.1)
        world:add('Part', { name = 'Later' })",
        &[],
    );
    live.tick(20);
    live.run("_G.late, _G.later = world.Late, world.Later world.Late.density = 9");
    live.change(MAIN, "friction = 1", "friction = 2");
    live.edit(MAIN, "'Folder', { name = 'Box'", "'Model', { name = 'Crate'");
    live.run("assert(world.ByHandler and world.Crate.ByHandler and world.Late.friction == 1)");
    live.touch(MAIN);
    live.tick(20);
    live.run("assert(_G.late == world.Late and _G.later == world.Later) print(world.Late.friction, world.Late.density, #world:descendants('Part'))");
    live.edit(MAIN, "task.wait(0.1)", "do return end");
    live.tick(20);
    live.run("assert(world.ByHandler and not world:find('Late') and not world:find('Later'))");
    assert_eq!(live.printed(), "2 9 5");
}

#[test]
fn something_destroyed_in_play_comes_back_without_shifting_its_siblings() {
    let mut live = Live::new("for index = 1, 3 do world:add('Part', { position = vec3(index, 0, 0) }) end", &[]);
    live.run("_G.parts = world:children() _G.parts[1]:destroy()");
    live.touch(MAIN);
    live.run("for _, part in world:children() do print(part.position.x, table.find(_G.parts, part)) end");
    assert_eq!(live.printed(), "1 nil, 2 2, 3 3");
}

#[test]
fn a_push_made_as_before_is_not_repeated() {
    let mut live =
        Live::new("game.gravity = 0 world:add('Part', { anchored = false }):applyImpulse(vec3(2, 0, 0))", &[]);
    live.touch(MAIN);
    live.run("print(world.Part.velocity)");
    live.edit(MAIN, "2, 0, 0", "0, 3, 0");
    live.run("print(world.Part.velocity)");
    assert_eq!(live.printed(), "2, 0, 0, 2, 3, 0");
}

#[test]
fn a_part_added_to_a_model_that_a_script_has_moved_joins_it() {
    let mut live = Live::new("local lift = world:add('Model') lift:add('Part') --more", &[]);
    live.run("world.Model:pivotTo(cframe(0, 50, 0))");
    live.edit(MAIN, "--more", "lift:add('Part', { name = 'Rail', position = vec3(2, 1, 0) })");
    live.run("print(world.Model.Part.position.y, world.Model.Rail.position, world.Model.Rail.cframe)");
    assert_eq!(live.printed(), "50 2, 51, 0 cframe(2, 1, 0)");
}

#[test]
fn moving_the_ground_throws_nothing() {
    let mut live = Live::new(
        "world:add('Part', { size = vec3(50, 2, 50), position = vec3(0, -1, 0) }) world:add('Part', { name = 'Crate', anchored = false, position = vec3(0, 0.5, 0) })",
        &[],
    );
    live.tick(30);
    live.edit(MAIN, "0, -1, 0", "1.5, -1, 0");
    live.run("assert(world.Crate.velocity.magnitude < 0.05 and world.Part.position.x == 1.5)");
}

#[test]
fn what_the_scene_attaches_stays_through_reloads_and_waits_for_a_missing_target() {
    let scene = r#"{"version": 1, "attached": [{"to": ["Cart"], "instances": [{"class": "Folder"}]}]}"#;
    let mut live = Live::new("world:add('Model', { name = 'Cart' })", &[("scenes/main.scene", scene)]);
    live.run("_G.first = world.Cart.Folder");
    live.touch(MAIN);
    live.run("assert(_G.first == world.Cart.Folder) kit.equal(#world:descendants(), 2)");
    live.edit(MAIN, "'Model', { name = 'Cart'", "'Folder', { name = 'Wagon'");
    live.expect(Severity::Warning, "there is no Cart to attach to");
    live.edit(MAIN, "'Folder', { name = 'Wagon'", "'Model', { name = 'Cart'");
    live.run("assert(world.Cart.Folder) kit.equal(#world:descendants(), 2)");
}
