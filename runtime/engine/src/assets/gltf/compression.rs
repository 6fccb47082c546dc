//! Unpacks meshopt's and Draco's compression into plain buffers, and points the file's JSON at those.

use draco_core::{DecoderBuffer, Mesh, MeshDecoder};
use serde_json::{Value as Json, json};

use super::MOST_VERTICES;
use super::file::objects;

const MOST_UNPACKED: usize = 512 << 20;
/// glTF's numbers for these types.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

pub fn meshopt_of(json: &Json) -> &Json {
    let names = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
    names.into_iter().find_map(|name| json["extensions"].get(name)).unwrap_or(&Json::Null)
}

fn whole(json: &Json) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

fn bytes_of<'a>(view: &Json, buffers: &'a [Vec<u8>]) -> Option<&'a [u8]> {
    let from = whole(&view["byteOffset"]).unwrap_or(0);
    buffers.get(whole(&view["buffer"])?)?.get(from..)?.get(..whole(&view["byteLength"])?)
}

/// The library takes an item's size from its type.
fn unpack_items(packed: &[u8], count: usize, words: usize) -> Option<Vec<u32>> {
    macro_rules! sizes {
        ($($words:literal)*) => {
            match words {
                $($words => Some(meshopt::decode_vertex_buffer::<[u32; $words]>(packed, count).ok()?.into_flattened()),)*
                _ => None,
            }
        };
    }
    sizes!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
}

fn unpack_view(packing: &Json, buffers: &[Vec<u8>]) -> Option<Vec<u8>> {
    let (packed, count, stride) =
        (bytes_of(packing, buffers)?, whole(&packing["count"])?, whole(&packing["byteStride"])?);
    let indices = match packing["mode"].as_str().filter(|_| count <= 3 * MOST_VERTICES)? {
        "TRIANGLES" if count % 3 == 0 => meshopt::decode_index_buffer::<u32>(packed, count).ok()?,
        "INDICES" => meshopt::decode_index_sequence::<u32>(packed, count).ok()?,
        "ATTRIBUTES" if stride % 4 == 0 => {
            let mut words = unpack_items(packed, count, stride / 4)?;
            match (packing["filter"].as_str().unwrap_or("NONE"), stride) {
                ("NONE", _) => {}
                ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(bytemuck::cast_slice_mut(&mut words)),
                ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(bytemuck::cast_slice_mut(&mut words)),
                ("QUATERNION", 8) => meshopt::decode_filter_quat(bytemuck::cast_slice_mut(&mut words)),
                ("COLOR", 4) => meshopt::decode_filter_color::<i8>(bytemuck::cast_slice_mut(&mut words)),
                ("COLOR", 8) => meshopt::decode_filter_color::<i16>(bytemuck::cast_slice_mut(&mut words)),
                ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(bytemuck::cast_slice_mut(&mut words)),
                _ => return None,
            }
            return Some(bytemuck::cast_slice(&words).to_vec());
        }
        _ => return None,
    };
    Some(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}

/// An accessor's place in the file, its count, its type of number, and its bytes.
type Unpacked = (usize, usize, u32, Vec<u8>);

fn unpack_primitive(primitive: &Json, json: &Json, buffers: &[Vec<u8>]) -> Option<Vec<Unpacked>> {
    let packing = &primitive["extensions"]["KHR_draco_mesh_compression"];
    let (packed, mut mesh) = (bytes_of(&json["bufferViews"][whole(&packing["bufferView"])?], buffers)?, Mesh::new());
    let mut source = DecoderBuffer::new(packed);
    MeshDecoder::new().decode(&mut source, &mut mesh).ok().filter(|()| mesh.num_points() <= MOST_VERTICES)?;
    let corners = Vec::from_iter(mesh.faces().iter().flatten().map(|point| point.0));
    let indices = whole(&primitive["indices"])
        .map(|at| (at, corners.len(), UNSIGNED_INT, bytemuck::cast_slice(&corners).to_vec()));
    let unpack = |(name, id): (&String, &Json)| {
        let (at, attribute) =
            (whole(&primitive["attributes"][name])?, mesh.attribute_by_unique_id(id.as_u64()? as u32)?);
        let mut numbers = attribute.read_f32s(mesh.num_points(), attribute.num_components().into());
        let accessor = &json["accessors"][at];
        if accessor["normalized"] == true {
            let kind = serde_json::from_value::<
                gltf::json::validation::Checked<gltf::json::accessor::GenericComponentType>,
            >(accessor["componentType"].clone());
            let gltf::json::validation::Checked::Valid(kind) = kind.ok()? else { return None };
            numbers.iter_mut().for_each(|number| *number /= super::numbers::largest(kind.0) as f32);
        }
        Some((at, mesh.num_points(), FLOAT, bytemuck::cast_slice(&numbers).to_vec()))
    };
    packing["attributes"].as_object()?.iter().map(unpack).chain(indices.map(Some)).collect()
}

fn push(json: &mut Json, list: &str, item: Json) -> Option<usize> {
    let list = json.get_mut(list)?.as_array_mut()?;
    list.push(item);
    Some(list.len() - 1)
}

/// Returns a view of all of it.
fn add_buffer(json: &mut Json, buffers: &mut Vec<Vec<u8>>, bytes: Vec<u8>) -> Result<Json, String> {
    let length = bytes.len();
    buffers.push(bytes);
    if buffers.iter().map(Vec::len).sum::<usize>() > MOST_UNPACKED {
        return Err(format!("it unpacks to more than {} MB", MOST_UNPACKED >> 20));
    }
    Ok(json!({ "buffer": push(json, "buffers", json!({ "byteLength": length })), "byteLength": length }))
}

pub fn unpack(json: &mut Json, buffers: &mut Vec<Vec<u8>>) -> Result<(), String> {
    for index in 0..json["bufferViews"].as_array().map_or(0, Vec::len) {
        let view = json["bufferViews"][index].clone();
        if meshopt_of(&view).is_object() {
            let bytes = unpack_view(meshopt_of(&view), buffers).ok_or("its meshopt data is damaged or too large")?;
            let mut plain = add_buffer(json, buffers, bytes)?;
            view.get("byteStride").into_iter().for_each(|stride| plain["byteStride"] = stride.clone());
            json["bufferViews"][index] = plain;
        }
    }
    let primitives = objects(json, "meshes").flat_map(|mesh| objects(mesh, "primitives"));
    let packed = primitives.filter(|primitive| primitive.pointer("/extensions/KHR_draco_mesh_compression").is_some());
    for primitive in Vec::from_iter(packed.map(|primitive| primitive.clone())) {
        let damaged = "its Draco data is damaged or too large";
        for (at, count, kind, bytes) in unpack_primitive(&primitive, json, buffers).ok_or(damaged)? {
            let view = add_buffer(json, buffers, bytes)?;
            let view = push(json, "bufferViews", view);
            let accessor = json.get_mut("accessors").and_then(|all| all.get_mut(at)).ok_or(damaged)?;
            *accessor = json!({ "bufferView": view, "count": count, "componentType": kind, "type": accessor["type"] });
        }
    }
    Ok(())
}
