//! Calling an instance's methods. Those that the tree cannot answer go to the host.

use std::fmt::Display;

use skidpad_core::classes::{BaseRemote, Debris, Game, Instance, Terrain};
use skidpad_core::{Flag, InstanceId, MemberId, Method, Value};
use smallvec::SmallVec;

use super::ground::Unfilled;
use super::tree_methods::{Question, Write, class_in, owned_text, question, write};
use super::{Handle, Writable};
use crate::library::Call;
use crate::luau::{Kind, Outcome, Reply, Stack};
use crate::scheduler::Timer;
use crate::signals::Topic;
use crate::tweens::TweenInfo;
use crate::{Results, Runtime};

const DEBRIS_SECONDS: f64 = 10.0;

/// Calls a method that was fetched with a dot, and so may have been given anything as its first argument.
pub fn call_detached(runtime: &Runtime, stack: Stack, method: &'static Method) -> Outcome {
    match stack.userdata::<Handle>(1).filter(|handle| handle.class.is_a(method.id.class)) {
        Some(handle) => call(runtime, stack, handle, method),
        None => Err(format!(
            "{}:{1} needs an instance to act on; write :{1}(…) with a colon",
            method.id.class.name(),
            method.name
        )),
    }
}

/// One call, with its arguments checked.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    runtime: &'a Runtime,
    stack: Stack<'a>,
    handle: Handle,
    method: &'static Method,
    arguments: &'a [Value],
}

impl Invocation<'_> {
    fn id(&self) -> InstanceId {
        self.handle.id()
    }

    fn refusal(&self, why: impl Display) -> String {
        format!("{}:{} {why}", self.handle.class.name(), self.method.name)
    }

    /// Lets scripts hear of what the method did, and then returns `results` to the caller.
    #[inline]
    fn finish(&self, results: &[Value]) -> Outcome {
        self.runtime.dispatch(self.stack)?;
        for result in results {
            self.runtime.push_value(self.stack, result);
        }
        Ok(Reply::Values(results.len() as i32))
    }
}

pub enum Handler {
    Question(Question),
    Write(Write),
    /// It needs the Luau state.
    Run(fn(&Invocation) -> Outcome),
}

pub fn call(runtime: &Runtime, stack: Stack, handle: Handle, method: &'static Method) -> Outcome {
    let mut arguments = SmallVec::<[Value; 5]>::new();
    for (param, index) in method.params.iter().zip(2..) {
        let refusal =
            |why| format!("{}:{} argument {} ({}) {why}", handle.class.name(), method.name, index - 1, param.name);
        arguments.push(runtime.argument(stack, index, &param.ty).map_err(refusal)?);
    }
    let (id, call) = (handle.id(), Invocation { runtime, stack, handle, method, arguments: &arguments });
    let expect_alive = || runtime.tree.borrow().expect_alive(id).map_err(|why| call.refusal(why));
    let results = match handler(method.id) {
        Some(Handler::Question(ask)) => ask(&runtime.tree.borrow(), id, &arguments),
        Some(Handler::Run(run)) => return run(&call),
        Some(Handler::Write(write)) => {
            expect_alive()?;
            write(runtime, id, &arguments).map_err(|why| call.refusal(why))?;
            Results::new()
        }
        None if method.id.has(Flag::NotOnClients) && runtime.is_client() => {
            return Err(call.refusal("is only for the server"));
        }
        None if method.id.has(Flag::Shapes) => {
            expect_alive()?;
            let mut results = runtime.call_host(stack, id, method.id, &arguments).map_err(|why| call.refusal(why))?;
            let property = if method.id == Terrain::paint { Terrain::painted } else { Terrain::sculpted };
            runtime.write_member(stack, id, property.id, results.pop().unwrap_or_default())?;
            Results::new()
        }
        None => {
            expect_alive()?;
            runtime.call_host(stack, id, method.id, &arguments).map_err(|why| call.refusal(why))?
        }
    };
    call.finish(&results)
}

#[inline]
pub fn handler(method: MemberId) -> Option<Handler> {
    let run = match method {
        Instance::add | Instance::addAll => add,
        Instance::clone => clone,
        Instance::destroy | Instance::clearAllChildren => destroy,
        Instance::waitForChild => wait_for_child,
        Instance::getPropertyChangedSignal => property_signal,
        Instance::getAttributeChangedSignal => attribute_signal,
        Instance::getAttributes => attributes,
        Instance::tween => tween,
        BaseRemote::fireServer | BaseRemote::fireClient | BaseRemote::fireAllClients => fire_remote,
        Debris::addItem => add_debris,
        Game::bindToClose => bind_to_close,
        Game::quit => quit,
        Terrain::fill => fill,
        _ if method.class.is_a(skidpad_core::Class::BaseStore) => use_store,
        _ => return question(method).map(Handler::Question).or_else(|| write(method).map(Handler::Write)),
    };
    Some(Handler::Run(run))
}

