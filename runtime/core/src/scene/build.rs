//! From a scene to instances.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::path::Paths;
use super::{Attached, Node, Path};
use crate::{Draft, Field, InstanceId, Property, Tree, TreeError};

/// Builds parts of one scene, and then links their references.
#[derive(Default)]
pub struct Loader {
    /// In the order built.
    pub made: Vec<InstanceId>,
    /// The script that is loading, if one is.
    pub maker: Option<InstanceId>,
    references: Vec<(InstanceId, &'static Property, Path)>,
    unknown: BTreeSet<String>,
}

impl Loader {
    /// Returns the roots. If they do not all fit, none is made.
    pub fn build(
        &mut self,
        tree: &mut Tree,
        mut draft: Option<&mut Draft>,
        nodes: &[Node],
        parent: Option<InstanceId>,
    ) -> Result<Vec<InstanceId>, TreeError> {
        let (count, height) = Node::measure(nodes);
        tree.expect_room(parent, count, height)?;
        nodes.iter().map(|node| self.build_node(tree, &mut draft, node, parent)).collect()
    }

    fn build_node(
        &mut self,
        tree: &mut Tree,
        draft: &mut Option<&mut Draft>,
        node: &Node,
        parent: Option<InstanceId>,
    ) -> Result<InstanceId, TreeError> {
        let id = match draft {
            Some(draft) => draft.add(tree, node.class, parent, &node.properties, self.maker),
            None => tree.add(node.class, parent, &node.properties, self.maker),
        }?;
        self.made.push(id);
        let tags = node.tags.iter().map(|tag| (Field::Tag(tag.as_str().into()), true.into()));
        for (field, value) in tags
            .chain(node.attributes.iter().map(|(name, value)| (Field::Attribute(name.as_str().into()), value.clone())))
        {
            tree.author(draft.as_deref_mut(), id, field, &value);
        }
        tree.set_unknown(id, node.unknown.clone());
        match node.unknown.as_deref().map(|unknown| (&unknown.class, unknown.properties.keys())) {
            Some((Some(class), _)) => drop(self.unknown.insert(format!("the class {class}"))),
            Some((None, names)) => self.unknown.extend(names.map(|name| format!("{}.{name}", node.class.name()))),
            None => {}
        }
        self.references.extend(node.references.iter().map(|(property, path)| (id, *property, path.clone())));
        node.children.iter().try_for_each(|child| self.build_node(tree, draft, child, Some(id)).map(drop))?;
        Ok(id)
    }

    /// Builds each entry on its target in the world, and returns its roots, or nothing if the target is missing.
    pub fn attach(
        &mut self,
        tree: &mut Tree,
        entries: &[&Attached],
    ) -> Result<Vec<Option<Vec<InstanceId>>>, TreeError> {
        let mut paths = Paths::in_world(tree);
        let targets: Vec<_> = entries.iter().map(|entry| paths.find(&entry.to)).collect();
        let build = |(entry, target): (&&Attached, Option<_>)| {
            target.map(|target| self.build(tree, None, &entry.instances, Some(target))).transpose()
        };
        entries.iter().zip(targets).map(build).collect()
    }

    pub fn has_loose_ends(&self) -> bool {
        !self.references.is_empty()
    }

    /// Sets the references whose targets are there: among `roots`, or without those, in the world.
    pub fn link(&mut self, tree: &mut Tree, mut draft: Option<&mut Draft>, roots: Option<&[InstanceId]>) {
        let mut paths = roots.map_or_else(|| Paths::in_world(tree), |roots| Paths::among(tree, roots, &|_| true));
        let mut found = Vec::new();
        self.references.retain(|(id, property, path)| {
            let target = paths.find(path).and_then(|target| tree.check(property, target.into()).ok());
            target.map(|target| found.push((*id, Field::of(property), target))).is_none()
        });
        found.into_iter().for_each(|(id, field, target)| tree.author(draft.as_deref_mut(), id, field, &target));
    }

    /// What could not be used, as sentences. References that are still not linked are kept for the next save.
    pub fn finish(&mut self, tree: &mut Tree) -> Vec<String> {
        let mut warnings = Vec::new();
        for (id, property, path) in
            std::mem::take(&mut self.references).into_iter().filter(|(id, ..)| tree.is_alive(*id)).collect::<Vec<_>>()
        {
            warnings.push(format!("{}.{} points at {path}, which is missing", tree.full_name(id), property.name));
            let mut unknown = tree.unknown(id).cloned().unwrap_or_default();
            unknown.properties.insert(property.name.to_owned(), path.to_json());
            tree.set_unknown(id, Some(Arc::new(unknown)));
        }
        let unknown = Vec::from_iter(std::mem::take(&mut self.unknown));
        warnings.extend(
            (!unknown.is_empty())
                .then(|| format!("this Skidpad does not know {}; that is kept, and does nothing", unknown.join(", "))),
        );
        warnings
    }
}
