//! `skidpad edit`. Everything here works without a window or a GPU.

mod arranging;
mod building;
mod code;
mod command_line;
mod commands;
mod completion;
mod dialogs;
mod document;
mod duplicating;
mod importing;
mod indenting;
mod joining;
mod keys;
mod landscaping;
mod layout;
mod literals;
mod marks;
mod mirroring;
mod panels;
mod picking;
mod playtest;
mod preview;
#[cfg(test)]
mod random_edits;
mod recent;
mod stock;
mod storage;
mod switching;
mod terrain_files;
mod tools;
mod tweaks;
mod viewport;
mod wheeling;
mod workspace;

use std::ops::Deref;
use std::time::Duration;

use egui::{Key, Modifiers, Panel, Pos2, Ui};
use egui_dock::DockState;
use glam::Vec3;
use skidpad_core::{InstanceId, Tree};
use skidpad_engine::{MemoryFiles, Place};
use skidpad_render::{DrawList, Viewpoint};

pub use storage::STARTER_SCENE;

use crate::Failure;
use crate::play::Play;
use crate::session::Watcher;
use layout::{Panels, Tab, apply_theme, open_beside, raise};
use panels::{explorer, manual, output, properties, questions, toolbar};
use tools::Toolbox;
use viewport::Viewport;
use workspace::{Question, Workspace};

pub struct Editor {
    workspace: Workspace,
    dock: DockState<Tab>,
    viewport: Viewport,
    toolbox: Toolbox,
    explorer: explorer::Explorer,
    properties: properties::Properties,
    command_bar: output::CommandBar,
    manual: manual::Manual,
    /// The place that takes this one's place once it has closed.
    next: Option<Box<Self>>,
    /// The game has most of the window, until it is first stopped.
    is_test_drive: bool,
    /// The width that the columns were last fitted to.
    width: f32,
    /// A field had the keys in the last frame. Esc takes them from it before the next begins.
    was_typing: bool,
    watcher: Option<Watcher>,
    /// Scripts have been saved since the scene last showed what they build.
    is_preview_stale: bool,
    /// What [`Workspace::trees_shown`] was when the panels were last arranged.
    arranged_for: u64,
    /// The keys that are down, by position, unless text is being typed.
    held: Vec<Key>,
    /// When the last frame was, and the last advance, in seconds.
    last_frame: Option<f64>,
    last_advance: Option<f64>,
    is_closed: bool,
}

