//! rapier's world, and the changes to it that must cost nothing in a large place.
//!
//! After any write to a body, rapier lists every contact, joint and collider again, asleep or not. Forces and
//! velocities are written in every tick and need none of that, so they have ways in of their own. Any other mutable
//! access counts as a change that rapier has to see.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use rapier3d::prelude::{
    CollisionPipeline, EventHandler, GenericJoint, ImpulseJointHandle, NarrowPhase, PhysicsHooks, PhysicsWorld,
    RigidBody, RigidBodyHandle,
};
use rayon::ThreadPool;

use crate::{DT, Dispatcher};

pub struct World {
    rapier: PhysicsWorld,
    /// Since the last step.
    is_nudged: bool,
    is_restructured: bool,
    /// It stays empty.
    blank: Box<PhysicsWorld>,
}

impl Default for World {
    fn default() -> Self {
        let mut rapier =
            PhysicsWorld { narrow_phase: NarrowPhase::with_query_dispatcher(Dispatcher), ..Default::default() };
        rapier.integration_parameters.dt = DT;
        // With one, a heavy chassis drags on its light wheels.
        rapier.integration_parameters.num_internal_pgs_iterations = 2;
        // Merging the contacts with several triangles would drop some of a tyre's doubled points.
        rapier.integration_parameters.contact_clustering = false;
        Self { rapier, is_nudged: false, is_restructured: false, blank: Box::default() }
    }
}

impl World {
    /// A body, for a change to its forces or velocities and to nothing else.
    pub fn nudge(&mut self, handle: RigidBodyHandle) -> &mut RigidBody {
        let body = &mut self.rapier.bodies[handle];
        self.is_nudged = true;
        self.is_restructured |= body.is_sleeping();
        body
    }

    pub fn joint_mut(&mut self, handle: ImpulseJointHandle) -> Option<&mut GenericJoint> {
        Some(&mut self.rapier.impulse_joints.get_mut(handle, false)?.data)
    }

    pub fn wake(&mut self, handle: RigidBodyHandle) {
        self.rapier.wake_up(handle, true);
    }

    pub fn advance(&mut self, pool: Option<Arc<ThreadPool>>, hooks: &dyn PhysicsHooks, events: &dyn EventHandler) {
        if self.is_nudged && !self.is_restructured {
            // A search for collisions in the blank world uses up rapier's list of written bodies.
            let PhysicsWorld { islands, broad_phase, narrow_phase, colliders, .. } = &mut *self.blank;
            CollisionPipeline::new().step(
                0.0,
                islands,
                broad_phase,
                narrow_phase,
                &mut self.rapier.bodies,
                colliders,
                &(),
                &(),
            );
        }
        self.rapier.physics_pipeline.set_thread_pool(pool);
        self.rapier.step_with_events(hooks, events);
        // rapier finishes with a broken body in the next step.
        (self.is_nudged, self.is_restructured) = (false, !self.rapier.quarantine().is_empty());
    }
}

impl Deref for World {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.rapier
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        self.is_restructured = true;
        &mut self.rapier
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

    use super::*;

    #[test]
    fn a_nudge_acts_and_hides_no_other_change() {
        let mut world = World::default();
        let (body, collider) = world.insert(RigidBodyBuilder::dynamic().gravity_scale(0.0), ColliderBuilder::ball(1.0));
        world.advance(None, &(), &());
        world.nudge(body).set_linvel(Vec3::X / DT, true);
        world.advance(None, &(), &());
        assert!(world.colliders[collider].translation().abs_diff_eq(Vec3::X, 1e-4));

        world.nudge(body).set_linvel(Vec3::ZERO, true);
        let extra = world.insert_collider(ColliderBuilder::ball(1.0), Some(body));
        world.colliders[extra].set_density(3.0);
        world.advance(None, &(), &());
        assert!((world.bodies[body].mass() / world.colliders[collider].mass() - 4.0).abs() < 1e-3);

        (0..300).for_each(|_| world.advance(None, &(), &()));
        assert!(world.bodies[body].is_sleeping());
        world.nudge(body).set_linvel(Vec3::X / DT, true);
        world.advance(None, &(), &());
        assert!(world.colliders[collider].translation().abs_diff_eq(2.0 * Vec3::X, 1e-4));
    }
}
