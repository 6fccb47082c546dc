//! `--record` and `skidpad replay`.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::classes::{Part, Script, VehicleSeat};
use skidpad_core::{CFrame, Class, NumberMap, Transcript};
use skidpad_engine::{DeviceEvent, DriverInput, Engine, Input, Options, Place};

use crate::scratch::Scratch;

const FILE: &str = "run.recording";
const CAR: &str = "shared/Car.luau";
const MAIN: &str = "world:add('Part', { size = vec3(4000, 2, 4000), position = vec3(0, -1, 0) })
local seat = require('@shared/buggy')(cframe.identity).Seat
game.players.spawned:connect(function(player) seat:sit(player.character.humanoid) end)
game:bindToClose(function() print(game.tick, game.gravity, math.round(seat.maxSpeed)) end)";
const CLIENT: &str = "input.inputBegan:connect(function() game.gravity += input.mouseX + camera.cframe.position.y end)";

/// A minute of driving with every kind of edit. Returns the place and the hash that it ended with.
fn recorded() -> (Scratch, String) {
    let place = Scratch::with_buggy(MAIN);
    place.write("shared/buggy.luau", place.read("shared/buggy.luau").replace("@skidpad/Car", CAR));
    place.write(CAR, include_str!("../../editor-templates/Car.luau"));
    place.write("client/main.luau", CLIENT);
    let (opened, sink) = (
        Place::open(place.path(), skidpad::modules()).unwrap(),
        std::fs::File::create(place.path().join(FILE)).unwrap(),
    );
    let (console, options) = (Rc::new(Transcript::default()), Options { seed: 5, ..Options::default() });
    let mut engine =
        Engine::start_recording(&opened, console, options, "elsewhere", Box::new(std::io::BufWriter::new(sink)))
            .unwrap();
    engine.add_local_player("Ada");
    let seat = engine
        .tree()
        .descendants(engine.tree().world())
        .find(|&id| engine.tree().class(id) == Class::VehicleSeat)
        .unwrap();
    let save = |engine: &mut Engine, file: &str, old: &str, new: &str| {
        place.write(file, place.read(file).replace(old, new));
        engine.reload();
    };
    for tick in 0..3600 {
        let input = Input { forward: 1.0, right: (f64::from(tick) / 70.0).sin(), ..Input::default() };
        engine.local_player().into_iter().for_each(|player| engine.set_input(player, input));
        match tick {
            300..310 => engine.tune(CAR, "MAX_STEER", f64::from(tick - 290) / 0.7),
            310 => engine.save_tuning(CAR, "MAX_STEER").unwrap(),
            600 => save(&mut engine, CAR, "BRAKE = 3", "BRAKE = (("),
            900 => save(&mut engine, CAR, "BRAKE = ((", "BRAKE = 2 + math.random()"),
            1200 => save(&mut engine, "shared/buggy.luau", "density = 2", "density = 2.5"),
            1500 => engine.write(seat, VehicleSeat::maxSpeed.id.property().unwrap(), 21.3.into()).unwrap(),
            1800 => {
                let events = [
                    DeviceEvent::View([0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0], 1.0),
                    DeviceEvent::Pointer([2.0, 0.0]),
                    DeviceEvent::Down("q".into()),
                ];
                events.into_iter().for_each(|event| engine.send_event(event))
            }
            2100 => engine.edit(|tree| {
                let part = tree.add(Class::Part, Some(tree.world()), &[], None).unwrap();
                tree.put(part, Part::anchored, false);
                tree.place(part, CFrame::at(Vec3::new(0.1, 9.0, 0.0)));
            }),
            _ => {}
        }
        engine.tick();
    }
    let hash = format!("state hash: {:016x}\n", engine.state_hash());
    engine.close();
    (place, hash)
}

const REPLAY: &str = "replay run.recording --headless --fast --hash";

#[test]
fn a_minute_of_driving_with_edits_replays_bit_for_bit() {
    let (place, hash) = recorded();
    let ran = place.skidpad(REPLAY).expect(0, &["made by another build (elsewhere"]);
    assert!(
        ran.out == format!("3600\t35\t21\n{hash}")
            && !ran.err.contains("has changed since")
            && !ran.err.contains("did not end"),
        "{ran:#?}"
    );

    place.write(CAR, "error('gone')");
    assert!(place.skidpad(REPLAY).expect(0, &["has changed since (shared/Car.luau)"]).out.ends_with(&hash));
    assert!(!place.skidpad(&format!("{REPLAY} --set MAX_STEER=9")).expect(0, &[]).out.ends_with(&hash));

    let whole = place.read(FILE);
    place.write(FILE, &whole[..whole.len() / 2]);
    let out = place.skidpad(REPLAY).expect(0, &["cut off or damaged at line"]).out;
    assert!((1000..2000).contains(&out.split('\t').next().unwrap().parse::<u32>().unwrap()), "{out}");
}

