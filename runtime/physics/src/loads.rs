//! Forces that last for one step. rapier's own last until they are reset.

use glam::Vec3;
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

#[derive(Default)]
pub struct Loads(Vec<RigidBodyHandle>);

impl Loads {
    /// Adds a force at the centre of mass and a torque, without waking the body.
    pub fn add(&mut self, world: &mut PhysicsWorld, handle: RigidBodyHandle, force: Vec3, torque: Vec3) {
        if force != Vec3::ZERO || torque != Vec3::ZERO {
            let body = &mut world.bodies[handle];
            body.add_force(force, false);
            body.add_torque(torque, false);
            self.0.push(handle);
        }
    }

    pub fn clear(&mut self, world: &mut PhysicsWorld) {
        for handle in self.0.drain(..) {
            if let Some(body) = world.bodies.get_mut(handle) {
                body.reset_forces(false);
                body.reset_torques(false);
            }
        }
    }
}
