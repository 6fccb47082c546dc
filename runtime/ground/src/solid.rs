//! What physics asks of Terrain and Roads alike.

use std::sync::Arc;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use skidpad_core::ground::Material;
use smallvec::{SmallVec, smallvec};

use crate::road::{BARRIER_HEIGHT, SHOULDER, SHOULDER_SLOPE, Spot, THICKNESS};
use crate::{Bounds, Field, Ribbon};

/// What is deeper than this, in metres, is not pushed out: of Terrain, and of a Road or its barrier.
const DEEPEST: (f32, f32) = (10.0, 1.5);
/// Metres that a Road goes on past its edge where another meets it, so that there is no crack.
const OVERLAP: f32 = 0.1;
/// A ray is cut into pieces of about this many metres.
const RAY_PIECE: f32 = 4.0;
/// A ray meets a Road this much sooner, in metres, so that one which lies on a floor is hit in the floor's place.
const ROAD_LEAD: f32 = 2e-4;

#[derive(Clone)]
pub enum Solid {
    Terrain(Arc<Field>),
    Road(Arc<Ribbon>),
}

/// The plane of a surface near a point.
#[derive(Clone, Copy)]
pub struct Touch<'a> {
    /// Out of the solid.
    pub normal: Vec3,
    /// From the plane to the point. It is negative inside.
    pub gap: f32,
    pub material: &'a Material,
}

/// One stretch of surface, as a body sees it. The side that the body's centre is on is the side that all of it is kept on.
#[derive(Clone, Copy)]
pub enum Sheet<'a> {
    Terrain(&'a Field),
    Road { ribbon: &'a Ribbon, segment: usize, is_under: bool, beside: f32 },
}

fn normal_of(slope: Vec2) -> Vec3 {
    Vec3::new(-slope.x, 1.0, -slope.y).normalize()
}

/// Metres outside all that is flat, and the level way there.
#[inline]
fn outside(spot: &Spot) -> (f32, Vec2) {
    match spot.offset.abs() - spot.flat {
        beside if spot.overshoot == 0.0 || beside > spot.overshoot => {
            (beside, spot.forward.perp() * spot.offset.signum())
        }
        _ => (spot.overshoot, spot.forward * spot.past.signum()),
    }
}

impl<'a> Sheet<'a> {
    /// The floor, and a barrier.
    #[inline]
    pub fn touch(&self, point: Vec3) -> [Option<Touch<'a>>; 2] {
        match *self {
            Self::Terrain(field) => {
                let floor = field.surface(point.xz());
                let floor = floor.map(|(height, normal, material)| Touch {
                    normal,
                    gap: (point.y - height) * normal.y,
                    material,
                });
                [floor.filter(|floor| floor.gap > -DEEPEST.0), None]
            }
            Self::Road { ribbon, segment, is_under, beside } => {
                let spot = ribbon.locate(segment, point);
                let ((out, way), style) = (outside(&spot), &ribbon.style);
                if spot.is_open && out > OVERLAP {
                    return [None; 2];
                }
                let out = if spot.is_open { out.min(0.0) } else { out };
                let (above, level) = (point.y - spot.height(), way.xxy().with_y(0.0));
                let is_kerb = spot.offset.abs() > spot.edge && spot.offset.abs() < spot.kerb;
                let material = if is_kerb { &style.kerb } else { &style.surface };
                let normal = normal_of(spot.slope() - way * if out > 0.0 { SHOULDER_SLOPE } else { 0.0 });
                let top = Touch { normal, gap: (above + out.max(0.0) * SHOULDER_SLOPE) * normal.y, material };
                let bottom = Touch { normal: -normal_of(spot.slope()), gap: -THICKNESS - above, material };
                let (face, side) =
                    (if is_under { bottom } else { top }, Touch { normal: level, gap: out - SHOULDER, material });
                let floor = if beside > SHOULDER && side.gap > face.gap {
                    (top.gap < 0.0 && bottom.gap < 0.0).then_some(side)
                } else {
                    (side.gap <= 0.0).then_some(face)
                };
                let (normal, gap) = if beside > SHOULDER / 2.0 { (level, out - SHOULDER) } else { (-level, -out) };
                let has_wall = spot.has_barrier
                    && !is_under
                    && spot.overshoot == 0.0
                    && (-THICKNESS..BARRIER_HEIGHT).contains(&above);
                let wall = has_wall.then_some(Touch { normal, gap, material: &style.barrier });
                let is_shallow = |touch: &Touch| touch.gap > -DEEPEST.1;
                [floor.filter(is_shallow), wall.filter(is_shallow)]
            }
        }
    }

    /// The most that any of it within `reach` of the body's centre is above the floor's plane there. Nothing if that is not
    /// known, as by a barrier.
    #[inline]
    pub fn rise_within(&self, centre: Vec3, reach: f32) -> Option<f32> {
        match *self {
            Self::Terrain(field) => field.rise_within(centre.xz(), reach),
            Self::Road { ribbon, segment, is_under, beside } => {
                // A barrier may close in on the way.
                let room = if ribbon.style.has_barriers { 1.5 * reach } else { 0.0 };
                ribbon.rise_within(segment, reach).filter(|_| !is_under && beside < -room)
            }
        }
    }

    /// How many of a touch's two surfaces it may have.
    pub fn kinds(&self) -> usize {
        1 + usize::from(matches!(self, Self::Road { ribbon, .. } if ribbon.style.has_barriers))
    }

    /// Metres between the points of a flat face that have to be tried against it.
    pub fn grain(&self) -> f32 {
        match self {
            Self::Terrain(field) => field.grid.step.min_element().max(0.25),
            Self::Road { .. } => 2.5,
        }
    }
}

impl PartialEq for Solid {
    /// Whether they are the very same version.
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Terrain(own), Self::Terrain(its)) => Arc::ptr_eq(own, its),
            (Self::Road(own), Self::Road(its)) => Arc::ptr_eq(own, its),
            _ => false,
        }
    }
}

