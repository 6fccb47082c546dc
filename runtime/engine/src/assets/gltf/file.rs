//! Opens a glTF file: its JSON and its buffers, with what is compressed unpacked, and what the gltf crate would panic over refused.

use base64::Engine;
use gltf::Document;
use serde_json::{Value as Json, json};
use skidpad_script::place_path;

use super::{Reader, compression};

/// Of those that a file may require. Any other is refused.
const EXTENSIONS: [&str; 7] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];
/// A material that is only partly understood still looks about right.
const MATERIAL_EXTENSIONS: &str = "KHR_materials_";

pub struct File {
    pub document: Document,
    buffers: Vec<Vec<u8>>,
    /// A small file can name the same large accessor again and again.
    pub items_read: std::cell::Cell<usize>,
}

/// What `uri` means in the model at `path`.
pub fn read_uri(reader: &mut Reader, path: &str, uri: &str) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,")) {
        return base64::prelude::BASE64_STANDARD
            .decode(data)
            .map_err(|why| format!("its inline data is damaged ({why})"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    place_path(&format!("{path}/../{name}")).and_then(|path| reader.file(&path)).map_err(|why| format!("{name}: {why}"))
}

/// The objects in the list under that key.
pub fn objects<'a>(json: &'a mut Json, key: &str) -> impl Iterator<Item = &'a mut Json> + use<'a> {
    json.get_mut(key).and_then(Json::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
}

fn refusal(why: impl std::fmt::Display) -> String {
    format!("it is not a sound glTF file ({why})")
}

fn split(bytes: &[u8]) -> Result<(Json, Option<Vec<u8>>), String> {
    if !bytes.starts_with(b"glTF") {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        return Ok((serde_json::from_slice(text).map_err(refusal)?, None));
    }
    if bytes.get(8..12) != Some(&(bytes.len() as u32).to_le_bytes()) {
        return Err(refusal("it is not as long as it says"));
    }
    let gltf::Glb { json, bin, .. } = gltf::Glb::from_slice(bytes).map_err(refusal)?;
    Ok((serde_json::from_slice(&json).map_err(refusal)?, bin.map(Vec::from)))
}

impl File {
    pub fn open(reader: &mut Reader, path: &str) -> Result<Self, String> {
        let (mut json, mut blob) = split(&reader.file(path)?)?;
        let required =
            json.as_object_mut().ok_or_else(|| refusal("it is no JSON object"))?.remove("extensionsRequired");
        let mut required = required.iter().filter_map(Json::as_array).flatten().filter_map(Json::as_str);
        if let Some(name) = required.find(|name| !EXTENSIONS.contains(name) && !name.starts_with(MATERIAL_EXTENSIONS)) {
            return Err(format!("it needs the extension {name}; export it without that"));
        }
        let read = |buffer: &mut Json| match buffer["uri"].as_str() {
            // It is only there for readers that cannot unpack.
            _ if compression::meshopt_of(buffer)["fallback"] == true => Ok(Vec::new()),
            Some(uri) => read_uri(reader, path, uri),
            None => blob.take().ok_or_else(|| "its binary data is missing".to_owned()),
        };
        let mut buffers = objects(&mut json, "buffers").map(read).collect::<Result<Vec<_>, _>>()?;
        compression::unpack(&mut json, &mut buffers)?;
        for texture in objects(&mut json, "textures") {
            if let Some(source) = texture.pointer("/extensions/EXT_texture_webp/source").cloned() {
                texture["source"] = source;
            }
        }
        // The crate insists on these, which are not used here.
        for accessor in objects(&mut json, "accessors") {
            (accessor["min"], accessor["max"]) = (json!([0, 0, 0]), json!([0, 0, 0]));
        }
        objects(&mut json, "images").for_each(|image| image["mimeType"] = "image/png".into());
        json["animations"] = json!([]);

        let root: gltf::json::Root = serde_json::from_value(json).map_err(refusal)?;
        let mut used = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|own| own.attributes.values());
        if used.any(|accessor| accessor.value() >= root.accessors.len()) {
            return Err(refusal("a mesh names an accessor that is not there"));
        }
        if root.images.iter().any(|image| image.buffer_view.is_none() && image.uri.is_none()) {
            return Err(refusal("a picture has no source"));
        }
        Ok(Self { document: Document::from_json(root).map_err(refusal)?, buffers, items_read: Default::default() })
    }

    pub fn bytes_of(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
    }
}
