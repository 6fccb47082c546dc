//! Arithmetic on four wheels at once, one in each SIMD lane.
//!
//! A lane that does not apply is worked out all the same, and may come to NaN. So it is left out by [`pick`], and never by
//! multiplying with zero.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use glam::{BVec4A, Mat3, Vec3, Vec4};

pub const LANES: usize = 4;

/// A number for each wheel.
pub type Lanes = Vec4;
/// A yes or no for each wheel.
pub type Mask = BVec4A;

/// A vector for each wheel, by its components.
#[derive(Clone, Copy)]
pub struct Vectors<const N: usize>(pub [Lanes; N]);

pub type Pairs = Vectors<2>;
pub type Triples = Vectors<3>;

/// Lanes, or one number that stands in all of them.
pub trait Spread {
    fn spread(self) -> Lanes;
}

impl Spread for f32 {
    #[inline(always)]
    fn spread(self) -> Lanes {
        Lanes::splat(self)
    }
}

impl Spread for Lanes {
    #[inline(always)]
    fn spread(self) -> Lanes {
        self
    }
}

pub trait Compare: Spread + Sized {
    #[inline(always)]
    fn above(self, other: impl Spread) -> Mask {
        self.spread().cmpgt(other.spread())
    }

    #[inline(always)]
    fn below(self, other: impl Spread) -> Mask {
        self.spread().cmplt(other.spread())
    }

    #[inline(always)]
    fn at_least(self, least: impl Spread) -> Lanes {
        self.spread().max(least.spread())
    }

    #[inline(always)]
    fn at_most(self, most: impl Spread) -> Lanes {
        self.spread().min(most.spread())
    }

    #[inline(always)]
    fn within(self, least: impl Spread, most: impl Spread) -> Lanes {
        most.spread().min(least.spread().max(self.spread()))
    }
}

impl Compare for Lanes {}

#[inline(always)]
pub fn pick(mask: Mask, yes: impl Spread, no: impl Spread) -> Lanes {
    Lanes::select(mask, yes.spread(), no.spread())
}

#[inline(always)]
pub fn gather<T: Copy>([first, second, third, fourth]: [T; LANES], read: impl Fn(T) -> f32) -> Lanes {
    Lanes::new(read(first), read(second), read(third), read(fourth))
}

#[inline(always)]
pub fn gather_mask<T: Copy>([first, second, third, fourth]: [T; LANES], read: impl Fn(T) -> bool) -> Mask {
    Mask::new(read(first), read(second), read(third), read(fourth))
}

/// The lanes that a mask says yes to.
#[inline(always)]
pub fn each_lane(mask: Mask) -> impl Iterator<Item = usize> {
    let mut bits = mask.bitmask();
    std::iter::from_fn(move || {
        let lane = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        (lane < LANES).then_some(lane)
    })
}

impl<const N: usize> Default for Vectors<N> {
    #[inline(always)]
    fn default() -> Self {
        Self([Lanes::ZERO; N])
    }
}

impl<const N: usize> Vectors<N> {
    #[inline(always)]
    pub fn gather<T: Copy, V: Into<[f32; N]>>(
        [first, second, third, fourth]: [T; LANES],
        read: impl Fn(T) -> V,
    ) -> Self {
        let all = [read(first).into(), read(second).into(), read(third).into(), read(fourth).into()];
        Self(from_fn(|axis| gather(all, |own| own[axis])))
    }

    #[inline(always)]
    pub fn lane<V: From<[f32; N]>>(&self, lane: usize) -> V {
        from_fn(|axis| self.0[axis][lane]).into()
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, vector: impl Into<[f32; N]>) {
        for (axis, number) in self.0.iter_mut().zip(vector.into()) {
            axis[lane] = number;
        }
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(Lanes) -> Lanes) -> Self {
        Self(from_fn(|axis| change(self.0[axis])))
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(Lanes, Lanes) -> Lanes) -> Self {
        Self(from_fn(|axis| join(self.0[axis], other.0[axis])))
    }

    /// Zero in the other lanes.
    #[inline(always)]
    pub fn only(self, mask: Mask) -> Self {
        self.map(|axis| pick(mask, axis, 0.0))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        (1..N).fold(self.0[0] * other.0[0], |sum, axis| sum + self.0[axis] * other.0[axis])
    }

    #[inline(always)]
    pub fn length_squared(self) -> Lanes {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Lanes {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn x(self) -> Lanes {
        self.0[0]
    }

    #[inline(always)]
    pub fn y(self) -> Lanes {
        self.0[1]
    }
}

impl Triples {
    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self([vector.x.spread(), vector.y.spread(), vector.z.spread()])
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let (Self([x, y, z]), Self([a, b, c])) = (self, other);
        Self([y * c - z * b, z * a - x * c, x * b - y * a])
    }

    #[inline(always)]
    pub fn rotated(self, axes: &Mat3) -> Self {
        let Self([x, y, z]) = self;
        Self::splat(axes.x_axis) * x + Self::splat(axes.y_axis) * y + Self::splat(axes.z_axis) * z
    }

    /// Over the lanes.
    #[inline(always)]
    pub fn sum(self) -> Vec3 {
        Vec3::new(self.0[0].element_sum(), self.0[1].element_sum(), self.0[2].element_sum())
    }
}

impl<const N: usize> Add for Vectors<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Lanes::add)
    }
}

impl<const N: usize> Sub for Vectors<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Lanes::sub)
    }
}

/// Component by component.
impl<const N: usize> Mul for Vectors<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, Lanes::mul)
    }
}

impl<const N: usize, S: Spread> Mul<S> for Vectors<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: S) -> Self {
        let scale = scale.spread();
        self.map(|axis| axis * scale)
    }
}
