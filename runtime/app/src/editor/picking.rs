//! Finding what is under the pointer. The scene has no physics, so this reads the tree.

use glam::Vec3;
use skidpad_core::classes::{Part, Water};
use skidpad_core::{Class, InstanceId, Shape, Tree};
use skidpad_engine::Hit;

use super::workspace::Workspace;

/// The shape of a part or of water, and the box that it fills.
pub fn solid(tree: &Tree, id: InstanceId) -> Option<(Shape, Vec3)> {
    match tree.class(id) {
        Class::Water => Some((Shape::Block, tree.get(id, Water::size))),
        Class::Road => None,
        class if class.is_a(Class::Part) => {
            Some(tree.get(id, Part::shape)).map(|shape| (shape, shape.extent(tree.get(id, Part::size))))
        }
        _ => None,
    }
}

/// How far along a ray a convex shape of size 1 begins, and its normal there.
fn enter(shape: Shape, from: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
    let (mut near, mut far) = ((0.0, Vec3::ZERO), f32::MAX);
    for face in shape.faces(24) {
        let normal: Vec3 = face[1..].windows(2).map(|edge| (edge[0] - face[0]).cross(edge[1] - face[0])).sum();
        let (height, rate) = ((from - face[0]).dot(normal), direction.dot(normal));
        match -height / rate {
            _ if rate == 0.0 && height > 0.0 => return None,
            distance if rate < 0.0 && distance > near.0 => near = (distance, normal),
            distance if rate > 0.0 => far = far.min(distance),
            _ => {}
        }
    }
    (near.0 > 0.0 && near.0 <= far).then_some(near)
}

/// The nearest part or water that `counts`.
pub fn pick(workspace: &Workspace, from: Vec3, direction: Vec3, counts: impl Fn(InstanceId) -> bool) -> Option<Hit> {
    let (tree, landscape) = (&*workspace.tree(), workspace.landscape());
    let hit = |part| {
        if tree.class(part).is_ground() {
            let (distance, normal) =
                landscape.solid(part).filter(|_| counts(part))?.raycast(from, direction, f32::MAX)?;
            return Some(Hit { part, distance, position: from + direction * distance, normal });
        }
        let ((shape, size), frame) = (solid(tree, part)?, tree.world_frame(part));
        if (frame.position - from).reject_from_normalized(direction).length_squared() > size.length_squared() / 4.0
            || !counts(part)
        {
            return None;
        }
        let (distance, normal) =
            enter(shape, frame.point_to_object_space(from) / size, frame.vector_to_object_space(direction) / size)?;
        Some(Hit {
            part,
            distance,
            position: from + direction * distance,
            normal: frame.rotation * (normal / size).normalize(),
        })
    };
    tree.descendants(tree.world()).filter_map(hit).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// What a click on `part` selects: its outermost Model, or else itself.
pub fn whole_of(tree: &Tree, part: InstanceId) -> InstanceId {
    tree.ancestors(part).filter(|&id| matches!(tree.class(id), Class::Model | Class::Character)).last().unwrap_or(part)
}
