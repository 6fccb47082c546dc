use std::time::{Duration, Instant};

use skidpad_engine::{Engine, Input};

use super::Lab;
use crate::view::tests::{SEATED_IN_A_BUGGY, Watched};

/// Five seconds of a left turn.
fn after_a_drive(ticks_parked: usize) -> (Engine, Lab) {
    let (mut watched, mut lab) = (Watched::new(SEATED_IN_A_BUGGY), Lab::default());
    let turn = Input { forward: 0.5, right: -0.4, ..Input::default() };
    for input in [vec![Input::default(); ticks_parked], vec![turn; 300]].concat() {
        watched.frame(60, input);
        lab.logbook.after_tick(&watched.engine, &watched.view.subject, &[]);
    }
    (watched.engine, lab)
}

#[test]
fn a_race_keeps_to_its_ghost_until_a_number_changes() {
    let (mut engine, mut lab) = after_a_drive(90);
    let hash = engine.state_hash();
    lab.toggle_race(&engine);
    let gap = |lab: &mut Lab, engine: &Engine| {
        assert!((0..310).all(|_| lab.tick(engine, true)));
        lab.race.as_ref().filter(|race| race.is_over() && race.path.len() == 300).unwrap().gap()
    };
    let same = gap(&mut lab, &engine);
    assert!(same < 0.1 && engine.state_hash() == hash, "{same}");
    engine.tune("@skidpad/Car.luau", "MAX_STEER", 15.0);
    assert!(gap(&mut lab, &engine) > 10.0);
    lab.toggle_race(&engine);
    assert!(!lab.tick(&engine, true));
}

#[test]
fn a_race_keeps_to_its_ghost_however_long_the_car_was_parked() {
    for ticks_parked in 80..=110 {
        let (engine, mut lab) = after_a_drive(ticks_parked);
        lab.toggle_race(&engine);
        assert!((0..310).all(|_| lab.tick(&engine, true)));
        let gap = lab.race.as_ref().unwrap().gap();
        assert!(gap < 0.01, "{gap} m after {ticks_parked} ticks");
    }
}

#[test]
fn a_loop_repeats_the_drive_shows_a_change_and_gives_way_to_a_key() {
    let (mut watched, mut lab) = (Watched::new(SEATED_IN_A_BUGGY), Lab::default());
    // Returns whether the loop gave the input.
    let tick = |watched: &mut Watched, lab: &mut Lab, own: Input| {
        let repeated =
            lab.repeat.as_mut().and_then(|repeat| repeat.step(&mut watched.engine, (own, Default::default())));
        watched.frame(60, repeated.map_or(own, |(input, _)| input));
        lab.logbook.after_tick(&watched.engine, &watched.view.subject, &[]);
        repeated.is_some()
    };
    let turn = Input { forward: 1.0, right: -0.6, ..Input::default() };
    (0..500).for_each(|_| _ = tick(&mut watched, &mut lab, turn));
    let (marks, camera) = (watched.view.scenery.list.marks_made(), watched.view.camera.heading());
    lab.toggle_loop(&watched.engine, &mut watched.view.scenery.list);
    // The keys that were down when it began do not take over.
    assert!((0..360).all(|_| tick(&mut watched, &mut lab, turn)));
    assert_eq!(watched.view.camera.heading(), camera);
    assert!(watched.view.scenery.list.marks_made().abs_diff(marks) <= 8 && marks > 50, "{marks}");
    assert!(tick(&mut watched, &mut lab, Input::default()));
    let outcome = |lab: &Lab| lab.repeat.as_ref().unwrap().outcome.unwrap();
    assert_eq!(outcome(&lab).to_string(), "the same time, the same exit speed");

    let seat = watched.view.subject.seat.unwrap();
    watched
        .engine
        .write(seat, skidpad_core::classes::VehicleSeat::maxSpeed.id.property().unwrap(), 20.0.into())
        .unwrap();
    assert!((0..720).all(|_| tick(&mut watched, &mut lab, Input::default())));
    assert!(outcome(&lab).seconds_gained < -0.3 && outcome(&lab).speed_gained < -3.0, "{}", outcome(&lab));
    assert!(!tick(&mut watched, &mut lab, turn));
}

#[test]
fn a_pause_predicts_the_path_of_the_present_numbers() {
    let (mut engine, mut lab) = after_a_drive(90);
    let end = lab.logbook.last().unwrap().path().last().unwrap();
    let mut await_miss = |engine: &Engine, is_expected: fn(f32) -> bool| {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !lab.predicted.as_ref().is_some_and(|path| is_expected(path[299].distance(end))) {
            assert!(Instant::now() < deadline, "no such path was predicted");
            lab.predict(engine, true);
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    await_miss(&engine, |miss| miss < 0.1);
    let seat = engine.tree().descendants(engine.tree().world()).find(|&id| engine.tree().name(id) == "Seat").unwrap();
    engine.write(seat, skidpad_core::classes::VehicleSeat::maxSpeed.id.property().unwrap(), 10.0.into()).unwrap();
    await_miss(&engine, |miss| miss > 10.0);
}
