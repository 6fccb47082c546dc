//! Counts the long strings that scripts have handed to the engine, which Luau's memory limit cannot see.

use std::sync::Arc;

/// A shorter one costs no more than the instance that holds it.
const LONG: usize = 256;
/// Those that have been let go are looked for after this many more bytes, at the least.
const SWEEP_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Texts {
    held: Vec<Arc<str>>,
    bytes: usize,
    /// What the last sweep left.
    swept_bytes: usize,
}

impl Texts {
    /// A copy of `text`, unless all the copies that are still in use would pass `limit` bytes.
    #[inline]
    pub fn copy(&mut self, text: &str, limit: usize) -> Option<Arc<str>> {
        if text.len() < LONG {
            return Some(text.into());
        }
        if self.bytes + text.len() > limit.min(2 * self.swept_bytes + SWEEP_BYTES) {
            self.held.retain(|text| Arc::strong_count(text) > 1);
            self.swept_bytes = self.held.iter().map(|text| text.len()).sum();
            self.bytes = self.swept_bytes;
        }
        self.bytes = Some(self.bytes + text.len()).filter(|&bytes| bytes <= limit)?;
        self.held.push(text.into());
        self.held.last().cloned()
    }
}
