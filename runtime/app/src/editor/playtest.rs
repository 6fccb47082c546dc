//! The place while it plays in the editor, and how its instances match the scene's.

use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::classes::SourceContainer;
use skidpad_core::{Address, Class, InstanceId, LogReader, Property, Tree, Value};
use skidpad_engine::{FoldRepeats, Place};

use super::document::{Document, Edited};
use super::tweaks::{Home, Tweak};
use crate::play::Play;
use crate::session::{Output, Session, Settings, Source};

/// A Script in a seat, which sits the first player there. It is a script so that the play's recording has it.
const USHER: &str = "for _ = 1, 60 do
    local player = game.players:list()[1]
    if player and player.character then
        script.parent:sit(player.character.humanoid)
        break
    end
    task.wait()
end
script:destroy()";

pub struct Playtest {
    pub play: Play,
    /// The scene's instance for each of its playing copies.
    pub originals: FxHashMap<InstanceId, InstanceId>,
    pub tweaks: Vec<Tweak>,
    /// The editor's place in the playing tree's log.
    pub log: LogReader,
    /// The seat that the player starts in.
    seat: Option<Address>,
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
        let mut place = place.reopen()?;
        place.traces_origins = true;
        let source = Source::Edited { place: place.into(), scene: written.text };
        let mut play = Play::start(Session::start(source, Settings::default(), console)?, None);
        let (originals, log) = (originals(&play, document, written.order), play.session.engine.open_log());
        Ok(Self { play, originals, tweaks: Vec::new(), log, seat: None, windows: Vec::new() })
    }

    /// Seats the player in the vehicle that `selected` of the scene is part of, if it is part of one.
    pub fn start_in(&mut self, scene: &Tree, selected: Option<InstanceId>) {
        let around = selected.into_iter().flat_map(|id| [id].into_iter().chain(scene.ancestors(id)));
        let seats_in =
            |id| Vec::from_iter(scene.subtree(id).filter(|&id| scene.class(id) == Class::VehicleSeat).take(2));
        let vehicles = around.filter(|&id| matches!(scene.class(id), Class::Model | Class::VehicleSeat));
        let seats = vehicles.map(seats_in).find(|seats| !seats.is_empty());
        self.seat = seats.filter(|seats| seats.len() == 1).map(|seats| scene.address(seats[0]));
        self.take_seat();
    }

    fn take_seat(&mut self) {
        let engine = &mut self.play.session.engine;
        let Some(seat) = self.seat.as_ref().and_then(|seat| engine.tree().at(seat)) else { return };
        engine.edit(|tree| {
            super::building::add(tree, Class::Script, seat, &[(SourceContainer::code.id, USHER.into())]).ok()
        });
    }

    /// The tweaks are still on offer afterwards.
    pub fn restart(&mut self, document: &Document) {
        if self.play.restart() {
            self.originals = originals(&self.play, document, document.write().order);
            self.log = self.play.session.engine.open_log();
            self.take_seat();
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
        let engine = &self.play.session.engine;
        let name = if engine.tree().is_known(copy) { engine.tree().name(copy).to_owned() } else { return };
        let value = match value {
            Value::Instance(target) => self.originals.get(&target).map(|&own| own.into()),
            value => Some(value),
        };
        let Some(value) = value else { return };
        let own = self.originals.get(&copy).map(|&id| Home::Scene(id));
        if let Some(home) = own.or_else(|| Home::in_script(engine, copy, property, &value)) {
            self.tweaks.retain(|tweak| !tweak.home.is_same_as(&home) || tweak.property.id != property.id);
            self.tweaks.push(Tweak { home, name, property, value, is_chosen: true, can_be_kept: true });
        }
    }
}
