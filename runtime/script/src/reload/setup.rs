//! Recording a set-up, so that the next version's can be matched with it.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use skidpad_core::classes::Player;
use skidpad_core::{Authored, Class, Draft, Field, InstanceId, MemberId, Renames, Spares, Tree};

use super::Reloads;
use super::acts::Acts;
use super::threads::{Family, Pool, Threads};
use crate::Runtime;
use crate::luau::Stack;
use crate::scripts::RunId;

/// A stretch of a run that is matched as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The top level, up to its first yield.
    Top,
    /// The handlers of `joined` or `spawned`, for one player.
    Greeting(MemberId, InstanceId),
    /// One later turn of a thread that one of those started.
    Later,
}

#[derive(Clone)]
struct Section {
    authored: Rc<Authored>,
    acts: Acts,
    /// As it began, so that a rerun scatters things in the same places.
    random: fastrand::Rng,
}

#[derive(Default)]
pub struct Record {
    sections: IndexMap<Scope, Section>,
    /// The last version's sections that this one has not reached.
    inherited: IndexMap<Scope, Section>,
    pub threads: Threads,
    /// Of the save that began this run.
    renames: Rc<Renames>,
}

impl Record {
    /// Whether its top level's set-up made `id`.
    pub fn has_made(&self, id: InstanceId) -> bool {
        self.sections.get(&Scope::Top).is_some_and(|top| top.authored.pose_of(id).is_some())
    }

    pub(super) fn has_done(&self, scope: Scope) -> bool {
        self.sections.contains_key(&scope)
    }

    pub(super) fn has_inherited(&self, scope: Scope) -> bool {
        self.inherited.contains_key(&scope)
    }

    /// What the next version starts with.
    pub fn bequeath(&self, reloads: &Reloads) -> Self {
        let inherited = self.sections.iter().chain(&self.inherited).map(|(scope, section)| (*scope, section.clone()));
        let (threads, renames) = (self.threads.bequeath(), reloads.renames.clone());
        Self { inherited: inherited.collect(), threads, renames, sections: IndexMap::new() }
    }
}

pub struct Open {
    run: RunId,
    pub scope: Scope,
    /// Whose turn it is, if it is a later one.
    family: Family,
    /// For a module that is new, the set-up that required it. Code that has moved from there claims its instances through that.
    lender: Option<RunId>,
    /// What such modules have made through this draft.
    lent: rustc_hash::FxHashMap<InstanceId, RunId>,
    pub draft: Draft,
    pub old_acts: Acts,
    pub acts: Acts,
    /// The keys that it has read from stores.
    pub read_keys: rustc_hash::FxHashSet<(InstanceId, String)>,
    random: fastrand::Rng,
    owns_transaction: bool,
    is_cut_short: bool,
}

impl Runtime {
    /// Calls `action` with the set-up that the running code is part of, if there is one.
    pub(super) fn with_setup<R>(&self, action: impl FnOnce(Option<&mut Open>) -> R) -> R {
        self.with_setup_of(self.owner(), action)
    }

    fn with_setup_of<R>(&self, run: RunId, action: impl FnOnce(Option<&mut Open>) -> R) -> R {
        action(self.reloads.borrow_mut().open.iter_mut().rfind(|open| open.run == run))
    }

    pub(crate) fn is_setting_up(&self, run: RunId) -> bool {
        self.reloads.borrow().open.iter().any(|open| open.run == run && open.scope != Scope::Later)
    }

    /// Runs `action` as that part of the set-up of `run`.
    pub(crate) fn set_up(&self, stack: Stack, run: RunId, scope: Scope, action: impl FnOnce()) {
        self.open_setup(stack, run, scope);
        action();
        self.close_setup(stack, run, scope);
    }

