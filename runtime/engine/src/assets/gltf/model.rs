//! A model file that has been read: its nodes, and the mesh of the whole or of any one.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use glam::Vec3;
use rustc_hash::FxHashMap;
use skidpad_core::mesh::Mesh;
use skidpad_core::{CFrame, Color, did_you_mean};

/// One that has triangles.
pub struct Node {
    /// No other has it.
    pub name: String,
    /// Those of the nodes above it, the nearest first.
    pub ancestors: Vec<String>,
    /// It is only there to collide.
    pub is_helper: bool,
    /// Its runs of triangles, in the file's.
    pub(super) pieces: Range<usize>,
}

pub struct Lamp {
    pub name: String,
    pub frame: CFrame,
    pub color: Color,
    pub range: Option<f32>,
    /// Of a spot light, in degrees.
    pub beam: Option<f32>,
}

#[derive(Default)]
pub struct ModelFile {
    pub nodes: Vec<Node>,
    pub lamps: Vec<Lamp>,
    /// All of it, where the file puts it.
    pub(super) all: Mesh,
    /// The name of each run's material.
    pub(super) materials: Vec<String>,
    cut: Mutex<FxHashMap<String, Arc<Mesh>>>,
}

impl ModelFile {
    /// The names of a node's materials, each once.
    pub fn materials_of(&self, node: &Node) -> Vec<&str> {
        indexmap::IndexSet::<_>::from_iter(self.materials[node.pieces.clone()].iter().map(String::as_str))
            .into_iter()
            .collect()
    }

    fn pieces_named(&self, name: &str) -> Vec<usize> {
        let of = |wanted: &dyn Fn(&Node) -> bool| {
            Vec::from_iter(self.nodes.iter().filter(|node| wanted(node)).flat_map(|node| node.pieces.clone()))
        };
        match name.split_once('#') {
            Some((own, material)) => {
                of(&|node| node.name == own).into_iter().filter(|&piece| self.materials[piece] == material).collect()
            }
            None if !name.is_empty() => of(&|node| node.name == name),
            None => {
                Some(of(&|node| !node.is_helper)).filter(|drawn| !drawn.is_empty()).unwrap_or_else(|| of(&|_| true))
            }
        }
    }

    /// What `MeshPart.node` names, squeezed into a box of size 1.
    pub fn mesh(&self, name: &str) -> Result<Arc<Mesh>, String> {
        let mut cut = self.cut.lock().map_err(|why| why.to_string())?;
        if let Some(mesh) = cut.get(name) {
            return Ok(mesh.clone());
        }
        let mut mesh = Mesh::default();
        for (run, material) in self.pieces_named(name).into_iter().map(|piece| &self.all.pieces[piece]) {
            let triangles = &self.all.triangles[run.start as usize..run.end as usize];
            let corners = || triangles.iter().flatten().copied();
            let (low, high) = (corners().min().unwrap_or(0), corners().max().unwrap_or(0));
            let (first, start) = (mesh.vertices.len() as u32, mesh.triangles.len() as u32);
            mesh.vertices.extend(&self.all.vertices[low as usize..=high as usize]);
            mesh.triangles.extend(triangles.iter().map(|own| own.map(|corner| corner - low + first)));
            mesh.pieces.push((start..mesh.triangles.len() as u32, material.clone()));
        }
        if mesh.triangles.is_empty() {
            let hint = did_you_mean(name, self.nodes.iter().map(|node| &node.name));
            return Err(format!("it has no node \"{name}\" with triangles{hint}"));
        }
        let corners = || mesh.vertices.iter().map(|vertex| vertex.position);
        let (low, high) = (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
        (mesh.centre, mesh.size) = (low.midpoint(high), (high - low).max(Vec3::splat(1e-3)));
        for vertex in &mut mesh.vertices {
            vertex.position = (vertex.position - mesh.centre) / mesh.size;
            vertex.normal = (vertex.normal * mesh.size).normalize_or_zero();
        }
        Ok(cut.entry(name.to_owned()).or_insert(Arc::new(mesh)).clone())
    }
}
