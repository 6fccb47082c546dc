//! The shaders, and the state that each pass draws with.

use skidpad_core::mesh::Vertex;
use wgpu::{CompareFunction, ShaderStages, TextureFormat};

use crate::draw_list::Instance;
use crate::{Gpu, ground};

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const SHADER: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/ground.wgsl"),
    include_str!("shaders/solid.wgsl"),
    include_str!("shaders/mesh.wgsl"),
    include_str!("shaders/water.wgsl"),
    include_str!("shaders/mark.wgsl"),
    include_str!("shaders/particle.wgsl")
);

const INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![2 => Float32x3, 3 => Float32x4, 4 => Float32x3, 5 => Float32x4, 6 => Float32x3, 7 => Uint32x2],
};

const SOLID_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 8 => Float32x2, 9 => Float32x4],
    }),
    Some(INSTANCES),
];

const SEA_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<glam::Vec4>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4],
    }),
    Some(INSTANCES),
];

const GROUND_BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<ground::Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Unorm8x4, 4 => Float32x4, 5 => Unorm8x4],
})];

const PARTICLE_BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<crate::particles::Particle>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4],
})];

pub struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub shadow_layout: wgpu::BindGroupLayout,
    pub material_layout: wgpu::BindGroupLayout,
    pub depth_layout: wgpu::BindGroupLayout,
    pub shadow: wgpu::RenderPipeline,
    pub masked_shadow: wgpu::RenderPipeline,
    /// For shapes, and for meshes.
    pub opaque: [wgpu::RenderPipeline; 2],
    pub see_through: [wgpu::RenderPipeline; 2],
    pub sky: wgpu::RenderPipeline,
    pub depth_copy: wgpu::RenderPipeline,
    pub water: wgpu::RenderPipeline,
    pub sea: wgpu::RenderPipeline,
    pub marks: wgpu::RenderPipeline,
    pub particles: wgpu::RenderPipeline,
    pub terrain: wgpu::RenderPipeline,
    pub road: wgpu::RenderPipeline,
    pub road_shadow: wgpu::RenderPipeline,
}

