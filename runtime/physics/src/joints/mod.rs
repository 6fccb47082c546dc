//! Keeps a rapier joint for each active Constraint.

mod axial;
mod chains;
mod footing;
mod leverage;
mod rewind;
mod rope;
mod sprung_mass;
mod strain;
mod tether;
mod turns;
mod wheel;

use rapier3d::prelude::{GenericJoint, ImpulseJoint, ImpulseJointHandle, PhysicsWorld, RigidBodyHandle};
use skidpad_core::classes::{
    Constraint, HingeConstraint, PrismaticConstraint, RodConstraint, RopeConstraint, SpringConstraint,
};
use skidpad_core::{CFrame, Class, InstanceId, MemberId, Prop, Tree};
use slotmap::{Key, KeyData};

use crate::{Physics, Readout, to_frame, to_pose};
use axial::Drive;
pub use chains::Chains;
pub use rewind::{Hold, Kept};
use rope::Rope;
pub use strain::Watched;
use turns::Turn;
use wheel::Wheel;
pub use wheel::WheelReadings;

/// A force, stiffness or gain that stands for "no limit" and still has a finite square.
const UNLIMITED: f32 = 1e15;

/// One side of a joint.
#[derive(Clone, Copy, PartialEq)]
pub struct End {
    pub part: InstanceId,
    pub body: RigidBodyHandle,
    /// The attachment's pose in the body.
    pub frame: CFrame,
}

pub struct Joint {
    handle: ImpulseJointHandle,
    ends: [End; 2],
    kind: Kind,
    /// It is between puppets or has a Tyre, and so rapier does not solve it.
    is_idle: bool,
    /// The furthest that it lets its ends part, if there is a limit.
    reach: Option<f32>,
    turn: Option<Turn>,
}

/// What a joint needs on each step, besides rapier's own joint.
enum Kind {
    Wheel(Wheel),
    /// A hinge or slider.
    Axial(Drive),
    /// A spring with a least length, which takes a second joint.
    Stopped(ImpulseJointHandle),
    /// A slider that also turns, which is the second joint's work.
    Cylindrical(ImpulseJointHandle, [Drive; 2]),
    Rope(Rope),
    Plain,
}

impl Kind {
    fn second_joint(&self) -> Option<ImpulseJointHandle> {
        match *self {
            Self::Wheel(Wheel { guide, .. }) => guide,
            Self::Stopped(second) | Self::Cylindrical(second, _) => Some(second),
            _ => None,
        }
    }
}

/// Reads one joint's properties.
#[derive(Clone, Copy)]
struct Settings<'a> {
    tree: &'a Tree,
    id: InstanceId,
}

