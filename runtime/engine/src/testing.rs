//! Runs a place's Luau tests, each in a fresh copy of the place.

use std::cell::RefCell;
use std::rc::Rc;

use skidpad_core::{Console, Diagnostic, Severity, ticks_in};
use skidpad_script::TestProgress;

use crate::{Engine, OpenError, Options, Place};

/// A test fails after this many simulated seconds.
const TIME_LIMIT: f64 = 600.0;

pub struct Outcome {
    pub file: String,
    /// Empty when the file failed before it had declared its tests.
    pub name: String,
    /// The first error, which starts with `file:line`.
    pub failure: Option<Diagnostic>,
}

/// Keeps the first error, and passes on everything that is not an error.
struct Catcher {
    console: Rc<dyn Console>,
    error: RefCell<Option<Diagnostic>>,
}

impl Console for Catcher {
    fn print(&self, line: &str) {
        self.console.print(line);
    }

    fn report(&self, diagnostic: Diagnostic) {
        match diagnostic.severity {
            Severity::Error => drop(self.error.borrow_mut().get_or_insert(diagnostic)),
            Severity::Warning => self.console.report(diagnostic),
        }
    }
}

/// A fresh copy of the place, in which a test file's top level has been run.
struct Trial {
    engine: Engine,
    catcher: Rc<Catcher>,
}

impl Trial {
    fn new(place: &Place, file: &str, console: &Rc<dyn Console>, seed: u64) -> Result<Self, OpenError> {
        let catcher = Rc::new(Catcher { console: console.clone(), error: RefCell::new(None) });
        let engine = Engine::start(place, catcher.clone(), Options { seed, testing: true, previewing: false })?;
        engine.scripts.load_tests(file);
        let mut trial = Self { engine, catcher };
        trial.wait(&format!("{file}:1: the file's top level"));
        Ok(trial)
    }

    fn is_finished(&self) -> bool {
        self.engine.scripts.test_progress() == TestProgress::Finished
    }

    /// Ticks until the running code has returned, anything has failed, or time is up.
    fn wait(&mut self, what: &str) {
        let deadline = self.engine.ticks() + ticks_in(TIME_LIMIT);
        while !self.is_finished() && self.engine.error_count() == 0 {
            if self.engine.ticks() >= deadline {
                return self.catcher.report(Diagnostic::error(format!(
                    "{what} had not finished after {TIME_LIMIT} simulated seconds"
                )));
            }
            self.engine.tick();
        }
    }

    fn run(mut self, index: usize, at: &str) -> Option<Diagnostic> {
        if self.catcher.error.borrow().is_none() {
            self.engine.scripts.start_test(index);
            self.wait(&format!("{at}: the test"));
        }
        self.catcher.error.take()
    }
}

/// The place's test files.
pub fn test_files(place: &Place) -> Vec<String> {
    place.files.scripts_in("tests")
}

/// Runs the tests in `file` whose name or file contains `filter`, and calls `report` after each.
pub fn run_file(
    place: &Place,
    file: &str,
    filter: &str,
    seed: u64,
    console: &Rc<dyn Console>,
    mut report: impl FnMut(Outcome),
) -> Result<(), OpenError> {
    let first = Trial::new(place, file, console, seed)?;
    if !first.is_finished() {
        report(Outcome { file: file.to_owned(), name: String::new(), failure: first.catcher.error.take() });
        return Ok(());
    }
    let tests = first.engine.scripts.declared_tests();
    let mut unused = Some(first);
    for (index, (name, line)) in tests.into_iter().enumerate() {
        if name.contains(filter) || file.contains(filter) {
            let trial = unused.take().map_or_else(|| Trial::new(place, file, console, seed), Ok)?;
            report(Outcome { file: file.to_owned(), name, failure: trial.run(index, &format!("{file}:{line}")) });
        }
    }
    Ok(())
}
