//! What the vehicle scripts say about a model that cannot work.

use crate::scratch::Scratch;

/// Everything on standard error after `build` has been played for five seconds.
fn warnings(build: &str) -> String {
    let main = format!("local kit = require('@shared/kit')\nkit.ground()\n{build}");
    Scratch::new(&[("server/main.luau", &main), ("shared/kit.luau", include_str!("../api/shared/kit.luau"))])
        .play(5)
        .expect(0, &[])
        .err
}

#[test]
fn each_fault_gets_one_warning_with_the_model_and_the_cure() {
    for model in ["Car", "Boat", "Plane"] {
        let build = |fault| warnings(&format!("local it = kit.{}()\n{fault}", model.to_lowercase()));
        let warning = |text| format!("warning: World.{model} {text}.\n");
        assert_eq!(build(""), "");
        assert_eq!(build("it.seat:destroy()"), warning("has no VehicleSeat; add one and weld it on"));
        assert_eq!(
            build("it.seat.anchored = true"),
            warning("has an anchored part, VehicleSeat, which cannot move; set its anchored to false")
        );
        assert_eq!(
            build("it.body.WeldConstraint:destroy()"),
            warning("has a seat that is not joined to the rest; weld it on with a WeldConstraint")
        );
    }
}

#[test]
fn a_car_without_wheels_and_a_hull_that_sinks_are_named() {
    assert_eq!(
        warnings("kit.car({ rows = {} })"),
        "warning: World.Car has no wheels; join each wheel to the chassis with a WheelConstraint.\n"
    );
    assert_eq!(
        warnings("kit.boat({ density = 2 })"),
        "warning: World.Boat is too dense to float; give its hull a density under 1.\n"
    );
    assert_eq!(warnings("kit.sea({ density = 3 }) kit.boat({ density = 2 })"), "");
}

#[test]
fn a_fight_over_the_wheels_is_named() {
    let fight = "local car = kit.car() game.stepped:connect(function() car.axles[2].motorMaxTorque = 1 end)";
    assert_eq!(
        warnings(fight),
        "warning: World.Car has another script that keeps overwriting its wheels; remove that code or this Car script.\n"
    );
    assert_eq!(warnings("local car = kit.car() task.wait(1) car.axles[2].motorMaxTorque = 1"), "");
}

#[test]
fn a_car_that_lies_on_its_belly_is_told() {
    let beached = "local car = kit.car() kit.weld(car.body, kit.loose({ size = vec3(2, 0.8, 4), position = vec3(0, 0.1, 0) }, car.model))
        car.model.position += vec3(0, 0.4, 0) kit.drive(car, { forward = 1 })";
    assert!(warnings(beached).contains("Car rests on its body"));
}

#[test]
fn a_script_outside_a_model_is_named() {
    assert_eq!(
        warnings("world:add('Script', { name = 'Boat', source = '@skidpad/Boat' })"),
        "warning: World is not a Model; put Boat directly inside the vehicle's Model.\n"
    );
}

#[test]
fn a_racer_that_cannot_steer_and_a_brake_without_a_tyre_are_named_once() {
    assert_eq!(warnings("kit.car({ source = '@skidpad/Racer' })"), "");
    assert_eq!(
        warnings("kit.car({ source = '@skidpad/Racer', steered = {} })"),
        "warning: World.Car has no wheel that steers; turn on steeringEnabled for the front ones, or give it the Tank script instead.\n"
    );
    assert_eq!(
        warnings("for _, axle in kit.car().axles do axle.brakeTorque = 1 end"),
        "warning: World.Car.WheelConstraint.brakeTorque does nothing without a Tyre; add one inside that WheelConstraint\n"
    );
}
