//! An Aircraft's and a Helicopter's manoeuvres.

use glam::Vec3;
use skidpad_core::classes::{Game, Part};
use skidpad_core::{CFrame, DT, ticks_in};

use super::figures::{Found, Sheet};
use super::rig::{Rig, Sample, TIME_LIMIT, Tried, mean};

/// It has lifted off when it last left the first of these heights on its way to the second.
const HEIGHTS: (f32, f32) = (0.05, 2.0);
/// Radians that the nose is raised by for the take-off.
const ROTATION: f32 = 0.2;
/// Multiples of the stall speed: to raise the nose at, to land at, and those among which it looks for its best climb and glide.
const ROTATING: f32 = 1.1;
const LANDING: f32 = 1.2;
const TRIED: [f32; 6] = [1.2, 1.35, 1.5, 1.65, 1.8, 2.0];
/// The share of `maxSpeed` that it is rolled at.
const ROLLING: f32 = 0.8;
/// Metres over the ground at which it is let go. The world has no ceiling, and the air does not thin.
const ALTITUDE: f32 = 3000.0;

/// Keeps the wings level, and the nose where it is asked for, with the stick alone.
struct Pilot<'a> {
    rig: &'a mut Rig,
    gravity: f32,
    last: Sample,
    /// The stick that holds the nose still.
    trim: f32,
}

fn pitch_of(sample: &Sample) -> f32 {
    sample.frame.look().y.clamp(-1.0, 1.0).asin()
}

impl<'a> Pilot<'a> {
    fn new(rig: &'a mut Rig, lever: f32) -> Tried<Self> {
        let gravity = rig.engine.tree().float(rig.engine.tree().game(), Game::gravity).max(0.1);
        rig.work(|controls| (controls.lever, controls.handbrake) = (Some(lever.into()), 0.0));
        Ok(Self { last: rig.step(0.0, 0.0)?, rig, gravity, trim: 0.0 })
    }

    /// Lets it go in level flight.
    fn aloft(rig: &'a mut Rig, speed: f32, lever: f32) -> Tried<Self> {
        rig.launch(CFrame::at(Vec3::Y * ALTITUDE), speed);
        Self::new(rig, lever)
    }

    fn hold_pitch(&mut self, goal: f32) -> Tried<Sample> {
        let spin = self.rig.engine.tree().get(self.rig.seat, Part::angularVelocity);
        let (frame, short) = (self.last.frame, goal.clamp(-0.7, 0.7) - pitch_of(&self.last));
        self.trim = (self.trim + 2.0 * short * DT).clamp(-1.0, 1.0);
        let back = self.trim + 4.0 * short - 0.7 * spin.dot(frame.right());
        self.last = self.rig.step(-back, 1.5 * frame.right().y)?;
        Ok(self.last)
    }

    /// Flies along a slope of that many radians.
    fn hold_path(&mut self, goal: f32) -> Tried<Sample> {
        let path = self.last.velocity.normalize_or_zero().y.asin();
        self.hold_pitch(pitch_of(&self.last) + (goal - path).clamp(-0.2, 0.2))
    }

    /// The height that it would have with its speed turned to height.
    fn energy(&self) -> f32 {
        self.last.frame.position.y + self.last.velocity.length_squared() / (2.0 * self.gravity)
    }

    /// Holds a speed by climbing or diving. Returns the metres a second of energy that it then gains.
    fn climb_at(&mut self, speed: f32) -> Tried<f32> {
        let (mut rise, mut rises) = (0.0, Vec::new());
        for _ in 0..ticks_in(16.0) {
            let before = self.energy();
            let now = self.hold_path(rise / speed + 0.3 * (self.last.velocity.length() - speed) / self.gravity)?;
            rises.push((self.energy() - before) / DT * speed / now.velocity.length());
            rise += (rises[rises.len() - 1] - rise) * DT;
        }
        Ok(mean(rises[rises.len() / 2..].iter().copied()))
    }
}

/// With the engine off it is held level while it slows. Lift goes with the square of speed, so each moment says what
/// speed would just carry its weight at that angle.
fn stall_speed(rig: &mut Rig, from: f32) -> Tried<Found> {
    let (mut pilot, mut slowest) = (Pilot::aloft(rig, from, 0.0)?, f32::MAX);
    for tick in 0..ticks_in(2.0 * f64::from(TIME_LIMIT)) {
        let before = pilot.last.velocity;
        let now = pilot.hold_path(0.0)?;
        let pull = (now.velocity - before) / DT + Vec3::Y * pilot.gravity;
        let load = pull.reject_from(now.velocity).length() / pilot.gravity;
        slowest = slowest.min(now.velocity.length() / load.sqrt());
        if tick > ticks_in(3.0) && now.velocity.normalize_or_zero().y < -0.15 {
            break;
        }
    }
    Ok(Some(slowest).filter(|&speed| speed < from).ok_or("it cannot fly level at 0.7 of its maxSpeed"))
}

/// The speed and the distance at which it leaves the ground.
fn take_off(rig: &mut Rig, stall: f32) -> Tried<Found<[f32; 2]>> {
    rig.work(|controls| controls.lever = Some(0.0));
    rig.reset()?;
    let (mut pilot, mut run, mut lift_off) = (Pilot::new(rig, 1.0)?, 0.0, [0.0; 2]);
    for _ in 0..ticks_in(TIME_LIMIT.into()) {
        if pilot.last.speed() < ROTATING * stall {
            pilot.last = pilot.rig.step(0.0, 0.0)?;
        } else {
            pilot.hold_pitch(ROTATION)?;
        }
        run += pilot.last.speed() * DT;
        match pilot.rig.clearance() {
            height if height > HEIGHTS.1 => return Ok(Ok(lift_off)),
            height if height < HEIGHTS.0 => lift_off = [pilot.last.speed(), run],
            _ => {}
        }
    }
    Ok(Err("it does not leave the ground in 60 s"))
}