    pub(super) fn open_setup(&self, stack: Stack, run: RunId, scope: Scope) {
        let family = self.running_family().unwrap_or(Family::TOP_LEVEL);
        let origin = if scope == Scope::Later { family.origin } else { scope };
        let Some((old, spares, old_acts, random, renames, is_module)) = self.with_run(run, |run| {
            let record = &mut run.record;
            let old = record.inherited.shift_remove(&scope);
            old.iter().for_each(|old| run.random = old.random.clone());
            if old.is_none() && matches!(scope, Scope::Greeting(..)) {
                // A respawn, which has nothing to do with the last one.
                record.threads.forget(|origin| origin == scope);
            }
            let pool = record.threads.pool(origin);
            let old_acts = match &old {
                Some(old) => old.acts.clone(),
                None if scope == Scope::Later => std::mem::take(&mut pool.acts),
                None => Acts::default(),
            };
            let spares = std::mem::take(&mut pool.spares);
            (old.map(|old| old.authored), spares, old_acts, run.random.clone(), record.renames.clone(), run.is_module)
        }) else {
            return;
        };
        let owns_transaction = old.is_some() && self.begin_transaction(stack, [run]);
        let lender = self.with_setup(|open| {
            let open = open.filter(|open| is_module && old.is_none() && [scope, open.scope] == [Scope::Top; 2])?;
            open.lender.or(open.draft.has_past().then_some(open.run))
        });
        let draft = self.unheard(stack, |tree| {
            let mut draft = Draft::new(tree, old.unwrap_or_default(), spares);
            draft.follow_renames(renames);
            // The next version is shown the character where it stands now, since things get built around it.
            if let Scope::Greeting(_, player) = scope
                && let Some(character) = tree.is_alive(player).then(|| tree.get(player, Player::character)).flatten()
            {
                draft.note_write(tree, character, Field::Pose, tree.field(character, &Field::Pose));
            }
            draft
        });
        let open = Open {
            run,
            scope,
            family,
            lender,
            lent: Default::default(),
            draft,
            old_acts,
            acts: Acts::default(),
            read_keys: Default::default(),
            random,
            owns_transaction,
            is_cut_short: false,
        };
        self.reloads.borrow_mut().open.push(open);
    }

    pub(crate) fn close_setup(&self, stack: Stack, run: RunId, scope: Scope) {
        let mut reloads = self.reloads.borrow_mut();
        let Some(index) = reloads.open.iter().rposition(|open| open.run == run && open.scope == scope) else { return };
        let Open { mut draft, mut old_acts, acts, family, lent, random, owns_transaction, is_cut_short, .. } =
            reloads.open.remove(index);
        drop(reloads);
        let (mut authored, spares) = self.unheard(stack, |tree| {
            let scripts = self.scripts.borrow();
            let authored_pose =
                |part| scripts.runs().find_map(|(_, run)| run.record.sections.get(&Scope::Top)?.authored.pose_of(part));
            if is_cut_short {
                draft.spare_the_rest(tree);
            }
            draft.finish(tree, &authored_pose)
        });
        if is_cut_short {
            let acts = std::mem::take(&mut old_acts);
            self.with_run(run, |run| {
                let pool = run.record.threads.pool(Scope::Top);
                pool.acts = acts.before(&pool.acts);
                run.record.threads.leave_to_top_level();
            });
        }
        for module in rustc_hash::FxHashSet::from_iter(lent.values()) {
            self.with_run(*module, |own| {
                let top = own.record.sections.get_mut(&Scope::Top)?;
                authored.hand_over(Rc::make_mut(&mut top.authored), |id| lent.get(&id) == Some(module));
                Some(())
            });
        }
        if scope != Scope::Later {
            self.dismiss(old_acts.bots());
        }
        let tree = self.tree.borrow();
        self.with_run(run, |run| {
            let record = &mut run.record;
            if scope == Scope::Later {
                record.threads.note(&tree, family, authored, acts);
                return *record.threads.pool(family.origin) = Pool { spares, acts: old_acts };
            }
            record.threads.pool(scope).spares = spares;
            let has_left = |scope| matches!(scope, Scope::Greeting(_, player) if !tree.is_alive(player));
            record.sections.retain(|&scope, _| !has_left(scope));
            record.threads.forget(has_left);
            record.sections.insert(scope, Section { authored: Rc::new(authored), acts, random });
        });
        drop(tree);
        if scope != Scope::Later {
            self.take_back_unclaimed(stack, run, scope);
        }
        if owns_transaction {
            self.commit(stack);
        }
    }

