//! The menu that Esc opens in an exported game, and the preferences that it keeps.

use std::path::PathBuf;

use egui::{Button, Color32, ScrollArea, Slider, Ui, vec2};
use serde::{Deserialize, Serialize};

use crate::input::SharedDevices;
use crate::session::Kept;

const VERSION: u32 = 1;
const WIDTH: f32 = 280.0;
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    pub volume: f32,
    /// Without one, it suits the adapter.
    pub is_full_quality: Option<bool>,
    pub is_full_screen: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { volume: 1.0, is_full_quality: None, is_full_screen: false }
    }
}

pub struct Menu {
    pub is_open: bool,
    pub has_quit: bool,
    pub preferences: Preferences,
    saved: Preferences,
    kept: Kept,
    pub devices: SharedDevices,
    shows_controls: bool,
}

impl Menu {
    pub fn new(file: PathBuf) -> Self {
        let (kept, mut preferences) = Kept::open::<Preferences>(&file, VERSION);
        preferences.volume = preferences.volume.clamp(0.0, 1.0);
        Self {
            is_open: false,
            has_quit: false,
            preferences,
            saved: preferences,
            kept,
            devices: Default::default(),
            shows_controls: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, title: &str) {
        self.shows_controls &= self.is_open;
        if !self.shows_controls {
            self.devices.borrow_mut().hide();
        }
        if !self.is_open {
            return;
        }
        let frame = egui::Frame::popup(ui.style()).inner_margin(22).corner_radius(12);
        egui::Modal::new(egui::Id::unique("menu")).frame(frame).backdrop_color(Color32::from_black_alpha(140)).show(
            ui.ctx(),
            |ui| {
                if self.shows_controls {
                    return self.controls(ui);
                }
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 10.0;
                ui.style_mut().override_font_id = Some(egui::FontId::proportional(16.0));
                ui.vertical_centered(|ui| ui.label(egui::RichText::new(title).size(24.0).strong()));
                self.entries(ui);
            },
        );
        if self.preferences != self.saved && !ui.input(|input| input.pointer.any_down()) {
            self.saved = self.preferences;
            self.kept.save(&self.saved);
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        ui.set_width(1.7 * WIDTH);
        ui.horizontal(|ui| {
            self.shows_controls = !ui.button("Back").clicked();
            ui.label(egui::RichText::new("Controls").size(20.0).strong());
        });
        let height = (ui.ctx().content_rect().height() - 140.0).min(520.0);
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, |ui| self.devices.borrow_mut().show(ui));
    }

    fn entries(&mut self, ui: &mut Ui) {
        let button = |ui: &mut Ui, text| ui.add_sized(vec2(WIDTH, 34.0), Button::new(text)).clicked();
        self.is_open &= !button(ui, "Resume");
        self.shows_controls ^= button(ui, "Controls");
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_format_of_preferences_opens() {
        let menu =
            super::Menu::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/preferences-1.json").into());
        assert!(
            menu.preferences == super::Preferences { volume: 0.5, is_full_quality: Some(false), is_full_screen: true }
        );
    }
}
