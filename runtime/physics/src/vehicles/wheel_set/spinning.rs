//! The rest of a substep: wheels spin under their motors and brakes, and push the chassis.

use glam::Vec3;

use super::{Substep, WheelSet, in_lanes};
use crate::vehicles::SUBSTEP;
use crate::vehicles::chassis::Chassis;
use crate::vehicles::drivetrain::{Rolling, Rotor};
use crate::vehicles::ground::Press;
use crate::vehicles::lanes::{Compare, Lanes, each_lane, gather, pick};
use crate::vehicles::obstacles::Moment;
use crate::vehicles::wheel::Wheel;

/// Metres a second under which anti-lock brakes let the wheel stop.
const ANTI_LOCK_SPEED: f32 = 1.0;

impl WheelSet {
    /// Spins each by all but its motor, its brake and the drivetrain. The tread's stiffness counts as inertia, which is what
    /// keeps a light wheel steady.
    #[inline]
    pub fn begin_spin(&mut self, is_puppet: bool, rotors: &mut [Rotor], rolling: &mut [Rolling]) {
        let Substep { is_loaded, ref bending, load, .. } = self.substep;
        let (radius, speed) = (self.radius, bending.velocity.x());
        let torque = self.drive_torque - pick(is_loaded, bending.force * radius, 0.0);
        let inertia = self.inertia + pick(is_loaded, bending.stiffness * (radius * radius * SUBSTEP), 0.0);
        let resistance = pick(is_loaded, self.footing.tyres.rolling_resistance * load * radius, 0.0);
        let spare = self.treads.spare_slip_ratio(&self.footing.tyres) * speed.abs().at_least(ANTI_LOCK_SPEED);
        let is_eased = is_loaded & self.has_anti_lock & speed.abs().above(ANTI_LOCK_SPEED);
        let brake_goal = pick(is_eased, (speed - spare.at_most(speed.abs()).copysign(speed)) / radius, 0.0);

        let (most_driving, most_braking) = (self.motor_torque * SUBSTEP, (self.brake_torque + resistance) * SUBSTEP);
        self.motor_impulse = self.motor_impulse.within(-most_driving, most_driving);
        self.brake_impulse = self.brake_impulse.within(-most_braking, most_braking);
        (self.substep.inertia, self.substep.most_braking, self.substep.brake_goal) =
            (inertia, most_braking, brake_goal);
        let softness = if is_puppet { Lanes::ZERO } else { inertia.recip() };
        let spin = self.spin + (torque * SUBSTEP + self.motor_impulse + self.brake_impulse) * softness;
        let (free_spin, spare_spin) = (speed / radius, pick(is_loaded, spare / radius, 0.0));
        for (lane, (rotor, rolling)) in
            rotors[self.wheels.clone()].iter_mut().zip(&mut rolling[self.wheels.clone()]).enumerate()
        {
            *rotor = Rotor { spin: spin[lane], softness: softness[lane] };
            *rolling =
                Rolling { free_spin: is_loaded.test(lane).then(|| free_spin[lane]), spare_spin: spare_spin[lane] };
        }
    }

    /// One pass over the motors and the brakes.
    #[inline]
    pub fn hold(&mut self, rotors: &mut [Rotor]) {
        let Substep { inertia, most_braking: braking, brake_goal: goal, .. } = self.substep;
        let (rotors, softness) = (&mut rotors[self.wheels.clone()], inertia.recip());
        let mut spin = gather(in_lanes(rotors), |own| own.spin);
        let mut bring = |impulse: &mut Lanes, goal: Lanes, least: Lanes, most: Lanes| {
            let total = (*impulse + (goal - spin) * inertia).within(least, most);
            spin += (total - *impulse) * softness;
            *impulse = total;
        };
        let driving = self.motor_torque * SUBSTEP;
        if driving.above(0.0).any() {
            bring(&mut self.motor_impulse, self.motor_spin, -driving, driving);
        }
        // An eased brake only ever slows the wheel.
        bring(&mut self.brake_impulse, goal, pick(goal.below(0.0), 0.0, -braking), pick(goal.above(0.0), 0.0, braking));
        for (rotor, spin) in rotors.iter_mut().zip(spin.to_array()) {
            rotor.spin = spin;
        }
    }

    /// Takes the new spins, and pushes the chassis and the ground.
    #[inline]
    pub fn push(
        &mut self,
        wheels: &mut [Wheel],
        rotors: &[Rotor],
        chassis: &mut Chassis,
        moment: &Moment,
        presses: &mut Vec<Press>,
    ) {
        let Substep { up, axle, is_loaded, normal, along, across, arm, load, ref bending, .. } = self.substep;
        let (before, spin) = (self.spin, gather(in_lanes(&rotors[self.wheels.clone()]), |own| own.spin));
        self.spin = pick(spin.is_nan_mask(), before, spin.within(-self.fastest_spin, self.fastest_spin));
        self.turned += self.spin * SUBSTEP;
        let reaction = (self.inertia * (self.spin - before) / SUBSTEP).within(-self.most_reaction, self.most_reaction);

        let grip = self.treads.finish(&self.footing.tyres, bending, self.spin * self.radius, is_loaded);
        let grip = along * grip.x() + across * grip.y();
        let force = (normal * load + grip).only(is_loaded);
        self.jacking = pick(is_loaded & self.travel.below(self.springs.bump), grip.dot(up), 0.0);
        chassis.load.linear += force.sum();
        chassis.load.angular += (arm.cross(force).only(is_loaded) - (axle * reaction).only(self.is_used)).sum();
        (self.substep.grip, self.forces) = (grip, self.forces + force);
        self.loads += pick(is_loaded, load, 0.0);

        for lane in each_lane(is_loaded & self.footing.is_moving) {
            let (ground, wheel) = (self.footing.ground(lane, moment), &wheels[lane]);
            let point = chassis.centre + arm.lane::<Vec3>(lane);
            Press::add(
                presses,
                (ground, moment.seconds),
                wheel.build.joint,
                point,
                force.lane(lane),
                wheel.felt_mass(),
            );
        }
        for lane in each_lane(is_loaded & !self.footing.is_reported) {
            let (ground, report) = (self.footing.ground(lane, moment), &mut wheels[lane].state.report);
            (report.ground, report.material) = (Some(ground.part), Some(ground.material.id));
        }
        self.footing.is_reported |= is_loaded;
    }
}
