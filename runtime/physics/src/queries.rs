//! Rays and overlaps. They take poses from the tree, so they see moves made earlier in the tick, and they
//! never change the simulation.

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhNode};
use rapier3d::parry::query::{self, QueryDispatcher, Ray};
use rapier3d::parry::shape::{Ball, Cuboid, Shape, ShapeType};
use rapier3d::prelude::{Collider, ColliderHandle, Pose, QueryFilter};
use skidpad_core::{CFrame, Class, InstanceId, Tree};

use crate::casts::sweep_ball;
use crate::shapes::{collider_frame, is_bumper, part_of};
use crate::{Physics, to_pose, walkers};

/// Ranges are cut to this, so that `math.huge` works.
const FARTHEST: f32 = 1e9;

/// The colliders that were added or moved since the last step, which rapier's own index has not seen.
#[derive(Default)]
pub struct Fresh {
    all: Vec<ColliderHandle>,
    /// How many of them `index` has.
    indexed: usize,
    index: Bvh,
}

impl Fresh {
    pub fn note(&mut self, collider: ColliderHandle) {
        self.all.push(collider);
    }

    /// As of the last [`Physics::index_fresh`].
    pub fn index(&self) -> &Bvh {
        &self.index
    }

    pub fn all(&self) -> &[ColliderHandle] {
        &self.all
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub part: InstanceId,
    pub position: Vec3,
    pub distance: f32,
    pub normal: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub enum Volume {
    Box { frame: CFrame, size: Vec3 },
    Ball { centre: Vec3, radius: f32 },
}

/// The water at a point.
#[derive(Clone, Copy, Debug)]
pub struct Immersion {
    /// How far under the surface the point is.
    pub depth: f32,
    pub current: Vec3,
}

/// The world as of the last [`Physics::sync`], ready for queries. Each takes a test of which parts count.
pub struct Scene<'a> {
    physics: &'a Physics,
    tree: &'a Tree,
}

impl Physics {
    /// rapier's own index of colliders, as of the last step.
    pub(crate) fn stepped_index(&self) -> &Bvh {
        let (world, dispatcher) = (&self.world, self.world.narrow_phase.query_dispatcher());
        world.broad_phase.as_query_pipeline(dispatcher, &world.bodies, &world.colliders, QueryFilter::new()).bvh
    }

    pub fn scene<'a>(&'a mut self, tree: &'a Tree) -> Scene<'a> {
        self.index_fresh(tree);
        self.index_wheels(tree);
        Scene { physics: self, tree }
    }

    pub(crate) fn index_fresh(&mut self, tree: &Tree) {
        while let Some(handle) = self.fresh.all.get(self.fresh.indexed) {
            let slot = handle.into_raw_parts().0;
            self.fresh.indexed += 1;
            if let Some((collider, pose)) = (Scene { physics: self, tree }).placed(slot, &|_| true) {
                let bounds = collider.shape().compute_aabb(&pose);
                self.fresh.index.remove(slot);
                self.fresh.index.insert(bounds, slot);
            }
        }
    }
}

impl<'a> Scene<'a> {
    fn indices(&self) -> [&'a Bvh; 3] {
        [self.physics.stepped_index(), &self.physics.fresh.index, self.physics.wheel_index()]
    }

    /// The collider in that slot and where it is now, if it counts.
    fn placed(&self, slot: u32, counts: &dyn Fn(InstanceId) -> bool) -> Option<(&'a Collider, Pose)> {
        let (collider, _) = self.physics.world.colliders.get_unknown_gen(slot)?;
        let (tree, part) = (self.tree, part_of(collider));
        if !tree.in_world(part) || is_bumper(collider) || !counts(part) {
            return None;
        }
        let frame = match self.physics.parts.contains_key(part) {
            true => collider_frame(tree, part, tree.world_frame(part)),
            false => walkers::skin_frame(tree.world_frame(tree.ancestor_of_class(part, Class::Character)?)),
        };
        Some((collider, to_pose(frame)))
    }

    /// The nearest hit of something `padding` wide that moves along `ray`.
    fn nearest(&self, ray: &Ray, range: f32, padding: f32, test: impl Fn(u32, f32) -> Option<Hit>) -> Option<Hit> {
        let best = std::cell::Cell::new(None::<Hit>);
        for index in self.indices() {
            let reach = best.get().map_or(range.min(FARTHEST), |hit| hit.distance);
            let entry = |node: &BvhNode, reach: f32| {
                query::RayCast::cast_local_ray(&node.aabb().loosened(padding), ray, reach, true).unwrap_or(f32::MAX)
            };
            // The search takes a cost equal to its bound as a miss.
            index.find_best(reach.next_up(), entry, |slot, reach| {
                let hit = test(slot, reach).filter(|hit| best.get().is_none_or(|best| hit.distance < best.distance))?;
                best.set(Some(hit));
                Some(hit.distance)
            });
        }
        best.get()
    }

