//! The data of materials, Terrain and Roads. `skidpad-ground` gives them their shapes.

mod grid;
mod materials;
mod raster;
mod tiles;

use glam::Vec3;

pub use grid::Grid;
pub use materials::{BUILT_IN, Material, Materials, built_in_name};
pub use raster::{Patch, Raster};
pub use tiles::Tiles;

/// In metres: the least between two points of a road, and the most along all of them.
pub const CLOSEST_POINTS: f32 = 0.01;
pub const LONGEST_ROAD: f32 = 200_000.0;

/// A point that a road goes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub position: Vec3,
    /// Without one, the Road's `width` counts.
    pub width: Option<f32>,
    /// In degrees. Positive lowers the right edge.
    pub bank: f32,
}

/// What a track file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub points: Vec<Waypoint>,
    pub is_closed: bool,
}

/// Why no road can go through these, as the rest of a sentence. An empty list is no road, and no fault.
pub fn check_points(points: &[Vec3]) -> Result<(), String> {
    let steps = || points.windows(2).map(|pair| pair[1] - pair[0]);
    if points.len() == 1 {
        return Err("has one point, and a road needs two or more".into());
    }
    if let Some(place) = steps().position(|step| step.with_y(0.0).length() < CLOSEST_POINTS) {
        return Err(format!("has its points {} and {} at the same X and Z", place + 1, place + 2));
    }
    match steps().map(Vec3::length).sum::<f32>() {
        length if length > LONGEST_ROAD => {
            Err(format!("is {:.0} km long, and the most is {} km", length / 1e3, LONGEST_ROAD / 1e3))
        }
        _ => Ok(()),
    }
}
