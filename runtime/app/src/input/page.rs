//! The Controls page, of an exported game's menu and of the editor.

use egui::{Button, Color32, Grid, ProgressBar, RichText, Slider, Ui};
use skidpad_core::roblox::pascal_case;

use super::bindings::{Bindings, CONTROLS, Control, GEARS};
use super::devices::Devices;
use super::learning::Learning;
use super::pads::{PadState, is_button};

const LIVE: Color32 = Color32::from_rgb(255, 176, 46);

fn bar(ui: &mut Ui, share: f32) {
    ui.add(ProgressBar::new(share).desired_width(70.0).desired_height(8.0).corner_radius(2).fill(if share > 0.0 {
        LIVE
    } else {
        Color32::TRANSPARENT
    }));
}

fn level_of(control: Control, pad: &PadState) -> f32 {
    match control {
        Control::SteerLeft => -pad.right,
        Control::SteerRight => pad.right,
        Control::Accelerator => pad.accelerator,
        Control::Brake => pad.brake,
        Control::Clutch => pad.clutch,
        Control::Handbrake => pad.handbrake.max(pad.jump.into()),
        Control::ShiftUp => pad.shift,
        Control::ShiftDown => -pad.shift,
        Control::RudderLeft => -pad.rudder,
        Control::RudderRight => pad.rudder,
        Control::Lever => pad.lever.unwrap_or(0.0),
        Control::Recover => pad.recover.into(),
        Control::Interact => pad.interact.into(),
        gate => GEARS.iter().any(|&(own, gear)| own == gate && pad.gear == Some(gear)).into(),
    }
}

impl Devices {
    /// A question that nobody can see must not take the next press.
    pub fn hide(&mut self) {
        self.learning = None;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.ctx().request_repaint();
        ui.allocate_ui(egui::vec2(ui.available_width(), 44.0), |ui| {
            ui.set_min_height(44.0);
            self.question(ui);
        });
        Grid::new("controls").spacing([10.0, 4.0]).show(ui, |ui| {
            CONTROLS.into_iter().for_each(|(control, name, keys)| self.row(ui, control, name, keys));
        });
        ui.collapsing("Gear shifter", |ui| {
            Grid::new("gears")
                .spacing([10.0, 4.0])
                .show(ui, |ui| GEARS.into_iter().for_each(|(gate, _)| self.row(ui, gate, &format!("{gate:?}"), &[])));
        });
        ui.collapsing("Wheel", |ui| {
            let wheel = &mut self.bindings.wheel;
            ui.add(
                Slider::new(&mut wheel.range, 180.0..=2520.0)
                    .step_by(10.0)
                    .suffix("°")
                    .text("Stop to stop, as its driver has it"),
            );
            ui.add(
                Slider::new(&mut wheel.rotation, 90.0..=1080.0)
                    .step_by(10.0)
                    .suffix("°")
                    .text("Lock to lock in the game"),
            );
            ui.add(Slider::new(&mut wheel.force, -1.0..=1.0).text("Force. Under 0 reverses it"));
        });
        self.live_inputs(ui);
        if ui.add_enabled(self.bindings != Bindings::default(), Button::new("Reset all")).clicked() {
            self.bindings = Bindings::default();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.save();
        }
    }

    fn question(&mut self, ui: &mut Ui) {
        let Some(learning) = &self.learning else {
            ui.label("To change a control, click its Set button and press what you want to use.");
            return;
        };
        let (control, axis) = (learning.control, learning.axis());
        ui.colored_label(LIVE, "Press a key or a button. Or move an axis all the way, let it go, and click Done.");
        ui.horizontal(|ui| {
            if ui.button("Cancel").clicked() {
                self.learning = None;
            }
            let is_done = ui.add_enabled(axis.is_some(), Button::new("Done")).clicked();
            if let Some(axis) = axis {
                ui.label(format!("{}: {}", axis.device, axis.input));
                if is_done {
                    self.bind(control, axis);
                }
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, control: Control, name: &str, usual: &[&str]) {
        let Bindings { keys, inputs, .. } = &self.bindings;
        let is_key_down = usual.iter().any(|usual| keys.stands_for(usual, |key| self.held.contains(&key)));
        let free = usual.iter().copied().filter(|usual| keys.0.values().all(|key| key != usual));
        let mut names =
            keys.0.get(&control).map_or_else(|| Vec::from_iter(free.map(pascal_case)), |key| vec![pascal_case(key)]);
        names.extend(
            inputs
                .get(&control)
                .map(|binding| format!("{} of {}", binding.input, String::from_iter(binding.device.chars().take(20)))),
        );
        let is_bound = keys.0.contains_key(&control) || inputs.contains_key(&control);

        ui.label(name);
        bar(ui, level_of(control, &self.state()).max(is_key_down.into()));
        let is_asked = self.learning.as_ref().is_some_and(|learning| learning.control == control);
        let set = ui.add(Button::new("Set").selected(is_asked));
        set.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Set {name}")));
        if set.clicked() {
            self.learning = Some(Learning::new(control));
        }
        ui.horizontal(|ui| {
            ui.label(names.join(", "));
            if is_bound && ui.small_button("×").on_hover_text("Back to the usual").clicked() {
                self.bindings.keys.0.remove(&control);
                self.bindings.inputs.remove(&control);
            }
        });
        ui.end_row();
    }

    fn live_inputs(&self, ui: &mut Ui) {
        if self.readings.is_empty() {
            ui.weak("No pad, wheel or joystick is plugged in.");
        }
        for reading in &self.readings {
            ui.label(RichText::new(&reading.name).strong());
            ui.horizontal_wrapped(|ui| {
                for (input, &value) in reading.inputs.iter().filter(|(input, _)| !is_button(input)) {
                    ui.label(input);
                    bar(ui, value);
                }
            });
            let down = reading.inputs.iter().filter(|(input, value)| is_button(input) && **value > 0.5);
            ui.weak(format!("Down: {}", Vec::from_iter(down.map(|(input, _)| input.as_str())).join(", ")));
        }
    }
}
