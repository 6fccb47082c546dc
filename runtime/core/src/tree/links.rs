//! Which parts are fastened to which.

use rustc_hash::FxHashSet;

use super::{InstanceId, Tree};
use crate::classes::{Constraint, Motor6D, Part, Weld, WeldConstraint};
use crate::{CFrame, Class};

impl Tree {
    /// The part that an attachment is in.
    pub fn holder(&self, attachment: InstanceId) -> Option<InstanceId> {
        self.ancestor_of_class(attachment, Class::Part)
    }

    /// Whether a weld or joint counts for `part`: both are in the world, or neither is.
    fn is_beside(&self, link: InstanceId, part: InstanceId) -> bool {
        self.in_world(link) == self.in_world(part)
    }

    /// The two parts of an enabled weld.
    pub fn weld_parts(&self, weld: InstanceId) -> Option<[InstanceId; 2]> {
        let parts = [self.get(weld, WeldConstraint::part0)?, self.get(weld, WeldConstraint::part1)?];
        (self.get(weld, WeldConstraint::enabled) && parts.iter().all(|&part| self.is_beside(weld, part)))
            .then_some(parts)
    }

    /// Moves the parts on one side of a Weld to where its `c0` and `c1` want them: `part1`'s, unless that is anchored.
    pub fn snap_weld(&mut self, weld: InstanceId) {
        let Some(parts) =
            (self.in_world(weld) && self.is_a(weld, Class::Weld)).then(|| self.weld_parts(weld)).flatten()
        else {
            return;
        };
        let between = (self.class(weld) == Class::Motor6D).then(|| {
            CFrame::angles(0.0, 0.0, self.float(weld, Motor6D::currentAngle)) * self.get(weld, Motor6D::transform)
        });
        let offset =
            self.get(weld, Weld::c0) * between.unwrap_or(CFrame::IDENTITY) * self.get(weld, Weld::c1).inverse();
        let goals = [self.world_frame(parts[1]) * offset.inverse(), self.world_frame(parts[0]) * offset];
        if goals[1].is_close(self.world_frame(parts[1])) {
            return;
        }
        for end in [1, 0] {
            let side = flood(parts[end], |part| self.welded_to(part).filter(|&other| other != parts[1 - end]));
            if side.iter().all(|&part| !self.get(part, Part::anchored)) {
                let change = goals[end] * self.world_frame(parts[end]).inverse();
                let moved = Vec::from_iter(side.into_iter().map(|part| (part, change * self.world_frame(part))));
                return moved.into_iter().for_each(|(part, frame)| self.adopt_frame(part, frame));
            }
        }
    }

    /// The parts that one enabled weld joins to `part`.
    pub fn welded_to(&self, part: InstanceId) -> impl Iterator<Item = InstanceId> {
        let welds = self.referrers(part).iter().filter(|&&id| self.class(id).is_a(Class::WeldConstraint));
        welds.filter_map(|&weld| self.weld_parts(weld)).flatten().filter(move |&other| other != part)
    }

    /// The attachment and part at each end of an enabled joint.
    pub fn joint_ends(&self, joint: InstanceId) -> Option<[(InstanceId, InstanceId); 2]> {
        let end = |property| {
            let attachment = self.get(joint, property)?;
            self.holder(attachment).filter(|&part| self.is_beside(joint, part)).map(|part| (attachment, part))
        };
        self.get(joint, Constraint::enabled).then_some([end(Constraint::attachment0)?, end(Constraint::attachment1)?])
    }

    /// The attachments whose holder is `part`.
    pub fn attachments(&self, part: InstanceId) -> impl Iterator<Item = InstanceId> {
        let step = move |&id: &InstanceId| {
            let node = self.node(id);
            let enters = id == part || !node.class.is_a(Class::Part);
            node.first_child.filter(|_| enters).or_else(|| self.after(id, part))
        };
        std::iter::successors(Some(part), step).filter(|&id| self.class(id) == Class::Attachment)
    }

    /// The joints with an end on `part`, enabled or not.
    pub fn joints_on(&self, part: InstanceId) -> impl Iterator<Item = InstanceId> {
        let referrers = self.attachments(part).flat_map(|attachment| self.referrers(attachment)).copied();
        referrers.filter(|&id| self.class(id).is_a(Class::Constraint))
    }

    /// `part` and every part that enabled welds link to it.
    pub fn weld_group(&self, part: InstanceId) -> Vec<InstanceId> {
        flood(part, |part| self.welded_to(part))
    }

    /// `part` and every part that enabled welds and joints link to it.
    pub fn assembly(&self, part: InstanceId) -> Vec<InstanceId> {
        flood(part, |part| {
            let ends = self.joints_on(part).filter_map(|joint| self.joint_ends(joint)).flatten();
            self.welded_to(part).chain(ends.map(|(_, part)| part))
        })
    }

    /// The seat that a humanoid is in.
    pub fn seat_of(&self, humanoid: InstanceId) -> Option<InstanceId> {
        self.referrers(humanoid).iter().copied().find(|&id| self.is_a(id, Class::Seat))
    }
}

/// Everything that can be reached from `start`, nearest first.
fn flood<I: Iterator<Item = InstanceId>>(start: InstanceId, neighbours: impl Fn(InstanceId) -> I) -> Vec<InstanceId> {
    let (mut reached, mut seen) = (vec![start], FxHashSet::default());
    let mut done = 0;
    while let Some(&id) = reached.get(done) {
        reached.extend(neighbours(id).filter(|&other| other != start && seen.insert(other)));
        done += 1;
    }
    reached
}
