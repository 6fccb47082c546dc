//! Signals and their connections.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skidpad_core::{InstanceId, MemberId, Property, Value};
use slotmap::SlotMap;
use smallvec::SmallVec;

use crate::Runtime;
use crate::luau::{Ref, Stack};
use crate::scheduler::Parked;
use crate::scripts::RunId;

slotmap::new_key_type! {
    pub struct SignalId;
    pub struct ConnectionId;
}

/// What one of an instance's signals is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Signal(MemberId),
    Property(MemberId),
    Attribute(Arc<str>),
    /// Roblox's `Changed`.
    Changed,
    /// Of the CollectionService.
    Tagged {
        tag: Arc<str>,
        is_added: bool,
    },
}

pub enum Listener {
    Handler(Ref),
    Waiter(Parked),
}

/// Who hears a firing.
enum Due {
    /// The function is on top of the stack.
    Handler(RunId),
    Waiter(Parked),
}

/// How often a connection acts.
#[derive(Clone, Copy)]
pub enum Rhythm {
    Once,
    Every(u64),
}

struct Connection {
    signal: SignalId,
    owner: RunId,
    listener: Listener,
    rhythm: Rhythm,
    firings: u64,
}

/// A property that can change without a write, and so is compared with what it last was.
pub struct Watch {
    pub instance: InstanceId,
    pub property: &'static Property,
    pub last: Value,
}

#[derive(Default)]
pub struct SignalState {
    pub name: Arc<str>,
    /// The userdata of an instance's signal, kept so that it is always the same value. A script's own
    /// signal has none, and ends when its userdata is collected.
    pub userdata: Option<Ref>,
    pub watch: Option<Watch>,
    /// In the order connected. Ended ones are cleared out in batches.
    connections: Vec<ConnectionId>,
    connected: usize,
}

#[derive(Default)]
pub struct Signals {
    pub states: SlotMap<SignalId, SignalState>,
    /// The signals that have a [`Watch`].
    pub watched: Vec<SignalId>,
    connections: SlotMap<ConnectionId, Connection>,
    topics: FxHashMap<InstanceId, SmallVec<[(Topic, SignalId); 2]>>,
    depth: usize,
}

impl Signals {
    /// The signals of an instance that scripts have asked for.
    #[inline]
    pub fn of(&self, instance: InstanceId) -> &[(Topic, SignalId)] {
        self.topics.get(&instance).map_or(&[], |topics| topics)
    }

    pub fn find(&self, instance: InstanceId, topic: &Topic) -> Option<SignalId> {
        self.of(instance).iter().find(|(own, _)| own == topic).map(|(_, signal)| *signal)
    }

    pub fn is_heard(&self, signal: SignalId) -> bool {
        self.states.get(signal).is_some_and(|state| state.connected > 0)
    }

    /// An instance's declared signal, if anything is connected to it.
    pub fn heard(&self, instance: InstanceId, signal: MemberId) -> Option<SignalId> {
        self.find(instance, &Topic::Signal(signal)).filter(|&signal| self.is_heard(signal))
    }

    pub fn add(&mut self, name: Arc<str>) -> SignalId {
        self.states.insert(SignalState { name, ..Default::default() })
    }

    pub fn attach(
        &mut self,
        signal: SignalId,
        instance: InstanceId,
        topic: Topic,
        userdata: Ref,
        watch: Option<Watch>,
    ) {
        self.watched.extend(watch.is_some().then_some(signal));
        (self.states[signal].userdata, self.states[signal].watch) = (Some(userdata), watch);
        self.topics.entry(instance).or_default().push((topic, signal));
    }

    /// Takes a declared signal away from its instance, with its connections still in place.
    pub fn detach(&mut self, instance: InstanceId, signal: MemberId) -> Option<SignalId> {
        let topics = self.topics.get_mut(&instance)?;
        let position = topics.iter().position(|(topic, _)| *topic == Topic::Signal(signal))?;
        Some(topics.remove(position).1)
    }

    pub fn reattach(&mut self, instance: InstanceId, member: MemberId, signal: SignalId) {
        self.topics.entry(instance).or_default().push((Topic::Signal(member), signal));
    }

    pub fn remove(&mut self, signal: SignalId) {
        for connection in self.states.remove(signal).into_iter().flat_map(|state| state.connections) {
            self.connections.remove(connection);
        }
    }

    pub fn remove_all_of(&mut self, instance: InstanceId) {
        for (_, signal) in self.topics.remove(&instance).unwrap_or_default() {
            self.remove(signal);
        }
    }

    /// Connecting to the signal of a destroyed instance gives a connection that has already ended.
    pub fn connect(&mut self, signal: SignalId, owner: RunId, listener: Listener, rhythm: Rhythm) -> ConnectionId {
        let Some(state) = self.states.get_mut(signal) else { return ConnectionId::default() };
        let connection = self.connections.insert(Connection { signal, owner, listener, rhythm, firings: 0 });
        state.connections.push(connection);
        state.connected += 1;
        connection
    }

    pub fn disconnect(&mut self, connection: ConnectionId) {
        let Some(ended) = self.connections.remove(connection) else { return };
        let state = &mut self.states[ended.signal];
        state.connected -= 1;
        if state.connections.len() > 2 * state.connected {
            state.connections.retain(|&connection| self.connections.contains_key(connection));
        }
    }

