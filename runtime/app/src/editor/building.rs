//! The edits that build a scene. They work on the scene's tree and on a playing one alike.

use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{Instance, Part, Road, Spatial, Terrain, Water, WeldConstraint};
use skidpad_core::ground::Grid;
use skidpad_core::scene::{Loader, Scene};
use skidpad_core::{Access, CFrame, Class, InstanceId, MemberId, Property, Shape, Tree, Value};
use skidpad_ground::Hills;

use super::document::Edited;

/// Those of `ids` that are not inside another of them.
pub fn outermost(tree: &Tree, ids: &[InstanceId]) -> Vec<InstanceId> {
    let all: FxHashSet<_> = ids.iter().copied().collect();
    ids.iter().copied().filter(|&id| !tree.ancestors(id).any(|above| all.contains(&above))).collect()
}

pub fn parts_in(tree: &Tree, ids: &[InstanceId]) -> Vec<InstanceId> {
    outermost(tree, ids)
        .into_iter()
        .flat_map(|root| tree.subtree(root))
        .filter(|&id| tree.is_a(id, Class::Part))
        .collect()
}

pub fn add(tree: &mut Tree, class: Class, parent: InstanceId, values: &[(MemberId, Value)]) -> Edited<InstanceId> {
    let properties: Vec<_> =
        values.iter().filter_map(|(member, value)| Some((member.property()?, value.clone()))).collect();
    Ok(tree.add(class, Some(parent), &properties, None)?)
}

/// Adds an instance. A part is unanchored, and stands on `ground`.
pub fn insert(tree: &mut Tree, class: Class, shape: Shape, parent: InstanceId, ground: Vec3) -> Edited<InstanceId> {
    let id = tree.add(class, Some(parent), &[], None)?;
    if class == Class::Part {
        let (name, size) = match shape {
            Shape::Block => ("Part", Vec3::new(2.0, 0.5, 4.0)),
            Shape::Ball => ("Ball", Vec3::ONE),
            Shape::Cylinder => ("Cylinder", Vec3::new(0.5, 1.0, 1.0)),
            Shape::Wedge => ("Wedge", Vec3::new(2.0, 1.0, 2.0)),
            Shape::CornerWedge => ("CornerWedge", Vec3::splat(2.0)),
        };
        tree.put(id, Instance::name, name.into());
        tree.put(id, Part::shape, shape);
        tree.put(id, Part::size, size);
    }
    if class == Class::Terrain {
        tree.put(id, Part::size, Vec3::new(1024.0, 160.0, 1024.0));
        tree.put(id, Terrain::sculpted, Some(Hills::default().raster(Grid::of(tree, id)).into()));
    } else if class == Class::Road {
        let ends = [ground, ground + Vec3::NEG_Z * 40.0];
        tree.put(id, Road::points, ends.map(|end| tree.world_frame(id).point_to_object_space(end).into()).into());
    } else if class.is_a(Class::Part) {
        tree.put(id, Part::anchored, class == Class::SpawnLocation);
        let foot =
            chassis_under(tree, id, ground).filter(|_| class == Class::VehicleSeat).unwrap_or(CFrame::at(ground));
        tree.place(id, foot * CFrame::at(Vec3::Y * tree.get(id, Part::size).y / 2.0));
    } else if class == Class::Water {
        pour(tree, id, ground);
    }
    Ok(id)
}

/// The middle of the top of the heaviest loose part at that spot, where a driver would sit.
fn chassis_under(tree: &Tree, seat: InstanceId, spot: Vec3) -> Option<CFrame> {
    let is_there = |&part: &InstanceId| {
        let reach = tree.get(part, Part::size) / 2.0 + 1.0;
        part != seat
            && !tree.get(part, Part::anchored)
            && tree.world_frame(part).point_to_object_space(spot).abs().cmple(reach).all()
    };
    let chassis = parts_in(tree, &[tree.world()])
        .into_iter()
        .filter(is_there)
        .max_by(|&a, &b| tree.mass(a).total_cmp(&tree.mass(b)))?;
    let top = tree.world_frame(chassis) * CFrame::at(Vec3::Y * tree.get(chassis, Part::size).y / 2.0);
    (top.up().y > 0.9).then_some(top)
}

/// Fills a Terrain's valleys, or on level ground stands a pool beyond `spot`. Either way the spawns stay dry.
fn pour(tree: &mut Tree, water: InstanceId, spot: Vec3) {
    let of_class =
        |class| Vec::from_iter(tree.descendants(tree.world()).filter(|&id| tree.class(id) == class)).into_iter();
    let dry = of_class(Class::SpawnLocation).map(|pad| tree.world_frame(pad).position).fold(spot, Vec3::min);
    let terrain = of_class(Class::Terrain).next();
    let (size, middle) = match terrain {
        Some(terrain) => {
            (tree.get(terrain, Part::size).with_y(80.0), tree.world_frame(terrain).position.with_y(dry.y - 42.0))
        }
        None => (Vec3::new(80.0, 2.0, 80.0), Vec3::new(spot.x, dry.y + 1.0, dry.z - 46.0)),
    };
    tree.put(water, Water::size, size);
    tree.place(water, CFrame::at(middle));
}

