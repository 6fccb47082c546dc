//! Finding out which input the user means, and its direction and range, by watching them press it.

use std::collections::BTreeMap;

use super::bindings::{Binding, Control};
use super::pads::{Reading, is_button};

/// Less of an axis's travel than this is noise, or a foot that brushed it.
const LEAST_TRAVEL: f32 = 0.05;

struct Watched {
    first: f32,
    now: f32,
    /// The least and the most since it first changed. Some pedals read nothing true until then.
    seen: Option<(f32, f32)>,
}

pub struct Learning {
    pub control: Control,
    /// By device and input.
    watched: BTreeMap<(String, String), Watched>,
}

impl Learning {
    pub fn new(control: Control) -> Self {
        Self { control, watched: BTreeMap::new() }
    }

    /// Returns a button as soon as it is pressed. An axis has to be [asked for](Learning::axis).
    pub fn watch(&mut self, readings: &[Reading]) -> Option<Binding> {
        for (device, input, now) in
            readings.iter().flat_map(|reading| reading.inputs.iter().map(|(input, &now)| (&reading.name, input, now)))
        {
            let watched =
                self.watched.entry((device.clone(), input.clone())).or_insert(Watched { first: now, now, seen: None });
            if is_button(input) && now > 0.5 && watched.now < 0.5 {
                return Some(Binding { device: device.clone(), input: input.clone(), rest: 0.0, full: 1.0 });
            }
            watched.now = now;
            watched.seen = watched
                .seen
                .map(|(low, high)| (low.min(now), high.max(now)))
                .or((now != watched.first).then_some((now, now)));
        }
        None
    }

    /// The axis that has moved the most, taken to be at rest now.
    pub fn axis(&self) -> Option<Binding> {
        let moved =
            self.watched.iter().filter(|((_, input), _)| !is_button(input)).filter_map(|((device, input), watched)| {
                let ((low, high), rest) = (watched.seen?, watched.now);
                Some(Binding {
                    device: device.clone(),
                    input: input.clone(),
                    rest,
                    full: if high - rest > rest - low { high } else { low },
                })
            });
        let travel = |binding: &Binding| (binding.full - binding.rest).abs();
        moved.filter(|binding| travel(binding) > LEAST_TRAVEL).max_by(|a, b| travel(a).total_cmp(&travel(b)))
    }
}
