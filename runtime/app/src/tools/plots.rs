//! The last few seconds of what the vehicle did, and of what scripts watch.

use egui::{Align, Color32, Layout, RichText, ScrollArea, Ui};
use egui_plot::{Line, Plot, PlotPoints};
use skidpad_core::classes::{Drivetrain, Part, Tyre, VehicleSeat, WheelConstraint};
use skidpad_core::{Class, TICK_SECONDS, Value};
use skidpad_engine::Engine;

use crate::view::{ACCENT, Subject, Trail};

const SECONDS: f64 = 8.0;
pub const COLORS: [Color32; 4] =
    [ACCENT, Color32::from_rgb(90, 180, 255), Color32::from_rgb(120, 215, 130), Color32::from_rgb(235, 120, 190)];
/// More lines in one plot could not be told apart.
const MOST_LINES: usize = 8;

/// One plot's values in one tick.
#[derive(Clone)]
pub struct Reading {
    name: String,
    /// Empty for a watch.
    unit: &'static str,
    /// The plot always reaches this high, so that noise looks small.
    least_top: f64,
    values: Vec<f64>,
}

struct Series {
    newest: Reading,
    lines: Vec<Trail<f64>>,
}

#[derive(Default)]
pub struct Plots(Vec<Series>);

pub fn readings(engine: &Engine, subject: &Subject) -> Vec<Reading> {
    let mut readings = Vec::new();
    let mut add = |name: &str, unit, least_top, values: &[f64]| {
        if !values.is_empty() {
            readings.push(Reading { name: name.to_owned(), unit, least_top, values: values.to_vec() });
        }
    };
    let seat = subject.driving_seat(&engine.tree());
    if let Some(seat) = seat {
        let tree = engine.tree();
        let (speed, steer, wheels) =
            (tree.get(seat, Part::velocity).length(), tree.get(seat, VehicleSeat::steer), subject.wheels(&tree));
        let steered = wheels.iter().copied().find(|&wheel| tree.get(wheel, WheelConstraint::steeringEnabled));
        let altitude = tree.world_frame(seat).position.y;
        let tyres = Vec::from_iter(
            wheels.iter().filter_map(|&wheel| tree.children(wheel).find(|&id| tree.class(id) == Class::Tyre)),
        );
        let drivetrain = subject.drivetrain.filter(|&id| tree.is_alive(id));
        drop(tree);
        let read = |wheel, property| engine.read_live(wheel, property).get().unwrap_or(0.0);
        let of_wheels = |property| Vec::from_iter(wheels.iter().map(|&wheel| read(wheel, property)));
        add("Speed", "m/s", 5.0, &[speed.into()]);
        match steered {
            Some(wheel) => add("Steering", "degrees", 5.0, &[0.0 - read(wheel, WheelConstraint::currentSteerAngle)]),
            None => add("Steering", "of full", 1.0, &[steer]),
        }
        let of_tyres = |property| Vec::from_iter(tyres.iter().map(|&tyre| read(tyre, property)));
        if tyres.is_empty() {
            add("Wheel slip", "m/s", 1.0, &of_wheels(WheelConstraint::slip));
        }
        add("Slip angle", "degrees", 5.0, &of_tyres(Tyre::slipAngle));
        // A locked or spinning wheel would flatten the rest.
        add(
            "Grip used",
            "of the peak",
            1.0,
            &Vec::from_iter(of_tyres(Tyre::gripUsed).iter().map(|used| used.min(3.0))),
        );
        add("Revs", "rpm", 1000.0, drivetrain.map(|id| read(id, Drivetrain::rpm)).as_slice());
        add("Suspension travel", "m", 0.1, &of_wheels(WheelConstraint::currentPosition));
        add("Height", "m", 2.0, &[subject.height(engine).unwrap_or(altitude).into()]);
    }
    for (name, value) in engine.debug().watches.iter() {
        match *value {
            Value::Number(number) => add(name, "", 0.0, &[number]),
            Value::Bool(flag) => add(name, "", 1.0, &[flag.into()]),
            Value::Vector(vector) => add(name, "", 0.0, &vector.as_dvec3().to_array()),
            Value::Frame(frame) => add(name, "", 0.0, &frame.position.as_dvec3().to_array()),
            _ => {}
        }
    }
    readings
}

/// A small plot that the mouse cannot move.
pub fn fixed_plot<'a>(name: impl egui::AsIdSalt, height: f32) -> Plot<'a> {
    let plot = Plot::new(name).height(height).min_size(egui::Vec2::ZERO).show_grid([false, true]);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false).y_axis_min_width(34.0).grid_spacing(14.0..=60.0)
}

impl Plots {
    fn index_of(&self, reading: &Reading) -> Option<usize> {
        self.0.iter().position(|series| series.newest.name == reading.name && series.newest.unit == reading.unit)
    }

    /// Takes one tick's readings. A plot that has none goes.
    pub fn add(&mut self, readings: &[Reading]) {
        let mut old = std::mem::take(self);
        for reading in readings {
            let mut lines = old.index_of(reading).map(|index| old.0.swap_remove(index).lines).unwrap_or_default();
            lines.resize_with(reading.values.len().min(MOST_LINES), Trail::default);
            for (line, &value) in lines.iter_mut().zip(&reading.values) {
                line.push(value);
            }
            self.0.push(Series { newest: reading.clone(), lines });
        }
    }

    pub fn forget_last(&mut self, ticks: usize) {
        self.0.iter_mut().flat_map(|series| &mut series.lines).for_each(|line| line.forget_last(ticks));
    }

    /// As they were that many ticks `ago`, with a `ghost`'s lines under its own.
    pub fn show(&self, ui: &mut Ui, ago: usize, ghost: Option<&Self>) {
        let ghost_of = |series: &Series| ghost.and_then(|ghost| Some(&ghost.0[ghost.index_of(&series.newest)?]));
        if self.0.is_empty() {
            ui.label("Sit in a vehicle to see its plots. A number given to game.debug:watch gets one too.");
        }
        let height = (ui.available_height() / self.0.len().max(1) as f32 - 30.0).clamp(56.0, 110.0);
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.0.iter().for_each(|series| series.show(ui, height, ago, ghost_of(series))));
    }
}

impl Series {
    fn show(&self, ui: &mut Ui, height: f32, ago: usize, ghost: Option<&Self>) {
        let newest = self
            .lines
            .iter()
            .filter_map(|line| line.before(ago).next().copied())
            .max_by(|a, b| a.abs().total_cmp(&b.abs()));
        ui.horizontal(|ui| {
            ui.label(RichText::new(&self.newest.name).color(Color32::WHITE));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.monospace(format!("{:.2} {}", newest.unwrap_or(0.0), self.newest.unit).trim_end())
            });
        });
        let plot = fixed_plot((&self.newest.name, self.newest.unit), height).show_axes([false, true]).show_x(false);
        plot.include_x(-SECONDS).include_x(0.0).include_y(0.0).include_y(self.newest.least_top).show(ui, |plot| {
            let old = ghost.into_iter().flat_map(|ghost| &ghost.lines).map(|line| (line, Color32::from_gray(190)));
            for (line, color) in old.chain(self.lines.iter().zip(COLORS.into_iter().cycle())) {
                let points = line
                    .before(ago)
                    .take((SECONDS / TICK_SECONDS) as usize + 1)
                    .zip(0..)
                    .map(|(&value, age)| [f64::from(-age) * TICK_SECONDS, value]);
                plot.line(Line::new("", PlotPoints::from_iter(points)).color(color).width(1.4));
            }
        });
        ui.add_space(4.0);
    }
}
