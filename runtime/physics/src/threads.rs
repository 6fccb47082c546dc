//! Which threads rapier's step runs on. Its results are the same on any number.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// With fewer awake bodies, waking other threads costs more than they save.
pub const WORTH_SHARING: usize = 1000;
const MOST_BY_DEFAULT: usize = 8;

#[derive(Default)]
pub struct Threads {
    /// 0 for one on each core, up to 8.
    count: usize,
    /// Made on first need.
    pool: Option<Option<Arc<ThreadPool>>>,
}

/// Makes this thread a rayon pool of one, for good. Otherwise rapier would hand each small job to rayon's global
/// pool and wait for it.
pub fn keep_to_this_thread() {
    thread_local! {
        // It fails on a thread that is in a pool already, which then does the work.
        static ALONE: Option<ThreadPool> = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok();
    }
    ALONE.with(|_| ());
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self { count, pool: None }
    }

    /// The pool for a step with that many awake bodies, unless this thread should do it alone.
    pub fn pool_for(&mut self, awake: usize) -> Option<Arc<ThreadPool>> {
        let start = || {
            let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_BY_DEFAULT));
            let count = Some(if self.count == 0 { cores() } else { self.count }).filter(|&count| count > 1)?;
            let builder = ThreadPoolBuilder::new().num_threads(count).thread_name(|index| format!("physics {index}"));
            builder.build().ok().map(Arc::new)
        };
        (awake >= WORTH_SHARING).then(|| self.pool.get_or_insert_with(start).clone())?
    }
}
