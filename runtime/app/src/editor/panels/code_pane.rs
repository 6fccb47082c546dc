//! The code editor.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{Button, Color32, EventFilter, Id, Key, Modifiers, Rect, ScrollArea, Stroke, TextBuffer, TextEdit, Ui};

use super::find_bar::FindBar;
use super::highlighting::{font, lay_out};
use super::suggestions::Suggestions;
use crate::editor::code::Buffer;
use crate::editor::completion::{split_last_name, suggest};
use crate::editor::indenting::{break_line, shift_lines};
use crate::editor::workspace::Workspace;

const FAULT: Color32 = Color32::from_rgb(255, 125, 115);
const FOUND: Color32 = Color32::from_rgba_premultiplied(70, 52, 0, 40);
const MOST_MARKED: usize = 300;

/// What is kept of a script's pane between frames.
#[derive(Default)]
pub struct Pane {
    pub wants_focus: bool,
    find: FindBar,
    suggestions: Suggestions,
    /// The text that was last checked, and the line and message of its syntax error.
    checked: String,
    fault: Option<(usize, String)>,
}

fn cursor_at(code: &str, byte: usize) -> CCursor {
    CCursor::new(code[..code.floor_char_boundary(byte)].chars().count())
}

fn bytes_of(code: &str, cursors: Option<CCursorRange>) -> Range<usize> {
    let byte = |cursor: CCursor| code.char_indices().nth(cursor.index.0).map_or(code.len(), |(byte, _)| byte);
    cursors.map_or(0..0, |cursors| byte(cursors.sorted_cursors()[0])..byte(cursors.sorted_cursors()[1]))
}

/// With its ending. `line` is from 1.
fn line_at(code: &str, line: usize) -> Range<usize> {
    let end_of = |count| code.split_inclusive('\n').take(count).map(str::len).sum();
    end_of(line.saturating_sub(1))..end_of(line)
}

/// Where some bytes of one line are on the screen.
fn area_of(output: &TextEditOutput, code: &str, bytes: Range<usize>) -> Rect {
    let [start, end] = [bytes.start, bytes.end].map(|byte| output.galley.pos_from_cursor(cursor_at(code, byte)));
    start.union(end).translate(output.galley_pos.to_vec2())
}

fn check(buffer: &mut Buffer) {
    if buffer.pane.checked != buffer.text {
        buffer.pane.checked.clone_from(&buffer.text);
        buffer.pane.fault = skidpad_engine::check_syntax("code", &buffer.text).err().and_then(|fault| {
            let (line, message) = fault.strip_prefix("code:")?.split_once(": ")?;
            Some((line.parse::<usize>().ok()?.min(buffer.text.trim_end().lines().count()), message.to_owned()))
        });
    }
}

