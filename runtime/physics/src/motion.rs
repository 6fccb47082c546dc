//! Poses and velocities, in both directions between the tree and rapier.

use glam::Vec3;
use rapier3d::prelude::{RigidBody, RigidBodyHandle};
use skidpad_core::classes::Part;
use skidpad_core::{Diagnostic, InstanceId, Motion, Tree};

use crate::bodies::{body_id, show_motion};
use crate::vehicles::Kick;
use crate::{LOWEST_Y, Physics, to_frame, to_pose};

impl Physics {
    /// Follows a write to the pose of a part or character.
    pub(crate) fn teleport(&mut self, tree: &Tree, id: InstanceId) {
        let Some(state) = self.parts.get(id) else { return self.teleport_walker(tree, id) };
        self.fresh.note(state.collider);
        self.vehicles.note_vacated(&self.world.colliders[state.collider]);
        self.note_teleport(id);
        match self.loose_body_of(id) {
            Some(body) => {
                let (handle, pose) = (body.handle, to_pose(tree.world_frame(body.parts[0].0)));
                self.world.bodies[handle].set_position(pose, true);
                self.stirred.push(handle);
            }
            None => self.movers.entry(id).or_default().has_moved = true,
        }
    }

    pub(crate) fn set_velocity(&mut self, tree: &mut Tree, id: InstanceId, velocity: Vec3) {
        if !self.parts.contains_key(id) {
            return self.throw_walker(tree, id, |body| body.set_linvel(velocity, true));
        }
        if self.kick_wheel(tree, id, |wheel| Kick {
            impulse: (velocity - wheel.motion.velocity) * wheel.mass,
            ..Kick::default()
        }) {
            return;
        }
        let position = tree.world_frame(id).position;
        self.push(tree, id, |body| {
            body.set_linvel(velocity - body.angvel().cross(position - body.center_of_mass()), true)
        });
    }

    pub(crate) fn set_spin(&mut self, tree: &mut Tree, part: InstanceId, spin: Vec3) {
        if !self.kick_wheel(tree, part, |wheel| Kick {
            twist: (spin - wheel.motion.spin) * wheel.inertia,
            ..Kick::default()
        }) {
            self.push(tree, part, |body| body.set_angvel(spin, true));
        }
    }

    /// Changes the motion of a loose part's body, and shows the result in the tree at once.
    pub(crate) fn push(&mut self, tree: &mut Tree, part: InstanceId, change: impl FnOnce(&mut RigidBody)) {
        if !self.puppets.is_empty() && self.lead_part(part).is_some_and(|(lead, _)| self.puppets.contains_key(&lead)) {
            for part in tree.assembly(part) {
                self.take_over(part);
            }
        }
        let Some(body) =
            self.parts.get(part).and_then(|state| state.body).map(|id| &self.bodies[id]).filter(|body| body.is_loose)
        else {
            return;
        };
        let rigid = self.world.nudge(body.handle);
        change(rigid);
        self.stirred.push(body.handle);
        for &(part, _) in &body.parts {
            if let Some((velocity, spin)) = velocities_at(rigid, tree.world_frame(part).position) {
                show_motion(tree, part, velocity, spin);
            }
        }
        self.show_wheel_velocities(tree, body.handle);
    }

    /// Pushes a part at `point`, or at its body's centre of mass.
    pub fn apply_impulse(&mut self, tree: &mut Tree, part: InstanceId, impulse: Vec3, point: Option<Vec3>) {
        self.sync(tree);
        if self.kick_wheel(tree, part, |_| Kick { impulse, point, ..Kick::default() }) {
            return;
        }
        self.throw_walker(tree, part, |body| body.apply_impulse(impulse, true));
        self.push(tree, part, |body| {
            body.apply_impulse_at_point(impulse, point.unwrap_or(body.center_of_mass()), true)
        });
    }

    pub fn apply_angular_impulse(&mut self, tree: &mut Tree, part: InstanceId, impulse: Vec3) {
        self.sync(tree);
        if !self.kick_wheel(tree, part, |_| Kick { twist: impulse, ..Kick::default() }) {
            self.push(tree, part, |body| body.apply_torque_impulse(impulse, true));
        }
    }

    pub(crate) fn write_back(&mut self, tree: &mut Tree) {
        let mut awake = std::mem::take(&mut self.awake);
        // A body that has just gone to sleep still has to be seen to stop.
        for handle in awake.drain(..) {
            if self.world.bodies.get(handle).is_some_and(RigidBody::is_sleeping) {
                self.write_body(tree, handle);
                self.forget_trembling(handle);
            }
        }
        awake.extend(self.world.islands.active_bodies());
        awake.iter().for_each(|&handle| self.write_body(tree, handle));
        self.awake = awake;
    }

    pub(crate) fn write_body(&self, tree: &mut Tree, handle: RigidBodyHandle) {
        let rigid = &self.world.bodies[handle];
        let Some(body) = self.bodies.get(body_id(rigid)).filter(|body| body.is_loose && rigid.is_enabled()) else {
            return;
        };
        let origin = to_frame(rigid.position());
        for (index, &(part, offset)) in body.parts.iter().enumerate() {
            let frame = if index == 0 { origin } else { origin * offset };
            match velocities_at(rigid, frame.position) {
                Some((velocity, spin)) => tree.simulate_part(part, Motion { frame, velocity, spin }),
                None => tree.simulate_to(part, frame),
            }
            if frame.position.y < LOWEST_Y && !self.is_replica {
                tree.doom(part);
            }
        }
    }

    /// Anchors the bodies that rapier set aside as non-finite, where they last were.
    pub(crate) fn freeze_broken_bodies(&mut self, tree: &mut Tree) -> Vec<Diagnostic> {
        let broken = self.world.quarantine().bodies().iter().filter_map(|&handle| self.world.bodies.get(handle));
        let mut warnings = Vec::new();
        for body in broken.filter_map(|rigid| self.bodies.get(body_id(rigid))) {
            let name = tree.full_name(body.parts[0].0);
            warnings.push(Diagnostic::warning(format!(
                "{name} was anchored because its motion is no longer finite; look for a huge force, size or density"
            )));
            for &(part, _) in &body.parts {
                tree.put(part, Part::anchored, true);
                tree.put(part, Part::velocity, Vec3::ZERO);
                tree.put(part, Part::angularVelocity, Vec3::ZERO);
            }
        }
        warnings
    }
}

/// Its velocity there and its spin, if they are finite.
#[inline]
fn velocities_at(body: &RigidBody, position: Vec3) -> Option<(Vec3, Vec3)> {
    Some((body.velocity_at_point(position), body.angvel()))
        .filter(|(velocity, spin)| velocity.is_finite() && spin.is_finite())
}
