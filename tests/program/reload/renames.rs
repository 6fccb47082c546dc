//! Instances that are renamed, or whose code moves.

use crate::live::{Live, MAIN};

#[test]
fn a_renamed_instance_is_the_same_one_and_a_new_sibling_is_not() {
    for wait in ["", "task.wait()"] {
        let main = format!(
            "{wait} local car = world:add('Model', {{ name = 'Car' }}) car:add('Part', {{ name = 'Chassis' }}) car:add('Seat')
            for index = 1, 2 do car:add('Part', {{ name = `Wheel{{index}}` }}) end"
        );
        let mut live = Live::new(&main, &[]);
        live.run("game.persist.old = world:descendants()");
        for (old, new) in [
            ("'Car'", "'Buggy'"),
            ("Chassis", "Body"),
            ("Wheel", "Tyre"),
            ("'Seat'", "'Seat', { name = 'Saddle' }"),
            ("car:add('Part', { name = 'Body", "car:add('Part', { name = 'Wing' }) car:add('Part', { name = 'Body"),
        ] {
            live.edit(MAIN, old, new);
        }
        live.run("for _, old in game.persist.old do assert(old:isDescendantOf(world)) print(old.name) end");
        assert_eq!(live.printed(), "Buggy, Body, Saddle, Tyre1, Tyre2");
    }
}

#[test]
fn the_driver_stays_in_a_car_whose_code_moves_into_a_module() {
    let build = "local car = require('@shared/kit').car()";
    let main = format!("require('@shared/kit').ground() {build}");
    let mut live = Live::new(&main, &[]);
    live.run(
        "local seat = world:descendants('VehicleSeat')[1] game.persist.seat = seat
        local bot = game.players:addBot() task.wait(0.1) seat:sit(bot.character.humanoid) bot:setInput({ forward = 1 })",
    );
    live.tick(120);
    let check = "local seat = game.persist.seat
        assert(seat.occupant and seat.velocity.z < -10 and #world:descendants('VehicleSeat') == 1)";
    live.place.write("shared/garage.luau", format!("{build} return car"));
    live.edit(MAIN, build, "require('@shared/garage')");
    live.run(check);
    live.touch("shared/garage.luau");
    live.touch(MAIN);
    live.run(check);
}
