//! Parts become colliders, and loose parts that are welded together become one rigid body.
//!
//! A part that is anchored, or welded to one that is, is *held*. It has only a collider, until a joint
//! or a script's move needs a body for it.

use glam::Vec3;
use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle,
    InteractionGroups, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};
use rustc_hash::FxHashSet;
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, Class, InstanceId, MemberId, Tree};
use slotmap::{Key, KeyData};
use smallvec::SmallVec;

use crate::effort::Effort;
use crate::extra_mass::ExtraMass;
use crate::landscape::GroundShape;
use crate::lookahead::Clearance;
use crate::shapes::{collider_frame, half_extent, label, modelled_shape, shape_of};
use crate::{Physics, Readout, to_pose};

/// Half the speed, in metres a second, under which a body may sleep. rapier's own would stop a slow drift.
pub const SLEEP_THRESHOLD: f32 = 0.01;
/// A loose part that reaches this far from its middle, in metres, may be carrying others.
const DECK_REACH: f32 = 2.0;
/// Densities outside these overflow a body's inertia or its inverse.
const DENSITIES: (f32, f32) = (1e-6, 1e9);

slotmap::new_key_type! {
    pub struct BodyId;
}

pub struct PartState {
    pub collider: ColliderHandle,
    pub body: Option<BodyId>,
    /// Its place in its body's `parts`.
    index: u32,
}

pub struct Body {
    pub handle: RigidBodyHandle,
    /// Each part with its pose in the body. The first is at the body's origin.
    pub parts: SmallVec<[(InstanceId, CFrame); 1]>,
    pub is_loose: bool,
    /// Whether any part is not `massless`. If none is, they all count.
    has_weight: bool,
    /// Where it was at the last look for trembling, unless it has slept since.
    pub last_seen: Option<CFrame>,
    /// It is the wheel of a WheelConstraint.
    pub is_wheel: bool,
    /// That constraint, if it has a Tyre. The body is then switched off, and its chassis carries it.
    pub carried_by: Option<InstanceId>,
    pub extra: Option<Box<ExtraMass>>,
    pub effort: Effort,
    /// What it needs as a light link of a chain.
    pub link_substeps: u8,
    pub clearance: Clearance,
}

pub fn body_id(body: &RigidBody) -> BodyId {
    KeyData::from_ffi(body.user_data as u64).into()
}

/// Works out a body's mass and inertia from its colliders.
pub fn weigh(world: &mut PhysicsWorld, handle: RigidBodyHandle) -> &mut RigidBody {
    let body = &mut world.bodies[handle];
    body.recompute_mass_properties_from_colliders(&world.colliders);
    // A cube or a ball has no gyroscopic torque to work out.
    let inertia = body.mass_properties().local_mprops.principal_inertia();
    body.enable_gyroscopic_forces(inertia.max_element() > inertia.min_element() * 1.00001);
    body
}

#[inline]
pub fn show_motion(tree: &mut Tree, part: InstanceId, velocity: Vec3, spin: Vec3) {
    tree.put_simulated(part, Part::velocity, velocity);
    tree.put_simulated(part, Part::angularVelocity, spin);
}

pub fn readout(property: MemberId) -> Option<Readout> {
    Some(match property {
        Part::assemblyMass => |physics, tree, id| physics.assembly_mass(tree, id).0.into(),
        Part::assemblyCenterOfMass => |physics, tree, id| physics.assembly_mass(tree, id).1.into(),
        _ => return None,
    })
}

/// In its collider's frame.
fn centre_of_mass_shift(tree: &Tree, part: InstanceId) -> Vec3 {
    match tree.get(part, Part::centerOfMassOffset) {
        Vec3::ZERO => Vec3::ZERO,
        offset => collider_frame(tree, part, CFrame::IDENTITY).vector_to_object_space(offset.clamp_length_max(1e4)),
    }
}

fn is_simulated(tree: &Tree, part: InstanceId) -> bool {
    tree.in_world(part) && tree.ancestor_of_class(part, Class::Character).is_none()
}

