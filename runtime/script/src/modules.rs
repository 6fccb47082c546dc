//! `require`, and the tree of ModuleScripts that mirrors the place's folders.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::classes::SourceContainer;
use skidpad_core::{Class, InstanceId, TreeError};

use crate::Runtime;
use crate::errors::script_frames;
use crate::files::{SIDES, module_path, resolve};
use crate::luau::{Kind, Outcome, Ref, Reply, Stack};
use crate::scheduler::Parked;

struct Loading {
    module: InstanceId,
    /// The address of the thread that runs its top level.
    thread: usize,
    /// The module that its top level is requiring.
    needs: Option<InstanceId>,
    waiters: Vec<Parked>,
}

#[derive(Clone)]
struct Loaded {
    succeeded: bool,
    /// What it returned or threw.
    value: Rc<Ref>,
}

#[derive(Default)]
pub struct Modules {
    by_file: FxHashMap<String, InstanceId>,
    loading: Vec<Loading>,
    loaded: FxHashMap<InstanceId, Loaded>,
}

impl Loaded {
    fn push(&self, stack: Stack) {
        stack.push_bool(self.succeeded);
        stack.push_ref(&self.value);
    }
}

impl Runtime {
    /// Mirrors `server/`, `client/` and `shared/` under `game`, with `entry` as a Script.
    pub(crate) fn mirror_files(&self, entry: Option<&str>) -> Result<(), TreeError> {
        let game = self.tree.borrow().game();
        let mut places = FxHashMap::default();
        let mut files: Vec<_> = SIDES.iter().flat_map(|side| self.files.scripts_in(side)).collect();
        files.extend(entry.filter(|entry| !files.iter().any(|file| file == entry)).map(str::to_owned));
        // A folder's `init` file stands for the folder, so it has to come before the folder's other files.
        files.sort_by(|a, b| module_path(a).split('/').cmp(module_path(b).split('/')));
        for side in SIDES.into_iter().filter(|side| !files.iter().any(|file| module_path(file) == *side)) {
            places.insert(side, self.tree.borrow_mut().add_named(Class::Folder, Some(game), side)?);
        }
        for file in &files {
            let path = module_path(file);
            let mut parent = game;
            for (end, _) in path.match_indices('/') {
                parent = match places.get(&path[..end]) {
                    Some(&folder) => folder,
                    None => self.tree.borrow_mut().add_named(Class::Folder, Some(parent), last_name(&path[..end]))?,
                };
                places.insert(&path[..end], parent);
            }
            let class = if entry == Some(file) { Class::Script } else { Class::ModuleScript };
            places.insert(path, self.add_file(class, Some(parent), file)?);
        }
        Ok(())
    }

    pub(crate) fn add_file(
        &self,
        class: Class,
        parent: Option<InstanceId>,
        file: &str,
    ) -> Result<InstanceId, TreeError> {
        let mut tree = self.tree.borrow_mut();
        let id = tree.add_named(class, parent, last_name(module_path(file)))?;
        tree.put(id, SourceContainer::source, format!("res://{file}").into());
        self.modules.borrow_mut().by_file.insert(file.to_owned(), id);
        Ok(id)
    }

    fn module_named(&self, stack: Stack, index: i32) -> Result<InstanceId, String> {
        let module = match (self.instance_at(stack, index), stack.text(index)) {
            (Some(instance), _) => instance,
            (_, Some(request)) => {
                let caller = script_frames(stack.thread()).next().map(|frame| frame.chunk);
                let caller = caller.as_ref().and_then(|chunk| chunk.strip_prefix('@'));
                let file = resolve(&*self.files, caller, &request)
                    .map_err(|why| format!("cannot require \"{request}\": {why}"))?;
                let known = self.modules.borrow().by_file.get(&file).copied();
                match known {
                    Some(module) if self.modules.borrow().loaded.contains_key(&module) => return Ok(module),
                    Some(module) if self.tree.borrow().is_alive(module) => module,
                    _ => self.add_file(Class::ModuleScript, None, &file).map_err(|error| format!("require {error}"))?,
                }
            }
            _ => return Err(format!("require expects a path or a ModuleScript, got {}", stack.type_name(index))),
        };
        match self.tree.borrow().class(module) {
            Class::ModuleScript => Ok(module),
            class if class.is_a(Class::BaseScript) => {
                Err(format!("cannot require {}: it is a {}, which runs by itself", self.label(module), class.name()))
            }
            class => Err(format!("require expects a path or a ModuleScript, got a {}", class.name())),
        }
    }

