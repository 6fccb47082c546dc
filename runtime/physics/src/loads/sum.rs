//! Adds up the loads on one body, and keeps air and water from overshooting.
//!
//! A force that is held for a whole step is exact in steady motion, but explodes when it could stop the body
//! in less than a step, as drag does to a light hull. So the body's motion is split into the modes in which
//! the fluids resist it, and only a mode that is too stiff is eased, to just reach its balance in one step.

use glam::{DVec3, Mat3, Vec3};
use rapier3d::na::{Matrix6, Vector6};
use rapier3d::prelude::RigidBody;

use crate::DT;

/// Motion and loads are held in units in which the body's mass and inertia are all 1, so that the square
/// of a velocity's length is twice its energy.
pub struct LoadSum<'a> {
    body: &'a RigidBody,
    principal_axes: Mat3,
    root_mass: f64,
    root_inertia: DVec3,
    gravity: Vec3,
    /// VectorForces and Torques.
    steady: Vector6<f64>,
    fluid: Vector6<f64>,
    /// How the fluids' load falls as the body gives way to it.
    resistance: Matrix6<f64>,
    /// The wind, for as long as nothing but air acts.
    only_air: Option<Vec3>,
    is_wet: bool,
    is_in_a_current: bool,
}

impl<'a> LoadSum<'a> {
    pub fn new(body: &'a RigidBody, gravity: Vec3) -> Self {
        let own = &body.mass_properties().local_mprops;
        Self {
            body,
            principal_axes: Mat3::from_quat(*body.rotation() * own.principal_inertia_local_frame),
            root_mass: f64::from(own.mass()).max(1e-30).sqrt(),
            root_inertia: own.principal_inertia().as_dvec3().max(DVec3::splat(1e-30)).map(f64::sqrt),
            gravity,
            steady: Vector6::zeros(),
            fluid: Vector6::zeros(),
            resistance: Matrix6::zeros(),
            only_air: None,
            is_wet: false,
            is_in_a_current: false,
        }
    }

    pub fn body(&self) -> &'a RigidBody {
        self.body
    }

    fn scaled(&self, force: Vec3, torque: Vec3) -> Vector6<f64> {
        let (force, torque) = (
            force.as_dvec3() / self.root_mass,
            (self.principal_axes.transpose() * torque).as_dvec3() / self.root_inertia,
        );
        Vector6::new(force.x, force.y, force.z, torque.x, torque.y, torque.z)
    }

    fn scaled_at(&self, force: Vec3, point: Vec3) -> Vector6<f64> {
        self.scaled(force, (point - self.body.center_of_mass()).cross(force))
    }

    /// A load that does not depend on the body's motion.
    pub fn push(&mut self, force: Vec3, point: Vec3, torque: Vec3) {
        self.steady += self.scaled_at(force, point) + self.scaled(Vec3::ZERO, torque);
    }

    pub fn is_pushed(&self) -> bool {
        self.steady != Vector6::zeros()
    }

    pub fn is_wet(&self) -> bool {
        self.is_wet
    }

    /// Whether a current or the wind acts on it.
    pub fn is_in_a_flow(&self) -> bool {
        self.is_in_a_current || self.only_air.is_some_and(|wind| wind != Vec3::ZERO)
    }

    pub fn add_air(&mut self, force: Vec3, point: Vec3, wind: Vec3) {
        self.fluid += self.scaled_at(force, point);
        self.only_air = Some(wind);
    }

    pub fn add_water(&mut self, force: Vec3, point: Vec3, torque: Vec3, current: Vec3) {
        self.is_in_a_current |= current != Vec3::ZERO;
        self.fluid += self.scaled_at(force, point) + self.scaled(Vec3::ZERO, torque);
        self.is_wet = true;
    }

    /// Notes that the fluid's force at `point` falls by `rate` for each metre a second along `direction`.
    pub fn resist(&mut self, rate: f32, direction: Vec3, point: Vec3) {
        let mode = self.scaled_at(direction, point);
        self.resistance.syger(rate.into(), &mode, &mode, 1.0);
    }

    /// The same for turning about `axis`.
    pub fn resist_turning(&mut self, rate: f32, axis: Vec3) {
        let mode = self.scaled(Vec3::ZERO, axis);
        self.resistance.syger(rate.into(), &mode, &mode, 1.0);
    }

    /// The force at the centre of mass and the torque to hold for the step, besides gravity.
    pub fn total(self) -> (Vec3, Vec3) {
        if !self.is_wet && self.only_air.is_none() {
            return self.unscaled(self.steady);
        }
        let dt = f64::from(DT);
        let weight = self.scaled(self.gravity * (self.body.mass() * self.body.gravity_scale()), Vec3::ZERO);
        let mut net = self.fluid + self.steady + weight;
        // No mode can be stiffer than all of them together.
        if let Some(modes) =
            (self.resistance.trace() * dt > 1.0).then(|| self.resistance.try_symmetric_eigen(1e-12, 200)).flatten()
        {
            let eased =
                modes.eigenvectors.tr_mul(&net).zip_map(&modes.eigenvalues, |load, rate| load / (rate * dt).max(1.0));
            net = modes.eigenvectors * eased;
        }
        // Lift that is held for a step, while the motion turns, would add a little speed.
        if let Some(wind) = self.only_air.filter(|_| !self.is_wet) {
            let velocity = self.velocity_through(wind);
            let (reached, allowed) =
                (velocity + net * dt, (velocity + (self.steady + weight) * dt).norm().max(velocity.norm()));
            if reached.norm() > allowed {
                net = (reached * (allowed / reached.norm()) - velocity) / dt;
            }
        }
        self.unscaled(net - weight)
    }

    fn velocity_through(&self, wind: Vec3) -> Vector6<f64> {
        let linear = (self.body.linvel() - wind).as_dvec3() * self.root_mass;
        let angular = (self.principal_axes.transpose() * self.body.angvel()).as_dvec3() * self.root_inertia;
        Vector6::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z)
    }

    fn unscaled(&self, load: Vector6<f64>) -> (Vec3, Vec3) {
        let (force, torque) = (DVec3::from_slice(&load.as_slice()[..3]), DVec3::from_slice(&load.as_slice()[3..]));
        ((force * self.root_mass).as_vec3(), self.principal_axes * (torque * self.root_inertia).as_vec3())
    }
}
