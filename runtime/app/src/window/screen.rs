//! The window and its surface.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use skidpad_render::{Gpu, GpuError, Quality};
use wgpu::CurrentSurfaceTexture;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::painter::Painter;
use crate::play::Preferences;
use crate::session::write_error;

pub struct Screen {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// False while frames cannot be had, so that asking for them does not spin.
    is_visible: bool,
    gpu: Gpu,
    painter: Painter,
    panels: egui_winit::State,
    preferences: Preferences,
    is_lost: Arc<AtomicBool>,
}

/// Set once the device is lost, as when its driver is restarted. Until it is replaced, errors are only its echoes.
fn watch_for_loss(gpu: &Gpu) -> Arc<AtomicBool> {
    let is_lost = Arc::<AtomicBool>::default();
    let (told, asked) = (is_lost.clone(), is_lost.clone());
    gpu.device.set_device_lost_callback(move |_, _| told.store(true, Ordering::Relaxed));
    gpu.device.on_uncaptured_error(Arc::new(move |error| {
        if !asked.load(Ordering::Relaxed) {
            write_error(format_args!("warning: drawing failed: {error}"));
        }
    }));
    is_lost
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, title: &str) -> Result<Self, String> {
        let attributes = Window::default_attributes().with_title(title).with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(
            events.create_window(attributes).map_err(|error| format!("a window could not be opened ({error})"))?,
        );
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
            events.owned_display_handle(),
        )));
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter.to_string())?;
        let gpu = Gpu::new(&instance, Some(&surface)).map_err(|error| error.to_string())?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(|| GpuError::NoAdapter.to_string())?;
        let plain = config.format.remove_srgb_suffix();
        if surface.get_capabilities(&gpu.adapter).formats.contains(&plain) {
            config.format = plain;
        } else {
            config.view_formats.push(plain);
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let painter = Painter::new(&gpu, plain, Quality::suiting(&gpu));
        let (context, scale) = (painter.context.clone(), Some(window.scale_factor() as f32));
        let panels = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None);
        Ok(Self {
            preferences: Preferences::default(),
            is_lost: watch_for_loss(&gpu),
            panels,
            window,
            instance,
            surface,
            config,
            is_configured: false,
            is_visible: true,
            gpu,
            painter,
        })
    }

    /// Replaces a device that has been lost.
    pub fn recover(&mut self) {
        let is_lost = self.is_lost.load(Ordering::Relaxed);
        let Some(gpu) = is_lost.then(|| Gpu::new(&self.instance, Some(&self.surface)).ok()).flatten() else { return };
        self.painter = Painter::new(&gpu, self.config.format.remove_srgb_suffix(), self.painter.quality());
        let (context, scale) = (self.painter.context.clone(), Some(self.scale()));
        self.panels = egui_winit::State::new(context, egui::ViewportId::ROOT, &self.window, scale, None, None);
        (self.is_lost, self.gpu, self.is_configured) = (watch_for_loss(&gpu), gpu, false);
    }

    pub fn suit(&mut self, preferences: Preferences) {
        let before = std::mem::replace(&mut self.preferences, preferences);
        if before.is_full_screen != preferences.is_full_screen {
            self.window
                .set_fullscreen(preferences.is_full_screen.then_some(winit::window::Fullscreen::Borderless(None)));
        }
        if before.is_full_quality != preferences.is_full_quality {
            let chosen = preferences.is_full_quality.map(|is_full| if is_full { Quality::FULL } else { Quality::LOW });
            self.painter.set_quality(chosen.unwrap_or_else(|| Quality::suiting(&self.gpu)));
        }
    }

    pub fn clipboard_text(&mut self) -> Option<String> {
        self.panels.clipboard_text()
    }

    pub fn set_title(&self, title: &str) {
        self.window.set_title(title);
    }

    /// Pixels in a point.
    pub fn scale(&self) -> f32 {
        self.window.scale_factor() as f32
    }

    /// Passes an event to the panels, and returns whether they keep it from the game.
    pub fn offer(&mut self, event: &WindowEvent) -> bool {
        let is_typing = self.painter.context.egui_wants_keyboard_input();
        match event {
            WindowEvent::KeyboardInput { .. } if !is_typing => false,
            // A release always gets through, or a key would stay down.
            WindowEvent::KeyboardInput { event: KeyEvent { state, .. }, .. }
            | WindowEvent::MouseInput { state, .. } => {
                self.panels.on_window_event(&self.window, event).consumed && state.is_pressed()
            }
            _ => {
                self.panels.on_window_event(&self.window, event).consumed
                    && matches!(event, WindowEvent::MouseWheel { .. })
            }
        }
    }

    /// Passes an event to panels that fill the window.
    pub fn pass_on(&mut self, event: &WindowEvent) {
        _ = self.panels.on_window_event(&self.window, event);
    }

    /// Whether the panels are in the middle of something.
    pub fn wants_frame(&self) -> bool {
        self.painter.context.requested_repaint_last_pass()
    }

    pub fn request_frame(&mut self) {
        // After a miss, one wake-up is let pass.
        if std::mem::replace(&mut self.is_visible, true) {
            self.window.request_redraw();
        }
    }

    /// Nothing while the window is minimised, or its surface is being replaced.
    pub fn next_frame(&mut self) -> Option<wgpu::SurfaceTexture> {
        let (size, most) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        let size = (size.width.min(most), size.height.min(most));
        self.is_visible = false;
        if size.0 == 0 || size.1 == 0 {
            return None;
        }
        // A surface that changes under these calls is a validation error, which by default is a panic.
        let errors = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        if !self.is_configured || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.gpu.device, &self.config);
            self.is_configured = true;
        }
        let frame = self.surface.get_current_texture();
        self.is_configured = pollster::block_on(errors.pop()).is_none();
        match frame {
            CurrentSurfaceTexture::Success(frame) => {
                self.is_visible = true;
                return Some(frame);
            }
            CurrentSurfaceTexture::Suboptimal(frame) => {
                (self.is_visible, self.is_configured) = (true, false);
                return Some(frame);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return None,
            CurrentSurfaceTexture::Lost => self.surface = self.instance.create_surface(self.window.clone()).ok()?,
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {}
        }
        self.is_configured = false;
        None
    }

    pub fn show(
        &mut self,
        frame: wgpu::SurfaceTexture,
        paint: impl FnOnce(&mut Painter, &Gpu, &wgpu::TextureView, egui::RawInput) -> egui::PlatformOutput,
    ) {
        let format = Some(self.config.format.remove_srgb_suffix());
        let target = frame.texture.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
        let input = self.panels.take_egui_input(&self.window);
        let output = paint(&mut self.painter, &self.gpu, &target, input);
        self.panels.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
    }
}