impl Editor {
    /// `templates` are the built-in entries of Add script. A scene that cannot be read is an error.
    pub fn open(place: Place, templates: MemoryFiles) -> Result<Self, Failure> {
        let watcher = place.folder().map(Watcher::start).transpose()?;
        let mut editor = Self {
            workspace: Workspace::open(place, templates)?,
            dock: layout::first_layout(),
            viewport: Viewport::default(),
            toolbox: Toolbox::default(),
            explorer: Default::default(),
            properties: Default::default(),
            command_bar: Default::default(),
            manual: Default::default(),
            next: None,
            is_test_drive: false,
            width: 0.0,
            was_typing: false,
            watcher,
            is_preview_stale: false,
            arranged_for: 0,
            held: Vec::new(),
            last_frame: None,
            last_advance: None,
            is_closed: false,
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

    /// Adds a glTF or Roblox file to the scene, as dropping it on the window does.
    pub fn import(&mut self, file: &std::path::Path) {
        self.workspace.import(file);
    }

    /// Presses Play.
    pub fn play(&mut self) {
        self.workspace.start();
    }

    /// Plays with the game in most of the window, and the player in the first vehicle.
    pub fn test_drive(&mut self) {
        let tree = &self.workspace.document.tree;
        self.workspace.selection = Vec::from_iter(
            tree.descendants(tree.world()).find(|&id| tree.class(id) == skidpad_core::Class::VehicleSeat),
        );
        if self.workspace.questions.is_empty() {
            self.play();
        }
        self.workspace.selection.clear();
        if self.workspace.is_playing() {
            (self.dock, self.is_test_drive) = (layout::driving_layout(), true);
        }
    }

    /// Lets Insert offer the examples' vehicles, and File open other places. `modules` are what `@skidpad/` names.
    pub fn offer_examples(&mut self, examples: MemoryFiles, modules: MemoryFiles) {
        (self.workspace.extras.examples, self.workspace.extras.modules) = (examples, modules);
    }

    /// Gives Help its pages, by their files' names.
    pub fn offer_manual(&mut self, pages: MemoryFiles) {
        self.workspace.extras.manual = pages;
    }

    pub(crate) fn offer_devices(&mut self, devices: crate::input::SharedDevices) {
        self.workspace.extras.devices = devices;
    }

    /// Lets the menus' Paste take instances that another window has copied.
    pub(crate) fn notice_clipboard(&mut self, text: Option<String>) {
        if let Some(text) = text.filter(|text| text.starts_with('{')) {
            self.workspace.clipboard = text;
        }
    }

    pub(crate) fn title(&self) -> String {
        format!("{} - Skidpad editor", self.workspace.place.name)
    }

    /// For a place that is not on disk: its first save calls `copy`, and carries on in the place that that returns.
    pub fn save_as(&mut self, copy: impl Fn() -> Result<Place, Failure> + 'static) {
        self.workspace.copy_to_disk = Some(Box::new(copy));
    }

    /// Does all that goes on whether or not anything is drawn: playing, following the disk and autosaving. `time` is
    /// in seconds, on the same clock as egui's.
    pub(crate) fn advance(&mut self, time: f64) {
        let elapsed = (time - self.last_advance.unwrap_or(time)).max(0.0);
        self.last_advance = Some(time);
        self.follow_disk();
        if let Some(play) = self.workspace.play_mut() {
            play.advance(Duration::from_secs_f64(elapsed));
            if play.session.is_over() {
                self.workspace.stop();
            }
        }
        self.workspace.catch_up();
        if !self.is_closed {
            self.workspace.keep_safe(time);
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.last_frame.is_none() {
            ui.ctx().global_style_mut(apply_theme);
            ui.ctx().set_fonts(layout::fonts());
            apply_theme(ui.style_mut());
        }
        let time = ui.input(|input| input.time);
        let seconds = (time - self.last_frame.replace(time).unwrap_or(time)).clamp(0.0, 0.1) as f32;
        self.take_input(ui);
        self.workspace.take_files(ui);
        self.advance(time);
        if self.workspace.is_playing() {
            ui.ctx().request_repaint();
        }

        let tool = self.toolbox.index();
        let bar = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 5));
        Panel::top("tools").frame(bar).show(ui, |ui| toolbar::show(ui, &mut self.workspace, &mut self.toolbox));
        Panel::bottom("status").show(ui, |ui| toolbar::status(ui, &self.workspace, &self.toolbox));
        if self.toolbox.index() != tool {
            self.workspace.status.clear();
        }
        self.arrange_tabs();
        if std::mem::replace(&mut self.width, ui.available_width()) != self.width {
            layout::fit(&mut self.dock, self.width);
        }
        self.viewport.lens = None;
        let Self { workspace, viewport, toolbox, explorer, properties, command_bar, manual, held, .. } = self;
        layout::show(
            ui,
            &mut self.dock,
            &mut Panels { workspace, viewport, toolbox, explorer, properties, command_bar, manual, held, seconds },
        );

        self.properties.apply(&mut self.workspace);
        if self.dock.find_tab(&Tab::Controls).is_none() {
            self.workspace.extras.devices.borrow_mut().hide();
        }
        self.finish_tuning();
        // After the panels, which may have taken more text in this frame.
        if self.workspace.questions.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S)) {
            self.workspace.save();
        }
        self.is_closed |= questions::show(ui, &mut self.workspace);
        self.workspace.catch_up();
        if self.is_closed {
            self.close();
        }
        self.was_typing = ui.ctx().egui_wants_keyboard_input();
        self.switch_places();
    }

    fn follow_disk(&mut self) {
        if self.watcher.is_none() {
            self.watcher = self.workspace.place.folder().and_then(|folder| Watcher::start(folder).ok());
        }
        if let Some(watcher) = &self.watcher {
            let Workspace { assets, place, buffers, .. } = &self.workspace;
            let open = buffers.iter().map(|buffer| buffer.path.clone()).chain([place.scene_path().to_owned()]);
            watcher.follow(assets.paths().into_iter().chain(open).collect());
            if watcher.take_saves() {
                (self.is_preview_stale, self.properties.script) = (true, None);
                self.workspace.look_at_disk();
            }
        }
        if !self.workspace.is_playing() && std::mem::take(&mut self.is_preview_stale) {
            let reopened = self.workspace.place.reopen().map_err(Into::into);
            // The document stays that of the scene file that it was opened from.
            if let Some(place) = self.workspace.ok_or_report(reopened)
                && place.scene_path() == self.workspace.place.scene_path()
            {
                self.workspace.place = place;
            }
            self.workspace.look_at_disk();
            self.workspace.assets.rescan(&mut self.workspace.document.tree);
            if !std::mem::take(&mut self.workspace.has_saved_code) {
                skidpad_core::Console::forget_errors(&*self.workspace.console);
            }
            self.workspace.preview();
        }
    }

    fn arrange_tabs(&mut self) {
        if self.arranged_for != self.workspace.trees_shown {
            self.arranged_for = self.workspace.trees_shown;
            (self.explorer, self.properties.script) = (Default::default(), None);
            self.toolbox.change_trees();
            if self.is_test_drive && !self.workspace.is_playing() {
                let pages = Vec::from_iter(self.dock.iter_all_tabs().map(|(_, tab)| tab.clone()).filter(Tab::is_page));
                (self.dock, self.is_test_drive, self.width) = (layout::first_layout(), false, 0.0);
                pages.into_iter().for_each(|page| open_beside(&mut self.dock, page));
            } else if self.workspace.is_playing() && !self.is_test_drive {
                let page = layout::page_on_show(&self.dock);
                raise(&mut self.dock, Tab::Plots, &Tab::Explorer);
                raise(&mut self.dock, Tab::Tuning, &Tab::Properties);
                raise(&mut self.dock, Tab::Explorer, &Tab::Viewport);
                raise(&mut self.dock, Tab::Viewport, &Tab::Viewport);
                // Code that is being worked on stays in front.
                page.into_iter().for_each(|page| open_beside(&mut self.dock, page));
            }
        }
        for buffer in self.workspace.buffers.iter_mut().filter(|buffer| buffer.is_wanted) {
            buffer.is_wanted = false;
            open_beside(&mut self.dock, Tab::Code(buffer.path.clone()));
        }
        if let Some(tab) = self.workspace.wanted_tab.take() {
            open_beside(&mut self.dock, tab);
        }
    }

    fn finish_tuning(&mut self) {
        let Some(playtest) = &mut self.workspace.playtest else { return };
        let tuning = &mut playtest.play.tools.tuning;
        tuning.can_keep = true;
        tuning.apply(&mut playtest.play.session.engine);
        let asked = tuning.asked.take();
        for (id, property, value) in tuning.take_writes() {
            playtest.note(id, property, value);
        }
        if let Some(action) = asked {
            self.workspace.act(action);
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

    /// The shapes of that tree's Terrains and Roads.
    pub fn landscape(&self) -> skidpad_ground::Landscape {
        self.workspace.landscape()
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
        let scenery =
            workspace.playtest.as_mut().map_or(&mut workspace.scenery, |playtest| &mut playtest.play.shown().scenery);
        Some((&mut scenery.list, lens.viewpoint, lens.rect.size()))
    }

    pub(crate) fn playing(&mut self) -> Option<&mut Play> {
        self.workspace.play_mut()
    }

    /// A hidden window has no frames, in which egui would tell of this.
    pub(crate) fn set_focus(&mut self, has_focus: bool) {
        if !has_focus {
            self.held.clear();
        }
        if let Some(play) = self.workspace.play_mut() {
            play.controls.set_focus(has_focus);
        }
    }
}
