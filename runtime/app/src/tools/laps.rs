//! The laps that have been driven on a Road, and two of them side by side.

use egui::{Color32, ComboBox, RichText, Ui};
use egui_plot::{Line, PlotPoints};
use skidpad_core::{InstanceId, TICK_SECONDS};
use skidpad_engine::Engine;

use super::plots::{COLORS, fixed_plot};

const MOST_LAPS: usize = 30;
/// An hour.
const MOST_TICKS: usize = 216_000;
/// Metres from a road's middle within which it is the one being driven, and along it that are more than a tick's drive.
const NEAR: f32 = 60.0;
const JUMP: f32 = 60.0;
/// An open road is timed between gates this far in from its ends.
const GATE: f32 = 40.0;
const PLOTTED_POINTS: usize = 400;

/// Metres along the road, and the speed.
type Sample = (f32, f32);

struct Lap {
    number: usize,
    /// For each tick.
    samples: Vec<Sample>,
    /// It began as the one before it ended.
    follows_on: bool,
}

#[derive(Default)]
pub struct Laps {
    road: Option<InstanceId>,
    finished: Vec<Lap>,
    /// The lap that is under way, if it began at the line.
    running: Option<Lap>,
    last_distance: Option<f32>,
    /// The numbers of the laps to compare, in place of the best and the last.
    chosen: [Option<usize>; 2],
}

impl Lap {
    fn seconds(&self) -> f64 {
        self.samples.len() as f64 * TICK_SECONDS
    }

    fn label(&self) -> String {
        format!("Lap {}   {}:{:05.2}", self.number, (self.seconds() / 60.0).floor(), self.seconds() % 60.0)
    }

    /// When it first got to each of those rising distances, and its speed there.
    fn passing(&self, distances: &[f32]) -> Vec<(f64, f64)> {
        let mut index = 1.min(self.samples.len() - 1);
        let pass = |&distance: &f32| {
            while index + 1 < self.samples.len() && self.samples[index].0 < distance {
                index += 1;
            }
            let [(from, _), (to, speed)] = [index.saturating_sub(1), index].map(|index| self.samples[index]);
            let short = if to > from { ((to - distance) / (to - from)).clamp(0.0, 1.0) } else { 0.0 };
            ((index as f64 - f64::from(short)) * TICK_SECONDS, speed.into())
        };
        distances.iter().map(pass).collect()
    }
}

impl Laps {
    pub fn after_tick(&mut self, engine: &Engine, seat: Option<InstanceId>) {
        self.forget_last(engine.rewound_ticks());
        let landscape = engine.landscape();
        let Some(motion) = seat.map(|seat| engine.tree().motion(seat)) else { return self.lose_track() };
        let beside = |id: InstanceId| {
            let (road, at) = (landscape.road(id)?, motion.frame.position);
            let (distance, _) = road.nearest(at);
            (road.frame_at(distance.into()).0.position.distance(at) < NEAR).then_some((id, road, distance))
        };
        let longest =
            || landscape.solids().filter_map(|(id, _)| beside(id)).max_by(|a, b| a.1.length.total_cmp(&b.1.length));
        let Some((id, road, distance)) = self.road.and_then(beside).or_else(longest) else { return self.lose_track() };
        if self.road.replace(id) != Some(id) {
            *self = Self { road: Some(id), ..Self::default() };
        }
        self.add((distance, motion.velocity.length()), road.length, road.is_closed);
    }

    fn lose_track(&mut self) {
        (self.running, self.last_distance) = (None, None);
    }

    fn add(&mut self, sample: Sample, length: f32, is_closed: bool) {
        let distance = sample.0;
        let last = self.last_distance.replace(distance).unwrap_or(distance);
        let crosses = |gate: f32| last < gate && distance >= gate && distance - last < JUMP;
        let wraps = is_closed && last - distance > length - JUMP.min(length / 3.0);
        let gate = GATE.min(length / 4.0);
        let (ends, begins) = if is_closed { (wraps, wraps) } else { (crosses(length - gate), crosses(gate)) };
        // Where a road crosses itself the nearest place jumps for a moment, so only a lap that skips most of it is void.
        let is_whole = |lap: &Lap| {
            let steps = lap.samples.windows(2).map(|pair| pair[1].0 - pair[0].0).filter(|step| step.abs() < JUMP);
            steps.sum::<f32>() > 0.9 * (length - if is_closed { 0.0 } else { 2.0 * gate })
        };
        let finished =
            self.running.take_if(|lap| ends || lap.samples.len() > MOST_TICKS).filter(|lap| ends && is_whole(lap));
        let follows_on = finished.is_some();
        self.finished.extend(finished);
        if self.finished.len() > MOST_LAPS {
            let best = self.best().map(|lap| lap.number);
            self.finished.remove(usize::from(Some(self.finished[0].number) == best));
        }
        if begins {
            let number = self.finished.last().map_or(1, |lap| lap.number + 1);
            self.running = Some(Lap { number, samples: Vec::new(), follows_on });
        }
        if let Some(lap) = &mut self.running {
            let before = lap.samples.last().map(|&(before, _)| before).filter(|_| (distance - last).abs() > JUMP);
            lap.samples.push((before.unwrap_or(distance), sample.1));
        }
    }

