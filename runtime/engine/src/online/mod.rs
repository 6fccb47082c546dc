//! Multiplayer. The server's tree is copied to each client, and each driver simulates their own vehicle.

mod client;
mod clock;
mod cockpit;
mod requests;
mod server;
mod track;

use indexmap::IndexSet;
use skidpad_core::classes::{RunContext, Script, SourceContainer};
use skidpad_core::{Class, Flag, InstanceId, Motion, Tree};
use skidpad_net::protocol::Bodies;
use skidpad_physics::Physics;
use skidpad_script::{Files, resolve_source};

pub use client::Client;
pub use requests::{Push, Requests};
pub use server::{CLOSED as SERVER_CLOSED, Server};

type Ids = IndexSet<InstanceId, rustc_hash::FxBuildHasher>;

/// One part of each loose rigid body among `parts`, the heaviest first.
fn lead_parts(physics: &Physics, parts: &[InstanceId]) -> Vec<InstanceId> {
    let mut leads =
        Vec::from_iter(parts.iter().filter_map(|&part| physics.lead_part(part).filter(|(lead, _)| *lead == part)));
    leads.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    leads.into_iter().map(|(lead, _)| lead).collect()
}

/// The first in the world, and the rest relative to it.
fn motions(tree: &Tree, leads: &[InstanceId]) -> impl Iterator<Item = (InstanceId, Motion)> {
    let mut root = None::<Motion>;
    leads.iter().map(move |&id| match root {
        Some(root) => (id, root.relative(tree.motion(id))),
        None => (id, *root.insert(tree.motion(id))),
    })
}

fn pack(tree: &Tree, leads: &[InstanceId], number_of: impl Fn(InstanceId) -> Option<u64>) -> Option<Bodies> {
    let leads = Some(leads).filter(|leads| !leads.is_empty() && leads.iter().all(|&id| tree.in_world(id)))?;
    let mut bodies = Bodies::with_capacity(leads.len());
    for (id, motion) in motions(tree, leads) {
        bodies.push((number_of(id)?, motion.into()));
    }
    Some(bodies)
}

/// Nothing unless they are all parts or characters in the world.
fn unpack(tree: &Tree, bodies: &Bodies, instance: impl Fn(u64) -> Option<InstanceId>) -> Option<track::Sample> {
    let moves =
        |&id: &InstanceId| tree.in_world(id) && (tree.is_a(id, Class::Part) || tree.class(id) == Class::Character);
    let mut sample = Vec::with_capacity(bodies.len());
    for &(number, packed) in bodies {
        sample.push((instance(number).filter(moves)?, packed.into()));
    }
    (!sample.is_empty()).then_some(sample)
}

/// Whether it is a Script that the owner of its model runs too, given the `files` that a client may have.
fn is_owner_script(tree: &Tree, files: &dyn Files, id: InstanceId) -> bool {
    let has_file = || {
        let source = tree.text(id, SourceContainer::source);
        !source.is_empty() && resolve_source(files, source).and_then(|path| files.read(&path)).is_ok()
    };
    tree.class(id) == Class::Script && tree.get(id, Script::runContext) == RunContext::Owner && has_file()
}

/// Whether its frame is sent relative to what it is in.
fn rides(tree: &Tree, id: InstanceId) -> bool {
    !(tree.class(id) == Class::Character || tree.is_a(id, Class::Part))
        || tree.ancestor_of_class(id, Class::Character).is_some()
}

/// The part that a joint, force or attachment acts on, the seat of a Drivetrain, or a seat itself.
fn holder_of(tree: &Tree, id: InstanceId) -> Option<InstanceId> {
    match tree.class(id) {
        Class::Attachment => tree.holder(id),
        Class::Drivetrain => tree
            .descendants(tree.ancestor_of_class(id, Class::Model)?)
            .find(|&seat| tree.class(seat) == Class::VehicleSeat),
        class if class.is_a(Class::Constraint) => tree.joint_ends(id).map(|[(_, part), _]| part),
        class if class.is_a(Class::Force) => tree.holder(tree.get(id, skidpad_core::classes::Force::attachment0)?),
        class => class.is_a(Class::Part).then_some(id),
    }
}

/// Whether controllers write it in every tick.
fn is_control(property: skidpad_core::MemberId) -> bool {
    let is_setting = property
        .property()
        .is_some_and(|property| matches!(property.ty, skidpad_core::Type::Number(_) | skidpad_core::Type::Vector));
    let is_of_mechanism = property.class.is_a(Class::Constraint) || property.class.is_a(Class::Force);
    (is_setting && is_of_mechanism) || property.has(Flag::Control)
}
