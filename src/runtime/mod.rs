//! What long work runs on: threads, memory, and a callback that hears of it and can cancel it.
//!
//! No static of the library is set under a lock. A child that is forked meanwhile would wait for
//! ever.

mod cancel;
pub(crate) mod error;
mod event;
mod instructions;
mod memory;
mod pipeline;
#[cfg(target_os = "linux")]
mod quota;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;
use std::{panic, thread};

pub use cancel::Cancel;
pub(crate) use error::{Error, ErrorKind, Result};
pub use event::{Event, Task};
pub use instructions::Kernel;
pub(crate) use instructions::with_kernel;
pub(crate) use memory::{Words, ensure_room, filled};
pub use memory::{ensure_memory, push, reserve, room_for};
use once_cell::race::OnceNonZeroUsize;
pub use pipeline::{Load, in_order};

/// A browser has no threads or files. Asking this leaves their code out of the page's download.
pub(crate) const IN_BROWSER: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The longest that a wait goes without asking whether it is cancelled.
const LONGEST_POLL_INTERVAL: Duration = Duration::from_millis(20);

type Observer = dyn Fn(Event<'_>) -> ControlFlow<()> + Send + Sync;

/// How the caller wants long work done. No setting here changes a result.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
    pub kernel: Kernel,
    pub observer: Option<Arc<Observer>>,
    pub cancel: Option<Cancel>,
    /// The most bytes that tables and searches may take. `None` allows all that the system has.
    pub memory_budget: Option<u64>,
}

impl Context {
    /// Fails if the work has been cancelled. Long loops ask many times a second.
    #[inline]
    pub fn go_on(&self) -> Result<()> {
        match &self.cancel {
            Some(cancel) if cancel.is_cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Fails unless `needed` more bytes fit in the budget and in memory.
    pub fn ensure_memory(&self, needed: u64) -> Result<()> {
        match self.memory_budget {
            Some(budget) if needed > budget => {
                Err(Error::NoMemory { needed, available: Some(budget) })
            }
            _ => ensure_memory(needed),
        }
    }

    /// Tries until `attempt` gives something. Unlike a wait in the system, this can be cancelled.
    pub fn wait_until<T>(&self, mut attempt: impl FnMut() -> Option<T>) -> Result<T> {
        let mut interval = Duration::from_micros(20);
        loop {
            if let Some(value) = attempt() {
                return Ok(value);
            }
            self.go_on()?;
            thread::sleep(interval);
            interval = LONGEST_POLL_INTERVAL.min(interval + interval / 4);
        }
    }

    /// Locks a mutex that another thread may hold for long.
    pub fn wait_for<'a, T>(&self, mutex: &'a Mutex<T>) -> Result<MutexGuard<'a, T>> {
        self.wait_until(|| match mutex.try_lock() {
            Ok(guard) => Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        })
    }

    /// Tells the callback, and fails if it asks to stop.
    pub fn report(&self, event: Event<'_>) -> Result<()> {
        match self.observer.as_ref().map(|observer| observer(event)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => self.go_on(),
        }
    }

    /// Starts reporting the progress of a task of `total` units.
    pub fn meter(&self, task: Task, total: u64) -> Meter<'_> {
        Meter { context: self, task, done: AtomicU64::new(0), total }
    }

    /// Runs the jobs on all threads, until one fails or panics. A single job starts no thread.
    pub fn for_each<J>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) -> Result<()> + Sync,
    ) -> Result<()> {
        self.for_each_with(jobs, || (), |(), job| work(job))
    }

    /// [`Context::for_each`], with a scratch value for each thread.
    pub fn for_each_with<J, S>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, J) -> Result<()> + Sync,
    ) -> Result<()> {
        let threads = match jobs.len() {
            0 | 1 => 1,
            count => self.thread_count().min(count),
        };
        let queue = Mutex::new(Ok(jobs));
        let next = || lock(&queue).as_mut().ok().and_then(Iterator::next);
        let worker = || {
            let _stop = OnPanic(|| *lock(&queue) = Err(Error::Cancelled));
            let mut scratch = scratch();
            while let Some(job) = next() {
                if let Err(error) = self.go_on().and_then(|()| work(&mut scratch, job)) {
                    let mut queue = lock(&queue);
                    if queue.is_ok() {
                        *queue = Err(error);
                    }
                }
            }
        };
        on_threads(threads, &worker);
        let outcome = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome.map(drop)
    }

    pub fn thread_count(&self) -> usize {
        memory::threads_that_fit(self.threads.map_or_else(cores, NonZeroUsize::get))
    }
}

/// Runs `worker` on so many threads, this one included.
fn on_threads(threads: usize, worker: &(dyn Fn() + Sync)) {
    if IN_BROWSER {
        return worker();
    }
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        worker();
        for other in others {
            other.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    // Counting reads several files, and a sweep asks for every layer.
    static CORES: OnceNonZeroUsize = OnceNonZeroUsize::new();
    CORES.get_or_init(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)).get()
}

/// Runs its function if the thread panics while it lives.
pub(crate) struct OnPanic<F: Fn()>(pub F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

/// The progress of one task, which any thread may advance.
pub(crate) struct Meter<'a> {
    context: &'a Context,
    task: Task,
    done: AtomicU64,
    total: u64,
}

impl Meter<'_> {
    pub fn advance(&self, units: u64) -> Result<()> {
        self.context.report(Event::Progress {
            task: self.task,
            done: self.done.fetch_add(units, Relaxed) + units,
            total: self.total,
        })
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        // The task is over, so there is nothing left to cancel.
        let _ = self.context.report(Event::Finished { task: self.task });
    }
}

/// Locks a mutex whose value stays valid even if a caller's callback panicked under it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