#[test]
fn a_run_from_the_command_line_replays_without_a_warning() {
    let place = Scratch::with_main(
        "local HEIGHT = 5 world:add('Part', { anchored = false, position = vec3(math.random(), HEIGHT, 0) })",
    );
    let run = place
        .skidpad("run --headless --fast --seconds 1 --hash --seed 3 --set HEIGHT=9 --record run.recording")
        .expect(0, &[]);
    let replay = place.skidpad(REPLAY).expect(0, &[]);
    assert_eq!((replay.out, replay.err.as_str()), (run.out, ""));
    place.write(FILE, place.read(FILE).replace("math.random()", "0"));
    place.skidpad(REPLAY).expect(0, &["did not end as the run did"]);
}

#[test]
fn what_is_not_a_recording_is_neither_played_nor_overwritten() {
    let place = Scratch::with_main("print(1)");
    place.skidpad("run --headless --seconds 0 --record server/main.luau").expect(2, &["is not a recording"]);
    assert_eq!(place.read("server/main.luau"), "print(1)");
    for (text, phrase) in [
        ("", "is not a recording"),
        ("{\"skidpadRecording\":3}", "update Skidpad"),
        ("{\"skidpadRecording\":1,", "run.recording:1:"),
    ] {
        place.write(FILE, text);
        place.skidpad(REPLAY).expect(2, &[phrase]);
    }
}

#[test]
fn version_1_of_a_recording_plays_whole() {
    let ran = Scratch::new(&[(FILE, include_str!("../formats/recording-1.recording"))])
        .skidpad("replay run.recording --headless --fast")
        .expect(0, &[]);
    let expected = ["start 2", "Ada", "space 3 true", "start 4", "again 4", "Renamed Added 0.25 true"];
    assert!(ran.out.replace('\t', " ").lines().eq(expected) && !ran.err.contains("cut off"), "{ran:#?}");
}

#[test]
fn version_2_of_a_recording_has_a_drivers_controls_and_lists() {
    let ran = Scratch::new(&[(FILE, include_str!("../formats/recording-2.recording"))])
        .skidpad("replay run.recording --headless --fast")
        .expect(0, &[]);
    assert_eq!(ran.out.replace('\t', " "), "1 0.5 0.25 0.75 -1 -0.5 0.125 true true 2 7\n");
}

#[test]
fn racers_replay_bit_for_bit_on_any_number_of_threads() {
    let place = Scratch::new(&[
        ("shared/kit.luau", include_str!("../api/shared/kit.luau")),
        ("shared/cars.luau", include_str!("../api/shared/cars.luau")),
        (
            "server/main.luau",
            "local cars = require('@shared/cars') require('@shared/kit').ground()
            for index = 1, 220 do
                local seat = cars.build({ racer = {}, at = cframe(index % 20 * 4, 0, index // 20 * 8) }).seat
                seat.throttle, seat.steer = 1, math.random() - 0.5
            end
            game.players.spawned:connect(function(player) world.Car.VehicleSeat:sit(player.character.humanoid) end)",
        ),
    ]);
    let (opened, sink) = (
        Place::open(place.path(), skidpad::modules()).unwrap(),
        std::fs::File::create(place.path().join(FILE)).unwrap(),
    );
    let mut engine =
        Engine::start_recording(&opened, Rc::new(Transcript::default()), Options::default(), "", Box::new(sink))
            .unwrap();
    engine.add_local_player("Ada");
    let script =
        engine.tree().descendants(engine.tree().world()).find(|&id| engine.tree().class(id) == Class::Script).unwrap();
    for tick in 0..150 {
        let mut driving = DriverInput::default();
        (driving.accelerator, driving.handbrake) = (0.9, f64::from(tick > 100));
        if let Some(player) = engine.local_player() {
            engine.set_driver_input(player, driving);
        }
        if tick == 50 {
            let tuning = NumberMap::new([("POWER".into(), 300.0)].into());
            engine.write(script, Script::tuning.id.property().unwrap(), tuning.into()).unwrap();
        }
        engine.tick();
    }
    let hash = format!("state hash: {:016x}\n", engine.state_hash());
    engine.close();
    for threads in [1, 3] {
        assert_eq!(place.skidpad(&format!("{REPLAY} --threads {threads}")).expect(0, &[]).out, hash);
    }
}
