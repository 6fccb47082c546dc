//! Moving what other machines simulate. Most of it is shown a little in the past, between two samples. What an
//! owned vehicle could hit is brought up to the present, and simulated so that it can be pushed.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::{Class, InstanceId, Motion, Tree};
use skidpad_physics::{Hold, Volume};

use super::owning::Owned;
use crate::online::clock::Clock;
use crate::online::track::{Sample, Track};
use crate::online::{Ids, lead_parts, motions};
use crate::stage::Stage;

/// Something is near within this many metres, or if it will be within that many seconds.
const NEAR: (f32, f32) = (14.0, 1.5);
/// How much further it has to get to be far again.
const HYSTERESIS: f32 = 1.3;
/// It is shown this many gaps between samples behind, and this many ticks more for jitter.
const DELAY: (f64, f64) = (1.5, 2.0);
/// A steered body this many metres off course is put there.
const LOST: f32 = 6.0;
const LONGEST_LEAD: f64 = 30.0;
/// How long a datagram may straggle, in ticks.
const STRAGGLING: u32 = 120;

#[derive(Default)]
pub struct Following {
    pub clock: Clock,
    /// In ticks.
    pub round_trip: f64,
    /// By their first bodies, with whether each is near.
    tracks: IndexMap<InstanceId, (Track, bool), FxBuildHasher>,
    /// What was put somewhere at that tick, so that older samples of it are stale.
    fences: FxHashMap<InstanceId, u32>,
}

impl Following {
    pub fn fence(&mut self, id: InstanceId, tick: u32) {
        self.tracks.swap_remove(&id);
        self.fences.insert(id, tick);
    }

    pub fn add(&mut self, tree: &Tree, stage: &Stage, tick: u32, sample: Sample) {
        let root = sample[0].0;
        if self.fences.get(&root).is_some_and(|&fence| tick <= fence) {
            return;
        }
        // They have become parts of this one.
        sample[1..].iter().for_each(|(part, _)| drop(self.tracks.swap_remove(part)));
        match self.tracks.get_mut(&root) {
            Some((track, _)) => track.add(tick.into(), sample),
            None => {
                // What this machine has just given up is ahead of the server's.
                let lead = if stage.physics.is_simulated(root) { self.round_trip.min(LONGEST_LEAD) } else { -DELAY.1 };
                self.tracks.insert(
                    root,
                    (Track::new(tick.into(), sample, self.clock.now, lead, tree.world_frame(root)), false),
                );
            }
        }
    }

    /// Gives tracks to the resting things around a vehicle, so that they too can be pushed.
    fn rouse(&mut self, tree: &Tree, stage: &mut Stage, owned: &Owned, own: &[Motion]) {
        let mut known =
            Ids::from_iter(self.tracks.values().flat_map(|(track, _)| track.newest().1.iter().map(|&(id, _)| id)));
        for motion in own {
            let volume = Volume::Ball { centre: motion.frame.position, radius: NEAR.0 };
            for part in stage.physics.scene(tree).overlaps(volume, &|part| !owned.parts.contains(&part)) {
                if stage.physics.lead_part(part).is_some_and(|(lead, _)| !known.contains(&lead)) {
                    let leads = lead_parts(&stage.physics, &tree.assembly(part));
                    let sample =
                        Vec::from_iter(motions(tree, &leads).map(|(id, motion)| (id, Motion::still(motion.frame))));
                    let now = self.clock.now;
                    self.tracks.extend(leads.first().map(|&root| {
                        (root, (Track::new(now - LONGEST_LEAD, sample, now, 0.0, tree.world_frame(root)), false))
                    }));
                    known.extend(leads);
                }
            }
        }
    }

    /// Moves everything for the coming tick. `is_mine` is what this machine decides for itself.
    pub fn advance(&mut self, tree: &mut Tree, stage: &mut Stage, owned: &Owned, is_mine: impl Fn(InstanceId) -> bool) {
        let (now, own) = (
            self.clock.now,
            Vec::from_iter(owned.assemblies.iter().filter_map(|leads| Some(tree.motion(*leads.first()?)))),
        );
        self.rouse(tree, stage, owned, &own);
        self.fences.retain(|_, tick| f64::from(tick.saturating_add(STRAGGLING)) > now);
        self.tracks.retain(|&root, (track, was_near)| {
            let is_seated =
                tree.is_alive(root) && tree.class(root) == Class::Character && !stage.physics.is_walker(root);
            if !tree.in_world(root) || is_mine(root) || is_seated {
                return false;
            }
            let (current, margin) = (tree.motion(root), if *was_near { HYSTERESIS } else { 1.0 });
            let is_near = |own: &Motion| {
                let (way, distance) = (current.frame.position - own.frame.position).normalize_and_length();
                distance < margin * (NEAR.0 + NEAR.1 * way.dot(own.velocity - current.velocity).max(0.0))
            };
            let is_near = stage.physics.lead_part(root).is_some() && own.iter().any(is_near);
            if std::mem::replace(was_near, is_near) && !is_near {
                track.carry_on_from(current.frame);
            }
            let is_settled = track.is_settled();
            let sample = track.advance(
                now,
                if is_near { self.round_trip.min(LONGEST_LEAD) } else { -DELAY.0 * track.interval - DELAY.1 },
            );
            let hold = if is_near && sample[0].1.frame.position.distance(current.frame.position) < LOST {
                Hold::Steered
            } else {
                Hold::Puppet
            };
            let first = sample[0].1;
            for (id, motion) in sample {
                match tree.in_world(id).then(|| stage.physics.lead_part(id)) {
                    Some(None) if tree.class(id) != Class::Character => tree.adopt_frame(id, motion.frame),
                    Some(_) if !is_mine(id) => stage.physics.impose(id, motion, hold),
                    _ => {}
                }
            }
            if stage.physics.is_walker(root) {
                stage.players.mime(root, first);
            }
            is_near || !is_settled
        });
        self.clock.advance();
    }
}
