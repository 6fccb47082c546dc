//! How much of a vehicle's mass rests on each wheel.
//!
//! Every body that has wheels is a *chassis*. Other sprung bodies count as load on the nearest chassis.
//! A joint between two chassis, such as a trailer's hitch, passes weight from one to the other. Each chassis
//! must balance, and of the loads that balance them the most even ones are taken.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rapier3d::na::{DMatrix, DVector};
use rapier3d::prelude::RigidBodyHandle;
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::{Class, InstanceId, Tree};

use super::{Kind, end_frames, instance_of};
use crate::Physics;
use crate::bodies::{body_id, weigh};
use crate::effort::Need;

/// A wheel that balance would leave with no load still gets this share of an even one.
const LEAST_SHARE: f64 = 0.15;
/// How much more freely a hitch takes load than a wheel does.
const HITCH_FREEDOM: f64 = 1e3;
/// Longer trains are shared out evenly, since the solution takes cubic time.
const MOST_CHASSIS: usize = 64;

/// The least mass of a wheel, and the mass from which it is heavy, as shares of the mass that it carries.
const LIGHTEST_WHEEL: f32 = 1.0 / 30.0;
const HEAVY_WHEEL: f32 = 4.0;
const EXTRA_SUBSTEPS: usize = 12;

/// A place where weight leaves the chassis `from`, for the ground or for the chassis `to`.
struct Support {
    at: Vec2,
    from: usize,
    to: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Load {
    mass: f32,
    moment: Vec2,
}

impl Physics {
    pub(crate) fn share_sprung_mass(&mut self, tree: &Tree) {
        let mut seen = FxHashSet::default();
        for part in std::mem::take(&mut self.reweigh) {
            if let Some(start) = self.loose_body_of(part).map(|body| body.handle).filter(|&body| seen.insert(body)) {
                let joints = self.joints_around(start, &mut seen);
                self.find_chains(tree, &joints);
                for (wheel, mass) in self.wheel_loads(tree, &joints) {
                    if let Kind::Wheel(state) = &mut self.joints[&wheel].kind {
                        state.carried_mass = mass;
                    }
                    let [mount, hub] = self.joints[&wheel].ends;
                    self.vehicles.stale.insert(wheel);
                    if let Some(body) = self.bodies.get_mut(body_id(&self.world.bodies[hub.body])) {
                        body.is_wheel = true;
                    }
                    if self.tyred_wheel(wheel).is_none() {
                        super::wheel::fit_colliders(&mut self.world, hub.body);
                        self.steady_wheel(hub.body, mass);
                        super::leverage::help_chassis(&mut self.world, &mount);
                    }
                    self.retune(tree, wheel);
                }
            }
        }
    }

    /// The solver cannot pass a load through a body far lighter than it, nor a wheel's motion through a far
    /// lighter chassis. So a very light wheel is made heavier, and a very heavy one gets more substeps.
    fn steady_wheel(&mut self, handle: RigidBodyHandle, carried_mass: f32) {
        let colliders = self.world.bodies[handle].colliders();
        let own: f32 = colliders.iter().map(|&collider| self.world.colliders[collider].mass()).sum();
        self.world.bodies[handle].set_additional_mass((carried_mass * LIGHTEST_WHEEL - own).max(0.0), true);
        weigh(&mut self.world, handle);
        self.ask_for_substeps(
            handle,
            Need::HeavyWheel,
            if own > carried_mass * HEAVY_WHEEL { EXTRA_SUBSTEPS } else { 0 },
        );
    }

    pub(super) fn is_loose(&self, body: RigidBodyHandle) -> bool {
        self.bodies.get(body_id(&self.world.bodies[body])).is_some_and(|body| body.is_loose)
    }

    /// The joints of the assembly that `start` is in. Held bodies end it.
    fn joints_around(&self, start: RigidBodyHandle, seen: &mut FxHashSet<RigidBodyHandle>) -> Vec<InstanceId> {
        let (mut bodies, mut joints) = (vec![start], crate::sync::Queue::default());
        while let Some(body) = bodies.pop() {
            for (first, second, _, joint) in self.world.impulse_joints.attached_joints(body) {
                joints.insert(instance_of(joint));
                bodies.extend([first, second].into_iter().filter(|&other| self.is_loose(other) && seen.insert(other)));
            }
        }
        joints.into_iter().collect()
    }

