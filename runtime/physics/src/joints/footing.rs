//! What wheels stand on. It is looked up straight after a step, while the contacts are still in the cache.

use glam::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, ContactManifold, PhysicsWorld, RigidBodyHandle};
use rayon::ThreadPool;
use rayon::prelude::*;
use skidpad_core::InstanceId;

use super::{Joint, Kind};
use crate::contacts::excess_twist;
use crate::shapes::part_of;
use crate::threads::WORTH_SHARING;
use crate::{DT, Physics};

#[derive(Clone, Copy, Default)]
pub struct Footing {
    /// The part that bears the most of it.
    pub ground: Option<InstanceId>,
    /// The sum of its tyres' [`excess_twist`].
    pub excess_twist: Vec3,
}

impl Footing {
    fn follow(&mut self, world: &PhysicsWorld, hub: RigidBodyHandle) {
        self.excess_twist = Vec3::ZERO;
        if world.bodies[hub].is_sleeping() {
            return;
        }
        let (is_solved, mut firmest) = (world.bodies[hub].is_dynamic(), None::<Patch>);
        each_patch(world, hub, |patch| {
            if is_solved {
                self.excess_twist += patch.manifold.data.normal * (patch.side * excess_twist(patch.manifold));
            }
            firmest = firmest.filter(|other| other.load() > patch.load()).or(Some(patch));
        });
        self.ground = firmest.map(|patch| part_of(patch.ground));
    }
}

impl Physics {
    pub(crate) fn find_footings(&mut self, pool: Option<&ThreadPool>) {
        let (world, pool) = (&*self.world, pool.filter(|_| self.joints.len() >= WORTH_SHARING));
        let follow = |joint: &mut Joint| {
            if let Kind::Wheel(wheel) = &mut joint.kind
                && !wheel.is_carried
            {
                wheel.footing.follow(world, joint.ends[1].body);
            }
        };
        match pool {
            Some(pool) => pool.install(|| Vec::from_iter(self.joints.values_mut()).into_par_iter().for_each(follow)),
            None => self.joints.values_mut().for_each(follow),
        }
    }
}

/// A contact of one of a wheel's colliders.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub tyre: ColliderHandle,
    pub ground: &'a Collider,
    pub ground_handle: ColliderHandle,
    pub manifold: &'a ContactManifold,
    /// 1 when the tyre is the manifold's first shape, otherwise -1.
    pub side: f32,
}

impl Patch<'_> {
    pub fn load(&self) -> f32 {
        self.manifold.points.iter().map(|point| point.data.impulse / DT).sum()
    }
}

#[inline]
pub fn each_patch<'a>(world: &'a PhysicsWorld, wheel: RigidBodyHandle, mut visit: impl FnMut(Patch<'a>)) {
    for &tyre in world.bodies[wheel].colliders() {
        for pair in world.narrow_phase.contact_pairs_with(tyre) {
            let (ground_handle, side) =
                if pair.collider1 == tyre { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
            let Some(ground) = world.colliders.get(ground_handle) else { continue };
            for manifold in pair.manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty()) {
                visit(Patch { tyre, ground, ground_handle, manifold, side });
            }
        }
    }
}
