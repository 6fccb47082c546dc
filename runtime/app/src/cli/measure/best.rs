//! `--best`.

use std::rc::Rc;

use serde_json::{Value as Json, json};
use skidpad_core::Console;
use skidpad_engine::Place;

use super::sweep::progress_bar;
use super::{Bench, MeasureArgs};
use crate::Failure;
use crate::search::{Finding, Freedom, MOST_NUMBERS, Search, usual_runs};
use crate::session::{Quiet, Terminal, write_error};

pub fn best(bench: Bench, place: &Place, goal: &str, args: &MeasureArgs) -> Result<u8, Failure> {
    let names = Vec::from_iter(args.by.iter().map(|span| span.name.as_str()));
    if names.len() > MOST_NUMBERS {
        return Err(format!("at most {MOST_NUMBERS} numbers can be searched at once").into());
    }
    if let Some(index) = (1..names.len()).find(|&index| names[..index].contains(&names[index])) {
        return Err(format!("--by has {} twice", names[index]).into());
    }
    let settings = bench.setup.numbers(&bench.trial.choice, &names, Rc::new(Quiet::default()))?;
    if args.write {
        settings
            .iter()
            .try_for_each(|setting| setting.expect_home())
            .map_err(|why| format!("--write has nowhere to save: {why}"))?;
    }
    let (figure, wants_highest) = match goal.split_once(':') {
        Some(("max", figure)) => (figure, true),
        Some(("min", figure)) => (figure, false),
        _ => (goal, false),
    };
    let mut trial = bench.trial;
    if figure == "lapTime" {
        (trial.lap, trial.is_lap_only) = (Some(trial.lap.unwrap_or_default()), true);
    } else {
        trial.lap = None;
    }
    let search = Search {
        setup: bench.setup,
        trial,
        figure: figure.to_owned(),
        wants_highest,
        freedoms: args
            .by
            .iter()
            .zip(&settings)
            .map(|(span, setting)| Freedom::new(&span.name, setting, span.range))
            .collect(),
        runs: args.runs.map_or(usual_runs(names.len()), usize::from),
    };
    let bar = progress_bar(search.planned_runs());
    let found = search.run(true, &|| {
        bar.inc(1);
        true
    });
    bar.finish_and_clear();
    let finding = match found? {
        Ok(finding) => finding,
        Err(why) => {
            write_error(why);
            return Ok(1);
        }
    };
    Terminal::default().print(&describe(&search, &finding, args));
    for ((freedom, setting), &value) in
        search.freedoms.iter().zip(&settings).zip(&finding.values).filter(|_| args.write)
    {
        write_error(format_args!("{} is saved in {}", freedom.name, setting.save(place, value)?));
    }
    Ok(0)
}

fn describe(search: &Search, Finding { values, before, after, unit }: &Finding, args: &MeasureArgs) -> String {
    let numbers = || search.freedoms.iter().zip(values);
    if args.json {
        let numbers = Json::from_iter(numbers().map(|(freedom, &value)| (freedom.name.as_str(), value)));
        return json!({ "numbers": numbers, "before": before.as_ref().ok(), "after": after }).to_string();
    }
    if args.csv {
        let names = numbers()
            .map(|(freedom, _)| super::report::as_text(&freedom.name))
            .chain(["before".into(), "after".into()]);
        let cells = values
            .iter()
            .map(f64::to_string)
            .chain([before.as_ref().map_or(String::new(), f64::to_string), after.to_string()]);
        return format!("{}\n{}", Vec::from_iter(names).join(","), Vec::from_iter(cells).join(","));
    }
    let lines = numbers().map(|(freedom, value)| format!("{} = {value}  (was {})", freedom.name, freedom.start));
    let was = before.as_ref().map_or_else(|why| format!("had no value: {why}"), |before| format!("was {before:.3}"));
    let result = format!("{} = {}  ({was})", search.figure, format!("{after:.3} {unit}").trim_end());
    Vec::from_iter(lines.chain([result])).join("\n")
}
