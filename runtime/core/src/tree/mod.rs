//! The instance tree. Every write goes through it and into one change log.

mod address;
mod copy;
mod draft;
mod hash;
mod hierarchy;
mod labels;
mod links;
mod log;
mod motions;
mod names;
mod nodes;
mod pose;
mod properties;
mod slots;
mod transaction;
mod undo;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use address::Address;
pub use draft::{Authored, Draft, Field, Renames, Spares, first_name};
pub use log::{Change, LogReader};
pub use properties::settle_properties;
pub use undo::Undo;

use crate::classes::{Game, Instance};
use crate::{CFrame, Class, Limits};

slotmap::new_key_type! {
    /// Names one instance. It never comes to mean another.
    pub struct InstanceId;
}

/// Why a write was refused. Each reads as the rest of a sentence that starts with the member's name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TreeError {
    #[error("is read-only")]
    ReadOnly,
    #[error("{0}")]
    BadValue(String),
    #[error("cannot be used: \"{0}\" has been destroyed")]
    Destroyed(Arc<str>),
    #[error("would put \"{0}\" inside itself")]
    Cycle(Arc<str>),
    #[error("cannot make a {}: only the engine does that", .0.name())]
    NotCreatable(Class),
    #[error("cannot move or destroy \"{0}\": it belongs to the engine")]
    Pinned(Arc<str>),
    #[error("would make more than {0} instances (the `instances` limit in place.toml)")]
    TooMany(usize),
    #[error("would nest instances more than {0} deep (the `treeDepth` limit in place.toml)")]
    TooDeep(usize),
}

// In this order, since a tick reads the first fields of every part that moves and little else.
#[derive(Clone)]
#[repr(C)]
struct Node {
    class: Class,
    in_world: bool,
    /// It cannot be reparented or destroyed by scripts.
    pinned: bool,
    /// False once `local` has to be worked out from `world`.
    local_is_known: bool,
    ride: nodes::Ride,
    /// How many holders keep it readable after it is destroyed.
    holds: u16,
    /// While it has one, that entry stands in for `world` and for the slots of its velocities.
    motion: Option<motions::MotionId>,
    slots: slots::Slots,
    /// Out of date while it is [carried](nodes::Ride::Carried).
    world: CFrame,
    local: CFrame,
    parent: Option<InstanceId>,
    first_child: Option<InstanceId>,
    next: Option<InstanceId>,
    previous: Option<InstanceId>,
    last_child: Option<InstanceId>,
    /// The script that was running when it was made.
    maker: Option<InstanceId>,
    /// Its place in the order of creation.
    serial: u64,
    /// The instances with a property that points here, once for each such property.
    referrers: SmallVec<[InstanceId; 2]>,
    labels: Option<Box<labels::Labels>>,
}

/// Methods that take an [`InstanceId`] expect one that is alive or still held: see [`Tree::is_known`].
pub struct Tree {
    nodes: nodes::Nodes,
    /// Destroyed instances that someone can still name. They sit apart from `nodes`, so that the
    /// timing of garbage collection never decides which slot a new instance gets.
    remains: FxHashMap<InstanceId, Node>,
    /// What was destroyed in this tick and in the one before.
    recently_destroyed: [Vec<InstanceId>; 2],
    names: names::Names,
    log: log::Log,
    transaction: Option<transaction::Transaction>,
    limits: Limits,
    made: u64,
    /// No fewer than the tags and attributes that there are.
    labels_at_most: usize,
    game: InstanceId,
    world: InstanceId,
    players: InstanceId,
}

impl Tree {
    /// A tree with `game` and its services.
    pub fn new(limits: Limits) -> Self {
        let none = InstanceId::default();
        let mut tree = Self {
            nodes: Default::default(),
            remains: FxHashMap::default(),
            recently_destroyed: Default::default(),
            names: Default::default(),
            log: log::Log::default(),
            transaction: None,
            limits,
            made: 0,
            labels_at_most: 0,
            game: none,
            world: none,
            players: none,
        };
        tree.game = tree.insert(Class::Game);
        tree.pin(tree.game);
        let mut add = |class| {
            let service = tree.insert(class);
            tree.link(service, tree.game);
            tree.pin(service);
            service
        };
        let properties = [
            (Game::world, Class::World),
            (Game::players, Class::Players),
            (Game::debris, Class::Debris),
            (Game::debug, Class::DebugTools),
        ];
        let services = properties.map(|(property, class)| (property, add(class)));
        _ = [Class::RunService, Class::TweenService, Class::CollectionService].map(add);
        services.into_iter().for_each(|(property, service)| tree.put(tree.game, property, Some(service)));
        (tree.world, tree.players) = (services[0].1, services[1].1);
        tree.nodes[tree.world].in_world = true;
        tree
    }

    pub fn game(&self) -> InstanceId {
        self.game
    }

