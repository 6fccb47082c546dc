//! Standard output and standard error. A closed pipe is never a panic.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use skidpad_core::{Console, Diagnostic};

#[derive(Default)]
pub struct Terminal {
    is_closed: Cell<bool>,
}

impl Terminal {
    /// Whether whoever was reading standard output has gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed.get()
    }
}

impl Console for Terminal {
    fn print(&self, line: &str) {
        let mut out = stdout().lock();
        if writeln!(out, "{line}").and_then(|()| out.flush()).is_err() {
            self.is_closed.set(true);
        }
    }

    fn report(&self, diagnostic: Diagnostic) {
        write_error(diagnostic);
    }
}

pub fn write_error(line: impl Display) {
    stderr().write_all(format!("{line}\n").as_bytes()).ok();
}

/// For a copy of the place that runs behind the scenes. It drops what scripts print.
#[derive(Default)]
pub struct Quiet {
    pub shows_diagnostics: bool,
}

impl Console for Quiet {
    fn print(&self, _: &str) {}

    fn report(&self, diagnostic: Diagnostic) {
        if self.shows_diagnostics {
            write_error(diagnostic);
        }
    }
}
