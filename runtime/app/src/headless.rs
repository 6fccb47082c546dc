//! Running without a window.

use std::time::Instant;

use crate::pace::Pace;
use crate::session::Session;

pub fn play(session: &mut Session) {
    let (mut pace, mut last) = (Pace::default(), Instant::now());
    let mut due = 0;
    while !session.is_over() {
        if session.is_fast || due > 0 {
            session.tick();
            due = due.max(1) - 1;
        } else {
            std::thread::sleep(pace.until_next_tick().saturating_sub(last.elapsed()));
            let now = Instant::now();
            due = pace.ticks_due(now - std::mem::replace(&mut last, now));
        }
    }
}
