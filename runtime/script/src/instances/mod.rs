//! Instances in Luau: one userdata each, and members found by atom.

mod building;
mod ground;
mod handles;
mod listening;
mod methods;
mod stores;
mod tree_methods;
mod writing;

use skidpad_core::classes::{Game, Instance};
use skidpad_core::roblox::{Enum, EnumItem, View};
use skidpad_core::{Access, Class, InstanceId, MemberId, Property, Type, Value, did_you_mean};

pub use handles::{Handle, Handles};
pub use listening::ChildWaits;
pub use methods::call_detached;
pub use writing::Writable;

use crate::Runtime;
use crate::atoms::Entry;
use crate::convert::value_for;
use crate::library::{METATABLE_ROOM, call_builtin, finish_metatable};
use crate::luau::{Direct, Outcome, Reply, Stack, Tagged};
use crate::roblox::{push_brick_color, push_bundle};
use crate::signals::Topic;

/// Children beyond this many are not searched for a likely spelling.
const CHILDREN_TO_SUGGEST: usize = 500;
pub fn install(runtime: &Runtime, stack: Stack) {
    stack.push_table(0, METATABLE_ROOM);
    stack.push_direct::<Index>();
    stack.set_field(-2, "__index");
    stack.push_direct::<NewIndex>();
    stack.set_field(-2, "__newindex");
    stack.push_direct::<NameCall>();
    stack.set_field(-2, "__namecall");
    stack.push_function(to_string, &());
    stack.set_field(-2, "__tostring");
    finish_metatable(stack, "Instance");
    stack.set_metatable_of(Handle::TAG);
    runtime.vm.watch_collection::<Handle>();
}

#[inline]
fn receiver(stack: Stack) -> Result<Handle, String> {
    stack.userdata(1).ok_or_else(|| "expected an Instance".to_owned())
}

struct Index;

impl Direct for Index {
    #[inline]
    fn call(runtime: &Runtime, stack: Stack) -> Outcome {
        let handle = receiver(stack)?;
        let id = handle.id();
        let child = || stack.with_text(2, |name| runtime.tree.borrow().find_child(id, name)).flatten();
        let mut entry = runtime.atoms.first_choice(handle.class, stack.atom(2));
        if entry.is_none() {
            if let Some(child) = child() {
                runtime.push_instance(stack, child);
                return Ok(Reply::Values(1));
            }
            entry = runtime.atoms.class_member(handle.class, stack.atom(2));
        }
        match entry {
            Some(Entry::Property(property)) if property.id == Game::persist => {
                stack.push_ref(&runtime.shared().persist)
            }
            Some(Entry::Property(&Property { access: Access::Stored(slot), ty: Type::Number(_), .. })) => {
                let number = runtime.tree.borrow().slot(id, slot).get();
                stack.push_number(number.unwrap_or_default())
            }
            Some(Entry::Property(property)) => runtime.push_value(stack, &runtime.read_property(id, property)),
            Some(Entry::EnumProperty(property, family)) => {
                let word = runtime.read_property(id, property);
                runtime.push_enum(stack, family, word.as_str().and_then(|word| EnumItem::named(family, word)));
            }
            Some(Entry::View(view)) => match runtime.read_writable(id, Writable::View(view)) {
                Value::Color(color) if view.ty == View::BRICK_COLOR => push_brick_color(stack, color),
                Value::Point(length) if view.ty == skidpad_core::Type::Length => {
                    stack.push_userdata(crate::roblox::UDim(length.x, length.y))
                }
                Value::List(items) if let Some(name) = view.bundle() => push_bundle(stack, name, &items),
                value if let Some(item) = item_of(view, &value) => runtime.push_enum(stack, item.family, Some(item)),
                value => runtime.push_value(stack, &value),
            },
            Some(Entry::Signal(signal)) => runtime.push_signal(stack, id, Topic::Signal(signal)),
            Some(Entry::Changed) => runtime.push_signal(stack, id, Topic::Changed),
            Some(Entry::Method(method)) => {
                // In Roblox, `model.Tween` and `script.find` are children.
                let is_capital = stack.with_text(2, |name| name != method.name) == Some(true);
                let is_in_code = handle.class == Class::Folder || handle.class.is_a(Class::SourceContainer);
                let child = (is_capital || is_in_code).then(child).flatten();
                match child.filter(|&child| is_capital || runtime.tree.borrow().class(child) == Class::ModuleScript) {
                    Some(child) => runtime.push_instance(stack, child),
                    None => stack.push_function(methods::call_detached, method),
                }
            }
            Some(Entry::Builtin(method)) => stack.push_function(call_builtin, method),
            None => match runtime.implied_child(stack, id, &stack.text(2).unwrap_or_default())? {
                Some(child) => runtime.push_instance(stack, child),
                None => return Err(no_member_or_child(runtime, stack, handle)),
            },
        }
        Ok(Reply::Values(1))
    }
}

