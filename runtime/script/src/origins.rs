//! Which line of which script made each instance.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::InstanceId;

use crate::Runtime;
use crate::errors::script_frames;
use crate::files::{BUNDLED, is_script};
use crate::luau::{CallFrame, Stack};

/// Enough to get from a helper such as `block` out to the line that asked for a whole vehicle.
const DEEPEST: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub file: String,
    /// From 1.
    pub line: usize,
}

pub type Origins = FxHashMap<InstanceId, Rc<[Origin]>>;

fn origin_of(frame: CallFrame) -> Option<Origin> {
    let file = frame.chunk.strip_prefix('@').filter(|file| is_script(file) && !file.starts_with(BUNDLED))?;
    Some(Origin { file: file.to_owned(), line: frame.line as usize })
}

impl Runtime {
    /// Has it note where instances are made from now on, which slows the making.
    pub fn trace_origins(&self) {
        self.origins.borrow_mut().get_or_insert_default();
    }

    /// The line of the place's own code that made it, and then the calls that led there.
    pub fn origins_of(&self, id: InstanceId) -> Rc<[Origin]> {
        self.origins.borrow().as_ref().and_then(|origins| origins.get(&id).cloned()).unwrap_or_default()
    }

    pub(crate) fn note_origins(&self, stack: Stack, made: &[InstanceId]) {
        if let Some(origins) = &mut *self.origins.borrow_mut() {
            let calls: Rc<[_]> = script_frames(stack.thread()).filter_map(origin_of).take(DEEPEST).collect();
            origins.extend(made.iter().map(|&id| (id, calls.clone())));
        }
    }

    pub(crate) fn forget_origins(&self, expired: &[InstanceId]) {
        if let Some(origins) = &mut *self.origins.borrow_mut() {
            expired.iter().for_each(|id| drop(origins.remove(id)));
        }
    }
}
