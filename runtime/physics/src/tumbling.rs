//! The turning of a free body that is not equally hard to turn about all its axes.
//!
//! rapier's own gyroscopic term is explicit, and feeds any wobble. So for such a body the true turn of the coming step is
//! worked out here, rapier is given the steady spin that makes that turn, and the real spin is put back afterwards from the
//! angular momentum.

use glam::{Quat, Vec3};
use rapier3d::prelude::RigidBodyHandle;

use crate::effort::USUAL_SUBSTEPS;
use crate::{DT, Physics};

/// In radians a second. A slower body gains too little to matter, and a faster one turns so nearly a whole turn in a step that
/// no steady spin stands for it.
const SPINS: (f32, f32) = (0.5, 340.0);
/// The most radians of wobble in one piece of the step.
const WOBBLE_STEP: f32 = 0.1;

pub struct Tumble {
    handle: RigidBodyHandle,
    momentum: Vec3,
    steady_spin: Vec3,
    /// The principal axes as the step began.
    axes: Quat,
}

/// How the principal axes turn in that time, in their own frame. `momentum` is in that frame too.
///
/// The motion is split into a turn about the momentum and turns about two of the axes, each of which is exact.
fn free_turn(mut momentum: Vec3, ease: Vec3, seconds: f32) -> Quat {
    let (least, most) = (ease.min_position(), ease.max_position());
    let middle = ease[3 - least - most];
    let whole = Quat::from_scaled_axis(momentum * middle * seconds);
    // With two axes alike, one turn is the whole of the wobble.
    let weaker = (middle - ease[least]).min(ease[most] - middle);
    let wobble = momentum.length() * seconds * (weaker * (ease[most] - ease[least])).sqrt();
    let pieces = (wobble / WOBBLE_STEP).ceil().clamp(1.0, 64.0);
    let mut turn = Quat::IDENTITY;
    for (axis, share) in (0..pieces as usize).flat_map(|_| [(least, 0.5), (most, 1.0), (least, 0.5)]) {
        let piece =
            Quat::from_axis_angle(Vec3::AXES[axis], momentum[axis] * (ease[axis] - middle) * seconds * share / pieces);
        (turn, momentum) = (turn * piece, piece.inverse() * momentum);
    }
    whole * turn
}

impl Physics {
    /// A jointed body keeps rapier's term. This takes back the energy that the term added in the last step.
    pub(crate) fn drain_wobble(&mut self, handle: RigidBodyHandle, substeps: usize) {
        let body = &self.world.bodies[handle];
        let own = &body.mass_properties().local_mprops;
        let spin = (body.rotation() * own.principal_inertia_local_frame).inverse() * body.angvel();
        let momentum = spin / own.inv_principal_inertia;
        let kick = spin.cross(momentum) * (DT / substeps as f32);
        // The kick adds the first share, and rapier's keeping the size of the momentum takes off the second.
        let share = kick.dot(kick * own.inv_principal_inertia) / spin.dot(momentum)
            - kick.length_squared() / momentum.length_squared();
        let gain = share * substeps as f32;
        if gain > 1e-5 && gain.is_finite() {
            let spin = body.angvel() / (1.0 + gain).sqrt();
            self.world.nudge(handle).set_angvel(spin, false);
        }
    }

    /// Must come just before the step, after all that reads velocities.
    pub(crate) fn begin_tumbling(&mut self) -> Vec<Tumble> {
        let mut tumbles = Vec::new();
        for &handle in &self.moving {
            let Some(body) = self.world.bodies.get(handle).filter(|body| body.is_dynamic() && body.is_enabled()) else {
                continue;
            };
            let (own, spin) = (&body.mass_properties().local_mprops, body.angvel());
            let ease = own.inv_principal_inertia;
            if !(SPINS.0..SPINS.1).contains(&spin.length())
                || ease.max_element() <= 1.001 * ease.min_element()
                || ease.min_element() <= 0.0
                || self
                    .world
                    .impulse_joints
                    .attached_joints(handle)
                    .any(|(.., joint)| !joint.data.locked_axes.is_empty())
            {
                continue;
            }
            let axes = body.rotation() * own.principal_inertia_local_frame;
            let own_spin = axes.inverse() * spin;
            // rapier turns a body by a little less than its spin says, which is as if less time had passed.
            let half = spin.length() * DT / (2 * USUAL_SUBSTEPS) as f32;
            let seconds = DT * half.atan() / half;
            let turn = free_turn(own_spin / ease, ease, seconds);
            let sine = { turn }.xyz().length();
            let rate = (sine.atan2(turn.w) / USUAL_SUBSTEPS as f32).tan() * (2 * USUAL_SUBSTEPS) as f32 / DT;
            let steady_spin = axes * { turn }.xyz() * (rate / sine);
            if steady_spin.is_finite() {
                tumbles.push(Tumble { handle, momentum: axes * (own_spin / ease), steady_spin, axes });
                let body = self.world.nudge(handle);
                body.enable_gyroscopic_forces(false);
                body.set_angvel(steady_spin, false);
            }
        }
        tumbles
    }

    pub(crate) fn finish_tumbling(&mut self, tumbles: Vec<Tumble>) {
        for Tumble { handle, momentum, steady_spin, axes } in tumbles {
            let body = self.world.nudge(handle);
            body.enable_gyroscopic_forces(true);
            let own = body.mass_properties().local_mprops;
            let gained = axes * (axes.inverse() * (body.angvel() - steady_spin) / own.inv_principal_inertia);
            let axes = body.rotation() * own.principal_inertia_local_frame;
            let spin = axes * (axes.inverse() * (momentum + gained) * own.inv_principal_inertia);
            if spin.is_finite() && !body.is_sleeping() {
                body.set_angvel(spin, false);
            }
        }
    }
}
