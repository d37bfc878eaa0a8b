//! The best solution that is known while an exact search goes on. The beam finds it.
//!
//! It can save the search its last iteration, it is shown beside the lower bound, and it is what is
//! left if the search gives up.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Tablebase;
use crate::engine::beam::Effort;
use crate::puzzle::{Board, Moves, Solution};
use crate::runtime::{Context, Error, Event, Result, lock};

/// What the beam costs at each effort from 1 up, in nodes expanded.
const BEAM_NODES: [u64; 9] =
    [25_000, 60_000, 150_000, 350_000, 850_000, 2_000_000, 5_000_000, 12_000_000, 28_000_000];
/// After so many reports of progress, a search is long enough for the least effort to go unnoticed.
const REPORTS_BEFORE_A_BOUND: u32 = 8;
/// A search that gives up spends one more part in so many on its upper bound.
const LAST_SHARE: u64 = 32;

pub(super) struct UpperBound {
    tablebase: Tablebase,
    board: Board,
    /// The greatest effort so far, and the shortest solution.
    best: Mutex<(usize, Option<Moves>)>,
    reports: AtomicU32,
}

impl UpperBound {
    pub fn new(tablebase: &Tablebase, board: &Board) -> Arc<Self> {
        let (best, reports) = Default::default();
        Arc::new(Self { tablebase: tablebase.clone(), board: *board, best, reports })
    }

    /// The best solution and its length, after spending no more than so many `nodes` would take.
    pub fn improve(&self, nodes: u64, context: &Context) -> Result<Option<(u32, Moves)>> {
        let effort = BEAM_NODES.iter().take_while(|&&cost| cost <= nodes).count();
        let length = |moves: &Moves| self.tablebase.metric().length(moves);
        // The same effort would give the same moves.
        if effort > lock(&self.best).0 {
            lock(&self.best).0 = effort;
            let moves =
                self.tablebase.short_solution(&self.board, Effort::new(effort as u8)?, context)?;
            let (_, best) = &mut *lock(&self.best);
            *best = best.take().into_iter().chain([moves]).min_by_key(length);
        }
        Ok(lock(&self.best).1.clone().map(|moves| (length(&moves), moves)))
    }

    /// The context, with the upper bound added to its reports of a search.
    pub fn reporting(self: &Arc<Self>, context: &Context) -> Context {
        let (bound, outer) = (Arc::clone(self), context.observer.clone());
        let observer = outer.map(|outer| {
            Arc::new(move |mut event: Event<'_>| {
                if let Event::Searching { upper_bound, .. } = &mut event {
                    let is_long = bound.reports.fetch_add(1, Relaxed) >= REPORTS_BEFORE_A_BOUND;
                    let best = bound.improve(u64::from(is_long) * BEAM_NODES[0], &bound.quiet());
                    *upper_bound = best.ok().flatten().map(|(length, _)| length);
                }
                outer(event)
            }) as _
        });
        Context { observer, ..context.clone() }
    }

    /// Adds the best solution to the error of a search that gave up after these `nodes` and this `time`.
    pub fn add_to(&self, mut error: Error, nodes: u64, time: Duration) -> Error {
        if let Error::GaveUp { lower_bound, best, .. } = &mut error {
            let mut found = lock(&self.best);
            // An effort that was cut short is made again.
            found.0 = if found.1.is_some() { found.0 } else { 0 };
            drop(found);
            match self.improve((nodes / LAST_SHARE).max(BEAM_NODES[0]), &self.quiet()) {
                Ok(found) => {
                    let metric = self.tablebase.metric();
                    *best = found.map(|(_, moves)| {
                        Box::new(
                            Solution::bounded(moves, metric, *lower_bound).with_work(nodes, time),
                        )
                    });
                }
                Err(Error::Cancelled) => return Error::Cancelled,
                Err(_) => {}
            }
        }
        error
    }

    fn quiet(&self) -> Context {
        Context { observer: None, ..self.tablebase.context().clone() }
    }
}
