//! One frame of a play: its own view or a race's, and all that is drawn over it.

use egui::{Painter, Ui};
use skidpad_render::Viewpoint;

use super::Play;
use crate::input::{Action, REWIND_KEY};
use crate::view::{Lens, View};

impl Play {
    /// The view that is on show: a race's while there is one.
    pub fn shown(&mut self) -> &mut View {
        match &mut self.tools.lab.race {
            Some(race) => &mut race.view,
            None => &mut self.view,
        }
    }

    /// Poses everything for a frame that comes `seconds` after the last.
    pub fn pose(&mut self, seconds: f32) -> Viewpoint {
        self.pose_at(
            if self.is_still() || self.session.engine.looking_back() > 0 { 1.0 } else { self.session.pace.progress() },
            seconds,
        )
    }

    pub fn pose_last_tick(&mut self) -> Viewpoint {
        self.pose_at(1.0, 0.0)
    }

    fn pose_at(&mut self, progress: f32, seconds: f32) -> Viewpoint {
        if let Some(repeat) = &self.tools.lab.repeat {
            repeat.pose(&mut self.view.scenery.list, progress);
        }
        match &mut self.tools.lab.race {
            Some(race) => race.pose(progress, seconds),
            None => self.view.pose(&self.session.engine, progress, seconds),
        }
    }

    pub fn show_scripts_overlay(&mut self, painter: &Painter, lens: Lens) {
        let engine = self.tools.lab.race.as_ref().map_or(&self.session.engine, |race| &race.engine);
        self.view.show_scripts_overlay(painter, engine, lens);
    }

    /// `more_keys` follows the hint of the keys.
    pub fn show_hud(&mut self, painter: &Painter, lens: Lens, more_keys: &str) {
        let (engine, may_rewind) = (&self.session.engine, self.may_rewind());
        let seat = self.view.subject.driving_seat(&engine.tree()).filter(|_| !self.is_racing());
        self.tools.tyres.show_forces(painter, lens, engine, seat);
        let lab = &mut self.tools.lab;
        if may_rewind {
            lab.show_timeline(painter, engine, self.is_paused);
        }
        lab.predict(engine, self.is_paused);
        lab.show(painter, lens, self.is_paused);
        match &mut lab.race {
            Some(race) => race.view.show_hud(painter, &race.engine, engine.load_error().map(|error| (error, 1)), None),
            None => self.view.show_hud(painter, engine, self.session.console.latest(), Some(more_keys)),
        }
    }

    /// Everything that is drawn over the world, in a window that the play has to itself.
    pub fn show_overlay(&mut self, ui: &mut Ui, viewpoint: Viewpoint) {
        let lens = Lens { viewpoint, rect: ui.content_rect() };
        self.show_scripts_overlay(&ui.painter_at(lens.rect), lens);
        self.tools.show_panels(ui, &mut self.session.engine, &self.view.subject);
        self.tools.tuning.apply(&mut self.session.engine);
        // There is no scene here to keep them in.
        self.tools.tuning.take_writes();
        let mut more_keys = String::new();
        if self.takes_actions() {
            more_keys += &format!("   ·   {} tune", Action::Tuning.key());
            if self.view.is_driving() {
                more_keys += &format!("   ·   {} ghost", Action::Ghost.key());
                if self.may_rewind() {
                    more_keys += &format!("   ·   {} loop   ·   {REWIND_KEY} rewind", Action::Loop.key());
                }
            }
        }
        more_keys.extend(self.menu.as_ref().map(|_| "   ·   Esc menu"));
        self.open_area = ui.available_rect_before_wrap();
        self.show_hud(&ui.painter_at(self.open_area), lens, &more_keys);
        if let Some(menu) = &mut self.menu {
            menu.show(ui, &self.session.engine.place().name);
        }
    }
}
