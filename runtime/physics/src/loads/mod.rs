//! What pushes on a body besides contacts and joints: VectorForces, Torques, air and water.

mod aero;
mod displacement;
mod pools;
mod seas;
mod servos;
mod sum;
mod water;

use glam::Vec3;
use rapier3d::prelude::{RigidBody, RigidBodyHandle};
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::{AeroForce, Force, Game, Part, RelativeTo, Torque, VectorForce};
use skidpad_core::{Class, InstanceId, MemberId, Prop, Tree};
use smallvec::SmallVec;

use crate::bodies::body_id;
use crate::{Physics, Readout};
use aero::Surface;
pub use seas::Sea;
use sum::LoadSum;

/// The attachment that an enabled force acts at, and its part. For a BodyMover, both are the part.
fn mount_of(tree: &Tree, force: InstanceId) -> Option<(InstanceId, InstanceId)> {
    let attachment =
        (tree.in_world(force) && tree.get(force, Force::enabled)).then(|| tree.get(force, Force::attachment0))?;
    if tree.is_a(force, Class::BodyMover) {
        return tree.parent(force).filter(|&part| tree.is_a(part, Class::Part)).map(|part| (part, part));
    }
    let attachment = attachment?;
    Some((attachment, tree.holder(attachment)?))
}

/// A VectorForce's force or a Torque's torque, in the world's axes.
fn steady_vector(tree: &Tree, force: InstanceId) -> Vec3 {
    let (vector, axes) = match tree.class(force) {
        Class::Torque => (tree.get(force, Torque::torque), tree.get(force, Torque::relativeTo)),
        _ => (tree.get(force, VectorForce::force), tree.get(force, VectorForce::relativeTo)),
    };
    let turned = |end: Prop<Option<InstanceId>>| {
        tree.get(force, end).map_or(vector, |attachment| tree.world_frame(attachment).rotation * vector)
    };
    match axes {
        RelativeTo::Attachment0 => turned(Force::attachment0),
        RelativeTo::Attachment1 => turned(Force::attachment1),
        RelativeTo::World => vector,
    }
}

pub fn readout(property: MemberId) -> Option<Readout> {
    Some(match property {
        Force::active => |physics, _, id| physics.body_under(id).is_some().into(),
        Force::currentForce => |physics, tree, id| physics.current_force(tree, id).into(),
        AeroForce::angleOfAttack => |physics, tree, id| {
            physics.active_surface(tree, id).map_or(0.0, |surface| surface.attack.to_degrees() + 0.0).into()
        },
        AeroForce::stalled => {
            |physics, tree, id| physics.active_surface(tree, id).is_some_and(|surface| surface.is_stalled).into()
        }
        Part::submerged => |physics, tree, id| physics.submerged(tree, id).into(),
        _ => return None,
    })
}

impl Physics {
    /// Follows a change to a force, and wakes what it acted on and acts on.
    pub(crate) fn refit_force(&mut self, tree: &Tree, force: InstanceId) {
        let now = mount_of(tree, force).map(|(_, part)| part);
        let before = match now {
            Some(part) => self.forces.insert(force, part),
            None => self.forces.swap_remove(&force),
        };
        before.into_iter().chain(now).for_each(|part| self.stir(part));
    }

    pub(crate) fn stir(&mut self, part: InstanceId) {
        if let Some(handle) = self.moving_body_of(part) {
            self.world.wake(handle);
            self.stirred.push(handle);
        }
    }

    /// An AeroForce in its flow, and that flow's velocity. A keel on a part that is in water feels the
    /// water's current, and not the wind.
    fn surface(&self, tree: &Tree, force: InstanceId, body: &RigidBody) -> Option<(Surface, Vec3)> {
        let (attachment, part) = mount_of(tree, force)?;
        let frame = tree.world_frame(attachment);
        let is_keel = tree.get(force, AeroForce::airDensity) >= AeroForce::WATERY;
        let current = is_keel.then(|| self.current_around(tree, self.loose_body_of(part)?, frame.position)).flatten();
        let flow = current.unwrap_or_else(|| tree.get(tree.game(), Game::wind));
        Some((Surface::new(tree, force, frame, body.velocity_at_point(frame.position) - flow), flow))
    }

    /// The body that an active force acts on.
    fn body_under(&self, force: InstanceId) -> Option<&RigidBody> {
        Some(&self.world.bodies[self.moving_body_of(*self.forces.get(&force)?)?])
    }

    fn active_surface(&self, tree: &Tree, force: InstanceId) -> Option<Surface> {
        Some(self.surface(tree, force, self.body_under(force)?)?.0)
    }

