//! What the tools for the ground share: finding it under the pointer, and a round brush.

use egui::{Color32, Key, PointerButton, Slider, Stroke, Ui};
use glam::{Quat, Vec3, Vec3Swizzles};
use skidpad_core::{Class, InstanceId, Tree};
use skidpad_engine::Hit;

use super::Canvas;
use crate::editor::picking::pick;

const RADII: (f32, f32) = (1.0, 200.0);
const RING_POINTS: usize = 64;

impl Canvas<'_> {
    /// The nearest thing under the pointer that `counts`.
    pub fn under_pointer(&self, counts: impl Fn(&Tree, InstanceId) -> bool) -> Option<Hit> {
        let (pointer, tree) =
            (self.response.interact_pointer_pos().or(self.response.hover_pos())?, self.workspace.tree());
        pick(self.workspace, self.lens.viewpoint.frame.position, self.lens.ray(pointer), |id| counts(&tree, id))
    }

    /// Whether the left button is held on the view. A click within one frame counts.
    pub fn is_pressed(&self) -> bool {
        let is_held = self.response.is_pointer_button_down_on()
            && self.ui.input(|input| input.pointer.button_down(PointerButton::Primary));
        (is_held || self.response.clicked()) && !self.is_on_gui
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec3>, color: Color32) {
        let (points, painter) = (Vec::from_iter(points), self.ui.painter_at(self.lens.rect));
        for ends in points.windows(2).filter_map(|pair| self.lens.project_line([pair[0], pair[1]])) {
            painter.line_segment(ends, Stroke::new(2.0, color));
        }
    }
}

pub struct Radius(pub f32);

impl Radius {
    pub fn options(&mut self, ui: &mut Ui) {
        let label = ui.label("Radius").id;
        ui.add(Slider::new(&mut self.0, RADII.0..=RADII.1).logarithmic(true).max_decimals(1).suffix(" m"))
            .labelled_by(label);
    }

    /// Draws its ring on the ground, and takes the keys that size it.
    pub fn show(&mut self, canvas: &Canvas, hit: &Hit) {
        for (key, factor) in [(Key::OpenBracket, 0.8), (Key::CloseBracket, 1.25)] {
            if !canvas.ui.ctx().egui_wants_keyboard_input() && canvas.ui.input(|input| input.key_pressed(key)) {
                self.0 = (self.0 * factor).clamp(RADII.0, RADII.1);
            }
        }
        let landscape = canvas.workspace.landscape();
        let field = landscape
            .solids()
            .find(|(id, _)| *id == hit.part || canvas.workspace.tree().class(hit.part) == Class::Road);
        let field = field.and_then(|(id, _)| landscape.terrain(id));
        let ring = (0..=RING_POINTS).map(|index| {
            let point = hit.position
                + Quat::from_rotation_y(std::f32::consts::TAU * index as f32 / RING_POINTS as f32) * Vec3::X * self.0;
            field.and_then(|field| field.surface(point.xz())).map_or(point, |(height, ..)| point.with_y(height))
        });
        canvas.line(ring, Color32::WHITE);
    }
}