    /// Notes that the running thread needs `module`. An error if that closes a circle.
    fn note_need(&self, stack: Stack, module: InstanceId) -> Result<(), String> {
        let loading = &mut self.modules.borrow_mut().loading;
        let Some(asker) = loading.iter_mut().rfind(|loading| loading.thread == stack.thread().address()) else {
            return Ok(());
        };
        asker.needs = Some(module);
        let asker = asker.module;
        let mut chain = vec![asker, module];
        while chain.last() != Some(&asker) {
            let next =
                loading.iter().find(|loading| Some(&loading.module) == chain.last()).and_then(|loading| loading.needs);
            let Some(next) = next else { return Ok(()) };
            chain.push(next);
        }
        loading.iter_mut().filter(|loading| loading.module == asker).for_each(|loading| loading.needs = None);
        let names: Vec<_> = chain.into_iter().map(|module| self.label(module)).collect();
        Err(format!("modules require each other in a cycle: {}", names.join(" -> ")))
    }

    fn start_module(&self, stack: Stack, module: InstanceId) {
        stack.push_ref(&self.shared().run_module);
        let thread = stack.wrap_in_thread().address();
        self.modules.borrow_mut().loading.push(Loading { module, thread, needs: None, waiters: Vec::new() });
        let run = self.begin_run(module);
        self.push_instance(stack, module);
        let failure = match self.push_body(stack, module) {
            Ok(()) => {
                self.resume(stack, 2, run);
                (!self.is_running(run)).then(|| format!("{}: the module was stopped", self.label(module)))
            }
            Err(message) => {
                stack.pop(2);
                Some(message)
            }
        };
        if let Some(message) = failure {
            stack.push_str(&message);
            self.settle(stack, module, false);
        }
    }

    /// Pops a module's result, and hands it to everyone who is waiting for it.
    fn settle(&self, stack: Stack, module: InstanceId, succeeded: bool) {
        let loaded = Loaded { succeeded, value: Rc::new(self.vm.take(stack)) };
        let mut modules = self.modules.borrow_mut();
        modules.loaded.insert(module, loaded.clone());
        let waiters: Vec<_> = modules
            .loading
            .extract_if(.., |loading| loading.module == module)
            .flat_map(|loading| loading.waiters)
            .collect();
        drop(modules);
        for waiter in waiters {
            self.wake(stack, &waiter, || loaded.push(stack));
        }
    }
}

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `load(target)`: whether the module ran, and what it returned or threw. It waits while the module does.
pub fn load(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let module = runtime.module_named(stack, 1)?;
    let loaded = || runtime.modules.borrow().loaded.get(&module).cloned();
    if loaded().is_none() {
        runtime.note_need(stack, module)?;
        if !runtime.modules.borrow().loading.iter().any(|loading| loading.module == module) {
            runtime.start_module(stack, module);
        }
    }
    if let Some(loaded) = loaded() {
        loaded.push(stack);
        return Ok(Reply::Values(2));
    }
    let waiter = runtime.park(stack)?;
    if let Some(loading) = runtime.modules.borrow_mut().loading.iter_mut().find(|loading| loading.module == module) {
        loading.waiters.push(waiter);
    }
    Ok(Reply::Yield)
}

/// `finish(module, succeeded, ...)`: takes what `pcall` gave for a module's top level.
pub fn finish(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let Some(module) = runtime.instance_at(stack, 1).filter(|_| stack.kind(2) == Kind::Bool) else {
        return Ok(Reply::Values(0));
    };
    let returned_nothing = stack.top() == 2;
    if returned_nothing {
        stack.push_str(&format!(
            "{}: the module returns nothing; end it with `return` and a value",
            runtime.label(module)
        ));
    }
    stack.truncate(3);
    runtime.settle(stack, module, stack.is_truthy(2) && !returned_nothing);
    Ok(Reply::Values(0))
}
