//! Rewinding, with reloads, edits and recordings.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::{InstanceId, Transcript};
use skidpad_engine::{Engine, Input, Options, Place};

use crate::live::{Live, MAIN};
use crate::scratch::Scratch;

fn position_of(engine: &Engine, name: &str) -> Vec3 {
    let tree = engine.tree();
    let is_named = |&id: &InstanceId| tree.name(id) == name;
    tree.world_frame(tree.descendants(tree.world()).find(is_named).unwrap()).position
}

#[test]
fn what_a_save_has_changed_is_not_taken_back() {
    let main = "local kit = require('@shared/kit') kit.ground()
        world:add('Part', { name = 'Wall', position = vec3(20, 1, 0) })
        local car = kit.car() car.model:setAttribute('power', 1) car.seat.throttle = 1";
    let mut live = Live::new(main, &[]);
    live.tick(60);
    let (start, then) = (position_of(&live.engine, "Chassis"), live.engine.ticks());
    live.tick(60);
    live.edit(MAIN, "vec3(20, 1, 0)", "vec3(30, 1, 0)");
    live.edit(MAIN, "'power', 1", "'power', 2");
    live.tick(60);
    live.engine.look_back((live.engine.ticks() - then) as usize);
    assert_eq!(
        [position_of(&live.engine, "Chassis"), position_of(&live.engine, "Wall")],
        [start, Vec3::new(30.0, 1.0, 0.0)]
    );
    live.run("print(world.Car:getAttribute('power'))");
    assert_eq!(live.printed(), "2");
}

#[test]
fn looking_back_can_come_forward_again_until_the_next_tick() {
    let main = "game.gravity = 0 game.rewound:connect(print)
        local ball = world:add('Part', { name = 'Ball', anchored = false }) task.wait(1) ball.velocity = vec3(6, 0, 0)";
    let mut live = Live::new(main, &[]);
    live.tick(180 - live.engine.ticks() as u32);
    for (ticks, x) in [(30, 9.0), (170, 0.0), (0, 12.0), (9999, 0.0), (60, 6.0)] {
        live.engine.look_back(ticks);
        assert!((position_of(&live.engine, "Ball").x - x).abs() < 1e-3, "{ticks}");
    }
    live.tick(1);
    assert_eq!((live.printed().as_str(), live.engine.moment(), live.engine.rewindable_ticks()), ("1", 121, 121));
}

#[test]
fn what_sleeps_takes_no_room_and_the_history_stops_growing() {
    let main = "require('@shared/kit').ground()
        for index = 1, 500 do world:add('Part', { anchored = false, position = vec3(index % 25 * 2, 0.5, index // 25 * 2) }) end";
    let mut live = Live::new(main, &[]);
    live.tick(70 * 60);
    let bytes = live.engine.history_memory();
    live.tick(600);
    // Empty pages come to 1.64 MB, and one part that was kept in each would add 0.2.
    assert!(bytes < 1_700_000 && live.engine.history_memory() == bytes, "{bytes}");
}

#[test]
fn a_recording_with_rewinds_replays_exactly() {
    let place = Scratch::with_buggy(
        "world:add('Part', { size = vec3(4000, 2, 4000), position = vec3(0, -1, 0) })
        local seat = require('@shared/buggy')(cframe.identity).Seat
        seat:sit(game.players.spawned:wait().character.humanoid)
        task.wait(7) game:rewind(1.5)",
    );
    let sink = Box::new(std::fs::File::create(place.path().join("run.recording")).unwrap());
    let (opened, console) = (Place::open(place.path(), skidpad::modules()).unwrap(), Rc::new(Transcript::default()));
    let mut engine = Engine::start_recording(&opened, console, Options::default(), "elsewhere", sink).unwrap();
    engine.add_local_player("Ada");
    for tick in 0..600 {
        let input = Input { forward: 1.0, right: (f64::from(tick) / 40.0).sin(), ..Input::default() };
        engine.local_player().into_iter().for_each(|player| engine.set_input(player, input));
        if tick == 300 {
            [20, 150, 90].into_iter().for_each(|ticks| engine.look_back(ticks));
        }
        engine.tick();
    }
    assert_eq!(engine.moment(), 420);
    let hash = format!("state hash: {:016x}\n", engine.state_hash());
    engine.close();
    assert_eq!(place.skidpad("replay run.recording --headless --fast --hash").expect(0, &[]).out, hash);
}

#[test]
fn a_server_and_the_lab_keep_no_history() {
    let place = Scratch::with_buggy(
        "require('@shared/buggy')(cframe.identity) world:add('Part', { size = vec3(99, 1, 99), position = vec3(0, -1, 0) })
        task.wait(0.1) assert(not game.canRewind and game:rewind(1) == 0)",
    );
    place.skidpad("serve --listen 127.0.0.1:0 --seconds 0.3").expect(0, &[]);
    place.skidpad("measure").expect(0, &[]);
    place.play(1).expect(1, &["assertion failed"]);
}
