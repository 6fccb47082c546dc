//! A Roblox instance's properties, written as a script in Roblox's spelling would write them.

use glam::{Mat3, Vec2, Vec3};
use rbx_dom_weak::types::{self as rbx, PhysicalProperties, Ref, Variant};
use rbx_dom_weak::{Instance, ustr};
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Part, Spatial};
use skidpad_core::roblox::{ALIASES, Enum, EnumItem, MATERIALS, VIEWS, pascal_case, physics_of};
use skidpad_core::{CFrame, Class, Color, InstanceId, Property, Tree, Type, UDim2, Value};

use crate::set;

/// Those that say again what another does, or that mean something else here.
#[rustfmt::skip]
const LEFT_OUT: [&str; 14] = [
    "Source", "BrickColor", "Orientation", "Axis", "WorldAxis", "WorldPosition", "WorldCFrame", "WorldOrientation", "Font", "RunContext",
    "Elasticity", "Friction", "CollisionGroup", "SpreadAngle",
];

pub fn text_of(value: &Variant) -> Option<&str> {
    match value {
        Variant::String(text) => Some(text),
        Variant::BinaryString(bytes) => str::from_utf8(bytes.as_ref()).ok(),
        Variant::ContentId(id) => Some(id.as_str()),
        Variant::Content(content) => content.as_uri(),
        _ => None,
    }
}

fn vector(rbx::Vector3 { x, y, z }: rbx::Vector3) -> Vec3 {
    Vec3::new(x, y, z)
}

fn frame(rbx::CFrame { position, orientation: rows }: rbx::CFrame) -> CFrame {
    let matrix = Mat3::from_cols(vector(rows.x), vector(rows.y), vector(rows.z)).transpose();
    CFrame::new(vector(position), glam::Quat::from_mat3(&matrix).normalize())
}

fn color(rbx::Color3 { r, g, b }: rbx::Color3) -> Value {
    Color::rgb(r, g, b).into()
}

fn plain(value: &Variant) -> Option<Value> {
    Some(match value {
        Variant::Bool(flag) => (*flag).into(),
        Variant::Float32(number) => number.to_string().parse::<f64>().ok()?.into(),
        Variant::Float64(number) => (*number).into(),
        Variant::Int32(number) => f64::from(*number).into(),
        Variant::Int64(number) => (*number as f64).into(),
        Variant::Vector3(own) => vector(*own).into(),
        Variant::Vector2(own) => Vec2::new(own.x, own.y).into(),
        Variant::CFrame(own) => frame(*own).into(),
        Variant::Color3(own) => color(*own),
        Variant::Color3uint8(own) => color((*own).into()),
        Variant::UDim(own) => Vec2::new(own.scale, own.offset as f32).into(),
        Variant::UDim2(own) => {
            UDim2::from_array([own.x.scale, own.x.offset as f32, own.y.scale, own.y.offset as f32]).into()
        }
        Variant::NumberRange(own) => Value::list([own.min, own.max]),
        Variant::NumberSequence(own) => Value::list([own.keypoints.first()?.value, own.keypoints.last()?.value]),
        Variant::ColorSequence(own) => {
            Value::list([color(own.keypoints.first()?.color), color(own.keypoints.last()?.color)])
        }
        Variant::PhysicalProperties(PhysicalProperties::Custom(own)) => {
            Value::list([own.density(), own.friction(), own.elasticity()])
        }
        other => text_of(other).filter(|text| !text.starts_with("rbxasset") && !text.contains("roblox.com/"))?.into(),
    })
}

/// The value as a property of that name and type takes it.
fn value_for(value: &Variant, name: &str, ty: &Type) -> Option<Value> {
    let Variant::Enum(number) = value else { return plain(value) };
    let own = if let Type::Choice(words) = ty { Enum::of_words(words) } else { None };
    let family = Enum::named(name).or(own)?;
    EnumItem::all(family).find(|item| u32::from(item.value()) == number.to_u32()).map(|item| item.name().into())
}

fn property_named(class: Class, name: &str) -> Option<&'static Property> {
    let alias = ALIASES.iter().rfind(|(own, alias, _)| class.is_a(*own) && *alias == name);
    alias.map_or_else(|| class.properties().find(|own| pascal_case(own.name) == name), |(.., member)| member.property())
}

fn write(tree: &mut Tree, id: InstanceId, name: &str, value: &Variant) -> Option<()> {
    let class = tree.class(id);
    let writes = match VIEWS.iter().rfind(|view| class.is_a(view.class) && view.name == name) {
        Some(view) => view.writes(&value_for(value, name, &view.ty)?, |source| tree.read(id, source))?,
        None => property_named(class, name).and_then(|own| Some(vec![(own, value_for(value, name, &own.ty)?)]))?,
    };
    writes.into_iter().for_each(|(property, value)| set(tree, id, property.id, value));
    Some(())
}

/// All but references. Anything that Skidpad has no place for, or would refuse, is passed over.
pub fn copy(tree: &mut Tree, id: InstanceId, source: &Instance) {
    let is_spatial = tree.is_a(id, Class::Spatial);
    if tree.is_a(id, Class::Part) {
        let number =
            if let Some(Variant::Enum(own)) = source.properties.get(&ustr("Material")) { own.to_u32() } else { 0 };
        let [density, friction] =
            physics_of(MATERIALS.iter().find(|(_, own)| u32::from(*own) == number).map_or("", |(name, _)| name));
        set(tree, id, Part::density.id, density);
        set(tree, id, Part::friction.id, friction);
        set(tree, id, Part::anchored.id, false);
    }
    for (name, value) in &source.properties {
        match value {
            Variant::Tags(tags) => tags.iter().for_each(|tag| drop(tree.set_tag(id, tag.into(), true))),
            Variant::Attributes(all) => {
                let usable =
                    all.iter().filter_map(|(name, value)| Some((name, Type::Plain.check(plain(value)?, tree).ok()?)));
                Vec::from_iter(usable)
                    .into_iter()
                    .for_each(|(name, value)| drop(tree.set_attribute(id, name.as_str().into(), value)));
            }
            Variant::OptionalCFrame(Some(pivot)) if name == "WorldPivotData" => {
                set(tree, id, Spatial::worldCframe, frame(*pivot))
            }
            _ if LEFT_OUT.contains(&name.as_str()) || (is_spatial && (name == "Position" || name == "Rotation")) => {}
            _ => drop(write(tree, id, name, value)),
        }
    }
}

pub fn link(tree: &mut Tree, id: InstanceId, source: &Instance, made: &FxHashMap<Ref, InstanceId>) {
    for (name, value) in &source.properties {
        let target = if let Variant::Ref(target) = value { made.get(target) } else { None };
        if let Some((property, &target)) = property_named(tree.class(id), name.trim_end_matches("Internal")).zip(target)
        {
            set(tree, id, property.id, target);
        }
    }
}
