//! The GPU's copies of Terrain and Roads.

mod looks;
mod road;
mod terrain;

use glam::{Mat4, Vec3, Vec4};
use rustc_hash::FxHashMap;
use skidpad_core::InstanceId;
use skidpad_ground::{Bounds, Solid};

pub use looks::{Vertex, roughness_of, shader_table};

use crate::Gpu;

/// Roads that are this near, in metres, cast shadows.
const SHADOW_REACH: f32 = 200.0;

#[derive(Clone)]
pub struct Piece {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    bounds: Bounds,
}

impl Piece {
    fn new(gpu: &Gpu, vertices: &[Vertex], indices: wgpu::Buffer) -> Self {
        let bounds =
            vertices.iter().map(|vertex| Bounds::around(vertex.position, 0.0)).fold(Bounds::EMPTY, Bounds::with);
        Self {
            vertices: gpu.filled_buffer(bytemuck::cast_slice(vertices), wgpu::BufferUsages::VERTEX),
            indices,
            bounds,
        }
    }
}

/// Returns the number of calls.
pub fn draw(pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, pieces: &[Piece]) -> usize {
    for piece in pieces {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, piece.vertices.slice(..));
        pass.set_index_buffer(piece.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(piece.indices.size() / 4) as u32, 0, 0..1);
    }
    pieces.len()
}

/// The sides of what the camera sees.
pub struct Frustum {
    eye: Vec3,
    sides: [Vec4; 4],
}

impl Frustum {
    pub fn new(eye: Vec3, to_clip: Mat4) -> Self {
        let [x, y, _, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self { eye, sides: [w + x, w - x, w + y, w - y] }
    }

    fn meets(&self, bounds: &Bounds) -> bool {
        let furthest = |side: &Vec4| Vec3::select(side.truncate().cmpgt(Vec3::ZERO), bounds.most, bounds.least);
        self.sides.iter().all(|side| side.dot((furthest(side) - self.eye).extend(1.0)) >= 0.0)
    }
}

/// What to draw in one frame.
#[derive(Default)]
pub struct Chosen {
    pub terrain: Vec<Piece>,
    pub roads: Vec<Piece>,
    pub shadows: Vec<Piece>,
}

pub struct Ground {
    terrains: FxHashMap<InstanceId, terrain::Terrain>,
    roads: FxHashMap<InstanceId, road::Road>,
    square: wgpu::Buffer,
}

impl Ground {
    pub fn new(gpu: &Gpu) -> Self {
        let square = gpu.filled_buffer(bytemuck::cast_slice(&terrain::indices()), wgpu::BufferUsages::INDEX);
        Self { terrains: FxHashMap::default(), roads: FxHashMap::default(), square }
    }

    pub fn choose(&mut self, gpu: &Gpu, solids: &[(InstanceId, Solid)], frustum: &Frustum, detail: f32) -> Chosen {
        let (mut terrains, mut roads, mut chosen) =
            (std::mem::take(&mut self.terrains), std::mem::take(&mut self.roads), Chosen::default());
        for (id, solid) in solids {
            match solid {
                Solid::Terrain(field) => {
                    let mut own = terrains.remove(id).unwrap_or_else(|| terrain::Terrain::new(field.clone()));
                    own.follow(field);
                    own.choose(gpu, frustum, detail, &self.square, &mut chosen.terrain);
                    self.terrains.insert(*id, own);
                }
                Solid::Road(ribbon) => {
                    let layer = 15 - (self.roads.len() % 16) as u8;
                    let known = roads
                        .remove(id)
                        .filter(|own| std::sync::Arc::ptr_eq(&own.ribbon, ribbon) && own.layer == layer);
                    let mut own = known.unwrap_or_else(|| road::Road::new(ribbon.clone(), layer));
                    own.choose(gpu, |bounds| frustum.meets(bounds), &mut chosen.roads);
                    if ribbon.style.has_barriers || !ribbon.style.follows_terrain {
                        own.choose(gpu, |bounds| bounds.distance(frustum.eye) < SHADOW_REACH, &mut chosen.shadows);
                    }
                    self.roads.insert(*id, own);
                }
            }
        }
        // What is hidden behind a near hill is then never shaded.
        chosen.terrain.sort_by(|a, b| a.bounds.distance(frustum.eye).total_cmp(&b.bounds.distance(frustum.eye)));
        chosen
    }
}
