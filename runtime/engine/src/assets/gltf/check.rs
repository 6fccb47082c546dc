//! What the gltf crate takes on trust, and would panic over.

use gltf::{Accessor, Document};

pub fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), String> {
    let refusal = |why: &dyn std::fmt::Display| format!("it is not a sound glTF file ({why})");
    if bytes.starts_with(b"glTF") && bytes.get(8..12) != Some(&(bytes.len() as u32).to_le_bytes()) {
        return Err(refusal(&"it is not as long as it says"));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let gltf::Gltf { document, blob } =
        gltf::Gltf::from_slice_without_validation(bytes).map_err(|why| refusal(&why))?;
    let root = document.into_json();
    if let Some(name) = root
        .extensions_required
        .iter()
        .find(|name| !gltf::json::extensions::ENABLED_EXTENSIONS.contains(&name.as_str()))
    {
        return Err(format!("it needs the extension {name}; export it without that"));
    }
    let mut accessors =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    if accessors.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(refusal(&"a mesh names an accessor that is not there"));
    }
    if root
        .images
        .iter()
        .any(|image| if image.buffer_view.is_some() { image.mime_type.is_none() } else { image.uri.is_none() })
    {
        return Err(refusal(&"a picture has no source or no type"));
    }
    Ok((Document::from_json(root).map_err(|why| refusal(&why))?, blob))
}

pub fn bytes_of<'a>(view: &gltf::buffer::View, buffers: &'a [Vec<u8>]) -> Option<&'a [u8]> {
    buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
}

/// Whether all of its items lie in its buffer.
pub fn fits(accessor: &Accessor, buffers: &[Vec<u8>]) -> bool {
    let lies_inside = || {
        let view = accessor.view().filter(|_| accessor.sparse().is_none())?;
        let stride = Some(view.stride().unwrap_or(accessor.size())).filter(|&stride| stride >= accessor.size())?;
        let length = accessor.count().checked_sub(1)?.checked_mul(stride)?.checked_add(accessor.size())?;
        bytes_of(&view, buffers)?.get(accessor.offset()..)?.get(..length)
    };
    lies_inside().is_some()
}
