//! A glTF file as a Model, with a MeshPart for each node.

use std::path::Path;

use glam::Vec3;
use skidpad_core::classes::{Collision, Light, MeshPart, Part, Spatial, SpotLight};
use skidpad_core::{CFrame, Class};
use skidpad_engine::{DiskFiles, Files, read_model};

use crate::{Draft, Purpose, Request, add, make_vehicle};

/// With more, the file is one MeshPart.
const MOST_PARTS: usize = 2000;

/// Words in the name of a file's material, and the material that they mean. The first that is there counts.
#[rustfmt::skip]
const SURFACES: [(&[&str], &str); 10] = [
    (&["kerb", "curb", "rumble"], "kerb"), (&["gravel"], "gravel"), (&["dirt", "soil", "earth"], "dirt"), (&["mud"], "mud"),
    (&["sand"], "sand"), (&["snow"], "snow"), (&["grass", "lawn", "turf"], "grass"), (&["concrete", "cement", "pavement"], "concrete"),
    (&["tarmac", "asphalt", "road", "track"], "tarmac"), (&["ice", "icy"], "ice"),
];

fn surface_of(name: &str) -> &'static str {
    let words = crate::wheels::words_of(name);
    let is_named = |known: &&str| words.iter().any(|word| word.starts_with(known));
    SURFACES.iter().find(|(known, _)| known.iter().any(is_named)).map_or("plain", |(_, material)| material)
}

pub fn read(draft: &mut Draft, file: &Path, folder: &str, request: Request) -> Result<(), String> {
    let full = file.canonicalize().map_err(|why| why.to_string())?;
    let (files, name) = (
        DiskFiles::new(full.parent().unwrap_or(&full).to_owned()),
        full.file_name().unwrap_or_default().to_string_lossy(),
    );
    let (source, paths) =
        read_model(&files, &name).map_err(|why| why.replace("outside the place", "outside the model's folder"))?;
    for path in paths {
        draft.files.push((format!("models/{folder}/{path}"), files.bytes(&path)?));
    }
    let (tree, is_track) = (&mut draft.tree, request.purpose == Purpose::Track);
    let model = add(tree, Class::Model, tree.world(), folder, &[])?;
    // Each one's name, its `node`, its material, and whether it is drawn.
    let mut pieces = Vec::new();
    for node in &source.nodes {
        let (materials, name) = (source.materials_of(node), crate::wheels::telling_name(&node.name, &node.ancestors));
        let surface = |material: &str| match surface_of(material) {
            _ if !is_track => "plain",
            "plain" if materials.len() == 1 => surface_of(&node.name),
            known => known,
        };
        if materials.iter().all(|own| surface(own) == surface(materials[0])) {
            pieces.push((name, node.name.clone(), surface(materials[0]), !node.is_helper));
        } else {
            let piece =
                |own: &&str| (format!("{name} {own}"), format!("{}#{own}", node.name), surface(own), !node.is_helper);
            pieces.extend(materials.iter().map(piece));
        }
    }
    if pieces.len() > MOST_PARTS {
        draft.notes.push(format!("It has over {MOST_PARTS} nodes, so it is one MeshPart."));
        pieces = vec![(folder.to_owned(), String::new(), "plain", true)];
    }
    let whole = source.mesh("")?;
    let scale = request
        .length
        .filter(|_| !matches!(request.purpose, Purpose::Vehicle(_)))
        .map_or(1.0, |length| length / whole.size.x.max(whole.size.z));
    // A track stays where it was modelled. Anything else stands on the ground.
    let origin = if is_track { Vec3::ZERO } else { whole.centre - Vec3::Y * whole.size.y / 2.0 };
    for (name, node, surface, is_drawn) in pieces {
        let mesh = source.mesh(&node)?;
        let values = [
            (
                MeshPart::mesh.id,
                format!("res://models/{folder}/{}", full.file_name().unwrap_or_default().to_string_lossy())
                    .as_str()
                    .into(),
            ),
            (MeshPart::node.id, node.as_str().into()),
            (MeshPart::collision.id, if is_track { Collision::Triangles } else { Collision::Hull }.into()),
            (Part::size.id, (mesh.size * scale).max(Vec3::splat(1e-3)).into()),
            (Part::material.id, surface.into()),
            (Part::transparency.id, f64::from(!is_drawn).into()),
            (Spatial::position, ((mesh.centre - origin) * scale).into()),
        ];
        add(tree, Class::MeshPart, model, &name, &values)?;
    }
    for lamp in source.lamps.iter().take(MOST_PARTS) {
        let (part, frame) = (
            tree.children(model).next().unwrap_or(model),
            CFrame { position: (lamp.frame.position - origin) * scale, ..lamp.frame },
        );
        let holder = add(tree, Class::Attachment, part, &lamp.name, &[(Spatial::worldCframe, frame.into())])?;
        let class = if lamp.beam.is_some() { Class::SpotLight } else { Class::PointLight };
        let values = [
            (Light::color.id, lamp.color.into()),
            (Light::range.id, lamp.range.into()),
            (SpotLight::beamAngle.id, lamp.beam.into()),
        ];
        add(tree, class, holder, class.name(), &values)?;
    }
    if let Purpose::Vehicle(craft) = request.purpose {
        draft.notes.extend(make_vehicle(tree, model, craft, request.length, request.gravity)?);
    }
    Ok(())
}
