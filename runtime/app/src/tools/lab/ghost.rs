//! A see-through copy of a vehicle, drawn where that once was.

use glam::Vec3;
use skidpad_core::{Color, InstanceId};
use skidpad_render::{DrawList, Solid};

use super::drive::Moment;

const COLOR: Color = Color { r: 0.55, g: 0.85, b: 1.0, a: 0.33 };
/// No part has a piece of this number, so the ghost's keys are its own.
const PIECE: u8 = u8::MAX;

pub struct Ghost(Vec<InstanceId>);

impl Ghost {
    pub fn raise(list: &mut DrawList, parts: &[(InstanceId, Solid)]) -> Self {
        for (part, solid) in parts.iter().filter(|(_, solid)| solid.color.a > 0.0) {
            // A little small, so that where the two coincide the real one shows.
            let look =
                Solid { color: COLOR, surface: Vec3::new(1.0, 0.0, 0.4), size: solid.size * 0.97, ..solid.clone() };
            list.set((*part, PIECE), look);
        }
        Self(parts.iter().map(|(part, _)| *part).collect())
    }

    pub fn pose(&self, list: &mut DrawList, [before, now]: [&Moment; 2], progress: f32) {
        for ((part, before), now) in self.0.iter().zip(&before.frames).zip(&now.frames) {
            list.set_frame((*part, PIECE), before.lerp(*now, progress));
        }
    }

    pub fn remove(&self, list: &mut DrawList) {
        self.0.iter().for_each(|&part| list.remove((part, PIECE)));
    }
}
