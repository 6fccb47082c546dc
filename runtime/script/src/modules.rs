//! `require`.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::{Class, InstanceId};

use crate::Runtime;
use crate::errors::script_frames;
use crate::files::resolve;
use crate::luau::{Kind, Outcome, Ref, Reply, Stack};
use crate::reload::Scope;
use crate::scheduler::Parked;
use crate::scripts::RunId;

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
    loading: Vec<Loading>,
    loaded: FxHashMap<InstanceId, Loaded>,
}

/// A module's state, put away while another version is tried.
pub struct Shelved(InstanceId, Option<Loaded>, Vec<Loading>);

impl Loaded {
    fn push(&self, stack: Stack) {
        stack.push_bool(self.succeeded);
        stack.push_ref(&self.value);
    }
}

impl Runtime {
    /// Makes a module run again when it is next required.
    pub(crate) fn shelve(&self, module: InstanceId) -> Shelved {
        let mut modules = self.modules.borrow_mut();
        let loading = modules.loading.extract_if(.., |loading| loading.module == module).collect();
        Shelved(module, modules.loaded.remove(&module), loading)
    }

    pub(crate) fn unshelve(&self, Shelved(module, loaded, loading): Shelved) {
        let mut modules = self.modules.borrow_mut();
        modules.loaded.extend(loaded.map(|loaded| (module, loaded)));
        modules.loading.extend(loading);
    }

    /// Forgets what a run of a module returned.
    pub(crate) fn unload(&self, run: RunId) {
        self.with_run(run, |run| run.instance).map(|module| self.shelve(module));
    }

    /// Notes `module` as needed by the running script, and by the module whose function is asking for it.
    fn note_user(&self, stack: Stack, module: InstanceId) {
        let caller = script_frames(stack.thread()).next().and_then(|frame| {
            self.scripts.borrow().of(*self.mirror.borrow().by_file.get(frame.chunk.strip_prefix('@')?)?)
        });
        let caller = caller.filter(|&run| self.with_run(run, |run| run.is_module) == Some(true));
        for user in caller.into_iter().chain([self.owner()]) {
            let in_setup = self.is_setting_up(user);
            self.with_run(user, |run| _ = run.requires.entry(module).or_insert(in_setup));
        }
    }

    fn module_named(&self, stack: Stack, index: i32) -> Result<InstanceId, String> {
        let module = match (self.instance_at(stack, index), stack.text(index)) {
            (Some(instance), _) => instance,
            (_, Some(request)) => {
                let caller = script_frames(stack.thread()).next().map(|frame| frame.chunk);
                let caller = caller.as_ref().and_then(|chunk| chunk.strip_prefix('@'));
                let file = resolve(&*self.files, caller, &request)
                    .map_err(|why| format!("cannot require \"{request}\": {why}"))?;
                let known = self.mirror.borrow().by_file.get(&file).copied();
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

    pub(crate) fn start_module(&self, stack: Stack, module: InstanceId) {
        let run = self.begin_run(module);
        stack.push_ref(&self.shared().run_module);
        let thread = self.wrap_top_level(stack, run);
        self.modules.borrow_mut().loading.push(Loading { module, thread, needs: None, waiters: Vec::new() });
        self.push_instance(stack, module);
        let failure = match self.push_body(stack, module) {
            Ok(()) => {
                self.set_up(stack, run, Scope::Top, || self.resume(stack, 2, run));
                if self.is_in_transaction() {
                    self.replay_arrivals(stack, run);
                }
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
        if !succeeded {
            stack.push_copy(-1);
            let (message, run) = (self.describe_thrown(stack), self.scripts.borrow().of(module));
            self.with_run(run.unwrap_or_default(), |run| _ = run.failure.get_or_insert(message));
        }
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

/// `load(target)`: whether the module ran, and what it returned or threw. It waits while the module does.
pub fn load(runtime: &Runtime, stack: Stack, (): &()) -> Outcome {
    let module = runtime.module_named(stack, 1)?;
    runtime.note_user(stack, module);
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
    runtime.wait_in_setup();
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
