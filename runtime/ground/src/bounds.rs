use glam::Vec3;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub least: Vec3,
    pub most: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { least: Vec3::MAX, most: Vec3::MIN };

    #[inline]
    pub fn around(point: Vec3, reach: f32) -> Self {
        Self { least: point - reach, most: point + reach }
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn grown(self, reach: f32) -> Self {
        Self { least: self.least - reach, most: self.most + reach }
    }

    /// With all that is above and below it.
    pub fn column(self) -> Self {
        Self { least: self.least.with_y(-1e9), most: self.most.with_y(1e9) }
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.least.cmple(other.most) & other.least.cmple(self.most)).all()
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        (self.least - point).max(point - self.most).max(Vec3::ZERO).length()
    }
}
