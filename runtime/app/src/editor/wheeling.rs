//! Make wheels: from a chassis and some cylinders to a Model that rolls.

use glam::Vec3;
use skidpad_core::classes::{Instance, Model, Part};
use skidpad_core::{CFrame, Class, Color, InstanceId, Shape, Tree};

use super::building::{group, outermost, parts_in, remove, weld};
use super::document::Edited;
use super::joining::{join, middle_of};

/// The room under a chassis, as a share of its wheels' radius.
const CLEARANCE: f32 = 0.8;
const RUBBER: Color = Color::rgb(0.07, 0.07, 0.08);
const PAINT: Color = Color::rgb(0.8, 0.1, 0.1);

/// Whether it is round, and neither has an axle nor is a mere trim.
fn could_roll(tree: &Tree, part: InstanceId) -> bool {
    let has_axle = || tree.joints_on(part).any(|joint| tree.class(joint) == Class::WheelConstraint);
    let is_round = matches!(tree.get(part, Part::shape), Shape::Cylinder | Shape::Ball);
    is_round && tree.get(part, Part::collides) && !tree.get(part, Part::massless) && !has_axle()
}

/// Whether those are a body and wheels for it.
pub fn can_make_wheels(tree: &Tree, ids: &[InstanceId]) -> bool {
    // It is asked in every frame, and no vehicle has more than this.
    let inside = ids.iter().flat_map(|&id| tree.subtree(id)).take(1000);
    let parts = Vec::from_iter(inside.filter(|&id| tree.is_a(id, Class::Part)));
    parts.iter().any(|&part| could_roll(tree, part)) && parts.iter().any(|&part| !could_roll(tree, part))
}

/// `spot` is as the driver sees it, and `ends` are the Z of the first axle and of the last.
fn name_of(spot: Vec3, [front, rear]: [f32; 2]) -> String {
    let along = if spot.z < front + 0.1 {
        "Front"
    } else if spot.z > rear - 0.1 {
        "Rear"
    } else {
        "Middle"
    };
    let side = if spot.x < -0.1 {
        "Left"
    } else if spot.x > 0.1 {
        "Right"
    } else {
        "Wheel"
    };
    format!("{along}{side}")
}

fn paint_if_plain(tree: &mut Tree, part: InstanceId, color: Color, roughness: f64) {
    if Part::color.id.property().is_some_and(|property| tree.read(part, property) == property.default) {
        tree.put(part, Part::color, color);
        tree.put(part, Part::roughness, roughness);
    }
}

fn bottom_of(tree: &Tree, parts: &[InstanceId]) -> f32 {
    let (middle, size) = tree.bounds(CFrame::IDENTITY, parts.iter().copied());
    middle.position.y - size.y / 2.0
}

/// Hangs the round parts from the heaviest of the others, and welds the rest to that. Returns their Model.
pub fn make_wheels(tree: &mut Tree, ids: &[InstanceId]) -> Edited<InstanceId> {
    let parts = Vec::from_iter(parts_in(tree, ids).into_iter().filter(|&part| !tree.class(part).is_ground()));
    let (wheels, body): (Vec<_>, Vec<_>) = parts.iter().partition(|&&part| could_roll(tree, part));
    let heaviest =
        body.iter().copied().reduce(|best, next| if tree.mass(next) > tree.mass(best) { next } else { best });
    let chassis = heaviest
        .filter(|_| !wheels.is_empty())
        .ok_or("select a chassis, and the cylinders or balls that are to be its wheels")?;

    let is_to_the_body = |&weld: &InstanceId| {
        tree.is_a(weld, Class::WeldConstraint)
            && tree.weld_parts(weld).is_some_and(|ends| {
                ends.iter().any(|end| body.contains(end) && !wheels.iter().any(|&wheel| tree.contains(wheel, *end)))
            })
    };
    let welds = Vec::from_iter(wheels.iter().flat_map(|&wheel| tree.referrers(wheel)).copied().filter(is_to_the_body));
    remove(tree, &welds)?;
    parts.iter().for_each(|&part| tree.put(part, Part::anchored, false));
    let model = match tree.ancestor_of_class(chassis, Class::Model) {
        Some(model) => model,
        None => group(tree, ids).inspect(|&model| tree.put(model, Instance::name, "Vehicle".into()))?,
    };
    for stray in Vec::from_iter(outermost(tree, &parts).into_iter().filter(|&part| !tree.contains(model, part))) {
        tree.set_parent(stray, Some(model))?;
    }
    if tree.get(model, Model::primaryPart).is_none() {
        tree.put(model, Model::primaryPart, Some(chassis));
    }
    let fixed =
        Vec::from_iter(body.iter().copied().filter(|&part| !wheels.iter().any(|&wheel| tree.contains(wheel, part))));
    if fixed.len() > 1 {
        weld(tree, &fixed)?;
    }
    // A chassis that lies on the ground would drag once its springs settle.
    let radius = wheels.iter().map(|&wheel| tree.get(wheel, Part::size).y / 2.0).fold(0.0, f32::max);
    let lift = bottom_of(tree, &wheels) + CLEARANCE * radius - bottom_of(tree, &fixed);
    for part in outermost(tree, &fixed).into_iter().filter(|_| lift > 0.3 * radius) {
        let poses = Vec::from_iter(wheels.iter().map(|&wheel| tree.world_frame(wheel)));
        tree.place(part, CFrame::at(Vec3::Y * lift) * tree.world_frame(part));
        wheels.iter().zip(poses).for_each(|(&wheel, pose)| tree.place(wheel, pose));
    }
    if tree.name(chassis) == "Part" {
        tree.put(chassis, Instance::name, "Chassis".into());
    }
    paint_if_plain(tree, chassis, PAINT, 0.3);

    let seat = tree.assembly(chassis).into_iter().find(|&part| tree.class(part) == Class::VehicleSeat);
    let view = CFrame { position: tree.world_frame(chassis).position, ..tree.world_frame(seat.unwrap_or(chassis)) };
    let spots =
        Vec::from_iter(wheels.iter().map(|&wheel| view.point_to_object_space(tree.world_frame(wheel).position)));
    let ends = spots.iter().fold([f32::MAX, f32::MIN], |[front, rear], spot| [front.min(spot.z), rear.max(spot.z)]);
    for (&wheel, spot) in wheels.iter().zip(spots) {
        join(tree, Class::WheelConstraint, [chassis, wheel].map(|part| middle_of(tree, part)))?;
        if ["Cylinder", "Ball", "Part"].contains(&tree.name(wheel)) {
            tree.put(wheel, Instance::name, name_of(spot, ends).as_str().into());
        }
        paint_if_plain(tree, wheel, RUBBER, 0.9);
    }
    Ok(model)
}

/// How far its parts reach under `ground`.
pub fn depth_under(tree: &Tree, model: InstanceId, ground: f32) -> f32 {
    (ground - bottom_of(tree, &parts_in(tree, &[model]))).max(0.0)
}
