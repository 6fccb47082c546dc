//! What wheels stand on. It is looked up straight after a step, while the contacts are still in the cache.

use glam::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, ContactManifold, ContactPair, PhysicsWorld, RigidBodyHandle};
use rayon::ThreadPool;
use rayon::prelude::*;
use skidpad_core::InstanceId;
use smallvec::SmallVec;

use super::Kind;
use crate::contacts::excess_twist;
use crate::shapes::part_of;
use crate::threads::WORTH_SHARING;
use crate::{DT, Physics};

const BATCH: usize = 32;

#[derive(Default)]
pub struct Footing {
    /// The part that bears the most of it.
    pub ground: Option<InstanceId>,
    /// The sum of its tyres' [`excess_twist`].
    pub excess_twist: Vec3,
}

/// Each stage is a short loop over several wheels, so that their waits for memory overlap.
fn follow(world: &PhysicsWorld, wheels: &mut [(&mut Footing, RigidBodyHandle)]) {
    let mut tyres = SmallVec::<[_; BATCH]>::new();
    for (index, (footing, hub)) in wheels.iter_mut().enumerate() {
        let body = &world.bodies[*hub];
        footing.excess_twist = Vec3::ZERO;
        if !body.is_sleeping() {
            footing.ground = None;
            body.colliders().iter().for_each(|&tyre| tyres.push((index, tyre)));
        }
    }
    let mut pairs = SmallVec::<[_; BATCH]>::new();
    for &(index, tyre) in &tyres {
        world.narrow_phase.contact_pairs_with(tyre).for_each(|pair| pairs.push((index, tyre, pair)));
    }
    let mut patches = SmallVec::<[_; BATCH]>::new();
    for &(index, tyre, pair) in &pairs {
        each_patch_of(world, tyre, pair, |patch| patches.push((index, patch)));
    }
    for own in patches.chunk_by(|one, next| one.0 == next.0) {
        let (footing, hub) = &mut wheels[own[0].0];
        let own = own.iter().map(|(_, patch)| patch);
        if world.bodies[*hub].is_dynamic() {
            let twist =
                |patch: &Patch| patch.manifold.data.normal * (patch.side * excess_twist(patch.tyre, patch.manifold));
            footing.excess_twist = own.clone().map(twist).sum();
        }
        footing.ground = own.max_by(|a, b| a.load().total_cmp(&b.load())).map(|patch| part_of(patch.ground));
    }
}

impl Physics {
    pub(crate) fn find_footings(&mut self, pool: Option<&ThreadPool>) {
        let mut wheels = Vec::with_capacity(self.joints.len());
        for joint in self.joints.values_mut() {
            if let Kind::Wheel(wheel) = &mut joint.kind {
                wheels.push((&mut wheel.footing, joint.ends[1].body));
            }
        }
        let world = &*self.world;
        match pool.filter(|_| wheels.len() >= WORTH_SHARING) {
            Some(pool) => pool.install(|| wheels.par_chunks_mut(BATCH).for_each(|batch| follow(world, batch))),
            None => wheels.chunks_mut(BATCH).for_each(|batch| follow(world, batch)),
        }
    }
}

/// A contact of one of a wheel's colliders.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub tyre: &'a Collider,
    pub ground: &'a Collider,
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
fn each_patch_of<'a>(
    world: &'a PhysicsWorld,
    tyre: ColliderHandle,
    pair: &'a ContactPair,
    mut visit: impl FnMut(Patch<'a>),
) {
    let (ground, side) = if pair.collider1 == tyre { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
    let Some(ground) = world.colliders.get(ground) else { return };
    for manifold in pair.manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty()) {
        visit(Patch { tyre: &world.colliders[tyre], ground, manifold, side });
    }
}

pub fn patches_of(world: &PhysicsWorld, wheel: RigidBodyHandle) -> SmallVec<[Patch<'_>; 4]> {
    let mut patches = SmallVec::new();
    for &tyre in world.bodies[wheel].colliders() {
        for pair in world.narrow_phase.contact_pairs_with(tyre) {
            each_patch_of(world, tyre, pair, |patch| patches.push(patch));
        }
    }
    patches
}
