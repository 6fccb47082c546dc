//! Between the world and the viewport's points.

use egui::{Pos2, Rect, vec2};
use glam::Vec3;
use skidpad_render::Viewpoint;

const NEAR: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Lens {
    pub viewpoint: Viewpoint,
    pub rect: Rect,
}

impl Lens {
    /// Points for each metre, at a distance of one.
    pub fn scale(self) -> f32 {
        self.rect.height() / 2.0 / (self.viewpoint.field_of_view / 2.0).tan()
    }

    /// The direction from the eye through a point.
    pub fn ray(self, point: Pos2) -> Vec3 {
        let offset = (point - self.rect.center()) / self.scale();
        (self.viewpoint.frame.rotation * Vec3::new(offset.x, -offset.y, -1.0)).normalize_or(Vec3::NEG_Z)
    }

    fn flatten(self, seen: Vec3) -> Pos2 {
        self.rect.center() + vec2(seen.x, -seen.y) * (self.scale() / -seen.z)
    }

    /// Nothing for what is behind the eye.
    pub fn project(self, point: Vec3) -> Option<Pos2> {
        Some(self.viewpoint.frame.point_to_object_space(point))
            .filter(|seen| seen.z < -NEAR)
            .map(|seen| self.flatten(seen))
    }

    /// The part of a line that is in front of the eye.
    pub fn project_line(self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let [a, b] = ends.map(|end| self.viewpoint.frame.point_to_object_space(end));
        let clipped = |end: Vec3, other: Vec3| {
            if end.z < -NEAR { end } else { end.lerp(other, (-NEAR - end.z) / (other.z - end.z)) }
        };
        (a.z.min(b.z) < -NEAR).then(|| [self.flatten(clipped(a, b)), self.flatten(clipped(b, a))])
    }
}
