//! Keeps a rapier joint for each active Constraint.

use rapier3d::prelude::{GenericJoint, ImpulseJoint, ImpulseJointHandle, RigidBodyHandle};
use skidpad_core::classes::Constraint;
use skidpad_core::{CFrame, InstanceId, MemberId, Tree, Value};
use slotmap::{Key, KeyData};

use crate::wheels::Wheel;
use crate::{Physics, to_frame, to_pose};

/// One side of a joint.
#[derive(Clone, Copy, PartialEq)]
pub struct End {
    pub part: InstanceId,
    pub body: RigidBodyHandle,
    /// The attachment's pose in the body.
    pub frame: CFrame,
}

pub struct Joint {
    pub handle: ImpulseJointHandle,
    pub ends: [End; 2],
    pub wheel: Wheel,
}

pub fn instance_of(joint: &ImpulseJoint) -> InstanceId {
    KeyData::from_ffi(joint.data.user_data as u64).into()
}

impl Physics {
    /// The ends of a joint that is enabled and in the world, between two bodies of which one is loose.
    fn ends_of(&mut self, tree: &Tree, id: InstanceId) -> Option<[End; 2]> {
        let ends = tree.in_world(id).then(|| tree.joint_ends(id)).flatten()?;
        ends.iter().find(|(_, part)| self.loose_body_of(*part).is_some())?;
        let [first, second] = ends.map(|(attachment, part)| {
            let body = self.ensure_body(tree, part)?;
            Some(End { part, body, frame: self.offset_of(part) * tree.frame_in(part, attachment) })
        });
        Some([first?, second?]).filter(|[first, second]| first.body != second.body)
    }

    /// Makes, moves or removes a joint to match the tree.
    pub(crate) fn rejoin(&mut self, tree: &Tree, id: InstanceId) {
        let ends = self.ends_of(tree, id);
        let old = self.joints.swap_remove(&id);
        if old.as_ref().map(|old| old.ends) != ends {
            let parts = old.iter().map(|old| old.ends).chain(ends).flatten().map(|end| end.part);
            self.reweigh.extend(parts);
        }
        let bodies = |ends: [End; 2]| ends.map(|end| end.body);
        let kept = old.as_ref().filter(|old| Some(bodies(old.ends)) == ends.map(bodies)).map(|old| old.handle);
        if let Some(old) = old.as_ref().filter(|_| kept.is_none()) {
            self.world.impulse_joints.remove(old.handle, true);
        }
        let Some(ends) = ends else { return };
        let handle = kept.unwrap_or_else(|| {
            let blank = GenericJoint { user_data: id.data().as_ffi().into(), ..Default::default() };
            self.world.impulse_joints.insert(ends[0].body, ends[1].body, blank, true)
        });
        if let Some(joint) = self.world.impulse_joints.get_mut(handle, false) {
            (joint.data.local_frame1, joint.data.local_frame2) = (to_pose(ends[0].frame), to_pose(ends[1].frame));
            joint.data.contacts_enabled = tree.get(id, Constraint::collideConnected);
        }
        self.joints.insert(id, Joint { handle, ends, wheel: old.map(|old| old.wheel).unwrap_or_default() });
        self.retune(tree, id);
    }

    /// Copies a joint's settings from the tree, and wakes its bodies.
    pub(crate) fn retune(&mut self, tree: &Tree, id: InstanceId) {
        let Some(joint) = self.joints.get_mut(&id) else { return };
        if let Some(rigid) = self.world.impulse_joints.get_mut(joint.handle, false) {
            joint.wheel.tune(tree, id, joint.ends[0].frame, &mut rigid.data);
        }
        joint.ends.iter().for_each(|end| self.world.wake_up(end.body, true));
    }

    /// Where the ends of a joint are in the world.
    pub(crate) fn end_frames(&self, joint: &Joint) -> [CFrame; 2] {
        joint.ends.map(|end| to_frame(self.world.bodies[end.body].position()) * end.frame)
    }

    /// A live property of a Constraint.
    pub fn read_joint(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value {
        self.sync(tree);
        match self.joints.get(&id) {
            joint if property == Constraint::active => joint.is_some().into(),
            joint => self.read_wheel(tree, joint, property),
        }
    }
}
