//! Finding the value of a number that gives a figure.

use std::rc::Rc;

use skidpad_engine::lab::Report;

use super::Bench;
use super::sweep::{Axis, sweep, tidy};
use crate::search::{Freedom, expect_figure};
use crate::session::Quiet;

/// The range is first tried at this many steps.
const STEPS: u32 = 8;
const MOST_HALVINGS: u32 = 16;
/// A figure within this share of the goal is a hit.
const TOLERANCE: f64 = 0.002;

/// A number, and perhaps the range to look in.
#[derive(Clone)]
pub struct Span {
    pub name: String,
    pub range: Option<[f64; 2]>,
}

impl std::str::FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((name, range)) = text.split_once('=') else { return Ok(Self { name: text.to_owned(), range: None }) };
        match crate::cli::values::numbers(range).as_deref() {
            Some(&[from, to]) if from < to => Ok(Self { name: name.to_owned(), range: Some([from, to]) }),
            _ => Err("expected NAME, or NAME=FROM:TO with FROM below TO"),
        }
    }
}

/// The inner error says that no value in range gives it.
pub fn aim(bench: &Bench, figure: &str, goal: f64, by: &Span) -> Result<Result<(f64, Report), String>, String> {
    let name = by.name.as_str();
    expect_figure(&bench.measure(&[], false)?, figure)?;
    let settings = bench.setup.numbers(&bench.trial.choice, &[name], Rc::new(Quiet::default()))?;
    let Freedom { start: value, range: [from, to], .. } = Freedom::new(name, &settings[0], by.range);
    let values = (0..=STEPS).map(|step| tidy(from + (to - from) * f64::from(step) / f64::from(STEPS), 6)).collect();
    let miss = |figures: &Report| Some(figures.get(figure)?.number()? - goal);
    let tried = sweep(bench, &[Axis { name: name.to_owned(), values }])?
        .into_iter()
        .filter_map(|(point, figures)| Some((point[0], figures.ok()?)));
    let tried = Vec::from_iter(tried.filter_map(|(value, figures)| Some((value, miss(&figures)?, figures))));

    // Where there are several answers, the one nearest to the present value.
    let mut brackets = Vec::from_iter(
        tried.windows(2).filter(|pair| pair[0].1 * pair[1].1 <= 0.0).map(|pair| [pair[0].clone(), pair[1].clone()]),
    );
    brackets
        .sort_by(|a, b| (a[0].0.midpoint(a[1].0) - value).abs().total_cmp(&(b[0].0.midpoint(b[1].0) - value).abs()));
    let is_hit = |(_, miss, _): &&(f64, f64, Report)| miss.abs() <= TOLERANCE * goal.abs().max(0.05);
    for mut ends in brackets {
        for _ in 0..MOST_HALVINGS {
            if let Some((value, _, figures)) = ends.iter().find(is_hit) {
                return Ok(Ok((*value, figures.clone())));
            }
            let middle = tidy(ends[0].0.midpoint(ends[1].0), 5);
            let Some((miss, figures)) =
                bench.measure(&[(name, middle)], false).ok().and_then(|figures| Some((miss(&figures)?, figures)))
            else {
                break;
            };
            ends[usize::from(miss * ends[0].1 <= 0.0)] = (middle, miss, figures);
        }
    }
    let nearest = tried.iter().min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
    let hint = nearest
        .map(|(value, miss, _)| format!("; the nearest tried is {:.2}, at {name}={value}", goal + miss))
        .unwrap_or_default();
    Ok(nearest
        .filter(is_hit)
        .map(|(value, _, figures)| (*value, figures.clone()))
        .ok_or_else(|| format!("no {name} from {from} to {to} gives {figure}={goal}{hint}")))
}
