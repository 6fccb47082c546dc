//! The scenes that every engine runs, and how they are timed.

use std::time::Instant;

use glam::{EulerRot, Quat, Vec3};

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 32.0;
/// Its top is at y = 0.
pub const GROUND: Vec3 = Vec3::new(30_000.0, 4.0, 30_000.0);

/// The car of `tests/api/shared/kit.luau`.
pub mod car {
    use glam::Vec3;

    pub const CHASSIS: Vec3 = Vec3::new(2.0, 0.5, 4.4);
    pub const HEIGHT: f32 = 0.8;
    pub const DENSITY: f32 = 2.0;
    pub const MASS: f32 = CHASSIS.x * CHASSIS.y * CHASSIS.z * DENSITY;
    pub const RADIUS: f32 = 0.5;
    pub const WIDTH: f32 = 0.4;
    pub const GRIP: f32 = 1.3;
    pub const SPEED: f32 = 24.0;
    pub const TORQUE: f32 = MASS * RADIUS * 3.0;
    /// From the middle of the chassis.
    pub const HUBS: [Vec3; 4] = [
        Vec3::new(-1.6, -0.3, -1.5),
        Vec3::new(1.6, -0.3, -1.5),
        Vec3::new(-1.6, -0.3, 1.5),
        Vec3::new(1.6, -0.3, 1.5),
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Cars(usize),
    /// Unit boxes, dropped in 15 untidy layers.
    Pile(usize),
}

impl Scene {
    /// Where each box starts, or the ground under each car.
    pub fn poses(self) -> Vec<(Vec3, Quat)> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pose = |index: usize| match self {
            Self::Cars(_) => (Vec3::new((index % 50) as f32 * 60.0, 0.0, (index / 50) as f32 * 60.0), Quat::IDENTITY),
            Self::Pile(count) => {
                let side = (count / 15).isqrt();
                let cell = Vec3::new((index % side) as f32, (index / side / side) as f32, (index / side % side) as f32);
                let [yaw, pitch, roll] = [1.5, 0.3, 0.3].map(|most| (random.f32() - 0.5) * most);
                (cell * Vec3::new(1.6, 1.35, 1.6) + Vec3::Y, Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
            }
        };
        let (Self::Cars(count) | Self::Pile(count)) = self;
        (0..count).map(&mut pose).collect()
    }

    /// The ticks to leave out, and then those to time. A pile is timed before it can fall asleep.
    pub fn ticks(self) -> (usize, usize) {
        match self {
            Self::Cars(_) => (300, 300),
            Self::Pile(_) => (90, 120),
        }
    }

    /// Panics unless the bodies, each with its position and velocity, did what the scene is about. No box's middle
    /// may be below `lowest`.
    pub fn check(self, engine: &str, bodies: &[(Vec3, Vec3)], lowest: f32) {
        let is_right = |&(position, velocity): &(Vec3, Vec3)| match self {
            Self::Cars(_) => (velocity.length() / car::SPEED - 1.0).abs() < 0.1 && (0.4..1.0).contains(&position.y),
            Self::Pile(_) => (lowest..20.0).contains(&position.y),
        };
        assert_eq!(bodies.len(), self.poses().len(), "{engine} has lost some");
        assert_eq!(bodies.iter().find(|body| !is_right(body)), None, "{engine} has one that went wrong");
    }
}

pub trait Simulation {
    fn step(&mut self);
    /// The position and velocity of each box or chassis.
    fn bodies(&self) -> Vec<(Vec3, Vec3)>;
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Each one's median tick, in milliseconds. They take turns, so that all meet the same noise.
pub fn race<const N: usize>(scene: Scene, mut entrants: [(&str, &mut dyn Simulation); N]) -> [f64; N] {
    const TURN: usize = 30;
    let (untimed, timed) = scene.ticks();
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..(untimed + timed) / TURN {
        for ((_, simulation), times) in entrants.iter_mut().zip(&mut times) {
            times.extend((0..TURN).map(|_| {
                let started = Instant::now();
                simulation.step();
                started.elapsed().as_secs_f64() * 1e3
            }));
        }
    }
    entrants.iter().for_each(|(name, simulation)| scene.check(name, &simulation.bodies(), 0.0));
    times.map(|mut times| median(times.split_off(untimed)))
}
