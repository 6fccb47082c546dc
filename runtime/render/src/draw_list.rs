//! What is to be drawn. It is kept between frames, so only what changed is sent to the GPU.

use std::collections::BTreeSet;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rustc_hash::FxHashMap;
use skidpad_core::mesh::{Mesh, Picture};
use skidpad_core::waves::Waves;
use skidpad_core::{CFrame, Color, InstanceId, Shape};

use crate::{Lamp, Sky};

/// Changes are sent in runs of this many instances.
pub const CHUNK: usize = 128;
const MOST_MARKS: usize = 4096;
/// A round shape wider than this, in metres, gets a finer mesh.
const FINE_FROM: f32 = 6.0;

/// The first batches. After them comes one for each model: the shapes, their fine versions, and then meshes.
pub const WATER: usize = 0;
pub const MARKS: usize = 1;
pub const SEE_THROUGH: usize = 2;
pub const FIRST_MODEL: usize = 3;
pub const SHAPE_MODELS: usize = 2 * Shape::ALL.len();

/// Names one solid: an instance, and which of its pieces. Most instances have only piece 0.
pub type Key = (InstanceId, u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Plain,
    Water,
    /// With a mark that shows its spin.
    Wheel,
    /// With a grid on its large faces.
    Ruled,
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub finish: Finish,
    pub shape: Shape,
    /// Drawn in place of the shape.
    pub mesh: Option<Arc<Mesh>>,
    pub frame: CFrame,
    pub size: Vec3,
    /// Its alpha is how solid it looks.
    pub color: Color,
    /// Roughness, metal and emission.
    pub surface: Vec3,
}

/// What a solid may wear besides its colour.
#[derive(Clone, Default)]
pub struct Dress {
    /// That of its material.
    pub look: u8,
    /// A picture, and the metres across one tile of it.
    pub texture: Option<(Arc<Picture>, f32)>,
}

/// A flat stain that fades, such as a skid mark.
pub struct Mark {
    pub frame: CFrame,
    pub width: f32,
    pub length: f32,
    pub color: Color,
    pub seconds: f32,
    /// How many metres it widens by. One that does is foam.
    pub spread: f32,
}

/// Matches `Instance` in `shaders/solid.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub position: Vec3,
    rotation: [f32; 4],
    size: Vec3,
    color: [f32; 4],
    /// For a mark: when it was made, how long it lasts, and its spread. For water: the number of its sea, or 0.
    surface: Vec3,
    pub model: u32,
    /// From the lowest bits: 4 of the finish, 12 of the look, and the top 16 of the metres across a tile.
    finish: u32,
}

impl Instance {
    fn new(solid: &Solid, model: usize) -> Self {
        let [r, g, b] = solid.color.to_linear();
        Self {
            position: solid.frame.position,
            rotation: { solid.frame.rotation }.to_array(),
            size: solid.shape.extent(solid.size),
            color: [r, g, b, solid.color.a.min(1.0)],
            surface: solid.surface,
            model: model as u32,
            finish: solid.finish as u32,
        }
    }
}

#[derive(Default)]
pub struct Batch {
    pub instances: Vec<Instance>,
    ids: Vec<Key>,
    pub changed_chunks: BTreeSet<usize>,
}

#[derive(Default)]
pub struct DrawList {
    pub sky: Sky,
    pub lamps: Vec<Lamp>,
    pub particles: crate::Particles,
    /// Terrains and Roads.
    pub ground: Vec<(InstanceId, skidpad_ground::Solid)>,
    /// The time, which moves water and particles, and fades marks.
    pub seconds: f32,
    pub(crate) batches: Vec<Batch>,
    /// The Waters that have waves.
    pub(crate) seas: Vec<(Key, Waves)>,
    /// Each with how many solids use it.
    pub(crate) meshes: Vec<Option<(Arc<Mesh>, usize)>>,
    /// Each one's batch, and its index there.
    places: FxHashMap<Key, (usize, usize)>,
    marks_made: usize,
    /// The mesh of each shape that has worn each picture, for as long as it is in use.
    textured: FxHashMap<(Shape, usize), std::sync::Weak<Mesh>>,
}

impl DrawList {
    fn batch(&mut self, index: usize) -> &mut Batch {
        self.batches.resize_with(self.batches.len().max(index + 1), Batch::default);
        &mut self.batches[index]
    }

    fn use_model(&mut self, solid: &Solid) -> usize {
        let Some(mesh) = &solid.mesh else {
            let is_fine =
                matches!(solid.shape, Shape::Ball | Shape::Cylinder) && solid.shape.extent(solid.size).y > FINE_FROM;
            return solid.shape as usize + if is_fine { Shape::ALL.len() } else { 0 };
        };
        let known = self.meshes.iter().position(|slot| slot.as_ref().is_some_and(|(own, _)| Arc::ptr_eq(own, mesh)));
        let slot = known.or_else(|| self.meshes.iter().position(Option::is_none)).unwrap_or(self.meshes.len());
        self.meshes.resize(self.meshes.len().max(slot + 1), None);
        self.meshes[slot].get_or_insert_with(|| (mesh.clone(), 0)).1 += 1;
        SHAPE_MODELS + slot
    }

    /// Adds or changes something. What is fully transparent is left out.
    pub fn set(&mut self, id: Key, solid: Solid) {
        self.set_dressed(id, solid, Dress::default());
    }

