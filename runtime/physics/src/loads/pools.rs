//! Finding the Waters that are near something, however many there are.

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use skidpad_core::classes::Water;
use skidpad_core::{InstanceId, Tree};
use smallvec::SmallVec;

use super::water::Pool;
use crate::Physics;
use crate::shapes::half_extent;

/// Beyond any place's edge.
const EVERYWHERE: f32 = 1e9;

/// A box as seen from above. Height is left out, because a pool is also asked about what is over it.
fn footprint(middle: Vec3, reach: Vec3) -> Aabb {
    Aabb::new((middle - reach).with_y(-1.0), (middle + reach).with_y(1.0))
}

fn footprint_of_water(tree: &Tree, water: InstanceId) -> Aabb {
    let Some(frame) = tree.in_world(water).then(|| tree.world_frame(water)) else {
        return footprint(Vec3::ZERO, Vec3::ZERO);
    };
    // What is over a tilted pool may be far to its side.
    let is_level = frame.up().with_y(0.0).length() < 1e-5;
    let reach = if is_level { frame.half_bounds(tree.get(water, Water::size)) + 0.1 } else { Vec3::splat(EVERYWHERE) };
    footprint(frame.position, reach)
}

impl Physics {
    /// The pools that may be over or under a box, oldest first.
    pub(crate) fn pools_near<'a>(&'a self, tree: &Tree, middle: Vec3, reach: Vec3) -> SmallVec<[Pool<'a>; 2]> {
        if self.waters.is_empty() {
            return SmallVec::new();
        }
        let index = self.water_index.get_or_init(|| {
            let footprints = Vec::from_iter(self.waters.keys().map(|&water| footprint_of_water(tree, water)));
            Bvh::from_leaves(BvhBuildStrategy::Binned, &footprints)
        });
        let mut near: SmallVec<[u32; 4]> = index.intersect_aabb(&footprint(middle, reach)).collect();
        near.sort_unstable();
        let waters = near.into_iter().filter_map(|leaf| self.waters.get_index(leaf as usize));
        waters
            .filter(|(water, _)| tree.in_world(**water))
            .map(|(&water, sea)| Pool::new(tree, water, &sea.waves))
            .collect()
    }

    /// The pools that any of those parts may be in.
    pub(super) fn pools_around<'a>(
        &'a self,
        tree: &Tree,
        parts: impl Iterator<Item = InstanceId>,
    ) -> SmallVec<[Pool<'a>; 2]> {
        let (mut low, mut high) = (Vec3::splat(EVERYWHERE), Vec3::splat(-EVERYWHERE));
        for part in parts {
            let (middle, radius) = (tree.world_frame(part).position, half_extent(tree, part).length());
            (low, high) = (low.min(middle - radius), high.max(middle + radius));
        }
        self.pools_near(tree, (low + high) / 2.0, (high - low) / 2.0)
    }
}
