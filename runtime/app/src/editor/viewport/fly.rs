//! The camera that flies around the scene.

use egui::{Key, PointerButton, Response, Ui};
use glam::{EulerRot, Quat, Vec3};
use skidpad_core::CFrame;
use skidpad_render::Viewpoint;

const RADIANS_PER_POINT: f32 = 0.005;
const FIELD_OF_VIEW: f32 = 1.0;

pub struct FlyCamera {
    position: Vec3,
    yaw: f32,
    pitch: f32,
    /// How far off what it is looking at is, which sets how fast it moves.
    reach: f32,
}

impl Default for FlyCamera {
    fn default() -> Self {
        let mut camera = Self { position: Vec3::ZERO, yaw: 0.7, pitch: -0.5, reach: 1.0 };
        camera.frame(Vec3::ZERO, 3.6);
        camera
    }
}

impl FlyCamera {
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            frame: CFrame::new(self.position, Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)),
            field_of_view: FIELD_OF_VIEW,
        }
    }

    /// Backs off until a ball of that radius fits.
    pub fn frame(&mut self, centre: Vec3, radius: f32) {
        self.reach = radius.max(1.0) * 1.25 / (FIELD_OF_VIEW / 2.0).sin();
        self.position = centre - self.viewpoint().frame.look() * self.reach;
    }

    /// `held` are the keys that are down, by position.
    pub fn fly(&mut self, ui: &Ui, view: &Response, held: &[Key], seconds: f32) {
        let (frame, drag, is_fast) =
            (self.viewpoint().frame, view.drag_delta(), ui.input(|input| input.modifiers.shift));
        if view.dragged_by(PointerButton::Secondary) {
            self.yaw -= drag.x * RADIANS_PER_POINT;
            self.pitch = (self.pitch - drag.y * RADIANS_PER_POINT).clamp(-1.55, 1.55);
        } else if view.dragged_by(PointerButton::Middle) {
            self.position += (frame.up() * drag.y - frame.right() * drag.x) * self.reach / view.rect.height();
        }
        let pace = self.reach.clamp(6.0, 200.0) * if is_fast { 4.0 } else { 1.0 };
        let scrolled = if view.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let ways = [(Key::W, Key::S, frame.look()), (Key::D, Key::A, frame.right()), (Key::E, Key::Q, Vec3::Y)];
        let way: Vec3 = ways
            .into_iter()
            .map(|(plus, minus, axis)| axis * (f32::from(held.contains(&plus)) - f32::from(held.contains(&minus))))
            .sum();
        self.position += (way * seconds + frame.look() * scrolled * 0.003) * pace;
        if way != Vec3::ZERO {
            ui.ctx().request_repaint();
        }
    }
}
