//! Prints, warnings and errors, and the command bar under them.

use egui::{Color32, Key, Label, Modifiers, Panel, RichText, ScrollArea, Sense, TextEdit, Ui};
use skidpad_core::Severity;

use crate::editor::commands::Command;
use crate::editor::workspace::Workspace;

#[derive(Default)]
pub struct CommandBar {
    line: String,
    history: Vec<String>,
    /// How many lines back in it the arrows have gone.
    recalled: usize,
}

impl CommandBar {
    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let id = egui::Id::unique("command bar");
        if ui.memory(|memory| memory.has_focus(id)) {
            let [up, down] = [Key::ArrowUp, Key::ArrowDown]
                .map(|key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))));
            if self.line.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z)) {
                workspace.run(Command::Undo);
            }
            if up != down {
                self.recalled = (self.recalled + up).saturating_sub(down).min(self.history.len());
                self.line = self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
            }
        }
        let field = TextEdit::singleline(&mut self.line)
            .id(id)
            .font(egui::TextStyle::Monospace)
            .hint_text("Run a line of Luau");
        let field = ui.add(field.desired_width(f32::INFINITY));
        field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Command"));
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !self.line.trim().is_empty() {
            workspace.run_line(&self.line);
            self.history.push(std::mem::take(&mut self.line));
            self.recalled = 0;
            // While it plays, the keys go back to the game.
            if !workspace.is_playing() {
                field.request_focus();
            }
        }
    }
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, bar: &mut CommandBar) {
    Panel::bottom("command")
        .resizable(false)
        .show_separator_line(false)
        .frame(egui::Frame::NONE)
        .show(ui, |ui| bar.show(ui, workspace));
    let (console, mut clicked) = (workspace.console.clone(), None);
    let lines = console.inner().lines.borrow();
    if lines.is_empty() {
        ui.weak("Prints, warnings and errors show here. Click an error to open its line.");
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| {
        for line in lines.iter() {
            let color = match line.severity {
                _ if line.is_stale => Color32::from_gray(120),
                None => Color32::from_gray(215),
                Some(Severity::Warning) => crate::view::ACCENT,
                Some(Severity::Error) => Color32::from_rgb(255, 125, 115),
            };
            let label = Label::new(RichText::new(&line.text).monospace().color(color)).wrap();
            match line.place() {
                Some((file, number)) => {
                    _ = ui
                        .add(label.sense(Sense::click()))
                        .on_hover_cursor(egui::CursorIcon::PointingHand)
                        .clicked()
                        .then(|| clicked = Some((file.to_owned(), number)))
                }
                None => drop(ui.add(label.selectable(true))),
            }
        }
    });
    drop(lines);
    clicked.into_iter().for_each(|(file, line)| workspace.open_code(&file, Some(line)));
}
