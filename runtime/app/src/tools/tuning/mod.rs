//! The tuning panel's sliders.

mod numbers;
mod properties;
mod row;
#[cfg(test)]
mod tests;

use egui::{Align, Color32, Layout, RichText, ScrollArea, Ui};
use skidpad_core::classes::Script;
use skidpad_core::{InstanceId, Property, Value};
use skidpad_engine::{Engine, TunableFile};

pub use numbers::{Numbers, Tuner, tunings_of};

use super::lab::{Comparison, Searching};
use crate::input::Action;
use crate::view::{ACCENT, Subject};

/// In a shorter panel, the measured figures start folded away.
const ROOM_FOR_FIGURES: f32 = 500.0;

#[derive(Default)]
pub struct Tuning {
    pub is_open: bool,
    /// Whether changes to properties can outlast the run, as they can in the editor.
    pub can_keep: bool,
    /// What a button has asked for, until it is taken.
    pub asked: Option<Action>,
    comparison: Comparison,
    searching: Searching,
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

/// Whether it is run only inside Models, as another vehicle's controller is.
fn is_of_a_model(engine: &Engine, file: &TunableFile) -> bool {
    let (scripts, tree) = (engine.scripts_running(&file.path, None), engine.tree());
    !scripts.is_empty()
        && scripts.iter().all(|&script| tree.ancestor_of_class(script, skidpad_core::Class::Model).is_some())
}

impl Tuning {
    /// Whether no slider is in hand.
    pub fn is_settled(&self) -> bool {
        self.numbers.is_settled() && !self.properties.is_held
    }

    /// Must follow every frame.
    pub fn apply(&mut self, engine: &mut Engine) {
        self.numbers.apply(engine);
        self.properties.is_held = std::mem::take(&mut self.properties.is_held_now);
    }

    /// The properties that sliders have written since the last call.
    pub fn take_writes(&mut self) -> Vec<(InstanceId, &'static Property, Value)> {
        let tuning = |(script, tuning): (_, skidpad_core::NumberMap)| {
            Some((script, Script::tuning.id.property()?, tuning.into()))
        };
        self.properties.written.drain(..).chain(self.numbers.written.drain(..).filter_map(tuning)).collect()
    }

    pub fn sliders(&mut self, ui: &mut Ui, engine: &mut Engine, subject: &Subject) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Tuning").size(18.0).color(Color32::WHITE));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let buttons = [
                    (Action::Restart, "Restart", "Starts the place afresh"),
                    (Action::Loop, "Loop", "Repeats your last seconds, with each change as you make it"),
                    (Action::Ghost, "Ghost", "Replays your last drive with these numbers, beside its ghost"),
                ];
                for (action, label, help) in buttons {
                    if ui.button(label).on_hover_text(format!("{help} ({})", action.key())).clicked() {
                        self.asked = Some(action);
                    }
                }
            });
        });
        if let Some(failure) = &self.numbers.failure {
            ui.colored_label(Color32::from_rgb(255, 130, 120), failure);
        }
        let seat = subject.driving_seat(&engine.tree());
        if let Some(seat) = seat {
            // Under the sliders, and of a fixed height, so that they come first and never move.
            let is_open = ui.available_height() > ROOM_FOR_FIGURES;
            egui::Panel::bottom("measured").resizable(false).frame(egui::Frame::NONE).show(ui, |ui| {
                egui::CollapsingHeader::new("Measured")
                    .default_open(is_open)
                    .show_unindented(ui, |ui| self.comparison.show(ui, engine, seat));
            });
        }
        let vehicle = subject.model(&engine.tree());
        let (own, others): (Vec<_>, Vec<_>) =
            engine.tunable_files(vehicle).into_iter().partition(|file| file.is_of_vehicle);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 10.0);
            if let Some(seat) = seat {
                ui.collapsing("Find the best", |ui| {
                    let (files, figures) = (
                        Vec::from_iter(own.iter().chain(others.iter().filter(|file| !is_of_a_model(engine, file)))),
                        self.comparison.figures().collect(),
                    );
                    self.numbers.proposed.extend(self.searching.show(ui, engine, seat, &files, figures));
                });
            }
            let mut show_files = |ui: &mut Ui, engine: &Engine, files: &[TunableFile]| {
                for file in files {
                    let scripts = engine.scripts_running(&file.path, vehicle);
                    self.numbers.show(ui, file, &tunings_of(&engine.tree(), scripts));
                }
            };
            show_files(ui, engine, &own);
            self.properties.show(
                ui,
                engine,
                subject,
                if self.can_keep { "Stop offers to keep changes" } else { "changes last for this run" },
            );
            show_files(ui, engine, &others);
            if own.is_empty() && others.is_empty() {
                ui.add_space(10.0);
                ui.label("A line such as this, at the top level of a script, gets a slider here:");
                ui.code("local GRIP = 1.2 -- Its help. 0..3");
            }
        });
    }
}
