//! What a script's set-up authored, and running another version of it over the living result.
//!
//! A [`Draft`] takes the last version's instances out of the tree and undoes its other writes, so that the
//! new version sees what a fresh start would. Making one again hands back the old instance. At the end, what
//! the two versions agree on returns to its live value.

mod field;
mod merge;
mod placement;
mod renames;
mod spares;
mod survey;

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use field::Field;
pub use renames::Renames;
pub use spares::Spares;

use super::{InstanceId, Tree, TreeError};
use crate::classes::Instance;
use crate::{Access, CFrame, Class, Property, Value};
use field::Fields;
use survey::Survey;

type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

/// What an instance is matched by, besides its order. All are as they were when it was made.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    parent: Option<InstanceId>,
    class: Class,
    name: Arc<str>,
}

/// An instance as the set-up left it.
#[derive(Clone)]
struct Made {
    key: Key,
    fields: Fields,
    parent: Option<InstanceId>,
    /// An attachment's `cframe`, and anything else's pose in the world.
    pose: CFrame,
}

/// A write to something that the set-up did not make.
#[derive(Clone)]
struct Edit {
    original: Value,
    authored: Value,
}

#[derive(Clone, Default)]
pub struct Authored {
    made: OrderedMap<InstanceId, Made>,
    edits: OrderedMap<(InstanceId, Field), Edit>,
}

impl Authored {
    /// Where the set-up put something that it made.
    pub fn pose_of(&self, part: InstanceId) -> Option<CFrame> {
        self.made.get(&part).map(|made| made.pose)
    }

    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.made.keys().copied()
    }

    /// Gives some of its instances to another set-up's record.
    pub fn hand_over(&mut self, heir: &mut Self, is_given: impl Fn(InstanceId) -> bool) {
        heir.made.extend(self.made.extract_if(.., |id, _| is_given(*id)));
    }
}

/// An old instance as it was living, before the draft took it out.
struct Live {
    fields: Fields,
    parent: Option<InstanceId>,
}

/// One run of a set-up. If there is anything to claim, it must be inside a transaction.
pub struct Draft {
    new: Authored,
    old: Rc<Authored>,
    unclaimed: FxHashMap<Key, VecDeque<InstanceId>>,
    renames: Rc<Renames>,
    /// The old instances whose names have gone from the code, by parent and class.
    nameless: FxHashMap<(Option<InstanceId>, Class), VecDeque<InstanceId>>,
    spares: Spares,
    claimed_spares: FxHashMap<InstanceId, Made>,
    aside: OrderedMap<InstanceId, Live>,
    spared: Vec<InstanceId>,
    /// The live value of each old edit.
    edited: Vec<Value>,
    /// The live children of each parent that lost some.
    orders: OrderedMap<InstanceId, Vec<InstanceId>>,
    survey: Survey,
}

/// The name that an instance with these properties starts with.
pub fn first_name(class: Class, properties: &[(&Property, Value)]) -> Arc<str> {
    let given = properties.iter().find(|(property, _)| property.id == Instance::name).map(|(_, value)| value);
    given.unwrap_or(&class.defaults()[usize::from(Instance::name.slot)]).get().unwrap_or_default()
}

impl Draft {
    pub fn new(tree: &mut Tree, old: Rc<Authored>, spares: Spares) -> Self {
        let live =
            |(id, field): &(InstanceId, Field)| if tree.is_alive(*id) { tree.field(*id, field) } else { Value::Nil };
        let mut draft = Self {
            new: Authored::default(),
            edited: old.edits.keys().map(live).collect(),
            old: old.clone(),
            unclaimed: FxHashMap::default(),
            renames: Rc::default(),
            nameless: FxHashMap::default(),
            spares,
            claimed_spares: FxHashMap::default(),
            aside: OrderedMap::default(),
            spared: Vec::new(),
            orders: OrderedMap::default(),
            survey: Survey::default(),
        };
        for ((id, field), edit) in old.edits.iter().rev() {
            tree.restore_field(*id, field, &edit.original);
        }
        let living: Vec<_> = old.made.keys().copied().filter(|&id| tree.is_alive(id)).collect();
        draft.set_aside(tree, &living);
        for (&id, made) in &old.made {
            draft.unclaimed.entry(made.key.clone()).or_default().push_back(id);
        }
        draft
    }

