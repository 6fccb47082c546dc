//! What the vehicles and loose things near the camera are doing in this tick. Their dust and their noise both follow from it.

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::{Game, Part, Seat, Tyre, VehicleSeat, WheelConstraint};
use skidpad_core::ground::Material;
use skidpad_core::{Census, Change, Class, DT, InstanceId, Motion, TICK_RATE, Tree};
use skidpad_engine::Engine;
use skidpad_engine::lab::{has_wing, wheels_of};

/// Metres from the camera past which a vehicle, and anything else, is neither heard nor throws anything up.
const VEHICLE_RANGE: f32 = 300.0;
const KNOCK_RANGE: f32 = 90.0;
/// Only the nearest are followed.
const MOST_VEHICLES: usize = 32;
const MOST_BODIES: usize = 300;
/// The m/s that a body has to gain or lose in a tick to knock, and to fall into water at to splash.
const GENTLEST_KNOCK: f32 = 1.5;
const GENTLEST_SPLASH: f32 = 1.5;
/// Slip, in metres a second, at which a tyre starts to slide and at which it slides fully; and the same for `gripUsed`.
const SLIPS: (f32, f32) = (2.0, 7.0);
const GRIP_USED: (f32, f32) = (1.15, 3.0);

/// A wheel that is on the ground.
pub struct Tread {
    pub contact: Vec3,
    pub radius: f32,
    pub material: Material,
    /// From 0 to 1: how near it is to its peak, and how far past it.
    pub strain: f32,
    pub slide: f32,
}

/// What seldom changes.
#[derive(Clone)]
pub struct Build {
    pub model: InstanceId,
    pub drivetrain: Option<InstanceId>,
    pub wheels: Vec<InstanceId>,
    pub has_wings: bool,
    pub has_engine_sound: bool,
    /// Its box, as the seat sees that.
    pub middle: Vec3,
    pub size: Vec3,
}

pub struct Vehicle {
    pub seat: InstanceId,
    pub build: Build,
    pub motion: Motion,
    pub is_running: bool,
    pub treads: Vec<Tread>,
    /// The height of the water that it is in.
    pub water: Option<f32>,
    /// Where its body drags on something hard, and how fast.
    pub scrape: Option<(Vec3, Vec3)>,
}

#[derive(Clone, Copy)]
pub struct Impact {
    pub position: Vec3,
    /// In m/s.
    pub speed: f32,
    /// About how many metres across the thing is.
    pub size: f32,
    pub is_splash: bool,
}

pub struct Traffic {
    pub vehicles: Vec<Vehicle>,
    pub impacts: Vec<Impact>,
    seats: Census,
    waters: Census,
    builds: FxHashMap<InstanceId, Build>,
    moved: Vec<InstanceId>,
    /// Each body's velocity in the last tick, and whether it was wet.
    bodies: FxHashMap<InstanceId, (Vec3, bool)>,
}

/// How fully a wheel slides, from 0 to 1, and the `gripUsed` of its Tyre.
pub fn sliding(engine: &Engine, wheel: InstanceId) -> (f32, Option<f32>) {
    let read = |id, property| engine.read_live(id, property).get::<f64>().unwrap_or_default() as f32;
    let tyre = engine.tree().children(wheel).find(|&child| engine.tree().class(child) == Class::Tyre);
    let (slip, used) = (read(wheel, WheelConstraint::slip), tyre.map(|tyre| read(tyre, Tyre::gripUsed)));
    // At speed, a Tyre that grips well still slips by metres a second.
    let share = used.map_or(1.0, |used| (used - GRIP_USED.0) / (GRIP_USED.1 - GRIP_USED.0));
    (share.min((slip - SLIPS.0) / (SLIPS.1 - SLIPS.0)).clamp(0.0, 1.0), used)
}

impl Build {
    fn of(tree: &Tree, seat: InstanceId) -> Self {
        let (model, parts, frame) =
            (tree.ancestor_of_class(seat, Class::Model).unwrap_or(seat), tree.assembly(seat), tree.world_frame(seat));
        let find = |class| tree.descendants(model).find(|&id| tree.class(id) == class);
        let (middle, size) = tree.bounds(frame, parts.iter().copied());
        Self {
            model,
            drivetrain: find(Class::Drivetrain),
            wheels: wheels_of(tree, parts.iter().copied()),
            has_wings: parts.iter().any(|&part| has_wing(tree, part)),
            has_engine_sound: find(Class::EngineSound).is_some(),
            middle: frame.point_to_object_space(middle.position),
            size,
        }
    }
}

fn tread(engine: &Engine, wheel: InstanceId, speed: f32) -> Option<Tread> {
    let [(mount, _), (hub, part)] = Some(engine.tree()).filter(|tree| tree.in_world(wheel))?.joint_ends(wheel)?;
    let ground = engine.read_live(wheel, WheelConstraint::ground).get()?;
    let (up, radius) = (engine.tree().world_frame(mount).up(), engine.tree().get(part, Part::size).y / 2.0);
    let contact = engine.tree().world_frame(hub).position - up * up.y.signum() * radius;
    let (slide, used) = sliding(engine, wheel);
    let strain = used.map_or(slide, |used| (used - 0.55) / 0.45).clamp(0.0, 1.0) * (speed / 8.0).min(1.0);
    Some(Tread { contact, radius, material: engine.material_at(ground, contact), strain, slide })
}

