//! The place while it plays in the editor.

use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use skidpad_core::{Console, Diagnostic, InstanceId, Property, Value};
use skidpad_engine::{Engine, Options, Place, Server};

use super::document::{Document, Edited};
use crate::pace::Pace;
use crate::view::View;
use crate::window::{Controls, PadState};
use crate::{online, record};

/// A property that was changed by hand while playing, on the scene's own instance.
pub struct Tweak {
    pub id: InstanceId,
    pub property: &'static Property,
    pub value: Value,
    pub is_chosen: bool,
}

pub struct Play {
    pub engine: Engine,
    pub view: View,
    pub controls: Controls,
    pub pace: Pace,
    /// Simulated seconds in a real one.
    pub speed: f32,
    /// The scene's instance for each of its playing copies.
    pub originals: FxHashMap<InstanceId, InstanceId>,
    pub tweaks: Vec<Tweak>,
    /// Once there are extra players.
    server: Option<Server>,
    windows: Vec<Child>,
}

impl Play {
    /// Plays a copy of the scene as it is now, saved or not.
    pub fn start(place: &Place, document: &Document, console: Rc<dyn Console>) -> Edited<Self> {
        let written = document.write();
        let (place, folder) = (
            place.with_scene(&written.text),
            place.folder().map_or_else(std::env::temp_dir, Into::into).join(".skidpad"),
        );
        std::fs::create_dir(&folder).ok();
        let sink = record::create(&folder.join("last-play.recording"))
            .inspect_err(|why| console.report(Diagnostic::warning(why)));
        let mut engine = match sink {
            Ok(sink) => Engine::start_recording(&place, console, Options::default(), &record::BUILD, sink),
            Err(_) => Engine::start(&place, console, Options::default()),
        }?;
        let tree = engine.tree();
        // If an attached entry was not built, those after it cannot be told apart.
        let pairs = engine.scene_instances().iter().copied().zip(written.order);
        let originals = pairs
            .take_while(|&(copy, own)| tree.is_known(copy) && tree.class(copy) == document.tree.class(own))
            .collect();
        drop(tree);
        engine.add_local_player("Player");
        let view = View::new(&mut engine);
        let (controls, pace, tweaks) = Default::default();
        let mut play =
            Self { engine, view, controls, pace, speed: 1.0, originals, tweaks, server: None, windows: Vec::new() };
        // One tick to join and one to spawn, so that the first frame is already behind the character.
        (0..2).for_each(|_| play.tick(PadState::default()));
        Ok(play)
    }

    pub fn tick(&mut self, pad: PadState) {
        if self.view.tick_race(&self.engine) {
            return;
        }
        self.controls.feed(pad, &mut self.view, &mut self.engine);
        match &mut self.server {
            Some(server) => server.tick(&mut self.engine, Instant::now()),
            None => self.engine.tick(),
        }
        self.view.after_tick(&mut self.engine);
    }

    pub fn advance(&mut self, seconds: f32, pad: PadState) {
        let elapsed = Duration::from_secs_f32(if self.view.is_paused { 0.0 } else { seconds * self.speed });
        (0..self.pace.ticks_due(elapsed)).for_each(|_| self.tick(pad));
        if let Some(server) = &mut self.server {
            server.log.clear();
            if self.view.is_paused || self.view.lab.race.is_some() {
                server.idle(&mut self.engine, Instant::now());
            }
        }
    }

    /// Opens another window, whose player joins over loopback.
    pub fn add_player(&mut self) -> Edited {
        let server = match &mut self.server {
            Some(server) => server,
            none => none.insert(online::serve(&mut self.engine, (std::net::Ipv4Addr::LOCALHOST, 0).into(), "")?),
        };
        let mut command = Command::new(std::env::current_exe()?);
        self.windows.push(command.args(["join", &server.invitation.to_string()]).stdin(Stdio::null()).spawn()?);
        Ok(())
    }

    pub fn close(&mut self) {
        self.engine.close();
        for window in &mut self.windows {
            window.kill().and_then(|()| window.wait()).ok();
        }
    }

    /// Remembers a write, so that Stop can offer to keep it.
    pub fn note(&mut self, copy: InstanceId, property: &'static Property, value: Value) {
        let value = match value {
            Value::Instance(target) => self.originals.get(&target).map(|&own| own.into()),
            value => Some(value),
        };
        if let Some((&id, value)) = self.originals.get(&copy).zip(value) {
            self.tweaks.retain(|tweak| (tweak.id, tweak.property.id) != (id, property.id));
            self.tweaks.push(Tweak { id, property, value, is_chosen: true });
        }
    }
}
