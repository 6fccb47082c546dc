//! The command line: its arguments, and a module for each command.

mod arguments;
#[cfg(feature = "window")]
mod edit;
#[cfg(feature = "window")]
mod export;
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod game;
#[cfg(feature = "window")]
mod import;
mod measure;
mod run;
mod scaffold;
mod test;
mod values;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use skidpad_engine::{MemoryFiles, Place};

use crate::Failure;
use crate::session::{Source, write_error};
use arguments::{Cli, Command, RunArgs};

/// The files that are built into the program.
pub struct Builtin {
    /// What `@skidpad/` names.
    pub modules: MemoryFiles,
    /// The entries of the editor's Add script menu.
    pub templates: MemoryFiles,
    /// A folder for each.
    pub examples: MemoryFiles,
}

/// Runs the command line, and returns the exit status.
pub fn main(builtin: Builtin) -> ExitCode {
    main_with_manual(builtin, MemoryFiles::default())
}

/// The same, with Markdown pages for the editor's Help.
pub fn main_with_manual(builtin: Builtin, manual: MemoryFiles) -> ExitCode {
    let outcome = match game::exported_program() {
        Some(program) => game::play(&program, builtin.modules),
        None => execute(Cli::parse(), builtin, manual),
    };
    match outcome {
        Ok(status) => status.into(),
        Err(failure) => {
            write_error(format_args!("error: {failure}"));
            2.into()
        }
    }
}

fn runnable(
    path: &Path,
    modules: MemoryFiles,
    set: &[(String, f64)],
    store: Option<&Path>,
) -> Result<Box<Place>, Failure> {
    let mut place = Place::open(path, modules)?;
    for (name, value) in set {
        place.set(name, *value)?;
    }
    store.into_iter().for_each(|file| place.set_store(file));
    place.expect_runnable()?;
    Ok(place.into())
}

#[cfg(not(feature = "window"))]
mod edit {
    use super::{Builtin, Failure, MemoryFiles, Path};

    pub fn playground(_: Builtin, _: MemoryFiles) -> Result<(), Failure> {
        Err("this build cannot draw, so it has no editor".into())
    }

    pub fn edit(_: &Path, builtin: Builtin, manual: MemoryFiles, _: bool) -> Result<(), Failure> {
        playground(builtin, manual)
    }
}

fn execute(cli: Cli, builtin: Builtin, manual: MemoryFiles) -> Result<u8, Failure> {
    let Some(command) = cli.command else { return edit::playground(builtin, manual).map(|()| 0) };
    match command {
        Command::New { folder, from } => scaffold::new(&builtin, &folder, &from).map(|()| 0),
        #[cfg(feature = "window")]
        Command::Import { args } => import::import(&args, builtin.modules).map(|()| 0),
        #[cfg(feature = "window")]
        Command::Export { args } => export::export(&Place::open(&args.place, builtin.modules)?, &args).map(|()| 0),
        Command::Types { place } => scaffold::types(&builtin, &place).map(|()| 0),
        Command::Run { place, seed, record, store, args } => run::run(
            Source::Place { place: runnable(&place, builtin.modules, &args.set, store.as_deref())?, seed, record },
            &args,
        ),
        Command::Serve { place, listen, store, password, seed, seconds, set, threads } => {
            let source = Source::Serve {
                place: runnable(&place, builtin.modules, &set, store.as_deref())?,
                seed,
                address: listen,
                password,
            };
            run::run(source, &RunArgs { headless: true, seconds, threads, ..RunArgs::default() })
        }
        Command::Join { address, name, password, headless, mute, seconds, screenshot } => run::run(
            Source::Join { invitation: address, name, password },
            &RunArgs { headless, mute, seconds, screenshot, ..RunArgs::default() },
        ),
        Command::Replay { file, args } => {
            run::run(Source::Recording { file, bundled: builtin.modules, set: args.set.clone() }, &args)
        }
        Command::Measure { place, args } => measure::measure(&Place::open(&place, builtin.modules)?, &args),
        Command::Completions { shell } => {
            // The generator panics if its output is closed, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "skidpad", &mut script);
            std::io::Write::write_all(&mut std::io::stdout(), &script)?;
            Ok(0)
        }
        Command::Edit { place, mute } => edit::edit(&place, builtin, manual, mute).map(|()| 0),
        Command::Test { place, filter, seed } => {
            test::test(&Place::open(&place, builtin.modules)?, &filter.unwrap_or_default(), seed)
        }
    }
}
