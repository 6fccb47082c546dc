//! The devices that are plugged in, read through the user's bindings.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use skidpad_core::InstanceId;
use skidpad_core::classes::SpringCurve;

use super::bindings::{Binding, Bindings, Control, GEARS};
use super::learning::Learning;
use super::pads::{Kind, PEDAL_DEAD_ZONE, PadState, Reading, STICK_DEAD_ZONE, SystemPads, WHEEL_DEAD_ZONE, beyond};
use crate::session::{Kept, user_file};

const VERSION: u32 = 1;

/// The game and the Controls page both hold them.
pub type SharedDevices = Rc<RefCell<Devices>>;

#[derive(Default)]
pub struct Devices {
    pub bindings: Bindings,
    pub(super) readings: Vec<Reading>,
    /// The keys that are down.
    pub(super) held: Vec<&'static str>,
    pub(super) learning: Option<Learning>,
    /// Each bound input's last reading, and those that have ever changed. Some pedals read nothing true until then.
    last: Vec<(Control, f32)>,
    moved: BTreeSet<Control>,
    kept: Kept,
    saved: Bindings,
}

impl Devices {
    pub fn kept_in(file: &Path) -> Self {
        let (kept, bindings) = Kept::open::<Bindings>(file, VERSION);
        Self { kept, saved: bindings.clone(), bindings, ..Self::default() }
    }

    pub(super) fn save(&mut self) {
        if self.saved != self.bindings {
            self.saved = self.bindings.clone();
            self.kept.save(&self.saved);
        }
    }

    /// Tells it which keys are down. A new one is the answer to a question of the Controls page.
    pub fn hold(&mut self, keys: impl Iterator<Item = &'static str>) {
        let before = std::mem::replace(&mut self.held, keys.collect());
        let Some(&key) = self.held.iter().find(|key| !before.contains(key)) else { return };
        let takes_keys =
            |control| super::bindings::CONTROLS.iter().any(|(own, _, keys)| *own == control && !keys.is_empty());
        if let Some(learning) = self
            .learning
            .take_if(|learning| takes_keys(learning.control) || key == "escape")
            .filter(|_| key != "escape")
        {
            self.bindings.keys.0.retain(|_, other| other != key);
            self.bindings.keys.0.insert(learning.control, key.to_owned());
        }
    }

    pub(super) fn bind(&mut self, control: Control, mut binding: Binding) {
        let is_centred = (binding.rest - 0.5).abs() < 0.2;
        let is_wheel =
            self.readings.iter().any(|reading| reading.name == binding.device && reading.kind == Kind::Wheel);
        // How far a wheel turns is a setting, so only the direction is learnt.
        if is_centred && is_wheel && matches!(control, Control::SteerLeft | Control::SteerRight) {
            (binding.rest, binding.full) = (0.5, f32::from(binding.full > binding.rest));
        }
        let is_same_way = |other: &Binding| {
            other.device == binding.device
                && other.input == binding.input
                && (other.full > other.rest) == (binding.full > binding.rest)
        };
        self.bindings.inputs.retain(|_, other| !is_same_way(other));
        if let Some(opposite) = control.opposite().filter(|_| is_centred) {
            self.bindings.inputs.insert(
                opposite,
                Binding { full: (2.0 * binding.rest - binding.full).clamp(0.0, 1.0), ..binding.clone() },
            );
        }
        self.bindings.inputs.insert(control, binding);
        self.moved.extend([control].into_iter().chain(control.opposite()));
        self.learning = None;
    }

    fn reading_of(&self, control: Control) -> Option<(&Binding, Kind, f32)> {
        let binding = self.bindings.inputs.get(&control)?;
        let mut devices = self.readings.iter().filter(|reading| reading.name == binding.device);
        devices.find_map(|device| Some((binding, device.kind, *device.inputs.get(&binding.input)?)))
    }