    /// Lets an instance with a new name claim one whose name has gone.
    pub fn follow_renames(&mut self, renames: Rc<Renames>) {
        for (&id, Made { key, .. }) in
            self.old.made.iter().filter(|(_, made)| renames.has_gone(made.key.class, &made.key.name))
        {
            self.nameless.entry((key.parent, key.class)).or_default().push_back(id);
        }
        self.renames = renames;
    }

    /// Takes instances out of the tree, each apart from its children.
    fn set_aside(&mut self, tree: &mut Tree, ids: &[InstanceId]) {
        for &id in ids {
            self.survey.take(tree, id);
            // A spare may have been taken out already, as a child of one that was claimed.
            let holder = || self.orders.iter().find(|(_, children)| children.contains(&id)).map(|(parent, _)| *parent);
            let parent = tree.parent(id).or_else(|| {
                self.claimed_spares
                    .get(&id)
                    .and_then(|made| made.parent.filter(|parent| self.aside.contains_key(parent)).or_else(holder))
            });
            self.aside.insert(id, Live { fields: tree.fields(id), parent });
            for parent in tree.parent(id).into_iter().chain(tree.children(id).next().map(|_| id)) {
                self.orders.entry(parent).or_insert_with(|| tree.children(parent).collect());
            }
        }
        for &id in ids {
            tree.children(id).collect::<Vec<_>>().into_iter().for_each(|child| tree.hang(child, None));
            tree.hang(id, None);
        }
    }

    /// The old instance for `key`, if there is one, as bare as a new one.
    fn claim(&mut self, tree: &mut Tree, key: &Key) -> Option<InstanceId> {
        let next = |queue: &mut VecDeque<_>| {
            std::iter::from_fn(|| queue.pop_front()).find(|id| !self.new.made.contains_key(id))
        };
        let nameless = self.nameless.get_mut(&(key.parent, key.class));
        let renamed = || nameless.filter(|_| self.renames.has_come(key.class, &key.name)).and_then(next);
        let id = match self.unclaimed.get_mut(key).and_then(next).or_else(renamed) {
            Some(id) => Some(id).filter(|&id| tree.is_alive(id))?,
            None => {
                let (id, made) = self.spares.claim(tree, key, &self.renames)?;
                self.claimed_spares.insert(id, made);
                self.set_aside(tree, &[id]);
                id
            }
        };
        // A script can still reach an unclaimed instance through `game.persist` or a module.
        tree.children(id).collect::<Vec<_>>().into_iter().for_each(|child| tree.hang(child, None));
        tree.hang(id, None);
        for (field, _) in tree.fields(id) {
            tree.restore_field(id, &field, &field.default(key.class));
        }
        Some(id)
    }

    /// Keeps an unclaimed instance that is still being built on, such as a folder that a module remembers.
    fn keep(&mut self, tree: &mut Tree, id: InstanceId) {
        if let (Some(made), Some(live)) = (self.old.made.get(&id), self.aside.get(&id))
            && !self.new.made.contains_key(&id)
        {
            let parent = live.parent;
            if made.key.class != Class::Attachment && tree.is_alive(id) {
                tree.set_world_frame(id, made.pose);
            }
            self.new.made.insert(id, made.clone());
            parent.into_iter().for_each(|parent| self.keep(tree, parent));
            tree.hang(id, parent);
        }
    }

