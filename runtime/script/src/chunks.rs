//! Compiling the code of scripts and modules.

use std::cell::{OnceCell, RefCell};
use std::ffi::CString;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use skidpad_core::classes::{Script, SourceContainer};
use skidpad_core::{Class, Diagnostic, InstanceId, did_you_mean};

use crate::Runtime;
use crate::files::resolve_source;
use crate::handling::{HandlingNumber, handling_numbers, with_values};
use crate::luau::{Ref, Stack};

/// How long a reloaded file stays interpreted, so that a dragged number does not fill memory with native code.
const SETTLING_TICKS: u64 = 180;
/// How many reloaded files and inline scripts get native code.
const MOST_NATIVE_EXTRAS: usize = 256;

/// In bytes. No interrupt reaches the compilers, and the native one is much the slower.
const LONGEST_SOURCE: usize = 8 << 20;
const LONGEST_NATIVE: usize = 1 << 20;

/// One version of a script's code.
pub struct Chunk {
    function: Rc<Ref>,
    pub code: String,
    numbers: OnceCell<Vec<HandlingNumber>>,
    /// Copies with other numbers, by the bits of those. Each lasts for as long as a script runs it.
    tuned: RefCell<FxHashMap<Vec<u64>, Weak<Ref>>>,
}

#[derive(Default)]
pub struct Chunks {
    /// Loaded files, so that many scripts with one source share their native code.
    pub by_file: FxHashMap<String, Rc<Chunk>>,
    /// Reloaded files and tuned copies that are still interpreted, each with the tick that it came on.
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
        let name = self.chunk_name(script)?;
        let function = self.tune_chunk(stack, &name, &*self.chunk_of(stack, &name, script)?, script)?;
        stack.push_table(0, 1);
        self.push_instance(stack, script);
        stack.set_field(-2, "script");
        stack.push_ref(&self.shared().globals_metatable);
        stack.set_metatable(-2);
        stack.mark_safe(-1);
        stack.instantiate(&function);
        let run = self.scripts.borrow().of(script);
        self.with_run(run.unwrap_or_default(), |run| run.function = Some(function));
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

    fn chunk_of(&self, stack: Stack, name: &str, script: InstanceId) -> Result<Rc<Chunk>, String> {
        let Some(path) = name.strip_prefix('@') else {
            let code = self.tree.borrow().text(script, SourceContainer::code).to_owned();
            return self.new_chunk(stack, name, code, || self.make_extra_native(stack));
        };
        if let Some(chunk) = self.chunks.borrow().by_file.get(path) {
            return Ok(chunk.clone());
        }
        let chunk = self.new_chunk(stack, name, self.read_code(path)?, || stack.make_native())?;
        self.chunks.borrow_mut().by_file.insert(path.to_owned(), chunk.clone());
        Ok(chunk)
    }

    fn read_code(&self, path: &str) -> Result<String, String> {
        self.files.read(path).map_err(|why| format!("{path}: {why}"))
    }

    /// `speed_up` is called with the function on the stack, if that is short enough for native code.
    fn new_chunk(&self, stack: Stack, name: &str, code: String, speed_up: impl FnOnce()) -> Result<Rc<Chunk>, String> {
        compile(stack, name, &code)?;
        if code.len() <= LONGEST_NATIVE {
            speed_up();
        }
        let function = Rc::new(self.vm.take(stack));
        Ok(Rc::new(Chunk { function, code, numbers: OnceCell::new(), tuned: RefCell::default() }))
    }

    /// It is interpreted until it has lasted.
    fn new_settling_chunk(&self, stack: Stack, name: &str, code: String) -> Result<Rc<Chunk>, String> {
        let chunk = self.new_chunk(stack, name, code, || {})?;
        if chunk.code.len() <= LONGEST_NATIVE {
            self.chunks.borrow_mut().settling.push((self.tick(), Rc::downgrade(&chunk.function)));
        }
        Ok(chunk)
    }

    pub(crate) fn compile_new_version(&self, stack: Stack, path: &str) -> Result<Rc<Chunk>, String> {
        self.new_settling_chunk(stack, &format!("@{path}"), self.read_code(path)?)
    }

    /// The function of `chunk` with the script's `tuning` put in.
    fn tune_chunk(&self, stack: Stack, name: &str, chunk: &Chunk, script: InstanceId) -> Result<Rc<Ref>, String> {
        let tree = self.tree.borrow();
        let tuning = (tree.class(script) == Class::Script).then(|| tree.get(script, Script::tuning));
        let Some(tuning) = tuning.filter(|tuning| !tuning.is_empty()) else { return Ok(chunk.function.clone()) };
        let full_name = tree.full_name(script);
        drop(tree);
        let numbers = chunk.numbers.get_or_init(|| handling_numbers(&name[1..], &chunk.code).unwrap_or_default());
        let find = |name: &str| numbers.iter().find(|number| number.name == name);
        for unknown in tuning.keys().filter(|name| find(name).is_none()) {
            let hint = did_you_mean(unknown, numbers.iter().map(|number| number.name.as_str()));
            self.report(Diagnostic::warning(format!(
                "{full_name}.tuning has {unknown}, which is not a handling number of {}{hint}",
                &name[1..]
            )));
        }
        let value_of = |number: &HandlingNumber| match tuning.get(number.name.as_str()) {
            Some(&value) if !number.is_pinned => value,
            _ => number.value,
        };
        if numbers.iter().all(|number| value_of(number) == number.value) {
            return Ok(chunk.function.clone());
        }
        let key = Vec::from_iter(numbers.iter().map(|number| value_of(number).to_bits()));
        let mut tuned = chunk.tuned.borrow_mut();
        if let Some(function) = tuned.get(&key).and_then(Weak::upgrade) {
            return Ok(function);
        }
        if tuned.len() == tuned.capacity() {
            tuned.retain(|_, function| function.strong_count() > 0);
        }
        let code = with_values(&chunk.code, numbers, |name| find(name).map(value_of));
        let function = self.new_settling_chunk(stack, name, code)?.function.clone();
        tuned.insert(key, Rc::downgrade(&function));
        Ok(function)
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
