//! Puts a check in front of one of Luau's own functions.

use std::ffi::CStr;

use mlua::ffi;

use super::stack::{Stack, api};

/// Looks at a call's arguments, and says why it is refused, if it is. It leaves the stack as it was.
pub type Guard = fn(Stack) -> Option<&'static str>;

impl Stack<'_> {
    /// Guards a C function of the table on top. That function must have no upvalues or continuation.
    pub fn guard(self, name: &'static CStr, guard: Guard) {
        let (table, key) = (self.table(-1), name.to_string_lossy());
        self.push_field(table, &key);
        assert!(api!(self, lua_iscfunction, -1) != 0);
        self.reserve(2);
        api!(self, lua_pushlightuserdata, guard as *mut _);
        api!(self, lua_pushcclosurek, guarded, name.as_ptr(), 2, None);
        self.set_field(table, &key);
    }
}

unsafe extern "C-unwind" fn guarded(state: *mut ffi::lua_State) -> i32 {
    // SAFETY: `guard` made this closure with these two upvalues. The original runs in this call's frame, so its
    // errors name the script's line. Nothing needs dropping when an error is raised.
    unsafe {
        let (guard, stack): (Guard, _) = (
            std::mem::transmute::<*mut _, Guard>(ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(2))),
            Stack::new(state),
        );
        match guard(stack) {
            None => return ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |original| original(state)),
            Some(refusal) => stack.push_str(&crate::errors::located(stack.thread(), refusal)),
        }
        ffi::lua_error(state)
    }
}