impl Solid {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Terrain(field) => field.bounds(),
            Self::Road(ribbon) => ribbon.bounds(),
        }
    }

    /// What may be within `reach` of a body's centre.
    #[inline]
    pub fn sheets(&self, centre: Vec3, reach: f32) -> SmallVec<[Sheet<'_>; 2]> {
        match self {
            Self::Terrain(field) => smallvec![Sheet::Terrain(field)],
            Self::Road(ribbon) => {
                let mut sheets = SmallVec::new();
                for &segment in &ribbon.stretches(centre, Bounds::around(centre, reach)) {
                    let spot = ribbon.locate(segment, centre);
                    let (beside, is_under) = (outside(&spot).0, centre.y - spot.height() < -THICKNESS / 2.0);
                    if beside < SHOULDER + reach {
                        sheets.push(Sheet::Road { ribbon, segment: spot.segment, is_under, beside });
                    }
                }
                sheets
            }
        }
    }

    /// The surface that is nearest to a point within `reach`.
    pub fn nearest_touch(&self, point: Vec3, reach: f32) -> Option<Touch<'_>> {
        let touches = self.sheets(point, reach).into_iter().flat_map(|sheet| sheet.touch(point)).flatten();
        touches.min_by(|a, b| a.gap.abs().total_cmp(&b.gap.abs()))
    }

    /// The triangles that it is drawn with. They face outwards.
    fn each_triangle(&self, bounds: &Bounds, visit: &mut dyn FnMut([Vec3; 3])) {
        match self {
            Self::Terrain(field) => field.each_triangle(bounds, visit),
            Self::Road(ribbon) => ribbon.each_triangle(bounds, visit),
        }
    }

    /// Whether any triangle in `bounds` passes `test`. A large box is searched in halves, and so not all of it need be.
    pub fn any_triangle(&self, bounds: &Bounds, test: &mut dyn FnMut([Vec3; 3]) -> bool) -> bool {
        let own = self.bounds();
        let bounds = Bounds { least: bounds.least.max(own.least), most: bounds.most.min(own.most) };
        let (size, mut is_found) = ((bounds.most - bounds.least).with_y(0.0), false);
        if size.min_element() < 0.0 || !self.may_meet(&bounds) {
            return false;
        }
        if size.max_element() > 8.0 * RAY_PIECE && size.max_element() > 1e-5 * bounds.most.abs().max_element() {
            let cut = Vec3::AXES[size.max_position()] * (size.max_element() / 2.0);
            return [Bounds { most: bounds.most - cut, ..bounds }, Bounds { least: bounds.least + cut, ..bounds }]
                .iter()
                .any(|half| self.any_triangle(half, test));
        }
        self.each_triangle(&bounds, &mut |triangle| is_found = is_found || test(triangle));
        is_found
    }

    /// False only if its surface is nowhere in `bounds`.
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        match self {
            Self::Terrain(field) => field.may_meet(bounds),
            Self::Road(ribbon) => ribbon.may_meet(bounds),
        }
    }

    /// The first hit of something `radius` wide that moves along a ray. `test` gives its distance and normal for one triangle.
    pub fn sweep(
        &self,
        (from, direction): (Vec3, Vec3),
        radius: f32,
        range: f32,
        test: &dyn Fn([Vec3; 3]) -> Option<(f32, Vec3)>,
    ) -> Option<(f32, Vec3)> {
        let whole = self.bounds();
        let range = range.min(whole.distance(from) + whole.least.distance(whole.most) + radius);
        let mut pieces = SmallVec::<[(f32, f32); 32]>::from_slice(&[(0.0, range)]);
        while let Some((start, end)) = pieces.pop() {
            let bounds = Bounds::around(from + direction * start, radius + 1e-3)
                .with(Bounds::around(from + direction * end, radius + 1e-3));
            let middle = start.midpoint(end);
            if !self.may_meet(&bounds) {
                continue;
            }
            if end - start > RAY_PIECE + 2.0 * radius && middle > start && middle < end {
                pieces.extend([(middle, end), (start, middle)]);
                continue;
            }
            let mut best = None::<(f32, Vec3)>;
            self.each_triangle(&bounds, &mut |triangle| {
                best = test(triangle).filter(|hit| hit.0 <= best.map_or(end, |best| best.0)).or(best);
            });
            if best.is_some() {
                return best;
            }
        }
        None
    }

    /// How far along a ray its surface is, and the normal there. It is not hit from inside.
    pub fn raycast(&self, from: Vec3, direction: Vec3, range: f32) -> Option<(f32, Vec3)> {
        if let (Self::Terrain(field), Vec3::NEG_Y) = (self, direction) {
            let (height, normal, _) = field.surface(from.xz())?;
            return (-1e-4..=range).contains(&(from.y - height)).then_some(((from.y - height).max(0.0), normal));
        }
        let (distance, normal) = self.sweep((from, direction), 0.0, range, &|[a, b, c]| {
            let normal = (b - a).cross(c - a).normalize();
            let distance = (a - from).dot(normal) / direction.dot(normal);
            let point = from + direction * distance;
            let is_inside = |from: Vec3, to: Vec3| (to - from).normalize().cross(point - from).dot(normal) > -1e-3;
            (direction.dot(normal) < 0.0 && distance > -1e-3 && is_inside(a, b) && is_inside(b, c) && is_inside(c, a))
                .then_some((distance, normal))
        })?;
        // From the triangle to the smooth surface that it stands for.
        let smooth = self
            .nearest_touch(from + direction * distance, 0.1)
            .filter(|touch| touch.normal.dot(normal) > 0.9 && touch.normal.dot(direction) < -0.1);
        let (distance, normal) = smooth
            .map_or((distance, normal), |touch| (distance - touch.gap / touch.normal.dot(direction), touch.normal));
        Some(((distance - if matches!(self, Self::Road(_)) { ROAD_LEAD } else { 0.0 }).clamp(0.0, range), normal))
    }
}
