//! `skidpad test`.

use std::rc::Rc;

use skidpad_core::{Console, Diagnostic};
use skidpad_engine::Place;
use skidpad_engine::testing::{Outcome, run_file, test_files};

use crate::Failure;
use crate::session::Terminal;

pub fn test(place: &Place, filter: &str, seed: u64) -> Result<u8, Failure> {
    let console: Rc<dyn Console> = Rc::new(Terminal::default());
    let files = test_files(place);
    if files.is_empty() {
        // A folder with neither tests nor an entry script is not a place.
        place.expect_runnable()?;
    }
    let (mut passed, mut failed) = (0, 0);
    for file in &files {
        run_file(place, file, filter, seed, &console, |outcome| {
            *if outcome.failure.is_some() { &mut failed } else { &mut passed } += 1;
            console.print(&line(&outcome));
        })?;
    }
    if passed + failed == 0 {
        console.report(Diagnostic::error(match filter {
            "" => "no tests were found; a file under tests/ declares them with test(name, fn)".to_owned(),
            _ => format!("no test's name or file contains \"{filter}\""),
        }));
    }
    console.print(&format!("{passed} passed, {failed} failed"));
    Ok(u8::from(failed > 0 || passed == 0))
}

fn line(Outcome { file, name, failure }: &Outcome) -> String {
    let title = if name.is_empty() { file.clone() } else { format!("{file}: {name}") };
    match failure {
        None => format!("ok    {title}"),
        Some(error) => error
            .trace
            .iter()
            .fold(format!("FAIL  {title}: {}", error.message), |text, call| format!("{text}\n        from {call}")),
    }
}
