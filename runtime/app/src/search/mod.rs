//! Searching several numbers at once for the best value of a figure, with CMA-ES.

use std::rc::Rc;
use std::sync::Mutex;

use basin::{CmaEs, CostFunction, DenseMatrix, Executor, PopulationProgress};
use skidpad_core::did_you_mean;
use skidpad_engine::lab::{Report, Setting, Setup, Trial};

use crate::session::{Quiet, engine_thread};

pub const MOST_NUMBERS: usize = 8;
/// How widely the first tries are spread, as a share of each range.
const SPREAD: f64 = 0.3;
/// The cost of a run that gave no figure.
const FAILED: f64 = 1e30;

/// A number to vary.
#[derive(Clone)]
pub struct Freedom {
    pub name: String,
    pub start: f64,
    pub range: [f64; 2],
}

#[derive(Clone)]
pub struct Search {
    pub setup: Setup,
    pub trial: Trial,
    pub figure: String,
    pub wants_highest: bool,
    pub freedoms: Vec<Freedom>,
    /// With the one that measures the numbers as they are.
    pub runs: usize,
}

#[derive(Clone)]
pub struct Finding {
    /// For each freedom.
    pub values: Vec<f64>,
    /// An error says why the figure had no value at first.
    pub before: Result<f64, String>,
    pub after: f64,
    pub unit: &'static str,
}

/// Is told of each run that ends, and says whether to go on.
pub type Progress<'a> = &'a (dyn Fn() -> bool + Sync);

impl Freedom {
    /// Without a `range`, it has the one in its comment, or else from 0 to four times its value.
    pub fn new(name: &str, setting: &Setting, range: Option<[f64; 2]>) -> Self {
        let start = setting.value;
        let around = if start == 0.0 { [0.0, 1.0] } else { [(4.0 * start).min(0.0), (4.0 * start).max(0.0)] };
        let declared = setting.range.clone().map(|range| range.into_inner().into());
        Self { name: name.to_owned(), start, range: range.or(declared).unwrap_or(around) }
    }

    /// `share` of the way through the range. It bounces off the ends, and keeps as many digits as a slider would.
    fn value_at(&self, share: f64) -> f64 {
        let ([from, to], folded) = (self.range, 1.0 - (share.rem_euclid(2.0) - 1.0).abs());
        // A little past each end counts as the end, which is often the best value.
        let value = from + (to - from) * (1.1 * folded - 0.05).clamp(0.0, 1.0);
        let decimals = (2.0 - (to - from).log10()).ceil().clamp(0.0, 12.0) as usize;
        format!("{value:.decimals$}").parse().unwrap_or(value).clamp(from, to) + 0.0
    }

    fn share_of_start(&self) -> f64 {
        let share = (self.start - self.range[0]) / (self.range[1] - self.range[0]);
        if share.is_finite() { (share.clamp(0.0, 1.0) + 0.05) / 1.1 } else { 0.5 }
    }
}

pub fn usual_runs(numbers: usize) -> usize {
    20 + 25 * numbers
}

pub fn expect_figure(report: &Report, figure: &str) -> Result<(), String> {
    if report.get(figure).is_some() {
        return Ok(());
    }
    let names = Vec::from_iter(report.list.iter().map(|figure| figure.name));
    let hint = if figure == "lapTime" { "; add --lap".into() } else { did_you_mean(figure, &names).to_string() };
    Err(format!("{} has no figure {figure}, only {}{hint}", report.name, names.join(", ")))
}

struct Problem<'a> {
    search: &'a Search,
    progress: Progress<'a>,
    /// Each set of values that has been tried, with its cost.
    tried: &'a Mutex<Vec<(Vec<f64>, f64)>>,
}

struct Cancelled;

