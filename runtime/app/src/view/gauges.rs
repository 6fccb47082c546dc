//! A vehicle's instruments. Each is drawn with its bottom right at `corner`.

use egui::{Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Vec2, vec2};
use skidpad_core::InstanceId;
use skidpad_core::classes::Drivetrain;
use skidpad_engine::Engine;

use super::hud::{ACCENT, PANEL};

pub const SPEEDOMETER: Vec2 = vec2(190.0, 96.0);
pub const ALTIMETER: Vec2 = vec2(190.0, 62.0);
pub const TACHOMETER: Vec2 = vec2(190.0, 62.0);
pub const FAINT: Color32 = Color32::from_gray(205);
pub const RED: Color32 = Color32::from_rgb(255, 82, 66);
/// The rev counter's bars, and how many of the last are red.
const BARS: (u8, u8) = (20, 3);

pub fn speedometer(painter: &Painter, corner: Pos2, speed: f32, top_speed: f32) {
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

/// `climb` is in metres a second.
pub fn altimeter(painter: &Painter, corner: Pos2, height: f32, climb: f32) {
    let panel = Rect::from_min_max(corner - ALTIMETER, corner);
    painter.rect_filled(panel, CornerRadius::same(12), PANEL);
    let inside = panel.shrink2(vec2(14.0, 0.0));
    let rows = [("height", format!("{height:.0} m"), 24.0, -11.0), ("climb", format!("{climb:+.1} m/s"), 16.0, 15.0)];
    for (name, value, size, down) in rows {
        let down = Vec2::Y * down;
        painter.text(inside.left_center() + down, Align2::LEFT_CENTER, name, FontId::proportional(14.0), FAINT);
        painter.text(
            inside.right_center() + down,
            Align2::RIGHT_CENTER,
            value,
            FontId::proportional(size),
            Color32::WHITE,
        );
    }
}

pub fn tachometer(painter: &Painter, corner: Pos2, engine: &Engine, drivetrain: InstanceId) {
    let rpm: f64 = engine.read_live(drivetrain, Drivetrain::rpm).get().unwrap_or(0.0);
    let tree = engine.tree();
    let gear = match (tree.get(drivetrain, Drivetrain::gear).round() as i32)
        .min(tree.get(drivetrain, Drivetrain::gears).len() as i32)
    {
        ..0 => "R".into(),
        0 => "N".into(),
        gear => gear.to_string(),
    };
    let panel = Rect::from_min_max(corner - TACHOMETER, corner);
    painter.rect_filled(panel, CornerRadius::same(12), PANEL);
    let inside = panel.shrink2(vec2(14.0, 12.0));
    painter.text(
        inside.right_center() - Vec2::X * 14.0,
        Align2::CENTER_CENTER,
        gear,
        FontId::proportional(42.0),
        ACCENT,
    );
    let revs = format!("{:.0} rpm", (rpm / 50.0).round() * 50.0);
    painter.text(inside.left_top() - Vec2::DOWN * 3.0, Align2::LEFT_TOP, revs, FontId::proportional(12.0), FAINT);
    let (pitch, lit) = (
        (inside.width() - 40.0) / f32::from(BARS.0),
        rpm / tree.get(drivetrain, Drivetrain::maxRpm) * f64::from(BARS.0),
    );
    for bar in 0..BARS.0 {
        let color = if bar >= BARS.0 - BARS.1 { RED } else { Color32::WHITE };
        let size = vec2(pitch - 2.0, inside.height() * (0.3 + 0.7 * (f32::from(bar) / f32::from(BARS.0)).powi(2)));
        let foot = inside.left_bottom() + Vec2::X * pitch * f32::from(bar);
        let color = if f64::from(bar) + 0.5 < lit { color } else { color.gamma_multiply(0.2) };
        painter.rect_filled(Align2::LEFT_BOTTOM.anchor_size(foot, size), CornerRadius::same(1), color);
    }
}
