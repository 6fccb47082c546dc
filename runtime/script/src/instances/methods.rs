//! Calling an instance's methods. Those that the tree cannot answer go to the host.

use std::sync::Arc;

use skidpad_core::classes::{BaseRemote, Debris, Game, Instance, Model, Part, Spatial, SpringCurve, SpringEffect};
use skidpad_core::{Class, Field, InstanceId, MemberId, Method, Property, Tree, TreeError, Value};
use smallvec::{SmallVec, smallvec};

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

pub fn call(runtime: &Runtime, stack: Stack, handle: Handle, method: &'static Method) -> Outcome {
    let id = handle.id();
    let refusal = |why: String| format!("{}:{} {why}", handle.class.name(), method.name);
    let tree_refusal = |error: TreeError| refusal(error.to_string());
    let mut arguments = SmallVec::<[Value; 5]>::new();
    for (param, index) in method.params.iter().zip(2..) {
        let argument = runtime.argument(stack, index, &param.ty);
        arguments.push(argument.map_err(|why| refusal(format!("argument {} ({}) {why}", index - 1, param.name)))?);
    }
    let first = arguments.first().unwrap_or(&Value::Nil);
    let mut results = Results::new();
    match method.id {
        Instance::add | Instance::addAll => {
            results.push(runtime.add(stack, id, class_in(first), 3, method.id == Instance::addAll)?)
        }
        Instance::clone => results.push(runtime.clone_instance(stack, id, first.get()).map_err(tree_refusal)?.into()),
        Instance::destroy | Instance::clearAllChildren => {
            let doomed = unpinned_targets(&runtime.tree.borrow(), id, method.id).map_err(tree_refusal)?;
            doomed
                .into_iter()
                .filter(|&id| !runtime.is_lent(id))
                .try_for_each(|doomed| runtime.destroy(stack, doomed))?;
        }
        BaseRemote::fireServer | BaseRemote::fireClient | BaseRemote::fireAllClients => {
            runtime.fire_remote(stack, id, method.id, first.get()).map_err(refusal)?
        }
        Part::setNetworkOwner | Part::setNetworkOwnershipAuto if runtime.is_client() => {
            return Err(refusal("is only for the server".into()));
        }
        Debris::addItem => {
            let item = first.get().unwrap_or(id);
            runtime.tree.borrow().expect_unpinned(item).map_err(tree_refusal)?;
            runtime.after(arguments[1].get().unwrap_or(DEBRIS_SECONDS), Timer::Destroy(item));
        }
        Instance::waitForChild => return runtime.wait_for_child(stack, id, text_in(first), arguments[1].get()),
        Instance::getPropertyChangedSignal | Instance::getAttributeChangedSignal => {
            if method.id == Instance::getAttributeChangedSignal {
                runtime.push_signal(stack, id, Topic::Attribute(text_in(first)));
                return Ok(Reply::Values(1));
            }
            let property = runtime.writable_at(stack, 2, handle.class)?;
            let source = property.source().ok_or_else(|| refusal(format!("cannot follow {}", property.name())))?;
            let holder = if let Writable::View(view) = property { view.holder(&runtime.tree.borrow(), id) } else { id };
            runtime.push_signal(stack, holder, Topic::Property(source));
            return Ok(Reply::Values(1));
        }
        Instance::tween => {
            let tween =
                runtime.new_tween(stack, id, 2, TweenInfo::from_fields(arguments[1].items())).map_err(refusal)?;
            let given = Call { runtime, stack }.give_key(tween);
            return runtime.play_tween(stack, tween).map_err(refusal).and(given);
        }
        Instance::getAttributes => {
            let attributes: Vec<_> =
                runtime.tree.borrow().attributes(id).map(|(name, value)| (name.clone(), value.clone())).collect();
            stack.push_table(0, attributes.len());
            for (name, value) in attributes {
                runtime.push_value(stack, &value);
                stack.set_field(-2, &name);
            }
            return Ok(Reply::Values(1));
        }
        Game::bindToClose if stack.kind(2) != Kind::Function => {
            return Err(refusal(format!("expects a function, got {}", stack.type_name(2))));
        }
        Game::bindToClose => runtime.closers.borrow_mut().push((runtime.vm.keep(stack, 2), runtime.owner())),
        Game::quit => runtime.exit_code.set(Some(first.get::<f64>().unwrap_or(0.0) as u8)),
        _ => {
            let answer = ask(&runtime.tree.borrow(), id, method.id, &arguments);
            if let Some(answer) = answer {
                results = answer;
            } else {
                runtime.tree.borrow().expect_alive(id).map_err(tree_refusal)?;
                if !change(runtime, id, method.id, &arguments).map_err(tree_refusal)? {
                    results = runtime.call_host(stack, id, method.id, &arguments).map_err(refusal)?;
                }
            }
        }
    }
    runtime.dispatch(stack)?;
    results.iter().for_each(|result| runtime.push_value(stack, result));
    Ok(Reply::Values(results.len() as i32))
}

