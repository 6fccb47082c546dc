//! Naming an instance by the way down to it.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::{InstanceId, Tree};

/// Each step is a name, and a place among the siblings of that name, from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Path(Vec<(String, usize)>);

impl Path {
    pub(super) fn from_json(json: &Json) -> Option<Self> {
        let step = |step: &Json| match (step.as_str(), step.as_array().map(Vec::as_slice)) {
            (Some(name), _) => Some((name.to_owned(), 1)),
            (_, Some([name, place])) => {
                Some((name.as_str()?.to_owned(), place.as_u64().filter(|&place| place > 0)? as usize))
            }
            _ => None,
        };
        json.as_array()?.iter().map(step).collect::<Option<_>>().map(Self)
    }

    pub(super) fn to_json(&self) -> Json {
        let step = |(name, place): &(String, usize)| {
            if *place == 1 { name.as_str().into() } else { serde_json::json!([name, place]) }
        };
        self.0.iter().map(step).collect()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step = |(name, place): &(String, usize)| {
            if *place == 1 { name.clone() } else { format!("{name} (number {place})") }
        };
        f.write_str(&self.0.iter().map(step).collect::<Vec<_>>().join("."))
    }
}

#[derive(Default)]
struct Siblings {
    by_name: FxHashMap<Arc<str>, Vec<InstanceId>>,
    places: FxHashMap<InstanceId, usize>,
}

/// Turns instances into paths and back. Each list of siblings is gone through only once.
pub(super) struct Paths<'a> {
    tree: &'a Tree,
    /// What paths start in, if an empty one means anything.
    top: Option<InstanceId>,
    /// Which children are there for a path to name.
    counts: &'a dyn Fn(InstanceId) -> bool,
    /// In an editor: what a script builds, whose place among its namesakes is the one that it has in a run.
    is_built: Option<&'a dyn Fn(InstanceId) -> bool>,
    /// By parent. The roots have none.
    siblings: FxHashMap<Option<InstanceId>, Siblings>,
}

fn index(tree: &Tree, ids: impl Iterator<Item = InstanceId>) -> Siblings {
    let mut siblings = Siblings::default();
    for id in ids {
        let namesakes = siblings.by_name.entry(tree.name(id).into()).or_default();
        namesakes.push(id);
        siblings.places.insert(id, namesakes.len());
    }
    siblings
}

impl<'a> Paths<'a> {
    pub fn among(tree: &'a Tree, roots: &[InstanceId], counts: &'a dyn Fn(InstanceId) -> bool) -> Self {
        let roots = index(tree, roots.iter().copied().filter(|&root| tree.is_alive(root)));
        Self { tree, top: None, counts, is_built: None, siblings: FxHashMap::from_iter([(None, roots)]) }
    }

    pub fn in_world(tree: &'a Tree) -> Self {
        let roots = Vec::from_iter(tree.children(tree.world()));
        Self { top: Some(tree.world()), ..Self::among(tree, &roots, &|_| true) }
    }

    /// As a run will have them: it loads the scene, then builds, and then attaches.
    pub fn in_coming_run(tree: &'a Tree, is_built: &'a dyn Fn(InstanceId) -> bool) -> Self {
        Self {
            tree,
            top: Some(tree.world()),
            counts: &|_| true,
            is_built: Some(is_built),
            siblings: FxHashMap::default(),
        }
    }

    fn children(&mut self, parent: Option<InstanceId>) -> &Siblings {
        let Self { tree, counts, is_built, top, .. } = *self;
        self.siblings.entry(parent).or_insert_with(|| {
            let parent = parent.or(top);
            let mut children =
                Vec::from_iter(parent.into_iter().flat_map(|id| tree.children(id)).filter(|&id| counts(id)));
            if let Some((is_built, parent)) = is_built.zip(parent) {
                children.sort_by_key(|&child| is_built(child) != is_built(parent));
            }
            index(tree, children.into_iter())
        })
    }

    /// Nothing for what is outside the roots.
    pub fn path_of(&mut self, mut id: InstanceId) -> Option<Path> {
        let mut steps = Vec::new();
        while Some(id) != self.top {
            let name = self.tree.name(id).to_owned();
            if let Some(&place) = self.children(None).places.get(&id) {
                steps.push((name, place));
                break;
            }
            let parent = self.tree.parent(id)?;
            steps.push((name, *self.children(Some(parent)).places.get(&id)?));
            id = parent;
        }
        steps.reverse();
        Some(Path(steps))
    }

    pub fn find(&mut self, path: &Path) -> Option<InstanceId> {
        let mut found = None;
        for (name, place) in &path.0 {
            found = Some(*self.children(found).by_name.get(name.as_str())?.get(place - 1)?);
        }
        found.or(self.top)
    }
}
