//! Poses: reading them, teleporting, and taking the simulation's results.

use glam::Vec3;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Change, InstanceId, Tree};
use crate::classes::{Model, Part, Seat, Spatial};
use crate::{CFrame, Class, LONGEST_SLIDE, MemberId, Motion, Property, Value};

/// How far a write may pull a joint apart before the other side comes along, in metres.
const JOINT_SLACK: f32 = 0.05;

impl Tree {
    #[inline]
    pub fn world_frame(&self, id: InstanceId) -> CFrame {
        self.nodes.world_of(self.node(id))
    }

    /// Its pose relative to the nearest Spatial ancestor.
    pub fn local_frame(&self, id: InstanceId) -> CFrame {
        let node = self.node(id);
        if node.local_is_known { node.local } else { self.parent_frame(id).to_object_space(self.nodes.world_of(node)) }
    }

    fn spatial_parent(&self, id: InstanceId) -> Option<InstanceId> {
        self.ancestor_of_class(id, Class::Spatial)
    }

    pub(super) fn parent_frame(&self, id: InstanceId) -> CFrame {
        self.spatial_parent(id).map_or(CFrame::IDENTITY, |parent| self.world_frame(parent))
    }

    /// The pose of `id` relative to `ancestor`, free of the rounding that world poses have far away.
    pub fn frame_in(&self, ancestor: InstanceId, id: InstanceId) -> CFrame {
        let between = self.ancestors(id).take_while(|&above| above != ancestor);
        between
            .filter(|&above| self.is_a(above, Class::Spatial))
            .fold(self.local_frame(id), |frame, above| self.local_frame(above) * frame)
    }

    /// Its world pose; for a model with a primary part, that part's.
    pub fn pivot(&self, id: InstanceId) -> CFrame {
        let primary = if self.class(id) == Class::Model { self.get(id, Model::primaryPart) } else { None };
        self.world_frame(primary.filter(|&part| self.contains(id, part)).unwrap_or(id))
    }

    /// The middle and size of the box around the parts inside `id`, turned like its pivot.
    pub fn bounding_box(&self, id: InstanceId) -> (CFrame, Vec3) {
        self.bounds(self.pivot(id), self.subtree(id).filter(|&id| self.is_a(id, Class::Part)))
    }

    /// The middle and size of the box around `parts`, turned like `axes`.
    pub fn bounds(&self, axes: CFrame, parts: impl IntoIterator<Item = InstanceId>) -> (CFrame, Vec3) {
        let corners = parts.into_iter().map(|part| {
            let frame = axes.to_object_space(self.world_frame(part));
            let half = frame.half_bounds(self.get(part, Part::shape).extent(self.get(part, Part::size)));
            (frame.position - half, frame.position + half)
        });
        let (low, high) = corners.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
        (axes * CFrame::at(low.midpoint(high)), high - low)
    }

    pub(super) fn read_pose(&self, id: InstanceId, property: MemberId) -> Value {
        match property {
            Spatial::cframe => self.local_frame(id).into(),
            Spatial::position => self.pivot(id).position.into(),
            Spatial::rotation => { self.pivot(id).rotation }.into(),
            _ => self.world_frame(id).into(),
        }
    }

    /// Gives a new instance its pose. `worldCframe` outranks `cframe`, and `position` and `rotation`
    /// outrank both.
    pub(super) fn pose_new(&mut self, id: InstanceId, properties: &[(&Property, Value)]) {
        let given = |wanted| properties.iter().find(|(property, _)| property.id == wanted).map(|(_, value)| value);
        let local = given(Spatial::cframe).and_then(Value::get).unwrap_or(CFrame::IDENTITY);
        let parent = self.parent_frame(id);
        let inherited = parent * local;
        let mut world = given(Spatial::worldCframe).and_then(Value::get).unwrap_or(inherited);
        world.position = given(Spatial::position).and_then(Value::get).unwrap_or(world.position);
        world.rotation = given(Spatial::rotation).and_then(Value::get).unwrap_or(world.rotation);
        let node = &mut self.nodes[id];
        (node.world, node.local) = (world, if world == inherited { local } else { parent.to_object_space(world) });
        node.local_is_known = true;
    }

    pub(super) fn write_pose(&mut self, id: InstanceId, property: MemberId, value: &Value) {
        if self.read_pose(id, property) == *value {
            return;
        }
        self.log.push(Change::Property { id, property });
        match (property, value) {
            (Spatial::cframe, &Value::Frame(local)) => self.set_local_frame(id, local),
            (_, &Value::Frame(world)) => self.teleport(id, world),
            (_, &Value::Vector(position)) => self.move_pivot(id, CFrame { position, ..self.pivot(id) }),
            (_, &Value::Quat(rotation)) => self.move_pivot(id, CFrame { rotation, ..self.pivot(id) }),
            _ => {}
        }
    }

    /// Teleports it to a pose relative to its nearest Spatial ancestor.
    pub fn set_local_frame(&mut self, id: InstanceId, local: CFrame) {
        self.teleport(id, self.parent_frame(id) * local);
        self.nodes[id].local = local;
    }

