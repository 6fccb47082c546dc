/// Ticks by which the clock may change its pace in a tick.
const SLEW: f64 = 0.03;
/// It forgets its quickest message at this many ticks a tick, in case the route has got slower.
const FORGETTING: f64 = 0.01;
/// Further off than this, it is set at once.
const LARGEST_DRIFT: f64 = 30.0;

/// The other machine's newest tick that could have arrived by now, running smoothly through jitter.
#[derive(Default)]
pub struct Clock {
    pub now: f64,
    /// What the quickest recent message says that it is.
    best: Option<f64>,
}

impl Clock {
    pub fn hear(&mut self, tick: u32) {
        let tick = f64::from(tick);
        let best = self.best.filter(|&best| best < tick + LARGEST_DRIFT).map_or(tick, |best| best.max(tick));
        if self.best.replace(best).is_none() || (best - self.now).abs() > LARGEST_DRIFT {
            self.now = best;
        }
    }

    pub fn advance(&mut self) {
        if let Some(best) = &mut self.best {
            self.now += 1.0 + (*best - self.now).clamp(-SLEW, SLEW);
            *best += 1.0 - FORGETTING;
        }
    }
}
