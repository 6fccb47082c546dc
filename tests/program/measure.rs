//! `skidpad measure`, against what mechanics predicts.

use std::f64::consts::PI;

use serde_json::Value as Json;

use crate::scratch::Scratch;

const GRAVITY: f64 = 32.0;
/// The kit's car, on wheels of radius 0.5 that are 3 m apart along it and 3.2 m across.
const WHEEL_MASS: f64 = PI * 0.25 * 0.4;
const CAR_MASS: f64 = 2.0 * 0.5 * 4.4 * 2.0 + 4.0 * WHEEL_MASS;

fn place(main: &str) -> Scratch {
    let main = format!("local kit = require('@shared/kit') print('noise') {main}");
    Scratch::new(&[("server/main.luau", &main), ("shared/kit.luau", include_str!("../api/shared/kit.luau"))])
}

fn car() -> Scratch {
    place("kit.ground() kit.car({ source = '@skidpad/Car' })")
}

#[track_caller]
fn measure(place: &Scratch, words: &str) -> Json {
    serde_json::from_str(&place.skidpad(&format!("measure --json {words}")).expect(0, &[]).out).unwrap()
}

#[track_caller]
fn near(figures: &Json, name: &str, expected: f64, share: f64) {
    let value = figures[name].as_f64().unwrap_or(f64::NAN);
    assert!((value / expected - 1.0).abs() < share, "{name} should be about {expected:.3}: {figures}");
}

#[test]
fn acceleration_follows_from_torque_and_mass() {
    for torque in [4.0, 8.0] {
        // A rolling disc takes half as much again to speed up.
        let acceleration = 4.0 * torque / 0.5 / (CAR_MASS + 2.0 * WHEEL_MASS);
        let figures = measure(&car(), &format!("--set torque={torque}"));
        near(&figures, "topSpeed", 24.0, 0.01);
        near(&figures, "timeTo90Percent", 0.9 * 24.0 / acceleration, 0.03);
    }
}

#[test]
fn braking_and_cornering_follow_from_friction() {
    for ground in [0.05_f64, 0.15] {
        let figures = measure(&place(&format!("kit.ground({{ friction = {ground} }}) kit.car({{ torque = 40 }})")), "");
        let grip = (ground * 1.3).sqrt() * GRAVITY;
        // The Car script keeps some of the rear wheels' grip in hand, to stop straight.
        near(&figures, "brakingDistance", 24.0 * 24.0 / (2.0 * 0.96 * grip), 0.04);
        assert!(figures["lateralAcceleration"].as_f64().unwrap() <= grip * 1.01, "{figures}");
    }
}

#[test]
fn slow_turning_follows_from_wheelbase_and_lock() {
    for lock in [8.0_f64, 15.0] {
        let figures =
            measure(&car(), &format!("--set MAX_STEER={lock} --set STEER_AT_SPEED=1 --set maxSpeed=8 --set torque=2"));
        // Both front wheels steer alike, so either may be the one that rolls true.
        let (radius, half_track) = ((3.0 / lock.to_radians().tan()).hypot(1.5), 1.6);
        near(&figures, "turningRadius", radius, half_track / radius + 0.06);
    }
}

#[test]
fn sag_follows_from_the_springs_and_a_tall_car_rolls_over() {
    let sprung = "kit.ground() for _, axle in kit.car().axles do axle.suspensionFrequency, axle.upperLimit = 3, 1 end";
    let figures = measure(&place(sprung), "");
    near(&figures, "suspensionSag", GRAVITY / (2.0 * PI * 3.0).powi(2), 0.05);
    assert_eq!(figures["rollsOver"], false);
    let tall = "kit.ground({ friction = 2 }) local car = kit.car() kit.weld(car.body, kit.loose({ position = vec3(0, 5, 0), density = 6 }, car.model))";
    let figures = measure(&place(tall), "--set STEER_AT_SPEED=1");
    assert!(figures["rollsOver"] == true && figures["bodyRoll"].is_null(), "{figures}");
}

