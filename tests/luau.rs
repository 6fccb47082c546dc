//! Runs the Luau tests of `tests/api` and of every example. Each file is one Rust test.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use libtest_mimic::{Arguments, Failed, Trial};
use skidpad_core::{Console, Transcript};
use skidpad_engine::Place;
use skidpad_engine::testing::{run_file, test_files};

fn open(folder: &Path) -> Place {
    Place::open(folder, skidpad::modules()).unwrap_or_else(|error| panic!("{error}"))
}

fn run(folder: &Path, file: &str) -> Result<(), Failed> {
    let transcript = Rc::new(Transcript::default());
    let console: Rc<dyn Console> = transcript.clone();
    let (mut count, mut failures) = (0, Vec::new());
    run_file(&open(folder), file, "", 0, &console, |outcome| {
        count += 1;
        failures.extend(outcome.failure.map(|failure| format!("{}: {failure}", outcome.name)));
    })?;
    // An example is what users copy, so it must not even warn.
    if folder.parent().is_some_and(|parent| parent.ends_with("examples")) {
        failures.extend(transcript.diagnostics.borrow().iter().map(ToString::to_string));
    }
    match count {
        0 => Err("the file declares no test".into()),
        _ if failures.is_empty() => Ok(()),
        _ => Err(failures.join("\n").into()),
    }
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut folders: Vec<PathBuf> =
        root.join("examples").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    folders.push(root.join("tests/api"));
    let mut trials = Vec::new();
    for folder in folders {
        let files = test_files(&open(&folder));
        assert!(!files.is_empty(), "{} has no tests", folder.display());
        for file in files {
            let (name, folder) = (format!("{}/{file}", folder.strip_prefix(root).unwrap().display()), folder.clone());
            trials.push(Trial::test(name, move || run(&folder, &file)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
