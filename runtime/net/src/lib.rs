//! What a server and its players say to each other, and how it travels. It knows nothing of scripts or physics.
//!
//! Nothing here has a thread or reads a clock: the caller polls, and says what time it is.

mod congestion;
mod endpoint;
mod identity;
mod link;
pub mod protocol;

pub use endpoint::{Endpoint, Event, PeerId};
pub use identity::{Identity, Invitation, is_same_secret};
pub use link::{Link, bind};
