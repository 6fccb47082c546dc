//! The stack of a running native function.

use std::ffi::CStr;
use std::marker::PhantomData;
use std::ptr::null;

use glam::Vec3;
use mlua::ffi;

use super::vm::{Ref, runtime};
use crate::Runtime;

/// Plain data that lives in a userdata with its own tag.
pub trait Tagged: Copy + 'static {
    const TAG: i32;
}

pub enum Reply {
    /// The function returns this many values from the top of the stack.
    Values(i32),
    Yield,
    /// It raises the value on top of the stack, as it is.
    Rethrow,
}

/// An error gets the script's `file:line` put in front, and is raised as a string.
pub type Outcome = Result<Reply, String>;

/// A function that Luau can call, with the data that it was pushed with.
pub type Native<T> = fn(&Runtime, Stack, &'static T) -> Outcome;

/// A function that is known from its type. That saves two look-ups on each call.
pub trait Direct {
    fn call(runtime: &Runtime, stack: Stack) -> Outcome;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Nil,
    Bool,
    Number,
    Vector,
    String,
    Table,
    Function,
    Userdata,
    Thread,
    Other,
}

/// Indices count from 1 at the first argument, or from -1 at the top. Reading past the top gives nil.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub(super) state: *mut ffi::lua_State,
    call: PhantomData<&'a ()>,
}

/// Calls the C API on a stack.
macro_rules! api {
    ($stack:expr, $function:ident $(, $argument:expr)*) => {
        // SAFETY: a `Stack` is a live state under a protected call. Pushes reserve their room first, and
        // table operations check that they have a table.
        unsafe { ffi::$function($stack.state $(, $argument)*) }
    };
}
pub(super) use api;

