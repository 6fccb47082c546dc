//! The shape of a sea. Physics floats things on it and the renderer draws it, from the same few waves.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::classes::{Game, Water};
use crate::{InstanceId, Tree};

/// Each wave's share of the height, its share of the length, its turn from the direction in radians, and its phase.
/// The heights make the highest third of the crests `waveHeight` over their troughs, which is how sailors give it.
const SPECTRUM: [[f32; 4]; 5] = [
    [0.52, 1.0, 0.0, 0.0],
    [0.35, 1.31, 0.42, 2.1],
    [0.26, 0.77, -0.52, 4.4],
    [0.14, 0.53, 0.83, 1.2],
    [0.08, 0.37, -1.05, 5.3],
];
/// The greatest height, as a share of the length and of the water's depth. The second keeps troughs off the bottom.
const STEEPEST: f32 = 0.25;
const DEEPEST: f32 = 1.4;

/// A Water's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SeaState {
    pub height: f32,
    pub length: f32,
    direction: Vec2,
    gravity: f32,
}

/// Its height is `amplitude * sin(number · (x, z) + phase)`, and `phase` falls by `rate` each second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub number: Vec2,
    pub amplitude: f32,
    pub phase: f32,
    pub rate: f32,
    /// The length of `number`, in radians a metre.
    pub closeness: f32,
}

/// The waves of one Water at one moment. Calm water has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waves(pub SmallVec<[Wave; Waves::MOST]>);

/// The sea as a hull feels it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heave {
    /// Over the calm level.
    pub height: f32,
    /// The rise for each metre along X and Z.
    pub slope: Vec2,
    pub velocity: Vec3,
    pub acceleration: Vec3,
}

impl SeaState {
    pub fn of(tree: &Tree, water: InstanceId) -> Self {
        let (length, gravity) = (tree.float(water, Water::waveLength), tree.float(tree.game(), Game::gravity));
        let height = tree.float(water, Water::waveHeight).min(STEEPEST * length);
        // Water that stands on its side has no level to rise from.
        if height == 0.0 || tree.world_frame(water).up().y < 0.5 {
            return Self::default();
        }
        Self {
            height: height.min(DEEPEST * tree.get(water, Water::size).y),
            length,
            direction: tree.get(water, Water::waveDirection).xz().normalize_or(Vec2::X),
            gravity: gravity.abs(),
        }
    }

    pub fn waves(self, seconds: f64) -> Waves {
        let mut waves = Waves::default();
        waves.add(self, 1.0, seconds);
        waves
    }
}

/// Near to `exp(-x)`, and much quicker.
fn fading(x: f32) -> f32 {
    1.0 / (1.0 + x * (1.0 + x * (0.5 + x * 0.25)))
}

impl Waves {
    /// Those of two states, while one gives way to the other.
    pub const MOST: usize = 2 * SPECTRUM.len();

    /// Adds that share of a state's waves.
    pub fn add(&mut self, state: SeaState, share: f32, seconds: f64) {
        if state.height * share == 0.0 {
            return;
        }
        self.0.extend(SPECTRUM.map(|[height, length, turn, start]| {
            let closeness = TAU / (length * state.length);
            let rate = (state.gravity * closeness).sqrt();
            Wave {
                number: Vec2::from_angle(turn).rotate(state.direction) * closeness,
                amplitude: share * height * state.height / 2.0,
                phase: start - (f64::from(rate) * seconds).rem_euclid(std::f64::consts::TAU) as f32,
                rate,
                closeness,
            }
        }));
    }

    pub fn is_calm(&self) -> bool {
        self.0.is_empty()
    }

    /// No crest is higher than this.
    pub fn reach(&self) -> f32 {
        self.0.iter().map(|wave| wave.amplitude).sum()
    }

    /// The same waves, that many seconds on.
    pub fn later(mut self, seconds: f32) -> Self {
        self.0.iter_mut().for_each(|wave| wave.phase -= wave.rate * seconds);
        self
    }

    /// Over the calm level.
    pub fn height_at(&self, point: Vec3) -> f32 {
        self.0.iter().map(|wave| wave.amplitude * (wave.number.dot(point.xz()) + wave.phase).sin()).sum()
    }

    /// The sea averaged over a box, which has these half axes and whose top is `depth` under the calm level. Waves
    /// that are short beside the box cancel along it, and the water's motion dies away with depth.
    pub fn over_box(&self, middle: Vec3, half_axes: [Vec3; 3], depth: f32) -> Heave {
        let mut sum = Heave::default();
        for wave in &self.0 {
            let (sin, cos) = (wave.number.dot(middle.xz()) + wave.phase).sin_cos();
            let span: f32 = half_axes.iter().map(|axis| wave.number.dot(axis.xz()).powi(2)).sum();
            // The mean of a sine over the box, and the slope of the plane that fits it best.
            let (mean, tilt) = (wave.amplitude * fading(span / 6.0), wave.amplitude * fading(span / 10.0));
            let (speed, way) = (mean * wave.rate * fading(wave.closeness * depth), wave.number / wave.closeness);
            sum.height += mean * sin;
            sum.slope += wave.number * (tilt * cos);
            sum.velocity += Vec3::new(way.x * sin, -cos, way.y * sin) * speed;
            sum.acceleration -= Vec3::new(way.x * cos, sin, way.y * cos) * (speed * wave.rate);
        }
        sum
    }
}
