//! What a person presses: the keys of the program, the keys of the game, and pads.

mod actions;
mod bindings;
mod controls;
mod devices;
mod keys;
mod learning;
mod pads;
mod page;

pub use actions::{Action, REWIND_KEY};
pub use controls::{BUTTONS, Controls};
pub use devices::{Pads, SharedDevices};
pub use keys::NamedKey;
