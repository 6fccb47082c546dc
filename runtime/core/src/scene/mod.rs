//! Scene files: instances as JSON. `docs/scenes.md` describes the format.

mod build;
mod path;
mod read;
mod values;
mod write;

use serde_json::{Map, Value as Json};

pub use build::Loader;
pub use path::Path;
pub use read::{Attached, Node, Scene};
pub use values::attribute_to_json;
pub use write::{Written, edit_nodes, write_instances, write_world};

/// The version of the format that this build writes and the newest that it reads.
pub const VERSION: u64 = 1;

/// What a file said about an instance that this build has no place for. It is written out again as it came.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unknown {
    /// When this is there, a Folder stands in for the instance.
    pub class: Option<String>,
    /// Also references whose target was not found.
    pub properties: Map<String, Json>,
    attributes: Map<String, Json>,
    keys: Map<String, Json>,
}

/// The inverse of [`attribute_to_json`].
pub fn attribute_from_json(json: &Json) -> Option<crate::Value> {
    values::attribute_parts(json).and_then(|(ty, json)| values::from_json(json, ty))
}
