//! Mirror images across the middle of a vehicle.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3, Vec3Swizzles};
use skidpad_core::classes::{Instance, Model, Part, WeldConstraint};
use skidpad_core::{CFrame, Class, InstanceId, Shape, Tree, Value};

use super::building::{outermost, parts_in, remove};
use super::document::Edited;
use super::duplicating::{duplicate, orphaned_attachments};

/// Outside any Model, loose parts within this many metres count as one vehicle.
const NEARBY: f32 = 12.0;
/// Places closer than this, in metres, are the same.
const TOLERANCE: f32 = 0.005;
/// The mode leaves a larger selection alone, since finding twins takes a search for each part.
const MOST_FOLLOWED: usize = 64;

/// The plane through a vehicle's main part, square to that part's X axis.
struct Middle {
    hub: InstanceId,
    frame: CFrame,
    /// The vehicle's parts, oldest first.
    parts: Vec<InstanceId>,
}

impl Middle {
    fn around(tree: &Tree, id: InstanceId) -> Option<Self> {
        let model = tree.ancestor_of_class(id, Class::Model);
        let spot = tree
            .world_frame([id].into_iter().chain(tree.ancestors(id)).find(|&id| tree.is_a(id, Class::Spatial))?)
            .position;
        let is_near = |part| !tree.get(part, Part::anchored) && tree.world_frame(part).position.distance(spot) < NEARBY;
        let mut parts = parts_in(tree, &[model.unwrap_or(tree.world())]);
        parts.retain(|&part| !tree.class(part).is_ground() && (model.is_some() || is_near(part)));
        parts.sort_by_key(|&part| tree.serial(part));
        let heaviest =
            parts.iter().copied().reduce(|best, next| if tree.mass(next) > tree.mass(best) { next } else { best });
        let hub = model.and_then(|model| tree.get(model, Model::primaryPart)).or(heaviest)?;
        Some(Self { hub, frame: tree.world_frame(hub), parts })
    }

    fn holds(&self, tree: &Tree, id: InstanceId) -> bool {
        self.frame.point_to_object_space(tree.world_frame(id).position).x.abs() < TOLERANCE
    }

    fn reflect(&self, world: CFrame) -> CFrame {
        let CFrame { position, rotation } = self.frame.to_object_space(world);
        self.frame
            * CFrame::new(
                position * Vec3::new(-1.0, 1.0, 1.0),
                Quat::from_xyzw(rotation.x, -rotation.y, -rotation.z, rotation.w),
            )
    }

    /// The pose of an instance's mirror image, and a part's size.
    fn image_of(&self, tree: &Tree, id: InstanceId) -> (CFrame, Option<Vec3>) {
        let (frame, size) =
            (self.reflect(tree.world_frame(id)), tree.is_a(id, Class::Part).then(|| tree.get(id, Part::size)));
        // It is the one shape whose two sides differ. A quarter turn gives its image.
        if size.is_some() && tree.get(id, Part::shape) == Shape::CornerWedge {
            return (frame * CFrame::angles(0.0, FRAC_PI_2, 0.0), size.map(Vec3::zyx));
        }
        (frame, size)
    }

    /// A fresh duplicate lies where its original does, so parts in one place are paired in the order of their making.
    fn twin_of(&self, tree: &Tree, part: InstanceId) -> Option<InstanceId> {
        let alike_at = |position: Vec3| {
            self.parts.iter().copied().filter(move |&other| {
                tree.in_world(other)
                    && tree.get(other, Part::shape) == tree.get(part, Part::shape)
                    && tree.class(other) == tree.class(part)
                    && tree.world_frame(other).position.distance(position) < TOLERANCE
            })
        };
        let rank = alike_at(tree.world_frame(part).position).position(|other| other == part)?;
        alike_at(self.reflect(tree.world_frame(part)).position).nth(rank).filter(|_| !self.holds(tree, part))
    }

    fn mirror(&self, tree: &mut Tree, ids: &[InstanceId]) -> Edited<Vec<InstanceId>> {
        let copies = duplicate(tree, ids)?;
        let made = Vec::from_iter(copies.roots.iter().chain(&copies.fittings).flat_map(|&root| tree.subtree(root)));
        let spatials = made.iter().copied().filter(|&id| tree.is_a(id, Class::Spatial));
        let images = Vec::from_iter(spatials.map(|id| (id, self.image_of(tree, id))));
        for &id in &made {
            self.change_sides(tree, id, &made)?;
        }
        for (id, (frame, size)) in images {
            let is_on_a_slider =
                tree.referrers(id).iter().any(|&joint| tree.class(joint) == Class::PrismaticConstraint);
            // The image keeps the sense of a turn about X, and so loses that of a slide along it.
            tree.place(id, if is_on_a_slider { frame * CFrame::angles(0.0, PI, 0.0) } else { frame });
            size.into_iter().for_each(|size| tree.put(id, Part::size, size));
        }
        Ok(copies.roots)
    }

    /// Gives a copy the other side's name, and moves its hold on any part outside `made` to that part's twin.
    fn change_sides(&self, tree: &mut Tree, copy: InstanceId, made: &[InstanceId]) -> Edited {
        let name = tree.name(copy);
        let name = if name.contains("Left") { name.replace("Left", "Right") } else { name.replace("Right", "Left") };
        tree.put(copy, Instance::name, name.as_str().into());
        let across = |tree: &Tree, part: Option<InstanceId>| {
            self.twin_of(tree, part.filter(|part| tree.is_a(*part, Class::Part) && !made.contains(part))?)
        };
        if let Some(twin) = across(tree, tree.parent(copy)) {
            tree.set_parent(copy, Some(twin))?;
        }
        for end in [WeldConstraint::part0, WeldConstraint::part1] {
            if let Some(twin) =
                tree.is_a(copy, Class::WeldConstraint).then(|| across(tree, tree.get(copy, end))).flatten()
            {
                tree.put(copy, end, Some(twin));
            }
        }
        Ok(())
    }

