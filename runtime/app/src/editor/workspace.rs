//! Everything that the panels show and change: the scene or the playing copy, and the selection.

use std::cell::Ref;
use std::ops::Deref;
use std::path::PathBuf;
use std::rc::Rc;

use glam::Vec3;
use skidpad_core::classes::{MeshPart, Part};
use skidpad_core::mesh::Meshes;
use skidpad_core::{Console, Diagnostic, InstanceId, LogReader, Property, Tree, Value};
use skidpad_engine::{Assets, FoldRepeats, MemoryFiles, Origin, Place};

use skidpad_ground::Landscape;

use super::building;
use super::code::Buffer;
use super::document::{Document, Edited};
use super::joining::keeping_pivots;
use super::mirroring::{keeping_twins, twins};
use super::playtest::Playtest;
use super::storage::Storage;
use super::tweaks::Tweak;
use crate::input::Action;
use crate::play::Play;
use crate::session::Output;
use crate::view::Scenery;

/// The tree that is on show.
pub enum Shown<'a> {
    Scene(&'a Tree),
    Playing(Ref<'a, Tree>),
}

impl Deref for Shown<'_> {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        match self {
            Self::Scene(tree) => tree,
            Self::Playing(tree) => tree,
        }
    }
}

/// Something that has to be answered before anything else is done.
pub enum Question {
    Close,
    /// The autosaved texts, by the file that each is for.
    Restore(Vec<(String, String)>),
    KeepTweaks(Vec<Tweak>),
    /// A file with unsaved changes has changed on disk.
    Conflict(String),
}

pub struct Workspace {
    pub place: Place,
    pub copy_to_disk: Option<Box<dyn Fn() -> Edited<Place>>>,
    pub templates: MemoryFiles,
    pub console: Rc<FoldRepeats<Output>>,
    pub document: Document,
    pub storage: Storage,
    pub buffers: Vec<Buffer>,
    pub playtest: Option<Playtest>,
    pub selection: Vec<InstanceId>,
    pub questions: Vec<Question>,
    pub clipboard: String,
    pub dialog: Option<super::dialogs::Dialog>,
    pub extras: Extras,
    /// Of what scripts built in the scene.
    pub origins: rustc_hash::FxHashMap<InstanceId, Rc<[Origin]>>,
    /// What is done on one side of a vehicle is done on the other too.
    pub is_mirroring: bool,
    /// The next change on disk is its own, whose errors it has reported already.
    pub has_saved_code: bool,
    /// What has been clicked in the Explorer, until the tool in hand has seen it.
    pub clicked_row: Option<InstanceId>,
    /// A place that is to be opened in place of this one, and a tab that is to come to the front.
    pub wanted_place: Option<PathBuf>,
    pub wanted_tab: Option<super::layout::Tab>,
    /// The last refusal or hint, for the status bar.
    pub status: String,
    /// Where a new part goes.
    pub building_spot: Vec3,
    /// A ball that the camera is asked to back off from.
    pub wanted_view: Option<(Vec3, f32)>,
    /// Goes up whenever another tree comes on show, in which the same ids mean other things.
    pub trees_shown: u64,
    /// Goes up when names or parents on show have changed, and `edits` when anything has.
    pub shape: u64,
    pub edits: u64,
    /// Goes up with each press of a mouse button. Edits in one drag or one field are one step.
    pub gesture: u64,
    pub scenery: Scenery,
    /// The scene's own, even while it plays.
    pub scene_ground: Landscape,
    pub assets: Rc<Assets>,
    scene_log: LogReader,
}

/// What the program gives the editor besides a place.
#[derive(Clone, Default)]
pub struct Extras {
    pub examples: MemoryFiles,
    /// What `@skidpad/` names.
    pub modules: MemoryFiles,
    /// Its pages, as Markdown.
    pub manual: MemoryFiles,
    /// Where the list of recent places is kept.
    pub recent_file: Option<PathBuf>,
    pub recent: super::recent::Recent,
    pub devices: crate::input::SharedDevices,
}

