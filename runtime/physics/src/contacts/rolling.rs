//! Contacts for cylinders and balls.
//!
//! rapier turns a contact point with its body during a step, so the point under a fast wheel swings up and
//! the wheel sinks. Each point on the rim is therefore given as two: one at the axle, which does not swing
//! and carries the load, and one as far below the ground, which keeps the centre of friction on the rim.

use glam::Vec3;
use rapier3d::parry::query::{self, DefaultQueryDispatcher, PersistentQueryDispatcher, TrackedContact, Unsupported};
use rapier3d::parry::shape::{Ball, PackedFeatureId, Shape, TypedShape};
use rapier3d::prelude::{ContactData, ContactManifold, Pose};
use smallvec::{SmallVec, smallvec};

use super::faces::{Plane, planes};
use super::seams::{SAME_FACE_WHEN_SLIDING, graze_depth, least_overlap};

/// How far past its edge a face still carries a wheel. It covers the 2 cm for which rapier may go on
/// believing that the next tile is not touched.
const FACE_MARGIN: f32 = 0.03;
/// A cylinder whose axis is closer than this (a cosine) to the normal is on its cap.
const ON_ITS_CAP: f32 = 0.7;
/// A cylinder whose axis is within this (a sine) of a face lies along it.
const LEVEL: f32 = 0.1;
/// The cosine of the turn in a step, about 6°, from which a ball's contact would swing noticeably.
const FAST_TURN: f32 = 0.995;
/// An edge is ignored until the overlap is this share of the grazing depth, and then holds at all of it.
const EDGE_ONSET: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Round {
    pub radius: f32,
    /// Along its Y; 0 for a ball.
    pub half_width: f32,
}

impl Round {
    #[inline]
    pub fn of(shape: &dyn Shape) -> Option<Self> {
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => Some(Self { radius: ball.radius, half_width: 0.0 }),
            TypedShape::RoundCylinder(ball) => Some(Self { radius: ball.border_radius, half_width: 0.0 }),
            TypedShape::Cylinder(cylinder) => Some(Self { radius: cylinder.radius, half_width: cylinder.half_height }),
            _ => None,
        }
    }

    /// The share for [`excess_twist`]. All of it would leave nothing to settle the correction, which comes a step late.
    fn excess_share(self) -> f32 {
        (1.0 - self.half_width / (self.half_width * self.half_width + self.radius * self.radius).sqrt()).min(0.9)
    }
}

/// The doubled points lengthen the lever of rapier's friction against twisting, which makes a car understeer.
/// This is the part of a substep's twist impulse that the real contact line would not have given.
pub fn excess_twist(manifold: &ContactManifold) -> f32 {
    let share = f32::from_bits(manifold.data.user_data);
    manifold.points.first().map_or(0.0, |point| share * point.data.warmstart_twist_impulse)
}

/// A point on the round shape, with its distance from the ground.
type RimPoint = (Vec3, f32);

pub struct Footprint {
    /// Out of the ground.
    pub normal: Vec3,
    pub points: SmallVec<[RimPoint; 4]>,
}

impl Footprint {
    pub fn depth(&self) -> f32 {
        self.points.iter().map(|(_, distance)| -distance).fold(f32::MIN, f32::max)
    }
}

/// Moves the point with that id to `place`, so that it keeps its impulses, or else makes one there.
pub fn bring_to(
    points: &mut Vec<TrackedContact<ContactData>>,
    place: usize,
    id: PackedFeatureId,
) -> &mut TrackedContact<ContactData> {
    let found = (place..points.len()).find(|&at| (points[at].fid1, points[at].fid2) == (id, id)).unwrap_or_else(|| {
        points.push(TrackedContact::new(Vec3::ZERO, Vec3::ZERO, id, id, 0.0));
        points.len() - 1
    });
    if found != place {
        points.swap(place, found);
    }
    &mut points[place]
}

/// A round shape near another. Everything is in the frame of `ground`.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    pub ground: &'a dyn Shape,
    pub shape: &'a dyn Shape,
    pub round: Round,
    pub pose: Pose,
    pub prediction: f32,
}

