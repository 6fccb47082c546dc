//! What a set-up's threads build after a wait.

use skidpad_core::Severity::Error;

use crate::live::{Live, MAIN};

const BUILD: &str = "for index = 1, 3 do task.wait() world:add('Part', { name = 'Crate' }) end";

fn count(live: &mut Live) -> String {
    live.tick(10);
    live.run("print(#world:descendants('Part'))");
    live.printed()
}

#[test]
fn each_way_of_waiting_claims_what_it_made_and_takes_back_the_rest() {
    for form in [
        "BUILD",
        "task.spawn(function() BUILD end)",
        "task.defer(function() BUILD end)",
        "task.delay(0.05, function() BUILD end)",
        "coroutine.wrap(function() BUILD end)()",
        "task.spawn(function() task.wait() task.defer(function() BUILD end) end)",
        "task.spawn(function() BUILD end) while true do task.wait() end",
    ] {
        let mut live = Live::new(&form.replace("BUILD", BUILD), &[]);
        assert_eq!(count(&mut live), "3");
        live.run("game.persist.first = world.Crate");
        // The second comes while the first is still building.
        live.touch(MAIN);
        live.touch(MAIN);
        assert_eq!(count(&mut live), "3", "{form}");
        live.edit(MAIN, "1, 3", "1, 2");
        assert_eq!(count(&mut live), "2", "{form}");
        live.run("assert(game.persist.first == world.Crate)");
        live.edit(MAIN, &form.replace("BUILD", &BUILD.replace("1, 3", "1, 2")), "");
        assert_eq!(count(&mut live), "0", "{form}");
    }
}

#[test]
fn a_spawner_keeps_what_it_made_and_goes_on() {
    let mut live = Live::new("task.spawn(function() while task.wait() do world:add('Part') end end)", &[]);
    let before: u32 = count(&mut live).parse().unwrap();
    live.touch(MAIN);
    let after: u32 = count(&mut live).parse().unwrap();
    assert!(after >= before + 10, "{before} {after}");
    live.edit(MAIN, "world:add('Part')", "break");
    assert!(count(&mut live).parse::<u32>().unwrap() >= after);
}

#[test]
fn a_thread_that_fails_takes_nothing_back() {
    let mut live = Live::new(&format!("task.defer(function() {BUILD} end)"), &[]);
    live.tick(10);
    live.edit(MAIN, "world:add", "world:ad");
    live.tick(5);
    live.expect(Error, "ad");
    assert_eq!(count(&mut live), "3");
    live.edit(MAIN, "1, 3 do task.wait() world:ad", "1, 1 do task.wait() world:add");
    assert_eq!(count(&mut live), "1");
}

#[test]
fn each_player_keeps_the_one_car_that_was_built_for_them_after_a_wait() {
    let main = "game.players.spawned:connect(function(player)
        task.wait() world:add('Folder', { name = 'Car' }):setAttribute('owner', player.name) end)";
    let mut live = Live::new(main, &[]);
    live.run("game.players:addBot('Ada') game.players:addBot('Bo')");
    live.tick(5);
    live.touch(MAIN);
    live.tick(5);
    live.run("for _, car in world:children() do if car.name == 'Car' then print(car:getAttribute('owner')) end end");
    assert_eq!(live.printed(), "Ada, Bo");
}
