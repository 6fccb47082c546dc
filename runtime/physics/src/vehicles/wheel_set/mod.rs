//! Up to four wheels of one chassis, copied into SIMD lanes for a tick. Spare lanes repeat the last wheel, and act on nothing.

mod spinning;
mod standing;

use std::array::from_fn;
use std::ops::Range;

use super::SUBSTEPS;
use super::lanes::{Compare, LANES, Lanes, Mask, Spread, Triples, each_lane, gather, gather_mask, pick};
use super::obstacles::{Moment, Touching};
use super::surroundings::{Neighbour, Surroundings};
use super::suspension::Springs;
use super::tyre::{Bending, Treads, Tyres, slide_of};
use super::wheel::{Report, Wheel};
use crate::DT;

/// The most that spinning a wheel up twists its chassis, in that wheel's share of the weight times its radius. Only an
/// absurd torque gets near it, and would otherwise flip the vehicle.
const MOST_REACTION: f32 = 4.0;

/// Fields that are named as a [`Wheel`]'s mean the same.
pub struct WheelSet {
    /// Its place among its vehicle's wheels.
    pub wheels: Range<usize>,
    pub chassis: usize,
    is_used: Mask,

    /// In the chassis: the mount, its Y, and the axle as it is steered.
    mount: Triples,
    mount_up: Triples,
    local_axle: Triples,
    /// The sine and cosine of each substep's steering, if there is any.
    steer_step: Option<[Lanes; 2]>,
    offset: Lanes,
    radius: Lanes,
    half_width: Lanes,
    is_ball: Mask,
    inertia: Lanes,
    fastest_spin: Lanes,
    most_reaction: Lanes,
    mobility: [Lanes; 2],
    springs: Springs,
    /// The anti-roll bar's rise in force for each metre of travel, and the wheel at its other end.
    bar_stiffness: Lanes,
    opposite: [usize; LANES],

    drive_torque: Lanes,
    brake_torque: Lanes,
    /// Only while it brakes.
    has_anti_lock: Mask,
    motor_spin: Lanes,
    motor_torque: Lanes,

    side: Lanes,
    travel: Lanes,
    spin: Lanes,
    treads: Treads,
    spring_force: Lanes,
    motor_impulse: Lanes,
    brake_impulse: Lanes,
    jacking: Lanes,
    is_continuous: Mask,

    floors: Floors,
    footing: Footing,
    substep: Substep,
    /// So far in the tick: the radians turned, and the sums of the substeps' loads and forces.
    turned: Lanes,
    loads: Lanes,
    forces: Triples,
}

/// Four [`Floor`](super::surroundings::Floor)s.
struct Floors {
    is_open: Mask,
    neighbours: [usize; LANES],
    normal: Triples,
    offset: Lanes,
    rise: Lanes,
    /// In some substep so far.
    is_touched: Mask,
}

/// What each wheel last stood on in this tick.
#[derive(Default)]
struct Footing {
    neighbours: [Option<usize>; LANES],
    /// As they are on that.
    tyres: Tyres,
    grip: Lanes,
    is_moving: Mask,
    /// The wheel's report names it.
    is_reported: Mask,
}

/// The work of the substep that is under way.
#[derive(Default)]
struct Substep {
    /// The way that it compresses and its axle, in the world.
    up: Triples,
    axle: Triples,
    /// What follows, as far as `grip`, means something only where this is set.
    is_loaded: Mask,
    normal: Triples,
    /// The way that a positive spin rolls it, and across that.
    along: Triples,
    across: Triples,
    /// From the chassis's centre of mass, and from the wheel's centre.
    arm: Triples,
    reach: Triples,
    load: Lanes,
    bending: Bending,
    /// The force along the ground.
    grip: Triples,
    /// The wheel's own, and the tread's stiffness as if it were more.
    inertia: Lanes,
    /// The most impulse of the brake and of rolling resistance, and the spin that they bring it towards.
    most_braking: Lanes,
    brake_goal: Lanes,
}

impl Footing {
    /// For a wheel that is on the ground.
    #[inline]
    fn ground<'a>(&self, lane: usize, moment: &Moment<'a>) -> &'a Neighbour {
        &moment.surroundings.neighbours[self.neighbours[lane].unwrap_or_default()]
    }
}

#[inline(always)]
fn in_lanes<T>(items: &[T]) -> [&T; LANES] {
    from_fn(|lane| &items[lane.min(items.len() - 1)])
}

/// Nothing if all are zero, as for wheels that do not steer.
#[inline]
fn sines_and_cosines(degrees: Lanes) -> Option<[Lanes; 2]> {
    let (is_turned, [mut sine, mut cosine]) = (degrees.cmpne(Lanes::ZERO), [Lanes::ZERO, Lanes::ONE]);
    for lane in each_lane(is_turned) {
        (sine[lane], cosine[lane]) = degrees[lane].to_radians().sin_cos();
    }
    is_turned.any().then_some([sine, cosine])
}

#[inline(always)]
fn steered(axle: Triples, up: Triples, turn: Option<[Lanes; 2]>) -> Triples {
    turn.map_or(axle, |[sine, cosine]| axle * cosine + up.cross(axle) * sine)
}

