use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use glam::{Vec2, Vec3};
use skidpad_core::{CFrame, InstanceId, Transcript};
use skidpad_engine::{DiskFiles, Engine, Files, Input, MemoryFiles, Options, Place};

use super::View;
use crate::session::Pace;

const GROUND: &str = "world:add('Part', { size = vec3(900, 2, 900), cframe = cframe(0, -1, 0) })\n";
pub const SEATED_IN_A_BUGGY: &str = "local seat = require('@shared/buggy')(cframe.identity).Seat\nseat:sit(game.players.spawned:wait().character.humanoid)\n";

/// The modules that the program embeds, which this crate does not.
pub fn bundled() -> MemoryFiles {
    let read = |folder| {
        let files = DiskFiles::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap());
        let name = move |path: &str| path[str::len(folder) + 1..].to_owned();
        files.scripts_in(folder).into_iter().map(move |path| (name(&path), files.bytes(&path).unwrap()))
    };
    ["scripts", "editor-templates"].into_iter().flat_map(read).collect()
}

/// A place with a person in it, drawn as the window draws it.
pub struct Watched {
    pub engine: Engine,
    pub view: View,
    pace: Pace,
}

impl Watched {
    pub fn new(main: &str) -> Self {
        let buggy = include_str!("../../../../examples/car/shared/buggy.luau");
        let files = MemoryFiles::from_iter([
            ("server/main.luau", format!("{GROUND}{main}").into_bytes()),
            ("shared/buggy.luau", buggy.into()),
        ]);
        let place = Place::from_files("test", files, bundled()).unwrap();
        let mut engine = Engine::start(&place, Rc::new(Transcript::default()), Options::default()).unwrap();
        engine.add_local_player("Player");
        Self { view: View::new(&mut engine), engine, pace: Pace::default() }
    }

    /// Returns the camera's pose.
    pub fn frame(&mut self, rate: u32, input: Input) -> CFrame {
        for _ in 0..self.pace.ticks_due(Duration::from_secs(1) / rate) {
            self.engine.local_player().into_iter().for_each(|player| self.engine.set_input(player, input));
            self.engine.tick();
            self.view.after_tick(&mut self.engine);
        }
        assert_eq!(self.engine.error_count(), 0);
        self.view.pose(&self.engine, self.pace.progress(), 1.0 / rate as f32).frame
    }

    fn play(&mut self, seconds: u32, input: Input) -> CFrame {
        (0..60 * seconds).map(|_| self.frame(60, input)).last().unwrap()
    }

    fn find(&self, name: &str) -> InstanceId {
        let tree = self.engine.tree();
        tree.descendants(tree.world()).find(|&id| tree.name(id) == name).unwrap()
    }

    fn drawn(&self, name: &str) -> CFrame {
        self.view.scenery.list.frame((self.find(name), 0)).unwrap()
    }
}

fn largest_step(path: &[Vec3]) -> f32 {
    path.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
}

#[test]
fn the_driver_and_camera_do_not_shake_against_the_car() {
    for rate in [45, 144] {
        let input = Input { forward: 1.0, right: 0.5, ..Input::default() };
        let mut watched = Watched::new(SEATED_IN_A_BUGGY);
        watched.play(10, input);
        let (mut heads, mut cameras, mut car) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..3 * rate {
            let camera = watched.frame(rate, input);
            let chassis = watched.drawn("Chassis");
            heads.push(chassis.point_to_object_space(watched.drawn("Head").position));
            cameras.push(chassis.point_to_object_space(camera.position));
            car.push(chassis.position);
        }
        // Without interpolation, each of these would be off by up to a tick's travel: half a metre.
        assert!(largest_step(&heads) < 0.001, "at {rate} fps the driver shakes by {}", largest_step(&heads));
        assert!(largest_step(&cameras) < 0.005, "at {rate} fps the camera shakes by {}", largest_step(&cameras));
        let speeds = car.windows(2).map(|pair| pair[0].distance(pair[1]) * rate as f32);
        let (slowest, fastest) =
            speeds.fold((f32::MAX, 0.0_f32), |(low, high), speed| (low.min(speed), high.max(speed)));
        assert!(
            slowest > 20.0 && fastest - slowest < 0.3,
            "at {rate} fps the car is drawn at {slowest} to {fastest} m/s"
        );
    }
}

