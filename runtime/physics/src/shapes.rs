//! A part's collider.

use std::collections::VecDeque;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Quat, Vec3};
use rapier3d::prelude::{Collider, Cylinder, SharedShape};
use skidpad_core::classes::{Collision, MeshPart, Part};
use skidpad_core::mesh::Meshes;
use skidpad_core::{CFrame, Class, InstanceId, Shape, Tree};
use slotmap::{Key, KeyData};

use crate::cylinder::QuickCylinder;
use crate::mesh_shapes;

/// Sizes outside these break single-precision contact generation.
const SIDES: (f32, f32) = (1e-3, 1e6);

/// parry's cylinders stand along Y, and ours lie along X.
pub const Y_TO_X: Quat = Quat::from_xyzw(0.0, 0.0, -FRAC_1_SQRT_2, FRAC_1_SQRT_2);

pub fn half_extent(tree: &Tree, part: InstanceId) -> Vec3 {
    let size = tree.get(part, Part::size).clamp(Vec3::splat(SIDES.0), Vec3::splat(SIDES.1));
    tree.get(part, Part::shape).extent(size) * 0.5
}

/// The shape that a MeshPart's model gives it, if it does.
pub fn modelled_shape(tree: &Tree, meshes: &dyn Meshes, part: InstanceId, is_loose: bool) -> Option<SharedShape> {
    let collision = (tree.class(part) == Class::MeshPart).then(|| tree.get(part, MeshPart::collision))?;
    let (size, turn) = (half_extent(tree, part) * 2.0, collider_frame(tree, part, CFrame::IDENTITY).inverse());
    let (mesh, place) = (meshes.of_part(tree, part)?, |corner| turn * (corner * size));
    match collision {
        Collision::Box => None,
        Collision::Triangles if !is_loose => mesh_shapes::triangles(&mesh, place),
        _ => mesh_shapes::hull(&mesh, place),
    }
}

pub fn shape_of(tree: &Tree, part: InstanceId) -> SharedShape {
    let half = half_extent(tree, part);
    let block = || SharedShape::cuboid(half.x, half.y, half.z);
    match tree.get(part, Part::shape) {
        Shape::Block => block(),
        Shape::Ball => SharedShape::ball(half.x),
        Shape::Cylinder => SharedShape::new(QuickCylinder(Cylinder::new(half.x, half.y))),
        pointed => polyhedron(pointed, half * 2.0).unwrap_or_else(block),
    }
}

/// The shapes that were made last, each with what it was made from. Like parts mostly come in runs, or in copies of a
/// model, and then share one, which keeps it in the processor's cache.
pub struct RecentShapes<K>(VecDeque<(K, SharedShape)>);

impl<K> Default for RecentShapes<K> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: PartialEq> RecentShapes<K> {
    const MOST: usize = 16;

    pub fn of(&mut self, key: K, make: impl FnOnce() -> SharedShape) -> SharedShape {
        if let Some((_, shape)) = self.0.iter().find(|(own, _)| *own == key) {
            return shape.clone();
        }
        self.0.truncate(Self::MOST - 1);
        self.0.push_front((key, make()));
        self.0[0].1.clone()
    }
}

fn polyhedron(shape: Shape, size: Vec3) -> Option<SharedShape> {
    let (mut corners, mut triangles) = (Vec::new(), Vec::new());
    for face in shape.faces(0) {
        let mut index_of = |corner: Vec3| {
            let known = corners.iter().position(|&known| known == corner);
            corners.extend(known.is_none().then_some(corner));
            known.unwrap_or(corners.len() - 1) as u32
        };
        let indices: Vec<_> = face.into_iter().map(|corner| index_of(corner * size)).collect();
        triangles.extend(indices[1..].windows(2).map(|edge| [indices[0], edge[0], edge[1]]));
    }
    SharedShape::convex_mesh(corners, &triangles)
}

/// Where a part's collider is, given where the part is.
pub fn collider_frame(tree: &Tree, part: InstanceId, frame: CFrame) -> CFrame {
    match tree.get(part, Part::shape) {
        _ if tree.class(part).is_ground() && frame == tree.world_frame(part) => CFrame::IDENTITY,
        _ if tree.class(part).is_ground() => frame * tree.world_frame(part).inverse(),
        Shape::Cylinder => frame * CFrame::new(Vec3::ZERO, Y_TO_X),
        _ => frame,
    }
}

/// A collider's `user_data`: its part and the number of its collision group.
pub fn label(part: InstanceId, group: u32) -> u128 {
    u128::from(part.data().as_ffi()) | u128::from(group) << 64
}

/// The same for the collider that stands in for a wheel with a Tyre.
pub fn bumper_label(part: InstanceId, group: u32) -> u128 {
    label(part, group) | 1 << 96
}

pub fn is_bumper(collider: &Collider) -> bool {
    collider.user_data >> 96 != 0
}

pub fn part_of(collider: &Collider) -> InstanceId {
    KeyData::from_ffi(collider.user_data as u64).into()
}

pub fn group_of(collider: &Collider) -> u32 {
    (collider.user_data >> 64) as u32
}
