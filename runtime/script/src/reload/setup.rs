//! Recording a set-up, so that the next version's can be matched with it.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use skidpad_core::classes::{Player, Players};
use skidpad_core::{Authored, Class, Draft, Field, InstanceId, MemberId, Spares, Tree, Value};

use super::acts::Acts;
use crate::Runtime;
use crate::luau::Stack;
use crate::scripts::RunId;
use crate::signals::SignalId;

/// A stretch of a run that is matched as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The top level, up to its first yield.
    Top,
    /// The handlers of `joined` or `spawned`, for one player.
    Greeting(MemberId, InstanceId),
    /// One later turn of the top level. What it makes can be claimed, but is never destroyed.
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
    made_later: (Spares, Acts),
    /// What earlier versions made later.
    spares: (Spares, Acts),
}

impl Record {
    /// Whether its top level's set-up made `id`.
    pub fn has_made(&self, id: InstanceId) -> bool {
        self.sections.get(&Scope::Top).is_some_and(|top| top.authored.pose_of(id).is_some())
    }

    /// A call that an earlier version made later.
    pub(super) fn spare_acts(&mut self) -> &mut Acts {
        &mut self.spares.1
    }

    /// What the next version starts with.
    pub fn bequeath(&self) -> Self {
        let inherited = self.sections.iter().chain(&self.inherited).map(|(scope, section)| (*scope, section.clone()));
        let (made, acts) = self.made_later.clone();
        Self {
            inherited: inherited.collect(),
            spares: (made.before(&self.spares.0), acts.before(&self.spares.1)),
            ..Self::default()
        }
    }
}

pub struct Open {
    run: RunId,
    pub scope: Scope,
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
        let owner = self.owner();
        action(self.reloads.borrow_mut().open.iter_mut().rfind(|open| open.run == owner))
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

    fn open_setup(&self, stack: Stack, run: RunId, scope: Scope) {
        let Some((old, (spares, spare_acts), random)) = self.with_run(run, |run| {
            let old = run.record.inherited.shift_remove(&scope);
            old.iter().for_each(|old| run.random = old.random.clone());
            let is_top_level = !matches!(scope, Scope::Greeting(..));
            (
                old,
                if is_top_level { std::mem::take(&mut run.record.spares) } else { Default::default() },
                run.random.clone(),
            )
        }) else {
            return;
        };
        let owns_transaction = old.is_some() && self.begin_transaction(stack, [run]);
        let (authored, old_acts) = match old {
            Some(old) => {
                self.with_run(run, |run| run.record.spares.1 = spare_acts.before(&run.record.spares.1));
                (old.authored, old.acts)
            }
            None => (Rc::default(), spare_acts),
        };
        let draft = self.unheard(stack, |tree| {
            let mut draft = Draft::new(tree, authored, spares);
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
        let Open { mut draft, mut old_acts, mut acts, random, owns_transaction, is_cut_short, .. } =
            reloads.open.remove(index);
        drop(reloads);
        let (authored, spares) = self.unheard(stack, |tree| {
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
            self.with_run(run, |run| run.record.spares.1 = acts.before(&run.record.spares.1));
        }
        if scope != Scope::Later {
            self.dismiss_bots_of(&old_acts);
        }
        let tree = self.tree.borrow();
        self.with_run(run, |run| {
            let record = &mut run.record;
            if scope == Scope::Later {
                record.made_later.0.add(&tree, authored);
                record.made_later.1.append(&tree, &mut acts);
                return record.spares = (spares, old_acts);
            }
            if scope == Scope::Top {
                record.spares.0 = spares;
            }
            record.sections.retain(|scope, _| !matches!(scope, Scope::Greeting(_, player) if !tree.is_alive(*player)));
            record.sections.insert(scope, Section { authored: Rc::new(authored), acts, random });
        });
        drop(tree);
        if owns_transaction {
            self.commit(stack);
        }
    }

    /// Changes the tree without the running set-ups hearing of it. Others hear of the net result.
    fn unheard<R>(&self, stack: Stack, change: impl FnOnce(&mut Tree) -> R) -> R {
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

    /// Opens a record for a later turn of a top level. `could_claim` says whether it is about to claim something.
    pub(super) fn expect_making(&self, stack: Stack, could_claim: impl FnOnce(&Spares) -> bool) {
        if self.with_setup(|open| open.is_none()) && self.is_top_level_running() {
            self.open_setup(stack, self.owner(), Scope::Later);
        }
        if self.with_setup(|open| open.is_some_and(|open| could_claim(open.draft.spares())))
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
        self.expect_making(stack, |spares| identities.any(|(class, name)| spares.has(parent, class, name)));
        self.with_setup(|open| make(&mut self.tree.borrow_mut(), open.map(|open| &mut open.draft)))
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
        self.with_setup(|open| {
            if let Some(open) = open.filter(|open| open.scope != Scope::Later || open.draft.has_made(id)) {
                for (field, original) in fields.into_iter().zip(originals) {
                    open.draft.note_write(tree, id, field, original);
                }
            }
        });
        Ok(result)
    }

    /// Fires `joined`, `spawned` or `characterAdded`, whose handlers are part of their scripts' set-ups.
    pub(crate) fn greet(&self, stack: Stack, member: MemberId, player: InstanceId) -> Result<(), String> {
        let Some(signal) = self.greeting(member, player) else { return Ok(()) };
        let scope = Scope::Greeting(member, player);
        let mut runs = self.signals.borrow().owners(signal);
        runs.retain(|&run| self.hears(run, true));
        runs.iter().for_each(|&run| self.open_setup(stack, run, scope));
        let fired = self.fire_values(stack, signal, &[self.greeting_argument(member, player)]);
        runs.iter().rev().for_each(|&run| self.close_setup(stack, run, scope));
        fired
    }

    fn greeting(&self, member: MemberId, player: InstanceId) -> Option<SignalId> {
        let holder = if member.class == Class::Player { player } else { self.tree.borrow().players() };
        self.signals.borrow().heard(holder, member)
    }

    fn greeting_argument(&self, member: MemberId, player: InstanceId) -> Value {
        if member == Player::characterAdded { self.tree.borrow().get(player, Player::character) } else { Some(player) }
            .into()
    }

    /// Tells `run` of the players who are here already and that it has not greeted.
    pub(crate) fn replay_arrivals(&self, stack: Stack, run: RunId) {
        let service = self.tree.borrow().players();
        let players: Vec<_> = self.tree.borrow().children(service).collect();
        for (player, member) in players.into_iter().flat_map(|player| {
            [Players::joined, Players::spawned, Player::characterAdded].map(|member| (player, member))
        }) {
            let scope = Scope::Greeting(member, player);
            let is_here = {
                let tree = self.tree.borrow();
                let is_player = tree.is_alive(player) && tree.class(player) == Class::Player;
                is_player && (member == Players::joined || tree.get(player, Player::character).is_some())
            };
            let state = self.with_run(run, |run| {
                (run.record.sections.contains_key(&scope), run.record.inherited.contains_key(&scope))
            });
            let signal = self.greeting(member, player).filter(|_| !self.is_dismissed(player));
            let signal = signal.filter(|&signal| self.signals.borrow().owners(signal).contains(&run));
            if is_here && state.is_some_and(|(is_done, has_old)| !is_done && (has_old || signal.is_some())) {
                self.set_up(stack, run, scope, || {
                    let push = || self.push_value(stack, &self.greeting_argument(member, player));
                    signal.into_iter().for_each(|signal| {
                        self.report_failure(self.fire_to(stack, signal, Some(&|owner| owner == run), push))
                    });
                });
            }
        }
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
