//! Prints, warnings and errors.

use egui::{Color32, Label, RichText, ScrollArea, Sense, Ui};
use skidpad_core::Severity;

use crate::editor::workspace::Workspace;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (console, mut clicked) = (workspace.console.clone(), None);
    let lines = console.inner().lines.borrow();
    if lines.is_empty() {
        ui.weak("Prints, warnings and errors show here. Click an error to open its line.");
    }
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        for line in lines.iter() {
            let color = match line.severity {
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
