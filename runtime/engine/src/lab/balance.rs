//! How a car corners: a small step of steering, and then a steady turn that tightens until one end lets go.

use glam::Vec3;
use skidpad_core::classes::{Game, WheelConstraint};
use skidpad_core::{DT, InstanceId, TICK_RATE, ticks_in};

use super::cruise::Cruise;
use super::figures::Found;
use super::rig::{Rig, Sample, TIME_LIMIT, Tried};
use super::wheels_of;

const SECOND: usize = TICK_RATE as usize;
/// The share of a g that the step of steering aims for, and that the turn gains in each second.
const SMALL_STEP: f32 = 0.15;
const TIGHTENING: f32 = 0.06;
/// Radians of slide past which a turn is not steady.
const STEADY_SLIDE: f32 = 0.45;
/// Degrees more or less of extra steering, on the way to the limit, within which a car is neutral.
const NEUTRAL: f32 = 0.15;
/// Degrees of slip under which both ends are still holding on.
const GRIPPING: f32 = 1.0;

const NO_AXLES: &str = "it has no WheelConstraints both ahead of its middle and behind it";
const NO_TURN: &str = "it does not turn when it is steered";

/// A car's own wheels, without those of a trailer.
pub struct Axles {
    /// The WheelConstraints at the front, and at the rear.
    ends: [Vec<InstanceId>; 2],
    /// How far ahead of the centre of mass the front is, and how far behind it the rear.
    arms: [f32; 2],
}

impl Axles {
    /// `rest` is the car as it is now.
    pub fn of(rig: &Rig, rest: Sample) -> Found<Self> {
        let (tree, stage) = (rig.engine.tree(), rig.engine.stage.borrow());
        let body_of = |part| stage.physics.lead_part(part).map(|(lead, _)| lead);
        let placed = wheels_of(&tree, tree.assembly(rig.seat).into_iter()).into_iter().filter_map(|wheel| {
            let [(_, chassis), (hub, _)] = tree.joint_ends(wheel)?;
            let ahead = -rest.frame.point_to_object_space(tree.world_frame(hub).position).z;
            Some((wheel, ahead, body_of(chassis) == body_of(rig.seat)))
        });
        let mut placed = Vec::from_iter(placed);
        // What is behind all of the body's own wheels, and on another body, is towed.
        let own = Vec::from_iter(placed.iter().filter(|(.., is_own)| *is_own).map(|&(_, ahead, _)| ahead));
        let [last, first] = [f32::min, f32::max].map(|pick| own.iter().copied().reduce(pick).unwrap_or(0.0));
        placed.retain(|&(_, ahead, is_own)| is_own || first - last < 0.01 || ahead >= last);
        let middle = placed.iter().map(|(_, ahead, _)| ahead).sum::<f32>() / placed.len() as f32;
        let (front, rear): (Vec<_>, Vec<_>) = placed.into_iter().partition(|&(_, ahead, _)| ahead > middle + 1e-3);
        if front.is_empty() || rear.is_empty() {
            return Err(NO_AXLES);
        }
        let mean =
            |end: &[(InstanceId, f32, bool)]| end.iter().map(|(_, ahead, _)| ahead).sum::<f32>() / end.len() as f32;
        Ok(Self {
            arms: [mean(&front), -mean(&rear)],
            ends: [front, rear].map(|end| end.into_iter().map(|(wheel, ..)| wheel).collect()),
        })
    }

    /// What the ground bears at the front and at the rear.
    pub fn loads(&self, rig: &Rig) -> [f32; 2] {
        let load = |&wheel: &InstanceId| {
            let is_alive = rig.engine.tree().is_alive(wheel);
            is_alive.then(|| rig.engine.read_live(wheel, WheelConstraint::load).get::<f64>()).flatten()
        };
        self.ends.each_ref().map(|end| end.iter().filter_map(load).sum::<f64>() as f32)
    }

