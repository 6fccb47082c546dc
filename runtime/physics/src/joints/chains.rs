//! Light links between heavy bodies.
//!
//! The solver cannot pass a large force through a small mass. So the heavy bodies also get a hidden rope, as long as the
//! shortest way along the links, which takes the load whenever those are straight. For when they are not, the links get more
//! substeps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::{IndexMap, IndexSet};
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, RigidBodyHandle};
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::{Diagnostic, InstanceId, Tree};
use slotmap::{Key, SlotMap};

use super::tether::DISTANCE;
use super::{End, Kind};
use crate::bodies::{body_id, weigh};
use crate::effort::{Need, USUAL_SUBSTEPS};
use crate::{Physics, to_pose};

/// A link is this many times lighter than the heaviest body of its assembly, or more.
const LIGHT: f32 = 20.0;
/// A link that is lighter than its load over this is made that heavy.
const MOST_RATIO: f32 = 1000.0;
/// Of a chain's ends, each pair of which gets a rope.
const MOST_ENDS: usize = 8;
/// The rope's length over that of the links, so that the two do not fight.
const SLACK: f32 = 1.001;

slotmap::new_key_type! {
    struct ChainId;
}

struct HiddenRope {
    handle: ImpulseJointHandle,
    /// The joints on its way, and the length of the links between them.
    joints: Vec<InstanceId>,
    links_length: f32,
}

struct Chain {
    links: Vec<RigidBodyHandle>,
    joints: Vec<InstanceId>,
    ropes: Vec<HiddenRope>,
}

#[derive(Default)]
pub struct Chains {
    all: SlotMap<ChainId, Chain>,
    of_joint: FxHashMap<InstanceId, ChainId>,
    pub warning: Option<Diagnostic>,
    has_warned: bool,
}

/// The joints on each link.
type Links = IndexMap<RigidBodyHandle, Vec<InstanceId>, FxBuildHasher>;

impl Physics {
    /// Forgets the chain that a joint is in, if any.
    pub(super) fn unchain(&mut self, joint: InstanceId) {
        let Some(chain) = self.chains.of_joint.get(&joint).and_then(|&chain| self.chains.all.remove(chain)) else {
            return;
        };
        for joint in chain.joints {
            self.chains.of_joint.remove(&joint);
        }
        for rope in chain.ropes {
            self.world.impulse_joints.remove(rope.handle, true);
        }
        for link in chain.links {
            self.set_link(link, 0.0, 0);
        }
    }

    fn set_link(&mut self, handle: RigidBodyHandle, least_mass: f32, substeps: u8) {
        let Some(body) = self.world.bodies.get(handle).and_then(|rigid| self.bodies.get_mut(body_id(rigid))) else {
            return;
        };
        body.link_substeps = substeps;
        if body.extra.is_none() && !body.is_wheel {
            let own: f32 = self.world.bodies[handle]
                .colliders()
                .iter()
                .map(|&collider| self.world.colliders[collider].mass())
                .sum();
            self.world.bodies[handle].set_additional_mass((least_mass - own).max(0.0), true);
            weigh(&mut self.world, handle);
        }
        self.ask_for_substeps(handle, Need::Strain, usize::from(substeps).saturating_sub(USUAL_SUBSTEPS));
    }

    /// Follows a change to a joint's length.
    pub(super) fn measure_chain(&mut self, joint: InstanceId) {
        let Some(chain) = self.chains.of_joint.get(&joint).map(|&chain| &self.chains.all[chain]) else { return };
        for rope in &chain.ropes {
            let reach: f32 =
                rope.joints.iter().map(|id| self.joints.get(id).and_then(|joint| joint.reach).unwrap_or(1e9)).sum();
            if let Some(joint) = self.world.joint_mut(rope.handle) {
                joint.set_limits(DISTANCE, [0.0, (rope.links_length + reach) * SLACK + 1e-3]);
            }
        }
    }

    /// `joints` are all those of an assembly.
    pub(super) fn find_chains(&mut self, tree: &Tree, joints: &[InstanceId]) {
        for &joint in joints {
            self.unchain(joint);
        }
        let mass = |handle| if self.is_loose(handle) { self.own_mass(handle).0 } else { 0.0 };
        let ends = || joints.iter().flat_map(|id| self.joints[id].ends.map(|end| (*id, end.body)));
        let heaviest = ends().map(|(_, body)| mass(body)).fold(0.0, f32::max);
        let mut links = Links::default();
        for (joint, body) in
            ends().filter(|(id, body)| !matches!(self.joints[id].kind, Kind::Wheel(_)) && self.is_loose(*body))
        {
            if mass(body) * LIGHT <= heaviest {
                links.entry(body).or_default().push(joint);
            }
        }
        while let Some((start, own)) = links.pop() {
            let (mut chain, mut done) = (Links::from_iter([(start, own)]), 0);
            while let Some((_, joints)) = chain.get_index(done) {
                let next = Vec::from_iter(joints.iter().flat_map(|id| self.joints[id].ends.map(|end| end.body)));
                chain.extend(next.into_iter().filter_map(|body| links.swap_remove_entry(&body)));
                done += 1;
            }
            self.strengthen(tree, &chain);
        }
    }

