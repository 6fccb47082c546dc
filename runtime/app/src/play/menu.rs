//! The menu that Esc opens in an exported game, and the preferences that it keeps.

use std::path::PathBuf;

use egui::{Button, Color32, Grid, Slider, Ui, vec2};
use serde::{Deserialize, Serialize};

use crate::session::write_error;

const VERSION: u32 = 1;
const WIDTH: f32 = 280.0;
/// What each control does, its keys, and its place on a pad.
const CONTROLS: [[&str; 3]; 8] = [
    ["Go, brake", "W, S", "Triggers"],
    ["Steer", "A, D", "Left stick"],
    ["Handbrake, jump", "Space", "Bottom button"],
    ["Gears, lever", "Shift, Q", "Shoulders"],
    ["Rudder", "Z, X", "D-pad"],
    ["Recover", "R", "Select"],
    ["Get in or out", "E", "Left button"],
    ["View", "V", "Right stick"],
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    version: u32,
    pub volume: f32,
    /// Without one, it suits the adapter.
    pub is_full_quality: Option<bool>,
    pub is_full_screen: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { version: VERSION, volume: 1.0, is_full_quality: None, is_full_screen: false }
    }
}

pub struct Menu {
    pub is_open: bool,
    pub has_quit: bool,
    pub preferences: Preferences,
    saved: Preferences,
    file: PathBuf,
    shows_controls: bool,
}

impl Menu {
    pub fn new(file: PathBuf) -> Self {
        let read = std::fs::read(&file).ok().map(|bytes| serde_json::from_slice::<Preferences>(&bytes));
        let complain = |why| write_error(format_args!("{} is passed over: {why}", file.display()));
        let mut preferences = read.and_then(|read| read.map_err(complain).ok()).unwrap_or_default();
        preferences.volume = preferences.volume.clamp(0.0, 1.0);
        Self { is_open: false, has_quit: false, preferences, saved: preferences, file, shows_controls: false }
    }

    fn save(&mut self) {
        self.saved = self.preferences;
        let folder = self.file.parent().map_or(Ok(()), std::fs::create_dir_all);
        if let Err(why) =
            folder.and_then(|()| std::fs::write(&self.file, serde_json::to_vec_pretty(&self.preferences)?))
        {
            write_error(format_args!("cannot write {}: {why}", self.file.display()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, title: &str) {
        if !self.is_open {
            return;
        }
        let frame = egui::Frame::popup(ui.style()).inner_margin(22).corner_radius(12);
        egui::Modal::new(egui::Id::unique("menu")).frame(frame).backdrop_color(Color32::from_black_alpha(140)).show(
            ui.ctx(),
            |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 10.0;
                ui.style_mut().override_font_id = Some(egui::FontId::proportional(16.0));
                ui.vertical_centered(|ui| ui.label(egui::RichText::new(title).size(24.0).strong()));
                self.entries(ui);
            },
        );
        if self.preferences != self.saved && !ui.input(|input| input.pointer.any_down()) {
            self.save();
        }
    }

    fn entries(&mut self, ui: &mut Ui) {
        let button = |ui: &mut Ui, text| ui.add_sized(vec2(WIDTH, 34.0), Button::new(text)).clicked();
        self.is_open &= !button(ui, "Resume");
        self.shows_controls ^= button(ui, "Controls");
        if self.shows_controls {
            Grid::new("controls").spacing([10.0, 2.0]).show(ui, |ui| {
                for row in CONTROLS {
                    row.into_iter().for_each(|cell| drop(ui.label(egui::RichText::new(cell).size(13.0))));
                    ui.end_row();
                }
            });
        }
        let Preferences { volume, is_full_quality, is_full_screen, .. } = &mut self.preferences;
        ui.spacing_mut().slider_width = 0.7 * WIDTH;
        ui.add(Slider::new(volume, 0.0..=1.0).show_value(false).text("Volume"));
        ui.horizontal(|ui| {
            for (choice, name) in [(None, "Auto"), (Some(false), "Low"), (Some(true), "Full")] {
                ui.selectable_value(is_full_quality, choice, name);
            }
            ui.label("Quality");
        });
        ui.checkbox(is_full_screen, "Full screen");
        self.has_quit |= button(ui, "Quit");
    }
}
