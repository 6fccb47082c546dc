//! Telling clients what is moving: the near often, the far seldom, and the still not at all.

use bytes::Bytes;
use glam::Vec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::{Class, InstanceId, Motion, Tree};
use skidpad_net::protocol::{Bodies, LARGEST_DATAGRAM, Op, encode};

use super::assemblies::Assemblies;
use super::sharing::{News, Sharing};
use crate::online::{Ids, pack};
use crate::stage::Stage;

/// What has not moved for this many ticks has stopped.
const REST_TICKS: u64 = 6;
/// Each of these many metres adds a tick between two samples, up to the longest.
const METRES_PER_TICK: f32 = 20.0;
const LONGEST_GAP: f32 = 24.0;
/// Within this many metres, everything matters alike.
const CLOSE: f32 = 15.0;

struct Thing {
    moved_at: u64,
    /// An anchored part that has moved only once has been told of already.
    is_streamed: bool,
    position: Vec3,
    owner: Option<InstanceId>,
    /// Its [`Bodies`], encoded.
    bodies: Bytes,
}

#[derive(Default)]
pub struct Traffic {
    /// By the first of their bodies.
    things: IndexMap<InstanceId, Thing, FxBuildHasher>,
}

pub struct Scope<'a> {
    pub tree: &'a Tree,
    pub stage: &'a Stage,
    pub sharing: &'a Sharing,
    pub assemblies: &'a mut Assemblies,
    pub tick: u64,
}

impl Scope<'_> {
    /// What is sent for a part or character. A seated character has nothing, since it goes with its seat.
    fn pack(&mut self, id: InstanceId) -> Option<Bodies> {
        let (tree, physics, number) = (self.tree, &self.stage.physics, |id| self.sharing.number(id));
        match tree.in_world(id).then(|| physics.lead_part(id))? {
            Some(_) => pack(tree, &self.assemblies.of(tree, physics, id).leads, number),
            None if tree.class(id) == Class::Character && !physics.is_walker(id) => None,
            None => pack(tree, &[id], number),
        }
    }

    pub fn owner(&self, id: InstanceId) -> Option<InstanceId> {
        let character =
            [id].into_iter().chain(self.tree.ancestors(id).take(1)).find(|&id| self.tree.class(id) == Class::Character);
        character.map_or_else(|| self.assemblies.owner(id), |character| self.stage.players.owner_of(character))
    }

    fn place(&self, part: InstanceId, anchor: Option<InstanceId>) -> Option<Op> {
        let frame = self.tree.world_frame(part);
        let frame = anchor.map_or(frame, |anchor| self.tree.world_frame(anchor).to_object_space(frame));
        Some(Op::Place(
            self.sharing.number(part)?,
            anchor.and_then(|anchor| self.sharing.number(anchor)),
            self.sharing.datum(&frame.into()),
        ))
    }
}

impl Traffic {
    /// Returns whether it was moving already.
    fn stir(&mut self, root: InstanceId, tick: u64, is_streamed: bool) -> bool {
        let is_known = self.things.contains_key(&root);
        let thing = self.things.entry(root).or_insert(Thing {
            moved_at: tick,
            is_streamed,
            position: Vec3::ZERO,
            owner: None,
            bodies: Bytes::new(),
        });
        (thing.moved_at, thing.is_streamed) = (tick, is_streamed || is_known);
        is_known
    }

