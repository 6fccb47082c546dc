//! Hot reload: what a run's set-up did, and replacing it with another version's.

mod acts;
mod affected;
mod greetings;
mod replace;
mod saves;
mod setup;
mod threads;
mod transaction;

use rustc_hash::FxHashSet;

pub use setup::{Record, Scope};
pub use threads::Family;

use crate::scripts::RunId;

#[derive(Default)]
pub struct Reloads {
    /// The set-ups that are running, innermost last.
    open: Vec<setup::Open>,
    transaction: Option<transaction::Transaction>,
    /// While a commit is announced, the runs that heard it all as it happened.
    informed: FxHashSet<RunId>,
    refused: saves::Refused,
    /// Of the save that is being tried.
    renames: std::rc::Rc<skidpad_core::Renames>,
}