/// The class that a checked argument names; any class for nil.
fn class_in(argument: &Value) -> Class {
    argument.as_str().and_then(|name| Class::named(name).ok()).unwrap_or(Class::Instance)
}

fn text_in(argument: &Value) -> Arc<str> {
    argument.get().unwrap_or_default()
}

fn unpinned_targets(tree: &Tree, id: InstanceId, method: MemberId) -> Result<Vec<InstanceId>, TreeError> {
    let targets = if method == Instance::destroy { vec![id] } else { tree.children(id).collect() };
    targets.iter().filter(|&&target| tree.is_alive(target)).try_for_each(|&target| tree.expect_unpinned(target))?;
    Ok(targets)
}

/// The methods that only read the tree. They work on destroyed instances too.
fn ask(tree: &Tree, id: InstanceId, method: MemberId, arguments: &[Value]) -> Option<Results> {
    let argument = arguments.first().unwrap_or(&Value::Nil);
    let text = argument.as_str().unwrap_or_default();
    let other = argument.get().unwrap_or(id);
    let is_named = |&id: &InstanceId| tree.name(id) == text;
    let is_of_class = || {
        let class = class_in(argument);
        move |&id: &InstanceId| tree.is_a(id, class)
    };
    let answer = match method {
        Instance::find => tree.find_child(id, text).into(),
        Instance::findFirstDescendant => tree.descendants(id).find(is_named).into(),
        Instance::children => Value::list(tree.children(id)),
        Instance::descendants => Value::list(tree.descendants(id).filter(is_of_class())),
        Instance::childrenOfClass => Value::list(tree.children(id).filter(is_of_class())),
        Instance::firstChildOfClass => tree.children(id).find(is_of_class()).into(),
        Instance::firstAncestor => tree.ancestors(id).find(is_named).into(),
        Instance::firstAncestorOfClass => tree.ancestors(id).find(is_of_class()).into(),
        Instance::isA => is_of_class()(&id).into(),
        Instance::isDescendantOf => (other != id && tree.contains(other, id)).into(),
        Instance::isAncestorOf => (other != id && tree.contains(id, other)).into(),
        Instance::getFullName => tree.full_name(id).as_str().into(),
        Instance::hasTag => tree.has_tag(id, text).into(),
        Instance::getTags => Value::list(tree.tags(id).iter().cloned()),
        Instance::byTag => Value::list(tree.descendants(id).filter(|&id| tree.has_tag(id, text))),
        Instance::getAttribute => tree.attribute(id, text),
        Spatial::getPivot => tree.pivot(id).into(),
        Part::getAssemblyParts => Value::list(tree.assembly(id)),
        Part::getMass => tree.mass(id).into(),
        Part::getVelocityAtPosition => tree.velocity_at(id, argument.get()?).into(),
        SpringEffect::forceAt => {
            let position = glam::DVec2::new(argument.get()?, arguments[1].get().unwrap_or(0.0));
            return Some(
                SpringCurve::of(tree, id).force_at(position).to_array().into_iter().map(Value::Number).collect(),
            );
        }
        Model::getBoundingBox => {
            let (frame, size) = tree.bounding_box(id);
            return Some(smallvec![frame.into(), size.into()]);
        }
        _ => return None,
    };
    Some(smallvec![answer])
}

/// The methods that only write the tree. Returns whether `method` is one.
fn change(runtime: &Runtime, id: InstanceId, method: MemberId, arguments: &[Value]) -> Result<bool, TreeError> {
    let write = |property: Option<&Property>, value: &Value| {
        property.map_or(Ok(()), |property| {
            runtime.author(id, || Field::of(property), |tree| tree.write(id, property, value.clone()))
        })
    };
    match (method, arguments) {
        (Instance::addTag | Instance::removeTag, [tag]) => runtime.author(
            id,
            || Field::Tag(text_in(tag)),
            |tree| tree.set_tag(id, text_in(tag), method == Instance::addTag),
        ),
        (Instance::setAttribute, [name, value]) => runtime.author(
            id,
            || Field::Attribute(text_in(name)),
            |tree| tree.set_attribute(id, text_in(name), value.clone()),
        ),
        (Spatial::pivotTo, &[Value::Frame(frame)]) => runtime.author(
            id,
            || Field::Pose,
            |tree| {
                tree.pivot_to(id, frame);
                Ok(())
            },
        ),
        (Part::setVelocity, [velocity]) => write(Part::velocity.id.property(), velocity),
        (Part::setAngularVelocity, [spin]) => write(Part::angularVelocity.id.property(), spin),
        _ => return Ok(false),
    }
    .map(|()| true)
}
