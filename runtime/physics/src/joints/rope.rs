//! What a rope does besides limiting a distance: its winch, and its bounce.

use glam::Vec3;
use rapier3d::prelude::{ImpulseJointHandle, JointAxesMask, PhysicsWorld};
use skidpad_core::classes::RopeConstraint;
use skidpad_core::{InstanceId, Tree};

use super::tether::DISTANCE;
use super::{End, Settings, UNLIMITED, end_frames, is_asleep};
use crate::DT;
use crate::world::World;

/// Metres of slack that still count as taut.
const TAUT: f32 = 0.005;

#[derive(Clone, Copy)]
struct Winch {
    target: f32,
    speed: f32,
    force: f32,
}

pub struct Rope {
    length: f32,
    restitution: f32,
    winch: Option<Winch>,
    /// How fast its ends were parting as the step began, if it was slack.
    parting: f32,
}

/// The line between the ends.
struct Span {
    points: [Vec3; 2],
    way: Vec3,
    distance: f32,
    /// Metres a second.
    parting: f32,
}

fn span(world: &PhysicsWorld, ends: &[End; 2]) -> Span {
    let points = end_frames(world, ends).map(|frame| frame.position);
    let (way, distance) = (points[1] - points[0]).normalize_and_length();
    let [first, second] = [0, 1].map(|end| world.bodies[ends[end].body].velocity_at_point(points[end]));
    Span { points, way, distance, parting: (second - first).dot(way) }
}

impl Rope {
    /// Nothing for one that has neither.
    pub(super) fn of(settings: Settings) -> Option<Self> {
        let winch = settings.flag(RopeConstraint::winchEnabled).then(|| Winch {
            target: settings.number(RopeConstraint::winchTarget),
            speed: settings.number(RopeConstraint::winchSpeed),
            force: settings.number(RopeConstraint::winchForce),
        });
        let (length, restitution) =
            (settings.number(RopeConstraint::length), settings.number(RopeConstraint::restitution));
        (winch.is_some() || restitution > 0.0).then_some(Self { length, restitution, winch, parting: 0.0 })
    }

    /// Before the step. Reeling in is a motor with no more than the winch's force, which the length then follows like a ratchet.
    pub fn pull(&mut self, world: &mut World, handle: ImpulseJointHandle, ends: &[End; 2]) {
        let Span { distance, parting, .. } = span(world, ends);
        self.parting = if distance < self.length - TAUT { parting } else { 0.0 };
        let Some(Winch { target, speed, force }) = self.winch.filter(|_| !is_asleep(world, ends)) else { return };
        let speed = speed.min((distance - target) / DT);
        // A rope cannot push on what is coming faster than it reels.
        let is_pulling =
            self.length > target && speed > 0.0 && distance > self.length - TAUT && parting > -1.05 * speed;
        let Some(joint) = world.joint_mut(handle) else { return };
        joint.motor_axes = JointAxesMask::empty();
        if is_pulling {
            joint.set_motor_velocity(DISTANCE, -speed, UNLIMITED).set_motor_max_force(DISTANCE, force);
        }
    }

    /// After the step.
    pub fn reel(&self, world: &PhysicsWorld, ends: &[End; 2], tree: &mut Tree, id: InstanceId) {
        let Some(Winch { speed, .. }) = self.winch else { return };
        let (length, target) = (tree.get(id, RopeConstraint::length), tree.get(id, RopeConstraint::winchTarget));
        let (step, distance) = (f64::from(speed * DT), f64::from(span(world, ends).distance));
        let reeled = if length < target {
            (length + step).min(target)
        } else {
            (length - step).max(distance).max(target).min(length)
        };
        let reeled = if (reeled - target).abs() < 1e-3 && speed > 0.0 { target } else { reeled };
        // One that has stalled is left to sleep.
        if (reeled - length).abs() > step / 1000.0 || reeled == target {
            tree.put(id, RopeConstraint::length, reeled);
        }
    }

    /// After the step, throws the ends back if it has just snapped taut.
    pub fn bounce(&self, world: &mut World, ends: &[End; 2]) {
        // Anything slower is what gravity adds in a step or two, and would never settle.
        if self.restitution == 0.0 || self.parting < 0.1 + 2.0 * world.gravity.length() * DT {
            return;
        }
        let Span { points, way, distance, parting } = span(world, ends);
        if distance < self.length - TAUT {
            return;
        }
        let mobility = |end: usize| {
            let body = &world.bodies[ends[end].body];
            let (own, lever) = (body.mass_properties(), (points[end] - body.center_of_mass()).cross(way));
            f32::from(body.is_dynamic())
                * (own.local_mprops.inv_mass + lever.dot(own.effective_world_inv_inertia.mul_vec(lever)))
        };
        let impulse = way * (parting + self.restitution * self.parting) / (mobility(0) + mobility(1));
        if impulse.is_finite() {
            world.nudge(ends[0].body).apply_impulse_at_point(impulse, points[0], true);
            world.nudge(ends[1].body).apply_impulse_at_point(-impulse, points[1], true);
        }
    }
}
