//! `raycast`, `spherecast`, `partsInBox` and `partsInRadius`.

use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{Instance, Part};
use skidpad_core::{InstanceId, MemberId, Tree, Value};
use skidpad_physics::{Hit, Scene, Volume};
use skidpad_script::Results;

use super::{Answer, Call, Handler};

const DEFAULT_RANGE: f64 = 100.0;

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    let is_query =
        matches!(member, Instance::raycast | Instance::spherecast | Instance::partsInBox | Instance::partsInRadius);
    is_query.then_some(|mut call| {
        let Call { id, member, arguments, .. } = call;
        let (physics, tree) = call.physics();
        physics.sync(tree);
        answer(tree, &physics.scene(tree), id, member, arguments)
    })
}

/// Answers a query on `scope`, whose last argument is its options.
fn answer(tree: &Tree, scene: &Scene, scope: InstanceId, method: MemberId, arguments: &[Value]) -> Answer {
    let options = arguments.last().map_or(&[][..], Value::items);
    let list = |field| -> Option<FxHashSet<InstanceId>> {
        let list: &Value = options.get(field).filter(|list| **list != Value::Nil)?;
        Some(list.items().iter().filter_map(Value::get).collect())
    };
    let (exclude, include) = (list(0), list(1));
    let solid_only = [2, 4].iter().any(|&field| options.get(field) == Some(&Value::Bool(true)));
    let group = options.get(3).and_then(Value::as_str);
    let counts = |part| {
        let is_in = |listed: &FxHashSet<_>| {
            listed.contains(&part) || tree.ancestors(part).any(|ancestor| listed.contains(&ancestor))
        };
        tree.get(part, if solid_only { Part::collides } else { Part::canQuery })
            && group.is_none_or(|group| scene.collides_with_group(part, group))
            && tree.contains(scope, part)
            && include.as_ref().is_none_or(is_in)
            && !exclude.as_ref().is_some_and(is_in)
    };
    let range = |range: &Value| range.get().unwrap_or(DEFAULT_RANGE) as f32;
    let parts = |volume| Results::from_iter([Value::list(scene.overlaps(volume, &counts))]);
    Ok(match (method, arguments) {
        (Instance::raycast, [Value::Vector(from), Value::Vector(direction), reach, _]) => {
            results(scene.raycast(*from, unit(*direction)?, range(reach), &counts))
        }
        (Instance::spherecast, [Value::Vector(from), Value::Number(radius), Value::Vector(direction), reach, _]) => {
            results(scene.spherecast(*from, radius.min(1e9) as f32, unit(*direction)?, range(reach), &counts))
        }
        (Instance::partsInBox, &[Value::Frame(frame), Value::Vector(size), _]) => parts(Volume::Box { frame, size }),
        (Instance::partsInRadius, &[Value::Vector(centre), Value::Number(radius), _]) => {
            parts(Volume::Ball { centre, radius: radius as f32 })
        }
        _ => return Err("is not a query".into()),
    })
}

fn unit(direction: Vec3) -> Result<Vec3, String> {
    direction
        .as_dvec3()
        .try_normalize()
        .map(|unit| unit.as_vec3())
        .ok_or_else(|| "expects a direction that is not zero".into())
}

fn results(hit: Option<Hit>) -> Results {
    match hit {
        Some(hit) => Results::from([hit.part.into(), hit.position.into(), hit.distance.into(), hit.normal.into()]),
        None => Results::from_iter([Value::Nil]),
    }
}
