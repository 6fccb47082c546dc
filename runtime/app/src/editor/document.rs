//! The scene being edited, with its history.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::classes::Spatial;
use skidpad_core::scene::{Loader, Scene, Written, write_world};
use skidpad_core::{Access, Authored, Draft, Field, InstanceId, Limits, Property, Spares, Tree, Undo, Value};

const LONGEST_HISTORY: usize = 500;

/// Why an edit was refused.
pub type Edited<R = ()> = Result<R, Box<dyn std::error::Error>>;

struct Step {
    undo: Undo,
    /// The state that it leads back to.
    state: u64,
}

/// An edit never destroys anything. It takes it out of the tree, so that undo brings back the same instance.
pub struct Document {
    pub tree: Tree,
    /// What `main.luau` builds. It is shown, but not edited or saved.
    /// Each is with its original in the run that it was copied from.
    built: FxHashMap<InstanceId, InstanceId>,
    preview: Rc<Authored>,
    /// The entries whose targets are missing, and whatever else of the file is not in the tree.
    kept: Scene,
    loader: Loader,
    past: Vec<Step>,
    future: Vec<Step>,
    /// Edits of one gesture, such as a drag, are one step.
    gesture: Option<u64>,
    /// Names the present state, which undo and redo can come back to.
    state: u64,
    states: u64,
}

impl Document {
    /// [`Document::show_built`] has to follow.
    pub fn new(mut scene: Scene, limits: Limits) -> Edited<Self> {
        let (mut tree, mut loader) = (Tree::new(limits), Loader::default());
        let world = tree.world();
        loader.build(&mut tree, None, &std::mem::take(&mut scene.instances), Some(world))?;
        loader.link(&mut tree, None, None);
        let (built, preview, past, future) = Default::default();
        Ok(Self { tree, built, preview, kept: scene, loader, past, future, gesture: None, state: 0, states: 0 })
    }

    pub fn is_built(&self, id: InstanceId) -> bool {
        self.built.contains_key(&id)
    }

    /// What scripts built, each with its original in the last run that was shown.
    pub fn built(&self) -> impl Iterator<Item = (InstanceId, InstanceId)> {
        self.built.iter().map(|(&own, &original)| (own, original))
    }

    pub fn state(&self) -> u64 {
        self.state
    }

    pub fn write(&self) -> Written {
        write_world(&self.tree, &|id| self.is_built(id), &self.kept)
    }

    /// Makes `change` one step of the history, or a part of `gesture`'s step. If it fails, nothing has changed.
    pub fn edit<R>(&mut self, gesture: Option<u64>, change: impl FnOnce(&mut Tree) -> Edited<R>) -> Edited<R> {
        self.tree.begin();
        let result = change(&mut self.tree).inspect_err(|_| self.tree.roll_back())?;
        let undo = self.tree.commit_undoable();
        if !undo.is_empty() {
            let goes_on = std::mem::replace(&mut self.gesture, gesture) == gesture && gesture.is_some();
            match self.past.last_mut().filter(|_| goes_on) {
                Some(step) => step.undo.absorb(undo),
                None => self.past.push(Step { undo, state: self.state }),
            }
            self.past.drain(..self.past.len().saturating_sub(LONGEST_HISTORY));
            self.future.clear();
            self.states += 1;
            self.state = self.states;
        }
        Ok(result)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        let step = self.past.pop().map(|step| self.take(step));
        self.future.extend(step);
    }

    pub fn redo(&mut self) {
        let step = self.future.pop().map(|step| self.take(step));
        self.past.extend(step);
    }

    fn take(&mut self, step: Step) -> Step {
        self.gesture = None;
        Step { undo: self.tree.undo(&step.undo), state: std::mem::replace(&mut self.state, step.state) }
    }

