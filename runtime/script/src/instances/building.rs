//! Adding, reparenting and destroying, with the signals that have to fire first.

use skidpad_core::classes::{Instance, MeshPart, Part};
use skidpad_core::roblox::View;
use skidpad_core::{CFrame, Class, InstanceId, Property, TreeError, Value, first_name, settle_properties};
use smallvec::SmallVec;

use super::Writable;
use crate::Runtime;
use crate::luau::{Kind, Stack};

type Properties = SmallVec<[(&'static Property, Value); 8]>;

/// Turns a view's value into the properties that it stands for. It changes its own part of a frame that is
/// given, and leaves any other given property as it is.
fn expand(view: &View, value: Value, properties: &mut Properties) -> Result<(), String> {
    let now = |source: &Property| {
        let given = properties.iter().find(|(given, _)| given.id == source.id).map(|(_, value)| value.clone());
        given.unwrap_or_else(|| {
            if source.ty == skidpad_core::Type::Frame { CFrame::IDENTITY.into() } else { source.default.clone() }
        })
    };
    for (source, value) in
        view.writes(&value, now).ok_or_else(|| format!("{}.{} cannot be zero", view.class.name(), view.name))?
    {
        match properties.iter_mut().find(|(given, _)| given.id == source.id) {
            Some((_, frame @ Value::Frame(_))) => *frame = value,
            Some(_) => {}
            None => properties.push((source, value)),
        }
    }
    Ok(())
}

impl Runtime {
    /// Checks a table of properties, or nil, for a new instance.
    fn properties(&self, stack: Stack, index: i32, class: Class) -> Result<Properties, String> {
        let (mut properties, mut views) = (Properties::new(), Vec::new());
        match stack.kind(index) {
            Kind::Nil => {}
            Kind::Table => stack.each_entry(index, |key, value| {
                let property = self.writable_at(stack, key, class)?;
                let refusal = |why: String| format!("{}.{} {why}", class.name(), property.name());
                if property.source() == Some(Instance::parent) {
                    return Err(refusal("cannot be given to add: call add on the parent".into()));
                }
                let value = self.checked_value(stack, value, property).map_err(refusal)?;
                match property {
                    Writable::Property(property) if properties.iter().any(|(given, _)| given.id == property.id) => {
                        return Err(refusal("is given twice, in two spellings".into()));
                    }
                    Writable::Property(property) => properties.push((property, value)),
                    Writable::View(view) => views.push((view, value)),
                }
                Ok(())
            })?,
            _ => {
                return Err(format!(
                    "the properties of a {} must be a table, got a {}",
                    class.name(),
                    stack.type_name(index)
                ));
            }
        }
        views.sort_by_key(|(view, _)| view.name);
        views.into_iter().try_for_each(|(view, value)| expand(view, value, &mut properties))?;
        if class == Class::MeshPart {
            self.size_by_mesh(&mut properties);
        }
        settle_properties(class, &mut properties);
        Ok(properties)
    }

    /// A MeshPart that is given no size takes its model's, so its set-up reruns when that file is saved.
    fn size_by_mesh(&self, properties: &mut Properties) {
        let given = |member| properties.iter().find(|(property, _)| property.id == member).map(|(_, value)| value);
        let Some(source) = given(MeshPart::mesh.id).and_then(Value::as_str).filter(|_| given(Part::size.id).is_none())
        else {
            return;
        };
        crate::place_path(source).into_iter().for_each(|path| self.depend_on(path));
        let size = self
            .host
            .borrow_mut()
            .node_size(source, given(MeshPart::node.id).and_then(Value::as_str).unwrap_or_default());
        properties.extend(Part::size.id.property().zip(size.map(Value::Vector)));
    }

    /// Makes one instance for each list of checked properties, or none.
    pub(crate) fn make_all(
        &self,
        stack: Stack,
        parent: Option<InstanceId>,
        class: Class,
        list: &[Properties],
    ) -> Result<SmallVec<[InstanceId; 1]>, TreeError> {
        let (maker, is_rerun) = (self.running_script(), self.is_in_transaction());
        let lent = (self.is_client() && !list.is_empty())
            .then(|| list.iter().map(|properties| self.find_lent(class, &first_name(class, properties))).collect());
        if let Some(Some(found)) = lent {
            return Ok(found);
        }
        let identities = list.iter().map(|properties| (class, first_name(class, properties)));
        let made: SmallVec<_> = self.make(stack, parent, identities, |tree, mut draft| {
            // A rerun claims what is counted already.
            tree.expect_room(parent, if is_rerun { 0 } else { list.len() }, 1)?;
            let add = |properties: &Properties| match &mut draft {
                Some(draft) => draft.add(tree, class, parent, properties, maker),
                None => tree.add(class, parent, properties, maker),
            };
            list.iter().map(add).collect::<Result<_, _>>()
        })?;
        self.note_origins(stack, &made);
        Ok(made)
    }

    /// `add` with the properties at `index`, or with `many`, `addAll` with the list there.
    pub(super) fn add(
        &self,
        stack: Stack,
        parent: InstanceId,
        class: Class,
        index: i32,
        many: bool,
    ) -> Result<Value, String> {
        let method = if many { "addAll" } else { "add" };
        let refusal = |why: String| format!("{}:{method} {why}", self.tree.borrow().class(parent).name());
        if !class.info().creatable {
            return Err(refusal(TreeError::NotCreatable(class).to_string()));
        }
        let mut list = SmallVec::<[Properties; 1]>::new();
        match (many, stack.kind(index)) {
            (false, _) => list.push(self.properties(stack, index, class)?),
            (true, Kind::Table) => stack.each_entry(index, |_, item| {
                let position = list.len() + 1;
                list.push(
                    self.properties(stack, item, class).map_err(|why| refusal(format!("item {position}: {why}")))?,
                );
                Ok::<_, String>(())
            })?,
            (true, _) => {
                return Err(refusal(format!("expects a list of property tables, got {}", stack.type_name(index))));
            }
        }
        let added = self.make_all(stack, Some(parent), class, &list).map_err(|error| refusal(error.to_string()))?;
        Ok(if many { Value::list(added) } else { added.first().copied().into() })
    }

    pub(super) fn clone_instance(
        &self,
        stack: Stack,
        id: InstanceId,
        parent: Option<InstanceId>,
    ) -> Result<InstanceId, TreeError> {
        let (class, name, maker) =
            (self.tree.borrow().class(id), self.tree.borrow().get(id, Instance::name), self.running_script());
        let copy = self.make(stack, parent, [(class, name)].into_iter(), |tree, draft| match draft {
            Some(draft) => draft.clone_subtree(tree, id, parent, maker),
            None => tree.clone_subtree(id, parent, maker),
        })?;
        self.note_origins(stack, &[copy]);
        Ok(copy)
    }

    /// Fires `descendantRemoving` for a write of `parent` that is going to be accepted.
    pub(super) fn before_reparenting(
        &self,
        stack: Stack,
        id: InstanceId,
        property: &Property,
        value: &Value,
    ) -> Result<(), String> {
        let parent = value.get();
        {
            let tree = self.tree.borrow();
            if tree.parent(id) == parent
                || tree.check(property, value.clone()).is_err()
                || tree.expect_movable(id, parent).is_err()
            {
                return Ok(());
            }
        }
        self.announce_leaving(stack, id, parent)
    }

    fn announce_leaving(&self, stack: Stack, id: InstanceId, destination: Option<InstanceId>) -> Result<(), String> {
        // A handler may destroy or move it again, which is no news.
        if self.leaving.borrow().contains(&id) {
            return Ok(());
        }
        let firings: Vec<_> = {
            let (tree, signals) = (self.tree.borrow(), self.signals.borrow());
            let losers =
                tree.ancestors(id).filter(|&ancestor| !destination.is_some_and(|to| tree.contains(ancestor, to)));
            let heard = losers.filter_map(|ancestor| signals.heard(ancestor, Instance::descendantRemoving));
            heard.flat_map(|signal| tree.subtree(id).map(move |leaving| (signal, leaving))).collect()
        };
        let outer = self.leaving.borrow().len();
        firings.into_iter().try_for_each(|(signal, leaving)| {
            self.leaving.borrow_mut().extend([id, leaving]);
            let heard = self.fire_values(stack, signal, &[leaving.into()]);
            self.leaving.borrow_mut().truncate(outer);
            heard
        })
    }

    /// Destroys an instance once scripts have heard that it is going. Doing so twice does nothing.
    pub(crate) fn destroy(&self, stack: Stack, root: InstanceId) -> Result<(), String> {
        let doomed: Vec<_> = {
            let tree = self.tree.borrow();
            if !tree.is_alive(root) {
                return Ok(());
            }
            tree.subtree(root).collect()
        };
        let mut outcome = Ok(());
        for &id in &doomed {
            // Taken away first, so that a handler which destroys it too is not called again.
            let destroying = self.signals.borrow_mut().detach(id, Instance::destroying);
            if let Some(signal) = destroying {
                outcome = outcome.and(self.fire(stack, signal, || self.push_instance(stack, id)));
                match self.is_in_transaction() {
                    true => self.signals.borrow_mut().reattach(id, Instance::destroying, signal),
                    false => self.signals.borrow_mut().remove(signal),
                }
            }
        }
        outcome = outcome.and(self.announce_leaving(stack, root, None));
        for id in doomed {
            let is_doomed_script = {
                let tree = self.tree.borrow();
                tree.is_a(id, Class::BaseScript) && tree.contains(root, id)
            };
            if is_doomed_script && !self.is_in_transaction() {
                outcome = outcome.and(self.stop(stack, id));
            }
        }
        self.tree.borrow_mut().destroy(root);
        outcome.and(self.dispatch(stack))
    }
}
