//! Terrain: its natural heights, the brushes that change them, and the field that roads leave of them.

mod brush;
mod earthworks;
mod field;
mod hills;

use std::sync::Arc;

use glam::Vec2;
use skidpad_core::classes::Terrain;
use skidpad_core::ground::{Grid, Raster};
use skidpad_core::mesh::Meshes;
use skidpad_core::{InstanceId, Tree};

pub use brush::{Brush, Stroke};
pub use earthworks::reach_of_earthworks;
pub use field::Field;
pub use hills::Hills;

/// A raster as it was given, and with a point for each of the grid's.
#[derive(Clone)]
pub struct Fitted {
    given: Option<Arc<Raster>>,
    pub raster: Arc<Raster>,
}

/// A Terrain as it would be with no roads.
#[derive(Clone)]
pub struct Natural {
    pub grid: Grid,
    pub heights: Fitted,
    pub paint: Fitted,
}

/// The weights of four points in a row, for a Catmull-Rom curve that far from the second to the third.
#[inline]
fn cubic_weights(t: f32) -> glam::Vec4 {
    use glam::vec4;
    ((vec4(-0.5, 1.5, -1.5, 0.5) * t + vec4(1.0, -2.5, 2.0, -0.5)) * t + vec4(-0.5, 0.0, 0.5, 0.0)) * t + glam::Vec4::Y
}

/// For each of `count` points that are stretched over `given` others, where among those it falls.
fn stretch(given: usize, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| index as f64 * (given - 1) as f64 / (count - 1) as f64)
}

fn resample_heights(given: &Raster, size: [usize; 2]) -> Raster {
    let [across, down] = [0, 1].map(|axis| {
        let last = given.size()[axis] - 1;
        Vec::from_iter(stretch(last + 1, size[axis]).map(|place| {
            let (first, mut weights) = (place as usize, cubic_weights(place.fract() as f32));
            // Past an edge the slope goes on, so that a ramp stays straight.
            if first == 0 {
                weights += glam::vec4(-1.0, 2.0, -1.0, 0.0) * weights.x;
            }
            if first + 1 == last {
                weights += glam::vec4(0.0, -1.0, 2.0, -1.0) * weights.w;
            }
            ([0, 1, 2, 3].map(|shift| (first + shift).saturating_sub(1).min(last)), weights)
        }))
    });
    Raster::new(size, |x, z| {
        let ((columns, along_x), (rows, along_z)) = (across[x], down[z]);
        let row = |z| along_x.dot(columns.map(|x| f32::from(given.get(x, z))).into());
        (along_z.dot(rows.map(row).into()) + 0.5) as u16
    })
}

fn resample_paint(given: &Raster, size: [usize; 2]) -> Raster {
    let [across, down] =
        [0, 1].map(|axis| Vec::from_iter(stretch(given.size()[axis], size[axis]).map(|place| place.round() as usize)));
    let mut raster = Raster::new(size, |x, z| given.get(across[x], down[z]));
    raster.names.clone_from(&given.names);
    raster
}

impl Fitted {
    fn new(
        given: Option<Arc<Raster>>,
        size: [usize; 2],
        old: Option<&Self>,
        blank: u16,
        resample: fn(&Raster, [usize; 2]) -> Raster,
    ) -> Self {
        let is_same = |old: &&Self| {
            old.raster.size() == size && old.given.as_ref().map(Arc::as_ptr) == given.as_ref().map(Arc::as_ptr)
        };
        let raster = match (&given, old.filter(is_same)) {
            (_, Some(old)) => old.raster.clone(),
            (Some(given), _) if given.size() == size => given.clone(),
            (Some(given), _) => resample(given, size).into(),
            (None, _) => Raster::filled(size, blank).into(),
        };
        Self { given, raster }
    }
}

impl Natural {
    pub fn of(tree: &Tree, files: &dyn Meshes, id: InstanceId, old: Option<&Self>) -> Self {
        let grid = Grid::of(tree, id);
        let heights = tree.get(id, Terrain::sculpted).or_else(|| files.heightmap(tree.text(id, Terrain::heightmap)));
        let paint = tree.get(id, Terrain::painted).or_else(|| files.material_map(tree.text(id, Terrain::materialMap)));
        Self {
            grid,
            heights: Fitted::new(heights, grid.size, old.map(|old| &old.heights), Grid::LEVEL, resample_heights),
            paint: Fitted::new(paint, grid.size, old.map(|old| &old.paint), 0, resample_paint),
        }
    }

    #[inline]
    fn point(&self, x: usize, z: usize) -> f32 {
        self.grid.height(self.heights.raster.get(x, z))
    }

    /// Straight between its points. Nothing outside it.
    pub fn height(&self, position: Vec2) -> Option<f32> {
        let [[x, z], _] = self.grid.points_around(position, position)?;
        let share = self.grid.place(position) - Vec2::new(x as f32, z as f32);
        let row = |z| self.point(x, z) * (1.0 - share.x) + self.point(x + 1, z) * share.x;
        Some(row(z) * (1.0 - share.y) + row(z + 1) * share.y)
    }
}
