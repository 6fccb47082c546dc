//! What the command bar does with a line of Luau.

use rustc_hash::FxHashMap;
use skidpad_core::classes::{Instance, SourceContainer};
use skidpad_core::{Access, Change, Class, Console, InstanceId, Tree, Value};
use skidpad_engine::check_syntax;

use super::building::{add, remove};
use super::document::{Edited, own_values};
use super::workspace::Workspace;

const NAME: &str = "Command";

fn add_script(tree: &mut Tree, code: &str) -> Edited<InstanceId> {
    add(tree, Class::Script, tree.world(), &[(Instance::name.id, NAME.into()), (SourceContainer::code.id, code.into())])
}

/// A line that is an expression prints its values.
fn with_echo(line: &str) -> String {
    let echo = format!("local function echo(...) if select('#', ...) > 0 then print(...) end end echo({line}\n)");
    if check_syntax(NAME, &echo).is_ok() { echo } else { line.to_owned() }
}

/// Makes in the scene's tree what a command has done to a run of it.
struct Transfer<'a> {
    run: &'a Tree,
    /// The scene's instance for each of the run's.
    own: FxHashMap<InstanceId, InstanceId>,
}

impl Transfer<'_> {
    fn translate(&self, value: Value) -> Value {
        if let Value::Instance(target) = value { self.own.get(&target).copied().into() } else { value }
    }

    fn add(&mut self, tree: &mut Tree, added: &[InstanceId]) -> Edited {
        let mut references = Vec::new();
        for &id in added {
            let Some(&parent) = self.run.parent(id).and_then(|parent| self.own.get(&parent)) else { continue };
            let (links, values) = own_values(self.run, id);
            let copy = tree.add(self.run.class(id), Some(parent), &values, None)?;
            self.run.tags(id).iter().try_for_each(|tag| tree.set_tag(copy, tag.clone(), true))?;
            self.run
                .attributes(id)
                .try_for_each(|(name, value)| tree.set_attribute(copy, name.clone(), value.clone()))?;
            references.extend(links.into_iter().map(|(property, target)| (copy, property, target)));
            self.own.insert(id, copy);
        }
        Ok(references
            .into_iter()
            .try_for_each(|(copy, property, target)| tree.write(copy, property, self.translate(target)))?)
    }

    fn change(&self, tree: &mut Tree, id: InstanceId, change: &Change) -> Edited {
        let (run, own) = (self.run, self.own[&id]);
        match change {
            _ if !tree.in_world(own) => {}
            _ if !run.in_world(id) => remove(tree, &[own])?,
            Change::Parent { .. } => {
                tree.set_parent(own, run.parent(id).and_then(|parent| self.own.get(&parent).copied()))?
            }
            Change::Property { property, .. } => {
                if let Some(property) = property
                    .property()
                    .filter(|property| matches!(property.access, Access::Stored(_)) && !property.read_only)
                {
                    tree.write(own, property, self.translate(run.read(id, property)))?;
                }
            }
            Change::Attribute { name, .. } => tree.set_attribute(own, name.clone(), run.attribute(id, name))?,
            Change::Tag { tag, .. } => tree.set_tag(own, tag.clone(), run.has_tag(id, tag))?,
            _ => {}
        }
        Ok(())
    }
}

fn subject_of(change: &Change) -> Option<InstanceId> {
    match *change {
        Change::Property { id, .. }
        | Change::Parent { id, .. }
        | Change::Attribute { id, .. }
        | Change::Tag { id, .. }
        | Change::Moved(id) => Some(id),
        _ => None,
    }
}

impl Workspace {
    /// While playing, it runs as a Script. While editing, what it does before it first waits is one step of the history.
    pub fn run_line(&mut self, line: &str) {
        self.console.flush();
        self.console.print(&format!("> {line}"));
        let code = with_echo(line);
        if self.is_playing() {
            self.edit(None, |tree| add_script(tree, &code));
        } else {
            let done = self.run_on_the_scene(&code);
            self.ok_or_report(done);
            self.catch_up();
        }
    }

    fn run_on_the_scene(&mut self, code: &str) -> Edited {
        let (mut engine, written, console) = self.start_preview()?;
        let script = engine.edit(|tree| add_script(tree, code))?;
        let (log, errors, newest) = (engine.open_log(), engine.error_count(), engine.tree().newest_serial());
        let mut own = FxHashMap::from_iter(engine.scene_instances().iter().copied().zip(written.order));
        let run = engine.tree();
        own.insert(run.world(), self.document.tree.world());
        for built in Vec::from_iter(run.descendants(run.world()).filter(|id| !own.contains_key(id) && *id != script)) {
            own.extend(self.document.tree.at(&run.address(built)).map(|shown| (built, shown)));
        }
        drop(run);

        console.hears_all.set(true);
        engine.start_at_once(script);
        if engine.error_count() > errors {
            return Err("the command failed, so nothing was changed".into());
        }
        let changes = engine.read_log(&log, |_, changes| changes.to_vec());
        let run = engine.tree();
        let subjects = Vec::from_iter(changes.iter().filter_map(|change| Some((subject_of(change)?, change))));
        if subjects.iter().any(|(id, _)| *id == run.game()) {
            return Err("the scene does not keep game's properties: select nothing, and set them in Properties".into());
        }
        let subjects =
            Vec::from_iter(subjects.into_iter().filter(|(id, _)| own.contains_key(id) && *id != run.world()));
        if let Some(built) = subjects.iter().map(|(id, _)| own[id]).find(|&id| self.document.is_built(id)) {
            return Err(format!("{} is built by a script, so change it there", self.document.tree.name(built)).into());
        }
        let moved = rustc_hash::FxHashSet::from_iter(
            subjects.iter().filter(|(_, change)| matches!(change, Change::Moved(_))).map(|(id, _)| *id),
        );
        let is_added = |&id: &InstanceId| run.serial(id) > newest && run.class(id).info().creatable;
        let mut transfer = Transfer { run: &run, own };
        self.status.clear();
        self.document.edit(None, |tree| {
            transfer.add(tree, &Vec::from_iter(run.descendants(run.world()).filter(is_added)))?;
            // What was taken out of something comes before that thing's removal.
            let (staying, leaving): (Vec<_>, Vec<_>) = subjects.iter().partition(|(id, _)| run.in_world(*id));
            staying.into_iter().chain(leaving).try_for_each(|&(id, change)| transfer.change(tree, id, change))?;
            // From the top down, since a pose carries what is inside along.
            for id in run
                .descendants(run.world())
                .filter(|id| run.is_a(*id, Class::Spatial) && (moved.contains(id) || is_added(id)))
            {
                if let Some(&own) =
                    transfer.own.get(&id).filter(|&&own| !tree.world_frame(own).is_close(run.world_frame(id)))
                {
                    tree.place(own, run.world_frame(id));
                }
            }
            Ok(())
        })
    }
}
