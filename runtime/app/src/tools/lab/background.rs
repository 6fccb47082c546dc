//! Keeps slow work off the thread that plays.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// Work on another thread, of which only the newest request matters.
pub struct Background<K, T> {
    /// What was last asked for.
    key: Option<K>,
    /// The thread goes on while the `Arc` lives.
    running: Option<(Receiver<T>, Arc<()>)>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { key: None, running: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Background<K, T> {
    /// Returns a result once it is ready. When idle and `key` is new, it starts the job that `prepare` makes. That
    /// is given a way to ask whether it is still wanted.
    pub fn poll<J: FnOnce(&dyn Fn() -> bool) -> T + Send + 'static>(
        &mut self,
        key: K,
        prepare: impl FnOnce() -> J,
    ) -> Option<T> {
        match self.running.as_ref().map(|(results, _)| results.try_recv()) {
            Some(Err(TryRecvError::Empty)) => {}
            Some(result) => {
                self.running = None;
                return result.ok();
            }
            None if self.key.as_ref() == Some(&key) => {}
            None => {
                let (job, (sender, results), alive) = (prepare(), channel(), Arc::new(()));
                let watched = Arc::downgrade(&alive);
                let thread = crate::session::engine_thread()
                    .spawn(move || sender.send(job(&|| watched.strong_count() > 0)).is_ok());
                (self.key, self.running) = (Some(key), thread.ok().map(|_| (results, alive)));
            }
        }
        None
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}
