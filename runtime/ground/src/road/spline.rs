//! A cubic spline through a road's points, whose curvature is continuous.

use glam::Vec3;

use super::{Plan, step};

/// Each point's bend is solved from this many on either side. The next would change it by 3 parts in 100,000, and
/// leaving it out means that a moved point changes nothing further away.
const WINDOW: isize = 8;
/// The most metres between two samples, along the straight line between their points.
const SPACING: f32 = 1.0;

pub struct Sample {
    pub position: Vec3,
    /// Its first and second derivatives.
    pub velocity: Vec3,
    pub bend: Vec3,
    pub width: f32,
    pub bank: f32,
}

impl Plan {
    fn neighbour(&self, index: usize, shift: isize) -> Option<usize> {
        step(index, shift, self.points.len(), self.is_closed)
    }

    /// The second derivative at a point. Each side is eliminated from its far end inwards.
    fn bend(&self, index: usize) -> Vec3 {
        let chord = |shift: isize, way: isize| {
            let [from, to] = [self.neighbour(index, shift)?, self.neighbour(index, shift + way)?];
            Some((self.points[to].position - self.points[from].position).normalize_and_length())
        };
        // One side's share of the equation at the point: what multiplies its bend, and what that has to equal.
        let side = |way: isize| {
            let mut beyond = None::<(f32, Vec3)>;
            for (direction, length) in (0..WINDOW).rev().filter_map(|steps| chord(steps * way, way)) {
                beyond = Some(match beyond {
                    // A free end has no bend.
                    None => (2.0 * length, 6.0 * direction),
                    Some((weight, sum)) => {
                        let share = length / (weight + 2.0 * length);
                        (2.0 * length - length * share, 6.0 * direction - (sum - 6.0 * direction) * share)
                    }
                });
            }
            beyond
        };
        side(1).zip(side(-1)).map_or(Vec3::ZERO, |(after, before)| (after.1 + before.1) / (after.0 + before.0))
    }

    /// A number that is given at each point, between `index` and the next. It never overshoots.
    fn between(&self, index: usize, t: f32, number: impl Fn(usize) -> f32) -> f32 {
        let rate = |shift: isize| {
            let [from, to] = [self.neighbour(index, shift)?, self.neighbour(index, shift + 1)?];
            Some((number(to) - number(from)) / self.points[from].position.distance(self.points[to].position))
        };
        let (next, own) = (self.neighbour(index, 1).unwrap_or(index), rate(0).unwrap_or(0.0));
        let length = self.points[index].position.distance(self.points[next].position);
        let [start, end] = [rate(-1), rate(1)].map(|other| match other {
            Some(other) if other * own > 0.0 => 2.0 * other * own / (other + own) * length,
            _ => 0.0,
        });
        super::ribbon::hermite([number(index), number(next)], [start, end], t).0
    }

    pub(super) fn samples(&self) -> Vec<Sample> {
        let (bends, mut samples) = (Vec::from_iter((0..self.points.len()).map(|index| self.bend(index))), Vec::new());
        for (index, next) in (0..self.points.len()).filter_map(|index| Some((index, self.neighbour(index, 1)?))) {
            let (from, to) = (self.points[index].position, self.points[next].position);
            let (length, [first, second]) = (from.distance(to), [bends[index], bends[next]]);
            // A short, sharp bend needs more.
            let turn = first.length().max(second.length()) * length;
            let count = (length / SPACING).max((turn * 6.0).min(24.0)).ceil().max(1.0) as usize;
            for sample in 0..count + usize::from(self.neighbour(next, 1).is_none()) {
                let t = sample as f32 / count as f32;
                let back = 1.0 - t;
                let sag = (first * (back * back * back - back) + second * (t * t * t - t)) * (length * length / 6.0);
                let swing = (first * (1.0 - 3.0 * back * back) + second * (3.0 * t * t - 1.0)) * (length / 6.0);
                samples.push(Sample {
                    position: from.lerp(to, t) + sag,
                    velocity: (to - from) / length + swing,
                    bend: first.lerp(second, t),
                    width: self.between(index, t, |at| self.points[at].width.unwrap_or_default()),
                    bank: self.between(index, t, |at| self.points[at].bank),
                });
            }
        }
        samples
    }
}
