//! An instance's stored properties. Only those that have been written take room.

use std::ops::{Index, IndexMut};

use crate::{Class, Value};

#[derive(Clone)]
pub(super) struct Slots {
    defaults: &'static [Value],
    /// A bit for each slot that has a value in `own`.
    written: u64,
    /// In the order of their slots.
    own: Box<[Value]>,
}

impl Slots {
    pub fn new(class: Class) -> Self {
        assert!(class.defaults().len() <= u64::BITS as usize);
        Self { defaults: class.defaults(), written: 0, own: Box::default() }
    }

    pub fn len(&self) -> usize {
        self.defaults.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        (0..self.len()).map(|slot| &self[slot])
    }

    /// Those that may differ from their defaults.
    pub fn written_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.own.iter_mut()
    }

    /// Returns whether it changed, or nothing if the slot holds no number.
    #[inline]
    pub fn set_number(&mut self, slot: usize, number: f64) -> Option<bool> {
        if !self.is_written(slot) && self.defaults[slot] == Value::Number(number) {
            return Some(false);
        }
        let Value::Number(stored) = &mut self[slot] else { return None };
        let has_changed = *stored != number;
        if has_changed {
            *stored = number;
        }
        Some(has_changed)
    }

    #[inline]
    fn is_written(&self, slot: usize) -> bool {
        self.written >> slot & 1 == 1
    }

    #[inline]
    fn position(&self, slot: usize) -> usize {
        (self.written & ((1 << slot) - 1)).count_ones() as usize
    }

    #[cold]
    fn make_room(&mut self, slot: usize) {
        let mut own = std::mem::take(&mut self.own).into_vec();
        own.reserve_exact(1);
        own.insert(self.position(slot), self.defaults[slot].clone());
        (self.own, self.written) = (own.into(), self.written | 1 << slot);
    }
}

impl Index<usize> for Slots {
    type Output = Value;

    #[inline]
    fn index(&self, slot: usize) -> &Value {
        if self.is_written(slot) { &self.own[self.position(slot)] } else { &self.defaults[slot] }
    }
}

impl IndexMut<usize> for Slots {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Value {
        if !self.is_written(slot) {
            self.make_room(slot);
        }
        &mut self.own[self.position(slot)]
    }
}

impl PartialEq for Slots {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
