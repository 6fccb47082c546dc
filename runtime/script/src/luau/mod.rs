//! The fast path to Luau's C API, and the only place with `unsafe`.
//!
//! Luau raises errors as C++ exceptions, which may pass through Rust frames (`C-unwind`) but must be
//! caught by Luau. So a [`Stack`] exists only inside [`Vm::enter`] or a function that Luau called.

mod code;
mod guard;
mod stack;
mod tables;
mod thread;
mod vm;
mod watchdog;

pub use guard::Guard;
pub use stack::{Direct, Kind, Native, Outcome, Reply, Stack, Tagged};
pub use thread::{CallFrame, Resumed, Status, Thread};
pub use vm::{Ref, Vm};
