//! rapier solves each direction of a joint as if the body turned about its own centre. The further the joint is
//! from that centre, the less each pass of the solver achieves, so such bodies get more passes.

use glam::Vec3;

use super::End;
use crate::world::World;

const MOST_PASSES: f32 = 100.0;
/// For each unit of leverage on a motor. They leave 5% of an error.
const MOTOR_PASSES: f32 = 3.0;
/// The leverage of an ordinary car's wheels, which need no more passes.
const USUAL_FOR_WHEELS: f32 = 10.0;

/// Gives a body `passes(leverage)` more, where leverage is its mass times `turn` squared over its inertia.
fn add_passes(world: &mut World, end: &End, turn: impl Fn(Vec3) -> Vec3, passes: impl Fn(f32) -> f32) {
    let body = &world.bodies[end.body];
    let own = body.mass_properties().local_mprops;
    let turn = own.principal_inertia_local_frame.inverse() * turn(own.local_com - end.frame.position);
    let passes = passes(own.mass() * (turn * turn).dot(own.inv_principal_inertia)).min(MOST_PASSES) as usize;
    if body.is_dynamic() && passes > body.additional_pgs_iterations() {
        world.bodies[end.body].set_additional_pgs_iterations(passes);
    }
}

/// Without this, a motor cannot move a long arm at its speed.
pub(super) fn help_motor(world: &mut World, ends: &[End; 2], is_hinge: bool) {
    for end in ends {
        let axis = end.frame.right();
        let turn = |arm: Vec3| if is_hinge { axis * arm.cross(axis).length() } else { arm.cross(axis) };
        add_passes(world, end, turn, |leverage| MOTOR_PASSES * leverage);
    }
}

/// Without this, a narrow body on a wide track creeps sideways when parked.
pub(super) fn help_chassis(world: &mut World, mount: &End) {
    add_passes(world, mount, |arm| arm.cross(mount.frame.up()), |leverage| 2.0 * (leverage - USUAL_FOR_WHEELS));
}