    fn forget_last(&mut self, mut ticks: usize) {
        if ticks == 0 {
            return;
        }
        while let Some(lap) = self.running.take_if(|lap| lap.samples.len() <= ticks) {
            ticks -= lap.samples.len();
            self.running = self.finished.pop_if(|_| lap.follows_on);
        }
        if let Some(lap) = &mut self.running {
            lap.samples.truncate(lap.samples.len() - ticks);
        }
        self.last_distance = self.running.as_ref().and_then(|lap| Some(lap.samples.last()?.0));
    }

    fn best(&self) -> Option<&Lap> {
        self.finished.iter().min_by_key(|lap| lap.samples.len())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let [.., before, last] = &self.finished[..] else {
            ui.label("Drive two whole laps of a Road to compare them.");
            self.finished.iter().for_each(|lap| drop(ui.monospace(lap.label())));
            return;
        };
        let usual = [self.best().filter(|best| best.number != last.number).unwrap_or(before), last];
        let find = |side: usize| self.finished.iter().find(|lap| Some(lap.number) == self.chosen[side]);
        let laps = [0, 1].map(|side| find(side).unwrap_or(usual[side]));
        let (colors, mut chosen) = ([COLORS[1], COLORS[0]], self.chosen);
        for side in 0..2 {
            let menu = ComboBox::from_id_salt(("lap", side))
                .selected_text(RichText::new(laps[side].label()).color(colors[side]));
            menu.show_ui(ui, |ui| {
                ui.selectable_value(&mut chosen[side], None, ["The best", "The last"][side]);
                for lap in &self.finished {
                    ui.selectable_value(&mut chosen[side], Some(lap.number), lap.label());
                }
            });
        }
        let [from, to] = [0, laps[0].samples.len() - 1].map(|index| laps[0].samples[index].0);
        let distances =
            Vec::from_iter((0..=PLOTTED_POINTS).map(|step| from + (to - from) * step as f32 / PLOTTED_POINTS as f32));
        let passes = laps.map(|lap| lap.passing(&distances));
        let line = |color, value: &dyn Fn(usize) -> f64| {
            let points = distances.iter().enumerate().map(|(index, &distance)| [distance.into(), value(index)]);
            Line::new("", PlotPoints::from_iter(points)).color(color).width(1.5)
        };
        let height = (ui.available_height() / 2.0 - 34.0).clamp(70.0, 200.0);
        ui.label(RichText::new("Speed in m/s, by metres along").color(Color32::WHITE));
        fixed_plot("lap speeds", height).include_y(0.0).show(ui, |plot| {
            (0..2).for_each(|side| plot.line(line(colors[side], &|index| passes[side][index].1)));
        });
        let gained = laps[0].seconds() - laps[1].seconds();
        let verdict =
            format!("Lap {} {} {:.2} s", laps[1].number, if gained < 0.0 { "loses" } else { "gains" }, gained.abs());
        ui.label(RichText::new(verdict).color(Color32::WHITE));
        fixed_plot("lap gain", height).include_y(-0.1).include_y(0.1).show(ui, |plot| {
            plot.line(line(colors[1], &|index| passes[0][index].0 - passes[1][index].0));
        });
        self.chosen = chosen;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drive(laps: &mut Laps, from: f32, speed: f32, ticks: usize) {
        (1..=ticks).for_each(|tick| laps.add(((from + tick as f32 * speed / 60.0) % 600.0, speed), 600.0, true));
    }

    #[test]
    fn laps_are_timed_and_compared_by_distance_and_a_rewind_reopens_one() {
        let mut laps = Laps::default();
        drive(&mut laps, 590.1, 30.0, 1220);
        drive(&mut laps, 0.1, 20.0, 1830);
        assert_eq!(Vec::from_iter(laps.finished.iter().map(Lap::label)), ["Lap 1   0:20.00", "Lap 2   0:30.00"]);
        let [fast, slow] = [0, 1].map(|index| laps.finished[index].passing(&[300.0])[0]);
        assert!((slow.0 - fast.0 - 5.0).abs() < 0.02 && (fast.1, slow.1) == (30.0, 20.0), "{fast:?} {slow:?}");
        laps.forget_last(930);
        assert_eq!(laps.finished.len(), 1);
        drive(&mut laps, 300.1, 60.0, 310);
        assert_eq!(laps.finished[1].label(), "Lap 2   0:20.00");
    }
}
