//! Scripts on a player's copy of a server's tree.

use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::SourceContainer;
use skidpad_core::{Class, InstanceId};

use crate::Runtime;

/// The Scripts with `runContext = "owner"`.
#[derive(Default)]
pub struct OwnerScripts {
    /// Those that are to run here.
    running: FxHashSet<InstanceId>,
    /// What the server's run of each has made.
    made: FxHashMap<InstanceId, Vec<InstanceId>>,
}

impl Runtime {
    /// Notes that the server's run of `script` made `id`, for this side's run to find.
    pub fn lend(&self, script: InstanceId, id: InstanceId) {
        let (tree, mut mirror) = (self.tree.borrow(), self.mirror.borrow_mut());
        if let Some(OwnerScripts { made, .. }) = &mut mirror.replica {
            if !made.contains_key(&script) {
                made.retain(|&script, _| tree.is_alive(script));
            }
            let own = made.entry(script).or_default();
            own.retain(|&id| tree.is_alive(id));
            own.push(id);
        }
    }

    /// Starts and stops owner scripts, so that just these run.
    pub fn run_as_owner(&self, scripts: FxHashSet<InstanceId>) {
        let old =
            self.mirror.borrow_mut().replica.as_mut().map(|own| std::mem::replace(&mut own.running, scripts.clone()));
        let mut changed = Vec::from_iter(old.unwrap_or_default().symmetric_difference(&scripts).copied());
        changed.sort();
        if !changed.is_empty() {
            self.phase(|stack| changed.into_iter().try_for_each(|script| self.review(stack, script)));
        }
    }

    /// Whether a Script or LocalScript is this side's to run.
    pub(crate) fn is_for_this_side(&self, script: InstanceId) -> bool {
        let (tree, mirror) = (self.tree.borrow(), self.mirror.borrow());
        match (tree.class(script), self.client_globals) {
            (Class::LocalScript, Some([.., me])) => {
                tree.ancestor_of_class(script, Class::Player).is_none_or(|player| player == me)
            }
            (Class::LocalScript, None) => false,
            (_, Some(_)) => mirror.replica.as_ref().is_some_and(|own| own.running.contains(&script)),
            (_, None) => mirror.replica.is_none(),
        }
    }

    /// The first of the server's instances of that class and name that the running owner script has not yet found.
    pub(crate) fn find_lent(&self, class: Class, name: &str) -> Option<InstanceId> {
        let (tree, mirror) = (self.tree.borrow(), self.mirror.borrow());
        let made = &mirror.replica.as_ref()?.made;
        self.with_run(self.owner(), |run| {
            let is_it = |&id: &InstanceId| {
                tree.is_alive(id) && tree.class(id) == class && tree.name(id) == name && !run.found.contains(&id)
            };
            let found = made.get(&run.instance)?.iter().copied().find(is_it);
            run.found.retain(|&id| tree.is_alive(id));
            run.found.extend(found);
            found
        })?
    }

    /// Only the server's run destroys such an instance.
    pub(crate) fn is_lent(&self, id: InstanceId) -> bool {
        let (maker, mirror) = (self.tree.borrow().maker(id), self.mirror.borrow());
        mirror
            .replica
            .as_ref()
            .zip(maker)
            .and_then(|(own, maker)| own.made.get(&maker))
            .is_some_and(|made| made.contains(&id))
    }

    /// Finds the server's own mirror of the files, in place of making one.
    pub(crate) fn adopt_mirror(&self) {
        let (tree, mut mirror) = (self.tree.borrow(), self.mirror.borrow_mut());
        let folders = ["client", "shared"].into_iter().filter_map(|side| tree.find_child(tree.game(), side));
        for id in folders.flat_map(|folder| tree.subtree(folder)).filter(|&id| tree.is_a(id, Class::SourceContainer)) {
            if let Some(file) = tree.text(id, SourceContainer::source).strip_prefix("res://") {
                mirror
                    .by_file
                    .entry(file.to_owned())
                    .and_modify(|own| *own = if tree.is_alive(*own) { *own } else { id })
                    .or_insert(id);
            }
        }
    }
}
