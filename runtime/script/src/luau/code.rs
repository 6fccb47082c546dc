//! Loading and calling Luau functions.

use super::stack::{Stack, api};
use super::vm::Ref;
use mlua::ffi;
use std::ffi::CStr;

impl Stack<'_> {
    /// Pushes the function in `bytecode`, which must come from the compiler.
    pub fn load(self, name: &CStr, bytecode: &[u8]) -> Result<(), String> {
        self.reserve(2);
        if api!(self, luau_load, name.as_ptr(), bytecode.as_ptr().cast(), bytecode.len(), 0) != 0 {
            let message = self.text(-1).unwrap_or_default();
            self.pop(1);
            return Err(message);
        }
        Ok(())
    }

    /// Compiles the loaded chunk on top to native code, where Luau can. Luau never frees that code.
    pub fn make_native(self) {
        assert!(api!(self, lua_isLfunction, -1) != 0);
        // SAFETY: this only asks about the processor. mlua has set up the code generator if it is true.
        if unsafe { ffi::luau_codegen_supported() } != 0 {
            api!(self, luau_codegen_compile, -1);
        }
    }

    /// Pops a table of globals, and pushes a copy of the loaded `chunk` that runs with them.
    pub fn instantiate(self, chunk: &Ref) {
        let globals = self.table(-1);
        self.push_ref(chunk);
        assert!(api!(self, lua_isLfunction, -1) != 0);
        self.reserve(1);
        api!(self, lua_clonefunction, -1);
        self.push_copy(globals);
        api!(self, lua_setfenv, -2);
        api!(self, lua_replace, globals);
        self.pop(1);
    }

    /// Calls the function under the top `arguments` values. An error leaves its message and no results.
    pub fn call(self, arguments: i32, results: i32) -> Result<(), String> {
        assert!(self.top() > arguments);
        self.reserve(results);
        if api!(self, lua_pcall, arguments, results, 0) == ffi::LUA_OK {
            return Ok(());
        }
        let message = self.text(-1).unwrap_or_default();
        self.pop(1);
        Err(message)
    }
}
