//! Turns rapier's collision events into `touched` and `touchEnded`.

use std::sync::Mutex;

use rapier3d::prelude::{
    ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent,
};
use rustc_hash::FxHashMap;
use skidpad_core::classes::Part;
use skidpad_core::{InstanceId, Tree};

use crate::shapes::part_of;

#[derive(Default)]
pub struct Inbox(Mutex<Vec<CollisionEvent>>);

#[derive(Default)]
pub struct Touches {
    pub inbox: Inbox,
    /// The parts behind each pair of colliders that touch. A collider is gone when its last event comes.
    touching: FxHashMap<[(u32, u32); 2], [InstanceId; 2]>,
}

fn sorted<T: Ord>(a: T, b: T) -> [T; 2] {
    if a <= b { [a, b] } else { [b, a] }
}

impl Touches {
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
                replaced.extend(event.removed().then_some((parts, changes.len())));
                changes.push(Some((parts, Part::touchEnded)));
            } else if let (Some(first), Some(second)) = (toucher(event.collider1()), toucher(event.collider2())) {
                let parts = sorted(first, second);
                self.touching.insert(key, parts);
                match replaced.remove(&parts) {
                    Some(ended) => changes[ended] = None,
                    None => changes.push(Some((parts, Part::touched))),
                }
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
