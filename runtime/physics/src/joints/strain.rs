//! Joints that the solver cannot keep up with. It watches them, and asks for as many substeps as they turn out to need.
//!
//! A joint that whirls its body round also costs that body a little speed in each substep, since the solver only takes away
//! what points out of the circle. That loss is known, so it is given back.

use glam::{Quat, Vec3};
use rapier3d::prelude::{ImpulseJoint, JointAxesMask, PhysicsWorld, RigidBodyHandle, SpringCoefficients};
use rustc_hash::FxBuildHasher;

use super::{Joint, Kind, end_frames, is_asleep};
use crate::bodies::body_id;
use crate::effort::{Islands, Need, USUAL_SUBSTEPS};
use crate::{DT, Physics};

/// How far a joint may come apart, as a share of the smaller body or of its own length, and in metres at least.
const GIVE: (f32, f32) = (0.005, 0.001);
/// Steps with little strain, after which it tries half as many substeps.
const CALM_STEPS: u32 = 45;
/// The most radians that a whirling body should turn in a substep.
const WHIRL_STEP: f32 = 0.02;
/// Radians in a step, between which a turn is seen as a whirl.
const WHIRLS: (f32, f32) = (0.05, 2.8);
/// The share of the loss that is given back to what is driven. The loss is known to about 5%.
const GIVEN_BACK: f32 = 0.94;
/// With extra substeps, the share of a joint's gap that is closed in a second.
const CORRECTION_RATE: f32 = 2000.0;
/// A part that spins needs no help on one with this many times its inertia.
const STEADY_MOUNT: f32 = 5.0;
/// Radians a second, from which a link between two sockets is thrashing.
const THRASHING: f32 = 25.0;

/// A loose body that has a joint other than a wheel's.
#[derive(Clone, Copy, Default)]
pub struct Watch {
    velocity: Vec3,
    acceleration: Vec3,
    /// Radians that its acceleration turned by in the last step.
    turn: f32,
    /// The substeps that its joints' strain has called for.
    substeps: f32,
    calm_steps: u32,
    /// Its kinetic energy and that of its height.
    energy: f32,
}

/// The energy of one island: what its whirling bodies are owed, and what it has lost.
#[derive(Default)]
struct Debt {
    boosts: Vec<(RigidBodyHandle, Vec3)>,
    thrashing: Vec<RigidBodyHandle>,
    /// The energy that those would add, and that the island has lost in the step.
    owed: f32,
    lost: f32,
    is_driven: bool,
}

pub type Watched = indexmap::IndexMap<RigidBodyHandle, Watch, FxBuildHasher>;

/// What one step has shown of a body's joints.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// The most that one has come apart, over what it may.
    strain: f32,
    /// Their impulses in the last substep.
    impulse: f32,
    /// Radians a second of a spin that its mount is too light to steady.
    loose_spin: f32,
    /// One of them locks an axis.
    is_pinned: bool,
    sockets: u8,
    /// A motor or a force may be adding to its energy.
    is_driven: bool,
}

fn energy_of(world: &PhysicsWorld, handle: RigidBodyHandle) -> f32 {
    let body = &world.bodies[handle];
    body.kinetic_energy() - body.mass() * world.gravity.dot(body.center_of_mass())
}

fn strain_of(world: &PhysicsWorld, joint: &Joint, solved: &ImpulseJoint) -> f32 {
    let ([first, second], locked) = (end_frames(world, &joint.ends), solved.data.locked_axes);
    let gap = second.position - first.position;
    let loose = joint.ends.iter().map(|end| &world.bodies[end.body]).filter(|body| body.is_dynamic());
    let size = 2.0 * loose.map(|body| body.mass_properties().max_extent()).fold(f32::MAX, f32::min);
    let (error, size) = match joint.reach {
        _ if locked.contains(JointAxesMask::LIN_AXES) => (gap.length(), size),
        _ if locked.contains(JointAxesMask::LIN_Y) => (gap.reject_from_normalized(first.right()).length(), size),
        Some(reach) => (gap.length() - reach, reach.max(size)),
        None => return 0.0,
    };
    error / (GIVE.0 * size).max(GIVE.1)
}

