//! Draws a frame: the world, and egui's panels over or around it.

use egui::{PlatformOutput, RawInput, TextureId};
use skidpad_render::{Gpu, Offscreen, Quality, Renderer, Viewpoint};
use wgpu::{FilterMode, LoadOp, TextureView};

use crate::editor::Editor;
use crate::play::Play;

pub struct Painter {
    pub context: egui::Context,
    quality: Quality,
    format: wgpu::TextureFormat,
    world: Option<Renderer>,
    overlay: egui_wgpu::Renderer,
    /// What the editor's viewport is drawn into, and its size.
    viewport: Option<(TextureView, TextureId, [u32; 2])>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        let overlay = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        Self { context, quality, format, world: None, overlay, viewport: None }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn set_quality(&mut self, quality: Quality) {
        (self.quality, self.world) = (quality, None);
    }

    pub fn paint(
        &mut self,
        gpu: &Gpu,
        target: &TextureView,
        input: RawInput,
        play: &mut Play,
        viewpoint: Viewpoint,
    ) -> PlatformOutput {
        let world = self.world.get_or_insert_with(|| Renderer::new(gpu, self.format, self.quality));
        world.draw(gpu, target, &mut play.shown().scenery.list, viewpoint);
        let output = self.context.run_ui(input, |ui| play.show_overlay(ui, viewpoint));
        self.paint_panels(gpu, target, output, LoadOp::Load)
    }

    pub fn paint_editor(
        &mut self,
        gpu: &Gpu,
        target: &TextureView,
        input: RawInput,
        editor: &mut Editor,
    ) -> PlatformOutput {
        let (texture, id, size) = self.viewport.get_or_insert_with(|| {
            let texture = Offscreen::new(gpu, [1, 1]).view();
            let id = self.overlay.register_native_texture(&gpu.device, &texture, FilterMode::Linear);
            editor.set_texture(id);
            (texture, id, [1, 1])
        });
        let output = self.context.run_ui(input, |ui| editor.show(ui));
        if let Some((list, viewpoint, points)) = editor.picture() {
            let most = gpu.device.limits().max_texture_dimension_2d;
            let wanted =
                <[f32; 2]>::from(points * output.pixels_per_point).map(|pixels| (pixels.round() as u32).clamp(1, most));
            if std::mem::replace(size, wanted) != wanted {
                *texture = Offscreen::new(gpu, wanted).view();
                self.overlay.update_egui_texture_from_wgpu_texture(&gpu.device, texture, FilterMode::Linear, *id);
            }
            self.world
                .get_or_insert_with(|| Renderer::new(gpu, Offscreen::FORMAT, self.quality))
                .draw(gpu, texture, list, viewpoint);
        }
        self.paint_panels(gpu, target, output, LoadOp::Clear(wgpu::Color::BLACK))
    }

    fn paint_panels(
        &mut self,
        gpu: &Gpu,
        target: &TextureView,
        mut output: egui::FullOutput,
        load: LoadOp<wgpu::Color>,
    ) -> PlatformOutput {
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.overlay.update_texture(&gpu.device, &gpu.queue, id, change));
        }

        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.overlay.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &shapes, &screen);
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        self.overlay.render(&mut pass.forget_lifetime(), &shapes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.overlay.free_texture(&id));
        output.platform_output
    }
}