    pub fn owner_of(&self, connection: ConnectionId) -> Option<RunId> {
        self.connections.get(connection).map(|connection| connection.owner)
    }

    /// The runs that are connected to it, each once.
    pub fn owners(&self, signal: SignalId) -> Vec<RunId> {
        let connections = self.states.get(signal).into_iter().flat_map(|state| &state.connections);
        indexmap::IndexSet::<_>::from_iter(connections.filter_map(|&id| self.owner_of(id))).into_iter().collect()
    }

    pub fn last_seen(&self) -> Vec<(SignalId, Value)> {
        self.watched.iter().filter_map(|&id| Some((id, self.states.get(id)?.watch.as_ref()?.last.clone()))).collect()
    }

    pub fn restore_last_seen(&mut self, seen: Vec<(SignalId, Value)>) {
        for (signal, last) in seen {
            if let Some(watch) = self.states.get_mut(signal).and_then(|state| state.watch.as_mut()) {
                watch.last = last;
            }
        }
    }

    pub fn disconnect_where(&mut self, is_over: impl Fn(RunId) -> bool) {
        let over: Vec<_> =
            self.connections.iter().filter(|(_, connection)| is_over(connection.owner)).map(|(id, _)| id).collect();
        over.into_iter().for_each(|connection| self.disconnect(connection));
    }

    /// Counts a firing, and returns who should hear it.
    fn due(&mut self, stack: Stack, id: ConnectionId) -> Option<Due> {
        let connection = self.connections.get_mut(id)?;
        connection.firings += 1;
        if matches!(connection.rhythm, Rhythm::Every(count) if connection.firings % count != 0) {
            return None;
        }
        let due = match &connection.listener {
            Listener::Handler(function) => {
                stack.push_ref(function);
                Due::Handler(connection.owner)
            }
            Listener::Waiter(parked) => Due::Waiter(parked.clone()),
        };
        if matches!(connection.rhythm, Rhythm::Once) {
            self.disconnect(id);
        }
        Some(due)
    }
}

impl Runtime {
    /// Runs the handlers that are connected now, each with the arguments that `push` pushes.
    pub(crate) fn fire(&self, stack: Stack, signal: SignalId, push: impl Fn()) -> Result<(), String> {
        if !self.is_audience_limited() {
            return self.fire_to(stack, signal, None, push);
        }
        let is_engine_signal = self.signals.borrow().states.get(signal).is_some_and(|state| state.userdata.is_some());
        let mut audience = self.signals.borrow().owners(signal);
        audience.retain(|&run| self.hears(run, is_engine_signal));
        let mut fired = Ok(());
        self.with_full_audience(|| fired = self.fire_to(stack, signal, Some(&|run| audience.contains(&run)), push));
        fired
    }

    /// Like [`Runtime::fire`], for only some owners.
    pub(crate) fn fire_to(
        &self,
        stack: Stack,
        signal: SignalId,
        hears: Option<&dyn Fn(RunId) -> bool>,
        push: impl Fn(),
    ) -> Result<(), String> {
        struct Deeper<'a>(&'a Runtime);
        impl Drop for Deeper<'_> {
            // A lack of memory can unwind through here.
            fn drop(&mut self) {
                self.0.signals.borrow_mut().depth -= 1;
            }
        }

        let mut signals = self.signals.borrow_mut();
        let Some(state) = signals.states.get(signal).filter(|state| state.connected > 0) else { return Ok(()) };
        if signals.depth >= self.limits.signal_depth {
            return Err(format!(
                "{} would fire from handlers nested more than {} deep (the `signalDepth` limit in place.toml)",
                state.name, self.limits.signal_depth
            ));
        }
        let mut connections = SmallVec::<[_; 8]>::from_slice(&state.connections);
        if let Some(hears) = hears {
            connections.retain(|id| signals.owner_of(*id).is_some_and(hears));
        }
        signals.depth += 1;
        drop(signals);
        let _deeper = Deeper(self);
        for connection in connections {
            let due = self.signals.borrow_mut().due(stack, connection);
            match due {
                Some(Due::Handler(owner)) => self.spawn(stack, owner, &push),
                Some(Due::Waiter(parked)) => self.wake(stack, &parked, &push),
                None => {}
            }
        }
        Ok(())
    }

    /// Calls `note` with the owner of each connection, and the chunk that defined its function.
    pub(crate) fn each_listener_chunk(&self, stack: Stack, note: &mut impl FnMut(RunId, Option<String>)) {
        for Connection { owner, listener, .. } in self.signals.borrow().connections.values() {
            match listener {
                Listener::Handler(function) => {
                    stack.push_ref(function);
                    note(*owner, stack.thread().chunk_of_function(1));
                    stack.pop(1);
                }
                Listener::Waiter(parked) => note(*owner, self.chunk_waiting_in(stack, parked)),
            }
        }
    }

    pub(crate) fn fire_values(&self, stack: Stack, signal: SignalId, arguments: &[Value]) -> Result<(), String> {
        self.fire(stack, signal, || arguments.iter().for_each(|argument| self.push_value(stack, argument)))
    }

    /// Fires an instance's declared signal.
    pub(crate) fn emit(
        &self,
        stack: Stack,
        instance: InstanceId,
        signal: MemberId,
        arguments: &[Value],
    ) -> Result<(), String> {
        let heard = self.signals.borrow().heard(instance, signal);
        heard.map_or(Ok(()), |signal| self.fire_values(stack, signal, arguments))
    }
}
