//! What is written over the picture: the speed, the keys, watched values and the last error.

use egui::{Align2, Color32, CornerRadius, FontId, Painter, Vec2, vec2};
use skidpad_core::Value;
use skidpad_core::classes::{Camera, Drivetrain, Game, Part, VehicleSeat};

use skidpad_engine::Engine;
use skidpad_engine::lab::Kind;

use super::flight::{attitude, stall_warning};
use super::gauges::{ALTIMETER, SPEEDOMETER, TACHOMETER, altimeter, speedometer, tachometer};
use super::subject::Subject;

const MARGIN: f32 = 18.0;
pub const PANEL: Color32 = Color32::from_black_alpha(150);
const ERROR_PANEL: Color32 = Color32::from_rgba_premultiplied(110, 14, 14, 225);
pub const ACCENT: Color32 = Color32::from_rgb(255, 176, 46);
const WALKING_KEYS: &str = "WASD walk   ·   Space jump   ·   E sit   ·   Drag to look";
const DRIVING_KEYS: &str = "W / S drive   ·   A / D steer";
const RACING_KEYS: &str = "   ·   Space handbrake   ·   R recover";
const MANUAL_KEYS: &str = "   ·   Shift / Q gears   ·   C clutch";
const FLYING_KEYS: &str = "W dive   ·   S climb   ·   A / D bank and turn   ·   C stop";
const AIRCRAFT_KEYS: &str = "Shift / Q engine   ·   W / S nose   ·   A / D bank   ·   Z / X rudder   ·   Space brakes";
const HELICOPTER_KEYS: &str = "Shift / Q up and down   ·   WASD tilt   ·   Z / X turn";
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
    let drivetrain = subject.drivetrain.filter(|&id| engine.tree().is_alive(id));
    let mut above = screen.right_bottom() - Vec2::DOWN * (SPEEDOMETER.y + 8.0);
    if let Some(drivetrain) = drivetrain {
        tachometer(painter, above, engine, drivetrain);
        above.y -= TACHOMETER.y + 8.0;
    }
    let seat = subject.driving_seat(&engine.tree());
    let is_aircraft = subject.kind == Some(Kind::Aircraft);
    if let Some((seat, height)) = seat.zip(height).filter(|_| is_aircraft) {
        stall_warning(painter, engine, seat, height);
    }
    let tree = engine.tree();
    if let Some(seat) = seat {
        let velocity = tree.get(seat, Part::velocity);
        let airspeed = velocity.distance(tree.get(tree.game(), Game::wind));
        let speed = if is_aircraft { airspeed } else { velocity.length() };
        speedometer(painter, screen.right_bottom(), speed, tree.float(seat, VehicleSeat::maxSpeed));
        height.into_iter().for_each(|height| altimeter(painter, above, height, velocity.y));
        if is_aircraft || subject.kind == Some(Kind::Helicopter) {
            attitude(painter, above - Vec2::DOWN * (ALTIMETER.y + 8.0), engine, seat);
        }
    }
    if let Some(more_keys) = more_keys.filter(|_| engine.local_player().is_some()) {
        let keys = match (seat, subject.seat) {
            (Some(seat), _) => {
                let jump_exits = tree.get(seat, VehicleSeat::jumpExits);
                let is_manual = drivetrain.is_some_and(|id| !tree.get(id, Drivetrain::automatic));
                String::from_iter([
                    match subject.kind {
                        Some(Kind::Aircraft) => AIRCRAFT_KEYS,
                        Some(Kind::Helicopter) => HELICOPTER_KEYS,
                        _ if subject.is_plane => FLYING_KEYS,
                        _ => DRIVING_KEYS,
                    },
                    if is_manual { MANUAL_KEYS } else { "" },
                    if drivetrain.is_some() && !jump_exits { RACING_KEYS } else { "" },
                    "   ·   V view",
                    if jump_exits { "   ·   Space get out" } else { "   ·   E get out" },
                ])
            }
            (None, Some(_)) => SITTING_KEYS.into(),
            (None, None) => WALKING_KEYS.into(),
        };
        // A line may break between two hints, and not inside one.
        let hints =
            Vec::from_iter(format!("{keys}{more_keys}").split('·').map(|hint| hint.trim().replace(' ', "\u{a0}")));
        note(painter, Align2::LEFT_BOTTOM, hints.join("   ·   "), FontId::proportional(14.0), PANEL);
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
