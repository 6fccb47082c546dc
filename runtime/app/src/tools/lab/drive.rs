//! Keeping the last drive: its inputs, and what the vehicle did.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, InstanceId, TICK_RATE};
use skidpad_engine::lab::Grid;
use skidpad_engine::{DriverInput, Engine, Input};
use skidpad_render::Solid;

use crate::tools::plots::Reading;
use crate::view::{Subject, Trail, is_teleport, solid_of};

const SECOND: usize = TICK_RATE as usize;
/// After this a new drive begins.
const LONGEST: usize = 180 * SECOND;
/// Anything shorter does not replace the drive before.
const SHORTEST: usize = SECOND;
/// A ghost shows only this many parts, nearest the seat first.
const MOST_PARTS: usize = 100;

pub struct Moment {
    pub input: Input,
    pub driving: DriverInput,
    /// Of each part, the seat's first.
    pub frames: Vec<CFrame>,
    pub speed: f32,
    pub readings: Vec<Reading>,
}

#[derive(Clone)]
pub struct Drive {
    pub grid: Grid,
    pub parts: Vec<(InstanceId, Solid)>,
    pub moments: Vec<Rc<Moment>>,
}

impl Drive {
    pub fn path(&self) -> impl Iterator<Item = Vec3> {
        self.moments.iter().map(|moment| moment.frames[0].position)
    }
}

/// A drive runs from setting off to the next stop, teleport or getting out.
#[derive(Default)]
pub struct Logbook {
    finished: Option<Drive>,
    current: Option<Drive>,
    ticks_at_rest: usize,
    /// Every tick since getting into this seat, moving or not.
    pub tape: Trail<Rc<Moment>>,
}

impl Logbook {
    pub fn last(&self) -> Option<&Drive> {
        self.current.as_ref().filter(|drive| drive.moments.len() >= SHORTEST).or(self.finished.as_ref())
    }

    fn finish(&mut self) {
        self.finished = self.current.take().filter(|drive| drive.moments.len() >= SHORTEST).or(self.finished.take());
        self.ticks_at_rest = 0;
    }

    pub fn after_tick(&mut self, engine: &Engine, subject: &Subject, readings: &[Reading]) {
        let tree = engine.tree();
        let input =
            engine.local_player().and_then(|player| engine.input_of(player).zip(engine.driver_input_of(player)));
        self.forget_last(engine.rewound_ticks());
        let Some((seat, (input, driving))) = subject.driving_seat(&tree).zip(input) else {
            self.tape = Trail::default();
            return self.finish();
        };
        let speed = tree.get(seat, Part::velocity).length();
        self.ticks_at_rest =
            if speed < 0.3 && input.forward == 0.0 && driving.accelerator == 0.0 { self.ticks_at_rest + 1 } else { 0 };
        let goes_on = |drive: &Drive| {
            let has_jumped = |moment: &Rc<Moment>| is_teleport(moment.frames[0], tree.world_frame(seat), speed);
            let is_waiting = self.ticks_at_rest > 0 && drive.moments.is_empty();
            drive.parts[0].0 == seat
                && drive.moments.len() < LONGEST
                && self.ticks_at_rest < SECOND / 2
                && !is_waiting
                && !drive.moments.last().is_some_and(has_jumped)
        };
        let is_on_drive = self.current.as_ref().is_some_and(goes_on);
        if !is_on_drive {
            if self.current.as_ref().is_some_and(|drive| drive.parts[0].0 != seat) {
                self.tape = Trail::default();
            }
            self.finish();
            let parts = tree.assembly(seat).into_iter().take(MOST_PARTS);
            let parts = parts.filter_map(|part| Some((part, solid_of(&tree, &*engine.assets(), part)?)));
            self.current = Some(Drive { grid: Grid::of(&tree, seat), parts: parts.collect(), moments: Vec::new() });
        }
        let Some(drive) = &mut self.current else { return };
        let frame = |(part, solid): &(InstanceId, Solid)| {
            if tree.is_alive(*part) { tree.world_frame(*part) } else { solid.frame }
        };
        let frames = drive.parts.iter().map(frame).collect();
        let moment = Rc::new(Moment { input, driving, frames, speed, readings: readings.to_vec() });
        drive.moments.extend(is_on_drive.then(|| moment.clone()));
        self.tape.push(moment);
    }

    fn forget_last(&mut self, ticks: usize) {
        self.tape.forget_last(ticks);
        match &mut self.current {
            Some(drive) if drive.moments.len() >= ticks => drive.moments.truncate(drive.moments.len() - ticks),
            // It has gone back to before the drive began, which is still worth a race.
            _ => self.finish(),
        }
    }

    /// Those of the vehicle that is being driven.
    pub fn parts(&self) -> &[(InstanceId, Solid)] {
        self.current.as_ref().map_or(&[], |drive| &drive.parts)
    }
}
