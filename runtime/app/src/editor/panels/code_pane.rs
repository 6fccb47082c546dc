//! A plain code editor.

use egui::cache::{ComputerMut, FrameCache};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Button, Color32, FontId, ScrollArea, TextBuffer, TextEdit, TextFormat, Ui};
use full_moon::tokenizer::{Lexer, LexerResult, TokenKind};

use crate::editor::workspace::Workspace;

const PLAIN: Color32 = Color32::from_gray(220);

fn font() -> FontId {
    FontId::monospace(13.0)
}

#[derive(Default)]
struct Highlighter;

impl ComputerMut<&str, LayoutJob> for Highlighter {
    fn compute(&mut self, code: &str) -> LayoutJob {
        let mut tokens = match Lexer::new(code, full_moon::LuaVersion::luau()).collect() {
            LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _) => tokens,
            LexerResult::Fatal(_) => Vec::new(),
        };
        tokens.sort_by_key(|token| token.start_position().bytes());
        let (mut job, mut done) = (LayoutJob::default(), 0);
        for token in tokens {
            let (start, end) = (token.start_position().bytes(), token.end_position().bytes());
            let Some((gap, text)) = code.get(done..start).zip(code.get(start..end)) else { continue };
            let color = match token.token_kind() {
                TokenKind::SingleLineComment | TokenKind::MultiLineComment => Color32::from_rgb(120, 150, 115),
                TokenKind::StringLiteral | TokenKind::InterpolatedString => Color32::from_rgb(222, 170, 120),
                TokenKind::Number => Color32::from_rgb(160, 210, 255),
                TokenKind::Symbol if text.starts_with(char::is_alphabetic) => Color32::from_rgb(205, 140, 235),
                _ => continue,
            };
            job.append(gap, 0.0, TextFormat::simple(font(), PLAIN));
            job.append(text, 0.0, TextFormat::simple(font(), color));
            done = end;
        }
        job.append(&code[done..], 0.0, TextFormat::simple(font(), PLAIN));
        job
    }
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, path: &str) {
    let Some(index) = workspace.buffers.iter().position(|buffer| buffer.path == path) else { return };
    let (is_built_in, is_unsaved) = (workspace.buffers[index].is_built_in(), workspace.buffers[index].is_unsaved());
    ui.horizontal(|ui| {
        ui.add_enabled(is_unsaved, Button::new("Save"))
            .on_hover_text("Ctrl+S. A playing place reloads at once.")
            .clicked()
            .then(|| workspace.save());
        ui.add_enabled(!is_built_in, Button::new("Open in my editor"))
            .clicked()
            .then(|| workspace.open_in_own_editor(path));
        ui.weak(if is_built_in { format!("{path} is built in, so it cannot be changed") } else { path.to_owned() });
    });
    let buffer = &mut workspace.buffers[index];
    let mut layouter = |ui: &Ui, code: &dyn TextBuffer, _| {
        let job = ui.memory_mut(|memory| {
            memory.caches.cache::<FrameCache<LayoutJob, Highlighter>>().get(code.as_str()).clone()
        });
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let numbers: String = (1..=buffer.text.split('\n').count()).map(|line| format!("{line:>4}\n")).collect();
            ui.add(egui::Label::new(egui::RichText::new(numbers).font(font()).color(Color32::from_gray(105))).extend());
            let mut fixed = buffer.on_disk.as_str();
            let text: &mut dyn TextBuffer = if is_built_in { &mut fixed } else { &mut buffer.text };
            let field = TextEdit::multiline(text)
                .code_editor()
                .frame(egui::Frame::NONE)
                .desired_width(f32::INFINITY)
                .desired_rows(30);
            let mut output = field.layouter(&mut layouter).show(ui);
            output.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::MultilineTextInput, true, "Code"));
            if let Some(line) = buffer.goal.take() {
                let offset = |line: usize| {
                    CCursor::new(
                        buffer.text.split_inclusive('\n').take(line).map(|line| line.chars().count()).sum::<usize>(),
                    )
                };
                let (start, end) = (offset(line.saturating_sub(1)), offset(line));
                output.state.cursor.set_char_range(Some(CCursorRange::two(end, start)));
                output.state.store(ui.ctx(), output.response.id);
                output.response.request_focus();
                ui.scroll_to_rect(
                    output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2()),
                    Some(egui::Align::Center),
                );
            }
        });
    });
}
