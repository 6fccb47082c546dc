//! A road's surface, and finding a place on it.

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use skidpad_core::{CFrame, look_rotation};
use smallvec::SmallVec;

use super::bends::MOST_REACH;
use super::index::Index;
use super::section::{BARRIER_HEIGHT, SHOULDER};
use super::{Style, step};
use crate::Bounds;

/// A cross-section. Its pairs are for the left side and the right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    pub middle: Vec3,
    /// Level, in X and Z.
    pub forward: Vec2,
    /// The rise for each level metre forwards, and to the right.
    pub grade: f32,
    pub tilt: f32,
    pub width: f32,
    pub distance: f32,
    /// The furthest that anything may be from the middle. Inside a hairpin it is less than the road would take.
    pub room: [f32; 2],
    /// The share of a kerb's width.
    pub kerb: [f32; 2],
    pub barrier: [bool; 2],
    /// Whether another road leaves here, or lies under its middle.
    pub is_open: [bool; 2],
    pub is_junction: bool,
    /// Level metres from the middle to the end of the carriageway, of the kerb, and of all that is flat.
    pub(super) edges: [[f32; 3]; 2],
}

/// Where a point is, by the cross-section that it is in.
#[derive(Clone, Copy)]
pub struct Spot {
    pub segment: usize,
    pub share: f32,
    pub middle: Vec3,
    pub forward: Vec2,
    /// Level metres to the right.
    pub offset: f32,
    /// The surface's rise forwards at that offset, and to the right.
    pub grade: f32,
    pub tilt: f32,
    /// On the point's side: where the carriageway ends, the kerb, and all that is flat.
    pub edge: f32,
    pub kerb: f32,
    pub flat: f32,
    pub has_barrier: bool,
    /// Another road takes over at the edge or the end, so there is no shoulder.
    pub is_open: bool,
    /// Metres past an end of the road, which are negative before its start, and the same without a sign.
    pub past: f32,
    pub overshoot: f32,
    /// Metres along the road to its nearer end.
    pub from_end: f32,
}

#[derive(Clone, PartialEq)]
pub struct Ribbon {
    pub stations: Vec<Station>,
    pub is_closed: bool,
    pub length: f32,
    pub style: Style,
    pub(super) index: Index,
    bends: Vec<f32>,
}

/// A cubic with those ends and slopes, and its slope, at `t` from 0 to 1.
#[inline]
pub(super) fn hermite([start, end]: [f32; 2], [out, into]: [f32; 2], t: f32) -> (f32, f32) {
    let (square, cube) = (3.0 * (end - start) - 2.0 * out - into, out + into - 2.0 * (end - start));
    (start + t * (out + t * (square + t * cube)), out + t * (2.0 * square + 3.0 * t * cube))
}

#[inline]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

impl Spot {
    /// Of the plane of the carriageway, at the point.
    #[inline]
    pub fn height(&self) -> f32 {
        self.middle.y + self.offset * self.tilt + self.past * self.grade
    }

    /// That plane's rise along X and Z.
    #[inline]
    pub fn slope(&self) -> Vec2 {
        self.forward * self.grade + self.forward.perp() * self.tilt
    }
}

impl Ribbon {
    /// Works out the stations' grades, distances and edges.
    pub(super) fn new(mut stations: Vec<Station>, is_closed: bool, style: Style) -> Self {
        let (count, mut length) = (stations.len(), 0.0_f64);
        for index in 0..count {
            let [before, after] = [-1, 1].map(|way| {
                let offset = stations[step(index, way, count, is_closed)?].middle - stations[index].middle;
                let run = offset.xz().length().max(1e-4);
                Some((way as f32 * offset.y / run, run, offset.length()))
            });
            let station = &mut stations[index];
            station.grade = match (before, after) {
                (Some(before), Some(after)) => mix(before.0, after.0, before.1 / (before.1 + after.1)),
                _ => before.or(after).map_or(0.0, |only| only.0),
            };
            (station.distance, station.edges) = (length as f32, [0, 1].map(|side| station.find_edges(side, &style)));
            length += after.map_or(0.0, |after| f64::from(after.2));
        }
        let bounds_of = |station: &Station| {
            let right = station.forward.perp().xxy().with_y(station.tilt);
            let [left, right] = [-right * (station.edges[0][2] + SHOULDER), right * (station.edges[1][2] + SHOULDER)];
            Bounds::around(station.middle + left, SHOULDER.max(BARRIER_HEIGHT))
                .with(Bounds::around(station.middle + right, SHOULDER.max(BARRIER_HEIGHT)))
        };
        let segments = count - usize::from(!is_closed);
        let index = Index::new(segments, |at| bounds_of(&stations[at]).with(bounds_of(&stations[(at + 1) % count])));
        let mut ribbon = Self { stations, is_closed, length: length as f32, style, index, bends: Vec::new() };
        ribbon.bends = ribbon.find_bends();
        ribbon
    }

