//! A weld or joint between two points on parts.

use glam::{Mat3, Quat, Vec3};
use skidpad_core::classes::*;
use skidpad_core::{CFrame, Class, InstanceId, Shape, Tree};
use skidpad_engine::Hit;

use super::building::add;
use super::document::Edited;

pub const KINDS: [(Class, &str); 8] = [
    (Class::WeldConstraint, "Weld"),
    (Class::WheelConstraint, "Wheel"),
    (Class::HingeConstraint, "Hinge"),
    (Class::PrismaticConstraint, "Slider"),
    (Class::BallSocketConstraint, "Ball socket"),
    (Class::RopeConstraint, "Rope"),
    (Class::RodConstraint, "Rod"),
    (Class::SpringConstraint, "Spring"),
];

/// At `position`, with that X axis and its Y as near `up` as can be.
fn frame_along(position: Vec3, x: Vec3, up: Vec3) -> CFrame {
    let z = x.cross(up).normalize_or(x.any_orthonormal_vector());
    CFrame::new(position, Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize())
}

/// The frame of a wheel's attachments, and whether it is in front and so steers.
fn axle(tree: &Tree, chassis: Hit, wheel: Hit) -> (CFrame, bool) {
    let (body, tyre) = (tree.world_frame(chassis.part), tree.world_frame(wheel.part));
    let outwards = tyre.position - body.position;
    let x = match tree.get(wheel.part, Part::shape) {
        // A click on the tread says nothing of the side.
        Shape::Cylinder if wheel.normal.dot(tyre.right()).abs() < 0.9 => {
            tyre.right() * outwards.dot(tyre.right()).signum()
        }
        Shape::Ball if chassis.normal.dot(body.up()).abs() < 0.5 => chassis.normal,
        Shape::Ball => body.right() * outwards.dot(body.right()).signum(),
        _ => wheel.normal,
    };
    let seat = tree.assembly(chassis.part).into_iter().find(|&part| tree.class(part) == Class::VehicleSeat);
    let front = seat.map_or(body, |seat| tree.world_frame(seat)).look();
    let up = [body.up(), body.right(), body.look()]
        .into_iter()
        .max_by(|a, b| a.y.abs().total_cmp(&b.y.abs()))
        .unwrap_or(Vec3::Y);
    (frame_along(tyre.position, x, up * up.y.signum()), outwards.dot(front) > 0.1)
}

/// Joins two clicked parts. The new constraint goes inside one of them, so that grouping the parts takes it along.
pub fn join(tree: &mut Tree, class: Class, [mut first, mut second]: [Hit; 2]) -> Edited<InstanceId> {
    if first.part == second.part {
        return Err("click two different parts".into());
    }
    let is_round = |hit: Hit| matches!(tree.get(hit.part, Part::shape), Shape::Cylinder | Shape::Ball);
    if class == Class::WheelConstraint && is_round(first) && !is_round(second) {
        std::mem::swap(&mut first, &mut second);
    }
    let (at, length) =
        (|hit: Hit| frame_along(hit.position, hit.normal, Vec3::Y), first.position.distance(second.position));
    let (frames, setting) = match class {
        Class::WeldConstraint => {
            return add(
                tree,
                class,
                second.part,
                &[(WeldConstraint::part0.id, first.part.into()), (WeldConstraint::part1.id, second.part.into())],
            );
        }
        Class::WheelConstraint => {
            let (frame, steers) = axle(tree, first, second);
            ([frame; 2], Some((WheelConstraint::steeringEnabled.id, steers.into())))
        }
        Class::RopeConstraint => ([at(first), at(second)], Some((RopeConstraint::length.id, length.into()))),
        Class::RodConstraint => ([at(first), at(second)], Some((RodConstraint::length.id, length.into()))),
        Class::SpringConstraint => ([at(first), at(second)], Some((SpringConstraint::freeLength.id, length.into()))),
        _ => ([at(second); 2], None),
    };
    let mut values = Vec::from_iter(setting);
    for (end, hit, frame) in [(Constraint::attachment0, first, frames[0]), (Constraint::attachment1, second, frames[1])]
    {
        values.push((end.id, add(tree, Class::Attachment, hit.part, &[(Spatial::worldCframe, frame.into())])?.into()));
    }
    add(tree, class, second.part, &values)
}

/// A click on a part that was picked by name: at its middle, and on its X axis.
pub fn middle_of(tree: &Tree, part: InstanceId) -> Hit {
    let frame = tree.world_frame(part);
    Hit { part, position: frame.position, distance: 0.0, normal: frame.right() }
}

/// Makes `change`. Where it moves the two parts of an axle, hinge, slider or socket apart, the joint goes with the second.
pub fn keeping_pivots<R>(
    tree: &mut Tree,
    selection: &[InstanceId],
    change: impl FnOnce(&mut Tree) -> Edited<R>,
) -> Edited<R> {
    let ends = |tree: &Tree, joint| {
        tree.in_world(joint)
            .then(|| tree.joint_ends(joint))
            .flatten()
            .map(|ends| ends.map(|(attachment, _)| attachment))
    };
    let gap = |tree: &Tree, [mount, hub]: [InstanceId; 2]| {
        tree.world_frame(mount).point_to_object_space(tree.world_frame(hub).position)
    };
    let spans = [Class::RopeConstraint, Class::RodConstraint, Class::SpringConstraint];
    let is_of_parts = selection.iter().all(|&id| tree.class(id) != Class::Attachment);
    let parts = super::building::parts_in(tree, selection);
    let joints = parts
        .into_iter()
        .flat_map(|part| tree.joints_on(part))
        .filter(|&joint| is_of_parts && !spans.contains(&tree.class(joint)));
    let pivots =
        Vec::from_iter(joints.filter_map(|joint| ends(tree, joint).map(|ends| (joint, ends, gap(tree, ends)))));
    let result = change(tree)?;
    for (joint, [mount, hub], before) in pivots {
        if ends(tree, joint) == Some([mount, hub]) && gap(tree, [mount, hub]).distance(before) >= 0.005 {
            tree.place(mount, tree.world_frame(mount) * CFrame::at(gap(tree, [mount, hub]) - before));
        }
    }
    Ok(result)
}