    /// Teleports it so that its pivot is at `frame`.
    pub fn pivot_to(&mut self, id: InstanceId, frame: CFrame) {
        if self.pivot(id) != frame {
            self.log.push(Change::Property { id, property: Spatial::cframe });
            self.move_pivot(id, frame);
        }
    }

    fn move_pivot(&mut self, id: InstanceId, to: CFrame) {
        let from = self.pivot(id);
        self.carry(id, from, to);
    }

    fn teleport(&mut self, id: InstanceId, to: CFrame) {
        self.carry(id, self.world_frame(id), to);
    }

    /// Whether nothing is inside it, fastened to it or sitting on it.
    pub(super) fn is_alone(&self, id: InstanceId) -> bool {
        let node = &self.nodes[id];
        node.first_child.is_none() && node.referrers.is_empty() && !node.class.is_a(Class::Seat)
    }

    /// The pose of a character in `seat`.
    pub fn riding_frame(&self, seat: InstanceId) -> CFrame {
        self.world_frame(seat) * CFrame::at(Vec3::Y * self.get(seat, Part::size).y / 2.0)
    }

    /// Puts it and its contents somewhere, as an editor does: what is fastened to them stays behind.
    pub fn place(&mut self, root: InstanceId, world: CFrame) {
        let from = self.world_frame(root);
        self.rearrange(root, |frame| if frame == from { world } else { world * from.to_object_space(frame) });
    }

    /// Moves it and its attachments, and leaves all else that is in it or fastened to it where that is.
    pub fn put_back(&mut self, id: InstanceId, world: CFrame) {
        if self.world_frame(id) == world {
            return;
        }
        self.set_world_frame(id, world);
        for inside in Vec::from_iter(self.subtree(id).filter(|&inside| self.is_a(inside, Class::Spatial))) {
            self.reconcile_frames(inside);
        }
    }

    /// Spreads it and its contents out from `centre`, and leaves their sizes as they are.
    pub fn spread(&mut self, root: InstanceId, centre: Vec3, factor: f32) {
        self.rearrange(root, |frame| CFrame { position: centre + (frame.position - centre) * factor, ..frame });
    }

    fn rearrange(&mut self, root: InstanceId, change: impl Fn(CFrame) -> CFrame) {
        for id in self.subtree(root).filter(|&id| self.is_a(id, Class::Spatial)).collect::<Vec<_>>() {
            let world = change(self.world_frame(id));
            let (local, known) = (self.parent_frame(id).to_object_space(world), &self.nodes[id]);
            let local = if known.local_is_known && known.local.is_close(local) { known.local } else { local };
            self.set_world_frame(id, world);
            (self.nodes[id].local, self.nodes[id].local_is_known) = (local, true);
        }
    }

    /// Moves it and nothing else. [`Tree::reconcile_frames`] has to follow, for it and what is inside it.
    pub(super) fn set_world_frame(&mut self, id: InstanceId, world: CFrame) {
        if self.world_frame(id) != world {
            self.nodes[id].world = world;
            self.log.push(Change::Moved(id));
            self.log.push(Change::Placed(id));
        }
    }

    /// Makes its two poses agree. An attachment keeps its `cframe`, and the rest keep their place in the world.
    pub(super) fn reconcile_frames(&mut self, id: InstanceId) {
        let parent = self.spatial_parent(id);
        if let Some(parent) = parent.filter(|&parent| self.class(parent) == Class::Attachment) {
            self.reconcile_frames(parent);
        }
        let (parent, node) = (self.parent_frame(id), &self.nodes[id]);
        if node.local_is_known && parent * node.local != self.nodes.world_of(node) {
            let node = &mut self.nodes[id];
            match node.class {
                Class::Attachment => node.world = parent * node.local,
                _ => node.local = parent.to_object_space(node.world),
            }
        }
    }

    /// Gives `root`, its contents and whatever is fastened to them the move that takes `from` to `to`.
    fn carry(&mut self, root: InstanceId, from: CFrame, to: CFrame) {
        let turned = { from.rotation } != { to.rotation };
        let shift = |frame: CFrame| match frame {
            _ if frame == from => to,
            _ if turned => to * from.to_object_space(frame),
            _ => CFrame { position: to.position + (frame.position - from.position), ..frame },
        };
        let is_alone = self.is_alone(root);
        let moved = if is_alone { SmallVec::from_slice(&[root]) } else { self.carried_with(root, shift) };
        for &id in &moved {
            let node = &mut self.nodes[id];
            node.world = shift(node.world);
            self.log.push(Change::Moved(id));
        }
        // Whatever moved without its parent has a new `cframe`.
        let together: FxHashSet<_> = if is_alone { FxHashSet::default() } else { moved.iter().copied().collect() };
        for id in moved {
            if !self.spatial_parent(id).is_some_and(|parent| together.contains(&parent)) {
                let local = self.parent_frame(id).to_object_space(self.world_frame(id));
                let node = &mut self.nodes[id];
                (node.local, node.local_is_known) = (local, true);
            }
        }
    }

