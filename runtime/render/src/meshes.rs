//! The five shapes at a size of 1, in one pair of buffers.

use std::ops::Range;

use glam::Vec3;
use skidpad_core::Shape;

use crate::Gpu;

/// A position and a normal.
pub type Vertex = [Vec3; 2];

pub struct Meshes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    ranges: Vec<Range<u32>>,
}

impl Meshes {
    /// Round shapes are cut into `segments` slices.
    pub fn new(gpu: &Gpu, segments: usize) -> Self {
        let (mut vertices, mut indices, mut ranges) = (Vec::<Vertex>::new(), Vec::<u32>::new(), Vec::new());
        for &shape in Shape::ALL {
            let (first_vertex, first_index) = (vertices.len(), indices.len() as u32);
            for face in shape.faces(segments) {
                let flat = (face[1] - face[0]).cross(face[2] - face[0]).normalize_or_zero();
                let mut index_of = |corner: Vec3| {
                    let vertex = [corner, normal(shape, corner, flat)];
                    let known = vertices[first_vertex..].iter().position(|known| *known == vertex);
                    vertices.extend(known.is_none().then_some(vertex));
                    known.map_or(vertices.len() - 1, |known| first_vertex + known) as u32
                };
                let corners: Vec<_> = face.iter().map(|&corner| index_of(corner)).collect();
                indices.extend(corners[1..].windows(2).flat_map(|edge| [corners[0], edge[0], edge[1]]));
            }
            ranges.push(first_index..indices.len() as u32);
        }
        let filled = |bytes: &[u8], usage| {
            let buffer = gpu.buffer(bytes.len(), usage);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        Self {
            vertices: filled(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: filled(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            ranges,
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, shape: usize, instances: Range<u32>) {
        pass.draw_indexed(self.ranges[shape].clone(), 0, instances);
    }
}

fn normal(shape: Shape, corner: Vec3, flat: Vec3) -> Vec3 {
    match shape {
        Shape::Ball => corner.normalize(),
        Shape::Cylinder if flat.x.abs() < 0.5 => corner.with_x(0.0).normalize(),
        _ => flat,
    }
}
