//! Keeps heaps of parts that are all inside each other away from rapier, whose work grows with each pair.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::prelude::{Collider, ColliderHandle};
use skidpad_core::classes::Part;
use skidpad_core::{Diagnostic, InstanceId, Tree};

use crate::Physics;
use crate::shapes::{collider_frame, part_of};

/// How many others of about its size, or larger, the box around a part may overlap.
const MOST_NEIGHBOURS: usize = 1000;
/// The same between loose parts of different bodies, where each pair is a contact to solve.
const MOST_LOOSE_NEIGHBOURS: usize = 250;
/// The overlapping pairs that the whole world may have: so many, and so many more for each part.
const MOST_PAIRS: (usize, usize) = (1_000_000, 16);
/// With more pairs than this, and this many more for each body, the world is full of heaps that are each under those limits.
/// A new loose part may then overlap only so many others.
const HEAPED_PAIRS: (usize, usize) = (10_000, 16);
const FEW_NEIGHBOURS: usize = 24;
/// A part that meets this many new ones in a tick.
const BUSY_FLOOR: usize = 2000;

impl Physics {
    /// Looks at the parts that are new or have been moved. One that is too crowded is anchored, and collides with
    /// nothing until it is moved again. It warns once in a run.
    pub(crate) fn thin_crowds(&mut self, tree: &mut Tree) -> Option<Diagnostic> {
        if self.world.colliders.len() <= MOST_LOOSE_NEIGHBOURS && !self.has_had_crowds {
            return None;
        }
        let mut fresh = self.fresh.all().to_vec();
        fresh.sort_unstable_by_key(|handle| handle.into_raw_parts());
        fresh.dedup();
        fresh.retain(|&handle| {
            let is_carried = |part| self.body_of(part).is_some_and(|body| body.carried_by.is_some());
            self.world
                .colliders
                .get(handle)
                .map(part_of)
                .is_some_and(|part| self.parts.contains_key(part) && !is_carried(part))
        });
        let (verdicts, floors) = if fresh.is_empty() { return None } else { self.judge(tree, &fresh) };
        let (mut first, mut count, is_news) = (None, 0, !self.has_had_crowds);
        for (handle, is_crowded) in fresh.into_iter().zip(verdicts) {
            let (part, was_enabled) =
                (part_of(&self.world.colliders[handle]), self.world.colliders[handle].is_enabled());
            if was_enabled == is_crowded {
                self.world.colliders[handle].set_enabled(!is_crowded);
            }
            if is_crowded && was_enabled {
                (first, count, self.has_had_crowds) = (first.or(Some(part)), count + 1, true);
                tree.put(part, Part::anchored, true);
            }
        }
        // For each new pair rapier searches all the pairs of the older collider, so a floor is made the newer one.
        floors.into_iter().for_each(|floor| self.reshape(tree, floor));
        Some(Diagnostic::warning(format!(
            "{count} parts, such as {}, are inside too many others. They were anchored, and may not collide until \
             they are moved; give each a position of its own",
            tree.full_name(first.filter(|_| is_news)?)
        )))
    }

    /// Whether each is too crowded, and the large parts that very many of them meet. `fresh` is in the order of its slots.
    fn judge(&self, tree: &Tree, fresh: &[ColliderHandle]) -> (Vec<bool>, Vec<InstanceId>) {
        let world = &self.world;
        let bounds_of = |collider: &Collider| {
            let part = part_of(collider);
            collider.shape().compute_aabb(&crate::to_pose(collider_frame(tree, part, tree.world_frame(part))))
        };
        let bounds = Vec::from_iter(fresh.iter().map(|&handle| bounds_of(&world.colliders[handle])));
        let index = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
        let stepped = self.stepped_index();
        let settled = |slot: u32| {
            fresh.binary_search_by_key(&slot, |handle| handle.into_raw_parts().0).err()?;
            Some((world.colliders.get_unknown_gen(slot)?.0, stepped.leaf_node(slot)?.aabb()))
        };
        let loose_body = |collider: &Collider| collider.parent().filter(|&body| world.bodies[body].is_dynamic());
        let pairs = world.narrow_phase.contact_graph().raw_graph().raw_edges().len()
            + world.narrow_phase.intersection_graph().raw_graph().raw_edges().len();
        // A new pair is counted from both sides.
        let mut room = 2 * (MOST_PAIRS.0 + MOST_PAIRS.1 * world.colliders.len()).saturating_sub(pairs);
        let is_heaped = pairs > HEAPED_PAIRS.0 + HEAPED_PAIRS.1 * world.bodies.len();
        let most_loose = if is_heaped { FEW_NEIGHBOURS } else { MOST_LOOSE_NEIGHBOURS };
        let mut met = crate::OrderedMap::<usize>::default();
        let is_crowded = |(&handle, own): (&ColliderHandle, &Aabb)| {
            let (body, least) = (loose_body(&world.colliders[handle]), own.extents().length_squared() / 4.0);
            let new = index.intersect_aabb(own).map(|at| (&world.colliders[fresh[at as usize]], bounds[at as usize]));
            let (mut all, mut large, mut loose) = (0, 0, 0);
            for (other, its_bounds) in new.chain(stepped.intersect_aabb(own).filter_map(settled)) {
                all += 1;
                let size = its_bounds.extents().length_squared();
                if size > 1000.0 * least {
                    *met.entry(part_of(other)).or_default() += 1;
                }
                if size >= least {
                    large += 1;
                    loose += usize::from(body.is_some() && loose_body(other).is_some_and(|its| Some(its) != body));
                }
                if large > MOST_NEIGHBOURS || loose > most_loose || all > room.max(MOST_PAIRS.1) {
                    return true;
                }
            }
            room = room.saturating_sub(all);
            false
        };
        let verdicts = fresh.iter().zip(&bounds).map(is_crowded).collect();
        (verdicts, met.into_iter().filter(|&(_, count)| count >= BUSY_FLOOR).map(|(floor, _)| floor).collect())
    }
}
