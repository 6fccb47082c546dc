//! How much of a shape lies under a plane.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec3;
use skidpad_core::Shape;

const CYLINDER_SEGMENTS: usize = 24;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    /// The share of the shape's volume, from 0 to 1.
    pub share: f32,
    /// The centre of that volume, in the part's axes.
    pub centre: Vec3,
    /// How fast the share grows as the plane rises, per metre.
    pub growth: f32,
}

struct Hull {
    triangles: Vec<[Vec3; 3]>,
    volume: f32,
    centre: Vec3,
}

/// Each shape at a size of 1. A ball's is not used.
static HULLS: LazyLock<Vec<Hull>> = LazyLock::new(|| {
    let hull = |shape: &Shape| {
        let faces = shape.faces(CYLINDER_SEGMENTS);
        let triangles: Vec<_> =
            faces.iter().flat_map(|face| face[1..].windows(2).map(|edge| [face[0], edge[0], edge[1]])).collect();
        let mut sum = Sum::default();
        triangles.iter().for_each(|&triangle| sum.add(triangle));
        Hull { volume: sum.volume, centre: sum.moment / sum.volume, triangles }
    };
    Shape::ALL.iter().map(hull).collect()
});

/// Tetrahedra from the origin to each triangle.
#[derive(Default)]
struct Sum {
    volume: f32,
    moment: Vec3,
    area: Vec3,
}

impl Sum {
    fn add(&mut self, [a, b, c]: [Vec3; 3]) {
        let volume = a.dot(b.cross(c)) / 6.0;
        self.volume += volume;
        self.moment += (a + b + c) * (volume / 4.0);
        self.area += (b - a).cross(c - a) / 2.0;
    }
}

/// The piece of a shape that fills `extent` whose points `p` have `p · up < level`. `up` is a unit vector in
/// the part's axes.
pub fn cut(shape: Shape, extent: Vec3, up: Vec3, level: f32) -> Cut {
    let (hull, reach) = (&HULLS[shape as usize], (up * extent).abs().element_sum() / 2.0);
    if level <= -reach {
        return Cut::default();
    }
    if level >= reach {
        return Cut { share: 1.0, centre: hull.centre * extent, growth: 0.0 };
    }
    if shape == Shape::Ball {
        return cap(extent.x / 2.0, up, level);
    }
    // At a size of 1 the plane is still a plane. Seen from a point on it, the cut face adds no volume.
    let stretch = (up * extent).length();
    let normal = up * extent / stretch;
    let origin = normal * (level / stretch);
    let mut sum = Sum::default();
    for triangle in &hull.triangles {
        let corners = triangle.map(|corner| corner - origin);
        let heights = corners.map(|corner| corner.dot(normal));
        let (mut kept, mut count) = ([Vec3::ZERO; 4], 0);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let crossing = ((heights[from] < 0.0) != (heights[to] < 0.0))
                .then(|| corners[from].lerp(corners[to], heights[from] / (heights[from] - heights[to])));
            for point in (heights[from] < 0.0).then_some(corners[from]).into_iter().chain(crossing) {
                kept[count] = point;
                count += 1;
            }
        }
        (2..count).for_each(|last| sum.add([kept[0], kept[last - 1], kept[last]]));
    }
    if sum.volume <= 1e-9 {
        return Cut::default();
    }
    let growth = (-sum.area.dot(normal) / (hull.volume * stretch)).max(0.0);
    Cut { share: (sum.volume / hull.volume).min(1.0), centre: (origin + sum.moment / sum.volume) * extent, growth }
}

fn cap(radius: f32, up: Vec3, level: f32) -> Cut {
    let depth = (level + radius).clamp(0.0, 2.0 * radius);
    let whole = 4.0 / 3.0 * PI * radius.powi(3);
    Cut {
        share: PI * depth * depth * (3.0 * radius - depth) / 3.0 / whole,
        centre: -up * (0.75 * (2.0 * radius - depth).powi(2) / (3.0 * radius - depth)),
        growth: PI * depth * (2.0 * radius - depth) / whole,
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    /// Whether a point of the unit box is in the shape.
    fn holds(shape: Shape, point: Vec3) -> bool {
        match shape {
            Shape::Block => true,
            Shape::Ball => point.length() < 0.5,
            Shape::Cylinder => point.with_x(0.0).length() < 0.5,
            Shape::Wedge => point.y < point.z,
            Shape::CornerWedge => point.y < point.x.min(-point.z),
        }
    }

    #[test]
    fn cuts_match_a_count_of_points() {
        let steps = |offset: f32| (0..60).map(move |step| (step as f32 + offset) / 60.0 - 0.5);
        let grid: Vec<_> = steps(0.5)
            .flat_map(|x| {
                steps(if x < 0.0 { 0.49 } else { 0.51 }).flat_map(move |y| steps(0.5).map(move |z| vec3(x, y, z)))
            })
            .collect();
        for &shape in Shape::ALL {
            let extent = shape.extent(vec3(2.0, 1.0, 3.0));
            let points: Vec<_> =
                grid.iter().filter(|&&point| holds(shape, point)).map(|&point| point * extent).collect();
            for (up, level) in
                [(Vec3::Y, -0.2), (vec3(1.0, 2.0, -1.0).normalize(), 0.1), (Vec3::NEG_Z, 0.3), (Vec3::X, 9.0)]
            {
                let under: Vec<_> = points.iter().filter(|point| point.dot(up) < level).collect();
                let centre =
                    under.iter().map(|point| point.as_dvec3()).sum::<glam::DVec3>().as_vec3() / under.len() as f32;
                let found = cut(shape, extent, up, level);
                let slope =
                    (cut(shape, extent, up, level + 0.005).share - cut(shape, extent, up, level - 0.005).share) / 0.01;
                assert!(
                    (found.share - under.len() as f32 / points.len() as f32).abs() < 0.015,
                    "{shape:?} {up}: {found:?}"
                );
                assert!(
                    found.centre.distance(centre) < 0.03 && (found.growth - slope).abs() < 0.02,
                    "{shape:?} {up}: {found:?}"
                );
            }
        }
    }
}
