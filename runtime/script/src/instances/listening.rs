//! An instance's signals as Luau values, and `waitForChild`.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skidpad_core::classes::{Character, Instance, Part, Sound};
use skidpad_core::{Access, Class, InstanceId, Property};

use crate::Runtime;
use crate::convert::SignalHandle;
use crate::errors::located;
use crate::luau::{Outcome, Reply, Stack};
use crate::scheduler::{Parked, Timer};
use crate::signals::{Topic, Watch};

/// Seconds after which a `waitForChild` with no timeout gets a warning.
const PATIENCE: f64 = 5.0;

/// The threads that wait for each name under each parent.
pub type ChildWaits = IndexMap<(InstanceId, Arc<str>), Vec<Parked>, FxBuildHasher>;

fn changes_without_a_write(property: &Property) -> bool {
    match property.access {
        Access::Stored(_) => [
            Part::velocity.id,
            Part::angularVelocity.id,
            Character::velocity.id,
            Sound::playing.id,
            Sound::timePosition.id,
        ]
        .contains(&property.id),
        Access::Derived => property.id.class == Class::Spatial,
        Access::Live => true,
    }
}

impl Runtime {
    pub(crate) fn push_signal(&self, stack: Stack, instance: InstanceId, topic: Topic) {
        let mut signals = self.signals.borrow_mut();
        if let Some(userdata) =
            signals.find(instance, &topic).and_then(|signal| signals.states[signal].userdata.as_ref())
        {
            return stack.push_ref(userdata);
        }
        let (class, is_alive) = {
            let tree = self.tree.borrow();
            (tree.class(instance), tree.is_alive(instance))
        };
        let (name, property) = match &topic {
            Topic::Signal(signal) => (format!("{}.{}", class.name(), signal.name()), None),
            Topic::Property(id) => (format!("the change signal of {}.{}", class.name(), id.name()), id.property()),
            Topic::Changed => (format!("{}.Changed", class.name()), None),
            Topic::Tagged { tag, .. } => (format!("a signal of the tag {tag}"), None),
            Topic::Attribute(name) => (format!("the change signal of attribute {name}"), None),
        };
        let signal = signals.add(name.into());
        stack.push_userdata(SignalHandle::new(signal));
        if !is_alive {
            return signals.remove(signal);
        }
        let watched = property.filter(|property| changes_without_a_write(property));
        let watch = watched.map(|property| Watch { instance, property, last: self.read_property(instance, property) });
        signals.attach(signal, instance, topic, self.vm.keep(stack, -1), watch);
    }

    pub(super) fn wait_for_child(
        &self,
        stack: Stack,
        parent: InstanceId,
        name: Arc<str>,
        timeout: Option<f64>,
    ) -> Outcome {
        let child = {
            let tree = self.tree.borrow();
            tree.find_child(parent, &name).or_else(|| tree.roblox_service(&name).filter(|_| parent == tree.game()))
        };
        if let Some(child) = if child.is_some() { child } else { self.implied_child(stack, parent, &name)? } {
            self.push_instance(stack, child);
            return Ok(Reply::Values(1));
        }
        let parked = self.park(stack)?;
        match timeout {
            Some(seconds) => self.after(seconds, Timer::Timeout(parked.clone(), None)),
            None => {
                let message =
                    format!("still waiting for a child \"{name}\" of {}", self.tree.borrow().full_name(parent));
                self.after(PATIENCE, Timer::Reminder(parked.clone(), located(stack.thread(), &message)));
            }
        }
        self.child_waits.borrow_mut().entry((parent, name)).or_default().push(parked);
        Ok(Reply::Yield)
    }

    /// Ends every `waitForChild` whose child is there.
    pub(crate) fn answer_child_waits(&self, stack: Stack) {
        let find = |(parent, name): &(InstanceId, Arc<str>)| {
            let tree = self.tree.borrow();
            tree.is_alive(*parent).then(|| tree.find_child(*parent, name))?
        };
        let children: Vec<_> = self.child_waits.borrow().keys().filter_map(find).collect();
        children.into_iter().for_each(|child| self.child_arrived(stack, child));
    }

    pub(crate) fn child_arrived(&self, stack: Stack, child: InstanceId) {
        let answered: Vec<_> = {
            let (tree, mut waits) = (self.tree.borrow(), self.child_waits.borrow_mut());
            let key = tree.parent(child).map(|parent| (parent, tree.get(child, Instance::name)));
            let Some(waiting) = key.and_then(|key| waits.get_mut(&key)) else { return };
            waiting.extract_if(.., |parked| self.hears(parked.owner, true)).collect()
        };
        for parked in answered {
            self.wake(stack, &parked, || self.push_instance(stack, child));
        }
    }
}