    /// Adds the ops for what scripts have moved and what has stopped. Returns what was teleported.
    pub fn update(&mut self, scope: &mut Scope, news: &mut News) -> Vec<InstanceId> {
        let (tree, physics) = (scope.tree, &scope.stage.physics);
        for &id in news.simulated.iter().filter(|&&id| tree.in_world(id)) {
            match physics.lead_part(id) {
                Some((lead, _)) if lead == id => {
                    scope.assemblies.of(tree, physics, id).leads.first().map(|&root| self.stir(root, scope.tick, true))
                }
                None if physics.is_walker(id) => Some(self.stir(id, scope.tick, true)),
                _ => None,
            };
        }
        let (mut done, mut teleported) = (Ids::default(), Vec::new());
        for &id in news.displaced.iter().chain(&news.fitted).filter(|&&id| tree.in_world(id)) {
            if tree.class(id) == Class::Character {
                teleported.extend(physics.is_walker(id).then_some(id));
            } else if physics.lead_part(id).is_none() {
                let is_news = news.displaced.contains(&id) && done.insert(id) && !self.stir(id, scope.tick, false);
                news.ops.extend(is_news.then(|| scope.place(id, None)).flatten());
            } else if !done.contains(&id) {
                // Each client has a moving vehicle somewhere else, so a change to one is told relative to a part that stays.
                let assembly = scope.assemblies.of(tree, physics, id);
                done.extend(&assembly.parts);
                let stays = |part: &&InstanceId| !news.displaced.contains(*part) && !news.made.contains(*part);
                let body_of = |part: &InstanceId| physics.lead_part(*part).map(|(lead, _)| lead);
                // Of the heaviest body that has one, and so not a wheel, which has spun further on each machine.
                let anchor = assembly
                    .leads
                    .iter()
                    .find_map(|&lead| assembly.parts.iter().filter(|part| body_of(part) == Some(lead)).find(stays))
                    .copied();
                let rewelded = Ids::from_iter(
                    assembly.parts.iter().filter(|part| news.fitted.contains(*part)).filter_map(body_of),
                );
                let is_changed = |part: &&InstanceId| {
                    Some(**part) != anchor
                        && (news.displaced.contains(*part)
                            || body_of(part).is_some_and(|body| rewelded.contains(&body)))
                };
                if anchor.is_some() || assembly.parts.iter().any(|part| news.displaced.contains(part)) {
                    news.ops
                        .extend(assembly.parts.iter().filter(is_changed).filter_map(|&part| scope.place(part, anchor)));
                    teleported.extend(anchor.is_none().then_some(id));
                }
            }
        }
        news.ops.extend(teleported.iter().filter_map(|&id| scope.pack(id)).map(Op::Jump));

        self.things.retain(|&root, thing| {
            let has_stopped = scope.tick >= thing.moved_at + REST_TICKS;
            let bodies = thing.is_streamed.then(|| scope.pack(root)).flatten();
            match bodies.filter(|bodies| Some(bodies[0].0) == scope.sharing.number(root)) {
                Some(bodies) if has_stopped => {
                    let still = |(number, packed): (u64, _)| (number, Motion::still(Motion::from(packed).frame).into());
                    news.ops.push(Op::Rest(bodies.into_iter().map(still).collect()));
                }
                Some(bodies) => {
                    (thing.position, thing.owner, thing.bodies) =
                        (tree.world_frame(root).position, scope.owner(root), encode(&bodies))
                }
                None if thing.is_streamed => return false,
                None => {}
            }
            !has_stopped
        });
        teleported
    }

    /// The most overdue things that fit one datagram, or else one that does not. `sent_at` is that player's record.
    pub fn choose<'a>(
        &'a self,
        player: InstanceId,
        eye: Vec3,
        tick: u64,
        sent_at: &mut FxHashMap<InstanceId, u64>,
    ) -> Vec<&'a [u8]> {
        if sent_at.len() > 2 * self.things.len() {
            sent_at.retain(|root, _| self.things.contains_key(root));
        }
        let urgency = |(&root, thing): (&InstanceId, &'a Thing)| {
            let (age, distance) = ((tick - sent_at.get(&root).unwrap_or(&0)) as f32, thing.position.distance(eye));
            let is_due = !thing.bodies.is_empty()
                && thing.owner != Some(player)
                && age >= (distance / METRES_PER_TICK).min(LONGEST_GAP);
            is_due.then(|| (age / distance.clamp(CLOSE, 10.0 * CLOSE).sqrt(), root, &thing.bodies[..]))
        };
        let mut due = Vec::with_capacity(self.things.len());
        due.extend(self.things.iter().filter_map(urgency));
        due.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let (mut room, mut chosen) = (LARGEST_DATAGRAM - 10, Vec::with_capacity(16));
        for (_, root, bodies) in due {
            if bodies.len() <= room || chosen.is_empty() {
                room = room.saturating_sub(bodies.len());
                sent_at.insert(root, tick);
                chosen.push(bodies);
            }
        }
        chosen
    }
}
