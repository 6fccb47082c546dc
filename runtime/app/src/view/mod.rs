//! What a player sees of a running place. Everything but `painter` works without a GPU.

mod camera;
mod hud;
mod lab;
mod lens;
mod lighting;
mod overlay;
mod painter;
mod scenery;
mod screenshot;
mod subject;
#[cfg(test)]
mod tests;
mod tethers;
mod tracks;
mod tuning;

use skidpad_core::{LogReader, TICK_SECONDS};
use skidpad_engine::{DeviceEvent, Engine};
use skidpad_render::Viewpoint;

pub use camera::Camera;
pub use hud::ACCENT;
pub use lens::Lens;
pub use painter::Painter;
pub use scenery::Scenery;
pub use screenshot::Screenshot;
use subject::Subject;
pub use tuning::Numbers;
use tuning::Tuning;

use crate::session::Session;

/// Nearer than this, in metres, the camera would look at the back of its own character's head.
const TOO_CLOSE: f32 = 1.0;

pub struct View {
    pub camera: Camera,
    pub tuning: Tuning,
    /// The part of the window that no panel covers, in points.
    pub open_area: egui::Rect,
    pub is_paused: bool,
    pub lab: lab::Lab,
    plots: tuning::Plots,
    hud: hud::Hud,
    log: LogReader,
    pub scenery: Scenery,
    tracks: tracks::Tracks,
    subject: Subject,
    /// How the last frame was drawn.
    lens: Option<Lens>,
}

/// With the ghost's, in a race.
fn plots_on_show<'a>(own: &'a tuning::Plots, lab: &'a lab::Lab) -> (&'a tuning::Plots, Option<&'a tuning::Plots>) {
    lab.race.as_ref().map_or((own, None), |race| (&race.view.plots, Some(&race.ghost_plots)))
}

impl View {
    pub fn new(engine: &mut Engine) -> Self {
        let log = engine.open_log();
        let subject = Subject::choose(engine, None);
        let tree = engine.tree();
        Self {
            camera: Camera::new(&tree, &subject),
            tuning: Tuning::default(),
            open_area: egui::Rect::EVERYTHING,
            is_paused: false,
            lab: lab::Lab::default(),
            plots: tuning::Plots::default(),
            hud: hud::Hud::default(),
            log,
            scenery: Scenery::new(&tree, engine.models()),
            tracks: tracks::Tracks::new(&tree),
            lens: None,
            subject,
        }
    }

    /// Tells client scripts how the last frame was drawn.
    pub fn before_tick(&self, engine: &mut Engine) {
        if let Some(Lens { viewpoint: Viewpoint { frame, field_of_view }, rect }) = self.lens {
            engine.send_event(DeviceEvent::Screen(rect.size().into()));
            engine.send_event(DeviceEvent::View(frame.position.into(), { frame.rotation }.to_array(), field_of_view));
        }
    }

    /// Whether the screen GUI takes a click at that point of the window.
    pub fn is_gui_at(&self, engine: &Engine, point: egui::Pos2) -> bool {
        self.lens.is_some_and(|Lens { rect, .. }| {
            let [size, point] = [rect.size(), point - rect.min].map(|points| <[f32; 2]>::from(points).into());
            engine.widgets(size).iter().any(|widget| widget.catches(&engine.tree(), point))
        })
    }

    /// Must be called after every tick.
    pub fn after_tick(&mut self, engine: &mut Engine) {
        engine.read_log(&self.log, |tree, changes| {
            self.scenery.apply(tree, changes);
            self.tracks.note(tree, changes);
        });
        self.scenery.list.seconds = (engine.ticks() as f64 * TICK_SECONDS) as f32;
        self.tracks.after_tick(engine, &mut self.scenery);
        self.subject = Subject::choose(engine, Some(std::mem::take(&mut self.subject)));
        self.camera.after_tick(&engine.tree(), &self.subject);
        let readings = tuning::readings(engine, &self.subject);
        self.plots.add(&readings);
        self.lab.logbook.after_tick(engine, &self.subject, &readings);
    }

    pub fn is_driving(&self) -> bool {
        self.subject.seat.is_some()
    }

    /// The view that is on show: a race's while there is one.
    pub fn shown(&mut self) -> &mut Self {
        if self.lab.race.is_none() {
            return self;
        }
        &mut self.lab.race.as_mut().expect("it was there just now").view
    }

