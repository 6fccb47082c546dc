//! What a player tunes a vehicle with: the sliders, the plots and the lab.

mod lab;
mod plots;
mod tuning;

use egui::Ui;
use skidpad_engine::Engine;

pub use tuning::{Numbers, Tuner, tunings_of};

use crate::view::Subject;

#[derive(Default)]
pub struct Tools {
    pub tuning: tuning::Tuning,
    pub lab: lab::Lab,
    plots: plots::Plots,
}

impl Tools {
    /// Must be called after every tick.
    pub fn after_tick(&mut self, engine: &Engine, subject: &Subject) {
        let readings = plots::readings(engine, subject);
        self.plots.add(&readings);
        self.lab.logbook.after_tick(engine, subject, &readings);
    }

    /// In a race they are the race's, with the ghost's beneath.
    pub fn show_plots(&self, ui: &mut Ui) {
        match &self.lab.race {
            Some(race) => race.plots.show(ui, Some(&race.ghost_plots)),
            None => self.plots.show(ui, None),
        }
    }

    /// The sliders on the right of a window and the plots on its left, if they are open.
    pub fn show_panels(&mut self, ui: &mut Ui, engine: &mut Engine, subject: &Subject) {
        if !self.tuning.is_open {
            return;
        }
        let frame = egui::Frame::new().fill(egui::Color32::from_rgba_premultiplied(17, 19, 24, 238)).inner_margin(12);
        ui.visuals_mut().selection.bg_fill = crate::view::ACCENT.gamma_multiply(0.8);
        ui.visuals_mut().widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(165);
        ui.style_mut().interaction.selectable_labels = false;
        let sliders = egui::Panel::right("sliders").frame(frame).default_size(340.0).min_size(260.0);
        sliders.show(ui, |ui| self.tuning.sliders(ui, engine, subject));
        egui::Panel::left("plots").frame(frame).default_size(250.0).min_size(160.0).show(ui, |ui| self.show_plots(ui));
    }
}