    /// Keeps an unclaimed instance with all that was inside it, such as a template that a module remembers.
    fn keep_whole(&mut self, tree: &mut Tree, root: InstanceId) {
        if self.is_dropped(root) {
            let is_inside = |&id: &InstanceId| {
                std::iter::successors(Some(id), |id| self.aside.get(id)?.parent).any(|above| above == root)
            };
            self.aside
                .keys()
                .copied()
                .filter(is_inside)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| self.keep(tree, id));
        }
    }

    /// Keeps everything that has not been claimed, as spares, since the set-up has been cut short.
    pub fn spare_the_rest(&mut self, tree: &mut Tree) {
        self.spared = self.aside.keys().copied().filter(|&id| self.is_dropped(id)).collect();
        self.spared.clone().into_iter().for_each(|id| self.keep(tree, id));
    }

    fn note_made(&mut self, id: InstanceId, key: Key, fields: Fields) {
        self.new.made.insert(id, Made { key, fields, parent: None, pose: CFrame::IDENTITY });
    }

    /// Like [`Tree::add`].
    pub fn add(
        &mut self,
        tree: &mut Tree,
        class: Class,
        parent: Option<InstanceId>,
        properties: &[(&Property, Value)],
        maker: Option<InstanceId>,
    ) -> Result<InstanceId, TreeError> {
        tree.expect_room(parent, 0, 1)?;
        parent.into_iter().for_each(|parent| self.keep(tree, parent));
        let key = Key { parent, class, name: first_name(class, properties) };
        let id = match self.claim(tree, &key) {
            Some(id) => tree.fill(id, parent, properties),
            None => tree.add(class, parent, properties, maker)?,
        };
        let stored = properties.iter().filter(|(property, _)| matches!(property.access, Access::Stored(_)));
        self.note_made(id, key, stored.map(|(property, value)| (Field::of(property), value.clone())).collect());
        Ok(id)
    }

    /// Like [`Tree::clone_subtree`].
    pub fn clone_subtree(
        &mut self,
        tree: &mut Tree,
        root: InstanceId,
        parent: Option<InstanceId>,
        maker: Option<InstanceId>,
    ) -> Result<InstanceId, TreeError> {
        parent.into_iter().for_each(|parent| self.keep(tree, parent));
        self.keep_whole(tree, root);
        let mut copies = Vec::new();
        let copy = tree.clone_into(root, parent, maker, |tree, original, parent| {
            let key = Key { parent, class: tree.class(original), name: tree.get(original, Instance::name) };
            let id = self.claim(tree, &key).unwrap_or_else(|| tree.insert(key.class));
            copies.push((id, key));
            id
        })?;
        copies.into_iter().for_each(|(id, key)| self.note_made(id, key, tree.fields(id)));
        Ok(copy)
    }

    /// Whether this run made or claimed it.
    pub fn has_made(&self, id: InstanceId) -> bool {
        self.new.made.contains_key(&id)
    }

    /// Whether the last version made anything.
    pub fn has_past(&self) -> bool {
        !self.old.made.is_empty()
    }

    /// What it has made or claimed so far, in order.
    pub fn made(&self) -> impl DoubleEndedIterator<Item = InstanceId> + ExactSizeIterator {
        self.new.made.keys().copied()
    }

    pub fn spares(&self) -> &Spares {
        &self.spares
    }

    /// Notes a write that has just been made, even one that changed nothing. `original` was there before.
    pub fn note_write(&mut self, tree: &Tree, id: InstanceId, field: Field, original: Value) {
        let authored = tree.field(id, &field);
        match (self.new.made.get_mut(&id), field) {
            // These are read at the end, since one write can change many.
            (Some(_), Field::Parent | Field::Pose) => {}
            (Some(made), field) => match made.fields.iter_mut().find(|(own, _)| *own == field) {
                Some((_, value)) => *value = authored,
                None => made.fields.push((field, authored)),
            },
            (None, field) => {
                self.new.edits.entry((id, field)).or_insert(Edit { original, authored: Value::Nil }).authored = authored
            }
        }
    }

    fn old_made(&self, id: InstanceId) -> Option<&Made> {
        self.old.made.get(&id).or_else(|| self.claimed_spares.get(&id))
    }
}
