//! A rigid wheel that meets a low step at speed.
//!
//! The edge would throw it up at a good part of its forward speed, by an amount that depends on where in the tick they met. A
//! real tyre swallows such a step. So the faster it comes, the more the edge counts as the top of the step, which only lifts it.

use rapier3d::prelude::{ActiveHooks, ContactModificationContext};

use super::faces::planes;
use super::rolling::Round;

/// In radii. A higher edge is hit.
const HIGHEST_STEP: f32 = 0.5;
/// Metres a second with which an edge may throw a wheel of a metre's radius. It grows with the root of that.
const GENTLE: f32 = 1.0;

pub fn soften(context: &mut ContactModificationContext) -> Option<()> {
    let (first, second) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
    let is_first = first.active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    let (wheel, ground, out) = if is_first { (first, second, -1.0) } else { (second, first, 1.0) };
    let normal = *context.rigid()?.normal * out;
    let (centre, own) = (wheel.translation(), &context.bodies[wheel.parent()?]);
    let velocity = own.linvel()
        - ground.parent().map_or(Default::default(), |body| context.bodies[body].velocity_at_point(centre));
    let radius = Round::of(wheel.shape())?.radius;
    let (closing, gentle) = (-velocity.dot(normal), GENTLE * radius.sqrt());
    if closing <= gentle || context.rigid()?.solver_contacts.is_empty() {
        return None;
    }
    let (pose, local) = (ground.position().inv_mul(wheel.position()), ground.rotation().inverse() * normal);
    let top = match ground.shape().as_trimesh() {
        Some(mesh) => {
            let near = Vec::from_iter(mesh.bvh().intersect_aabb(&wheel.shape().compute_aabb(&pose)));
            near.into_iter().flat_map(|index| planes(&mesh.triangle(index)).into_iter().take(2)).collect()
        }
        None => planes(ground.shape()),
    };
    let faces = top.into_iter().filter(|face| face.normal.dot(local) > 1.0 - HIGHEST_STEP);
    let faces = faces.map(|face| (ground.rotation() * face.normal, face.overlap(wheel.shape(), &pose)));
    let (top, _) = faces
        .filter(|&(_, overlap)| overlap < HIGHEST_STEP * radius)
        .min_by(|a, b| b.0.dot(velocity).total_cmp(&a.0.dot(velocity)))?;
    // It may be landing on the top, which is no fault of the edge.
    let landing = -velocity.dot(top);
    let share = Some(gentle / (closing - landing)).filter(|share| (0.0..1.0).contains(share))?;
    let (softened, manifold) = (top.lerp(normal, share).normalize(), context.rigid_mut()?);
    *manifold.normal = softened * out;
    let lift = softened - normal;
    for contact in manifold.solver_contacts.iter_mut() {
        // The points stay on the line through the axle, or the load would turn the wheel.
        let along = (if is_first { contact.anchor1 } else { contact.anchor2 } - centre).dot(normal);
        contact.anchor1 += lift * along;
        contact.anchor2 += lift * along;
    }
    Some(())
}