    /// Radians by which the front and the rear point to the right of where they go.
    fn slips(&self, rig: &Rig, sample: Sample) -> [f32; 2] {
        let tree = rig.engine.tree();
        let (ahead, across) = (sample.speed() * sample.slide().cos(), sample.speed() * sample.slide().sin());
        let flat = |way: Vec3| way.with_y(0.0).normalize_or_zero();
        // It is read from the axle itself, so that any way of steering counts.
        let steer = |&wheel: &InstanceId| {
            let axle = tree.world_frame(tree.is_alive(wheel).then(|| tree.joint_ends(wheel))??[1].0).right();
            Some((-axle.dot(flat(sample.frame.look())) / axle.dot(flat(sample.frame.right()))).atan())
        };
        [(0, self.arms[0]), (1, -self.arms[1])].map(|(end, arm)| {
            let steer = self.ends[end].iter().filter_map(steer).sum::<f32>() / self.ends[end].len() as f32;
            steer - (across + sample.yaw_rate * arm).atan2(ahead)
        })
    }
}

/// One tick of a turn.
#[derive(Clone, Copy, Default)]
struct Point {
    /// Towards the middle of the turn, in m/s².
    acceleration: f32,
    /// Degrees at the front and at the rear.
    slips: [f32; 2],
}

impl Point {
    /// The steering beyond what the path's own bend takes.
    fn extra_steering(&self) -> f32 {
        self.slips[0] - self.slips[1]
    }
}

pub struct Cornering {
    pub response_time: Found,
    pub most_acceleration: Found,
    /// Degrees for each g.
    pub gradient: Found,
    /// 1 for understeer, 0 for neutral and -1 for oversteer.
    pub balance: Found,
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

fn steady_yaw_rate(samples: &[Sample]) -> f32 {
    mean(samples[samples.len() - SECOND / 2..].iter().map(|sample| sample.yaw_rate))
}

impl Cornering {
    fn missing(why: &'static str) -> Self {
        Self { response_time: Err(why), most_acceleration: Err(why), gradient: Err(why), balance: Err(why) }
    }

