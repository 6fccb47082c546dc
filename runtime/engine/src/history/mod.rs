//! The last minute of the world's motion, and putting the world back to a moment of it.

mod journal;
mod rewind;
mod workings;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::Part;
use skidpad_core::{Change, Class, InstanceId, LogReader, Motion, TICK_RATE, Tree, Value};
use skidpad_physics::Physics;

use crate::players::Roster;
use journal::{Journal, Pages, States};
pub use rewind::Rewinding;
use workings::Workings;

/// A second over the minute, so that a whole minute is there whenever in a tick it is asked for.
const MOST_TICKS: usize = 61 * TICK_RATE as usize;
const MOST_BYTES: usize = 256_000_000;

pub struct History {
    log: LogReader,
    /// Of parts, models and water.
    motions: Journal<InstanceId, Motion>,
    /// Of characters, with nothing while one is in a seat.
    walkers: Journal<InstanceId, Option<Motion>>,
    workings: Workings,
    attributes: Journal<(InstanceId, Arc<str>), Value>,
    /// For each tick, the serial of the newest instance before it; and then the present one.
    serials: VecDeque<u64>,
}

fn heap_bytes(value: &Value) -> usize {
    value.as_str().map_or(0, str::len) + size_of_val(value.items())
}

fn is_loose(tree: &Tree, id: InstanceId) -> bool {
    tree.is_a(id, Class::Part) && !tree.get(id, Part::anchored)
}

/// Attachments and limbs only ride on something else.
fn has_own_motion(tree: &Tree, id: InstanceId) -> bool {
    tree.is_a(id, Class::Spatial)
        && !matches!(tree.class(id), Class::Attachment | Class::Character)
        && tree.ancestor_of_class(id, Class::Character).is_none()
}

impl History {
    /// It begins with the world as it is.
    pub fn new(tree: &mut Tree) -> Self {
        let mut history = Self {
            log: tree.open_log(),
            motions: Journal::new(None),
            walkers: Journal::new(None),
            workings: Workings::new(),
            attributes: Journal::new(Some(heap_bytes)),
            serials: VecDeque::from([tree.newest_serial()]),
        };
        for id in tree.descendants(tree.world()) {
            history.meet(tree, id);
        }
        history
    }

    pub fn close(self, tree: &mut Tree) {
        tree.close_log(self.log);
    }

    /// How many ticks back it reaches.
    pub fn ticks(&self) -> usize {
        self.serials.len() - 1
    }

    pub fn bytes(&self) -> usize {
        self.motions.bytes() + self.walkers.bytes() + self.workings.bytes() + self.attributes.bytes()
    }

    fn journals(&mut self) -> impl Iterator<Item = &mut dyn Pages> {
        let own: [&mut dyn Pages; 3] = [&mut self.motions, &mut self.walkers, &mut self.attributes];
        own.into_iter().chain(self.workings.journals())
    }

    fn meet(&mut self, tree: &Tree, id: InstanceId) {
        if has_own_motion(tree, id) {
            self.motions.introduce(id, tree.motion(id));
        }
        for (name, value) in tree.attributes(id) {
            self.attributes.introduce((id, name.clone()), value.clone());
        }
    }

    /// Takes in what a reload, a slider or the editor did between ticks. That is building, which a rewind must not undo.
    pub fn keep_edits(&mut self, tree: &mut Tree) {
        let (tree, changes) = tree.read_log(&self.log);
        for change in changes {
            match *change {
                Change::Ancestry { id, .. } if tree.in_world(id) => self.meet(tree, id),
                Change::Moved(id)
                    if tree.in_world(id)
                        && has_own_motion(tree, id)
                        && !(is_loose(tree, id) && self.motions.is_changing(&id)) =>
                {
                    self.motions.settle(id, tree.motion(id));
                }
                Change::Attribute { id, ref name } if tree.in_world(id) => {
                    self.attributes.settle((id, name.clone()), tree.attribute(id, name));
                }
                _ => {}
            }
        }
        if let Some(serial) = self.serials.back_mut() {
            *serial = tree.newest_serial();
        }
    }