    fn follow(&self, tree: &mut Tree, part: InstanceId, twin: InstanceId) -> Edited {
        if !tree.in_world(part) || self.holds(tree, part) {
            return remove(tree, &[vec![twin], orphaned_attachments(tree, &[twin])].concat());
        }
        for property in
            tree.class(part).stored().iter().filter(|property| !property.read_only && property.id != Instance::name)
        {
            match tree.read(part, property) {
                Value::Instance(_) | Value::Nil => {}
                value => tree.write(twin, property, value)?,
            }
        }
        let (frame, size) = self.image_of(tree, part);
        tree.place(twin, frame);
        size.into_iter().for_each(|size| tree.put(twin, Part::size, size));
        Ok(())
    }
}

/// Adds their mirror images, joints and all, and returns those.
pub fn mirror(tree: &mut Tree, ids: &[InstanceId]) -> Edited<Vec<InstanceId>> {
    let mut ids = outermost(tree, ids);
    let middle = ids.first().and_then(|&first| Middle::around(tree, first));
    let middle = middle.ok_or("select a part of a Model, or one beside a loose chassis")?;
    let is_central = |id| tree.contains(id, middle.hub) || (tree.is_a(id, Class::Part) && middle.holds(tree, id));
    ids.retain(|&id| !is_central(id));
    if ids.is_empty() {
        return Err(format!("that is on the middle of {}, so it is its own mirror image", tree.name(middle.hub)).into());
    }
    middle.mirror(tree, &ids)
}

/// The selected parts that the mode acts on, each with any twin.
fn pairs(tree: &Tree, selection: &[InstanceId]) -> Vec<(InstanceId, Option<InstanceId>, Middle)> {
    let roots = if selection.len() <= MOST_FOLLOWED { outermost(tree, selection) } else { Vec::new() };
    let pair = |part| {
        let middle = Middle::around(tree, part)
            .filter(|middle| !selection.contains(&middle.hub) && middle.parts.contains(&part))?;
        let twin = middle.twin_of(tree, part);
        twin.is_none_or(|twin| !selection.contains(&twin)).then_some((part, twin, middle))
    };
    roots.into_iter().filter(|&id| tree.is_a(id, Class::Part)).filter_map(pair).collect()
}

/// What will follow the selection.
pub fn twins(tree: &Tree, selection: &[InstanceId]) -> Vec<InstanceId> {
    pairs(tree, selection).into_iter().filter_map(|(_, twin, _)| twin).collect()
}

/// Whether the other side has both ends of a new weld or joint, and it is not its own image.
fn has_other_side(tree: &Tree, middle: &Middle, link: InstanceId) -> bool {
    let parts = match tree.class(link) {
        class if class.is_a(Class::WeldConstraint) => tree.weld_parts(link),
        _ => tree.joint_ends(link).map(|ends| ends.map(|(_, part)| part)),
    };
    parts.is_some_and(|parts| {
        let twins = parts.map(|part| middle.twin_of(tree, part));
        twins != [None; 2]
            && twins[0] != Some(parts[1])
            && (0..2).all(|end| twins[end].is_some() || middle.holds(tree, parts[end]))
    })
}

/// Makes `change`, and then the same on the other side. A vehicle has one driver, so a VehicleSeat gets no twin.
pub fn keeping_twins<R>(
    tree: &mut Tree,
    selection: &[InstanceId],
    change: impl FnOnce(&mut Tree) -> Edited<R>,
) -> Edited<R> {
    let (pairs, newest) = (pairs(tree, selection), tree.newest_serial());
    let poses = Vec::from_iter(pairs.iter().map(|(part, ..)| tree.world_frame(*part)));
    let result = change(tree)?;
    let added = Vec::from_iter(tree.descendants(tree.world()).filter(|&id| tree.serial(id) > newest));
    let mut single = outermost(tree, &added);
    let has_new_parts = added.iter().any(|&id| tree.is_a(id, Class::Part));
    let is_link = |id| tree.is_a(id, Class::Constraint) || tree.is_a(id, Class::WeldConstraint);
    // A new part brings its joints along, and many new joints at once are a command's, which has done both sides.
    let is_one_link = !has_new_parts && single.iter().filter(|&&id| is_link(id)).count() == 1;
    single.retain(|&id| tree.is_a(id, Class::Part) || (is_one_link && is_link(id)));
    for ((part, twin, middle), pose) in pairs.into_iter().zip(poses) {
        match twin {
            Some(twin) if tree.in_world(twin) => middle.follow(tree, part, twin)?,
            None if tree.in_world(part) && !tree.world_frame(part).is_close(pose) => single.push(part),
            _ => {}
        }
    }
    for id in single.into_iter().take(MOST_FOLLOWED) {
        let Some(middle) = Middle::around(tree, id).filter(|_| tree.class(id) != Class::VehicleSeat) else { continue };
        let is_lacking = if tree.is_a(id, Class::Part) {
            middle.parts.contains(&id) && !middle.holds(tree, id) && middle.twin_of(tree, id).is_none()
        } else {
            has_other_side(tree, &middle, id)
        };
        if is_lacking {
            middle.mirror(tree, &[id])?;
        }
    }
    Ok(result)
}
