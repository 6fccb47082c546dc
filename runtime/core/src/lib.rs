//! Values, class declarations, the instance tree and its change log.
//!
//! This crate knows nothing of Luau, rapier or windows.

mod census;
pub mod classes;
mod color;
mod console;
mod datum;
mod declare;
mod easing;
mod first_release;
mod frame;
pub mod ground;
mod limits;
pub mod mesh;
mod motion;
mod post;
pub mod roblox;
pub mod scene;
mod shape;
mod spring;
pub mod store;
mod suggest;
mod tree;
mod types;
mod udim;
mod value;
pub mod waves;

pub use census::Census;
pub use classes::Class;
pub use color::Color;
pub use console::{Console, Diagnostic, Severity, Transcript};
pub use datum::Datum;
pub use declare::{Access, ClassInfo, Flag, Member, MemberId, Method, Param, Prop, Property, Signal};
pub use easing::{Easing, EasingDirection};
pub use frame::{CFrame, look_rotation, wrap_angle};
pub use limits::Limits;
pub use motion::Motion;
pub use post::{DEEPEST_POST, LARGEST_POST, MOST_ARGUMENTS, Post, Recipient, Token};
pub use shape::Shape;
pub use spring::Spring;
pub use suggest::{did_you_mean, nearest};
pub use tree::{
    Address, Authored, Change, Draft, Field, InstanceId, LogReader, Renames, Spares, Tree, TreeError, Undo, first_name,
    settle_properties,
};
pub use types::{Range, Type};
pub use udim::UDim2;
pub use value::{FromValue, NumberMap, Value};

/// Ticks in a simulated second.
pub const TICK_RATE: u32 = 60;
/// The length of a tick in seconds.
pub const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;
/// The same, at the precision that geometry uses.
pub const DT: f32 = TICK_SECONDS as f32;
/// The longest move, in metres, that counts as motion and not as a teleport.
pub const LONGEST_SLIDE: f32 = 2.0;

/// The number of whole ticks that cover `seconds`.
pub fn ticks_in(seconds: f64) -> u64 {
    // The slack keeps 0.1 s at six ticks, although 0.1 * 60 is a hair over 6.
    (seconds * f64::from(TICK_RATE) - 1e-6).ceil() as u64
}
