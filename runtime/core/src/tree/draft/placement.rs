//! Takes a draft's instances from where they were authored to where they are living.

use std::collections::VecDeque;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::survey::Seen;
use super::{Draft, OrderedMap};
use crate::classes::{Constraint, Part};
use crate::{CFrame, Class, InstanceId, Tree};

#[derive(Clone, Copy)]
struct Goal {
    frame: CFrame,
    /// Velocity and spin, when it does not keep its own.
    motion: Option<(Vec3, Vec3)>,
}

/// The part that others take their place from.
#[derive(Clone, Copy)]
struct Carrier {
    part: InstanceId,
    /// From authored poses to final ones.
    shift: CFrame,
}

struct Planner<'a> {
    draft: &'a Draft,
    tree: &'a Tree,
    authored_pose: &'a dyn Fn(InstanceId) -> Option<CFrame>,
    goals: OrderedMap<InstanceId, Goal>,
}

/// The move that takes `from` to `to`. It is exact when there is none.
fn shift_between(from: CFrame, to: CFrame) -> CFrame {
    if from == to { CFrame::IDENTITY } else { to * from.inverse() }
}

impl Draft {
    /// Returns everything that it gave a pose.
    pub(super) fn place(
        &self,
        tree: &mut Tree,
        authored_pose: &dyn Fn(InstanceId) -> Option<CFrame>,
    ) -> Vec<InstanceId> {
        // Moving a claimed part may have dragged these along.
        for (&id, seen) in self.survey.seen.iter().filter(|(id, _)| !self.has_made(**id)) {
            if tree.is_alive(id)
                && tree.class(id) != Class::Attachment
                && !self.new.edits.contains_key(&(id, super::Field::Pose))
            {
                tree.set_world_frame(id, seen.world);
            }
        }
        let own = self.new.made.keys().copied().filter(|&id| tree.is_alive(id) && tree.is_a(id, Class::Spatial));
        let (attachments, own): (Vec<_>, Vec<_>) = own.partition(|&id| tree.class(id) == Class::Attachment);
        let mut planner = Planner { draft: self, tree, authored_pose, goals: OrderedMap::default() };
        let mut planned = FxHashSet::default();
        for &part in own.iter().filter(|&&id| tree.is_a(id, Class::Part) && !tree.get(id, Part::anchored)) {
            if !planned.contains(&part) {
                let assembly = tree.assembly(part);
                planner.plan_assembly(&assembly);
                planned.extend(assembly);
            }
        }
        own.into_iter().for_each(|id| planner.aim(id, planner.settled(id), None));
        let goals = planner.goals;

        for (&id, goal) in &goals {
            tree.set_world_frame(id, goal.frame);
            if let Some((velocity, spin)) = goal.motion {
                tree.put_simulated(id, Part::velocity, velocity);
                tree.put_simulated(id, Part::angularVelocity, spin);
            }
        }
        for id in attachments {
            if let (Some(old), Some(seen)) = (self.old_made(id), self.survey.seen.get(&id))
                && old.pose.is_close(self.new.made[&id].pose)
            {
                tree.nodes[id].local = seen.local;
            }
        }
        let mut placed: Vec<_> = goals.keys().chain(self.survey.seen.keys()).copied().collect();
        placed.extend(self.new.made.keys().filter(|id| !goals.contains_key(*id)));
        placed.retain(|&id| tree.is_alive(id) && tree.is_a(id, Class::Spatial));
        placed.iter().for_each(|&id| tree.reconcile_frames(id));
        placed
    }
}

