//! One Luau state, and references that keep its values alive.

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};
use std::rc::Rc;
use std::sync::atomic::Ordering;

use mlua::{Lua, ffi};

use super::stack::{Stack, Tagged};
use super::watchdog::{Watchdog, interrupt_slot};
use crate::Runtime;
use crate::atoms::Atoms;

/// What callbacks can reach from any thread of the state.
struct Anchor {
    /// Set only while inside [`Vm::enter`].
    runtime: Cell<*const Runtime>,
    /// The tag and first word of each watched userdata that has been collected.
    collected: RefCell<Vec<(i32, u64)>>,
}

struct State {
    // Dropped in this order: the watchdog writes to the state, and closing the state writes to the anchor.
    _watchdog: Watchdog,
    lua: Lua,
    anchor: Box<Anchor>,
    main: *mut ffi::lua_State,
}

pub struct Vm(Rc<State>);

/// Keeps a Luau value alive.
pub struct Ref {
    state: Rc<State>,
    pub(super) index: i32,
}

impl Drop for Ref {
    fn drop(&mut self) {
        // SAFETY: `state` keeps the VM open, and releasing a reference never raises.
        unsafe { ffi::lua_unref(self.state.main, self.index) };
    }
}

impl Vm {
    pub fn new(memory_limit: usize) -> Result<Self, String> {
        let lua = Lua::new();
        lua.set_memory_limit(memory_limit).map_err(|error| error.to_string())?;
        let anchor = Box::new(Anchor { runtime: Cell::new(null()), collected: RefCell::default() });
        let mut main = null_mut();
        // SAFETY: this only sets fields that mlua leaves alone. The anchor is boxed and outlives the state.
        let prepared = unsafe {
            lua.exec_raw::<()>((), |state| {
                main = ffi::lua_mainthread(state);
                ffi::lua_setthreaddata(main, (&raw const *anchor).cast_mut().cast());
                let callbacks = ffi::lua_callbacks(main);
                (*callbacks).useratom = Some(atom_of);
                (*callbacks).preresume = Some(before_resume);
            })
        };
        prepared.map_err(|error| error.to_string())?;
        // SAFETY: `State` drops the watchdog first.
        let watchdog = unsafe { Watchdog::start(main, interrupt) }.map_err(|error| error.to_string())?;
        Ok(Self(Rc::new(State { _watchdog: watchdog, lua, anchor, main })))
    }

    /// Runs `action` on the main thread. An error is Luau's message, and in practice means no memory.
    pub fn enter(&self, runtime: &Runtime, action: impl FnOnce(Stack)) -> Result<(), String> {
        unsafe extern "C-unwind" fn run<F: FnOnce(Stack)>(state: *mut ffi::lua_State) -> i32 {
            // SAFETY: `lua_cpcall` protects this call, and passes the pointer to `enter`'s live local.
            let (action, stack) =
                unsafe { (&mut *ffi::lua_tolightuserdata(state, 1).cast::<Option<F>>(), Stack::new(state)) };
            stack.truncate(0);
            if let Some(action) = action.take() {
                action(stack);
            }
            0
        }
        fn runner_for<F: FnOnce(Stack)>(_: &Option<F>) -> ffi::lua_CFunction {
            run::<F>
        }

        let (main, mut action) = (self.0.main, Some(action));
        let outer = self.0.anchor.runtime.replace(runtime);
        // SAFETY: `runtime` and `action` outlive the call. After an error the message is on top, and
        // reading and popping it cannot raise.
        let result = unsafe {
            match ffi::lua_cpcall(main, runner_for(&action), (&raw mut action).cast()) {
                ffi::LUA_OK => Ok(()),
                _ => {
                    let stack = Stack::new(main);
                    let message = stack.bytes(-1).map(|text| String::from_utf8_lossy(text).into_owned());
                    stack.pop(1);
                    Err(message.unwrap_or_default())
                }
            }
        };
        self.0.anchor.runtime.set(outer);
        result
    }

    pub fn keep(&self, stack: Stack, index: i32) -> Ref {
        // SAFETY: a `Stack` is protected, and `lua_ref` leaves the stack as it is.
        Ref { state: self.0.clone(), index: unsafe { ffi::lua_ref(stack.state, index) } }
    }

    /// Pops the top value and keeps it.
    pub fn take(&self, stack: Stack) -> Ref {
        let kept = self.keep(stack, -1);
        stack.pop(1);
        kept
    }

    /// Has [`Vm::collected`] report each `T` that the garbage collector frees, by its first eight bytes.
    pub fn watch_collection<T: Tagged>(&self) {
        unsafe extern "C" fn note<T: Tagged>(state: *mut ffi::lua_State, data: *mut c_void) {
            const { assert!(size_of::<T>() >= 8) };
            // SAFETY: `data` is a `T`, which starts with a `u64` key, and the anchor outlives the state.
            let (anchor, key) = unsafe { (anchor(state), data.cast::<u64>().read_unaligned()) };
            anchor.collected.borrow_mut().push((T::TAG, key));
        }
        // SAFETY: this only stores a function pointer.
        unsafe { ffi::lua_setuserdatadtor(self.0.main, T::TAG, Some(note::<T>)) };
    }

    pub fn collected(&self) -> Vec<(i32, u64)> {
        self.0.anchor.collected.take()
    }

    pub fn collect_garbage(&self) {
        // A failure here is a lack of memory, which the next allocation reports.
        self.0.lua.gc_collect().ok();
    }

    pub fn used_memory(&self) -> usize {
        self.0.lua.used_memory()
    }
}

/// # Safety
/// `state` must be a thread of a [`Vm`].
#[inline]
unsafe fn anchor<'a>(state: *mut ffi::lua_State) -> &'a Anchor {
    // SAFETY: `Vm::new` put the anchor in the main thread's data.
    unsafe { &*ffi::lua_getthreaddata(ffi::lua_mainthread(state)).cast() }
}

/// # Safety
/// `state` must be running inside [`Vm::enter`].
#[inline]
pub(super) unsafe fn runtime<'a>(state: *mut ffi::lua_State) -> &'a Runtime {
    // SAFETY: `enter` set the pointer from a reference that outlives it.
    unsafe { &*anchor(state).runtime.get() }
}

unsafe extern "C-unwind" fn atom_of(_: *mut ffi::lua_State, text: *const c_char, length: usize) -> i16 {
    // SAFETY: Luau passes the bytes of a live string.
    Atoms::get().number(unsafe { std::slice::from_raw_parts(text.cast(), length) })
}

/// Whoever resumes a thread ends the wait that it was in.
unsafe extern "C-unwind" fn before_resume(state: *mut ffi::lua_State) {
    // SAFETY: the main thread is never resumed, so this cannot overwrite the anchor.
    unsafe { ffi::lua_setthreaddata(state, null_mut()) };
}

unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, garbage_phase: i32) {
    // Raising is not allowed while the collector runs.
    if garbage_phase >= 0 {
        return;
    }
    // SAFETY: Luau code only runs inside `enter`, and an interrupt outside the collector may raise.
    unsafe {
        let stack = Stack::new(state);
        if runtime(state).must_stop(stack) {
            stack.push_str("this script has been stopped");
            ffi::lua_error(state);
        }
        interrupt_slot(state).store(null_mut(), Ordering::Relaxed);
    }
}