    fn textured(&mut self, shape: Shape, picture: Arc<Picture>) -> Arc<Mesh> {
        let key = (shape, Arc::as_ptr(&picture).addr());
        self.textured.get(&key).and_then(std::sync::Weak::upgrade).unwrap_or_else(|| {
            let mesh = Arc::new(crate::meshes::textured(shape, picture));
            self.textured.retain(|_, mesh| mesh.strong_count() > 0);
            self.textured.insert(key, Arc::downgrade(&mesh));
            mesh
        })
    }

    /// The same, with a material's pattern or a texture. A mesh keeps its own.
    pub fn set_dressed(&mut self, id: Key, mut solid: Solid, dress: Dress) {
        let texture = dress.texture.filter(|_| solid.mesh.is_none());
        let finish = u32::from(dress.look) << 4
            | texture.as_ref().map_or(0, |(_, tile)| (tile.to_bits() + 0x8000) & 0xffff_0000);
        if let Some((picture, _)) = texture {
            solid.mesh = Some(self.textured(solid.shape, picture));
        }
        self.remove(id);
        if solid.color.a <= 0.0 {
            return;
        }
        if matches!(solid.finish, Finish::Water) {
            // The shader reads the number of its sea there, which `set_seas` gives.
            solid.surface = Vec3::ZERO;
        }
        let model = self.use_model(&solid);
        let wanted = match solid.finish {
            Finish::Water => WATER,
            _ if solid.color.a < 1.0 => SEE_THROUGH,
            _ => FIRST_MODEL + model,
        };
        let batch = self.batch(wanted);
        let index = batch.ids.len();
        let instance = Instance::new(&solid, model);
        batch.instances.push(Instance { finish: instance.finish | finish, ..instance });
        batch.ids.push(id);
        batch.changed_chunks.insert(index / CHUNK);
        self.places.insert(id, (wanted, index));
    }

    /// Gives waves to Waters that are in the list, the most important first. The rest are calm.
    pub fn set_seas(&mut self, seas: impl IntoIterator<Item = (Key, Waves)>) {
        let is_drawn = |(id, waves): &(Key, Waves)| !waves.is_calm() && self.water_index(*id).is_some();
        let seas = Vec::from_iter(seas.into_iter().filter(is_drawn).take(crate::seas::MOST_SEAS));
        let before = std::mem::replace(&mut self.seas, seas);
        let numbers = before.iter().map(|(id, _)| (*id, 0)).chain(self.seas.iter().map(|(id, _)| *id).zip(1..));
        for (id, number) in Vec::from_iter(numbers) {
            if let Some(index) = self.water_index(id) {
                self.batches[WATER].instances[index].surface.x = number as f32;
                self.batches[WATER].changed_chunks.insert(index / CHUNK);
            }
        }
    }

    pub(crate) fn water_index(&self, id: Key) -> Option<usize> {
        self.places.get(&id).filter(|(batch, _)| *batch == WATER).map(|&(_, index)| index)
    }

    /// The world's Y of the middle of a Water's top.
    pub(crate) fn water_level(&self, id: Key) -> f32 {
        let top = |water: &Instance| water.position.y + water.size.y / 2.0;
        self.water_index(id).map_or(0.0, |index| top(&self.batches[WATER].instances[index]))
    }

    /// It takes the place of the oldest, once there are too many.
    pub fn add_mark(&mut self, Mark { frame, width, length, color, seconds, spread }: Mark) {
        let (size, surface) = (Vec3::new(width, 0.002, length), Vec3::new(self.seconds, seconds, spread));
        let mark = Instance::new(
            &Solid { finish: Finish::Plain, shape: Shape::Block, mesh: None, frame, size, color, surface },
            0,
        );
        let index = self.marks_made % MOST_MARKS;
        self.marks_made += 1;
        let batch = self.batch(MARKS);
        batch.instances.resize(batch.instances.len().max(index + 1), mark);
        batch.instances[index] = mark;
        batch.changed_chunks.insert(index / CHUNK);
    }

    /// Takes back the marks that were made at that time or later.
    pub fn remove_marks_from(&mut self, seconds: f32) {
        let Some(batch) = self.batches.get_mut(MARKS) else { return };
        for _ in 0..self.marks_made.min(MOST_MARKS) {
            let index = (self.marks_made - 1) % MOST_MARKS;
            let mark = &mut batch.instances[index];
            if mark.surface.x < seconds {
                break;
            }
            // As if it had faded long ago.
            mark.surface.x = -1e9;
            batch.changed_chunks.insert(index / CHUNK);
            self.marks_made -= 1;
        }
    }

    /// For a renderer that has drawn another list since this one.
    pub fn send_again(&mut self) {
        self.batches.iter_mut().for_each(|batch| batch.changed_chunks.extend(0..batch.instances.len().div_ceil(CHUNK)));
    }

    /// How many marks have been added.
    pub fn marks_made(&self) -> usize {
        self.marks_made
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
        let model = batch.instances.swap_remove(index).model as usize;
        batch.ids.swap_remove(index);
        batch.changed_chunks.insert(index / CHUNK);
        self.places.extend(batch.ids.get(index).map(|&moved| (moved, (batch_index, index))));
        if let Some(slot) = model.checked_sub(SHAPE_MODELS) {
            self.meshes[slot].take_if(|(_, users)| {
                *users -= 1;
                *users == 0
            });
        }
    }
}
