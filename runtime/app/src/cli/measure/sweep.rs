//! Measuring many sets of numbers, on every core.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};

use super::Bench;
use super::report::Row;
use crate::session::{engine_thread, write_error};

const MOST_RUNS: usize = 10_000;

#[derive(Clone)]
pub struct Axis {
    pub name: String,
    pub values: Vec<f64>,
}

impl std::str::FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "expected NAME=FROM:TO:STEP, such as MAX_STEER=20:40:5";
        let (name, numbers) = text.split_once('=').ok_or(form)?;
        let Some(&[from, to, step]) = crate::cli::values::numbers(numbers).as_deref() else { return Err(form.into()) };
        let steps = ((to - from) / step + 1e-9).floor();
        match steps {
            _ if step == 0.0 => Err("the step cannot be 0".into()),
            _ if steps < 0.0 => Err(format!("steps of {step} never get from {from} to {to}")),
            _ if steps >= MOST_RUNS as f64 => Err(format!("that is more than {MOST_RUNS} runs; take a larger step")),
            _ => Ok(Self {
                name: name.trim().to_owned(),
                values: (0..=steps as u32).map(|index| tidy(from + f64::from(index) * step, 12)).collect(),
            }),
        }
    }
}

/// With that many significant digits.
pub fn tidy(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value) + 0.0
}

pub fn progress_bar(runs: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}  {eta} left");
    ProgressBar::new(runs as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A row for each combination, with the last axis changing fastest. It is an error if none could be measured.
pub fn sweep(bench: &Bench, axes: &[Axis]) -> Result<Vec<Row>, String> {
    match axes {
        [_, _, _, ..] => return Err("at most two numbers can be swept at once".into()),
        [first, second] if first.name == second.name => return Err(format!("{} is swept twice", first.name)),
        _ if axes.iter().map(|axis| axis.values.len()).product::<usize>() > MOST_RUNS => {
            return Err(format!("that is more than {MOST_RUNS} runs; take larger steps"));
        }
        _ => {}
    }
    let mut points = vec![Vec::new()];
    for Axis { name, values } in axes {
        [values[0], values[values.len() - 1]].into_iter().try_for_each(|end| bench.setup.with(name, end).map(drop))?;
        points = points
            .iter()
            .flat_map(|point| values.iter().map(move |&value| [point.as_slice(), &[value]].concat()))
            .collect();
    }
    let (next, bar) = (AtomicUsize::new(0), progress_bar(points.len()));
    let work = || {
        let taken =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < points.len());
        let run = |index: usize| {
            let numbers = Vec::from_iter(axes.iter().map(|axis| axis.name.as_str()).zip(points[index].iter().copied()));
            // The scripts' warnings would be the same every time.
            let figures = bench.measure(&numbers, index == 0);
            bar.inc(1);
            (index, figures)
        };
        Vec::from_iter(taken.map(run))
    };
    let results: BTreeMap<_, _> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(points.len());
        let workers = Vec::from_iter((1..cores).filter_map(|_| engine_thread().spawn_scoped(scope, work).ok()));
        work().into_iter().chain(workers.into_iter().flat_map(|worker| worker.join().unwrap_or_default())).collect()
    });
    bar.finish_and_clear();
    let rows = Vec::from_iter(results.into_iter().map(|(index, figures)| (points[index].clone(), figures)));
    if let Some((_, Err(why))) = rows.first().filter(|_| rows.iter().all(|(_, figures)| figures.is_err())) {
        return Err(why.clone());
    }
    for (point, figures) in &rows {
        let at =
            Vec::from_iter(axes.iter().zip(point).map(|(axis, value)| format!("{}={value}", axis.name))).join(", ");
        match figures {
            Err(why) => write_error(format_args!("warning: at {at}, {why}")),
            Ok(figures) if figures.script_errors > 0 => {
                write_error(format_args!("warning: at {at}, a script raised an error"))
            }
            Ok(_) => {}
        }
    }
    Ok(rows)
}
