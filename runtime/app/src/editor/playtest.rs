//! The place while it plays in the editor, and how its instances match the scene's.

use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::{InstanceId, LogReader, Property, Value};
use skidpad_engine::{FoldRepeats, Place};

use super::document::{Document, Edited};
use crate::play::Play;
use crate::session::{Output, Session, Settings, Source};

/// A property that was changed by hand while playing, on the scene's own instance.
pub struct Tweak {
    pub id: InstanceId,
    pub property: &'static Property,
    pub value: Value,
    pub is_chosen: bool,
}

pub struct Playtest {
    pub play: Play,
    /// The scene's instance for each of its playing copies.
    pub originals: FxHashMap<InstanceId, InstanceId>,
    pub tweaks: Vec<Tweak>,
    /// The editor's place in the playing tree's log.
    pub log: LogReader,
    /// Those of extra players.
    windows: Vec<Child>,
}

/// The scene's instances, in the order that a run builds them, by their copies.
fn originals(play: &Play, document: &Document, order: Vec<InstanceId>) -> FxHashMap<InstanceId, InstanceId> {
    let (engine, tree) = (&play.session.engine, play.session.engine.tree());
    let pairs = engine.scene_instances().iter().copied().zip(order);
    // If an attached entry was not built, those after it cannot be told apart.
    pairs
        .filter(|&(copy, _)| tree.is_known(copy))
        .take_while(|&(copy, own)| tree.class(copy) == document.tree.class(own))
        .collect()
}

impl Playtest {
    /// Plays a copy of the scene as it is now, saved or not.
    pub fn start(place: &Place, document: &Document, console: Rc<FoldRepeats<Output>>) -> Edited<Self> {
        let written = document.write();
        let source = Source::Edited { place: place.reopen()?.into(), scene: written.text };
        let mut play = Play::start(Session::start(source, Settings::default(), console)?, None);
        let (originals, log) = (originals(&play, document, written.order), play.session.engine.open_log());
        Ok(Self { play, originals, tweaks: Vec::new(), log, windows: Vec::new() })
    }

    /// The tweaks are still on offer afterwards.
    pub fn restart(&mut self, document: &Document) {
        if self.play.restart() {
            self.originals = originals(&self.play, document, document.write().order);
            self.log = self.play.session.engine.open_log();
            self.close_windows();
        }
    }

    /// Opens another window, whose player joins over loopback.
    pub fn add_player(&mut self) -> Edited {
        let invitation = self.play.session.invite()?.to_string();
        let mut command = Command::new(std::env::current_exe()?);
        self.windows.push(command.args(["join", &invitation]).stdin(Stdio::null()).spawn()?);
        Ok(())
    }

    pub fn close(&mut self) {
        self.play.session.close();
        self.close_windows();
    }

    fn close_windows(&mut self) {
        for mut window in self.windows.drain(..) {
            window.kill().and_then(|()| window.wait()).ok();
        }
    }

    /// The playing copies of those of the scene's instances.
    pub fn copies_of(&self, ids: &[InstanceId]) -> Vec<InstanceId> {
        let copies = FxHashMap::from_iter(self.originals.iter().map(|(&copy, &own)| (own, copy)));
        ids.iter().filter_map(|own| copies.get(own).copied()).collect()
    }

    pub fn originals_of(&self, ids: &[InstanceId]) -> Vec<InstanceId> {
        ids.iter().filter_map(|copy| self.originals.get(copy).copied()).collect()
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
