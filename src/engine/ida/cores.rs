//! The process's cores, shared among all its searches.
//!
//! No more searches run at once than there are cores, so that the time on a search's clock is its
//! own. The others wait in line. Cores that no search wants help the searches that run.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::Duration;

use once_cell::race::OnceBox;

use crate::runtime::{Context, Result, cores, lock};

/// How often a search that waits asks whether it is cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Usage {
    searching: usize,
    helping: usize,
    waiting: VecDeque<Thread>,
}

/// A forked child has none of its parent's other threads, which may have held cores or the lock. So
/// it starts a count of its own.
struct Process {
    id: u32,
    usage: Mutex<Usage>,
    child: OnceBox<Process>,
}

impl Usage {
    fn current() -> MutexGuard<'static, Self> {
        static FIRST: OnceBox<Process> = OnceBox::new();
        let id = if cfg!(unix) { std::process::id() } else { 0 };
        let new = || Box::new(Process { id, usage: Mutex::default(), child: OnceBox::new() });
        let mut process = FIRST.get_or_init(new);
        while process.id != id {
            process = process.child.get_or_init(new);
        }
        lock(&process.usage)
    }

    /// A lone search does not pay for counting the cores.
    fn has_room(&self) -> bool {
        self.searching == 0 || self.searching < cores()
    }

    fn wake_next(&self) {
        if let Some(next) = self.waiting.front().filter(|_| self.has_room()) {
            next.unpark();
        }
    }
}

/// The use of one core, until it is dropped.
pub(super) struct Core {
    /// For one that helps, the most cores that its search may see in use.
    most_in_use: Option<usize>,
}

impl Core {
    /// One to search on. Those that only help are as good as free, since they will give way.
    pub fn wait_for_one(context: &Context) -> Result<Self> {
        let mut usage = Usage::current();
        if !(usage.waiting.is_empty() && usage.has_room()) {
            let is_me = |waiter: &Thread| waiter.id() == thread::current().id();
            usage.waiting.push_back(thread::current());
            while context.go_on().is_ok() && !(usage.has_room() && is_me(&usage.waiting[0])) {
                drop(usage);
                thread::park_timeout(POLL_INTERVAL);
                usage = Usage::current();
            }
            usage.waiting.retain(|waiter| !is_me(waiter));
        }
        let core = context.go_on().map(|()| Self { most_in_use: None });
        usage.searching += usize::from(core.is_ok());
        usage.wake_next();
        core
    }

    /// Those that could help a search, within its number of threads.
    pub fn all_idle(context: &Context) -> Vec<Self> {
        let (most, mut usage) = (context.thread_count().min(cores()), Usage::current());
        let idle = most.saturating_sub(usage.searching + usage.helping + usage.waiting.len());
        usage.helping += idle;
        (0..idle).map(|_| Self { most_in_use: Some(most) }).collect()
    }

    /// One that helps, however many are in use.
    #[cfg(test)]
    pub fn extra() -> Self {
        Usage::current().helping += 1;
        Self { most_in_use: Some(usize::MAX) }
    }

    /// Whether this one helps, and another search has begun that should have it instead.
    pub fn must_give_way(&self) -> bool {
        let usage = Usage::current();
        self.most_in_use.is_some_and(|most| usage.searching + usage.helping > most)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        let mut usage = Usage::current();
        match self.most_in_use {
            Some(_) => usage.helping -= 1,
            None => usage.searching -= 1,
        }
        usage.wake_next();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn many_searches_all_get_a_core_and_never_outnumber_them() {
        let (running, context) = (AtomicUsize::new(0), Context::default());
        let search = || {
            let _core = Core::wait_for_one(&context).unwrap();
            let others = running.fetch_add(1, SeqCst);
            thread::yield_now();
            running.fetch_sub(1, SeqCst);
            assert!(others < cores());
        };
        thread::scope(|scope| (0..cores() + 30).for_each(|_| drop(scope.spawn(search))));
    }
}
