//! Counts the long strings and lists that scripts have handed to the engine, which Luau's memory limit cannot see.

use std::sync::Arc;

use skidpad_core::Value;

/// A smaller one costs no more than the instance that holds it.
const LARGE: usize = 256;
/// Those that have been let go are looked for after this many more bytes, at the least.
const SWEEP_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Copies {
    held: Vec<Value>,
    bytes: usize,
    /// What the last sweep left.
    swept_bytes: usize,
}

fn bytes_in(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.len(),
        Value::List(items) => size_of_val::<[Value]>(items),
        Value::Map(numbers) => numbers.keys().map(|name| name.len() + size_of::<Value>()).sum(),
        _ => 0,
    }
}

fn is_in_use(value: &Value) -> bool {
    match value {
        Value::Text(text) => Arc::strong_count(text) > 1,
        Value::List(items) => Arc::strong_count(items) > 1,
        Value::Map(numbers) => Arc::strong_count(numbers) > 1,
        _ => false,
    }
}

impl Copies {
    /// Gives `value` back, unless all the copies that are still in use would then pass `limit` bytes.
    #[inline]
    pub fn admit(&mut self, value: Value, limit: usize) -> Option<Value> {
        let more = bytes_in(&value);
        if more < LARGE {
            return Some(value);
        }
        if self.bytes + more > limit.min(2 * self.swept_bytes + SWEEP_BYTES) {
            self.held.retain(is_in_use);
            self.swept_bytes = self.held.iter().map(bytes_in).sum();
            self.bytes = self.swept_bytes;
        }
        self.bytes = Some(self.bytes + more).filter(|&bytes| bytes <= limit)?;
        self.held.push(value.clone());
        Some(value)
    }
}
