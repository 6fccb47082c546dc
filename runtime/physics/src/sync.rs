//! Brings rapier up to date with the tree's change log.

use glam::Vec3;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use skidpad_core::classes::{Character, Game, Instance, Part};
use skidpad_core::{Change, Class, InstanceId, MemberId, Tree};

use crate::Physics;
use crate::shapes::{group_of, part_of};

pub type Queue = IndexSet<InstanceId, FxBuildHasher>;

/// The work that changes call for. Each instance is queued once, however often it was written.
#[derive(Default)]
pub struct Pending {
    welds: Queue,
    /// Parts whose rigid body has to be worked out again.
    pub regroup: Queue,
    /// Parts that are taken out first, so that they do not slide to their new place.
    pub replace: Queue,
    pub reshape: Queue,
    moved: Queue,
    /// Joints whose ends may have changed.
    pub rejoin: Queue,
    /// Joints with a new setting.
    retune: Vec<InstanceId>,
    spins: Vec<(InstanceId, Vec3)>,
    velocities: Vec<(InstanceId, Vec3)>,
    groups: Vec<InstanceId>,
    forces: Queue,
    waters: Queue,
    has_wind_changed: bool,
}

impl Pending {
    /// Whether all that is queued is settings of joints.
    fn has_only_settings(&self) -> bool {
        // Every field is named, so that a new queue cannot be forgotten here.
        let Self {
            welds,
            regroup,
            replace,
            reshape,
            moved,
            rejoin,
            retune: _,
            spins,
            velocities,
            groups,
            forces,
            waters,
            has_wind_changed,
        } = self;
        [welds, regroup, replace, reshape, moved, rejoin, forces, waters].iter().all(|queue| queue.is_empty())
            && spins.is_empty()
            && velocities.is_empty()
            && groups.is_empty()
            && !has_wind_changed
    }

