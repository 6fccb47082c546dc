//! Each Water's waves, which give way smoothly when its settings change.

use glam::Vec3;
use skidpad_core::waves::{SeaState, Waves};
use skidpad_core::{DT, InstanceId, Tree};

use crate::Physics;

/// The seconds in which one state of the sea gives way to the next.
const CHANGING_SECONDS: f32 = 1.5;

#[derive(Default)]
pub struct Sea {
    pub waves: Waves,
    state: SeaState,
    /// The state that is giving way, and the share of it that is left.
    before: (SeaState, f32),
    /// Until then, a change is part of its set-up and counts at once.
    has_run: bool,
}

impl Sea {
    /// A change that comes in the middle of another waits for its end, so two states are always enough.
    fn follow(&mut self, wanted: SeaState, seconds: f64) {
        if wanted != self.state && self.before.1 == 0.0 {
            self.before = (std::mem::replace(&mut self.state, wanted), if self.has_run { 1.0 } else { 0.0 });
        }
        let (old, left) = self.before;
        let share = left * left * (3.0 - 2.0 * left);
        self.waves.0.clear();
        self.waves.add(self.state, 1.0 - share, seconds);
        self.waves.add(old, share, seconds);
    }
}

impl Physics {
    /// Sets the moment that the waves show.
    pub fn set_sea_time(&mut self, tree: &Tree, seconds: f64) {
        self.sea_seconds = seconds;
        for (&water, sea) in self.waters.iter_mut().filter(|(water, _)| tree.in_world(**water)) {
            sea.follow(SeaState::of(tree, water), seconds);
        }
    }

    pub fn sea_time(&self) -> f64 {
        self.sea_seconds
    }

    pub(super) fn fit_sea(&mut self, tree: &Tree, water: InstanceId) {
        if tree.in_world(water) {
            self.waters.entry(water).or_default().follow(SeaState::of(tree, water), self.sea_seconds);
        } else {
            self.waters.shift_remove(&water);
        }
    }

    pub(crate) fn advance_seas(&mut self, tree: &Tree) {
        let rough = |own: &Self| own.waters.values().filter(|sea| !sea.waves.is_calm()).count();
        let were_rough = rough(self);
        for sea in self.waters.values_mut() {
            (sea.has_run, sea.before.1) = (true, (sea.before.1 - DT / CHANGING_SECONDS).max(0.0));
        }
        self.set_sea_time(tree, self.sea_seconds + skidpad_core::TICK_SECONDS);
        if rough(self) > were_rough {
            self.wake_floats(tree);
        }
    }

    pub fn waves(&self, water: InstanceId) -> Waves {
        self.waters.get(&water).map(|sea| sea.waves.clone()).unwrap_or_default()
    }

    /// `Water:heightAt`. Its plane goes on past its sides.
    pub fn water_height(&mut self, tree: &mut Tree, water: InstanceId, point: Vec3) -> f32 {
        self.sync(tree);
        super::water::Pool::new(tree, water, &self.waves(water)).surface_at(point)
    }
}
