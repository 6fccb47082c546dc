//! Simulates the instance tree with rapier: tree -> rapier -> tree.
//!
//! It follows the tree's change log, so a tick costs what changed or moved. It never sees Luau.

mod bodies;
mod casts;
mod contacts;
mod crowds;
mod cylinder;
mod effort;
mod extra_mass;
mod groups;
mod joints;
mod landscape;
mod loads;
mod lookahead;
mod mesh_shapes;
mod motion;
mod movers;
mod queries;
mod readouts;
mod remote;
mod rest;
mod rewind;
mod rubbing;
mod shapes;
mod sync;
mod threads;
mod touches;
mod tumbling;
mod vehicles;
mod walkers;
mod world;

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use indexmap::IndexMap;
use rapier3d::prelude::{Pose, RigidBodyHandle};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use skidpad_core::classes::Game;
use skidpad_core::mesh::Meshes;
use skidpad_core::{CFrame, DT, Diagnostic, InstanceId, LogReader, Tree, Value};
use slotmap::{SecondaryMap, SlotMap};

pub use contacts::Dispatcher;
pub use joints::Kept as JointState;
pub use queries::{Hit, Immersion, Scene, Volume};
pub use remote::Hold;
pub use rewind::{Momentum, Working};
pub use rubbing::Rub;
pub use threads::keep_to_this_thread;
pub use vehicles::{Kept as VehicleState, WheelState, grip_share};
pub use walkers::{Intent, WALKER_HEIGHT, WALKER_RADIUS};

/// Parts and characters below this height are lost.
pub const LOWEST_Y: f32 = -500.0;

/// Iterates in an order that depends only on what was inserted and removed.
type OrderedMap<V> = IndexMap<InstanceId, V, FxBuildHasher>;

/// Reads one live property of an instance, once physics has caught up with the tree.
type Readout = fn(&mut Physics, &mut Tree, InstanceId) -> Value;

pub struct Physics {
    /// On a client, where loose parts are [puppets](Hold::Puppet) until they are taken over.
    pub is_replica: bool,
    world: world::World,
    log: LogReader,
    meshes: Rc<dyn Meshes>,
    recent_shapes: shapes::RecentShapes<(skidpad_core::Shape, Vec3)>,
    parts: SecondaryMap<InstanceId, bodies::PartState>,
    bodies: SlotMap<bodies::BodyId, bodies::Body>,
    /// The parts of each weld when it was last seen.
    welds: FxHashMap<InstanceId, [InstanceId; 2]>,
    joints: OrderedMap<joints::Joint>,
    /// How many of those were wheels' in the last step.
    wheel_count: usize,
    /// Whether any had something for a rewind to keep.
    has_stateful_joints: bool,
    /// The contacts that rigid wheels had at the moment that a rewind has gone back to, until the next step.
    recalled_holds: OrderedMap<Option<joints::Hold>>,
    vehicles: vehicles::Vehicles,
    movers: OrderedMap<movers::Mover>,
    lookahead: lookahead::Lookahead,
    chains: joints::Chains,
    watched: joints::Watched,
    /// The bodies that take part in the step that is under way.
    moving: Vec<RigidBodyHandle>,
    walkers: OrderedMap<walkers::Walker>,
    /// On a server, a part of each puppet, and whether it has been given its motion for the coming step.
    puppets: OrderedMap<bool>,
    groups: groups::CollisionGroups,
    landscape: skidpad_ground::Landscape,
    /// Where Terrain and Roads have changed since the last step.
    reshaped_areas: Vec<skidpad_ground::Bounds>,
    /// Parts whose material was not known when they were built, and the names that there has been a warning of.
    unknown_materials: Vec<InstanceId>,
    warned_of_materials: FxHashSet<Arc<str>>,
    warnings: Vec<Diagnostic>,
    touches: touches::Touches,
    fresh: queries::Fresh,
    has_had_crowds: bool,
    /// The part that each active force acts on.
    forces: OrderedMap<InstanceId>,
    waters: OrderedMap<loads::Sea>,
    /// Their footprints, by their places in `waters`. It is built when it is first needed after a change.
    water_index: std::sync::OnceLock<rapier3d::parry::partitioning::Bvh>,
    /// Since the last step.
    has_water_changed: bool,
    /// The moment that the waves show.
    sea_seconds: f64,
    /// Bodies that may have woken since the last step, and so need their loads worked out.
    stirred: Vec<RigidBodyHandle>,
    pending: sync::Pending,
    /// Parts whose assembly has changed its mass or its joints since the last step.
    reweigh: Vec<InstanceId>,
    /// The bodies that were awake after the last step.
    awake: Vec<RigidBodyHandle>,
    steps: u64,
    threads: threads::Threads,
}

