//! What a player tunes a vehicle with: the sliders, the plots and the lab.

mod lab;
mod laps;
mod plots;
mod tuning;
mod tyres;

use egui::Ui;
use skidpad_engine::Engine;

pub use tuning::{Numbers, Tuner, tunings_of};

use crate::view::Subject;

#[derive(Default)]
pub struct Tools {
    pub tuning: tuning::Tuning,
    pub lab: lab::Lab,
    pub tyres: tyres::Tyres,
    plots: plots::Plots,
    laps: laps::Laps,
    page: Page,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Plots,
    Tyres,
    Laps,
}

impl Tools {
    /// Must be called after every tick.
    pub fn after_tick(&mut self, engine: &Engine, subject: &Subject) {
        let readings = plots::readings(engine, subject);
        let seat = subject.driving_seat(&engine.tree());
        self.tyres.after_tick(engine, seat);
        self.laps.after_tick(engine, seat);
        self.plots.forget_last(engine.rewound_ticks());
        self.plots.add(&readings);
        self.lab.logbook.after_tick(engine, subject, &readings);
    }

    /// In a race they are the race's, with the ghost's beneath.
    pub fn show_plots(&mut self, ui: &mut Ui, engine: &Engine, subject: &Subject) {
        if let Some(race) = &self.lab.race {
            return race.plots.show(ui, 0, Some(&race.ghost_plots));
        }
        ui.horizontal(|ui| {
            for page in [Page::Plots, Page::Tyres, Page::Laps] {
                ui.selectable_value(&mut self.page, page, format!("{page:?}"));
            }
        });
        let seat = subject.driving_seat(&engine.tree());
        match self.page {
            Page::Plots => self.plots.show(ui, engine.looking_back(), None),
            Page::Tyres => {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.tyres.show(ui, engine, seat));
            }
            Page::Laps => self.laps.show(ui),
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
        egui::Panel::left("plots")
            .frame(frame)
            .default_size(250.0)
            .min_size(160.0)
            .show(ui, |ui| self.show_plots(ui, engine, subject));
    }
}
