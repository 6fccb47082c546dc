//! The shapes of Terrain and Roads, worked out from the tree. Physics, drawing and the editor all read the same ones.
//!
//! This crate knows nothing of Luau, rapier or the GPU.

mod bounds;
mod bumps;
mod landscape;
mod road;
mod solid;
mod terrain;

pub use bounds::Bounds;
pub use bumps::bump;
pub use landscape::{Landscape, Update};
pub use road::{Ribbon, Station, Strip};
pub use solid::{Sheet, Solid, Touch};
pub use terrain::{Brush, Field, Hills, Stroke};

/// From 0 at `start` to 1 at `end`, level at both.
fn ease(start: f32, end: f32, value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
