//! The editor's panels. Each shows the workspace and asks it for changes.

pub mod code_pane;
pub mod explorer;
pub mod fields;
mod file_field;
mod find_bar;
mod highlighting;
mod insert;
pub mod key_list;
pub mod manual;
pub mod menus;
pub mod output;
pub mod properties;
pub mod questions;
mod suggestions;
pub mod toolbar;
mod world;
