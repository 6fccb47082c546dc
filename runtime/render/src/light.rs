//! The sky's colours through the day, and lamps.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, vec3};
use skidpad_core::Color;

pub const MOST_LAMPS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Sky {
    /// Hours.
    pub time_of_day: f32,
    pub brightness: f32,
    pub clouds: f32,
    pub fog_distance: f32,
    pub fog_tint: Color,
    /// The colour of the water that the eye is in.
    pub water: Option<Color>,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            time_of_day: 10.0,
            brightness: 1.0,
            clouds: 0.35,
            fog_distance: 1500.0,
            fog_tint: Color::rgb(1.0, 1.0, 1.0),
            water: None,
        }
    }
}

/// Matches `Lamp` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    pub position: Vec3,
    pub range: f32,
    /// Linear.
    pub light: Vec3,
    /// The cosines of the angles from `direction` at which the beam starts to fade, and has ended.
    pub bright_to: f32,
    pub direction: Vec3,
    pub dark_from: f32,
}

/// Matches `Air` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Air {
    /// Towards the sun, or at night the moon.
    pub sun: Vec3,
    night: f32,
    sunlight: Vec3,
    clouds: f32,
    zenith: Vec3,
    fog_distance: f32,
    horizon: Vec3,
    /// 1 under water.
    submerged: f32,
    fog: Vec3,
    dusk: f32,
    from_above: Vec3,
    pub lamp_count: u32,
    from_below: Vec3,
    pub seconds: f32,
}

/// Each is for a height of the sun: its light, the zenith, the horizon, and the light from the whole sky.
const PALETTES: [(f32, [Vec3; 4]); 5] = [
    (-0.25, [vec3(0.07, 0.10, 0.19), vec3(0.002, 0.004, 0.016), vec3(0.012, 0.02, 0.045), vec3(0.028, 0.04, 0.075)]),
    (-0.02, [Vec3::ZERO, vec3(0.02, 0.04, 0.15), vec3(0.36, 0.2, 0.2), vec3(0.12, 0.12, 0.2)]),
    (0.08, [vec3(1.25, 0.56, 0.2), vec3(0.06, 0.13, 0.38), vec3(0.8, 0.5, 0.36), vec3(0.24, 0.23, 0.33)]),
    (0.3, [vec3(1.3, 1.03, 0.72), vec3(0.07, 0.22, 0.66), vec3(0.68, 0.72, 0.82), vec3(0.27, 0.32, 0.44)]),
    (0.6, [vec3(1.12, 1.04, 0.9), vec3(0.07, 0.24, 0.76), vec3(0.58, 0.74, 0.93), vec3(0.28, 0.35, 0.47)]),
];
/// Where the moon takes over, with no light from either.
const HANDOVER: f32 = PALETTES[1].0;
const WATER_FOG_DISTANCE: f32 = 9.0;

impl Air {
    pub fn of(sky: Sky) -> Self {
        let (rise, across) = ((sky.time_of_day - 6.0) / 12.0 * PI).sin_cos();
        let sun = vec3(across, rise * 0.85, rise * 0.53).normalize();
        let next = PALETTES.partition_point(|(height, _)| *height < sun.y).clamp(1, PALETTES.len() - 1);
        let ((low, from), (high, to)) = (PALETTES[next - 1], PALETTES[next]);
        let share = ((sun.y - low) / (high - low)).clamp(0.0, 1.0);
        let [sunlight, zenith, horizon, from_above] = std::array::from_fn(|index| from[index].lerp(to[index], share));
        let sunlight = sunlight * sky.brightness * (1.0 - 0.7 * sky.clouds.powi(4));
        let water = sky.water.map(|color| Vec3::from(color.to_linear()) * (from_above + sunlight * 0.4));
        Self {
            sun: if sun.y < HANDOVER { -sun } else { sun },
            night: ((HANDOVER - sun.y) * 6.0).clamp(0.0, 1.0),
            sunlight,
            clouds: sky.clouds,
            zenith,
            fog_distance: water.map_or(sky.fog_distance, |_| WATER_FOG_DISTANCE),
            horizon,
            submerged: water.map_or(0.0, |_| 1.0),
            fog: water.unwrap_or(horizon * Vec3::from(sky.fog_tint.to_linear())),
            dusk: (1.0 - (sun.y - 0.05).abs() * 4.0).max(0.0),
            from_above,
            lamp_count: 0,
            from_below: from_above * vec3(0.5, 0.4, 0.3) + sunlight * 0.08 * sun.y.abs(),
            seconds: 0.0,
        }
    }
}