impl Workspace {
    pub fn open(place: Place, templates: MemoryFiles) -> Edited<Self> {
        let (mut storage, scene) = Storage::open(&place)?;
        let mut document = Document::new(scene, place.settings.limits)?;
        let console = Rc::new(FoldRepeats::new(Output::default()));
        let assets = Rc::new(Assets::new(place.files.clone(), console.clone()));
        storage.images = super::terrain_files::take_in(&place, &*assets, &mut document.tree);
        let mut workspace = Self {
            questions: Vec::new(),
            place,
            copy_to_disk: None,
            templates,
            console,
            scene_log: document.tree.open_log(),
            scenery: Scenery::new(&document.tree, assets.clone()),
            scene_ground: Landscape::of(&document.tree),
            assets,
            document,
            storage,
            buffers: Vec::new(),
            playtest: None,
            selection: Vec::new(),
            clipboard: String::new(),
            dialog: None,
            extras: Extras::default(),
            origins: Default::default(),
            is_mirroring: false,
            has_saved_code: false,
            clicked_row: None,
            wanted_place: None,
            wanted_tab: None,
            status: String::new(),
            building_spot: Vec3::ZERO,
            wanted_view: None,
            trees_shown: 0,
            shape: 1,
            edits: 1,
            gesture: 0,
        };
        workspace.preview();
        workspace.offer_autosave();
        Ok(workspace)
    }

    pub fn replace_document(&mut self, mut document: Document) {
        self.stop();
        self.questions.retain(|question| !matches!(question, Question::KeepTweaks(_)));
        self.scene_log = document.tree.open_log();
        self.scene_ground = Landscape::of(&document.tree);
        self.document = document;
        self.show_another_tree(Vec::new());
        self.preview();
    }

    pub fn show_another_tree(&mut self, selection: Vec<InstanceId>) {
        (self.selection, self.scenery) = (selection, Scenery::new(&self.document.tree, self.assets.clone()));
        self.trees_shown += 1;
        self.shape += 1;
        self.edits += 1;
    }

