//! Gives a road's cross-sections their heights, widths and kerbs.

use glam::{Vec2, Vec3Swizzles};

use super::{Plan, Ribbon, Station, step};
use crate::ease;

/// Metres either way over which the ground's height is smoothed.
const SMOOTHING: f32 = 40.0;
/// Kerbs line the inside of a bend of less than the first radius, and the way out of one of less than the second.
const KERB_RADII: [f32; 2] = [130.0, 80.0];
/// How many stations further on the outer kerb is.
const EXIT: isize = 14;
/// The share of a bend's radius that the road may reach to on its inside, and how fast that may change along it.
const ROOM: (f32, f32) = (0.9, 0.5);
const OPEN_ROOM: f32 = 250.0;

struct Line<'a> {
    stations: &'a [Station],
    is_closed: bool,
}

impl Line<'_> {
    /// Each value becomes that of the straight line which best fits those within `reach` metres. Unlike a mean, that
    /// keeps a slope at the road's ends.
    fn smooth(&self, values: &[f32], reach: f32) -> Vec<f32> {
        let count = values.len();
        let gap = |index: usize| {
            step(index, 1, count, self.is_closed)
                .map_or(0.0, |next| self.stations[index].middle.xz().distance(self.stations[next].middle.xz()))
        };
        let gaps = Vec::from_iter((0..count).map(gap));
        // The stretch of road that each station stands for.
        let shares =
            Vec::from_iter((0..count).map(|index| (gaps[index] + gaps[(index + count - 1) % count]) / 2.0 + 1e-6));
        let fitted = |index: usize| {
            let (mut weights, mut sums) = (glam::Vec3::X * shares[index], Vec2::ZERO);
            for way in [-1, 1] {
                let (mut at, mut along) = (index, 0.0);
                for _ in 0..count.min(400) {
                    let Some(next) = step(at, way, count, self.is_closed) else { break };
                    along += way as f32 * gaps[if way > 0 { at } else { next }] / reach;
                    if along.abs() >= 1.0 {
                        break;
                    }
                    let weight = (1.0 - along * along).powi(3) * shares[next];
                    weights += glam::Vec3::new(1.0, along, along * along) * weight;
                    sums += Vec2::new(1.0, along) * (weight * (values[next] - values[index]));
                    at = next;
                }
            }
            let spread = weights.x * weights.z - weights.y * weights.y;
            values[index] + if spread > 1e-9 { (sums.x * weights.z - sums.y * weights.y) / spread } else { 0.0 }
        };
        (0..count).map(fitted).collect()
    }

    /// How far the road may reach on one side without folding over. `inwards` is the curvature towards that side.
    fn room(&self, inwards: impl Fn(usize) -> f32) -> Vec<f32> {
        let count = self.stations.len();
        let mut room = Vec::from_iter((0..count).map(|index| (ROOM.0 / inwards(index).max(1e-9)).min(OPEN_ROOM)));
        let laps = if self.is_closed { 2 } else { 1 };
        let pairs = (1..laps * count).map(|index| [(index - 1) % count, index % count]);
        for [from, to] in pairs.clone().chain(pairs.rev().map(|[from, to]| [to, from])) {
            room[to] =
                room[to].min(room[from] + ROOM.1 * self.stations[from].middle.distance(self.stations[to].middle));
        }
        room
    }
}

/// `ground` gives the natural height, where there is any.
pub fn lay(plan: &Plan, ground: impl Fn(Vec2) -> Option<f32>) -> Ribbon {
    let (samples, is_closed, mut forward) = (plan.samples(), plan.is_closed, Vec2::NEG_Y);
    let mut stations = Vec::from_iter(samples.iter().map(|sample| {
        // A road that turns straight back has no direction at its tip.
        forward = sample.velocity.xz().normalize_or(forward);
        let tilt = -sample.bank.to_radians().tan();
        Station { middle: sample.position, forward, tilt, width: sample.width, ..Station::default() }
    }));
    let (count, line) = (stations.len(), Line { stations: &stations, is_closed });
    // Positive is to the right.
    let curvatures = Vec::from_iter(samples.iter().map(|sample| {
        sample.velocity.xz().perp_dot(sample.bend.xz()) / sample.velocity.xz().length().powi(3).max(1e-9)
    }));
    let rooms = [-1.0, 1.0].map(|side| line.room(|index| side * curvatures[index]));

    let heights = Vec::from_iter(
        stations.iter().map(|station| ground(station.middle.xz()).filter(|_| plan.style.follows_terrain)),
    );
    let heights = heights.iter().any(Option::is_some).then(|| {
        let rough = heights.iter().zip(&stations).map(|(height, station)| height.unwrap_or(station.middle.y));
        line.smooth(&Vec::from_iter(rough), SMOOTHING)
    });

    let kerbs = plan.style.has_kerbs.then(|| {
        let bends = line.smooth(&curvatures, 18.0);
        [-1.0, 1.0].map(|side: f32| {
            let has_kerb = |index: usize| {
                let earlier = step(index, -EXIT, count, is_closed).map_or(0.0, |at| bends[at]);
                side * bends[index] * KERB_RADII[0] > 1.0 || -side * earlier * KERB_RADII[1] > 1.0
            };
            // One of a few metres is smoothed away, and the rest taper.
            line.smooth(&Vec::from_iter((0..count).map(|index| f32::from(has_kerb(index)))), 12.0)
        })
    });
    for (index, station) in stations.iter_mut().enumerate() {
        station.room = [rooms[0][index], rooms[1][index]];
        station.barrier = [plan.style.has_barriers; 2];
        if let Some(heights) = &heights {
            station.middle.y = heights[index];
        }
        if let Some(kerbs) = &kerbs {
            station.kerb = [0, 1].map(|side| ease(0.45, 0.85, kerbs[side][index]));
        }
    }
    Ribbon::new(stations, is_closed, plan.style)
}
