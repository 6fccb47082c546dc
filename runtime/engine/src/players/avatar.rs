//! A player's character: walking, and riding in a seat.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};
use skidpad_core::classes::{Character, Humanoid, Part};
use skidpad_core::{CFrame, Class, DT, InstanceId, Motion, Tree, TreeError, wrap_angle};
use skidpad_physics::Intent;

use super::limbs::{Limbs, Posture};
use super::steering::Steering;
use super::{Input, Surroundings};

/// How fast a person's character turns to where it is going, in radians a second.
const TURN_RATE: f32 = 14.0;
/// Metres covered by two steps.
const STRIDE: f32 = 3.2;
/// How far the legs swing at a run, in radians.
const FULL_SWING: f32 = 0.75;

#[derive(Clone)]
pub struct Avatar {
    pub character: InstanceId,
    pub humanoid: InstanceId,
    pub is_dead: bool,
    pub(super) limbs: Limbs,
    pub(super) seat: Option<InstanceId>,
    pub(super) steering: Steering,
    /// The first tick on which walking into a seat counts again.
    pub(super) may_sit_at: u64,
    /// Whether use was held in the last tick, and whether that press got it out of a seat.
    pub(super) was_using: bool,
    pub(super) is_use_spent: bool,
    /// What another machine says that it is doing.
    pub(super) mimed: Option<Motion>,
    /// Radians about Y.
    facing: f32,
    stride_phase: f32,
    swing: f32,
}

/// The way that a frame faces, in radians about Y from -Z.
pub fn heading_of(frame: CFrame) -> f32 {
    let look = frame.look();
    (-look.x).atan2(-look.z) + 0.0
}

impl Avatar {
    pub const INSTANCES: usize = 2 + Limbs::PARTS;

    pub fn new(around: &mut Surroundings, player: InstanceId, number: usize, frame: CFrame) -> Result<Self, TreeError> {
        let tree = &mut *around.tree;
        let name = tree.name(player).to_owned();
        // Built outside the world, so that scripts first see it whole.
        let character = tree.add_named(Class::Character, None, &name)?;
        let humanoid = tree.add(Class::Humanoid, Some(character), &[], None)?;
        tree.put(character, Character::humanoid, Some(humanoid));
        let limbs = Limbs::new(tree, character, number)?;
        tree.pivot_to(character, frame);
        tree.set_parent(character, Some(tree.world()))?;
        around.physics.add_walker(tree, character, limbs.torso());
        Ok(Self::of(character, humanoid, limbs, frame))
    }

    pub fn adopt(tree: &Tree, character: InstanceId, humanoid: InstanceId) -> Option<Self> {
        Some(Self::of(character, humanoid, Limbs::adopt(tree, character)?, tree.world_frame(character)))
    }

    fn of(character: InstanceId, humanoid: InstanceId, limbs: Limbs, frame: CFrame) -> Self {
        Self {
            mimed: None,
            character,
            humanoid,
            is_dead: false,
            limbs,
            seat: None,
            steering: Steering::default(),
            may_sit_at: 0,
            was_using: false,
            is_use_spent: false,
            facing: heading_of(frame),
            stride_phase: 0.0,
            swing: 0.0,
        }
    }

    /// False once a script has destroyed something that it cannot do without.
    pub fn is_whole(&self, tree: &Tree) -> bool {
        [self.character, self.humanoid, self.limbs.torso()].iter().all(|&id| tree.is_alive(id))
    }

    pub fn remove(mut self, around: &mut Surroundings) {
        self.vacate(around.tree);
        around.physics.remove_walker(self.character);
        around.tree.doom(self.character);
    }

    /// Where the input would take it on foot: level, and at most 1 long.
    pub(super) fn walk_direction(&self, input: Input) -> Vec3 {
        let own = vec3(input.right as f32, 0.0, -input.forward as f32).clamp_length_max(1.0);
        if self.is_dead { Vec3::ZERO } else { Quat::from_rotation_y(input.heading.unwrap_or(self.facing)) * own }
    }

    pub fn before_physics(&mut self, around: &mut Surroundings, input: Input, is_replica: bool) {
        let mimed = self.mimed.take();
        let is_present = self.is_whole(around.tree) && around.tree.in_world(self.character);
        if !is_present {
            self.vacate(around.tree);
            return around.physics.remove_walker(self.character);
        }
        if !is_replica {
            self.notice_being_moved(around);
        }
        if self.seat.is_some() {
            return;
        }
        let tree = &*around.tree;
        if !around.physics.is_walker(self.character) {
            around.physics.add_walker(tree, self.character, self.limbs.torso());
        }
        if let Some(Motion { frame, velocity, .. }) = mimed {
            let carried = around
                .physics
                .ground_of(self.character)
                .filter(|&ground| tree.is_alive(ground))
                .map_or(Vec3::ZERO, |ground| tree.velocity_at(ground, frame.position));
            let direction = ((velocity - carried).with_y(0.0)
                / tree.float(self.humanoid, Humanoid::walkSpeed).max(0.01))
            .clamp_length_max(1.0);
            self.facing = heading_of(frame);
            return around.physics.steer_walker(self.character, Intent { direction, jump: false, facing: self.facing });
        }
        let frame = tree.world_frame(self.character);
        if { frame.rotation } != Quat::from_rotation_y(self.facing) {
            self.facing = heading_of(frame);
        }
        let direction = self.walk_direction(input);
        if input.heading.is_some() && direction != Vec3::ZERO {
            let turn = wrap_angle((-direction.x).atan2(-direction.z) - self.facing);
            self.facing = (self.facing + turn.clamp(-TURN_RATE * DT, TURN_RATE * DT)) % TAU;
        }
        let jump = input.jump && !self.is_dead && tree.get(self.humanoid, Humanoid::health) > 0.0;
        around.physics.steer_walker(self.character, Intent { direction, jump, facing: self.facing });
    }

    pub fn after_physics(&mut self, around: &mut Surroundings) {
        let tree = &mut *around.tree;
        if !self.is_whole(tree) {
            return;
        }
        match self.seat {
            Some(seat) => self.ride(tree, seat),
            None => {
                let pace = around.physics.pace_of(self.character).filter(|&pace| pace > 0.1).unwrap_or(0.0);
                self.stride_phase = (self.stride_phase + pace.min(10.0) * DT / STRIDE * TAU) % TAU;
                self.swing += ((pace / 5.0).min(1.0) * FULL_SWING - self.swing).clamp(-0.08, 0.08);
                self.limbs.pose(tree, Posture::Upright(self.swing * self.stride_phase.sin()));
            }
        }
        tree.put_simulated(self.limbs.torso(), Part::velocity, tree.get(self.character, Character::velocity));
    }
}