impl WheelSet {
    /// `first` is the place of `wheels` in their vehicle.
    #[inline]
    pub fn begin_tick(wheels: &mut [Wheel], first: usize, surroundings: &Surroundings, mean_load: f32) -> Self {
        let steer_before = gather(in_lanes(wheels), |own| own.state.steer);
        for wheel in &mut *wheels {
            wheel.follow_steering();
            let travel_speed = -wheel.position() * wheel.state.side / DT;
            wheel.state.report = Report { way: wheel.state.report.way, travel_speed, ..Report::default() };
        }
        let all = in_lanes(wheels);
        let (radius, mount_up) =
            (gather(all, |own| own.build.radius), Triples::gather(all, |own| own.build.mount.up()));
        let straight = Triples::gather(all, |own| own.build.mount.right());
        let open = all.map(|own| surroundings.open_ground(&own.pieces));
        let floors = open.map(Option::unwrap_or_default);
        let is_used = Lanes::new(0.0, 1.0, 2.0, 3.0).below(wheels.len() as f32);
        Self {
            wheels: first..first + wheels.len(),
            chassis: wheels[0].chassis,
            is_used,
            mount: Triples::gather(all, |own| own.build.mount.position),
            mount_up,
            local_axle: steered(straight, mount_up, sines_and_cosines(steer_before)),
            steer_step: sines_and_cosines((gather(all, |own| own.state.steer) - steer_before) / SUBSTEPS as f32),
            offset: gather(all, |own| own.build.offset),
            radius,
            half_width: gather(all, |own| own.build.half_width),
            is_ball: gather_mask(all, |own| own.build.is_ball),
            inertia: gather(all, |own| own.build.inertia),
            fastest_spin: gather(all, Wheel::fastest_spin),
            most_reaction: MOST_REACTION * (10.0 * gather(all, |own| own.sprung_mass)).at_least(mean_load) * radius,
            mobility: [gather(all, |own| own.mobility[0]), gather(all, |own| own.mobility[1])],
            springs: Springs::of(all.map(|own| &own.suspension)),
            bar_stiffness: Lanes::ZERO,
            opposite: [first; LANES],
            drive_torque: gather(all, |own| own.controls.drive_torque + own.extra_torque),
            brake_torque: gather(all, |own| own.controls.brake_torque),
            has_anti_lock: gather_mask(all, |own| own.controls.has_anti_lock && own.controls.brake_torque > 0.0),
            motor_spin: gather(all, |own| own.controls.motor_spin),
            motor_torque: gather(all, |own| own.controls.motor_torque),
            side: gather(all, |own| own.state.side),
            travel: gather(all, |own| own.state.travel),
            spin: gather(all, |own| own.state.spin),
            treads: Treads::of(all.map(|own| &own.state.tread)),
            spring_force: gather(all, |own| own.state.spring_force),
            motor_impulse: gather(all, |own| own.state.motor_impulse),
            brake_impulse: gather(all, |own| own.state.brake_impulse),
            jacking: gather(all, |own| own.state.jacking),
            is_continuous: gather_mask(all, |own| own.state.is_continuous),
            floors: Floors {
                is_open: gather_mask(open, |own| own.is_some()) & is_used,
                neighbours: floors.map(|own| own.neighbour),
                normal: Triples::gather(floors, |own| own.normal),
                offset: gather(floors, |own| own.offset),
                rise: gather(floors, |own| own.rise),
                is_touched: Mask::FALSE,
            },
            footing: Footing::default(),
            substep: Substep::default(),
            turned: Lanes::ZERO,
            loads: Lanes::ZERO,
            forces: Triples::default(),
        }
    }

    /// `all` are its vehicle's wheels, since the other end of a bar may be in another set.
    #[inline]
    pub fn fit_bars(&mut self, all: &[Wheel]) {
        let rate = |wheel: &Wheel| wheel.springing.anti_roll * wheel.suspension.stiffness;
        for (lane, wheel) in all[self.wheels.clone()].iter().enumerate() {
            if let Some(other) = wheel.opposite {
                (self.opposite[lane], self.bar_stiffness[lane]) = (other, rate(wheel).max(rate(&all[other])));
            }
        }
    }

    /// Copies its lanes back, with the report of the tick.
    #[inline]
    pub fn end_tick(&self, wheels: &mut [Wheel], surroundings: &Surroundings, touching: &mut [Touching]) {
        let Substep { up, axle, is_loaded, along, reach, ref bending, grip, .. } = self.substep;
        let (rim_speed, speed) = (self.spin * self.radius, bending.velocity.x());
        let slide = slide_of(rim_speed, bending.velocity).length();
        let way = pick(speed.abs().above(0.01), speed, rim_speed).signum();
        let acts_at = reach + axle * self.offset - along * (way * self.treads.trail(&self.footing.tyres) * self.radius);
        let aligning_torque = acts_at.cross(grip).dot(up);
        let contact = reach.only(is_loaded) - (up * self.radius).only(!is_loaded);
        let share = (1.0 / SUBSTEPS as f32).spread();
        let (load, force) = (self.loads * share, self.forces * share);
        for (lane, (wheel, touching)) in wheels.iter_mut().zip(touching).enumerate() {
            let state = &mut wheel.state;
            (state.travel, state.spin, state.tread) = (self.travel[lane], self.spin[lane], self.treads.lane(lane));
            (state.spring_force, state.jacking) = (self.spring_force[lane], self.jacking[lane]);
            (state.motor_impulse, state.brake_impulse) = (self.motor_impulse[lane], self.brake_impulse[lane]);
            state.is_continuous = self.is_continuous.test(lane);
            let report = &mut state.report;
            report.load += load[lane];
            (report.force, report.contact) = (force.lane(lane), contact.lane(lane));
            if is_loaded.test(lane) {
                (report.slide, report.way, report.aligning_torque) = (slide[lane], way[lane], aligning_torque[lane]);
            }
            wheel.state.report.travel_speed += wheel.position() * wheel.state.side / DT;
            wheel.roll(self.turned[lane]);
            (wheel.extra_torque, wheel.is_steer_imposed) = (0.0, false);
            if self.floors.is_touched.test(lane) {
                wheel.touch(&surroundings.neighbours[self.floors.neighbours[lane]], touching);
            }
        }
    }
}
