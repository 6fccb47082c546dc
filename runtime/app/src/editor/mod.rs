//! `skidpad edit`. Everything here works without a window or a GPU.

mod building;
mod code;
mod commands;
mod document;
mod joining;
mod keys;
mod layout;
mod output;
mod panels;
mod play;
#[cfg(test)]
mod random_edits;
mod storage;
mod viewport;
mod workspace;

use std::ops::Deref;

use egui::{Key, Modifiers, Panel, Pos2, Ui};
use egui_dock::{DockArea, DockState};
use glam::Vec3;
use skidpad_core::classes::SpringCurve;
use skidpad_core::{InstanceId, Tree};
use skidpad_engine::{MemoryFiles, Place};
use skidpad_render::{DrawList, Viewpoint};

use crate::Failure;
use crate::watch::Watcher;
use crate::window::PadState;
use layout::{Panels, Tab, dress, raise};
use panels::{explorer, properties, questions, toolbar};
use viewport::Viewport;
use workspace::{Question, Workspace};

pub struct Editor {
    workspace: Workspace,
    dock: DockState<Tab>,
    viewport: Viewport,
    explorer: explorer::Explorer,
    properties: properties::Properties,
    watcher: Option<Watcher>,
    /// Scripts have been saved since the scene last showed what they build.
    is_preview_stale: bool,
    was_playing: bool,
    /// The keys that are down, by position, unless text is being typed.
    held: Vec<Key>,
    last_time: Option<f64>,
    is_closed: bool,
    pub(crate) pad: PadState,
}

impl Editor {
    /// `templates` are the built-in entries of Add script. A scene that cannot be read is an error.
    pub fn open(place: Place, templates: MemoryFiles) -> Result<Self, Failure> {
        let watcher = place.folder().map(Watcher::start).transpose()?;
        let mut editor = Self {
            workspace: Workspace::open(place, templates)?,
            dock: layout::first_layout(),
            viewport: Viewport::default(),
            explorer: Default::default(),
            properties: Default::default(),
            watcher,
            is_preview_stale: false,
            was_playing: false,
            held: Vec::new(),
            last_time: None,
            is_closed: false,
            pad: PadState::default(),
        };
        editor.look_at_a_vehicle();
        Ok(editor)
    }

    fn look_at_a_vehicle(&mut self) {
        let tree = &self.workspace.document.tree;
        let seat = tree.descendants(tree.world()).find(|&id| tree.class(id) == skidpad_core::Class::VehicleSeat);
        self.workspace.selection = seat.map(|seat| tree.assembly(seat)).unwrap_or_default();
        self.viewport.frame(&self.workspace);
        self.workspace.selection.clear();
    }

    /// Presses Play.
    pub fn play(&mut self) {
        self.workspace.start();
    }

