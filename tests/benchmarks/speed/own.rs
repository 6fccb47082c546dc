//! The scenes in Skidpad: the whole tick, with a Car script and a bot in every car.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::Transcript;
use skidpad_engine::{Engine, MemoryFiles, Options, Place};

use crate::scene::{GRAVITY, GROUND, Scene, Simulation};

pub struct Skidpad(pub Engine);

pub fn start(main: &str, threads: usize) -> Engine {
    let files = MemoryFiles::from_iter([
        ("server/main.luau", main.as_bytes().to_vec()),
        ("shared/kit.luau", include_bytes!("../../api/shared/kit.luau").to_vec()),
        ("place.toml", b"limits = { scriptSeconds = 100, instances = 2000000 }".to_vec()),
    ]);
    let (place, console) =
        (Place::from_files("speed", files, skidpad::modules()).unwrap(), Rc::<Transcript>::default());
    let mut engine = Engine::start(&place, console.clone(), Options::default()).unwrap();
    engine.set_threads(threads);
    assert_eq!(*console.diagnostics.borrow(), []);
    engine
}

impl Skidpad {
    /// `more` is Luau that adds to the scene.
    pub fn new(scene: Scene, threads: usize, more: &str) -> Self {
        let build = match scene {
            Scene::Cars(_) => "kit.drive(kit.car({ at = at }), { forward = 1 })",
            Scene::Pile(_) => "kit.loose({ name = 'Chassis', cframe = at, friction = 0.5, elasticity = 0 })",
        };
        Self::of(scene, threads, more, build)
    }

    /// The same cars with the Racer script. Each one's bot steers from side to side, and is told so in every tick.
    pub fn racers(count: usize, threads: usize) -> Self {
        let weave = "local bots, keys = {}, { forward = 1 }
            game.stepped:connect(function()
                for index, bot in bots do keys.right = 0.3 * math.sin(4 * game.time + index) bot:setInput(keys) end
            end)";
        let build = "table.insert(bots, kit.drive(kit.car({ at = at, source = '@skidpad/Racer' })))";
        Self::of(Scene::Cars(count), threads, weave, build)
    }

    fn of(scene: Scene, threads: usize, more: &str, build: &str) -> Self {
        let pose = |(at, turn): &(Vec3, glam::Quat)| {
            format!("{{{}, {}, {}, {}, {}, {}, {}}},", at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w)
        };
        let poses = String::from_iter(scene.poses().iter().map(pose));
        let main = format!(
            "game.gravity = {GRAVITY} local kit = require('@shared/kit') kit.ground({{ size = vec3{:?}, friction = 0.5 }}) {more}
            for _, pose in {{ {poses} }} do local at = CFrame.new(unpack(pose)) {build} end",
            <(f32, f32, f32)>::from(GROUND)
        );
        Self(start(&main, threads))
    }
}

impl Simulation for Skidpad {
    fn step(&mut self) {
        self.0.tick();
    }

    fn bodies(&self) -> Vec<(Vec3, Vec3)> {
        let tree = self.0.tree();
        let motions = tree.descendants(tree.world()).filter(|&id| tree.name(id) == "Chassis").map(|id| tree.motion(id));
        let bodies = Vec::from_iter(motions.map(|motion| (motion.frame.position, motion.velocity)));
        assert!(self.0.error_count() == 0 && self.0.awake_bodies() >= bodies.len() * 9 / 10);
        bodies
    }
}
