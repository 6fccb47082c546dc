//! `skidpad measure`.

mod aim;
mod best;
mod plot;
mod report;
mod sweep;

use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use skidpad_core::Console;
use skidpad_engine::lab::{Choice, Kind, Report, Setup, Trial};
use skidpad_engine::{FoldRepeats, Place};

use super::values::setting;
use crate::Failure;
use crate::session::{Quiet, Terminal, write_error};
use aim::Span;
use report::Format;
use sweep::Axis;

#[derive(Args)]
#[command(group = clap::ArgGroup::new("goal").args(["aim", "best"]))]
pub struct MeasureArgs {
    /// Which vehicle, when there are several
    #[arg(long, value_name = "NAME")]
    pub model: Option<String>,
    /// What to measure it as [default: what it behaves like]
    #[arg(long, value_name = "KIND", value_parser = kind)]
    pub kind: Option<Kind>,
    /// Also time a flying lap by the Driver; name the Road if there are several
    #[arg(long, value_name = "ROAD", num_args = 0..=1, default_missing_value = "")]
    pub lap: Option<String>,
    /// Override a handling number, or the seat's maxSpeed, torque or turnSpeed
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, f64)>,
    /// Measure at each value of such a number; give it twice for two numbers
    #[arg(long, value_name = "NAME=FROM:TO:STEP")]
    pub sweep: Vec<Axis>,
    /// Find the value that gives this result
    #[arg(long, value_name = "FIGURE=VALUE", value_parser = setting, requires = "by", conflicts_with = "sweep")]
    pub aim: Option<(String, f64)>,
    /// Search for the lowest value of this figure, or with max: before it, the highest
    #[arg(long, value_name = "FIGURE", requires = "by", conflicts_with = "sweep")]
    pub best: Option<String>,
    /// The number that --aim changes, or one of up to eight that --best does
    #[arg(long, value_name = "NAME[=FROM:TO]", requires = "goal")]
    pub by: Vec<Span>,
    /// The most runs that --best makes [default: 20, and 25 for each number]
    #[arg(long, value_name = "N", requires = "best", value_parser = clap::value_parser!(u16).range(5..=10_000))]
    pub runs: Option<u16>,
    /// Save what --best finds, as a slider would
    #[arg(long, requires = "best")]
    pub write: bool,
    /// Print one JSON object, or for a sweep a list of them
    #[arg(long)]
    pub json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Also draw the sweep
    #[arg(long, value_name = "FILE.svg", requires = "sweep")]
    pub plot: Option<PathBuf>,
    /// Seed every random source
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

struct Bench {
    setup: Setup,
    trial: Trial,
}

fn kind(text: &str) -> Result<Kind, &'static str> {
    let found = Kind::ALL.into_iter().find(|kind| format!("{kind:?}").eq_ignore_ascii_case(text));
    found.ok_or("expected car, boat, plane, aircraft, helicopter, bike or tank")
}

impl Bench {
    fn measure(&self, numbers: &[(&str, f64)], is_loud: bool) -> Result<Report, String> {
        let setup = numbers.iter().try_fold(self.setup.clone(), |setup, &(name, value)| setup.with(name, value))?;
        setup.report(&self.trial, Rc::new(FoldRepeats::new(Quiet { shows_diagnostics: is_loud })))
    }
}

pub fn measure(place: &Place, args: &MeasureArgs) -> Result<u8, Failure> {
    place.expect_runnable()?;
    let setup = args
        .set
        .iter()
        .try_fold(Setup::new(place.portable(), args.seed), |setup, (name, value)| setup.with(name, *value))?;
    let mut trial = Trial::of(args.model.clone().map_or(Choice::TheOnlyOne, Choice::Named));
    (trial.kind, trial.lap) = (args.kind, args.lap.clone());
    let bench = Bench { setup, trial };
    if let Some(goal) = &args.best {
        return best::best(bench, place, goal, args);
    }
    let format = if args.json {
        Format::Json
    } else if args.csv {
        Format::Csv
    } else {
        Format::Table
    };
    let (names, rows) = match (&args.aim, &args.by[..]) {
        (Some(_), [_, _, ..]) => return Err("--aim changes one number; --best can change several".into()),
        (Some((figure, goal)), [by]) => match aim::aim(&bench, figure, *goal, by)? {
            Ok((value, figures)) => (vec![by.name.as_str()], vec![(vec![value], Ok(figures))]),
            Err(why) => {
                write_error(why);
                return Ok(1);
            }
        },
        _ if args.sweep.is_empty() => (Vec::new(), vec![(Vec::new(), Ok(bench.measure(&[], true)?))]),
        _ => {
            args.plot.iter().try_for_each(|path| plot::expect_writable(path))?;
            (args.sweep.iter().map(|axis| axis.name.as_str()).collect(), sweep::sweep(&bench, &args.sweep)?)
        }
    };
    let results = report::Results { names, rows };
    Terminal::default().print(&results.text(format, args.sweep.is_empty()));
    args.plot.iter().try_for_each(|path| plot::write(path, &results))?;
    Ok(results.measured().any(|figures| figures.script_errors > 0).into())
}
