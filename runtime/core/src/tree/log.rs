//! The change log: signals, physics and drawing each read it at their own pace.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use super::{InstanceId, Tree};
use crate::{MemberId, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A property was written with a new value.
    Property {
        id: InstanceId,
        property: MemberId,
    },
    /// An instance was added, reparented or destroyed.
    Parent {
        id: InstanceId,
        old: Option<InstanceId>,
        new: Option<InstanceId>,
    },
    /// `id` is `moved` or inside it, and `moved` got a new parent. Follows that `Parent` entry.
    Ancestry {
        id: InstanceId,
        moved: InstanceId,
    },
    /// A write gave it a new pose in the world.
    Moved(InstanceId),
    /// Follows a `Moved` that was no motion, and in which what is fastened to it may not have come along.
    Placed(InstanceId),
    /// The simulation gave it a new pose, and for a part new velocities. What rides on it came along.
    Simulated(InstanceId),
    Attribute {
        id: InstanceId,
        name: Arc<str>,
    },
    Tag {
        id: InstanceId,
        tag: Arc<str>,
    },
    /// The engine fired one of an instance's signals.
    Fired {
        id: InstanceId,
        signal: MemberId,
        argument: Option<Box<Value>>,
    },
    /// The engine wants it destroyed, which scripts have to hear of first.
    Doomed(InstanceId),
}

/// One consumer's place in the log.
#[derive(Debug)]
pub struct LogReader(usize);

#[derive(Default)]
pub(super) struct Log {
    entries: Vec<Change>,
    /// How many entries each reader has seen.
    cursors: Vec<Option<usize>>,
}

impl Log {
    #[inline(always)]
    pub fn push(&mut self, change: Change) {
        // With nothing to drop if growing fails, it is built in place. A copy from the stack stalls the processor.
        let change = ManuallyDrop::new(change);
        self.entries.reserve(1);
        // Lets the compiler leave out `push`'s own growing.
        assert!(self.entries.len() != self.entries.capacity());
        self.entries.push(ManuallyDrop::into_inner(change));
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Takes back the entries from `start` on. Those who had read them will read what replaces them.
    pub fn rewind(&mut self, start: usize) -> Vec<Change> {
        self.cursors.iter_mut().flatten().for_each(|cursor| *cursor = start.min(*cursor));
        self.entries.split_off(start)
    }

    pub fn trim(&mut self) {
        let seen = self.cursors.iter().flatten().copied().min().unwrap_or(self.entries.len());
        // What a great build needed is given back.
        self.entries.shrink_to(4 * self.entries.len().max(4096));
        self.entries.drain(..seen);
        for cursor in self.cursors.iter_mut().flatten() {
            *cursor -= seen;
        }
    }
}

impl Tree {
    /// Starts reading the log from now. Entries are kept until every reader has seen them.
    pub fn open_log(&mut self) -> LogReader {
        let cursors = &mut self.log.cursors;
        let index = cursors.iter().position(Option::is_none).unwrap_or(cursors.len());
        cursors.resize(cursors.len().max(index + 1), None);
        cursors[index] = Some(self.log.entries.len());
        LogReader(index)
    }

    pub fn close_log(&mut self, reader: LogReader) {
        self.log.cursors[reader.0] = None;
    }

    #[inline]
    pub fn has_news_for(&self, reader: &LogReader) -> bool {
        self.log.cursors[reader.0] != Some(self.log.entries.len())
    }

    /// The entries that are new to `reader`, with the tree to look things up in.
    #[inline]
    pub fn read_log(&mut self, reader: &LogReader) -> (&Self, &[Change]) {
        let end = self.log.entries.len();
        let start = self.log.cursors[reader.0].replace(end).unwrap_or(end);
        (self, &self.log.entries[start..])
    }

    /// Says that what a property names has changed, as when a MeshPart's file is saved.
    pub fn touch(&mut self, id: InstanceId, property: MemberId) {
        self.log.push(Change::Property { id, property });
    }

    /// Queues a signal for scripts.
    pub fn fire(&mut self, id: InstanceId, signal: MemberId, argument: Option<Value>) {
        self.log.push(Change::Fired { id, signal, argument: argument.map(Box::new) });
    }

    /// Queues an instance to be destroyed once scripts have heard `destroying`.
    pub fn doom(&mut self, id: InstanceId) {
        self.log.push(Change::Doomed(id));
    }
}
