//! Find and replace, in one script. Ranges are in bytes.

use std::ops::Range;

use egui::{Key, Role, TextEdit, Ui, WidgetInfo};

#[derive(Default)]
pub struct FindBar {
    pub is_open: bool,
    pub has_focus: bool,
    wants_focus: bool,
    sought: String,
    replacement: String,
    matches_case: bool,
}

fn field(ui: &mut Ui, text: &mut String, name: &str) -> egui::Response {
    let field = ui.add(TextEdit::singleline(text).hint_text(name).desired_width(130.0));
    field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, name));
    field
}

impl FindBar {
    pub fn open(&mut self, selected: &str) {
        (self.is_open, self.wants_focus) = (true, true);
        if !selected.is_empty() && !selected.contains('\n') {
            self.sought = selected.to_owned();
        }
    }

    pub fn matches(&self, code: &str) -> Vec<Range<usize>> {
        if !self.is_open || self.sought.is_empty() {
            return Vec::new();
        }
        // Only ASCII is folded, so that every byte keeps its place.
        let fold = |text: &str| if self.matches_case { text.to_owned() } else { text.to_ascii_lowercase() };
        fold(code).match_indices(&fold(&self.sought)).map(|(start, found)| start..start + found.len()).collect()
    }

    /// Returns what to select next.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        code: &mut String,
        selection: Range<usize>,
        is_writable: bool,
    ) -> Option<Range<usize>> {
        let from = |bar: &Self, code: &str, start| {
            let matches = bar.matches(code);
            matches.iter().find(|found| found.start >= start).or(matches.first()).cloned()
        };
        let mut goal = None;
        ui.horizontal_wrapped(|ui| {
            let sought = field(ui, &mut self.sought, "Find");
            let is_entered = sought.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if std::mem::take(&mut self.wants_focus) || is_entered {
                sought.request_focus();
            }
            let matches = self.matches(code);
            if ui.button("Previous").clicked() {
                goal = matches.iter().rfind(|found| found.start < selection.start).or(matches.last()).cloned();
            }
            if ui.button("Next").clicked() || is_entered {
                goal = from(self, code, selection.end);
            } else if sought.changed() {
                goal = from(self, code, selection.start);
            }
            ui.toggle_value(&mut self.matches_case, "Aa").on_hover_text("Tells capitals from small letters");
            ui.weak(format!("{} found", matches.len()));
            if ui.button("×").clicked() || (self.has_focus && ui.input(|input| input.key_pressed(Key::Escape))) {
                self.is_open = false;
            }
            self.has_focus = sought.has_focus();
        });
        if is_writable {
            ui.horizontal_wrapped(|ui| {
                self.has_focus |= field(ui, &mut self.replacement, "Replace with").has_focus();
                if ui.button("Replace").clicked() {
                    let is_on_one = self.matches(code).contains(&selection);
                    if is_on_one {
                        code.replace_range(selection.clone(), &self.replacement);
                    }
                    let end = selection.start + if is_on_one { self.replacement.len() } else { 0 };
                    goal = from(self, code, end).or(Some(end..end));
                }
                if ui.button("Replace all").clicked() {
                    self.matches(code).into_iter().rev().for_each(|found| code.replace_range(found, &self.replacement));
                }
            });
        }
        goal
    }
}
