//! How each material is drawn.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use skidpad_core::ground::{BUILT_IN, Material};

/// In the order of [`BUILT_IN`]: the contrast of its specks, its stones, its clumps and its patches, and its roughness.
pub const LOOKS: [([f32; 4], f32); BUILT_IN.len()] = [
    ([0.0, 0.0, 0.0, 0.0], 0.65),
    ([0.3, 0.12, 0.08, 0.08], 0.85),
    ([0.1, 0.06, 0.06, 0.06], 0.9),
    ([0.08, 0.06, 0.05, 0.0], 0.7),
    ([0.18, 0.22, 0.2, 0.14], 1.0),
    ([0.55, 0.42, 0.12, 0.07], 1.0),
    ([0.1, 0.06, 0.1, 0.06], 1.0),
    ([0.36, 0.26, 0.2, 0.18], 1.0),
    ([0.08, 0.25, 0.4, 0.2], 0.45),
    ([0.05, 0.04, 0.07, 0.03], 0.8),
    ([0.02, 0.07, 0.16, 0.12], 0.15),
];

/// Matches `GroundVertex` in `shaders/ground.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: [f32; 4],
    pub grain: [u8; 4],
    pub lane: [f32; 4],
    pub lines: [u8; 4],
}

impl Vertex {
    /// Of their colours and grains.
    pub fn mean<'a>(all: impl ExactSizeIterator<Item = &'a Self>) -> Self {
        let (count, mut color, mut grain) = (all.len() as f32, Vec4::ZERO, Vec4::ZERO);
        for own in all {
            (color, grain) = (color + Vec4::from(own.color), grain + Vec4::from(own.grain.map(f32::from)));
        }
        Self {
            color: (color / count).into(),
            grain: (grain / count).to_array().map(|contrast| contrast as u8),
            ..Self::default()
        }
    }

    pub fn of(material: &Material) -> Self {
        let ([r, g, b], (grain, roughness)) = (material.color.to_linear(), LOOKS[usize::from(material.look)]);
        Self { color: [r, g, b, roughness], grain: grain.map(|contrast| (contrast * 255.0) as u8), ..Self::default() }
    }
}

/// The table of grains, for the shader that draws parts.
pub fn shader_table() -> String {
    let grains = LOOKS.map(|([a, b, c, d], _)| format!("vec4f({a:?}, {b:?}, {c:?}, {d:?})"));
    format!("var<private> GRAINS = array({});", grains.join(", "))
}

/// The roughness that a material has unless its part has been given one.
pub fn roughness_of(material: &Material) -> f32 {
    LOOKS[usize::from(material.look)].1
}
