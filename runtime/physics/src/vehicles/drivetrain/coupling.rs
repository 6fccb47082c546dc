//! Ties spins together by impulses.

use crate::vehicles::Within;
#[derive(Clone, Copy, Default)]
pub struct Rotor {
    /// Radians a second.
    pub spin: f32,
    /// One over its inertia.
    pub softness: f32,
}

/// Acts on Σ weight · spin. An impulse on it gives each rotor that impulse times its weight.
#[derive(Default)]
pub struct Coupling {
    terms: Box<[(usize, f32)]>,
    /// What [`Coupling::solve`] has given in this substep, and the least and most that it may.
    pub impulse: f32,
    pub bounds: [f32; 2],
    /// The rise of the sum for a unit of impulse.
    pub softness: f32,
}

impl Coupling {
    pub fn new(terms: impl Iterator<Item = (usize, f32)>) -> Self {
        Self { terms: terms.collect(), ..Self::default() }
    }

    pub fn terms(&self) -> impl Iterator<Item = (usize, f32)> {
        self.terms.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    #[inline]
    pub fn speed(&self, rotors: &[Rotor]) -> f32 {
        self.terms.iter().map(|&(index, weight)| weight * rotors[index].spin).sum()
    }

    /// The sum of what `term` gives for each rotor and its weight, scaled up for those that it gives nothing for.
    pub fn mean_of_terms(&self, term: impl Fn(usize, f32) -> Option<f32>) -> Option<f32> {
        let (mut sum, mut known, mut all) = (0.0, 0.0, 0.0);
        for &(index, weight) in &*self.terms {
            all += weight.abs();
            if let Some(term) = term(index, weight) {
                sum += term;
                known += weight.abs();
            }
        }
        (known > 0.0).then(|| sum * all / known)
    }

    /// Like [`Coupling::speed`] for other spins, some of which may not be known.
    pub fn mean_of(&self, spin: impl Fn(usize) -> Option<f32>) -> Option<f32> {
        self.mean_of_terms(|index, weight| Some(weight * spin(index)?))
    }

    #[inline]
    pub fn push(&self, rotors: &mut [Rotor], impulse: f32) {
        for &(index, weight) in &*self.terms {
            rotors[index].spin += weight * impulse * rotors[index].softness;
        }
    }

    /// Starts a substep from the last one's impulse, which is nearly right.
    #[inline]
    pub fn resume(&mut self, rotors: &mut [Rotor], bounds: [f32; 2]) {
        self.softness = self.terms.iter().map(|&(index, weight)| weight * weight * rotors[index].softness).sum();
        (self.bounds, self.impulse) = (bounds, self.impulse.within(bounds[0], bounds[1]));
        self.push(rotors, self.impulse);
    }

    #[inline]
    pub fn solve(&mut self, rotors: &mut [Rotor], goal: f32) {
        if self.softness > 0.0 {
            let total =
                (self.impulse + (goal - self.speed(rotors)) / self.softness).within(self.bounds[0], self.bounds[1]);
            self.push(rotors, total - self.impulse);
            self.impulse = total;
        }
    }
}
