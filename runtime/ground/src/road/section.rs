//! The shape of a road's cross-section, for rays and for drawing.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::{Ribbon, Station, Style};
use crate::Bounds;

/// In metres.
const KERB: f32 = 1.0;
const TO_BARRIER: f32 = 1.4;
pub const BARRIER_HEIGHT: f32 = 0.9;
pub const THICKNESS: f32 = 0.5;
/// Outside all that is flat, the edge slopes down for this far, so that a wheel can mount it.
pub const SHOULDER: f32 = 0.6;
pub const SHOULDER_SLOPE: f32 = 0.25;

/// A band that runs along a road.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strip {
    Carriageway,
    Kerb,
    Verge,
    Barrier,
    Underside,
}

impl Station {
    pub(super) fn find_edges(&self, side: usize, style: &Style) -> [f32; 3] {
        let (edge, kerb) = (self.width / 2.0 / self.tilt.hypot(1.0), KERB * self.kerb[side]);
        [edge, edge + kerb, edge + if style.has_barriers { TO_BARRIER } else { kerb }]
            .map(|own| own.min(self.room[side]))
    }

    /// Its bands, each from one corner to the next as an offset to the right and a height. They go clockwise, seen from behind.
    pub fn strips(&self) -> [(Strip, [Vec2; 2]); 14] {
        let [left, right] = [0, 1].map(|side| {
            let ([edge, kerb, flat], wall) = (self.edges[side], f32::from(self.barrier[side]));
            let (top, toe) = (BARRIER_HEIGHT * wall, flat + SHOULDER);
            let corners = [
                (edge, 0.0),
                (kerb, 0.0),
                (flat, 0.0),
                (flat + 0.05 * wall, top),
                (flat + 0.4 * wall, top),
                (toe, -SHOULDER * SHOULDER_SLOPE),
                (toe, -THICKNESS),
            ];
            corners.map(|(offset, height)| Vec2::new(offset.min(self.room[side]) * (2.0 * side as f32 - 1.0), height))
        });
        let kind = |side: usize, band: usize| match band {
            0 => Strip::Kerb,
            2 | 3 => Strip::Barrier,
            4 if self.barrier[side] => Strip::Barrier,
            1 | 4 => Strip::Verge,
            _ => Strip::Underside,
        };
        std::array::from_fn(|band| match band {
            0 => (Strip::Carriageway, [left[0], right[0]]),
            1..7 => (kind(1, band - 1), [right[band - 1], right[band]]),
            7 => (Strip::Underside, [right[6], left[6]]),
            _ => (kind(0, band - 8), [left[band - 7], left[band - 8]]),
        })
    }

    /// Where a corner of its strips is in the world.
    pub fn place(&self, corner: Vec2) -> Vec3 {
        self.middle + self.forward.perp().xxy().with_y(self.tilt) * corner.x + Vec3::Y * corner.y
    }
}

impl Ribbon {
    pub(crate) fn each_triangle(&self, bounds: &Bounds, visit: &mut dyn FnMut([Vec3; 3])) {
        let (middle, half) = (bounds.least.midpoint(bounds.most).xz(), (bounds.most - bounds.least).xz() / 2.0);
        for [from, to] in self.index.meeting(*bounds).flatten().map(|segment| self.ends(segment)) {
            let ahead = |station: &Station| (middle - station.middle.xz()).dot(station.forward);
            let reach = |station: &Station| half.dot(station.forward.abs()) + 0.01;
            if ahead(from) < -reach(from) || ahead(to) > reach(to) {
                continue;
            }
            for ((_, near), (_, far)) in from.strips().into_iter().zip(to.strips()) {
                let ([a, b], [d, c]) = (near.map(|corner| from.place(corner)), far.map(|corner| to.place(corner)));
                if !(Bounds { least: a.min(b).min(c).min(d), most: a.max(b).max(c).max(d) }).meets(bounds) {
                    continue;
                }
                [[a, b, c], [a, c, d]]
                    .into_iter()
                    .filter(|[a, b, c]| (b - a).cross(c - a).length_squared() > 1e-10)
                    .for_each(&mut *visit);
            }
        }
    }
}
