//! The `skidpad` program: its command line, its window and its input devices.

mod cli;
#[cfg(feature = "window")]
mod editor;
mod headless;
mod interrupt;
mod pace;
mod run;
mod terminal;
mod test;
#[cfg(feature = "window")]
mod view;
mod watch;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::Parser;
use skidpad_engine::{MemoryFiles, Place};

#[cfg(feature = "window")]
pub use editor::Editor;

use cli::{Cli, Command, RunArgs};

/// The files that are built into the program.
pub struct Builtin {
    /// What `@skidpad/` names.
    pub modules: MemoryFiles,
    /// The entries of the editor's Add script menu.
    pub templates: MemoryFiles,
    /// The place that plays when no command is given.
    pub welcome: MemoryFiles,
}

/// Why a command could not do its work at all.
type Failure = Box<dyn std::error::Error>;

/// Runs the command line, and returns the exit status.
pub fn main(builtin: Builtin) -> ExitCode {
    match execute(Cli::parse(), builtin) {
        Ok(status) => status.into(),
        Err(failure) => {
            terminal::write_error(format_args!("error: {failure}"));
            2.into()
        }
    }
}

fn execute(cli: Cli, builtin: Builtin) -> Result<u8, Failure> {
    match cli.command {
        None => run::run(&Place::from_files("Skidpad", builtin.welcome, builtin.modules)?, &RunArgs::default()),
        Some(Command::Run { place, args }) => {
            let mut place = Place::open(&place, builtin.modules)?;
            args.set.iter().try_for_each(|(name, value)| place.set(name, *value))?;
            run::run(&place, &args)
        }
        Some(Command::Edit { place }) => edit(Place::open(&place, builtin.modules)?, builtin.templates).map(|()| 0),
        Some(Command::Test { place, filter, seed }) => {
            test::test(&Place::open(&place, builtin.modules)?, &filter.unwrap_or_default(), seed)
        }
    }
}

#[cfg(feature = "window")]
fn edit(place: Place, templates: MemoryFiles) -> Result<(), Failure> {
    window::edit(&place.name.clone(), Editor::open(place, templates)?)
}

#[cfg(not(feature = "window"))]
fn edit(_: Place, _: MemoryFiles) -> Result<(), Failure> {
    Err("this build cannot draw, so it has no editor".into())
}