    pub fn tree(&self) -> Shown<'_> {
        self.play().map_or(Shown::Scene(&self.document.tree), |play| Shown::Playing(play.session.engine.tree()))
    }

    /// Of the tree on show.
    pub fn landscape(&self) -> Landscape {
        self.play().map_or_else(|| self.scene_ground.clone(), |play| play.session.engine.landscape().clone())
    }

    pub fn play(&self) -> Option<&Play> {
        self.playtest.as_ref().map(|playtest| &playtest.play)
    }

    pub fn play_mut(&mut self) -> Option<&mut Play> {
        self.playtest.as_mut().map(|playtest| &mut playtest.play)
    }

    pub fn is_playing(&self) -> bool {
        self.playtest.is_some()
    }

    /// Whether `main.luau` builds it, so that it cannot be changed here. While playing, anything can.
    pub fn is_built(&self, id: InstanceId) -> bool {
        !self.is_playing() && self.document.is_built(id)
    }

    /// Shows a failure in the status bar.
    pub fn ok_or_report<R>(&mut self, result: Edited<R>) -> Option<R> {
        result.map_err(|why| self.status = skidpad_core::roblox::pascal_case(&why.to_string())).ok()
    }

    pub fn edit<R>(&mut self, gesture: Option<u64>, change: impl FnOnce(&mut Tree) -> Edited<R>) -> Option<R> {
        self.status.clear();
        let result = match &mut self.playtest {
            Some(playtest) => playtest.play.session.engine.edit(change),
            None if self.is_mirroring => self.document.edit(gesture, |tree| {
                let both_sides = [self.selection.clone(), twins(tree, &self.selection)].concat();
                keeping_pivots(tree, &both_sides, |tree| keeping_twins(tree, &self.selection, change))
            }),
            None => self.document.edit(gesture, |tree| keeping_pivots(tree, &self.selection, change)),
        };
        self.catch_up();
        self.ok_or_report(result)
    }

    /// The selection, if all of it may be changed.
    pub fn own_selection(&mut self) -> Option<Vec<InstanceId>> {
        let (tree, ids) = (self.tree(), self.selection.clone());
        let built = ids
            .iter()
            .find(|&&id| self.is_built(id))
            .map(|&id| format!("{} is built by a script, so change it there", tree.name(id)));
        let own: Vec<_> = ids.into_iter().filter(|&id| id != tree.world()).collect();
        drop(tree);
        if let Some(why) = built {
            self.status = why;
            return None;
        }
        Some(own).filter(|own| !own.is_empty())
    }

    /// Writes each value, as part of the present gesture.
    pub fn write(&mut self, property: &'static Property, values: Vec<(InstanceId, Value)>) {
        // A new model brings its own size.
        let models = values
            .iter()
            .filter(|_| property.id == MeshPart::mesh)
            .filter_map(|(id, source)| Some((*id, self.assets.get(source.as_str()?)?)));
        let sizes =
            Vec::from_iter(models.filter_map(|(id, mesh)| Some((id, Part::size.id.property()?, mesh.size.into()))));
        let mut writes = values.into_iter().map(|(id, value)| (id, property, value)).chain(sizes);
        let Some(playtest) = &mut self.playtest else {
            self.edit(Some(self.gesture), |tree| {
                writes.try_for_each(|(id, property, value)| building::write(tree, id, property, value))
            });
            return;
        };
        let written = writes.try_for_each(|(id, property, value)| {
            playtest
                .play
                .session
                .engine
                .write(id, property, value.clone())
                .map(|()| playtest.note(id, property, value))
                .map_err(|error| format!("{} {error}", property.name).into())
        });
        self.status.clear();
        self.ok_or_report(written);
        self.catch_up();
    }

    /// Follows the tree on show. It must be called once a frame.
    pub fn catch_up(&mut self) {
        use skidpad_core::Change::{Ancestry, Property, Simulated};
        let mut follow = |changes: &[skidpad_core::Change]| {
            let renames = |change: &_| matches!(change, Property { property, .. } if *property == skidpad_core::classes::Instance::name);
            self.shape += u64::from(changes.iter().any(|change| matches!(change, Ancestry { .. }) || renames(change)));
            self.edits += u64::from(changes.iter().any(|change| !matches!(change, Simulated(_))));
        };
        if let Some(Playtest { play, log, .. }) = &mut self.playtest {
            play.session.engine.read_log(log, |_, changes| follow(changes));
            play.view.catch_up(&mut play.session.engine);
        }
        let (tree, changes) = self.document.tree.read_log(&self.scene_log);
        if !changes.is_empty() {
            follow(changes);
            self.scenery.apply(tree, changes);
            changes.iter().for_each(|change| self.scene_ground.note(tree, change));
            self.document.tree.end_tick();
        }
        for warning in self.scene_ground.update(&self.document.tree, &*self.assets).warnings {
            self.console.report(Diagnostic::warning(warning));
        }
        let mut selection = std::mem::take(&mut self.selection);
        selection.retain(|&id| self.tree().in_world(id));
        self.selection = selection;
    }

    /// Selects it alone, or with `toggles`, adds it to the selection or takes it out.
    pub fn select(&mut self, id: InstanceId, toggles: bool) {
        let was_selected = self.selection.contains(&id);
        self.selection.retain(|&other| toggles && other != id);
        self.selection.extend((!toggles || !was_selected).then_some(id));
        self.status.clear();
    }

    pub fn toggle_play(&mut self) {
        if self.is_playing() { self.stop() } else { self.start() }
    }

    fn clear_output(&self) {
        self.console.flush();
        self.console.inner().lines.take();
    }

    pub fn start(&mut self) {
        self.clear_output();
        let started = Playtest::start(&self.place, &self.document, self.console.clone());
        let Some(mut playtest) = self.ok_or_report(started) else { return };
        playtest.start_in(&self.document.tree, self.selection.first().copied());
        let selection = playtest.copies_of(&self.selection);
        self.playtest = Some(playtest);
        self.status.clear();
        self.show_another_tree(selection);
    }

    /// Does that to the play, if there is one.
    pub fn act(&mut self, action: Action) {
        if action == Action::Restart && self.is_playing() {
            self.clear_output();
        }
        let Some(playtest) = &mut self.playtest else { return };
        if action != Action::Restart {
            return playtest.play.act(action);
        }
        let originals = playtest.originals_of(&self.selection);
        playtest.restart(&self.document);
        let selection = playtest.copies_of(&originals);
        self.show_another_tree(selection);
    }

    /// The scene was never touched, so dropping the copy restores it exactly.
    pub fn stop(&mut self) {
        let Some(mut playtest) = self.playtest.take() else { return };
        playtest.close();
        self.show_another_tree(playtest.originals_of(&self.selection));
        let tweaks = self.tweaks_to_offer(playtest.tweaks);
        if !tweaks.is_empty() {
            self.questions.push(Question::KeepTweaks(tweaks));
        }
    }
}
