//! A car's balance figures, laps, and the search for the best numbers.

use serde_json::Value as Json;

use crate::scratch::{ROOT, Scratch};

fn place(main: &str) -> Scratch {
    let main = format!("local kit, cars = require('@shared/kit'), require('@shared/cars') kit.ground()\n{main}");
    let [kit, cars] = [include_str!("../api/shared/kit.luau"), include_str!("../api/shared/cars.luau")];
    Scratch::new(&[("server/main.luau", &main), ("shared/kit.luau", kit), ("shared/cars.luau", cars)])
}

#[track_caller]
fn measure(place: &Scratch, words: &str) -> Json {
    serde_json::from_str(&place.skidpad(&format!("measure {words} --json")).expect(0, &[]).out).unwrap()
}

#[track_caller]
fn number(figures: &Json, name: &str) -> f64 {
    figures[name].as_f64().unwrap_or_else(|| panic!("no {name} in {figures}"))
}

/// For two wheels whose force is `C · slip · load`, the gradient is `1/C` at the front less `1/C` at the rear.
#[test]
fn the_understeer_gradient_is_that_of_a_linear_two_wheel_model() {
    // The slope of a Tyre's curve between 0.1 and 0.4 of its peak, in peaks of force for each peak of slip.
    let slip_at = |force: f32| {
        (0..).map(|step| step as f32 * 1e-4).find(|&slip| skidpad_engine::grip_share(slip, 1.0) >= force).unwrap()
    };
    let slope = f64::from(0.3 / (slip_at(0.4) - slip_at(0.1)));
    for (front, rear) in [(10.0, 6.0), (7.0, 7.0), (6.0, 8.0)] {
        let car = place(&format!(
            "local tyre = {{ loadSensitivity = 0, camberStiffness = 0, rollingResistance = 0 }}
            local car = cars.build({{ tyre = tyre, height = 0.35, rows = {{ -1.1, 1.5 }}, racer = {{ STEER_ASSIST = 0, DIFF_LOCK = 0, DRAG = 0, FRONT_DRIVE = 0.5 }} }})
            for index, own in car.tyres do own.peakSlipAngle = if index <= 2 then {front} else {rear} end"
        ));
        let figures = measure(&car, "");
        let expected = (front - rear) / slope;
        assert!(
            (number(&figures, "understeerGradient") - expected).abs() < 0.04 + 0.08 * expected.abs(),
            "{expected}: {figures}"
        );
        assert!(
            (number(&figures, "frontWeight") - 1.5 / 2.6).abs() < 0.005 && number(&figures, "mass") == 1.2,
            "{figures}"
        );
        assert!((8.0..9.82).contains(&number(&figures, "maxLateralAcceleration")), "{figures}");
    }
}

#[test]
fn the_end_with_less_grip_lets_go_first() {
    let car = place("cars.build({ racer = {} })");
    for (grip, balance) in [(1.2, "understeer"), (0.85, "oversteer")] {
        for assist in [0, 1] {
            let figures = measure(&car, &format!("--set REAR_GRIP={grip} --set STEER_ASSIST={assist}"));
            assert_eq!(figures["limitBalance"], balance, "with an assist of {assist}: {figures}");
        }
    }
}

#[test]
fn the_three_drift_cars_are_told_apart() {
    let [hatchback, drifter, prototype] = ["Hatchback", "Drifter", "Prototype"]
        .map(|name| measure(&place(""), &format!("{ROOT}/examples/drift --model {name}")));
    assert!(number(&hatchback, "frontWeight") > number(&drifter, "frontWeight") + 0.05);
    assert!(number(&hatchback, "timeTo100") > number(&drifter, "timeTo100") + 1.0);
    assert!(number(&prototype, "downforce") > 1.0 && number(&drifter, "downforce").abs() < 0.02);
    assert!(number(&prototype, "maxLateralAccelerationAtSpeed") > 1.5 * number(&prototype, "maxLateralAcceleration"));
    assert!(number(&prototype, "yawResponseTime") < 0.5 * number(&hatchback, "yawResponseTime"));
}

