//! The members that classes had in the first release. What was written or recorded then knows of no others.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::roblox::pascal_case;
use crate::{Class, MemberId};

/// Each class's own names, in Roblox's spelling. The list never grows.
static NAMES: LazyLock<FxHashSet<(&str, &str)>> = LazyLock::new(|| {
    let lines = include_str!("first_release.txt").lines().filter_map(|line| line.split_once(':'));
    lines.flat_map(|(class, names)| names.split_whitespace().map(move |name| (class, name))).collect()
});

impl Class {
    /// Whether that capitalised name meant a member in the first release, and so hid a child of that name.
    pub fn first_release_had(self, name: &str) -> bool {
        self.lineage().any(|class| NAMES.contains(&(class.name(), name)))
    }
}

impl MemberId {
    pub(crate) fn is_from_first_release(self) -> bool {
        self.class.first_release_had(&pascal_case(self.name()))
    }
}
