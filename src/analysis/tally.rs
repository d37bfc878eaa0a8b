//! Distributions of boards that come one at a time: the caller's own, or a random sample.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::draw::Draw;
use super::room::reserve;
use super::stats::{Scope, Stats};
use crate::puzzle::Board;
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Context, Task, lock};
use crate::solver::Tablebase;

const MOST_HARDEST: usize = 1000;

/// Counts any number of boards by distance, in constant memory. The order does not matter.
///
/// ```
/// use tilebase::{Board, Solver, Tally};
///
/// let (tablebase, mut tally) = (Solver::in_memory().goal(&"1 2/3 0".parse()?), Tally::default());
/// for text in ["1 2/0 3", "0 3/2 1", "2 1/3 0"] {
///     let board: Board = text.parse()?;
///     tally.add(&board, tablebase.distance(&board)?)?;
/// }
/// assert_eq!(tally.unsolvable(), 1);
/// assert_eq!(tally.finish().map(|stats| stats.mean()), Some(3.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tally {
    counts: Vec<u64>,
    hardest: BTreeSet<Board>,
    unsolvable: u64,
}

impl Tally {
    /// Counts a board at its distance, which is `None` if it is unsolvable. A repeat counts again.
    ///
    /// # Errors
    /// A count for each distance up to this one does not fit in memory. The tally stays as it was.
    #[inline]
    pub fn add(&mut self, board: &Board, distance: Option<u32>) -> Result<()> {
        let Some(distance) = distance.map(|distance| distance as usize) else {
            self.unsolvable += 1;
            return Ok(());
        };
        if let Some(beyond) = distance.checked_sub(self.counts.len()) {
            reserve(&mut self.counts, beyond as u64 + 1, &Context::default())?;
            self.counts.resize(distance + 1, 0);
            self.hardest.clear();
        }
        self.counts[distance] += 1;
        if distance + 1 == self.counts.len() {
            self.hardest.insert(*board);
            if self.hardest.len() > MOST_HARDEST {
                self.hardest.pop_last();
            }
        }
        Ok(())
    }

    /// The unsolvable boards so far.
    pub fn unsolvable(&self) -> u64 {
        self.unsolvable
    }

    /// The distribution of the solvable boards, if there are any.
    pub fn finish(self) -> Option<Stats> {
        self.into_stats(Scope::List)
    }

    fn into_stats(self, scope: Scope) -> Option<Stats> {
        (!self.counts.is_empty()).then(|| Stats::new(scope, self.counts, self.hardest))
    }
}

impl Tablebase {
    /// The distribution of so many solvable boards, drawn uniformly and independently, and each
    /// solved exactly on all cores. It shows a size that [`Tablebase::stats`] cannot count.
    ///
    /// The same arguments give the same result in every release.
    ///
    /// # Errors
    /// `count` is 0, or the search for any board gives up: leaving the hard ones out would make the
    /// result wrong.
    pub fn sample(&self, count: u64, seed: u64) -> Result<Stats> {
        let job_boards = self.job_boards() as u64;
        let refused = |why: &str| Error::impossible(ErrorKind::Invalid, format!("a sample {why}"));
        let jobs = usize::try_from(count.div_ceil(job_boards));
        let mut shuffles = Draw::new(seed).shuffles(*self.goal(), false);
        let jobs = (0..jobs.map_err(|_| refused("cannot be so large"))?).map(|job| {
            let boards = job_boards.min(count - job as u64 * job_boards);
            Vec::from_iter(shuffles.by_ref().take(boards as usize))
        });
        let (tally, meter) =
            (Mutex::new(Tally::default()), self.context().meter(Task::Solving, count));
        self.context().for_each(jobs, |boards| {
            let distances = self.distances(&boards)?;
            let mut tally = lock(&tally);
            boards.iter().zip(distances).try_for_each(|(board, at)| tally.add(board, at))?;
            drop(tally);
            meter.advance(boards.len() as u64)
        })?;
        let tally = std::mem::take(&mut *lock(&tally));
        let stats = tally.into_stats(Scope::Sample).map(|stats| stats.under(self.rules()));
        stats.ok_or_else(|| refused("needs at least 1 board"))
    }
}
