//! The program as an exported game, which it is when an exported place lies beside it.

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};
use skidpad_engine::{MemoryFiles, Place};

use super::arguments::RunArgs;
use super::values::seconds;
use crate::Failure;
use crate::session::{Exported, Source};

/// The place's folder in an export, and the file in that which says what it is.
pub const FOLDER: &str = "game-files";
pub const MARKER: &str = "export.toml";
pub const MARKER_TEXT: &str = "version = 1\n";

/// A game made with Skidpad.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Run without a window or a GPU
    #[arg(long, global = true)]
    headless: bool,
    /// Do not wait for the wall clock
    #[arg(long)]
    fast: bool,
    /// Stop after this many simulated seconds
    #[arg(long, global = true, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Where to keep saved data [default: in your data folder]
    #[arg(long, global = true, value_name = "FILE")]
    store: Option<PathBuf>,
    /// Do not use the sound device
    #[arg(long, global = true)]
    mute: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run the game for players to join, without a window
    Serve {
        /// Where to listen; 0.0.0.0:4747 lets other machines in
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4747")]
        listen: std::net::SocketAddr,
        /// What players have to give
        #[arg(long, default_value = "", hide_default_value = true)]
        password: String,
    },
    /// Play on a server
    Join {
        /// The invitation that the server printed
        address: skidpad_net::Invitation,
        /// What other players see
        #[arg(long, default_value = "Player")]
        name: String,
        /// The server's, if it has one
        #[arg(long, default_value = "", hide_default_value = true)]
        password: String,
    },
}

/// A place's name as that of a file, on any system.
pub fn plain_name(name: &str) -> String {
    let plain =
        String::from_iter(name.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter)).take(60));
    if plain.trim().is_empty() || plain.trim().eq_ignore_ascii_case(FOLDER) {
        "Game".into()
    } else {
        plain.trim().into()
    }
}

/// The running program, if it is an exported one.
pub fn exported_program() -> Option<PathBuf> {
    std::env::current_exe().ok().filter(|program| program.with_file_name(FOLDER).join(MARKER).is_file())
}

pub fn play(program: &Path, modules: MemoryFiles) -> Result<u8, Failure> {
    let (cli, mut place) = (Cli::parse(), Place::open(&program.with_file_name(FOLDER), modules)?);
    if place.settings.name.is_none() {
        place.name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    let data = dirs::data_dir()
        .unwrap_or_else(|| program.with_file_name("saves"))
        .join("Skidpad")
        .join(plain_name(&place.name));
    place.set_store(&cli.store.unwrap_or_else(|| data.join("store.sqlite")));
    let exported = Some(Exported { preferences: data.join("preferences.json"), allows_tuning: place.allows_tuning() });
    let headless = cli.headless || matches!(cli.command, Some(Command::Serve { .. }));
    let source = match cli.command {
        None => Source::Place { place: place.into(), seed: 0, record: None },
        Some(Command::Serve { listen, password }) => {
            Source::Serve { place: place.into(), seed: 0, address: listen, password }
        }
        Some(Command::Join { address, name, password }) => Source::Join { invitation: address, name, password },
    };
    super::run::run(
        source,
        &RunArgs { headless, fast: cli.fast, seconds: cli.seconds, mute: cli.mute, exported, ..RunArgs::default() },
    )
}
