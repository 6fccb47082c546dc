//! The GPU's copy of a draw list.

use std::ops::Range;

use glam::Vec3;

use crate::Gpu;
use crate::draw_list::{CHUNK, DrawList, FIRST_MODEL, Instance, SEE_THROUGH};

const STRIDE: usize = size_of::<Instance>();
/// See-through parts are sorted again once the eye has moved this far, in metres.
const SORTING_STEP: f32 = 0.25;
/// Each change of model among them is a draw call. Beyond this many, further ones are sorted model by model.
const SORTED_RUNS: usize = 12;

/// Instances of one model.
pub struct Run<'a> {
    pub model: usize,
    pub instances: wgpu::BufferSlice<'a>,
    pub count: u32,
}

#[derive(Default)]
pub struct InstanceBuffers {
    /// For each batch, with how many instances it holds.
    buffers: Vec<(wgpu::Buffer, usize)>,
    /// The see-through instances from back to front.
    see_through: Vec<(usize, Range<usize>)>,
    sorted_from: Vec3,
}

impl InstanceBuffers {
    /// Returns how many instances were sent.
    pub fn upload(&mut self, gpu: &Gpu, list: &mut DrawList, eye: Vec3) -> usize {
        let mut sent = 0;
        self.buffers.resize_with(list.batches.len(), || (gpu.buffer(4, wgpu::BufferUsages::VERTEX), 0));
        for (index, (batch, (buffer, count))) in list.batches.iter_mut().zip(&mut self.buffers).enumerate() {
            let (changed, instances) = (std::mem::take(&mut batch.changed_chunks), &batch.instances);
            let has_changed = std::mem::replace(count, instances.len()) != *count || !changed.is_empty();
            let has_grown = instances.len() * STRIDE > buffer.size() as usize;
            if has_grown {
                *buffer = gpu.buffer(instances.len().next_power_of_two() * STRIDE, wgpu::BufferUsages::VERTEX);
            }
            let mut write = |first: usize, instances: &[Instance]| {
                sent += instances.len();
                gpu.queue.write_buffer(buffer, (first * STRIDE) as u64, bytemuck::cast_slice(instances))
            };
            match index {
                SEE_THROUGH if has_changed || eye.distance(self.sorted_from) > SORTING_STEP => {
                    let sorted = back_to_front(instances.clone(), eye);
                    write(0, &sorted);
                    (self.see_through, self.sorted_from) = (runs(&sorted), eye);
                }
                _ if has_grown => write(0, instances),
                _ => changed
                    .into_iter()
                    .filter_map(|chunk| Some((chunk, instances.chunks(CHUNK).nth(chunk)?)))
                    .for_each(|(chunk, instances)| write(chunk * CHUNK, instances)),
            }
        }
        sent
    }

    pub fn run(&self, batch: usize, model: usize, range: Range<usize>) -> Option<Run<'_>> {
        let (buffer, _) = self.buffers.get(batch).filter(|_| !range.is_empty())?;
        // An offset in the buffer, since some backends cannot start at a later instance.
        Some(Run { model, instances: buffer.slice((range.start * STRIDE) as u64..), count: range.len() as u32 })
    }

    /// A whole batch, unless it is empty.
    pub fn whole(&self, batch: usize) -> Option<Run<'_>> {
        self.run(batch, batch.saturating_sub(FIRST_MODEL), 0..self.buffers.get(batch)?.1)
    }

    pub fn opaque(&self) -> impl Iterator<Item = Run<'_>> {
        (FIRST_MODEL..self.buffers.len()).filter_map(|batch| self.whole(batch))
    }

    pub fn see_through(&self) -> impl Iterator<Item = Run<'_>> {
        self.see_through.iter().filter_map(|(model, range)| self.run(SEE_THROUGH, *model, range.clone()))
    }
}

fn back_to_front(mut instances: Vec<Instance>, eye: Vec3) -> Vec<Instance> {
    instances.sort_by(|a, b| b.position.distance_squared(eye).total_cmp(&a.position.distance_squared(eye)));
    let far = runs(&instances).into_iter().nth_back(SORTED_RUNS).map_or(0, |(_, run)| run.end);
    instances[..far].sort_by_key(|instance| instance.model);
    instances
}

fn runs(instances: &[Instance]) -> Vec<(usize, Range<usize>)> {
    let mut end = 0;
    let run = |run: &[Instance]| {
        end += run.len();
        (run[0].model as usize, end - run.len()..end)
    };
    instances.chunk_by(|a, b| a.model == b.model).map(run).collect()
}
