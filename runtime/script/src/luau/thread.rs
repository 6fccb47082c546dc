//! Coroutines, seen from outside.

use std::ffi::CStr;
use std::marker::PhantomData;

use mlua::ffi;

use super::stack::{Stack, api};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// Not started, or waiting.
    Suspended,
    /// Running, or resuming another thread.
    Active,
    Dead,
}

pub enum Resumed {
    YieldedOrEnded,
    /// The thrown value has been pushed on the resumer's stack.
    Failed,
    OutOfMemory,
}

/// One Luau function on a thread's call stack.
pub struct CallFrame {
    /// The chunk's name: `@` and a path, or `=` and a label.
    pub chunk: String,
    pub line: i32,
    pub function: Option<String>,
}

/// A thread that is running or on a [`Stack`], and so cannot be collected.
#[derive(Clone, Copy, PartialEq)]
pub struct Thread<'a> {
    state: *mut ffi::lua_State,
    call: PhantomData<&'a ()>,
}

impl<'a> Stack<'a> {
    /// The thread that this stack belongs to.
    pub fn thread(self) -> Thread<'a> {
        Thread { state: self.state, call: PhantomData }
    }

    pub fn thread_at(self, index: i32) -> Option<Thread<'a>> {
        let state = api!(self, lua_tothread, index);
        (!state.is_null()).then_some(Thread { state, call: PhantomData })
    }

    pub fn push_own_thread(self) {
        self.reserve(1);
        api!(self, lua_pushthread);
    }

    /// Replaces the function on top with a new thread that will run it.
    pub fn wrap_in_thread(self) -> Thread<'a> {
        self.push_thread();
        self.give_to_thread()
    }

    pub fn push_thread(self) {
        self.reserve(1);
        api!(self, lua_newthread);
    }

    /// Moves the function under the top of the stack to the thread on top, which must be empty.
    pub fn give_to_thread(self) -> Thread<'a> {
        let thread = self.thread_at(-1).filter(|&thread| self.top() > 1 && self.has_returned(thread));
        let thread = thread.expect("a function goes to an empty thread");
        api!(self, lua_insert, -2);
        api!(self, lua_xmove, thread.state, 1);
        thread
    }

    /// Whether it is empty, and has not failed.
    pub fn has_returned(self, thread: Thread) -> bool {
        api!(self, lua_costatus, thread.state) == ffi::LUA_COFIN
    }

    pub fn can_yield(self) -> bool {
        api!(self, lua_isyieldable) != 0
    }

    pub fn status_of(self, thread: Thread) -> Status {
        match api!(self, lua_costatus, thread.state) {
            ffi::LUA_COSUS => Status::Suspended,
            ffi::LUA_CORUN | ffi::LUA_CONOR => Status::Active,
            _ => Status::Dead,
        }
    }

    /// Pops `arguments` values and resumes a suspended thread with them.
    pub fn resume(self, thread: Thread, arguments: i32) -> Resumed {
        assert!(self.status_of(thread) == Status::Suspended && self.top() >= arguments);
        // This form of the check returns instead of raising on the other thread, where nothing would catch it.
        if api!(thread, lua_checkstack, arguments + 1) == 0 {
            self.pop(arguments);
            return Resumed::OutOfMemory;
        }
        api!(self, lua_xmove, thread.state, arguments);
        match api!(thread, lua_resume_, self.state, arguments) {
            ffi::LUA_OK | ffi::LUA_YIELD => {
                api!(thread, lua_settop, 0);
                Resumed::YieldedOrEnded
            }
            ffi::LUA_ERRMEM => Resumed::OutOfMemory,
            _ => {
                self.reserve(1);
                api!(thread, lua_xpush, self.state, -1);
                Resumed::Failed
            }
        }
    }

    /// Ends a thread that is not active, and frees its stack.
    pub fn close(self, thread: Thread) {
        assert!(self.status_of(thread) != Status::Active);
        thread.set_ticket(0);
        api!(thread, lua_resetthread);
    }
}

impl Thread<'_> {
    /// Tells this thread from every other live one.
    pub fn address(self) -> usize {
        self.state.addr()
    }

    /// The number of the wait that it is in. Resuming or closing it makes this 0.
    pub fn ticket(self) -> usize {
        api!(self, lua_getthreaddata).addr()
    }

    pub fn set_ticket(self, ticket: usize) {
        // The main thread's data is the anchor. Scripts never run on it.
        assert!(api!(self, lua_mainthread) != self.state);
        api!(self, lua_setthreaddata, std::ptr::without_provenance_mut(ticket));
    }

    /// The chunk that defined the function that many places down its stack.
    pub fn chunk_of_function(self, depth: i32) -> Option<String> {
        // SAFETY: all zeros is a valid `lua_Debug`. Luau checks that the place holds a function, and the
        // string that it gives is copied at once.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            (depth > 0 && ffi::lua_getinfo(self.state, -depth, c"s".as_ptr(), &mut info) != 0)
                .then(|| CStr::from_ptr(info.source).to_string_lossy().into_owned())
        }
    }

    /// For a suspended thread, the chunk of the function that it has yet to start, or else of the second
    /// argument of its first function, which is where the prelude takes its work.
    pub fn chunk_of_work(self) -> Option<String> {
        let depth = api!(self, lua_stackdepth);
        if depth == 0 {
            return self.chunk_of_function(api!(self, lua_gettop));
        }
        if api!(self, lua_checkstack, 1) == 0 || api!(self, lua_getargument, depth - 1, 2) == 0 {
            return None;
        }
        let chunk = self.chunk_of_function(1);
        api!(self, lua_settop, -2);
        chunk
    }

    /// The Luau functions that it is inside, innermost first.
    pub fn frames(self) -> impl Iterator<Item = CallFrame> {
        let frame = move |level| {
            // SAFETY: all zeros is a valid `lua_Debug`. These options neither allocate nor push, and the
            // strings that they give are copied at once.
            unsafe {
                let mut info: ffi::lua_Debug = std::mem::zeroed();
                let text = |text: *const _| CStr::from_ptr(text).to_string_lossy().into_owned();
                (ffi::lua_getinfo(self.state, level, c"sln".as_ptr(), &mut info) != 0).then(|| CallFrame {
                    chunk: text(info.source),
                    line: info.currentline,
                    function: (!info.name.is_null()).then(|| text(info.name)),
                })
            }
        };
        (0..).map_while(frame).filter(|frame| frame.line > 0)
    }
}
