//! Keeps flush parts as smooth as one.
//!
//! Whatever rests on a tile is slightly sunk into it, and so would hit the side or edge of the next tile.
//! A contact is a *snag* when the shape only grazes one of the tile's faces, yet the contact points another way.

use glam::Vec3;
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::Pose;

use super::faces::{Plane, planes};

/// A face whose normal is within 60° of a flat-sided contact's may be the real one.
pub const SAME_FACE_WHEN_SLIDING: f32 = 0.5;

/// The overlap with a face that still counts as grazing it: a centimetre, or less for thin shapes.
pub fn graze_depth(first: &dyn Shape, second: &dyn Shape) -> f32 {
    let thickness = |shape: &dyn Shape| if shape.as_triangle().is_some() { f32::MAX } else { shape.ccd_thickness() };
    (0.2 * thickness(first).min(thickness(second))).min(0.01)
}

/// The least overlap of `shape` with the faces whose normal's dot product with `normal` is under `alike`.
pub fn least_overlap(faces: &[Plane], shape: &dyn Shape, pose: &Pose, normal: Vec3, alike: f32) -> f32 {
    let others = faces.iter().filter(|face| face.normal.dot(normal) < alike);
    // The shape can only graze a face that its own origin is not well behind.
    let outer = others.filter(|face| face.height(pose.translation) > -0.01);
    outer.map(|face| face.overlap(shape, pose)).fold(f32::MAX, f32::min)
}

/// For two flat-sided shapes, with the contact's normal as each one sees it.
pub fn is_snag(pos12: &Pose, first: &dyn Shape, second: &dyn Shape, first_normal: Vec3, second_normal: Vec3) -> bool {
    let depth = graze_depth(first, second);
    least_overlap(&planes(first), second, pos12, first_normal, SAME_FACE_WHEN_SLIDING) < depth
        || least_overlap(&planes(second), first, &pos12.inverse(), second_normal, SAME_FACE_WHEN_SLIDING) < depth
}