    /// Takes in the tick that has just ended.
    pub fn record(&mut self, tree: &mut Tree, physics: &Physics, players: &Roster) {
        self.journals().for_each(Pages::open_page);
        let (tree, changes) = tree.read_log(&self.log);
        for change in changes {
            match *change {
                Change::Simulated(id) | Change::Moved(id) if tree.is_alive(id) => {
                    _ = self.motions.note(id, tree.motion(id))
                }
                Change::Ancestry { id, .. } if tree.in_world(id) => self.meet(tree, id),
                Change::Attribute { id, ref name } if tree.in_world(id) => {
                    if let Some((key, value)) = self.attributes.note((id, name.clone()), tree.attribute(id, name)) {
                        self.attributes.introduce(key.clone(), Value::Nil);
                        self.attributes.note(key, value);
                    }
                }
                _ => {}
            }
        }
        self.workings.record(physics);
        for (character, is_seated) in players.characters().filter(|&(character, _)| tree.is_alive(character)) {
            let motion = (!is_seated).then(|| tree.motion(character));
            match self.walkers.latest(&character) {
                None => self.walkers.introduce(character, motion),
                Some(&latest) if latest != motion => _ = self.walkers.note(character, motion),
                Some(_) => {}
            }
        }
        self.journals().for_each(Pages::close_page);
        self.serials.push_back(tree.newest_serial());
        while self.ticks() > MOST_TICKS || self.bytes() > MOST_BYTES {
            self.journals().for_each(Pages::drop_oldest);
            self.serials.pop_front();
        }
        self.motions.sweep(|&id, _| tree.is_alive(id));
        self.walkers.sweep(|&id, _| tree.is_alive(id));
        self.workings.sweep(tree);
        self.attributes.sweep(|(id, _), value| tree.is_alive(*id) && *value != Value::Nil);
    }

    /// Puts the world as it was that many ticks before the present. What came after is kept until [`History::branch`].
    pub fn look_back(&mut self, ticks: usize, tree: &mut Tree, physics: &mut Physics, players: &Roster) {
        self.keep_edits(tree);
        let newest = self.serials[self.ticks() - ticks];
        let mut motions = self.motions.look_back(ticks);
        motions.retain(|&id, _| tree.in_world(id) && has_own_motion(tree, id));
        carry_newcomers(tree, &mut motions, newest);
        let was_there = |tree: &Tree, id| tree.in_world(id) && tree.serial(id) <= newest;

        let on_foot = FxHashSet::from_iter(players.on_foot());
        let walkers = self.walkers.look_back(ticks);
        let walking = walkers.iter().filter(|&(&id, _)| on_foot.contains(&id) && was_there(tree, id));
        motions.extend(walking.filter_map(|(&id, &motion)| Some((id, motion?))));
        let mut workings = self.workings.look_back(ticks);
        workings.retain(|&(id, _)| was_there(tree, id));
        physics.put_back(tree, &motions, workings);
        players.follow_seats(tree);

        let mut vehicles = FxHashMap::default();
        for (key, value) in self.attributes.look_back(ticks) {
            let (id, name) = &key;
            if was_there(tree, *id) && is_in_vehicle(tree, *id, &mut vehicles) {
                // It fails only at a limit on attributes, and then the attribute stays.
                tree.set_attribute(*id, name.clone(), value).ok();
            }
            if tree.is_alive(*id) {
                self.attributes.amend(&key, tree.attribute(*id, name));
            }
        }
        self.motions.amend_all(|&id| tree.is_alive(id).then(|| tree.motion(id)));
        // What was done here is neither an edit nor part of a tick.
        tree.read_log(&self.log);
    }

    /// Forgets the last ticks, after a look back by as many.
    pub fn branch(&mut self, ticks: usize) {
        self.journals().for_each(|journal| journal.branch(ticks));
        self.serials.truncate(self.serials.len() - ticks);
    }
}

/// What is newer than `newest` stays where it is, unless it is joined to something that goes back, which takes it along.
fn carry_newcomers(tree: &Tree, motions: &mut States<InstanceId, Motion>, newest: u64) {
    let is_new = |id| tree.serial(id) > newest;
    let newcomers = Vec::from_iter(motions.keys().copied().filter(|&id| is_new(id) && is_loose(tree, id)));
    motions.retain(|&id, _| !is_new(id));
    let mut seen = FxHashSet::default();
    for newcomer in newcomers {
        if seen.contains(&newcomer) {
            continue;
        }
        let assembly = tree.assembly(newcomer);
        if let Some((carrier, goal)) = assembly.iter().find_map(|&part| Some((tree.motion(part), *motions.get(&part)?)))
        {
            let carried = assembly.iter().filter(|&&part| is_new(part) && is_loose(tree, part));
            motions.extend(carried.map(|&part| (part, goal.carry(carrier.relative(tree.motion(part))))));
        }
        seen.extend(assembly);
    }
}

/// Whether it is, or is in, the nearest Model around some VehicleSeat. `known` has the answers for Models so far.
fn is_in_vehicle(tree: &Tree, id: InstanceId, known: &mut FxHashMap<InstanceId, bool>) -> bool {
    let has_seat = |model| {
        let is_own_seat = |&inside: &InstanceId| {
            tree.class(inside) == Class::VehicleSeat && tree.ancestor_of_class(inside, Class::Model) == Some(model)
        };
        // A seat may be in a Model of its own, such as the body, with the controller beside that.
        let has_controller = tree.children(model).any(|child| tree.class(child) == Class::Script);
        tree.descendants(model)
            .any(|inside| is_own_seat(&inside) || (has_controller && tree.class(inside) == Class::VehicleSeat))
    };
    let mut models = [id].into_iter().chain(tree.ancestors(id)).filter(|&id| tree.class(id) == Class::Model);
    models.any(|model| *known.entry(model).or_insert_with(|| has_seat(model)))
}
