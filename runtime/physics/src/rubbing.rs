//! Where a body is pressed against something, for sparks and noise.

use glam::Vec3;
use skidpad_core::InstanceId;

use crate::Physics;
use crate::shapes::part_of;

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rub {
    pub other: InstanceId,
    pub point: Vec3,
    /// Of the body over the other, there.
    pub slide: Vec3,
}

impl Physics {
    /// The contact of a loose part's body that took the most impulse in the last step.
    pub fn rubbing(&self, part: InstanceId) -> Option<Rub> {
        let (world, mut hardest) = (&self.world, None::<(f32, Rub)>);
        let body = &world.bodies[self.loose_body_of(part)?.handle];
        for &own in body.colliders() {
            for pair in world.narrow_phase.contact_pairs_with(own) {
                let is_first = pair.collider1 == own;
                let Some(other) = world.colliders.get(if is_first { pair.collider2 } else { pair.collider1 }) else {
                    continue;
                };
                for contact in pair.manifolds().iter().flat_map(|manifold| &manifold.points) {
                    if contact.data.impulse > hardest.map_or(0.0, |(impulse, _)| impulse) {
                        let point = world.colliders[own].position()
                            * if is_first { contact.local_p1 } else { contact.local_p2 };
                        let under =
                            other.parent().map_or(Vec3::ZERO, |other| world.bodies[other].velocity_at_point(point));
                        hardest = Some((
                            contact.data.impulse,
                            Rub { other: part_of(other), point, slide: body.velocity_at_point(point) - under },
                        ));
                    }
                }
            }
        }
        hardest.map(|(_, rub)| rub)
    }
}