    /// The most that the carriageway within `reach` of a point in that segment is above its plane at the point.
    #[inline]
    pub(crate) fn rise_within(&self, segment: usize, reach: f32) -> Option<f32> {
        (reach < MOST_REACH).then(|| self.bends[segment] * reach * reach / 2.0)
    }

    pub fn segments(&self) -> usize {
        self.stations.len() - usize::from(!self.is_closed)
    }

    #[inline]
    pub fn ends(&self, segment: usize) -> [&Station; 2] {
        [&self.stations[segment], self.stations.get(segment + 1).unwrap_or(&self.stations[0])]
    }

    /// The distances along the road of a segment's ends.
    pub fn span(&self, segment: usize) -> [f32; 2] {
        [self.stations[segment].distance, self.stations.get(segment + 1).map_or(self.length, |next| next.distance)]
    }

    pub fn bounds(&self) -> Bounds {
        self.index.bounds()
    }

    pub fn bounds_of(&self, segments: std::ops::Range<usize>) -> Bounds {
        self.index.bounds_of(segments)
    }

    /// False only if none of it is in `bounds`.
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        self.index.meeting(*bounds).next().is_some()
    }

    #[inline]
    fn ahead(station: &Station, point: Vec3) -> f32 {
        (point - station.middle).xz().dot(station.forward)
    }

    /// A segment of each stretch that passes through `bounds`: the one that is nearest to `point`.
    #[inline]
    pub(crate) fn stretches(&self, point: Vec3, bounds: Bounds) -> SmallVec<[usize; 2]> {
        let (mut found, last) = (SmallVec::new(), self.segments() - 1);
        for run in self.index.meeting(bounds) {
            let [first, beyond] = [&self.stations[run.start], self.ends(run.end - 1)[1]];
            let (start, end) = (Self::ahead(first, point), Self::ahead(beyond, point));
            if first.forward.dot(beyond.forward) < 0.9 {
                // In a tight bend a point can be behind both ends of a run, and still be beside it.
                found
                    .extend(run.clone().filter(|&at| {
                        matches!(self.ends(at).map(|own| Self::ahead(own, point) >= 0.0), [true, false])
                    }));
            } else if start >= 0.0 && end < 0.0 {
                found.push(run.start + ((start / (start - end) * run.len() as f32) as usize).min(run.len() - 1));
            }
            if !self.is_closed && run.start == 0 && start < 0.0 {
                found.push(0);
            }
            if !self.is_closed && run.end > last && end >= 0.0 {
                found.push(last);
            }
        }
        found
    }

    /// Walks from `segment` to the cross-section that a point is in.
    #[inline]
    pub(crate) fn locate(&self, mut segment: usize, point: Vec3) -> Spot {
        let ahead_of = |segment| {
            let [from, to] = self.ends(segment);
            [Self::ahead(from, point), Self::ahead(to, point)]
        };
        let mut ahead = ahead_of(segment);
        let way = if ahead[0] < 0.0 { -1 } else { 1 };
        for _ in 0..self.segments().min(1000) {
            let is_outside = if way < 0 { ahead[0] < 0.0 } else { ahead[1] > 0.0 };
            let Some(next) = is_outside.then(|| step(segment, way, self.segments(), self.is_closed)).flatten() else {
                break;
            };
            (segment, ahead) = (next, ahead_of(next));
        }
        let [from, to] = self.ends(segment);
        let (run, own_run) = ((to.middle - from.middle).xz().length(), (ahead[0] - ahead[1]).max(1e-4));
        let share = (ahead[0] / own_run).clamp(0.0, 1.0);
        let (height, rise) = hermite([from.middle.y, to.middle.y], [from.grade * run, to.grade * run], share);
        let (middle, forward) = (
            from.middle.lerp(to.middle, share).with_y(height),
            from.forward.lerp(to.forward, share).normalize_or(from.forward),
        );
        let offset = (point - middle).xz().dot(forward.perp());
        let (side, past) = (usize::from(offset > 0.0), ahead[0].min(0.0) + ahead[1].max(0.0));
        let [near, far] = [Vec3::from(from.edges[side]), Vec3::from(to.edges[side])];
        let Vec3 { x: edge, y: kerb, z: flat } = near + (far - near) * share;
        Spot {
            segment,
            share,
            middle,
            forward,
            offset,
            grade: (rise + offset.clamp(-flat, flat) * (to.tilt - from.tilt)) / own_run.max(0.3 * run).max(1e-4),
            tilt: mix(from.tilt, to.tilt, share),
            edge,
            kerb,
            flat,
            has_barrier: from.barrier[side] && to.barrier[side],
            is_open: [from, to].iter().any(|own| own.is_open[side] || (past != 0.0 && own.is_junction)),
            past,
            overshoot: past.abs(),
            from_end: if self.is_closed { f32::MAX } else { from.distance.min(self.length - to.distance) },
        }
    }

    /// The middle of the surface that far along, and the width there.
    pub fn frame_at(&self, distance: f64) -> (CFrame, f32) {
        let length = f64::from(self.length);
        let distance = if self.is_closed { distance.rem_euclid(length) } else { distance.clamp(0.0, length) } as f32;
        let segment =
            self.stations.partition_point(|station| station.distance <= distance).clamp(1, self.segments()) - 1;
        let ([start, end], [from, to]) = (self.span(segment), self.ends(segment));
        let share = ((distance - start) / (end - start).max(1e-6)).clamp(0.0, 1.0);
        (self.frame(segment, share), mix(from.width, to.width, share))
    }

    fn frame(&self, segment: usize, share: f32) -> CFrame {
        let [from, to] = self.ends(segment);
        let run = (to.middle - from.middle).xz().length();
        let [first, second] = [from, to].map(|station| station.forward.xxy().with_y(station.grade) * run);
        let along = |axis: usize| hermite([from.middle[axis], to.middle[axis]], [first[axis], second[axis]], share).0;
        let level = from.forward.lerp(to.forward, share).normalize_or(from.forward);
        let (forward, right) = (
            level.xxy().with_y(mix(from.grade, to.grade, share)),
            level.perp().xxy().with_y(mix(from.tilt, to.tilt, share)),
        );
        CFrame::new(
            Vec3::from([0, 1, 2].map(along)),
            look_rotation(forward.normalize(), right.cross(forward).normalize()),
        )
    }

    /// How far along the nearest place is, and how far the point is to the right of the middle there.
    pub fn nearest(&self, point: Vec3) -> (f32, f32) {
        let segment = self.index.nearest(point, |segment| {
            let [from, to] = self.ends(segment).map(|station| station.middle);
            let share = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0);
            point.distance(from.lerp(to, share))
        });
        let Spot { segment, share, middle, forward, offset, tilt, .. } = self.locate(segment, point);
        let [start, end] = self.span(segment);
        let rise = (point - middle).y - (point - middle).xz().dot(forward) * self.stations[segment].grade;
        let distance = mix(start, end, share);
        (
            if self.is_closed && distance >= self.length { 0.0 } else { distance },
            (offset + rise * tilt) / tilt.hypot(1.0),
        )
    }

    /// Boxes around the places where it and `old` differ.
    pub(crate) fn changes(&self, old: &Self) -> Vec<Bounds> {
        // Without `distance`, which a change alters all the way to the end.
        let key = |station: &Station| {
            let Station { middle, forward, tilt, edges, .. } = *station;
            [middle.x, middle.y, middle.z, forward.x, tilt, edges[0][2], edges[1][2]].map(f32::to_bits)
        };
        let only_in = |own: &Self, other: &Self| {
            let others = rustc_hash::FxHashSet::from_iter(other.stations.iter().map(key));
            let differs = |segment| own.ends(segment).iter().any(|station| !others.contains(&key(station)));
            Vec::from_iter(own.index.runs().filter(|(run, _)| run.clone().any(differs)).map(|(_, bounds)| bounds))
        };
        [only_in(self, old), only_in(old, self)].concat()
    }

    /// Boxes around all of it.
    pub(crate) fn footprint(&self) -> Vec<Bounds> {
        self.index.runs().map(|(_, bounds)| bounds).collect()
    }
}
