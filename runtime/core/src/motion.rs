use glam::{Quat, Vec3};

use crate::classes::{Character, Part};
use crate::{CFrame, Class, InstanceId, Tree};

/// Where something is, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub frame: CFrame,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl Motion {
    pub fn still(frame: CFrame) -> Self {
        Self { frame, velocity: Vec3::ZERO, spin: Vec3::ZERO }
    }

    /// That many seconds on, with nothing acting on it.
    pub fn after(self, seconds: f32) -> Self {
        let rotation = (Quat::from_scaled_axis(self.spin * seconds) * self.frame.rotation).normalize();
        Self { frame: CFrame::new(self.frame.position + self.velocity * seconds, rotation), ..self }
    }

    /// `other` as seen while riding on this.
    pub fn relative(self, other: Self) -> Self {
        let carried = self.velocity + self.spin.cross(other.frame.position - self.frame.position);
        let seen = |vector| self.frame.vector_to_object_space(vector);
        Self {
            frame: self.frame.to_object_space(other.frame),
            velocity: seen(other.velocity - carried),
            spin: seen(other.spin - self.spin),
        }
    }

    /// The inverse of [`Motion::relative`].
    pub fn carry(self, relative: Self) -> Self {
        let (frame, turn) = (self.frame * relative.frame, self.frame.rotation);
        let carried = self.velocity + self.spin.cross(frame.position - self.frame.position);
        Self { frame, velocity: carried + turn * relative.velocity, spin: self.spin + turn * relative.spin }
    }
}

impl Tree {
    pub fn motion(&self, id: InstanceId) -> Motion {
        let still = Motion::still(self.world_frame(id));
        match self.class(id) {
            Class::Character => Motion { velocity: self.get(id, Character::velocity), ..still },
            class if class.is_a(Class::Part) => {
                Motion { velocity: self.get(id, Part::velocity), spin: self.get(id, Part::angularVelocity), ..still }
            }
            _ => still,
        }
    }
}
