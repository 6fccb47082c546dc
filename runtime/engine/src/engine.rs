//! The tick.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use indexmap::IndexMap;
use skidpad_core::classes::{Part, Terrain};
use skidpad_core::ground::Material;
use skidpad_core::{
    Class, Console, Diagnostic, InstanceId, LogReader, MemberId, Post, Property, Tree, TreeError, Value, ticks_in,
};
use skidpad_ground::Landscape;
use skidpad_physics::Scene;
use skidpad_script::{Host, Origin, Runtime, Setup};

use crate::main_scene::MainScene;
use crate::recording::{Numbering, Rasters, Recorder, Step};
use crate::sources::Sources;
use crate::stage::Stage;
use crate::store::Stores;
use crate::{Assets, DebugBoard, DeviceEvent, OpenError, Place};

/// How long `bindToClose` callbacks may wait, in simulated seconds.
const CLOSING_SECONDS: f64 = 30.0;

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Seeds every random source.
    pub seed: u64,
    /// Gives scripts `test` and `near`, and lets the place do without an entry script.
    pub testing: bool,
    /// Leaves out what the scene attaches, so that the world shows just what the entry script adds.
    pub previewing: bool,
}

/// What has been written by hand.
#[derive(Default)]
pub(crate) struct Tweaks {
    pub values: IndexMap<(InstanceId, MemberId), Value>,
    pub writes: u64,
}

/// One running copy of a place.
pub struct Engine {
    pub(crate) scripts: Runtime,
    /// The Luau state of the person at the window, once they have joined.
    pub(crate) client: Option<Runtime>,
    /// What they have done since the last tick.
    pub(crate) events: Vec<DeviceEvent>,
    pub(crate) options: Options,
    /// What a server has sent through Remotes, for the end of the tick.
    pub(crate) inbox: Vec<Post>,
    /// Goes up whenever a file may have changed.
    pub(crate) file_version: u64,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) numbering: Numbering,
    pub(crate) tweaks: Tweaks,
    pub(crate) sources: Rc<Sources>,
    pub(crate) place: Place,
    scene: MainScene,
    reloads: u64,
    pub(crate) stage: Rc<RefCell<Stage>>,
    tree: Rc<RefCell<Tree>>,
    pub(crate) console: Rc<dyn Console>,
}

impl Engine {
    /// Loads the scene, and runs the entry script until it first yields or ends.
    pub fn start(place: &Place, console: Rc<dyn Console>, options: Options) -> Result<Self, OpenError> {
        Self::start_as(place, console, options, false)
    }

