//! From a glTF file to one mesh.

mod check;

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use glam::{Mat3, Mat4, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::material::AlphaMode;
use gltf::mesh::{Mode, Semantic};
use skidpad_core::classes::MeshPart;
use skidpad_core::mesh::{Material, Mesh, Picture, Vertex};
use skidpad_script::place_path;

use super::picture::decode_picture;
use super::{Loader, Reader};

const MOST_VERTICES: usize = 3_000_000;
/// This also ends a cycle of nodes.
const MOST_NODES: usize = 100_000;
const MOST_PICTURES: usize = 64;

struct Builder<'a, 'b> {
    reader: &'a mut Reader<'b>,
    path: &'a str,
    buffers: &'a [Vec<u8>],
    pictures: BTreeMap<usize, Arc<Picture>>,
    mesh: Mesh,
}

pub const LOADER: Loader = Loader {
    noun: "model",
    stand_in: "a pink box stands in",
    properties: &[MeshPart::mesh.id],
    extensions: &["glb", "gltf"],
    companions: &["bin", "png", "jpg", "jpeg"],
    most_bytes: 512 << 20,
    load: |reader, path| Ok(Arc::new(read(reader, path)?)),
};

/// What `uri` means in the model at `path`.
fn read_uri(reader: &mut Reader, path: &str, uri: &str) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,")) {
        return base64::prelude::BASE64_STANDARD
            .decode(data)
            .map_err(|why| format!("its inline data is damaged ({why})"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    place_path(&format!("{path}/../{name}")).and_then(|path| reader.file(&path)).map_err(|why| format!("{name}: {why}"))
}

fn read(reader: &mut Reader, path: &str) -> Result<Mesh, String> {
    let (document, mut blob) = check::parse(&reader.file(path)?)?;
    let buffer = |buffer: gltf::Buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().ok_or_else(|| "its binary data is missing".to_owned()),
        gltf::buffer::Source::Uri(uri) => read_uri(reader, path, uri),
    };
    let buffers = document.buffers().map(buffer).collect::<Result<Vec<_>, _>>()?;
    let mut builder = Builder { reader, path, buffers: &buffers, pictures: BTreeMap::new(), mesh: Mesh::default() };
    let scene = document.default_scene().or_else(|| document.scenes().next()).ok_or("it has no scene")?;
    let mut next = Vec::from_iter(scene.nodes().map(|node| (node, Mat4::IDENTITY)));
    let mut pieces = 0;
    for _ in 0..MOST_NODES {
        let Some((node, parent)) = next.pop() else { return fit(builder.mesh) };
        let placing = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            pieces += 1;
            if pieces > MOST_NODES {
                return Err(format!("it has more than {MOST_NODES} pieces"));
            }
            builder.add(&primitive, placing).map_err(|why| format!("in node {}, {why}", node.index()))?;
        }
        next.extend(node.children().take(MOST_NODES.saturating_sub(next.len())).map(|child| (child, placing)));
    }
    Err(format!("it has more than {MOST_NODES} nodes, or a node is inside itself"))
}

