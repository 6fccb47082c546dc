//! Roads: from a plan to a ribbon of cross-sections.

mod bends;
mod index;
mod junctions;
mod laying;
mod ribbon;
mod section;
mod spline;

use glam::Vec3Swizzles;
use skidpad_core::classes::{Part, Road};
use skidpad_core::ground::{CLOSEST_POINTS, Material, Materials, Waypoint, check_points};
use skidpad_core::mesh::Meshes;
use skidpad_core::{InstanceId, Tree, Value};

pub use junctions::join;
pub use laying::lay;
pub use ribbon::{Ribbon, Spot, Station};
pub use section::{BARRIER_HEIGHT, SHOULDER, SHOULDER_SLOPE, Strip, THICKNESS};

/// How a road is finished.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub surface: Material,
    pub kerb: Material,
    pub barrier: Material,
    pub has_markings: bool,
    pub has_kerbs: bool,
    pub has_barriers: bool,
    pub follows_terrain: bool,
}

/// All that a Road's properties say, in the world's axes. Each point has its width.
#[derive(Clone, PartialEq)]
pub struct Plan {
    points: Vec<Waypoint>,
    is_closed: bool,
    pub style: Style,
}

impl Plan {
    /// Nothing for a Road with no points. The error is the rest of a sentence about it.
    pub fn of(tree: &Tree, files: &dyn Meshes, materials: &Materials, id: InstanceId) -> Result<Option<Self>, String> {
        let (mut points, is_closed) = match files.track(tree.text(id, Road::track)) {
            Some(track) => (track.points.clone(), track.is_closed),
            None => {
                let [points, widths, banks] = [Road::points, Road::widths, Road::banks].map(|list| tree.get(id, list));
                let number = |list: &[Value], index: usize| list.get(index)?.get::<f64>().map(|number| number as f32);
                let points = points.iter().filter_map(Value::get).enumerate().map(|(index, position)| Waypoint {
                    position,
                    width: number(&widths, index),
                    bank: number(&banks, index).unwrap_or(0.0),
                });
                (Vec::from_iter(points), tree.get(id, Road::closed))
            }
        };
        let (frame, width) = (tree.world_frame(id), tree.float(id, Road::width));
        for point in &mut points {
            (point.position, point.width) = (frame * point.position, point.width.or(Some(width)));
        }
        let (Some(first), Some(last)) = (points.first(), points.last()) else { return Ok(None) };
        if is_closed && points.len() > 2 && first.position.xz().distance(last.position.xz()) < CLOSEST_POINTS {
            points.pop();
        }
        check_points(&Vec::from_iter(points.iter().map(|point| point.position)))?;
        let (surface, [tarmac, concrete, kerb]) = (
            super::landscape::material_of(tree, materials, id),
            ["tarmac", "concrete", "kerb"].map(|name| materials.get(name)),
        );
        let is_paved = [Material::PLAIN.look, tarmac.look, concrete.look].contains(&surface.look)
            || skidpad_core::ground::built_in_name(tree.text(id, Part::material)).is_none() && surface.looseness == 0.0;
        let style = Style {
            surface,
            kerb,
            barrier: concrete,
            has_markings: is_paved && tree.get(id, Road::markings),
            has_kerbs: is_paved && tree.get(id, Road::kerbs),
            has_barriers: tree.get(id, Road::barriers),
            follows_terrain: tree.get(id, Road::followsTerrain),
        };
        Ok(Some(Self { is_closed: is_closed && points.len() > 2, points, style }))
    }
}

/// The place that many after `index` among `count`, round the end if the road is closed.
#[inline]
fn step(index: usize, shift: isize, count: usize, is_closed: bool) -> Option<usize> {
    match index as isize + shift {
        place if (0..count as isize).contains(&place) => Some(place as usize),
        place if is_closed => Some(place.rem_euclid(count as isize) as usize),
        _ => None,
    }
}
