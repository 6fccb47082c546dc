//! What exporters put in glTF files besides plain triangles.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};
use serde_json::{Value as Json, json};
use skidpad_core::mesh::Mesh;
use skidpad_engine::{MemoryFiles, read_model};

use crate::models::{glb, model};

fn mesh_of(file: (Json, Vec<u8>)) -> Arc<Mesh> {
    read_model(&MemoryFiles::from_iter([("m.glb", glb(file))]), "m.glb").unwrap().0.mesh("").unwrap()
}

/// Adds the bytes to the file's buffer, and returns the number of a view of them.
fn add_view((json, data): &mut (Json, Vec<u8>), bytes: &[u8]) -> usize {
    let view = json!({ "buffer": 0, "byteOffset": data.len(), "byteLength": bytes.len() });
    data.extend(bytes);
    data.resize(data.len().next_multiple_of(4), 0);
    json["buffers"][0]["byteLength"] = data.len().into();
    push(&mut json["bufferViews"], view)
}

fn push(list: &mut Json, item: Json) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn add_accessor(file: &mut (Json, Vec<u8>), bytes: &[u8], component: u32, kind: &str) -> usize {
    let view = add_view(file, bytes);
    push(&mut file.0["accessors"], json!({ "bufferView": view, "componentType": component, "count": 3, "type": kind }))
}

#[test]
fn a_sparse_accessor_replaces_some_corners() {
    let mut file = model(&Vec3::AXES, None);
    let (indices, values) = (add_view(&mut file, &[1]), add_view(&mut file, &floats(&[0.0, 7.0, 0.0])));
    file.0["accessors"][0]["sparse"] = json!({
        "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values },
    });
    assert_eq!(mesh_of(file).size, vec3(1.0, 7.0, 1.0));
}

#[test]
fn a_morph_target_counts_by_its_default_weight() {
    let mut file = model(&Vec3::AXES, None);
    let moves = add_accessor(&mut file, &floats(&[4.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]), 5126, "VEC3");
    file.0["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": moves }]);
    file.0["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(mesh_of(file).size, vec3(3.0, 1.0, 1.0));
}

#[test]
fn a_skinned_node_follows_its_joints_and_not_its_own_transform() {
    let mut file = model(&Vec3::AXES, None);
    let joints = add_accessor(&mut file, &[0; 12], 5121, "VEC4");
    let weights = add_accessor(&mut file, &floats(&[1.0, 0.0, 0.0, 0.0].repeat(3)), 5126, "VEC4");
    let attributes = &mut file.0["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (joints.into(), weights.into());
    file.0["nodes"] =
        json!([{ "children": [1, 2] }, { "mesh": 0, "skin": 0, "scale": [100, 100, 100] }, { "scale": [2, 1, 1] }]);
    file.0["skins"] = json!([{ "joints": [2] }]);
    assert_eq!(mesh_of(file).size, vec3(2.0, 1.0, 1.0));
}

#[test]
fn quantised_corners_packed_by_meshopt_are_read() {
    let mut file = model(&Vec3::AXES, None);
    let packed = meshopt::encode_vertex_buffer(&[[2_u16, 0, 0, 0], [0, 3, 0, 0], [0, 0, 4, 0]]).unwrap();
    let (offset, view) = (file.1.len(), add_view(&mut file, &packed));
    let packing = json!({
        "buffer": 0, "byteOffset": offset, "byteLength": packed.len(), "byteStride": 8, "count": 3, "mode": "ATTRIBUTES",
    });
    file.0["bufferViews"][view] =
        json!({ "buffer": 1, "byteLength": 24, "byteStride": 8, "extensions": { "EXT_meshopt_compression": packing } });
    let unread = json!({ "byteLength": 24, "extensions": { "EXT_meshopt_compression": { "fallback": true } } });
    push(&mut file.0["buffers"], unread);
    file.0["accessors"][0] = json!({ "bufferView": view, "componentType": 5123, "count": 3, "type": "VEC3" });
    file.0["extensionsRequired"] = json!(["EXT_meshopt_compression", "KHR_mesh_quantization"]);
    assert_eq!(mesh_of(file).size, vec3(2.0, 3.0, 4.0));
}

#[test]
fn a_texture_transform_moves_the_coordinates() {
    let mut picture = Vec::new();
    png::Encoder::new(&mut picture, 1, 1).write_header().unwrap().write_image_data(&[9]).unwrap();
    let mut file = model(&Vec3::AXES, Some("unused"));
    file.0["images"][0] = json!({ "bufferView": add_view(&mut file, &picture) });
    file.0["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": { "offset": [0.5, 0], "scale": [4, 2] } });
    file.0["extensionsRequired"] = json!(["KHR_texture_transform", "KHR_materials_unlit"]);
    let coordinates = Vec::from_iter(mesh_of(file).vertices.iter().map(|vertex| vertex.uv));
    assert_eq!(coordinates, [Vec2::new(4.5, 0.0), Vec2::new(0.5, 2.0), Vec2::new(0.5, 0.0)]);
}
