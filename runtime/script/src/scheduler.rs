//! Resuming threads: now, after the current code, or on a later tick.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Instant;

use skidpad_core::{Diagnostic, InstanceId, TICK_RATE, ticks_in};

use crate::Runtime;
use crate::errors::script_frames;
use crate::luau::{Ref, Resumed, Stack, Status, Thread};
use crate::scripts::RunId;
use crate::signals::ConnectionId;

/// Rounds of `task.defer` from deferred code before the rest has to wait for the next part of the tick.
const DEFER_ROUNDS: usize = 80;

/// A thread in a wait. Whichever copy wakes it first makes the others stale.
#[derive(Clone)]
pub struct Parked {
    thread: Rc<Ref>,
    ticket: usize,
    pub owner: RunId,
}

/// A thread to resume later with some arguments.
pub struct Job {
    pub thread: Ref,
    pub arguments: Vec<Ref>,
    pub owner: RunId,
}

pub enum Timer {
    /// Ends a `task.wait`, or Roblox's `wait`, which also returns the time.
    Wait {
        parked: Parked,
        since: u64,
        tells_time: bool,
    },
    /// Ends another kind of wait with no results, and its connection.
    Timeout(Parked, Option<ConnectionId>),
    /// Warns if the wait is still going on.
    Reminder(Parked, String),
    Job(Job),
    Destroy(InstanceId),
}

#[derive(Default)]
pub struct Scheduler {
    /// By tick, then by the order in which they were set.
    timers: BTreeMap<(u64, usize), Timer>,
    deferred: VecDeque<Job>,
    /// Threads that were cancelled while active, to close once they yield.
    cancelled: Vec<Ref>,
    /// The last number given to a ticket or a timer.
    serial: usize,
    /// How many timers the last sweep left.
    swept_timers: usize,
    /// The thread of a handler that ran to its end, for the next handler.
    spare: Option<Ref>,
    /// How often a running thread has become a value that something could keep.
    exposures: u64,
}

impl Runtime {
    /// Pops a thread and the `arguments` above it, and resumes it if it can be. Errors are reported.
    pub(crate) fn resume(&self, stack: Stack, arguments: i32, owner: RunId) {
        let base = stack.top() - arguments - 1;
        self.close_cancelled(stack);
        if let Some(thread) = stack.thread_at(base + 1)
            && stack.status_of(thread) == Status::Suspended
            && let Some(Some(family)) =
                self.with_run(owner, |run| (!run.is_over).then(|| run.record.threads.family_of(thread.address())))
        {
            let mut has_failed = true;
            self.take_turn(owner, family, || match stack.resume(thread, arguments) {
                Resumed::YieldedOrEnded => has_failed = false,
                _ if self.is_being_stopped() => {}
                Resumed::Failed => self.report_uncaught(thread, self.describe_thrown(stack)),
                Resumed::OutOfMemory => {
                    self.report_uncaught(thread, self.out_of_memory());
                    stack.close(thread);
                    self.recover_memory(owner);
                }
            });
            if let Some(family) = family {
                stack.truncate(base + 1);
                self.end_family_turn(stack, owner, family, has_failed);
            }
            self.close_cancelled(stack);
        }
        stack.truncate(base);
    }

    /// Pops a function, and runs it on a thread of its own with the arguments that `push` pushes.
    pub(crate) fn spawn(&self, stack: Stack, owner: RunId, push: impl FnOnce()) {
        let (spare, exposures) = {
            let mut scheduler = self.scheduler.borrow_mut();
            (scheduler.spare.take(), scheduler.exposures)
        };
        let kept = spare.unwrap_or_else(|| {
            stack.push_thread();
            self.vm.take(stack)
        });
        stack.push_ref(&kept);
        let thread = stack.give_to_thread();
        let top = stack.top();
        push();
        self.resume(stack, stack.top() - top, owner);
        let mut scheduler = self.scheduler.borrow_mut();
        if scheduler.exposures == exposures && stack.has_returned(thread) {
            scheduler.spare = Some(kept);
        }
    }

    /// Notes that the running thread is being handed out, and so must not be used again.
    pub(crate) fn expose_thread(&self) {
        self.scheduler.borrow_mut().exposures += 1;
    }

    /// Starts a wait of the running thread, which must then yield.
    pub(crate) fn park(&self, stack: Stack) -> Result<Parked, String> {
        if !stack.can_yield() {
            return Err("cannot wait here: a metamethod or a callback of a built-in function is running".into());
        }
        let ticket = self.scheduler.borrow_mut().next_serial();
        stack.thread().set_ticket(ticket);
        self.expose_thread();
        stack.push_own_thread();
        self.enrol_thread(stack);
        Ok(Parked { thread: Rc::new(self.vm.take(stack)), ticket, owner: self.owner() })
    }

    pub(crate) fn is_waiting(&self, stack: Stack, parked: &Parked) -> bool {
        self.is_running(parked.owner) && with_thread(stack, &parked.thread, |thread| thread.ticket() == parked.ticket)
    }

    /// Ends a wait, unless it is over, with the results that `push` pushes.
    pub(crate) fn wake(&self, stack: Stack, parked: &Parked, push: impl FnOnce()) {
        if self.is_waiting(stack, parked) {
            stack.push_ref(&parked.thread);
            let top = stack.top();
            push();
            self.resume(stack, stack.top() - top, parked.owner);
        }
    }

    /// Sets a timer for at least one tick from now.
    pub(crate) fn after(&self, seconds: f64, timer: Timer) {
        let mut scheduler = self.scheduler.borrow_mut();
        let key = (self.tick().saturating_add(ticks_in(seconds).max(1)), scheduler.next_serial());
        scheduler.timers.insert(key, timer);
    }

