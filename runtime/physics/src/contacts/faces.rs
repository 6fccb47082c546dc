//! The planes that bound a flat-sided shape.

use glam::Vec3;
use rapier3d::parry::shape::{Shape, Triangle, TypedShape};
use rapier3d::prelude::Pose;
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Plane {
    /// Points outwards.
    pub normal: Vec3,
    offset: f32,
}

pub type Planes = SmallVec<[Plane; 6]>;

impl Plane {
    /// How far outside a point is.
    #[inline]
    pub fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// How far `shape` reaches inside.
    pub fn overlap(self, shape: &dyn Shape, pose: &Pose) -> f32 {
        shape.as_support_map().map_or(f32::MAX, |shape| -self.height(shape.support_point(pose, -self.normal)))
    }
}

/// Empty for a round shape.
#[inline]
pub fn planes(shape: &dyn Shape) -> Planes {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(block) => {
            let normals = [Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y];
            Planes::from_buf(normals.map(|normal| Plane { normal, offset: normal.abs().dot(block.half_extents) }))
        }
        TypedShape::ConvexPolyhedron(solid) => {
            let corner = |index: u32| solid.points()[solid.vertices_adj_to_face()[index as usize] as usize];
            solid
                .faces()
                .iter()
                .map(|face| Plane { normal: face.normal, offset: face.normal.dot(corner(face.first_vertex_or_edge)) })
                .collect()
        }
        // A slab with no thickness.
        TypedShape::Triangle(&Triangle { a, b, c }) => {
            let up = (b - a).cross(c - a).normalize_or(Vec3::Y);
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| ((to - from).cross(up).normalize_or(up), from));
            [(up, a), (-up, a)]
                .into_iter()
                .chain(sides)
                .map(|(normal, point)| Plane { normal, offset: normal.dot(point) })
                .collect()
        }
        _ => Planes::new(),
    }
}
