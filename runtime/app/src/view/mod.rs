//! What a player sees and hears of a running place. None of it needs a GPU or a sound device.

mod camera;
mod dust;
mod emitters;
mod flight;
mod gauges;
mod gui;
mod hearing;
pub mod hud;
mod lens;
mod lighting;
mod overlay;
mod scenery;
mod subject;
#[cfg(test)]
pub mod tests;
mod tethers;
mod tracks;
mod traffic;
mod trail;

use glam::Vec3;
use skidpad_core::classes::Game;
use skidpad_core::{Change, DT, LogReader, TICK_SECONDS, Tree};
use skidpad_engine::{DeviceEvent, Engine};
use skidpad_render::Viewpoint;
use skidpad_sound::Soundscape;

pub use camera::Camera;
pub use hud::ACCENT;
pub use lens::Lens;
pub use scenery::{Scenery, is_teleport, solid_of};
pub use subject::Subject;
pub use trail::Trail;

/// Nearer than this, in metres, the camera would look at the back of its own character's head.
const TOO_CLOSE: f32 = 1.0;

pub struct View {
    pub camera: Camera,
    pub scenery: Scenery,
    pub subject: Subject,
    /// How the last frame was drawn.
    pub lens: Option<Lens>,
    hud: hud::Hud,
    log: LogReader,
    tracks: tracks::Tracks,
    gui: gui::Gui,
    traffic: traffic::Traffic,
    emitters: emitters::Emitters,
    hearing: hearing::Hearing,
    /// Scatters particles. It is the view's own, so that drawing changes no run.
    random: fastrand::Rng,
}

impl View {
    pub fn new(engine: &mut Engine) -> Self {
        let log = engine.open_log();
        let subject = Subject::choose(engine, None);
        let tree = engine.tree();
        Self {
            camera: Camera::new(&tree, &subject),
            hud: hud::Hud::default(),
            log,
            scenery: Scenery::new(&tree, engine.assets()),
            tracks: tracks::Tracks::new(&tree),
            gui: gui::Gui::default(),
            traffic: traffic::Traffic::new(&tree),
            emitters: emitters::Emitters::new(&tree),
            hearing: hearing::Hearing::new(&tree),
            random: fastrand::Rng::with_seed(0),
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
            engine.elements(size).iter().any(|element| element.catches(&engine.tree(), point))
        })
    }

    /// Must be called after every tick.
    pub fn after_tick(&mut self, engine: &mut Engine) {
        self.follow_log(engine, Scenery::apply);
        self.scenery.list.seconds = (engine.moment() as f64 * TICK_SECONDS) as f32;
        if engine.rewound_ticks() > 0 {
            self.scenery.list.remove_marks_from(self.scenery.list.seconds);
            self.tracks.lift();
            self.camera.rewind(engine.rewound_ticks());
        }
        self.tracks.after_tick(engine, &mut self.scenery);
        self.subject = Subject::choose(engine, Some(std::mem::take(&mut self.subject)));
        self.camera.after_tick(&engine.tree(), &self.subject);
        self.add_effects(engine);
    }

    fn add_effects(&mut self, engine: &Engine) {
        let (listener, list) = (self.camera.listener(), &mut self.scenery.list);
        self.traffic.after_tick(engine, listener.position);
        self.hearing.after_tick(engine, &self.traffic, listener, self.subject.seat);
        // A frame shows a time since the tick before.
        list.particles.keep_living(list.seconds - DT);
        self.emitters.after_tick(engine, list.seconds, &mut list.particles, &mut self.random);
        let tree = engine.tree();
        if tree.get(tree.game(), Game::vehicleEffects) {
            let (gravity, wind) =
                (Vec3::NEG_Y * tree.float(tree.game(), Game::gravity), tree.get(tree.game(), Game::wind));
            let (particles, random) = (&mut list.particles, &mut self.random);
            dust::Dust { particles, random, seconds: list.seconds, gravity, wind }.raise(&self.traffic);
        }
    }

    /// What can be heard since the last tick.
    pub fn soundscape(&self) -> &Soundscape {
        &self.hearing.scape
    }

    /// With nobody at the window, looks afresh for what is most worth following, and puts the camera straight there.
    pub fn reframe(&mut self, engine: &Engine) {
        self.subject = Subject { is_unattended: true, ..Subject::choose(engine, None) };
        self.camera = Camera::new(&engine.tree(), &self.subject);
    }

    /// Must be called after [`Engine::look_back`].
    pub fn look_back(&mut self, engine: &mut Engine) {
        self.catch_up(engine);
        self.camera.look_back(&engine.tree(), &self.subject, engine.looking_back());
    }

    pub fn is_driving(&self) -> bool {
        self.subject.seat.is_some()
    }

    /// What scripts put over the picture.
    pub fn show_scripts_overlay(&mut self, painter: &egui::Painter, engine: &Engine, lens: Lens) {
        self.lens = Some(lens);
        overlay::show(painter, lens, engine);
        self.gui.show(painter, lens, engine, &self.scenery);
    }

    /// `latest` is the last error and its count. `more_keys` follows the hint of the keys; without it there is no hint.
    pub fn show_hud(
        &mut self,
        painter: &egui::Painter,
        engine: &Engine,
        latest: Option<(String, u64)>,
        more_keys: Option<&str>,
    ) {
        self.hud.show(painter, engine, &self.subject, latest, more_keys);
    }

    /// Shows changes made between ticks, as in a pause.
    pub fn catch_up(&mut self, engine: &mut Engine) {
        self.follow_log(engine, Scenery::take_in);
    }

    fn follow_log(&mut self, engine: &mut Engine, show: fn(&mut Scenery, &Tree, &[Change])) {
        engine.read_log(&self.log, |tree, changes| {
            show(&mut self.scenery, tree, changes);
            self.tracks.note(tree, changes);
            self.traffic.note(tree, changes);
            self.emitters.note(tree, changes);
            self.hearing.note(tree, changes);
            self.camera.note(changes);
        });
    }

    /// Poses everything `progress` of the way from the last tick but one to the last, `seconds` after the
    /// frame before.
    pub fn pose(&mut self, engine: &Engine, progress: f32, seconds: f32) -> Viewpoint {
        self.scenery.list.seconds = ((engine.moment() as f64 - 1.0 + f64::from(progress)) * TICK_SECONDS) as f32;
        self.scenery.show_ground(&engine.tree(), &engine.landscape());
        self.scenery.pose(&engine.tree(), progress);
        let viewpoint =
            engine.query(|tree, scene| self.camera.viewpoint(tree, scene, &self.subject, progress, seconds));
        self.scenery.hide(
            &engine.tree(),
            self.subject.character.filter(|_| self.subject.focus.is_none() && self.camera.distance() < TOO_CLOSE),
        );
        self.scenery.light_running(engine, viewpoint.frame.position, (1.0 - progress) * DT);
        viewpoint
    }
}
