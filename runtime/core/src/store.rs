//! What scripts ask of saved data. Values are JSON text, or for an ordered store, numbers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Saved {
    Number(f64),
    Json(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Get(String),
    /// Nothing removes it.
    Put(String, Option<Saved>),
    /// Like `Put`, but only if the key still has the first value. It answers with the entry if it did write.
    Swap(String, Option<Saved>, Option<Saved>),
    /// With a prefix and a limit. The entries have no values.
    Keys(String, usize),
    /// With whether it is ascending, and a limit.
    Sorted(bool, usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub store: String,
    pub is_ordered: bool,
    pub action: Action,
}

/// Keys and their values. An error is the rest of a sentence.
pub type Reply = Result<Vec<(String, Option<Saved>)>, String>;
