//! The sliders of the driven vehicle's seat and wheels.

use egui::Ui;
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Part, VehicleSeat, WheelConstraint};
use skidpad_core::{InstanceId, MemberId, Prop, Property};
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
const TYRES: [Tunable; 1] = [(Part::friction, 0.0, 3.0)];
const NOTE: &str = "changes last for this run";

#[derive(Default)]
pub struct Properties {
    /// For each that the panel has changed, what it was before and what the panel made it.
    changed: FxHashMap<(InstanceId, MemberId), (f64, f64)>,
    /// Whether a slider was in hand in the last frame, and is in this one.
    pub is_held: bool,
    pub is_held_now: bool,
    pub written: Vec<(InstanceId, &'static Property, f64)>,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, engine: &mut Engine, subject: &Subject) {
        let tree = engine.tree();
        let Some(seat) = subject.driving_seat(&tree) else { return };
        let axles = subject.wheels(&tree);
        let tyres: Vec<_> = axles.iter().filter_map(|&axle| Some(tree.joint_ends(axle)?[1].1)).collect();
        drop(tree);
        heading(ui, "Seat", NOTE);
        SEAT.into_iter()
            .filter(|(prop, ..)| axles.is_empty() || prop.id != VehicleSeat::turnSpeed)
            .for_each(|tunable| self.row(ui, engine, &[seat], tunable));
        if !axles.is_empty() {
            heading(ui, "Wheels", NOTE);
            AXLES.into_iter().for_each(|tunable| self.row(ui, engine, &axles, tunable));
            TYRES.into_iter().for_each(|tunable| self.row(ui, engine, &tyres, tunable));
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
                self.written.push((id, property, value));
            }
        }
    }
}
