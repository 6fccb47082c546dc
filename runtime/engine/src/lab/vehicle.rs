//! Finding a vehicle, telling what it is, and moving it.

use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{AeroForce, Part};
use skidpad_core::{Address, CFrame, Class, InstanceId, Tree, did_you_mean};

use crate::Engine;

/// Area times lift coefficient times air density, for each tonne.
const LEAST_WING: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Car,
    Boat,
    Plane,
    Aircraft,
    Helicopter,
    Bike,
    Tank,
}

impl Kind {
    pub const ALL: [Self; 7] =
        [Self::Car, Self::Boat, Self::Plane, Self::Aircraft, Self::Helicopter, Self::Bike, Self::Tank];

    /// What the Model that the seat is in says that it is, by a tag of the kind's name. Those controllers add one whose
    /// vehicles could not be told by their parts.
    pub fn tagged(tree: &Tree, seat: InstanceId) -> Option<Self> {
        const TAGS: [(&str, Kind); 4] = [
            ("Aircraft", Kind::Aircraft),
            ("Helicopter", Kind::Helicopter),
            ("Bike", Kind::Bike),
            ("Tank", Kind::Tank),
        ];
        let model = tree.ancestor_of_class(seat, Class::Model)?;
        TAGS.into_iter().find(|(tag, _)| tree.has_tag(model, tag)).map(|(_, kind)| kind)
    }
}

#[derive(Clone, Debug)]
pub enum Choice {
    TheOnlyOne,
    /// Its seat, or anything around that.
    Named(String),
    Seat(Address),
}

/// A wing lifts, is in air, and is not upright like a sail. A car's spoiler is too small to count.
pub fn has_wing(tree: &Tree, part: InstanceId) -> bool {
    let forces = tree
        .attachments(part)
        .flat_map(|attachment| tree.referrers(attachment).iter().map(move |&force| (attachment, force)));
    forces.filter(|&(_, force)| tree.class(force) == Class::AeroForce).any(|(attachment, wing)| {
        let density = tree.get(wing, AeroForce::airDensity);
        let lift = tree.get(wing, AeroForce::area) * tree.get(wing, AeroForce::liftCoefficient) * density;
        density < AeroForce::WATERY
            && lift > LEAST_WING * tree.mass(part)
            && tree.frame_in(part, attachment).up().y.abs() > 0.7
    })
}

/// The WheelConstraints on those parts, oldest first.
pub fn wheels_of(tree: &Tree, parts: impl Iterator<Item = InstanceId>) -> Vec<InstanceId> {
    let joints = parts.filter(|&part| tree.is_alive(part)).flat_map(|part| tree.joints_on(part));
    let mut wheels: Vec<_> = joints.filter(|&joint| tree.class(joint) == Class::WheelConstraint).collect();
    wheels.sort_by_key(|&wheel| tree.serial(wheel));
    wheels.dedup();
    wheels
}

pub fn name_of(tree: &Tree, seat: InstanceId) -> &str {
    tree.name(tree.ancestor_of_class(seat, Class::Model).unwrap_or(seat))
}

impl Choice {
    pub fn find(&self, tree: &Tree) -> Result<InstanceId, String> {
        let seats = || tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::VehicleSeat);
        let mut taken = FxHashSet::default();
        let is_first =
            |&seat: &InstanceId| (!taken.contains(&seat)).then(|| taken.extend(tree.assembly(seat))).is_some();
        let drivers = Vec::from_iter(seats().filter(is_first));
        let mut names =
            Vec::from_iter(indexmap::IndexSet::<_>::from_iter(drivers.iter().map(|&seat| name_of(tree, seat))));
        names.truncate(20);
        match (self, drivers.as_slice()) {
            (_, []) => Err("there is no vehicle: nothing in the world has a VehicleSeat".into()),
            (Self::TheOnlyOne, &[seat]) => Ok(seat),
            (Self::TheOnlyOne, _) => {
                Err(format!("there are {} vehicles; name one with --model: {}", drivers.len(), names.join(", ")))
            }
            (Self::Named(name), _) => {
                let is_named =
                    |&seat: &InstanceId| [seat].into_iter().chain(tree.ancestors(seat)).any(|id| tree.name(id) == name);
                seats().find(is_named).ok_or_else(|| {
                    format!("there is no vehicle \"{name}\", only {}{}", names.join(", "), did_you_mean(name, &names))
                })
            }
            (Self::Seat(address), _) => tree
                .at(address)
                .filter(|&seat| tree.class(seat) == Class::VehicleSeat && tree.in_world(seat))
                .ok_or_else(|| "a fresh start of the place does not build this vehicle".into()),
        }
    }
}

/// A car or a boat. It must be asked while it is still where the place put it.
pub fn kind_without_wings(engine: &Engine, seat: InstanceId) -> Kind {
    let parts = engine.tree().assembly(seat);
    let is_afloat =
        parts.iter().any(|&part| engine.read_live(part, Part::submerged).get().is_some_and(|share: f64| share > 0.0));
    engine.query(|tree, scene| {
        let forces =
            parts.iter().flat_map(|&part| tree.attachments(part)).flat_map(|attachment| tree.referrers(attachment));
        let has_keel = forces
            .filter(|&&force| tree.class(force) == Class::AeroForce)
            .any(|&force| tree.get(force, AeroForce::airDensity) >= AeroForce::WATERY);
        let from = tree.world_frame(seat).position;
        let is_over_water = scene.height_over_water(from).is_some_and(|height| {
            scene
                .raycast(from, Vec3::NEG_Y, height, &|part| !scene.is_loose(part) && scene.blocks_walkers(part))
                .is_none()
        });
        match wheels_of(tree, parts.iter().copied()).is_empty() {
            true if is_afloat || has_keel || is_over_water => Kind::Boat,
            false if is_afloat && has_keel => Kind::Boat,
            _ => Kind::Car,
        }
    })
}

/// A part's pose, velocity and spin.
pub type Motion = (CFrame, Vec3, Vec3);

/// The motion of each part of the seat's assembly, the seat's first.
pub fn motions(tree: &Tree, seat: InstanceId) -> Vec<Motion> {
    let motion = |part| (tree.world_frame(part), tree.get(part, Part::velocity), tree.get(part, Part::angularVelocity));
    tree.assembly(seat).into_iter().map(motion).collect()
}

/// Puts the seat at the first of `motions`, with its rider and the rest of its assembly. Those parts take the
/// other velocities if there is one for each, and else move with the seat.
pub fn relocate(engine: &mut Engine, seat: InstanceId, motions: &[Motion]) {
    let Some(&(goal, velocity, spin)) = motions.first() else { return };
    engine.edit(|tree| {
        let (parts, from) = (tree.assembly(seat), tree.world_frame(seat));
        let carried = Vec::from_iter(parts.iter().map(|&part| goal * from.to_object_space(tree.world_frame(part))));
        let fits = motions.len() == parts.len();
        tree.pivot_to(seat, goal);
        for (index, (&part, frame)) in parts.iter().zip(carried).enumerate() {
            if !tree.world_frame(part).is_close(frame) {
                tree.place(part, frame);
            }
            let (_, velocity, spin) = if fits {
                motions[index]
            } else {
                (frame, velocity + spin.cross(frame.position - goal.position), spin)
            };
            tree.put(part, Part::velocity, velocity);
            tree.put(part, Part::angularVelocity, spin);
        }
    });
}
