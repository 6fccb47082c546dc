//! A model from a file, ready for physics and drawing.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::classes::MeshPart;
use crate::ground::{Raster, Track};
use crate::{InstanceId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear.
    pub color: [f32; 4],
}

#[derive(Debug)]
pub struct Picture {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

/// A decoded sound file.
#[derive(Debug)]
pub struct Clip {
    /// Frames a second.
    pub rate: u32,
    /// Left and right.
    pub frames: Arc<[[i16; 2]]>,
}

impl Clip {
    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }
}

/// As in glTF. Its base colour is in the vertices.
#[derive(Clone, Debug)]
pub struct Material {
    pub roughness: f32,
    pub metallic: f32,
    pub emission: Vec3,
    /// What is less solid than this is cut out.
    pub cutoff: f32,
    pub is_blended: bool,
    /// Base colour, emission, roughness and metal, and normals.
    pub pictures: [Option<Arc<Picture>>; 4],
}

/// Its vertices fill a box of size 1 around the origin, like a [`Shape`](crate::Shape)'s.
#[derive(Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// Runs of triangles.
    pub pieces: Vec<(std::ops::Range<u32>, Material)>,
    /// The box that it filled in its file.
    pub size: Vec3,
    pub centre: Vec3,
}

/// Where instances get what is in the files that they name.
pub trait Meshes {
    /// Nothing for a file that cannot be used.
    fn get(&self, source: &str) -> Option<Arc<Mesh>>;

    /// One node of that, or with no name all of it.
    fn node(&self, source: &str, _node: &str) -> Option<Arc<Mesh>> {
        self.get(source)
    }

    /// What a MeshPart shows.
    fn of_part(&self, tree: &Tree, part: InstanceId) -> Option<Arc<Mesh>> {
        self.node(tree.text(part, MeshPart::mesh), tree.text(part, MeshPart::node))
    }

    fn texture(&self, _source: &str) -> Option<Arc<Picture>> {
        None
    }

    fn heightmap(&self, _source: &str) -> Option<Arc<Raster>> {
        None
    }

    fn material_map(&self, _source: &str) -> Option<Arc<Raster>> {
        None
    }

    fn track(&self, _source: &str) -> Option<Arc<Track>> {
        None
    }
}
