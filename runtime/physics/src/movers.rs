//! Held parts that scripts move. While one slides it is kinematic, so it carries and pushes what it touches.

use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{QueryFilter, RigidBodyType};
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, InstanceId, LONGEST_SLIDE, Tree};

use crate::bodies::show_motion;
use crate::lookahead::FAST_STEP;
use crate::shapes::{collider_frame, half_extent};
use crate::{DT, Physics, to_frame, to_pose};

/// After this many still ticks it is fixed again, and costs nothing.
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
            if let Some(handle) = self.body_of(part).map(|body| body.handle) {
                let body = &mut self.world.bodies[handle];
                body.set_vels(Default::default(), false);
                body.set_soft_ccd_prediction(0.0);
                if mover.still_ticks == REST_TICKS {
                    body.set_body_type(RigidBodyType::Fixed, false);
                }
            }
            mover.still_ticks < REST_TICKS
        });
        self.movers = movers;
    }

    /// A body that a contact wakes joins the solver a step late, by when a fast mover has passed.
    fn wake_near(&mut self, part: InstanceId, distance: f32) {
        let bounds = self.world.colliders[self.parts[part].collider].compute_aabb().loosened(distance);
        let near = self.world.intersect_aabb_conservative(bounds, QueryFilter::only_dynamic());
        for handle in near.filter_map(|(_, collider)| collider.parent()).collect::<Vec<_>>() {
            self.world.wake_up(handle, true);
        }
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
        let rate = if slides { 1.0 / DT } else { 0.0 };
        show_motion(tree, part, shift * rate, turn * rate);
        let Some(handle) = body else { return self.world.colliders[collider].set_position(to_pose(to)) };
        let body = &mut self.world.bodies[handle];
        body.set_body_type(RigidBodyType::KinematicVelocityBased, true);
        body.set_linvel((frame * body.local_center_of_mass() - body.center_of_mass()) * rate, true);
        body.set_angvel(turn * rate, true);
        body.set_soft_ccd_prediction(0.0);
        if !slides {
            body.set_position(to_pose(frame), true);
        } else if farthest > FAST_STEP {
            self.look_ahead(handle, farthest);
            self.wake_near(part, farthest);
        }
    }
}

/// The shift and the shortest turn, as a scaled axis, from one frame to another.
fn difference(from: CFrame, to: CFrame) -> (Vec3, Vec3) {
    let turn = to.rotation * from.rotation.conjugate();
    (to.position - from.position, (turn * turn.w.signum()).to_scaled_axis())
}
