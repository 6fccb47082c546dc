//! Characters on foot.
//!
//! A walker is an upright cylinder that floats a step's height above its feet, so it passes over whatever
//! it may step on. Rays find the ground, and its velocity is steered to stay on it. It is a dynamic body,
//! so it shoves light parts and is shoved by heavy ones.

use std::f32::consts::FRAC_PI_4;

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    ActiveEvents, CoefficientCombineRule, ColliderBuilder, ColliderHandle, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};
use skidpad_core::classes::{Character, Humanoid};
use skidpad_core::{CFrame, Class, InstanceId, LONGEST_SLIDE, Tree};

use crate::queries::{Immersion, Scene};
use crate::shapes::{label, part_of};
use crate::{DT, Physics, groups};

pub const WALKER_HEIGHT: f32 = 1.8;
pub const WALKER_RADIUS: f32 = 0.35;
/// How far beyond its body a walker feels touches.
const SKIN: f32 = 0.05;
/// In tonnes. Far more than a person, so that it can shove a crate of the default density.
const MASS: f32 = 1.0;
/// Accelerations, in metres a second squared.
const ON_FOOT: f32 = 60.0;
const SHOVING: f32 = 180.0;
const IN_THE_AIR: f32 = 16.0;
/// The least `y` of the normal of ground that can be stood on: 50°.
const STEEPEST: f32 = 0.64;
/// rapier's own limit on speed.
const FASTEST: f32 = 400.0;
/// How fast the feet follow a step up or down, in metres a second.
const STEP_SPEED: f32 = 9.0;

/// How far under the surface a swimmer's feet are.
const FLOATING_DEPTH: f32 = 1.35;
const SURFACING_SPEED: f32 = 3.0;
/// The share of `walkSpeed` that it swims at.
const SWIMMING_SHARE: f32 = 0.7;

/// What a character is trying to do in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Level, and at most 1 long.
    pub direction: Vec3,
    pub jump: bool,
    /// Radians about Y.
    pub facing: f32,
}

pub struct Walker {
    body: RigidBodyHandle,
    solid: ColliderHandle,
    skin: ColliderHandle,
    step_height: f32,
    intent: Intent,
    ground: Option<Ground>,
}

#[derive(Clone, Copy)]
struct Ground {
    part: InstanceId,
    height: f32,
    velocity: Vec3,
}

/// Where the box that feels touches is, for a character in `frame`.
pub fn skin_frame(frame: CFrame) -> CFrame {
    CFrame::at(frame.position + Vec3::Y * WALKER_HEIGHT / 2.0)
}

fn step_height(tree: &Tree, humanoid: InstanceId) -> f32 {
    // The margin lets a step of exactly that height pass.
    tree.float(humanoid, Humanoid::stepHeight).clamp(0.05, WALKER_HEIGHT - 0.2) + 0.015
}

impl Physics {
    /// Puts a character on foot, with its present pose and velocity. `torso` is what touches and queries report.
    pub fn add_walker(&mut self, tree: &Tree, character: InstanceId, torso: InstanceId) {
        self.remove_walker(character);
        let body = RigidBodyBuilder::dynamic()
            .translation(tree.world_frame(character).position)
            .linvel(tree.get(character, Character::velocity))
            .lock_rotations()
            .additional_mass(MASS);
        let skin = ColliderBuilder::cuboid(WALKER_RADIUS + SKIN, WALKER_HEIGHT / 2.0 + SKIN, WALKER_RADIUS + SKIN)
            .translation(skin_frame(CFrame::IDENTITY).position)
            .sensor(true)
            .density(0.0)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .user_data(label(torso, groups::DEFAULT));
        let (body, skin) = self.world.insert(body, skin);
        crate::bodies::weigh(&mut self.world, body);
        self.fresh.note(skin);
        let solid = ColliderHandle::invalid();
        self.walkers
            .insert(character, Walker { body, solid, skin, step_height: 0.0, intent: Intent::default(), ground: None });
    }

    pub fn remove_walker(&mut self, character: InstanceId) {
        if let Some(walker) = self.walkers.swap_remove(&character) {
            self.world.remove_body(walker.body);
        }
    }

    pub fn is_walker(&self, character: InstanceId) -> bool {
        self.walkers.contains_key(&character)
    }

    pub fn steer_walker(&mut self, character: InstanceId, intent: Intent) {
        if let Some(walker) = self.walkers.get_mut(&character) {
            walker.intent = intent;
        }
    }

    /// The part that a character stands on.
    pub fn ground_of(&self, character: InstanceId) -> Option<InstanceId> {
        Some(self.walkers.get(&character)?.ground?.part)
    }

