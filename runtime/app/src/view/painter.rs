//! Draws a view: the world, and the readout over it.

use skidpad_render::{Gpu, Quality, Renderer, Viewpoint};

use super::View;
use crate::run::Session;

pub struct Painter {
    world: Renderer,
    pub context: egui::Context,
    overlay: egui_wgpu::Renderer,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        Self {
            world: Renderer::new(gpu, format, quality),
            context,
            overlay: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
        }
    }

    pub fn paint(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::TextureView,
        input: egui::RawInput,
        session: &mut Session,
        view: &mut View,
        viewpoint: Viewpoint,
    ) -> egui::PlatformOutput {
        self.world.draw(gpu, target, &mut view.scenery.list, viewpoint);

        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let mut output = self.context.run_ui(input, |ui| view.overlay(ui, session));
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.overlay.update_texture(&gpu.device, &gpu.queue, id, change));
        }

        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.overlay.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        self.overlay.render(&mut pass.forget_lifetime(), &shapes, &screen);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.overlay.free_texture(&id));
        output.platform_output
    }
}