    pub(super) fn take(&mut self, readings: Vec<Reading>) {
        self.readings = readings;
        let now = Vec::from_iter(
            self.bindings.inputs.keys().filter_map(|&control| Some((control, self.reading_of(control)?.2))),
        );
        self.moved.retain(|control| now.iter().any(|(other, _)| other == control));
        let has_moved = |(control, reading): &&(Control, f32)| {
            self.last.iter().any(|(other, last)| other == control && last != reading)
        };
        self.moved.extend(Vec::from_iter(now.iter().filter(has_moved).map(|(control, _)| *control)));
        self.last = now;
        if let Some((control, button)) =
            self.learning.as_mut().and_then(|learning| Some((learning.control, learning.watch(&self.readings)?)))
        {
            self.bind(control, button);
        }
    }

    /// From 0 to 1. Nothing unless it is bound to a device that is plugged in.
    fn press(&self, control: Control) -> Option<f32> {
        let (binding, kind, reading) = self.reading_of(control)?;
        let is_trusted = self.moved.contains(&control) || super::pads::is_button(&binding.input);
        let press = if is_trusted { binding.press_at(reading) } else { 0.0 };
        Some(match (control, kind) {
            (Control::SteerLeft | Control::SteerRight, Kind::Wheel) => {
                beyond(WHEEL_DEAD_ZONE, press / self.bindings.wheel.lock())
            }
            (_, Kind::Gamepad) if control.opposite().is_some() => beyond(STICK_DEAD_ZONE, press),
            _ => beyond(PEDAL_DEAD_ZONE, press),
        })
    }

    /// What all the devices ask for together.
    pub fn state(&self) -> PadState {
        let press = |control| self.press(control).unwrap_or(0.0);
        let shifter = Vec::from_iter(GEARS.iter().filter_map(|&(gate, gear)| Some((self.press(gate)?, gear))));
        let steering = self.reading_of(Control::SteerRight).map(|(binding, ..)| &binding.device);
        let bound = PadState {
            forward: press(Control::Accelerator) - press(Control::Brake),
            right: press(Control::SteerRight) - press(Control::SteerLeft),
            accelerator: press(Control::Accelerator),
            brake: press(Control::Brake),
            clutch: press(Control::Clutch),
            handbrake: press(Control::Handbrake),
            shift: press(Control::ShiftUp) - press(Control::ShiftDown),
            rudder: press(Control::RudderRight) - press(Control::RudderLeft),
            lever: self.press(Control::Lever).filter(|_| self.moved.contains(&Control::Lever)),
            recover: press(Control::Recover) > 0.5,
            interact: press(Control::Interact) > 0.5,
            gear: (!shifter.is_empty())
                .then(|| shifter.iter().find(|(press, _)| *press > 0.5).map_or(0, |(_, gear)| *gear)),
            has_force_feedback: self
                .readings
                .iter()
                .any(|reading| Some(&reading.name) == steering && reading.usual.has_force_feedback),
            ..PadState::default()
        };
        self.readings.iter().map(|reading| self.usual_of(reading)).fold(bound, PadState::with)
    }

    /// Once the user has bound a wheel's or joystick's pedals, what was guessed of its other axes is no longer trusted.
    fn usual_of(&self, reading: &Reading) -> PadState {
        let is_bound =
            |control| self.bindings.inputs.get(&control).is_some_and(|binding| binding.device == reading.name);
        let mut usual = reading.usual;
        if reading.kind != Kind::Gamepad && [Control::Accelerator, Control::Brake].into_iter().any(is_bound) {
            (usual.forward, usual.accelerator, usual.brake, usual.clutch, usual.rudder, usual.lever) =
                (0.0, 0.0, 0.0, 0.0, 0.0, None);
        }
        usual
    }
}

/// Gamepads, wheels, pedals, shifters and joysticks.
pub struct Pads {
    system: SystemPads,
    pub devices: SharedDevices,
}

impl Pads {
    pub fn new() -> Self {
        let devices = user_file("controls.json").map(|file| Devices::kept_in(&file)).unwrap_or_default();
        Self { system: SystemPads::new(), devices: Rc::new(RefCell::new(devices)) }
    }

    /// Nothing is driven while the Controls page waits for a press.
    pub fn read(&mut self) -> PadState {
        let mut devices = self.devices.borrow_mut();
        let readings = self.system.read(&devices.bindings);
        devices.take(readings);
        if devices.learning.is_some() { PadState::default() } else { devices.state() }
    }