impl Meeting<'_> {
    pub fn footprint(&self) -> Result<Footprint, Unsupported> {
        let faces = planes(self.ground);
        self.on_a_face(&faces).map_or_else(|| self.anywhere(&faces), Ok)
    }

    /// Adds to `known` a footprint that faces the same way. It keeps the points that are furthest apart.
    pub fn merge(&self, known: &mut Footprint, found: Footprint) {
        if found.depth() > known.depth() {
            known.normal = found.normal;
        }
        let all = SmallVec::<[RimPoint; 8]>::from_iter(known.points.drain(..).chain(found.points));
        let furthest =
            |way: Vec3| all.iter().copied().max_by(|a, b| (a.0.dot(way) - a.1).total_cmp(&(b.0.dot(way) - b.1)));
        let (first, second) = self.axis().any_orthonormal_pair();
        let ways: &[Vec3] = match self.round.half_width {
            0.0 => &[Vec3::ZERO],
            _ if self.rolls_on(known.normal) => &[-self.axis(), self.axis()],
            _ => &[first, second, -first, -second],
        };
        known.points.extend(ways.iter().filter_map(|&way| furthest(way)));
    }

    /// `flipped` says that the round shape is the manifold's first.
    pub fn write(&self, footprint: &Footprint, manifold: &mut ContactManifold, flipped: bool) {
        let (normal, points) = (footprint.normal, &footprint.points);
        let own_normal = self.pose.rotation.inverse() * -normal;
        let last_own_normal = if flipped { manifold.local_n1 } else { manifold.local_n2 };
        let is_doubled = match self.round.half_width {
            0.0 => !manifold.points.is_empty() && own_normal.dot(last_own_normal) < FAST_TURN,
            _ => self.rolls_on(normal),
        };
        let lifts: &[f32] = if is_doubled { &[self.round.radius, -self.round.radius] } else { &[0.0] };
        let mut count = 0;
        for (&(rim, distance), index) in
            points.iter().zip(0..).filter(|((_, distance), _)| *distance <= self.prediction)
        {
            for (lift, level) in lifts.iter().zip(0..) {
                let (point, id) = (rim + normal * *lift, PackedFeatureId(2 * index + level));
                let (on_ground, on_round) = (point - normal * distance, self.pose.inverse_transform_point(point));
                let contact = bring_to(&mut manifold.points, count, id);
                (contact.local_p1, contact.local_p2) =
                    if flipped { (on_round, on_ground) } else { (on_ground, on_round) };
                contact.dist = distance;
                count += 1;
            }
        }
        manifold.points.truncate(count);
        (manifold.local_n1, manifold.local_n2) = if flipped { (own_normal, normal) } else { (normal, own_normal) };
        manifold.data.user_data = if is_doubled { self.round.excess_share() } else { 0.0 }.to_bits();
    }

    fn axis(&self) -> Vec3 {
        self.pose.rotation * Vec3::Y
    }

    pub fn rolls_on(&self, normal: Vec3) -> bool {
        self.round.half_width == 0.0 || self.axis().dot(normal).abs() < ON_ITS_CAP
    }

    /// The exact contact with a face. parry's would jitter by millimetres on a large floor.
    fn on_a_face(&self, faces: &[Plane]) -> Option<Footprint> {
        let centre = self.pose.translation;
        let height = |index: &usize| faces[*index].height(centre);
        let nearest = (0..faces.len()).max_by(|a, b| height(a).total_cmp(&height(b)))?;
        // A long cylinder can rest on a face that its centre is nowhere near.
        let is_skimmed = |index: &usize| {
            (height(index) - self.round.radius).abs() < FACE_MARGIN
                && self.axis().dot(faces[*index].normal).abs() < LEVEL
        };
        let mut skimmed = (0..faces.len()).filter(|index| self.round.half_width > 0.0 && is_skimmed(index));
        self.on_face(faces, nearest, true).or_else(|| skimmed.find_map(|index| self.on_face(faces, index, false)))
    }

    fn on_face(&self, faces: &[Plane], index: usize, must_be_under_centre: bool) -> Option<Footprint> {
        let (centre, face) = (self.pose.translation, faces[index]);
        let normal = face.normal;
        let borders = || faces.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, border)| *border);
        let margin = if must_be_under_centre { FACE_MARGIN } else { 0.0 };
        let beyond = |border: Plane, point: Vec3| border.height(point - normal * face.height(point)) - margin;
        if !self.rolls_on(normal) || (must_be_under_centre && borders().any(|border| beyond(border, centre) > 0.0)) {
            return None;
        }
        let Round { radius, half_width } = self.round;
        if half_width == 0.0 {
            return Some(Footprint {
                normal,
                points: smallvec![(centre - normal * radius, face.height(centre) - radius)],
            });
        }
        let axis = self.axis();
        let bottom = centre - normal.reject_from_normalized(axis).normalize() * radius;
        let (left, right) = (bottom - axis * half_width, bottom + axis * half_width);
        // The line of contact is cut where it overhangs the face.
        let (mut start, mut end) = (0.0_f32, 1.0_f32);
        for border in borders() {
            match (beyond(border, left), beyond(border, right)) {
                (a, b) if a > 0.0 && b > 0.0 => return None,
                (a, b) if a > 0.0 => start = start.max(a / (a - b)),
                (a, b) if b > 0.0 => end = end.min(a / (a - b)),
                _ => {}
            }
        }
        let leans_on_an_edge = (start, end) != (0.0, 1.0) && axis.dot(normal).abs() > LEVEL;
        let points = [start, end].map(|share| left.lerp(right, share)).map(|point| (point, face.height(point)));
        // Any deeper, and the short way out may be along the axis.
        let is_shallow = face.height(bottom) > -half_width;
        (start <= end && is_shallow && !leans_on_an_edge)
            .then(|| Footprint { normal, points: SmallVec::from_slice(&points) })
    }

    /// parry's contact, less what would snag on a seam.
    fn anywhere(&self, faces: &[Plane]) -> Result<Footprint, Unsupported> {
        let mut found = query::ContactManifold::<(), ()>::new();
        let ball = Ball::new(self.round.radius);
        DefaultQueryDispatcher.contact_manifold_convex_convex(
            &self.pose,
            self.ground,
            if self.round.half_width == 0.0 { &ball } else { self.shape },
            None,
            None,
            self.prediction,
            &mut found,
        )?;
        let (normal, depth) = (found.local_n1, graze_depth(self.ground, self.shape));
        let rolls = self.rolls_on(normal);
        // At speed, an edge that tilts the normal by a fraction of a degree is already a bump.
        let alike = if rolls { 0.999_999 } else { SAME_FACE_WHEN_SLIDING };
        let overlap = least_overlap(faces, self.shape, &self.pose, normal, alike);
        let close = found.points.iter().filter(|point| point.dist <= self.prediction && overlap >= depth * EDGE_ONSET);
        let mut points: SmallVec<[RimPoint; 4]> =
            close.map(|point| (self.pose * point.local_p2, point.dist.max(depth - overlap))).collect();
        if rolls && points.len() > 1 {
            points.sort_by(|a, b| a.0.dot(self.axis()).total_cmp(&b.0.dot(self.axis())));
            points = smallvec![points[0], points[points.len() - 1]];
        }
        Ok(Footprint { normal, points })
    }
}
