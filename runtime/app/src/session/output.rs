//! What scripts and the editor have said.

use std::cell::RefCell;
use std::collections::VecDeque;

use skidpad_core::{Console, Diagnostic, Severity};

use super::Terminal;

/// The terminal has them all.
const MOST_LINES: usize = 500;

pub struct Line {
    pub text: String,
    /// Nothing for a print.
    pub severity: Option<Severity>,
    /// It is an error of code that has changed since.
    pub is_stale: bool,
}

/// Keeps the last lines, and passes everything on to the terminal.
#[derive(Default)]
pub struct Output {
    pub lines: RefCell<VecDeque<Line>>,
    pub terminal: Terminal,
}

impl Output {
    fn add(&self, text: &str, severity: Option<Severity>) {
        let mut lines = self.lines.borrow_mut();
        lines.extend(text.split('\n').map(|line| Line {
            text: line.chars().take(1000).collect(),
            severity,
            is_stale: false,
        }));
        let excess = lines.len().saturating_sub(MOST_LINES);
        lines.drain(..excess);
    }
}

impl Console for Output {
    fn print(&self, line: &str) {
        self.add(line, None);
        self.terminal.print(line);
    }

    fn report(&self, diagnostic: Diagnostic) {
        self.add(&diagnostic.to_string(), Some(diagnostic.severity));
        self.terminal.report(diagnostic);
    }

    fn forget_errors(&self) {
        let mut were_any = false;
        for line in self.lines.borrow_mut().iter_mut().filter(|line| line.severity == Some(Severity::Error)) {
            were_any |= !std::mem::replace(&mut line.is_stale, true);
        }
        if were_any {
            self.add("The code has changed since the errors above.", None);
        }
    }
}

impl Line {
    /// The script and line number that it names.
    pub fn place(&self) -> Option<(&str, usize)> {
        let text = self.severity.and(Some(self.text.as_str()))?;
        let text = ["error: ", "warning: ", "    from "].iter().find_map(|start| text.strip_prefix(start))?;
        let (file, rest) = text.split_once(':').filter(|(file, _)| skidpad_engine::is_script(file))?;
        Some((file, rest.split([':', ' ']).next()?.parse().ok()?))
    }
}