    /// A replica starts empty, to be filled by a server.
    pub(crate) fn start_as(
        place: &Place,
        console: Rc<dyn Console>,
        options: Options,
        is_replica: bool,
    ) -> Result<Self, OpenError> {
        let scene = place.scene()?;
        let entry =
            if options.testing || is_replica || scene.is_some() { place.entry().ok() } else { Some(place.entry()?) };
        let cannot_start = |why| OpenError::Start { place: place.name.clone(), why };
        let ignored =
            scene.iter().flat_map(|scene| scene.ignored_keys()).map(|why| format!("{}: {why}", place.scene_path()));
        place.slips().into_iter().chain(ignored).for_each(|slip| console.report(Diagnostic::warning(slip)));
        let mut tree = Tree::new(place.settings.limits);
        let numbering = Numbering(tree.newest_serial());
        let assets = Rc::new(Assets::new(place.files.clone(), console.clone()));
        let mut saving = place.saving.clone();
        if options.testing || is_replica {
            saving.home = Default::default();
        } else if options.previewing {
            saving.home = saving.home.read_only();
        }
        let mut stage = Stage::new(&mut tree, assets, Stores::new(saving), console.clone());
        (stage.physics.is_replica, stage.players.is_replica) = (is_replica, is_replica);
        stage.rewinding.is_wanted = !is_replica && !options.previewing;
        stage.fit_history(&mut tree);
        let stage = Rc::new(RefCell::new(stage));
        let tree = Rc::new(RefCell::new(tree));
        let sources = Rc::new(Sources::new(place.files.clone(), &place.overrides));
        let setup = Setup {
            tree: tree.clone(),
            host: stage.clone(),
            files: sources.clone(),
            console: console.clone(),
            entry: entry.map(str::to_owned),
            client_entry: place.client_entry().to_owned(),
            is_replica,
            seed: options.seed,
            testing: options.testing,
        };
        let scripts = Runtime::new(setup).map_err(|error| cannot_start(error.0))?;
        if place.traces_origins {
            scripts.trace_origins();
        }
        let path = place.scene_path();
        let scene = MainScene::load(&mut tree.borrow_mut(), path, scene.unwrap_or_default());
        let mut scene = scene.map_err(|error| cannot_start(format!("{path} {error}")))?;
        if !options.previewing {
            tree.borrow_mut().fill_services().map_err(|error| cannot_start(format!("{path} {error}")))?;
        }
        // So that the entry script finds the scene's gravity, and can change it.
        stage.borrow_mut().follow_log(&mut tree.borrow_mut());
        scripts.start_entry();
        if !options.previewing {
            scene.attach(&mut tree.borrow_mut(), &*console);
        }
        let engine = Self {
            scripts,
            client: None,
            events: Vec::new(),
            inbox: Vec::new(),
            file_version: 0,
            options,
            recorder: None,
            numbering,
            tweaks: Default::default(),
            sources,
            place: place.clone(),
            scene,
            reloads: 0,
            stage,
            tree,
            console,
        };
        engine.with_stage(Stage::sync);
        Ok(engine)
    }

    /// The server's Luau state, and then the client's.
    pub(crate) fn sides(&self) -> impl Iterator<Item = &Runtime> {
        [&self.scripts].into_iter().chain(&self.client)
    }

    pub(crate) fn with_stage<R>(&self, action: impl FnOnce(&mut Stage, &mut Tree) -> R) -> R {
        action(&mut self.stage.borrow_mut(), &mut self.tree.borrow_mut())
    }

    pub(crate) fn set_clock(&self, tick: u64) {
        self.sides().for_each(|side| side.set_clock(tick));
    }

    /// Advances the place by 1/60 s.
    pub fn tick(&mut self) {
        self.stage.borrow_mut().board.age();
        self.with_stage(Stage::rewind);
        self.sides().for_each(Runtime::advance_clock);
        self.sides().for_each(Runtime::start_scripts);
        self.apply_inputs();
        self.sides().for_each(Runtime::fire_stepped);
        for warning in self.with_stage(Stage::simulate) {
            self.console.report(warning);
        }
        self.sides().for_each(Runtime::finish_tick);
        self.route_posts();
        // So that the server hears of what the client did before anything is drawn.
        if self.client.is_some() {
            self.scripts.deliver();
        }
        // Physics catches up now, so that queries between ticks have nothing to apply and cannot change a run.
        let expired = self.with_stage(|stage, tree| {
            stage.sync(tree);
            stage.record_history(tree);
            tree.end_tick()
        });
        self.sides().for_each(|side| side.sweep(&expired));
        self.note(|| Some(Step::Tick));
    }

    /// Looks at the place's files again, and reloads what has changed.
    pub fn reload(&mut self) {
        let running = std::collections::BTreeSet::from_iter(self.sides().flat_map(Runtime::running_files));
        let mut saves = self.sources.rescan(|file| running.contains(file));
        saves.changed.extend(self.with_stage(|stage, tree| stage.assets.rescan(tree)));
        for (file, state) in saves.absent {
            self.console.report(Diagnostic::warning(format!("{file} is {state}; the old version keeps running")));
        }
        for file in self.place.notice_new_settings() {
            self.console
                .report(Diagnostic::warning(format!("{file} has changed, and is read again only on a restart")));
        }
        if saves.has_new_files || !saves.changed.is_empty() {
            self.reload_files(&saves.changed, saves.has_new_files);
        }
        self.note(|| Some(Step::Reload));
    }