impl Physics {
    pub(crate) fn body_of(&self, part: InstanceId) -> Option<&Body> {
        Some(&self.bodies[self.parts.get(part)?.body?])
    }

    pub(crate) fn loose_body_of(&self, part: InstanceId) -> Option<&Body> {
        self.body_of(part).filter(|body| body.is_loose)
    }

    /// A part's pose in its body.
    pub(crate) fn offset_of(&self, part: InstanceId) -> CFrame {
        self.body_of(part).map_or(CFrame::IDENTITY, |body| body.parts[self.parts[part].index as usize].1)
    }

    /// Takes apart and builds again the weld group of each queued part.
    pub(crate) fn regroup(&mut self, tree: &mut Tree) {
        let mut parts = Vec::from_iter(std::mem::take(&mut self.pending.regroup));
        // First, since a new part may have taken the slot of a destroyed one.
        let mut settled = FxHashSet::default();
        for index in 0..parts.len() {
            let part = parts[index];
            if !is_simulated(tree, part) || self.loose_body_of(part).is_some() || self.pending.replace.contains(&part) {
                let siblings = self.remove(tree, part);
                settled.extend(siblings.iter().copied());
                parts.extend(siblings);
            }
        }
        let mut done = FxHashSet::<InstanceId>::default();
        // In each step rapier clears two lists as long as the highest slot that moves, so vehicles get the low ones.
        let (jointed, rest): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|&part| tree.is_alive(part) && tree.joints_on(part).next().is_some());
        for part in jointed.into_iter().chain(rest) {
            if !is_simulated(tree, part) || done.contains(&part) {
                continue;
            }
            let mut group = tree.weld_group(part);
            group.retain(|&part| is_simulated(tree, part));
            done.extend(group.iter().filter(|_| group.len() > 1 || settled.contains(&part)));
            let is_held = group.iter().any(|&part| tree.get(part, Part::anchored) || tree.class(part).is_ground());
            for &part in &group {
                if !is_held || self.loose_body_of(part).is_some() {
                    settled.extend(self.remove(tree, part));
                }
            }
            if is_held {
                for part in group {
                    self.hold(tree, part);
                    if settled.contains(&part) {
                        show_motion(tree, part, Vec3::ZERO, Vec3::ZERO);
                    }
                }
            } else {
                self.build_loose(tree, &group, &settled);
            }
        }
    }

    /// Removes a part, or its whole body. Returns the parts of a loose body.
    fn remove(&mut self, tree: &Tree, part: InstanceId) -> Vec<InstanceId> {
        let Some(state) = self.parts.remove(part) else { return Vec::new() };
        self.movers.swap_remove(&part);
        self.vehicles.note_vacated(&self.world.colliders[state.collider]);
        let Some(body) = state.body.and_then(|body| self.bodies.remove(body)) else {
            self.world.remove_collider(state.collider);
            return Vec::new();
        };
        let joints = self.world.impulse_joints.attached_joints(body.handle);
        self.pending.rejoin.extend(joints.map(|(.., joint)| crate::joints::instance_of(joint)));
        self.world.remove_body(body.handle);
        for &(part, _) in &body.parts {
            self.parts.remove(part);
            if tree.is_alive(part) {
                self.pending.rejoin.extend(tree.joints_on(part));
            }
        }
        body.parts.iter().map(|&(part, _)| part).filter(|_| body.is_loose).collect()
    }

    fn hold(&mut self, tree: &Tree, part: InstanceId) {
        if !self.parts.contains_key(part) {
            let collider = self.collider(tree, part, tree.world_frame(part), None);
            let collider = self.world.colliders.insert(collider);
            self.parts.insert(part, PartState { collider, body: None, index: 0 });
            self.pending.rejoin.extend(tree.joints_on(part));
            self.fresh.note(collider);
        }
    }

    /// The body of a part. A held part that has none gets one, where its collider is.
    pub(crate) fn ensure_body(&mut self, tree: &Tree, part: InstanceId) -> Option<RigidBodyHandle> {
        let state = self.parts.get(part)?;
        if state.body.is_none() {
            let placed = self.world.remove_collider(state.collider)?;
            let frame = crate::to_frame(placed.position()) * collider_frame(tree, part, CFrame::IDENTITY).inverse();
            self.build(tree, &[part], RigidBodyBuilder::fixed().pose(to_pose(frame)));
        }
        self.body_of(part).map(|body| body.handle)
    }

    /// `settled` are the parts that were already loose. A new part at rest takes on their motion.
    fn build_loose(&mut self, tree: &Tree, group: &[InstanceId], settled: &FxHashSet<InstanceId>) {
        let builder =
            if self.is_replica { RigidBodyBuilder::kinematic_velocity_based() } else { RigidBodyBuilder::dynamic() };
        // Without fast rotation, rapier caps a spin at 45° a step, and so a car at 30 m/s.
        let builder = builder.pose(to_pose(tree.world_frame(group[0]))).allow_fast_rotation(true);
        let handle = self.build(tree, group, builder);
        let PhysicsWorld { bodies, colliders, .. } = &mut *self.world;
        let body = &mut bodies[handle];
        body.activation_mut().normalized_linear_threshold = SLEEP_THRESHOLD;
        let (mut mass, mut momentum, mut spin) = (0.0, Vec3::ZERO, Vec3::ZERO);
        for &part in group {
            let motion = (tree.velocity_at(part, body.center_of_mass()), tree.get(part, Part::angularVelocity));
            if settled.contains(&part) || motion != (Vec3::ZERO, Vec3::ZERO) {
                let weight = colliders[self.parts[part].collider].mass().max(1e-9);
                (mass, momentum, spin) = (mass + weight, momentum + motion.0 * weight, spin + motion.1 * weight);
            }
        }
        if mass > 0.0 {
            body.set_linvel(momentum / mass, true);
            body.set_angvel(spin / mass, true);
        }
        self.pending.rejoin.extend(group.iter().flat_map(|&part| tree.joints_on(part)));
        self.stirred.push(handle);
    }

    fn build(&mut self, tree: &Tree, group: &[InstanceId], builder: RigidBodyBuilder) -> RigidBodyHandle {
        let origin = tree.world_frame(group[0]);
        let offset =
            |part| if part == group[0] { CFrame::IDENTITY } else { origin.to_object_space(tree.world_frame(part)) };
        let has_weight = group.iter().any(|&part| !tree.get(part, Part::massless));
        let id = self.bodies.insert_with_key(|id| Body {
            is_loose: !builder.body_type.is_fixed(),
            handle: self.world.bodies.insert(builder.user_data(id.data().as_ffi().into())),
            parts: group.iter().map(|&part| (part, offset(part))).collect(),
            has_weight,
            last_seen: Some(origin),
            is_wheel: false,
            carried_by: None,
            extra: None,
            effort: Effort::default(),
            link_substeps: 0,
            clearance: Clearance::default(),
        });
        let handle = self.bodies[id].handle;
        for (&part, index) in group.iter().zip(0..) {
            let collider = self.collider(tree, part, offset(part), Some(id));
            let collider = self.world.insert_collider(collider, Some(handle));
            self.parts.insert(part, PartState { collider, body: Some(id), index });
            self.fresh.note(collider);
        }
        weigh(&mut self.world, handle);
        handle
    }

    fn collider(&mut self, tree: &Tree, part: InstanceId, frame: CFrame, body: Option<BodyId>) -> Collider {
        let group = self.groups.number(tree.text(part, Part::collisionGroup));
        let (collides, touches) = (tree.get(part, Part::collides), tree.get(part, Part::canTouch));
        let body = body.map(|id| &self.bodies[id]);
        let is_massless = body.is_some_and(|body| body.has_weight) && tree.get(part, Part::massless);
        // rapier reuses a contact while both sides turn together by up to 11°, which makes a load creep off a
        // turning deck. A hook turns that off.
        let is_deck = body.is_some_and(|body| !body.is_loose || half_extent(tree, part).length() > DECK_REACH);
        let density = if is_massless { 0.0 } else { tree.float(part, Part::density).clamp(DENSITIES.0, DENSITIES.1) };
        // A server's puppets go on feeling what they touch.
        let may_be_a_puppet = !self.is_replica && body.is_some_and(|body| body.is_loose);
        let is_ground = tree.class(part).is_ground();
        if self.landscape.materials.find(tree.text(part, Part::material)).is_none() {
            self.unknown_materials.push(part);
        }
        let hooks = if is_ground {
            ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS
        } else if is_deck {
            ActiveHooks::FILTER_CONTACT_PAIRS
        } else {
            self.groups.hooks(group)
        };
        let plain =
            self.recent_shapes.of((tree.get(part, Part::shape), tree.get(part, Part::size)), || shape_of(tree, part));
        let shift = centre_of_mass_shift(tree, part);
        let builder = match modelled_shape(tree, &*self.meshes, part, body.is_some_and(|body| body.is_loose)) {
            _ if is_ground => ColliderBuilder::new(SharedShape::new(GroundShape(self.landscape.solid(part)))),
            None if shift == Vec3::ZERO => ColliderBuilder::new(plain).density(density),
            modelled => {
                let mut mass = plain.mass_properties(density);
                mass.local_com += shift;
                ColliderBuilder::new(modelled.unwrap_or(plain)).mass_properties(mass)
            }
        };
        builder
            .position(to_pose(collider_frame(tree, part, frame)))
            .friction(self.friction_of(tree, part))
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(tree.float(part, Part::elasticity))
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .sensor(!collides)
            .collision_groups(if collides || touches { InteractionGroups::all() } else { InteractionGroups::none() })
            .active_collision_types(if may_be_a_puppet { ActiveCollisionTypes::all() } else { Default::default() })
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(hooks)
            .user_data(label(part, group))
            .build()
    }

    /// Gives a part a new collider, in the same body.
    pub(crate) fn reshape(&mut self, tree: &Tree, part: InstanceId) {
        let Some(state) = self.parts.get(part) else { return };
        let (old, id, body) = (state.collider, state.body, self.body_of(part).map(|body| body.handle));
        let frame = if body.is_some() { self.offset_of(part) } else { tree.world_frame(part) };
        let collider = self.collider(tree, part, frame, id);
        let collider = self.world.insert_collider(collider, body);
        self.vehicles.note_vacated(&self.world.colliders[old]);
        self.world.remove_collider(old);
        self.parts[part].collider = collider;
        self.fresh.note(collider);
        if let Some(handle) = body {
            // The parts keep their velocities when the centre of mass shifts.
            let centre = self.world.bodies[handle].center_of_mass();
            let body = weigh(&mut self.world, handle);
            body.set_linvel(body.linvel() + body.angvel().cross(body.center_of_mass() - centre), true);
            self.reweigh.push(part);
            self.vehicles.stale.extend(self.body_of(part).and_then(|body| body.carried_by));
            self.stirred.push(handle);
        }
    }

    /// The mass of a part's assembly, and where it is centred.
    pub fn assembly_mass(&mut self, tree: &mut Tree, part: InstanceId) -> (f32, Vec3) {
        self.sync(tree);
        let origin = tree.world_frame(part).position;
        let (mut mass, mut moment) = (0.0, Vec3::ZERO);
        for part in if tree.is_alive(part) { tree.assembly(part) } else { vec![part] } {
            let own = match self.parts.get(part) {
                Some(state) => self.world.colliders[state.collider].mass_properties(),
                None => {
                    let mut mass = shape_of(tree, part).mass_properties(tree.float(part, Part::density));
                    mass.local_com += centre_of_mass_shift(tree, part);
                    mass
                }
            };
            mass += own.mass();
            moment += (collider_frame(tree, part, tree.world_frame(part)) * own.local_com - origin) * own.mass();
        }
        (mass, origin + moment / mass.max(f32::MIN_POSITIVE))
    }
}
