//! Taking a wheel out of rapier's hands when it gets a Tyre, and giving it back.

use glam::Vec3;
use rapier3d::prelude::{MassProperties, RigidBodyHandle, RigidBodyType};
use skidpad_core::classes::Part;
use skidpad_core::{Class, InstanceId, Motion, Shape, Tree};

use super::wheel::{Build, State, Wheel};
use crate::bodies::{body_id, weigh};
use crate::joints::instance_of;
use crate::shapes::{group_of, half_extent};
use crate::{Physics, to_frame, to_pose};

fn tyre_in(tree: &Tree, joint: InstanceId) -> Option<InstanceId> {
    tree.children(joint).find(|&child| tree.class(child) == Class::Tyre)
}

impl Physics {
    /// Nothing unless it is active, has a Tyre, and is all that holds a loose wheel.
    pub(super) fn measure_wheel(&self, tree: &Tree, joint: InstanceId) -> Option<Build> {
        let [mount, hub] = self.joint_ends(joint).filter(|_| tree.is_a(joint, Class::WheelConstraint))?;
        let (tyre, body) = (tyre_in(tree, joint)?, self.loose_body_of(hub.part)?);
        if self.world.impulse_joints.attached_joints(hub.body).any(|(.., other)| instance_of(other) != joint) {
            return None;
        }
        let body_in_hub = hub.frame.inverse();
        let (mut mass, mut widest) = (MassProperties::default(), None::<((bool, f32), _, _, _, _)>);
        for &(part, offset) in &body.parts {
            let collider = &self.world.colliders[self.parts[part].collider];
            let pose = to_pose(body_in_hub) * *collider.position_wrt_parent()?;
            mass += collider.mass_properties().transform_by(&pose);
            // Whichever of the part's axes lies along the axle gives its width.
            let (frame, half) = (body_in_hub * offset, half_extent(tree, part));
            let axis = frame.vector_to_object_space(Vec3::X).abs().max_position();
            let rank = (!collider.is_sensor(), half[(axis + 1) % 3].min(half[(axis + 2) % 3]));
            if widest.is_none_or(|(best, ..)| rank > best) {
                widest = Some((rank, part, half[axis], frame.position.x, group_of(collider)));
            }
        }
        let ((collides, radius), part, half_width, offset, group) = widest?;
        Some(Build {
            joint,
            tyre,
            part,
            body: body_id(&self.world.bodies[hub.body]),
            chassis: mount.body,
            mount: mount.frame,
            body_in_hub,
            inertia: (mass.reconstruct_inertia_matrix().x_axis.x
                + mass.mass() * mass.local_com.with_x(0.0).length_squared())
            .max(1e-20),
            mass,
            radius,
            half_width,
            offset,
            is_ball: tree.get(part, Part::shape) == Shape::Ball,
            group,
            collides,
            can_touch: tree.get(part, Part::canTouch),
        })
    }

    /// `old` is the same joint's wheel as it was, if that had a Tyre already.
    pub(super) fn carry(&mut self, tree: &Tree, build: Build, old: Option<Wheel>) -> Wheel {
        let chassis = &self.world.bodies[build.chassis];
        let mount = to_frame(chassis.position()) * build.mount;
        let mut wheel = match old {
            Some(old) => {
                let mut wheel = Wheel::new(tree, build, old.state);
                (wheel.bumper, wheel.touching) = (old.bumper, old.touching);
                wheel
            }
            None => {
                let state =
                    State { side: mount.up().y.signum(), steer: self.rigid_steer(build.joint), ..State::default() };
                let mut wheel = Wheel::new(tree, build, state);
                let mount = Motion {
                    frame: mount,
                    velocity: chassis.velocity_at_point(mount.position),
                    spin: chassis.angvel(),
                };
                let own = &self.world.bodies[self.bodies[build.body].handle];
                wheel.take_motion(
                    mount,
                    Motion { frame: to_frame(own.position()), velocity: own.linvel(), spin: own.angvel() },
                );
                wheel
            }
        };
        wheel.state.is_continuous = false;
        self.bodies[build.body].carried_by = Some(build.joint);
        self.switch_body(self.bodies[build.body].handle, false);
        self.set_carried(build.joint, None);
        wheel
    }

    /// Gives rapier the wheel's body back, as the tree last showed it.
    pub(super) fn release(&mut self, tree: &Tree, mut wheel: Wheel) {
        self.remove_bumper(&mut wheel);
        for other in wheel.touching {
            self.touches.note_tyre([wheel.build.part, other], false);
        }
        self.release_body(tree, &wheel.build);
        self.set_carried(wheel.build.joint, Some(wheel.state.steer));
        self.retune(tree, wheel.build.joint);
    }

    pub(super) fn release_body(&mut self, tree: &Tree, build: &Build) {
        let Some(body) = self.bodies.get_mut(build.body).filter(|body| body.carried_by == Some(build.joint)) else {
            return;
        };
        body.carried_by = None;
        let (handle, lead) = (body.handle, body.parts[0].0);
        let is_puppet =
            self.is_replica && !self.world.bodies.get(build.chassis).is_some_and(|chassis| chassis.is_dynamic());
        self.switch_body(handle, true);
        let rigid = &mut self.world.bodies[handle];
        rigid.set_position(to_pose(tree.world_frame(lead)), true);
        rigid.set_body_type(
            if is_puppet { RigidBodyType::KinematicVelocityBased } else { RigidBodyType::Dynamic },
            true,
        );
        let rigid = weigh(&mut self.world, handle);
        rigid.set_linvel(tree.velocity_at(lead, rigid.center_of_mass()), true);
        rigid.set_angvel(tree.get(lead, Part::angularVelocity), true);
        self.stirred.push(handle);
        self.reweigh.push(lead);
    }

    fn switch_body(&mut self, handle: RigidBodyHandle, is_on: bool) {
        for collider in self.world.bodies[handle].colliders().to_vec() {
            if self.world.colliders[collider].is_enabled() != is_on {
                self.world.colliders[collider].set_enabled(is_on);
                self.fresh.note(collider);
            }
        }
        if self.world.bodies[handle].is_enabled() != is_on {
            self.world.bodies[handle].set_enabled(is_on);
        }
    }

    pub(super) fn remove_bumper(&mut self, wheel: &mut Wheel) {
        if let Some(bumper) = wheel.bumper.take() {
            self.world.remove_collider(bumper.collider);
        }
    }
}
