//! Following writes to WheelConstraints, Tyres and Drivetrains.

use std::f32::consts::TAU;

use skidpad_core::classes::{Drivetrain as DrivetrainClass, WheelConstraint};
use skidpad_core::{Change, Class, Diagnostic, Flag, InstanceId, MemberId, Tree, Value};

use super::RESTLESS_TICKS;
use super::drivetrain::{DrivetrainSettings, EngineSettings, GearboxSettings};
use crate::Physics;

/// Radians a second in a revolution a minute.
pub const RPM: f32 = TAU / 60.0;

const NEED_A_TYRE: [MemberId; 5] = [
    WheelConstraint::driveTorque.id,
    WheelConstraint::brakeTorque.id,
    WheelConstraint::antiLock.id,
    WheelConstraint::antiRoll.id,
    WheelConstraint::reboundRatio.id,
];
const SPRINGING: [MemberId; 6] = [
    WheelConstraint::suspensionFrequency.id,
    WheelConstraint::suspensionDamping.id,
    WheelConstraint::lowerLimit.id,
    WheelConstraint::upperLimit.id,
    WheelConstraint::antiRoll.id,
    WheelConstraint::reboundRatio.id,
];

#[derive(Default)]
pub struct Changes {
    tyres: Vec<InstanceId>,
    /// Each with whether more than its controls has changed.
    drivetrains: Vec<(InstanceId, bool)>,
}

impl super::Vehicles {
    #[inline]
    pub fn note(&mut self, tree: &Tree, change: &Change) {
        match *change {
            Change::Property { id, property } => match property.class {
                Class::Tyre => self.changes.tyres.extend(tree.parent(id)),
                Class::Drivetrain => self.changes.drivetrains.push((id, !property.has(Flag::Control))),
                Class::WheelConstraint if !self.places.contains_key(&id) => self.suspect(id, property),
                Class::WheelConstraint if SPRINGING.contains(&property) => _ = self.stale.insert(id),
                _ => {}
            },
            Change::Parent { id, old, new } if tree.is_a(id, Class::Tyre) => self
                .stale
                .extend(old.into_iter().chain(new).filter(|&parent| tree.is_a(parent, Class::WheelConstraint))),
            Change::Ancestry { id, .. } if tree.is_a(id, Class::Drivetrain) => _ = self.stale.insert(id),
            _ => {}
        }
    }

    fn suspect(&mut self, joint: InstanceId, property: MemberId) {
        if !self.has_warned && NEED_A_TYRE.contains(&property) {
            self.suspects.insert(joint, ());
        }
    }
}

pub fn read_drivetrain(tree: &Tree, id: InstanceId) -> DrivetrainSettings {
    let number = |property| tree.float(id, property).min(1e12);
    let numbers = |property| {
        let items: std::sync::Arc<[Value]> = tree.get(id, property);
        Vec::from_iter(items.iter().filter_map(Value::get::<f64>).map(|number| number as f32))
    };
    let mut settings = DrivetrainSettings {
        engine: EngineSettings::new(
            number(DrivetrainClass::maxTorque),
            numbers(DrivetrainClass::torqueCurve).into_iter(),
            [DrivetrainClass::idleRpm, DrivetrainClass::maxRpm].map(|revs| number(revs) * RPM),
            number(DrivetrainClass::engineInertia),
            number(DrivetrainClass::engineBraking),
        ),
        gearbox: GearboxSettings {
            ratios: numbers(DrivetrainClass::gears).into(),
            reverse_ratio: number(DrivetrainClass::reverseRatio),
            final_drive: number(DrivetrainClass::finalDrive),
            is_automatic: tree.get(id, DrivetrainClass::automatic),
            shift_time: number(DrivetrainClass::shiftTime),
        },
        efficiency: number(DrivetrainClass::efficiency),
        front_share: number(DrivetrainClass::frontShare),
        locks: [DrivetrainClass::frontLock, DrivetrainClass::rearLock, DrivetrainClass::centerLock].map(number),
        has_traction_control: tree.get(id, DrivetrainClass::tractionControl),
        ..DrivetrainSettings::default()
    };
    read_controls(tree, id, &mut settings);
    settings
}

fn read_controls(tree: &Tree, id: InstanceId, settings: &mut DrivetrainSettings) {
    settings.throttle = tree.float(id, DrivetrainClass::throttle);
    settings.clutch = tree.float(id, DrivetrainClass::clutch);
    settings.gear = tree.get(id, DrivetrainClass::gear).round() as i32;
}

impl Physics {
    /// Takes a WheelConstraint's new controls, and returns whether it has a Tyre.
    pub(crate) fn retune_tyred(&mut self, tree: &Tree, joint: InstanceId) -> bool {
        let is_alive = tree.is_alive(joint);
        self.vehicles.wheel_mut(joint).filter(|_| is_alive).map(|wheel| wheel.read_controls(tree)).is_some()
    }

    /// Must follow [`Physics::assemble_vehicles`].
    pub(crate) fn retune_vehicles(&mut self, tree: &Tree) {
        let vehicles = &mut self.vehicles;
        while let Some(joint) = vehicles.changes.tyres.pop() {
            if let Some(wheel) = vehicles.wheel_mut(joint) {
                wheel.read_tyre(tree);
            }
        }
        while let Some((id, is_whole)) = vehicles.changes.drivetrains.pop() {
            let Some(&(vehicle, index)) = vehicles.places.get(&id) else { continue };
            let vehicle = &mut vehicles.all[vehicle];
            let settings = &mut vehicle.drivetrains[index].1.settings;
            if is_whole {
                *settings = read_drivetrain(tree, id)
            } else {
                read_controls(tree, id, settings)
            }
            vehicle.restless_ticks = RESTLESS_TICKS;
        }
    }

    /// A warning, once in a run, about a wheel whose Tyre is missing or can do nothing.
    pub(crate) fn check_tyres(&mut self, tree: &Tree) -> Option<Diagnostic> {
        let suspects = std::mem::take(&mut self.vehicles.suspects);
        let fault = suspects
            .into_keys()
            .filter(|&id| self.joints.contains_key(&id) && self.vehicles.wheel(id).is_none())
            .find_map(|id| {
                if tree.children(id).any(|child| tree.class(child) == Class::Tyre) {
                    let cure = "its wheel must be loose, and have no other joint";
                    return Some(format!("{} cannot use its Tyre: {cure}", tree.full_name(id)));
                }
                let is_set = |member: &MemberId| {
                    member.property().is_some_and(|property| tree.read(id, property) != property.default)
                };
                let member = NEED_A_TYRE.into_iter().find(is_set)?;
                Some(format!(
                    "{}.{} does nothing without a Tyre; add one inside that WheelConstraint",
                    tree.full_name(id),
                    member.name()
                ))
            });
        fault.filter(|_| !std::mem::replace(&mut self.vehicles.has_warned, true)).map(Diagnostic::warning)
    }
}
