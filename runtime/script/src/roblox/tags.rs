//! `CollectionService`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skidpad_core::{Class, Field, InstanceId, Tree, Value};

use crate::Runtime;
use crate::library::{Builtin, Call, builtin};
use crate::luau::{Outcome, Reply, Stack};
use crate::signals::Topic;

/// For each tag whose signals have been asked for, what under `game` was last seen to have it.
#[derive(Clone, Default)]
pub struct Collections(BTreeMap<Arc<str>, FxHashSet<InstanceId>>);

fn tagged(tree: &Tree, tag: &str) -> impl Iterator<Item = InstanceId> {
    tree.descendants(tree.game()).filter(move |&id| tree.has_tag(id, tag))
}

impl Collections {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the tree as it is, with no signal.
    pub fn catch_up(&mut self, tree: &Tree) {
        self.0.iter_mut().for_each(|(tag, members)| *members = tagged(tree, tag).collect());
    }

    /// Goes back to `earlier`. Tags that have been asked for since start from the tree as it is.
    pub fn go_back_to(&mut self, earlier: Self, tree: &Tree) {
        self.catch_up(tree);
        self.0.extend(earlier.0);
    }
}

impl Runtime {
    /// Fires the signals of each collection that `id` has joined or left.
    pub(crate) fn collect(&self, stack: Stack, id: InstanceId) -> Result<(), String> {
        let mut fired = Vec::new();
        {
            let (tree, signals) = (self.tree.borrow(), self.signals.borrow());
            let is_here = tree.is_alive(id) && tree.contains(tree.game(), id);
            for (tag, members) in &mut self.collections.borrow_mut().0 {
                let is_added = is_here && tree.has_tag(id, tag);
                if if is_added { members.insert(id) } else { members.remove(&id) } {
                    let service = tree.service(Class::CollectionService);
                    fired.extend(
                        service
                            .and_then(|service| signals.find(service, &Topic::Tagged { tag: tag.clone(), is_added })),
                    );
                }
            }
        }
        fired.into_iter().try_for_each(|signal| self.fire_values(stack, signal, &[id.into()]))
    }
}

fn set_tag(call: Call, is_present: bool) -> Outcome {
    let (id, tag): (_, Arc<str>) = (call.instance(2, Class::Instance)?, call.text(3)?.into());
    call.runtime
        .author(id, || Field::Tag(tag.clone()), |tree| tree.set_tag(id, tag.clone(), is_present))
        .map_err(|error| error.to_string())?;
    call.runtime.dispatch(call.stack).map(|()| Reply::Values(0))
}

fn signal(call: Call, is_added: bool) -> Outcome {
    let (service, tag): (_, Arc<str>) = (call.instance(1, Class::CollectionService)?, call.text(2)?.into());
    call.runtime
        .collections
        .borrow_mut()
        .0
        .entry(tag.clone())
        .or_insert_with(|| tagged(&call.runtime.tree.borrow(), &tag).collect());
    call.runtime.push_signal(call.stack, service, Topic::Tagged { tag, is_added });
    Ok(Reply::Values(1))
}

fn ask(call: Call, ask: impl FnOnce(&Tree) -> Result<Value, String>) -> Outcome {
    let answer = ask(&call.runtime.tree.borrow())?;
    call.give(answer)
}

const WITH_TAG: &str = "(instance: Instance, tag: string) -> ()";
const SIGNAL: &str = "(tag: string) -> Signal<Instance>";

pub static COLLECTION_SERVICE: &[Builtin] = &[
    builtin("AddTag", WITH_TAG, "The same as `instance:addTag`.", |call| set_tag(call, true)),
    builtin("RemoveTag", WITH_TAG, "The same as `instance:removeTag`.", |call| set_tag(call, false)),
    builtin("HasTag", "(instance: Instance, tag: string) -> boolean", "The same as `instance:hasTag`.", |call| {
        ask(call, |tree| Ok(tree.has_tag(call.instance(2, Class::Instance)?, &call.text(3)?).into()))
    }),
    builtin("GetTags", "(instance: Instance) -> { string }", "The same as `instance:getTags`.", |call| {
        ask(call, |tree| Ok(Value::list(tree.tags(call.instance(2, Class::Instance)?).iter().cloned())))
    }),
    builtin("GetTagged", "(tag: string) -> { any }", "The same as `game:byTag`.", |call| {
        ask(call, |tree| Ok(Value::list(tagged(tree, &call.text(2)?))))
    }),
    builtin("GetAllTags", "() -> { string }", "Every tag in use under `game`.", |call| {
        ask(call, |tree| {
            Ok(Value::list(BTreeSet::from_iter(tree.subtree(tree.game()).flat_map(|id| tree.tags(id)).cloned())))
        })
    }),
    builtin(
        "GetInstanceAddedSignal",
        SIGNAL,
        "Fires when something with the tag comes under `game`, or something there gets it.",
        |call| signal(call, true),
    ),
    builtin("GetInstanceRemovedSignal", SIGNAL, "Fires when that ends.", |call| signal(call, false)),
];
