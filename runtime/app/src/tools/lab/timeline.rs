//! The bar on which a rewind is dragged, or the ends of a loop.

use std::time::Duration;

use egui::{Align2, Color32, Context, FontId, Id, Painter, Rect, Response, Sense, Stroke, pos2, vec2};
use skidpad_core::{DT, TICK_RATE};
use skidpad_engine::Engine;

use super::OLD;
use super::drive::Logbook;
use super::repeat::Repeat;
use crate::view::{ACCENT, hud};

/// How many times faster than life it goes back: at first, and after the key has been held for that many seconds.
const PACES: (f32, f32) = (1.5, 6.0);
const GATHERING_SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct Timeline {
    /// How long the key has been held.
    held_for: Option<f32>,
    /// What is left over of a tick.
    owed: f32,
    /// The ticks ago that the mouse has asked for, while it is down.
    dragged_to: Option<usize>,
    /// Once the mouse has had it, the key only holds it still.
    was_dragged: bool,
    /// Which end of a loop the mouse has.
    has_start: Option<bool>,
}

/// Where ticks are on the bar.
struct Scale {
    bar: Rect,
    ticks: usize,
}

impl Scale {
    fn x(&self, tick: usize) -> f32 {
        self.bar.left() + self.bar.width() * tick as f32 / self.ticks.max(1) as f32
    }

    fn tick(&self, x: f32) -> usize {
        (((x - self.bar.left()) / self.bar.width()).clamp(0.0, 1.0) * self.ticks as f32).round() as usize
    }

    fn pressed(&self, response: &Response) -> Option<usize> {
        response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on()).map(|at| self.tick(at.x))
    }

    /// `speeds` end at the bar's right. The ticks in `lit` are drawn brighter.
    fn draw(&self, painter: &Painter, speeds: &[f32], lit: std::ops::Range<usize>, playhead: usize) {
        let (bar, top) = (self.bar, speeds.iter().copied().fold(1.0, f32::max));
        painter.rect_filled(bar, 3, Color32::from_white_alpha(14));
        for column in 0..(bar.width() / 2.0) as usize {
            let x = bar.left() + 2.0 * column as f32 + 1.0;
            let tick = self.tick(x).min(self.ticks.saturating_sub(1));
            let speed =
                (speeds.len() + tick).checked_sub(self.ticks).and_then(|index| speeds.get(index)).unwrap_or(&0.0);
            let color = if lit.contains(&tick) { OLD.gamma_multiply(0.8) } else { Color32::from_white_alpha(40) };
            painter.vline(
                x,
                bar.bottom() - 2.0 - (bar.height() - 4.0) * speed / top..=bar.bottom(),
                Stroke::new(2.0, color),
            );
        }
        painter.vline(self.x(playhead), bar.y_range().expand(3.0), Stroke::new(2.5, Color32::WHITE));
    }
}

impl Timeline {
    pub fn is_held(&self) -> bool {
        self.held_for.is_some() || self.dragged_to.is_some()
    }

    /// How many ticks ago to show, after that much more time with the key held or not. Nothing when play should go on.
    pub fn scrub(&mut self, is_key_held: bool, elapsed: Duration, showing: usize) -> Option<usize> {
        let seconds = elapsed.as_secs_f32().min(0.25);
        self.held_for = is_key_held.then(|| self.held_for.map_or(0.0, |held| held + seconds));
        self.was_dragged = is_key_held && (self.was_dragged || self.dragged_to.is_some());
        let Some(held) = self.held_for.filter(|_| !self.was_dragged) else {
            return self.dragged_to.or(is_key_held.then_some(showing));
        };
        self.owed +=
            seconds * TICK_RATE as f32 * (PACES.0 + (PACES.1 - PACES.0) * (held / GATHERING_SECONDS).min(1.0).powi(2));
        let ticks = self.owed.floor();
        self.owed -= ticks;
        Some(showing + ticks as usize)
    }

    pub fn hide(&mut self) {
        self.dragged_to = None;
    }

    pub fn show_rewind(&mut self, context: &Context, area: Rect, engine: &Engine, logbook: &Logbook) {
        let (reach, back) = (engine.rewindable_ticks(), engine.looking_back());
        let speeds = Vec::from_iter(logbook.tape.before(0).take(reach).rev().map(|moment| moment.speed));
        let hint = if self.is_held() { "let go to drive on" } else { "drag to go back" };
        let caption = format!("{:.1} s back   ·   {hint}", back as f32 * DT);
        panel(context, area, &caption, reach, |painter, scale, response| {
            scale.draw(painter, &speeds, 0..reach - back, reach - back);
            self.dragged_to = scale.pressed(response).map(|tick| reach - tick);
        });
    }

    pub fn show_loop(&mut self, context: &Context, area: Rect, repeat: &mut Repeat) {
        let speeds = Vec::from_iter(repeat.moments.iter().map(|moment| moment.speed));
        let outcome = repeat.outcome.map_or("drag its ends".into(), |outcome| outcome.to_string());
        let caption = format!("Loop of {:.1} s   ·   {outcome}", (repeat.end - repeat.start) as f32 * DT);
        panel(context, area, &caption, speeds.len(), |painter, scale, response| {
            match scale.pressed(response) {
                Some(tick) if *self.has_start.get_or_insert(2 * tick < repeat.start + repeat.end) => {
                    repeat.move_start(tick)
                }
                Some(tick) => repeat.move_end(tick),
                None => self.has_start = None,
            }
            scale.draw(painter, &speeds, repeat.start..repeat.end, repeat.next);
            for end in [repeat.start, repeat.end] {
                let handle = Rect::from_center_size(
                    pos2(scale.x(end), scale.bar.center().y),
                    vec2(7.0, scale.bar.height() + 8.0),
                );
                painter.rect_filled(handle, 3, ACCENT);
            }
        });
    }
}

/// It sits over the hint of the keys, and clear of the dials.
fn panel(context: &Context, area: Rect, caption: &str, ticks: usize, fill: impl FnOnce(&Painter, &Scale, &Response)) {
    let size = vec2((area.width() - 236.0).clamp(120.0, 640.0), 68.0);
    let left = (area.center().x - size.x / 2.0).min(area.right() - 218.0 - size.x).max(area.left() + 18.0);
    let rect = Rect::from_min_size(pos2(left, area.bottom() - 80.0 - size.y), size);
    egui::Area::new(Id::unique("timeline")).fixed_pos(rect.min).fade_in(false).constrain(false).show(context, |ui| {
        let response = ui.allocate_rect(rect, Sense::drag());
        ui.painter().rect_filled(rect, 8, hud::PANEL.gamma_multiply(1.3));
        ui.painter().text(
            rect.center_top() + vec2(0.0, 6.0),
            Align2::CENTER_TOP,
            caption,
            FontId::proportional(14.0),
            Color32::WHITE,
        );
        let bar = Rect::from_min_max(rect.min + vec2(14.0, 30.0), rect.max - vec2(14.0, 10.0));
        fill(ui.painter(), &Scale { bar, ticks }, &response);
    });
}
