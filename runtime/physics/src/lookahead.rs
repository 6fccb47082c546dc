//! Keeps a fast body from passing through another that can move. rapier sweeps it only against what is fixed.
//!
//! A pair that is about to meet looks ahead for that one step, and so finds its contacts before it touches.

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{self, Ray, ShapeCastOptions};
use rapier3d::prelude::{Collider, PhysicsWorld, Pose, RigidBody, RigidBodyHandle};
use skidpad_core::Tree;
use smallvec::SmallVec;

use crate::bodies::body_id;
use crate::shapes::group_of;
use crate::{DT, Physics};

/// From this many metres in a step, contacts may have to be looked for ahead.
pub const FAST_STEP: f32 = 0.05;
/// A body with nothing near it looks again after this many steps.
const CLEAR_STEPS: u64 = 8;
const REBOUND_STEPS: u64 = 10;

/// When a body last saw nothing near it, and how far it then went in a step.
#[derive(Clone, Copy, Default)]
pub struct Clearance {
    step: u64,
    travel: f32,
}

#[derive(Default)]
pub struct Lookahead {
    /// The bodies that looked ahead in the last step.
    looking: Vec<RigidBodyHandle>,
    /// The last step on which a part that can move came or was teleported.
    disturbed_at: u64,
    /// The bodies that could pass through something in this step, each with where its centre starts.
    darts: Vec<(RigidBodyHandle, Vec3)>,
    /// Those that looked ahead lately, with the step. A hit can leave one deep in what it met.
    rebounding: indexmap::IndexMap<RigidBodyHandle, u64, rustc_hash::FxBuildHasher>,
}

fn solids<'a>(world: &'a PhysicsWorld, body: &'a RigidBody) -> impl Iterator<Item = &'a Collider> {
    body.colliders().iter().map(|&collider| &world.colliders[collider]).filter(|collider| !collider.is_sensor())
}

/// About the least distance from a collider's middle to its surface.
fn thickness(collider: &Collider) -> f32 {
    // parry gives that of the box around a wedge.
    collider.shape().ccd_thickness() * if collider.shape().as_convex_polyhedron().is_some() { 0.4 } else { 1.0 }
}

impl Physics {
    /// After the step, puts back a body whose centre has gone through something. rapier does not sweep one that is touching
    /// already, and a hit on a corner may leave it with most of its speed.
    pub(crate) fn stop_darts(&mut self) {
        for (handle, start) in std::mem::take(&mut self.lookahead.darts) {
            // To move a link would stretch its joints.
            if self.watched.contains_key(&handle) {
                continue;
            }
            let (world, body) = (&*self.world, &self.world.bodies[handle]);
            let pairs = body.colliders().iter().flat_map(|&own| {
                let pairs = world
                    .narrow_phase
                    .contact_pairs_with(own)
                    .filter(|pair| pair.manifolds().iter().any(|own| !own.points.is_empty()));
                pairs.map(move |pair| if pair.collider1 == own { pair.collider2 } else { pair.collider1 })
            });
            let overshoot = |other: &Collider| {
                let carrier = other.parent().map(|other| &world.bodies[other]);
                // Of two that can move, the lighter gives way.
                if carrier.is_some_and(|carrier| carrier.is_dynamic() && carrier.mass() < body.mass()) {
                    return None;
                }
                let from = start + carrier.map_or(Vec3::ZERO, |carrier| carrier.velocity_at_point(start) * DT);
                let (way, length) = (body.center_of_mass() - from).normalize_and_length();
                let hit = other.shape().cast_ray(other.position(), &Ray::new(from, way), length, true)?;
                (hit > 0.0).then(|| way * (length - hit / 2.0))
            };
            let most = pairs
                .filter_map(|other| overshoot(&world.colliders[other]))
                .max_by(|a, b| a.length().total_cmp(&b.length()));
            if let Some(overshoot) = most {
                let body = &mut self.world.bodies[handle];
                body.set_translation(body.translation() - overshoot, false);
            }
        }
    }

