//! The textures and factors of a model's materials.

use std::sync::Arc;

use image::RgbaImage;
use rustc_hash::FxHashMap;
use skidpad_core::mesh::{Material, Picture};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, FilterMode, TextureFormat, TextureView};

use crate::Gpu;

/// The textures made so far, by their pictures and whether they hold colours. Each keeps its picture's address from being used again.
pub type Textures = FxHashMap<(Option<*const Picture>, bool), (Option<std::sync::Weak<Picture>>, TextureView)>;

pub struct Materials {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
}

/// With its mipmaps.
fn texture(gpu: &Gpu, picture: &Picture, is_color: bool) -> TextureView {
    let [width, height] = picture.size;
    let halved = |level: &RgbaImage| {
        (level.dimensions() != (1, 1))
            .then(|| image::imageops::thumbnail(level, (level.width() / 2).max(1), (level.height() / 2).max(1)))
    };
    let levels = Vec::from_iter(
        std::iter::successors(RgbaImage::from_raw(width, height, picture.rgba.clone()), halved)
            .map(RgbaImage::into_raw),
    );
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: if is_color { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &levels.concat())
        .create_view(&Default::default())
}

impl Materials {
    pub fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: if gpu.is_software() { 1 } else { 8 },
            ..Default::default()
        });
        Self { layout, sampler }
    }

    pub fn bind(&self, gpu: &Gpu, material: &Material, textures: &mut Textures) -> wgpu::BindGroup {
        let Material { roughness, metallic, emission, cutoff, is_blended, ref pictures } = *material;
        let white = Picture { size: [1, 1], rgba: vec![255; 4] };
        let views = [0, 1, 2, 3].map(|index| {
            let (picture, is_color) = (pictures[index].as_ref(), index < 2);
            let made = textures.entry((picture.map(Arc::as_ptr), is_color));
            made.or_insert_with(|| {
                (picture.map(Arc::downgrade), texture(gpu, picture.map_or(&white, Arc::as_ref), is_color))
            })
            .1
            .clone()
        });
        // Matches `Material` in `shaders/mesh.wgsl`.
        let factors = [
            emission.extend(cutoff).to_array(),
            [roughness, metallic, is_blended.into(), pictures[3].is_some().into()],
        ];
        let factors = gpu.filled_buffer(bytemuck::cast_slice(&factors), wgpu::BufferUsages::UNIFORM);
        let resources = [factors.as_entire_binding(), BindingResource::Sampler(&self.sampler)];
        gpu.bind(&self.layout, resources.into_iter().chain(views.iter().map(BindingResource::TextureView)))
    }
}
