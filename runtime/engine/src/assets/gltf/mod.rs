//! From a glTF file to the triangles of its nodes.

mod compression;
mod file;
mod materials;
mod model;
mod numbers;

use std::sync::Arc;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::khr_lights_punctual::Kind as LightKind;
use gltf::mesh::{Mode, Semantic};
use rustc_hash::FxHashMap;
use skidpad_core::classes::MeshPart;
use skidpad_core::mesh::Vertex;
use skidpad_core::{CFrame, Color};

use super::{Loader, Reader};
use file::File;
use materials::{Look, Palette};
pub use model::{Lamp, ModelFile, Node};

const MOST_VERTICES: usize = 3_000_000;
const MOST_NODES: usize = 100_000;
/// So many of the nodes above one say what it is, such as a wheel.
const NAMED_ANCESTORS: usize = 4;

pub const LOADER: Loader = Loader {
    noun: "model",
    stand_in: "a pink box stands in",
    properties: &[MeshPart::mesh.id],
    extensions: &["glb", "gltf"],
    companions: &["bin", "png", "jpg", "jpeg", "webp"],
    most_bytes: 512 << 20,
    load: |reader, path| Ok(Arc::new(read(reader, path)?)),
};

/// By the ways that Godot, Unreal and several kits mark one.
fn is_helper(node: &gltf::Node) -> bool {
    let name = node.name().unwrap_or_default().to_lowercase();
    let extras = node.extras().as_ref().and_then(|extras| serde_json::from_str::<serde_json::Value>(extras.get()).ok());
    ["collider", "collision", "colonly"].iter().any(|word| name.contains(word))
        || ["ucx_", "ubx_", "usp_", "ucp_"].iter().any(|start| name.starts_with(start))
        || extras.is_some_and(|extras| extras["data"] == "collision" || extras["data"] == "physics")
}

/// A node of the scene, where it is in the file, and the place in that list of the one that it is in.
type Placed<'a> = (gltf::Node<'a>, Mat4, Option<usize>);

fn place_nodes(file: &File) -> Result<Vec<Placed<'_>>, String> {
    let scene = file.document.default_scene().or_else(|| file.document.scenes().next()).ok_or("it has no scene")?;
    let own = |node: &gltf::Node| Mat4::from_cols_array_2d(&node.transform().matrix());
    let mut placed = Vec::from_iter(scene.nodes().map(|node| (node.clone(), own(&node), None)));
    let mut done = 0;
    while let Some((node, placing, _)) = placed.get(done).cloned() {
        if placed.len() > MOST_NODES {
            return Err(format!("it has more than {MOST_NODES} nodes, or a node is inside itself"));
        }
        placed.extend(node.children().map(|child| (child.clone(), placing * own(&child), Some(done))));
        done += 1;
    }
    Ok(placed)
}

fn lamp(node: &gltf::Node, placing: Mat4) -> Option<Lamp> {
    let (light, (_, rotation, position)) = (node.light()?, placing.to_scale_rotation_translation());
    let beam = match light.kind() {
        LightKind::Directional => return None,
        LightKind::Point => None,
        LightKind::Spot { outer_cone_angle, .. } => Some(2.0 * outer_cone_angle.to_degrees()),
    };
    let [red, green, blue] = light.color().map(|linear| linear.clamp(0.0, 1.0).powf(1.0 / 2.2));
    let (name, color) = (node.name().unwrap_or("Lamp").to_owned(), Color::rgb(red, green, blue));
    let frame = CFrame::new(position, rotation.normalize());
    placing.inverse().is_finite().then(|| Lamp { name, frame, color, range: light.range(), beam })
}

pub(super) fn read(reader: &mut Reader, path: &str) -> Result<ModelFile, String> {
    let file = File::open(reader, path)?;
    let (placed, mut palette) =
        (place_nodes(&file)?, Palette { reader, path, file: &file, pictures: Default::default() });
    let placings = FxHashMap::from_iter(placed.iter().map(|(node, placing, _)| (node.index(), *placing)));
    let (mut model, mut uses) = (ModelFile::default(), FxHashMap::<String, u32>::default());
    for (node, placing, parent) in &placed {
        model.lamps.extend(lamp(node, *placing));
        let Some(mesh) = node.mesh() else { continue };
        let within = |why: String| format!("in node {}, {why}", node.index());
        let bones = node.skin().map(|skin| bones_of(&file, &skin, &placings)).transpose().map_err(within)?;
        let (first, weights) = (model.materials.len(), node.weights().or(mesh.weights()).unwrap_or_default());
        for primitive in mesh.primitives() {
            let pose = Pose { placing: *placing, bones: bones.as_deref(), weights };
            palette
                .look(&primitive.material())
                .and_then(|look| add(&mut model, &file, &primitive, look, pose))
                .map_err(within)?;
        }
        if model.materials.len() == first {
            continue;
        }
        let above = std::iter::successors(*parent, |&index| placed[index].2)
            .take(NAMED_ANCESTORS)
            .map(|index| &placed[index].0);
        let base = node.name().or(mesh.name()).filter(|name| !name.is_empty()).unwrap_or("Node").replace('#', "_");
        let mut name = base.clone();
        while uses.contains_key(&name) {
            name = format!("{base} {}", uses.entry(base.clone()).and_modify(|count| *count += 1).or_default());
        }
        uses.insert(name.clone(), 1);
        let ancestors = above.clone().filter_map(|node| node.name().map(str::to_owned)).collect();
        let is_helper = above.chain([node]).any(is_helper);
        model.nodes.push(Node { name, ancestors, is_helper, pieces: first..model.materials.len() });
    }
    if model.nodes.is_empty() {
        return Err("it has no triangles".into());
    } else if !model.all.vertices.iter().all(|vertex| vertex.position.abs().cmple(Vec3::splat(1e6)).all()) {
        return Err("a corner is not a number, or is over 1,000 km away".into());
    }
    Ok(model)
}

