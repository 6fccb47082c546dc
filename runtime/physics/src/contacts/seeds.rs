//! Gives a rigid wheel's contact the impulses that it had at an earlier time.
//!
//! rapier starts each step from the last one's impulses, and a car on rigid wheels strays by decimetres if they are other
//! ones. Only a dispatcher may write them, so for one step a [`Seeder`] goes before the real one.

use glam::Vec3;
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
    QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, TrackedContact, Unsupported,
};
use rapier3d::parry::shape::{PackedFeatureId, Shape};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, Pose};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
struct Point {
    id: u32,
    push: f32,
    friction: Vec3,
    twist: f32,
}

/// What a manifold carries over to the next step.
#[derive(Clone, Copy, Default)]
pub struct Seed {
    points: [Point; 4],
    count: u8,
    /// The normal, as the wheel and as the ground see it.
    normals: [Vec3; 2],
}

impl Seed {
    pub fn of(manifold: &ContactManifold, is_wheel_first: bool) -> Self {
        let normals = if is_wheel_first {
            [manifold.local_n1, manifold.local_n2]
        } else {
            [manifold.local_n2, manifold.local_n1]
        };
        let mut seed = Self { normals, ..Self::default() };
        for (point, TrackedContact { fid1, data, .. }) in seed.points.iter_mut().zip(&manifold.points) {
            let (push, friction, twist) =
                (data.warmstart_impulse, data.warmstart_tangent_world, data.warmstart_twist_impulse);
            *point = Point { id: fid1.0, push, friction, twist };
            seed.count += 1;
        }
        seed
    }

    fn sow(&self, manifold: &mut ContactManifold) {
        manifold.points.clear();
        for point in &self.points[..self.count.into()] {
            let id = PackedFeatureId(point.id);
            let mut contact = TrackedContact::<ContactData>::new(Vec3::ZERO, Vec3::ZERO, id, id, 0.0);
            (contact.data.impulse, contact.data.warmstart_impulse) = (point.push, point.push);
            (contact.data.warmstart_tangent_world, contact.data.warmstart_twist_impulse) =
                (point.friction, point.twist);
            manifold.points.push(contact);
        }
        [manifold.local_n1, manifold.local_n2] = self.normals;
    }
}

/// A dispatcher is not told which colliders it has, so seeds are found by where one is from the other.
#[derive(Default)]
pub struct Seeder(FxHashMap<[u32; 3], Seed>);

fn key(pose: &Pose) -> [u32; 3] {
    pose.translation.to_array().map(f32::to_bits)
}

impl Seeder {
    /// `was_wheel_first` is the order of the pair that the seed is from, in which its friction has its sign.
    pub fn add(&mut self, wheel: &Pose, ground: &Pose, seed: Seed, was_wheel_first: bool) {
        for is_wheel_first in [true, false] {
            let mut seed = seed;
            if is_wheel_first != was_wheel_first {
                seed.points.iter_mut().for_each(|point| point.friction = -point.friction);
            }
            if !is_wheel_first {
                seed.normals.reverse();
            }
            self.0.insert(key(&if is_wheel_first { wheel.inv_mul(ground) } else { ground.inv_mul(wheel) }), seed);
        }
    }
}

/// Methods that leave the question to the next dispatcher of a chain.
macro_rules! pass_on {
    ($($name:ident($($parameter:ty),*) -> $answer:ty;)*) => {
        $(fn $name(&self, $(_: $parameter),*) -> Result<$answer, Unsupported> {
            Err(Unsupported)
        })*
    };
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Seeder {
    fn contact_manifolds(
        &self,
        pos12: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: f32,
        manifolds: &mut Vec<ContactManifold>,
        _: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        if let Some(seed) = self.0.get(&key(pos12)) {
            // rapier keeps places in the list, so none is removed.
            manifolds.resize_with(manifolds.len().max(1), ContactManifold::new);
            manifolds.iter_mut().for_each(|manifold| manifold.points.clear());
            seed.sow(&mut manifolds[0]);
        }
        Err(Unsupported)
    }

    pass_on! {
        contact_manifold_convex_convex(
            &Pose, &dyn Shape, &dyn Shape, Option<&dyn NormalConstraints>, Option<&dyn NormalConstraints>, f32,
            &mut ContactManifold
        ) -> ();
    }
}

impl QueryDispatcher for Seeder {
    pass_on! {
        intersection_test(&Pose, &dyn Shape, &dyn Shape) -> ShapeIntersection;
        distance(&Pose, &dyn Shape, &dyn Shape) -> ShapeDistance;
        contact(&Pose, &dyn Shape, &dyn Shape, f32) -> Option<Contact>;
        closest_points(&Pose, &dyn Shape, &dyn Shape, f32) -> ClosestPoints;
        cast_shapes(&Pose, Vec3, &dyn Shape, &dyn Shape, ShapeCastOptions) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            &NonlinearRigidMotion, &dyn Shape, &NonlinearRigidMotion, &dyn Shape, f32, f32, bool
        ) -> Option<ShapeCastHit>;
    }
}
