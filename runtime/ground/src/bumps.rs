//! The roughness of a material, which only Tyres feel.

use std::sync::LazyLock;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::Vec3;

/// Bumps in a metre.
const FREQUENCY: f32 = 0.6;

static NOISE: LazyLock<FastNoiseLite> = LazyLock::new(|| {
    let mut noise = FastNoiseLite::with_seed(1);
    noise.set_noise_type(Some(NoiseType::Perlin));
    noise.set_frequency(Some(FREQUENCY));
    noise
});

/// From -1 to 1, and always the same at one point of a part.
pub fn bump(point: Vec3) -> f32 {
    // Turned off the axes, along which the noise has lines with no bumps.
    NOISE.get_noise_2d(0.8 * point.x + 0.6 * point.z + point.y, 0.8 * point.z - 0.6 * point.x + 0.7 * point.y)
}
