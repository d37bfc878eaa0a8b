//! When a search stops short.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::work::lock;

#[derive(Default)]
pub(crate) struct Limits {
    /// It gives up when this runs out.
    pub stopwatch: Option<Stopwatch>,
    /// It gives up after expanding about so many boards.
    pub boards: Option<u64>,
    /// It finds no solution that is longer.
    pub moves: Option<u32>,
}

/// Time for searching. Whatever happens between searches, such as building a table, is free.
#[derive(Clone)]
pub(crate) struct Timeout {
    limit: Duration,
    /// What earlier searches took, if they all share the limit.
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

    pub fn start(&self) -> Stopwatch {
        Stopwatch { timeout: self.clone(), began: Instant::now() }
    }
}

/// One search's time, which counts against its timeout.
pub(crate) struct Stopwatch {
    timeout: Timeout,
    began: Instant,
}

impl Stopwatch {
    pub fn has_run_out(&self) -> bool {
        self.began.elapsed() >= self.timeout.left()
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        if let Some(spent) = &self.timeout.spent {
            *lock(spent) += self.began.elapsed();
        }
    }
}
