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
