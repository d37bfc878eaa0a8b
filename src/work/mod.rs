//! What long work runs on: threads, memory, and a callback that hears of it and can cancel it.

mod cancel;
mod event;
mod memory;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

pub use cancel::Cancel;
pub use event::{Event, Task};
pub(crate) use memory::{Words, ensure_memory};

use crate::error::{Error, Result};

/// The processor instructions that build tables. Every kernel gives the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, as compiled for the target. On 64-bit Arm that includes NEON.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
}

type Observer = dyn Fn(Event<'_>) -> ControlFlow<()> + Send + Sync;

/// How the caller wants long work done. No setting here changes a result.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
    /// `None` uses the fastest that the processor has.
    pub kernel: Option<Kernel>,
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

    /// Runs the jobs on all threads, until one fails. A single job starts no thread.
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
        thread::scope(|scope| {
            for _ in 1..threads {
                // Where the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        let outcome = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome.map(drop)
    }

    pub fn thread_count(&self) -> usize {
        // Counting reads several files, and a sweep asks for every layer.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads.map_or_else(|| *CORES, NonZeroUsize::get)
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
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
