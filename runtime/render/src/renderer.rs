//! A frame: the shadow maps, then solid parts, the sky, and see-through parts.

use wgpu::{BindingResource, TextureUsages, TextureView};

use crate::camera::{CASCADES, FrameUniform};
use crate::instances::InstanceBuffers;
use crate::meshes::Meshes;
use crate::pipelines::{DEPTH, Pipelines};
use crate::{DrawList, Gpu, Viewpoint};

#[derive(Clone, Copy, Debug)]
pub struct Quality {
    samples: u32,
    shadow_size: u32,
    segments: usize,
}

impl Quality {
    pub const FULL: Self = Self { samples: 4, shadow_size: 2048, segments: 32 };
    /// For a software adapter.
    pub const LOW: Self = Self { samples: 1, shadow_size: 1024, segments: 20 };
}

/// A uniform buffer, bound for one pass.
struct Pass {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

struct Targets {
    size: [u32; 2],
    depth: TextureView,
    multisampled: Option<TextureView>,
}

pub struct Renderer {
    format: wgpu::TextureFormat,
    quality: Quality,
    pipelines: Pipelines,
    meshes: Meshes,
    instances: InstanceBuffers,
    camera: Pass,
    cascades: [(Pass, TextureView); CASCADES],
    shadows: wgpu::BindGroup,
    targets: Option<Targets>,
}

fn bind(gpu: &Gpu, layout: &wgpu::BindGroupLayout, resources: &[BindingResource]) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .iter()
        .cloned()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn cleared_depth(view: &TextureView, depth: f32) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(depth), store: wgpu::StoreOp::Store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

impl Renderer {
    /// `format` must not be an sRGB one: the shaders encode their own output.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let pipelines = Pipelines::new(gpu, format, quality.samples);
        let pass = || {
            let uniform = gpu.buffer(size_of::<FrameUniform>(), wgpu::BufferUsages::UNIFORM);
            Pass { group: bind(gpu, &pipelines.frame_layout, &[uniform.as_entire_binding()]), uniform }
        };
        let maps = gpu.texture(
            [quality.shadow_size, quality.shadow_size, CASCADES as u32],
            DEPTH,
            1,
            TextureUsages::TEXTURE_BINDING,
        );
        let layer = |layer| {
            let dimension = Some(wgpu::TextureViewDimension::D2);
            maps.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_array_layer: layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let all_maps = maps.create_view(&Default::default());
        Self {
            format,
            quality,
            meshes: Meshes::new(gpu, quality.segments),
            instances: InstanceBuffers::new(gpu),
            camera: pass(),
            cascades: std::array::from_fn(|index| (pass(), layer(index as u32))),
            shadows: bind(
                gpu,
                &pipelines.shadow_layout,
                &[BindingResource::TextureView(&all_maps), BindingResource::Sampler(&sampler)],
            ),
            pipelines,
            targets: None,
        }
    }

    /// Draws `list`, which must be the same list each time, over all of `target`.
    pub fn draw(&mut self, gpu: &Gpu, target: &TextureView, list: &mut DrawList, viewpoint: Viewpoint) {
        let size = [target.texture().width(), target.texture().height()];
        let uniform = FrameUniform::new(viewpoint, size[0] as f32 / size[1] as f32, self.quality.shadow_size);
        self.instances.upload(gpu, list, viewpoint.frame.position);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        for ((cascade, map), to_clip) in self.cascades.iter().zip(uniform.cascades) {
            let mut own = uniform;
            own.to_clip = to_clip;
            gpu.queue.write_buffer(&cascade.uniform, 0, bytemuck::bytes_of(&own));
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: cleared_depth(map, 1.0),
                ..Default::default()
            });
            pass.set_pipeline(&self.pipelines.shadow);
            pass.set_bind_group(0, &cascade.group, &[]);
            self.meshes.bind(&mut pass);
            self.instances.draw_opaque(&mut pass, &self.meshes);
        }

        self.targets.take_if(|targets| targets.size != size);
        let targets = self.targets.get_or_insert_with(|| {
            let samples = self.quality.samples;
            let view = |format| {
                gpu.texture([size[0], size[1], 1], format, samples, TextureUsages::empty())
                    .create_view(&Default::default())
            };
            Targets { size, depth: view(DEPTH), multisampled: (samples > 1).then(|| view(self.format)) }
        });
        gpu.queue.write_buffer(&self.camera.uniform, 0, bytemuck::bytes_of(&uniform));
        let color = wgpu::RenderPassColorAttachment {
            view: targets.multisampled.as_ref().unwrap_or(target),
            resolve_target: targets.multisampled.as_ref().map(|_| target),
            depth_slice: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: cleared_depth(&targets.depth, 0.0),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.camera.group, &[]);
        pass.set_bind_group(1, &self.shadows, &[]);
        self.meshes.bind(&mut pass);
        pass.set_pipeline(&self.pipelines.opaque);
        self.instances.draw_opaque(&mut pass, &self.meshes);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.pipelines.see_through);
        self.instances.draw_see_through(&mut pass, &self.meshes);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
