//! The editor's keys.

use egui::{Event, Key, Modifiers, Ui};

use super::Editor;
use super::commands::Command;
use super::panels::menus;
use crate::input::{Action, NamedKey};

impl Editor {
    pub(super) fn take_input(&mut self, ui: &Ui) {
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        let actions = self.follow_keys(ui, !is_typing && self.workspace.questions.is_empty());
        let workspace = &mut self.workspace;
        if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Tab) || input.key_pressed(Key::Enter))
        {
            workspace.gesture += 1;
            workspace.building_spot = self.viewport.building_spot(workspace, self.toolbox.snap.metres);
        }
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if !workspace.questions.is_empty() {
            return;
        }
        if pressed(Key::F1) {
            workspace.wanted_tab = Some(super::layout::Tab::Manual);
        }
        if pressed(Key::F5) {
            workspace.toggle_play();
        }
        // Here the sliders are a tab of their own, and Tab goes from field to field.
        for action in actions.into_iter().filter(|&action| action != Action::Tuning) {
            workspace.act(action);
        }
        if is_typing || self.was_typing || workspace.play().is_some_and(|play| play.controls.is_typing) {
            return;
        }
        // A Mac's delete key.
        if cfg!(target_os = "macos") && !workspace.is_playing() && pressed(Key::Backspace) {
            workspace.run(Command::Delete);
        }
        menus::take_keys(ui, workspace);
        // While it plays, the digits are the game's.
        let is_asked_for =
            |listing: &super::tools::Listing| !workspace.is_playing() && listing.key.is_some_and(pressed);
        if let Some(index) = self.toolbox.listings().iter().position(is_asked_for) {
            self.toolbox.take(index);
        }
        if !workspace.is_playing() && pressed(Key::F) {
            self.viewport.frame(workspace);
        }
        if !egui::Popup::is_any_open(ui.ctx()) && pressed(Key::Escape) && !self.toolbox.escape() {
            workspace.selection.clear();
        }
        if let Some(&id) = workspace.selection.last().filter(|_| pressed(Key::F2)) {
            self.explorer.rename(&workspace.tree(), id);
        }
    }

    /// Keeps `held` up to date, and the game's keys with it. Returns the actions whose keys were pressed.
    fn follow_keys(&mut self, ui: &Ui, is_free: bool) -> Vec<Action> {
        let mut actions = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, physical_key, pressed, repeat, modifiers } => {
                    let key = physical_key.unwrap_or(key);
                    self.held.retain(|&held| held != key);
                    if pressed && is_free && !modifiers.command && !modifiers.alt {
                        self.held.push(key);
                    }
                    if pressed && is_free && key == Key::Backspace {
                        self.type_for_game("\u{8}");
                    }
                    if pressed && !repeat {
                        actions.extend(Action::of(key, modifiers.command));
                    }
                }
                Event::Text(text) if is_free => self.type_for_game(&text),
                Event::WindowFocused(has_focus) => self.set_focus(has_focus),
                _ => continue,
            }
            // After each event, so that a tap within one frame still counts.
            self.pass_held_keys();
        }
        self.pass_held_keys();
        actions
    }

    fn type_for_game(&mut self, text: &str) {
        if let Some(play) = self.workspace.play_mut() {
            play.controls.type_text(text);
        }
    }

    fn pass_held_keys(&mut self) {
        self.workspace.extras.devices.borrow_mut().hold(self.held.iter().filter_map(|key| key.plain_name()));
        if let Some(play) = self.workspace.play_mut() {
            play.controls.hold(&self.held);
        }
    }
}
