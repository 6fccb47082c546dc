//! A MeshPart's collider.

use glam::Vec3;
use rapier3d::prelude::{SharedShape, TriMeshFlags};
use skidpad_core::mesh::Mesh;

/// A hull keeps the points that lie furthest in this many directions, so that its contacts stay cheap.
const HULL_DIRECTIONS: usize = 96;
/// A flat model's hull is made this thick, in metres.
const LEAST_THICKNESS: f32 = 0.01;

/// `place` takes a vertex to the collider's frame.
pub fn triangles(mesh: &Mesh, place: impl Fn(Vec3) -> Vec3) -> Option<SharedShape> {
    let corners = Vec::from_iter(mesh.vertices.iter().map(|vertex| place(vertex.position)));
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| corners[index as usize]);
        (b - a).cross(c - a).length_squared() > 1e-14
    };
    let triangles = mesh.triangles.iter().copied().filter(has_area).collect();
    SharedShape::trimesh_with_flags(corners, triangles, TriMeshFlags::empty()).ok()
}

pub fn hull(mesh: &Mesh, place: impl Fn(Vec3) -> Vec3) -> Option<SharedShape> {
    // A spiral that covers the sphere evenly.
    let spread = (0..HULL_DIRECTIONS).map(|index| {
        let (y, turn) = (1.0 - (2 * index + 1) as f32 / HULL_DIRECTIONS as f32, index as f32 * 2.399_963);
        Vec3::new(turn.cos(), 0.0, turn.sin()) * (1.0 - y * y).sqrt() + Vec3::Y * y
    });
    let mut points = Vec::new();
    for direction in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(spread) {
        let corners = mesh.vertices.iter().map(|vertex| vertex.position);
        let furthest = place(corners.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))?);
        points.extend((!points.contains(&furthest)).then_some(furthest));
    }
    let is_solid = |shape: &SharedShape| shape.mass_properties(1.0).mass() > 1e-6;
    (points.len() > 3).then(|| SharedShape::convex_hull(&points)).flatten().filter(is_solid).or_else(|| {
        let thickened = points.iter().flat_map(|&point| Vec3::AXES.map(|axis| point - axis * LEAST_THICKNESS));
        SharedShape::convex_hull(&Vec::from_iter(thickened.chain(points.clone())))
    })
}