/// What each joint of a skin does to the vertices that follow it, in the file's own pose.
fn bones_of(file: &File, skin: &gltf::Skin, placings: &FxHashMap<usize, Mat4>) -> Result<Vec<Mat4>, String> {
    let bindings = skin.inverse_bind_matrices().map(|own| file.items(&own, [0.0; 16]).ok_or("the skin is cut off"));
    let bindings = bindings.transpose()?.unwrap_or_default();
    let bone = |(index, joint): (usize, gltf::Node)| {
        placings
            .get(&joint.index())
            .map_or(Mat4::IDENTITY, |&own| own * bindings.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array))
    };
    Ok(skin.joints().enumerate().map(bone).collect())
}

#[derive(Clone, Copy)]
struct Pose<'a> {
    /// It counts for nothing where there are `bones`.
    placing: Mat4,
    bones: Option<&'a [Mat4]>,
    /// Of the morph targets.
    weights: &'a [f32],
}

fn add(model: &mut ModelFile, file: &File, primitive: &gltf::Primitive, look: Look, pose: Pose) -> Result<(), String> {
    let read = |name: &str, accessor: Option<gltf::Accessor>, blank: [f32; 4]| {
        let items =
            accessor.map(|own| file.items(&own, blank).ok_or_else(|| format!("the {name} are cut off, or too many")));
        Ok::<_, String>(Vec::from_iter(items.transpose()?.into_iter().flatten().map(Vec4::from)))
    };
    let attribute = |name, semantic| read(name, primitive.get(&semantic), [1.0; 4]);
    let (mut positions, mut normals) =
        (attribute("positions", Semantic::Positions)?, attribute("normals", Semantic::Normals)?);
    for (target, &weight) in primitive.morph_targets().zip(pose.weights).filter(|(_, weight)| **weight != 0.0) {
        for (list, moves) in [(&mut positions, target.positions()), (&mut normals, target.normals())] {
            list.iter_mut()
                .zip(read("morph targets", moves, [0.0; 4])?)
                .for_each(|(own, moved)| *own += moved * weight);
        }
    }
    let count = positions.len() as u32;
    let indices = match primitive.indices() {
        Some(own) => file
            .items(&own, [0.0])
            .ok_or("the indices are cut off, or too many")?
            .iter()
            .map(|index| index[0] as u32)
            .collect(),
        None => Vec::from_iter(0..count),
    };
    if indices.iter().any(|&index| index >= count) {
        return Err("an index is past the last vertex".into());
    }
    let (triangles, mesh) = (triangles(primitive.mode(), &indices), &mut model.all);
    if triangles.is_empty() {
        return Ok(());
    } else if (mesh.vertices.len() + positions.len()).max(mesh.triangles.len() + triangles.len()) > MOST_VERTICES {
        return Err(format!("it passes {MOST_VERTICES} vertices or triangles"));
    } else if mesh.pieces.len() == MOST_NODES {
        return Err(format!("it has more than {MOST_NODES} pieces"));
    }
    let (uvs, colors) = (
        attribute("texture coordinates", Semantic::TexCoords(look.uv_set))?,
        attribute("colours", Semantic::Colors(0))?,
    );
    let (joints, shares) = (attribute("joints", Semantic::Joints(0))?, attribute("weights", Semantic::Weights(0))?);
    let placing_at = |index: usize| {
        let Some((bones, (joints, shares))) = pose.bones.zip(joints.get(index).zip(shares.get(index))) else {
            return pose.placing;
        };
        let pull = |at: usize| bones.get(joints[at] as usize).map_or(Mat4::ZERO, |&bone| bone * shares[at]);
        if shares.element_sum() > 0.0 { (0..4).map(pull).sum::<Mat4>() / shares.element_sum() } else { Mat4::IDENTITY }
    };
    let (first, start) = (mesh.vertices.len() as u32, mesh.triangles.len() as u32);
    mesh.vertices.extend(positions.iter().enumerate().map(|(index, position)| Vertex {
        position: placing_at(index).transform_point3(position.truncate()),
        // Without one it is shaded flat.
        normal: Mat3::from_mat4(placing_at(index)).inverse().transpose()
            * normals.get(index).map_or(Vec3::ZERO, |own| own.truncate()),
        uv: look.uv_placing.transform_point2(uvs.get(index).map_or(Vec2::ZERO, |own| own.truncate().truncate())),
        color: (colors.get(index).unwrap_or(&Vec4::ONE) * look.tint).into(),
    }));
    let is_mirrored = placing_at(0).determinant() < 0.0;
    let wound = |[a, b, c]: [u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index);
    mesh.triangles.extend(triangles.into_iter().map(wound));
    mesh.pieces.push((start..mesh.triangles.len() as u32, look.material));
    model.materials.push(primitive.material().name().unwrap_or_default().to_owned());
    Ok(())
}

/// Points and lines give none.
fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let strip = |(at, three): (usize, &[u32])| [three[at % 2], three[1 - at % 2], three[2]];
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => indices.windows(3).enumerate().map(strip).collect(),
        Mode::TriangleFan => indices.windows(3).map(|three| [indices[0], three[1], three[2]]).collect(),
        _ => Vec::new(),
    }
}
