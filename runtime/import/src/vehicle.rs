//! Makes a vehicle of any Model: its parts become bodywork on a hidden chassis, with a seat, suspension and a controller.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3, vec3};
use skidpad_core::classes::{
    Collision, Constraint, MeshPart, Model, Part, SourceContainer, Spatial, VehicleSeat, WeldConstraint,
    WheelConstraint,
};
use skidpad_core::{CFrame, Class, InstanceId, Shape, Tree};

use crate::wheels::{Boxed, LOOKED_FOR, find_front, find_wheels};
use crate::{add, set};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Craft {
    Car,
    Bike,
    Boat,
    Plane,
}

/// What is usual for a kind.
struct Usual {
    script: &'static str,
    length: f32,
    /// Tonnes for each cubic metre of the box around it.
    density: f32,
    max_speed: f32,
    least_wheels: usize,
}

impl Craft {
    pub const ALL: [Self; 4] = [Self::Car, Self::Bike, Self::Boat, Self::Plane];

    fn usual(self) -> Usual {
        let (script, length, density, max_speed, least_wheels) = match self {
            Self::Car => ("Racer", 4.3, 0.1, 50.0, 3),
            Self::Bike => ("Bike", 2.1, 0.11, 45.0, 2),
            Self::Boat => ("Boat", 6.0, 0.07, 20.0, 0),
            Self::Plane => ("Aircraft", 8.0, 0.005, 66.0, 0),
        };
        Usual { script, length, density, max_speed, least_wheels }
    }
}

fn weld(tree: &mut Tree, part: InstanceId, to: InstanceId) -> Result<(), String> {
    let loose = [(Part::anchored, false), (Part::collides, false), (Part::massless, true)];
    loose.into_iter().for_each(|(flag, value)| set(tree, part, flag.id, value));
    add(
        tree,
        Class::WeldConstraint,
        part,
        "Weld",
        &[(WeldConstraint::part0.id, to.into()), (WeldConstraint::part1.id, part.into())],
    )
    .map(drop)
}

fn hidden_part(
    tree: &mut Tree,
    class: Class,
    model: InstanceId,
    name: &str,
    position: Vec3,
    size: Vec3,
) -> Result<InstanceId, String> {
    let pose = CFrame::at(position).into();
    let values = [
        (Part::size.id, size.into()),
        (Spatial::worldCframe, pose),
        (Part::anchored.id, false.into()),
        (Part::transparency.id, 1.0.into()),
    ];
    add(tree, class, model, name, &values)
}

/// Turns it to face -Z, scales it, and stands it on the origin. Returns its size.
fn square_up(tree: &mut Tree, model: InstanceId, parts: &[InstanceId], front: Vec3, scale: f32) -> Vec3 {
    let drawn = Vec::from_iter(parts.iter().copied().filter(|&part| tree.get(part, Part::transparency) < 1.0));
    let (middle, size) = tree.bounds(CFrame::IDENTITY, drawn.iter().copied());
    let change =
        CFrame::angles(0.0, front.x.atan2(-front.z), 0.0) * CFrame::at(Vec3::Y * size.y / 2.0 - middle.position);
    let poses = Vec::from_iter(parts.iter().map(|&part| change * tree.world_frame(part)));
    tree.place(model, CFrame::IDENTITY);
    parts.iter().zip(poses).for_each(|(&part, pose)| tree.place(part, pose));
    tree.spread(model, Vec3::ZERO, scale);
    for &part in parts {
        let size = tree.get(part, Part::size) * scale;
        set(tree, part, Part::size.id, size.max(Vec3::splat(1e-3)));
    }
    tree.bounds(CFrame::IDENTITY, drawn).1
}

/// Returns the part that rolls: itself if its own X is the axle, and else a hidden one that it is welded to.
fn roller(tree: &mut Tree, model: InstanceId, wheel: Boxed) -> Result<InstanceId, String> {
    let roller = if tree.world_frame(wheel.part).right().x.abs() > 0.999 {
        wheel.part
    } else {
        let name = format!("{} tread", tree.name(wheel.part));
        let tread = hidden_part(tree, Class::Part, model, &name, wheel.middle, wheel.size.with_z(wheel.size.y))?;
        weld(tree, wheel.part, tread).map(|()| tread)?
    };
    if tree.get(roller, Part::shape) != Shape::Ball {
        set(tree, roller, Part::shape.id, Shape::Cylinder);
    }
    set(tree, roller, MeshPart::collision.id, Collision::Box);
    set(tree, roller, Part::anchored.id, false);
    set(tree, roller, Part::collides.id, true);
    Ok(roller)
}

