//! The globals and value types that every script gets.

mod builtin;
mod call;
mod color;
mod frame;
mod globals;
mod guards;
pub mod person;
mod rotation;
mod scene;
mod signal;
mod task;
pub mod testing;
mod vector;

use glam::Vec3;
use skidpad_core::did_you_mean;

pub use builtin::{Builtin, Library, METATABLE_ROOM, ValueType, builtin, call_builtin, equal, finish_metatable};
pub use call::Call;
pub use globals::FUNCTIONS;
pub use rotation::{shortest_turn, turn_about};
pub use task::job;
pub use vector::new_vector;

use self::builtin::set_members;
use crate::chunks::compile;
use crate::convert::{Keyed, SignalHandle};
use crate::errors::PRELUDE;
use crate::luau::{Kind, Outcome, Ref, Stack};
use crate::{Runtime, instances, modules, roblox, tweens};

/// Skidpad's own come first, as far as [`OWN_VALUE_TYPES`].
pub static VALUE_TYPES: [&ValueType; 27] = [
    &vector::TYPE,
    &frame::TYPE,
    &rotation::TYPE,
    &color::TYPE,
    &signal::SIGNAL,
    &signal::CONNECTION,
    &tweens::TWEEN,
    &tweens::TWEEN_INFO,
    &roblox::VECTOR2,
    &roblox::UDIM,
    &roblox::UDIM2,
    &roblox::RECT,
    &roblox::NUMBER_RANGE,
    &roblox::COLOR_SEQUENCE,
    &roblox::KEYPOINT,
    &roblox::BRICK_COLOR,
    &roblox::RANDOM,
    &roblox::ENUMS,
    &roblox::ENUM,
    &roblox::ENUM_ITEM,
    &roblox::PARAMS,
    &roblox::RESULT,
    &roblox::INPUT_OBJECT,
    &roblox::RAY,
    &roblox::PHYSICAL,
    &roblox::NUMBER_SEQUENCE,
    &roblox::NUMBER_KEYPOINT,
];
pub const OWN_VALUE_TYPES: usize = 7;

/// Those named like one of Luau's own libraries add to it.
pub static LIBRARIES: [&Library; 6] =
    [&frame::LIBRARY, &rotation::LIBRARY, &task::LIBRARY, &scene::LIBRARY, &globals::MATH, &globals::OS];

/// In both spellings.
pub fn libraries() -> impl Iterator<Item = &'static Library> {
    LIBRARIES.into_iter().chain(roblox::LIBRARIES)
}

/// Luau values that the runtime keeps for all scripts.
pub struct Shared {
    /// Makes a script's own globals fall back on the shared ones.
    pub globals_metatable: Ref,
    pub persist: Ref,
    pub run_module: Ref,
    pub run_then: Ref,
    pub repeat_every: Ref,
    pub answer_calls: Ref,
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
    for (library, name, guard) in guards::GUARDS {
        stack.push_field(globals, library);
        stack.guard(name, guard);
        stack.pop(1);
    }
    set_members(runtime, stack, &FUNCTIONS)?;
    if testing {
        set_members(runtime, stack, &testing::FUNCTIONS)?;
        push_library(runtime, stack, globals, &person::LIBRARY)?;
        stack.set_field(globals, person::LIBRARY.name);
    }
    set_members(runtime, stack, roblox::FUNCTIONS)?;
    for library in libraries() {
        push_library(runtime, stack, globals, library)?;
        stack.set_field(globals, library.name);
    }

    compile(stack, PRELUDE, include_str!("../prelude.luau"))?;
    stack.push_function(modules::load, &());
    stack.push_function(modules::finish, &());
    stack.call(2, 5)?;
    let [answer_calls, repeat_every, run_then, run_module] = [(); 4].map(|()| runtime.vm.take(stack));
    stack.set_field(globals, "require");
    seal(stack, globals)?;

    stack.push_table(0, 0);
    let persist = runtime.vm.take(stack);
    stack.push_table(0, 3);
    stack.push_copy(globals);
    stack.set_field(-2, "__index");
    finish_metatable(stack, "table");
    Ok(Shared { globals_metatable: runtime.vm.take(stack), persist, run_module, run_then, repeat_every, answer_calls })
}

fn install_types(runtime: &Runtime, stack: Stack) -> Result<(), String> {
    instances::install(runtime, stack);
    for ty in VALUE_TYPES {
        stack.push_vector(Vec3::ZERO);
        ty.push_metatable(runtime, stack)?;
        if ty.tag == 0 {
            stack.set_metatable(-2)
        } else {
            stack.set_metatable_of(ty.tag)
        }
        stack.pop(1);
    }
    runtime.vm.watch_collection::<SignalHandle>();
    runtime.vm.watch_collection::<Keyed<tweens::TweenId>>();
    runtime.vm.watch_collection::<Keyed<roblox::ParamsId>>();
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
    } else if library.name.starts_with(char::is_uppercase) {
        stack.push_table(0, 3);
        stack.push_function(no_member, library);
        stack.set_field(-2, "__index");
        finish_metatable(stack, "table");
        stack.set_metatable(-2);
    }
    Ok(())
}

/// What one of Roblox's libraries lacks here is an error, not nil.
fn no_member(_: &Runtime, stack: Stack, library: &'static Library) -> Outcome {
    let name = stack.text(2).unwrap_or_else(|| stack.type_name(2));
    Err(format!(
        "{}.{name} is not supported{}",
        library.name,
        did_you_mean(&name, library.members.iter().map(|member| member.name))
    ))
}

/// Freezes everything that scripts share, except `_G` and `shared`.
fn seal(stack: Stack, globals: i32) -> Result<(), String> {
    const WRITABLE: [&str; 2] = ["_G", "shared"];
    for name in WRITABLE {
        stack.push_nil();
        stack.set_field(globals, name);
    }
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
    for name in WRITABLE {
        stack.push_table(0, 0);
        stack.set_field(globals, name);
    }
    stack.freeze(globals);
    stack.mark_safe(globals);
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_two_value_types_share_a_tag() {
        use crate::luau::Tagged;
        let tags = super::VALUE_TYPES.iter().map(|ty| ty.tag).chain([crate::instances::Handle::TAG]);
        assert_eq!(tags.collect::<std::collections::HashSet<_>>().len(), super::VALUE_TYPES.len() + 1);
    }
}
