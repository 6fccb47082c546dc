//! ParticleEmitters and Trails.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Effect, Face, Game, Part, ParticleEmitter, Trail};
use skidpad_core::mesh::Meshes;
use skidpad_core::{Census, Change, Class, Color, DT, InstanceId, Prop, Tree};
use skidpad_engine::Engine;
use skidpad_render::{Fade, MOST_PARTICLES, Particles, Puff};

/// Metres. An end of a Trail that moves further in a tick has jumped.
const LONGEST_STRETCH: f32 = 10.0;

pub struct Emitters {
    effects: Census,
    /// What `emit` has asked for.
    bursts: Vec<(InstanceId, f64)>,
    /// The part of a particle that each emitter is owed.
    owed: FxHashMap<InstanceId, f32>,
    /// Where each Trail's attachments were.
    edges: FxHashMap<InstanceId, [Vec3; 2]>,
}

fn fade_of(tree: &Tree, effect: InstanceId, seconds: f32) -> Fade {
    let colors = [(Effect::colorStart, Effect::transparencyStart), (Effect::colorEnd, Effect::transparencyEnd)].map(
        |(color, transparency)| {
            let color = tree.get(effect, color);
            Color { a: color.a * (1.0 - tree.float(effect, transparency)), ..color }
        },
    );
    Fade { seconds, colors, emission: tree.float(effect, Effect::lightEmission) }
}

/// Throws that many in the tick that ends at `seconds`.
fn emit(
    engine: &Engine,
    emitter: InstanceId,
    count: usize,
    seconds: f32,
    particles: &mut Particles,
    random: &mut fastrand::Rng,
) {
    let tree = engine.tree();
    let Some(holder) = tree.in_world(emitter).then(|| tree.ancestor_of_class(emitter, Class::Spatial)).flatten() else {
        return;
    };
    let (number, frame) = (|property| tree.float(emitter, property), tree.pivot(holder));
    let volume = if tree.is_a(holder, Class::Part) { tree.get(holder, Part::size) } else { Vec3::ZERO };
    let carried =
        tree.ancestor_of_class(emitter, Class::Part).map_or(Vec3::ZERO, |part| tree.velocity_at(part, frame.position));
    let axis = match tree.get(emitter, ParticleEmitter::emissionDirection) {
        Face::Right => Vec3::X,
        Face::Top => Vec3::Y,
        Face::Back => Vec3::Z,
        Face::Left => Vec3::NEG_X,
        Face::Bottom => Vec3::NEG_Y,
        Face::Front => Vec3::NEG_Z,
    };
    let (aim, widest) = (
        frame.rotation * Quat::from_rotation_arc(Vec3::Z, axis),
        number(ParticleEmitter::spreadAngle).to_radians().cos(),
    );
    let (drag, picture) =
        (number(ParticleEmitter::drag), engine.assets().texture(tree.text(emitter, ParticleEmitter::texture)));
    let acceleration = tree.get(emitter, ParticleEmitter::acceleration) + drag * tree.get(tree.game(), Game::wind);
    let [sizes, speeds, lives] = [
        [ParticleEmitter::sizeStart, ParticleEmitter::sizeEnd],
        [ParticleEmitter::speedMin, ParticleEmitter::speedMax],
        [ParticleEmitter::lifetimeMin, ParticleEmitter::lifetimeMax],
    ]
    .map(|pair| pair.map(number));
    let (fade, inherited) = (fade_of(&tree, emitter, 0.0), carried * number(ParticleEmitter::velocityInheritance));
    for _ in 0..count.min(MOST_PARTICLES - particles.len()) {
        let [ago, speed, life, spread, round, x, y, z] = std::array::from_fn(|_| random.f32());
        let (ahead, across) = (1.0 + (widest - 1.0) * spread, glam::Vec2::from_angle(TAU * round));
        let way = aim * (across * (1.0 - ahead * ahead).max(0.0).sqrt()).extend(ahead);
        let position = frame * ((Vec3::new(x, y, z) - 0.5) * volume) - carried * ago * DT;
        let velocity = way * (speeds[0] + (speeds[1] - speeds[0]) * speed) + inherited;
        let puff = Puff { position, velocity, acceleration, drag, sizes, streak: 0.0, turn: round };
        particles.add_puff(
            seconds - ago * DT,
            puff,
            Fade { seconds: lives[0] + (lives[1] - lives[0]) * life, ..fade },
            picture.as_ref(),
        );
    }
}

impl Emitters {
    pub fn new(tree: &Tree) -> Self {
        let (bursts, owed, edges) = Default::default();
        Self { effects: Census::new(tree, Class::Effect), bursts, owed, edges }
    }

    pub fn note(&mut self, tree: &Tree, changes: &[Change]) {
        for change in changes {
            match change {
                Change::Fired { id, signal: ParticleEmitter::emitted, argument: Some(count) } => {
                    self.bursts.push((*id, count.get().unwrap_or_default()))
                }
                _ => self.effects.note(tree, change),
            }
        }
    }

    /// The tick ends at `seconds`.
    pub fn after_tick(&mut self, engine: &Engine, seconds: f32, particles: &mut Particles, random: &mut fastrand::Rng) {
        for (emitter, count) in self.bursts.drain(..) {
            emit(engine, emitter, count as usize, seconds, particles, random);
        }
        let (tree, owed, edges) = (engine.tree(), std::mem::take(&mut self.owed), std::mem::take(&mut self.edges));
        for effect in self.effects.in_world(&tree).filter(|&effect| tree.get(effect, Effect::enabled)) {
            if tree.class(effect) == Class::ParticleEmitter {
                let due = owed.get(&effect).unwrap_or(&0.5) + tree.float(effect, ParticleEmitter::rate) * DT;
                self.owed.insert(effect, due.fract());
                if due >= 1.0 {
                    emit(engine, effect, due as usize, seconds, particles, random);
                }
                continue;
            }
            let end = |property: Prop<Option<InstanceId>>| {
                tree.get(effect, property).filter(|&end| tree.in_world(end)).map(|end| tree.world_frame(end).position)
            };
            let [Some(first), Some(second)] = [Trail::attachment0, Trail::attachment1].map(end) else { continue };
            self.edges.insert(effect, [first, second]);
            let has_moved = |old: &&[Vec3; 2]| {
                (1e-4..LONGEST_STRETCH).contains(&old[0].distance(first).max(old[1].distance(second)))
            };
            if let Some(&old) = edges.get(&effect).filter(has_moved).filter(|_| engine.rewound_ticks() == 0) {
                let fade = fade_of(&tree, effect, tree.float(effect, Trail::lifetime));
                particles.add_ribbon([(seconds - DT, old), (seconds, [first, second])], fade);
            }
        }
    }
}