    pub(crate) fn defer(&self, job: Job) {
        self.scheduler.borrow_mut().deferred.push_back(job);
    }

    pub(crate) fn cancel(&self, stack: Stack, index: i32) {
        let thread = self.vm.keep(stack, index);
        self.scheduler.borrow_mut().cancelled.push(thread);
        self.close_cancelled(stack);
    }

    fn close_cancelled(&self, stack: Stack) {
        self.scheduler.borrow_mut().cancelled.retain(|kept| {
            with_thread(stack, kept, |thread| {
                let is_active = stack.status_of(thread) == Status::Active;
                if !is_active {
                    stack.close(thread);
                }
                is_active
            })
        });
    }

    fn run_job(&self, stack: Stack, job: &Job) {
        stack.push_ref(&job.thread);
        job.arguments.iter().for_each(|argument| stack.push_ref(argument));
        self.resume(stack, job.arguments.len() as i32, job.owner);
    }

    pub(crate) fn run_deferred(&self, stack: Stack) {
        let mut started = None;
        for _ in 0..DEFER_ROUNDS {
            let round = std::mem::take(&mut self.scheduler.borrow_mut().deferred);
            if round.is_empty() {
                return;
            }
            for job in round {
                // Each job is short, so no interrupt would notice a storm of them.
                if started.get_or_insert_with(Instant::now).elapsed().as_secs_f64() > self.limits.script_seconds {
                    self.report(Diagnostic::error(format!("{}: {}", self.label_of(job.owner), self.overrun_message())));
                    self.disable(job.owner);
                    started = None;
                }
                self.run_job(stack, &job);
            }
        }
    }

    pub(crate) fn run_due_timers(&self, stack: Stack) {
        let now = self.tick();
        let next = || {
            self.scheduler.borrow_mut().timers.first_entry().filter(|due| due.key().0 <= now).map(|due| due.remove())
        };
        while let Some(timer) = next() {
            match timer {
                Timer::Wait { parked, since, tells_time } => self.wake(stack, &parked, || {
                    stack.push_number((now - since) as f64 / f64::from(TICK_RATE));
                    tells_time.then(|| stack.push_number(self.time()));
                }),
                Timer::Timeout(parked, connection) => {
                    connection.into_iter().for_each(|connection| self.signals.borrow_mut().disconnect(connection));
                    self.wake(stack, &parked, || stack.push_nil());
                }
                Timer::Reminder(parked, message) if self.is_waiting(stack, &parked) => {
                    self.report(Diagnostic::warning(message))
                }
                Timer::Reminder(..) => {}
                Timer::Job(job) => self.run_job(stack, &job),
                Timer::Destroy(id) => self.report_failure(self.destroy(stack, id)),
            }
        }
    }

    /// Calls `note` with the owner of each timed wait or delay, and the chunk that defined its function.
    pub(crate) fn each_timer_chunk(&self, stack: Stack, note: &mut impl FnMut(RunId, Option<String>)) {
        for timer in self.scheduler.borrow().timers.values() {
            match timer {
                Timer::Wait { parked, .. } | Timer::Timeout(parked, _) | Timer::Reminder(parked, _) => {
                    note(parked.owner, self.chunk_waiting_in(stack, parked))
                }
                Timer::Job(job) => note(job.owner, chunk_of_thread(stack, &job.thread)),
                Timer::Destroy(_) => {}
            }
        }
    }

    pub(crate) fn chunk_waiting_in(&self, stack: Stack, parked: &Parked) -> Option<String> {
        self.is_waiting(stack, parked).then(|| chunk_of_thread(stack, &parked.thread))?
    }

    /// Drops timers that can no longer do anything, when `forced` or when there may be many.
    pub(crate) fn sweep_timers(&self, stack: Stack, forced: bool) {
        let mut scheduler = self.scheduler.borrow_mut();
        if !forced && scheduler.timers.len() < 2 * scheduler.swept_timers + 64 {
            return;
        }
        scheduler.timers.retain(|_, timer| match timer {
            Timer::Wait { parked, .. } | Timer::Timeout(parked, _) | Timer::Reminder(parked, _) => {
                self.is_waiting(stack, parked)
            }
            Timer::Job(job) => {
                self.is_running(job.owner)
                    && with_thread(stack, &job.thread, |thread| stack.status_of(thread) != Status::Dead)
            }
            Timer::Destroy(id) => self.tree.borrow().is_alive(*id),
        });
        scheduler.swept_timers = scheduler.timers.len();
    }
}

impl Scheduler {
    pub fn cancel_debris_since(&mut self, serial: usize) {
        self.timers.retain(|key, timer| key.1 < serial || !matches!(timer, Timer::Destroy(_)));
    }

    pub fn next_serial(&mut self) -> usize {
        self.serial += 1;
        self.serial
    }
}

/// The chunk that defined the function that a thread was made for.
fn chunk_of_thread(stack: Stack, kept: &Ref) -> Option<String> {
    stack.push_ref(kept);
    let thread = stack.thread_at(-1).filter(|&thread| stack.status_of(thread) == Status::Suspended);
    let chunk = thread
        .and_then(|thread| script_frames(thread).last().map(|frame| frame.chunk).or_else(|| thread.chunk_of_work()));
    stack.pop(1);
    chunk
}

fn with_thread(stack: Stack, kept: &Ref, ask: impl FnOnce(Thread) -> bool) -> bool {
    stack.push_ref(kept);
    let answer = stack.thread_at(-1).is_some_and(ask);
    stack.pop(1);
    answer
}
