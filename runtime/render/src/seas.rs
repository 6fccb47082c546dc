//! Water with waves: a grid that is finest under the eye, which the shader stretches over each sea.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use skidpad_core::waves::Waves;

use crate::Gpu;

/// Any further Water is drawn calm.
pub const MOST_SEAS: usize = 8;
/// How far the grid reaches, in wavelengths. One more row runs to the sides of the water.
const REACH: f32 = 30.0;

/// Matches `Sea` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SeaUniform {
    /// The wave number along X and Z, the amplitude, and the phase at the eye.
    waves: [Vec4; Waves::MOST],
    count: u32,
    /// Of its tallest wave.
    length: f32,
    reach: f32,
    /// The calm level, over the eye.
    level: f32,
}

impl SeaUniform {
    pub fn new(waves: &Waves, level: f32, eye: Vec3) -> Self {
        let mut own =
            Self { count: waves.0.len() as u32, reach: waves.reach(), level: level - eye.y, ..Self::default() };
        for (slot, wave) in own.waves.iter_mut().zip(&waves.0) {
            let phase = wave.number.as_dvec2().dot(eye.xz().as_dvec2()) + f64::from(wave.phase);
            *slot = wave.number.extend(wave.amplitude).extend(phase.rem_euclid(std::f64::consts::TAU) as f32);
            own.length += std::f32::consts::TAU / wave.closeness * wave.amplitude / own.reach;
        }
        own
    }
}

pub struct SeaGrid {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub count: u32,
}

impl SeaGrid {
    /// It has that many rows on each side of the eye. A vertex is its X and Z in wavelengths, the width of its cell, and 1
    /// for the bottom of the water's sides.
    pub fn new(gpu: &Gpu, rows: i32) -> Self {
        const SPREAD: f32 = 5.0;
        let along = |row: i32| REACH * (SPREAD * row as f32 / rows as f32).sinh() / SPREAD.sinh();
        let place = |row: i32| if row.abs() > rows { 1e9 * row.signum() as f32 } else { along(row) };
        let last = rows + 2;
        let all = |end: i32| (-last..end).flat_map(move |z| (-last..end).map(move |x| (x, z)));
        let vertices = Vec::from_iter(all(last + 1).map(|(x, z)| {
            let ring = x.abs().max(z.abs());
            Vec2::new(place(x), place(z)).extend(along(ring + 1) - along(ring)).extend(f32::from(ring == last))
        }));
        // Water writes no depth, so far cells are drawn before those that may hide them.
        let mut cells = Vec::from_iter(all(last));
        cells.sort_by_key(|&(x, z)| -((2 * x + 1).abs() + (2 * z + 1).abs()));
        let index = |x: i32, z: i32| ((z + last) * (2 * last + 1) + x + last) as u32;
        let indices = Vec::from_iter(cells.into_iter().flat_map(|(x, z)| {
            [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)].map(|(across, down)| index(x + across, z + down))
        }));
        Self {
            vertices: gpu.filled_buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.filled_buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            count: indices.len() as u32,
        }
    }
}
