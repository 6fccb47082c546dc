//! What the engine calls in each part of a tick, and when the place closes.

use crate::Runtime;
use crate::luau::{Stack, Status};
use skidpad_core::classes::{Game, RunService};
use skidpad_core::{Class, Diagnostic, InstanceId, MemberId, TICK_SECONDS};

impl Runtime {
    /// One part of a tick: scripts hear what the engine has changed, `action` runs, then deferred code does.
    pub(crate) fn phase(&self, action: impl FnOnce(Stack) -> Result<(), String>) {
        self.turns.borrow_mut().start_sampling();
        let entered = self.vm.enter(self, |stack| {
            self.report_failure(self.dispatch_from_outside(stack));
            self.report_failure(action(stack));
            self.run_deferred(stack);
        });
        if entered.is_err() {
            self.abandon_setups();
            self.report(Diagnostic::error(self.out_of_memory()));
            let latest = self.turns.borrow().latest;
            self.recover_memory(latest);
        }
    }

    /// Fires each of those signals of `game` and the RunService, as a part of the tick of its own.
    fn emit_tick_signals<const N: usize>(&self, members: [MemberId; N]) {
        for member in members {
            let holder = {
                let tree = self.tree.borrow();
                if member.class == Class::Game { tree.game() } else { tree.service(member.class).unwrap_or_default() }
            };
            let arguments = [self.time().into(), TICK_SECONDS.into()];
            // The first also delivers what the engine has changed.
            if member == members[0] || self.signals.borrow().heard(holder, member).is_some() {
                self.phase(|stack| {
                    self.emit(stack, holder, member, &arguments[usize::from(member != RunService::stepped)..])
                });
            }
        }
    }

    pub fn set_clock(&self, tick: u64) {
        self.tick.set(tick);
    }

    pub fn advance_clock(&self) {
        self.tick.set(self.tick() + 1);
    }

    /// Starts the scripts that have been added or enabled.
    pub fn start_scripts(&self) {
        self.phase(|stack| {
            self.start_pending(stack, false);
            Ok(())
        });
    }

    /// Starts the entry script, and leaves any other for [`Runtime::start_scripts`].
    pub fn start_entry(&self) {
        self.phase(|stack| {
            let entry = {
                let mirror = self.mirror.borrow();
                mirror.entry.as_ref().and_then(|entry| mirror.by_file.get(entry)).copied()
            };
            entry.into_iter().for_each(|entry| self.start(stack, entry, false));
            Ok(())
        });
    }

    /// Starts one script now, and not with the others at the next tick.
    pub fn start_at_once(&self, script: InstanceId) {
        self.phase(|stack| {
            self.start(stack, script, true);
            Ok(())
        });
    }

    /// Fires the signals for what the engine has changed or queued.
    pub fn deliver(&self) {
        self.phase(|_| Ok(()));
    }

    pub fn fire_stepped(&self) {
        self.emit_tick_signals([
            Game::stepped,
            RunService::preAnimation,
            RunService::stepped,
            RunService::preSimulation,
        ]);
    }

    /// After physics: touches, changed properties, due waits and delays, and the last signal of the tick.
    pub fn finish_tick(&self) {
        self.phase(|stack| self.compare_watched(stack));
        self.emit_tick_signals([RunService::postSimulation]);
        self.phase(|stack| {
            // First, so that whoever waits as long as a tween takes finds it finished.
            self.step_tweens(stack);
            self.run_due_timers(stack);
            Ok(())
        });
        self.emit_tick_signals([RunService::heartbeat]);
        self.phase(|stack| self.run_render_steps(stack));
        self.emit_tick_signals([RunService::preRender, RunService::renderStepped, Game::renderStepped]);
    }

    /// Lets go of what nothing can reach any more. `expired` comes from [`Tree::end_tick`].
    pub fn sweep(&self, expired: &[InstanceId]) {
        self.turns.borrow_mut().end_tick();
        self.release_handles(expired);
        self.forget_origins(expired);
        let a_run_ended = std::mem::take(&mut self.scripts.borrow_mut().needs_sweep);
        if a_run_ended {
            self.signals.borrow_mut().disconnect_where(|owner| !self.is_running(owner));
            self.closers.borrow_mut().retain(|(_, owner)| self.is_running(*owner));
        }
        // This only looks at threads, so a failure loses nothing.
        self.vm
            .enter(self, |stack| {
                self.sweep_timers(stack, a_run_ended);
                self.settle_chunks(stack);
                self.child_waits.borrow_mut().retain(|_, waiting| {
                    waiting.retain(|parked| self.is_waiting(stack, parked));
                    !waiting.is_empty()
                });
            })
            .ok();
    }

    /// Starts the `bindToClose` callbacks.
    pub fn begin_close(&self) {
        self.phase(|stack| {
            let mut threads = Vec::new();
            for (callback, owner) in self.closers.take() {
                stack.push_ref(&callback);
                stack.wrap_in_thread();
                threads.push((self.vm.keep(stack, -1), owner));
                self.resume(stack, 0, owner);
            }
            self.closers.replace(threads);
            Ok(())
        });
    }

    /// Whether a `bindToClose` callback is still waiting.
    pub fn is_closing(&self) -> bool {
        self.phase(|stack| {
            self.closers.borrow_mut().retain(|(thread, owner)| {
                stack.push_ref(thread);
                let is_waiting = stack.thread_at(-1).is_some_and(|thread| stack.status_of(thread) != Status::Dead);
                stack.pop(1);
                is_waiting && self.is_running(*owner)
            });
            Ok(())
        });
        !self.closers.borrow().is_empty()
    }
}
