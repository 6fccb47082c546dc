//! Ctrl+C and SIGTERM. The first asks the program to end properly, and the second does not wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The status of a program that Ctrl+C has killed.
const KILLED: i32 = 130;

pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// It can be called once in a process.
    pub fn catch() -> Result<Self, ctrlc::Error> {
        let has_come = Arc::new(AtomicBool::new(false));
        let flag = has_come.clone();
        ctrlc::set_handler(move || {
            if flag.swap(true, Ordering::Relaxed) {
                std::process::exit(KILLED);
            }
        })?;
        Ok(Self(has_come))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