    pub fn world(&self) -> InstanceId {
        self.world
    }

    pub fn players(&self) -> InstanceId {
        self.players
    }

    /// The child of `game` of that class.
    pub fn service(&self, class: Class) -> Option<InstanceId> {
        self.children(self.game).find(|&id| self.class(id) == class)
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// How many instances are alive.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn node(&self, id: InstanceId) -> &Node {
        self.nodes.get(id).unwrap_or_else(|| &self.remains[&id])
    }

    fn node_mut(&mut self, id: InstanceId) -> Option<&mut Node> {
        self.nodes.get_mut(id).or_else(|| self.remains.get_mut(&id))
    }

    #[inline]
    pub fn is_alive(&self, id: InstanceId) -> bool {
        self.nodes.get(id).is_some()
    }

    /// Whether it can be read: it is alive, was destroyed within two ticks, or is held.
    pub fn is_known(&self, id: InstanceId) -> bool {
        self.is_alive(id) || self.remains.contains_key(&id)
    }

    /// An error that names the instance if it has been destroyed.
    #[inline]
    pub fn expect_alive(&self, id: InstanceId) -> Result<(), TreeError> {
        if self.is_alive(id) { Ok(()) } else { Err(TreeError::Destroyed(self.get(id, Instance::name))) }
    }

    /// Whether it is alive and is `game.world` or inside it.
    #[inline]
    pub fn in_world(&self, id: InstanceId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.in_world)
    }

    #[inline]
    pub fn class(&self, id: InstanceId) -> Class {
        self.node(id).class
    }

    #[inline]
    pub fn is_a(&self, id: InstanceId, class: Class) -> bool {
        self.nodes.get(id).or_else(|| self.remains.get(&id)).is_some_and(|node| node.class.is_a(class))
    }

    pub fn name(&self, id: InstanceId) -> &str {
        self.text(id, Instance::name)
    }

    /// The serial of the newest instance.
    pub fn newest_serial(&self) -> u64 {
        self.made
    }

    /// Orders instances by when they were made.
    pub fn serial(&self, id: InstanceId) -> u64 {
        self.node(id).serial
    }

    /// The script that was running when it was made.
    pub fn maker(&self, id: InstanceId) -> Option<InstanceId> {
        self.node(id).maker
    }

    /// Stops scripts from reparenting or destroying it.
    pub fn pin(&mut self, id: InstanceId) {
        self.nodes[id].pinned = true;
    }

    /// An error if scripts may not reparent or destroy it.
    pub fn expect_unpinned(&self, id: InstanceId) -> Result<(), TreeError> {
        if self.node(id).pinned { Err(TreeError::Pinned(self.get(id, Instance::name))) } else { Ok(()) }
    }

    /// Keeps it readable after it is destroyed, until [`Tree::release`].
    pub fn hold(&mut self, id: InstanceId) {
        if let Some(node) = self.node_mut(id) {
            node.holds += 1;
        }
    }

    pub fn release(&mut self, id: InstanceId) {
        let Some(node) = self.node_mut(id) else { return };
        node.holds -= 1;
        if node.holds == 0 {
            self.remains.remove(&id);
        }
    }

    /// Drops the log entries that every reader has seen, and lets go of what was destroyed in the tick
    /// before this one, which it returns. Until now that could still be named by `touchEnded`.
    pub fn end_tick(&mut self) -> Vec<InstanceId> {
        self.log.trim();
        self.recently_destroyed.swap(0, 1);
        let expired = std::mem::take(&mut self.recently_destroyed[0]);
        for &id in &expired {
            self.release(id);
        }
        expired
    }

    /// An error if `more` new instances, `height` levels tall, would not fit inside `parent`.
    pub fn expect_room(&self, parent: Option<InstanceId>, more: usize, height: usize) -> Result<(), TreeError> {
        if self.nodes.len() + more > self.limits.instances {
            return Err(TreeError::TooMany(self.limits.instances));
        }
        let Some(parent) = parent else { return Ok(()) };
        self.expect_alive(parent)?;
        if self.ancestors(parent).count() + height > self.limits.tree_depth {
            return Err(TreeError::TooDeep(self.limits.tree_depth));
        }
        Ok(())
    }

    /// Makes an instance outside the tree, with no check of limits.
    fn insert(&mut self, class: Class) -> InstanceId {
        self.made += 1;
        self.nodes.insert(Node {
            class,
            in_world: false,
            pinned: false,
            local_is_known: true,
            ride: nodes::Ride::Apart,
            holds: 0,
            motion: None,
            serial: self.made,
            parent: None,
            first_child: None,
            last_child: None,
            previous: None,
            next: None,
            maker: None,
            world: CFrame::IDENTITY,
            local: CFrame::IDENTITY,
            slots: slots::Slots::new(class),
            referrers: SmallVec::new(),
            labels: None,
        })
    }
}
