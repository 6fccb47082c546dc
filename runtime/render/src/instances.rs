//! The GPU's copy of a draw list.

use std::ops::Range;

use glam::Vec3;
use skidpad_core::Shape;

use crate::Gpu;
use crate::draw_list::{BATCHES, CHUNK, DrawList, Instance, SEE_THROUGH};
use crate::meshes::Meshes;

const STRIDE: usize = size_of::<Instance>();

pub struct InstanceBuffers {
    buffers: [wgpu::Buffer; BATCHES],
    counts: [u32; BATCHES],
    /// The see-through instances from back to front, in runs of one shape.
    see_through_runs: Vec<(usize, Range<u32>)>,
}

impl InstanceBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        // Too small for anything, so the first upload sends the whole list.
        Self {
            buffers: std::array::from_fn(|_| gpu.buffer(4, wgpu::BufferUsages::VERTEX)),
            counts: [0; BATCHES],
            see_through_runs: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, list: &mut DrawList, eye: Vec3) {
        for (index, batch) in list.batches.iter_mut().enumerate() {
            let (buffer, changed) = (&mut self.buffers[index], std::mem::take(&mut batch.changed_chunks));
            self.counts[index] = batch.instances.len() as u32;
            let has_grown = batch.instances.len() * STRIDE > buffer.size() as usize;
            if has_grown {
                *buffer = gpu.buffer(batch.instances.len().next_power_of_two() * STRIDE, wgpu::BufferUsages::VERTEX);
            }
            let write = |first: usize, instances: &[Instance]| {
                gpu.queue.write_buffer(buffer, (first * STRIDE) as u64, bytemuck::cast_slice(instances))
            };
            if index == SEE_THROUGH {
                let mut sorted = batch.instances.clone();
                // A lake's middle says nothing of its distance, and it is behind whatever stands in it.
                let distance = |instance: &Instance| {
                    if instance.is_water() { f32::MAX } else { instance.position.distance_squared(eye) }
                };
                sorted.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
                write(0, &sorted);
                self.see_through_runs = runs(&sorted);
            } else if has_grown {
                write(0, &batch.instances);
            } else {
                for chunk in changed {
                    batch
                        .instances
                        .chunks(CHUNK)
                        .nth(chunk)
                        .into_iter()
                        .for_each(|instances| write(chunk * CHUNK, instances));
                }
            }
        }
    }

    pub fn draw_opaque(&self, pass: &mut wgpu::RenderPass, meshes: &Meshes) {
        for shape in (0..Shape::ALL.len()).filter(|&shape| self.counts[shape] > 0) {
            pass.set_vertex_buffer(1, self.buffers[shape].slice(..));
            meshes.draw(pass, shape, 0..self.counts[shape]);
        }
    }

    pub fn draw_see_through(&self, pass: &mut wgpu::RenderPass, meshes: &Meshes) {
        for (shape, run) in &self.see_through_runs {
            // An offset in the buffer, since some backends cannot start at a later instance.
            pass.set_vertex_buffer(1, self.buffers[SEE_THROUGH].slice(u64::from(run.start) * STRIDE as u64..));
            meshes.draw(pass, *shape, 0..run.len() as u32);
        }
    }
}

fn runs(instances: &[Instance]) -> Vec<(usize, Range<u32>)> {
    let mut end = 0;
    let run = |run: &[Instance]| {
        end += run.len() as u32;
        (run[0].shape as usize, end - run.len() as u32..end)
    };
    instances.chunk_by(|a, b| a.shape == b.shape).map(run).collect()
}
