//! A frame: the shadow maps; then solid parts, the ground and the sky; then water, marks, see-through parts and particles.

use wgpu::{BindingResource, LoadOp, RenderPass, RenderPipeline, TextureUsages, TextureView};

use crate::camera::{CASCADES, FrameUniform};
use crate::draw_list::{MARKS, WATER};
use crate::ground::{self, Frustum, Ground};
use crate::instances::{InstanceBuffers, Run};
use crate::light::MOST_LAMPS;
use crate::materials::Materials;
use crate::meshes::{Models, Piece};
use crate::particles::ParticleBuffers;
use crate::pipelines::{DEPTH, Pipelines};
use crate::seas::SeaGrid;
use crate::{DrawList, Gpu, Viewpoint};

#[derive(Clone, Copy, Debug)]
pub struct Quality {
    samples: u32,
    pub(crate) shadow_size: u32,
    segments: usize,
    pub(crate) lamps: usize,
    /// How far off Terrain keeps its detail.
    detail: f32,
}

impl Quality {
    pub const FULL: Self = Self { samples: 4, shadow_size: 2048, segments: 32, lamps: MOST_LAMPS, detail: 2.0 };
    pub const LOW: Self = Self { samples: 1, shadow_size: 1024, segments: 16, lamps: 6, detail: 0.8 };