impl Planner<'_> {
    fn is_own(&self, id: InstanceId) -> bool {
        self.draft.has_made(id)
    }

    fn is_anchored(&self, id: InstanceId) -> bool {
        self.tree.is_a(id, Class::Part) && self.tree.get(id, Part::anchored)
    }

    /// For a claimed instance, where it was living and where the last version authored it.
    fn past(&self, id: InstanceId) -> Option<(&Seen, CFrame)> {
        Some((self.draft.survey.seen.get(&id)?, self.draft.old_made(id).filter(|_| self.is_own(id))?.pose))
    }

    /// Where it was living, if the edit did not move it. Anchoring a part puts it back where it was authored.
    fn unmoved(&self, id: InstanceId) -> Option<&Seen> {
        let (seen, old) = self.past(id)?;
        (old.is_close(self.tree.world_frame(id)) && !(seen.was_loose && self.is_anchored(id))).then_some(seen)
    }

    fn aim(&mut self, id: InstanceId, frame: CFrame, motion: Option<(Vec3, Vec3)>) {
        self.goals.entry(id).or_insert(Goal { frame, motion });
    }

    /// The final pose of something that no assembly carries. If it is new or moved, it follows its parent.
    fn settled(&self, id: InstanceId) -> CFrame {
        let drafted = self.tree.world_frame(id);
        match (self.goals.get(&id), self.unmoved(id), self.tree.ancestor_of_class(id, Class::Spatial)) {
            (Some(goal), ..) => goal.frame,
            _ if !self.is_own(id) => drafted,
            (_, Some(seen), _) if self.tree.class(id) != Class::Attachment => seen.world,
            (.., Some(parent)) => shift_between(self.tree.world_frame(parent), self.settled(parent)) * drafted,
            _ => drafted,
        }
    }

    /// The part that says most about where some parts are: one that was there before, anchored or heavy.
    fn lead(&self, parts: impl IntoIterator<Item = InstanceId>) -> Option<InstanceId> {
        let known = parts.into_iter().filter(|&id| self.is_anchored(id) || !self.is_own(id) || self.past(id).is_some());
        let rank = |id| (self.is_anchored(id), self.tree.mass(id));
        known.reduce(|best, next| if rank(next) > rank(best) { next } else { best })
    }

    fn plan_assembly(&mut self, assembly: &[InstanceId]) {
        let tree = self.tree;
        let (mut groups, mut group_of) = (Vec::new(), FxHashMap::default());
        for &part in assembly {
            if !group_of.contains_key(&part) {
                let group = tree.weld_group(part);
                group_of.extend(group.iter().map(|&member| (member, groups.len())));
                groups.push(group);
            }
        }
        // Joints start on the chassis, which tells it from a heavy wheel.
        let starts_on =
            |part, joint| tree.get(joint, Constraint::attachment0).and_then(|end| tree.holder(end)) == Some(part);
        let rank = |group: &Vec<InstanceId>| {
            let joints = group.iter().map(|&part| tree.joints_on(part).filter(|&joint| starts_on(part, joint)).count());
            let lead = self.lead(group.iter().copied())?;
            Some(((self.is_anchored(lead), joints.sum::<usize>(), tree.mass(lead)), lead))
        };
        let Some((_, lead)) =
            groups.iter().filter_map(rank).reduce(|best, next| if next.0 > best.0 { next } else { best })
        else {
            return;
        };
        if self.was_moved_whole(assembly, lead) {
            return self.put_at_rest(assembly, lead);
        }
        let mut reached = FxHashSet::from_iter([group_of[&lead]]);
        let mut queue = VecDeque::from([(group_of[&lead], None)]);
        while let Some((index, parent)) = queue.pop_front() {
            let carrier = self.plan_group(&groups[index], parent, lead);
            let joints = groups[index].iter().flat_map(|&part| tree.joints_on(part));
            for (_, part) in joints.filter_map(|joint| tree.joint_ends(joint)).flatten() {
                queue.extend(reached.insert(group_of[&part]).then_some((group_of[&part], Some(carrier))));
            }
        }
    }

    /// Whether every old part was moved, and either all alike or further than the assembly is wide.
    fn was_moved_whole(&self, assembly: &[InstanceId], lead: InstanceId) -> bool {
        let Some((_, old_lead)) = self.past(lead).filter(|_| !self.is_anchored(lead)) else { return false };
        if assembly.iter().any(|&part| self.unmoved(part).is_some()) {
            return false;
        }
        let new_lead = self.tree.world_frame(lead);
        let mut offsets = assembly.iter().filter_map(|&part| {
            Some((old_lead.to_object_space(self.past(part)?.1), new_lead.to_object_space(self.tree.world_frame(part))))
        });
        let width = self.tree.bounds(new_lead, assembly.iter().copied().filter(|&part| self.is_own(part))).1.length();
        old_lead.position.distance(new_lead.position) > width
            || offsets.all(|(old, new)| old.position.distance(new.position) < 1e-2)
    }

    fn put_at_rest(&mut self, assembly: &[InstanceId], lead: InstanceId) {
        let tree = self.tree;
        let shift = shift_between(self.draft.survey.seen[&lead].world, tree.world_frame(lead));
        for &part in assembly {
            let authored = |prop: crate::Prop<Vec3>| {
                let fields = &self.draft.new.made.get(&part)?.fields;
                super::field::value_in(fields, &super::Field::Slot(prop.slot))?.get()
            };
            let motion =
                (authored(Part::velocity).unwrap_or_default(), authored(Part::angularVelocity).unwrap_or_default());
            let frame = tree.world_frame(part);
            self.aim(part, if self.is_own(part) { frame } else { shift * frame }, Some(motion));
        }
    }

    /// Places one weld group, which hangs from `parent` by a joint unless it holds `lead`.
    fn plan_group(&mut self, group: &[InstanceId], parent: Option<Carrier>, lead: InstanceId) -> Carrier {
        let tree = self.tree;
        let seen = |id| self.draft.survey.seen.get(&id);
        let was_joined = |id| {
            let parent = parent.and_then(|parent| seen(parent.part));
            parent.is_none_or(|parent| seen(id).is_some_and(|own| own.assembly == parent.assembly))
        };
        let steady =
            group.iter().copied().filter(|&id| self.is_anchored(id) || (self.unmoved(id).is_some() && was_joined(id)));
        let others = || self.lead(group.iter().copied().filter(|&id| !self.is_own(id)));
        let steady =
            if self.is_own(lead) { self.lead(steady).or_else(others) } else { others().or_else(|| self.lead(steady)) };
        let is_only_shifted = |&id: &InstanceId| {
            let turned = |frame: CFrame| CFrame { position: Vec3::ZERO, ..frame };
            self.past(id).is_some_and(|(_, old)| turned(old).is_close(turned(tree.world_frame(id)))) && was_joined(id)
        };
        let (part, goal) = match (steady, parent) {
            (Some(part), _) => (part, self.settled(part)),
            (None, None) => (
                lead,
                self.past(lead).map_or(tree.world_frame(lead), |(seen, old)| {
                    seen.world * old.to_object_space(tree.world_frame(lead))
                }),
            ),
            // A wheel that moves keeps its spin, its steering and its suspension's travel.
            (None, Some(parent)) => match self
                .lead(group.iter().copied().filter(is_only_shifted))
                .and_then(|part| Some((part, self.past(part)?)))
            {
                Some((part, (seen, old))) => {
                    let step = parent.shift.rotation * (tree.world_frame(part).position - old.position);
                    (part, CFrame { position: seen.world.position + step, ..seen.world })
                }
                None => {
                    group.iter().for_each(|&member| self.carry(member, parent));
                    return parent;
                }
            },
        };
        let carrier = Carrier { part, shift: shift_between(tree.world_frame(part), goal) };
        let weld_group = seen(part).map(|seen| seen.weld_group);
        self.aim(part, goal, None);
        for &member in group {
            match self.unmoved(member) {
                Some(seen) if Some(seen.weld_group) == weld_group => self.aim(member, seen.world, None),
                _ => self.carry(member, carrier),
            }
        }
        carrier
    }

    /// Gives a part its authored place on `carrier`, and that place's motion.
    fn carry(&mut self, part: InstanceId, carrier: Carrier) {
        let tree = self.tree;
        if !self.is_own(part) || self.is_anchored(part) {
            return;
        }
        let (drafted, live) = (tree.world_frame(part), tree.world_frame(carrier.part));
        // A script that adds to another's vehicle may have measured from where that was built, or from where it is.
        let is_far_from = |built: &CFrame| {
            let reach = tree.get(carrier.part, Part::size).length() / 2.0;
            drafted.position.distance(live.position) > 2.0 * drafted.position.distance(built.position) + reach
        };
        let built = (self.authored_pose)(carrier.part).filter(|built| !self.is_own(carrier.part) && is_far_from(built));
        let frame = built.map_or(carrier.shift, |built| shift_between(built, live)) * drafted;
        let origin = self.draft.survey.seen.get(&carrier.part).map_or(live, |seen| seen.world).position;
        let spin = tree.get(carrier.part, Part::angularVelocity);
        let velocity = tree.get(carrier.part, Part::velocity) + spin.cross(frame.position - origin);
        self.aim(part, frame, Some((velocity, spin)).filter(|_| !self.is_anchored(carrier.part)));
    }
}
