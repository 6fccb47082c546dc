//! `--screenshot`.

use std::path::Path;

use skidpad_render::{Gpu, Offscreen, Quality};

use super::painter::Painter;
use crate::Failure;
use crate::play::Play;

const SIZE: [u32; 2] = [1280, 720];

pub struct Screenshot<'a> {
    path: &'a Path,
    gpu: Gpu,
}

impl<'a> Screenshot<'a> {
    /// Finds what would go wrong before a long run, not after it.
    pub fn prepare(path: &'a Path) -> Result<Self, Failure> {
        let refusal = |why: &str| format!("cannot write the screenshot {}: {why}", path.display());
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            return Err(refusal("its name must end in .png").into());
        }
        if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(refusal("its folder does not exist").into());
        }
        let gpu = Gpu::without_window()
            .map_err(|error| format!("{error}; use --headless without --screenshot to run without one"))?;
        Ok(Self { path, gpu })
    }

    pub fn take(&self, play: &mut Play) -> Result<(), Failure> {
        let target = Offscreen::new(&self.gpu, SIZE);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|pixels| pixels as f32).into());
        let viewpoint = play.pose_last_tick();
        Painter::new(&self.gpu, Offscreen::FORMAT, Quality::FULL).paint(
            &self.gpu,
            &target.view(),
            egui::RawInput { screen_rect: Some(screen), ..Default::default() },
            play,
            viewpoint,
        );
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, SIZE[0], SIZE[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&target.pixels(&self.gpu)?)?;
        std::fs::write(self.path, file)
            .map_err(|error| format!("cannot write the screenshot {}: {error}", self.path.display()).into())
    }
}
