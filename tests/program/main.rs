//! Tests of the built program, from outside.

mod abuse;
mod balance;
mod client;
mod command_line;
mod controllers;
mod docs;
#[cfg(feature = "window")]
mod editor;
#[cfg(feature = "window")]
mod export;
mod faults;
mod files;
mod gltf;
mod ground;
#[cfg(feature = "window")]
mod import;
mod limits;
mod live;
mod measure;
mod models;
mod new;
mod online;
mod recording;
mod released;
mod reload;
mod rewind;
mod roblox;
#[cfg(unix)]
mod saving;
mod scenes;
mod scratch;
#[cfg(feature = "window")]
mod screenshots;
#[cfg(feature = "window")]
mod sound;
mod springs;
mod stores;
mod telemetry;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
