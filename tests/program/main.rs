//! Tests of the built program, from outside.

mod command_line;
mod controllers;
mod docs;
mod faults;
mod files;
mod reload;
mod scratch;
#[cfg(feature = "window")]
mod screenshots;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
