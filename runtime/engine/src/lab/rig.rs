//! A vehicle on open ground or water, with a bot in its seat.

use std::rc::Rc;

use glam::{Quat, Vec3};
use skidpad_core::classes::{Game, Part, Players, Seat, Spatial, Water};
use skidpad_core::{CFrame, Class, Console, DT, InstanceId, TICK_RATE, Tree, Value, ticks_in};

use super::figures::Found;
use super::vehicle::{self, Choice, Kind};
use super::{SEAT_NUMBERS, Setup};
use crate::{DriverInput, Engine, Input};

/// No part of a manoeuvre lasts longer than this many seconds.
pub const TIME_LIMIT: f32 = 60.0;
/// The proving ground is a square this wide, and this far over everything else.
const GROUND_SIDE: f32 = 40_000.0;
const HEADROOM: f32 = 60.0;
const DEPTH: f32 = 50.0;

pub const ROLLS: &str = "it rolls over in that turn";
const NEVER_STOPS: &str = "it is still moving after 60 s of full reverse";
const RUNS_STRAIGHT: &str = "it hardly turns at full lock";

/// Why the vehicle cannot be measured, as the rest of a sentence that starts with its name.
pub type Tried<T> = Result<T, String>;

/// The vehicle after one tick.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The seat's rotation, at the centre of mass.
    pub frame: CFrame,
    pub velocity: Vec3,
    /// Radians a second to the right.
    pub yaw_rate: f32,
}

impl Sample {
    pub fn speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }

    pub fn roll_degrees(&self) -> f32 {
        self.frame.right().y.clamp(-1.0, 1.0).asin().to_degrees().abs()
    }

    /// Radians from where it points to where it goes, to the right.
    pub fn slide(&self) -> f32 {
        let flat = |way: Vec3| way.with_y(0.0).normalize_or_zero();
        self.velocity.dot(flat(self.frame.right())).atan2(self.velocity.dot(flat(self.frame.look())))
    }

    /// Whether it is going sideways, and not just slowly or backwards. A spin passes through that.
    pub fn is_sideways(&self) -> bool {
        let across = self.slide().abs().to_degrees();
        (75.0..150.0).contains(&across) && self.speed() > 2.0 && !self.has_overturned()
    }

    pub fn has_overturned(&self) -> bool {
        self.frame.up().y < 0.2
    }
}

pub struct Rig {
    pub engine: Engine,
    pub name: String,
    pub kind: Kind,
    pub kind_without_wings: Kind,
    pub seat: InstanceId,
    pub seat_numbers: [f64; 3],
    /// The height of the ground or water.
    pub level: f32,
    /// In any manoeuvre so far.
    pub has_spun: bool,
    pub has_rolled: bool,
    pub ground: InstanceId,
    /// Where the place put its seat.
    pub home: Vec3,
    controls: DriverInput,
    bot: InstanceId,
    start: CFrame,
    /// The centre of mass, as the seat sees it.
    centre: Vec3,
}

pub fn seat_numbers(tree: &Tree, seat: InstanceId) -> [f64; 3] {
    SEAT_NUMBERS.map(|member| member.property().and_then(|property| tree.read(seat, property).get()).unwrap_or(0.0))
}

impl Rig {
    /// Without a `kind`, what has a wing is taken for a plane.
    pub fn new(setup: &Setup, choice: &Choice, kind: Option<Kind>, console: Rc<dyn Console>) -> Result<Self, String> {
        let mut engine = setup.start(console)?;
        let players = engine.tree().players();
        let bot = engine.call(players, Players::addBot, "Test driver".into())?.get().ok_or("no bot could be added")?;
        let seat = engine.await_vehicle(choice)?;
        let (name, parts) = (vehicle::name_of(&engine.tree(), seat).to_owned(), engine.tree().assembly(seat));
        if let Some(&part) = parts.iter().find(|&&part| engine.tree().get(part, Part::anchored)) {
            return Err(format!(
                "{name} never moves: it is joined to {}, which is anchored",
                engine.tree().full_name(part)
            ));
        }
        setup.tweak(&mut engine, seat);
        let home = engine.tree().world_frame(seat).position;
        let kind_without_wings = vehicle::kind_without_wings(&engine, seat);
        let parts_now = engine.tree().assembly(seat);
        let has_wings = parts_now.iter().any(|&part| vehicle::has_wing(&engine.tree(), part));
        let kind = kind.or(Kind::tagged(&engine.tree(), seat)).unwrap_or(if has_wings {
            Kind::Plane
        } else {
            kind_without_wings
        });
        let (level, ground) = lay_ground(&mut engine, seat, kind)?;
        engine.take_seat(bot, seat).map_err(|why| format!("{name} {why}"))?;

        // It steers as with a wheel, so nothing smooths that as for keys.
        let controls = DriverInput { steer_is_analog: true, ..DriverInput::default() };
        engine.set_driver_input(bot, controls);
        let centre = engine.read_live(seat, Part::assemblyCenterOfMass).get().unwrap_or_default();
        let tree = engine.tree();
        let frame = tree.world_frame(seat);
        let (middle, size) = tree.bounds(frame, parts);
        let clearance = size.y / 2.0 - frame.point_to_object_space(middle.position).y + 0.01;
        let seat_numbers = seat_numbers(&tree, seat);
        drop(tree);
        let (start, centre) =
            (CFrame::new(Vec3::Y * (level + clearance), Quat::IDENTITY), frame.point_to_object_space(centre));
        Ok(Self {
            engine,
            name,
            kind,
            kind_without_wings,
            seat,
            seat_numbers,
            level,
            ground,
            home,
            controls,
            bot,
            start,
            centre,
            has_spun: false,
            has_rolled: false,
        })
    }

