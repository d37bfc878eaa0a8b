//! When a search stops short.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use crate::puzzle::Moves;
use crate::runtime::{Context, Error, lock};

/// Better tables would save nothing on so many of a question's nodes, since starting a search on
/// them takes as long.
const UNAVOIDABLE_NODES: u64 = 512;

/// Why a search has no answer. It cannot go on after either.
#[derive(Debug)]
pub(crate) enum Stop {
    /// It has expanded the nodes that it was given, and proved that no solution is shorter.
    Due {
        lower_bound: u32,
    },
    Failed(Error),
}

pub(crate) type Searched<T> = Result<T, Stop>;

impl From<Error> for Stop {
    fn from(cause: Error) -> Self {
        Self::Failed(cause)
    }
}

/// What a search of a fixed size has proved.
pub(crate) enum Proved {
    /// The first optimal solution.
    Solution(Moves),
    /// No solution is shorter.
    LowerBound(u32),
}

/// How many nodes a search is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Until {
    #[default]
    End,
    Spent(u64),
    SpentHere(u64),
    /// The end of an iteration that has expanded so many.
    IterationOf(u64),
}

#[derive(Clone, Default)]
pub(crate) struct Limits {
    /// It gives up when this runs out.
    pub timeout: Option<Timeout>,
    /// The nodes that better tables might have saved, in all the searches that would share them.
    pub spent: Arc<AtomicU64>,
    /// The nodes expanded for this question.
    pub spent_here: Arc<AtomicU64>,
    pub until: Until,
    /// It finds no solution that is longer.
    pub moves: Option<u32>,
}

impl Limits {
    /// Counts so many more nodes.
    pub fn spend(&self, nodes: u64) {
        let here = self.spent_here.fetch_add(nodes, Relaxed) + nodes;
        self.spent.fetch_add(nodes.min(here.saturating_sub(UNAVOIDABLE_NODES)), Relaxed);
    }

    /// `spent` and `spent_here`.
    pub fn spending(&self) -> (u64, u64) {
        (self.spent.load(Relaxed), self.spent_here.load(Relaxed))
    }

    /// Whether a search that has proved this bound may go on.
    pub fn check(
        &self,
        stopwatch: Option<&Stopwatch>,
        lower_bound: u32,
        context: &Context,
    ) -> Searched<()> {
        if stopwatch.is_some_and(Stopwatch::has_run_out) {
            return Err(Error::gave_up(lower_bound).into());
        }
        match (self.until, self.spending()) {
            (Until::Spent(limit), (spent, _)) | (Until::SpentHere(limit), (_, spent))
                if spent >= limit =>
            {
                Err(Stop::Due { lower_bound })
            }
            _ => Ok(context.go_on()?),
        }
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
