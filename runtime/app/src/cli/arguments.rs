//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::measure::MeasureArgs;
use super::values::{seconds, setting};

/// A scriptable sandbox for making vehicles feel right. With no command, it opens the playground.
#[derive(Parser)]
#[command(name = "skidpad", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a place in a window, and reload its scripts when they are saved
    Run {
        /// A place's folder, or one .luau file
        #[arg(default_value = ".")]
        place: PathBuf,
        /// Seed every random source
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Record the run, for skidpad replay
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Where to keep saved data [default: saves/store.sqlite in the place]
        #[arg(long, value_name = "FILE")]
        store: Option<PathBuf>,
        #[command(flatten)]
        args: RunArgs,
    },
    /// Run a place for players to join, without a window
    Serve {
        /// A place's folder, or one .luau file
        #[arg(default_value = ".")]
        place: PathBuf,
        /// Where to listen; 0.0.0.0:4747 lets other machines in, and port 0 takes any free one
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4747")]
        listen: std::net::SocketAddr,
        /// Where to keep saved data [default: saves/store.sqlite in the place]
        #[arg(long, value_name = "FILE")]
        store: Option<PathBuf>,
        /// What players have to give
        #[arg(long, default_value = "", hide_default_value = true)]
        password: String,
        /// Seed every random source
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Stop after this many seconds
        #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
        seconds: Option<f64>,
        /// Override a handling number for this run; Car.NAME names the script
        #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
        set: Vec<(String, f64)>,
        /// The most threads for physics in a large world [default: one for each core, up to 8]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
        threads: Option<u8>,
    },
    /// Play on a server
    Join {
        /// The invitation that the server printed, or for this machine just its address
        address: skidpad_net::Invitation,
        /// What other players see
        #[arg(long, value_name = "N", default_value = "Player")]
        name: String,
        /// The server's, if it has one
        #[arg(long, default_value = "", hide_default_value = true)]
        password: String,
        /// Join without a window or a GPU
        #[arg(long)]
        headless: bool,
        /// Do not use the sound device
        #[arg(long)]
        mute: bool,
        /// Leave after this many seconds
        #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
        seconds: Option<f64>,
        /// Draw the last tick at 1280x720; works with --headless
        #[arg(long, value_name = "FILE.png")]
        screenshot: Option<PathBuf>,
    },
    /// Add a glTF model, or a Roblox model or place, to a place's scene
    #[cfg(feature = "window")]
    Import {
        #[command(flatten)]
        args: super::import::ImportArgs,
    },
    /// Make a game that a friend can start without Skidpad
    #[cfg(feature = "window")]
    Export {
        #[command(flatten)]
        args: super::export::ExportArgs,
    },
    /// Play a recording again
    Replay {
        /// From skidpad run --record, or the editor's .skidpad/last-play.recording
        file: PathBuf,
        #[command(flatten)]
        args: RunArgs,
    },
    /// Have a bot drive a vehicle through standard manoeuvres, and report how it handles
    Measure {
        /// A place's folder, or one .luau file
        #[arg(default_value = ".")]
        place: PathBuf,
        #[command(flatten)]
        args: MeasureArgs,
    },
    /// Open a place in the editor
    Edit {
        /// A place's folder, which may be empty
        #[arg(default_value = ".")]
        place: PathBuf,
        /// Do not use the sound device
        #[arg(long)]
        mute: bool,
    },
    /// Make a place that already runs, with a test and settings for luau-lsp
    New {
        /// A new or empty folder
        folder: PathBuf,
        /// The example to start from: car, rally, drift, circuit, garage, boat, plane, airfield, race, springs or playground
        #[arg(long, value_name = "EXAMPLE", default_value = "car")]
        from: String,
    },
    /// Write the Luau definitions for completion and type checking
    Types {
        /// A place's folder
        #[arg(default_value = ".")]
        place: PathBuf,
    },
    /// Run a place's tests, without a window
    Test {
        /// A place's folder, or one .luau file
        #[arg(default_value = ".")]
        place: PathBuf,
        /// Run only the tests whose name or file contains this
        filter: Option<String>,
        /// Seed every random source
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Print a script that gives a shell completions for skidpad
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub struct RunArgs {
    #[arg(skip)]
    pub exported: Option<crate::session::Exported>,
    /// Run without a window or a GPU
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many simulated seconds
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Do not wait for the wall clock
    #[arg(long)]
    pub fast: bool,
    /// Override a handling number for this run; Car.NAME names the script
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, f64)>,
    /// The most threads for physics in a large world [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub threads: Option<u8>,
    /// Write what the driven vehicle does in each tick, or send it to a dashboard
    #[arg(long, value_name = "FILE.csv|forza://HOST:PORT")]
    pub telemetry: Vec<crate::session::telemetry::Destination>,
    /// Do not use the sound device
    #[arg(long)]
    pub mute: bool,
    /// Write the sound, in simulated time; works with --headless
    #[arg(long, value_name = "FILE.wav")]
    pub audio: Option<PathBuf>,
    /// End by printing a hash of every instance's properties
    #[arg(long)]
    pub hash: bool,
    /// Draw the last tick at 1280x720; works with --headless
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
}
