use std::fmt;

use glam::Vec2;

/// A place or size on the screen: a share of the parent's size, plus points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UDim2 {
    pub scale: Vec2,
    pub offset: Vec2,
}

impl UDim2 {
    /// From a scale and an offset for X, and then for Y.
    pub const fn from_array([x_scale, x_offset, y_scale, y_offset]: [f32; 4]) -> Self {
        Self { scale: Vec2::new(x_scale, y_scale), offset: Vec2::new(x_offset, y_offset) }
    }

    pub fn to_array(self) -> [f32; 4] {
        [self.scale.x, self.offset.x, self.scale.y, self.offset.y]
    }

    pub fn within(self, parent: Vec2) -> Vec2 {
        self.scale * parent + self.offset
    }

    pub fn lerp(self, to: Self, share: f32) -> Self {
        Self { scale: self.scale.lerp(to.scale, share), offset: self.offset.lerp(to.offset, share) }
    }
}

impl fmt::Display for UDim2 {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "udim2({})", self.to_array().map(|number| number.to_string()).join(", "))
    }
}
