//! What a session plays, and starting it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;

use skidpad_core::{Console, Diagnostic};
use skidpad_engine::{Client, Engine, MemoryFiles, Options, Place, Replay, Server};
use skidpad_net::Invitation;

use super::{online, record, write_error};
use crate::Failure;

pub enum Source {
    Place {
        place: Box<Place>,
        seed: u64,
        record: Option<PathBuf>,
    },
    /// From the editor, with the text of the scene as it is there. Each play is recorded over the last.
    Edited {
        place: Box<Place>,
        scene: String,
    },
    Recording {
        file: PathBuf,
        bundled: MemoryFiles,
        set: Vec<(String, f64)>,
    },
    Serve {
        place: Box<Place>,
        seed: u64,
        address: SocketAddr,
        password: String,
    },
    Join {
        invitation: Invitation,
        name: String,
        password: String,
    },
}

/// What ticks the engine.
pub enum Role {
    Alone,
    Replay(Box<Replay>),
    Server(Box<Server>),
    Client(Box<Client>),
}

impl Source {
    /// The place, if its files are on this machine.
    pub(super) fn place_mut(&mut self) -> Option<&mut Place> {
        match self {
            Self::Place { place, .. } | Self::Edited { place, .. } | Self::Serve { place, .. } => Some(place),
            Self::Recording { .. } | Self::Join { .. } => None,
        }
    }

    /// Reads the place's settings again, for a fresh start.
    pub(super) fn reopen(&mut self) -> Result<(), Failure> {
        if let Some(place) = self.place_mut() {
            *place = place.reopen()?;
        }
        if let Self::Place { place, .. } = self {
            place.expect_runnable()?;
        }
        Ok(())
    }

    pub(super) fn start(
        &self,
        console: Rc<dyn Console>,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<(Engine, Role), Failure> {
        let alone = |place: &Place, seed, sink| -> Result<_, Failure> {
            let options = Options { seed, ..Options::default() };
            let engine = match sink {
                Some(sink) => Engine::start_recording(place, console.clone(), options, &record::BUILD, sink),
                None => Engine::start(place, console.clone(), options),
            };
            Ok((engine?, Role::Alone))
        };
        match self {
            Self::Place { place, seed, record } => {
                alone(place, *seed, record.as_deref().map(record::create).transpose()?)
            }
            Self::Edited { place, scene } => {
                let folder = place.folder().map_or_else(std::env::temp_dir, Into::into).join(".skidpad");
                std::fs::create_dir(&folder).ok();
                let sink = record::create(&folder.join("last-play.recording"))
                    .inspect_err(|why| console.report(Diagnostic::warning(why)));
                alone(&place.with_scene(scene), 0, sink.ok())
            }
            Self::Recording { file, bundled, set } => {
                let replay = record::open(file, bundled.clone(), set)?;
                Ok((replay.start(console)?, Role::Replay(replay.into())))
            }
            Self::Serve { place, seed, address, password } => {
                let (mut engine, _) = alone(place, *seed, None)?;
                engine.set_rewindable(false);
                let server = online::serve(&mut engine, *address, password)?;
                console.print(&format!("invitation: {}", server.invitation));
                if address.ip().is_unspecified() {
                    write_error(format_args!(
                        "Players on other machines replace {} with this one's name or address.",
                        address.ip()
                    ));
                }
                Ok((engine, Role::Server(server.into())))
            }
            Self::Join { invitation, name, password } => {
                let (client, engine) = online::join(invitation, [name, password], console, is_cancelled)?;
                Ok((engine, Role::Client(client.into())))
            }
        }
    }
}