impl Settings<'_> {
    fn number(self, property: Prop<f64>) -> f32 {
        self.tree.float(self.id, property).clamp(-UNLIMITED, UNLIMITED)
    }

    fn flag(self, property: Prop<bool>) -> bool {
        self.tree.get(self.id, property)
    }

    /// The lesser first, so that the order in which they are written does not matter.
    fn range(self, lower: Prop<f64>, upper: Prop<f64>) -> [f32; 2] {
        let (lower, upper) = (self.number(lower), self.number(upper));
        [lower.min(upper), lower.max(upper)]
    }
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

    /// Of an active joint.
    pub(crate) fn joint_ends(&self, id: InstanceId) -> Option<[End; 2]> {
        self.joints.get(&id).map(|joint| joint.ends)
    }

    /// Makes, moves or removes a joint to match the tree.
    pub(crate) fn rejoin(&mut self, tree: &Tree, id: InstanceId) {
        let ends = self.ends_of(tree, id);
        if self.joint_ends(id) != ends {
            self.unchain(id);
        }
        let old = self.joints.swap_remove(&id);
        if tree.is_a(id, Class::WheelConstraint) || old.as_ref().is_some_and(|old| matches!(old.kind, Kind::Wheel(_))) {
            self.vehicles.stale.insert(id);
        }
        if old.as_ref().map(|old| old.ends) != ends {
            let parts = old.iter().map(|old| old.ends).chain(ends).flatten().map(|end| end.part);
            self.reweigh.extend(parts);
        }
        let bodies = |ends: [End; 2]| ends.map(|end| end.body);
        let kept = old.as_ref().filter(|old| Some(bodies(old.ends)) == ends.map(bodies)).map(|old| old.handle);
        let is_new = old.is_none();
        let is_idle = kept.is_some() && old.as_ref().is_some_and(|old| old.is_idle);
        let turn = old.as_ref().and_then(|old| old.turn);
        let mut kind = if tree.is_a(id, Class::WheelConstraint) { Kind::Wheel(Wheel::default()) } else { Kind::Plain };
        if let Some(old) = old {
            match old.kind {
                Kind::Stopped(stop) => drop(self.world.impulse_joints.remove(stop, true)),
                Kind::Cylindrical(second, _) if kept.is_none() => drop(self.world.impulse_joints.remove(second, true)),
                other => kind = other,
            }
            if kept.is_none() {
                self.world.impulse_joints.remove(old.handle, true);
                if let Kind::Wheel(wheel) = &mut kind {
                    wheel.remove_guide(&mut self.world);
                }
            }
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
        self.joints.insert(id, Joint { handle, ends, kind, is_idle, reach: None, turn });
        self.retune(tree, id);
        if is_new && tree.is_a(id, Class::WheelConstraint) {
            self.check_wheel_is_held_once(tree, id, ends[1].part);
        }
    }

    fn check_wheel_is_held_once(&mut self, tree: &Tree, joint: InstanceId, wheel: InstanceId) {
        let holds_it = |&&other: &&InstanceId| {
            other != joint
                && tree.is_a(other, Class::WheelConstraint)
                && self.joint_ends(other).is_some_and(|ends| ends[1].part == wheel)
        };
        if let Some(&other) = tree.children(wheel).flat_map(|child| tree.referrers(child)).find(holds_it) {
            let [wheel, first, second] = [wheel, other, joint].map(|id| tree.full_name(id));
            self.warnings.push(skidpad_core::Diagnostic::warning(format!(
                "{wheel} has two WheelConstraints, {first} and {second}, which will fight; remove one"
            )));
        }
    }

    /// Copies a joint's settings from the tree, and wakes its bodies.
    pub(crate) fn retune(&mut self, tree: &Tree, id: InstanceId) {
        if self.retune_tyred(tree, id) {
            return;
        }
        let Some(Joint { handle, ends, kind, reach, turn, .. }) = self.joints.get_mut(&id) else { return };
        let Some(data) = self.world.joint_mut(*handle) else { return };
        let settings = Settings { tree, id };
        match (tree.class(id), &mut *kind) {
            (_, Kind::Wheel(wheel)) => wheel.tune(settings, &mut self.world, *handle, ends),
            (class @ (Class::HingeConstraint | Class::PrismaticConstraint), _) => {
                let is_hinge = class == Class::HingeConstraint;
                *kind = Kind::Axial(if is_hinge { axial::tune_hinge } else { axial::tune_slider }(settings, data));
                if !data.motor_axes.is_empty() {
                    leverage::help_motor(&mut self.world, ends, is_hinge);
                }
            }
            (Class::CylindricalConstraint, _) => {
                let (slide, mut spindle) = (axial::tune_slider(settings, data), *data);
                let spin = axial::tune_spindle(settings, data, &mut spindle, ends[0].frame);
                let joints = &mut self.world.impulse_joints;
                let second =
                    kind.second_joint().unwrap_or_else(|| joints.insert(ends[0].body, ends[1].body, spindle, true));
                self.world.joint_mut(second).into_iter().for_each(|joint| *joint = spindle);
                *kind = Kind::Cylindrical(second, [slide, spin]);
            }
            (Class::BallSocketConstraint, _) => axial::tune_ball_socket(settings, data),
            _ => {
                let stop = tether::tune(settings, data);
                if let Kind::Stopped(old) = std::mem::replace(kind, Kind::Plain) {
                    self.world.impulse_joints.remove(old, true);
                }
                if let Some(stop) = stop {
                    *kind = Kind::Stopped(self.world.impulse_joints.insert(ends[0].body, ends[1].body, stop, true));
                } else if let Some(rope) = tree.is_a(id, Class::RopeConstraint).then(|| Rope::of(settings)).flatten() {
                    *kind = Kind::Rope(rope);
                }
            }
        }
        for end in *ends {
            self.world.wake(end.body);
        }
        if let Some(joint) = self.world.impulse_joints.get(*handle).filter(|_| !matches!(kind, Kind::Wheel(_))) {
            *turn = Turn::of(&joint.data, turn.map_or_else(|| twist_of(&self.world, ends), |turn| turn.angle));
            *reach = reach_of(&joint.data, tree.class(id));
            self.measure_chain(id);
        }
    }

    /// After the step, and before it is written back.
    pub(crate) fn finish_joints(&mut self, tree: &mut Tree) {
        if self.joints.len() == self.wheel_count && self.watched.is_empty() {
            return;
        }
        for (&id, joint) in &self.joints {
            // On a client, the server says how long the ropes of others are.
            if let Kind::Rope(rope) = &joint.kind
                && !(self.is_replica && joint.is_idle)
            {
                rope.bounce(&mut self.world, &joint.ends);
                rope.reel(&self.world, &joint.ends, tree, id);
            }
        }
        self.watch_joints();
    }

    /// Steers wheels, runs servos and aims springs' stops, for the coming step.
    pub(crate) fn drive_joints(&mut self) {
        let may_have_puppets = self.is_replica || !self.puppets.is_empty();
        (self.wheel_count, self.has_stateful_joints) = (0, false);
        for Joint { handle, ends, kind, is_idle, turn, .. } in self.joints.values_mut() {
            let is_carried = matches!(kind, Kind::Wheel(Wheel { is_carried: true, .. }));
            let should_idle =
                is_carried || (may_have_puppets && !ends.iter().any(|end| self.world.bodies[end.body].is_dynamic()));
            if std::mem::replace(is_idle, should_idle) != should_idle {
                for handle in [*handle].into_iter().chain(kind.second_joint()) {
                    if let Some(joint) = self.world.joint_mut(handle) {
                        joint.set_enabled(!should_idle);
                    }
                }
                ends.iter().for_each(|end| self.world.wake(end.body));
            }
            self.wheel_count += usize::from(matches!(kind, Kind::Wheel(_)));
            self.has_stateful_joints |= turn.is_some() || (matches!(kind, Kind::Wheel(_)) && !is_carried);
            if let Some(turn) = turn {
                let twist = twist_of(&self.world, ends);
                self.world.joint_mut(*handle).into_iter().for_each(|joint| turn.follow(twist, joint));
            }
            match kind {
                _ if is_carried => {}
                Kind::Wheel(wheel) => wheel.drive(&mut self.world, *handle, ends),
                Kind::Axial(drive) => drive.run(&mut self.world, *handle, ends, turn.map(|turn| turn.angle)),
                Kind::Cylindrical(_, drives) => {
                    drives.iter().for_each(|drive| drive.run(&mut self.world, *handle, ends, None))
                }
                Kind::Rope(rope) => rope.pull(&mut self.world, *handle, ends),
                Kind::Stopped(stop) => tether::aim_stop(&mut self.world, *stop, ends),
                Kind::Plain => {}
            }
        }
    }
}