impl Physics {
    fn gather_evidence(&self) -> indexmap::IndexMap<RigidBodyHandle, Evidence, FxBuildHasher> {
        let (world, mut all) = (&*self.world, indexmap::IndexMap::<_, Evidence, _>::default());
        for joint in self.joints.values().filter(|joint| !joint.is_idle && !matches!(joint.kind, Kind::Wheel(_))) {
            let Some(solved) = world.impulse_joints.get(joint.handle).filter(|_| !is_asleep(world, &joint.ends)) else {
                continue;
            };
            let strain = strain_of(world, joint, solved);
            // Rods and springs are motors to rapier, and those lose nothing.
            let impulse = Vec3::new(solved.impulses[0], solved.impulses[1], solved.impulses[2]).length()
                + solved.data.limits[0].impulse.abs();
            for [handle, other] in [[0, 1], [1, 0]].map(|ends| ends.map(|end| joint.ends[end].body)) {
                let (body, mount) = (&world.bodies[handle], &world.bodies[other]);
                if !body.is_dynamic() {
                    continue;
                }
                let ease =
                    |body: &rapier3d::prelude::RigidBody| body.mass_properties().local_mprops.inv_principal_inertia;
                let is_unsteady =
                    mount.is_dynamic() && STEADY_MOUNT * ease(mount).max_element() > ease(body).min_element();
                let evidence = all.entry(handle).or_default();
                (evidence.strain, evidence.impulse) = (evidence.strain.max(strain), evidence.impulse + impulse);
                evidence.is_driven |=
                    !solved.data.motor_axes.is_empty() || body.user_force() + body.user_torque() != Vec3::ZERO;
                evidence.is_pinned |= !solved.data.locked_axes.is_empty();
                evidence.sockets =
                    evidence.sockets.saturating_add((solved.data.locked_axes == JointAxesMask::LIN_AXES).into());
                if is_unsteady && !solved.data.locked_axes.is_empty() {
                    evidence.loose_spin = body.angvel().length();
                }
            }
        }
        all
    }

    /// After the step, and before it is written back.
    pub(crate) fn watch_joints(&mut self) {
        let (mut before, mut islands, mut asks) = (std::mem::take(&mut self.watched), Islands::default(), Vec::new());
        let (mut debts, mut losses) = (std::collections::BTreeMap::<usize, Debt>::new(), Vec::new());
        for (handle, evidence) in self.gather_evidence() {
            if evidence.is_pinned {
                self.drain_wobble(handle, USUAL_SUBSTEPS + self.world.bodies[handle].additional_solver_iterations());
            }
            let body = &self.world.bodies[handle];
            let mut watch =
                before.swap_remove(&handle).unwrap_or(Watch { velocity: body.linvel(), ..Watch::default() });
            let (mass, floor) = (body.mass(), self.bodies.get(body_id(body)).map_or(0, |body| body.link_substeps));
            let energy = energy_of(&self.world, handle);
            losses.push((handle, std::mem::replace(&mut watch.energy, energy) - energy, evidence.is_driven));
            let whirl = watch.follow(body.linvel());
            let turn = whirl.map_or(0.0, |_| watch.turn).max(evidence.loose_spin * DT);
            let is_troubled = evidence.strain > 1.0 || watch.substeps > 0.0 || floor > 0;
            let mut wanted = USUAL_SUBSTEPS;
            if is_troubled || whirl.is_some() || turn > WHIRL_STEP * USUAL_SUBSTEPS as f32 {
                let island = islands.around(&self.world, handle);
                watch.ease(evidence.strain, turn / WHIRL_STEP, island.substeps);
                watch.substeps = watch.substeps.min(island.most_substeps as f32);
                wanted = (watch.substeps as usize).max(floor.into()).clamp(USUAL_SUBSTEPS, island.most_substeps);
                if evidence.sockets > 1 && body.angvel().length() > THRASHING {
                    debts.entry(island.number).or_default().thrashing.push(handle);
                }
                if let Some(orbit) = whirl {
                    // Only what the joints did counts, and not a turn that tyres or a script gave it.
                    let by_joints =
                        evidence.impulse * island.substeps as f32 / (DT * mass * watch.acceleration.length());
                    let boost = orbit * (by_joints.min(1.0) * watch.turn * watch.turn / (2 * island.substeps) as f32);
                    let debt = debts.entry(island.number).or_default();
                    debt.owed += mass * boost.dot(watch.velocity + boost / 2.0);
                    debt.boosts.push((handle, boost));
                }
            }
            asks.push((handle, wanted - USUAL_SUBSTEPS));
            self.watched.insert(handle, watch);
        }
        for (handle, lost, is_driven) in losses {
            if let Some(debt) = islands.known(handle).and_then(|island| debts.get_mut(&island.number)) {
                (debt.lost, debt.is_driven) = (debt.lost + lost, debt.is_driven || is_driven);
            }
        }
        debts.into_values().for_each(|debt| self.repay(debt));
        for (handle, watch) in before {
            // One that sleeps keeps what it has learnt, for when it wakes.
            match self.world.bodies.get(handle) {
                Some(body) if body.is_sleeping() => {}
                _ => asks.extend((watch.substeps > 0.0).then_some((handle, 0))),
            }
        }
        for (handle, extra) in asks {
            self.ask_for_substeps(handle, Need::Strain, extra);
        }
        self.pace_corrections();
    }

