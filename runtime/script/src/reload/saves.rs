//! Taking new versions of files.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use skidpad_core::classes::{Game, SourceContainer};
use skidpad_core::{Diagnostic, InstanceId, Renames};

use crate::Runtime;
use crate::chunks::Chunk;
use crate::files::{is_script, module_path};
use crate::luau::Stack;
use crate::scripts::{Run, RunId};

/// Files whose newest version is not running.
#[derive(Default)]
pub struct Refused {
    versions: Batch,
    /// The files that their failed set-ups used. A save of one may be the cure.
    pub(super) involved: BTreeSet<String>,
}

#[derive(Clone)]
struct Version {
    /// Nothing for a scene or a model.
    chunk: Option<Rc<Chunk>>,
    compiles: bool,
    /// Why it is not running, which may be the fault of a file saved with it.
    error: String,
}

type Batch = BTreeMap<String, Version>;

impl Runtime {
    /// Reruns whatever runs one of `changed` files. `has_new_files` says that files have come or gone, which
    /// may be what a failed script was missing. Returns whether any script was replaced.
    pub fn reload(&self, changed: &[String], has_new_files: bool) -> bool {
        let mut is_applied = false;
        self.phase(|stack| {
            if has_new_files && !self.is_client() {
                self.mirror_files().map_err(|error| format!("listing the place's files {error}"))?;
            }
            is_applied = self.take_versions(stack, changed, has_new_files);
            Ok(())
        });
        if is_applied {
            self.phase(|stack| {
                // An edit can change a ModuleScript that the script makes, or build what a failed Script lacked.
                let is_world_new = changed.iter().any(|file| self.is_entry(file));
                let repointed = self.runs_where(|run| {
                    self.is_repointed(run)
                        || (is_world_new
                            && run.failure.is_some()
                            && !run.is_module
                            && !run.file().is_some_and(|file| self.is_entry(file)))
                });
                if !repointed.is_empty() {
                    self.replace(stack, repointed, None).ok();
                }
                self.start_pending(stack, true);
                let game = self.tree.borrow().game();
                self.emit(stack, game, Game::reloaded, &[])
            });
        }
        is_applied
    }

    /// Why the newest version of a script is not running, until a good save.
    pub fn load_error(&self) -> Option<String> {
        let refused = self.reloads.borrow().refused.versions.values().next().map(|version| version.error.clone());
        refused.or_else(|| {
            self.scripts.borrow().runs().find_map(|(_, run)| run.failure.clone().filter(|_| !run.is_module))
        })
    }

    /// Whether the newest version of that file failed, so that an older one is running.
    pub fn has_refused(&self, file: &str) -> bool {
        self.reloads.borrow().refused.versions.contains_key(file)
    }

    /// Each script and module that is running a file, with that file.
    pub fn running_code(&self) -> Vec<(InstanceId, String)> {
        self.scripts.borrow().runs().filter_map(|(_, run)| Some((run.instance, run.file()?.to_owned()))).collect()
    }

    /// Those files and the scenes and models that set-ups have loaded, sorted.
    pub fn running_files(&self) -> Vec<String> {
        let mut files = Vec::from_iter(self.running_code().into_iter().map(|(_, file)| file));
        files.extend(self.scripts.borrow().runs().flat_map(|(_, run)| run.assets.clone()));
        files.sort();
        files.dedup();
        files
    }

    fn is_entry(&self, file: &str) -> bool {
        let mirror = self.mirror.borrow();
        if self.is_client() {
            module_path(&mirror.client_entry) == module_path(file)
        } else {
            mirror.entry.as_deref() == Some(file)
        }
    }

    fn runs_where(&self, is_wanted: impl Fn(&Run) -> bool) -> Vec<RunId> {
        self.scripts.borrow().runs().filter(|(_, run)| is_wanted(run)).map(|(id, _)| id).collect()
    }

    /// Whether a module has been given other code since it ran.
    fn is_repointed(&self, run: &Run) -> bool {
        let tree = self.tree.borrow();
        let now = || [SourceContainer::source, SourceContainer::code].map(|text| tree.get(run.instance, text));
        run.is_module && tree.is_alive(run.instance) && run.origin != now()
    }

    fn take_versions(&self, stack: Stack, changed: &[String], has_new_files: bool) -> bool {
        let mut earlier = std::mem::take(&mut self.reloads.borrow_mut().refused.versions);
        let (mut saved, running) = (Batch::new(), self.running_files());
        for file in changed {
            earlier.remove(file);
            if !running.contains(file) {
                self.chunks.borrow_mut().by_file.remove(file);
                continue;
            }
            let chunk = is_script(file).then(|| self.compile_new_version(stack, file)).transpose();
            let error = chunk.as_ref().inspect_err(|&error| self.report(Diagnostic::error(error))).err().cloned();
            saved.insert(
                file.clone(),
                Version { compiles: error.is_none(), error: error.unwrap_or_default(), chunk: chunk.ok().flatten() },
            );
        }
        earlier.retain(|file, _| running.contains(file));

        let mut outcome = Ok(false);
        // This save may be what an earlier one was waiting for. If not, the earlier one must not hold it up.
        let is_ready = !earlier.is_empty() && earlier.values().all(|version| version.compiles);
        let could_cure = |file: &String| self.reloads.borrow().refused.involved.contains(file) || self.is_entry(file);
        if is_ready && (has_new_files || changed.iter().any(could_cure)) {
            outcome = self.try_batch(stack, &earlier.clone().into_iter().chain(saved.clone()).collect(), has_new_files);
        }
        match outcome {
            Ok(true) => earlier.clear(),
            _ => outcome = self.try_batch(stack, &saved, has_new_files),
        }
        if let Err(error) = &outcome {
            let files = saved.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            if !files.is_empty() {
                self.report(Diagnostic::warning(format!("{files} was not reloaded, so nothing has changed")));
            }
            earlier
                .extend(saved.into_iter().map(|(file, version)| (file, Version { error: error.clone(), ..version })));
        }
        self.reloads.borrow_mut().refused.versions = earlier;
        outcome == Ok(true)
    }

    /// Returns whether anything was replaced.
    fn try_batch(&self, stack: Stack, batch: &Batch, has_new_files: bool) -> Result<bool, String> {
        if let Some(broken) = batch.values().find(|version| !version.compiles) {
            return Err(broken.error.clone());
        }
        let changed = self.runs_where(|run| {
            run.file().into_iter().chain(run.assets.iter().map(String::as_str)).any(|file| batch.contains_key(file))
                || (has_new_files && (run.failure.is_some() || self.is_repointed(run)))
        });
        if changed.is_empty() {
            return Ok(false);
        }
        let old_chunks = self.chunks.borrow().by_file.clone();
        let files = Vec::from_iter(batch.keys().cloned());
        let versions = batch.iter().filter_map(|(file, new)| {
            Some([old_chunks.get(file).map_or("", |old| &old.code), &new.chunk.as_ref()?.code])
        });
        self.reloads.borrow_mut().renames = Renames::between(versions).into();
        self.chunks
            .borrow_mut()
            .by_file
            .extend(batch.iter().filter_map(|(file, version)| Some((file.clone(), version.chunk.clone()?))));
        let replaced = self.replace(stack, changed, Some(&files));
        self.reloads.borrow_mut().renames = Rc::default();
        replaced.map(|()| true).map_err(|broken| {
            self.chunks.borrow_mut().by_file = old_chunks;
            self.recover(stack, broken)
        })
    }
}
