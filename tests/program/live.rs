//! Real files under an engine that the test ticks.

use std::rc::Rc;

use skidpad_core::classes::SourceContainer;
use skidpad_core::{Severity, Transcript};
use skidpad_engine::{Engine, Options, Place};

use crate::scratch::Scratch;

pub const MAIN: &str = "server/main.luau";

pub struct Live {
    pub place: Scratch,
    pub engine: Engine,
    pub console: Rc<Transcript>,
    probes: usize,
}

/// The first line of a `main.luau` under which [`Live::run`] works.
pub const PROBE: &str = "game:add('Script', { name = 'Probe' }) ";

impl Live {
    pub fn new(main: &str, others: &[(&str, &str)]) -> Self {
        let place = Scratch::new(others);
        place.write("shared/kit.luau", include_str!("../api/shared/kit.luau"));
        place.write("shared/cars.luau", include_str!("../api/shared/cars.luau"));
        place.write(MAIN, format!("{PROBE}{main}"));
        let console = Rc::new(Transcript::default());
        let opened = Place::open(place.path(), skidpad::modules()).unwrap();
        let engine = Engine::start(&opened, console.clone(), Options::default()).unwrap();
        let mut live = Self { place, engine, console, probes: 0 };
        live.tick(1);
        live
    }

    pub fn tick(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.engine.tick());
    }

    /// Changes a file without telling the engine.
    #[track_caller]
    pub fn change(&self, file: &str, old: &str, new: &str) {
        let text = self.place.read(file);
        assert!(text.contains(old), "{file} has no {old}");
        self.place.write(file, text.replacen(old, new, 1));
    }

    pub fn reload(&mut self) {
        self.engine.reload();
        self.tick(1);
    }

    #[track_caller]
    pub fn edit(&mut self, file: &str, old: &str, new: &str) {
        self.change(file, old, new);
        self.reload();
    }

    /// Saves a file with nothing new but a comment.
    pub fn touch(&mut self, file: &str) {
        self.place.write(file, self.place.read(file) + "\n--");
        self.reload();
    }

    /// Runs Luau outside any set-up, for one tick. There must have been no error since the last look.
    #[track_caller]
    pub fn run(&mut self, code: &str) {
        self.plant(code);
        self.tick(1);
        assert_eq!(self.reports(Severity::Error), "");
    }

    /// Has Luau run in the next tick.
    pub fn plant(&mut self, code: &str) {
        self.probes += 1;
        let code =
            format!("game.stepped:once(function() local kit = require('@shared/kit') {code} end) --{}", self.probes);
        let probe = self.engine.tree().find_child(self.engine.tree().game(), "Probe").unwrap();
        self.engine.write(probe, SourceContainer::code.id.property().unwrap(), code.as_str().into()).unwrap();
    }

    /// What has been printed since the last call.
    pub fn printed(&self) -> String {
        self.console.lines.take().join(", ").replace('\t', " ")
    }

    /// Those since the last call.
    pub fn reports(&self, severity: Severity) -> String {
        let mut all = self.console.diagnostics.borrow_mut();
        all.extract_if(.., |report| report.severity == severity)
            .map(|report| report.message)
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    pub fn expect(&self, severity: Severity, phrase: &str) {
        let reports = self.reports(severity);
        assert!(reports.contains(phrase), "no \"{phrase}\" in \"{reports}\"");
    }
}
