//! Adding, reparenting and destroying, with the signals that have to fire first.

use skidpad_core::classes::Instance;
use skidpad_core::{Class, InstanceId, Property, TreeError, Value, first_name};
use smallvec::SmallVec;

use crate::Runtime;
use crate::convert::value_for;
use crate::luau::{Kind, Stack};

type Properties = SmallVec<[(&'static Property, Value); 8]>;

impl Runtime {
    /// Checks a table of properties, or nil, for a new instance.
    fn properties(&self, stack: Stack, index: i32, class: Class) -> Result<Properties, String> {
        let mut properties = Properties::new();
        match stack.kind(index) {
            Kind::Nil => {}
            Kind::Table => stack.each_entry(index, |key, value| {
                let property = self.property_at(stack, key, class)?;
                let refusal = |why: String| format!("{}.{} {why}", class.name(), property.name);
                if property.id == Instance::parent {
                    return Err(refusal("cannot be given to add: call add on the parent".into()));
                }
                let value = value_for(stack, value, &property.ty).map_err(refusal)?;
                properties.push((
                    property,
                    self.tree.borrow().check(property, value).map_err(|error| refusal(error.to_string()))?,
                ));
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
        Ok(properties)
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
        let (maker, is_rerun) = (self.running_script(), self.is_in_transaction());
        let names = list.iter().map(|properties| first_name(class, properties));
        let added = self.make(stack, Some(parent), class, names, |tree, mut draft| {
            // A rerun claims what is counted already.
            tree.expect_room(Some(parent), if is_rerun { 0 } else { list.len() }, 1)?;
            let add = |properties: &Properties| match &mut draft {
                Some(draft) => draft.add(tree, class, Some(parent), properties, maker),
                None => tree.add(class, Some(parent), properties, maker),
            };
            list.iter().map(add).collect::<Result<_, _>>()
        });
        let added: SmallVec<[InstanceId; 1]> = added.map_err(|error| refusal(error.to_string()))?;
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
        self.make(stack, parent, class, [name].into_iter(), |tree, draft| match draft {
            Some(draft) => draft.clone_subtree(tree, id, parent, maker),
            None => tree.clone_subtree(id, parent, maker),
        })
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
                outcome = outcome.and(self.fire(stack, signal, || {}));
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
