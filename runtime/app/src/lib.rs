//! The `skidpad` program: its command line, its window and its input devices.

mod cli;
#[cfg(feature = "window")]
mod editor;
mod headless;
mod interrupt;
mod measure;
mod online;
mod pace;
mod record;
mod run;
mod scaffold;
mod session;
mod terminal;
mod test;
#[cfg(feature = "window")]
mod view;
mod watch;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use skidpad_engine::{MemoryFiles, Place};

#[cfg(feature = "window")]
pub use editor::Editor;

use cli::{Cli, Command, RunArgs};
use session::Source;

const PLAYGROUND: &str = "playground";

/// The files that are built into the program.
pub struct Builtin {
    /// What `@skidpad/` names.
    pub modules: MemoryFiles,
    /// The entries of the editor's Add script menu.
    pub templates: MemoryFiles,
    /// A folder for each.
    pub examples: MemoryFiles,
}

/// Why a command could not do its work at all.
type Failure = Box<dyn std::error::Error>;

/// Nested scripts and signals need a deep stack. `build.rs` gives the main thread one on Windows.
fn engine_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(16 << 20)
}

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

fn runnable(path: &std::path::Path, modules: MemoryFiles, set: &[(String, f64)]) -> Result<Box<Place>, Failure> {
    let mut place = Place::open(path, modules)?;
    set.iter().try_for_each(|(name, value)| place.set(name, *value))?;
    place.expect_runnable()?;
    Ok(place.into())
}

fn execute(cli: Cli, builtin: Builtin) -> Result<u8, Failure> {
    match cli.command {
        None => edit(
            Place::from_files("Playground", scaffold::example(&builtin, PLAYGROUND)?, builtin.modules.clone())?,
            builtin,
        )
        .map(|()| 0),
        Some(Command::New { folder, from }) => {
            scaffold::new_place(&builtin, &folder, &from)?;
            let name = folder.display().to_string();
            terminal::write_error(format_args!(
                "Made {name}. Play it with: skidpad run {}",
                if name.contains(' ') { format!("\"{name}\"") } else { name.clone() }
            ));
            Ok(0)
        }
        Some(Command::Types { place }) => {
            let place = Place::open(&place, builtin.modules.clone())?;
            terminal::write_error(format_args!(
                "Wrote {}",
                scaffold::write_types(&builtin, place.folder().ok_or("the place has no folder")?)?.display()
            ));
            Ok(0)
        }
        Some(Command::Run { place, seed, record, args }) => {
            run::run(Source::Place { place: runnable(&place, builtin.modules, &args.set)?, seed, record }, &args)
        }
        Some(Command::Serve { place, listen, password, seed, seconds, set, threads }) => {
            let source =
                Source::Serve { place: runnable(&place, builtin.modules, &set)?, seed, address: listen, password };
            run::run(source, &RunArgs { headless: true, seconds, threads, ..RunArgs::default() })
        }
        Some(Command::Join { address, name, password, headless, seconds, screenshot }) => run::run(
            Source::Join { invitation: address, name, password },
            &RunArgs { headless, seconds, screenshot, ..RunArgs::default() },
        ),
        Some(Command::Replay { file, args }) => {
            run::run(Source::Recording { file, bundled: builtin.modules, set: args.set.clone() }, &args)
        }
        Some(Command::Measure { place, args }) => measure::measure(&Place::open(&place, builtin.modules)?, &args),
        Some(Command::Completions { shell }) => {
            // The generator panics if its output is closed, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "skidpad", &mut script);
            std::io::Write::write_all(&mut std::io::stdout(), &script)?;
            Ok(0)
        }
        Some(Command::Edit { place }) => edit(Place::open(&place, builtin.modules.clone())?, builtin).map(|()| 0),
        Some(Command::Test { place, filter, seed }) => {
            test::test(&Place::open(&place, builtin.modules)?, &filter.unwrap_or_default(), seed)
        }
    }
}

#[cfg(feature = "window")]
fn edit(place: Place, builtin: Builtin) -> Result<(), Failure> {
    let (name, is_built_in) = (place.name.clone(), place.folder().is_none());
    let mut editor = Editor::open(place, builtin.templates.clone())?;
    if is_built_in {
        editor.play();
        editor.save_as(move || {
            let names =
                (1..).map(|count| if count == 1 { PLAYGROUND.to_owned() } else { format!("{PLAYGROUND}{count}") });
            let folder = names.map(std::path::PathBuf::from).find(|folder| !folder.exists()).unwrap_or_default();
            scaffold::new_place(&builtin, &folder, PLAYGROUND)?;
            Ok(Place::open(&folder, builtin.modules.clone())?)
        });
    }
    window::edit(&name, editor)
}

#[cfg(not(feature = "window"))]
fn edit(_: Place, _: Builtin) -> Result<(), Failure> {
    Err("this build cannot draw, so it has no editor".into())
}
