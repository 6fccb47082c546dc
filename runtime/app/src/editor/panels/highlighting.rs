//! The colours of Luau.

use std::sync::Arc;

use egui::cache::{ComputerMut, FrameCache};
use egui::text::LayoutJob;
use egui::{Color32, FontId, Galley, TextFormat, Ui};
use full_moon::tokenizer::{Lexer, LexerResult, TokenKind};

const PLAIN: Color32 = Color32::from_gray(220);

pub fn font() -> FontId {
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

pub fn lay_out(ui: &Ui, code: &str) -> Arc<Galley> {
    let job = ui.memory_mut(|memory| memory.caches.cache::<FrameCache<LayoutJob, Highlighter>>().get(code).clone());
    ui.fonts_mut(|fonts| fonts.layout_job(job))
}