    pub fn toggle_race(&mut self, engine: &Engine) {
        self.lab.toggle_race(engine);
        self.is_paused = false;
        // The renderer has had another list since.
        self.scenery.list.send_again();
    }

    /// Returns whether a race took this tick, in which case the place waits.
    pub fn tick_race(&mut self, engine: &Engine) -> bool {
        let was_racing = self.lab.race.is_some();
        let is_racing = self.lab.tick(engine, self.tuning.is_settled());
        if was_racing != is_racing {
            self.scenery.list.send_again();
        }
        is_racing
    }

    /// Everything that is drawn over the world.
    fn overlay(&mut self, ui: &mut egui::Ui, session: &mut Session, viewpoint: Viewpoint) {
        let lens = Lens { viewpoint, rect: ui.content_rect() };
        self.show_scripts_overlay(&ui.painter_at(lens.rect), &session.engine, lens);
        let (plots, ghost) = plots_on_show(&self.plots, &self.lab);
        self.tuning.show(ui, &mut session.engine, &self.subject, |ui| plots.show(ui, ghost));
        let more_keys = match session.driver {
            crate::session::Driver::Client(_) => "",
            _ if self.is_driving() => "   ·   Tab tune   ·   F8 ghost",
            _ => "   ·   Tab tune",
        };
        self.open_area = ui.available_rect_before_wrap();
        self.show_hud(&ui.painter_at(self.open_area), &session.engine, session.console.latest(), more_keys);
    }

    pub fn show_scripts_overlay(&mut self, painter: &egui::Painter, engine: &Engine, lens: Lens) {
        overlay::show(painter, *self.lens.insert(lens), self.lab.race.as_ref().map_or(engine, |race| &race.engine));
    }

    /// `latest` is the last error and its count, and `more_keys` follows the hint of the keys.
    pub fn show_hud(
        &mut self,
        painter: &egui::Painter,
        engine: &Engine,
        latest: Option<(String, u64)>,
        more_keys: &str,
    ) {
        if std::mem::take(&mut self.tuning.wants_race) {
            self.toggle_race(engine);
        }
        self.lab.predict(engine, self.is_paused);
        self.lens.into_iter().for_each(|lens| self.lab.show(painter, lens, self.is_paused));
        match &mut self.lab.race {
            Some(race) => race.view.hud.show(
                painter,
                &race.engine,
                &race.view.subject,
                engine.load_error().map(|error| (error, 1)),
                None,
            ),
            None => self.hud.show(painter, engine, &self.subject, latest, Some(more_keys)),
        }
    }

    pub fn show_sliders(&mut self, ui: &mut egui::Ui, engine: &mut Engine) {
        self.tuning.sliders(ui, engine, &self.subject);
    }

    pub fn show_plots(&self, ui: &mut egui::Ui) {
        let (plots, ghost) = plots_on_show(&self.plots, &self.lab);
        plots.show(ui, ghost);
    }

    /// Shows changes made between ticks, as in a pause.
    pub fn catch_up(&mut self, engine: &mut Engine) {
        engine.read_log(&self.log, |tree, changes| {
            self.scenery.take_in(tree, changes);
            self.tracks.note(tree, changes);
        });
    }

    /// Poses everything `progress` of the way from the last tick but one to the last, `seconds` after the
    /// frame before.
    pub fn pose(&mut self, engine: &Engine, progress: f32, seconds: f32) -> Viewpoint {
        let progress = if self.is_paused { 1.0 } else { progress };
        if let Some(race) = &mut self.lab.race {
            let progress = if race.is_over() { 1.0 } else { progress };
            race.pose_ghost(progress);
            return race.view.pose(&race.engine, progress, seconds);
        }
        self.scenery.pose(&engine.tree(), progress);
        let viewpoint =
            engine.query(|tree, scene| self.camera.viewpoint(tree, scene, &self.subject, progress, seconds));
        self.scenery.hide(
            &engine.tree(),
            self.subject.character.filter(|_| self.subject.focus.is_none() && self.camera.distance() < TOO_CLOSE),
        );
        self.scenery.light(
            &engine.tree(),
            viewpoint.frame.position,
            (engine.ticks() as f64 + f64::from(progress)) * TICK_SECONDS,
        );
        viewpoint
    }
}