    /// Has each force-feedback device play these effects and that steady force, and nothing else.
    pub fn play(&mut self, effects: &[(InstanceId, SpringCurve)], force: impl FnOnce() -> Option<f64>) {
        self.system.play(effects, force, self.devices.borrow().bindings.wheel);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(name: &str, kind: Kind, inputs: &[(&str, f32)]) -> Reading {
        Reading {
            name: name.into(),
            kind,
            inputs: inputs.iter().map(|&(input, value)| (input.to_owned(), value)).collect(),
            usual: PadState::default(),
        }
    }

    /// Binds `control` to whatever goes through those readings.
    fn teach(devices: &mut Devices, control: Control, readings: impl IntoIterator<Item = Reading>) {
        devices.learning = Some(Learning::new(control));
        readings.into_iter().for_each(|reading| devices.take(vec![reading]));
        if let Some(axis) = devices.learning.as_ref().and_then(Learning::axis) {
            devices.bind(control, axis);
        }
    }

    #[test]
    fn a_pedal_that_rests_at_its_top_and_lies_at_first_is_learnt_and_saved() {
        let folder = tempfile::tempdir().unwrap();
        let (file, pedals) = (folder.path().join("controls.json"), |y| {
            reading("Pedals", Kind::Other, &[("X", 0.5 + y / 100.0), ("Y", y)])
        });
        let mut devices = Devices::kept_in(&file);
        teach(&mut devices, Control::Brake, [0.0, 0.85, 0.3, 0.1, 0.6, 0.9].map(pedals));
        devices.save();

        let mut devices = Devices::kept_in(&file);
        let brakes = [0.0, 0.9, 0.484, 0.1].map(|y| {
            devices.take(vec![pedals(y)]);
            (devices.state().brake * 100.0).round()
        });
        assert_eq!(brakes, [0.0, 0.0, 50.0, 100.0]);
    }

    #[test]
    fn a_wheel_steers_both_ways_from_one_turn_and_reaches_lock_at_its_rotation() {
        let (mut devices, wheel) = (Devices::default(), |x| reading("Wheel", Kind::Wheel, &[("X", x)]));
        teach(&mut devices, Control::SteerRight, [0.5, 0.45, 0.3, 0.49].map(wheel));
        devices.bindings.wheel.rotation = 450.0;
        let steering = [0.25, 0.5, 0.625].map(|x| {
            devices.take(vec![wheel(x)]);
            (devices.state().right * 10.0).round()
        });
        assert_eq!(steering, [10.0, 0.0, -5.0]);
    }

    #[test]
    fn a_shifter_gives_its_gate_or_neutral() {
        let (mut devices, shifter) =
            (Devices::default(), |down| reading("Shifter", Kind::Other, &[("Button 3", down)]));
        assert_eq!(devices.state().gear, None);
        teach(&mut devices, Control::Third, [0.0, 1.0].map(shifter));
        assert_eq!(devices.state().gear, Some(3));
        devices.take(vec![shifter(0.0)]);
        assert_eq!(devices.state().gear, Some(0));
    }

    #[test]
    fn a_bound_key_takes_over_and_loses_its_own_job() {
        let mut devices = Devices { learning: Some(Learning::new(Control::Handbrake)), ..Devices::default() };
        devices.hold(["e"].into_iter());
        let works = |usual, down| devices.bindings.keys.stands_for(usual, |key| key == down);
        assert_eq!(
            [works("space", "e"), works("space", "space"), works("e", "e"), works("w", "w")],
            [true, false, false, true]
        );
    }

    #[test]
    fn the_first_format_opens_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (file, first) =
            (folder.path().join("controls.json"), include_str!("../../../../tests/formats/controls-1.json"));
        std::fs::write(&file, first).unwrap();
        let Bindings { keys, inputs, wheel } = Devices::kept_in(&file).bindings;
        assert_eq!((&*keys.0[&Control::Handbrake], inputs[&Control::Brake].rest, wheel.rotation), ("b", 1.0, 540.0));

        let newer = first.replace("\"version\": 1", "\"version\": 2");
        std::fs::write(&file, &newer).unwrap();
        let mut devices = Devices::kept_in(&file);
        devices.bindings.wheel.force = 0.1;
        devices.save();
        assert_eq!(std::fs::read_to_string(&file).unwrap(), newer);
    }
}