    fn note(&mut self, tree: &Tree, change: &Change) {
        match *change {
            Change::Property { id, property } => self.note_property(tree, id, property),
            Change::Moved(id) => match tree.class(id) {
                Class::Attachment => self.note_attachment(tree, id),
                Class::Water => drop(self.waters.insert(id)),
                // It is built again where it now is, and carries nothing along.
                class if class.is_ground() => {
                    self.replace.insert(id);
                    self.regroup.insert(id);
                }
                class if class == Class::Character || class.is_a(Class::Part) => drop(self.moved.insert(id)),
                _ => {}
            },
            Change::Placed(id) if tree.is_a(id, Class::Part) => {
                self.replace.insert(id);
                self.regroup.insert(id);
            }
            Change::Ancestry { id, .. } => match tree.class(id) {
                Class::Attachment => self.note_attachment(tree, id),
                Class::Water => drop(self.waters.insert(id)),
                class if class.is_a(Class::Force) => drop(self.forces.insert(id)),
                class if class.is_a(Class::WeldConstraint) => drop(self.welds.insert(id)),
                Class::CollisionGroup => self.groups.push(id),
                class if class.is_a(Class::Constraint) => drop(self.rejoin.insert(id)),
                class if class.is_a(Class::Part) => {
                    self.regroup.insert(id);
                    self.welds
                        .extend(tree.referrers(id).iter().filter(|&&weld| tree.is_a(weld, Class::WeldConstraint)));
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn note_attachment(&mut self, tree: &Tree, attachment: InstanceId) {
        self.forces.extend(tree.referrers(attachment).iter().filter(|&&id| tree.is_a(id, Class::Force)));
        self.rejoin.extend(tree.referrers(attachment).iter().filter(|&&id| tree.is_a(id, Class::Constraint)));
    }

    fn note_property(&mut self, tree: &Tree, id: InstanceId, property: MemberId) {
        const GEOMETRY: [MemberId; 10] = [
            Part::size.id,
            Part::shape.id,
            Part::collides.id,
            Part::canTouch.id,
            Part::collisionGroup.id,
            Part::density.id,
            Part::friction.id,
            Part::material.id,
            Part::elasticity.id,
            Part::centerOfMassOffset.id,
        ];
        match property.class {
            Class::Part if property == Part::anchored || property == Part::massless => {
                self.regroup.insert(id);
                self.welds.extend(tree.referrers(id).iter().filter(|&&weld| tree.is_a(weld, Class::Weld)));
            }
            Class::Part if property == Part::velocity => self.velocities.push((id, tree.get(id, Part::velocity))),
            Class::Part if property == Part::angularVelocity => {
                self.spins.push((id, tree.get(id, Part::angularVelocity)))
            }
            Class::Part if GEOMETRY.contains(&property) => drop(self.reshape.insert(id)),
            Class::Part => {}
            Class::Constraint => drop(self.rejoin.insert(id)),
            class if class.is_a(Class::Constraint) => self.retune.push(id),
            class if class.is_a(Class::Force) => drop(self.forces.insert(id)),
            Class::Water => drop(self.waters.insert(id)),
            Class::MeshPart => drop(self.reshape.insert(id)),
            _ if property == Game::wind => self.has_wind_changed = true,
            class if class.is_a(Class::WeldConstraint) => drop(self.welds.insert(id)),
            Class::CollisionGroup => self.groups.push(id),
            _ if property == Instance::name && tree.class(id) == Class::CollisionGroup => self.groups.push(id),
            _ if property == Character::velocity => self.velocities.push((id, tree.get(id, Character::velocity))),
            _ => {}
        }
    }
}

impl Physics {
    /// Applies every change made since the last call.
    pub fn sync(&mut self, tree: &mut Tree) {
        let (view, changes) = tree.read_log(&self.log);
        if changes.is_empty() {
            return;
        }
        for change in changes {
            self.pending.note(view, change);
            self.vehicles.note(view, change);
            self.landscape.note(view, change);
        }
        self.apply_pending(tree);
    }

    /// Simulates what is in `tree`'s world already, as well as what enters it.
    pub fn of_whole(tree: &mut Tree, meshes: std::rc::Rc<dyn skidpad_core::mesh::Meshes>) -> Self {
        let mut physics = Self::new(tree, meshes);
        physics.landscape = skidpad_ground::Landscape::of(tree);
        for change in tree.descendants(tree.world()).map(|id| Change::Ancestry { id, moved: id }) {
            physics.pending.note(tree, &change);
            physics.vehicles.note(tree, &change);
        }
        physics.apply_pending(tree);
        physics
    }

    /// Stops following `tree`.
    pub fn close(self, tree: &mut Tree) {
        tree.close_log(self.log);
    }

    pub(crate) fn apply_pending(&mut self, tree: &mut Tree) {
        // A controller that writes its controls and then reads a wheel comes here several times in a tick.
        if self.pending.has_only_settings() && !self.landscape.is_stale() && self.vehicles.stale.is_empty() {
            self.retune_vehicles(tree);
            return self.retune_joints(tree);
        }
        self.sync_landscape(tree);
        self.sync_groups(tree);
        for weld in std::mem::take(&mut self.pending.welds) {
            tree.snap_weld(weld);
            self.sync_weld(tree, weld);
        }
        self.regroup(tree);
        for part in std::mem::take(&mut self.pending.reshape) {
            self.reshape(tree, part);
        }
        let replaced = std::mem::take(&mut self.pending.replace);
        for id in std::mem::take(&mut self.pending.moved).into_iter().filter(|id| !replaced.contains(id)) {
            self.teleport(tree, id);
        }
        for joint in std::mem::take(&mut self.pending.rejoin) {
            self.rejoin(tree, joint);
        }
        self.assemble_vehicles(tree);
        self.retune_vehicles(tree);
        self.sync_loads(tree);
        self.retune_joints(tree);
        let (spins, velocities) =
            (std::mem::take(&mut self.pending.spins), std::mem::take(&mut self.pending.velocities));
        // A wheel with a Tyre moves against its chassis, so that goes first.
        for are_carried in [false, true] {
            let is_due = |physics: &Self, part| {
                physics.body_of(part).is_some_and(|body| body.carried_by.is_some()) == are_carried
            };
            for &(part, spin) in &spins {
                if is_due(self, part) {
                    self.set_spin(tree, part, spin);
                }
            }
            for &(id, velocity) in &velocities {
                if is_due(self, id) {
                    self.set_velocity(tree, id, velocity);
                }
            }
        }
    }

    fn retune_joints(&mut self, tree: &Tree) {
        let mut retune = std::mem::take(&mut self.pending.retune);
        retune.dedup();
        retune.drain(..).for_each(|joint| self.retune(tree, joint));
        self.pending.retune = retune;
    }

    fn sync_loads(&mut self, tree: &Tree) {
        if std::mem::take(&mut self.pending.has_wind_changed) {
            self.pending.forces.extend(self.forces.keys());
        }
        for force in std::mem::take(&mut self.pending.forces) {
            self.refit_force(tree, force);
        }
        for water in std::mem::take(&mut self.pending.waters) {
            self.refill(tree, water);
        }
    }

    fn sync_weld(&mut self, tree: &Tree, weld: InstanceId) {
        let now = tree.in_world(weld).then(|| tree.weld_parts(weld)).flatten();
        let before = match now {
            Some(parts) => self.welds.insert(weld, parts),
            None => self.welds.remove(&weld),
        };
        // Even when they are the same: it may have been off while one of them was moved.
        self.pending.regroup.extend(before.into_iter().chain(now).flatten());
    }

    fn sync_groups(&mut self, tree: &Tree) {
        if self.pending.groups.is_empty() {
            return;
        }
        let changed = self.groups.update(tree, &std::mem::take(&mut self.pending.groups));
        if !changed.is_empty() {
            let colliders = self.world.colliders.iter().map(|(_, collider)| collider);
            self.pending
                .reshape
                .extend(colliders.filter(|collider| changed.contains(&group_of(collider))).map(part_of));
        }
    }
}
