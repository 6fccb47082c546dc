//! What a set-up's threads make after a wait. The next version's threads claim it, or take it back.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::{Authored, Draft, InstanceId, Spares, Tree};

use super::Scope;
use super::acts::Acts;
use crate::Runtime;
use crate::luau::{Ref, Stack, Status};
use crate::scripts::RunId;

/// One thread that a set-up left waiting, with all that it starts later. It is known by that set-up and its place in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Family {
    pub origin: Scope,
    number: u32,
}

impl Family {
    pub const TOP_LEVEL: Self = Self { origin: Scope::Top, number: 0 };
}

/// Instances and calls that can be claimed.
#[derive(Clone, Default)]
pub struct Pool {
    pub spares: Spares,
    pub acts: Acts,
}

impl Pool {
    fn add(&mut self, tree: &Tree, authored: Authored, mut acts: Acts) {
        self.spares.add(tree, authored);
        self.acts.append(tree, &mut acts);
    }

    /// This, and after it `other`.
    fn before(self, other: &Self) -> Self {
        Self { spares: self.spares.before(&other.spares), acts: self.acts.before(&other.acts) }
    }
}

#[derive(Default)]
struct Work {
    running: usize,
    has_failed: bool,
    made: Pool,
    /// What can be claimed although it never ends: the first thing that it built, and not a spawner's later ones.
    first: Option<Pool>,
}

/// What a family of an earlier version had made when it ended.
#[derive(Clone)]
struct Legacy {
    heir: Family,
    /// With its bots.
    ids: Rc<FxHashSet<InstanceId>>,
}

#[derive(Default)]
pub struct Threads {
    /// By their addresses, which the references keep from being used again.
    members: FxHashMap<usize, (Ref, Family)>,
    families: IndexMap<Family, Work>,
    /// What earlier versions made later, by the set-up that it came from.
    pools: FxHashMap<Scope, Pool>,
    legacies: Vec<Legacy>,
}

impl Threads {
    pub fn family_of(&self, address: usize) -> Option<Family> {
        self.members.get(&address).map(|(_, family)| *family)
    }

    pub fn enrol(&mut self, address: usize, thread: Ref, family: Family) {
        self.members.insert(address, (thread, family));
        self.families.entry(family).or_default().running += 1;
    }

    /// So that a halted script's memory can be collected.
    pub fn let_go(&mut self) {
        self.members.clear();
    }

    pub(super) fn pool(&mut self, origin: Scope) -> &mut Pool {
        self.pools.entry(origin).or_default()
    }

    /// What those set-ups' threads made just stays.
    pub(super) fn forget(&mut self, is_gone: impl Fn(Scope) -> bool) {
        self.members.retain(|_, (_, family)| !is_gone(family.origin));
        self.families.retain(|family, _| !is_gone(family.origin));
        self.pools.retain(|origin, _| !is_gone(*origin));
        self.legacies.retain(|legacy| !is_gone(legacy.heir.origin));
    }

    /// The set-up has been cut short, so its threads will be the top level's.
    pub(super) fn leave_to_top_level(&mut self) {
        let own = self.legacies.iter_mut().filter(|legacy| legacy.heir.origin == Scope::Top);
        own.for_each(|legacy| legacy.heir = Family::TOP_LEVEL);
    }

    /// One turn's work.
    pub(super) fn note(&mut self, tree: &Tree, family: Family, authored: Authored, acts: Acts) {
        let mut has_claimed = false;
        for legacy in self.legacies.iter_mut().filter(|legacy| authored.ids().any(|id| legacy.ids.contains(&id))) {
            (legacy.heir, has_claimed) = (family, true);
        }
        let Some(work) = self.families.get_mut(&family) else { return };
        if family != Family::TOP_LEVEL && (has_claimed || work.first.is_none()) {
            work.first.get_or_insert_default().add(tree, authored.clone(), acts.clone());
        }
        work.made.add(tree, authored, acts);
    }

