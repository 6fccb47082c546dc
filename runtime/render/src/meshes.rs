//! The GPU's copies of the shapes and of MeshParts' models.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use skidpad_core::Shape;
use skidpad_core::mesh::{Material, Mesh, Picture, Vertex};

use crate::draw_list::SHAPE_MODELS;
use crate::materials::{Materials, Textures};
use crate::{DrawList, Gpu};

pub struct Piece {
    pub indices: Range<u32>,
    /// A shape has none.
    pub material: Option<wgpu::BindGroup>,
    pub is_blended: bool,
    /// Whether its picture cuts holes in it.
    pub is_masked: bool,
}

pub struct Model {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub pieces: Vec<Piece>,
}

pub struct Models {
    shapes: Vec<Model>,
    meshes: Vec<Option<(Arc<Mesh>, Model)>>,
    pub materials: Materials,
    /// The nodes of one file share their pictures.
    textures: Textures,
}

impl Model {
    fn new(gpu: &Gpu, mesh: &Mesh, pieces: Vec<Piece>) -> Self {
        Self {
            vertices: gpu.filled_buffer(bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.filled_buffer(bytemuck::cast_slice(&mesh.triangles), wgpu::BufferUsages::INDEX),
            pieces,
        }
    }
}

impl Models {
    /// Small round shapes are cut into `segments` slices.
    pub fn new(gpu: &Gpu, segments: usize, materials: Materials) -> Self {
        let model = |shape, segments| {
            let mesh = mesh_of(shape, segments);
            Model::new(
                gpu,
                &mesh,
                vec![Piece {
                    indices: 0..mesh.triangles.len() as u32 * 3,
                    material: None,
                    is_blended: false,
                    is_masked: false,
                }],
            )
        };
        let fine = Shape::ALL.iter().map(|&shape| model(shape, if shape == Shape::Ball { segments * 2 } else { 96 }));
        Self {
            shapes: Shape::ALL.iter().map(|&shape| model(shape, segments)).chain(fine).collect(),
            meshes: Vec::new(),
            textures: Textures::default(),
            materials,
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, list: &DrawList) {
        self.textures.retain(|_, (picture, _)| picture.as_ref().is_none_or(|own| own.strong_count() > 0));
        self.meshes.resize_with(list.meshes.len(), || None);
        for (own, wanted) in self.meshes.iter_mut().zip(&list.meshes) {
            own.take_if(|(mesh, _)| !wanted.as_ref().is_some_and(|(wanted, _)| Arc::ptr_eq(mesh, wanted)));
            if let (None, Some((mesh, _))) = (&own, wanted) {
                let pieces = mesh.pieces.iter().map(|(triangles, material)| Piece {
                    indices: triangles.start * 3..triangles.end * 3,
                    material: Some(self.materials.bind(gpu, material, &mut self.textures)),
                    is_blended: material.is_blended,
                    is_masked: material.cutoff > 0.0,
                });
                *own = Some((mesh.clone(), Model::new(gpu, mesh, pieces.collect())));
            }
        }
    }

    pub fn get(&self, model: usize) -> Option<&Model> {
        self.shapes.get(model).or_else(|| Some(&self.meshes.get(model - SHAPE_MODELS)?.as_ref()?.1))
    }
}

/// A shape with a picture, which the shader tiles over it.
pub fn textured(shape: Shape, picture: Arc<Picture>) -> Mesh {
    let (mut mesh, pictures) = (mesh_of(shape, 48), [Some(picture), None, None, None]);
    let material =
        Material { roughness: 1.0, metallic: 1.0, emission: Vec3::ZERO, cutoff: 0.5, is_blended: false, pictures };
    mesh.pieces.push((0..mesh.triangles.len() as u32, material));
    mesh
}

fn mesh_of(shape: Shape, segments: usize) -> Mesh {
    let (mut mesh, mut known) = (Mesh::default(), FxHashMap::<[u32; 6], u32>::default());
    for face in shape.faces(segments) {
        let flat = (face[1] - face[0]).cross(face[2] - face[0]).normalize_or_zero();
        let mut index_of = |position: Vec3| {
            let normal = normal(shape, position, flat);
            *known.entry(bytemuck::cast([position, normal])).or_insert_with(|| {
                mesh.vertices.push(Vertex { position, normal, uv: Vec2::ZERO, color: [1.0; 4] });
                mesh.vertices.len() as u32 - 1
            })
        };
        let corners: Vec<_> = face.iter().map(|&corner| index_of(corner)).collect();
        mesh.triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
    }
    mesh
}

fn normal(shape: Shape, corner: Vec3, flat: Vec3) -> Vec3 {
    match shape {
        Shape::Ball => corner.normalize(),
        Shape::Cylinder if flat.x.abs() < 0.5 => corner.with_x(0.0).normalize(),
        _ => flat,
    }
}
