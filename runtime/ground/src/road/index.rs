//! Boxes around ever shorter runs of a road, so that a search costs the logarithm of its length.

use std::ops::Range;

use glam::Vec3;

use crate::Bounds;

const LEAF: usize = 8;

/// A whole binary tree: node 1 is the root, and node n's children are 2n and 2n + 1.
#[derive(Clone, PartialEq)]
pub struct Index {
    nodes: Vec<Bounds>,
    segments: usize,
}

impl Index {
    pub fn new(segments: usize, bounds_of: impl Fn(usize) -> Bounds) -> Self {
        let leaves = segments.div_ceil(LEAF).next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * leaves];
        for segment in 0..segments {
            nodes[leaves + segment / LEAF] = nodes[leaves + segment / LEAF].with(bounds_of(segment));
        }
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].with(nodes[2 * node + 1]);
        }
        Self { nodes, segments }
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[1]
    }

    fn run(&self, node: usize) -> Range<usize> {
        let first = (node - self.nodes.len() / 2) * LEAF;
        first..(first + LEAF).min(self.segments)
    }

    pub fn bounds_of(&self, segments: Range<usize>) -> Bounds {
        let leaves = &self.nodes[self.nodes.len() / 2..];
        leaves[segments.start / LEAF..segments.end.div_ceil(LEAF)].iter().copied().fold(Bounds::EMPTY, Bounds::with)
    }

    /// Every run of segments, with its box.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, Bounds)> {
        (self.nodes.len() / 2..self.nodes.len())
            .map(|node| (self.run(node), self.nodes[node]))
            .filter(|(run, _)| !run.is_empty())
    }

    /// The runs whose boxes meet `bounds`, in order.
    #[inline]
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = Range<usize>> {
        let mut node = 1_usize;
        std::iter::from_fn(move || {
            while node != 0 {
                let (own, is_met) = (node, self.nodes[node].meets(&bounds));
                if is_met && 2 * node < self.nodes.len() {
                    node *= 2;
                    continue;
                }
                // Up past every right child, and over to the next sibling.
                node >>= node.trailing_ones();
                node += usize::from(node != 0);
                if is_met {
                    return Some(self.run(own));
                }
            }
            None
        })
    }

    /// The segment with the least `distance` from a point.
    pub fn nearest(&self, point: Vec3, distance: impl Fn(usize) -> f32) -> usize {
        let (mut best, mut stack) = ((f32::MAX, 0), smallvec::SmallVec::<[(f32, usize); 32]>::from_slice(&[(0.0, 1)]));
        while let Some((least, node)) = stack.pop() {
            if least >= best.0 {
                continue;
            }
            if 2 * node >= self.nodes.len() {
                best = self
                    .run(node)
                    .map(|segment| (distance(segment), segment))
                    .fold(best, |a, b| if b.0 < a.0 { b } else { a });
                continue;
            }
            let [left, right] = [2 * node, 2 * node + 1].map(|child| (self.nodes[child].distance(point), child));
            stack.extend(if left.0 <= right.0 { [right, left] } else { [left, right] });
        }
        best.1
    }
}
