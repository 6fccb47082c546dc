//! Compiling the code of scripts and modules.

use std::ffi::CString;
use std::rc::Rc;

use skidpad_core::InstanceId;
use skidpad_core::classes::SourceContainer;

use crate::Runtime;
use crate::errors::PRELUDE;
use crate::files::resolve_source;
use crate::luau::{Ref, Stack};

fn bytecode(name: &str, code: &str) -> Result<Vec<u8>, String> {
    let compiler = mlua::chunk::Compiler::new()
        // Level 2 inlines functions, which would make `error(message, 2)` name the wrong line.
        .set_optimization_level(1)
        .set_type_info_level(1)
        .set_vector_ctor("vec3")
        .set_vector_type("Vector3")
        // Otherwise Luau reads `game.time` once, at load.
        .set_mutable_globals(["game", "world", "script"]);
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
    // A reload looks at the prelude's arguments, which native code hides.
    stack.load(
        &CString::new(chunk.replace('\0', "")).unwrap_or_default(),
        &bytecode(&chunk[1..], code)?,
        chunk != PRELUDE,
    )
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
            compile(stack, &name, self.tree.borrow().text(script, SourceContainer::code))?;
            return Ok(Rc::new(self.vm.take(stack)));
        };
        if let Some(chunk) = self.scripts.borrow().chunks.get(path) {
            return Ok(chunk.clone());
        }
        let chunk = self.compile_file(stack, path)?;
        self.scripts.borrow_mut().chunks.insert(path.to_owned(), chunk.clone());
        Ok(chunk)
    }

    pub(crate) fn compile_file(&self, stack: Stack, path: &str) -> Result<Rc<Ref>, String> {
        let code = self.files.read(path).map_err(|why| format!("{path}: {why}"))?;
        compile(stack, &format!("@{path}"), &code)?;
        Ok(Rc::new(self.vm.take(stack)))
    }
}
