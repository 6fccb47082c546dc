//! Changing a Terrain around a point.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use skidpad_core::Prop;
use skidpad_core::classes::Terrain;
use skidpad_core::ground::Raster;

use super::Natural;
use crate::ease;

#[derive(Clone, Debug, PartialEq)]
pub enum Brush {
    /// By metres.
    Raise(f32),
    /// These two go that share of the way.
    Flatten(f32),
    Smooth(f32),
    Paint(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Stroke {
    pub brush: Brush,
    pub position: Vec3,
    pub radius: f32,
}

impl Stroke {
    /// Where its result goes.
    pub fn property(&self) -> Prop<Option<Arc<Raster>>> {
        if matches!(self.brush, Brush::Paint(_)) { Terrain::painted } else { Terrain::sculpted }
    }

    /// The error is the rest of a sentence.
    pub(crate) fn apply(&self, natural: &Natural) -> Result<Raster, String> {
        let (grid, middle) = (natural.grid, self.position.xz());
        let old = if self.property().id == Terrain::painted { &natural.paint.raster } else { &natural.heights.raster };
        let mut new = Raster::clone(old);
        let Some([first, last]) = grid.points_around(middle - self.radius, middle + self.radius) else {
            return Ok(new);
        };
        let paint = if let Brush::Paint(name) = &self.brush { new.level_of(name)? } else { 0 };
        // A wider brush evens out wider bumps.
        let stride = (self.radius / grid.step.min_element() / 8.0).clamp(1.0, 16.0) as usize;
        let mean = |x: usize, z: usize| {
            // As far on each side, so that a slope stays as it is at an edge.
            let taps = |at: usize, side: usize| {
                let reach = |steps: usize| (steps * stride).min(at).min(side - 1 - at);
                [at - reach(2), at - reach(1), at, at + reach(1), at + reach(2)]
            };
            let row = |z| taps(x, grid.size[0]).map(|x| natural.point(x, z)).iter().sum::<f32>();
            taps(z, grid.size[1]).map(row).iter().sum::<f32>() / 25.0
        };
        new.write(first, last, |x, z| {
            let out = grid.position(x, z).distance(middle) / self.radius.max(1e-6);
            if out > 1.0 {
                return old.get(x, z);
            }
            let height = natural.point(x, z);
            let towards =
                |goal: f32, strength: f32| grid.level(height + (goal - height) * strength * ease(1.0, 0.5, out));
            match self.brush {
                Brush::Raise(amount) => grid.level(height + amount * (1.0 - out * out).powi(3)),
                Brush::Flatten(strength) => towards(self.position.y, strength),
                Brush::Smooth(strength) => towards(mean(x, z), strength),
                Brush::Paint(_) => paint,
            }
        });
        Ok(new)
    }
}