    /// Copies in what `main.luau` added to `run`, where `loaded` are that run's copies of `written`. What it built
    /// before too stays the same instance. Returns warnings.
    pub fn show_built(&mut self, run: &Tree, loaded: &[InstanceId], written: &Written) -> Edited<Vec<String>> {
        let hosts = self.tree.descendants(self.tree.world()).filter(|&id| self.is_built(id));
        let guests = |host| self.tree.children(host).filter(|&child| !self.is_built(child)).collect::<Vec<_>>();
        let hosts: Vec<_> = hosts.map(|host| (host, guests(host))).filter(|(_, guests)| !guests.is_empty()).collect();

        let mut copies: FxHashMap<_, _> = loaded.iter().copied().zip(written.order.iter().copied()).collect();
        copies.insert(run.world(), self.tree.world());
        self.tree.begin();
        let mut draft = Draft::new(&mut self.tree, self.preview.clone(), Spares::default());
        let built = copy_added(run, &mut self.tree, &mut draft, copies).inspect_err(|_| self.tree.roll_back())?;
        (self.built, self.preview) = (built, Rc::new(draft.finish(&mut self.tree, &|_| None).0));
        self.tree.commit().into_iter().for_each(|id| self.tree.destroy(id));

        // An entry whose target has gone is kept as text, for when the target comes back.
        let entries = if hosts.is_empty() { Vec::new() } else { Scene::parse("", &written.text)?.attached };
        for ((_, guests), entry) in
            hosts.into_iter().zip(entries).filter(|((host, _), _)| !self.built.contains_key(host))
        {
            guests.into_iter().for_each(|guest| self.tree.destroy(guest));
            self.kept.attached.push(entry);
        }
        let attached = self.loader.attach(&mut self.tree, &Vec::from_iter(&self.kept.attached))?;
        let mut attached = attached.into_iter();
        self.kept.attached.retain(|_| attached.next().flatten().is_none());
        self.loader.link(&mut self.tree, None, None);
        let missing =
            self.kept.attached.iter().map(|entry| format!("there is no {} to attach to; the entry is kept", entry.to));
        Ok(missing.chain(self.loader.finish(&mut self.tree)).collect())
    }
}

type Values = Vec<(&'static Property, Value)>;

/// What a copy of an instance has to be given: its references, and its other values.
pub fn own_values(tree: &Tree, id: InstanceId) -> (Values, Values) {
    let own = tree.class(id).properties().filter(|property| {
        !property.read_only && (matches!(property.access, Access::Stored(_)) || property.id == Spatial::cframe)
    });
    own.map(|property| (property, tree.read(id, property))).partition(|(_, value)| matches!(value, Value::Instance(_)))
}

/// Adds to `tree` each instance of `run`'s world that is not in `copies` yet, and returns those.
fn copy_added(
    run: &Tree,
    tree: &mut Tree,
    draft: &mut Draft,
    mut copies: FxHashMap<InstanceId, InstanceId>,
) -> Edited<FxHashMap<InstanceId, InstanceId>> {
    let mut added = Vec::new();
    for id in run.descendants(run.world()).filter(|&id| run.class(id).info().creatable) {
        let Some(&parent) = run.parent(id).and_then(|parent| copies.get(&parent)).filter(|_| !copies.contains_key(&id))
        else {
            continue;
        };
        let (references, values) = own_values(run, id);
        let copy = draft.add(tree, run.class(id), Some(parent), &values, None)?;
        copies.insert(id, copy);
        added.push((id, copy, references));
    }
    for (id, copy, references) in &added {
        let references = references.iter().map(|(property, target)| {
            (Field::of(property), target.get().and_then(|target: InstanceId| copies.get(&target).copied()).into())
        });
        let tags = run.tags(*id).iter().map(|tag| (Field::Tag(tag.clone()), true.into()));
        let attributes = run.attributes(*id).map(|(name, value)| (Field::Attribute(name.clone()), value.clone()));
        references
            .chain(tags)
            .chain(attributes)
            .for_each(|(field, value)| tree.author(Some(draft), *copy, field, &value));
    }
    Ok(added.into_iter().map(|(id, copy, _)| (copy, id)).collect())
}
