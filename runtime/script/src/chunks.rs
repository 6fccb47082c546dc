//! Compiling the code of scripts and modules.

use std::ffi::CString;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use skidpad_core::InstanceId;
use skidpad_core::classes::SourceContainer;

use crate::Runtime;
use crate::files::resolve_source;
use crate::luau::{Ref, Stack};

/// How long a reloaded file stays interpreted, so that a dragged number does not fill memory with native code.
const SETTLING_TICKS: u64 = 180;
/// How many reloaded files and inline scripts get native code.
const MOST_NATIVE_EXTRAS: usize = 256;

/// In bytes. No interrupt reaches the compilers, and the native one is much the slower.
const LONGEST_SOURCE: usize = 8 << 20;
const LONGEST_NATIVE: usize = 1 << 20;

#[derive(Default)]
pub struct Chunks {
    /// Loaded files, so that many scripts with one source share their native code.
    pub by_file: FxHashMap<String, Rc<Ref>>,
    /// Reloaded files that are still interpreted, each with the tick that it came on.
    settling: Vec<(u64, Weak<Ref>)>,
    native_extras: usize,
}

fn bytecode(name: &str, code: &str) -> Result<Vec<u8>, String> {
    if code.len() > LONGEST_SOURCE {
        return Err(format!("{name}:1: a script may have at most {} MB of code", LONGEST_SOURCE >> 20));
    }
    // Luau builds vectors in line for only one constructor, so each file gets the one that it uses most.
    let constructor = ["Vector3.new", "vec3"].into_iter().max_by_key(|constructor| code.matches(constructor).count());
    let compiler = mlua::chunk::Compiler::new()
        // Level 2 inlines functions, which would make `error(message, 2)` name the wrong line.
        .set_optimization_level(1)
        .set_type_info_level(1)
        .set_vector_ctor(constructor.unwrap_or_default())
        .set_vector_type("Vector3")
        // Otherwise Luau reads `game.time` once, at load.
        .set_mutable_globals(["game", "world", "camera", "input", "script", "workspace", "shared"]);
    compiler.compile(code).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => format!("{name}:{}", message.trim_start_matches(':')),
        other => format!("{name}: {other}"),
    })
}

/// An error, which starts with `file:line`, if Luau cannot compile `code`.
pub fn check_syntax(file: &str, code: &str) -> Result<(), String> {
    bytecode(file, code).map(drop)
}

/// Pushes `code` as a function. `chunk` is `@` and a path, or `=` and a label.
pub fn compile(stack: Stack, chunk: &str, code: &str) -> Result<(), String> {
    stack.load(&CString::new(chunk.replace('\0', "")).unwrap_or_default(), &bytecode(&chunk[1..], code)?)
}

impl Runtime {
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

    /// The name that a script's functions carry, as for [`compile`].
    pub(crate) fn chunk_name(&self, script: InstanceId) -> Result<String, String> {
        let tree = self.tree.borrow();
        match tree.text(script, SourceContainer::source) {
            "" => Ok(format!("={}", tree.full_name(script))),
            source => resolve_source(&*self.files, source)
                .map(|path| format!("@{path}"))
                .map_err(|why| format!("{}: cannot load \"{source}\": {why}", tree.full_name(script))),
        }
    }

    fn chunk_of(&self, stack: Stack, script: InstanceId) -> Result<Rc<Ref>, String> {
        let name = self.chunk_name(script)?;
        let Some(path) = name.strip_prefix('@') else {
            let code = self.tree.borrow().get(script, SourceContainer::code);
            compile(stack, &name, &code)?;
            (code.len() <= LONGEST_NATIVE).then(|| self.make_extra_native(stack));
            return Ok(Rc::new(self.vm.take(stack)));
        };
        if let Some(chunk) = self.chunks.borrow().by_file.get(path) {
            return Ok(chunk.clone());
        }
        self.push_file(stack, path)?.then(|| stack.make_native());
        let chunk = Rc::new(self.vm.take(stack));
        self.chunks.borrow_mut().by_file.insert(path.to_owned(), chunk.clone());
        Ok(chunk)
    }

    /// Returns whether it is short enough for native code.
    fn push_file(&self, stack: Stack, path: &str) -> Result<bool, String> {
        let code = self.files.read(path).map_err(|why| format!("{path}: {why}"))?;
        compile(stack, &format!("@{path}"), &code).map(|()| code.len() <= LONGEST_NATIVE)
    }

    pub(crate) fn compile_new_version(&self, stack: Stack, path: &str) -> Result<Rc<Ref>, String> {
        let is_short = self.push_file(stack, path)?;
        let chunk = Rc::new(self.vm.take(stack));
        self.chunks.borrow_mut().settling.extend(is_short.then(|| (self.tick(), Rc::downgrade(&chunk))));
        Ok(chunk)
    }

    fn make_extra_native(&self, stack: Stack) {
        let count = &mut self.chunks.borrow_mut().native_extras;
        if *count < MOST_NATIVE_EXTRAS {
            *count += 1;
            stack.make_native();
        }
    }

    /// Gives native code to the reloaded files that have lasted.
    pub(crate) fn settle_chunks(&self, stack: Stack) {
        let is_due = |(since, _): &mut (u64, _)| *since + SETTLING_TICKS <= self.tick();
        let lasted: Vec<_> =
            self.chunks.borrow_mut().settling.extract_if(.., is_due).filter_map(|(_, chunk)| chunk.upgrade()).collect();
        for chunk in lasted {
            stack.push_ref(&chunk);
            self.make_extra_native(stack);
            stack.pop(1);
        }
    }
}
