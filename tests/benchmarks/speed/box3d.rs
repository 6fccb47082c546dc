//! The scenes in Box3D: physics alone, at its usual four substeps.

use std::f32::consts::{FRAC_PI_2, TAU};

use boxddd_sys::ffi::*;
use glam::{Mat3, Quat, Vec3};

use crate::scene::{DT, GRAVITY, GROUND, Scene, Simulation, car};

#[derive(Clone, Copy)]
pub enum Wheels {
    ThirtyTwoSided,
    Spheres,
}

pub struct Box3D {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
}

enum Solid {
    Box(Vec3),
    Wheel(Wheels),
}

fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn transform(at: Vec3, turn: Quat) -> b3Transform {
    b3Transform { p: vector(at), q: b3Quat { v: vector(turn.xyz()), s: turn.w } }
}

impl Box3D {
    pub fn new(scene: Scene, wheels: Wheels) -> Self {
        // SAFETY: the definition starts from Box3D's default, as it requires.
        let world = unsafe {
            b3CreateWorld(&b3WorldDef {
                gravity: vector(Vec3::NEG_Y * GRAVITY),
                enableSleep: false,
                ..b3DefaultWorldDef()
            })
        };
        let mut made = Self { world, bodies: Vec::new() };
        made.add(transform(Vec3::NEG_Y * GROUND.y / 2.0, Quat::IDENTITY), Solid::Box(GROUND), 0.0);
        let build = |(at, turn)| match scene {
            Scene::Cars(_) => made.add_car(at, wheels),
            Scene::Pile(_) => made.add(transform(at, turn), Solid::Box(Vec3::ONE), 1.0),
        };
        made.bodies = scene.poses().into_iter().map(build).collect();
        made
    }

    /// With no density it is fixed. A wheel's axle is its Y.
    fn add(&self, pose: b3Transform, solid: Solid, density: f32) -> b3BodyId {
        // SAFETY: the world is alive, the definitions start from Box3D's defaults, and it copies each shape.
        unsafe {
            let (mut body, mut shape) = (b3DefaultBodyDef(), b3DefaultShapeDef());
            (body.position, body.rotation, body.allowFastRotation) = (pose.p, pose.q, matches!(solid, Solid::Wheel(_)));
            if density > 0.0 {
                (body.type_, shape.density) = (b3BodyType_b3_dynamicBody, density);
            }
            shape.baseMaterial.friction = if body.allowFastRotation { car::GRIP } else { 0.5 };
            let body = b3CreateBody(self.world, &body);
            match solid {
                Solid::Box(size) => {
                    let hull = b3MakeBoxHull(size.x / 2.0, size.y / 2.0, size.z / 2.0);
                    b3CreateHullShape(body, &shape, (&raw const hull).cast());
                }
                Solid::Wheel(Wheels::Spheres) => {
                    b3CreateSphereShape(body, &shape, &b3Sphere { center: vector(Vec3::ZERO), radius: car::RADIUS });
                }
                Solid::Wheel(Wheels::ThirtyTwoSided) => {
                    let rim = |step: u8| Quat::from_rotation_y(f32::from(step) * TAU / 32.0) * Vec3::X * car::RADIUS;
                    let ends = |step| [-0.5, 0.5].map(|side| vector(rim(step) + Vec3::Y * side * car::WIDTH));
                    let points = Vec::from_iter((0..32).flat_map(ends));
                    let hull = b3CreateHull(points.as_ptr(), 64, 64);
                    b3CreateHullShape(body, &shape, hull);
                    b3DestroyHull(hull);
                }
            }
            body
        }
    }

    fn add_car(&self, ground: Vec3, wheels: Wheels) -> b3BodyId {
        let middle = ground + Vec3::Y * car::HEIGHT;
        let chassis = self.add(transform(middle, Quat::IDENTITY), Solid::Box(car::CHASSIS), car::DENSITY);
        // The joint slides along its X and spins about its Z.
        let (axes, on_its_side) =
            (Quat::from_mat3(&Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X)), Quat::from_rotation_z(FRAC_PI_2));
        for hub in car::HUBS {
            let wheel = self.add(transform(middle + hub, on_its_side), Solid::Wheel(wheels), 1.0);
            // SAFETY: both bodies are of this living world, and the definition starts from Box3D's default.
            unsafe {
                let mut joint = b3DefaultWheelJointDef();
                (joint.base.bodyIdA, joint.base.localFrameA) = (chassis, transform(hub, axes));
                (joint.base.bodyIdB, joint.base.localFrameB) =
                    (wheel, transform(Vec3::ZERO, on_its_side.inverse() * axes));
                // It takes the rate from the wheel's own mass, so this is 2.5 Hz for the car.
                (joint.enableSuspensionSpring, joint.suspensionHertz, joint.suspensionDampingRatio) = (true, 7.0, 0.7);
                (joint.enableSuspensionLimit, joint.lowerSuspensionLimit, joint.upperSuspensionLimit) =
                    (true, -0.25, 0.25);
                (joint.enableSpinMotor, joint.maxSpinTorque, joint.spinSpeed) =
                    (true, car::TORQUE, -car::SPEED / car::RADIUS);
                b3CreateWheelJoint(self.world, &joint);
            }
        }
        chassis
    }
}

impl Simulation for Box3D {
    fn step(&mut self) {
        // SAFETY: the world lives until `drop`.
        unsafe { b3World_Step(self.world, DT, 4) }
    }

    fn bodies(&self) -> Vec<(Vec3, Vec3)> {
        // SAFETY: no body is destroyed before its world.
        let read = |&body| unsafe { [b3Body_GetPosition(body), b3Body_GetLinearVelocity(body)] };
        self.bodies.iter().map(|body| read(body).map(|b3Vec3 { x, y, z }| Vec3::new(x, y, z)).into()).collect()
    }
}

impl Drop for Box3D {
    fn drop(&mut self) {
        // SAFETY: this is the only handle to it.
        unsafe { b3DestroyWorld(self.world) }
    }
}
