//! The shaders, and the state that each pass draws with.

use wgpu::{CompareFunction, ShaderStages, TextureFormat};

use crate::Gpu;
use crate::draw_list::Instance;
use crate::meshes::Vertex;

pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const SHADER: &str =
    concat!(include_str!("shaders/common.wgsl"), include_str!("shaders/sky.wgsl"), include_str!("shaders/solid.wgsl"));

const SOLID_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![2 => Float32x3, 3 => Float32x4, 4 => Float32x3, 5 => Float32x4, 6 => Uint32x2],
    }),
];

pub struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub shadow_layout: wgpu::BindGroupLayout,
    pub shadow: wgpu::RenderPipeline,
    pub opaque: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub see_through: wgpu::RenderPipeline,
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
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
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
        let frame_layout = group(&[wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        }]);
        let shadow_layout = group(&[
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Depth,
                view_dimension: wgpu::TextureViewDimension::D2Array,
                multisampled: false,
            },
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        ]);
        let layout = |groups| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: groups,
                immediate_size: 0,
            })
        };
        let groups = [Some(&frame_layout), Some(&shadow_layout)];
        let (unlit, lit) = (layout(&groups[..1]), layout(&groups));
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
            multisample: Default::default(),
            fragment: None,
            ..opaque.clone()
        };
        let sky = wgpu::RenderPipelineDescriptor {
            vertex: vertex("sky_vertex", &[]),
            fragment: fragment("sky_fragment", &replacing),
            ..behind.clone()
        };
        let see_through =
            wgpu::RenderPipelineDescriptor { fragment: fragment("see_through_fragment", &blending), ..behind };
        let [shadow, opaque, sky, see_through] =
            [shadow, opaque, sky, see_through].map(|pipeline| device.create_render_pipeline(&pipeline));
        Self { frame_layout, shadow_layout, shadow, opaque, sky, see_through }
    }
}
