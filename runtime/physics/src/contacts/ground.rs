//! A convex shape on Terrain or a Road.
//!
//! Points of the shape are tried against the smooth surface itself, so there are no triangles whose edges could be felt.

use glam::Vec3;
use rapier3d::parry::shape::{PackedFeatureId, Shape, TypedShape};
use rapier3d::prelude::{ContactManifold, ContactModificationContext, Pose};
use skidpad_ground::{Sheet, Solid, Touch};
use smallvec::{SmallVec, smallvec};

use super::claims::Claims;
use super::rolling::{Footprint, Meeting, Round, bring_to};
use crate::landscape::as_ground;

/// The cosine of normals that share a manifold.
const ALIKE: f32 = 0.995;
/// Along one side of a shape.
const MOST_STEPS: f32 = 12.0;
const MOST_PATCHES: usize = 16;
/// Metres more by which a shape has to clear the ground to be passed over, for rounding far from the origin.
const SLACK: f32 = 0.02;
/// In choosing points, a millimetre of gap is as bad as being this many millimetres less spread out.
const GAP_COST: f32 = 3000.0;

/// Points that face the same way, each with a number that it keeps from step to step, and its gap.
struct Patch {
    normal: Vec3,
    points: SmallVec<[(u32, Vec3, f32); 8]>,
}

/// The points of a flat-sided shape, or of a cylinder on its cap, that could touch ground on the side that `down` is. They
/// are in the shape's frame.
fn each_point(shape: &dyn Shape, grain: f32, down: Vec3, mut visit: impl FnMut(u32, Vec3)) {
    let steps = |length: f32| (length / grain).ceil().clamp(1.0, MOST_STEPS) as u32;
    match shape.as_typed_shape() {
        TypedShape::Cuboid(block) => {
            let (half, facing) = (block.half_extents, down.abs().max_position());
            let counts = (half * 2.0).to_array().map(steps);
            let ([first, second], bottom) =
                ([(facing + 1) % 3, (facing + 2) % 3], if down[facing] > 0.0 { counts[facing] } else { 0 });
            let mut visit = |along: u32, across: u32, level: u32| {
                let mut place = glam::UVec3::ZERO;
                (place[first], place[second], place[facing]) = (along, across, level);
                visit(
                    place.x << 8 | place.y << 4 | place.z,
                    half * (2.0 * place.as_vec3() / glam::UVec3::from(counts).as_vec3() - 1.0),
                );
            };
            for along in 0..=counts[first] {
                for across in 0..=counts[second] {
                    visit(along, across, bottom);
                    if along % counts[first] == 0 && across % counts[second] == 0 {
                        visit(along, across, counts[facing] - bottom);
                    }
                }
            }
        }
        TypedShape::ConvexPolyhedron(solid) => {
            solid.points().iter().zip(0..).for_each(|(&corner, number)| visit(number, corner));
            for (edge, number) in solid.edges().iter().zip(1..) {
                let [from, to] = edge.vertices.map(|corner| solid.points()[corner as usize]);
                let count = steps(from.distance(to));
                (1..count).for_each(|step| visit(number << 12 | step, from.lerp(to, step as f32 / count as f32)));
            }
        }
        TypedShape::Cylinder(cylinder) => {
            let side = Vec3::Y * cylinder.half_height.copysign(down.y);
            let spokes =
                (0..8).map(|spoke| glam::Quat::from_rotation_y(spoke as f32 * std::f32::consts::FRAC_PI_4) * Vec3::X);
            // The last is the lowest point of a rim that is tilted.
            let lowest = Some(down.with_y(0.0)).filter(|way| way.length() > 0.05).map(Vec3::normalize);
            spokes.chain(lowest).zip(0..).for_each(|(way, number)| visit(number, side + way * cylinder.radius));
        }
        _ => {}
    }
}

/// Keeps four points: the deepest, and those that spread furthest around it.
fn thin(patch: &mut Patch) {
    if patch.points.len() <= 4 {
        return;
    }
    let mut take = |score: &dyn Fn(Vec3, f32) -> f32| {
        let scores = patch.points.iter().map(|&(_, point, gap)| score(point, gap)).enumerate();
        let best = scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place);
        patch.points.swap_remove(best)
    };
    let first = take(&|_, gap| -gap);
    let second = take(&|point, gap| point.distance(first.1) - GAP_COST * gap.max(0.0));
    let across = (second.1 - first.1).cross(patch.normal).normalize_or_zero();
    let [third, fourth] =
        [1.0, -1.0].map(|side| take(&|point, gap| side * (point - first.1).dot(across) - GAP_COST * gap.max(0.0)));
    patch.points = smallvec![first, second, third, fourth];
}

/// `floor` is the sheet's, by the middle of the shape.
fn flat_patches(
    (sheet, floor): (&Sheet, Option<Touch>),
    shape: &dyn Shape,
    pose: &Pose,
    prediction: f32,
    patches: &mut SmallVec<[Patch; 2]>,
) {
    let down = floor.map_or(Vec3::NEG_Y, |floor| -floor.normal);
    each_point(shape, sheet.grain(), pose.rotation.inverse() * down, |number, own| {
        let point = pose.transform_point(own);
        let touches = sheet.touch(point);
        for touch in touches.iter().flatten().filter(|touch| touch.gap <= prediction) {
            let (entry, has_room) = ((number, point, touch.gap), patches.len() < MOST_PATCHES);
            match patches.iter_mut().find(|patch| patch.normal.normalize().dot(touch.normal) > ALIKE) {
                Some(patch) => {
                    patch.normal += touch.normal;
                    patch.points.push(entry);
                }
                None if has_room => patches.push(Patch { normal: touch.normal, points: smallvec![entry] }),
                None => {}
            }
        }
    });
}