    /// Low on a software adapter. The `SKIDPAD_QUALITY` variable, `low` or `full`, overrides that.
    pub fn suiting(gpu: &Gpu) -> Self {
        match std::env::var("SKIDPAD_QUALITY").as_deref() {
            Ok("low") => Self::LOW,
            Ok("full") => Self::FULL,
            _ if gpu.is_software() => Self::LOW,
            _ => Self::FULL,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    pub draw_calls: usize,
    pub instances_sent: usize,
}

/// A uniform buffer, bound for one pass.
struct Pass {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

struct Targets {
    size: [u32; 2],
    depth: TextureView,
    /// For water to see what is behind it.
    depth_group: wgpu::BindGroup,
    multisampled: Option<TextureView>,
    /// What the second pass tests against, where it cannot both read `depth` and have it attached.
    depth_copy: Option<TextureView>,
}

pub struct Renderer {
    format: wgpu::TextureFormat,
    quality: Quality,
    pipelines: Pipelines,
    models: Models,
    ground: Ground,
    instances: InstanceBuffers,
    particles: ParticleBuffers,
    sea_grid: SeaGrid,
    camera: Pass,
    cascades: [(Pass, TextureView); CASCADES],
    shadows: wgpu::BindGroup,
    targets: Option<Targets>,
}

/// Without a value to clear it to, it is only read.
fn depth(view: &TextureView, clear: Option<f32>) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = clear.map(|depth| wgpu::Operations { load: LoadOp::Clear(depth), store: wgpu::StoreOp::Store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

/// As on OpenGL.
fn needs_depth_copy(gpu: &Gpu) -> bool {
    !gpu.adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::READ_ONLY_DEPTH_STENCIL)
}

impl Renderer {
    /// `format` must not be an sRGB one: the shaders encode their own output.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        // OpenGL cannot read a multisampled depth texture either.
        let quality = Quality { samples: if needs_depth_copy(gpu) { 1 } else { quality.samples }, ..quality };
        let pipelines = Pipelines::new(gpu, format, quality.samples);
        let pass = || {
            let uniform = gpu.buffer(size_of::<FrameUniform>(), wgpu::BufferUsages::UNIFORM);
            Pass { group: gpu.bind(&pipelines.frame_layout, [uniform.as_entire_binding()]), uniform }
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
            models: Models::new(gpu, quality.segments, Materials::new(gpu, pipelines.material_layout.clone())),
            ground: Ground::new(gpu),
            instances: InstanceBuffers::default(),
            particles: ParticleBuffers::default(),
            sea_grid: SeaGrid::new(gpu, 3 * quality.segments as i32 + 16),
            camera: pass(),
            cascades: std::array::from_fn(|index| (pass(), layer(index as u32))),
            shadows: gpu.bind(
                &pipelines.shadow_layout,
                [BindingResource::TextureView(&all_maps), BindingResource::Sampler(&sampler)],
            ),
            pipelines,
            targets: None,
        }
    }

    fn targets(&self, gpu: &Gpu, size: [u32; 2]) -> Targets {
        let samples = self.quality.samples;
        let view =
            |format, usage| gpu.texture([size[0], size[1], 1], format, samples, usage).create_view(&Default::default());
        let depth = view(DEPTH, TextureUsages::TEXTURE_BINDING);
        let depth_group = gpu.bind(&self.pipelines.depth_layout, [BindingResource::TextureView(&depth)]);
        Targets {
            size,
            depth,
            depth_group,
            depth_copy: needs_depth_copy(gpu).then(|| view(DEPTH, TextureUsages::empty())),
            multisampled: (samples > 1).then(|| view(self.format, TextureUsages::empty())),
        }
    }

    /// Draws the pieces that are `wanted`, and returns the number of calls. A second pipeline is for meshes.
    fn draw_runs<'a>(
        &self,
        pass: &mut RenderPass,
        pipelines: &[RenderPipeline],
        runs: impl IntoIterator<Item = Run<'a>>,
        wanted: fn(&Piece) -> bool,
    ) -> usize {
        let mut calls = 0;
        for (model, run) in runs.into_iter().filter_map(|run| Some((self.models.get(run.model)?, run))) {
            for piece in model.pieces.iter().filter(|piece| wanted(piece)) {
                let textured = piece.material.as_ref().zip(pipelines.get(1));
                pass.set_pipeline(textured.map_or(&pipelines[0], |(_, pipeline)| pipeline));
                textured.into_iter().for_each(|(material, _)| pass.set_bind_group(2, material, &[]));
                pass.set_vertex_buffer(0, model.vertices.slice(..));
                pass.set_vertex_buffer(1, run.instances);
                pass.set_index_buffer(model.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(piece.indices.clone(), 0, 0..run.count);
                calls += 1;
            }
        }
        calls
    }

    fn draw_seas(&self, pass: &mut RenderPass, list: &DrawList) -> usize {
        let indices = list.seas.iter().rev().filter_map(|(id, _)| list.water_index(*id));
        for run in indices.filter_map(|index| self.instances.run(WATER, 0, index..index + 1)) {
            pass.set_pipeline(&self.pipelines.sea);
            pass.set_vertex_buffer(0, self.sea_grid.vertices.slice(..));
            pass.set_vertex_buffer(1, run.instances);
            pass.set_index_buffer(self.sea_grid.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.sea_grid.count, 0, 0..1);
        }
        list.seas.len()
    }

    /// Draws `list` over all of `target`. It must be the same list as before, a new one, or one that is [sent again](DrawList::send_again).
    pub fn draw(&mut self, gpu: &Gpu, target: &TextureView, list: &mut DrawList, viewpoint: Viewpoint) -> FrameCost {
        use std::slice::from_ref as only;
        let size = [target.texture().width(), target.texture().height()];
        let targets =
            self.targets.take().filter(|targets| targets.size == size).unwrap_or_else(|| self.targets(gpu, size));
        let uniform = FrameUniform::new(list, viewpoint, size[0] as f32 / size[1] as f32, self.quality);
        self.models.follow(gpu, list);
        self.particles.upload(gpu, &self.models.materials, &list.particles);
        let instances_sent = self.instances.upload(gpu, list, viewpoint.frame.position);
        let frustum = Frustum::new(viewpoint.frame.position, uniform.to_clip);
        let ground = self.ground.choose(gpu, &list.ground, &frustum, self.quality.detail);
        let Self { pipelines, instances, .. } = &*self;
        let (mut encoder, mut draw_calls) = (gpu.device.create_command_encoder(&Default::default()), 0);

        for ((cascade, map), to_clip) in self.cascades.iter().zip(uniform.cascades) {
            let mut own = uniform;
            own.to_clip = to_clip;
            gpu.queue.write_buffer(&cascade.uniform, 0, bytemuck::bytes_of(&own));
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: depth(map, Some(1.0)),
                ..Default::default()
            });
            pass.set_bind_group(0, &cascade.group, &[]);
            draw_calls += self.draw_runs(&mut pass, only(&pipelines.shadow), instances.opaque(), |piece| {
                !piece.is_blended && !piece.is_masked
            });
            let cutting = [pipelines.shadow.clone(), pipelines.masked_shadow.clone()];
            draw_calls += self.draw_runs(&mut pass, &cutting, instances.opaque(), |piece| piece.is_masked);
            draw_calls += ground::draw(&mut pass, &pipelines.road_shadow, &ground.shadows);
        }

        gpu.queue.write_buffer(&self.camera.uniform, 0, bytemuck::bytes_of(&uniform));
        for is_first in [true, false] {
            let color = wgpu::RenderPassColorAttachment {
                view: targets.multisampled.as_ref().unwrap_or(target),
                resolve_target: targets.multisampled.as_ref().map(|_| target).filter(|_| !is_first),
                depth_slice: None,
                ops: wgpu::Operations {
                    load: if is_first { LoadOp::default() } else { LoadOp::Load },
                    store: wgpu::StoreOp::Store,
                },
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(color)],
                depth_stencil_attachment: match &targets.depth_copy {
                    Some(copy) if !is_first => depth(copy, Some(0.0)),
                    _ => depth(&targets.depth, is_first.then_some(0.0)),
                },
                ..Default::default()
            });
            pass.set_bind_group(0, &self.camera.group, &[]);
            pass.set_bind_group(1, &self.shadows, &[]);
            if is_first {
                draw_calls +=
                    1 + self.draw_runs(&mut pass, &pipelines.opaque, instances.opaque(), |piece| !piece.is_blended);
                draw_calls += ground::draw(&mut pass, &pipelines.road, &ground.roads);
                draw_calls += ground::draw(&mut pass, &pipelines.terrain, &ground.terrain);
                pass.set_pipeline(&pipelines.sky);
                pass.draw(0..3, 0..1);
            } else {
                pass.set_bind_group(2, &targets.depth_group, &[]);
                if targets.depth_copy.is_some() {
                    pass.set_pipeline(&pipelines.depth_copy);
                    pass.draw(0..3, 0..1);
                }
                draw_calls += self.draw_runs(&mut pass, only(&pipelines.water), instances.whole(WATER), |_| true);
                draw_calls += self.draw_seas(&mut pass, list);
                draw_calls += self.draw_runs(&mut pass, only(&pipelines.marks), instances.whole(MARKS), |_| true);
                draw_calls +=
                    self.draw_runs(&mut pass, &pipelines.see_through, instances.opaque(), |piece| piece.is_blended);
                draw_calls += self.draw_runs(&mut pass, &pipelines.see_through, instances.see_through(), |_| true);
                pass.set_bind_group(2, &targets.depth_group, &[]);
                draw_calls += self.particles.draw(&mut pass, &pipelines.particles);
            }
        }
        gpu.queue.submit([encoder.finish()]);
        self.targets = Some(targets);
        FrameCost { draw_calls, instances_sent }
    }
}