fn landing_roll(rig: &mut Rig, stall: f32) -> Tried<Found> {
    rig.launch(CFrame::IDENTITY, LANDING * stall);
    rig.work(|controls| (controls.lever, controls.handbrake) = (Some(0.0), 1.0));
    let mut distance = 0.0;
    for _ in 0..ticks_in(TIME_LIMIT.into()) {
        let now = rig.step(0.0, 0.0)?;
        distance += now.speed() * DT;
        if now.has_overturned() || now.speed() < 0.2 {
            return Ok(if now.has_overturned() { Err("it turns over under braking") } else { Ok(distance) });
        }
    }
    Ok(Err("it is still rolling after 60 s on its brakes"))
}

fn roll_rate(rig: &mut Rig, speed: f32) -> Tried<f32> {
    let (pilot, mut fastest) = (Pilot::aloft(rig, speed, 0.7)?, 0.0_f32);
    for _ in 0..ticks_in(2.0) {
        let look = pilot.rig.step(0.0, 1.0)?.frame.look();
        fastest = fastest.max(pilot.rig.engine.tree().get(pilot.rig.seat, Part::angularVelocity).dot(look));
    }
    Ok(fastest.to_degrees())
}

/// The best of a figure that depends on the speed and its rate of climb, and the speed that gives it.
fn best(rig: &mut Rig, stall: f32, lever: f32, figure: fn(f32, f32) -> f32) -> Tried<[f32; 2]> {
    let mut best = [f32::MIN, 0.0];
    for speed in TRIED.map(|share| share * stall) {
        let own = figure(speed, Pilot::aloft(rig, speed, lever)?.climb_at(speed)?);
        best = if own > best[0] { [own, speed] } else { best };
    }
    Ok(best)
}

pub fn measure(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    rig.reset()?;
    let most = rig.seat_numbers[0].min(400.0) as f32;
    let stall = stall_speed(rig, 0.7 * most)??;
    let mut pilot = Pilot::aloft(rig, 0.95 * most, 1.0)?;
    (0..ticks_in(TIME_LIMIT.into())).try_for_each(|_| pilot.hold_path(0.0).map(drop))?;
    let top_speed = pilot.last.velocity.length();
    let [climb, climb_speed] = best(rig, stall, 1.0, |_, rise| rise)?;
    let [glide, glide_speed] = best(rig, stall, 0.0, |speed, rise| (speed * speed - rise * rise).sqrt() / -rise)?;
    let (roll, lift_off) = (roll_rate(rig, ROLLING * most)?, take_off(rig, stall)?);

    sheet.known("stallSpeed", "m/s", stall);
    sheet.known("topSpeed", "m/s", top_speed);
    sheet.number("takeOffSpeed", "m/s", lift_off.map(|[speed, _]| speed));
    sheet.number("takeOffRun", "m", lift_off.map(|[_, run]| run));
    sheet.known("bestClimb", "m/s", climb);
    sheet.known("bestClimbSpeed", "m/s", climb_speed);
    sheet.known("glideRatio", "", glide);
    sheet.known("glideSpeed", "m/s", glide_speed);
    sheet.known("rollRate", "degrees/s", roll);
    sheet.number("landingRoll", "m", landing_roll(rig, stall)?);
    Ok(())
}

pub fn measure_helicopter(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    let steady = |samples: Vec<Sample>, of: fn(&Sample) -> f32| mean(samples[samples.len() * 4 / 5..].iter().map(of));
    rig.reset()?;
    rig.work(|controls| controls.lever = Some(1.0));
    let climb = steady(rig.hold(0.0, 0.0, 15.0)?, |sample| sample.velocity.y);
    if rig.clearance() < HEIGHTS.1 {
        return Err("does not leave the ground with its lever full on".into());
    }
    rig.launch(CFrame::at(Vec3::Y * ALTITUDE), 0.0);
    rig.work(|controls| (controls.lever, controls.rudder) = (Some(0.5), 1.0));
    let turn = steady(rig.hold(0.0, 0.0, 5.0)?, |sample| sample.yaw_rate);
    rig.work(|controls| controls.rudder = 0.0);
    rig.hold(0.0, 0.0, 3.0)?;
    let sprint = rig.reach_top_speed(1.0)?;
    let (top, slowing) = (super::rig::top_speed(&sprint)?, rig.hold(0.0, 0.0, TIME_LIMIT)?);
    let stopped =
        slowing.iter().position(|sample| sample.speed() < 0.5).ok_or("it does not come to a hover, hands off");

    sheet.known("topSpeed", "m/s", top);
    sheet.known("timeTo90Percent", "s", super::rig::time_to(&sprint, 0.9 * top).unwrap_or_default());
    sheet.known("climbRate", "m/s", climb);
    sheet.known("turnRate", "degrees/s", turn.to_degrees());
    sheet.number(
        "stoppingDistance",
        "m",
        stopped.map(|end| slowing[..end].iter().map(Sample::speed).sum::<f32>() * DT),
    );
    Ok(())
}
