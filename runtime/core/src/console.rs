//! Where a place's prints, warnings and errors go.

use std::cell::RefCell;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Starts with `file:line` when a script is the cause.
    pub message: String,
    /// The calls that led there, innermost first.
    pub trace: Vec<String>,
}

impl Diagnostic {
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, message: message.into(), trace: Vec::new() }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), trace: Vec::new() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        write!(f, "{label}: {}", self.message)?;
        self.trace.iter().try_for_each(|call| write!(f, "\n    from {call}"))
    }
}

pub trait Console {
    fn print(&self, line: &str);
    fn report(&self, diagnostic: Diagnostic);
    /// Code has changed, so an error that comes again is news.
    fn forget_errors(&self) {}
}

/// A console that keeps everything.
#[derive(Default)]
pub struct Transcript {
    pub lines: RefCell<Vec<String>>,
    pub diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Console for Transcript {
    fn print(&self, line: &str) {
        self.lines.borrow_mut().push(line.to_owned());
    }

    fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }
}
