//! The scenes in bare rapier: no tree, scripts or drivers. It has Skidpad's contacts, since a car on rapier's own
//! neither reaches its speed nor runs as fast.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};
use rapier3d::prelude::*;

use crate::scene::{DT, GRAVITY, GROUND, Scene, Simulation, car};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

fn cuboid(size: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
}

fn add(world: &mut PhysicsWorld, pose: Pose, collider: ColliderBuilder) -> RigidBodyHandle {
    let body = world.bodies.insert(RigidBodyBuilder::dynamic().pose(pose).allow_fast_rotation(true));
    world.insert_collider(collider, Some(body));
    body
}

fn add_car(world: &mut PhysicsWorld, ground: Vec3) -> RigidBodyHandle {
    let middle = ground + Vec3::Y * car::HEIGHT;
    let chassis = add(world, Pose::from_translation(middle), cuboid(car::CHASSIS).density(car::DENSITY));
    for hub in car::HUBS {
        let tyre = ColliderBuilder::cylinder(car::WIDTH / 2.0, car::RADIUS)
            .position(Pose::from_rotation(Quat::from_rotation_z(FRAC_PI_2)))
            .friction(car::GRIP);
        let wheel = add(world, Pose::from_translation(middle + hub), tyre);
        let (carried, rate) = (car::MASS / 4.0, TAU * 2.5);
        let joint =
            GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES - JointAxesMask::LIN_Y - JointAxesMask::ANG_X)
                .local_anchor1(hub)
                .contacts_enabled(false)
                .limits(JointAxis::LinY, [-0.25, 0.25])
                .motor_model(JointAxis::LinY, MotorModel::ForceBased)
                .motor_position(JointAxis::LinY, 0.0, carried * rate * rate, 1.4 * carried * rate)
                .motor_model(JointAxis::AngX, MotorModel::ForceBased)
                .motor_velocity(JointAxis::AngX, -car::SPEED / car::RADIUS, 1e15)
                .motor_max_force(JointAxis::AngX, car::TORQUE);
        world.impulse_joints.insert(chassis, wheel, joint, true);
    }
    chassis
}

impl Rapier {
    pub fn new(scene: Scene) -> Self {
        let narrow_phase = NarrowPhase::with_query_dispatcher(skidpad_physics::Dispatcher);
        let mut world = PhysicsWorld { narrow_phase, gravity: Vec3::NEG_Y * GRAVITY, ..Default::default() };
        (world.integration_parameters.dt, world.integration_parameters.num_internal_pgs_iterations) = (DT, 2);
        world.insert_collider(cuboid(GROUND).translation(Vec3::NEG_Y * GROUND.y / 2.0), None);
        let build = |(at, turn)| match scene {
            Scene::Cars(_) => add_car(&mut world, at),
            Scene::Pile(_) => add(&mut world, Pose::from_parts(at, turn), cuboid(Vec3::ONE)),
        };
        Self { bodies: scene.poses().into_iter().map(build).collect(), world }
    }
}

impl Simulation for Rapier {
    fn step(&mut self) {
        skidpad_physics::keep_to_this_thread();
        self.world.step();
    }

    fn bodies(&self) -> Vec<(Vec3, Vec3)> {
        self.bodies
            .iter()
            .map(|&body| (self.world.bodies[body].translation(), self.world.bodies[body].linvel()))
            .collect()
    }
}
