//! Fits ticks to the wall clock.

use std::time::{Duration, Instant};

use skidpad_core::TICK_SECONDS;

/// After a longer stall the place slows down, and does not race to catch up.
const MOST_CATCHING_UP: f64 = 0.25;

#[derive(Default)]
pub struct Pace {
    /// Wall-clock seconds that no tick has covered yet.
    owed: f64,
    /// When it last waited, and how many ticks have been due since.
    waited: Option<(Instant, u32)>,
}

impl Pace {
    /// How many ticks are due now that `elapsed` more has passed.
    pub fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.as_secs_f64().min(MOST_CATCHING_UP);
        let ticks = (self.owed / TICK_SECONDS).floor();
        self.owed -= ticks * TICK_SECONDS;
        ticks as u32
    }

    /// For a loop that has nothing else to do.
    pub fn wait_for_tick(&mut self) {
        let (mut last, mut due) = self.waited.unwrap_or((Instant::now(), 0));
        while due == 0 {
            std::thread::sleep(self.until_next_tick().saturating_sub(last.elapsed()));
            let now = Instant::now();
            (due, last) = (self.ticks_due(now - last), now);
        }
        self.waited = Some((last, due - 1));
    }

    /// How much of the time to the next tick has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.owed / TICK_SECONDS).clamp(0.0, 1.0) as f32
    }

    pub fn until_next_tick(&self) -> Duration {
        Duration::from_secs_f64(TICK_SECONDS * f64::from(1.0 - self.progress()))
    }
}
