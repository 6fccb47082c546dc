//! The vehicle's measured figures, before and after a change.

use std::rc::Rc;

use egui::{Color32, Grid, RichText, Ui};
use skidpad_core::InstanceId;
use skidpad_engine::Engine;
use skidpad_engine::lab::{Choice, Figure, Reading, Report, Trial};

use super::background::Background;
use crate::session::Quiet;
use crate::view::ACCENT;

/// It keeps this height whatever it shows, so that the sliders under it never move.
const HEIGHT: f32 = 170.0;
/// A figure that has changed by less than this share has not changed.
const NOTICEABLE: f64 = 0.01;

/// In the order that they are shown. Other figures follow, under their own names.
const WORDS: [(&str, &str); 29] = [
    ("limitBalance", "At the limit"),
    ("understeerGradient", "Understeer"),
    ("maxLateralAcceleration", "Cornering grip"),
    ("maxLateralAccelerationAtSpeed", "Grip near top speed"),
    ("yawResponseTime", "Steering delay"),
    ("topSpeed", "Top speed"),
    ("timeTo100", "0 to 100 km/h"),
    ("brakingFrom100", "100 km/h to 0"),
    ("spins", "Spins"),
    ("rollsOver", "Rolls over"),
    ("timeTo90Percent", "To 90% of top speed"),
    ("brakingDistance", "Stop from top speed"),
    ("stoppingDistance", "Stop from top speed"),
    ("reverseSpeed", "Top speed backwards"),
    ("turningRadius", "Turning radius"),
    ("turningRadiusAtSpeed", "Radius flat out"),
    ("lateralAcceleration", "Cornering flat out"),
    ("bodyRoll", "Body roll"),
    ("suspensionSag", "Sag of the springs"),
    ("mass", "Mass"),
    ("frontWeight", "Weight on the front"),
    ("downforce", "Downforce by weight"),
    ("turnRate", "Rate of turn"),
    ("draught", "Draught"),
    ("heel", "Lean in a turn"),
    ("liftOffSpeed", "Lift-off speed"),
    ("liftOffRun", "Take-off run"),
    ("climbRate", "Rate of climb"),
    ("lapTime", "Lap time"),
];

pub fn in_words(name: &'static str) -> &'static str {
    WORDS.iter().find(|(own, _)| *own == name).map_or(name, |(_, words)| words)
}

fn has_changed(before: Reading, now: Reading) -> bool {
    match (before, now) {
        // What is all but zero has no meaningful share.
        (Reading::Number(before), Reading::Number(now)) => (now - before).abs() >= NOTICEABLE * before.abs().max(0.1),
        _ => before != now,
    }
}

#[derive(Default)]
pub struct Comparison {
    seat: Option<InstanceId>,
    work: Background<u64, Result<Report, String>>,
    before: Option<Report>,
    now: Option<Result<Report, String>>,
}

impl Comparison {
    /// The names of the figures that are numbers, once it has measured.
    pub fn figures(&self) -> impl Iterator<Item = &'static str> {
        let list = self.before.iter().flat_map(|report| &report.list);
        list.filter(|figure| !matches!(figure.reading, Reading::Flag(_)) && figure.name != "limitBalance")
            .map(|figure| figure.name)
    }

    pub fn show(&mut self, ui: &mut Ui, engine: &Engine, seat: InstanceId) {
        if self.seat != Some(seat) {
            *self = Self { seat: Some(seat), ..Self::default() };
        }
        let prepare = || {
            let (setup, trial) = (engine.setup(), Trial::of(Choice::Seat(engine.tree().address(seat))));
            move |_: &dyn Fn() -> bool| setup.report(&trial, Rc::new(Quiet::default()))
        };
        if let Some(result) = self.work.poll(engine.setup_version(), prepare) {
            self.before = self.before.take().or(result.clone().ok());
            self.now = Some(result);
        }
        let area = egui::ScrollArea::both().id_salt("figures").auto_shrink(false);
        area.max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| self.show_table(ui));
    }

    fn show_table(&mut self, ui: &mut Ui) {
        let (Some(before), Some(Ok(now))) = (&self.before, &self.now) else {
            ui.weak(self.now.as_ref().and_then(|now| now.as_ref().err()).map_or("Measuring…", String::as_str));
            return;
        };
        let mut figures = Vec::from_iter(&now.list);
        figures.sort_by_key(|figure| WORDS.iter().position(|(name, _)| *name == figure.name).unwrap_or(usize::MAX));
        let (small, mut is_kept) = (|text: String| RichText::new(text).size(11.5), false);
        let table = |ui: &mut Ui| {
            is_kept = ui.add_enabled(before != now, egui::Button::new("Compare from here").small()).clicked();
            ui.weak("before");
            ui.weak(if self.work.is_busy() { "…" } else { "now" });
            ui.end_row();
            for figure in figures {
                let old = Figure { reading: before.get(figure.name).unwrap_or(Reading::Missing), ..*figure };
                let (new, color) = if has_changed(old.reading, figure.reading) {
                    (figure, ACCENT)
                } else {
                    (&old, Color32::from_gray(200))
                };
                let help =
                    now.note(figure.name).map_or(figure.name.to_owned(), |why| format!("{}: {why}", figure.name));
                for text in [
                    small(in_words(figure.name).into()),
                    small(old.text()),
                    small(new.text()).color(color),
                    small(figure.unit.replace("degrees", "°")),
                ] {
                    ui.label(text).on_hover_text(&help);
                }
                ui.end_row();
            }
        };
        Grid::new("figures").spacing([10.0, 0.0]).min_row_height(15.0).min_col_width(0.0).show(ui, table);
        if is_kept {
            self.before = Some(now.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_under_one_per_cent_is_none() {
        let changed = |now| has_changed(Reading::Number(50.0), now);
        assert_eq!([Reading::Number(50.4), Reading::Number(49.4), Reading::Missing].map(changed), [false, true, true]);
    }
}