    /// At that speed. `top` is about its top speed.
    pub fn measure(rig: &mut Rig, axles: &Found<Axles>, speed: f32, top: f32) -> Tried<Self> {
        let gravity = rig.engine.tree().float(rig.engine.tree().game(), Game::gravity).abs().max(0.1);
        let mut cruise = Cruise::settle(rig, speed, top)?;
        if !(0.7..1.3).contains(&(cruise.speed() / speed)) {
            return Ok(Self::missing("it cannot be held at a steady speed in a straight line"));
        }
        // How much acceleration the steering is worth differs a thousandfold from car to car, so it is felt for.
        let (mut steer, mut worth) = (0.004, 0.0);
        for _ in 0..6 {
            worth = steady_yaw_rate(&cruise.hold(rig, steer, 2.0)?).abs() * speed / steer;
            if worth * steer > 0.2 * SMALL_STEP * gravity || steer >= 0.25 {
                break;
            }
            steer = (3.0 * steer).min(0.25);
        }
        if worth < 0.005 * speed * speed / 20.0 {
            return Ok(Self::missing(NO_TURN));
        }
        let before = steady_yaw_rate(&cruise.hold(rig, 0.0, 2.5)?);
        let step = cruise.hold(rig, (SMALL_STEP * gravity / worth).min(0.3), 3.0)?;
        let response_time = response_time(&step, before);

        let mut cruise = Cruise::settle(rig, speed, top)?;
        let (points, ending) = tighten(rig, &mut cruise, axles, (TIGHTENING * gravity / worth).min(0.06))?;
        let most = points.iter().map(|point| point.acceleration).reduce(f32::max);
        let Some(most) = most.filter(|&most| most > 0.0) else {
            return Ok(Self { response_time, ..Self::missing("it holds no steady turn at that speed") });
        };
        let rising = &points[..=points.iter().position(|point| point.acceleration >= 0.98 * most).unwrap_or(0)];
        let has_axles = axles.as_ref().map_err(|why| *why);
        Ok(Self {
            response_time,
            most_acceleration: Ok(most),
            gradient: has_axles.and_then(|_| gradient(rising, most)).map(|slope| slope * gravity),
            balance: has_axles.and_then(|_| balance(rising, ending)),
        })
    }
}

fn response_time(step: &[Sample], before: f32) -> Found {
    let change = steady_yaw_rate(step) - before;
    let shares = Vec::from_iter([0.0].into_iter().chain(step.iter().map(|sample| (sample.yaw_rate - before) / change)));
    if step.iter().any(|sample| sample.is_sideways() || sample.has_overturned()) {
        return Err("a small step of steering spins or rolls it");
    }
    let index = shares.iter().position(|&share| share >= 0.9).ok_or(NO_TURN)?;
    Ok((index as f32 - (shares[index] - 0.9) / (shares[index] - shares[index - 1])) * DT)
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    FullLock,
    PastThePeak,
    Slid,
    Rolled,
}

/// Winds on `rate` of full lock a second, and more as that stops helping. Each point is the mean of half a second.
fn tighten(rig: &mut Rig, cruise: &mut Cruise, axles: &Found<Axles>, rate: f32) -> Tried<(Vec<Point>, Ending)> {
    let (mut ticks, mut points) = (Vec::<Point>::new(), Vec::<Point>::new());
    let (mut steer, mut most, mut last) = (0.0_f32, 0.0_f32, cruise.step(rig, 0.0)?);
    for _ in 0..ticks_in(TIME_LIMIT.into()) {
        steer += rate.max(0.07 * steer) * DT;
        let now = cruise.step(rig, steer.min(1.0))?;
        if now.has_overturned() || now.roll_degrees() > 30.0 {
            cruise.hold(rig, steer.min(1.0), 2.0)?;
            return Ok((points, Ending::Rolled));
        }
        if now.slide().abs() > STEADY_SLIDE
            && now.speed() > 5.0_f32.min(last.speed() / 2.0)
            && axles.as_ref().is_ok_and(|axles| axles.slips(rig, now)[1].abs() > STEADY_SLIDE)
        {
            // To see whether that becomes a spin.
            cruise.hold(rig, steer.min(1.0), 2.0)?;
            return Ok((points, Ending::Slid));
        }
        // Some controllers, such as one that steers its rear wheels, turn the other way.
        let (way, right) = (now.yaw_rate.signum(), now.velocity.with_y(0.0).normalize_or_zero().cross(Vec3::Y));
        let slips = axles.as_ref().map_or([0.0; 2], |axles| axles.slips(rig, now).map(|slip| way * slip.to_degrees()));
        ticks.push(Point { acceleration: way * (now.velocity - last.velocity).dot(right) / DT, slips });
        last = now;
        let Some(recent) = ticks.last_chunk::<{ SECOND / 2 }>() else { continue };
        let acceleration = mean(recent.iter().map(|tick| tick.acceleration));
        points.push(Point { acceleration, slips: [0, 1].map(|end| mean(recent.iter().map(|tick| tick.slips[end]))) });
        most = most.max(acceleration);
        if steer > 1.15 {
            break;
        }
        if acceleration < 0.9 * most && points.len() > 5 * SECOND {
            cruise.hold(rig, steer.min(1.0), 2.0)?;
            return Ok((points, Ending::PastThePeak));
        }
    }
    Ok((points, Ending::FullLock))
}

/// The slope of the line that best fits the extra steering, between 0.1 and 0.4 of the limit.
fn gradient(rising: &[Point], most: f32) -> Found {
    let gentle = Vec::from_iter(rising.iter().filter(|point| (0.1..=0.4).contains(&(point.acceleration / most))));
    if gentle.len() < 5 {
        return Err("it reaches its limit too suddenly");
    }
    let middle = mean(gentle.iter().map(|point| point.acceleration));
    let moment =
        |of: fn(&Point) -> f32| gentle.iter().map(|point| (point.acceleration - middle) * of(point)).sum::<f32>();
    Ok(moment(Point::extra_steering) / moment(|point| point.acceleration))
}

/// Whether the last of the grip takes more steering or less.
fn balance(rising: &[Point], ending: Ending) -> Found {
    let limit = rising[rising.len() - 1];
    let near = rising.iter().find(|point| point.acceleration >= 0.8 * limit.acceleration).unwrap_or(&limit);
    let (more, is_gripping) =
        (limit.extra_steering() - near.extra_steering(), limit.slips.iter().all(|slip| slip.abs() < GRIPPING));
    match ending {
        Ending::Rolled => Err("it rolls over before either end lets go"),
        Ending::FullLock if is_gripping => Err("full lock is not enough to make either end let go"),
        _ if more > NEUTRAL => Ok(1.0),
        Ending::Slid => Ok(-1.0),
        _ if more < -NEUTRAL => Ok(-1.0),
        _ => Ok(0.0),
    }
}
