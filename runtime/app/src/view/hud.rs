//! What is written over the picture: the speed, the keys, watched values and the last error.

use egui::{Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Vec2, vec2};
use skidpad_core::Value;
use skidpad_core::classes::{Camera, Part, VehicleSeat};

use skidpad_engine::Engine;

use super::subject::Subject;

const MARGIN: f32 = 18.0;
const SPEEDOMETER: Vec2 = vec2(190.0, 96.0);
pub const PANEL: Color32 = Color32::from_black_alpha(150);
const ERROR_PANEL: Color32 = Color32::from_rgba_premultiplied(110, 14, 14, 225);
const FAINT: Color32 = Color32::from_gray(205);
pub const ACCENT: Color32 = Color32::from_rgb(255, 176, 46);
const WALKING_KEYS: &str = "WASD walk   ·   Space jump   ·   Walk into a seat or press E   ·   Drag to look";
const DRIVING_KEYS: &str = "W / S drive   ·   A / D steer   ·   Space get out";
const FLYING_KEYS: &str = "W dive   ·   S climb   ·   A / D bank and turn   ·   Space get out";
const SITTING_KEYS: &str = "Space get up";
/// How long a reload is announced.
const NEWS_TICKS: u64 = 60;

#[derive(Default)]
pub struct Hud {
    reloads: u64,
    /// The tick until which the last reload is announced.
    news_until: u64,
}

impl Hud {
    pub fn show(
        &mut self,
        painter: &Painter,
        engine: &Engine,
        subject: &Subject,
        latest: Option<(String, u64)>,
        more_keys: Option<&str>,
    ) {
        if std::mem::replace(&mut self.reloads, engine.reload_count()) != self.reloads {
            self.news_until = engine.ticks() + NEWS_TICKS;
        }
        if subject.camera.is_none_or(|camera| engine.tree().get(camera, Camera::showsReadouts)) {
            readouts(painter, engine, subject, more_keys);
        }
        let latest = latest.map(|(message, count)| if count > 1 { format!("{message}  (×{count})") } else { message });
        match engine.load_error().or(latest) {
            Some(error) => note(painter, Align2::LEFT_TOP, error, FontId::monospace(14.0), ERROR_PANEL),
            None if engine.ticks() < self.news_until => {
                note(painter, Align2::LEFT_TOP, "Reloaded".into(), FontId::proportional(14.0), PANEL)
            }
            None => {}
        }
    }
}

fn readouts(painter: &Painter, engine: &Engine, subject: &Subject, more_keys: Option<&str>) {
    let screen = painter.clip_rect().shrink(MARGIN);
    let height = subject.height(engine);
    let tree = engine.tree();
    let seat = subject.driving_seat(&tree);
    if let Some(seat) = seat {
        speedometer(
            painter,
            screen.right_bottom(),
            tree.get(seat, Part::velocity).length(),
            tree.float(seat, VehicleSeat::maxSpeed),
        );
    }
    if let Some(height) = height {
        altimeter(painter, screen.right_bottom() - Vec2::DOWN * (SPEEDOMETER.y + 8.0), height);
    }
    if let Some(more_keys) = more_keys.filter(|_| engine.local_player().is_some()) {
        let keys = match (seat, subject.seat) {
            (Some(_), _) if subject.is_plane => FLYING_KEYS,
            (Some(_), _) => DRIVING_KEYS,
            (None, Some(_)) => SITTING_KEYS,
            (None, None) => WALKING_KEYS,
        };
        note(painter, Align2::LEFT_BOTTOM, format!("{keys}{more_keys}"), FontId::proportional(14.0), PANEL);
    }
    let watches: Vec<_> =
        engine.debug().watches.iter().map(|(name, value)| format!("{name}  {}", brief(value))).collect();
    if !watches.is_empty() {
        note(painter, Align2::RIGHT_TOP, watches.join("\n"), FontId::monospace(14.0), PANEL);
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() != 0.0 => format!("{number:.2}"),
        Value::Vector(vector) => format!("{:.2}, {:.2}, {:.2}", vector.x, vector.y, vector.z),
        value => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    }
}

/// Text on a panel in a corner of the screen.
pub fn note(painter: &Painter, corner: Align2, text: String, font: FontId, background: Color32) {
    let (screen, padding) = (painter.clip_rect().shrink(MARGIN), vec2(12.0, 7.0));
    let text = painter.layout(text, font, Color32::WHITE, (screen.width() - SPEEDOMETER.x - 40.0).max(100.0));
    let panel = corner.align_size_within_rect(text.size() + 2.0 * padding, screen);
    painter.rect_filled(panel, CornerRadius::same(8), background);
    painter.galley(panel.min + padding, text, Color32::WHITE);
}

fn speedometer(painter: &Painter, corner: Pos2, speed: f32, top_speed: f32) {
    let panel = Rect::from_min_max(corner - SPEEDOMETER, corner);
    painter.rect_filled(panel, CornerRadius::same(12), PANEL);
    let inside = panel.shrink(14.0);
    let baseline = inside.right_top() + vec2(-58.0, 56.0);
    painter.text(
        baseline + Vec2::DOWN * 4.0,
        Align2::RIGHT_BOTTOM,
        format!("{speed:.0}"),
        FontId::proportional(54.0),
        Color32::WHITE,
    );
    painter.text(baseline + vec2(8.0, -24.0), Align2::LEFT_BOTTOM, "m/s", FontId::proportional(18.0), Color32::WHITE);
    painter.text(
        baseline + vec2(8.0, -7.0),
        Align2::LEFT_BOTTOM,
        format!("{:.0} km/h", speed * 3.6),
        FontId::proportional(12.0),
        FAINT,
    );
    let bar = Rect::from_min_max(inside.left_bottom() - Vec2::DOWN * 5.0, inside.right_bottom());
    painter.rect_filled(bar, CornerRadius::same(2), Color32::from_white_alpha(40));
    let share = (speed / top_speed.max(1.0)).min(1.0);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), CornerRadius::same(2), ACCENT);
}

fn altimeter(painter: &Painter, corner: Pos2, height: f32) {
    let panel = Rect::from_min_max(corner - vec2(SPEEDOMETER.x, 44.0), corner);
    painter.rect_filled(panel, CornerRadius::same(12), PANEL);
    let inside = panel.shrink2(vec2(14.0, 0.0));
    painter.text(inside.left_center(), Align2::LEFT_CENTER, "height", FontId::proportional(14.0), FAINT);
    painter.text(
        inside.right_center(),
        Align2::RIGHT_CENTER,
        format!("{height:.0} m"),
        FontId::proportional(26.0),
        Color32::WHITE,
    );
}
