//! The list of completions under the cursor.

use egui::{Align2, Area, Frame, Id, Key, Modifiers, Order, Rect, RichText, Ui};

use crate::editor::completion::Suggestion;

/// In points, with a full list and a few lines of help.
const TALLEST: f32 = 290.0;

#[derive(Default)]
pub struct Suggestions {
    pub list: Vec<Suggestion>,
    /// Where the cursor was when they were found, in bytes.
    pub cursor: usize,
    /// Nothing until an arrow is pressed. Until then Enter starts a new line, and only Tab takes the first.
    chosen: Option<usize>,
}

impl Suggestions {
    pub fn new(list: Vec<Suggestion>, cursor: usize) -> Self {
        Self { list, cursor, chosen: None }
    }

    /// Takes its keys before the text does. Returns a word that has been accepted.
    pub fn take_keys(&mut self, ui: &Ui) -> Option<&'static str> {
        let last = self.list.len().checked_sub(1)?;
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::ArrowDown) {
            self.chosen = Some(last.min(self.chosen.unwrap_or(0) + 1));
        } else if pressed(Key::ArrowUp) {
            self.chosen = Some(self.chosen.unwrap_or(0).saturating_sub(1));
        } else if pressed(Key::Escape) {
            self.list.clear();
        }
        let is_accepted = pressed(Key::Tab) || (self.chosen.is_some() && pressed(Key::Enter));
        self.list.get(self.chosen.unwrap_or(0)).filter(|_| is_accepted).map(|found| found.word)
    }

    pub fn show(&self, ui: &Ui, cursor: Rect) {
        let Some(chosen) = self.list.get(self.chosen.unwrap_or(0)) else { return };
        let has_room = cursor.bottom() + TALLEST < ui.ctx().content_rect().bottom();
        let (pivot, at) =
            if has_room { (Align2::LEFT_TOP, cursor.left_bottom()) } else { (Align2::LEFT_BOTTOM, cursor.left_top()) };
        Area::new(Id::unique("suggestions")).pivot(pivot).order(Order::Tooltip).interactable(false).fixed_pos(at).show(
            ui.ctx(),
            |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(280.0);
                    for found in &self.list {
                        _ = ui.selectable_label(found == chosen, RichText::new(found.word).monospace());
                    }
                    ui.separator();
                    ui.label(chosen.help.trim());
                    ui.weak("Tab takes it");
                });
            },
        );
    }
}