    /// How fast a character moves over what it stands on.
    pub fn pace_of(&self, character: InstanceId) -> Option<f32> {
        let walker = self.walkers.get(&character)?;
        Some((self.world.bodies[walker.body].linvel() - walker.ground?.velocity).with_y(0.0).length())
    }

    pub(crate) fn impose_on_walker(&mut self, character: InstanceId, motion: skidpad_core::Motion) {
        if let Some(walker) = self.walkers.get_mut(&character) {
            self.world.bodies[walker.body].set_translation(motion.frame.position, true);
            self.world.bodies[walker.body].set_linvel(motion.velocity, true);
            walker.ground.take_if(|ground| motion.velocity.y > ground.velocity.y + 1.0);
        }
    }

    pub(crate) fn teleport_walker(&mut self, tree: &Tree, character: InstanceId) {
        if let Some(walker) = self.walkers.get_mut(&character) {
            self.world.bodies[walker.body].set_translation(tree.world_frame(character).position, true);
            self.fresh.note(walker.skin);
        }
    }

    /// Changes the motion of the character that `id` is or is in, and takes it off the ground.
    pub(crate) fn throw_walker(&mut self, tree: &Tree, id: InstanceId, change: impl FnOnce(&mut RigidBody)) {
        let character = tree.ancestor_of_class(id, Class::Character).unwrap_or(id);
        if let Some(walker) = self.walkers.get_mut(&character) {
            change(&mut self.world.bodies[walker.body]);
            walker.ground = None;
        }
    }

    pub(crate) fn drive_walkers(&mut self, tree: &Tree) {
        for index in 0..self.walkers.len() {
            let character = self.walkers.keys()[index];
            if let Some(humanoid) = tree.is_alive(character).then(|| tree.get(character, Character::humanoid)).flatten()
            {
                self.fit_solid(index, step_height(tree, humanoid));
                self.drive_walker(tree, index, humanoid);
            }
        }
    }

    fn fit_solid(&mut self, index: usize, step_height: f32) {
        let walker = &mut self.walkers[index];
        if std::mem::replace(&mut walker.step_height, step_height) == step_height {
            return;
        }
        let solid = ColliderBuilder::cylinder((WALKER_HEIGHT - step_height) / 2.0, WALKER_RADIUS)
            .translation(Vec3::Y * (WALKER_HEIGHT + step_height) / 2.0)
            .density(0.0)
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .active_hooks(self.groups.hooks(groups::DEFAULT))
            .user_data(label(InstanceId::default(), groups::DEFAULT));
        self.world.remove_collider(walker.solid);
        walker.solid = self.world.insert_collider(solid, Some(walker.body));
    }

    fn drive_walker(&mut self, tree: &Tree, index: usize, humanoid: InstanceId) {
        let Walker { body, solid, step_height, intent, ground: last_ground, .. } = self.walkers[index];
        if let Some(height) = self.terrain_over(tree, self.world.bodies[body].translation(), step_height) {
            let body = &mut self.world.bodies[body];
            body.set_translation(body.translation().with_y(height), true);
        }
        let (feet, before) = (self.world.bodies[body].translation(), self.world.bodies[body].linvel());
        let is_shoving = (self.world.narrow_phase.contact_pairs_with(solid))
            .filter(|pair| pair.has_any_active_contact())
            .flat_map(|pair| [pair.collider1, pair.collider2])
            .filter_map(|collider| self.world.colliders.get(collider))
            .any(|collider| self.loose_body_of(part_of(collider)).is_some());
        let reach = if last_ground.is_some() { step_height.max(0.3) } else { 0.02 - before.y.min(0.0) * DT };
        let has_landed = |ground: &Ground| last_ground.is_some() || before.y <= ground.velocity.y + 0.5;
        // A lift that a script has moved is already where it will be after this step.
        let scene = self.scene(tree);
        let lift = last_ground.filter(|ground| tree.in_world(ground.part) && !scene.is_loose(ground.part));
        let rise = lift.map_or(0.0, |lift| scene.velocity_at(lift.part, feet).y * DT);
        let mut ground = find_ground(&scene, feet, step_height + rise, reach).filter(has_landed);

        let wish = intent.direction * tree.float(humanoid, Humanoid::walkSpeed).min(FASTEST);
        let jump = if intent.jump { tree.float(humanoid, Humanoid::jumpPower).min(FASTEST) } else { 0.0 };
        let deep_water = self
            .scene(tree)
            .water_at(feet + Vec3::Y * (FLOATING_DEPTH - 0.1))
            .filter(|water| ground.is_none() || water.depth > 0.15);
        let swimming = deep_water.filter(|water| before.y < SURFACING_SPEED + water.current.y + 0.5);
        ground.take_if(|_| swimming.is_some());
        let mut velocity = before;
        match (ground, swimming) {
            (_, Some(water)) => velocity = swim(before, wish, jump, water),
            (Some(Ground { height, velocity: carried, .. }), _) => {
                let grip = if is_shoving && wish != Vec3::ZERO { SHOVING } else { ON_FOOT };
                velocity += (carried + wish - velocity).with_y(0.0).clamp_length_max(grip * DT);
                let fastest_drop = if last_ground.is_some() { STEP_SPEED } else { f32::MAX };
                let gap = height - feet.y;
                velocity.y = carried.y
                    + if gap.abs() < 1e-3 { 0.0 } else { (gap / DT).clamp(-fastest_drop, STEP_SPEED + wish.length()) };
                if jump > 0.0 && (last_ground.is_some() || gap > -0.02) {
                    velocity.y = carried.y + jump;
                    ground = None;
                }
            }
            (None, None) => {
                // The speed of following a step must not launch it off the edge.
                velocity.y = last_ground.map_or(velocity.y, |ground| ground.velocity.y);
                velocity += steer_in_the_air(velocity.with_y(0.0), wish);
            }
        }
        self.walkers[index].ground = ground;
        let gravity_scale = if ground.is_some() || swimming.is_some() { 0.0 } else { 1.0 };
        if velocity != before || self.world.bodies[body].gravity_scale() != gravity_scale {
            let body = self.world.nudge(body);
            body.set_gravity_scale(gravity_scale, true);
            body.set_linvel(velocity, true);
        }
    }

