//! Calls in a set-up that do something once, and so are not repeated by a version that makes them as before.

use std::collections::VecDeque;

use indexmap::IndexMap;
use skidpad_core::{Flag, InstanceId, MemberId, Tree, Value};

use super::Scope;
use crate::luau::Stack;
use crate::{Results, Runtime};

#[derive(Clone)]
pub struct Act {
    pub method: MemberId,
    pub arguments: Vec<Value>,
    results: Results,
}

/// By the instance that they were called on, in order.
#[derive(Clone, Default)]
pub struct Acts(IndexMap<InstanceId, VecDeque<Act>>);

impl Act {
    /// The bot that it made.
    fn bot(&self) -> Option<InstanceId> {
        self.results.first().filter(|_| self.method.has(Flag::AddsBot))?.get()
    }
}

impl Acts {
    /// These, and after them `others`.
    pub fn before(mut self, others: &Self) -> Self {
        others.0.iter().for_each(|(&id, acts)| self.0.entry(id).or_default().extend(acts.iter().cloned()));
        self
    }

    pub fn append(&mut self, tree: &Tree, more: &mut Self) {
        if !more.0.is_empty() {
            *self = std::mem::take(self).before(more);
            self.0.retain(|&id, acts| {
                acts.retain(|act| act.bot().is_none_or(|bot| tree.is_alive(bot)));
                tree.is_alive(id)
            });
        }
    }

    pub fn bots(&self) -> impl Iterator<Item = InstanceId> {
        self.0.values().flatten().filter_map(Act::bot)
    }

    fn take(&mut self, id: InstanceId, method: MemberId, arguments: &[Value]) -> Option<Act> {
        let is_same = |(old, new): (&Value, &Value)| match (old, new) {
            // One of them may have been worked out from a pose that has been moved and moved back.
            (Value::Vector(old), Value::Vector(new)) => old.distance(*new) <= 1e-5 * old.length(),
            _ => old == new,
        };
        let acts = self.0.get_mut(&id)?;
        acts.remove(
            acts.iter().position(|act| act.method == method && act.arguments.iter().zip(arguments).all(is_same))?,
        )
    }
}

impl Runtime {
    /// Calls one of the host's methods.
    pub(crate) fn call_host(
        &self,
        stack: Stack,
        id: InstanceId,
        method: MemberId,
        arguments: &[Value],
    ) -> Result<Results, String> {
        let caller = self.running_script();
        let perform = || self.host.borrow_mut().call(&mut self.tree.borrow_mut(), caller, id, method, arguments);
        if !method.has(Flag::Once) {
            return perform();
        }
        if method.has(Flag::AddsBot) {
            self.expect_making(stack, |_, _| false);
        }
        let is_noted = self.with_setup(|open| {
            open.is_some_and(|open| open.scope != Scope::Later || method.has(Flag::AddsBot) || open.draft.has_made(id))
        });
        let old = self.with_setup(|open| open.filter(|_| is_noted)?.old_acts.take(id, method, arguments));
        let spare = || {
            self.with_run(self.owner(), |run| run.record.threads.pool(Scope::Top).acts.take(id, method, arguments))?
        };
        let old = old.or_else(|| is_noted.then(spare)?);
        let act = match old.filter(|old| old.bot().is_none_or(|bot| self.tree.borrow().is_alive(bot))) {
            Some(old) => old,
            None if !is_noted && !self.is_in_transaction() => return perform(),
            None => {
                let mut act = Act { method, arguments: arguments.to_vec(), results: Results::new() };
                if !(method.has(Flag::Push) && self.push_after_commit(id, &act)) {
                    act.results = perform()?;
                }
                act
            }
        };
        let results = act.results.clone();
        self.with_setup(|open| {
            if let Some(open) = open.filter(|_| is_noted) {
                open.acts.0.entry(id).or_default().push_back(act);
            }
        });
        Ok(results)
    }

    /// Does `write`, unless this is a set-up whose last version did the same, and then gives what that got.
    pub(crate) fn once_in_setup(
        &self,
        id: InstanceId,
        method: MemberId,
        arguments: &[Value],
        write: &mut dyn FnMut() -> Result<Results, String>,
    ) -> Result<Results, String> {
        if !self.with_setup(|open| open.is_some_and(|open| open.scope != Scope::Later)) {
            return write();
        }
        let act = match self.with_setup(|open| open?.old_acts.take(id, method, arguments)) {
            Some(old) => old,
            None => Act { method, arguments: arguments.to_vec(), results: write()? },
        };
        let results = act.results.clone();
        self.with_setup(|open| open.map(|open| open.acts.0.entry(id).or_default().push_back(act)));
        Ok(results)
    }

    pub(crate) fn note_read_in_setup(&self, store: InstanceId, key: &str) {
        self.with_setup(|open| open.map(|open| open.read_keys.insert((store, key.to_owned()))));
    }

    pub(crate) fn has_read_in_setup(&self, store: InstanceId, key: &str) -> bool {
        self.with_setup(|open| open.is_some_and(|open| open.read_keys.contains(&(store, key.to_owned()))))
    }

    /// Has those bots leave when the transaction commits.
    pub(super) fn dismiss(&self, bots: impl IntoIterator<Item = InstanceId>) {
        if let Some(transaction) = &mut self.reloads.borrow_mut().transaction {
            transaction.dismissed.extend(bots);
        }
    }
}
