//! `PhysicsService`, over CollisionGroups.

use skidpad_core::classes::{CollisionGroup, Instance, Part};
use skidpad_core::{Class, InstanceId};

use crate::library::{Builtin, Call, builtin};
use crate::luau::{Outcome, Reply};

fn name_at(call: Call, index: i32) -> Result<String, String> {
    call.text(index).map(|name| if name == "Default" { Part::DEFAULT_GROUP.into() } else { name })
}

/// It is made if it is not there.
fn group(call: Call, name: &str) -> Result<InstanceId, String> {
    let service = call.instance(1, Class::PhysicsService)?;
    let known = call.runtime.tree.borrow().find_child(service, name);
    if let Some(group) = known.filter(|&id| call.runtime.tree.borrow().class(id) == Class::CollisionGroup) {
        return Ok(group);
    }
    let named = Instance::name.id.property().map(|property| (property, name.into())).into_iter().collect();
    let made = call.runtime.make_all(call.stack, Some(service), Class::CollisionGroup, &[named]);
    Ok(made.map_err(|why| why.to_string())?[0])
}

fn register(call: Call) -> Outcome {
    group(call, &name_at(call, 2)?).map(|_| Reply::Values(0))
}

fn set_collidable(call: Call) -> Outcome {
    let (first, second) = (name_at(call, 2)?, name_at(call, 3)?);
    for (own, other) in [(&first, &second), (&second, &first)] {
        let id = group(call, own)?;
        let before = call.runtime.tree.borrow().get(id, CollisionGroup::ignores);
        let others = before.split(',').filter(|name| !name.is_empty() && name != other);
        let ignores = Vec::from_iter(others.chain((!call.stack.is_truthy(4)).then_some(other.as_str()))).join(",");
        call.runtime.write_member(call.stack, id, CollisionGroup::ignores.id, ignores.as_str().into())?;
    }
    Ok(Reply::Values(0))
}

pub static PHYSICS_SERVICE: &[Builtin] = &[
    builtin("RegisterCollisionGroup", "(name: string) -> ()", "Adds a CollisionGroup.", register),
    builtin("CreateCollisionGroup", "(name: string) -> ()", "The same.", register),
    builtin(
        "CollisionGroupSetCollidable",
        "(first: string, second: string, collide: boolean) -> ()",
        "Changes what the two groups ignore.",
        set_collidable,
    ),
    builtin("SetPartCollisionGroup", "(part: Part, name: string) -> ()", "Writes its `collisionGroup`.", |call| {
        let (part, name) = (call.instance(2, Class::Part)?, name_at(call, 3)?);
        call.runtime
            .write_member(call.stack, part, Part::collisionGroup.id, name.as_str().into())
            .map(|()| Reply::Values(0))
    }),
];
