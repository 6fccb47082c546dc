//! A large grid that is cheap to copy, to change in one place, and to compare with its copies.

use std::sync::Arc;

/// Copies share their rows and tiles until one is written.
#[derive(Debug)]
pub struct Tiles<T> {
    rows: Vec<Arc<Vec<Arc<T>>>>,
}

impl<T> Clone for Tiles<T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone() }
    }
}

impl<T> Tiles<T> {
    pub fn new([across, down]: [usize; 2], mut make: impl FnMut([usize; 2]) -> Arc<T>) -> Self {
        Self { rows: (0..down).map(|z| Arc::new((0..across).map(|x| make([x, z])).collect())).collect() }
    }

    pub fn counts(&self) -> [usize; 2] {
        [self.rows[0].len(), self.rows.len()]
    }

    pub fn places(&self) -> impl Iterator<Item = [usize; 2]> + use<T> {
        let [across, down] = self.counts();
        (0..down).flat_map(move |z| (0..across).map(move |x| [x, z]))
    }

    #[inline]
    pub fn get(&self, [x, z]: [usize; 2]) -> &T {
        &self.rows[z][x]
    }

    pub fn set(&mut self, [x, z]: [usize; 2], tile: Arc<T>) {
        Arc::make_mut(&mut self.rows[z])[x] = tile;
    }

    /// Where it differs from `other`, which has as many tiles.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [usize; 2]>
    where
        T: PartialEq,
    {
        let rows = self.rows.iter().zip(&other.rows).enumerate().filter(|(_, (own, its))| !Arc::ptr_eq(own, its));
        rows.flat_map(|(z, (own, its))| {
            (0..own.len()).filter(move |&x| !Arc::ptr_eq(&own[x], &its[x]) && own[x] != its[x]).map(move |x| [x, z])
        })
    }
}