    /// `direction` must be a unit vector. A part that holds `from` is not hit.
    pub fn raycast(&self, from: Vec3, direction: Vec3, range: f32, counts: &dyn Fn(InstanceId) -> bool) -> Option<Hit> {
        let ray = Ray::new(from, direction);
        self.nearest(&ray, range, 0.0, |slot, reach| {
            let (collider, pose) = self.placed(slot, counts)?;
            // parry has exact rays for the other shapes.
            let is_iterative =
                matches!(collider.shape().shape_type(), ShapeType::Cylinder | ShapeType::ConvexPolyhedron);
            if is_iterative
                && let Some((distance, normal)) =
                    sweep_ball(collider.shape(), &ray.inverse_transform_by(&pose), 0.0, reach)
            {
                return Some(Hit {
                    part: part_of(collider),
                    position: ray.point_at(distance),
                    distance,
                    normal: pose.rotation * normal,
                });
            }
            let hit = collider.shape().cast_ray_and_get_normal(&pose, &ray, reach, true)?;
            // A ray that starts on the surface and heads in still hits.
            let starts_inside =
                hit.time_of_impact == 0.0 && collider.shape().contains_point(&pose, from - direction * 1e-3);
            let normal = if hit.time_of_impact == 0.0 { -direction } else { hit.normal.normalize_or_zero() };
            (!starts_inside).then(|| Hit {
                part: part_of(collider),
                position: ray.point_at(hit.time_of_impact),
                distance: hit.time_of_impact,
                normal,
            })
        })
    }

    /// `direction` must be a unit vector. A part that the ball overlaps at `from` is not hit.
    pub fn spherecast(
        &self,
        from: Vec3,
        radius: f32,
        direction: Vec3,
        range: f32,
        counts: &dyn Fn(InstanceId) -> bool,
    ) -> Option<Hit> {
        self.nearest(&Ray::new(from, direction), range, radius, |slot, reach| {
            let (collider, pose) = self.placed(slot, counts)?;
            let ray = Ray::new(from, direction).inverse_transform_by(&pose);
            let (distance, normal) = sweep_ball(collider.shape(), &ray, radius, reach)?;
            let normal = pose.rotation * normal;
            Some(Hit {
                part: part_of(collider),
                position: from + direction * distance - normal * radius,
                distance,
                normal,
            })
        })
    }

    /// The parts that overlap `volume`, oldest first.
    pub fn overlaps(&self, volume: Volume, counts: &dyn Fn(InstanceId) -> bool) -> Vec<InstanceId> {
        let (shape, at): (&dyn Shape, _) = match volume {
            Volume::Box { frame, size } => (&Cuboid::new(size * 0.5), to_pose(frame)),
            Volume::Ball { centre, radius } => (&Ball::new(radius.min(FARTHEST)), Pose::from_translation(centre)),
        };
        let bounds: Aabb = shape.compute_aabb(&at);
        let candidates = self.indices().into_iter().flat_map(|index| index.intersect_aabb(&bounds));
        let mut parts: Vec<_> = candidates
            .filter_map(|slot| self.placed(slot, counts))
            .filter(|(collider, pose)| {
                crate::Dispatcher
                    .intersection_test(&pose.inv_mul(&at), collider.shape(), shape)
                    .is_ok_and(|test| test.intersecting)
            })
            .map(|(collider, _)| part_of(collider))
            .collect();
        parts.sort_unstable_by_key(|&part| self.tree.serial(part));
        parts.dedup();
        parts
    }

    pub fn water_at(&self, point: Vec3) -> Option<Immersion> {
        self.physics
            .pools_near(self.tree, point, Vec3::ZERO)
            .iter()
            .find_map(|pool| Some(Immersion { depth: pool.depth_of(point)?, current: pool.current }))
    }

    /// How far below a point the nearest water surface is.
    pub fn height_over_water(&self, point: Vec3) -> Option<f32> {
        self.physics
            .pools_near(self.tree, point, Vec3::ZERO)
            .iter()
            .filter_map(|pool| pool.height_of(point))
            .min_by(f32::total_cmp)
    }

    /// Whether the collision groups let `part` bump into a part of that group.
    pub fn collides_with_group(&self, part: InstanceId, group: &str) -> bool {
        let groups = &self.physics.groups;
        let both =
            groups.known(group).zip(groups.known(self.tree.text(part, skidpad_core::classes::Part::collisionGroup)));
        both.is_none_or(|(a, b)| groups.collide(a, b))
    }

    /// Whether a character would bump into `part`.
    pub fn blocks_walkers(&self, part: InstanceId) -> bool {
        let physics = self.physics;
        let collider = physics.parts.get(part).map(|state| &physics.world.colliders[state.collider]);
        collider.is_some_and(|collider| {
            !collider.is_sensor() && physics.groups.collide(crate::groups::DEFAULT, crate::shapes::group_of(collider))
        })
    }

    /// Whether `part` is moved by physics.
    pub fn is_loose(&self, part: InstanceId) -> bool {
        self.physics.loose_body_of(part).is_some()
    }

    /// Whether `part` is anchored and a script is moving it.
    fn is_mover(&self, part: InstanceId) -> bool {
        self.physics.movers.contains_key(&part)
    }

    /// How fast a point on `part` really moves: an anchored part ignores writes to its `velocity`.
    pub fn velocity_at(&self, part: InstanceId, point: Vec3) -> Vec3 {
        if self.is_loose(part) || self.is_mover(part) { self.tree.velocity_at(part, point) } else { Vec3::ZERO }
    }
}
