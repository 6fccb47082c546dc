//! Putting vehicles together from wheels, the bodies that carry them, and Drivetrains.

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderBuilder, Cylinder, MassProperties,
    RigidBodyHandle, SharedShape,
};
use rustc_hash::FxHashMap;
use skidpad_core::classes::Model;
use skidpad_core::{CFrame, Class, InstanceId, Tree};
use smallvec::SmallVec;

use super::chassis::{Chassis, Frame, Twist};
use super::drivetrain::{DrivenWheel, Drivetrain};
use super::settings::read_drivetrain;
use super::suspension::Stop;
use super::wheel::{Bumper, Wheel};
use super::{RESTLESS_TICKS, Vehicle, VehicleId};
use crate::bodies::body_id;
use crate::cylinder::QuickCylinder;
use crate::shapes::{Y_TO_X, bumper_label};
use crate::{OrderedMap, Physics, to_frame, to_pose};

/// Of those without wheels, in one vehicle's copy; and the most in all whose joints it solves, which takes cubic time.
const MOST_PASSENGERS: usize = 6;
const MOST_JOINTED: usize = 12;

/// What is left of vehicles that have been taken apart.
#[derive(Default)]
struct Parts {
    wheels: OrderedMap<Wheel>,
    drivetrains: FxHashMap<InstanceId, Drivetrain>,
    chassis: indexmap::IndexMap<RigidBodyHandle, Chassis, rustc_hash::FxBuildHasher>,
}

impl Physics {
    /// Rebuilds the vehicles of whatever is stale.
    pub(crate) fn assemble_vehicles(&mut self, tree: &Tree) {
        if self.vehicles.stale.is_empty() {
            return;
        }
        let (mut old, mut wheels, mut done) = (Parts::default(), Vec::new(), 0);
        // Taking a vehicle apart makes the rest of it stale too, and so does sharing a chassis with a stale wheel.
        while let Some(&id) = self.vehicles.stale.get_index(done) {
            done += 1;
            self.take_apart(id, &mut old);
            if tree.is_a(id, Class::Drivetrain) || self.vehicles.models.contains_key(&id) {
                self.follow_drivetrain(tree, id);
                continue;
            }
            let before = old.wheels.swap_remove(&id);
            match self.measure_wheel(tree, id) {
                Some(build) => {
                    if let Some(before) = before.as_ref().filter(|before| before.build.body != build.body) {
                        self.release_body(tree, &before.build);
                    }
                    wheels.push(self.carry(tree, build, before));
                    let joints = self
                        .world
                        .impulse_joints
                        .attached_joints(build.chassis)
                        .map(|(.., joint)| crate::joints::instance_of(joint));
                    self.vehicles.stale.extend(joints.filter(|joint| self.vehicles.places.contains_key(joint)));
                }
                None => {
                    if self.joint_ends(id).is_some()
                        && !self.vehicles.has_warned
                        && tree.is_a(id, Class::WheelConstraint)
                    {
                        self.vehicles.suspects.insert(id, ());
                    }
                    if let Some(before) = before {
                        self.release(tree, before);
                    }
                }
            }
        }
        self.vehicles.stale.clear();
        wheels.sort_by_key(|wheel| tree.serial(wheel.build.joint));
        let mut on_chassis = indexmap::IndexMap::<_, Vec<Wheel>, rustc_hash::FxBuildHasher>::default();
        for wheel in wheels {
            on_chassis.entry(wheel.build.chassis).or_default().push(wheel);
        }
        for &handle in old.chassis.keys().filter(|handle| !on_chassis.contains_key(*handle)) {
            self.set_wheel_mass(handle, MassProperties::default());
        }
        for start in Vec::from_iter(on_chassis.keys().copied()) {
            if on_chassis.contains_key(&start) {
                let mut vehicle = Vehicle {
                    frame: self.frame_around(start, |handle| on_chassis.contains_key(&handle), &mut old),
                    ..Vehicle::default()
                };
                for (index, body) in vehicle.frame.bodies.iter().enumerate() {
                    let own = on_chassis.swap_remove(&body.handle).unwrap_or_default();
                    vehicle.wheels.extend(own.into_iter().map(|wheel| Wheel { chassis: index, ..wheel }));
                }
                self.finish_vehicle(tree, vehicle, &mut old);
            }
        }
        self.vehicles.index.is_outdated = true;
    }

