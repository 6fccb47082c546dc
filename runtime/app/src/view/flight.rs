//! The instruments of an Aircraft or a Helicopter.

use egui::{Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use skidpad_core::classes::{AeroForce, Part, VehicleSeat};
use skidpad_core::{CFrame, Class, InstanceId};
use skidpad_engine::Engine;

use super::gauges::{FAINT, RED, SPEEDOMETER};
use super::hud::{ACCENT, PANEL};

pub const ATTITUDE: Vec2 = vec2(SPEEDOMETER.x, 138.0);
const SKY: Color32 = Color32::from_rgb(70, 140, 215);
const EARTH: Color32 = Color32::from_rgb(130, 92, 52);
/// The degrees of pitch from the middle of the horizon's dial to its edge.
const PITCH_RANGE: f32 = 35.0;
/// The share of a wing's `stallAngle` from which it warns.
const NEAR_STALL: f64 = 0.9;

fn horizon(painter: &Painter, middle: Pos2, radius: f32, frame: CFrame) {
    let pitch = frame.look().y.clamp(-1.0, 1.0).asin().to_degrees();
    // The world's down, and along its horizon, as the pilot sees them.
    let down = vec2(-frame.right().y, frame.up().y).normalized();
    let (along, drop) = (down.rot90(), (pitch / PITCH_RANGE).clamp(-1.0, 1.0));
    let rim = (-16..=16_i8).map(|step| Vec2::angled(down.angle() + drop.acos() * f32::from(step) / 16.0));
    painter.circle_filled(middle, radius, SKY);
    painter.add(Shape::convex_polygon(rim.map(|way| middle + way * radius).collect(), EARTH, Stroke::NONE));
    for degrees in (-80..=80_i8).step_by(10).map(f32::from) {
        let offset = (pitch - degrees) / PITCH_RANGE;
        let half = if degrees == 0.0 { (1.0 - offset * offset).sqrt() } else { 0.2 };
        if offset.abs() < 0.9 {
            let ends = [-half, half].map(|side| middle + (down * offset + along * side) * radius);
            painter.line_segment(ends, Stroke::new(1.2, Color32::WHITE));
        }
    }
    let wings = [(-0.6, 0.0), (-0.16, 0.0), (0.0, 0.13), (0.16, 0.0), (0.6, 0.0)];
    painter.line(wings.map(|point| middle + Vec2::from(point) * radius).into(), Stroke::new(3.0, ACCENT));
}

/// The horizon and the lever, with the panel's bottom right at `corner`.
pub fn attitude(painter: &Painter, corner: Pos2, engine: &Engine, seat: InstanceId) {
    let (tree, panel) = (engine.tree(), Rect::from_min_max(corner - ATTITUDE, corner));
    let (inside, lever) = (panel.shrink(14.0), tree.float(seat, VehicleSeat::lever));
    painter.rect_filled(panel, CornerRadius::same(12), PANEL);
    let radius = inside.height() / 2.0;
    horizon(painter, inside.left_center() + Vec2::X * radius, radius, tree.world_frame(seat));
    let x = inside.right() - 16.0;
    let slot = Rect::from_x_y_ranges(x - 6.0..=x + 6.0, inside.top() + 17.0..=inside.bottom() - 17.0);
    painter.rect_filled(slot, CornerRadius::same(3), Color32::from_white_alpha(40));
    painter.rect_filled(slot.with_min_y(slot.bottom() - slot.height() * lever), CornerRadius::same(3), ACCENT);
    let small = FontId::proportional(12.0);
    painter.text(Pos2::new(x, inside.top()), Align2::CENTER_TOP, "lever", small.clone(), FAINT);
    let percent = format!("{:.0}%", 100.0 * lever);
    painter.text(Pos2::new(x, inside.bottom()), Align2::CENTER_BOTTOM, percent, small, Color32::WHITE);
}

/// Whether the wings that carry most of it are at or near their stall.
fn is_stalling(engine: &Engine, model: InstanceId) -> bool {
    let surfaces =
        Vec::from_iter(engine.tree().descendants(model).filter(|&id| engine.tree().class(id) == Class::AeroForce));
    let (mut stalling, mut whole) = (0.0, 0.0);
    for surface in surfaces {
        let angle: f64 = engine.read_live(surface, AeroForce::angleOfAttack).get().unwrap_or_default();
        let tree = engine.tree();
        let lift = tree.get(surface, AeroForce::area) * tree.get(surface, AeroForce::liftCoefficient);
        whole += lift;
        stalling += if angle.abs() > NEAR_STALL * tree.get(surface, AeroForce::stallAngle) { lift } else { 0.0 };
    }
    stalling > 0.3 * whole
}

/// `height` is that of its lowest point. It says nothing on the ground.
pub fn stall_warning(painter: &Painter, engine: &Engine, seat: InstanceId, height: f32) {
    let model = engine.tree().ancestor_of_class(seat, Class::Model);
    let is_flying = height > 1.0 && engine.tree().get(seat, Part::velocity).length() > 1.0;
    if is_flying && model.is_some_and(|model| is_stalling(engine, model)) {
        let screen = painter.clip_rect();
        let sign = Rect::from_center_size(screen.center() - Vec2::Y * screen.height() * 0.25, vec2(150.0, 46.0));
        painter.rect_filled(sign, CornerRadius::same(8), RED);
        painter.text(sign.center(), Align2::CENTER_CENTER, "STALL", FontId::proportional(30.0), Color32::WHITE);
    }
}
