//! A copy of a vehicle's rigid bodies, which is moved in substeps so that tyres and springs see what they do.
//!
//! rapier then gets the mean force, and takes its ordinary step.

use glam::{Mat3, Quat, Vec3};
use rapier3d::na::{DMatrix, DVector};
use rapier3d::prelude::{ImpulseJointHandle, JointAxesMask, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::SUBSTEP;
use crate::DT;

/// What rapier added in the last step is taken to go on, up to this many times gravity, or 40 m/s² if that is more. Past
/// that it was a crash.
const MOST_FORESEEN: f32 = 4.0;

/// A force and a torque, a velocity and a spin, or their rates.
#[derive(Clone, Copy, Default)]
pub struct Twist {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Twist {
    /// A force at `arm` from the centre of mass.
    #[inline]
    pub fn of_force(force: Vec3, arm: Vec3) -> Self {
        Self { linear: force, angular: arm.cross(force) }
    }

    #[inline]
    pub fn at(self, arm: Vec3) -> Vec3 {
        self.linear + self.angular.cross(arm)
    }

    #[inline]
    pub fn add_scaled(&mut self, other: Self, scale: f32) {
        self.linear += other.linear * scale;
        self.angular += other.angular * scale;
    }

    fn of_body(body: &RigidBody) -> Self {
        Self { linear: body.linvel(), angular: body.angvel() }
    }

    fn to_array(self) -> [f32; 6] {
        let (Vec3 { x, y, z }, Vec3 { x: a, y: b, z: c }) = (self.linear, self.angular);
        [x, y, z, a, b, c]
    }
}

#[derive(Clone, Default)]
pub struct Chassis {
    pub handle: RigidBodyHandle,
    /// The centre of mass, from the vehicle's origin and in the body.
    pub centre: Vec3,
    pub local_centre: Vec3,
    pub rotation: Quat,
    pub velocity: Twist,
    /// In the last substep.
    pub acceleration: Twist,
    /// What the wheels do to it in this substep, and their mean over the tick.
    pub load: Twist,
    pub mean_load: Twist,
    pub is_dynamic: bool,
    inverse_mass: f32,
    inverse_inertia: Mat3,
    /// Its weight, and the forces that rapier has been given already.
    steady: Twist,
    /// The acceleration that contacts and joints gave it in the last step, beyond what the copy foresaw.
    pub unforeseen: Twist,
}

/// The bodies of one vehicle.
#[derive(Default)]
pub struct Frame {
    pub bodies: Vec<Chassis>,
    /// Among those, or to something fixed.
    joints: Vec<ImpulseJointHandle>,
    /// With joints: the acceleration of every body for a load on any, six rows to a body.
    response: Option<DMatrix<f32>>,
}

impl Chassis {
    pub fn new(handle: RigidBodyHandle) -> Self {
        Self { handle, ..Self::default() }
    }

    #[inline]
    fn alone(&self, load: Twist) -> Twist {
        Twist { linear: load.linear * self.inverse_mass, angular: self.inverse_inertia * load.angular }
    }
}

impl Frame {
    pub fn new(bodies: Vec<Chassis>, joints: Vec<ImpulseJointHandle>) -> Self {
        Self { bodies, joints, response: None }
    }

    pub fn holds(&self, handle: RigidBodyHandle) -> bool {
        self.bodies.iter().any(|body| body.handle == handle)
    }

    /// Copies the bodies as they are, and returns the origin that their positions are from.
    pub fn copy(&mut self, world: &PhysicsWorld) -> Vec3 {
        let origin = world.bodies[self.bodies[0].handle].center_of_mass();
        for body in &mut self.bodies {
            let rigid = &world.bodies[body.handle];
            let (own, turn) = (&rigid.mass_properties().local_mprops, *rigid.rotation());
            let axes = Mat3::from_quat(turn * own.principal_inertia_local_frame);
            let yields = f32::from(!rigid.is_fixed());
            (body.centre, body.local_centre, body.rotation) = (rigid.center_of_mass() - origin, own.local_com, turn);
            (body.velocity, body.is_dynamic) = (Twist::of_body(rigid), rigid.is_dynamic());
            body.inverse_mass = own.inv_mass * yields;
            body.inverse_inertia = axes * Mat3::from_diagonal(own.inv_principal_inertia * yields) * axes.transpose();
            let weight = world.gravity * (own.mass() * rigid.gravity_scale());
            body.steady = Twist { linear: weight + rigid.user_force(), angular: rigid.user_torque() };
            body.mean_load = Twist::default();
        }
        self.response = if self.joints.is_empty() { None } else { self.jointed_response(world, origin) };
        origin
    }

    /// With W for the free bodies and a row of J for each locked axis of a joint: W - W Jᵀ (J W Jᵀ)⁻¹ J W.
    fn jointed_response(&self, world: &PhysicsWorld, origin: Vec3) -> Option<DMatrix<f32>> {
        let size = 6 * self.bodies.len();
        let mut free = DMatrix::<f64>::zeros(size, size);
        for (index, body) in self.bodies.iter().enumerate() {
            for row in 0..3 {
                free[(6 * index + row, 6 * index + row)] = body.inverse_mass.into();
                for column in 0..3 {
                    free[(6 * index + 3 + row, 6 * index + 3 + column)] = body.inverse_inertia.col(column)[row].into();
                }
            }
        }
        let mut rows = Vec::new();
        for joint in self.joints.iter().filter_map(|&handle| world.impulse_joints.get(handle)) {
            let axes = world.bodies[joint.body1()].rotation() * joint.data.local_frame1.rotation;
            let anchor =
                world.bodies[joint.body2()].position().transform_point(joint.data.local_frame2.translation) - origin;
            for axis in
                (0..6).filter(|axis| joint.data.locked_axes.contains(JointAxesMask::from_bits_truncate(1 << axis)))
            {
                let way = axes * Vec3::AXES[axis % 3];
                for body in &self.bodies {
                    let way = way * (f32::from(body.handle == joint.body2()) - f32::from(body.handle == joint.body1()));
                    let row = if axis < 3 {
                        Twist::of_force(way, anchor - body.centre)
                    } else {
                        Twist { linear: Vec3::ZERO, angular: way }
                    };
                    rows.extend(row.to_array().map(f64::from));
                }
            }
        }
        let rows = DMatrix::from_row_slice(rows.len() / size, size, &rows);
        let moved = &rows * &free;
        let mut system = &moved * rows.transpose();
        // So that joints which say the same thing twice can still be solved.
        for index in 0..system.nrows() {
            system[(index, index)] = system[(index, index)] * (1.0 + 1e-6) + 1e-30;
        }
        Some((free - moved.transpose() * system.cholesky()?.solve(&moved)).cast())
    }

    /// How the body `moved` accelerates under a load on the body `pushed`.
    pub fn reaction(&self, moved: usize, pushed: usize, load: Twist) -> Twist {
        match &self.response {
            Some(response) => {
                let rates =
                    response.fixed_view::<6, 6>(6 * moved, 6 * pushed) * rapier3d::na::Vector6::from(load.to_array());
                twist_of(rates.as_slice())
            }
            None if moved == pushed => self.bodies[moved].alone(load),
            None => Twist::default(),
        }
    }

    /// Moves every body for a substep under its `load`, and clears that.
    #[inline]
    pub fn advance(&mut self) {
        let total = |body: &Chassis| {
            let mut total = body.steady;
            total.add_scaled(body.load, 1.0);
            total
        };
        let jointed = self.response.as_ref().map(|response| {
            response
                * DVector::from_iterator(response.ncols(), self.bodies.iter().flat_map(|body| total(body).to_array()))
        });
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.acceleration = Twist::default();
            if body.is_dynamic {
                body.acceleration = jointed
                    .as_ref()
                    .map_or_else(|| body.alone(total(body)), |all| twist_of(&all.as_slice()[6 * index..]));
                body.acceleration.add_scaled(body.unforeseen, 1.0);
            }
            body.velocity.add_scaled(body.acceleration, SUBSTEP);
            body.centre += body.velocity.linear * SUBSTEP;
            let half_turn = body.velocity.angular * (SUBSTEP / 2.0);
            body.rotation = (Quat::from_vec4(half_turn.extend(1.0)) * body.rotation).normalize();
            body.mean_load.add_scaled(std::mem::take(&mut body.load), SUBSTEP / DT);
        }
    }

    /// After rapier's step, notes how that differed from the copy.
    pub fn compare(&mut self, world: &PhysicsWorld) {
        let most = MOST_FORESEEN * world.gravity.length().max(10.0);
        for body in &mut self.bodies {
            let rigid = &world.bodies[body.handle];
            if rigid.is_sleeping() {
                body.acceleration = Twist::default();
                continue;
            }
            body.unforeseen.add_scaled(Twist::of_body(rigid), 1.0 / DT);
            body.unforeseen.add_scaled(body.velocity, -1.0 / DT);
            let Twist { linear, angular } = body.unforeseen;
            // Over the radius of gyration.
            let most_angular =
                most * (rigid.mass() * rigid.mass_properties().local_mprops.inv_principal_inertia.max_element()).sqrt();
            body.unforeseen = match linear.is_finite() && angular.is_finite() && body.is_dynamic {
                true => {
                    Twist { linear: linear.clamp_length_max(most), angular: angular.clamp_length_max(most_angular) }
                }
                false => Twist::default(),
            };
        }
    }
}

fn twist_of(numbers: &[f32]) -> Twist {
    Twist { linear: Vec3::from_slice(numbers), angular: Vec3::from_slice(&numbers[3..]) }
}