    fn take_apart(&mut self, member: InstanceId, old: &mut Parts) {
        let Some(vehicle) =
            self.vehicles.places.get(&member).and_then(|&(vehicle, _)| self.vehicles.all.remove(vehicle))
        else {
            return;
        };
        for wheel in vehicle.wheels {
            self.vehicles.places.remove(&wheel.build.joint);
            self.vehicles.stale.insert(wheel.build.joint);
            old.wheels.insert(wheel.build.joint, wheel);
        }
        for (id, drivetrain) in vehicle.drivetrains {
            self.vehicles.places.remove(&id);
            old.drivetrains.insert(id, drivetrain);
        }
        old.chassis.extend(vehicle.frame.bodies.into_iter().map(|body| (body.handle, body)));
    }

    /// Notes which Model a Drivetrain is in now, whose wheels it may then drive.
    fn follow_drivetrain(&mut self, tree: &Tree, id: InstanceId) {
        let vehicles = &mut self.vehicles;
        if let Some(model) = vehicles.models.remove(&id) {
            vehicles.drivetrains_in.entry(model).or_default().retain(|other| *other != id);
            if vehicles.drivetrains_in[&model].is_empty() {
                vehicles.drivetrains_in.remove(&model);
            }
        }
        if let Some(model) = tree.in_world(id).then(|| tree.ancestor_of_class(id, Class::Model)).flatten() {
            vehicles.models.insert(id, model);
            vehicles.drivetrains_in.entry(model).or_default().push(id);
            vehicles.stale.extend(
                tree.descendants(model).filter(|joint| {
                    vehicles.places.contains_key(joint) && tree.class(*joint) == Class::WheelConstraint
                }),
            );
        }
    }

    /// `start` and the loose bodies that joints with a locked axis link to it.
    fn frame_around(
        &self,
        start: RigidBodyHandle,
        has_wheels: impl Fn(RigidBodyHandle) -> bool,
        old: &mut Parts,
    ) -> Frame {
        let is_loose = |handle| self.bodies.get(body_id(&self.world.bodies[handle])).is_some_and(|body| body.is_loose);
        let is_carried =
            |handle| self.bodies.get(body_id(&self.world.bodies[handle])).is_some_and(|body| body.carried_by.is_some());
        let (mut handles, mut joints, mut passengers, mut done) = (vec![start], Vec::new(), 0, 0);
        while let Some(&handle) = handles.get(done).filter(|_| is_loose(start)) {
            done += 1;
            for (first, second, joint, data) in self.world.impulse_joints.attached_joints(handle) {
                let other = if first == handle { second } else { first };
                if data.data.locked_axes.is_empty() || is_carried(other) || joints.contains(&joint) {
                    continue;
                }
                if is_loose(other) && !handles.contains(&other) {
                    let is_passenger = !has_wheels(other);
                    if handles.len() == MOST_JOINTED || (is_passenger && passengers == MOST_PASSENGERS) {
                        continue;
                    }
                    passengers += usize::from(is_passenger);
                    handles.push(other);
                }
                joints.push(joint);
            }
        }
        let bodies =
            handles.into_iter().map(|handle| old.chassis.swap_remove(&handle).unwrap_or_else(|| Chassis::new(handle)));
        Frame::new(bodies.collect(), joints)
    }

