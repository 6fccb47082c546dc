//! Cutting and filling the ground to meet a road.

use glam::{Vec2, Vec3};
use skidpad_core::ground::Grid;
use smallvec::SmallVec;

use crate::road::Ribbon;
use crate::{Bounds, ease};

/// Metres from the level strip to where the ground is its own again, and the slope of most of that.
const BANK: f32 = 26.0;
const SLOPE: f32 = 0.55;
/// Metres under the road's surface: at its edge, more for each metre of cell, and more again under its middle.
const SINK: [f32; 3] = [0.035, 0.008, 0.2];

/// The ground is level with the road for this far beside it, so that no cell which the road crosses is tilted.
fn level_strip(grid: &Grid) -> f32 {
    1.2 * grid.step.length()
}

/// How far beside a road the ground may be changed.
pub fn reach_of_earthworks(grid: &Grid) -> f32 {
    level_strip(grid) + BANK
}

/// The height at a point with those roads, and whether it is under or just beside one.
pub fn graded(grid: &Grid, roads: &[&Ribbon], position: Vec2, natural: f32) -> (f32, bool) {
    let (point, strip) = (Vec3::new(position.x, natural, position.y), level_strip(grid));
    // How far outside the level strip it is, and the height of that strip.
    let mut near = SmallVec::<[(f32, f32); 4]>::new();
    for road in roads {
        for segment in road.stretches(point, Bounds::around(point, strip + BANK).column()) {
            let spot = road.locate(segment, point);
            let beside = (spot.offset.abs() - spot.flat).max(0.0).hypot(spot.overshoot);
            let under = ease(0.0, -2.0 * strip, spot.offset.abs() - spot.flat + strip / 2.0);
            let sink =
                SINK[0] + SINK[1] * grid.step.max_element() + SINK[2] * under * ease(0.0, 2.0 * strip, spot.from_end);
            // Banking goes on for a little way only.
            let offset = spot.offset.clamp(-spot.flat - strip, spot.flat + strip);
            near.push((
                beside - strip,
                spot.middle.y + offset * spot.tilt + spot.grade * spot.past.clamp(-strip, strip) - sink,
            ));
        }
    }
    near.retain(|(outside, _)| *outside < BANK);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut height = natural;
    for &(outside, level) in near.iter().filter(|(outside, _)| *outside > 0.0) {
        let allowed = SLOPE * outside * outside / (outside + 4.0) / (1.0 - (outside / BANK).powi(3)) + 1e-6;
        height = level + (height - level) / ((height - level) / allowed).hypot(1.0);
    }
    let lowest = near.iter().filter(|(outside, _)| *outside <= 0.0).map(|(_, level)| *level).reduce(f32::min);
    (lowest.unwrap_or(height), lowest.is_some())
}
