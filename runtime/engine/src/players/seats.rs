//! Getting into a seat, driving it, and getting out.

use glam::{Quat, Vec3, vec3};
use rustc_hash::FxHashSet;
use skidpad_core::classes::{Character, Humanoid, Part, Seat, VehicleSeat};
use skidpad_core::{CFrame, Class, InstanceId, TICK_SECONDS, Tree, look_rotation, ticks_in};
use skidpad_physics::{Scene, Volume, WALKER_HEIGHT, WALKER_RADIUS};

use super::avatar::{Avatar, heading_of};
use super::limbs::Posture;
use super::{DriverInput, Input, Surroundings};

/// How near the seat's box a character must be for walking into its vehicle to count, in metres.
const WALK_IN_RANGE: f32 = 3.0;
/// The same for pressing use.
const USE_RANGE: f32 = 4.0;
const SECONDS_BEFORE_SITTING_AGAIN: f64 = 1.0;
/// How long `shift` takes to move the lever from end to end.
const LEVER_SECONDS: f64 = 2.0;
/// A seated character that a script moves further than this has been taken out of its seat.
const PULLED_OUT: f32 = 0.5;
/// The width of the free space that a character gets out into.
const EXIT_WIDTH: f32 = 1.2;
/// The length of the lane beside a vehicle that has to be free of it.
const EXIT_LANE: f32 = 30.0;
/// How far from the seat that space is looked for, in steps of a quarter of a metre.
const EXIT_STEPS: usize = 16;
/// How far below the seat the ground may be for the character to be put on it.
const EXIT_DROP: f32 = 3.0;

fn is_usable(tree: &Tree, seat: InstanceId) -> bool {
    tree.in_world(seat) && !tree.get(seat, Seat::disabled) && tree.ancestor_of_class(seat, Class::Character).is_none()
}

fn is_free_seat(tree: &Tree, part: InstanceId) -> bool {
    tree.is_a(part, Class::Seat) && is_usable(tree, part) && tree.get(part, Seat::occupant).is_none()
}

fn set_controls(tree: &mut Tree, seat: InstanceId, input: Input, driving: DriverInput) {
    if !tree.is_a(seat, Class::VehicleSeat) || tree.get(seat, VehicleSeat::autopilot) {
        return;
    }
    let (accelerator, brake) = (driving.accelerator.max(input.forward), driving.brake.max(0.0 - input.forward));
    let moved_lever =
        || (tree.get(seat, VehicleSeat::lever) + driving.shift * TICK_SECONDS / LEVER_SECONDS).clamp(0.0, 1.0);
    for (control, value) in [
        (VehicleSeat::throttle, accelerator - brake),
        (VehicleSeat::steer, input.right),
        (VehicleSeat::accelerator, accelerator),
        (VehicleSeat::brake, brake),
        (VehicleSeat::handbrake, driving.handbrake),
        (VehicleSeat::clutch, driving.clutch),
        (VehicleSeat::shift, driving.shift),
        (VehicleSeat::rudder, driving.rudder),
        (VehicleSeat::lever, driving.lever.unwrap_or_else(moved_lever)),
    ] {
        tree.put(seat, control, value);
    }
    tree.put(seat, VehicleSeat::recover, driving.recover);
    tree.put(seat, VehicleSeat::steerIsAnalog, driving.steer_is_analog);
}

fn jump_exits(tree: &Tree, seat: InstanceId) -> bool {
    !tree.is_a(seat, Class::VehicleSeat) || tree.get(seat, VehicleSeat::jumpExits)
}

impl Avatar {
    /// Returns whether it is now in `seat`.
    pub fn sit(&mut self, around: &mut Surroundings, seat: InstanceId) -> bool {
        let tree = &mut *around.tree;
        let is_able = !self.is_dead && self.is_whole(tree) && tree.in_world(self.character);
        if !is_able || !is_free_seat(tree, seat) {
            return self.seat == Some(seat);
        }
        self.vacate(tree);
        self.take(around, seat);
        true
    }

    fn take(&mut self, around: &mut Surroundings, seat: InstanceId) {
        let tree = &mut *around.tree;
        self.seat = Some(seat);
        around.physics.remove_walker(self.character);
        self.limbs.pose(tree, Posture::Seated);
        tree.pivot_to(self.character, tree.riding_frame(seat));
        set_controls(tree, seat, Input::default(), DriverInput::default());
        tree.put(seat, Seat::occupant, Some(self.humanoid));
        tree.put(self.humanoid, Humanoid::sit, true);
        tree.fire(self.humanoid, Humanoid::seated, Some(true.into()));
    }