    /// For a place that is not on disk: its first save calls `copy`, and carries on in the place that that returns.
    pub fn save_as(&mut self, copy: impl Fn() -> Result<Place, Failure> + 'static) {
        self.workspace.copy_to_disk = Some(Box::new(copy));
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.last_time.is_none() {
            ui.ctx().global_style_mut(dress);
            dress(ui.style_mut());
        }
        let time = ui.input(|input| input.time);
        let seconds = (time - self.last_time.replace(time).unwrap_or(time)).clamp(0.0, 0.25) as f32;
        self.follow_disk();
        self.take_input(ui);
        if let Some(play) = &mut self.workspace.play {
            play.controls.hold(&self.held);
            play.advance(seconds, self.pad);
            ui.ctx().request_repaint();
        }
        if self.workspace.play.as_ref().is_some_and(|play| play.engine.exit_code().is_some()) {
            self.workspace.stop();
        }
        self.workspace.catch_up();

        let bar = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 5));
        Panel::top("tools").frame(bar).show(ui, |ui| toolbar::show(ui, &mut self.workspace, &mut self.viewport));
        Panel::bottom("status").show(ui, |ui| toolbar::status(ui, &self.workspace, &self.viewport));
        self.arrange_tabs();
        self.viewport.lens = None;
        let Self { workspace, viewport, explorer, properties, held, .. } = self;
        let mut style = egui_dock::Style::from_egui(ui.style());
        style.separator.color_idle = ui.visuals().extreme_bg_color;
        let dock = DockArea::new(&mut self.dock)
            .style(style)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false);
        dock.show_inside(
            ui,
            &mut Panels { workspace, viewport, explorer, properties, held, seconds: seconds.min(0.1) },
        );

        self.properties.apply(&mut self.workspace);
        self.finish_tuning();
        // After the panels, which may have taken more text in this frame.
        if self.workspace.questions.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
            self.workspace.save();
        }
        self.is_closed |= questions::show(ui, &mut self.workspace);
        self.workspace.catch_up();
        if self.is_closed { self.close() } else { self.workspace.keep_safe(time) }
    }

    fn follow_disk(&mut self) {
        if self.watcher.is_none() {
            self.watcher = self.workspace.place.folder().and_then(|folder| Watcher::start(folder).ok());
        }
        let Workspace { play, models, place, .. } = &self.workspace;
        let files = play.as_ref().map_or_else(
            || [models.paths(), vec![place.scene_path().to_owned()]].concat(),
            |play| play.engine.files_read(),
        );
        if let Some(watcher) = &self.watcher {
            watcher.follow(files);
        }
        if self.watcher.as_ref().is_some_and(Watcher::take_saves) {
            self.workspace.play.iter_mut().for_each(|play| play.engine.reload());
            (self.is_preview_stale, self.properties.script) = (true, None);
            self.workspace.look_at_disk();
        }
        if self.workspace.play.is_none() && std::mem::take(&mut self.is_preview_stale) {
            let reopened = self.workspace.place.reopen().map_err(Into::into);
            // The document stays that of the scene file that it was opened from.
            let place =
                self.workspace.or_say(reopened).filter(|place| place.scene_path() == self.workspace.place.scene_path());
            place.into_iter().for_each(|place| self.workspace.place = place);
            self.workspace.look_at_disk();
            self.workspace.models.rescan(&mut self.workspace.document.tree);
            self.workspace.preview();
        }
    }

    fn arrange_tabs(&mut self) {
        if std::mem::replace(&mut self.was_playing, self.workspace.play.is_some()) != self.was_playing {
            // Ids of one tree mean other things in another.
            (self.explorer, self.properties.script) = (Default::default(), None);
            self.viewport.end_joining();
            if self.was_playing {
                raise(&mut self.dock, Tab::Plots, &Tab::Explorer);
                raise(&mut self.dock, Tab::Tuning, &Tab::Properties);
                [Tab::Explorer, Tab::Viewport].into_iter().for_each(|tab| raise(&mut self.dock, tab, &Tab::Viewport));
            }
        }
        for buffer in self.workspace.buffers.iter_mut().filter(|buffer| buffer.is_wanted) {
            buffer.is_wanted = false;
            raise(&mut self.dock, Tab::Code(buffer.path.clone()), &Tab::Viewport);
        }
    }

    fn finish_tuning(&mut self) {
        let Some(play) = &mut self.workspace.play else { return };
        play.view.tuning.apply(&mut play.engine);
        play.view
            .tuning
            .take_writes()
            .into_iter()
            .for_each(|(id, property, value)| play.note(id, property, value.into()));
        if std::mem::take(&mut play.view.tuning.wants_restart) {
            let tweaks = std::mem::take(&mut play.tweaks);
            self.workspace.stop();
            self.workspace.start();
            if let Some(play) = &mut self.workspace.play {
                play.tweaks = tweaks;
            }
            self.was_playing = false;
        }
    }

    /// Closes at once, or asks first if there is unsaved work.
    pub fn ask_to_close(&mut self) {
        self.workspace.stop();
        let questions = &self.workspace.questions;
        match questions.last() {
            Some(Question::Close) => {}
            // What is on offer stays on disk for the next time.
            Some(Question::Restore(_)) => self.is_closed = true,
            None if self.workspace.unsaved_files().is_empty() => self.close(),
            _ => self.workspace.questions.insert(0, Question::Close),
        }
    }

    fn close(&mut self) {
        self.is_closed = true;
        if !self.workspace.questions.iter().any(|question| matches!(question, Question::Restore(_))) {
            self.workspace.forget_autosave();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Writes the autosave now, for when the program has to end without asking.
    pub fn autosave(&mut self) {
        self.workspace.autosave();
    }

    /// The scene, or while playing, the live world.
    pub fn tree(&self) -> impl Deref<Target = Tree> {
        self.workspace.tree()
    }

    pub fn selection(&self) -> &[InstanceId] {
        &self.workspace.selection
    }

    /// Where a point of the world shows in the viewport.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.viewport.lens?.project(point)
    }

    pub(crate) fn set_texture(&mut self, texture: egui::TextureId) {
        self.viewport.texture = Some(texture);
    }

    /// What to draw into that texture for the last frame, and its size in points.
    pub(crate) fn picture(&mut self) -> Option<(&mut DrawList, Viewpoint, egui::Vec2)> {
        let (lens, workspace) = (self.viewport.lens?, &mut self.workspace);
        let scenery = workspace.play.as_mut().map_or(&mut workspace.scenery, |play| &mut play.view.shown().scenery);
        Some((&mut scenery.list, lens.viewpoint, lens.rect.size()))
    }

    /// What a force-feedback device is to play.
    pub(crate) fn effects(&self) -> Vec<(InstanceId, SpringCurve)> {
        let play = self.workspace.play.as_ref().filter(|play| !play.view.is_paused);
        play.and_then(|play| Some(play.engine.effects_on(play.engine.local_player()?))).unwrap_or_default()
    }
}
