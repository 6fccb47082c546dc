//! `joined`, `spawned` and bots in a set-up.

use super::{Live, MAIN};

const GROUND: &str = "world:add('Part', { name = 'Ground', size = vec3(500, 2, 500), position = vec3(0, -1, 0) }) ";

fn with_a_person(main: &str) -> Live {
    let mut live = Live::new(&format!("{GROUND}{main}"), &[]);
    live.engine.add_local_player("Ada");
    live.tick(3);
    live
}

#[test]
fn joined_and_spawned_are_replayed_and_matched_by_player() {
    let mut live = with_a_person(
        "game.players.joined:connect(function(player) print('joined') player:add('NumberValue', { name = 'Score' }) player:spawn(vec3(9, 0, 9)) end)
        game.players.spawned:connect(function(player) print('spawned') player.character.humanoid.walkSpeed = 8
            world:add('Part', { name = 'Gift', anchored = false, position = player.character.position + vec3(5, 1, 0) }) end)",
    );
    live.printed();
    live.run("local me = game.players:me() _G.character = me.character me.Score.value = 5 me.character.position = vec3(50, 0, 0) world.Gift.position = vec3(-40, 0.5, 0)");
    live.edit(MAIN, "= 8", "= 12");
    live.run("local me = game.players:me() assert(me.character == _G.character and #me:children() == 1)
        print(me.Score.value, me.character.humanoid.walkSpeed, math.round(me.character.position.x), math.round(world.Gift.position.x))");
    assert_eq!(live.printed(), "joined, spawned, 5 12 50 -40");
    live.edit(MAIN, "game.players.joined", "do return end game.players.joined");
    live.run("local me = game.players:me() assert(not me:find('Score') and not world:find('Gift') and me.character.humanoid.walkSpeed == 6)");
}

#[test]
fn a_top_level_that_waits_for_a_player_is_not_left_waiting() {
    let mut live = with_a_person(
        "local player = game.players.joined:wait() world:add('Folder', { name = player.name }) print(player.name)",
    );
    live.run("_G.folder = world:firstChildOfClass('Folder')");
    live.touch(MAIN);
    live.run("assert(_G.folder.parent == world) kit.equal(#world:childrenOfClass('Folder'), 1)");
    assert_eq!(live.printed(), "Ada, Ada");
}

#[test]
fn a_script_that_an_edit_adds_greets_those_who_are_here() {
    let mut live = with_a_person("--more");
    live.edit(MAIN, "--more", "world:add('Script', { code = 'game.players.joined:connect(print)' })");
    assert_eq!(live.printed(), "Ada");
}

#[test]
fn bots_are_matched_added_and_dismissed() {
    let main = "game.players.joined:connect(function(player) print(player.name) end)
        for _, name in { 'One', 'Two' } do game.players:addBot(name):setInput({ forward = 1 }) end";
    let mut live = Live::new(&format!("{GROUND}{main}"), &[]);
    live.tick(60);
    live.run("_G.one = game.players.One.character");
    live.printed();
    live.edit(MAIN, "'Two'", "'Three'");
    live.tick(60);
    assert_eq!(live.printed(), "Three, One");
    live.run(
        "assert(game.players.One.character == _G.one and _G.one.position.z < -10) kit.equal(#game.players:list(), 2)
        assert(game.players.Three.character.position.z < -4 and not world:find('Two'))",
    );
}
