//! Roblox's body movers and AlignOrientation, as loads.

use glam::{Mat3, Quat, Vec3};
use rapier3d::prelude::RigidBody;
use skidpad_core::classes::{
    AlignOrientation as Align, AlignmentMode, BodyAngularVelocity, BodyForce, BodyGyro, BodyThrust, BodyVelocity, Force,
};
use skidpad_core::{Class, InstanceId, Tree};

use crate::DT;

/// Stands for "no limit", and keeps products finite.
const LARGEST: f32 = 1e15;
/// The share of its error that the quickest closes in a step.
const QUICKEST: f32 = 0.5;

pub struct Push {
    pub force: Vec3,
    pub at: Vec3,
    pub torque: Vec3,
}

/// The torque that changes its spin by that much in a step.
fn torque_for(body: &RigidBody, change: Vec3) -> Vec3 {
    let own = &body.mass_properties().local_mprops;
    let axes = Mat3::from_quat(*body.rotation() * own.principal_inertia_local_frame);
    axes * (own.principal_inertia() * (axes.transpose() * change)) / DT
}

/// The short way round, in the world's axes.
fn turn_between(from: Quat, to: Quat) -> Vec3 {
    let turn = to * from.inverse();
    (turn * turn.w.signum()).to_scaled_axis()
}

fn within(load: Vec3, most: Vec3) -> Vec3 {
    let most = most.abs().min(Vec3::splat(LARGEST));
    load.clamp(-most, most)
}

fn align(tree: &Tree, id: InstanceId, body: &RigidBody, rotation: Quat) -> Option<Vec3> {
    let goal = match tree.get(id, Align::mode) {
        AlignmentMode::OneAttachment => tree.get(id, Align::cframe).rotation,
        AlignmentMode::TwoAttachment => tree.world_frame(tree.get(id, Force::attachment1)?).rotation,
    };
    let (is_rigid, axis) = (tree.get(id, Align::rigidityEnabled), rotation * Vec3::X);
    let [most, fastest, response] = [Align::maxTorque, Align::maxAngularVelocity, Align::responsiveness]
        .map(|limit| if is_rigid { LARGEST } else { tree.float(id, limit).min(LARGEST) });
    let (error, spin) = if tree.get(id, Align::primaryAxisOnly) {
        (Quat::from_rotation_arc(axis, goal * Vec3::X).to_scaled_axis(), body.angvel().reject_from_normalized(axis))
    } else {
        (turn_between(rotation, goal), body.angvel())
    };
    let wanted = (error * (response / 2.0).min(QUICKEST / DT)).clamp_length_max(fastest);
    Some(torque_for(body, (wanted - spin) * (2.0 * response * DT).min(1.0)).clamp_length_max(most))
}

/// `mount` is its attachment, or the part that it is in. `gravity` is a vector.
pub fn push_of(tree: &Tree, id: InstanceId, mount: InstanceId, body: &RigidBody, gravity: Vec3) -> Option<Push> {
    let (frame, still) =
        (tree.world_frame(mount), Push { force: Vec3::ZERO, at: body.center_of_mass(), torque: Vec3::ZERO });
    Some(match tree.class(id) {
        Class::BodyForce => Push { force: tree.get(id, BodyForce::force), ..still },
        Class::BodyThrust => Push {
            force: frame.rotation * tree.get(id, BodyThrust::force),
            at: frame * tree.get(id, BodyThrust::location),
            ..still
        },
        Class::BodyVelocity => {
            let needed = ((tree.get(id, BodyVelocity::velocity) - body.linvel()) / DT - gravity) * body.mass();
            Push { force: within(needed, tree.get(id, BodyVelocity::maxForce)), ..still }
        }
        Class::BodyAngularVelocity => {
            let needed = torque_for(body, tree.get(id, BodyAngularVelocity::angularVelocity) - body.angvel());
            Push { torque: within(needed, tree.get(id, BodyAngularVelocity::maxTorque)), ..still }
        }
        Class::BodyGyro => {
            let [pull, damping] = [BodyGyro::p, BodyGyro::d].map(|gain| tree.float(id, gain).min(LARGEST));
            let (error, spin) = (turn_between(frame.rotation, tree.get(id, BodyGyro::cframe).rotation), body.angvel());
            // Solved for the end of the step, since the usual gains would overshoot many times over.
            let change = (spin + error * (pull * DT)) / (1.0 + damping * DT + pull * DT * DT) - spin;
            let most = tree.get(id, BodyGyro::maxTorque);
            let change =
                frame.rotation * Vec3::select(most.cmpeq(Vec3::ZERO), Vec3::ZERO, frame.vector_to_object_space(change));
            Push {
                torque: frame.rotation * within(frame.vector_to_object_space(torque_for(body, change)), most),
                ..still
            }
        }
        Class::AlignOrientation => Push { torque: align(tree, id, body, frame.rotation).unwrap_or_default(), ..still },
        _ => return None,
    })
}
