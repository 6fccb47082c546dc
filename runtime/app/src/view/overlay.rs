//! What scripts put over the picture: debug drawing, and the prompt on offer.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use skidpad_core::classes::ProximityPrompt;
use skidpad_core::{Color, InstanceId, Tree};
use skidpad_engine::{Engine, Sketch, SketchShape};

use super::Lens;

pub fn ink(color: Color, transparency: f32) -> Color32 {
    let [r, g, b, a] =
        Color { a: color.a * (1.0 - transparency), ..color }.to_array().map(|channel| (channel * 255.0).round() as u8);
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub fn show(painter: &Painter, lens: Lens, engine: &Engine) {
    engine.debug().sketches.iter().for_each(|sketch| _ = draw_sketch(painter, lens, sketch));
    if let Some((prompt, at)) = engine.prompt().and_then(|(prompt, at)| Some((prompt, lens.project(at)?))) {
        draw_prompt(painter, &engine.tree(), prompt, at);
    }
}

fn draw_prompt(painter: &Painter, tree: &Tree, prompt: InstanceId, at: Pos2) {
    let key = tree.text(prompt, ProximityPrompt::keys).split(',').next().unwrap_or_default().trim().to_uppercase();
    let [key, action] =
        [(key.as_str(), Color32::BLACK), (tree.text(prompt, ProximityPrompt::actionText), Color32::WHITE)].map(
            |(text, color)| painter.layout_no_wrap(text.chars().take(100).collect(), FontId::proportional(16.0), color),
        );
    let cap = (key.size().x + 14.0).max(26.0);
    let panel = Rect::from_center_size(at - vec2(0.0, 44.0), vec2(cap + action.size().x + 28.0, 38.0));
    let cap = Rect::from_min_size(panel.min + vec2(6.0, 6.0), vec2(cap, 26.0));
    painter.rect_filled(panel, 9, Color32::from_black_alpha(185));
    painter.rect_filled(cap, 5, Color32::WHITE);
    painter.galley(cap.center() - key.size() / 2.0, key, Color32::BLACK);
    painter.galley(cap.right_center() + vec2(10.0, -action.size().y / 2.0), action, Color32::WHITE);
}

fn draw_sketch(painter: &Painter, lens: Lens, sketch: &Sketch) -> Option<()> {
    let stroke = Stroke::new(2.0, ink(sketch.color, 0.0));
    match sketch.figure {
        SketchShape::Line(to) | SketchShape::Arrow(to) => {
            let [from, tip] = lens.project_line([sketch.at, to])?;
            painter.line_segment([from, tip], stroke);
            if let SketchShape::Arrow(_) = sketch.figure {
                let back = (from - tip).normalized() * (from.distance(tip) / 3.0).min(10.0);
                painter.line(vec![tip + back + back.rot90() / 2.0, tip, tip + back - back.rot90() / 2.0], stroke);
            }
        }
        SketchShape::Dot => {
            _ = painter.circle(lens.project(sketch.at)?, 4.0, stroke.color, Stroke::new(1.0, Color32::BLACK))
        }
        SketchShape::Label(ref text) => {
            for (shift, color) in [(1.0, Color32::BLACK), (0.0, stroke.color)] {
                painter.text(
                    lens.project(sketch.at)? + vec2(shift, shift),
                    Align2::CENTER_BOTTOM,
                    text,
                    FontId::proportional(15.0),
                    color,
                );
            }
        }
    }
    Some(())
}
