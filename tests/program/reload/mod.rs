//! Hot reload.

mod broken;
mod files;
mod instances;
mod players;
mod racer;
mod random_edits;
mod renames;
mod scripts;
mod threads;
mod tuning;
mod vehicles;
mod watching;

use crate::live::{Live, MAIN, PROBE};
