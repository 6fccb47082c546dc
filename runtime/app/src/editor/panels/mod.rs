//! The editor's panels. Each shows the workspace and asks it for changes.

pub mod code_pane;
pub mod explorer;
pub mod fields;
pub mod menus;
pub mod output;
pub mod properties;
pub mod questions;
pub mod toolbar;
