//! Settles parked vehicles that the solver leaves swaying, such as a loaded trailer on light wheels.
//!
//! They would never sleep, and would creep. So a jointed body that is restless, yet has got nowhere since the last look,
//! has more substeps until it sleeps or moves off.

use rapier3d::prelude::RigidBodyHandle;
use skidpad_core::DT;

use crate::bodies::{SLEEP_THRESHOLD, body_id};
use crate::{Physics, to_frame};

const STEADYING_SUBSTEPS: usize = 8;
const STEPS_BETWEEN_LOOKS: u64 = 30;

impl Physics {
    pub(crate) fn settle_trembling(&mut self) {
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_BETWEEN_LOOKS) {
            return;
        }
        for index in 0..self.awake.len() {
            let handle = self.awake[index];
            let rigid = &self.world.bodies[handle];
            let is_jointed = rigid.is_dynamic()
                && self.world.impulse_joints.attached_joints(handle).any(|(.., joint)| joint.data.is_enabled());
            let Some(body) = self.bodies.get_mut(body_id(rigid)).filter(|_| is_jointed) else { continue };
            let now = to_frame(rigid.position());
            let Some(shift) = body.last_seen.replace(now).map(|before| before.to_object_space(now)) else { continue };
            let turn = 2.0 * { shift.rotation }.xyz().length() * rigid.mass_properties().max_extent();
            let speed = (shift.position.length() + turn) / (STEPS_BETWEEN_LOOKS as f32 * DT);
            let is_restless = rigid.activation().time_since_can_sleep < 0.5 * rigid.activation().time_until_sleep;
            if speed >= 2.0 * SLEEP_THRESHOLD {
                self.stop_steadying(handle);
            } else if is_restless && rigid.additional_solver_iterations() == 0 {
                self.world.bodies[handle].set_additional_solver_iterations(STEADYING_SUBSTEPS);
            }
        }
    }

    /// For one that has gone to sleep. When it sets off again, it too is restless and has got nowhere yet.
    pub(crate) fn forget_trembling(&mut self, handle: RigidBodyHandle) {
        self.stop_steadying(handle);
        if let Some(body) = self.bodies.get_mut(body_id(&self.world.bodies[handle])) {
            body.last_seen = None;
        }
    }

    fn stop_steadying(&mut self, handle: RigidBodyHandle) {
        if self.world.bodies[handle].additional_solver_iterations() == STEADYING_SUBSTEPS {
            self.world.bodies[handle].set_additional_solver_iterations(0);
        }
    }
}
