//! The live properties of Tyres and Drivetrains, and of WheelConstraints that have a Tyre.

use glam::Vec3;
use skidpad_core::classes::{Drivetrain as DrivetrainClass, Tyre};
use skidpad_core::{InstanceId, MemberId, Tree, Value};

use super::drivetrain::Drivetrain;
use super::settings::RPM;
use super::wheel::Wheel;
use crate::joints::WheelReadings;
use crate::{Physics, Readout};

/// A Tyre that is doing nothing reads as zero.
fn of_tyre<T: Default + Into<Value>>(
    physics: &Physics,
    tree: &Tree,
    tyre: InstanceId,
    read: impl Fn(&Wheel) -> T,
) -> Value {
    let wheel = tree.parent(tyre).and_then(|joint| physics.vehicles.wheel(joint));
    wheel.filter(|wheel| wheel.build.tyre == tyre).map(read).unwrap_or_default().into()
}

fn drivetrain(physics: &Physics, id: InstanceId) -> Option<&Drivetrain> {
    let &(vehicle, index) = physics.vehicles.places.get(&id)?;
    Some(&physics.vehicles.all[vehicle].drivetrains[index].1)
}

pub fn readout(property: MemberId) -> Option<Readout> {
    Some(match property {
        Tyre::slipAngle => |physics, tree, id| {
            of_tyre(physics, tree, id, |wheel| {
                (wheel.state.tread.slip.y.atan() * wheel.state.report.way).to_degrees() + 0.0
            })
        },
        Tyre::slipRatio => |physics, tree, id| {
            of_tyre(physics, tree, id, |wheel| wheel.state.tread.slip.x * wheel.state.report.way + 0.0)
        },
        Tyre::bestSlipAngle => {
            |physics, tree, id| of_tyre(physics, tree, id, |wheel| wheel.tyre.peak_slip.y.atan().to_degrees())
        }
        Tyre::gripUsed => {
            |physics, tree, id| of_tyre(physics, tree, id, |wheel| wheel.state.tread.grip_used(&wheel.tyre))
        }
        Tyre::material => |physics, tree, id| {
            of_tyre(physics, tree, id, |wheel| {
                wheel.state.report.material.map(|own| physics.landscape.materials.name(own))
            })
        },
        Tyre::force => |physics, tree, id| of_tyre(physics, tree, id, |wheel| wheel.state.report.force),
        Tyre::aligningTorque => {
            |physics, tree, id| of_tyre(physics, tree, id, |wheel| wheel.state.report.aligning_torque)
        }
        Tyre::contactPosition => |physics, tree, id| {
            of_tyre(physics, tree, id, |wheel| -> Vec3 {
                tree.world_frame(wheel.build.part).position + wheel.state.report.contact
            })
        },
        DrivetrainClass::rpm => |physics, tree, id| {
            let idle = tree.float(id, DrivetrainClass::idleRpm);
            drivetrain(physics, id).map_or(idle, |own| (own.spin.abs().max(own.settings.engine.idle)) / RPM).into()
        },
        DrivetrainClass::currentTorque => {
            |physics, _, id| drivetrain(physics, id).map_or(0.0, Drivetrain::useful_torque).into()
        }
        _ => return None,
    })
}

impl WheelReadings for Wheel {
    fn ground(&self) -> Option<InstanceId> {
        self.state.report.ground
    }

    fn travel(&self) -> f32 {
        self.position()
    }

    fn spin(&self) -> f32 {
        self.state.spin
    }

    fn steer(&self) -> f32 {
        self.state.steer
    }

    fn load(&self) -> f32 {
        self.state.report.load
    }

    fn slip(&self, _: &Tree) -> f32 {
        self.state.report.slide
    }
}

impl Physics {
    pub(crate) fn tyred_wheel(&self, joint: InstanceId) -> Option<&dyn WheelReadings> {
        self.vehicles.wheel(joint).map(|wheel| wheel as _)
    }
}
