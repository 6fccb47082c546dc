//! A running place: its files, the tick, players and seats.
//!
//! Nothing here knows of windows, and there are no globals, so one process can run many places.

mod assets;
mod behaviour;
mod client;
mod controls;
mod engine;
mod history;

pub mod lab;
mod main_scene;
mod online;
mod person;
mod place;
mod playback;
mod players;
mod recording;
mod repeats;
mod sketches;
mod sources;
mod stage;
mod store;
pub mod testing;
mod tuning;

pub use assets::{
    Assets, Assets as Models, ModelFile, ModelLamp, ModelNode, extensions_for, heightmap_png, is_asset,
    material_map_png, read_model,
};
pub use client::DeviceEvent;
pub use client::gui::{Element, Sighting, Widget, adornee_of, is_button};
pub use client::keyboard::{Keyboard, is_navigation};
pub use engine::{Engine, Options};

pub use online::{Client, SERVER_CLOSED, Server};
pub use place::{DiskFiles, MemoryFiles, OpenError, Place, PortablePlace, Settings};
pub use players::{DriverInput, Input};
pub use recording::{Replay, SIGNATURE as RECORDING_SIGNATURE};
pub use repeats::FoldRepeats;
pub use sketches::{DebugBoard, Sketch, SketchShape, SketchShape as Figure};
pub use skidpad_physics::{Hit, Rub, Scene, Volume, grip_share};
pub use skidpad_script::{
    Files, HandlingNumber, Origin, SIDES, check_syntax, definitions, handling_numbers, is_script, module_path,
    place_path, reference_page, resolve, resolve_source,
};
pub use tuning::TunableFile;