    pub(crate) fn reload_files(&mut self, changed: &[String], has_new_files: bool) {
        self.console.forget_errors();
        self.file_version += 1;
        self.reloads += u64::from(self.sides().filter(|side| side.reload(changed, has_new_files)).count() > 0);
        self.scene.attach(&mut self.tree.borrow_mut(), &*self.console);
        self.with_stage(Stage::sync);
    }

    /// How many times `game.reloaded` has fired.
    pub fn reload_count(&self) -> u64 {
        self.reloads
    }

    /// Why the newest version of a script is not running, until a good save.
    pub fn load_error(&self) -> Option<String> {
        self.sides().find_map(Runtime::load_error)
    }

    /// The place's files that have been read, and its scene.
    pub fn files_read(&self) -> Vec<String> {
        self.sources
            .paths()
            .into_iter()
            .chain(self.assets().paths())
            .chain([self.place.scene_path().to_owned()])
            .collect()
    }

    pub fn assets(&self) -> Rc<Assets> {
        self.stage.borrow().assets.clone()
    }

    /// Another name for [`Engine::assets`].
    pub fn models(&self) -> Rc<Assets> {
        self.assets()
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The main scene's instances, in the order that they were built.
    pub fn scene_instances(&self) -> &[InstanceId] {
        &self.scene.loader.made
    }

    /// Changes the tree between ticks, and lets scripts hear of it. Destroy with [`Tree::doom`].
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Tree) -> R) -> R {
        let newest = self.tree().newest_serial();
        let log = self.open_log();
        let rasters = self.rasters();
        let result = change(&mut self.tree.borrow_mut());
        let (numbering, is_recording) = (self.numbering, self.recorder.is_some());
        let edits = self
            .read_log(&log, |tree, changes| is_recording.then(|| numbering.describe(tree, changes, newest, &rasters)));
        self.tree.borrow_mut().close_log(log);
        self.after_edit(edits);
        result
    }

    /// The line that made an instance, and then the calls that led there, in a place that traces origins.
    pub fn origins_of(&self, id: InstanceId) -> Rc<[Origin]> {
        self.scripts.origins_of(id)
    }

    /// Runs a new Script until it first yields, in a place that is not ticking.
    pub fn start_at_once(&mut self, script: InstanceId) {
        self.scripts.start_at_once(script);
        self.with_stage(Stage::sync);
    }

    /// The heights and paint of the world's Terrains.
    fn rasters(&self) -> Rasters {
        let (tree, landscape) = (self.tree(), self.landscape());
        let terrains = landscape.solids().map(|(id, _)| id).filter(|&id| tree.is_a(id, Class::Terrain));
        let properties = terrains.flat_map(|id| [Terrain::sculpted, Terrain::painted].map(|property| (id, property)));
        properties.filter_map(|(id, property)| Some(((id, property.id), tree.get(id, property)?))).collect()
    }

    /// The shapes of its Terrains and Roads, and its materials.
    pub fn landscape(&self) -> Ref<'_, Landscape> {
        Ref::map(self.stage.borrow(), |stage| stage.physics.landscape())
    }

    pub fn write(&mut self, id: InstanceId, property: &Property, value: Value) -> Result<(), TreeError> {
        self.tree.borrow_mut().write(id, property, value.clone())?;
        if matches!(value, Value::Number(_) | Value::List(_) | Value::Map(_)) {
            self.tweaks.values.insert((id, property.id), value.clone());
        }
        self.tweaks.writes += 1;
        let edit = self.numbering.write(&self.tree(), id, property, &value);
        self.after_edit(edit.map(|edit| vec![edit]));
        Ok(())
    }

    fn after_edit(&mut self, edits: Option<Vec<crate::recording::Edit>>) {
        self.sides().for_each(Runtime::deliver);
        self.with_stage(Stage::sync);
        self.note(|| edits.map(Step::Edit));
    }

    /// A read-out of a living part, joint or force.
    pub fn read_live(&self, id: InstanceId, property: MemberId) -> Value {
        self.with_stage(|stage, tree| stage.read(tree, id, property))
    }

    /// Runs the `bindToClose` callbacks, and ticks for as long as they wait.
    pub fn close(&mut self) {
        self.close_with(Self::tick);
    }

    /// The same, with another way to tick.
    pub fn close_with(&mut self, mut tick: impl FnMut(&mut Self)) {
        self.end_recording();
        self.sides().for_each(Runtime::begin_close);
        for _ in 0..ticks_in(CLOSING_SECONDS) {
            if !self.sides().any(Runtime::is_closing) {
                return;
            }
            tick(self);
        }
        self.console
            .report(Diagnostic::warning(format!("a bindToClose callback was still waiting after {CLOSING_SECONDS} s")));
    }

    pub fn tree(&self) -> Ref<'_, Tree> {
        self.tree.borrow()
    }

    /// Starts following the tree's change log. The reader must keep up, or the log grows.
    pub fn open_log(&mut self) -> LogReader {
        self.tree.borrow_mut().open_log()
    }

    /// Calls `read` with the changes that are new to `reader`.
    pub fn read_log<R>(&mut self, reader: &LogReader, read: impl FnOnce(&Tree, &[skidpad_core::Change]) -> R) -> R {
        let mut tree = self.tree.borrow_mut();
        let (tree, changes) = tree.read_log(reader);
        read(tree, changes)
    }

    /// Casts rays and finds overlaps between ticks, with no effect on the run.
    pub fn query<R>(&self, ask: impl FnOnce(&Tree, &Scene) -> R) -> R {
        self.with_stage(|stage, tree| ask(tree, &stage.physics.scene(tree)))
    }

    /// Where a loose part's body presses hardest on something else, if it does.
    pub fn rubbing(&self, part: InstanceId) -> Option<skidpad_physics::Rub> {
        self.stage.borrow().physics.rubbing(part)
    }

    /// What a part is made of at that point.
    pub fn material_at(&self, part: InstanceId, point: glam::Vec3) -> Material {
        let found = self.with_stage(|stage, tree| stage.call(tree, None, part, Part::surfaceAt, &[point.into()]));
        self.landscape().materials.get(found.unwrap_or_default().first().and_then(Value::as_str).unwrap_or_default())
    }

    /// A Water's waves, as of the last tick.
    pub fn waves(&self, water: InstanceId) -> skidpad_core::waves::Waves {
        self.stage.borrow().physics.waves(water)
    }

    /// The first part of a loose part's rigid body, and that body's mass.
    pub fn body_of(&self, part: InstanceId) -> Option<(InstanceId, f32)> {
        self.stage.borrow().physics.lead_part(part)
    }

    /// What scripts have given to `game.debug`.
    pub fn debug(&self) -> Ref<'_, DebugBoard> {
        Ref::map(self.stage.borrow(), |stage| &stage.board)
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.scripts.tick()
    }

    /// How many errors scripts have left uncaught.
    pub fn error_count(&self) -> u64 {
        self.sides().map(Runtime::error_count).sum()
    }

    /// The status given to `game:quit`, once a script has called it.
    pub fn exit_code(&self) -> Option<u8> {
        self.sides().find_map(Runtime::exit_code)
    }

    /// A hash over every instance's properties. The same build, place, seed and inputs give the same one.
    pub fn state_hash(&self) -> u64 {
        let tree = self.tree();
        tree.state_hash(tree.game())
    }

    /// How many threads physics may use in a large world; 0 for one on each core, up to 8. It never changes a result.
    pub fn set_threads(&mut self, count: usize) {
        self.stage.borrow_mut().physics.set_threads(count);
    }

    /// How many bodies are not asleep.
    pub fn awake_bodies(&self) -> usize {
        self.stage.borrow().physics.awake_count()
    }

    /// Bytes that Luau has allocated.
    pub fn script_memory(&self) -> usize {
        self.scripts.used_memory()
    }
}
