//! Something for each of the last ticks, which goes back when the world does.

use std::collections::VecDeque;

use skidpad_core::TICK_RATE;

/// As far as a rewind goes, and as much again as is shown before that.
const MOST: usize = 70 * TICK_RATE as usize;

/// The newest is first.
pub struct Trail<T>(VecDeque<T>);

impl<T> Default for Trail<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Trail<T> {
    pub fn push(&mut self, newest: T) {
        self.0.truncate(MOST - 1);
        self.0.push_front(newest);
    }

    pub fn forget_last(&mut self, ticks: usize) {
        self.0.drain(..ticks.min(self.0.len()));
    }

    /// From that many ticks ago, into the past.
    pub fn before(&self, ticks: usize) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.0.range(ticks.min(self.0.len())..)
    }
}
