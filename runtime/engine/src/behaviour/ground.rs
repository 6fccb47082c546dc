//! Terrain, Roads, and what a part is made of.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use skidpad_core::classes::{Part, Road, Terrain};
use skidpad_core::ground::Grid;
use skidpad_core::{MemberId, Value};
use skidpad_ground::{Brush, Hills, Landscape, Ribbon, Stroke};

use super::{Answer, Call, Handler, give};

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        Part::surfaceAt => surface_at,
        Terrain::generate => generate,
        Terrain::raise | Terrain::flatten | Terrain::smooth | Terrain::paint => stroke,
        Terrain::heightAt => height_at,
        Road::length => |mut call| give(ribbon(&mut call).map_or(0.0, |road| road.length)),
        Road::frameAt => |mut call| {
            let (frame, width) = ribbon(&mut call)?.frame_at(call.arguments[0].get().unwrap_or_default());
            Ok([frame.into(), width.into()].into_iter().collect())
        },
        Road::nearest => |mut call| {
            let (distance, offset) = ribbon(&mut call)?.nearest(call.arguments[0].get().unwrap_or_default());
            Ok([distance.into(), offset.into()].into_iter().collect())
        },
        _ => return None,
    })
}

fn landscape<'a>(call: &'a mut Call) -> &'a Landscape {
    let id = call.id;
    let (physics, tree) = call.physics();
    physics.landscape_with(tree, id)
}

fn number(value: &Value) -> Option<f32> {
    value.get::<f64>().map(|number| number as f32)
}

fn ribbon(call: &mut Call) -> Result<Arc<Ribbon>, String> {
    let id = call.id;
    let ribbon = landscape(call).road(id).cloned();
    ribbon.ok_or_else(|| "needs a Road with two or more `points`, or a `track` that can be read".into())
}

fn surface_at(mut call: Call) -> Answer {
    let (id, point) = (call.id, call.arguments[0].get::<Vec3>().unwrap_or_default());
    let (name, friction) = (call.tree.get(id, Part::material), call.tree.float(id, Part::friction));
    let landscape = landscape(&mut call);
    let there = landscape.solid(id).and_then(|solid| Some(*solid.nearest_touch(point, 2.0)?.material));
    let material = there.unwrap_or_else(|| landscape.materials.get(&name));
    Ok([landscape.materials.name(material.id).into(), (material.grip * (friction / 0.5).sqrt()).into()]
        .into_iter()
        .collect())
}

fn generate(Call { tree, id, arguments, .. }: Call) -> Answer {
    Grid::check(tree, id)?;
    let (field, usual) = (|place: usize| arguments[0].items().get(place).unwrap_or(&Value::Nil), Hills::default());
    let hills = Hills {
        // Any number is a seed of its own, and not only a small whole one.
        seed: field(0).get().map_or(usual.seed, |seed: f64| {
            if seed == f64::from(seed as i32) { seed as i32 } else { (seed.to_bits() ^ seed.to_bits() >> 32) as i32 }
        }),
        hilliness: number(field(1)).unwrap_or(usual.hilliness),
        feature_size: number(field(2)).unwrap_or(usual.feature_size),
        is_island: field(3).get().unwrap_or(usual.is_island),
    };
    give(Arc::new(hills.raster(Grid::of(tree, id))))
}

fn stroke(mut call: Call) -> Answer {
    let (id, arguments) = (call.id, call.arguments);
    Grid::check(call.tree, id)?;
    let amount = number(&arguments[2]).unwrap_or(1.0).clamp(-1e9, 1e9);
    let brush = match call.member {
        Terrain::raise => Brush::Raise(amount),
        Terrain::flatten => Brush::Flatten(amount),
        Terrain::smooth => Brush::Smooth(amount),
        _ => Brush::Paint(arguments[2].get().unwrap_or_default()),
    };
    let stroke = Stroke {
        brush,
        position: arguments[0].get().unwrap_or_default(),
        radius: number(&arguments[1]).unwrap_or_default(),
    };
    give(landscape(&mut call).stroke(id, &stroke)?)
}

fn height_at(mut call: Call) -> Answer {
    let (id, position) = (call.id, Vec2::from([0, 1].map(|place| number(&call.arguments[place]).unwrap_or_default())));
    let landscape = landscape(&mut call);
    match landscape.terrain(id).and_then(|field| field.surface(position)) {
        Some((height, normal, material)) => {
            Ok([height.into(), normal.into(), landscape.materials.name(material.id).into()].into_iter().collect())
        }
        None => give(Value::Nil),
    }
}