    fn servo_push(&self, tree: &Tree, force: InstanceId, body: &RigidBody) -> Option<servos::Push> {
        servos::push_of(tree, force, mount_of(tree, force)?.0, body, self.world.gravity)
    }

    fn current_force(&self, tree: &Tree, force: InstanceId) -> Vec3 {
        match self.body_under(force) {
            None => Vec3::ZERO,
            Some(_) if tree.class(force) == Class::AeroForce => {
                self.active_surface(tree, force).map_or(Vec3::ZERO, |surface| surface.force)
            }
            Some(body) => self
                .servo_push(tree, force, body)
                .map_or_else(|| steady_vector(tree, force), |push| push.force + push.torque),
        }
    }

    /// Sets each awake body's force and torque for the coming step. A sleeping body keeps those that it fell
    /// asleep under, so a boat that is bumped awake in mid-step still floats.
    pub(crate) fn apply_loads(&mut self, tree: &Tree) {
        if std::mem::take(&mut self.has_water_changed) {
            self.wake_floats(tree);
        }
        let mut bodies = std::mem::take(&mut self.stirred);
        let stirred: FxHashSet<_> = bodies.iter().copied().collect();
        let mut seen = FxHashSet::default();
        bodies
            .retain(|&handle| self.world.bodies.get(handle).is_some_and(RigidBody::is_enabled) && seen.insert(handle));
        bodies.extend(self.world.islands.active_bodies().filter(|handle| !stirred.contains(handle)));

        let mut forces: FxHashMap<RigidBodyHandle, SmallVec<[InstanceId; 6]>> = FxHashMap::default();
        let mut twists = Vec::new();
        for (&force, &part) in &self.forces {
            if let Some(handle) = self.moving_body_of(part).filter(|&handle| !self.world.bodies[handle].is_sleeping()) {
                forces.entry(handle).or_default().push(force);
                if tree.class(force) == Class::Torque {
                    twists.push((part, steady_vector(tree, force)));
                }
            }
        }
        for (part, torque) in twists {
            self.twist_wheel(part, torque);
        }
        let has_water = !self.waters.is_empty();
        for &handle in &bodies {
            let (rigid, forces) = (&self.world.bodies[handle], forces.get(&handle).map_or(&[][..], |forces| forces));
            let may_be_loaded = (!forces.is_empty() || has_water) && rigid.is_dynamic();
            let body = may_be_loaded.then(|| self.bodies.get(body_id(rigid))).flatten();
            let (mut load, mut is_pushed) = ((Vec3::ZERO, Vec3::ZERO), false);
            if let Some(body) = body {
                let mut sum = LoadSum::new(rigid, self.world.gravity);
                forces.iter().for_each(|&force| self.add_force(tree, force, rigid, &mut sum));
                if has_water {
                    for body in [body].into_iter().chain(self.wheels_on(handle)) {
                        let pools = self.pools_around(tree, body.part_ids());
                        water::add_loads(tree, body, &pools, -self.world.gravity.y, &mut sum);
                    }
                }
                let is_carried_off = sum.is_in_a_flow() && self.is_adrift(handle, sum.is_wet());
                (is_pushed, load) = (sum.is_pushed() || is_carried_off, sum.total());
            }
            if load != (rigid.user_force(), rigid.user_torque()) {
                let rigid = self.world.nudge(handle);
                rigid.reset_forces(false);
                rigid.reset_torques(false);
                rigid.add_force(load.0, false);
                rigid.add_torque(load.1, false);
            }
            // A weak push needs time to show.
            if is_pushed {
                self.world.wake(handle);
            }
        }
        self.stirred = std::mem::replace(&mut self.moving, bodies);
        self.stirred.clear();
    }

    fn add_force(&self, tree: &Tree, force: InstanceId, body: &RigidBody, sum: &mut LoadSum) {
        match tree.class(force) {
            Class::AeroForce => {
                self.surface(tree, force, body).into_iter().for_each(|(surface, flow)| surface.add_to(sum, flow))
            }
            Class::Torque => sum.push(Vec3::ZERO, body.center_of_mass(), steady_vector(tree, force)),
            class if class != Class::VectorForce => self
                .servo_push(tree, force, body)
                .into_iter()
                .for_each(|push| sum.push(push.force, push.at, push.torque)),
            _ => {
                let attachment =
                    tree.get(force, Force::attachment0).filter(|_| !tree.get(force, VectorForce::applyAtCenterOfMass));
                let at = attachment.map_or(body.center_of_mass(), |attachment| tree.world_frame(attachment).position);
                sum.push(steady_vector(tree, force), at, Vec3::ZERO);
            }
        }
    }
}
