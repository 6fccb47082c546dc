//! What can be heard in this tick: the place's own sounds, and those that vehicles and knocks make by themselves.

use std::hash::BuildHasher;
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::classes::{BaseSound, Drivetrain, EngineSound, Game, Sound, SoundBus, VehicleSeat};
use skidpad_core::ground::BUILT_IN;
use skidpad_core::{Census, Change, Class, InstanceId, TICK_RATE, Tree};
use skidpad_engine::Engine;
use skidpad_sound::{Bus, Listener, Recording, Soundscape, Spot, Timbre, Tyres, Voice};

use super::traffic::{Impact, Traffic, Vehicle};

/// The tag of what a bundled controller has added, which counts as automatic.
const FITTED: &str = "Fitted";
/// The metres within which what is automatic is at full volume, and from which it is silent.
const REACH: [f32; 2] = [8.0, 250.0];
const KNOCK_REACH: [f32; 2] = [8.0, 90.0];
/// The share of its top speed at which a vehicle with no gearbox is heard to shift.
const SHIFTS: [f32; 4] = [0.3, 0.52, 0.76, 1.1];
const IMPACTS_IN_A_TICK: usize = 2;

pub struct Hearing {
    pub scape: Soundscape,
    sounds: Census,
    buses: Census,
    /// How often each Sound has been sent to another place in its file, which takes a new voice.
    takes: FxHashMap<InstanceId, u64>,
    /// The revs and load of each vehicle that has no Drivetrain.
    revs: FxHashMap<InstanceId, (f32, f32)>,
    /// Knocks and splashes, each with the tick after which it has died away.
    echoes: Vec<(u64, Voice)>,
    usual_bus: Arc<str>,
}

fn key(parts: impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one(parts)
}

/// Where it comes from: the part or attachment that it is in, or else `body`.
fn spot_of(tree: &Tree, sound: InstanceId, body: Option<InstanceId>) -> Option<Spot> {
    let is_placed =
        |&id: &InstanceId| tree.is_a(id, Class::Part) || matches!(tree.class(id), Class::Attachment | Class::Character);
    let holder = tree.ancestors(sound).find(is_placed).or(body)?;
    Some(Spot {
        position: tree.world_frame(holder).position,
        velocity: tree.motion(tree.ancestor_of_class(sound, Class::Part).unwrap_or(holder)).velocity,
        reach: [BaseSound::minDistance, BaseSound::maxDistance].map(|end| tree.float(sound, end)),
    })
}

fn tyres_of(vehicle: &Vehicle) -> Tyres {
    let (mut tyres, share) = (Tyres::default(), 1.0 / vehicle.build.wheels.len().max(1) as f32);
    for tread in &vehicle.treads {
        let (brightness, grit, rumble) = match BUILT_IN[usize::from(tread.material.look)].0 {
            "concrete" => (0.5, 0.03, 0.0),
            "kerb" => (0.3, 0.0, 1.0),
            "dirt" => (0.15, 0.45, 0.0),
            "gravel" => (0.55, 1.0, 0.0),
            "sand" => (1.0, 0.12, 0.0),
            "grass" => (0.05, 0.15, 0.1),
            "mud" => (0.0, 0.3, 0.25),
            "snow" => (0.1, 0.7, 0.0),
            "ice" => (0.85, 0.0, 0.0),
            _ => (0.25, 0.0, 0.0),
        };
        let firmness =
            (1.0 - 3.0 * tread.material.looseness).max(0.0) * (2.0 * tread.material.grip - 0.6).clamp(0.0, 1.0);
        tyres.speed += share * vehicle.motion.velocity.length();
        tyres.brightness += brightness / vehicle.treads.len() as f32;
        tyres.grit += share * grit;
        tyres.rumble = tyres.rumble.max(rumble);
        tyres.song = tyres.song.max(firmness * tread.strain);
        tyres.squeal = (tyres.squeal + 1.6 * share * firmness * tread.slide.sqrt()).min(1.0);
        tyres.spray += share * (1.0 - firmness) * tread.slide;
    }
    tyres
}

impl Hearing {
    pub fn new(tree: &Tree) -> Self {
        let (sounds, buses) = (Census::new(tree, Class::BaseSound), Census::new(tree, Class::SoundBus));
        let (scape, takes, revs, echoes) = Default::default();
        Self { scape, sounds, buses, takes, revs, echoes, usual_bus: "sfx".into() }
    }

