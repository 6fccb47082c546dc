//! Tags, attributes, and what a scene said that has no other place.

use std::sync::Arc;

use super::{Change, InstanceId, Tree, TreeError};
use crate::Value;
use crate::scene::Unknown;

/// Of each kind, on one instance.
const MOST_LABELS: usize = 10_000;
/// In the whole tree: so many, and so many more for each instance that it may have.
const MOST_IN_ALL: (usize, usize) = (100_000, 8);

#[derive(Clone, Default, PartialEq)]
pub(super) struct Labels {
    tags: Vec<Arc<str>>,
    /// In the order of their names. Most instances have a few, which a list keeps in one cache line or two.
    attributes: Vec<(Arc<str>, Value)>,
    unknown: Option<Arc<Unknown>>,
}

fn too_many(what: &str) -> TreeError {
    TreeError::BadValue(format!("would give one instance more than {MOST_LABELS} {what}"))
}

impl Labels {
    fn position_of(&self, name: &str) -> Result<usize, usize> {
        self.attributes.binary_search_by(|(own, _)| (**own).cmp(name))
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.position_of(name).ok().map(|index| &self.attributes[index].1)
    }

    fn count(&self) -> usize {
        self.tags.len() + self.attributes.len()
    }
}

impl Tree {
    pub(super) fn label_count(&self, id: InstanceId) -> usize {
        self.node(id).labels.as_deref().map_or(0, Labels::count)
    }

    /// Makes room for `more` tags or attributes. They are only counted anew when they might not fit.
    pub(super) fn reserve_labels(&mut self, more: usize) -> Result<(), TreeError> {
        let most = self.limits.instances.saturating_mul(MOST_IN_ALL.1).saturating_add(MOST_IN_ALL.0);
        if self.labels_at_most + more > most {
            let all = self.nodes.values().chain(self.remains.values());
            self.labels_at_most = all.filter_map(|node| node.labels.as_deref()).map(Labels::count).sum();
        }
        if self.labels_at_most + more > most {
            return Err(TreeError::BadValue(format!(
                "would make more than {most} tags and attributes in all (it follows the `instances` limit in place.toml)"
            )));
        }
        self.labels_at_most += more;
        Ok(())
    }

    pub fn tags(&self, id: InstanceId) -> &[Arc<str>] {
        self.node(id).labels.as_ref().map_or(&[], |labels| &labels.tags)
    }

    pub fn unknown(&self, id: InstanceId) -> Option<&Unknown> {
        self.node(id).labels.as_ref()?.unknown.as_deref()
    }

    pub(crate) fn set_unknown(&mut self, id: InstanceId, unknown: Option<Arc<Unknown>>) {
        if self.unknown(id) != unknown.as_deref() {
            self.nodes[id].labels.get_or_insert_default().unknown = unknown;
        }
    }

    pub fn has_tag(&self, id: InstanceId, tag: &str) -> bool {
        self.tags(id).iter().any(|own| **own == *tag)
    }

    pub fn set_tag(&mut self, id: InstanceId, tag: Arc<str>, present: bool) -> Result<(), TreeError> {
        self.expect_alive(id)?;
        if self.has_tag(id, &tag) != present {
            if present && self.tags(id).len() >= MOST_LABELS {
                return Err(too_many("tags"));
            }
            self.reserve_labels(present.into())?;
            let tags = &mut self.nodes[id].labels.get_or_insert_default().tags;
            if present {
                tags.push(tag.clone());
            } else {
                tags.retain(|own| *own != tag);
            }
            self.log.push(Change::Tag { id, tag });
        }
        Ok(())
    }

    /// In the order of their names.
    pub fn attributes(&self, id: InstanceId) -> impl Iterator<Item = (&Arc<str>, &Value)> {
        self.node(id).labels.iter().flat_map(|labels| &labels.attributes).map(|(name, value)| (name, value))
    }

    pub fn attribute(&self, id: InstanceId, name: &str) -> Value {
        self.node(id).labels.as_ref().and_then(|labels| labels.get(name)).cloned().unwrap_or_default()
    }

    /// Logs each tag and attribute that is not as in `before`.
    pub(super) fn log_label_changes(&mut self, id: InstanceId, before: Option<&Labels>) {
        let none = Labels::default();
        let (before, now) = (before.unwrap_or(&none), self.nodes[id].labels.as_deref().unwrap_or(&none));
        let tags =
            before.tags.iter().chain(&now.tags).filter(|tag| before.tags.contains(tag) != now.tags.contains(tag));
        tags.for_each(|tag| self.log.push(Change::Tag { id, tag: tag.clone() }));
        let added = now.attributes.iter().filter(|(name, _)| before.get(name).is_none());
        let changed = before.attributes.iter().filter(|(name, value)| now.get(name) != Some(value));
        changed.chain(added).for_each(|(name, _)| self.log.push(Change::Attribute { id, name: name.clone() }));
    }

    /// Nil removes the attribute.
    pub fn set_attribute(&mut self, id: InstanceId, name: Arc<str>, value: Value) -> Result<(), TreeError> {
        self.expect_alive(id)?;
        // A controller does this in every tick.
        let is_kept = value != Value::Nil;
        if let Some(labels) = self.nodes.labels_mut(id).filter(|_| is_kept)
            && let Ok(index) = labels.position_of(&name)
        {
            let (name, old) = &mut labels.attributes[index];
            if *old != value {
                *old = value;
                self.log.push(Change::Attribute { id, name: name.clone() });
            }
            return Ok(());
        }
        let old = self.attribute(id, &name);
        if old != value {
            self.reserve_labels((old == Value::Nil).into())?;
            let labels = self.nodes[id].labels.get_or_insert_default();
            match (labels.position_of(&name), value) {
                (Ok(index), Value::Nil) => drop(labels.attributes.remove(index)),
                (Ok(index), value) => labels.attributes[index].1 = value,
                (Err(_), _) if labels.attributes.len() >= MOST_LABELS => return Err(too_many("attributes")),
                (Err(index), value) => labels.attributes.insert(index, (name.clone(), value)),
            }
            self.log.push(Change::Attribute { id, name });
        }
        Ok(())
    }
}