impl<'a> Stack<'a> {
    /// # Safety
    /// `state` must stay alive for `'a`, under a call that catches Luau's errors.
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self { state, call: PhantomData }
    }

    #[inline]
    pub fn runtime(self) -> &'a Runtime {
        // SAFETY: a `Stack` exists only inside `Vm::enter`.
        unsafe { runtime(self.state) }
    }

    #[inline]
    pub fn top(self) -> i32 {
        api!(self, lua_gettop)
    }

    pub fn truncate(self, top: i32) {
        api!(self, lua_settop, top.clamp(0, self.top()));
    }

    pub fn pop(self, count: i32) {
        self.truncate(self.top() - count);
    }

    /// Calls the function under that many arguments. If it fails, its error is left in place of its results.
    #[inline]
    pub fn try_call(self, arguments: i32, results: i32) -> bool {
        self.reserve(results);
        api!(self, lua_pcall, arguments, results, 0) == ffi::LUA_OK
    }

    pub fn absolute(self, index: i32) -> i32 {
        api!(self, lua_absindex, index)
    }

    #[inline]
    pub(super) fn reserve(self, count: i32) {
        api!(self, lua_rawcheckstack, count);
    }

    #[inline]
    pub fn kind(self, index: i32) -> Kind {
        match api!(self, lua_type, index) {
            ffi::LUA_TNIL | ffi::LUA_TNONE => Kind::Nil,
            ffi::LUA_TBOOLEAN => Kind::Bool,
            ffi::LUA_TNUMBER => Kind::Number,
            ffi::LUA_TVECTOR => Kind::Vector,
            ffi::LUA_TSTRING => Kind::String,
            ffi::LUA_TTABLE => Kind::Table,
            ffi::LUA_TFUNCTION => Kind::Function,
            ffi::LUA_TUSERDATA => Kind::Userdata,
            ffi::LUA_TTHREAD => Kind::Thread,
            _ => Kind::Other,
        }
    }

    /// What `typeof` gives.
    pub fn type_name(self, index: i32) -> String {
        if self.kind(index) == Kind::Nil {
            return "nil".into();
        }
        let name = api!(self, luaL_typename, index);
        // SAFETY: Luau returns a live, terminated string.
        unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned()
    }

    #[inline]
    pub fn is_truthy(self, index: i32) -> bool {
        api!(self, lua_toboolean, index) != 0
    }

    #[inline]
    pub fn number(self, index: i32) -> Option<f64> {
        (self.kind(index) == Kind::Number).then(|| api!(self, lua_tonumber, index))
    }

    #[inline]
    pub fn vector(self, index: i32) -> Option<Vec3> {
        let floats = api!(self, lua_tovector, index);
        // SAFETY: a pointer that is not null points at the three floats of a live value.
        (!floats.is_null()).then(|| unsafe { floats.cast::<Vec3>().read() })
    }

    /// A string's bytes, which stay valid while it is on the stack.
    pub(super) fn bytes(self, index: i32) -> Option<&'a [u8]> {
        (self.kind(index) == Kind::String).then(|| {
            let mut length = 0;
            let start = api!(self, lua_tolstring, index, &mut length);
            // SAFETY: Luau returned the bytes of a live string, and callers do not pop it while they read.
            unsafe { std::slice::from_raw_parts(start.cast(), length) }
        })
    }

    /// Calls `read` on the string at `index`, in which broken UTF-8 is replaced.
    pub fn with_text<R>(self, index: i32, read: impl FnOnce(&str) -> R) -> Option<R> {
        self.bytes(index).map(|bytes| read(&String::from_utf8_lossy(bytes)))
    }

    /// Like [`Stack::with_text`], but only for a string that is UTF-8 text.
    #[inline]
    pub fn with_utf8<R>(self, index: i32, read: impl FnOnce(&str) -> R) -> Option<R> {
        str::from_utf8(self.bytes(index)?).ok().map(read)
    }

    /// 0 for what is not a string.
    pub fn text_length(self, index: i32) -> usize {
        self.bytes(index).map_or(0, <[u8]>::len)
    }

    /// As Luau's own functions read it: also from a string, and otherwise 0.
    pub fn coerced_number(self, index: i32) -> f64 {
        api!(self, lua_tonumber, index)
    }

    pub fn text(self, index: i32) -> Option<String> {
        self.with_text(index, str::to_owned)
    }

    /// What `tostring` gives. It may run a metamethod.
    pub fn display(self, index: i32) -> String {
        self.reserve(3);
        api!(self, luaL_tolstring_, self.absolute(index), std::ptr::null_mut());
        let text = self.text(-1).unwrap_or_default();
        self.pop(1);
        text
    }

    /// The number of a string that is some member's name.
    #[inline]
    pub fn atom(self, index: i32) -> Option<usize> {
        let mut atom = -1;
        api!(self, lua_tostringatom, index, &mut atom);
        usize::try_from(atom).ok()
    }

    /// Like [`Stack::atom`], for the method of a `__namecall`.
    #[inline]
    pub fn called_atom(self) -> Option<usize> {
        let mut atom = -1;
        api!(self, lua_namecallatom, &mut atom);
        usize::try_from(atom).ok()
    }

    pub fn called_name(self) -> String {
        let name = api!(self, lua_namecallatom, std::ptr::null_mut());
        // SAFETY: a pointer that is not null is a live, terminated string.
        if name.is_null() { String::new() } else { unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned() }
    }

    #[inline]
    pub fn userdata<T: Tagged>(self, index: i32) -> Option<T> {
        let data = api!(self, lua_touserdatatagged, index, T::TAG);
        // SAFETY: only `push_userdata::<T>` makes userdata with this tag.
        (!data.is_null()).then(|| unsafe { data.cast::<T>().read_unaligned() })
    }

    /// Overwrites the userdata at `index`, if that is a `T`.
    pub fn set_userdata<T: Tagged>(self, index: i32, value: T) {
        let data = api!(self, lua_touserdatatagged, index, T::TAG);
        if !data.is_null() {
            // SAFETY: userdata with this tag has room for a `T`, and nothing holds a reference into it.
            unsafe { data.cast::<T>().write_unaligned(value) };
        }
    }

    #[inline]
    pub fn push_nil(self) {
        self.reserve(1);
        api!(self, lua_pushnil);
    }

    #[inline]
    pub fn push_bool(self, flag: bool) {
        self.reserve(1);
        api!(self, lua_pushboolean, flag.into());
    }

    #[inline]
    pub fn push_number(self, number: f64) {
        self.reserve(1);
        api!(self, lua_pushnumber, number);
    }

    #[inline]
    pub fn push_vector(self, vector: Vec3) {
        self.reserve(1);
        api!(self, lua_pushvector, vector.x, vector.y, vector.z);
    }

    pub fn push_str(self, text: &str) {
        self.reserve(1);
        api!(self, lua_pushlstring_, text.as_ptr().cast(), text.len());
    }

    pub fn push_copy(self, index: i32) {
        self.reserve(1);
        api!(self, lua_pushvalue, index);
    }

    #[inline]
    pub fn push_ref(self, kept: &Ref) {
        self.reserve(1);
        api!(self, lua_rawgeti_, ffi::LUA_REGISTRYINDEX, kept.index);
    }

    pub fn push_globals(self) {
        self.push_copy(ffi::LUA_GLOBALSINDEX);
    }

    /// Pushes a userdata with the metatable given to [`Stack::set_metatable_of`].
    #[inline]
    pub fn push_userdata<T: Tagged>(self, value: T) {
        self.reserve(1);
        let data = api!(self, lua_newuserdatataggedwithmetatable, size_of::<T>(), T::TAG);
        // SAFETY: Luau has just allocated room for a `T`.
        unsafe { data.cast::<T>().write_unaligned(value) };
    }

    pub fn push_direct<F: Direct>(self) {
        self.reserve(1);
        api!(self, lua_pushcclosurek, direct_trampoline::<F>, null(), 0, None);
    }

    pub fn push_function<T>(self, function: Native<T>, data: &'static T) {
        self.reserve(3);
        api!(self, lua_pushlightuserdata, function as *mut _);
        api!(self, lua_pushlightuserdata, std::ptr::from_ref(data).cast_mut().cast());
        api!(self, lua_pushcclosurek, trampoline::<T>, null(), 2, None);
    }
}

unsafe extern "C-unwind" fn trampoline<T: 'static>(state: *mut ffi::lua_State) -> i32 {
    // SAFETY: `push_function::<T>` made this closure, with these two upvalues, and Luau is calling it.
    unsafe {
        let function: Native<T> = std::mem::transmute(ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)));
        let data = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(2)).cast::<T>();
        answer(state, |runtime, stack| function(runtime, stack, data))
    }
}

unsafe extern "C-unwind" fn direct_trampoline<F: Direct>(state: *mut ffi::lua_State) -> i32 {
    // SAFETY: Luau is calling it.
    unsafe { answer(state, F::call) }
}

/// # Safety
/// Luau must be calling a native function on `state`, which returns this result at once.
#[inline]
unsafe fn answer(state: *mut ffi::lua_State, function: impl FnOnce(&Runtime, Stack) -> Outcome) -> i32 {
    // SAFETY: Luau runs only inside `Vm::enter`. Every Rust value has been dropped when the error is raised.
    unsafe {
        let stack = Stack::new(state);
        match function(runtime(state), stack) {
            Ok(Reply::Values(count)) => return count,
            Ok(Reply::Yield) => return ffi::lua_yield(state, 0),
            Ok(Reply::Rethrow) => {}
            Err(message) => stack.push_str(&crate::errors::located(stack.thread(), &message)),
        }
        ffi::lua_error(state)
    }
}
