//! Tells rest from slow motion, where rapier's own test for sleep would be wrong.
//!
//! A parked vehicle that the solver leaves swaying would never sleep, and would creep. So a jointed body that has got nowhere
//! since the last look, over whatever it stands on, has more substeps until it sleeps or moves off. And what nothing holds
//! still is kept awake, however slowly it goes.

use rapier3d::prelude::{RigidBody, RigidBodyHandle};
use skidpad_core::DT;

use crate::bodies::{SLEEP_THRESHOLD, body_id};
use crate::effort::Need;
use crate::{Physics, to_frame};

const STEADYING_SUBSTEPS: usize = 8;
const STEPS_BETWEEN_LOOKS: u64 = 30;
/// Metres or radians a second under which even a free body is at rest.
const SLOWEST: f32 = 1e-4;

impl Physics {
    /// The bodies that one touches, with nothing for a part that has none.
    fn touched_by(&self, handle: RigidBodyHandle) -> impl Iterator<Item = Option<&RigidBody>> {
        let world = &self.world;
        let pairs = world.bodies[handle]
            .colliders()
            .iter()
            .flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
        let colliders =
            pairs.filter(|pair| pair.has_any_active_contact()).flat_map(|pair| [pair.collider1, pair.collider2]);
        let parents = colliders.filter_map(|collider| Some(world.colliders.get(collider)?.parent()));
        parents.filter(move |&other| other != Some(handle)).map(|other| Some(&world.bodies[other?]))
    }

    fn has_joints(&self, handle: RigidBodyHandle) -> bool {
        self.world.impulse_joints.attached_joints(handle).next().is_some()
    }

    /// Whether a flow could carry it off. What is on land is held by its wheels or its contacts.
    pub(crate) fn is_adrift(&self, handle: RigidBodyHandle, is_wet: bool) -> bool {
        let is_slow = self.world.bodies[handle].activation().time_since_can_sleep > 0.0;
        is_slow
            && (is_wet || !self.has_joints(handle))
            && self.touched_by(handle).all(|other| is_wet && other.is_some_and(RigidBody::is_dynamic))
    }

    /// Keeps awake what is coasting through nothing.
    pub(crate) fn keep_coasting(&mut self) {
        if self.world.gravity.length() * DT > SLEEP_THRESHOLD {
            return;
        }
        for index in 0..self.awake.len() {
            let (handle, rigid) = (self.awake[index], &self.world.bodies[self.awake[index]]);
            let is_slow = rigid.activation().time_since_can_sleep > 0.0
                && rigid.linvel().length() + rigid.angvel().length() > SLOWEST;
            if is_slow && rigid.is_dynamic() && !self.has_joints(handle) && self.touched_by(handle).next().is_none() {
                self.world.wake(handle);
            }
        }
    }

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
            if !is_jointed {
                continue;
            }
            let deck = self.touched_by(handle).flatten().find(|other| !other.is_fixed() && other.mass() > rigid.mass());
            let now =
                deck.map_or(to_frame(rigid.position()), |deck| to_frame(&deck.position().inv_mul(rigid.position())));
            let Some(body) = self.bodies.get_mut(body_id(rigid)) else { continue };
            let Some(shift) = body.last_seen.replace(now).map(|before| before.to_object_space(now)) else { continue };
            let turn = 2.0 * { shift.rotation }.xyz().length() * rigid.mass_properties().max_extent();
            let speed = (shift.position.length() + turn) / (STEPS_BETWEEN_LOOKS as f32 * DT);
            let is_restless = rigid.activation().time_since_can_sleep < 0.5 * rigid.activation().time_until_sleep;
            if speed >= 2.0 * SLEEP_THRESHOLD {
                self.ask_for_substeps(handle, Need::Trembling, 0);
            } else if is_restless && body.effort.of(Need::Trembling) == 0 {
                self.ask_for_substeps(handle, Need::Trembling, STEADYING_SUBSTEPS);
            }
        }
    }

    /// For one that has gone to sleep. When it sets off again, it too is restless and has got nowhere yet.
    pub(crate) fn forget_trembling(&mut self, handle: RigidBodyHandle) {
        self.ask_for_substeps(handle, Need::Trembling, 0);
        if let Some(body) = self.bodies.get_mut(body_id(&self.world.bodies[handle])) {
            body.last_seen = None;
        }
    }
}
