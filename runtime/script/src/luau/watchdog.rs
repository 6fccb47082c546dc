//! Interrupts running Luau now and then. Between interrupts, loops pay nothing.

use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use mlua::ffi;

const PERIOD: Duration = Duration::from_millis(25);

pub type Interrupt = unsafe extern "C-unwind" fn(*mut ffi::lua_State, i32);

/// The VM's interrupt callback, which Luau allows another thread to set.
///
/// # Safety
/// The result must not be used after the VM is closed.
pub unsafe fn interrupt_slot<'a>(state: *mut ffi::lua_State) -> &'a AtomicPtr<()> {
    // SAFETY: the field is an aligned, nullable function pointer, and Rust only touches it through this atomic.
    unsafe { AtomicPtr::from_ptr((&raw mut (*ffi::lua_callbacks(state)).interrupt).cast()) }
}

pub struct Watchdog(Option<(Sender<()>, JoinHandle<()>)>);

impl Watchdog {
    /// # Safety
    /// It must be dropped before the VM is closed.
    pub unsafe fn start(state: *mut ffi::lua_State, interrupt: Interrupt) -> std::io::Result<Self> {
        // SAFETY: dropping the watchdog joins the only thread that holds this.
        let slot = unsafe { interrupt_slot(state) };
        let (stop, stopped) = channel();
        let thread = std::thread::Builder::new().name("script watchdog".into()).spawn(move || {
            while stopped.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                slot.store(interrupt as *mut (), Ordering::Relaxed);
            }
        })?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
