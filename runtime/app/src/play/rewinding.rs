//! Scrubbing back and looping, as the keys and the timeline ask.

use std::time::Duration;

use skidpad_engine::{DriverInput, Input};

use super::Play;
use crate::session::Role;

impl Play {
    /// A replay has to keep to what was recorded, and a server decides for those who have joined it.
    pub(super) fn may_rewind(&self) -> bool {
        matches!(self.session.role, Role::Alone | Role::Server(_)) && !self.is_racing() && self.takes_actions()
    }

    /// Returns whether the world is being held at a moment of its past.
    pub(super) fn scrub(&mut self, elapsed: Duration) -> bool {
        let is_asked = self.controls.is_rewind_held() && self.may_rewind();
        let (engine, lab) = (&mut self.session.engine, &mut self.tools.lab);
        if is_asked && !engine.can_rewind() {
            lab.refuse("No rewind: another person is connected".into());
        }
        let goal = lab.timeline.scrub(is_asked && engine.can_rewind(), elapsed, engine.looking_back());
        let Some(ticks) = goal else { return false };
        lab.end_loop(&mut self.view.scenery.list);
        engine.look_back(ticks);
        self.view.look_back(engine);
        true
    }

    pub(super) fn toggle_loop(&mut self) {
        if self.may_rewind() {
            self.tools.lab.toggle_loop(&self.session.engine, &mut self.view.scenery.list);
            self.is_paused &= self.tools.lab.repeat.is_none();
        }
    }

    /// A loop's inputs while there is one, and otherwise the person's `own`.
    pub(super) fn inputs_to_play(&mut self, own: (Input, DriverInput)) -> (Input, DriverInput) {
        let Some(repeat) = &mut self.tools.lab.repeat else { return own };
        let repeated = repeat.step(&mut self.session.engine, own);
        if repeated.is_none() {
            self.tools.lab.end_loop(&mut self.view.scenery.list);
        }
        repeated.unwrap_or(own)
    }
}
