//! What each tyre is doing: in its friction circle, on its slip curve, and on the car itself; and the g-g trace.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};
use glam::{Vec2, Vec3};
use skidpad_core::classes::Game;
use skidpad_core::{DT, InstanceId, TICK_RATE};
use skidpad_engine::{Engine, grip_share};

use super::plots::COLORS;
use crate::session::telemetry::{Grip, Instruments};
use crate::view::{ACCENT, Lens, Trail};

const GRIPPING: Color32 = Color32::from_rgb(110, 220, 130);
const SLIDING: Color32 = Color32::from_rgb(255, 90, 80);
const LOAD: Color32 = Color32::from_rgb(120, 190, 255);
const RULE: Color32 = Color32::from_gray(80);
/// The slip curve is drawn up to this many times the slip at its peak.
const MOST_SLIP: f32 = 4.0;
const TRACE_TICKS: usize = 6 * TICK_RATE as usize;

#[derive(Default)]
pub struct Tyres {
    pub shows_forces: bool,
    /// The velocity, and the acceleration to the right and ahead, in g.
    trace: Trail<(Vec3, Vec2)>,
}

fn color_of(grip_used: f32) -> Color32 {
    match grip_used {
        ..0.7 => GRIPPING,
        ..1.15 => ACCENT,
        _ => SLIDING,
    }
}

fn gravity(engine: &Engine) -> f32 {
    engine.tree().float(engine.tree().game(), Game::gravity).abs().max(0.1)
}

impl Tyres {
    pub fn after_tick(&mut self, engine: &Engine, seat: Option<InstanceId>) {
        self.trace.forget_last(engine.rewound_ticks());
        let Some(seat) = seat else { return self.trace = Trail::default() };
        let motion = engine.tree().motion(seat);
        let (last, felt) = self.trace.before(0).next().copied().unwrap_or((motion.velocity, Vec2::ZERO));
        let own = motion.frame.vector_to_object_space(motion.velocity - last) / (DT * gravity(engine));
        // Smoothed over a few ticks, or bumps would scribble over it.
        self.trace.push((motion.velocity, felt.lerp(Vec2::new(own.x, -own.z).clamp_length_max(10.0), 0.25)));
    }

    pub fn show(&mut self, ui: &mut Ui, engine: &Engine, seat: Option<InstanceId>) {
        let Some(now) = seat.map(|seat| Instruments::read(engine, seat, None)) else {
            ui.label("Sit in a vehicle to see its tyres.");
            return;
        };
        let width = ui.available_width().min(320.0);
        let tyres = now.corners().map(|wheel| wheel.and_then(|wheel| Some((wheel.load, wheel.tyre.as_ref()?))));
        if tyres.iter().all(Option::is_none) {
            ui.label("Its wheels have no Tyres. The Racer script adds them.");
        } else {
            ui.checkbox(&mut self.shows_forces, "Draw the forces on the car");
            title(
                ui,
                "Friction circles",
                "Each ring is all the grip that a tyre has under its load, and the line is what it uses.",
            );
            let (rect, _) = ui.allocate_exact_size(vec2(width, 0.92 * width), Sense::hover());
            circles(&ui.painter_at(rect), rect, &now, &tyres);
            title(ui, "Slip curve", "The force for each amount of slip. Past the top, a tyre slides.");
            let (rect, _) = ui.allocate_exact_size(vec2(width, 0.4 * width), Sense::hover());
            slip_curves(&ui.painter_at(rect), rect.shrink(6.0), &tyres);
        }
        title(ui, "g-g", "The last seconds of cornering, across, and of speeding up and braking.");
        let (rect, _) = ui.allocate_exact_size(vec2(width, 0.8 * width), Sense::hover());
        self.show_trace(&ui.painter_at(rect), rect, engine.looking_back());
    }

    fn show_trace(&self, painter: &Painter, rect: Rect, ago: usize) {
        let points = Vec::from_iter(self.trace.before(ago).take(TRACE_TICKS).map(|&(_, felt)| felt));
        let rings = points.iter().map(|felt| (2.0 * felt.length()).ceil()).fold(3.0, f32::max).min(8.0);
        let scale = (rect.height() - 8.0) / rings;
        for ring in 1..=rings as u8 {
            let radius = scale * f32::from(ring) / 2.0;
            painter.circle_stroke(
                rect.center(),
                radius,
                Stroke::new(1.0, if ring % 2 == 0 { RULE } else { RULE.gamma_multiply(0.5) }),
            );
            if ring % 2 == 0 {
                small_text(
                    painter,
                    rect.center() + vec2(radius + 2.0, 0.0),
                    Align2::LEFT_TOP,
                    format!("{} g", ring / 2),
                    Color32::GRAY,
                );
            }
        }
        let place = |felt: &Vec2| rect.center() + vec2(felt.x, -felt.y) * scale;
        for (age, pair) in points.windows(2).enumerate().rev() {
            let color = ACCENT.gamma_multiply(1.0 - age as f32 / TRACE_TICKS as f32);
            painter.line_segment([place(&pair[0]), place(&pair[1])], Stroke::new(1.5, color));
        }
        if let Some(newest) = points.first() {
            painter.circle_filled(place(newest), 4.0, Color32::WHITE);
        }
    }