    /// Everything that comes along when `root` is shifted: its contents, loose parts welded or jointed to
    /// those, and whoever sits in them.
    fn carried_with(&self, root: InstanceId, shift: impl Fn(CFrame) -> CFrame) -> SmallVec<[InstanceId; 8]> {
        let mut moved = SmallVec::new();
        let mut seen = FxHashSet::default();
        let mut roots = vec![root];
        while let Some(root) = roots.pop() {
            if seen.contains(&root) {
                continue;
            }
            for id in self.subtree(root).filter(|&id| self.is_a(id, Class::Spatial) && seen.insert(id)) {
                moved.push(id);
                if self.is_a(id, Class::Part) {
                    let fastened = self.welded_to(id).chain(self.pulled_along(id, &shift));
                    roots.extend(fastened.filter(|&other| !self.get(other, Part::anchored)));
                }
                if self.is_a(id, Class::Seat) {
                    roots.extend(
                        self.get(id, Seat::occupant)
                            .and_then(|humanoid| self.ancestor_of_class(humanoid, Class::Character)),
                    );
                }
            }
        }
        moved
    }

    /// The parts whose joints to `part` its shift would tear. A short move of an anchored part, or against
    /// a rope or spring, is left to physics. So is a move that brings a joint's ends together, as in building.
    fn pulled_along(&self, part: InstanceId, shift: impl Fn(CFrame) -> CFrame) -> impl Iterator<Item = InstanceId> {
        let is_anchored = self.get(part, Part::anchored);
        self.joints_on(part).filter_map(move |joint| {
            let [first, second] = self.joint_ends(joint)?;
            let stretches = matches!(self.class(joint), Class::RopeConstraint | Class::SpringConstraint);
            let slack = if is_anchored || stretches { LONGEST_SLIDE } else { JOINT_SLACK };
            let (near, far) = if first.1 == part { (first, second) } else { (second, first) };
            let (here, there) = (self.world_frame(near.0), self.world_frame(far.0).position);
            (shift(here).position.distance(there) > here.position.distance(there) + slack).then_some(far.1)
        })
    }

    /// Takes a pose from the simulation. Attachments ride along, but other parts do not, since they are
    /// anchored or simulated themselves. Everything in a character rides along.
    #[inline]
    pub fn simulate_to(&mut self, root: InstanceId, world: CFrame) {
        self.log.push(Change::Simulated(root));
        if !self.nodes.carry_to(root, world) {
            self.move_with_riders(root, world);
        }
    }

    /// [`Tree::simulate_to`] for a part, with its velocities.
    #[inline]
    pub fn simulate_part(&mut self, part: InstanceId, motion: Motion) {
        if self.nodes.drive_to(part, motion) {
            return self.log.push(Change::Simulated(part));
        }
        self.simulate_to(part, motion.frame);
        self.put_simulated(part, Part::velocity, motion.velocity);
        self.put_simulated(part, Part::angularVelocity, motion.spin);
    }

    fn move_with_riders(&mut self, root: InstanceId, world: CFrame) {
        let node = &mut self.nodes[root];
        (node.world, node.local_is_known) = (world, false);
        let carries_parts = node.class == Class::Character;
        let (mut next, mut are_all_plain) = (node.first_child, true);
        while let Some(id) = next {
            let node = &mut self.nodes[id];
            let stays = node.class == Class::Character || (node.class.is_a(Class::Part) && !carries_parts);
            let inside = node.first_child.filter(|_| !stays);
            are_all_plain &= !stays && inside.is_none();
            if stays {
                node.local_is_known = false;
            } else if node.parent == Some(root) {
                node.world = world * node.local;
            } else if node.class.is_a(Class::Spatial) {
                self.nodes[id].world = self.parent_frame(id) * self.nodes[id].local;
            }
            next = inside.or_else(|| self.after(id, root));
        }
        if are_all_plain {
            self.nodes.pick_up(root);
        }
    }

    /// The outermost Spatials in `root`, each with its `cframe`.
    pub(super) fn poses_before_reparenting(&self, root: InstanceId) -> Vec<(InstanceId, CFrame)> {
        let mut poses = Vec::new();
        let mut next = Some(root);
        while let Some(id) = next {
            let is_spatial = self.is_a(id, Class::Spatial);
            if is_spatial {
                poses.push((id, self.local_frame(id)));
            }
            next = self.nodes[id].first_child.filter(|_| !is_spatial).or_else(|| self.after(id, root));
        }
        poses
    }

    /// After a change of parent, attachments keep their `cframe` and the rest keep their place in the world.
    pub(super) fn restore_poses(&mut self, poses: Vec<(InstanceId, CFrame)>) {
        for (id, mut local) in poses {
            let parent = self.parent_frame(id);
            if self.class(id) == Class::Attachment {
                self.teleport(id, parent * local);
            } else if parent * local != self.world_frame(id) {
                local = parent.to_object_space(self.world_frame(id));
            }
            let node = &mut self.nodes[id];
            (node.local, node.local_is_known) = (local, true);
        }
    }
}
