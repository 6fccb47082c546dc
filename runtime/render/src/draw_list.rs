//! What is to be drawn. It is kept between frames, so only what changed is sent to the GPU.

use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rustc_hash::FxHashMap;
use skidpad_core::{CFrame, Color, InstanceId, Shape};

/// Changes are sent in runs of this many instances.
pub const CHUNK: usize = 128;

/// Names one solid: an instance, and which of its pieces. Most instances have only piece 0.
pub type Key = (InstanceId, u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Matte,
    Water,
}

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub finish: Finish,
    pub shape: Shape,
    pub frame: CFrame,
    pub size: Vec3,
    /// Its alpha is how solid it looks.
    pub color: Color,
}

/// Matches `Instance` in `shaders/solid.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub position: Vec3,
    rotation: [f32; 4],
    size: Vec3,
    color: [f32; 4],
    pub shape: u32,
    finish: u32,
}

impl Instance {
    pub fn is_water(&self) -> bool {
        self.finish == Finish::Water as u32
    }
}

#[derive(Default)]
pub struct Batch {
    pub instances: Vec<Instance>,
    ids: Vec<Key>,
    pub changed_chunks: BTreeSet<usize>,
}

/// A batch for each shape, then one for everything that is see-through.
pub const BATCHES: usize = Shape::ALL.len() + 1;
pub const SEE_THROUGH: usize = BATCHES - 1;

#[derive(Default)]
pub struct DrawList {
    pub(crate) batches: [Batch; BATCHES],
    /// Each one's batch, and its index there.
    places: FxHashMap<Key, (usize, usize)>,
}

impl DrawList {
    /// Adds or changes something. What is fully transparent is left out.
    pub fn set(&mut self, id: Key, solid: Solid) {
        let Solid { finish, shape, frame, size, color } = solid;
        if color.a <= 0.0 {
            return self.remove(id);
        }
        let wanted = if color.a < 1.0 { SEE_THROUGH } else { shape as usize };
        if self.places.get(&id).is_some_and(|&(batch, _)| batch != wanted) {
            self.remove(id);
        }
        let [r, g, b] = color.to_linear();
        let instance = Instance {
            position: frame.position,
            rotation: { frame.rotation }.to_array(),
            size: shape.extent(size),
            color: [r, g, b, color.a.min(1.0)],
            shape: shape as u32,
            finish: finish as u32,
        };
        let batch = &mut self.batches[wanted];
        let &mut (_, index) = self.places.entry(id).or_insert_with(|| {
            batch.instances.push(instance);
            batch.ids.push(id);
            (wanted, batch.ids.len() - 1)
        });
        batch.instances[index] = instance;
        batch.changed_chunks.insert(index / CHUNK);
    }

    /// Moves something, if it is in the list.
    pub fn set_frame(&mut self, id: Key, frame: CFrame) {
        let Some(&(batch, index)) = self.places.get(&id) else { return };
        let batch = &mut self.batches[batch];
        (batch.instances[index].position, batch.instances[index].rotation) =
            (frame.position, { frame.rotation }.to_array());
        batch.changed_chunks.insert(index / CHUNK);
    }

    /// Where something is drawn.
    pub fn frame(&self, id: Key) -> Option<CFrame> {
        let &(batch, index) = self.places.get(&id)?;
        let instance = &self.batches[batch].instances[index];
        Some(CFrame::new(instance.position, glam::Quat::from_array(instance.rotation)))
    }

    pub fn remove(&mut self, id: Key) {
        let Some((batch_index, index)) = self.places.remove(&id) else { return };
        let batch = &mut self.batches[batch_index];
        batch.instances.swap_remove(index);
        batch.ids.swap_remove(index);
        if let Some(&moved) = batch.ids.get(index) {
            self.places.insert(moved, (batch_index, index));
            batch.changed_chunks.insert(index / CHUNK);
        }
    }
}
