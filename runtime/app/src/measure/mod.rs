//! `skidpad measure`.

mod aim;
mod plot;
mod report;
mod sweep;

use std::rc::Rc;

use skidpad_core::{Console, Diagnostic};
use skidpad_engine::lab::{Choice, Figures, Setup};
use skidpad_engine::{FoldRepeats, Place};

pub use aim::Span;
pub use sweep::Axis;

use crate::Failure;
use crate::cli::MeasureArgs;
use crate::terminal::{Terminal, write_error};
use report::Format;

/// Keeps prints out of the results. It shows warnings and errors if it holds true.
pub struct Quiet(pub bool);

impl Console for Quiet {
    fn print(&self, _: &str) {}

    fn report(&self, diagnostic: Diagnostic) {
        if self.0 {
            write_error(diagnostic);
        }
    }
}

struct Bench {
    setup: Setup,
    choice: Choice,
}

impl Bench {
    fn measure(&self, numbers: &[(&str, f64)], is_loud: bool) -> Result<Figures, String> {
        let setup = numbers.iter().try_fold(self.setup.clone(), |setup, &(name, value)| setup.with(name, value))?;
        setup.measure(&self.choice, Rc::new(FoldRepeats::new(Quiet(is_loud))))
    }
}

pub fn measure(place: &Place, args: &MeasureArgs) -> Result<u8, Failure> {
    place.expect_runnable()?;
    let setup = args
        .set
        .iter()
        .try_fold(Setup::new(place.portable(), args.seed), |setup, (name, value)| setup.with(name, *value))?;
    let bench = Bench { setup, choice: args.model.clone().map_or(Choice::TheOnlyOne, Choice::Named) };
    let format = if args.json {
        Format::Json
    } else if args.csv {
        Format::Csv
    } else {
        Format::Table
    };
    let (names, rows) = match (&args.aim, &args.by) {
        (Some((figure, goal)), Some(by)) => match aim::aim(&bench, place, figure, *goal, by)? {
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
