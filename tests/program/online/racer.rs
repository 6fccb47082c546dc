//! Driving on Tyres, and watching that.

use skidpad_core::classes::{Drivetrain, Part, Tyre, WheelConstraint};
use skidpad_core::{Class, MemberId};
use skidpad_engine::{DriverInput, Engine, Input};

use super::driving::SEATING;
use super::{Party, find, position};

fn with_racer(tuning: &str) -> Party {
    let build = format!("require('@shared/cars').build({{ racer = {tuning} }})");
    let main = format!(
        "kit.ground() local car = {build} car.script.runContext, car.model.name = 'owner', 'AdaMobile' {SEATING}"
    );
    let mut party = Party::new(&main, &[]);
    party.join("Ada");
    party.join("Bo");
    party
}

/// Of the first instance of its class.
fn number(engine: &Engine, member: MemberId) -> f64 {
    let tree = engine.tree();
    let id = tree.descendants(tree.world()).find(|&id| tree.class(id) == member.class).unwrap();
    let stored = tree.read(id, member.property().unwrap());
    drop(tree);
    stored.get().or_else(|| engine.read_live(id, member).get()).unwrap()
}

impl Party {
    fn engines(&self) -> [&Engine; 3] {
        [&self.guests[0].engine, &self.host.engine, &self.guests[1].engine]
    }

    fn work(&mut self, change: impl FnOnce(&mut DriverInput)) {
        let (engine, mut driving) = (&mut self.guests[0].engine, DriverInput::default());
        change(&mut driving);
        engine.set_driver_input(engine.local_player().unwrap(), driving);
    }
}

#[test]
fn a_racer_answers_at_once_and_others_see_its_wheels_steer_spin_and_slide() {
    let mut party = with_racer("{ GRIP = 1.2 }");
    party.guests[0].hold(Input { forward: 1.0, right: 0.4, ..Input::default() });
    party.tick(2);
    let steering = party.engines().map(|engine| number(engine, WheelConstraint::currentSteerAngle));
    assert!(steering[0] < -1.0 && steering[1] == 0.0, "{steering:?}");
    assert!(number(&party.guests[0].engine, Drivetrain::rpm) > 950.0);

    party.tick(600);
    for member in
        [WheelConstraint::currentSteerAngle, WheelConstraint::currentAngularVelocity, Drivetrain::rpm, Tyre::grip.id]
    {
        let [own, others @ ..] = party.engines().map(|engine| number(engine, member));
        assert!(others.iter().all(|other| (other / own - 1.0).abs() < 0.1), "{}: {own} {others:?}", member.name());
    }
    for engine in party.engines() {
        let (body, wheel) = (position(engine, "AdaMobile.Body"), position(engine, "AdaMobile.Wheel"));
        assert!((wheel.y - 0.32).abs() < 0.02 && (body.distance(wheel) - 1.52).abs() < 0.05, "{body} {wheel}");
        let tree = engine.tree();
        assert_eq!(tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::Tyre).count(), 4);
    }

    party.work(|driving| driving.handbrake = 1.0);
    party.tick(45);
    party.run("kit.equal(world.AdaMobile.VehicleSeat.handbrake, 1)");
    let watcher = &party.guests[1].engine;
    let rear =
        watcher.tree().descendants(watcher.tree().world()).filter(|&id| watcher.tree().class(id) == Class::Tyre).last();
    assert!(watcher.read_live(rear.unwrap(), Tyre::gripUsed).get::<f64>().unwrap() > 3.0);
    party.expect_quiet();
}

#[test]
fn taps_of_shift_all_arrive_and_new_tuning_reaches_the_driver() {
    let mut party = with_racer("{ AUTOMATIC = 0 }");
    for _ in 0..4 {
        party.work(|driving| driving.shift = 1.0);
        party.tick(1);
        party.work(|_| ());
        party.tick(20);
    }
    party.run("world.AdaMobile.Racer.tuning = { AUTOMATIC = 0, GRIP = 2, GEARS = 7 }");
    party.tick(90);
    assert_eq!(party.engines().map(|engine| number(engine, Drivetrain::gear.id)), [5.0; 3]);
    for engine in party.engines() {
        assert_eq!(number(engine, Tyre::grip.id), 2.0);
        assert_eq!(engine.tree().get(find(&engine.tree(), "AdaMobile.Drivetrain"), Drivetrain::gears).len(), 7);
    }
    party.expect_quiet();
}

#[test]
fn a_racer_whose_driver_gets_out_is_parked_by_the_server() {
    let mut party = with_racer("{}");
    party.guests[0].hold(Input { forward: 1.0, jump: false, ..Input::default() });
    party.tick(180);
    party.guests[0].hold(Input { interact: true, ..Input::default() });
    party.tick(420);
    let place = position(&party.host.engine, "AdaMobile.Body");
    for engine in party.engines() {
        assert!(position(engine, "AdaMobile.Body").distance(place) < 0.02 && place.z < -20.0);
        assert!(engine.tree().get(find(&engine.tree(), "AdaMobile.Body"), Part::velocity).length() < 0.01);
    }
    party.run("kit.equal(world.AdaMobile.VehicleSeat.occupant, nil)");
    party.expect_quiet();
}