impl CostFunction for Problem<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    type Error = Cancelled;

    fn cost(&self, shares: &Vec<f64>) -> Result<f64, Cancelled> {
        let values =
            Vec::from_iter(self.search.freedoms.iter().zip(shares).map(|(freedom, &share)| freedom.value_at(share)));
        // An engine needs a deep stack, and a thread that belongs to no pool.
        let measure = || self.search.measure(&values, false).ok();
        let report = std::thread::scope(|scope| engine_thread().spawn_scoped(scope, measure).ok()?.join().ok()?);
        let figure = report
            .filter(|report| report.script_errors == 0)
            .and_then(|report| report.get(&self.search.figure)?.number());
        let cost = figure.map_or(FAILED, |figure| figure * self.search.sign());
        self.tried.lock().map_err(|_| Cancelled)?.push((values, cost));
        if (self.progress)() { Ok(cost) } else { Err(Cancelled) }
    }
}

impl Search {
    fn sign(&self) -> f64 {
        if self.wants_highest { -1.0 } else { 1.0 }
    }

    fn measure(&self, values: &[f64], is_loud: bool) -> Result<Report, String> {
        let mut changes = self.freedoms.iter().zip(values);
        let setup =
            changes.try_fold(self.setup.clone(), |setup, (freedom, &value)| setup.with(&freedom.name, value))?;
        setup.report(&self.trial, Rc::new(skidpad_engine::FoldRepeats::new(Quiet { shows_diagnostics: is_loud })))
    }

    /// The size of a generation, and how many there is room for. It does not depend on the machine, so neither does the result.
    fn generations(&self) -> (usize, usize) {
        let spare = self.runs.saturating_sub(1);
        let size = (CmaEs::<Vec<f64>, DenseMatrix>::default_lambda(self.freedoms.len()).max(6) & !1).min(spare).max(4);
        (size, spare / size)
    }

    /// How many runs it will make.
    pub fn planned_runs(&self) -> usize {
        let (size, count) = self.generations();
        1 + size * count
    }

    /// The inner error says that no run gave the figure a value. What is found is never worse than the start.
    pub fn run(&self, is_loud: bool, progress: Progress) -> Result<Result<Finding, String>, String> {
        for Freedom { name, range, .. } in &self.freedoms {
            range.iter().try_for_each(|&end| self.setup.with(name, end).map(drop))?;
        }
        let first = self.measure(&[], is_loud)?;
        expect_figure(&first, &self.figure)?;
        let note = || first.note(&self.figure).unwrap_or_default().to_owned();
        let before = first.get(&self.figure).and_then(|reading| reading.number()).ok_or_else(note);
        let tried = Mutex::new(Vec::new());
        let (size, count) = self.generations();
        if progress() && count > 0 {
            let solver = CmaEs::<Vec<f64>, DenseMatrix>::new(1, SPREAD).with_lambda(size).with_parallel_evaluation();
            let start =
                PopulationProgress::from_point(Vec::from_iter(self.freedoms.iter().map(Freedom::share_of_start)));
            let problem = Problem { search: self, progress, tried: &tried };
            let pool = rayon::ThreadPoolBuilder::new().build().map_err(|why| format!("cannot start threads: {why}"))?;
            // The first generation is not counted as an iteration. One that is cancelled keeps what it has found.
            pool.install(|| drop(Executor::new(problem, solver, start).max_iter(count as u64 - 1).run()));
        }
        let mut tried = tried.into_inner().unwrap_or_default();
        tried.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal)));
        let start = before
            .clone()
            .ok()
            .map(|before| (self.freedoms.iter().map(|freedom| freedom.start).collect(), before * self.sign()));
        let best = start.into_iter().chain(tried).filter(|(_, cost)| *cost < FAILED).min_by(|a, b| a.1.total_cmp(&b.1));
        let unit = first.list.iter().find(|figure| figure.name == self.figure).map_or("", |figure| figure.unit);
        Ok(best
            .map(|(values, cost)| Finding { values, before, after: cost * self.sign(), unit })
            .ok_or_else(|| format!("no run gave a {}: at first, {}", self.figure, note())))
    }
}
