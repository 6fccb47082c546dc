//! The matrices of the camera and the sun. They work on positions relative to the eye, which keeps
//! precision far from the origin.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4, vec3, vec4};
use skidpad_core::{CFrame, look_rotation};

use crate::DrawList;
use crate::light::{Air, Lamp, MOST_LAMPS};
use crate::seas::{MOST_SEAS, SeaUniform};

const NEAR: f32 = 0.1;
/// How far each shadow map reaches from its middle, in metres.
const CASCADE_RADII: [f32; CASCADES] = [14.0, 50.0, 220.0];
/// How far along the sunlight a shadow can fall.
const SHADOW_DEPTH: f32 = 2000.0;

pub const CASCADES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// It looks along -Z.
    pub frame: CFrame,
    /// Vertical, in radians.
    pub field_of_view: f32,
}

/// Matches `Frame` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FrameUniform {
    /// What this pass draws with: the camera's matrix or a cascade's.
    pub to_clip: Mat4,
    /// From screen coordinates to a direction in the world.
    to_ray: Mat4,
    pub cascades: [Mat4; CASCADES],
    /// The width of a texel of each cascade, in metres.
    texels: Vec4,
    eye: Vec4,
    air: Air,
    lamps: [Lamp; MOST_LAMPS],
    seas: [SeaUniform; MOST_SEAS],
}

impl FrameUniform {
    pub fn new(list: &DrawList, viewpoint: Viewpoint, aspect: f32, quality: crate::Quality) -> Self {
        let Viewpoint { frame, field_of_view } = viewpoint;
        let (rise, turn) = ((field_of_view / 2.0).tan(), Mat4::from_quat(frame.rotation));
        // Depth runs from 1 at the near plane to 0 at infinity, where floats are densest.
        let projection = Mat4::from_cols(Vec4::X / (rise * aspect), Vec4::Y / rise, Vec4::NEG_W, Vec4::Z * NEAR);
        let texels = CASCADE_RADII.map(|radius| 2.0 * radius / quality.shadow_size as f32);
        let mut nearest =
            Vec::from_iter(list.lamps.iter().map(|&lamp| Lamp { position: lamp.position - frame.position, ..lamp }));
        nearest.sort_by(|a, b| (a.position.length() / a.range).total_cmp(&(b.position.length() / b.range)));
        let mut air = Air::of(list.sky);
        (air.lamp_count, air.seconds) = (nearest.len().min(quality.lamps) as u32, list.seconds);
        Self {
            to_clip: projection * turn.transpose(),
            to_ray: turn * Mat4::from_diagonal(vec4(rise * aspect, rise, -1.0, 0.0)),
            cascades: std::array::from_fn(|index| cascade(frame, air.sun, CASCADE_RADII[index], texels[index])),
            texels: Vec3::from(texels).extend(0.0),
            eye: frame.position.extend(1.0),
            air,
            lamps: std::array::from_fn(|index| nearest.get(index).copied().unwrap_or(Lamp::zeroed())),
            seas: std::array::from_fn(|index| {
                let sea = list.seas.get(index);
                sea.map(|(id, waves)| SeaUniform::new(waves, list.water_level(*id), frame.position)).unwrap_or_default()
            }),
        }
    }
}

fn cascade(camera: CFrame, sun: Vec3, radius: f32, texel: f32) -> Mat4 {
    let to_sun_space = look_rotation(-sun, Vec3::Y).conjugate();
    let in_sun_space = |point: Vec3| to_sun_space.as_dquat() * point.as_dvec3();
    // Whole texels, so that shadow edges do not crawl as the camera moves.
    let middle =
        (in_sun_space(camera.position + camera.look() * radius * 0.7) / f64::from(texel)).round() * f64::from(texel);
    let eye_from_middle = (in_sun_space(camera.position) - middle).as_vec3();
    Mat4::from_translation(Vec3::Z * 0.5)
        * Mat4::from_scale(vec3(1.0 / radius, 1.0 / radius, -1.0 / SHADOW_DEPTH))
        * Mat4::from_rotation_translation(to_sun_space, eye_from_middle)
}