    fn finish_vehicle(&mut self, tree: &Tree, mut vehicle: Vehicle, old: &mut Parts) {
        let gravity = tree.float(tree.game(), skidpad_core::classes::Game::gravity).abs();
        let mut masses = vec![MassProperties::default(); vehicle.frame.bodies.len()];
        for wheel in &mut vehicle.wheels {
            let (side, mass) = (wheel.state.side, wheel.build.mass.mass());
            let (sag, clearance) = (wheel.springing.sag(gravity, side), Stop::clearance(wheel.build.radius, gravity));
            wheel.sprung_mass = self.sprung_mass_on(wheel.build.joint).max(1e-12);
            wheel.stop = Stop::new(wheel.sprung_mass + mass, clearance);
            wheel.suspension =
                wheel.springing.under(wheel.sprung_mass, [mass, wheel.build.radius], gravity, wheel.stop, side);
            wheel.fitted_side = side;
            masses[wheel.chassis] +=
                wheel.build.mass.transform_by(&to_pose(wheel.build.mount * CFrame::at(Vec3::Y * sag * side)));
            self.fit_bumper(wheel, sag, clearance);
        }
        for (body, mass) in vehicle.frame.bodies.iter().zip(masses).filter(|(_, mass)| mass.mass() > 0.0) {
            self.set_wheel_mass(body.handle, mass);
        }
        let total: f32 = vehicle.wheels.iter().map(|wheel| wheel.sprung_mass + wheel.build.mass.mass()).sum();
        (vehicle.mean_load, vehicle.restless_ticks) = (total * gravity / vehicle.wheels.len() as f32, RESTLESS_TICKS);
        vehicle.frame.copy(&self.world);
        vehicle.find_mobilities();
        vehicle.pair_wheels();
        let id = self.vehicles.all.insert(vehicle);
        for (index, wheel) in self.vehicles.all[id].wheels.iter().enumerate() {
            self.vehicles.places.insert(wheel.build.joint, (id, index));
        }
        self.connect_drivetrains(tree, id, old);
    }

    fn fit_bumper(&mut self, wheel: &mut Wheel, sag: f32, clearance: f32) {
        let build = wheel.build;
        // It fills what it can of the wheel at rest, with its bottom above the wheel's at full bump.
        let lift = wheel.suspension.bump + clearance;
        let radius = (build.radius - (lift - sag) / 2.0).max(0.3 * build.radius);
        let centre = Vec3::new(build.offset, (lift - build.radius + radius) * wheel.state.side, 0.0);
        let frame = build.mount * CFrame::new(centre, if build.is_ball { Quat::IDENTITY } else { Y_TO_X });
        let (half_width, label) = (0.9 * build.half_width, bumper_label(build.part, build.group));
        let fits = |bumper: &Bumper| {
            let is_as_before = |collider: &rapier3d::prelude::Collider| {
                collider.parent() == Some(build.chassis) && collider.user_data == label
            };
            (bumper.frame, bumper.size) == (frame, [radius, half_width])
                && self.world.colliders.get(bumper.collider).is_some_and(is_as_before)
        };
        if build.collides && wheel.bumper.as_ref().is_some_and(fits) {
            return;
        }
        self.remove_bumper(wheel);
        if !build.collides {
            return;
        }
        let shape = self.vehicles.recent_bumpers.of((build.is_ball, radius, half_width), || {
            if build.is_ball {
                SharedShape::ball(radius)
            } else {
                SharedShape::new(QuickCylinder(Cylinder::new(half_width, radius)))
            }
        });
        let collider = ColliderBuilder::new(shape)
            .position(to_pose(frame))
            .density(0.0)
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .active_collision_types(if self.is_replica { Default::default() } else { ActiveCollisionTypes::all() })
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(self.groups.hooks(build.group))
            .user_data(label);
        let collider = self.world.insert_collider(collider, Some(build.chassis));
        wheel.bumper = Some(Bumper { collider, frame, size: [radius, half_width] });
    }

