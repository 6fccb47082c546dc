//! Wheels with Tyres, and drivetrains.
//!
//! Such a wheel is no body of rapier's. Its chassis carries its mass, and here it is sprung, spun and pressed on the
//! ground in substeps. rapier keeps the wheel's body and joint, switched off, for when the Tyre goes.

mod assembly;
mod chassis;
mod drivetrain;
mod fitting;
mod ground;
mod index;
mod lanes;
mod motion;
mod obstacles;
mod readouts;
mod rewind;
mod settings;
mod solve;
mod surroundings;
mod suspension;
mod sweep;
mod tyre;
mod wheel;
mod wheel_set;

use indexmap::IndexMap;
use rapier3d::parry::bounding_volume::Aabb;
use rayon::ThreadPool;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::classes::Drivetrain as DrivetrainClass;
use skidpad_core::{InstanceId, Tree};
use slotmap::DenseSlotMap;
use smallvec::SmallVec;

pub use motion::Kick;
pub use readouts::readout;
pub use rewind::Kept;
pub use tyre::grip_share;
pub use wheel::State as WheelState;

use crate::bodies::BodyId;
use crate::shapes::RecentShapes;
use crate::sync::Queue;
use crate::{DT, OrderedMap, Physics};
use drivetrain::Drivetrain;
use solve::Workspace;
use surroundings::Site;
use wheel::Wheel;

const SUBSTEPS: usize = 4;
const SUBSTEP: f32 = DT / SUBSTEPS as f32;
/// With fewer vehicles awake, waking other threads costs more than they save.
const WORTH_SHARING: usize = 200;
/// Ticks for which a change keeps a vehicle awake that has no loose chassis to do so.
const RESTLESS_TICKS: u32 = 30;

/// Like `clamp`, which would panic on a bound that an absurd vehicle has made NaN.
trait Within {
    fn within(self, least: f32, most: f32) -> f32;
}

impl Within for f32 {
    #[inline]
    fn within(self, least: f32, most: f32) -> f32 {
        let raised = if self < least { least } else { self };
        if raised > most { most } else { raised }
    }
}

slotmap::new_key_type! {
    struct VehicleId;
}

/// Wheels whose chassis are one body, or are jointed together.
#[derive(Default)]
struct Vehicle {
    frame: chassis::Frame,
    wheels: Vec<Wheel>,
    drivetrains: Vec<(InstanceId, Drivetrain)>,
    /// Its weight over the number of its wheels.
    mean_load: f32,
    /// It is being solved in this tick.
    is_awake: bool,
    restless_ticks: u32,
    /// Its wheels have moved since the index last saw them.
    has_moved: bool,
    presses: Vec<ground::Press>,
    /// A wheel and a part, and whether they have begun to touch or ceased to.
    touches: Vec<([InstanceId; 2], bool)>,
}

#[derive(Default)]
pub struct Vehicles {
    all: DenseSlotMap<VehicleId, Vehicle>,
    /// Where each WheelConstraint and Drivetrain is in those.
    places: FxHashMap<InstanceId, (VehicleId, usize)>,
    /// The Model of each Drivetrain in the world, and each Model's Drivetrains.
    models: FxHashMap<InstanceId, InstanceId>,
    drivetrains_in: FxHashMap<InstanceId, SmallVec<[InstanceId; 1]>>,
    /// WheelConstraints and Drivetrains whose vehicles have to be put together again.
    pub stale: Queue,
    /// What has been written to since the last sync.
    changes: settings::Changes,
    /// Where a solid has gone from, since the last step.
    vacated: Vec<Aabb>,
    ballasts: IndexMap<BodyId, ground::Ballast, FxBuildHasher>,
    index: index::WheelIndex,
    /// Wheels that have been given a setting which only a Tyre makes use of, and whether there has been a warning of one.
    suspects: OrderedMap<()>,
    has_warned: bool,
    workspace: Workspace,
    /// By whether it is a ball, its radius and half its width.
    recent_bumpers: RecentShapes<(bool, f32, f32)>,
}

impl Vehicles {
    fn wheel(&self, joint: InstanceId) -> Option<&Wheel> {
        let &(vehicle, index) = self.places.get(&joint)?;
        self.all[vehicle].wheels.get(index).filter(|wheel| wheel.build.joint == joint)
    }

    /// For a change, which wakes its vehicle in the next step.
    fn wheel_mut(&mut self, joint: InstanceId) -> Option<&mut Wheel> {
        let &(vehicle, index) = self.places.get(&joint)?;
        let vehicle = &mut self.all[vehicle];
        vehicle.restless_ticks = RESTLESS_TICKS;
        vehicle.wheels.get_mut(index).filter(|wheel| wheel.build.joint == joint)
    }

    pub fn make_all_stale(&mut self) {
        self.stale.extend(self.all.values().map(|vehicle| vehicle.wheels[0].build.joint));
    }

    pub fn awake_wheels(&self) -> usize {
        self.all.values().filter(|vehicle| vehicle.is_awake).map(|vehicle| vehicle.wheels.len()).sum()
    }

    /// Notes that something is no longer where it was, so that what sleeps on it wakes.
    pub fn note_vacated(&mut self, collider: &rapier3d::prelude::Collider) {
        if !self.all.is_empty() {
            self.vacated.push(collider.compute_aabb());
        }
    }
}