    /// Puts it back at the start, and lets it come to rest.
    pub fn reset(&mut self) -> Tried<()> {
        vehicle::relocate(&mut self.engine, self.seat, &[(self.start, Vec3::ZERO, Vec3::ZERO)]);
        match self.kind {
            // It sets off as soon as it has a pilot.
            Kind::Plane => self.hold(0.0, 0.0, 0.1),
            Kind::Boat => self.hold(0.0, 0.0, 6.0),
            _ => self.hold(0.0, 0.0, 2.0),
        }
        .map(drop)
    }

    /// Puts it that far from the start, and going ahead at that speed.
    pub fn launch(&mut self, offset: CFrame, speed: f32) {
        let frame = self.start * offset;
        vehicle::relocate(&mut self.engine, self.seat, &[(frame, frame.look() * speed, Vec3::ZERO)]);
    }

    /// Moves the controls that stay where they are put.
    pub fn work(&mut self, change: impl FnOnce(&mut DriverInput)) {
        change(&mut self.controls);
        self.engine.set_driver_input(self.bot, self.controls);
    }

    /// One tick with those inputs.
    pub fn step(&mut self, forward: f32, right: f32) -> Tried<Sample> {
        self.engine.set_input(self.bot, Input { forward: forward.into(), right: right.into(), ..Input::default() });
        self.engine.tick();
        let tree = self.engine.tree();
        if !tree.in_world(self.seat) || tree.get(self.seat, Seat::occupant).is_none() {
            return Err("was destroyed or lost its driver during a manoeuvre".into());
        }
        let frame = tree.world_frame(self.seat) * CFrame::at(self.centre);
        let yaw_rate = -tree.get(self.seat, Part::angularVelocity).y;
        let sample = Sample { frame, velocity: tree.velocity_at(self.seat, frame.position), yaw_rate };
        self.has_rolled |= sample.has_overturned();
        Ok(sample)
    }

    pub fn hold(&mut self, forward: f32, right: f32, seconds: f32) -> Tried<Vec<Sample>> {
        (0..ticks_in(seconds.into())).map(|_| self.step(forward, right)).collect()
    }

    /// Holds the throttle until the speed has stopped rising, or a car has spun.
    pub fn reach_top_speed(&mut self, forward: f32) -> Tried<Vec<Sample>> {
        let mut samples = self.hold(forward, 0.0, 2.0)?;
        loop {
            samples.extend(self.hold(forward, 0.0, 1.0)?);
            if self.kind == Kind::Car && samples.iter().rev().take(3 * TICK_RATE as usize).any(Sample::is_sideways) {
                self.has_spun = true;
                return Ok(samples);
            }
            let [before, now] = [2 * TICK_RATE as usize, 0].map(|age| samples[samples.len() - 1 - age].speed());
            if now < before * 1.002 + 1e-4 || samples.len() as f32 * DT >= TIME_LIMIT {
                return Ok(samples);
            }
        }
    }

    /// How far it goes under full reverse before it has stopped.
    pub fn brake(&mut self) -> Tried<Found> {
        let (way, mut distance) = (self.step(1.0, 0.0)?.velocity.with_y(0.0).normalize_or_zero(), 0.0);
        for _ in 0..ticks_in(TIME_LIMIT.into()) {
            let sample = self.step(-1.0, 0.0)?;
            distance += sample.speed() * DT;
            if self.kind == Kind::Car && sample.is_sideways() {
                self.has_spun = true;
                return Ok(Err("it spins under braking"));
            }
            if sample.velocity.dot(way) < 0.05 {
                return Ok(Ok(distance));
            }
        }
        Ok(Err(NEVER_STOPS))
    }

