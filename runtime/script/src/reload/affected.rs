//! Which runs have to be replaced along with others.

use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::InstanceId;

use crate::Runtime;
use crate::luau::Stack;
use crate::scripts::RunId;

impl Runtime {
    /// `changed`, the users of each module among them, and each module that defined the function of a
    /// connection or wait that ends with them. Oldest script first.
    pub(super) fn affected_by(&self, stack: Stack, mut changed: Vec<RunId>) -> Vec<RunId> {
        let mut definers = FxHashMap::<RunId, FxHashSet<String>>::default();
        let mut note = |owner, chunk: Option<String>| definers.entry(owner).or_default().extend(chunk);
        self.each_listener_chunk(stack, &mut note);
        self.each_timer_chunk(stack, &mut note);

        let (scripts, tree) = (self.scripts.borrow(), self.tree.borrow());
        let mut users = FxHashMap::<InstanceId, Vec<RunId>>::default();
        let mut modules = FxHashMap::<&str, Vec<RunId>>::default();
        for (id, run) in scripts.runs() {
            run.requires.keys().for_each(|&module| users.entry(module).or_default().push(id));
            if run.is_module {
                modules.entry(&run.chunk).or_default().push(id);
            }
        }
        let mut affected = FxHashSet::default();
        while let Some(id) = changed.pop() {
            if let Some(run) = scripts.get(id).filter(|run| tree.is_alive(run.instance) && affected.insert(id)) {
                changed.extend(users.get(&run.instance).into_iter().flatten());
                let chunks = definers.get(&id).into_iter().flatten().filter(|chunk| **chunk != run.chunk);
                changed.extend(chunks.filter_map(|chunk| modules.get(chunk.as_str())).flatten());
            }
        }
        let mut affected = Vec::from_iter(affected);
        affected.sort_by_key(|&id| scripts.get(id).map(|run| tree.serial(run.instance)));
        affected
    }

    /// A module that set-ups among `gone` required, and that nothing else does.
    pub(super) fn orphaned_module(&self, gone: &FxHashSet<RunId>) -> Option<RunId> {
        let scripts = self.scripts.borrow();
        let mut is_wanted = FxHashMap::<InstanceId, bool>::default();
        for (id, run) in scripts.runs() {
            for (&module, &in_setup) in &run.requires {
                *is_wanted.entry(module).or_default() |= !in_setup || !gone.contains(&id);
            }
        }
        let is_current = |id, instance| scripts.of(instance) == Some(id) && !gone.contains(&id);
        let mut runs = scripts.runs();
        runs.find(|(id, run)| is_wanted.get(&run.instance) == Some(&false) && is_current(*id, run.instance))
            .map(|(id, _)| id)
    }
}