/// Takes the keys that edit code, before the text field does. Returns the selection if they have changed it.
fn take_keys(ui: &Ui, buffer: &mut Buffer, selection: Range<usize>) -> Option<Range<usize>> {
    let (code, pressed) = (&mut buffer.text, |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key)));
    // Letters that came in the same frame have to go in first, and only the field can put them in.
    if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_) | egui::Event::Paste(_))))
    {
        None
    } else if let Some(word) = buffer.pane.suggestions.take_keys(ui) {
        let start = split_last_name(&code[..selection.end]).0.len();
        code.replace_range(start..selection.end, word);
        Some(start + word.len()..start + word.len())
    } else if pressed(Modifiers::NONE, Key::Enter) {
        Some(break_line(code, selection))
    } else if pressed(Modifiers::SHIFT, Key::Tab) {
        let lines = shift_lines(code, selection.clone(), false);
        Some(if selection.is_empty() { lines.end..lines.end } else { lines })
    } else {
        (code[selection.clone()].contains('\n') && pressed(Modifiers::NONE, Key::Tab))
            .then(|| shift_lines(code, selection, true))
    }
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, path: &str) {
    let Some(index) = workspace.buffers.iter().position(|buffer| buffer.path == path) else { return };
    let (is_built_in, is_unsaved) = (workspace.buffers[index].is_built_in(), workspace.buffers[index].is_unsaved());
    ui.horizontal(|ui| {
        if ui
            .add_enabled(is_unsaved, Button::new("Save"))
            .on_hover_text("Ctrl+S. A playing place reloads at once.")
            .clicked()
        {
            workspace.save();
        }
        if ui.add_enabled(!is_built_in, Button::new("Open in my editor")).clicked() {
            workspace.open_in_own_editor(path);
        }
        check(&mut workspace.buffers[index]);
        let note = match &workspace.buffers[index].pane.fault {
            Some((line, message)) => egui::RichText::new(format!("Line {line}: {message}")).color(FAULT),
            None if is_built_in => egui::RichText::new(format!("{path} is built in, so it cannot be changed")).weak(),
            None => egui::RichText::new(path).weak(),
        };
        ui.add(egui::Label::new(note).truncate());
    });

    let (buffer, id) = (&mut workspace.buffers[index], Id::unique(("code", path)));
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    let (selection, has_focus) =
        (bytes_of(&buffer.text, state.cursor.char_range()), ui.memory(|memory| memory.has_focus(id)));
    let asks_to_find = || {
        ui.input_mut(|input| {
            input.consume_key(Modifiers::COMMAND, Key::F) || input.consume_key(Modifiers::COMMAND, Key::H)
        })
    };
    if (has_focus || buffer.pane.find.has_focus || ui.rect_contains_pointer(ui.max_rect())) && asks_to_find() {
        buffer.pane.find.open(&buffer.text[selection.clone()]);
    }
    let mut goal = buffer.goal.take().map(|line| line_at(&buffer.text, line));
    // The click that opened it would take the focus away again.
    let is_settled = !ui.input(|input| input.pointer.any_click() || input.pointer.any_down());
    if goal.is_some() || (is_settled && std::mem::take(&mut buffer.pane.wants_focus)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    } else if has_focus && !is_built_in {
        goal = take_keys(ui, buffer, selection.clone());
    }
    if buffer.pane.find.is_open {
        let selection = bytes_of(&buffer.text, state.cursor.char_range());
        goal = buffer.pane.find.show(ui, &mut buffer.text, selection, !is_built_in).or(goal);
    }
    if let Some(goal) = &goal {
        state.cursor.set_char_range(Some(CCursorRange::two(
            cursor_at(&buffer.text, goal.end),
            cursor_at(&buffer.text, goal.start),
        )));
        state.store(ui.ctx(), id);
    }
    ScrollArea::both().auto_shrink(false).show(ui, |ui| ui.horizontal_top(|ui| show_code(ui, buffer, id, goal)));
}

fn show_code(ui: &mut Ui, buffer: &mut Buffer, id: Id, goal: Option<Range<usize>>) {
    let numbers: String = (1..=buffer.text.split('\n').count()).map(|line| format!("{line:>4}\n")).collect();
    ui.add(egui::Label::new(egui::RichText::new(numbers).font(font()).color(Color32::from_gray(105))).extend());
    let keys = EventFilter {
        tab: true,
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: !buffer.pane.suggestions.list.is_empty(),
    };
    let (is_built_in, mut fixed) = (buffer.is_built_in(), buffer.on_disk.as_str());
    let text: &mut dyn TextBuffer = if is_built_in { &mut fixed } else { &mut buffer.text };
    let field = TextEdit::multiline(text).id(id).code_editor().event_filter(keys).frame(egui::Frame::NONE);
    let mut layouter = |ui: &Ui, code: &dyn TextBuffer, _| lay_out(ui, code.as_str());
    let output = field.desired_width(f32::INFINITY).desired_rows(30).layouter(&mut layouter).show(ui);
    output.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::MultilineTextInput, true, "Code"));

    let (code, pane) = (&buffer.text, &mut buffer.pane);
    let selection = bytes_of(code, output.state.cursor.char_range());
    if let Some(goal) = goal {
        let area = area_of(&output, code, goal.start..goal.start);
        ui.scroll_to_rect(
            area,
            (!ui.clip_rect().y_range().contains(area.center().y) && !goal.is_empty()).then_some(egui::Align::Center),
        );
    }
    for found in pane.find.matches(code).into_iter().take(MOST_MARKED) {
        let stroke = if found == selection { Stroke::new(1.5, crate::view::ACCENT) } else { Stroke::NONE };
        ui.painter().rect(area_of(&output, code, found), 2, FOUND, stroke, egui::StrokeKind::Outside);
    }
    if let Some((line, _)) = &pane.fault {
        let line = line_at(code, *line);
        let start = line.end - code[line.clone()].trim_start().len();
        let area = area_of(&output, code, start..start + code[line].trim().len());
        ui.painter().hline(area.x_range(), area.bottom(), Stroke::new(1.5, FAULT));
    }

    let has_typed = output.response.changed()
        && ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))));
    if has_typed && !is_built_in {
        pane.suggestions = Suggestions::new(suggest(&code[..selection.end]), selection.end);
    } else if selection != (pane.suggestions.cursor..pane.suggestions.cursor) || !output.response.has_focus() {
        pane.suggestions.list.clear();
    }
    pane.suggestions.show(ui, area_of(&output, code, selection.end..selection.end));
}
