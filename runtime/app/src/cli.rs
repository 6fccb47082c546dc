//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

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
        #[command(flatten)]
        args: RunArgs,
    },
    /// Open a place in the editor
    Edit {
        /// A place's folder, which may be empty
        #[arg(default_value = ".")]
        place: PathBuf,
    },
    /// Make a place that already runs, with a test and settings for luau-lsp
    New {
        /// A new or empty folder
        folder: PathBuf,
        /// The example to start from: car, garage, boat, plane, springs or playground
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
}

#[derive(Args, Default)]
pub struct RunArgs {
    /// Run without a window or a GPU
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many simulated seconds
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Do not wait for the wall clock
    #[arg(long)]
    pub fast: bool,
    /// Seed every random source
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Override a handling number for this run; Car.NAME names the script
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub set: Vec<(String, f64)>,
    /// End by printing a hash of every instance's properties
    #[arg(long)]
    pub hash: bool,
    /// Draw the last tick at 1280x720; works with --headless
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("expected a number of seconds, 0 or more")
}

fn setting(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as MAX_STEER=25")?;
    let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
    Ok((name.trim().to_owned(), value.ok_or("expected a finite number after =")?))
}