pub fn readout(property: MemberId) -> Option<Readout> {
    Some(match property {
        Constraint::active => |physics, _, id| physics.joints.contains_key(&id).into(),
        HingeConstraint::currentAngle => |physics, tree, id| {
            let (twist, turn) = (axial::twist(offset(tree, id)), physics.joints.get(&id).and_then(|joint| joint.turn));
            // Just past a limit of 180°, it has not jumped to the other end.
            let followed = turn.map(|turn| turn.angle + skidpad_core::wrap_angle(twist - turn.angle));
            followed.unwrap_or(twist).to_degrees().clamp(-180.0, 180.0).into()
        },
        PrismaticConstraint::currentPosition => |_, tree, id| offset(tree, id).position.x.into(),
        RopeConstraint::currentDistance | RodConstraint::currentDistance | SpringConstraint::currentLength => {
            |_, tree, id| offset(tree, id).position.length().into()
        }
        _ => return wheel::readout(property),
    })
}

/// The second attachment as the first sees it. It is from the tree, so it is also known while the joint is disabled.
fn offset(tree: &Tree, joint: InstanceId) -> CFrame {
    let frame = |end: Prop<Option<InstanceId>>| tree.get(joint, end).map(|attachment| tree.world_frame(attachment));
    let ends = frame(Constraint::attachment0).zip(frame(Constraint::attachment1));
    ends.map_or(CFrame::IDENTITY, |(first, second)| first.to_object_space(second))
}

/// Where the ends of a joint are in the world.
fn end_frames(world: &PhysicsWorld, ends: &[End; 2]) -> [CFrame; 2] {
    ends.map(|end| to_frame(world.bodies[end.body].position()) * end.frame)
}

fn twist_of(world: &PhysicsWorld, ends: &[End; 2]) -> f32 {
    let [first, second] = end_frames(world, ends);
    axial::twist(first.to_object_space(second))
}

fn reach_of(joint: &GenericJoint, class: Class) -> Option<f32> {
    match class {
        Class::HingeConstraint | Class::BallSocketConstraint => Some(0.0),
        Class::RopeConstraint | Class::SpringConstraint => joint.limits(tether::DISTANCE).map(|limits| limits.max),
        Class::RodConstraint => joint.motor(tether::DISTANCE).map(|motor| motor.target_pos),
        _ => None,
    }
}

fn is_asleep(world: &PhysicsWorld, ends: &[End; 2]) -> bool {
    ends.iter().map(|end| &world.bodies[end.body]).all(|body| body.is_sleeping() || body.is_fixed())
}
