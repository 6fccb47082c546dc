//! The vehicle's measured figures, before and after a change.

use std::rc::Rc;

use egui::{Color32, Grid, RichText, Ui};
use skidpad_core::InstanceId;
use skidpad_engine::Engine;
use skidpad_engine::lab::{Choice, Figures};

use super::background::Background;
use crate::session::Quiet;
use crate::view::ACCENT;

#[derive(Default)]
pub struct Comparison {
    seat: Option<InstanceId>,
    work: Background<u64, Result<Figures, String>>,
    before: Option<Figures>,
    now: Option<Result<Figures, String>>,
}

impl Comparison {
    pub fn show(&mut self, ui: &mut Ui, engine: &Engine, seat: InstanceId) {
        if self.seat != Some(seat) {
            *self = Self { seat: Some(seat), ..Self::default() };
        }
        let prepare = || {
            let (setup, choice) = (engine.setup(), Choice::Seat(engine.tree().address(seat)));
            move |_: &dyn Fn() -> bool| setup.measure(&choice, Rc::new(Quiet::default()))
        };
        if let Some(result) = self.work.poll(engine.setup_version(), prepare) {
            self.before = self.before.take().or(result.clone().ok());
            self.now = Some(result);
        }
        let (Some(before), Some(Ok(now))) = (&self.before, &self.now) else {
            ui.weak(self.now.as_ref().and_then(|now| now.as_ref().err()).map_or("Measuring…", String::as_str));
            return;
        };
        let (small, mut is_kept) = (|text: String| RichText::new(text).size(11.5), false);
        let table = |ui: &mut Ui| {
            is_kept = ui.add_enabled(before != now, egui::Button::new("Compare from here").small()).clicked();
            ui.weak("before");
            ui.weak(if self.work.is_busy() { "…" } else { "now" });
            ui.end_row();
            for figure in &now.list {
                let [old, new] = [before.get(figure.name), Some(figure.reading)]
                    .map(|reading| reading.map(|reading| reading.to_string()).unwrap_or_default());
                let color = if old == new { Color32::from_gray(200) } else { ACCENT };
                for text in [
                    small(figure.name.into()),
                    small(old).monospace(),
                    small(new).monospace().color(color),
                    small(figure.unit.replace("degrees", "°")),
                ] {
                    ui.label(text);
                }
                ui.end_row();
            }
        };
        let grid = Grid::new("figures").spacing([10.0, 0.0]).min_row_height(15.0).min_col_width(0.0);
        egui::ScrollArea::horizontal().id_salt("figures").show(ui, |ui| grid.show(ui, table));
        if is_kept {
            self.before = Some(now.clone());
        }
    }
}
