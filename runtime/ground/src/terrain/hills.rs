//! Hills from noise.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use glam::Vec3Swizzles;
use skidpad_core::ground::{Grid, Raster};

use crate::ease;

/// At a hilliness of 1, how high hills reach over their size.
const STEEPNESS: f32 = 0.14;
/// Metres around the middle that stay level, for a spawn.
const CLEARING: f32 = 20.0;
/// Metres that an island's middle is above the middle of the box, and its rim below.
const SHORE: (f32, f32) = (3.0, 15.0);

#[derive(Clone, Copy, Debug)]
pub struct Hills {
    pub seed: i32,
    pub hilliness: f32,
    /// Metres from one hill to the next.
    pub feature_size: f32,
    pub is_island: bool,
}

impl Default for Hills {
    fn default() -> Self {
        Self { seed: 1, hilliness: 0.5, feature_size: 250.0, is_island: false }
    }
}

impl Hills {
    pub fn raster(self, grid: Grid) -> Raster {
        let mut noise = FastNoiseLite::with_seed(self.seed);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2S));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(4));
        noise.set_fractal_gain(Some(0.33));
        noise.set_frequency(Some(0.8 / self.feature_size));
        let (tallest, half) = (self.hilliness * self.feature_size * STEEPNESS, grid.extent / 2.0);
        let clearing = CLEARING.min(half.xz().min_element() / 10.0);
        Raster::new(grid.size, |x, z| {
            let offset = grid.position(x, z) - grid.middle.xz();
            let hills = tallest * noise.get_noise_2d(offset.x, offset.y);
            let mut height = hills * ease(clearing, clearing + self.feature_size / 3.0, offset.length());
            if self.is_island {
                let land = SHORE.0 + height.abs();
                let out = (offset / half.xz()).length() + 0.12 * noise.get_noise_2d(offset.y + 999.0, offset.x);
                height = land - (land + SHORE.1) * ease(0.5, 0.9, out);
            }
            // Hills that are too tall for the box are rounded off, and not cut flat.
            grid.level(grid.middle.y + height / (1.0 + (height / half.y).powi(4)).sqrt().sqrt())
        })
    }
}