fn depth(writes: bool, compare: CompareFunction) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    })
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat, samples: u32) -> Self {
        let device = &gpu.device;
        let is_fine = samples > 1;
        let depth_texture = if is_fine { "texture_multisampled_2d" } else { "texture_2d" };
        let grains = ground::shader_table();
        let source = format!("const IS_FINE = {is_fine}; alias DepthTexture = {depth_texture}<f32>; {grains} {SHADER}");
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let group = |types: &[wgpu::BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &types.iter().zip(0..).map(entry).collect::<Vec<_>>(),
            })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type, view_dimension, multisampled| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled,
        };
        let flat = |filterable, multisampled| {
            texture(wgpu::TextureSampleType::Float { filterable }, wgpu::TextureViewDimension::D2, multisampled)
        };
        let (frame_layout, depth_layout, picture) =
            (group(&[uniform]), group(&[flat(false, is_fine)]), flat(true, false));
        let shadow_layout = group(&[
            texture(wgpu::TextureSampleType::Depth, wgpu::TextureViewDimension::D2Array, false),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        ]);
        let material_layout = group(&[
            uniform,
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            picture,
            picture,
            picture,
            picture,
        ]);
        let layout = |groups: &[Option<&wgpu::BindGroupLayout>]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: groups,
                immediate_size: 0,
            })
        };
        let groups =
            [&material_layout, &depth_layout].map(|third| [Some(&frame_layout), Some(&shadow_layout), Some(third)]);
        let [unlit, lit, textured, with_depth] = [&groups[0][..1], &groups[0][..2], &groups[0], &groups[1]].map(layout);
        let vertex = |entry, buffers| wgpu::VertexState {
            module: &module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            buffers,
        };
        let fragment = |entry, targets| {
            Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets,
            })
        };
        let target = |blend| [Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })];
        let (replacing, blending) = (target(None), target(Some(wgpu::BlendState::ALPHA_BLENDING)));

        let opaque = wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&lit),
            vertex: vertex("solid_vertex", &SOLID_BUFFERS),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: depth(true, CompareFunction::GreaterEqual),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: fragment("solid_fragment", &replacing),
            multiview_mask: None,
            cache: None,
        };
        let behind = wgpu::RenderPipelineDescriptor {
            depth_stencil: depth(false, CompareFunction::GreaterEqual),
            ..opaque.clone()
        };
        let shadow = wgpu::RenderPipelineDescriptor {
            layout: Some(&unlit),
            vertex: vertex("shadow_vertex", &SOLID_BUFFERS),
            depth_stencil: depth(true, CompareFunction::Less),
            // Both sides, since a mesh may be an open sheet.
            primitive: Default::default(),
            multisample: Default::default(),
            fragment: None,
            ..opaque.clone()
        };
        let cut_out = layout(&[Some(&frame_layout), None, Some(&material_layout)]);
        let masked_shadow = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            layout: Some(&cut_out),
            vertex: vertex("mesh_vertex", &SOLID_BUFFERS),
            fragment: fragment("masked_shadow_fragment", &[]),
            ..shadow.clone()
        });
        let sky = wgpu::RenderPipelineDescriptor {
            vertex: vertex("sky_vertex", &[]),
            fragment: fragment("sky_fragment", &replacing),
            ..behind.clone()
        };
        let no_color = [Some(wgpu::ColorTargetState { format, blend: None, write_mask: wgpu::ColorWrites::empty() })];
        let depth_copy = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            layout: Some(&with_depth),
            fragment: fragment("depth_copy_fragment", &no_color),
            depth_stencil: depth(true, CompareFunction::Always),
            ..sky.clone()
        });
        let see_through = wgpu::RenderPipelineDescriptor { fragment: fragment("solid_fragment", &blending), ..behind };
        let of_mesh = |like: &wgpu::RenderPipelineDescriptor<'_>, targets| {
            let (layout, primitive) = (Some(&textured), Default::default());
            let (vertex, fragment) = (vertex("mesh_vertex", &SOLID_BUFFERS), fragment("mesh_fragment", targets));
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                layout,
                primitive,
                vertex,
                fragment,
                ..like.clone()
            })
        };
        let water = wgpu::RenderPipelineDescriptor {
            layout: Some(&with_depth),
            vertex: vertex("water_vertex", &SOLID_BUFFERS),
            fragment: fragment("water_fragment", &blending),
            ..see_through.clone()
        };
        let sea = wgpu::RenderPipelineDescriptor { vertex: vertex("sea_vertex", &SEA_BUFFERS), ..water.clone() };
        let marks = wgpu::RenderPipelineDescriptor {
            vertex: vertex("mark_vertex", &SOLID_BUFFERS),
            fragment: fragment("mark_fragment", &blending),
            ..see_through.clone()
        };
        let with_picture = [&groups[1][..], &[Some(&material_layout)]].concat();
        let (with_picture, adding) =
            (layout(&with_picture), target(Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)));
        let particles = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            layout: Some(&with_picture),
            vertex: vertex("particle_vertex", &PARTICLE_BUFFERS),
            fragment: fragment("particle_fragment", &adding),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            ..see_through.clone()
        });
        let [terrain, road] =
            [["terrain_vertex", "terrain_fragment"], ["road_vertex", "road_fragment"]].map(|[first, second]| {
                let (vertex, fragment) = (vertex(first, &GROUND_BUFFERS), fragment(second, &replacing));
                device.create_render_pipeline(&wgpu::RenderPipelineDescriptor { vertex, fragment, ..opaque.clone() })
            });
        let road_shadow =
            wgpu::RenderPipelineDescriptor { vertex: vertex("road_shadow_vertex", &GROUND_BUFFERS), ..shadow.clone() };
        let road_shadow = device.create_render_pipeline(&road_shadow);
        let [opaque, see_through] = [(opaque, &replacing), (see_through, &blending)]
            .map(|(plain, targets)| [device.create_render_pipeline(&plain), of_mesh(&plain, targets)]);
        let [shadow, sky, water, sea, marks] =
            [shadow, sky, water, sea, marks].map(|pipeline| device.create_render_pipeline(&pipeline));
        Self {
            frame_layout,
            shadow_layout,
            material_layout,
            depth_layout,
            shadow,
            masked_shadow,
            depth_copy,
            opaque,
            see_through,
            sky,
            water,
            sea,
            marks,
            particles,
            terrain,
            road,
            road_shadow,
        }
    }
}