    /// From each contact, the load and the grip, with a metre and a half for a wheel's share of the weight.
    pub fn show_forces(&self, painter: &Painter, lens: Lens, engine: &Engine, seat: Option<InstanceId>) {
        let Some(seat) = seat.filter(|_| self.shows_forces) else { return };
        let now = Instruments::read(engine, seat, None);
        let mass = engine.read_live(seat, skidpad_core::classes::Part::assemblyMass).get::<f64>().unwrap_or(1.0) as f32;
        for wheel in &now.wheels {
            let Some(tyre) = wheel.tyre.as_ref().filter(|_| wheel.load > 0.0) else { continue };
            let scale = 4.5 * wheel.radius * now.wheels.len() as f32 / (mass * gravity(engine));
            let load = tyre.force.project_onto_normalized(now.frame.up());
            for (force, color) in [(load, LOAD), (tyre.force - load, color_of(tyre.grip_used))] {
                if let Some([from, to]) = lens.project_line([tyre.contact, tyre.contact + force * scale]) {
                    arrow(painter, from, to, color);
                }
            }
        }
    }
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, color: Color32) {
    let back = (from - to).normalized() * from.distance(to).min(11.0);
    for (width, color) in [(5.0, Color32::from_black_alpha(120)), (3.0, color)] {
        for end in [from, to + back + back.rot90() * 0.45, to + back - back.rot90() * 0.45] {
            painter.line_segment([end, to], Stroke::new(width, color));
        }
    }
}

fn title(ui: &mut Ui, text: &str, help: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).color(Color32::WHITE)).on_hover_text(help);
}

fn small_text(painter: &Painter, at: Pos2, corner: Align2, text: String, color: Color32) {
    painter.text(at, corner, text, FontId::proportional(11.0), color);
}

/// `tyres` has the load and the grip of each corner.
fn circles(painter: &Painter, rect: Rect, now: &Instruments, tyres: &[Option<(f32, &Grip)>; 4]) {
    let (cell, mean) = (rect.size() / 2.0, tyres.iter().flatten().map(|(load, _)| load).sum::<f32>() / 4.0);
    for (index, (load, tyre)) in tyres.iter().enumerate().filter_map(|(index, tyre)| Some((index, (*tyre)?))) {
        let corner = rect.min + cell * vec2((index % 2) as f32, (index / 2) as f32);
        let (middle, radius) =
            (corner + cell / 2.0 - vec2(0.0, 5.0), 0.28 * cell.y * (load / mean.max(1e-9)).min(2.4).sqrt());
        let (own, color) = (now.own(tyre.force), color_of(tyre.grip_used));
        let tip = middle + vec2(own.x, own.z).normalized() * radius * grip_share(tyre.grip_used, tyre.slide_grip);
        painter.circle(middle, radius, color.gamma_multiply(0.12), Stroke::new(1.5, Color32::from_gray(170)));
        painter.line_segment([middle, tip], Stroke::new(2.5, color));
        painter.circle_filled(tip, 3.5, color);
        let text = if load > 0.0 {
            format!("{:.0}%   {load:.1} kN", 100.0 * tyre.grip_used.min(9.99))
        } else {
            "in the air".into()
        };
        small_text(painter, corner + vec2(cell.x / 2.0, cell.y), Align2::CENTER_BOTTOM, text, COLORS[index]);
    }
}

fn slip_curves(painter: &Painter, rect: Rect, tyres: &[Option<(f32, &Grip)>; 4]) {
    let place = |used: f32, tyre: &Grip| {
        let used = used.min(MOST_SLIP);
        pos2(
            rect.left() + rect.width() * used / MOST_SLIP,
            rect.bottom() - rect.height() * grip_share(used, tyre.slide_grip),
        )
    };
    let peak = rect.left() + rect.width() / MOST_SLIP;
    painter.line(vec![rect.left_top(), rect.left_bottom(), rect.right_bottom()], Stroke::new(1.0, RULE));
    painter.vline(peak, rect.y_range(), Stroke::new(1.0, RULE));
    small_text(painter, pos2(peak + 4.0, rect.bottom() - 2.0), Align2::LEFT_BOTTOM, "peak".into(), Color32::GRAY);
    for (_, tyre) in tyres.iter().flatten() {
        let curve = (0..=60).map(|step| place(MOST_SLIP * step as f32 / 60.0, tyre));
        painter.line(curve.collect(), Stroke::new(1.3, Color32::from_gray(170)));
    }
    for (tyre, color) in tyres.iter().zip(COLORS) {
        if let Some((_, tyre)) = tyre {
            painter.circle(place(tyre.grip_used, tyre), 4.5, color, Stroke::new(1.0, Color32::BLACK));
        }
    }
}
