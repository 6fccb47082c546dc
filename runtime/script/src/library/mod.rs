//! The globals and value types that every script gets.

mod builtin;
mod color;
mod frame;
mod globals;
mod rotation;
mod signal;
mod task;
pub mod testing;
mod vector;

use glam::{Quat, Vec3};
use skidpad_core::{CFrame, Color};

pub use builtin::{Builtin, Library, ValueType, finish_metatable};
pub use globals::FUNCTIONS;

use self::builtin::{call_builtin, set_members};
use crate::chunks::compile;
use crate::convert::SignalHandle;
use crate::errors::PRELUDE;
use crate::luau::{Kind, Ref, Stack, Tagged};
use crate::signals::ConnectionId;
use crate::{Runtime, instances, modules};

pub static VALUE_TYPES: [&ValueType; 6] =
    [&vector::TYPE, &frame::TYPE, &rotation::TYPE, &color::TYPE, &signal::SIGNAL, &signal::CONNECTION];

/// Those named like one of Luau's own libraries add to it.
pub static LIBRARIES: [&Library; 5] =
    [&frame::LIBRARY, &rotation::LIBRARY, &task::LIBRARY, &globals::MATH, &globals::OS];

/// Luau values that the runtime keeps for all scripts.
pub struct Shared {
    /// Makes a script's own globals fall back on the shared ones.
    pub globals_metatable: Ref,
    pub persist: Ref,
    pub run_module: Ref,
    pub run_then: Ref,
    pub repeat_every: Ref,
}

pub fn install(runtime: &Runtime, stack: Stack, testing: bool) -> Result<Shared, String> {
    install_types(runtime, stack)?;
    stack.push_globals();
    let globals = stack.top();
    // `loadstring` would accept bytecode.
    for name in ["loadstring", "collectgarbage"] {
        stack.push_nil();
        stack.set_field(globals, name);
    }
    set_members(runtime, stack, &FUNCTIONS)?;
    if testing {
        set_members(runtime, stack, &testing::FUNCTIONS)?;
    }
    for library in LIBRARIES {
        push_library(runtime, stack, globals, library)?;
        stack.set_field(globals, library.name);
    }

    compile(stack, PRELUDE, include_str!("../prelude.luau"))?;
    stack.push_function(modules::load, &());
    stack.push_function(modules::finish, &());
    stack.call(2, 4)?;
    let [repeat_every, run_then, run_module] = [(); 3].map(|()| runtime.vm.take(stack));
    stack.set_field(globals, "require");
    seal(stack, globals)?;

    stack.push_table(0, 0);
    let persist = runtime.vm.take(stack);
    stack.push_table(0, 3);
    stack.push_copy(globals);
    stack.set_field(-2, "__index");
    finish_metatable(stack, "table");
    Ok(Shared { globals_metatable: runtime.vm.take(stack), persist, run_module, run_then, repeat_every })
}

fn install_types(runtime: &Runtime, stack: Stack) -> Result<(), String> {
    fn userdata<T: Tagged>(
        runtime: &Runtime,
        stack: Stack,
        ty: &'static ValueType,
        type_name: &str,
    ) -> Result<(), String> {
        ty.push_metatable(runtime, stack, type_name).map(|()| stack.set_metatable_of::<T>())
    }
    instances::install(runtime, stack);
    // `typeof` gives Roblox's names, which libraries test for.
    userdata::<CFrame>(runtime, stack, &frame::TYPE, "CFrame")?;
    userdata::<Quat>(runtime, stack, &rotation::TYPE, "Quat")?;
    userdata::<Color>(runtime, stack, &color::TYPE, "Color3")?;
    userdata::<SignalHandle>(runtime, stack, &signal::SIGNAL, "RBXScriptSignal")?;
    userdata::<ConnectionId>(runtime, stack, &signal::CONNECTION, "RBXScriptConnection")?;
    runtime.vm.watch_collection::<SignalHandle>();
    stack.push_vector(Vec3::ZERO);
    vector::TYPE.push_metatable(runtime, stack, "Vector3")?;
    stack.set_metatable(-2);
    stack.pop(1);
    Ok(())
}

fn push_library(runtime: &Runtime, stack: Stack, globals: i32, library: &'static Library) -> Result<(), String> {
    stack.push_field(globals, library.name);
    if stack.kind(-1) == Kind::Nil {
        stack.pop(1);
        stack.push_table(0, library.members.len());
    }
    set_members(runtime, stack, library.members)?;
    if let Some(call) = &library.call {
        stack.push_table(0, 3);
        stack.push_function(call_builtin, call);
        stack.set_field(-2, "__call");
        finish_metatable(stack, "table");
        stack.set_metatable(-2);
    }
    Ok(())
}

/// Freezes everything that scripts share, except `_G`.
fn seal(stack: Stack, globals: i32) -> Result<(), String> {
    stack.push_nil();
    stack.set_field(globals, "_G");
    stack.each_entry(globals, |_, value| {
        if stack.kind(value) == Kind::Table {
            stack.freeze(value);
        }
        Ok::<_, String>(())
    })?;
    stack.push_str("");
    stack.push_metatable(-1);
    stack.freeze(-1);
    stack.pop(2);
    stack.push_table(0, 0);
    stack.set_field(globals, "_G");
    stack.freeze(globals);
    stack.mark_safe(globals);
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_value_type_knows_its_row() {
        assert!(super::VALUE_TYPES.iter().enumerate().all(|(row, ty)| ty.row == row));
    }
}