    pub(crate) fn write_back_walkers(&mut self, tree: &mut Tree) {
        for (&character, walker) in &self.walkers {
            if !tree.is_alive(character) {
                continue;
            }
            let body = &self.world.bodies[walker.body];
            let frame = CFrame::new(body.translation(), Quat::from_rotation_y(walker.intent.facing));
            if frame != tree.world_frame(character) {
                tree.simulate_to(character, frame);
            }
            // On the ground, its rise and fall only follow steps.
            let velocity = walker.ground.map_or(body.linvel(), |ground| body.linvel().with_y(ground.velocity.y));
            tree.put_simulated(character, Character::velocity, velocity);
        }
    }
}

/// A swimmer's next velocity. `water` is measured at its shoulders. At the surface it can leap out.
fn swim(velocity: Vec3, wish: Vec3, jump: f32, water: Immersion) -> Vec3 {
    let too_deep = water.depth - 0.1;
    let goal = water.current + wish * SWIMMING_SHARE + Vec3::Y * (4.0 * too_deep).min(SURFACING_SPEED);
    let velocity = velocity.lerp(goal, 8.0 * DT);
    if jump > 0.0 && too_deep < 0.2 { velocity.with_y(jump) } else { velocity }
}

/// The change of level velocity. It never brakes a flight that is faster than walking, unless asked to.
fn steer_in_the_air(velocity: Vec3, wish: Vec3) -> Vec3 {
    let direction = wish.normalize_or_zero();
    let steered = velocity + direction * IN_THE_AIR * DT;
    steered.clamp_length_max(velocity.length().max(wish.length())) - velocity
}

/// The highest ground under a walker, from a step above its feet to `reach` below them.
fn find_ground(scene: &Scene, feet: Vec3, step_height: f32, reach: f32) -> Option<Ground> {
    let rim = (0..8).map(|spoke| Quat::from_rotation_y(spoke as f32 * FRAC_PI_4) * Vec3::X * (WALKER_RADIUS - 0.04));
    let mut best: Option<Ground> = None;
    for offset in [Vec3::ZERO].into_iter().chain(rim) {
        let hit = scene.raycast(
            feet + offset + Vec3::Y * step_height,
            Vec3::NEG_Y,
            step_height + reach + LONGEST_SLIDE,
            &|part| scene.blocks_walkers(part),
        );
        let Some(hit) = hit.filter(|hit| hit.normal.y >= STEEPEST) else { continue };
        let velocity = scene.velocity_at(hit.part, hit.position);
        let head_start = if scene.is_loose(hit.part) { Vec3::ZERO } else { velocity * DT };
        // On a slope, the height that the same plane has under the middle.
        let height = hit.position.y + (offset - head_start).dot(hit.normal) / hit.normal.y;
        if height >= feet.y - reach && best.is_none_or(|best| height > best.height + 1e-3) {
            best = Some(Ground { part: hit.part, height, velocity });
        }
    }
    best
}
