//! Turns rapier's collision events into `touched` and `touchEnded`.

use std::sync::Mutex;

use rapier3d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent,
};
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::Part;
use skidpad_core::{InstanceId, Tree};

use crate::shapes::{is_bumper, part_of};

#[derive(Default)]
pub struct Inbox(Mutex<Vec<CollisionEvent>>);

#[derive(Default)]
pub struct Touches {
    pub inbox: Inbox,
    /// The parts behind each pair of colliders that touch. A collider is gone when its last event comes.
    touching: FxHashMap<[(u32, u32); 2], [InstanceId; 2]>,
    /// What wheels with Tyres have begun and ceased to touch in this step.
    by_tyres: Vec<([InstanceId; 2], bool)>,
    /// Those of `touching` of which one is the bumper of such a wheel.
    by_bumpers: FxHashSet<[(u32, u32); 2]>,
    /// Such a wheel can touch a part by its tread and by its bumper, and that is one touch. This counts the ways.
    ways: FxHashMap<[InstanceId; 2], u32>,
}

fn sorted<T: Ord>(a: T, b: T) -> [T; 2] {
    if a <= b { [a, b] } else { [b, a] }
}

impl Touches {
    pub fn note_tyre(&mut self, [wheel, other]: [InstanceId; 2], has_begun: bool) {
        self.by_tyres.push((sorted(wheel, other), has_begun));
    }

    pub fn fire(&mut self, tree: &mut Tree, colliders: &ColliderSet) {
        let Ok(events) = self.inbox.0.get_mut() else { return };
        let mut changes = Vec::new();
        // A part that gets a new collider stops and starts touching in one step, which is no news.
        let mut replaced = FxHashMap::default();
        for event in events.drain(..) {
            let key = sorted(event.collider1().into_raw_parts(), event.collider2().into_raw_parts());
            let toucher = |collider: ColliderHandle| {
                colliders
                    .get(collider)
                    .map(part_of)
                    .filter(|&part| tree.is_alive(part) && tree.get(part, Part::canTouch))
            };
            if event.stopped() {
                let Some(parts) = self.touching.remove(&key) else { continue };
                if self.by_bumpers.remove(&key) {
                    self.by_tyres.push((parts, false));
                    continue;
                }
                replaced.extend(event.removed().then_some((parts, changes.len())));
                changes.push(Some((parts, Part::touchEnded)));
            } else if let (Some(first), Some(second)) = (toucher(event.collider1()), toucher(event.collider2())) {
                let parts = sorted(first, second);
                self.touching.insert(key, parts);
                if [event.collider1(), event.collider2()].iter().any(|&collider| is_bumper(&colliders[collider])) {
                    self.by_bumpers.insert(key);
                    self.by_tyres.push((parts, true));
                    continue;
                }
                match replaced.remove(&parts) {
                    Some(ended) => changes[ended] = None,
                    None => changes.push(Some((parts, Part::touched))),
                }
            }
        }
        // Beginnings first, so that going from one way to the other is no news.
        self.by_tyres.sort_by_key(|&(_, has_begun)| !has_begun);
        for (parts, has_begun) in self.by_tyres.drain(..) {
            let ways = self.ways.entry(parts).or_default();
            *ways = if has_begun { *ways + 1 } else { ways.saturating_sub(1) };
            match (*ways, has_begun) {
                (1, true) => changes.push(Some((parts, Part::touched))),
                (0, _) => {
                    self.ways.remove(&parts);
                    if parts.iter().all(|&part| tree.is_known(part)) {
                        changes.push(Some((parts, Part::touchEnded)));
                    }
                }
                _ => {}
            }
        }
        for ([first, second], signal) in changes.into_iter().flatten() {
            tree.fire(first, signal, Some(second.into()));
            tree.fire(second, signal, Some(first.into()));
        }
    }
}

impl EventHandler for Inbox {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if let Ok(mut events) = self.0.lock() {
            events.push(event);
        }
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
