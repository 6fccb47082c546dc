//! The first part of a substep: wheels find the ground, and the load on it.

use glam::{Mat3, Vec3};

use super::{WheelSet, in_lanes, steered};
use crate::vehicles::SUBSTEP;
use crate::vehicles::chassis::{Chassis, Twist};
use crate::vehicles::ground::Press;
use crate::vehicles::lanes::{Compare, LANES, Lanes, Mask, Triples, Vectors, each_lane, gather, pick};
use crate::vehicles::obstacles::{Moment, TOUCH_GAP, Touching};
use crate::vehicles::suspension::Stroke;
use crate::vehicles::sweep::{Discs, Grounds};
use crate::vehicles::tyre::{Footprints, Tyres};
use crate::vehicles::wheel::Wheel;

/// [`Twist::at`] for four arms.
#[inline(always)]
fn at(twist: Twist, arm: Triples) -> Triples {
    Triples::splat(twist.linear) + Triples::splat(twist.angular).cross(arm)
}

impl WheelSet {
    /// Writes how far each spring is pressed, for the bars.
    #[inline]
    pub fn show_strokes(&self, strokes: &mut [f32]) {
        for (stroke, own) in strokes[self.wheels.clone()].iter_mut().zip(self.stroke().to_array()) {
            *stroke = own;
        }
    }

    #[inline(always)]
    fn stroke(&self) -> Lanes {
        self.travel.at_most(self.springs.bump)
    }

    /// Steers, finds the ground and any wall, and works out the load.
    #[inline]
    pub fn stand(
        &mut self,
        wheels: &mut [Wheel],
        chassis: &mut Chassis,
        moment: &Moment,
        strokes: &[f32],
        touching: &mut [Touching],
        presses: &mut Vec<Press>,
    ) {
        self.local_axle = steered(self.local_axle, self.mount_up, self.steer_step);
        let axes = Mat3::from_quat(chassis.rotation);
        let (up, axle) = (self.mount_up.rotated(&axes) * self.side, self.local_axle.rotated(&axes));
        (self.substep.up, self.substep.axle) = (up, axle);
        let bar = self.bar_stiffness / 2.0 * (self.stroke() - gather(self.opposite, |other| strokes[other]));
        let (before, travel) = (self.travel, self.travel.within(self.springs.droop, self.springs.bump));
        let free = self.springs.free_travel(travel, bar);
        let hub = (self.mount - Triples::splat(chassis.local_centre)).rotated(&axes) + axle * self.offset + up * travel;
        let Self { radius, half_width, is_ball, .. } = *self;
        let discs = Discs { centre: Triples::splat(chassis.centre) + hub, up, axle, radius, half_width, is_ball };

        let floors = &mut self.floors;
        let mut grounds = discs.meet_open_ground(floors.normal, floors.offset + floors.rise * moment.seconds);
        grounds.is_met &= floors.is_open;
        floors.is_touched |= grounds.is_met & grounds.depth.above(-TOUCH_GAP * radius);
        let (mut under, mut walls) = (floors.neighbours, [None; LANES]);
        for lane in each_lane(self.is_used & !grounds.is_met) {
            let slack = (travel[lane] - free[lane]).max(0.0);
            let [ground, wall] = wheels[lane].meet(&discs.lane(lane), moment, slack, &mut touching[lane]);
            walls[lane] = wall.filter(|(contact, _)| contact.depth > 0.0);
            if let Some((contact, neighbour)) = ground {
                grounds.normal.set_lane(lane, contact.normal);
                grounds.arm.set_lane(lane, contact.arm);
                grounds.is_met.set(lane, true);
                (grounds.depth[lane], under[lane]) = (contact.depth, neighbour);
            }
        }
        for lane in each_lane(grounds.is_met) {
            let ground = &moment.surroundings.neighbours[under[lane]];
            if ground.material.bumpiness != 0.0 {
                grounds.depth[lane] += ground.bump_at((discs.centre + grounds.arm).lane(lane));
            }
        }

        grounds.is_met &= (travel + grounds.depth).above(free);
        self.travel = pick(grounds.is_met, travel + grounds.depth, free);
        self.step_onto(wheels, moment, grounds.is_met, under);
        self.substep.arm = hub + up * grounds.depth + grounds.arm;
        self.bear(chassis, moment, &grounds, before, bar);
        self.is_continuous = Mask::TRUE;
        for (lane, (wheel, wall)) in wheels.iter_mut().zip(&walls).enumerate() {
            let Some((contact, neighbour)) = *wall else {
                wheel.state.wall_force = 0.0;
                continue;
            };
            let rubs = !self.substep.is_loaded.test(lane);
            if rubs && contact.normal.dot(up.lane(lane)) < -0.8 {
                self.turn_over(lane, wheel);
            } else {
                let wall = (contact, &moment.surroundings.neighbours[neighbour]);
                wheel.lean_on(chassis, moment, wall, hub.lane::<Vec3>(lane) + contact.arm, rubs, presses);
                self.footing.is_reported.set(lane, false);
            }
        }
    }