    /// A wheel belongs to the Drivetrains of the nearest Model around it that has any. Of a Model that has come apart, they
    /// drive the piece with its seat.
    fn connect_drivetrains(&mut self, tree: &Tree, id: VehicleId, old: &mut Parts) {
        let (vehicles, world) = (&mut self.vehicles, &self.world);
        let vehicle = &mut vehicles.all[id];
        let model_of = |wheel: &Wheel| {
            let mut around = tree.ancestors(wheel.build.joint).chain(tree.ancestors(wheel.build.part));
            around.find(|model| vehicles.drivetrains_in.contains_key(model))
        };
        let models = Vec::from_iter(vehicle.wheels.iter().map(model_of));
        for model in indexmap::IndexSet::<_>::from_iter(models.iter().flatten().copied()) {
            let own = Vec::from_iter((0..models.len()).filter(|&index| models[index] == Some(model)));
            let first = &vehicle.wheels[own[0]].build;
            let mut seats = tree.descendants(model).filter(|&seat| tree.class(seat) == Class::VehicleSeat).peekable();
            let (has_a_seat, assembly) = (seats.peek().is_some(), tree.assembly(first.part));
            let seat = seats.find(|seat| assembly.contains(seat));
            if has_a_seat && seat.is_none() {
                continue;
            }
            let leader = seat.or(tree.get(model, Model::primaryPart));
            let facing = leader.map_or(to_frame(world.bodies[first.chassis].position()), |part| tree.world_frame(part));
            let mount = |index: usize| {
                let build = &vehicle.wheels[index].build;
                facing.to_object_space(to_frame(world.bodies[build.chassis].position()) * build.mount)
            };
            let ends = own.iter().map(|&index| mount(index).position.z);
            let middle = ends.clone().fold(f32::MAX, f32::min).midpoint(ends.fold(f32::MIN, f32::max));
            let driven = SmallVec::from_iter(own.iter().map(|&index| DrivenWheel {
                index,
                forward: -mount(index).right().x.signum(),
                is_front: mount(index).position.z < middle - 0.1 * vehicle.wheels[index].build.radius,
                opposite: vehicle.wheels[index].opposite,
                radius: vehicle.wheels[index].build.radius,
            }));
            for &instance in &vehicles.drivetrains_in[&model] {
                if let std::collections::hash_map::Entry::Vacant(place) = vehicles.places.entry(instance) {
                    let mut drivetrain = old.drivetrains.remove(&instance).unwrap_or_default();
                    drivetrain.settings = read_drivetrain(tree, instance);
                    drivetrain.connect(driven.clone());
                    place.insert((id, vehicle.drivetrains.len()));
                    vehicle.drivetrains.push((instance, drivetrain));
                }
            }
        }
    }
}

impl Vehicle {
    /// A wheel's mount, from the vehicle's origin and in the world's axes.
    fn mount_of(&self, wheel: &Wheel) -> CFrame {
        let chassis = &self.frame.bodies[wheel.chassis];
        CFrame::new(chassis.centre, chassis.rotation) * CFrame::at(-chassis.local_centre) * wheel.build.mount
    }

    /// By Gershgorin's bound: the sum of how much a push at each wheel moves this one.
    fn find_mobilities(&mut self) {
        let pushes = Vec::from_iter(self.wheels.iter().map(|wheel| {
            let mount = self.mount_of(wheel);
            let arm =
                mount * (Vec3::NEG_Y * wheel.state.side * wheel.build.radius) - self.frame.bodies[wheel.chassis].centre;
            (wheel.chassis, arm, [mount.up(), mount.right(), mount.look()])
        }));
        for (wheel, &(moved, arm, ways)) in self.wheels.iter_mut().zip(&pushes) {
            let [up, across, along] = [0, 1, 2].map(|axis| {
                let moves = |&(pushed, at, its): &(usize, Vec3, [Vec3; 3])| {
                    self.frame.reaction(moved, pushed, Twist::of_force(its[axis], at))
                };
                pushes.iter().map(|push| moves(push).at(arm).dot(ways[axis]).abs()).sum::<f32>()
            });
            wheel.mobility = [up, across.max(along)];
        }
    }

    /// The wheel opposite is the furthest along the same axle. Twin wheels pair off from the outside in.
    fn pair_wheels(&mut self) {
        let mounts = Vec::from_iter(self.wheels.iter().map(|wheel| self.mount_of(wheel)));
        let mut pairs = Vec::new();
        for (first, mount) in mounts.iter().enumerate() {
            for (second, other) in mounts.iter().enumerate().skip(first + 1) {
                // Camber and toe turn the two axles opposite ways, so the line between them is compared with their mean.
                let axle = (mount.right() + other.right() * mount.right().dot(other.right()).signum()).normalize();
                let (gap, radius) = (other.position - mount.position, self.wheels[first].build.radius);
                if gap.reject_from_normalized(axle).length() < radius && gap.dot(axle).abs() > radius / 2.0 {
                    pairs.push((gap.dot(axle).abs(), first, second));
                }
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, first, second) in pairs {
            if self.wheels[first].opposite.is_none() && self.wheels[second].opposite.is_none() {
                (self.wheels[first].opposite, self.wheels[second].opposite) = (Some(second), Some(first));
            }
        }
    }
}
