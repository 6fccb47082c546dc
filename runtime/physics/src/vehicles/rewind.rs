//! What a vehicle carries over from one tick to the next.

use skidpad_core::classes::Drivetrain as DrivetrainClass;
use skidpad_core::{InstanceId, Tree};

use super::RESTLESS_TICKS;
use super::chassis::Twist;
use super::drivetrain::Running;
use super::wheel::State;
use crate::Physics;
use crate::rewind::{Momentum, Working};

/// Of all but its wheels.
#[derive(Clone)]
pub enum Kept {
    Drivetrain(Running),
    /// Its acceleration, and the part of that which was not foreseen.
    Chassis([Twist; 2], Momentum),
}

impl Physics {
    pub(crate) fn keep_vehicles(&self, mut take: impl FnMut(InstanceId, Working)) {
        for vehicle in self.vehicles.all.values().filter(|vehicle| vehicle.is_awake) {
            for wheel in &vehicle.wheels {
                take(wheel.build.joint, Working::Wheel(wheel.state));
            }
            for (id, drivetrain) in &vehicle.drivetrains {
                take(*id, Working::Vehicle(Kept::Drivetrain(drivetrain.running())));
            }
            for chassis in &vehicle.frame.bodies {
                if let Some((lead, momentum)) = Momentum::of(self, chassis.handle) {
                    take(lead, Working::Vehicle(Kept::Chassis([chassis.acceleration, chassis.unforeseen], momentum)));
                }
            }
        }
    }

    pub(crate) fn restore_wheel(&mut self, tree: &Tree, joint: InstanceId, mut state: State) {
        if let Some(wheel) = self.vehicles.wheel_mut(joint) {
            state.report.ground.take_if(|ground| !tree.in_world(*ground));
            wheel.state = state;
        }
    }

    pub(crate) fn restore_vehicle(&mut self, tree: &mut Tree, id: InstanceId, kept: Kept) {
        match kept {
            Kept::Drivetrain(running) => {
                let Some(&(vehicle, _)) = self.vehicles.places.get(&id) else { return };
                let vehicle = &mut self.vehicles.all[vehicle];
                vehicle.restless_ticks = RESTLESS_TICKS;
                if let Some((_, drivetrain)) = vehicle.drivetrains.iter_mut().find(|(own, _)| *own == id) {
                    tree.put(id, DrivetrainClass::gear, drivetrain.resume(running).into());
                }
            }
            Kept::Chassis([acceleration, unforeseen], momentum) => {
                momentum.restore(self, id);
                let Some(handle) = self.body_of(id).map(|body| body.handle) else { return };
                let Some(vehicle) = self.vehicle_on(handle) else { return };
                for chassis in
                    self.vehicles.all[vehicle].frame.bodies.iter_mut().filter(|chassis| chassis.handle == handle)
                {
                    (chassis.acceleration, chassis.unforeseen) = (acceleration, unforeseen);
                }
            }
        }
    }
}