fn add(call: &Invocation) -> Outcome {
    let many = call.method.id == Instance::addAll;
    call.finish(&[call.runtime.add(call.stack, call.id(), class_in(call.arguments), 3, many)?])
}

fn clone(call: &Invocation) -> Outcome {
    let copy = call.runtime.clone_instance(call.stack, call.id(), call.arguments[0].get());
    call.finish(&[copy.map_err(|why| call.refusal(why))?.into()])
}

fn destroy(call: &Invocation) -> Outcome {
    let (tree, id) = (call.runtime.tree.borrow(), call.id());
    let targets = if call.method.id == Instance::destroy { vec![id] } else { tree.children(id).collect() };
    for &target in targets.iter().filter(|&&target| tree.is_alive(target)) {
        tree.expect_unpinned(target).map_err(|why| call.refusal(why))?;
    }
    drop(tree);
    for target in targets.into_iter().filter(|&target| !call.runtime.is_lent(target)) {
        call.runtime.destroy(call.stack, target)?;
    }
    call.finish(&[])
}

fn wait_for_child(call: &Invocation) -> Outcome {
    call.runtime.wait_for_child(call.stack, call.id(), owned_text(call.arguments), call.arguments[1].get())
}

fn property_signal(call: &Invocation) -> Outcome {
    let (runtime, id) = (call.runtime, call.id());
    let property = runtime.writable_at(call.stack, 2, call.handle.class)?;
    let source = property.source().ok_or_else(|| call.refusal(format!("cannot follow {}", property.name())))?;
    let holder = if let Writable::View(view) = property { view.holder(&runtime.tree.borrow(), id) } else { id };
    runtime.push_signal(call.stack, holder, Topic::Property(source));
    Ok(Reply::Values(1))
}

fn attribute_signal(call: &Invocation) -> Outcome {
    call.runtime.push_signal(call.stack, call.id(), Topic::Attribute(owned_text(call.arguments)));
    Ok(Reply::Values(1))
}

fn attributes(call: &Invocation) -> Outcome {
    let Invocation { runtime, stack, .. } = *call;
    let attributes: Vec<_> =
        runtime.tree.borrow().attributes(call.id()).map(|(name, value)| (name.clone(), value.clone())).collect();
    stack.push_table(0, attributes.len());
    for (name, value) in attributes {
        runtime.push_value(stack, &value);
        stack.set_field(-2, &name);
    }
    Ok(Reply::Values(1))
}

fn tween(call: &Invocation) -> Outcome {
    let (Invocation { runtime, stack, .. }, info) = (*call, TweenInfo::from_fields(call.arguments[1].items()));
    let tween = runtime.new_tween(stack, call.id(), 2, info).map_err(|why| call.refusal(why))?;
    let given = Call { runtime, stack }.give_key(tween);
    runtime.play_tween(stack, tween).map_err(|why| call.refusal(why)).and(given)
}

fn fire_remote(call: &Invocation) -> Outcome {
    let fired = call.runtime.fire_remote(call.stack, call.id(), call.method.id, call.arguments[0].get(), None);
    fired.map_err(|why| call.refusal(why))?;
    call.finish(&[])
}

fn add_debris(call: &Invocation) -> Outcome {
    let item = call.arguments[0].get().unwrap_or(call.id());
    call.runtime.tree.borrow().expect_unpinned(item).map_err(|why| call.refusal(why))?;
    call.runtime.after(call.arguments[1].get().unwrap_or(DEBRIS_SECONDS), Timer::Destroy(item));
    call.finish(&[])
}

fn bind_to_close(call: &Invocation) -> Outcome {
    let Invocation { runtime, stack, .. } = *call;
    if stack.kind(2) != Kind::Function {
        return Err(call.refusal(format!("expects a function, got {}", stack.type_name(2))));
    }
    runtime.closers.borrow_mut().push((runtime.vm.keep(stack, 2), runtime.owner()));
    call.finish(&[])
}

fn fill(call: &Invocation) -> Outcome {
    match call.runtime.fill(call.stack, call.id()) {
        Ok(()) => call.finish(&[]),
        Err(Unfilled::Refused(why)) => Err(call.refusal(why)),
        Err(Unfilled::Thrown) => Ok(Reply::Rethrow),
    }
}

fn use_store(call: &Invocation) -> Outcome {
    call.runtime.use_store(call.stack, call.id(), call.method.id, call.arguments).map_err(|why| call.refusal(why))
}

fn quit(call: &Invocation) -> Outcome {
    call.runtime.exit_code.set(Some(call.arguments[0].get::<f64>().unwrap_or(0.0) as u8));
    call.finish(&[])
}
