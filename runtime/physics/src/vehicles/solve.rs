//! One tick of one vehicle. It writes nothing outside that vehicle, so vehicles can be solved in any order.
//!
//! In each substep every wheel finds its load and bends its tread, then all spins are solved together with the brakes
//! and the drivetrain, and only then does the chassis move. So no wheel goes first.

use glam::{Quat, Vec2, Vec3};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use skidpad_core::InstanceId;
use smallvec::SmallVec;

use super::chassis::{Chassis, Twist};
use super::drivetrain::{Rolling, Rotor};
use super::ground::Press;
use super::surroundings::{Firmness, Neighbour, Probe, Site, Surroundings};
use super::suspension::{Stop, Stroke};
use super::sweep::{Contact, Disc};
use super::tyre::{Bending, Footprint};
use super::wheel::{Report, State, Wheel};
use super::{SUBSTEP, SUBSTEPS, Vehicle};
use crate::DT;
use crate::vehicles::Within;

/// Passes over the couplings of a drivetrain in each substep: alone, and against brakes or motors.
const PASSES: [usize; 2] = [1, 3];
/// A wheel this near to a part, in radii, touches it.
const TOUCH_GAP: f32 = 0.03;
/// Metres a second under which anti-lock brakes let the wheel stop.
const ANTI_LOCK_SPEED: f32 = 1.0;
/// Of a wheel that lies on its side.
const SIDEWALL_FRICTION: f32 = 0.5;
/// The most that spinning a wheel up twists its chassis, in that wheel's share of the weight times its radius. Only an
/// absurd torque gets near it, and would otherwise flip the vehicle.
const MOST_REACTION: f32 = 4.0;

/// A wheel's work in the substep that is under way.
#[derive(Clone, Copy, Default)]
struct Work {
    /// The way that it compresses and its axle, in the chassis and then in the world.
    local_axes: [Vec3; 2],
    axes: [Vec3; 2],
    /// Radians in each substep.
    steer_step: f32,
    support: Option<Support>,
    spin_before: f32,
    /// The most impulse of the brake and of rolling resistance, and the spin that they bring it towards.
    most_braking: f32,
    brake_goal: f32,
}

#[derive(Clone, Copy)]
struct Support {
    neighbour: usize,
    normal: Vec3,
    /// The way that a positive spin rolls it, and across that.
    along: Vec3,
    across: Vec3,
    /// From the chassis's centre of mass, and from the wheel's centre.
    arm: Vec3,
    reach: Vec3,
    load: f32,
    velocity: Vec2,
    bending: Bending,
}

/// What is the same for all wheels in a substep.
struct Moment<'a> {
    surroundings: &'a Surroundings,
    /// Into the tick.
    seconds: f32,
    mean_load: f32,
}

type Touching = SmallVec<[InstanceId; 2]>;