    /// It has come down on what was its top.
    fn turn_over(&mut self, lane: usize, wheel: &mut Wheel) {
        wheel.state.travel = self.travel[lane];
        wheel.turn_over();
        (self.travel[lane], self.side[lane]) = (wheel.state.travel, wheel.state.side);
        (self.springs.droop[lane], self.springs.bump[lane]) = (wheel.suspension.droop, wheel.suspension.bump);
        self.is_continuous.set(lane, false);
    }

    /// Takes the material of each neighbour that a wheel has newly come onto.
    #[inline(always)]
    fn step_onto(&mut self, wheels: &mut [Wheel], moment: &Moment, is_on: Mask, under: [usize; LANES]) {
        let (footing, mut has_changed) = (&mut self.footing, false);
        for lane in each_lane(is_on) {
            if footing.neighbours[lane].replace(under[lane]) != Some(under[lane]) {
                let ground = &moment.surroundings.neighbours[under[lane]];
                wheels[lane].tyre = wheels[lane].own_tyre.on(&ground.material);
                (footing.grip[lane], has_changed) = (ground.grip, true);
                footing.is_moving.set(lane, ground.moving_body.is_some());
                footing.is_reported.set(lane, false);
            }
        }
        if has_changed {
            footing.tyres = Tyres::of(in_lanes(wheels).map(|own| &own.tyre));
        }
    }

    /// Loads each spring, whose travel was `before`, and begins to bend the tread.
    #[inline(always)]
    fn bear(&mut self, chassis: &Chassis, moment: &Moment, grounds: &Grounds, before: Lanes, bar: Lanes) {
        let (normal, up, axle, arm) = (grounds.normal, self.substep.up, self.substep.axle, self.substep.arm);
        let mut velocity = at(chassis.velocity, arm);
        for lane in each_lane(grounds.is_met & self.footing.is_moving) {
            let point = chassis.centre + arm.lane::<Vec3>(lane);
            let under = self.footing.ground(lane, moment).velocity_at(point, moment.seconds);
            velocity.set_lane(lane, velocity.lane::<Vec3>(lane) - under);
        }
        let steepness = normal.dot(up).recip();
        let closing = -velocity.dot(normal) * steepness;
        // Ground that appears inside the wheel did not hit it at any speed.
        let fastest = 3.0 * velocity.length() + 0.1;
        let speed = pick(self.is_continuous, ((self.travel - before) / SUBSTEP).at_most(fastest), closing);
        let speed = speed - at(chassis.acceleration, arm).dot(normal) * steepness * SUBSTEP;
        let stroke = Stroke { position: self.travel + closing.at_most(speed) * SUBSTEP, speed };
        let spring = self.springs.force(stroke, [bar, self.bar_stiffness], self.spring_force, self.mobility[0]);
        // The spring takes all that is along it, which on an edge includes some of the tyre's own force.
        let load = (spring - self.jacking.within(-0.8 * spring, 0.8 * spring)) * steepness;
        let is_loaded = grounds.is_met & load.above(0.0);
        self.spring_force = pick(is_loaded, spring, 0.0);

        let velocity = velocity + up * pick(self.travel.below(self.springs.bump), closing, 0.0);
        let along = axle.cross(normal);
        let along = along * along.length().recip();
        let (across, sine) = (normal.cross(along), -axle.dot(normal));
        let footprints = Footprints {
            load,
            relative_load: if moment.mean_load > 0.0 { load * moment.mean_load.recip() } else { Lanes::ONE },
            ground_grip: self.footing.grip,
            velocity: Vectors([velocity.dot(along), velocity.dot(across)]),
            lean: sine * (1.0 + sine * sine * (1.0 / 6.0 + 0.1 * sine * sine)),
            radius: self.radius,
            mobility: self.mobility[1],
        };
        let substep = &mut self.substep;
        substep.bending = self.treads.begin(&self.footing.tyres, &footprints, self.spin * self.radius);
        (substep.is_loaded, substep.load, substep.reach) = (is_loaded, load, grounds.arm);
        (substep.normal, substep.along, substep.across) = (normal, along, across);
    }
}