    /// Changes the tree without the running set-ups hearing of it. Others hear of the net result.
    pub(super) fn unheard<R>(&self, stack: Stack, change: impl FnOnce(&mut Tree) -> R) -> R {
        if !self.is_in_transaction() {
            return change(&mut self.tree.borrow_mut());
        }
        self.report_failure(self.dispatch(stack));
        let mut tree = self.tree.borrow_mut();
        let result = change(&mut tree);
        tree.read_log(&self.log);
        self.collections.borrow_mut().catch_up(&tree);
        result
    }

    /// Opens a record for a later turn of a set-up's thread. `could_claim` says whether it is about to claim something.
    pub(super) fn expect_making(&self, stack: Stack, could_claim: impl FnOnce(&Spares, &Renames) -> bool) {
        if self.with_setup(|open| open.is_none()) && self.running_family().is_some() {
            self.open_setup(stack, self.owner(), Scope::Later);
        }
        let renames = || self.with_run(self.owner(), |run| run.record.renames.clone()).unwrap_or_default();
        if self.with_setup(|open| open.is_some_and(|open| could_claim(open.draft.spares(), &renames())))
            && self.begin_transaction(stack, [self.owner()])
        {
            self.with_setup(|open| open.map(|open| open.owns_transaction = true));
        }
    }

    /// Makes instances with `make`, through the draft of a set-up if one is running.
    pub(crate) fn make<R>(
        &self,
        stack: Stack,
        parent: Option<InstanceId>,
        mut identities: impl Iterator<Item = (Class, Arc<str>)>,
        make: impl FnOnce(&mut Tree, Option<&mut Draft>) -> R,
    ) -> R {
        self.expect_making(stack, |spares, renames| {
            identities.any(|(class, name)| spares.has_renamed(parent, class, name, renames))
        });
        let (owner, lender) = (self.owner(), self.with_setup(|open| open?.lender));
        self.with_setup_of(lender.unwrap_or(owner), |open| {
            let Some(open) = open else { return make(&mut self.tree.borrow_mut(), None) };
            let earlier = open.draft.made().len();
            let result = make(&mut self.tree.borrow_mut(), Some(&mut open.draft));
            let count = if lender.is_some() { open.draft.made().len() - earlier } else { 0 };
            open.lent.extend(open.draft.made().rev().take(count).map(|id| (id, owner)));
            result
        })
    }

    #[inline]
    pub(crate) fn is_any_setup_open(&self) -> bool {
        !self.reloads.borrow().open.is_empty()
    }

    /// Writes one field of an instance with `write`, and notes that in a running set-up.
    #[inline]
    pub(crate) fn author<R, E>(
        &self,
        id: InstanceId,
        field: impl FnOnce() -> Field,
        write: impl FnOnce(&mut Tree) -> Result<R, E>,
    ) -> Result<R, E> {
        let tree = &mut *self.tree.borrow_mut();
        if !self.is_any_setup_open() {
            return write(tree);
        }
        let fields = field().with_linked(tree.class(id));
        let originals = smallvec::SmallVec::<[_; 3]>::from_iter(fields.iter().map(|field| tree.field(id, field)));
        let result = write(tree)?;
        let is_lent_by =
            |&lender: &RunId| self.with_setup_of(lender, |open| open.is_some_and(|open| open.lent.contains_key(&id)));
        self.with_setup_of(self.with_setup(|open| open?.lender).filter(is_lent_by).unwrap_or(self.owner()), |open| {
            if let Some(open) = open.filter(|open| open.scope != Scope::Later || open.draft.has_made(id)) {
                for (field, original) in fields.into_iter().zip(originals) {
                    open.draft.note_write(tree, id, field, original);
                }
            }
        });
        Ok(result)
    }

    /// The running top level has to wait for a module. Whether it does depends on who ran first, so that must
    /// not decide what is destroyed.
    pub(crate) fn wait_in_setup(&self) {
        if self.is_top_level_running() {
            self.with_setup(|open| open.filter(|open| open.scope == Scope::Top).map(|open| open.is_cut_short = true));
        }
    }

    /// Takes back everything that the last version's set-up did, as an empty version would.
    pub(super) fn undo_setup(&self, stack: Stack, run: RunId) {
        let scopes = self.with_run(run, |run| Vec::from_iter(run.record.inherited.keys().copied()));
        scopes.into_iter().flatten().rev().for_each(|scope| self.set_up(stack, run, scope, || {}));
    }
}
