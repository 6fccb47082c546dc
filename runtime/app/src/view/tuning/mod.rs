//! The tuning panel: sliders on the right, and plots on the left.

mod numbers;
mod plots;
mod properties;
mod row;
#[cfg(test)]
mod tests;

use egui::{Align, Color32, Frame, Layout, Panel, RichText, ScrollArea, Ui};
use skidpad_core::{InstanceId, Property};
use skidpad_engine::Engine;

pub use numbers::Numbers;
pub use plots::{Plots, Reading, readings};

use super::hud::ACCENT;
use super::lab::Comparison;
use super::subject::Subject;

const BACKGROUND: Color32 = Color32::from_rgba_premultiplied(17, 19, 24, 238);

#[derive(Default)]
pub struct Tuning {
    pub is_open: bool,
    /// The Restart button was pressed.
    pub wants_restart: bool,
    pub wants_race: bool,
    comparison: Comparison,
    numbers: numbers::Numbers,
    properties: properties::Properties,
}

fn heading(ui: &mut Ui, title: &str, note: &str) {
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(15.0).color(ACCENT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(note).size(11.0)).truncate())
        });
    });
    ui.separator();
}

impl Tuning {
    /// Whether no slider is in hand.
    pub fn is_settled(&self) -> bool {
        self.numbers.is_settled() && !self.properties.is_held
    }

    pub(super) fn show(&mut self, ui: &mut Ui, engine: &mut Engine, subject: &Subject, plots: impl FnOnce(&mut Ui)) {
        if self.is_open {
            let frame = Frame::new().fill(BACKGROUND).inner_margin(12);
            ui.visuals_mut().selection.bg_fill = ACCENT.gamma_multiply(0.8);
            ui.visuals_mut().widgets.noninteractive.fg_stroke.color = Color32::from_gray(165);
            ui.style_mut().interaction.selectable_labels = false;
            Panel::right("sliders")
                .frame(frame)
                .default_size(340.0)
                .min_size(260.0)
                .show(ui, |ui| self.sliders(ui, engine, subject));
            Panel::left("plots").frame(frame).default_size(250.0).min_size(160.0).show(ui, plots);
        }
        self.apply(engine);
        self.take_writes();
    }

    /// Must follow every frame.
    pub fn apply(&mut self, engine: &mut Engine) {
        self.numbers.apply(engine);
        self.properties.is_held = std::mem::take(&mut self.properties.is_held_now);
    }

    /// The properties that sliders have written since the last call.
    pub fn take_writes(&mut self) -> Vec<(InstanceId, &'static Property, f64)> {
        std::mem::take(&mut self.properties.written)
    }

    pub(super) fn sliders(&mut self, ui: &mut Ui, engine: &mut Engine, subject: &Subject) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Tuning").size(18.0).color(Color32::WHITE));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.wants_restart |= ui.button("Restart").on_hover_text("Starts the place afresh").clicked();
                self.wants_race |= ui
                    .button("Ghost")
                    .on_hover_text("Replays your last drive with these numbers, beside its ghost (F8)")
                    .clicked();
            });
        });
        if let Some(failure) = &self.numbers.failure {
            ui.colored_label(Color32::from_rgb(255, 130, 120), failure);
        }
        let seat = subject.driving_seat(&engine.tree());
        if let Some(seat) = seat {
            egui::CollapsingHeader::new("Measured")
                .default_open(true)
                .show_unindented(ui, |ui| self.comparison.show(ui, engine, seat));
        }
        let vehicle = subject.model(&engine.tree());
        let (own, others): (Vec<_>, Vec<_>) =
            engine.tunable_files(vehicle).into_iter().partition(|file| file.is_of_vehicle);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 10.0);
            own.iter().for_each(|file| self.numbers.show(ui, file));
            self.properties.show(ui, engine, subject);
            others.iter().for_each(|file| self.numbers.show(ui, file));
            if own.is_empty() && others.is_empty() {
                ui.add_space(10.0);
                ui.label("A line such as this, at the top level of a script, gets a slider here:");
                ui.code("local GRIP = 1.2 -- Its help. 0..3");
            }
        });
    }
}
