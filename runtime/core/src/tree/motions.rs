//! The poses and velocities of simulated parts, packed together so that a tick can write them without visiting nodes.

use std::ops::{Index, IndexMut};

use super::InstanceId;
use crate::classes::Part;
use crate::{CFrame, Motion, Value};

pub(super) const SLOTS: [u8; 2] = [Part::velocity.slot, Part::angularVelocity.slot];

#[derive(Clone, Copy)]
pub(super) struct MotionId(u32);

#[derive(Clone)]
pub(super) struct Entry {
    /// Nothing while the entry is free.
    part: Option<InstanceId>,
    pub world: CFrame,
    /// The values of [`SLOTS`].
    pub velocities: [Value; 2],
}

impl Entry {
    #[inline]
    pub fn set(&mut self, motion: Motion) {
        self.world = motion.frame;
        for (stored, new) in self.velocities.iter_mut().zip([motion.velocity, motion.spin]) {
            if let Value::Vector(stored) = stored {
                *stored = new;
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Motions {
    entries: Vec<Entry>,
    free: Vec<MotionId>,
    /// Just after the entry that was written last.
    next: usize,
}

impl Motions {
    pub fn insert(&mut self, part: InstanceId, motion: Motion) -> MotionId {
        let entry =
            Entry { part: Some(part), world: motion.frame, velocities: [motion.velocity.into(), motion.spin.into()] };
        let id = self.free.pop().unwrap_or(MotionId(self.entries.len() as u32));
        match self.entries.get_mut(id.0 as usize) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        self.next = id.0 as usize + 1;
        id
    }

    pub fn remove(&mut self, id: MotionId) -> Entry {
        self.free.push(id);
        self[id].part = None;
        self[id].clone()
    }

    /// The entry of `part`. Physics writes in much the same order in every tick, so `look_up` is seldom needed.
    #[inline]
    pub fn find(&mut self, part: InstanceId, look_up: impl FnOnce() -> Option<MotionId>) -> Option<&mut Entry> {
        let is_next = self.entries.get(self.next).is_some_and(|entry| entry.part == Some(part));
        let at = if is_next { self.next } else { look_up()?.0 as usize };
        self.next = at + 1;
        Some(&mut self.entries[at])
    }
}

impl Index<MotionId> for Motions {
    type Output = Entry;

    #[inline]
    fn index(&self, id: MotionId) -> &Entry {
        &self.entries[id.0 as usize]
    }
}

impl IndexMut<MotionId> for Motions {
    #[inline]
    fn index_mut(&mut self, id: MotionId) -> &mut Entry {
        &mut self.entries[id.0 as usize]
    }
}
