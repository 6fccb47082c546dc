//! Held parts that scripts move. While one slides it is kinematic, so it carries and pushes what it touches.

use glam::Vec3;
use rapier3d::prelude::RigidBodyType;
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, InstanceId, LONGEST_SLIDE, Tree};

use crate::motion::show_motion;
use crate::shapes::{collider_frame, half_extent};
use crate::{DT, Physics, to_frame, to_pose};

/// After this many still ticks it is fixed again, since rapier only stops fast parts at fixed ones.
const REST_TICKS: u32 = 30;

#[derive(Default)]
pub struct Mover {
    pub has_moved: bool,
    still_ticks: u32,
}

impl Physics {
    pub(crate) fn drive_movers(&mut self, tree: &mut Tree) {
        let mut movers = std::mem::take(&mut self.movers);
        movers.retain(|&part, mover| {
            if std::mem::take(&mut mover.has_moved) {
                mover.still_ticks = 0;
                self.move_held(tree, part);
                return true;
            }
            mover.still_ticks += 1;
            show_motion(tree, part, Vec3::ZERO, Vec3::ZERO);
            if let Some(handle) = self.body_of(part).map(|body| body.handle).filter(|_| mover.still_ticks == REST_TICKS)
            {
                self.world.bodies[handle].set_body_type(RigidBodyType::Fixed, false);
            }
            mover.still_ticks < REST_TICKS
        });
        self.movers = movers;
    }

    fn move_held(&mut self, tree: &mut Tree, part: InstanceId) {
        let (collider, frame) = (self.parts[part].collider, tree.world_frame(part));
        let to = collider_frame(tree, part, frame);
        let from = match self.body_of(part) {
            Some(body) => collider_frame(tree, part, to_frame(self.world.bodies[body.handle].position())),
            None => to_frame(self.world.colliders[collider].position()),
        };
        let (shift, turn) = difference(from, to);
        let farthest = shift.length() + turn.length() * half_extent(tree, part).length();
        let slides = farthest <= LONGEST_SLIDE + 1e-3;
        let matters = tree.get(part, Part::collides) && slides && farthest > 1e-6;
        let body = if matters { self.ensure_body(tree, part) } else { self.body_of(part).map(|body| body.handle) };
        match body.map(|handle| &mut self.world.bodies[handle]) {
            Some(body) if slides => {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true);
                body.set_next_kinematic_position(to_pose(frame));
            }
            Some(body) => body.set_position(to_pose(frame), true),
            None => self.world.colliders[collider].set_position(to_pose(to)),
        }
        let rate = if slides { 1.0 / DT } else { 0.0 };
        show_motion(tree, part, shift * rate, turn * rate);
    }
}

/// The shift and the shortest turn, as a scaled axis, from one frame to another.
fn difference(from: CFrame, to: CFrame) -> (Vec3, Vec3) {
    let turn = to.rotation * from.rotation.conjugate();
    (to.position - from.position, (turn * turn.w.signum()).to_scaled_axis())
}