impl Physics {
    /// Settles which vehicles take part in the coming step. It comes before loads are worked out, since it wakes bodies.
    pub(crate) fn wake_vehicles(&mut self, tree: &Tree) {
        self.wake_disturbed(tree);
        for vehicle in self.vehicles.all.values_mut() {
            let bodies = &self.world.bodies;
            vehicle.presses.retain(|press| bodies.contains(press.body));
            let own = || vehicle.frame.bodies.iter().map(|body| body.handle);
            let is_stirring = |handle| {
                let body: &rapier3d::prelude::RigidBody = &bodies[handle];
                !body.is_sleeping() && (body.is_dynamic() || body.is_moving())
            };
            let is_busy = vehicle.restless_ticks == RESTLESS_TICKS
                || vehicle.wheels.iter().any(Wheel::is_busy)
                || vehicle.drivetrains.iter().any(|(_, drivetrain)| !drivetrain.is_at_rest());
            let group = SmallVec::<[_; 6]>::from_iter(own().chain(vehicle.presses.iter().map(|press| press.body)));
            vehicle.is_awake = is_busy || vehicle.restless_ticks > 0 || group.iter().copied().any(is_stirring);
            vehicle.restless_ticks = vehicle.restless_ticks.saturating_sub(1);
            if !vehicle.is_awake {
                continue;
            }
            // No contact of rapier's joins a vehicle to loose ground, so they are kept to one clock and sleep together.
            let stillness = |&handle: &_| {
                let body: &rapier3d::prelude::RigidBody = &bodies[handle];
                if body.is_dynamic() {
                    body.activation().time_since_can_sleep
                } else if body.is_moving() {
                    0.0
                } else {
                    f32::MAX
                }
            };
            let least = if is_busy { 0.0 } else { group.iter().map(stillness).fold(f32::MAX, f32::min) };
            for handle in group {
                if !self.world.bodies[handle].is_dynamic() {
                    continue;
                }
                if self.world.bodies[handle].is_sleeping() {
                    self.world.wake(handle);
                }
                self.world.nudge(handle).activation_mut().time_since_can_sleep = least;
            }
        }
    }

    /// Solves each vehicle that is awake, and adds what its wheels do to the forces for the coming step.
    pub(crate) fn drive_vehicles(&mut self, tree: &Tree, pool: Option<&ThreadPool>) {
        if self.vehicles.all.is_empty() && self.vehicles.ballasts.is_empty() {
            return;
        }
        self.index_fresh(tree);
        let mut all = std::mem::take(&mut self.vehicles.all);
        let mut workspace = std::mem::take(&mut self.vehicles.workspace);
        let indices = [self.stepped_index(), self.fresh.index()];
        let site = Site {
            world: &self.world,
            tree,
            indices,
            parts: &self.parts,
            bodies: &self.bodies,
            groups: &self.groups,
            materials: &self.landscape.materials,
        };
        let (mut awake, is_replica) =
            (Vec::from_iter(all.values_mut().filter(|vehicle| vehicle.is_awake)), self.is_replica);
        match pool.filter(|_| awake.len() >= WORTH_SHARING) {
            Some(pool) => pool.install(|| {
                let solve = |workspace: &mut _, vehicle: &mut &mut Vehicle| vehicle.solve(&site, workspace, is_replica);
                awake.par_iter_mut().for_each_init(Workspace::default, solve)
            }),
            None => awake.iter_mut().for_each(|vehicle| vehicle.solve(&site, &mut workspace, is_replica)),
        }
        for body in awake.iter().flat_map(|vehicle| &vehicle.frame.bodies).filter(|body| body.is_dynamic) {
            let load = body.mean_load;
            let rigid = self.world.nudge(body.handle);
            rigid.add_force(load.linear, false);
            rigid.add_torque(load.angular, false);
        }
        (self.vehicles.all, self.vehicles.workspace) = (all, workspace);
        self.press_ground();
    }

    /// After the step, shows the wheels in the tree, and tells of what they touched and of shifts.
    pub(crate) fn write_back_vehicles(&mut self, tree: &mut Tree) {
        for vehicle in self.vehicles.all.values_mut() {
            let is_moving = |body: &chassis::Chassis| {
                let rigid = &self.world.bodies[body.handle];
                rigid.is_moving() && !rigid.is_sleeping()
            };
            // Something may have run into it during the step.
            if !vehicle.is_awake && !vehicle.frame.bodies.iter().any(is_moving) {
                continue;
            }
            if vehicle.is_awake {
                vehicle.frame.compare(&self.world);
            }
            (vehicle.has_moved, self.vehicles.index.is_behind) = (true, true);
            for wheel in &mut vehicle.wheels {
                let chassis = &self.world.bodies[wheel.build.chassis];
                if chassis.is_sleeping() && chassis.is_dynamic() {
                    (wheel.state.spin, wheel.state.report.travel_speed, wheel.state.report.slide) = (0.0, 0.0, 0.0);
                }
                if wheel.state.side != wheel.fitted_side {
                    self.vehicles.stale.insert(wheel.build.joint);
                }
                motion::show(tree, &self.bodies[wheel.build.body], wheel.motion(chassis), self.is_replica);
            }
            for (parts, has_begun) in vehicle.touches.drain(..) {
                self.touches.note_tyre(parts, has_begun);
            }
            for (id, drivetrain) in &mut vehicle.drivetrains {
                if let Some(gear) = drivetrain.take_shift() {
                    tree.put(*id, DrivetrainClass::gear, gear.into());
                    tree.fire(*id, DrivetrainClass::shifted, Some(f64::from(gear).into()));
                }
            }
        }
    }
}