/// The enum item that a view's value stands for.
fn item_of(view: &View, value: &Value) -> Option<EnumItem> {
    let family = match view.ty {
        Type::Choice(words) => Enum::of_words(words),
        Type::Material => Enum::named("Material"),
        _ => None,
    };
    EnumItem::named(family?, value.as_str()?)
}

struct NewIndex;

impl Direct for NewIndex {
    #[inline]
    fn call(runtime: &Runtime, stack: Stack) -> Outcome {
        let handle = receiver(stack)?;
        if let Some(Entry::Property(property)) = runtime.atoms.class_member(handle.class, stack.atom(2))
            && let Some(number) = stack.number(3)
            && let Some(is_heard) = runtime.write_number(handle.id(), property, number)
        {
            return if is_heard { runtime.dispatch(stack).map(|()| Reply::Values(0)) } else { Ok(Reply::Values(0)) };
        }
        write_any(runtime, stack, handle)
    }
}

#[inline(never)]
fn write_any(runtime: &Runtime, stack: Stack, handle: Handle) -> Outcome {
    if handle.class == Class::RemoteFunction && runtime.set_answerer(stack, handle.id())? {
        return Ok(Reply::Values(0));
    }
    let property = runtime.writable_at(stack, 2, handle.class)?;
    let value = match property {
        // The tree checks it as it writes.
        Writable::Property(property) => value_for(stack, 3, &property.ty),
        view => runtime.checked_value(stack, 3, view),
    };
    let value = value.map_err(|why| format!("{}.{} {why}", handle.class.name(), property.name()))?;
    runtime.write(stack, handle.id(), property, value).map(|()| Reply::Values(0))
}

struct NameCall;

impl Direct for NameCall {
    #[inline]
    fn call(runtime: &Runtime, stack: Stack) -> Outcome {
        let handle = receiver(stack)?;
        match runtime.atoms.class_member(handle.class, stack.called_atom()) {
            Some(Entry::Method(method)) => methods::call(runtime, stack, handle, method),
            Some(Entry::Builtin(method)) => call_builtin(runtime, stack, method),
            other => {
                let (class, name) = (handle.class.name(), stack.called_name());
                Err(match other.map(Entry::kind) {
                    Some("signal") => format!("{class}.{name} is a signal, not a method; write .{name}:connect(…)"),
                    Some(kind) => format!("{class}.{name} is a {kind}, not a method"),
                    None => {
                        let methods = runtime.atoms.spelt_like(&name, handle.class, |entry| entry.kind() == "method");
                        format!("{class} has no method \"{name}\"{}", did_you_mean(&name, methods))
                    }
                })
            }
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
    let members = runtime.atoms.spelt_like(&name, class, |_| true);
    let hint = did_you_mean(&name, members.iter().map(String::as_str).chain(children));
    let state = if tree.is_alive(handle.id()) { "" } else { "the destroyed " };
    format!("{state}{} \"{}\" has no member or child \"{name}\"{hint}", class.name(), tree.name(handle.id()))
}

/// The live properties that the Luau state itself knows.
fn readout(property: MemberId) -> Option<fn(&Runtime) -> Value> {
    Some(match property {
        Game::tick => |runtime| (runtime.tick() as f64).into(),
        Game::time => |runtime| runtime.time().into(),
        Game::isServer => |runtime| (!runtime.is_client()).into(),
        Game::isClient => |runtime| runtime.is_client().into(),
        // No value can hold its table, which indexing gives.
        Game::persist => |_| Value::Nil,
        _ => return None,
    })
}

/// Whether this crate answers that method or live property. It asks its [`Host`](crate::Host) for the rest.
pub fn handles_member(member: MemberId) -> bool {
    readout(member).is_some() || methods::handler(member).is_some()
}

impl Runtime {
    #[inline]
    pub(crate) fn read_property(&self, id: InstanceId, property: &Property) -> Value {
        match property.access {
            Access::Stored(slot) => self.tree.borrow().slot(id, slot).clone(),
            Access::Derived => self.tree.borrow().read(id, property),
            Access::Live => match readout(property.id) {
                Some(read) => read(self),
                None => self.host.borrow_mut().read(&mut self.tree.borrow_mut(), id, property.id),
            },
        }
    }
}