/// The wide, level, anchored slabs that a new Terrain would lie in, such as the one that a place starts with.
pub fn baseplates(tree: &Tree) -> Vec<InstanceId> {
    let is_baseplate = |&id: &InstanceId| {
        let (size, frame) = (tree.get(id, Part::size), tree.world_frame(id));
        size.x.min(size.z) >= 200.0 && (frame.position.y + size.y / 2.0).abs() < 0.1 && tree.get(id, Part::anchored)
    };
    let plain =
        tree.children(tree.world()).filter(|&id| tree.class(id) == Class::Part && tree.children(id).next().is_none());
    plain.filter(|&id| tree.referrers(id).is_empty()).filter(is_baseplate).collect()
}

/// Takes instances out of the tree, and clears the references to them.
pub fn remove(tree: &mut Tree, ids: &[InstanceId]) -> Edited {
    let roots = outermost(tree, ids);
    roots.iter().try_for_each(|&root| tree.expect_unpinned(root))?;
    let gone: FxHashSet<_> = roots.iter().flat_map(|&root| tree.subtree(root)).collect();
    let mut referrers: Vec<_> = gone
        .iter()
        .flat_map(|&id| tree.referrers(id))
        .copied()
        .filter(|id| !gone.contains(id) && tree.in_world(*id))
        .collect();
    referrers.sort();
    for id in referrers {
        for property in tree.class(id).stored().iter().filter(|property| !property.read_only) {
            if tree.read(id, property).get().is_some_and(|target: InstanceId| gone.contains(&target)) {
                tree.write(id, property, Value::Nil)?;
            }
        }
    }
    Ok(roots.into_iter().try_for_each(|root| tree.set_parent(root, None))?)
}

pub fn paste(tree: &mut Tree, text: &str, parent: InstanceId) -> Edited<Vec<InstanceId>> {
    let (scene, mut loader, world) = (Scene::parse("the clipboard", text)?, Loader::default(), tree.world());
    let roots = loader.build(tree, None, &scene.instances, Some(world))?;
    loader.link(tree, None, Some(&roots));
    loader.finish(tree);
    // By way of the world, which their poses were written in.
    roots.iter().try_for_each(|&root| tree.set_parent(root, Some(parent)))?;
    Ok(roots)
}

/// Puts them in a new Model, beside the first of them and at their middle.
pub fn group(tree: &mut Tree, ids: &[InstanceId]) -> Edited<InstanceId> {
    let roots = outermost(tree, ids);
    let parent = roots.first().and_then(|&first| tree.parent(first)).ok_or("select something to group")?;
    let (middle, _) = tree.bounds(CFrame::IDENTITY, parts_in(tree, &roots));
    let model = add(tree, Class::Model, parent, &[(Spatial::worldCframe, middle.into())])?;
    roots.into_iter().try_for_each(|root| tree.set_parent(root, Some(model)))?;
    Ok(model)
}

/// Replaces each Model or Folder among them with its children, and returns those.
pub fn ungroup(tree: &mut Tree, ids: &[InstanceId]) -> Edited<Vec<InstanceId>> {
    let mut groups = outermost(tree, ids);
    groups.retain(|&id| matches!(tree.class(id), Class::Model | Class::Folder));
    let children: Vec<_> =
        groups.iter().flat_map(|&group| tree.children(group).map(move |child| (group, child))).collect();
    children.iter().try_for_each(|&(group, child)| tree.set_parent(child, tree.parent(group)))?;
    remove(tree, &groups)?;
    Ok(children.into_iter().map(|(_, child)| child).collect())
}

/// Welds the parts among and inside them to the heaviest. What a weld or joint already links to it is left alone.
pub fn weld(tree: &mut Tree, ids: &[InstanceId]) -> Edited {
    let parts = parts_in(tree, ids);
    let heaviest =
        parts.iter().copied().reduce(|best, next| if tree.mass(next) > tree.mass(best) { next } else { best });
    let hub = heaviest.filter(|_| parts.len() > 1).ok_or("select two or more parts to weld")?;
    let mut joined: FxHashSet<_> = tree.assembly(hub).into_iter().collect();
    for part in parts {
        if !joined.contains(&part) {
            joined.extend(tree.assembly(part));
            add(
                tree,
                Class::WeldConstraint,
                part,
                &[(WeldConstraint::part0.id, hub.into()), (WeldConstraint::part1.id, part.into())],
            )?;
        }
    }
    Ok(())
}

/// Writes a property. A pose moves the instance and its contents, and not what is fastened to them.
pub fn write(tree: &mut Tree, id: InstanceId, property: &Property, value: Value) -> Edited {
    let refusal = |tree: &Tree, error| format!("{}.{} {error}", tree.class(id).name(), property.name);
    let value = tree.check(property, value).map_err(|error| refusal(tree, error))?;
    let (pivot, frame) = (tree.pivot(id), tree.world_frame(id));
    let goal = match (property.access, property.id, &value) {
        (Access::Derived, Spatial::position, &Value::Vector(position)) => CFrame { position, ..pivot },
        (Access::Derived, Spatial::rotation, &Value::Quat(rotation)) => CFrame { rotation, ..pivot },
        _ => return Ok(tree.write(id, property, value).map_err(|error| refusal(tree, error))?),
    };
    tree.place(id, if frame == pivot { goal } else { goal * pivot.to_object_space(frame) });
    Ok(())
}