    fn wheel_loads(&self, tree: &Tree, joints: &[InstanceId]) -> Vec<(InstanceId, f32)> {
        // A tow rope does not put the load on the springs.
        let bears_weight = |id: &InstanceId| tree.class(*id) != Class::RopeConstraint;
        let (wheels, links): (Vec<InstanceId>, Vec<InstanceId>) =
            joints.iter().filter(|id| bears_weight(id)).partition(|&&id| tree.class(id) == Class::WheelConstraint);
        let Some(first) = wheels.first() else { return Vec::new() };
        let plan = end_frames(&self.world, &self.joints[first].ends)[0];
        let flat = |point: Vec3| plan.point_to_object_space(point).xz();
        let bodies = |id: &InstanceId| self.joints[id].ends.map(|end| end.body);

        // Which chassis each sprung body rests on. A wheel, and what hangs from it, rests on none.
        let mut rests_on = FxHashMap::default();
        let mut queue = Vec::new();
        for [chassis, _] in wheels.iter().map(bodies) {
            rests_on.entry(chassis).or_insert_with(|| {
                queue.push(chassis);
                queue.len() - 1
            });
        }
        let mut loads = vec![Load::default(); queue.len()];
        let unsprung: FxHashSet<_> = wheels.iter().map(|wheel| bodies(wheel)[1]).collect();
        let mut done = 0;
        while let Some(&handle) = queue.get(done) {
            let ((mass, centre), chassis) = (self.own_mass(handle), rests_on[&handle]);
            done += 1;
            if !self.is_loose(handle) {
                continue;
            }
            loads[chassis].mass += mass;
            loads[chassis].moment += flat(centre) * mass;
            let attached = self
                .world
                .impulse_joints
                .attached_joints(handle)
                .filter(|(.., joint)| bears_weight(&instance_of(joint)));
            for other in attached.flat_map(|(first, second, ..)| [first, second]) {
                if !unsprung.contains(&other) && !rests_on.contains_key(&other) {
                    rests_on.insert(other, chassis);
                    queue.push(other);
                }
            }
        }

        let support = |id: &InstanceId, to| {
            Some(Support {
                at: flat(end_frames(&self.world, &self.joints[id].ends)[0].position),
                from: *rests_on.get(&bodies(id)[0])?,
                to,
            })
        };
        let hitches = links.iter().filter_map(|link| support(link, Some(*rests_on.get(&bodies(link)[1])?)));
        let supports = wheels
            .iter()
            .filter_map(|wheel| support(wheel, None))
            .chain(hitches.filter(|hitch| hitch.to != Some(hitch.from)));
        let shares = balance(&loads, &supports.collect::<Vec<_>>());
        // On an anchored mount, all that the spring moves is the wheel.
        let or_own_mass = |wheel: &InstanceId, share| match bodies(wheel) {
            [mount, _] if self.is_loose(mount) => share,
            [_, wheel] => self.own_mass(wheel).0,
        };
        wheels.iter().zip(shares).map(|(wheel, share)| (*wheel, or_own_mass(wheel, share))).collect()
    }
}

/// The load on each support that goes to the ground. Those come first in `supports`.
fn balance(loads: &[Load], supports: &[Support]) -> Vec<f32> {
    let wheels = supports.iter().filter(|support| support.to.is_none()).count();
    let total: f64 = loads.iter().map(|load| f64::from(load.mass)).sum();
    let even = total / wheels as f64;
    let solved = (loads.len() <= MOST_CHASSIS).then(|| solve(loads, supports)).flatten();
    let shares: Vec<_> =
        (0..wheels).map(|wheel| solved.as_ref().map_or(even, |solved| solved[wheel]).max(even * LEAST_SHARE)).collect();
    let scale = total / shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    shares.into_iter().map(|share| (share * scale) as f32).collect()
}

/// The least-norm loads for which each chassis has no net force, pitch or roll.
fn solve(loads: &[Load], supports: &[Support]) -> Option<DVector<f64>> {
    let freedom = |support: &Support| if support.to.is_some() { HITCH_FREEDOM } else { 1.0 };
    let mut effects = DMatrix::<f64>::zeros(3 * loads.len(), supports.len());
    for (column, support) in supports.iter().enumerate() {
        for (chassis, sign) in [(support.from, 1.0)].into_iter().chain(support.to.map(|to| (to, -1.0))) {
            let arm = support.at - loads[chassis].moment / loads[chassis].mass.max(f32::MIN_POSITIVE);
            for (row, effect) in [1.0, arm.x, arm.y].into_iter().enumerate() {
                effects[(3 * chassis + row, column)] = f64::from(effect) * sign * freedom(support);
            }
        }
    }
    let weights =
        DVector::from_iterator(3 * loads.len(), loads.iter().flat_map(|load| [f64::from(load.mass), 0.0, 0.0]));
    // The small diagonal lets go of a balance that the wheels cannot give, such as a bicycle's roll.
    let system = &effects * effects.transpose() + DMatrix::identity(weights.len(), weights.len()) * 1e-3;
    Some(effects.transpose() * system.cholesky()?.solve(&weights))
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn axle(z: f32, chassis: usize) -> [Support; 2] {
        [-1.0, 1.0].map(|x| Support { at: vec2(x, z), from: chassis, to: None })
    }

    fn load(mass: f32, z: f32) -> Load {
        Load { mass, moment: vec2(0.0, z) * mass }
    }

    fn assert_shares(shares: &[f32], expected: &[f32]) {
        assert_eq!(shares.len(), expected.len());
        assert!(shares.iter().zip(expected).all(|(share, expected)| (share - expected).abs() < 0.02), "{shares:?}");
    }

    #[test]
    fn the_heavy_end_carries_more() {
        let supports: Vec<_> = axle(-2.0, 0).into_iter().chain(axle(2.0, 0)).collect();
        assert_shares(&balance(&[load(8.0, 1.0)], &supports), &[1.0, 1.0, 3.0, 3.0]);
    }

    #[test]
    fn a_trailer_leans_on_its_hitch() {
        let hitch = Support { at: vec2(0.0, 2.0), from: 0, to: Some(1) };
        let supports: Vec<_> =
            [axle(-2.0, 0), axle(2.0, 0), axle(10.0, 1)].into_iter().flatten().chain([hitch]).collect();
        assert_shares(&balance(&[load(8.0, 0.0), load(16.0, 8.0)], &supports), &[2.0, 2.0, 4.0, 4.0, 6.0, 6.0]);
    }
}