/// Three hidden wheels under a plane that has none of its own.
fn undercarriage(tree: &mut Tree, model: InstanceId, size: Vec3) -> Result<Vec<Boxed>, String> {
    let radius = 0.03 * size.z;
    let wheel = |(x, z): (f32, f32)| {
        let hub = vec3(x * size.z, radius, z * size.z);
        hidden_part(tree, Class::Part, model, "Wheel", hub, vec3(0.6, 2.0, 2.0) * radius)
            .map(|part| Boxed::of(tree, part))
    };
    [(0.0, -0.3), (-0.17, 0.02), (0.17, 0.02)].into_iter().map(wheel).collect()
}

/// It stays where it is, and comes to face -Z. Returns what was guessed. If it fails, nothing has changed.
pub fn make_vehicle(
    tree: &mut Tree,
    model: InstanceId,
    craft: Craft,
    length: Option<f32>,
    gravity: f32,
) -> Result<Vec<String>, String> {
    let (usual, mut notes) = (craft.usual(), Vec::new());
    let parts =
        Vec::from_iter(tree.descendants(model).filter(|&id| tree.is_a(id, Class::Part) && !tree.class(id).is_ground()));
    if tree.descendants(model).any(|id| tree.class(id) == Class::VehicleSeat || tree.is_a(id, Class::Constraint)) {
        return Err("it has a VehicleSeat or a joint already; give it a script with Add script".into());
    } else if parts.iter().all(|&part| tree.get(part, Part::transparency) >= 1.0) {
        return Err("it has no parts".into());
    }
    let wheels = if craft == Craft::Boat { Vec::new() } else { find_wheels(tree, &parts) };
    if wheels.len() < usual.least_wheels || wheels.len() == parts.len() {
        let (least, found) = (usual.least_wheels, wheels.len());
        return Err(format!(
            "it needs a body and {least} or more wheels that are parts of their own, and has {found}; looked for {LOOKED_FOR}"
        ));
    }
    let (home, whole) = tree.bounds(CFrame::IDENTITY, parts.iter().copied());
    let is_modelled = parts.iter().any(|&part| tree.class(part) == Class::MeshPart);
    // Wings are wider than a plane is long.
    let outline = if craft == Craft::Plane { Vec3::ONE } else { whole };
    let front = find_front(tree, &wheels, outline, if is_modelled { Vec3::Z } else { Vec3::NEG_Z });
    let own_length = whole.dot(front.abs());
    let length = length.unwrap_or_else(|| {
        if (0.45 * usual.length..6.0 * usual.length).contains(&own_length) {
            return own_length;
        }
        notes.push(format!("It was {own_length:.2} m long, and is now {} m.", usual.length));
        usual.length
    });
    set(tree, model, Model::primaryPart.id, None::<InstanceId>);
    let size = square_up(tree, model, &parts, front, length / own_length);
    let mut wheels = Vec::from_iter(wheels.iter().map(|wheel| Boxed::of(tree, wheel.part)));
    if craft == Craft::Plane && wheels.len() < 3 {
        notes.push("It has no wheels of its own, so it has been given three hidden ones.".into());
        wheels = undercarriage(tree, model, size)?;
    }

    let mass = usual.density * size.element_product();
    let ends = wheels
        .iter()
        .fold([f32::MAX, f32::MIN], |[low, high], wheel| [low.min(wheel.middle.z), high.max(wheel.middle.z)]);
    let (hub, between) =
        (wheels.first().map_or(0.0, |wheel| wheel.middle.y), wheels.first().map_or(0.0, |_| ends[0].midpoint(ends[1])));
    // The box that collides, and the centre of mass.
    let (body, centre) = match craft {
        Craft::Car => {
            (vec3(0.9 * size.x, (0.85 * size.y - hub).max(hub), 0.95 * size.z), vec3(0.0, hub + 0.07 * size.x, between))
        }
        Craft::Bike => (vec3(0.12, 0.18, 0.6) * size.z, vec3(0.0, hub + 0.12 * size.z, between)),
        Craft::Boat => (vec3(0.85 * size.x, (0.12 * size.z).min(0.6 * size.y), 0.9 * size.z), Vec3::Y * 0.03 * size.z),
        Craft::Plane => {
            let wheels_middle = wheels.iter().map(|wheel| wheel.middle.z).sum::<f32>() / wheels.len() as f32;
            (
                vec3(0.2, 0.14, 0.5) * size.z,
                vec3(0.0, hub + 0.08 * size.z, wheels_middle.lerp(2.0 * wheels_middle - between, 0.8)),
            )
        }
    };
    let middle = vec3(0.0, hub + body.y / 2.0, if craft == Craft::Plane { centre.z } else { 0.0 });
    let chassis = hidden_part(tree, Class::Part, model, "Chassis", middle, body)?;
    let mass = if craft == Craft::Boat { mass.min(0.35 * body.element_product()) } else { mass };
    set(tree, chassis, Part::mass, mass * (1.0 - 0.02 * wheels.len().min(20) as f32));
    set(tree, chassis, Part::centerOfMassOffset.id, centre - middle);
    set(tree, model, Model::primaryPart.id, chassis);

    let mut rollers = Vec::new();
    for &wheel in &wheels {
        let (roller, sag) = (roller(tree, model, wheel)?, 0.12 * wheel.size.y);
        set(tree, roller, Part::mass, 0.02 * mass);
        // The spring carries the body at the height that it was modelled at.
        let mount = add(
            tree,
            Class::Attachment,
            chassis,
            "Mount",
            &[(Spatial::worldCframe, CFrame::at(wheel.middle - Vec3::Y * sag).into())],
        )?;
        let axle =
            add(tree, Class::Attachment, roller, "Hub", &[(Spatial::worldCframe, CFrame::at(wheel.middle).into())])?;
        let steers = if craft == Craft::Plane {
            wheel.middle.x.abs() < 0.05 * size.z
        } else {
            wheel.middle.z < ends[0].lerp(ends[1], 0.2)
        };
        let values = [
            (Constraint::attachment0.id, mount.into()),
            (Constraint::attachment1.id, axle.into()),
            (WheelConstraint::steeringEnabled.id, steers.into()),
            (WheelConstraint::suspensionFrequency.id, ((gravity.abs().max(1.0) / sag).sqrt() / TAU).into()),
            (WheelConstraint::suspensionDamping.id, 0.5.into()),
            (WheelConstraint::lowerLimit.id, (-0.5 * sag).into()),
            (WheelConstraint::upperLimit.id, (2.5 * sag).into()),
        ];
        add(tree, Class::WheelConstraint, roller, "Axle", &values)?;
        rollers.push(roller);
    }
    for part in parts.into_iter().filter(|part| wheels.iter().all(|wheel| wheel.part != *part)) {
        let own = Boxed::of(tree, part);
        weld(tree, part, wheels.iter().position(|wheel| wheel.holds(own)).map_or(chassis, |index| rollers[index]))?;
    }
    // A seated character is 1.15 m tall.
    let height = match craft {
        Craft::Bike => hub + 0.22 * size.z,
        Craft::Boat => body.y,
        _ => (size.y - 1.3).clamp(0.6 * hub, hub + 0.1 * size.z),
    };
    let seat = hidden_part(tree, Class::VehicleSeat, model, "Seat", vec3(0.0, height, centre.z), vec3(0.4, 0.05, 0.4))?;
    set(tree, seat, VehicleSeat::maxSpeed.id, usual.max_speed);
    weld(tree, seat, chassis)?;
    let source = format!("@skidpad/{}", usual.script);
    add(tree, Class::Script, model, usual.script, &[(SourceContainer::source.id, source.as_str().into())])?;
    tree.pivot_to(model, CFrame::at(home.position - Vec3::Y * whole.y / 2.0) * tree.pivot(model));
    Ok(notes)
}
