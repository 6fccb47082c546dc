//! The sliders of the driven vehicle's seat, wheels, tyres and engine.

use egui::Ui;
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Drivetrain, Part, Tyre, VehicleSeat, WheelConstraint};
use skidpad_core::{Class, InstanceId, MemberId, Prop, Property, Value};
use skidpad_engine::Engine;

use super::heading;
use super::row::Row;
use crate::view::Subject;

/// A property, and the ends of its slider for all but unusual vehicles.
type Tunable = (Prop<f64>, f64, f64);

const SEAT: [Tunable; 3] =
    [(VehicleSeat::maxSpeed, 0.0, 100.0), (VehicleSeat::torque, 0.0, 40.0), (VehicleSeat::turnSpeed, 0.0, 4.0)];
const AXLES: [Tunable; 5] = [
    (WheelConstraint::suspensionFrequency, 0.5, 10.0),
    (WheelConstraint::suspensionDamping, 0.0, 2.0),
    (WheelConstraint::upperLimit, 0.0, 1.0),
    (WheelConstraint::lowerLimit, -1.0, 0.0),
    (WheelConstraint::steerSpeed, 0.0, 720.0),
];
const RIGID_WHEELS: [Tunable; 1] = [(Part::friction, 0.0, 3.0)];
const TYRED_AXLES: [Tunable; 1] = [(WheelConstraint::reboundRatio, 0.0, 4.0)];
const TYRES: [Tunable; 6] = [
    (Tyre::grip, 0.0, 3.0),
    (Tyre::forwardGrip, 0.0, 2.0),
    (Tyre::peakSlipAngle, 1.0, 25.0),
    (Tyre::slideGrip, 0.0, 1.0),
    (Tyre::loadSensitivity, 0.0, 0.5),
    (Tyre::relaxation, 0.0, 5.0),
];
const DRIVETRAIN: [Tunable; 6] = [
    (Drivetrain::maxTorque, 0.0, 1.0),
    (Drivetrain::finalDrive, 1.0, 8.0),
    (Drivetrain::engineBraking, 0.0, 0.5),
    (Drivetrain::frontShare, 0.0, 1.0),
    (Drivetrain::frontLock, 0.0, 1.0),
    (Drivetrain::rearLock, 0.0, 1.0),
];
/// The tag of what the Racer script adds to a vehicle.
const FITTED: &str = "Fitted";

#[derive(Default)]
pub struct Properties {
    /// For each that the panel has changed, what it was before and what the panel made it.
    changed: FxHashMap<(InstanceId, MemberId), (f64, f64)>,
    /// Whether a slider was in hand in the last frame, and is in this one.
    pub is_held: bool,
    pub is_held_now: bool,
    pub written: Vec<(InstanceId, &'static Property, Value)>,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, engine: &mut Engine, subject: &Subject, note: &str) {
        let tree = engine.tree();
        let Some(seat) = subject.driving_seat(&tree) else { return };
        let axles = subject.wheels(&tree);
        let tyre_in = |axle| tree.children(axle).find(|&child| tree.class(child) == Class::Tyre);
        let (tyred, rigid): (Vec<_>, Vec<_>) = axles.iter().partition(|&&axle| tyre_in(axle).is_some());
        let rigid = Vec::from_iter(rigid.into_iter().filter_map(|axle| Some(tree.joint_ends(axle)?[1].1)));
        // What a controller has added follows its own numbers.
        let is_builders = |&id: &InstanceId| !tree.has_tag(id, FITTED);
        let tyres = Vec::from_iter(tyred.iter().filter_map(|&axle| tyre_in(axle)).filter(is_builders));
        let drivetrain = subject.drivetrain.filter(|&id| tree.is_alive(id));
        let is_unused = |prop: Prop<f64>| {
            (prop.id == VehicleSeat::turnSpeed && !axles.is_empty())
                || (prop.id == VehicleSeat::torque && drivetrain.is_some())
        };
        let seat_numbers = Vec::from_iter(SEAT.into_iter().filter(|(prop, ..)| !is_unused(*prop)));
        let drivetrain = Vec::from_iter(drivetrain.filter(is_builders));
        drop(tree);
        let groups: [(_, &[_], &[_]); 6] = [
            (Some("Seat"), &[seat], &seat_numbers),
            (Some("Wheels"), &axles, &AXLES),
            (None, &tyred, &TYRED_AXLES),
            (None, &rigid, &RIGID_WHEELS),
            (Some("Tyres"), &tyres, &TYRES),
            (Some("Drivetrain"), &drivetrain, &DRIVETRAIN),
        ];
        for (title, instances, tunables) in groups.into_iter().filter(|(_, instances, _)| !instances.is_empty()) {
            if let Some(title) = title {
                heading(ui, title, note);
            }
            for &tunable in tunables {
                self.row(ui, engine, instances, tunable);
            }
        }
    }

    fn original(&self, engine: &Engine, id: InstanceId, prop: Prop<f64>) -> f64 {
        let value = engine.tree().get(id, prop);
        self.changed.get(&(id, prop.id)).filter(|(_, made)| *made == value).map_or(value, |(before, _)| *before)
    }

    /// Shows the first instance's value and writes to them all. Reset gives each its own value back.
    fn row(&mut self, ui: &mut Ui, engine: &mut Engine, instances: &[InstanceId], (prop, low, high): Tunable) {
        let (Some(&first), Some(property)) = (instances.first(), prop.id.property()) else { return };
        let (current, original) = (engine.tree().get(first, prop), self.original(engine, first, prop));
        let reach = (1.5 * original).clamp(-1e6, 1e6);
        let row = Row { name: property.name, help: property.help, range: low.min(reach)..=high.max(reach), original };
        let edit = ui.push_id(property.name, |ui| row.show(ui, current)).inner;
        self.is_held_now |= edit.is_held;
        let Some(value) = edit.value else { return };
        for &id in instances {
            let own = self.original(engine, id, prop);
            let value = if value == original { own } else { value };
            if engine.write(id, property, value.into()).is_ok() {
                self.changed.insert((id, prop.id), (own, value));
                self.written.push((id, property, value.into()));
            }
        }
    }
}