#[test]
fn the_chase_camera_swings_back_behind_the_car() {
    let (mut watched, input) = (Watched::new(SEATED_IN_A_BUGGY), Input { forward: 0.3, ..Input::default() });
    watched.play(1, input);
    watched.view.camera.orbit(Vec2::new(500.0, 0.0));
    let side = |watched: &mut Watched, seconds| {
        let camera = watched.play(seconds, input);
        watched.drawn("Chassis").point_to_object_space(camera.position)
    };
    assert!(side(&mut watched, 1).z < 0.0);
    let behind = side(&mut watched, 3);
    assert!(behind.x.abs() < 0.2 && behind.z > 5.0 && behind.y > 1.0, "{behind}");
}

#[test]
fn the_camera_stays_out_of_walls_and_the_ground() {
    let mut watched = Watched::new("world:add('Part', { size = vec3(40, 20, 1), position = vec3(0, 10, 2.5) })");
    let camera = watched.play(1, Input::default()).position;
    assert!(camera.z > 1.5 && camera.z < 1.8, "{camera}");
    watched.view.camera.orbit(Vec2::new(628.0, -200.0));
    let camera = watched.play(2, Input::default()).position;
    assert!(camera.y > 0.2 && camera.y < 0.3 && camera.z < -1.0, "{camera}");
}

#[test]
fn a_teleport_is_not_drawn_as_a_flight_and_a_destroyed_part_goes() {
    let mut watched = Watched::new(
        "local box = world:add('Part', { name = 'Box' }) task.wait(0.5) box.position = vec3(90, 0, 0) task.wait(1) box:destroy()",
    );
    let id = watched.find("Box");
    for _ in 0..144 {
        watched.frame(144, Input::default());
        assert!([0.0, 90.0].contains(&watched.drawn("Box").position.x));
    }
    assert_eq!(watched.drawn("Box").position.x, 90.0);
    watched.play(1, Input::default());
    assert_eq!(watched.view.scenery.list.frame((id, 0)), None);
}

#[test]
fn watching_does_not_change_the_run() {
    let input = Input { forward: 1.0, right: 0.2, ..Input::default() };
    let [slow, fast] = [20, 200].map(|rate| {
        let mut watched = Watched::new(SEATED_IN_A_BUGGY);
        while watched.engine.ticks() < 300 {
            watched.frame(rate, input);
        }
        while watched.engine.ticks() < 310 {
            watched.engine.tick();
        }
        watched.engine.state_hash()
    });
    assert_eq!(slow, fast);
}

#[test]
fn a_client_script_steers_the_camera() {
    let client = "task.wait(1) camera.distance = 20 task.wait(2) camera.mode = 'firstPerson' task.wait(2)
        camera.mode, camera.cframe = 'scriptable', cframe(1, 2, 3) task.wait(2)
        camera.mode, camera.subject = 'thirdPerson', world:add('Part', { position = vec3(100, 50, 0) })";
    let mut watched = Watched::new(&format!("world:add('LocalScript', {{ code = [[{client}]] }})"));
    let mut after = |frames| (0..frames).map(|_| watched.frame(60, Input::default()).position).last().unwrap();
    assert!((after(170).distance(Vec3::Y * 1.5) - 20.0).abs() < 0.1);
    assert!(after(120).distance(Vec3::Y * 1.6) < 0.1);
    assert_eq!(after(120), Vec3::new(1.0, 2.0, 3.0));
    assert!((after(120).distance(Vec3::new(100.0, 50.0, 0.0)) - 20.0).abs() < 0.1);
}

#[test]
fn only_a_sliding_tyre_leaves_marks() {
    let mut watched = Watched::new(SEATED_IN_A_BUGGY);
    let mut marks_after = |frames, forward, right| {
        (0..frames).for_each(|_| _ = watched.frame(60, Input { forward, right, ..Input::default() }));
        watched.view.scenery.list.marks_made()
    };
    assert_eq!(marks_after(420, 1.0, 0.0), 0);
    assert!(marks_after(90, 1.0, 1.0) > 10);
}