    pub(crate) fn foresee_hits(&mut self, tree: &Tree) {
        for handle in std::mem::take(&mut self.lookahead.looking) {
            if let Some(body) = self.world.bodies.get_mut(handle) {
                body.set_soft_ccd_prediction(0.0);
            }
        }
        if self
            .fresh
            .all()
            .iter()
            .any(|&collider| self.world.colliders.get(collider).is_some_and(|it| it.parent().is_some()))
        {
            self.lookahead.disturbed_at = self.steps;
        }
        for index in 0..self.moving.len() {
            let handle = self.moving[index];
            let Some(rigid) = self.world.bodies.get(handle).filter(|body| body.is_dynamic()) else { continue };
            let travel = rigid.linvel().length() * DT;
            // A wheel goes where its chassis does.
            let Some(body) = (travel > FAST_STEP).then(|| self.bodies.get(body_id(rigid))).flatten() else { continue };
            if !body.is_wheel && solids(&self.world, rigid).all(|collider| thickness(collider) < travel) {
                self.lookahead.darts.push((handle, rigid.center_of_mass()));
            }
            let Clearance { step, travel: before } = body.clearance;
            let is_clear =
                step > self.lookahead.disturbed_at && self.steps < step + CLEAR_STEPS && travel < 1.3 * before;
            if body.is_wheel || is_clear {
                continue;
            }
            // Of two that meet, the faster does the looking.
            if solids(&self.world, rigid).all(|collider| 4.0 * travel < thickness(collider)) {
                continue;
            }
            let id = body_id(rigid);
            self.index_fresh(tree);
            if self.neighbours(handle, 2.6 * travel * CLEAR_STEPS as f32).next().is_none() {
                self.bodies[id].clearance = Clearance { step: self.steps, travel };
                continue;
            }
            let hit = self.neighbours(handle, 2.0 * travel).filter(|other| self.could_pass_through(handle, other));
            for other in SmallVec::<[_; 4]>::from_iter(hit.filter_map(Collider::parent)) {
                for handle in [handle, other] {
                    // A body that a contact wakes joins the solver a step late.
                    self.world.wake(handle);
                    if self.world.bodies[handle].is_dynamic() {
                        self.look_ahead(handle, 2.0 * travel);
                        self.lookahead.looking.push(handle);
                        self.lookahead.rebounding.insert(handle, self.steps);
                    }
                }
            }
        }
        let (Lookahead { darts, rebounding, .. }, bodies) = (&mut self.lookahead, &self.world.bodies);
        rebounding.retain(|&handle, step| {
            self.steps < *step + REBOUND_STEPS && bodies.get(handle).is_some_and(RigidBody::is_dynamic)
        });
        darts.extend(rebounding.keys().map(|&handle| (handle, bodies[handle].center_of_mass())));
    }

    /// The solids that can move and are within `reach` of a body, other than its own and those joined to it.
    fn neighbours(&self, handle: RigidBodyHandle, reach: f32) -> impl Iterator<Item = &Collider> {
        let (world, body) = (&self.world, &self.world.bodies[handle]);
        let around =
            Aabb::from_half_extents(body.center_of_mass(), Vec3::splat(body.mass_properties().max_extent() + reach));
        let slots = [self.stepped_index(), self.fresh.index()]
            .into_iter()
            .flat_map(move |index| index.leaves(move |node| node.aabb().intersects(&around)));
        slots.filter_map(|slot| Some(world.colliders.get_unknown_gen(slot)?.0)).filter(move |collider| {
            let is_joined = |other| {
                world.impulse_joints.joints_between(handle, other).any(|(_, joint)| !joint.data.contacts_enabled)
            };
            let can_be_hit =
                |other: RigidBodyHandle| other != handle && !world.bodies[other].is_fixed() && !is_joined(other);
            collider.parent().is_some_and(can_be_hit) && collider.is_enabled() && !collider.is_sensor()
        })
    }

    /// Whether a body meets `other` in the coming step, and so fast that it would be too deep in it to be pushed back.
    fn could_pass_through(&self, handle: RigidBodyHandle, other: &Collider) -> bool {
        let (world, body) = (&*self.world, &self.world.bodies[handle]);
        let Some(its) = other.parent().map(|other| &world.bodies[other]) else { return false };
        let shift = (body.linvel() - its.velocity_at_point(body.center_of_mass())) * DT;
        // A body that was teleported in this tick has yet to move its colliders.
        let pose = |body: &RigidBody, collider: &Collider| {
            *body.position() * *collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
        };
        solids(world, body).any(|own| {
            let thickness = thickness(own) + thickness(other);
            let options = ShapeCastOptions { max_time_of_impact: 1.2, target_distance: 0.02, ..Default::default() };
            let sweep = || {
                query::cast_shapes(
                    &pose(body, own),
                    shift,
                    own.shape(),
                    &pose(its, other),
                    Vec3::ZERO,
                    other.shape(),
                    options,
                )
            };
            shift.length() > (thickness / 2.0).max(FAST_STEP)
                && self.groups.collide(group_of(own), group_of(other))
                && sweep().is_ok_and(|hit| hit.is_some())
        })
    }

    /// Has a body find the contacts that it will meet within `distance` of its motion.
    pub(crate) fn look_ahead(&mut self, handle: RigidBodyHandle, distance: f32) {
        let PhysicsWorld { bodies, colliders, .. } = &mut *self.world;
        let distance = distance.max(bodies[handle].soft_ccd_prediction());
        bodies[handle].set_soft_ccd_prediction(distance);
        for &collider in bodies[handle].colliders() {
            // Being written makes rapier work out its bounds again, with the new motion.
            let pose = *colliders[collider].position();
            colliders[collider].set_position(pose);
        }
    }
}