#[test]
fn a_boat_and_a_plane_get_their_own_figures() {
    let both =
        "kit.sea() local boat = kit.boat() boat.model.name = 'Skiff' boat.seat.turnSpeed, boat.seat.maxSpeed = 0.5, 16
        local plane = kit.plane({ at = cframe(0, 50, 0) }) plane.model.name = 'Kite' plane.seat.maxSpeed = 50";
    let both = place(both);
    let boat = measure(&both, "--model Skiff");
    near(&boat, "topSpeed", 16.0, 0.05);
    near(&boat, "turnRate", 0.5_f64.to_degrees(), 0.1);
    let plane = measure(&both, "--model Kite");
    near(&plane, "topSpeed", 50.0, 0.05);
    near(&plane, "turnRate", (GRAVITY * 50_f64.to_radians().tan() / 50.0).to_degrees(), 0.15);
    assert!((18.0..32.0).contains(&plane["liftOffSpeed"].as_f64().unwrap()), "{plane}");
}

#[test]
fn draught_follows_from_density() {
    let raft = "kit.sea() local model = world:add('Model')
        model:add('VehicleSeat', { anchored = false, size = vec3(3, 1, 6), density = 0.3 }) model:add('Script', { source = '@skidpad/Boat' })";
    near(&measure(&place(raft), ""), "draught", 0.3, 0.03);
}

#[test]
fn a_sweep_gives_what_single_runs_give() {
    let place = car();
    let words = "measure --sweep MAX_STEER=20:30:10 --sweep maxSpeed=10:20:10 --csv --plot sweep.svg";
    let out = place.skidpad(words).expect(0, &[]).out;
    let rows = Vec::from_iter(out.lines().map(|line| Vec::from_iter(line.split(','))));
    assert_eq!(
        (rows.len(), &rows[0][..3], &rows[2][..2]),
        (5, &["MAX_STEER", "maxSpeed", "topSpeed"][..], &["20", "20"][..])
    );
    assert_eq!(rows[2][5], measure(&place, "--set MAX_STEER=20 --set maxSpeed=20")["turningRadius"].to_string());
    assert!(place.read("sweep.svg").contains("turningRadius (m)") && place.read("sweep.svg").contains("maxSpeed=20"));
}

#[test]
fn an_aim_is_met_or_said_to_be_out_of_range() {
    let place = car();
    let found = measure(&place, "--aim turningRadius=12 --by MAX_STEER");
    near(&measure(&place, &format!("--set MAX_STEER={}", found["MAX_STEER"])), "turningRadius", 12.0, 0.003);
    place
        .skidpad("measure --aim topSpeed=90 --by maxSpeed=5:20")
        .expect(1, &["no maxSpeed from 5 to 20 gives topSpeed=90"]);
}

#[test]
fn what_cannot_be_measured_is_explained() {
    for (main, words, phrase) in [
        ("", "", "there is no vehicle"),
        (
            "kit.car() kit.car({ at = cframe(9, 0, 0) }).model.name = 'Van'",
            "",
            "2 vehicles; name one with --model: Car, Van",
        ),
        ("kit.car()", "--model Cra", "did you mean \"Car\""),
        ("kit.car({ source = false })", "", "Car never moves at full throttle"),
        ("kit.car().body.anchored = true", "", "World.Car.Chassis, which is anchored"),
        ("local car = kit.car() task.wait(3) car.model:destroy()", "", "Car was destroyed"),
        ("kit.car()", "--sweep MAX_STEER=40:20:5", "never get from 40 to 20"),
        ("kit.car()", "--sweep MAX_STEER=20:40:0", "the step cannot be 0"),
        ("kit.car()", "--sweep MAX_STEER=0:1e9:1", "more than 10000 runs"),
        ("kit.car()", "--sweep MAX_STEAR=1:2:1", "did you mean \"MAX_STEER\""),
        ("kit.car()", "--sweep torque=-1:2:1", "torque expects a number, 0 or more"),
        ("kit.car()", "--aim topSped=1 --by torque", "did you mean \"topSpeed\""),
    ] {
        assert_eq!(place(main).skidpad(&format!("measure {words}")).expect(2, &[phrase]).out, "");
    }
}