/// Squeezes it into a box of size 1.
fn fit(mut mesh: Mesh) -> Result<Mesh, String> {
    let corners = || mesh.vertices.iter().map(|vertex| vertex.position);
    if mesh.triangles.is_empty() {
        return Err("it has no triangles".into());
    } else if !corners().all(|corner| corner.abs().cmple(Vec3::splat(1e6)).all()) {
        return Err("a corner is not a number, or is over 1,000 km away".into());
    }
    let (low, high) = (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
    (mesh.centre, mesh.size) = (low.midpoint(high), (high - low).max(Vec3::splat(1e-3)));
    for vertex in &mut mesh.vertices {
        vertex.position = (vertex.position - mesh.centre) / mesh.size;
        vertex.normal = (vertex.normal * mesh.size).normalize_or_zero();
    }
    Ok(mesh)
}

impl Builder<'_, '_> {
    fn add(&mut self, primitive: &gltf::Primitive, placing: Mat4) -> Result<(), String> {
        use {DataType::*, Dimensions as Shape};
        if !matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
            return Ok(());
        }
        let material = primitive.material();
        let uv_set = material.pbr_metallic_roughness().base_color_texture().map_or(0, |texture| texture.tex_coord());
        let expected: [(_, _, &[_], &[_]); 5] = [
            ("positions", primitive.get(&Semantic::Positions), &[F32], &[Shape::Vec3]),
            ("normals", primitive.get(&Semantic::Normals), &[F32], &[Shape::Vec3]),
            ("texture coordinates", primitive.get(&Semantic::TexCoords(uv_set)), &[F32, U8, U16], &[Shape::Vec2]),
            ("colours", primitive.get(&Semantic::Colors(0)), &[F32, U8, U16], &[Shape::Vec3, Shape::Vec4]),
            ("indices", primitive.indices(), &[U8, U16, U32], &[Shape::Scalar]),
        ];
        for (name, accessor, types, shapes) in expected {
            if accessor.is_some_and(|own| {
                !types.contains(&own.data_type())
                    || !shapes.contains(&own.dimensions())
                    || !check::fits(&own, self.buffers)
            }) {
                return Err(format!("the {name} are cut off, sparse or of the wrong type"));
            }
        }
        let data = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let (mut normals, mut uvs) = (data.read_normals(), data.read_tex_coords(uv_set).map(|uvs| uvs.into_f32()));
        let mut colors = data.read_colors(0).map(|colors| colors.into_rgba_f32());
        let (turning, tint) =
            (Mat3::from_mat4(placing).inverse().transpose(), material.pbr_metallic_roughness().base_color_factor());
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(data.read_positions().into_iter().flatten().map(|position| Vertex {
            position: placing.transform_point3(position.into()),
            // Without one it is shaded flat.
            normal: turning * Vec3::from(normals.as_mut().and_then(Iterator::next).unwrap_or_default()),
            uv: uvs.as_mut().and_then(Iterator::next).unwrap_or_default().into(),
            color: (Vec4::from(colors.as_mut().and_then(Iterator::next).unwrap_or([1.0; 4])) * Vec4::from(tint)).into(),
        }));
        let count = self.mesh.vertices.len() as u32 - first;
        let indices: Vec<_> =
            data.read_indices().map_or_else(|| (0..count).collect(), |indices| indices.into_u32().collect());
        if indices.iter().any(|&index| index >= count) {
            return Err("an index is past the last vertex".into());
        }
        let (start, is_mirrored) = (self.mesh.triangles.len() as u32, placing.determinant() < 0.0);
        let wound = |[a, b, c]: [u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index);
        self.mesh.triangles.extend(triangles(primitive.mode(), &indices).into_iter().map(wound));
        if self.mesh.vertices.len().max(self.mesh.triangles.len()) > MOST_VERTICES {
            return Err(format!("it passes {MOST_VERTICES} vertices or triangles"));
        }
        let material = self.material(&material)?;
        self.mesh.pieces.push((start..self.mesh.triangles.len() as u32, material));
        Ok(())
    }

    fn material(&mut self, material: &gltf::Material) -> Result<Material, String> {
        let surface = material.pbr_metallic_roughness();
        let [color, emission, finish] =
            [surface.base_color_texture(), material.emissive_texture(), surface.metallic_roughness_texture()]
                .map(|info| info.map(|info| info.texture()));
        let [color, emission, finish, normals] =
            [color, emission, finish, material.normal_texture().map(|info| info.texture())]
                .map(|texture| texture.map(|texture| self.picture(&texture.source())).transpose());
        Ok(Material {
            roughness: surface.roughness_factor(),
            // glTF would make a model without materials all metal.
            metallic: material.index().map_or(0.0, |_| surface.metallic_factor()),
            emission: Vec3::from(material.emissive_factor()) * material.emissive_strength().unwrap_or(1.0),
            cutoff: if material.alpha_mode() == AlphaMode::Mask { material.alpha_cutoff().unwrap_or(0.5) } else { 0.0 },
            is_blended: material.alpha_mode() == AlphaMode::Blend,
            pictures: [color?, emission?, finish?, normals?],
        })
    }

    fn picture(&mut self, image: &gltf::Image) -> Result<Arc<Picture>, String> {
        if let Some(picture) = self.pictures.get(&image.index()) {
            return Ok(picture.clone());
        } else if self.pictures.len() == MOST_PICTURES {
            return Err(format!("it passes {MOST_PICTURES} pictures"));
        }
        let file = if let gltf::image::Source::Uri { uri, .. } = image.source() { Some(uri) } else { None };
        let name = file.filter(|uri| !uri.starts_with("data:")).map_or(image.index().to_string(), str::to_owned);
        let bytes = match image.source() {
            gltf::image::Source::Uri { uri, .. } => read_uri(self.reader, self.path, uri)?,
            gltf::image::Source::View { view, .. } => check::bytes_of(&view, self.buffers).unwrap_or_default().to_vec(),
        };
        let picture =
            decode_picture(&bytes).map_err(|why| format!("the picture {name} is not a sound PNG or JPEG ({why})"))?;
        Ok(self.pictures.entry(image.index()).or_insert(Arc::new(picture)).clone())
    }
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
