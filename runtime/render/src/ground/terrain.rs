//! A Terrain as squares of one mesh's size, which cover more cells the further off they are.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles, Vec4};
use rustc_hash::FxHashMap;
use skidpad_ground::{Bounds, Field};
use smallvec::SmallVec;

use super::looks::Vertex;
use super::{Frustum, Piece};
use crate::Gpu;

const CELLS: usize = Field::CELLS;
/// With a ring around it, which hangs down to hide the cracks between squares of unlike detail.
const ROW: usize = CELLS + 3;
/// Squares that have not been drawn are let go once there are this many.
const MOST_KEPT: usize = 900;

/// Each of its quads covers 2 to the power of `level` cells each way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    level: u32,
    place: [usize; 2],
}

pub struct Terrain {
    pub field: Arc<Field>,
    /// Each with the frame that it was last looked at in.
    squares: FxHashMap<Square, (Piece, u64)>,
    frame: u64,
}

pub fn indices() -> Vec<u32> {
    let corners = (0..ROW as u32 - 1).flat_map(|z| (0..ROW as u32 - 1).map(move |x| z * ROW as u32 + x));
    corners.flat_map(|at| [0, ROW as u32, ROW as u32 + 1, 0, ROW as u32 + 1, 1].map(|shift| at + shift)).collect()
}

/// A point's paint, mixed with its neighbours' so that the cells do not show. Where the earliest material meets others,
/// `lane` has the difference of their colours and the others' share, from which the shader makes a sharp, ragged edge.
fn look_at(field: &Field, looks: &[Vertex], [x, z]: [usize; 2], stride: usize) -> Vertex {
    let line = |at: usize, axis: usize| {
        [0, 1, 2, 3, 4].map(|step| (at + step * stride).saturating_sub(2 * stride).min(field.grid.size[axis] - 1))
    };
    let wide = line(z, 1).map(|z| line(x, 0).map(|x| field.paint(x, z).0));
    let (first, second) =
        wide.as_flattened().iter().fold((usize::MAX, 0), |(least, most), &own| (least.min(own), most.max(own)));
    if first == second {
        return looks[first];
    }
    let near = [1, 2, 2, 3].map(|row| [1, 2, 2, 3].map(|column| wide[row][column]));
    let others = SmallVec::<[_; 16]>::from_iter(
        near.as_flattened().iter().filter(|&&own| own != first).map(|&paint| &looks[paint]),
    );
    let (share, mut lane) = (others.len() as f32 / 16.0, [0.0; 4]);
    if share > 0.0 && share < 1.0 {
        lane = (Vec4::from(Vertex::mean(others.into_iter()).color) - Vec4::from(looks[first].color)).into();
    }
    lane[3] = share;
    Vertex { lane, ..Vertex::mean(near.as_flattened().iter().map(|&paint| &looks[paint])) }
}

impl Square {
    fn first(self) -> [usize; 2] {
        self.place.map(|at| (at * CELLS) << self.level)
    }

    fn vertices(self, field: &Field) -> Vec<Vertex> {
        let (stride, first, last) = (1_usize << self.level, self.first(), field.grid.size.map(|points| points - 1));
        let looks = Vec::from_iter(field.materials.iter().map(Vertex::of));
        let vertex = |index: usize| {
            let place = [index % ROW, index / ROW];
            let [x, z] =
                [0, 1].map(|axis| (first[axis] + (place[axis].clamp(1, CELLS + 1) - 1) * stride).min(last[axis]));
            let mut position = field.point(x, z);
            let along_x = field.point((x + stride).min(last[0]), z) - field.point(x.saturating_sub(stride), z);
            let along_z = field.point(x, (z + stride).min(last[1])) - field.point(x, z.saturating_sub(stride));
            if self.level > 0 {
                // A coarse quad must not bridge a cutting and cover its road.
                let near = |at: usize, last: usize| {
                    (at.saturating_sub(stride / 2)..=(at + stride / 2).min(last)).step_by(stride.div_ceil(8))
                };
                let by_road = near(z, last[1])
                    .flat_map(|z| near(x, last[0]).map(move |x| (x, z)))
                    .filter(|&(x, z)| field.paint(x, z).1);
                position.y =
                    by_road.map(|(x, z)| field.point(x, z).y - 0.03 * stride as f32).fold(position.y, f32::min);
            }
            if place.iter().any(|&at| at == 0 || at == ROW - 1) {
                position.y -= 1.5 * stride as f32 * field.grid.step.max_element();
            }
            let look = look_at(field, &looks, [x, z], stride);
            Vertex { position, normal: along_z.cross(along_x).normalize_or(Vec3::Y), ..look }
        };
        (0..ROW * ROW).map(vertex).collect()
    }
}

impl Terrain {
    pub fn new(field: Arc<Field>) -> Self {
        Self { field, squares: FxHashMap::default(), frame: 0 }
    }

    /// Forgets the squares that a new version has changed.
    pub fn follow(&mut self, field: &Arc<Field>) {
        if Arc::ptr_eq(field, &self.field) {
            return;
        }
        match field
            .changes(&self.field)
            .filter(|tiles| field.materials.starts_with(&self.field.materials) && tiles.len() < 4 * MOST_KEPT)
        {
            Some(tiles) => self.squares.retain(|square, _| {
                // Its normals read a quad beyond its edges.
                let reaches = |tile: usize, first: usize| {
                    (tile + 1) * CELLS + (1 << square.level) > first
                        && tile * CELLS < first + ((CELLS + 1) << square.level)
                };
                !tiles.iter().any(|tile| reaches(tile[0], square.first()[0]) && reaches(tile[1], square.first()[1]))
            }),
            None => self.squares.clear(),
        }
        self.field = field.clone();
    }

    /// A square is cut into four when the eye is nearer than `detail` times its side.
    pub fn choose(
        &mut self,
        gpu: &Gpu,
        frustum: &Frustum,
        detail: f32,
        indices: &wgpu::Buffer,
        chosen: &mut Vec<Piece>,
    ) {
        let (field, grid) = (&self.field, self.field.grid);
        let top = (grid.size[0].max(grid.size[1]) - 1).div_ceil(CELLS).next_power_of_two().ilog2();
        let mut queue = vec![Square { level: top, place: [0, 0] }];
        self.frame += 1;
        while let Some(square) = queue.pop() {
            let [x, z] = square.first();
            if x + 1 >= grid.size[0] || z + 1 >= grid.size[1] {
                continue;
            }
            let (piece, seen_in) = self
                .squares
                .entry(square)
                .or_insert_with(|| (Piece::new(gpu, &square.vertices(field), indices.clone()), 0));
            *seen_in = self.frame;
            // A finer square may have a peak that this one steps over.
            let bounds: Bounds = piece.bounds.grown((1 << square.level) as f32 * grid.step.max_element());
            if !frustum.meets(&bounds) {
                continue;
            }
            if square.level > 0
                && piece.bounds.distance(frustum.eye) < detail * (bounds.most - bounds.least).xz().max_element()
            {
                let [x, z] = square.place.map(|at| 2 * at);
                queue.extend(
                    [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]]
                        .map(|place| Square { level: square.level - 1, place }),
                );
            } else {
                chosen.push(piece.clone());
            }
        }
        if self.squares.len() > MOST_KEPT {
            self.squares.retain(|_, (_, seen_in)| *seen_in == self.frame);
        }
    }
}
