//! Bodies whose motion is decided on another machine.

use glam::Vec3;
use rapier3d::prelude::RigidBodyType;
use skidpad_core::{InstanceId, Motion};

use crate::{DT, Physics, to_frame, to_pose};

/// The share of the difference in velocity that steering makes up in a tick.
const STEERING: f32 = 0.12;
/// How fast it closes a gap in position, per second.
const HOMING: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    /// It is put there, and nothing can push it. On a server that lasts for one step, or until a script pushes it.
    Puppet,
    /// It is put there, and then simulated.
    Placed,
    /// It is simulated, and drawn towards there. So it pushes, and is pushed.
    Steered,
}

impl Physics {
    /// The first part of `part`'s rigid body and that body's mass, if it is loose.
    pub fn lead_part(&self, part: InstanceId) -> Option<(InstanceId, f32)> {
        self.loose_body_of(part).map(|body| (body.parts[0].0, self.world.bodies[body.handle].mass()))
    }

    pub fn is_awake(&self, part: InstanceId) -> bool {
        self.moving_body_of(part).is_some_and(|handle| !self.world.bodies[handle].is_sleeping())
    }

    pub fn is_simulated(&self, part: InstanceId) -> bool {
        self.moving_body_of(part).is_some_and(|handle| self.world.bodies[handle].is_dynamic())
    }

    /// Has a part's body simulated here.
    pub fn take_over(&mut self, part: InstanceId) {
        let Some(handle) = self.loose_body_of(part).filter(|body| body.carried_by.is_none()).map(|body| body.handle)
        else {
            return;
        };
        if !self.world.bodies[handle].is_dynamic() {
            self.world.bodies[handle].set_body_type(RigidBodyType::Dynamic, true);
            self.stirred.push(handle);
            self.reweigh.push(part);
        }
    }

    pub(crate) fn free_puppets(&mut self) {
        let mut puppets = std::mem::take(&mut self.puppets);
        puppets.retain(|&part, is_held| {
            if !*is_held {
                self.take_over(part);
            }
            std::mem::take(is_held)
        });
        self.puppets = puppets;
    }

    /// Gives a loose part or a character its motion for the start of the next step. The tree shows it after that.
    pub fn impose(&mut self, id: InstanceId, motion: Motion, hold: Hold) {
        let Some((handle, lead)) = self.loose_body_of(id).map(|body| (body.handle, body.parts[0].0)) else {
            return self.impose_on_walker(id, motion);
        };
        if self.impose_on_wheel(id, motion, hold) {
            return;
        }
        if hold != Hold::Puppet {
            self.take_over(id);
        } else if !self.is_replica {
            self.puppets.insert(lead, true);
        }
        let (goal, body) = (motion.carry(Motion::still(self.offset_of(id).inverse())), &mut self.world.bodies[handle]);
        let centre = goal.frame * body.local_center_of_mass();
        let (mut velocity, mut spin) = (goal.velocity + goal.spin.cross(centre - goal.frame.position), goal.spin);
        if hold == Hold::Steered {
            let turn = { goal.frame.rotation } * { to_frame(body.position()).rotation }.inverse();
            let (gap, twist) =
                (centre - body.center_of_mass(), if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis());
            if gap.length() < 0.02 && twist.length() < 0.02 && velocity == Vec3::ZERO {
                return;
            }
            // How far round a fast wheel is does not matter, and is not known.
            let twist = if spin.length() * DT > 0.1 { Vec3::ZERO } else { twist };
            velocity = body.linvel().lerp(velocity + gap * HOMING, STEERING);
            spin = body.angvel().lerp(spin + twist * HOMING, STEERING);
        } else {
            body.set_position(to_pose(goal.frame), true);
        }
        if hold == Hold::Puppet {
            body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
        }
        body.set_linvel(velocity, true);
        body.set_angvel(spin, true);
        self.stirred.extend((hold != Hold::Puppet).then_some(handle));
    }
}