/// Of a ball, or of a cylinder that lies along the floor (0) or the barrier (1) of a sheet. `near` is that
/// surface by its centre.
fn round_footprint(sheet: &Sheet, (kind, near): (usize, Option<Touch>), meeting: &Meeting) -> Option<Footprint> {
    let (centre, axis, round) = (meeting.pose.translation, meeting.pose.rotation * Vec3::Y, meeting.round);
    let near = near.filter(|touch| touch.gap < 1.5 * (round.radius + round.half_width) + meeting.prediction)?;
    let radial = |normal: Vec3| {
        if round.half_width == 0.0 { normal } else { normal.reject_from_normalized(axis).normalize_or_zero() }
    };
    let normal =
        sheet.touch(centre - radial(near.normal) * round.radius)[kind].map_or(near.normal, |touch| touch.normal);
    let ends: &[f32] = if round.half_width == 0.0 { &[0.0] } else { &[-round.half_width, round.half_width] };
    let (bottom, mut points) = (centre - radial(normal) * round.radius, SmallVec::new());
    for point in ends.iter().map(|end| bottom + axis * *end) {
        let on_plane = || near.gap + near.normal.dot(point - centre);
        points.push((point, sheet.touch(point)[kind].map_or_else(on_plane, |touch| touch.gap)));
    }
    Some(Footprint { normal, points }).filter(|found| -found.depth() <= meeting.prediction)
}

/// Of a convex shape's lowest point, over a plane that is given by the shape's origin.
#[inline]
fn height_over(floor: &Touch, shape: &dyn Shape, pose: &Pose) -> Option<f32> {
    let up = pose.rotation.inverse() * floor.normal;
    Some(floor.gap + shape.as_support_map()?.local_support_point(-up).dot(up))
}

/// `pose` is the shape's in the world. `flipped` says that it is the first of the pair.
pub fn meet(
    (ground, solid): (&dyn Shape, Option<&Solid>),
    (shape, pose): (&dyn Shape, Pose),
    prediction: f32,
    manifolds: &mut Vec<ContactManifold>,
    flipped: bool,
) {
    let (mut claims, mut patches) = (Claims::new(manifolds, flipped), SmallVec::new());
    let ball = shape.compute_local_bounding_sphere();
    let reach = ball.radius + ball.center.length() + prediction;
    for &sheet in &solid.map(|solid| solid.sheets(pose.translation, reach)).unwrap_or_default() {
        let near = sheet.touch(pose.translation);
        // Most of a vehicle is near the ground all the time, and clear of it.
        let headroom = || Some(height_over(&near[0]?, shape, &pose)? - sheet.rise_within(pose.translation, reach)?);
        if headroom().is_some_and(|room| room > 2.0 * prediction + SLACK) {
            continue;
        }
        let meeting = Round::of(shape).map(|round| Meeting { ground, shape, round, pose, prediction });
        let rolls = |meeting: &Meeting| near[0].is_none_or(|floor| meeting.rolls_on(floor.normal));
        let Some(meeting) = meeting.filter(|meeting| meeting.round.half_width == 0.0 || rolls(meeting)) else {
            flat_patches((&sheet, near[0]), shape, &pose, prediction, &mut patches);
            continue;
        };
        for footprint in (0..sheet.kinds()).filter_map(|kind| round_footprint(&sheet, (kind, near[kind]), &meeting)) {
            meeting.write(&footprint, claims.claim(footprint.normal), flipped);
        }
    }
    for mut patch in patches {
        patch.normal = patch.normal.normalize();
        thin(&mut patch);
        let (normal, manifold) = (patch.normal, claims.claim(patch.normal));
        for (place, &(number, point, gap)) in patch.points.iter().enumerate() {
            let contact = bring_to(&mut manifold.points, place, PackedFeatureId(number));
            let (on_ground, on_shape) = (point - normal * gap, pose.inverse_transform_point(point));
            (contact.local_p1, contact.local_p2) = if flipped { (on_shape, on_ground) } else { (on_ground, on_shape) };
            contact.dist = gap;
        }
        manifold.points.truncate(patch.points.len());
        let own_normal = pose.rotation.inverse() * -normal;
        (manifold.local_n1, manifold.local_n2) = if flipped { (own_normal, normal) } else { (normal, own_normal) };
        manifold.data.user_data = 0;
    }
    claims.finish();
}

/// Multiplies a contact's friction by the grip of the material that it is on. Returns whether it is on Terrain or a Road.
pub fn apply_material(context: &mut ContactModificationContext) -> bool {
    let colliders = context.colliders;
    let Some(ground) =
        [context.collider1, context.collider2].into_iter().find_map(|own| as_ground(colliders[own].shape()))
    else {
        return false;
    };
    if let Some(manifold) = context.rigid_mut().filter(|manifold| !manifold.solver_contacts.is_empty()) {
        let points = manifold.solver_contacts.iter().map(|contact| contact.anchor1);
        let middle = points.sum::<Vec3>() / manifold.solver_contacts.len() as f32;
        *manifold.friction *= ground
            .0
            .as_ref()
            .and_then(|solid| solid.nearest_touch(middle, 0.5))
            .map_or(1.0, |touch| touch.material.grip);
    }
    true
}
