//! What `game.debug` shows: watched values, and lines, dots and labels in the world.

use std::collections::VecDeque;

use glam::Vec3;
use skidpad_core::{Color, Value, ticks_in};

/// More would not fit in the window.
const MOST_WATCHES: usize = 64;
/// Past this, the oldest go.
const MOST_SKETCHES: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub enum SketchShape {
    /// To that point.
    Line(Vec3),
    Arrow(Vec3),
    Dot,
    Label(String),
}

#[derive(Clone, Debug)]
pub struct Sketch {
    pub at: Vec3,
    pub figure: SketchShape,
    pub color: Color,
    ticks_left: u64,
}

#[derive(Clone, Default)]
pub struct DebugBoard {
    /// Oldest first.
    pub watches: Vec<(String, Value)>,
    pub sketches: VecDeque<Sketch>,
}

impl DebugBoard {
    /// Must come before the scripts of each tick.
    pub(crate) fn age(&mut self) {
        self.sketches.retain_mut(|sketch| {
            sketch.ticks_left = sketch.ticks_left.saturating_sub(1);
            sketch.ticks_left > 0
        });
    }

    pub(crate) fn draw(&mut self, at: Vec3, figure: SketchShape, color: Option<Color>, seconds: f64) {
        if self.sketches.len() == MOST_SKETCHES {
            self.sketches.pop_front();
        }
        let color = color.unwrap_or(Color::rgb(1.0, 0.9, 0.2));
        self.sketches.push_back(Sketch { at, figure, color, ticks_left: ticks_in(seconds) });
    }

    pub(crate) fn watch(&mut self, name: &str, value: Value) -> Result<(), String> {
        match (self.watches.iter().position(|(own, _)| own == name), value) {
            (Some(index), Value::Nil) => drop(self.watches.remove(index)),
            (Some(index), value) => self.watches[index].1 = value,
            (None, Value::Nil) => {}
            (None, _) if self.watches.len() == MOST_WATCHES => {
                return Err(format!("can show at most {MOST_WATCHES} names"));
            }
            (None, value) => self.watches.push((name.to_owned(), value)),
        }
        Ok(())
    }
}