    /// On a client, sits where the server says. The player here, who has an `input`, finds their own way out,
    /// since their vehicle is further on than the server's.
    pub(super) fn follow_seat(&mut self, around: &mut Surroundings, input: Option<(Input, DriverInput)>) {
        if !self.is_whole(around.tree) {
            return;
        }
        self.is_dead = around.tree.get(self.humanoid, Humanoid::health) <= 0.0;
        let wanted = around.tree.seat_of(self.humanoid);
        if let Some(old) = self.seat.filter(|&old| Some(old) != wanted) {
            let (successor, mut exit) = (
                around.tree.is_alive(old).then(|| around.tree.get(old, Seat::occupant)).flatten(),
                around.tree.world_frame(self.character).position,
            );
            if input.is_some() && around.tree.in_world(old) {
                around.physics.sync(around.tree);
                exit = find_exit(around.tree, &around.physics.scene(around.tree), old);
            }
            self.stand(around, exit);
            around.tree.put(old, Seat::occupant, successor);
        }
        wanted.filter(|_| self.seat.is_none()).into_iter().for_each(|seat| self.take(around, seat));
        if let Some((input, driving)) = input {
            self.work_controls(around, input, driving);
        }
    }

    /// Frees its seat, if it has one, and leaves the character where it is.
    pub(super) fn vacate(&mut self, tree: &mut Tree) {
        let Some(seat) = self.seat.take() else { return };
        self.steering = Default::default();
        set_controls(tree, seat, Input::default(), DriverInput { lever: Some(0.0), ..DriverInput::default() });
        tree.put(seat, Seat::occupant, None);
        tree.put(self.humanoid, Humanoid::sit, false);
        if tree.is_alive(self.humanoid) {
            tree.fire(self.humanoid, Humanoid::seated, Some(false.into()));
        }
    }

    /// Puts it on its feet at `position`, moving as it was.
    fn stand(&mut self, around: &mut Surroundings, position: Vec3) {
        let tree = &mut *around.tree;
        self.vacate(tree);
        self.may_sit_at = around.tick + ticks_in(SECONDS_BEFORE_SITTING_AGAIN);
        self.limbs.pose(tree, Posture::Upright(0.0));
        let facing = Quat::from_rotation_y(heading_of(tree.world_frame(self.character)));
        tree.pivot_to(self.character, CFrame::new(position, facing));
    }

    /// Gets in or out as the input asks, and passes it on to a VehicleSeat.
    pub fn use_seats(&mut self, around: &mut Surroundings, mut input: Input, driving: DriverInput) {
        let is_use_fresh = !std::mem::replace(&mut self.was_using, input.interact) && input.interact;
        self.is_use_spent &= input.interact;
        input.interact &= !self.is_use_spent;
        if !around.tree.in_world(self.character) {
            return;
        }
        self.notice_being_moved(around);
        let exits_by_use = self.seat.is_some_and(|seat| !jump_exits(around.tree, seat));
        self.is_use_spent |= exits_by_use && is_use_fresh;
        let is_held =
            self.seat.is_some_and(|seat| around.tree.is_alive(seat) && around.tree.get(seat, Seat::holdsOccupant));
        let wants_out = !is_held && if exits_by_use { is_use_fresh } else { input.jump };
        match self.seat {
            Some(seat)
                if wants_out
                    || self.is_dead
                    || !is_usable(around.tree, seat)
                    || !around.tree.get(self.humanoid, Humanoid::sit) =>
            {
                around.physics.sync(around.tree);
                let exit = find_exit(around.tree, &around.physics.scene(around.tree), seat);
                self.stand(around, exit);
            }
            Some(_) => {}
            None => {
                around.tree.put(self.humanoid, Humanoid::sit, false);
                if let Some(seat) = self.seat_in_reach(around, input) {
                    self.sit(around, seat);
                }
            }
        }
        self.work_controls(around, input, driving);
    }

    fn work_controls(&mut self, around: &mut Surroundings, input: Input, driving: DriverInput) {
        if let Some(seat) = self.seat.filter(|&seat| around.tree.is_a(seat, Class::VehicleSeat)) {
            let right = self.steering.turn(around.tree, seat, input, around.tick);
            set_controls(around.tree, seat, Input { right, ..input }, driving);
        }
    }

    /// Stands up where it is if a script has moved it off its seat, or taken the seat away.
    pub(super) fn notice_being_moved(&mut self, around: &mut Surroundings) {
        let Some(seat) = self.seat else { return };
        let (tree, position) = (&*around.tree, around.tree.world_frame(self.character).position);
        let is_on_it = || {
            tree.world_frame(seat).point_to_object_space(position).with_y(0.0).length() < PULLED_OUT
                && position.distance(tree.riding_frame(seat).position)
                    < PULLED_OUT + tree.get(seat, Part::size).y.max(1.0)
        };
        if !tree.in_world(seat) || !is_on_it() {
            self.stand(around, position);
        }
    }

    pub(super) fn ride(&self, tree: &mut Tree, seat: InstanceId) {
        let frame = tree.riding_frame(seat);
        if frame != tree.world_frame(self.character) {
            tree.simulate_to(self.character, frame);
        }
        tree.put_simulated(self.character, Character::velocity, tree.velocity_at(seat, frame.position));
    }

