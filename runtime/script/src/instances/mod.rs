//! Instances in Luau: one userdata each, and members found by atom.

mod building;
mod handles;
mod listening;
mod methods;

use skidpad_core::classes::{Game, Instance};
use skidpad_core::{Access, Class, Field, InstanceId, Member, Property, Value, did_you_mean};

pub use handles::{Handle, Handles};
pub use listening::ChildWait;

use crate::Runtime;
use crate::convert::value_for;
use crate::library::finish_metatable;
use crate::luau::{Native, Outcome, Reply, Stack};
use crate::signals::Topic;

/// Children beyond this many are not searched for a likely spelling.
const CHILDREN_TO_SUGGEST: usize = 500;

pub fn install(runtime: &Runtime, stack: Stack) {
    let metamethods: [(_, Native<()>); 4] =
        [("__index", index), ("__newindex", new_index), ("__namecall", name_call), ("__tostring", to_string)];
    stack.push_table(0, 6);
    for (name, function) in metamethods {
        stack.push_function(function, &());
        stack.set_field(-2, name);
    }
    finish_metatable(stack, "Instance");
    stack.set_metatable_of::<Handle>();
    runtime.vm.watch_collection::<Handle>();
}

#[inline]
fn receiver(stack: Stack) -> Result<Handle, String> {
    stack.userdata(1).ok_or_else(|| "expected an Instance".to_owned())
}

fn index(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let handle = receiver(stack)?;
    let id = handle.id();
    match runtime.atoms.class_member(handle.class, stack.atom(2)) {
        Some(Member::Property(property)) if property.id == Game::persist => stack.push_ref(&runtime.shared().persist),
        Some(Member::Property(property)) => runtime.push_value(stack, &runtime.read_property(id, property)),
        Some(Member::Signal(signal)) => runtime.push_signal(stack, id, Topic::Signal(signal.id)),
        Some(Member::Method(method)) => stack.push_function(methods::call_detached, method),
        None => {
            let child = stack.with_text(2, |name| runtime.tree.borrow().find_child(id, name)).flatten();
            runtime.push_instance(stack, child.ok_or_else(|| no_member_or_child(runtime, stack, handle))?);
        }
    }
    Ok(Reply::Values(1))
}

fn new_index(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let handle = receiver(stack)?;
    let property = runtime.property_at(stack, 2, handle.class)?;
    let refusal = |why: String| format!("{}.{} {why}", handle.class.name(), property.name);
    let value = value_for(stack, 3, &property.ty).map_err(refusal)?;
    if property.id == Instance::parent {
        runtime.before_reparenting(stack, handle.id(), property, &value).map_err(refusal)?;
    }
    runtime
        .author(handle.id(), || Field::of(property), |tree| tree.write(handle.id(), property, value))
        .map_err(|error| refusal(error.to_string()))?;
    runtime.dispatch(stack)?;
    Ok(Reply::Values(0))
}

fn name_call(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let handle = receiver(stack)?;
    let class = handle.class;
    match runtime.atoms.class_member(class, stack.called_atom()) {
        Some(Member::Method(method)) => methods::call(runtime, stack, handle, method),
        Some(Member::Signal(signal)) => {
            Err(format!("{}.{1} is a signal, not a method; write .{1}:connect(…)", class.name(), signal.name))
        }
        Some(Member::Property(property)) => {
            Err(format!("{}.{} is a property, not a method", class.name(), property.name))
        }
        None => {
            let name = stack.called_name();
            let methods = class.members().filter(|member| matches!(member, Member::Method(_))).map(Member::name);
            Err(format!("{} has no method \"{name}\"{}", class.name(), did_you_mean(&name, methods)))
        }
    }
}

fn to_string(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let name = runtime.tree.borrow().get(receiver(stack)?.id(), Instance::name);
    stack.push_str(&name);
    Ok(Reply::Values(1))
}

#[cold]
fn no_member_or_child(runtime: &Runtime, stack: Stack, handle: Handle) -> String {
    let (tree, class) = (runtime.tree.borrow(), handle.class);
    let Some(name) = stack.text(2) else {
        return format!("{} cannot be indexed with a {}", class.name(), stack.type_name(2));
    };
    let children = tree.children(handle.id()).take(CHILDREN_TO_SUGGEST).map(|child| tree.name(child));
    let hint = did_you_mean(&name, class.members().map(|member| -> &str { member.name() }).chain(children));
    let state = if tree.is_alive(handle.id()) { "" } else { "the destroyed " };
    format!("{state}{} \"{}\" has no member or child \"{name}\"{hint}", class.name(), tree.name(handle.id()))
}

impl Runtime {
    /// The property of `class` that the string at `index` names.
    #[inline]
    fn property_at(&self, stack: Stack, index: i32, class: Class) -> Result<&'static Property, String> {
        match self.atoms.class_member(class, stack.atom(index)) {
            Some(Member::Property(property)) => Ok(property),
            Some(Member::Method(method)) => {
                Err(format!("{}.{} is a method, not a property", class.name(), method.name))
            }
            Some(Member::Signal(signal)) => {
                Err(format!("{}.{} is a signal, not a property", class.name(), signal.name))
            }
            None => Err(match stack.text(index) {
                Some(name) => {
                    let hint = did_you_mean(&name, class.properties().map(|property| property.name));
                    format!("{} has no property \"{name}\"{hint}", class.name())
                }
                None => format!("{} expects a property's name, got a {}", class.name(), stack.type_name(index)),
            }),
        }
    }

    #[inline]
    pub(crate) fn read_property(&self, id: InstanceId, property: &Property) -> Value {
        match (property.access, property.id) {
            (Access::Stored(slot), _) => self.tree.borrow().slot(id, slot).clone(),
            (Access::Derived, _) => self.tree.borrow().read(id, property),
            (Access::Live, Game::tick) => (self.tick() as f64).into(),
            (Access::Live, Game::time) => self.time().into(),
            (Access::Live, Game::isServer) => true.into(),
            (Access::Live, Game::isClient) => false.into(),
            (Access::Live, _) => self.host.borrow_mut().read(&mut self.tree.borrow_mut(), id, property.id),
        }
    }
}
