//! Running a place's set-up in a throw-away engine, to see what its scripts build.

use std::cell::Cell;
use std::rc::Rc;

use skidpad_core::classes::Game;
use skidpad_core::scene::Written;
use skidpad_core::{Console, Diagnostic, InstanceId, Severity};
use skidpad_engine::{Engine, Options, Origin};

use super::document::Edited;
use super::workspace::Workspace;

/// Passes on errors alone, since nothing prints before Play.
pub struct Muffled {
    console: Rc<dyn Console>,
    pub hears_all: Cell<bool>,
}

impl Console for Muffled {
    fn print(&self, line: &str) {
        if self.hears_all.get() {
            self.console.print(line);
        }
    }

    fn report(&self, diagnostic: Diagnostic) {
        if self.hears_all.get() || diagnostic.severity == Severity::Error {
            self.console.report(diagnostic);
        }
    }
}

impl Workspace {
    /// A run of the scene as it is now, which has got to the end of `main.luau`'s set-up.
    pub(super) fn start_preview(&self) -> Edited<(Engine, Written, Rc<Muffled>)> {
        let written = self.document.write();
        let (mut place, options) =
            (self.place.with_scene(&written.text), Options { previewing: true, ..Options::default() });
        place.traces_origins = true;
        let console = Rc::new(Muffled { console: self.console.clone(), hears_all: Cell::new(false) });
        Ok((Engine::start(&place, console.clone(), options)?, written, console))
    }

    /// Shows what `main.luau` builds.
    pub fn preview(&mut self) {
        self.console.flush();
        let shown = self.start_preview().and_then(|(run, written, _)| {
            let warnings = self.document.show_built(&run.tree(), run.scene_instances(), &written)?;
            self.origins = self.document.built().map(|(own, original)| (own, run.origins_of(original))).collect();
            Ok(warnings)
        });
        for warning in self.ok_or_report(shown).unwrap_or_default() {
            self.console.report(Diagnostic::warning(format!("{}: {warning}", self.place.scene_path())));
        }
    }

    /// The line that built an instance on show, and then the calls that led there.
    pub fn origins_of(&self, id: InstanceId) -> Rc<[Origin]> {
        self.play().map_or_else(
            || self.origins.get(&id).cloned().unwrap_or_default(),
            |play| play.session.engine.origins_of(id),
        )
    }

    /// What a vehicle will feel, whether the scene sets it or a script does.
    pub(super) fn gravity(&self) -> f32 {
        let of = |tree: &skidpad_core::Tree| tree.float(tree.game(), Game::gravity);
        let previewed = (!self.is_playing()).then(|| self.start_preview().ok()).flatten();
        previewed.map_or_else(|| of(&self.tree()), |(run, ..)| of(&run.tree()))
    }
}
