//! Copying instances together with the joints that hold them.

use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::{Constraint, WeldConstraint};
use skidpad_core::{Class, InstanceId, Tree};

use super::building::{outermost, parts_in};
use super::document::Edited;

pub struct Copies {
    /// Of what was asked for.
    pub roots: Vec<InstanceId>,
    /// The joints and attachments that had to be made outside those.
    pub fittings: Vec<InstanceId>,
}

/// The part that a weld or joint holds, and the one that it holds it to.
fn held_by(tree: &Tree, link: InstanceId) -> Option<[InstanceId; 2]> {
    let [holder, held] = match tree.class(link) {
        class if class.is_a(Class::WeldConstraint) => {
            [tree.get(link, WeldConstraint::part0)?, tree.get(link, WeldConstraint::part1)?]
        }
        class if class.is_a(Class::Constraint) => tree.joint_ends(link)?.map(|(_, part)| part),
        _ => return None,
    };
    Some([held, holder])
}

/// The welds and joints that lie outside `inside`, and hold one of its parts.
fn outer_links(tree: &Tree, roots: &[InstanceId], inside: &FxHashSet<InstanceId>) -> Vec<InstanceId> {
    let links_on = |part| tree.joints_on(part).chain(tree.referrers(part).iter().copied());
    let holds = |link| held_by(tree, link).is_some_and(|[held, _]| inside.contains(&held));
    let mut links = Vec::from_iter(parts_in(tree, roots).into_iter().flat_map(links_on));
    links.retain(|link| !inside.contains(link) && tree.in_world(*link) && holds(*link));
    links.sort_by_key(|&link| tree.serial(link));
    links.dedup();
    links
}

/// Copies them in place. References among them point among the copies. A copy is held as its original is, by
/// attachments of its own.
pub fn duplicate(tree: &mut Tree, ids: &[InstanceId]) -> Edited<Copies> {
    let originals = outermost(tree, ids);
    let inside = FxHashSet::from_iter(originals.iter().flat_map(|&root| tree.subtree(root)));
    let (links, mut roots, mut pairs) = (outer_links(tree, &originals, &inside), Vec::new(), Vec::new());
    for &root in originals.iter().chain(&links) {
        let (authored, copy) = (tree.authored(root), tree.clone_subtree(root, tree.parent(root), None)?);
        pairs.extend(authored.into_iter().zip(tree.subtree(copy)));
        roots.push(copy);
    }
    let mut fittings = roots.split_off(originals.len());
    let mut copies = FxHashMap::from_iter(pairs.iter().copied());

    for &(original, copy) in
        pairs.iter().filter(|(original, _)| tree.is_a(*original, Class::Constraint)).collect::<Vec<_>>()
    {
        // A second chassis does not take hold of the first one's wheels.
        let is_of_others =
            held_by(tree, original).is_some_and(|[held, holder]| !inside.contains(&held) && inside.contains(&holder));
        if is_of_others && tree.class(original) == Class::WheelConstraint && !roots.contains(&copy) {
            tree.destroy(copy);
            continue;
        }
        for attachment in
            [Constraint::attachment0, Constraint::attachment1].map(|end| tree.get(original, end)).into_iter().flatten()
        {
            if let std::collections::hash_map::Entry::Vacant(entry) = copies.entry(attachment) {
                let own = *entry.insert(tree.clone_subtree(attachment, tree.parent(attachment), None)?);
                Vec::from_iter(tree.children(own)).into_iter().for_each(|child| tree.destroy(child));
                fittings.push(own);
            }
        }
    }
    for (_, copy) in pairs.into_iter().filter(|(_, copy)| tree.is_alive(*copy)).collect::<Vec<_>>() {
        for property in tree.class(copy).stored().iter().filter(|property| !property.read_only) {
            if let Some(&target) = tree.read(copy, property).get().and_then(|target: InstanceId| copies.get(&target)) {
                tree.write(copy, property, target.into())?;
            }
        }
    }
    Ok(Copies { roots, fittings })
}

/// The attachments outside `ids` that nothing would use once those are gone.
pub fn orphaned_attachments(tree: &Tree, ids: &[InstanceId]) -> Vec<InstanceId> {
    let gone = FxHashSet::from_iter(ids.iter().flat_map(|&root| tree.subtree(root)));
    let joints = ids.iter().flat_map(|&root| tree.subtree(root)).filter(|&id| tree.is_a(id, Class::Constraint));
    let ends =
        joints.flat_map(|joint| [Constraint::attachment0, Constraint::attachment1].map(|end| tree.get(joint, end)));
    let is_unused = |&end: &InstanceId| {
        !gone.contains(&end)
            && tree.children(end).next().is_none()
            && tree.referrers(end).iter().all(|user| gone.contains(user) || !tree.in_world(*user))
    };
    let mut orphans = Vec::from_iter(ends.flatten().filter(is_unused));
    orphans.sort();
    orphans.dedup();
    orphans
}