impl Vehicle {
    pub(super) fn solve(&mut self, site: &Site, surroundings: &mut Surroundings, is_replica: bool) {
        let origin = self.frame.copy(site.world);
        self.look_around(site, surroundings, origin);
        let mut work = SmallVec::<[Work; 4]>::from_iter(self.wheels.iter_mut().map(Wheel::begin_tick));
        let mut touching = SmallVec::<[Touching; 4]>::from_elem(Touching::new(), work.len());
        let mut rotors = SmallVec::<[Rotor; 4]>::from_elem(Rotor::default(), work.len());
        let mut rolling = SmallVec::<[Rolling; 4]>::from_elem(Rolling::default(), work.len());
        let mut bars = SmallVec::<[[f32; 2]; 4]>::from_elem([0.0; 2], work.len());
        let is_puppet = self.is_puppet(site);
        let is_held = |wheel: &Wheel| wheel.controls.brake_torque + wheel.controls.motor_torque > 0.0;
        let passes = if self.drivetrains.is_empty() { 1 } else { PASSES[usize::from(self.wheels.iter().any(is_held))] };
        self.presses.clear();
        let count = self.wheels.len();
        let (work, rotors, rolling) = (&mut work[..count], &mut rotors[..count], &mut rolling[..count]);
        let (bars, touches) = (&mut bars[..count], &mut touching[..count]);
        for substep in 0..SUBSTEPS {
            let moment = Moment { surroundings, seconds: substep as f32 * SUBSTEP, mean_load: self.mean_load };
            for (bar, wheel) in bars.iter_mut().zip(&self.wheels) {
                *bar = wheel.opposite.map_or([0.0; 2], |other| wheel.bar_to(&self.wheels[other]));
            }
            for (index, wheel) in self.wheels.iter_mut().enumerate() {
                let chassis = &mut self.frame.bodies[wheel.chassis];
                wheel.stand(&mut work[index], chassis, &moment, bars[index], &mut touches[index], &mut self.presses);
                (rotors[index], rolling[index]) = wheel.begin_spin(&mut work[index], is_puppet);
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
                for ((wheel, work), rotor) in self.wheels.iter_mut().zip(&*work).zip(&mut *rotors) {
                    wheel.hold(work, rotor);
                }
            }
            for ((wheel, work), rotor) in self.wheels.iter_mut().zip(&*work).zip(&*rotors) {
                wheel.push(work, rotor.spin, &mut self.frame.bodies[wheel.chassis], &moment, &mut self.presses);
            }
            self.frame.advance();
        }
        self.forget_overflow();
        for (wheel, now) in self.wheels.iter_mut().zip(touching) {
            self.touches.extend(
                wheel
                    .state
                    .touching
                    .iter()
                    .filter(|part| !now.contains(part))
                    .map(|&part| ([wheel.build.part, part], false)),
            );
            self.touches.extend(
                now.iter()
                    .filter(|part| !wheel.state.touching.contains(part))
                    .map(|&part| ([wheel.build.part, part], true)),
            );
            (wheel.state.touching, wheel.extra_torque, wheel.is_steer_imposed) = (now, 0.0, false);
            wheel.state.report.travel_speed += wheel.position() * wheel.state.side / DT;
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
            *state = State { side: state.side, touching: std::mem::take(&mut state.touching), ..State::default() };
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

impl Wheel {
    fn begin_tick(&mut self) -> Work {
        let Self { state, controls, .. } = self;
        let most = if self.is_steer_imposed { 0.0 } else { controls.steer_per_tick };
        let (steer_before, wanted) = (state.steer, controls.steer_goal - state.steer);
        state.steer = if wanted.abs() <= most { controls.steer_goal } else { state.steer + most.copysign(wanted) };
        let turn = state.steer - steer_before;
        self.state.report = Report {
            way: self.state.report.way,
            travel_speed: -self.position() * self.state.side / DT,
            ..Report::default()
        };
        let steering =
            if steer_before == 0.0 { Quat::IDENTITY } else { Quat::from_rotation_y(steer_before.to_radians()) };
        let local_axes = [self.build.mount.up(), self.build.mount.rotation * (steering * Vec3::X)];
        Work { local_axes, steer_step: (turn / SUBSTEPS as f32).to_radians(), ..Work::default() }
    }

    /// The force of the bar between it and `other`, and that force's rise for each metre of its own travel.
    #[inline]
    fn bar_to(&self, other: &Self) -> [f32; 2] {
        let rate = |wheel: &Self| wheel.springing.anti_roll * wheel.suspension.stiffness;
        let (stiffness, travel) =
            (rate(self).max(rate(other)), |wheel: &Self| wheel.state.travel.min(wheel.suspension.bump));
        [stiffness / 2.0 * (travel(self) - travel(other)), stiffness]
    }

    /// Steers, finds the ground and any wall, and works out the load.
    #[inline]
    fn stand(
        &mut self,
        work: &mut Work,
        chassis: &mut Chassis,
        moment: &Moment,
        bar: [f32; 2],
        touching: &mut Touching,
        presses: &mut Vec<Press>,
    ) {
        if work.steer_step != 0.0 {
            work.local_axes[1] = Quat::from_axis_angle(work.local_axes[0], work.steer_step) * work.local_axes[1];
        }
        let (up, axle) =
            (chassis.rotation * work.local_axes[0] * self.state.side, chassis.rotation * work.local_axes[1]);
        work.axes = [up, axle];
        let (before, build) = (self.state.travel, &self.build);
        let travel = before.within(self.suspension.droop, self.suspension.bump);
        let free = self.suspension.free_travel(travel, bar[0]);
        let hub = chassis.rotation * (build.mount.position - chassis.local_centre) + axle * build.offset + up * travel;
        let disc = Disc {
            centre: chassis.centre + hub,
            up,
            axle,
            radius: build.radius,
            half_width: build.half_width,
            is_ball: build.is_ball,
        };
        let [mut ground, wall] = self.meet(&disc, moment, (travel - free).max(0.0), touching);
        if let Some((contact, neighbour)) = &mut ground {
            contact.depth += moment.surroundings.neighbours[*neighbour].bump_at(disc.centre + contact.arm);
        }

        work.support = None;
        self.state.travel = free;
        if let Some((contact, neighbour)) = ground.filter(|(contact, _)| travel + contact.depth > free) {
            self.state.travel = travel + contact.depth;
            let arm = hub + up * contact.depth + contact.arm;
            work.support = self.bear(chassis, moment, (contact, neighbour), (arm, work.axes), before, bar);
        }
        if work.support.is_none() {
            (self.state.spring_force, self.state.jacking, self.state.tread) = (0.0, 0.0, Default::default());
        }
        self.state.is_continuous = true;
        match wall.filter(|(contact, _)| contact.depth > 0.0) {
            // It has come down on what was its top.
            Some((contact, _)) if work.support.is_none() && contact.normal.dot(up) < -0.8 => self.turn_over(),
            Some((contact, neighbour)) => {
                let neighbour = &moment.surroundings.neighbours[neighbour];
                self.lean_on(chassis, moment, (contact, neighbour), hub + contact.arm, work.support.is_none(), presses)
            }
            None => self.state.wall_force = 0.0,
        }
    }

    /// The ground and the wall that matter most, each with its neighbour. It can drop by `slack`.
    #[inline]
    fn meet(&self, disc: &Disc, moment: &Moment, slack: f32, touching: &mut Touching) -> [Option<(Contact, usize)>; 2] {
        let (mut firmest, touch_gap) = ([None::<(Contact, usize)>; 2], TOUCH_GAP * disc.radius);
        if let Some((face, neighbour)) = moment.surroundings.open_ground(&self.pieces, moment.seconds)
            && let Some(contact) = disc.meet_open_ground(face)
        {
            let ground = &moment.surroundings.neighbours[neighbour];
            if touching.is_empty() && contact.depth > -touch_gap && self.build.can_touch && ground.can_touch {
                touching.push(ground.part);
            }
            return [Some((contact, neighbour)), None];
        }
        for piece in &moment.surroundings.pieces[self.pieces.clone()] {
            let contacts = moment.surroundings.meet(piece, disc, moment.seconds, slack + touch_gap);
            let neighbour = &moment.surroundings.neighbours[piece.neighbour];
            for mut contact in [contacts.ground, contacts.wall].into_iter().flatten() {
                if contact.depth > -touch_gap
                    && self.build.can_touch
                    && neighbour.can_touch
                    && !touching.contains(&neighbour.part)
                {
                    touching.push(neighbour.part);
                }
                match piece.firmness {
                    Firmness::Phantom => continue,
                    Firmness::Obstacle if contact.is_ground => {
                        contact =
                            Contact { depth: contact.depth * contact.normal.dot(disc.up), is_ground: false, ..contact }
                    }
                    _ => {}
                }
                let kept = &mut firmest[usize::from(!contact.is_ground)];
                if kept.is_none_or(|(kept, _)| contact.depth > kept.depth) {
                    *kept = Some((contact, piece.neighbour));
                }
            }
        }
        firmest
    }

    /// Loads the spring, whose travel was `before`, and begins to bend the tread. Nothing if it carries no load.
    #[inline]
    fn bear(
        &mut self,
        chassis: &Chassis,
        moment: &Moment,
        (contact, neighbour): (Contact, usize),
        (arm, [up, axle]): (Vec3, [Vec3; 2]),
        before: f32,
        bar: [f32; 2],
    ) -> Option<Support> {
        let (ground, normal, state) = (&moment.surroundings.neighbours[neighbour], contact.normal, &mut self.state);
        let mut velocity = chassis.velocity.at(arm) - ground.velocity_at(chassis.centre + arm, moment.seconds);
        let steepness = 1.0 / normal.dot(up);
        let closing = -velocity.dot(normal) * steepness;
        // Ground that appears inside the wheel did not hit it at any speed.
        let fastest = 3.0 * velocity.length() + 0.1;
        let speed = if state.is_continuous { ((state.travel - before) / SUBSTEP).min(fastest) } else { closing };
        let speed = speed - chassis.acceleration.at(arm).dot(normal) * steepness * SUBSTEP;
        let stroke = Stroke { position: state.travel + closing.min(speed) * SUBSTEP, speed };
        state.spring_force = self.suspension.force(stroke, bar, state.spring_force, self.mobility[0]);
        // The spring takes all that is along it, which on an edge includes some of the tyre's own force.
        let load = (state.spring_force - state.jacking.within(-0.8 * state.spring_force, 0.8 * state.spring_force))
            * steepness;
        if load <= 0.0 {
            return None;
        }
        if state.travel < self.suspension.bump {
            velocity += up * closing;
        }
        let along = axle.cross(normal).normalize();
        let (across, sine) = (normal.cross(along), -axle.dot(normal));
        let footprint = Footprint {
            load,
            relative_load: if moment.mean_load > 0.0 { load / moment.mean_load } else { 1.0 },
            ground_grip: ground.grip,
            velocity: Vec2::new(velocity.dot(along), velocity.dot(across)),
            lean: sine * (1.0 + sine * sine * (1.0 / 6.0 + 0.1 * sine * sine)),
            radius: self.build.radius,
            mobility: self.mobility[1],
        };
        self.tyre = self.own_tyre.on(&ground.material);
        let bending = state.tread.begin(&self.tyre, &footprint, state.spin * self.build.radius);
        Some(Support {
            neighbour,
            normal,
            along,
            across,
            arm,
            reach: contact.arm,
            load,
            velocity: footprint.velocity,
            bending,
        })
    }

    fn turn_over(&mut self) {
        self.state.travel = -self.position() * self.state.side;
        (self.state.side, self.state.is_continuous) = (-self.state.side, false);
        self.suspension.turn_over();
    }

    /// Presses on a wall, which the spring cannot give way to.
    fn lean_on(
        &mut self,
        chassis: &mut Chassis,
        moment: &Moment,
        (contact, wall): (Contact, &Neighbour),
        arm: Vec3,
        rubs: bool,
        presses: &mut Vec<Press>,
    ) {
        let velocity = chassis.velocity.at(arm) - wall.velocity_at(chassis.centre + arm, moment.seconds);
        let speed = -(velocity + chassis.acceleration.at(arm) * SUBSTEP).dot(contact.normal);
        // The wall is taken to stand still for the tick, so a light one must be pushed no harder than would get it clear.
        let mass = self.sprung_mass + self.build.mass.mass();
        let (stop, mass) = match wall.mass / 12.0 {
            light if light < mass => (Stop::new(light, self.build.radius / 2.0), light),
            _ => (self.stop, mass),
        };
        let stroke = Stroke { position: contact.depth + speed * SUBSTEP, speed };
        self.state.wall_force = stop.force(stroke, self.state.wall_force, self.mobility[0].max(self.mobility[1]));
        let mut force = contact.normal * self.state.wall_force;
        if rubs {
            let stopping =
                velocity.reject_from_normalized(contact.normal) * (0.5 * mass.min(1.0 / self.mobility[1]) / SUBSTEP);
            force -= stopping.clamp_length_max(SIDEWALL_FRICTION * self.state.wall_force);
        }
        chassis.load.add_scaled(Twist::of_force(force, arm), 1.0);
        Press::add(presses, (wall, moment.seconds), self.build.joint, chassis.centre + arm, force, 0.0);
        if rubs {
            self.state.report.ground = Some(wall.part);
            self.state.report.load += self.state.wall_force / SUBSTEPS as f32;
        }
    }

    /// Spins it by all but its motor, its brake and the drivetrain. The tread's stiffness counts as inertia, which is what
    /// keeps a light wheel steady.
    #[inline]
    fn begin_spin(&mut self, work: &mut Work, is_puppet: bool) -> (Rotor, Rolling) {
        let (radius, controls) = (self.build.radius, &self.controls);
        let (mut torque, mut inertia) = (controls.drive_torque + self.extra_torque, self.build.inertia);
        let (mut rolling, mut resistance) = (Rolling::default(), 0.0);
        (work.spin_before, work.brake_goal) = (self.state.spin, 0.0);
        if let Some(Support { bending, load, velocity, .. }) = &work.support {
            torque -= bending.force * radius;
            inertia += bending.stiffness * radius * radius * SUBSTEP;
            resistance = self.tyre.rolling_resistance * load * radius;
            let spare = self.state.tread.spare_slip_ratio(&self.tyre) * velocity.x.abs().max(ANTI_LOCK_SPEED);
            rolling = Rolling { free_spin: Some(velocity.x / radius), spare_spin: spare / radius };
            if controls.has_anti_lock && controls.brake_torque > 0.0 && velocity.x.abs() > ANTI_LOCK_SPEED {
                work.brake_goal = (velocity.x - spare.min(velocity.x.abs()).copysign(velocity.x)) / radius;
            }
        }
        work.most_braking = (controls.brake_torque + resistance) * SUBSTEP;
        let softness = if is_puppet { 0.0 } else { 1.0 / inertia };
        let (state, most_driving) = (&mut self.state, controls.motor_torque * SUBSTEP);
        state.motor_impulse = state.motor_impulse.within(-most_driving, most_driving);
        state.brake_impulse = state.brake_impulse.within(-work.most_braking, work.most_braking);
        let spin = state.spin + (torque * SUBSTEP + state.motor_impulse + state.brake_impulse) * softness;
        (Rotor { spin, softness }, rolling)
    }

    /// One pass over its motor and its brake.
    #[inline]
    fn hold(&mut self, work: &Work, rotor: &mut Rotor) {
        if rotor.softness == 0.0 {
            return;
        }
        let mut bring = |impulse: &mut f32, goal: f32, least: f32, most: f32| {
            let total = (*impulse + (goal - rotor.spin) / rotor.softness).within(least, most);
            rotor.spin += (total - *impulse) * rotor.softness;
            *impulse = total;
        };
        let (driving, braking, goal) = (self.controls.motor_torque * SUBSTEP, work.most_braking, work.brake_goal);
        if driving > 0.0 {
            bring(&mut self.state.motor_impulse, self.controls.motor_spin, -driving, driving);
        }
        // An eased brake only ever slows the wheel.
        bring(
            &mut self.state.brake_impulse,
            goal,
            if goal < 0.0 { 0.0 } else { -braking },
            if goal > 0.0 { 0.0 } else { braking },
        );
    }

    /// Takes its new spin, and pushes the chassis and the ground.
    #[inline]
    fn push(&mut self, work: &Work, spin: f32, chassis: &mut Chassis, moment: &Moment, presses: &mut Vec<Press>) {
        self.set_spin(spin);
        self.roll(SUBSTEP);
        let ([up, axle], state, radius) = (work.axes, &mut self.state, self.build.radius);
        let most = MOST_REACTION * moment.mean_load.max(10.0 * self.sprung_mass) * radius;
        chassis.load.angular -=
            axle * (self.build.inertia * (state.spin - work.spin_before) / SUBSTEP).within(-most, most);
        let Some(support) = &work.support else {
            state.report.contact = up * -radius;
            return;
        };
        let grip = state.tread.finish(&self.tyre, &support.bending, state.spin * radius);
        let sideways = support.along * grip.x + support.across * grip.y;
        let force = support.normal * support.load + sideways;
        state.jacking = if state.travel < self.suspension.bump { sideways.dot(up) } else { 0.0 };
        chassis.load.add_scaled(Twist::of_force(force, support.arm), 1.0);
        let ground = &moment.surroundings.neighbours[support.neighbour];
        if ground.moving_body.is_some() {
            Press::add(
                presses,
                (ground, moment.seconds),
                self.build.joint,
                chassis.centre + support.arm,
                force,
                self.felt_mass(),
            );
        }

        let report = &mut self.state.report;
        report.load += support.load / SUBSTEPS as f32;
        report.force += force / SUBSTEPS as f32;
        (report.ground, report.material, report.contact) = (Some(ground.part), Some(ground.material.id), support.reach);
        if moment.seconds > DT - 1.5 * SUBSTEP {
            let rim_speed = self.state.spin * radius;
            report.slide = (Vec2::X * rim_speed - support.velocity).length();
            report.way = if support.velocity.x.abs() > 0.01 { support.velocity.x } else { rim_speed }.signum();
            let acts_at = support.reach + axle * self.build.offset
                - support.along * (report.way * self.state.tread.trail(&self.tyre) * radius);
            report.aligning_torque = acts_at.cross(sideways).dot(up);
        }
    }

    /// The mass that loose ground has to have at least, for this wheel not to shake it.
    fn felt_mass(&self) -> f32 {
        let mass = self.sprung_mass + self.build.mass.mass();
        // The tread alone is as stiff as this.
        let gain = (self.suspension.gain_per_tick() / mass).max(0.6);
        mass * gain / (1.0 + gain)
    }
}
