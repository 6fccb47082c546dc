use std::f32::consts::PI;

use glam::{Vec3, vec3};

crate::value::choice! {
    /// The form of a part inside its size.
    Shape { Block = "block", Ball = "ball", Cylinder = "cylinder", Wedge = "wedge", CornerWedge = "cornerWedge" }
}

/// Corners of the flat-sided shapes in a box from -1 to 1.
const CORNERS: [Vec3; 8] = [
    vec3(-1.0, -1.0, -1.0),
    vec3(1.0, -1.0, -1.0),
    vec3(1.0, -1.0, 1.0),
    vec3(-1.0, -1.0, 1.0),
    vec3(-1.0, 1.0, -1.0),
    vec3(1.0, 1.0, -1.0),
    vec3(1.0, 1.0, 1.0),
    vec3(-1.0, 1.0, 1.0),
];

impl Shape {
    /// The box that the shape really fills: round shapes take the smaller of the sides across them.
    pub fn extent(self, size: Vec3) -> Vec3 {
        match self {
            Self::Ball => Vec3::splat(size.min_element()),
            Self::Cylinder => Vec3::splat(size.y.min(size.z)).with_x(size.x),
            Self::Block | Self::Wedge | Self::CornerWedge => size,
        }
    }

    pub fn volume(self, size: Vec3) -> f32 {
        let share_of_box = match self {
            Self::Block => 1.0,
            Self::Ball => PI / 6.0,
            Self::Cylinder => PI / 4.0,
            Self::Wedge => 1.0 / 2.0,
            Self::CornerWedge => 1.0 / 3.0,
        };
        self.extent(size).element_product() * share_of_box
    }

    /// Where its mass is centred, at a size of 1.
    pub fn centroid(self) -> Vec3 {
        match self {
            Self::Wedge => vec3(0.0, -1.0, 1.0) / 6.0,
            Self::CornerWedge => vec3(1.0, -2.0, -1.0) / 8.0,
            Self::Block | Self::Ball | Self::Cylinder => Vec3::ZERO,
        }
    }

    /// The faces at a size of 1, each anticlockwise from outside. Round shapes are cut into
    /// `segments` slices around.
    pub fn faces(self, segments: usize) -> Vec<Vec<Vec3>> {
        let flat: &[&[usize]] = match self {
            Self::Block => &[&[0, 1, 2, 3], &[7, 6, 5, 4], &[4, 5, 1, 0], &[3, 2, 6, 7], &[0, 3, 7, 4], &[5, 6, 2, 1]],
            Self::Wedge => &[&[0, 1, 2, 3], &[3, 2, 6, 7], &[7, 6, 1, 0], &[0, 3, 7], &[6, 2, 1]],
            Self::CornerWedge => &[&[0, 1, 2, 3], &[5, 1, 0], &[5, 2, 1], &[5, 3, 2], &[5, 0, 3]],
            Self::Cylinder => return cylinder_faces(segments),
            Self::Ball => return ball_faces(segments),
        };
        flat.iter().map(|face| face.iter().map(|&corner| CORNERS[corner] * 0.5).collect()).collect()
    }
}

/// A point on a circle around the X axis.
fn around_x(x: f32, radius: f32, step: usize, steps: usize) -> Vec3 {
    let (sin, cos) = ((step % steps) as f32 / steps as f32 * 2.0 * PI).sin_cos();
    vec3(x, cos * radius, sin * radius)
}

fn cylinder_faces(segments: usize) -> Vec<Vec<Vec3>> {
    let rim = |x, step| around_x(x, 0.5, step, segments);
    let mut faces: Vec<_> = (0..segments)
        .map(|step| vec![rim(-0.5, step), rim(-0.5, step + 1), rim(0.5, step + 1), rim(0.5, step)])
        .collect();
    faces.push((0..segments).map(|step| rim(0.5, step)).collect());
    faces.push((0..segments).rev().map(|step| rim(-0.5, step)).collect());
    faces
}

fn ball_faces(segments: usize) -> Vec<Vec<Vec3>> {
    let rings = segments / 2;
    let point = |ring: usize, step| {
        let (sin, cos) = (ring as f32 / rings as f32 * PI).sin_cos();
        around_x(-0.5 * cos, 0.5 * sin, step, segments)
    };
    (0..rings)
        .flat_map(|ring| (0..segments).map(move |step| (ring, step)))
        .map(|(ring, step)| {
            vec![point(ring, step), point(ring, step + 1), point(ring + 1, step + 1), point(ring + 1, step)]
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_point_outwards_and_enclose_the_volume() {
        for shape in Shape::ALL {
            let enclosed: f32 = shape
                .faces(128)
                .iter()
                .flat_map(|face| face[1..].windows(2).map(|edge| face[0].dot(edge[0].cross(edge[1])) / 6.0))
                .sum();
            assert!((enclosed - shape.volume(Vec3::ONE)).abs() < 2e-3, "{shape:?} encloses {enclosed}");
        }
    }
}