    fn seat_in_reach(&self, around: &mut Surroundings, input: Input) -> Option<InstanceId> {
        if input.jump || around.tick < self.may_sit_at {
            return None;
        }
        let tree = &*around.tree;
        let underfoot = around.physics.ground_of(self.character).filter(|&ground| is_free_seat(tree, ground));
        let direction = self.walk_direction(input);
        if underfoot.is_some() || (direction == Vec3::ZERO && !input.interact) {
            return underfoot;
        }
        around.physics.sync(around.tree);
        let tree = &*around.tree;
        let (scene, feet) = (around.physics.scene(tree), tree.world_frame(self.character).position);
        let radius = if input.interact { USE_RANGE } else { WALK_IN_RANGE };
        let mut seats = scene.overlaps(Volume::Ball { centre: feet, radius }, &|part| is_free_seat(tree, part));
        let distance = |seat: &InstanceId| tree.world_frame(*seat).position.distance(feet);
        seats.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        if input.interact || seats.is_empty() {
            return seats.first().copied();
        }
        // From the shins up, so that a deck under the feet does not count.
        let ahead = CFrame::new(feet, look_rotation(direction, Vec3::Y)) * CFrame::at(vec3(0.0, 0.95, -0.3));
        let reach = Volume::Box { frame: ahead, size: vec3(2.0 * WALKER_RADIUS, WALKER_HEIGHT - 0.1, 0.4) };
        let met = scene.overlaps(reach, &|part| !tree.contains(self.character, part));
        let by_its_vehicle =
            || seats.iter().find(|&&seat| !met.is_empty() && tree.assembly(seat).iter().any(|part| met.contains(part)));
        seats.iter().find(|seat| met.contains(seat)).or_else(by_its_vehicle).copied()
    }
}

/// Where the feet of a character that leaves `seat` go: beside the vehicle, or failing that on it, or above it.
fn find_exit(tree: &Tree, scene: &Scene, seat: InstanceId) -> Vec3 {
    let vehicle: FxHashSet<_> = tree.assembly(seat).into_iter().collect();
    let top = tree.riding_frame(seat).position;
    let level = Quat::from_rotation_y(heading_of(tree.world_frame(seat)));
    let is_solid = |part| scene.blocks_walkers(part);
    let is_wall = |part| is_solid(part) && !vehicle.contains(&part);
    let is_empty = |feet: Vec3, from: f32, length: f32, counts: &dyn Fn(InstanceId) -> bool| {
        let frame = CFrame::new(feet + Vec3::Y * (from + WALKER_HEIGHT) / 2.0, level);
        scene.overlaps(Volume::Box { frame, size: vec3(EXIT_WIDTH, WALKER_HEIGHT - from, length) }, counts).is_empty()
    };
    let spot = |direction: Vec3, step: usize, may_stand_on_vehicle: bool| {
        // Beside the vehicle, it must also be out of the way of the wheels behind.
        let length = if direction.x == 0.0 { EXIT_WIDTH } else { EXIT_LANE };
        let (eye, direction, distance) = (top + Vec3::Y * 0.5, level * direction, step as f32 / 4.0);
        let beside = eye + direction * distance;
        let ground = scene.raycast(beside, Vec3::NEG_Y, EXIT_DROP, &is_solid);
        let feet = ground.map_or(beside.with_y(top.y), |hit| hit.position);
        let is_clear = if may_stand_on_vehicle {
            ground.is_some_and(|hit| hit.part != seat) && is_empty(feet, 0.1, EXIT_WIDTH, &|part| part == seat)
        } else {
            is_empty(feet, -EXIT_DROP, length, &|part| {
                vehicle.contains(&part) && (part == seat || scene.is_loose(part))
            })
        };
        (is_clear
            && is_empty(feet, 0.4, EXIT_WIDTH, &is_solid)
            && scene.raycast(eye, direction, distance, &is_wall).is_none())
        .then_some(feet)
    };
    let search = |directions: [Vec3; 2], on_vehicle| {
        (2..=EXIT_STEPS).find_map(|step| directions.into_iter().find_map(|way| spot(way, step, on_vehicle)))
    };
    let (sides, ends) = ([Vec3::NEG_X, Vec3::X], [Vec3::Z, Vec3::NEG_Z]);
    let above = || {
        (0..4 * EXIT_STEPS)
            .map(|step| top + Vec3::Y * step as f32 / 4.0)
            .find(|&feet| is_empty(feet, 0.05, EXIT_WIDTH, &is_solid))
    };
    search(sides, false)
        .or_else(|| search(sides, true))
        .or_else(|| search(ends, false))
        .or_else(|| search(ends, true))
        .or_else(above)
        .unwrap_or(top)
}
