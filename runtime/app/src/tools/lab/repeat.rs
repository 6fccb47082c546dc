//! Loop: the last few seconds again and again, in the place itself, with the same inputs.

use std::rc::Rc;

use skidpad_core::{DT, InstanceId, TICK_RATE};
use skidpad_engine::{DriverInput, Engine, Input};
use skidpad_render::DrawList;

use super::drive::{Logbook, Moment};
use super::ghost::Ghost;

const SECOND: usize = TICK_RATE as usize;
const USUAL_LENGTH: usize = 6 * SECOND;
const SHORTEST: usize = SECOND / 2;

/// How a pass ended, against the drive itself.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub seconds_gained: f32,
    pub speed_gained: f32,
}

pub struct Repeat {
    /// The drive, oldest first.
    pub moments: Vec<Rc<Moment>>,
    /// A pass plays those from `start` to just before `end`.
    pub start: usize,
    pub end: usize,
    /// The one to play next.
    pub next: usize,
    pub outcome: Option<Outcome>,
    /// It has yet to go back for the first time.
    is_new: bool,
    /// In the last tick.
    has_gone_back: bool,
    seat: InstanceId,
    ghost: Ghost,
    /// Which controls were in use in the last tick. Those that were held when it began do not take over.
    held: [bool; 11],
}

fn controls_in_use(input: Input, driving: DriverInput) -> [bool; 11] {
    let axes = [
        input.forward,
        -input.forward,
        input.right,
        -input.right,
        driving.accelerator,
        driving.brake,
        driving.handbrake,
        driving.clutch,
        driving.shift.abs(),
        driving.rudder.abs(),
        f64::from(input.interact || driving.recover),
    ];
    // A pad's sticks never rest quite in the middle.
    axes.map(|axis| axis > 0.25)
}

impl Repeat {
    pub fn start(engine: &Engine, logbook: &Logbook, list: &mut DrawList) -> Result<Self, &'static str> {
        if !engine.can_rewind() {
            return Err("another person is connected");
        }
        let reach = engine.rewindable_ticks() - engine.looking_back();
        let moments = Vec::from_iter(logbook.tape.before(engine.looking_back()).take(reach + 1).rev().cloned());
        let seat = logbook.parts().first().filter(|_| moments.len() > SHORTEST).ok_or("drive somewhere first")?.0;
        let end = moments.len();
        let (start, ghost) = (end.saturating_sub(USUAL_LENGTH).max(1), Ghost::raise(list, logbook.parts()));
        Ok(Self {
            moments,
            start,
            end,
            next: end,
            outcome: None,
            is_new: true,
            has_gone_back: false,
            seat,
            ghost,
            held: [true; 11],
        })
    }

    pub fn move_start(&mut self, index: usize) {
        self.start = index.clamp(1, self.end - SHORTEST);
    }

    pub fn move_end(&mut self, index: usize) {
        self.end = index.clamp(self.start + SHORTEST, self.moments.len());
    }

    /// The inputs for the coming tick, in place of the person's `own`. Nothing once they have taken over, or it cannot go on.
    pub fn step(&mut self, engine: &mut Engine, own: (Input, DriverInput)) -> Option<(Input, DriverInput)> {
        let in_use = controls_in_use(own.0, own.1);
        let takes_over =
            in_use.into_iter().zip(std::mem::replace(&mut self.held, in_use)).any(|(now, before)| now && !before);
        if takes_over || !engine.can_rewind() || !engine.tree().in_world(self.seat) {
            return None;
        }
        // The place's own scripts may have rewound it.
        if !std::mem::take(&mut self.has_gone_back) && !self.is_new {
            self.next = self.next.saturating_sub(engine.rewound_ticks()).max(1);
        }
        if self.next >= self.end {
            self.outcome = (!self.is_new).then(|| self.compare(engine));
            let back = (self.next - self.start).min(engine.rewindable_ticks() - engine.looking_back());
            engine.look_back(engine.looking_back() + back);
            (self.next, self.is_new, self.has_gone_back) = (self.next - back, false, true);
            self.start = self.next;
        }
        let moment = self.moments.get(self.next)?;
        self.next += 1;
        Some((moment.input, moment.driving))
    }

    /// By where the vehicle has got to along the drive's own path, which is carried straight on past its end.
    fn compare(&self, engine: &Engine) -> Outcome {
        let (now, last) = (engine.tree().motion(self.seat), self.next - 1);
        let place = |index: usize| self.moments[index].frames[0].position;
        let near = self.start..self.moments.len().min(last + 2 * SECOND);
        let gap = |index: &usize| (place(*index).distance(now.frame.position), index.abs_diff(last));
        let nearest = near.min_by(|a, b| gap(a).0.total_cmp(&gap(b).0).then(gap(a).1.cmp(&gap(b).1))).unwrap_or(last);
        let step = place(nearest) - place(nearest - 1);
        let beyond = (now.frame.position - place(nearest)).dot(step) / step.length_squared().max(1e-4);
        Outcome {
            seconds_gained: (nearest as f32 + beyond - last as f32) * DT,
            speed_gained: now.velocity.length() - self.moments[last].speed,
        }
    }

    pub fn pose(&self, list: &mut DrawList, progress: f32) {
        self.ghost.pose(list, [2, 1].map(|age| &*self.moments[self.next.saturating_sub(age)]), progress);
    }

    pub fn end(self, list: &mut DrawList) {
        self.ghost.remove(list);
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.seconds_gained {
            gained if gained.abs() < 0.005 => write!(f, "the same time"),
            gained => write!(f, "{:.2} s {}", gained.abs(), if gained > 0.0 { "gained" } else { "lost" }),
        }?;
        match self.speed_gained {
            gained if gained.abs() < 0.05 => write!(f, ", the same exit speed"),
            gained => write!(f, ", exit {:.1} m/s {}", gained.abs(), if gained > 0.0 { "faster" } else { "slower" }),
        }
    }
}
