//! The handling lab in the window: the ghost, the predicted path and the measured figures.

mod background;
mod comparison;
mod drive;
mod ghost;
mod race;
mod repeat;
mod searching;
#[cfg(test)]
mod tests;
mod timeline;

use std::rc::Rc;

use egui::{Align2, Color32, Painter, Stroke};
use glam::Vec3;
use skidpad_engine::Engine;
use skidpad_engine::lab::predict_driving;
use skidpad_render::DrawList;

pub use comparison::Comparison;
pub use searching::Searching;

use crate::input::Action;
use crate::session::Quiet;
use crate::view::{ACCENT, Lens, hud};
use background::Background;

const OLD: Color32 = Color32::from_rgb(140, 215, 255);
/// Paths are drawn through every so many ticks.
const STRIDE: usize = 4;

#[derive(Default)]
pub struct Lab {
    pub logbook: drive::Logbook,
    pub race: Option<Box<race::Race>>,
    pub repeat: Option<repeat::Repeat>,
    pub timeline: timeline::Timeline,
    /// For the version of the numbers, and the length of the drive.
    work: Background<(u64, usize), Result<Vec<Vec3>, String>>,
    pub predicted: Option<Vec<Vec3>>,
    /// Why there is no race or prediction, and for how many more frames to say so.
    refusal: Option<(String, u32)>,
}

impl Lab {
    pub fn refuse(&mut self, why: String) {
        self.refusal = Some((why, 180));
    }

    /// Starts a race against the last drive, or ends it.
    pub fn toggle_race(&mut self, live: &Engine) {
        if self.race.take().is_none() {
            self.start_race(live);
        }
    }

    /// Starts a loop of the last seconds, or ends it.
    pub fn toggle_loop(&mut self, live: &Engine, list: &mut DrawList) {
        if !self.end_loop(list) {
            let repeat = repeat::Repeat::start(live, &self.logbook, list);
            self.repeat = repeat.map_err(|why| self.refuse(format!("No loop: {why}"))).ok();
        }
    }

    /// Returns whether there was one.
    pub fn end_loop(&mut self, list: &mut DrawList) -> bool {
        self.repeat.take().map(|repeat| repeat.end(list)).is_some()
    }

    /// For a loop or a rewind, and in a pause, where it can be dragged.
    pub fn show_timeline(&mut self, painter: &Painter, live: &Engine, is_paused: bool) {
        let is_wanted = self.race.is_none() && live.rewindable_ticks() > 0 && (is_paused || self.timeline.is_held());
        match &mut self.repeat {
            Some(repeat) => self.timeline.show_loop(painter.ctx(), painter.clip_rect(), repeat),
            None if is_wanted => self.timeline.show_rewind(painter.ctx(), painter.clip_rect(), live, &self.logbook),
            None => self.timeline.hide(),
        }
    }

    fn start_race(&mut self, live: &Engine) {
        let drive = self.logbook.last().cloned().ok_or_else(|| "drive somewhere first".to_owned());
        let race = drive.and_then(|drive| race::Race::start(live, drive));
        self.race = race.map(Box::new).map_err(|why| self.refuse(format!("No ghost: {why}"))).ok();
    }

    /// Returns whether a race took this tick. It starts again when the numbers have changed and `is_settled`.
    pub fn tick(&mut self, live: &Engine, is_settled: bool) -> bool {
        if is_settled && self.race.as_ref().is_some_and(|race| race.setup_version != live.setup_version()) {
            self.start_race(live);
        }
        self.race.as_mut().map(|race| race.tick()).is_some()
    }

    /// Must be called in every frame.
    pub fn predict(&mut self, live: &Engine, is_paused: bool) {
        let Some(drive) = self.logbook.last().filter(|_| is_paused) else {
            (self.work, self.predicted) = Default::default();
            return;
        };
        let prepare = || {
            let (setup, grid, inputs) = (
                live.setup(),
                drive.grid.clone(),
                Vec::from_iter(drive.moments.iter().map(|moment| (moment.input, moment.driving))),
            );
            move |is_wanted: &dyn Fn() -> bool| {
                predict_driving(&setup, &grid, &inputs, Rc::new(Quiet::default()), is_wanted)
            }
        };
        if let Some(path) = self.work.poll((live.setup_version(), drive.moments.len()), prepare) {
            self.predicted = path.map_err(|why| self.refuse(format!("No prediction: {why}"))).ok();
        }
    }

    pub fn show(&mut self, painter: &Painter, lens: Lens, is_paused: bool) {
        let new = self.predicted.as_ref().or(self.race.as_ref().map(|race| &race.path));
        if let Some((drive, new)) = self.logbook.last().zip(new) {
            let paths = [(Vec::from_iter(drive.path()), OLD), (new.clone(), ACCENT)];
            for (path, color) in &paths {
                let points = Vec::from_iter(path.iter().step_by(STRIDE).chain(path.last()).copied());
                for ends in points.windows(2).filter_map(|ends| lens.project_line([ends[0], ends[1]])) {
                    painter.line_segment(ends, Stroke::new(2.5, *color));
                }
            }
            map(painter, &paths);
        }
        self.refusal.take_if(|(_, frames)| std::mem::replace(frames, frames.saturating_sub(1)) == 0);
        let [pause, ghost] = [Action::Pause, Action::Ghost].map(Action::key);
        let news = match (&self.refusal, &self.race) {
            (Some((why, _)), _) => why.clone(),
            _ if is_paused && self.predicted.is_some() => {
                format!("Orange is the predicted path   ·   {pause} carry on")
            }
            _ if is_paused => format!("Paused   ·   {pause} carry on"),
            (_, Some(race)) => format!(
                "{} {:.1} m from the ghost   ·   {ghost} back",
                if race.is_over() { "Finished" } else { "Replaying," },
                race.gap()
            ),
            _ if self.repeat.is_some() => format!("Looping   ·   Any driving key or {} takes over", Action::Loop.key()),
            _ => return,
        };
        hud::note(painter, Align2::CENTER_TOP, news, egui::FontId::proportional(14.0), hud::PANEL);
    }
}

/// The whole of both paths from above, since most of them is out of view.
fn map(painter: &Painter, paths: &[(Vec<Vec3>, Color32)]) {
    let area = Align2::LEFT_CENTER.align_size_within_rect(egui::Vec2::splat(150.0), painter.clip_rect().shrink(18.0));
    let flat = |point: &Vec3| egui::pos2(point.x, point.z);
    let all = egui::Rect::from_points(&Vec::from_iter(paths.iter().flat_map(|(path, _)| path).map(flat)));
    let scale = (area.width() - 20.0) / all.size().max_elem().max(10.0);
    painter.rect_filled(area, 8, hud::PANEL);
    for (path, color) in paths {
        let points = path.iter().step_by(STRIDE).map(|point| area.center() + (flat(point) - all.center()) * scale);
        painter.line(points.collect(), Stroke::new(1.6, *color));
    }
}
