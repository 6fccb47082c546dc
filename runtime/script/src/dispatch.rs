//! Reads the change log, and tells scripts what happened.

use skidpad_core::classes::{
    BaseScript, Humanoid, Instance, Player, Players, ProximityPrompt, Script, SourceContainer,
};
use skidpad_core::{Change, Class, InstanceId, MemberId, Tree, Value, roblox};
use smallvec::SmallVec;

use crate::Runtime;
use crate::luau::Stack;
use crate::signals::{SignalId, Signals, Topic};

enum Reaction {
    Fire(SignalId, SmallVec<[Value; 2]>),
    /// Fires `joined`, `spawned` or `characterAdded` for a player. A handler of one may connect to the next.
    Greet(MemberId, InstanceId),
    /// Fires a watched property's signal if its value is new.
    Compare(SignalId),
    /// Starts or stops a script to match its state.
    Review(InstanceId),
    Restart(InstanceId),
    /// It has a new name or parent, which a `waitForChild` may be waiting for.
    Arrived(InstanceId),
    /// It may have joined or left the collection of a tag.
    Collect(InstanceId),
    Destroy(InstanceId),
    Disconnect(InstanceId),
}

/// Works out the reactions to changes, while no script runs.
struct Planner<'a> {
    tree: &'a Tree,
    signals: &'a Signals,
    someone_awaits_a_child: bool,
    someone_collects_tags: bool,
    /// The changes were made elsewhere, so the signals that come before one have yet to fire.
    are_from_outside: bool,
    reactions: Vec<Reaction>,
}

impl Planner<'_> {
    fn fire<const N: usize>(&mut self, id: InstanceId, signal: MemberId, arguments: [Value; N]) {
        if let Some(signal) = self.signals.heard(id, signal) {
            self.reactions.push(Reaction::Fire(signal, arguments.into_iter().collect()));
        }
    }

    /// Reacts to `topic`, and to every watched property, since one write can change several of those.
    fn changed(&mut self, id: InstanceId, topic: Option<Topic>) {
        for (own, signal) in self.signals.of(id) {
            if self.signals.states[*signal].watch.is_some() {
                self.reactions.push(Reaction::Compare(*signal));
            } else if Some(own) == topic.as_ref() {
                self.reactions.push(Reaction::Fire(*signal, SmallVec::new()));
            }
        }
    }

    /// It gives Roblox's name of the property, or on a value object, the new value and nothing else.
    fn changed_as_roblox(&mut self, id: InstanceId, property: MemberId) {
        let (Some(signal), class) = (self.signals.find(id, &Topic::Changed), self.tree.class(id)) else { return };
        let argument = match class.is_a_roblox("ValueBase") {
            true => property.property().filter(|_| property.class == class).map(|value| self.tree.read(id, value)),
            false => Some(roblox::name_of(class, property).as_ref().into()),
        };
        self.reactions.extend(argument.map(|argument| Reaction::Fire(signal, [argument].into_iter().collect())));
    }

    /// Roblox's forms of these signals have other arguments.
    fn fire_as_roblox(&mut self, id: InstanceId, signal: MemberId, argument: &Value) {
        if signal == Humanoid::seated && self.tree.is_known(id) {
            let seat = self.tree.seat_of(id).filter(|_| *argument == true.into());
            self.fire(id, Humanoid::seatedIn, [argument.clone(), seat.into()]);
        } else if signal == ProximityPrompt::triggered {
            let character = argument.get().filter(|&own| self.tree.is_known(own));
            self.fire(id, ProximityPrompt::triggeredBy, [character.and_then(|own| self.tree.player_of(own)).into()]);
        }
    }

    fn arrived(&mut self, id: InstanceId) {
        self.reactions.extend(self.someone_awaits_a_child.then_some(Reaction::Arrived(id)));
    }

    #[inline]
    fn property(&mut self, id: InstanceId, property: MemberId) {
        if !self.signals.of(id).is_empty() {
            self.changed(id, Some(Topic::Property(property)));
            self.fire(id, Instance::changed, [Value::Choice(property.name())]);
            self.changed_as_roblox(id, property);
        }
        if property == Instance::name {
            self.arrived(id);
        } else if property == BaseScript::enabled || property == BaseScript::robloxRules {
            self.reactions.push(Reaction::Review(id));
        } else if [SourceContainer::source.id, SourceContainer::code.id, Script::tuning.id].contains(&property)
            && self.tree.is_a(id, Class::BaseScript)
        {
            self.reactions.push(Reaction::Restart(id));
        }
    }

    fn reparented(&mut self, id: InstanceId, old: Option<InstanceId>, new: Option<InstanceId>) {
        let tree = self.tree;
        if let Some(old) = old {
            if self.are_from_outside && tree.is_alive(old) {
                let losers = [old].into_iter().chain(tree.ancestors(old));
                for ancestor in
                    losers.filter(|&above| !new.is_some_and(|new| tree.is_alive(new) && tree.contains(above, new)))
                {
                    if self.signals.heard(ancestor, Instance::descendantRemoving).is_some() && tree.is_known(id) {
                        tree.subtree(id)
                            .for_each(|left| self.fire(ancestor, Instance::descendantRemoving, [left.into()]));
                    }
                }
            }
            self.fire(old, Instance::childRemoved, [id.into()]);
        }
        let Some(new) = new.filter(|&new| tree.is_alive(new)) else { return };
        self.fire(new, Instance::childAdded, [id.into()]);
        for ancestor in [new].into_iter().chain(tree.ancestors(new)) {
            if self.signals.heard(ancestor, Instance::descendantAdded).is_some()
                && !old.is_some_and(|old| tree.contains(ancestor, old))
            {
                tree.subtree(id).for_each(|added| self.fire(ancestor, Instance::descendantAdded, [added.into()]));
            }
        }
        self.arrived(id);
    }

    #[inline]
    fn plan(&mut self, change: &Change) {
        match *change {
            Change::Property { id, property } => self.property(id, property),
            Change::Parent { id, old, new } => self.reparented(id, old, new),
            Change::Ancestry { id, moved } => {
                if self.are_from_outside && !self.tree.is_alive(id) {
                    self.fire(id, Instance::destroying, [id.into()]);
                }
                self.fire(id, Instance::ancestryChanged, [moved.into(), self.tree.parent(moved).into()]);
                self.reactions.extend(self.tree.is_a(id, Class::BaseScript).then_some(Reaction::Review(id)));
                self.reactions.extend(self.someone_collects_tags.then_some(Reaction::Collect(id)));
                self.reactions.extend((!self.tree.is_alive(id)).then_some(Reaction::Disconnect(id)));
            }
            Change::Moved(id) => self.changed(id, None),
            Change::Attribute { id, .. } if self.signals.of(id).is_empty() => {}
            Change::Attribute { id, ref name } => {
                self.changed(id, Some(Topic::Attribute(name.clone())));
                self.fire(id, Instance::attributeChanged, [Value::Text(name.clone())]);
            }
            Change::Fired {
                id,
                signal: member @ (Players::joined | Players::spawned | Player::characterAdded),
                ref argument,
            } => {
                self.reactions
                    .push(Reaction::Greet(member, argument.as_ref().and_then(|player| player.get()).unwrap_or(id)));
            }
            Change::Fired { id, signal, ref argument } => match argument {
                Some(argument) => {
                    self.fire(id, signal, [Value::clone(argument)]);
                    self.fire_as_roblox(id, signal, argument);
                }
                None => self.fire(id, signal, []),
            },
            Change::Doomed(id) => self.reactions.push(Reaction::Destroy(id)),
            Change::Tag { id, .. } => {
                self.reactions.extend(self.someone_collects_tags.then_some(Reaction::Collect(id)))
            }
            Change::Simulated(_) | Change::Placed(_) => {}
        }
    }
}