    /// A chain that snaps taut can set its links thrashing, which feeds itself. What it has gained is taken from those.
    fn calm(&mut self, debt: &Debt) {
        let energy: f32 = debt.thrashing.iter().map(|&link| self.world.bodies[link].kinetic_energy()).sum();
        let kept = (1.0 + debt.lost / energy).max(0.0).sqrt();
        for &link in debt.thrashing.iter().filter(|_| kept < 1.0 && !debt.is_driven) {
            let body = self.world.nudge(link);
            body.set_linvel(body.linvel() * kept, false);
            body.set_angvel(body.angvel() * kept, false);
            self.watched[&link].energy = energy_of(&self.world, link);
        }
    }

    /// What coasts gets back no more than it has lost.
    fn repay(&mut self, debt: Debt) {
        self.calm(&debt);
        let share = if debt.is_driven { GIVEN_BACK } else { (debt.lost / debt.owed.max(1e-20)).clamp(0.0, 1.1) };
        for (handle, boost) in debt.boosts {
            let watch = &mut self.watched[&handle];
            watch.velocity += boost * share;
            self.world.nudge(handle).set_linvel(watch.velocity, false);
            watch.energy = energy_of(&self.world, handle);
        }
    }

    /// rapier closes a joint's gap within one substep. In a very short one that takes a great speed, some of which stays.
    fn pace_corrections(&mut self) {
        for joint in self.joints.values().filter(|joint| !joint.is_idle && !matches!(joint.kind, Kind::Wheel(_))) {
            let has_extra = joint.ends.iter().any(|end| self.world.bodies[end.body].additional_solver_iterations() > 0);
            let mut softness = SpringCoefficients::joint_defaults();
            if has_extra {
                softness.damping_ratio = std::f32::consts::PI * softness.natural_frequency / CORRECTION_RATE;
            }
            if self.world.impulse_joints.get(joint.handle).is_some_and(|solved| solved.data.softness != softness) {
                self.world.joint_mut(joint.handle).into_iter().for_each(|solved| solved.softness = softness);
            }
        }
    }
}

impl Watch {
    /// Takes its new velocity. If it is going steadily round a circle, returns its velocity about the middle of that.
    fn follow(&mut self, velocity: Vec3) -> Option<Vec3> {
        let (last, last_turn, now) = (self.acceleration, self.turn, (velocity - self.velocity) / DT);
        let (axis, sine) = last.cross(now).normalize_and_length();
        (self.velocity, self.acceleration, self.turn) = (velocity, now, sine.atan2(last.dot(now)));
        let is_steady = (now.length() / last.length() - 1.0).abs() < 0.15 && (self.turn / last_turn - 1.0).abs() < 0.15;
        (is_steady && (WHIRLS.0..WHIRLS.1).contains(&self.turn) && now.length() > 1.0).then(|| {
            Quat::from_axis_angle(axis, self.turn / 2.0) * now.cross(axis) * (DT / (2.0 * (self.turn / 2.0).sin()))
        })
    }

    /// A joint's error falls with the square of the substeps. `whirl` is what its turning needs.
    fn ease(&mut self, strain: f32, whirl: f32, substeps: usize) {
        let is_calm = strain < 0.2 && whirl < self.substeps / 2.0;
        self.calm_steps = if is_calm { self.calm_steps + 1 } else { 0 };
        if strain > 1.0 {
            self.substeps = self.substeps.max(1.2 * substeps as f32 * strain.sqrt());
        } else if self.calm_steps == CALM_STEPS {
            self.calm_steps = 0;
            self.substeps = if self.substeps > (2 * USUAL_SUBSTEPS) as f32 { self.substeps / 2.0 } else { 0.0 };
        }
        self.substeps = self.substeps.max(whirl.ceil());
    }
}
