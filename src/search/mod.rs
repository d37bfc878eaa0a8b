//! IDA*: optimal solutions for boards too large for a full table.
//!
//! A depth-first search abandons any path whose length plus an [`Estimate`] passes a bound, and
//! the bound rises until a solution fits. No estimate is ever too high, so that solution is
//! optimal. Children are tried in the order asked for and never sorted, so it is the first in it.

mod brief;
mod conflicts;
mod ida;
mod limits;
mod path;
mod patterns;
#[cfg(test)]
mod tests;

pub(crate) use brief::{Proved, search_briefly};
pub(crate) use conflicts::LinearConflicts;
pub(crate) use ida::Ida;
pub(crate) use limits::{Limits, Stopwatch, Timeout};
pub(crate) use patterns::PatternSums;

use crate::error::Result;
use crate::puzzle::Moves;

const MAX_VIEWS: usize = 2;

/// A lower bound on the distance, kept up to date move by move.
///
/// It has one or more **views** of a board, and a move must be within the bound in each. Every view
/// is 0 at the goal alone, and has the parity of the distance.
pub(crate) trait Estimate: Send {
    /// A board, and what is known of it.
    type State: Clone + Send;
    /// What one view makes of one move.
    type Probe: Copy + Default + Send;

    fn views(&self) -> usize;

    /// The start's state and estimate. `homes` has, for each cell, the goal cell of what is there.
    fn root(&self, homes: &[u8], blank: usize) -> Result<(Self::State, u32)>;

    /// Begins to look at moving the tile in cell `tile` to the blank, without waiting for memory.
    fn probe(&self, view: usize, parent: &Self::State, tile: usize, blank: usize) -> Self::Probe;

    /// Completes a probe, and gives the estimate after its move.
    fn settle(&self, view: usize, parent: &Self::State, probe: &mut Self::Probe) -> Result<u32>;

    /// The state after a move whose probes are all complete.
    fn child(
        &self,
        parent: &Self::State,
        probes: &[Self::Probe; MAX_VIEWS],
        tile: usize,
        blank: usize,
    ) -> Self::State;
}

/// The optimal solutions of one board, found as they are asked for.
pub(crate) trait Search: Send {
    /// The next one in order.
    fn next_solution(&mut self) -> Result<Option<Moves>>;

    /// Skips the rest that begin with the same move as the last one.
    fn skip_first_move(&mut self);

    /// How many are left.
    fn count(&mut self) -> Result<u64> {
        let mut count = 0;
        while self.next_solution()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// The moves that begin one.
    fn first_moves(&mut self) -> Result<Moves> {
        let mut moves = Moves::default();
        while let Some(&step) = self.next_solution()?.as_ref().and_then(|all| all.first()) {
            moves.push(step);
            self.skip_first_move();
        }
        Ok(moves)
    }
}
