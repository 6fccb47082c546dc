//! One tick of one vehicle. It writes nothing outside that vehicle, so vehicles can be solved in any order.
//!
//! In each substep every wheel finds its load and bends its tread, then all spins are solved together with the brakes
//! and the drivetrain, and only then does the chassis move. So no wheel goes first.

use glam::{Vec2, Vec3};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use smallvec::SmallVec;

use super::chassis::Twist;
use super::drivetrain::{Rolling, Rotor};
use super::lanes::LANES;
use super::obstacles::{Moment, Touching};
use super::surroundings::{Probe, Site, Surroundings};
use super::wheel::{State, Wheel};
use super::wheel_set::WheelSet;
use super::{SUBSTEP, SUBSTEPS, Vehicle};

/// Passes over the couplings of a drivetrain in each substep: alone, and against brakes or motors.
const PASSES: [usize; 2] = [1, 3];

/// The room that a thread solves one vehicle after another in.
#[derive(Default)]
pub struct Workspace {
    surroundings: Surroundings,
    sets: Vec<WheelSet>,
    /// These have an item for each wheel.
    touching: Vec<Touching>,
    rotors: Vec<Rotor>,
    rolling: Vec<Rolling>,
    /// How far its spring is pressed.
    strokes: Vec<f32>,
}

impl Vehicle {
    pub(super) fn solve(&mut self, site: &Site, workspace: &mut Workspace, is_replica: bool) {
        let Workspace { surroundings, sets, touching, rotors, rolling, strokes } = workspace;
        let origin = self.frame.copy(site.world);
        self.look_around(site, surroundings, origin);
        sets.clear();
        for on_chassis in self.wheels.chunk_by_mut(|a, b| a.chassis == b.chassis) {
            for wheels in on_chassis.chunks_mut(LANES) {
                let first = sets.last().map_or(0, |set| set.wheels.end);
                sets.push(WheelSet::begin_tick(wheels, first, surroundings, self.mean_load));
            }
        }
        for set in sets.iter_mut() {
            set.fit_bars(&self.wheels);
        }
        let count = self.wheels.len();
        touching.resize(count, Touching::new());
        rotors.resize(count, Rotor::default());
        rolling.resize(count, Rolling::default());
        strokes.resize(count, 0.0);
        let is_puppet = self.is_puppet(site);
        let is_held = |wheel: &Wheel| wheel.controls.brake_torque + wheel.controls.motor_torque > 0.0;
        let passes = if self.drivetrains.is_empty() { 1 } else { PASSES[usize::from(self.wheels.iter().any(is_held))] };
        self.presses.clear();
        for substep in 0..SUBSTEPS {
            let moment = Moment { surroundings, seconds: substep as f32 * SUBSTEP, mean_load: self.mean_load };
            for set in sets.iter() {
                set.show_strokes(strokes);
            }
            for set in sets.iter_mut() {
                let (wheels, touching) = (&mut self.wheels[set.wheels.clone()], &mut touching[set.wheels.clone()]);
                let chassis = &mut self.frame.bodies[set.chassis];
                set.stand(wheels, chassis, &moment, strokes, touching, &mut self.presses);
                set.begin_spin(is_puppet, rotors, rolling);
            }
            for (_, drivetrain) in &mut self.drivetrains {
                if substep == 0 {
                    // A client shifts only for what it drives, and is told of the rest.
                    drivetrain.choose_gear(rotors, rolling, !(is_replica && is_puppet));
                }
                drivetrain.begin(rotors, rolling);
            }
            for _ in 0..passes {
                for (_, drivetrain) in &mut self.drivetrains {
                    drivetrain.relax(rotors);
                }
                if !is_puppet {
                    sets.iter_mut().for_each(|set| set.hold(rotors));
                }
            }
            for set in sets.iter_mut() {
                let (wheels, chassis) = (&mut self.wheels[set.wheels.clone()], &mut self.frame.bodies[set.chassis]);
                set.push(wheels, rotors, chassis, &moment, &mut self.presses);
            }
            self.frame.advance();
        }
        for set in sets.iter() {
            set.end_tick(&mut self.wheels[set.wheels.clone()], surroundings, &mut touching[set.wheels.clone()]);
        }
        self.forget_overflow();
        for (wheel, now) in self.wheels.iter_mut().zip(touching) {
            let (part, before) = (wheel.build.part, &mut wheel.touching);
            if now != before {
                let ended = before.iter().filter(|other| !now.contains(other)).map(|&other| ([part, other], false));
                let begun = now.iter().filter(|other| !before.contains(other)).map(|&other| ([part, other], true));
                self.touches.extend(ended.chain(begun));
                std::mem::swap(before, now);
            }
            now.clear();
        }
        for press in &mut self.presses {
            press.point += origin;
        }
    }

    /// Absurd sizes can overflow. Such a tick does nothing, and leaves nothing behind.
    fn forget_overflow(&mut self) {
        let loads = self.frame.bodies.iter().map(|body| (body.mean_load.linear + body.mean_load.angular).element_sum());
        let wheels = self.wheels.iter().map(|wheel| wheel.state.sum());
        if loads.chain(wheels).chain(self.drivetrains.iter().map(|(_, own)| own.sum())).sum::<f32>().is_finite() {
            return;
        }
        for body in &mut self.frame.bodies {
            body.mean_load = Twist::default();
        }
        for Wheel { state, .. } in &mut self.wheels {
            *state = State { side: state.side, ..State::default() };
        }
        for (_, drivetrain) in &mut self.drivetrains {
            drivetrain.stop();
        }
        self.presses.clear();
    }

    /// Whether another machine moves it.
    fn is_puppet(&self, site: &Site) -> bool {
        let body = &site.world.bodies[self.frame.bodies[0].handle];
        body.is_kinematic() && site.bodies.get(crate::bodies::body_id(body)).is_some_and(|body| body.is_loose)
    }

    fn look_around(&mut self, site: &Site, surroundings: &mut Surroundings, origin: Vec3) {
        let probe = |wheel: &Wheel| {
            let (chassis, build) = (&self.frame.bodies[wheel.chassis], &wheel.build);
            let (lowest, far) = (wheel.suspension.droop, wheel.suspension.bump);
            let middle = build.mount * (Vec3::Y * wheel.state.side * lowest.midpoint(far));
            let arm = chassis.rotation * (middle - chassis.local_centre);
            let size = Vec2::new(build.radius + (far - lowest) / 2.0, build.half_width + build.offset.abs()).length();
            // Room for what the substeps will add to its velocity.
            let radius = size + 0.1 * build.radius + 0.02;
            Probe {
                centre: chassis.centre + arm,
                radius,
                velocity: chassis.velocity.at(arm),
                group: build.group,
                collides: build.collides,
            }
        };
        let probes = SmallVec::<[Probe; 4]>::from_iter(self.wheels.iter().map(probe));
        let bounds = probes.iter().fold(Aabb::new_invalid(), |all, probe| all.merged(&probe.bounds()));
        surroundings.find(site, origin, bounds, |handle| self.frame.holds(handle));
        for (wheel, probe) in self.wheels.iter_mut().zip(&probes) {
            wheel.pieces = surroundings.gather(site.groups, probe);
        }
    }
}