    fn strengthen(&mut self, tree: &Tree, links: &Links) {
        let joints = Vec::from_iter(IndexSet::<_, FxBuildHasher>::from_iter(links.values().flatten().copied()));
        let outer =
            |id: &InstanceId| Some((*id, self.joints[id].ends.into_iter().find(|end| !links.contains_key(&end.body))?));
        let ends = Vec::from_iter(joints.iter().filter_map(outer));
        let held = IndexSet::<_, FxBuildHasher>::from_iter(ends.iter().map(|(_, end)| end.body));
        let mut masses = Vec::from_iter(
            held.into_iter().map(|body| if self.is_loose(body) { self.own_mass(body).0 } else { f32::MAX }),
        );
        masses.sort_by(|a, b| b.total_cmp(a));
        // The heaviest end is what the rest hang from.
        let Some(&load) = masses.iter().skip(1).find(|&&mass| mass < f32::MAX) else { return };
        let lightest = links.keys().map(|&link| (self.own_mass(link).0, link)).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((ratio, lightest)) =
            lightest.map(|(mass, link)| (load / mass, link)).filter(|(ratio, _)| *ratio >= LIGHT)
        else {
            return;
        };
        if ratio > 1.01 * MOST_RATIO && !std::mem::replace(&mut self.chains.has_warned, true) {
            let name = tree.full_name(self.bodies[body_id(&self.world.bodies[lightest])].parts[0].0);
            self.chains.warning = Some(Diagnostic::warning(format!(
                "{name} links a load of {ratio:.0} times its mass, so it is simulated with a thousandth of that load; make it heavier"
            )));
        }
        let mut ropes = Vec::new();
        for (index, &(first, from)) in ends.iter().enumerate().filter(|_| ends.len() <= MOST_ENDS) {
            for &(last, to) in &ends[index + 1..] {
                if from.body != to.body && (self.is_loose(from.body) || self.is_loose(to.body)) {
                    ropes.extend(self.tie(links, [first, last], [from, to]));
                }
            }
        }
        for &link in links.keys() {
            self.set_link(link, load / MOST_RATIO, (2.0 * ratio.min(MOST_RATIO).sqrt()) as u8);
        }
        let id =
            self.chains.all.insert(Chain { links: links.keys().copied().collect(), joints: joints.clone(), ropes });
        self.chains.of_joint.extend(joints.iter().map(|&joint| (joint, id)));
        self.measure_chain(joints[0]);
    }

    /// Finds the shortest way from one joint to another, by Dijkstra's method, and ties their outer ends.
    fn tie(&mut self, links: &Links, [first, last]: [InstanceId; 2], [from, to]: [End; 2]) -> Option<HiddenRope> {
        // For each joint reached, the one before it and the length of the link between them.
        let mut reached = FxHashMap::default();
        let mut queue = BinaryHeap::from([Reverse((0_u32, first, first, 0_u32))]);
        while let Some(Reverse((distance, id, before, link))) = queue.pop().filter(|_| !reached.contains_key(&last)) {
            let Some(reach) = self.joints[&id].reach.filter(|_| !reached.contains_key(&id)) else { continue };
            reached.insert(id, (before, f32::from_bits(link)));
            for end in self.joints[&id].ends {
                for &next in links.get(&end.body).into_iter().flatten().filter(|next| !reached.contains_key(next)) {
                    let its = self.joints[&next].ends.into_iter().find(|its| its.body == end.body)?;
                    let link = its.frame.position.distance(end.frame.position);
                    // Positive numbers are in the order of their bits.
                    queue.push(Reverse((
                        (f32::from_bits(distance) + reach + link).to_bits(),
                        next,
                        id,
                        link.to_bits(),
                    )));
                }
            }
        }
        reached.get(&last)?;
        let joints =
            Vec::from_iter(std::iter::successors(Some(last), |id| Some(reached[id].0).filter(|_| *id != first)));
        let rope = GenericJoint {
            local_frame1: to_pose(from.frame),
            local_frame2: to_pose(to.frame),
            coupled_axes: JointAxesMask::LIN_AXES,
            user_data: first.data().as_ffi().into(),
            ..Default::default()
        };
        let handle = self.world.impulse_joints.insert(from.body, to.body, rope, true);
        Some(HiddenRope { handle, links_length: joints.iter().map(|id| reached[id].1).sum(), joints })
    }
}
