//! Compiling code, and starting and stopping Script instances.

use std::ffi::CString;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use skidpad_core::classes::{BaseScript, SourceContainer};
use skidpad_core::{Class, Diagnostic, InstanceId};
use slotmap::SlotMap;

use crate::Runtime;
use crate::files::resolve_source;
use crate::luau::{Ref, Stack};

slotmap::new_key_type! {
    /// One run of a script or module. It owns the connections and waits made while its code executes.
    pub struct RunId;
}

#[derive(Default)]
pub struct Scripts {
    /// The instance behind each run that has not ended.
    runs: SlotMap<RunId, InstanceId>,
    by_instance: FxHashMap<InstanceId, RunId>,
    /// Scripts that may have to start on the next tick.
    pending: Vec<InstanceId>,
    /// Loaded files, so that many scripts with one source share their native code.
    chunks: FxHashMap<String, Rc<Ref>>,
    /// A run has ended since what it owned was last cleared away.
    pub needs_sweep: bool,
}

/// Pushes `code` as a function. `chunk` is `@` and a path, or `=` and a label.
pub fn compile(stack: Stack, chunk: &str, code: &str) -> Result<(), String> {
    let compiler = mlua::chunk::Compiler::new()
        // Level 2 inlines functions, which would make `error(message, 2)` name the wrong line.
        .set_optimization_level(1)
        .set_type_info_level(1)
        .set_vector_ctor("vec3")
        .set_vector_type("Vector3")
        // Otherwise Luau reads `game.time` once, at load.
        .set_mutable_globals(["game", "world", "script"]);
    let bytecode = compiler.compile(code).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => format!("{}:{}", &chunk[1..], message.trim_start_matches(':')),
        other => format!("{}: {other}", &chunk[1..]),
    })?;
    stack.load(&CString::new(chunk.replace('\0', "")).unwrap_or_default(), &bytecode)
}

impl Runtime {
    #[inline]
    pub(crate) fn is_running(&self, run: RunId) -> bool {
        self.scripts.borrow().runs.contains_key(run)
    }

    /// The script or module whose code is executing.
    pub(crate) fn running_script(&self) -> Option<InstanceId> {
        self.scripts.borrow().runs.get(self.owner()).copied()
    }

    /// A script's file, or its full name if it has none.
    pub(crate) fn label(&self, script: InstanceId) -> String {
        let tree = self.tree.borrow();
        if !tree.is_known(script) {
            return "a destroyed script".into();
        }
        match tree.text(script, SourceContainer::source) {
            "" => tree.full_name(script),
            source => resolve_source(&*self.files, source).unwrap_or_else(|_| source.to_owned()),
        }
    }

    pub(crate) fn label_of(&self, run: RunId) -> String {
        let script = self.scripts.borrow().runs.get(run).copied();
        self.label(script.unwrap_or_default())
    }

    pub(crate) fn begin_run(&self, script: InstanceId) -> RunId {
        let mut scripts = self.scripts.borrow_mut();
        let run = scripts.runs.insert(script);
        scripts.by_instance.insert(script, run);
        run
    }

    fn end_run(&self, run: RunId) -> Option<InstanceId> {
        let mut scripts = self.scripts.borrow_mut();
        let script = scripts.runs.remove(run)?;
        if scripts.by_instance.get(&script) == Some(&run) {
            scripts.by_instance.remove(&script);
        }
        scripts.needs_sweep = true;
        Some(script)
    }

    /// Ends a run at once, without `stopping`, and keeps its script from starting again.
    pub(crate) fn disable(&self, run: RunId) {
        let Some(script) = self.end_run(run) else { return };
        let mut tree = self.tree.borrow_mut();
        if tree.is_a(script, Class::BaseScript) {
            tree.put(script, BaseScript::enabled, false);
        }
    }

    fn should_run(&self, script: InstanceId) -> bool {
        let tree = self.tree.borrow();
        tree.is_alive(script) && tree.get(script, BaseScript::enabled) && tree.contains(tree.game(), script)
    }

    pub(crate) fn review(&self, stack: Stack, script: InstanceId) -> Result<(), String> {
        if !self.should_run(script) {
            return self.stop(stack, script);
        }
        self.scripts.borrow_mut().pending.push(script);
        Ok(())
    }

    pub(crate) fn stop(&self, stack: Stack, script: InstanceId) -> Result<(), String> {
        let Some(run) = self.scripts.borrow_mut().by_instance.remove(&script) else { return Ok(()) };
        let heard = self.emit(stack, script, BaseScript::stopping, &[]);
        self.end_run(run);
        heard
    }

    pub(crate) fn start_pending(&self, stack: Stack) {
        let pending = std::mem::take(&mut self.scripts.borrow_mut().pending);
        for script in pending {
            if self.should_run(script) && !self.scripts.borrow().by_instance.contains_key(&script) {
                let run = self.begin_run(script);
                match self.push_body(stack, script) {
                    Ok(()) => self.spawn(stack, run, || {}),
                    Err(message) => self.report(Diagnostic::error(message)),
                }
            }
        }
    }

    /// Pushes the code of a script or module as a function with its own globals.
    pub(crate) fn push_body(&self, stack: Stack, script: InstanceId) -> Result<(), String> {
        let chunk = self.chunk_of(stack, script)?;
        stack.push_table(0, 1);
        self.push_instance(stack, script);
        stack.set_field(-2, "script");
        stack.push_ref(&self.shared().globals_metatable);
        stack.set_metatable(-2);
        stack.mark_safe(-1);
        stack.instantiate(&chunk);
        Ok(())
    }

    fn chunk_of(&self, stack: Stack, script: InstanceId) -> Result<Rc<Ref>, String> {
        let tree = self.tree.borrow();
        let source = tree.text(script, SourceContainer::source);
        if source.is_empty() {
            compile(stack, &format!("={}", tree.full_name(script)), tree.text(script, SourceContainer::code))?;
            return Ok(Rc::new(self.vm.take(stack)));
        }
        let path = resolve_source(&*self.files, source)
            .map_err(|why| format!("{}: cannot load \"{source}\": {why}", tree.full_name(script)))?;
        if let Some(chunk) = self.scripts.borrow().chunks.get(&path) {
            return Ok(chunk.clone());
        }
        let code = self.files.read(&path).map_err(|why| format!("{path}: {why}"))?;
        compile(stack, &format!("@{path}"), &code)?;
        let chunk = Rc::new(self.vm.take(stack));
        self.scripts.borrow_mut().chunks.insert(path, chunk.clone());
        Ok(chunk)
    }
}