impl Runtime {
    /// Reacts to every change since the last call. An error is the first signal that nested too deep.
    #[inline]
    pub(crate) fn dispatch(&self, stack: Stack) -> Result<(), String> {
        self.dispatch_changes(stack, false)
    }

    /// The same for what the engine or the other side has changed.
    pub(crate) fn dispatch_from_outside(&self, stack: Stack) -> Result<(), String> {
        self.dispatch_changes(stack, true)
    }

    #[inline]
    fn dispatch_changes(&self, stack: Stack, are_from_outside: bool) -> Result<(), String> {
        let reactions = {
            let mut tree = self.tree.borrow_mut();
            let (tree, changes) = tree.read_log(&self.log);
            let someone_awaits_a_child = !self.child_waits.borrow().is_empty();
            let mut planner = Planner {
                tree,
                signals: &self.signals.borrow(),
                someone_awaits_a_child,
                are_from_outside,
                someone_collects_tags: !self.collections.borrow().is_empty(),
                reactions: Vec::new(),
            };
            changes.iter().for_each(|change| planner.plan(change));
            planner.reactions
        };
        if reactions.is_empty() { Ok(()) } else { self.react(stack, reactions) }
    }

    fn react(&self, stack: Stack, reactions: Vec<Reaction>) -> Result<(), String> {
        let mut outcome = Ok(());
        for reaction in reactions {
            let result = match reaction {
                Reaction::Fire(signal, arguments) => self.fire_values(stack, signal, &arguments),
                Reaction::Greet(member, player) => {
                    self.hand_out_starters(stack, member, player).and(self.greet(stack, member, player))
                }
                // These wait for the net difference.
                Reaction::Review(_) | Reaction::Restart(_) | Reaction::Disconnect(_) if self.is_in_transaction() => {
                    Ok(())
                }
                Reaction::Compare(signal) => self.compare(stack, signal),
                Reaction::Review(script) => self.review(stack, script),
                Reaction::Restart(script) => self.stop(stack, script).and(self.review(stack, script)),
                Reaction::Collect(id) => self.collect(stack, id),
                Reaction::Destroy(id) => self.destroy(stack, id),
                Reaction::Arrived(id) => {
                    self.child_arrived(stack, id);
                    Ok(())
                }
                Reaction::Disconnect(id) => {
                    self.signals.borrow_mut().remove_all_of(id);
                    Ok(())
                }
            };
            outcome = outcome.and(result);
        }
        outcome
    }

    fn compare(&self, stack: Stack, signal: SignalId) -> Result<(), String> {
        let mut signals = self.signals.borrow_mut();
        let Some(watch) = signals.states.get_mut(signal).and_then(|state| state.watch.as_mut()) else { return Ok(()) };
        let value = self.read_property(watch.instance, watch.property);
        if std::mem::replace(&mut watch.last, value) == watch.last {
            return Ok(());
        }
        drop(signals);
        self.fire(stack, signal, || {})
    }

    /// Fires the signals of watched properties that the simulation has changed.
    pub(crate) fn compare_watched(&self, stack: Stack) -> Result<(), String> {
        let reactions = {
            let signals = &mut *self.signals.borrow_mut();
            signals.watched.retain(|&signal| signals.states.contains_key(signal));
            signals.watched.iter().copied().map(Reaction::Compare).collect()
        };
        self.react(stack, reactions)
    }
}
