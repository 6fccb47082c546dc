//! Pushing back on ground that can move.
//!
//! A vehicle takes that ground's velocity to last for the tick, which is unstable if the ground is much the lighter. So
//! while a wheel stands on it, a light body gets *ballast*: inertia with no weight. A raft still sinks as far as it
//! should and a seesaw tips at the same place, but a can is not fired across the map.

use glam::{Vec3, Vec4};
use rapier3d::prelude::{MassProperties, RigidBodyHandle};
use skidpad_core::InstanceId;

use super::SUBSTEPS;
use super::surroundings::Neighbour;
use crate::Physics;
use crate::bodies::{BodyId, body_id};

/// Ballast is this much more than is needed, and is left alone until that is too little or far too much.
const HEADROOM: f32 = 1.6;
/// Ticks for which ballast outlasts the last wheel.
const LINGER: u32 = 6;

/// One wheel's push on one body in a tick.
pub struct Press {
    wheel: InstanceId,
    pub body: RigidBodyHandle,
    /// Its mean over the substeps in which it pushed, as the body was placed when the tick began.
    pub point: Vec3,
    substeps: f32,
    /// The mean over the tick.
    force: Vec3,
    /// The mass that the body has to have there.
    felt_mass: f32,
}

impl Press {
    /// Adds a substep, so many `seconds` into the tick, in which `ground` pushed a wheel with `force`.
    pub fn add(
        presses: &mut Vec<Self>,
        (ground, seconds): (&Neighbour, f32),
        wheel: InstanceId,
        point: Vec3,
        force: Vec3,
        felt_mass: f32,
    ) {
        let Some(body) = ground.moving_body else { return };
        let index = presses.iter().position(|press| (press.wheel, press.body) == (wheel, body)).unwrap_or_else(|| {
            presses.push(Self { wheel, body, point, substeps: 0.0, force: Vec3::ZERO, felt_mass: 0.0 });
            presses.len() - 1
        });
        let press = &mut presses[index];
        press.substeps += 1.0;
        press.point += (point - ground.velocity * seconds - press.point) / press.substeps;
        press.force -= force / SUBSTEPS as f32;
        press.felt_mass = press.felt_mass.max(felt_mass);
    }
}

/// The inertias about a body's own principal axes, and then a mass.
#[derive(Clone, Copy, Default)]
pub struct Ballast {
    amounts: Vec4,
    ticks_left: u32,
}

impl Physics {
    pub(super) fn press_ground(&mut self) {
        let mut needs = indexmap::IndexMap::<BodyId, Vec4, rustc_hash::FxBuildHasher>::default();
        for press in self.vehicles.all.values().filter(|vehicle| vehicle.is_awake).flat_map(|vehicle| &vehicle.presses)
        {
            if !self.world.bodies[press.body].is_dynamic() {
                continue;
            }
            if self.world.bodies[press.body].is_sleeping() {
                self.world.wake(press.body);
            }
            let rigid = self.world.nudge(press.body);
            rigid.add_force_at_point(press.force, press.point, false);
            if press.felt_mass > 0.0 && self.bodies.contains_key(body_id(rigid)) {
                let axes =
                    rigid.rotation() * self.bodies[body_id(rigid)].real_mass(rigid).principal_inertia_local_frame;
                let squares = (axes.inverse() * (press.point - rigid.center_of_mass())).powf(2.0);
                *needs.entry(body_id(rigid)).or_default() +=
                    (squares.element_sum() - squares).extend(1.0) * press.felt_mass;
            }
        }
        let mut ballasts = std::mem::take(&mut self.vehicles.ballasts);
        for (&id, &need) in &needs {
            let own = self.bodies[id].real_mass(&self.world.bodies[self.bodies[id].handle]);
            let own_amounts = own.principal_inertia().extend(own.mass());
            let known = ballasts.get(&id).map_or(Vec4::ZERO, |ballast| ballast.amounts);
            let wanted = (need * HEADROOM - own_amounts).max(Vec4::ZERO);
            let is_too_little = (own_amounts + known).cmplt(need * (1.0 + HEADROOM) / 2.0).any();
            let is_too_much = (own_amounts + known).cmpgt((own_amounts + wanted) * HEADROOM).any();
            let amounts = if is_too_little || is_too_much { wanted } else { known };
            if amounts != known {
                let added = MassProperties::with_principal_inertia_frame(
                    own.local_com,
                    amounts.w,
                    amounts.truncate(),
                    own.principal_inertia_local_frame,
                );
                self.set_ballast(id, Some((own, added)));
            }
            if amounts != Vec4::ZERO || known != amounts {
                ballasts.insert(id, Ballast { amounts, ticks_left: LINGER });
            }
        }
        ballasts.retain(|&id, ballast| {
            // It is kept under a vehicle that sleeps on it, for when they wake.
            let Some(body) = self.bodies.get(id) else { return false };
            ballast.ticks_left -= u32::from(!self.world.bodies[body.handle].is_sleeping());
            if ballast.ticks_left == 0 {
                self.set_ballast(id, None);
            }
            ballast.ticks_left > 0
        });
        self.vehicles.ballasts = ballasts;
    }
}
