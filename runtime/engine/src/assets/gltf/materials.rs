//! glTF's materials as the renderer's one kind, which approximates the others.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::material::AlphaMode;
use skidpad_core::mesh::{Material, Picture};

use super::Reader;
use super::file::{File, read_uri};
use crate::assets::picture::decode_picture;

const MOST_PICTURES: usize = 64;
/// The share of an unlit material's colour that glows. The rest is lit, so that it still has a shape.
const UNLIT_GLOW: f32 = 0.7;

/// A material, and what goes into the vertices that wear it.
pub struct Look {
    pub material: Material,
    pub tint: Vec4,
    pub uv_set: u32,
    pub uv_placing: Affine2,
}

pub struct Palette<'a, 'b> {
    pub reader: &'a mut Reader<'b>,
    pub path: &'a str,
    pub file: &'a File,
    pub pictures: BTreeMap<usize, Arc<Picture>>,
}

impl Palette<'_, '_> {
    pub fn look(&mut self, source: &gltf::Material) -> Result<Look, String> {
        let (surface, glossy) = (source.pbr_metallic_roughness(), source.pbr_specular_glossiness());
        let color = glossy.as_ref().map_or(surface.base_color_texture(), |own| own.diffuse_texture());
        let mut tint = Vec4::from(glossy.as_ref().map_or(surface.base_color_factor(), |own| own.diffuse_factor()));
        let infos = [color, source.emissive_texture(), surface.metallic_roughness_texture()];
        let (first, textures) =
            (infos.iter().flatten().next(), infos.each_ref().map(|info| Some(info.as_ref()?.texture())));
        let [color, emission, finish] = textures;
        let [color, emission, finish, normals] =
            [color, emission, finish, source.normal_texture().map(|info| info.texture())].map(|texture| {
                texture.and_then(|texture| texture.source()).map(|image| self.picture(&image)).transpose()
            });
        let clearness = source.transmission().map_or(0.0, |own| own.transmission_factor().clamp(0.0, 1.0));
        tint.w *= 1.0 - 0.75 * clearness;
        let mut material = Material {
            roughness: glossy.as_ref().map_or(surface.roughness_factor(), |own| 1.0 - own.glossiness_factor()),
            // glTF would make a model without materials all metal.
            metallic: if source.index().is_none() || glossy.is_some() { 0.0 } else { surface.metallic_factor() },
            emission: Vec3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0),
            cutoff: if source.alpha_mode() == AlphaMode::Mask { source.alpha_cutoff().unwrap_or(0.5) } else { 0.0 },
            is_blended: source.alpha_mode() == AlphaMode::Blend || clearness > 0.0,
            pictures: [color?, emission?, finish?, normals?],
        };
        if source.unlit() {
            (material.roughness, material.metallic) = (1.0, 0.0);
            // A glow has no vertex colours, so one that may have its colour in those is lit like any other.
            if material.pictures[0].is_some() || tint.truncate() != Vec3::ONE {
                (material.emission, material.pictures[1]) =
                    (UNLIT_GLOW * tint.truncate(), material.pictures[0].clone());
                tint *= Vec3::splat(1.0 - UNLIT_GLOW).extend(1.0);
            }
        }
        // All of a material's pictures lie as its first does.
        let moved = first.and_then(|info| info.texture_transform());
        let uv_set = moved.as_ref().and_then(|own| own.tex_coord()).or(first.map(|info| info.tex_coord())).unwrap_or(0);
        let uv_placing = moved.map_or(Affine2::IDENTITY, |own| {
            Affine2::from_scale_angle_translation(own.scale().into(), -own.rotation(), own.offset().into())
        });
        Ok(Look { material, tint, uv_set, uv_placing })
    }

    fn picture(&mut self, image: &gltf::Image) -> Result<Arc<Picture>, String> {
        if let Some(picture) = self.pictures.get(&image.index()) {
            return Ok(picture.clone());
        } else if self.pictures.len() == MOST_PICTURES {
            return Err(format!("it passes {MOST_PICTURES} pictures"));
        }
        let (name, bytes) = match image.source() {
            gltf::image::Source::Uri { uri, .. } => {
                (Some(uri).filter(|uri| !uri.starts_with("data:")), read_uri(self.reader, self.path, uri)?)
            }
            gltf::image::Source::View { view, .. } => (None, self.file.bytes_of(&view).unwrap_or_default().to_vec()),
        };
        let name = name.map_or(image.index().to_string(), str::to_owned);
        let picture = decode_picture(&bytes)
            .map_err(|why| format!("the picture {name} is not a sound PNG, JPEG or WebP ({why})"))?;
        Ok(self.pictures.entry(image.index()).or_insert(Arc::new(picture)).clone())
    }
}