impl Traffic {
    pub fn new(tree: &Tree) -> Self {
        let (seats, waters) = (Census::new(tree, Class::VehicleSeat), Census::new(tree, Class::Water));
        let (vehicles, impacts, builds, moved, bodies) = Default::default();
        Self { vehicles, impacts, seats, waters, builds, moved, bodies }
    }

    pub fn note(&mut self, tree: &Tree, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::Simulated(id) => self.moved.push(id),
                _ => [&mut self.seats, &mut self.waters].into_iter().for_each(|census| census.note(tree, change)),
            }
        }
    }

    /// `eye` is where the camera is.
    pub fn after_tick(&mut self, engine: &Engine, eye: Vec3) {
        if engine.ticks().is_multiple_of(u64::from(TICK_RATE) / 2) {
            self.builds.clear();
        }
        let has_water = self.waters.in_world(&engine.tree()).next().is_some();
        let distance = |&seat: &InstanceId| engine.tree().world_frame(seat).position.distance(eye);
        let mut seats =
            Vec::from_iter(self.seats.in_world(&engine.tree()).filter(|seat| distance(seat) < VEHICLE_RANGE));
        // Of a vehicle's seats, one that has a driver counts.
        seats.sort_by_key(|seat| (engine.tree().get(*seat, Seat::occupant).is_none(), distance(seat) as u32));
        let mut bodies = FxHashSet::default();
        seats.retain(|&seat| engine.body_of(seat).is_some_and(|(lead, _)| bodies.insert(lead)));
        seats.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.vehicles =
            seats.into_iter().take(MOST_VEHICLES).map(|seat| self.survey(engine, seat, has_water)).collect();
        self.find_impacts(engine, eye, has_water);
    }

    fn survey(&mut self, engine: &Engine, seat: InstanceId, has_water: bool) -> Vehicle {
        let tree = engine.tree();
        let (motion, build) =
            (tree.motion(seat), self.builds.entry(seat).or_insert_with(|| Build::of(&tree, seat)).clone());
        let is_running = tree.get(seat, Seat::occupant).is_some()
            || tree.get(seat, VehicleSeat::autopilot)
            || tree.get(seat, VehicleSeat::throttle) != 0.0;
        drop(tree);
        let speed = motion.velocity.length();
        let wheels = if speed > 0.2 || is_running { &build.wheels[..] } else { &[] };
        let underside = motion.frame * (build.middle - Vec3::Y * build.size.y / 2.0);
        let height =
            (has_water && speed > 1.0).then(|| engine.query(|_, scene| scene.height_over_water(underside))).flatten();
        let rub = (speed > 3.0)
            .then(|| engine.rubbing(seat))
            .flatten()
            .filter(|rub| rub.slide.length() > 3.0 && engine.tree().is_alive(rub.other));
        Vehicle {
            treads: wheels.iter().filter_map(|&wheel| tread(engine, wheel, speed)).collect(),
            water: height
                .filter(|&height| (-1.5 * build.size.y..0.05).contains(&height))
                .map(|height| underside.y - height),
            scrape: rub
                .filter(|rub| engine.material_at(rub.other, rub.point).looseness < 0.3)
                .map(|rub| (rub.point, rub.slide)),
            seat,
            build,
            motion,
            is_running,
        }
    }

    fn find_impacts(&mut self, engine: &Engine, eye: Vec3, has_water: bool) {
        let (before, moved) = (std::mem::take(&mut self.bodies), std::mem::take(&mut self.moved));
        let falling = Vec3::NEG_Y * engine.tree().float(engine.tree().game(), Game::gravity) * DT;
        let is_near = |&part: &InstanceId| {
            let tree = engine.tree();
            tree.is_alive(part)
                && tree.is_a(part, Class::Part)
                && tree.world_frame(part).position.distance(eye) < KNOCK_RANGE
        };
        self.impacts.clear();
        let leads = moved
            .into_iter()
            .filter(is_near)
            .filter(|&part| engine.body_of(part).is_some_and(|(lead, _)| lead == part));
        for part in leads.take(MOST_BODIES) {
            let (motion, size) = (engine.tree().motion(part), engine.tree().get(part, Part::size));
            let (underside, size) =
                (motion.frame.position - Vec3::Y * motion.frame.half_bounds(size).y, size.element_sum() / 3.0);
            let height = has_water
                .then(|| engine.query(|_, scene| scene.height_over_water(underside)))
                .flatten()
                .filter(|&height| height < 0.0);
            self.bodies.insert(part, (motion.velocity, height.is_some()));
            let Some(&(velocity, was_wet)) = before.get(&part).filter(|_| engine.rewound_ticks() == 0) else {
                continue;
            };
            if let Some(height) = height.filter(|_| !was_wet && -velocity.y > GENTLEST_SPLASH) {
                self.impacts.push(Impact {
                    position: underside - Vec3::Y * height,
                    speed: -velocity.y,
                    size,
                    is_splash: true,
                });
            }
            let speed = (motion.velocity - velocity - falling).length().min((motion.velocity - velocity).length());
            if speed > GENTLEST_KNOCK {
                // A script's push makes no noise. A car that lands on its Tyres touches nothing of rapier's.
                let is_landing = || {
                    self.vehicles.iter().any(|own| {
                        !own.treads.is_empty()
                            && velocity.y < -speed
                            && engine.body_of(own.seat).is_some_and(|(lead, _)| lead == part)
                    })
                };
                let position = engine.rubbing(part).map(|rub| rub.point).or_else(|| is_landing().then_some(underside));
                self.impacts.extend(position.map(|position| Impact { position, speed, size, is_splash: false }));
            }
        }
    }
}
