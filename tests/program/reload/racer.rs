//! A Racer while its files and its `tuning` change.

use skidpad_core::Severity;

use crate::live::{Live, MAIN};
use crate::scratch::Scratch;

const RACER: &str = "shared/Racer.luau";
const DRIFTING: &str = "local kit, cars = require('@shared/kit'), require('@shared/cars') kit.ground()
local car = cars.build({ racer = { POWER = 260, DIFF_LOCK = 0.8, TRACTION_CONTROL = 0.5, MAX_SLIDE = 40, REAR_GRIP = 1, MAX_STEER = 55 } })
car.script.source = 'shared/Racer.luau'
local bot = kit.drive(car, { forward = 1 })
game.stepped:connect(function() if game.tick == 240 then bot:setInput({ forward = 1, right = 1, handbrake = 1 }) end
    if game.tick == 265 then bot:setInput({ forward = 1, right = 1 }) end end)";

fn drifting() -> Live {
    let mut live = Live::new(DRIFTING, &[(RACER, include_str!("../../../editor-templates/Racer.luau"))]);
    live.tick(330);
    live
}

/// The slide in degrees, the revs and the gear.
fn state(live: &mut Live) -> Vec<f64> {
    live.run(
        "local car = { body = world.Car.Body }
        print(require('@shared/cars').slip(car), world.Car.Drivetrain.rpm, world.Car.Drivetrain.gear)",
    );
    live.printed().split(' ').map(|number| number.parse().unwrap()).collect()
}

#[test]
fn a_save_in_mid_drift_keeps_the_slide_the_revs_and_the_gear() {
    let mut untouched = drifting();
    untouched.tick(6);
    let expected = state(&mut untouched);
    assert!(expected[0] > 10.0, "{expected:?}");
    for (file, old, new) in [
        (RACER, "DRAG = 0.6", "DRAG = 0.61"),
        (MAIN, "POWER = 260", "POWER = 261"),
        ("shared/cars.luau", "hertz = 1.6", "hertz = 1.61"),
    ] {
        let mut live = drifting();
        live.edit(file, old, new);
        live.tick(5);
        let now = state(&mut live);
        assert!(
            (now[0] - expected[0]).abs() < 0.5 && (now[1] / expected[1] - 1.0).abs() < 0.02,
            "{file}: {now:?} {expected:?}"
        );
        assert_eq!((now[2], live.reports(Severity::Warning).as_str()), (expected[2], ""));
    }
}

#[test]
fn an_edit_that_swaps_or_removes_the_script_takes_its_engine_away() {
    for (old, new) in
        [("'shared/Racer.luau'", "'@skidpad/Car'"), ("car.script.source = 'shared/Racer.luau'", "car.script:destroy()")]
    {
        let mut live = drifting();
        live.edit(MAIN, old, new);
        live.run("kit.equal(#world:descendants('Drivetrain') + #world:descendants('Tyre'), 0) assert(world.Car.VehicleSeat.jumpExits)");
    }
}

#[test]
fn a_list_and_a_pedal_follow_their_lines() {
    let mut live =
        Live::new("world:add('Drivetrain', { gears = { 3, 2 } }) world:add('VehicleSeat').throttle = 1", &[]);
    live.edit(MAIN, "{ 3, 2 }", "{ 4 }");
    live.edit(MAIN, ".throttle = 1", "");
    live.run("kit.equal(table.concat(world.Drivetrain.gears, ' '), '4') kit.equal(world.VehicleSeat.accelerator, 0)");
}

#[test]
fn tuning_is_for_one_script_names_what_it_does_not_know_and_yields_to_set() {
    let place = Scratch::new(&[
        ("shared/Engine.luau", "local POWER, GRIP = 1, 2 print(POWER, GRIP)"),
        (
            "server/main.luau",
            "for _, tuning in { {}, { POWER = -5, GRIP = 6 }, { POWR = 7 } } do
                world:add('Script', { source = 'shared/Engine.luau', tuning = tuning })
            end",
        ),
    ]);
    let warning =
        "World.Script.tuning has POWR, which is not a handling number of shared/Engine.luau; did you mean \"POWER\"?";
    assert_eq!(place.play(1).expect(0, &[warning]).out, "1\t2\n-5\t6\n1\t2\n");
    let set = place.skidpad("run --headless --fast --seconds 1 --set POWER=1").expect(0, &[]);
    assert_eq!(set.out, "1\t2\n1\t6\n1\t2\n");
}
