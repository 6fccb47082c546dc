//! The editor's keys.

use egui::{Event, Key, Modifiers, Ui};

use super::Editor;
use super::panels::menus;
use super::viewport::Tool;
use crate::window::PadState;

impl Editor {
    pub(super) fn take_input(&mut self, ui: &Ui) {
        let (workspace, is_typing) = (&mut self.workspace, ui.ctx().egui_wants_keyboard_input());
        let is_free = !is_typing && workspace.questions.is_empty();
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::Key { key, physical_key, pressed, modifiers, .. } => {
                        self.held.retain(|&held| held != physical_key.unwrap_or(key));
                        self.held.extend(
                            (pressed && is_free && !modifiers.command && !modifiers.alt)
                                .then_some(physical_key.unwrap_or(key)),
                        );
                        // A tap within one frame still counts.
                        workspace.play.iter_mut().for_each(|play| play.controls.hold(&self.held));
                    }
                    Event::WindowFocused(false) => self.held.clear(),
                    _ => {}
                }
            }
        });
        if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Tab) || input.key_pressed(Key::Enter))
        {
            workspace.gesture += 1;
            workspace.building_spot = self.viewport.building_spot(workspace);
        }
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if !workspace.questions.is_empty() {
            return;
        }
        pressed(Modifiers::NONE, Key::F5).then(|| workspace.toggle_play());
        if let Some(play) = &mut workspace.play {
            play.view.is_paused ^= pressed(Modifiers::NONE, Key::F6);
            pressed(Modifiers::NONE, Key::F8).then(|| play.view.toggle_race(&play.engine));
            pressed(Modifiers::NONE, Key::F7).then(|| (play.view.is_paused = true, play.tick(PadState::default())));
        }
        if is_typing {
            return;
        }
        // A Mac's delete key.
        if cfg!(target_os = "macos") && pressed(Modifiers::NONE, Key::Backspace) {
            workspace.run(super::commands::Command::Delete);
        }
        menus::take_keys(ui, workspace);
        Tool::KEYED
            .into_iter()
            .filter(|(.., key)| pressed(Modifiers::NONE, *key))
            .for_each(|(tool, ..)| self.viewport.tool = tool);
        pressed(Modifiers::NONE, Key::F).then(|| self.viewport.frame(workspace));
        if !egui::Popup::is_any_open(ui.ctx()) && pressed(Modifiers::NONE, Key::Escape) && !self.viewport.end_joining()
        {
            workspace.selection.clear();
        }
        if let Some(&id) = workspace.selection.last().filter(|_| pressed(Modifiers::NONE, Key::F2)) {
            self.explorer.rename(&workspace.tree(), id);
        }
    }
}
