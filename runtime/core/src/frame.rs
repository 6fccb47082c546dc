use std::f32::consts::{PI, TAU};
use std::fmt;
use std::ops::Mul;

use glam::{EulerRot, Mat3, Quat, Vec3};

/// A position and a rotation. Y is up and the front is -Z.
#[derive(Clone, Copy, Debug)]
// Without padding a `Value` takes 32 bytes, not 48.
#[repr(C, packed(4))]
pub struct CFrame {
    pub position: Vec3,
    pub rotation: Quat,
}

impl CFrame {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    pub const fn at(position: Vec3) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    /// The rotation Rx·Ry·Rz.
    pub fn angles(x: f32, y: f32, z: f32) -> Self {
        Self::new(Vec3::ZERO, Quat::from_euler(EulerRot::XYZ, x, y, z))
    }

    pub fn look_at(from: Vec3, to: Vec3, up: Vec3) -> Self {
        Self::new(from, look_rotation(to - from, up))
    }

    #[inline]
    pub fn look(self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    #[inline]
    pub fn right(self) -> Vec3 {
        self.rotation * Vec3::X
    }

    #[inline]
    pub fn up(self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    #[inline]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self::new(-(rotation * self.position), rotation)
    }

    /// `other` as seen from this frame.
    #[inline]
    pub fn to_object_space(self, other: Self) -> Self {
        Self::new(self.point_to_object_space(other.position), renormalized(self.rotation.conjugate() * other.rotation))
    }

    #[inline]
    pub fn point_to_object_space(self, point: Vec3) -> Vec3 {
        self.vector_to_object_space(point - self.position)
    }

    #[inline]
    pub fn vector_to_object_space(self, vector: Vec3) -> Vec3 {
        self.rotation.conjugate() * vector
    }

    pub fn lerp(self, to: Self, share: f32) -> Self {
        Self::new(self.position.lerp(to.position, share), renormalized(self.rotation.slerp(to.rotation, share)))
    }

    /// Whether they differ by no more than rounding, which grows with the distance from the origin.
    pub fn is_close(self, other: Self) -> bool {
        let (ours, theirs) = (self.rotation, other.rotation);
        self.position.distance(other.position) <= 1e-5 + 1e-6 * self.position.length()
            && (ours.abs_diff_eq(theirs, 2e-6) || ours.abs_diff_eq(-theirs, 2e-6))
    }

    /// Half the size of the axis-aligned box around a box of `size` in this frame.
    pub fn half_bounds(self, size: Vec3) -> Vec3 {
        Mat3::from_quat(self.rotation).abs() * size * 0.5
    }
}

/// Keeps long chains of products from drifting, and leaves a good rotation bit for bit as it is.
#[inline]
fn renormalized(rotation: Quat) -> Quat {
    if (rotation.length_squared() - 1.0).abs() > 5e-7 { rotation.normalize() } else { rotation }
}

/// The same angle, from -π to π.
pub fn wrap_angle(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}

/// The rotation whose front points along `direction`. A zero direction gives no rotation.
pub fn look_rotation(direction: Vec3, up: Vec3) -> Quat {
    if direction == Vec3::ZERO {
        return Quat::IDENTITY;
    }
    let back = -direction.as_dvec3().normalize().as_vec3();
    let right = up.cross(back).try_normalize().or(Vec3::X.reject_from(back).try_normalize()).unwrap_or(Vec3::Z);
    Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).normalize()
}

impl PartialEq for CFrame {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.rotation, other.rotation);
        // A quaternion and its negative are one rotation.
        self.position == other.position && (ours == theirs || ours == -theirs)
    }
}

impl Mul for CFrame {
    type Output = Self;

    #[inline]
    fn mul(self, local: Self) -> Self {
        Self::new(self * local.position, renormalized(self.rotation * local.rotation))
    }
}

impl Mul<Vec3> for CFrame {
    type Output = Vec3;

    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }
}

impl fmt::Display for CFrame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let Vec3 { x, y, z } = self.position + 0.0;
        write!(f, "cframe({x}, {y}, {z})")?;
        if *self == Self::at(self.position) {
            return Ok(());
        }
        let angles = Vec3::from(self.rotation.to_euler(EulerRot::XYZ));
        let Vec3 { x, y, z } = (angles * 1e4).round() / 1e4 + 0.0;
        write!(f, " * cframe.angles({x}, {y}, {z})")
    }
}
