//! Hands out a pair's manifolds, so that a contact keeps its impulses from step to step.

use glam::Vec3;
use rapier3d::prelude::ContactManifold;
use smallvec::SmallVec;

/// The cosine of normals that are the same contact a step later.
const SAME_AS_BEFORE: f32 = 0.9;

/// rapier keeps places in the list, so none is moved or removed.
pub struct Claims<'a> {
    manifolds: &'a mut Vec<ContactManifold>,
    taken: SmallVec<[usize; 4]>,
    /// The ground is the second of the pair.
    flipped: bool,
}

impl<'a> Claims<'a> {
    pub fn new(manifolds: &'a mut Vec<ContactManifold>, flipped: bool) -> Self {
        Self { manifolds, taken: SmallVec::new(), flipped }
    }

    /// The one whose ground faced most like `normal`, or else an empty one.
    pub fn claim(&mut self, normal: Vec3) -> &mut ContactManifold {
        let likeness = |&place: &usize| match &self.manifolds[place] {
            own if own.points.is_empty() => SAME_AS_BEFORE,
            own => if self.flipped { own.local_n2 } else { own.local_n1 }.dot(normal),
        };
        let free = (0..self.manifolds.len()).filter(|place| !self.taken.contains(place));
        let best =
            free.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) >= SAME_AS_BEFORE);
        let place = best.unwrap_or_else(|| {
            self.manifolds.push(ContactManifold::new());
            self.manifolds.len() - 1
        });
        self.taken.push(place);
        &mut self.manifolds[place]
    }

    /// Empties the rest.
    pub fn finish(self) {
        for (_, spare) in self.manifolds.iter_mut().enumerate().filter(|(place, _)| !self.taken.contains(place)) {
            spare.points.clear();
        }
    }
}