#[test]
fn a_spin_is_no_top_speed_and_each_gap_has_its_reason() {
    let wild = place("local car = cars.build({ racer = { POWER = 600, TRACTION_CONTROL = 0, STEER_ASSIST = 0, REAR_GRIP = 0.7, DIFF_LOCK = 1 } })
        car.body.centerOfMassOffset = vec3(0.1, 0, 0)");
    let figures = measure(&wild, "");
    assert!(figures["spins"] == true && figures["notes"]["topSpeed"] == "it spins at full throttle", "{figures}");
    for (name, value) in figures.as_object().unwrap() {
        assert_eq!(value.is_null(), figures["notes"][name].is_string(), "{name} in {figures}");
    }
    let slow = place("kit.car()").skidpad("measure").expect(0, &[]).out;
    assert!(
        slow.lines().any(|line| line.contains("timeTo100 ") && line.ends_with("-  it does not reach 100 km/h")),
        "{slow}"
    );
}

#[test]
fn the_kind_follows_what_it_does_unless_it_is_given() {
    let winged = place(
        "local car = cars.build({ racer = {} })
        kit.force('AeroForce', car.body, { area = 2 }, cframe.angles(-0.2, 0, 0))",
    );
    assert!(number(&measure(&winged, ""), "downforce") > 0.05);
    assert_eq!(measure(&winged, "--kind plane")["notes"]["liftOffSpeed"], "it does not leave the ground in 60 s");
}

const RING: &str = "local points = {} for step = 1, 16 do points[step] = 60 * vec3(math.cos(step * math.pi / 8), 0, math.sin(step * math.pi / 8)) end
    world:add('Road', { name = 'Ring', points = points, closed = true, width = 6, position = vec3(0, 0.05, 0) })\n";

#[test]
fn a_lap_of_a_ring_takes_about_what_the_grip_allows() {
    let ring = place(&format!(
        "{RING} cars.build({{ racer = {{}} }}) cars.build({{ racer = {{}}, at = cframe(60, 0.1, 0) }}).model.name = 'Parked'"
    ));
    let figures = measure(&ring, "--model Car --lap");
    let least = std::f64::consts::TAU * (58.0 / number(&figures, "maxLateralAcceleration")).sqrt();
    assert!((0.98..1.2).contains(&(number(&figures, "lapTime") / least)), "{least}: {figures}");
    ring.skidpad("measure --model Car --lap Rign").expect(2, &["did you mean \"Ring\""]);
    place("kit.car()").skidpad("measure --lap").expect(2, &["there is no Road"]);
}

#[test]
fn a_search_finds_a_faster_lap_and_saves_it() {
    let ring =
        place(&format!("local TYRES = 0.6 -- Grip. 0.5..1.2\n{RING} cars.build({{ racer = {{ GRIP = TYRES }} }})"));
    let found = measure(&ring, "--best lapTime --by TYRES --runs 13 --write");
    assert!(number(&found, "after") < 0.85 * number(&found, "before"), "{found}");
    assert!(
        ring.read("server/main.luau")
            .contains(&format!("local TYRES = {} -- Grip.", number(&found["numbers"], "TYRES")))
    );
    assert_eq!(measure(&ring, "--lap")["lapTime"], found["after"]);
    for (words, phrase) in [
        ("--best lapTime --by POWER --write", "put `POWER = POWER` in the tuning"),
        ("--best topSped --by TYRES", "did you mean \"topSpeed\""),
        ("--best mass --by TYRES --by TYRES", "twice"),
        ("--best mass --by A --by B --by C --by D --by E --by F --by G --by H --by I", "at most 8"),
        ("--best mass --by TYRES --runs 0", "--runs"),
    ] {
        ring.skidpad(&format!("measure {words}")).expect(2, &[phrase]);
    }
}

#[test]
fn a_search_saves_a_built_in_scripts_number_in_the_scene() {
    let car = place("cars.build({})");
    let script =
        r#"{ "class": "Script", "properties": { "source": "@skidpad/Racer", "tuning": { "POWER": 30, "GEARS": 4 } } }"#;
    car.write(
        "scenes/main.scene",
        format!(r#"{{ "version": 1, "instances": [], "attached": [{{ "to": ["Car"], "instances": [{script}] }}] }}"#),
    );
    let found = measure(&car, "--best max:topSpeed --by POWER=20:80 --runs 7 --write");
    assert!(number(&found, "after") > number(&found, "before") + 2.0, "{found}");
    assert_eq!(measure(&car, "")["topSpeed"], found["after"]);
    assert!(car.read("scenes/main.scene").contains("\"GEARS\": 4"));
}