    /// What the next version starts with.
    pub(super) fn bequeath(&self) -> Self {
        let mut next = Self { pools: self.pools.clone(), legacies: self.legacies.clone(), ..Self::default() };
        for (&family, Work { running, made, first, .. }) in self.families.iter().rev() {
            let claimable = if *running == 0 || family == Family::TOP_LEVEL { Some(made) } else { first.as_ref() };
            let pool = next.pool(family.origin);
            *pool = claimable.cloned().unwrap_or_default().before(pool);
            let ids = FxHashSet::from_iter(made.spares.ids().chain(made.acts.bots()));
            next.legacies.extend((*running == 0 && !ids.is_empty()).then(|| Legacy { heir: family, ids: ids.into() }));
        }
        next
    }

    /// What heirs that have ended did not claim. One that raised an error takes nothing back.
    fn take_unclaimed(&mut self, origin: Scope) -> Option<(Authored, Vec<InstanceId>)> {
        let is_done = |work: &Work| work.running == 0 && !work.has_failed;
        let is_due =
            |legacy: &mut Legacy| legacy.heir.origin == origin && self.families.get(&legacy.heir).is_none_or(is_done);
        let due = Vec::from_iter(self.legacies.extract_if(.., is_due));
        let is_owed = |id: InstanceId| due.iter().any(|legacy| legacy.ids.contains(&id));
        let pool = self.pools.get_mut(&origin).filter(|_| !due.is_empty())?;
        Some((pool.spares.withdraw(is_owed), pool.acts.bots().filter(|&bot| is_owed(bot)).collect()))
    }
}

impl Runtime {
    /// Notes that the thread on top of the stack is going to run later.
    pub(crate) fn enrol_thread(&self, stack: Stack) {
        let origin = self.with_setup(|open| open.map(|open| open.scope)).filter(|&scope| scope != Scope::Later);
        let running = self.running_family();
        let Some(thread) = stack.thread_at(-1).filter(|_| origin.is_some() || running.is_some()) else { return };
        self.with_run(self.owner(), |run| {
            let threads = &mut run.record.threads;
            let next = |origin| {
                let earlier = threads.families.keys().rev().find(|family| family.origin == origin);
                Family { origin, number: earlier.map_or(0, |family| family.number + 1) }
            };
            if let (None, Some(family)) = (threads.family_of(thread.address()), origin.map(next).or(running)) {
                threads.enrol(thread.address(), self.vm.keep(stack, -1), family);
            }
        });
    }

    /// After a turn of one of that family, which is on top of the stack.
    pub(crate) fn end_family_turn(&self, stack: Stack, run: RunId, family: Family, has_failed: bool) {
        self.close_setup(stack, run, Scope::Later);
        let ended = stack.thread_at(-1).filter(|&thread| has_failed || stack.status_of(thread) == Status::Dead);
        let has_ended = self.with_run(run, |run| {
            let threads = &mut run.record.threads;
            threads.members.remove(&ended?.address())?;
            let work = threads.families.get_mut(&family)?;
            (work.running, work.has_failed) = (work.running - 1, work.has_failed || has_failed);
            Some(work.running == 0)
        });
        if has_ended == Some(Some(true)) && !self.is_setting_up(run) {
            self.take_back_unclaimed(stack, run, family.origin);
        }
    }

    pub(super) fn take_back_unclaimed(&self, stack: Stack, run: RunId, origin: Scope) {
        let Some((authored, bots)) = self.with_run(run, |run| run.record.threads.take_unclaimed(origin)).flatten()
        else {
            return;
        };
        let owns_transaction = self.begin_transaction(stack, [run]);
        self.unheard(stack, |tree| Draft::new(tree, Rc::new(authored), Spares::default()).finish(tree, &|_| None));
        self.dismiss(bots);
        if owns_transaction {
            self.commit(stack);
        }
    }
}
