//! The methods that need only the tree.

use std::sync::Arc;

use skidpad_core::classes::{Instance, Model, Part, Spatial, SpringCurve, SpringEffect};
use skidpad_core::{CFrame, Class, Field, InstanceId, MemberId, Motion, Tree, TreeError, Value};
use smallvec::smallvec;

use crate::{Results, Runtime};

/// A method that only reads. It works on a destroyed instance too.
pub type Question = fn(&Tree, InstanceId, &[Value]) -> Results;
/// A method that only writes, to an instance that is alive.
pub type Write = fn(&Runtime, InstanceId, &[Value]) -> Result<(), TreeError>;

fn one(answer: impl Into<Value>) -> Results {
    smallvec![answer.into()]
}

fn text(arguments: &[Value]) -> &str {
    arguments[0].as_str().unwrap_or_default()
}

pub fn owned_text(arguments: &[Value]) -> Arc<str> {
    arguments[0].get().unwrap_or_default()
}

/// The class that the first argument names; any class for nil.
pub fn class_in(arguments: &[Value]) -> Class {
    arguments[0].as_str().and_then(|name| Class::named(name).ok()).unwrap_or(Class::Instance)
}

fn is_of_class(tree: &Tree, arguments: &[Value]) -> impl Fn(&InstanceId) -> bool {
    let class = class_in(arguments);
    move |&id| tree.is_a(id, class)
}

fn is_named(tree: &Tree, arguments: &[Value]) -> impl Fn(&InstanceId) -> bool {
    move |&id| tree.name(id) == text(arguments)
}

pub fn question(method: MemberId) -> Option<Question> {
    Some(match method {
        Instance::find => |tree, id, given| one(tree.find_child(id, text(given))),
        Instance::findFirstDescendant => |tree, id, given| one(tree.descendants(id).find(is_named(tree, given))),
        Instance::children => |tree, id, _| one(Value::list(tree.children(id))),
        Instance::descendants => {
            |tree, id, given| one(Value::list(tree.descendants(id).filter(is_of_class(tree, given))))
        }
        Instance::childrenOfClass => {
            |tree, id, given| one(Value::list(tree.children(id).filter(is_of_class(tree, given))))
        }
        Instance::firstChildOfClass => |tree, id, given| {
            let (is_deep, is_wanted) = (given[1] == true.into(), is_of_class(tree, given));
            one(if is_deep { tree.descendants(id).find(is_wanted) } else { tree.children(id).find(is_wanted) })
        },
        Instance::firstAncestor => |tree, id, given| one(tree.ancestors(id).find(is_named(tree, given))),
        Instance::firstAncestorOfClass => |tree, id, given| one(tree.ancestors(id).find(is_of_class(tree, given))),
        Instance::isA => |tree, id, given| one(tree.is_a(id, class_in(given))),
        Instance::isDescendantOf => {
            |tree, id, given| one(given[0].get().is_some_and(|other| other != id && tree.contains(other, id)))
        }
        Instance::isAncestorOf => {
            |tree, id, given| one(given[0].get().is_some_and(|other| other != id && tree.contains(id, other)))
        }
        Instance::getFullName => |tree, id, _| one(tree.full_name(id).as_str()),
        Instance::hasTag => |tree, id, given| one(tree.has_tag(id, text(given))),
        Instance::getTags => |tree, id, _| one(Value::list(tree.tags(id).iter().cloned())),
        Instance::byTag => {
            |tree, id, given| one(Value::list(tree.descendants(id).filter(|&id| tree.has_tag(id, text(given)))))
        }
        Instance::getAttribute => |tree, id, given| one(tree.attribute(id, text(given))),
        Spatial::getPivot => |tree, id, _| one(tree.pivot(id)),
        Part::getAssemblyParts => |tree, id, _| one(Value::list(tree.assembly(id))),
        Part::getMass => |tree, id, _| one(tree.mass(id)),
        Part::getVelocityAtPosition => |tree, id, given| one(given[0].get().map(|at| tree.velocity_at(id, at))),
        Part::getLocalMotion => |tree, id, given| {
            let (own, under) = (
                tree.motion(id),
                given[0].get().map(|part| tree.motion(part)).unwrap_or(Motion::still(CFrame::IDENTITY)),
            );
            let carried = under.velocity + under.spin.cross(own.frame.position - under.frame.position);
            let [velocity, spin] =
                [own.velocity - carried, own.spin - under.spin].map(|motion| own.frame.vector_to_object_space(motion));
            smallvec![velocity.into(), spin.into()]
        },
        SpringEffect::forceAt => |tree, id, given| {
            let position = [0, 1].map(|axis| given[axis].get().unwrap_or(0.0));
            SpringCurve::of(tree, id).force_at(position.into()).to_array().into_iter().map(Value::Number).collect()
        },
        Model::getBoundingBox => |tree, id, _| {
            let (frame, size) = tree.bounding_box(id);
            smallvec![frame.into(), size.into()]
        },
        _ => return None,
    })
}

fn set_tag(runtime: &Runtime, id: InstanceId, tag: Arc<str>, is_present: bool) -> Result<(), TreeError> {
    runtime.author(id, || Field::Tag(tag.clone()), |tree| tree.set_tag(id, tag.clone(), is_present))
}

fn set(runtime: &Runtime, id: InstanceId, member: MemberId, value: &Value) -> Result<(), TreeError> {
    let Some(property) = member.property() else { return Ok(()) };
    runtime.author(id, || Field::of(property), |tree| tree.write(id, property, value.clone()))
}

pub fn write(method: MemberId) -> Option<Write> {
    Some(match method {
        Instance::addTag => |runtime, id, given| set_tag(runtime, id, owned_text(given), true),
        Instance::removeTag => |runtime, id, given| set_tag(runtime, id, owned_text(given), false),
        Instance::setAttribute => |runtime, id, given| {
            let write = |tree: &mut Tree| tree.set_attribute(id, owned_text(given), given[1].clone());
            runtime.author(id, || Field::Attribute(owned_text(given)), write)
        },
        Spatial::pivotTo => |runtime, id, given| {
            let write = |tree: &mut Tree| {
                if let Some(frame) = given[0].get() {
                    tree.pivot_to(id, frame);
                }
                Ok(())
            };
            runtime.author(id, || Field::Pose, write)
        },
        Part::setVelocity => |runtime, id, given| set(runtime, id, Part::velocity.id, &given[0]),
        Part::setAngularVelocity => |runtime, id, given| set(runtime, id, Part::angularVelocity.id, &given[0]),
        _ => return None,
    })
}
