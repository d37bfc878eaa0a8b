//! When a search stops short.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use crate::work::lock;

#[derive(Clone, Default)]
pub(crate) struct Limits {
    /// It gives up when this runs out.
    pub timeout: Option<Timeout>,
    /// The boards expanded so far, by all the searches that share this count.
    pub spent: Arc<AtomicU64>,
    /// It gives up soon after `spent` reaches this.
    pub boards: Option<u64>,
    /// It finds no solution that is longer.
    pub moves: Option<u32>,
}

impl Limits {
    pub(super) fn has_spent_its_boards(&self) -> bool {
        self.boards.is_some_and(|limit| self.spent.load(Relaxed) >= limit)
    }
}

/// Time for searching. All else is free: building a table, waiting for a core, and whatever the
/// caller does between solutions.
#[derive(Clone)]
pub(crate) struct Timeout {
    limit: Duration,
    /// What the searches have taken so far, if they all share the limit.
    spent: Option<Arc<Mutex<Duration>>>,
}

impl Timeout {
    /// So long for each search.
    pub fn new(limit: Duration) -> Self {
        Self { limit, spent: None }
    }

    /// The same time for all later searches together.
    pub fn shared(self) -> Self {
        Self { spent: Some(self.spent.unwrap_or_default()), ..self }
    }

    pub fn left(&self) -> Duration {
        let spent = self.spent.as_ref().map_or(Duration::ZERO, |spent| *lock(spent));
        self.limit.saturating_sub(spent)
    }

    /// Counts the time until the result is dropped, if the timeout is [shared](Timeout::shared).
    pub fn start(&self) -> Stopwatch {
        Stopwatch { timeout: self.clone(), counted_until: Mutex::new(Instant::now()) }
    }
}

/// A stretch of one search, on however many threads.
pub(crate) struct Stopwatch {
    timeout: Timeout,
    counted_until: Mutex<Instant>,
}

impl Stopwatch {
    pub fn has_run_out(&self) -> bool {
        self.count();
        self.timeout.left().is_zero()
    }

    /// Lets the other searches that share the timeout see what this one has taken.
    fn count(&self) {
        if let Some(spent) = &self.timeout.spent {
            let (mut counted_until, now) = (lock(&self.counted_until), Instant::now());
            *lock(spent) += now - std::mem::replace(&mut *counted_until, now);
        }
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        self.count();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_at_once_use_up_one_shared_timeout_between_them() {
        let timeout = Timeout::new(Duration::from_millis(30)).shared();
        let stopwatches = [timeout.start(), timeout.start(), timeout.start()];
        std::thread::sleep(Duration::from_millis(10));
        assert!(stopwatches.iter().any(Stopwatch::has_run_out));
    }
}
