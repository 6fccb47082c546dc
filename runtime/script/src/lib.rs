//! Luau for Skidpad: the bindings, the scheduler, `require` and the limits.
//!
//! This crate never sees rapier. What the tree cannot answer, it asks of a [`Host`].

mod aliases;
mod atoms;
mod chunks;
mod client;
mod convert;
mod copies;
mod definitions;
mod dispatch;
mod errors;
mod files;
mod handling;
mod host;
mod instances;
mod library;
#[allow(unsafe_code)]
mod luau;
mod mirror;
mod modules;
mod origins;
mod overrun;
mod phases;
mod reference;
mod reload;
mod remotes;
mod replica;
mod roblox;
mod runtime;
mod saved;
mod scheduler;
mod scripts;
mod signals;
mod tweens;

pub use aliases::settings_above;
pub use chunks::check_syntax;
pub use definitions::definitions;
pub use files::{
    BUNDLED, Files, SIDES, WithoutServer, find_script, is_script, module_path, place_path, resolve, resolve_source,
};
pub use handling::{HandlingNumber, handling_numbers, with_pins, with_values};
pub use host::{Deed, Host, Results};
pub use instances::handles_member;
pub use library::testing::TestProgress;
pub use origins::Origin;
pub use reference::reference_page;
pub use runtime::{Runtime, Setup, StartError};