    pub fn note(&mut self, tree: &Tree, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::Property { id, property } if property == Sound::timePosition || property == Sound::soundId => {
                    *self.takes.entry(id).or_default() += 1
                }
                // One that is played again as it ends is never seen to stop.
                Change::Fired { id, signal: Sound::ended, .. } => *self.takes.entry(id).or_default() += 1,
                _ => [&mut self.sounds, &mut self.buses].into_iter().for_each(|census| census.note(tree, change)),
            }
        }
    }

    /// `seat` is that of the vehicle that the camera follows.
    pub fn after_tick(&mut self, engine: &Engine, traffic: &Traffic, listener: Listener, seat: Option<InstanceId>) {
        let (tree, before) = (engine.tree(), std::mem::take(&mut self.revs));
        let (is_automatic, wind) = (tree.get(tree.game(), Game::vehicleEffects), tree.get(tree.game(), Game::wind));
        let bus_of = |id| Bus {
            name: tree.get(id, SoundBus::bus),
            volume: if tree.get(id, SoundBus::muted) { 0.0 } else { tree.float(id, SoundBus::volume) },
            low_pass: tree.float(id, SoundBus::lowPass),
        };
        self.scape = Soundscape { listener, voices: Vec::new(), buses: self.buses.all(&tree).map(bus_of).collect() };
        self.takes.retain(|&sound, _| tree.is_alive(sound));
        let sounds = Vec::from_iter(self.sounds.all(&tree));
        drop(tree);
        for vehicle in &traffic.vehicles {
            let (goal, (rpm, load)) =
                (Self::revs_of(engine, vehicle), before.get(&vehicle.seat).copied().unwrap_or_default());
            let share = if vehicle.build.drivetrain.is_some() { 1.0 } else { 0.2 };
            self.revs.insert(vehicle.seat, (rpm + (goal.0 - rpm) * share, load + (goal.1 - load) * share));
        }
        for sound in sounds {
            let is_file = engine.tree().class(sound) == Class::Sound;
            let voice = if is_file {
                self.file_voice(engine, sound)
            } else {
                self.engine_voice(engine, traffic, sound, is_automatic)
            };
            self.scape.voices.extend(voice);
        }
        self.echoes.retain(|(until, _)| engine.ticks() < *until);
        if is_automatic {
            for vehicle in &traffic.vehicles {
                self.add_vehicle(vehicle, (Some(vehicle.seat) == seat).then_some(wind));
            }
            self.add_impacts(engine.ticks(), &traffic.impacts);
        }
        self.scape.voices.extend(self.echoes.iter().map(|(_, voice)| voice.clone()));
    }

    /// Its revs, and its load.
    fn revs_of(engine: &Engine, vehicle: &Vehicle) -> (f32, f32) {
        if let Some(drivetrain) = vehicle.build.drivetrain.filter(|&id| engine.tree().is_alive(id)) {
            return Self::read_drivetrain(engine, drivetrain);
        }
        let tree = engine.tree();
        let pace =
            (vehicle.motion.velocity.length() / tree.float(vehicle.seat, VehicleSeat::maxSpeed).max(0.01)).min(1.1);
        let throttle = tree.float(vehicle.seat, VehicleSeat::throttle).abs();
        match (vehicle.build.has_wings, vehicle.build.wheels.is_empty()) {
            (true, _) => (2100.0 + 700.0 * pace, 0.8),
            (false, true) => (800.0 + 2400.0 * throttle + 2000.0 * pace, throttle),
            (false, false) => {
                let gear = SHIFTS.into_iter().find(|&top| pace <= top).unwrap_or(1.1);
                let racing = if vehicle.treads.is_empty() { 6000.0 } else { 1800.0 };
                ((6200.0 * pace / gear).max(900.0 + racing * throttle), throttle)
            }
        }
    }

    fn read_drivetrain(engine: &Engine, drivetrain: InstanceId) -> (f32, f32) {
        let read = |property| engine.read_live(drivetrain, property).get::<f64>().unwrap_or_default() as f32;
        let most = engine.tree().float(drivetrain, Drivetrain::maxTorque).max(1e-12);
        (read(Drivetrain::rpm), (read(Drivetrain::currentTorque) / (0.8 * most)).clamp(0.0, 1.0))
    }

    fn file_voice(&self, engine: &Engine, sound: InstanceId) -> Option<Voice> {
        let tree = engine.tree();
        let clip =
            tree.get(sound, Sound::playing).then(|| engine.assets().clip(tree.text(sound, Sound::soundId)))??;
        let pitch = Some(tree.float(sound, Sound::pitch)).filter(|&pitch| pitch > 0.0)?;
        // It is heard for the tick that has just moved it on.
        let position = (tree.get(sound, Sound::timePosition) - f64::from(pitch / TICK_RATE as f32) - 1e-6).max(0.0);
        let recording = Some(Recording { rate: clip.rate, frames: clip.frames.clone(), position });
        Some(Voice {
            recording,
            ..self.voice(&tree, sound, Timbre::Recording { pitch, is_looped: tree.get(sound, Sound::looped) }, None)
        })
    }

    fn engine_voice(&self, engine: &Engine, traffic: &Traffic, sound: InstanceId, is_automatic: bool) -> Option<Voice> {
        let (tree, number) = (engine.tree(), |property| engine.tree().float(sound, property));
        let vehicle = traffic.vehicles.iter().find(|vehicle| tree.contains(vehicle.build.model, sound));
        if tree.has_tag(sound, FITTED) && !(is_automatic && vehicle.is_some_and(|vehicle| vehicle.is_running)) {
            return None;
        }
        // A Model that has no seat, or is far off, is not among the traffic.
        let model = tree.ancestor_of_class(sound, Class::Model).filter(|_| vehicle.is_none());
        let find = |class| tree.descendants(model?).find(|&id| tree.is_a(id, class));
        let (drivetrain, body) =
            (find(Class::Drivetrain), vehicle.map(|vehicle| vehicle.seat).or_else(|| find(Class::Part)));
        drop(tree);
        let follows = |vehicle: &&Vehicle| {
            vehicle.build.drivetrain.is_some() || (number(EngineSound::rpm) == 0.0 && vehicle.is_running)
        };
        let revs = vehicle
            .filter(follows)
            .map(|vehicle| self.revs[&vehicle.seat])
            .or(drivetrain.map(|id| Self::read_drivetrain(engine, id)));
        let (rpm, load) = revs.unwrap_or((number(EngineSound::rpm), number(EngineSound::load)));
        let (roughness, cylinders) = (number(EngineSound::roughness), number(EngineSound::cylinders).round() as u8);
        Some(self.voice(
            &engine.tree(),
            sound,
            Timbre::Engine(skidpad_sound::Engine { rpm, load, roughness, cylinders }),
            body,
        ))
    }

    fn voice(&self, tree: &Tree, sound: InstanceId, timbre: Timbre, body: Option<InstanceId>) -> Voice {
        let (volume, bus) = (tree.float(sound, BaseSound::volume), tree.get(sound, BaseSound::bus));
        Voice {
            key: key((sound, self.takes.get(&sound))),
            timbre,
            recording: None,
            volume,
            bus,
            spot: spot_of(tree, sound, body),
        }
    }

    /// With a `wind`, it is the one that the listener rides in.
    fn add_vehicle(&mut self, vehicle: &Vehicle, wind: Option<Vec3>) {
        let (velocity, (rpm, load)) = (vehicle.motion.velocity, self.revs[&vehicle.seat]);
        let motor = skidpad_sound::Engine { rpm, load, roughness: 0.4, cylinders: 4 };
        let timbres = [
            (vehicle.is_running && !vehicle.build.has_engine_sound).then_some(Timbre::Engine(motor)),
            Some(Timbre::Tyres(tyres_of(vehicle))),
            vehicle.water.map(|_| Timbre::Wash(velocity.length())),
            vehicle.scrape.map(|(_, slide)| Timbre::Scrape(slide.length())),
            wind.map(|wind| Timbre::Wind((velocity - wind).length())),
        ];
        for (index, timbre) in timbres.into_iter().enumerate().filter_map(|(index, timbre)| Some((index, timbre?))) {
            let spot = (!matches!(timbre, Timbre::Wind(_))).then_some(Spot {
                position: vehicle.motion.frame.position,
                velocity,
                reach: REACH,
            });
            self.scape.voices.push(Voice {
                key: key((index, vehicle.seat)),
                timbre,
                recording: None,
                volume: 1.0,
                bus: self.usual_bus.clone(),
                spot,
            });
        }
    }

    fn add_impacts(&mut self, tick: u64, impacts: &[Impact]) {
        let volume = |impact: &Impact| (impact.speed / 12.0).min(1.5) * (0.25 + 0.5 * impact.size).min(1.0);
        let mut impacts = impacts.to_vec();
        impacts.sort_by(|a, b| volume(b).total_cmp(&volume(a)));
        for (index, impact) in impacts.iter().take(IMPACTS_IN_A_TICK).enumerate() {
            let heft = (impact.size / 2.5).min(1.0).sqrt();
            let (timbre, seconds) =
                if impact.is_splash { (Timbre::Splash { heft }, 1.0) } else { (Timbre::Knock { heft }, 0.5) };
            let spot = Some(Spot { position: impact.position, velocity: Vec3::ZERO, reach: KNOCK_REACH });
            let voice = Voice {
                key: key((tick, index, 'k')),
                timbre,
                recording: None,
                volume: volume(impact),
                bus: self.usual_bus.clone(),
                spot,
            };
            self.echoes.push((tick + skidpad_core::ticks_in(seconds), voice));
        }
    }
}
