//! Where a Terrain's points are in the world.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Raster;
use crate::classes::{Part, Terrain};
use crate::{InstanceId, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub middle: Vec3,
    /// Of its box.
    pub extent: Vec3,
    /// How many points it has along X and along Z.
    pub size: [usize; 2],
    /// Metres between them.
    pub step: Vec2,
}

impl Grid {
    /// The level of the middle of the box.
    pub const LEVEL: u16 = 32768;

    /// With too many points it gets wider cells: see [`Grid::check`].
    pub fn of(tree: &Tree, terrain: InstanceId) -> Self {
        let extent = tree.get(terrain, Part::size).clamp(Vec3::splat(0.01), Vec3::splat(1e6));
        let size = Self::wanted(tree, terrain).map(|points| points.clamp(2, Raster::LONGEST_SIDE));
        let cells = Vec2::from(size.map(|points| points as f32 - 1.0));
        Self { middle: tree.world_frame(terrain).position, extent, size, step: extent.xz() / cells }
    }

    fn wanted(tree: &Tree, terrain: InstanceId) -> [usize; 2] {
        let cells = tree.get(terrain, Part::size).xz() / tree.float(terrain, Terrain::cellSize);
        cells.round().to_array().map(|cells| cells as usize + 1)
    }

    /// The rest of a sentence, if a Terrain asks for too many points.
    pub fn check(tree: &Tree, terrain: InstanceId) -> Result<(), String> {
        match (Self::wanted(tree, terrain), Raster::LONGEST_SIDE) {
            ([across, down], most) if across.max(down) > most => Err(format!(
                "needs {across} by {down} heights, and the most is {most} by {most}; raise `cellSize` or lower `size`"
            )),
            _ => Ok(()),
        }
    }

    /// The X and Z of a point.
    #[inline]
    pub fn position(&self, x: usize, z: usize) -> Vec2 {
        self.middle.xz() - self.extent.xz() / 2.0 + Vec2::new(x as f32, z as f32) * self.step
    }

    /// The other way: how many cells from the first point.
    #[inline]
    pub fn place(&self, position: Vec2) -> Vec2 {
        (position - self.middle.xz() + self.extent.xz() / 2.0) / self.step
    }

    #[inline]
    pub fn covers(&self, position: Vec2) -> bool {
        (position - self.middle.xz()).abs().cmple(self.extent.xz() / 2.0).all()
    }

    /// The first and last points of the cells between two corners, unless that is outside.
    pub fn points_around(&self, least: Vec2, most: Vec2) -> Option<[[usize; 2]; 2]> {
        let (first, last, end) =
            (self.place(least), self.place(most), Vec2::from(self.size.map(|side| side as f32 - 1.0)));
        let whole = |place: Vec2| place.to_array().map(|place| place as usize);
        (last.cmpge(Vec2::ZERO).all() && first.cmple(end).all())
            .then(|| [whole(first.min(end - 1.0)), whole((last + 1.0).min(end))])
    }

    /// The two halves have slightly different scales, so that the bottom, the middle and the top are all exact.
    #[inline]
    pub fn height(&self, level: u16) -> f32 {
        let rise = f32::from(level) - 32768.0;
        self.middle.y + self.extent.y * rise * if rise > 0.0 { 1.0 / 65534.0 } else { 1.0 / 65536.0 }
    }

    /// What is outside the box gets its top or its bottom.
    #[inline]
    pub fn level(&self, height: f32) -> u16 {
        let share = (height - self.middle.y) / self.extent.y;
        (32768.5 + share * if share > 0.0 { 65534.0 } else { 65536.0 }) as u16
    }
}