impl Physics {
    /// Simulates what enters `tree`'s world from now on.
    pub fn new(tree: &mut Tree, meshes: Rc<dyn Meshes>) -> Self {
        keep_to_this_thread();
        Self {
            is_replica: false,
            world: Default::default(),
            log: tree.open_log(),
            meshes,
            recent_shapes: Default::default(),
            parts: SecondaryMap::new(),
            bodies: SlotMap::default(),
            welds: FxHashMap::default(),
            joints: OrderedMap::default(),
            wheel_count: 0,
            has_stateful_joints: false,
            recalled_holds: OrderedMap::default(),
            vehicles: Default::default(),
            movers: OrderedMap::default(),
            lookahead: Default::default(),
            chains: Default::default(),
            watched: Default::default(),
            moving: Vec::new(),
            walkers: OrderedMap::default(),
            puppets: OrderedMap::default(),
            groups: Default::default(),
            landscape: Default::default(),
            reshaped_areas: Vec::new(),
            unknown_materials: Vec::new(),
            warned_of_materials: FxHashSet::default(),
            warnings: Vec::new(),
            touches: Default::default(),
            fresh: Default::default(),
            has_had_crowds: false,
            forces: OrderedMap::default(),
            waters: Default::default(),
            water_index: Default::default(),
            has_water_changed: false,
            sea_seconds: 0.0,
            stirred: Vec::new(),
            pending: Default::default(),
            reweigh: Vec::new(),
            awake: Vec::new(),
            steps: 0,
            threads: Default::default(),
        }
    }

    /// Advances one tick, writes the results to the tree, and queues `touched` and `touchEnded`.
    /// Returns warnings.
    pub fn step(&mut self, tree: &mut Tree) -> Vec<Diagnostic> {
        self.sync(tree);
        self.check_materials(tree);
        self.unbury(tree);
        let gravity = Vec3::NEG_Y * tree.float(tree.game(), Game::gravity);
        if self.world.gravity != gravity {
            self.world.gravity = gravity;
            self.world.wake_up_all(true);
            self.vehicles.make_all_stale();
        }

        self.free_puppets();
        let crowding = self.thin_crowds(tree);
        self.share_sprung_mass(tree);
        self.assemble_vehicles(tree);
        let misuse = self.check_tyres(tree);
        self.drive_movers(tree);
        self.wake_vehicles(tree);
        self.apply_loads(tree);
        self.drive_joints();
        self.drive_walkers(tree);
        self.foresee_hits(tree);

        let pool = self.threads.pool_for(self.awake_count());
        self.drive_vehicles(tree, pool.as_deref());
        let tumbles = self.begin_tumbling();
        self.with_recalled_holds(|own| own.world.advance(pool.clone(), &own.groups, &own.touches.inbox));
        self.stop_darts();
        self.finish_tumbling(tumbles);
        self.finish_joints(tree);

        self.find_footings(pool.as_deref());
        self.fresh = Default::default();
        self.write_back(tree);
        self.write_back_vehicles(tree);
        self.settle_trembling();
        self.keep_coasting();
        self.write_back_walkers(tree);
        self.advance_seas(tree);
        self.touches.fire(tree, &self.world.colliders);
        self.freeze_broken_bodies(tree)
            .into_iter()
            .chain(crowding)
            .chain(misuse)
            .chain(self.chains.warning.take())
            .chain(self.warnings.drain(..))
            .collect()
    }

    /// How many threads a large world's step may use; 0 for one on each core, up to 8.
    pub fn set_threads(&mut self, count: usize) {
        self.threads = threads::Threads::new(count);
    }

    /// How many bodies are not asleep.
    pub fn awake_count(&self) -> usize {
        self.awake.len() + self.vehicles.awake_wheels()
    }
}

fn to_pose(frame: CFrame) -> Pose {
    Pose::from_parts(frame.position, frame.rotation)
}

fn to_frame(pose: &Pose) -> CFrame {
    CFrame::new(pose.translation, pose.rotation)
}