    /// The height of its lowest point over the ground or water.
    pub fn clearance(&self) -> f32 {
        let tree = self.engine.tree();
        let (middle, size) = tree.bounds(CFrame::IDENTITY, tree.assembly(self.seat));
        middle.position.y - size.y / 2.0 - self.level
    }
}

pub fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

/// The last speed of a run from rest.
pub fn top_speed(sprint: &[Sample]) -> Tried<f32> {
    sprint.last().map(Sample::speed).filter(|&top| top > 0.05).ok_or_else(never_moves)
}

/// When a run from rest first reached that speed.
pub fn time_to(sprint: &[Sample], speed: f32) -> Option<f32> {
    let index = sprint.iter().position(|sample| sample.speed() >= speed)?;
    let before = index.checked_sub(1).map_or(0.0, |index| sprint[index].speed());
    Some((index as f32 + (speed - before) / (sprint[index].speed() - before)) * DT)
}

pub fn never_moves() -> String {
    "never moves at full throttle; check that it has a controller such as Racer, Car or Boat, and that its seat's torque and maxSpeed are above 0".into()
}

/// The means over the last seconds of a steady turn.
#[derive(Clone, Copy)]
pub struct Turn {
    pub speed: f32,
    /// Radians a second.
    pub rate: f32,
    pub roll_degrees: f32,
}

impl Turn {
    pub fn of(samples: &[Sample]) -> Found<Self> {
        if samples.iter().any(Sample::has_overturned) {
            return Err(ROLLS);
        }
        let steady = &samples[samples.len() * 3 / 5..];
        let mean = |of: fn(&Sample) -> f32| mean(steady.iter().map(of));
        let course = |sample: &Sample| glam::Vec2::new(sample.velocity.x, sample.velocity.z);
        let turned: f32 = steady
            .windows(2)
            .map(|pair| course(&pair[0]).perp_dot(course(&pair[1])).atan2(course(&pair[0]).dot(course(&pair[1]))))
            .sum();
        Ok(Self {
            speed: mean(Sample::speed),
            rate: turned.abs() / ((steady.len() - 1) as f32 * DT),
            roll_degrees: mean(Sample::roll_degrees),
        })
    }

    pub fn radius(self) -> Found {
        Some(self.speed / self.rate).filter(|&radius| radius < 2000.0 && self.speed > 0.01).ok_or(RUNS_STRAIGHT)
    }
}

/// Adds ground like that under the vehicle, or water, over the rest of the place. Returns the height of its top, and it.
fn lay_ground(engine: &mut Engine, seat: InstanceId, kind: Kind) -> Result<(f32, InstanceId), String> {
    let (top, like) = engine.query(|tree, scene| {
        let things = || tree.descendants(tree.world());
        let (middle, size) = tree.bounds(CFrame::IDENTITY, things().filter(|&id| tree.is_a(id, Class::Part)));
        let from = tree.world_frame(seat).position;
        let ground =
            scene.raycast(from, Vec3::NEG_Y, f32::MAX, &|part| scene.blocks_walkers(part) && !scene.is_loose(part));
        ((middle.position.y + size.y / 2.0).clamp(0.0, 2000.0), ground.map(|hit| hit.part))
    });
    let level = (top + HEADROOM + DEPTH).ceil();
    engine.edit(|tree| {
        // An aircraft's figures are for still air.
        if matches!(kind, Kind::Aircraft | Kind::Helicopter) {
            tree.put(tree.game(), Game::wind, Vec3::ZERO);
        }
        let (class, size) = if kind == Kind::Boat { (Class::Water, Water::size) } else { (Class::Part, Part::size) };
        let mut values = vec![
            (size.id, Vec3::new(GROUND_SIDE, DEPTH, GROUND_SIDE).into()),
            (Spatial::position, (Vec3::Y * (level - DEPTH / 2.0)).into()),
        ];
        if let Some(ground) = like.filter(|_| class == Class::Part) {
            values.push((Part::friction.id, tree.get(ground, Part::friction).into()));
            // A Terrain's own material is only what lies between its roads.
            values.extend(
                (tree.class(ground) != Class::Terrain)
                    .then(|| (Part::material.id, tree.get(ground, Part::material).into())),
            );
        }
        let values = Vec::from_iter(
            values.into_iter().filter_map(|(member, value): (_, Value)| Some((member.property()?, value))),
        );
        tree.add(class, Some(tree.world()), &values, None)
            .map(|ground| (level, ground))
            .map_err(|why| format!("adding the proving ground {why}"))
    })
}
