//! `Instance.new`, and the methods of instances that differ from Skidpad's own.

use skidpad_core::classes::{BindableEvent, Humanoid, Instance, Model, Part};
use skidpad_core::roblox::class_for;
use skidpad_core::{Class, InstanceId, Range, Tree, TreeError, Type, Value};

use crate::library::{Builtin, Call, Library, builtin};
use crate::luau::{Outcome, Reply};

pub static LIBRARY: Library = Library {
    name: "Instance",
    call: None,
    members: &[builtin(
        "new",
        "(className: string, parent: Instance?) -> any",
        "Makes an instance. A part starts unanchored.",
        |call| {
            let Call { runtime, stack } = call;
            let (class, shape) =
                class_for(&call.text(1)?).map_err(|unknown| format!("expects a class that Skidpad has: {unknown}"))?;
            let shape = Part::shape.id.property().zip(shape.map(Value::from));
            let parent = call.optional(2, |call, index| call.instance(index, Class::Instance))?;
            let loose = Part::anchored
                .id
                .property()
                .filter(|_| class.is_a(Class::Part))
                .map(|anchored| (anchored, false.into()));
            let room = if class.info().creatable {
                runtime.tree.borrow().expect_room(parent, 0, 1)
            } else {
                Err(TreeError::NotCreatable(class))
            };
            let made =
                room.and_then(|()| runtime.make_all(stack, None, class, &[loose.into_iter().chain(shape).collect()]));
            let id = made.map_err(|error| error.to_string())?[0];
            runtime.write_member(stack, id, Instance::parent, parent.into())?;
            call.give(id)
        },
    )],
};

const FIND_BY_NAME: &str = "(name: string, recursive: boolean?) -> any";
const FIND_BY_CLASS: &str = "(className: string) -> any";

type Test = fn(&Tree, InstanceId, &str) -> bool;
const IS_NAMED: Test = |tree, id, name| tree.name(id) == name || super::is_service(tree, id, name);
const IS_OF_CLASS: Test = |tree, id, name| tree.class(id).name() == name;
const IS_A: Test = |tree, id, name| tree.class(id).is_a_roblox(name) || super::is_service(tree, id, name);

fn find(call: Call, search: impl FnOnce(&Tree, InstanceId, &str) -> Value) -> Outcome {
    let id = call.instance(1, Class::Instance)?;
    let found = call.stack.with_text(2, |name| search(&call.runtime.tree.borrow(), id, name));
    call.give(found.ok_or_else(|| call.wrong(2, "a string"))?)
}

fn find_child(call: Call, test: Test, is_recursive: bool) -> Outcome {
    find(call, |tree, id, name| match is_recursive {
        true => tree.descendants(id).find(|&id| test(tree, id, name)).into(),
        false => tree.children(id).find(|&id| test(tree, id, name)).into(),
    })
}

fn find_ancestor(call: Call, test: Test) -> Outcome {
    find(call, |tree, id, name| tree.ancestors(id).find(|&id| test(tree, id, name)).into())
}

pub static INSTANCE: &[Builtin] = &[
    builtin(
        "IsA",
        "(className: string) -> boolean",
        "Like `isA`. It knows `BasePart` and `PVInstance`, and is false for a class that Skidpad lacks.",
        |call| find(call, |tree, id, name| IS_A(tree, id, name).into()),
    ),
    builtin("FindFirstChild", FIND_BY_NAME, "The first child, or descendant, of that name.", |call| {
        let (id, name) = (call.instance(1, Class::Instance)?, call.text(2)?);
        match call.runtime.implied_child(call.stack, id, &name)? {
            Some(child) => call.give(child),
            None => find_child(call, IS_NAMED, call.stack.is_truthy(3)),
        }
    }),
    builtin("FindFirstChildOfClass", FIND_BY_CLASS, "The first child of exactly that class.", |call| {
        find_child(call, IS_OF_CLASS, false)
    }),
    builtin(
        "FindFirstChildWhichIsA",
        "(className: string, recursive: boolean?) -> any",
        "The first child, or descendant, for which `IsA` holds.",
        |call| find_child(call, IS_A, call.stack.is_truthy(3)),
    ),
    builtin("FindFirstAncestorOfClass", FIND_BY_CLASS, "The nearest ancestor of exactly that class.", |call| {
        find_ancestor(call, IS_OF_CLASS)
    }),
    builtin("FindFirstAncestorWhichIsA", FIND_BY_CLASS, "The nearest ancestor for which `IsA` holds.", |call| {
        find_ancestor(call, IS_A)
    }),
];

pub static MODEL: &[Builtin] = &[
    builtin("GetExtentsSize", "() -> Vector3", "The size from `getBoundingBox`.", |call| {
        let (_, size) = call.runtime.tree.borrow().bounding_box(call.instance(1, Class::Model)?);
        call.give(size)
    }),
    builtin("GetScale", "() -> number", "Its `scaleFactor`.", |call| {
        let scale = call.runtime.tree.borrow().get(call.instance(1, Class::Model)?, Model::scaleFactor);
        call.give(scale)
    }),
    builtin(
        "scaleTo",
        "(scale: number) -> ()",
        "Resizes its parts and their layout about its pivot. Joints keep their numbers.",
        scale_to,
    ),
];

fn scale_to(call: Call) -> Outcome {
    const SCALES: Type = Type::Number(Range::new(1e-4, 1e4));
    let (Call { runtime, stack }, model) = (call, call.instance(1, Class::Model)?);
    let scale: f64 = runtime.argument(stack, 2, &SCALES)?.get().unwrap_or(1.0);
    let sizes: Vec<_> = {
        let mut tree = runtime.tree.borrow_mut();
        tree.expect_alive(model).map_err(|error| error.to_string())?;
        let (factor, centre) =
            ((scale / tree.get(model, Model::scaleFactor)).clamp(1e-8, 1e8) as f32, tree.pivot(model).position);
        tree.spread(model, centre, factor);
        tree.descendants(model)
            .filter(|&id| tree.is_a(id, Class::Part))
            .map(|part| (part, tree.get(part, Part::size) * factor))
            .collect()
    };
    sizes.into_iter().try_for_each(|(part, size)| runtime.write_member(stack, part, Part::size.id, size.into()))?;
    runtime.write_member(stack, model, Model::scaleFactor.id, scale.into()).map(|()| Reply::Values(0))
}

pub static HUMANOID: &[Builtin] =
    &[builtin("takeDamage", "(amount: number) -> ()", "Lowers `health`, as far as 0.", |call| {
        let id = call.instance(1, Class::Humanoid)?;
        let health = call.runtime.tree.borrow().get(id, Humanoid::health) - call.number(2)?;
        call.runtime
            .write_member(call.stack, id, Humanoid::health.id, health.max(0.0).into())
            .map(|()| Reply::Values(0))
    })];

pub static BINDABLE_EVENT: &[Builtin] =
    &[builtin("fire", "(...any) -> ()", "Fires `event` with those arguments.", |call| {
        let (Call { runtime, stack }, last) = (call, call.stack.top());
        let signal = runtime.signals.borrow().heard(call.instance(1, Class::BindableEvent)?, BindableEvent::event);
        if let Some(signal) = signal {
            let hears = |run| runtime.hears(run, false);
            let push = || (2..=last).for_each(|index| stack.push_copy(index));
            runtime.fire_to(stack, signal, Some(&hears), push).map_err(|why| format!("failed: {why}"))?;
        }
        Ok(Reply::Values(0))
    })];
