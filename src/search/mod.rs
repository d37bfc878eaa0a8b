//! IDA*: optimal solutions for boards too large for a full table.
//!
//! A depth-first search abandons any path whose length plus an [`Estimate`] passes a bound, and
//! the bound rises until a solution fits. No estimate is ever too high, so that solution is
//! optimal. Children are tried in the order asked for and never sorted, so it is the first in it.

mod conflicts;
mod ida;
mod patterns;
#[cfg(test)]
mod tests;

use std::time::Instant;

pub(crate) use conflicts::LinearConflicts;
pub(crate) use ida::Ida;
pub(crate) use patterns::PatternSums;

use crate::error::Result;
use crate::puzzle::Moves;

/// A lower bound on the distance, kept up to date move by move.
///
/// It is 0 at the goal alone, and has the parity of the distance. A board is given as `homes`: for
/// each cell, the goal cell of what is there.
pub(crate) trait Estimate {
    /// What is kept for each board on the search's path.
    type Node: Copy + Default;

    /// The start's node and estimate.
    fn root(&self, homes: &[u8], blank: usize) -> Result<(Self::Node, u32)>;

    /// Begins the node for moving the tile in cell `tile` to the blank. `homes` is the parent's.
    fn child(&self, parent: &Self::Node, homes: &[u8], tile: usize, blank: usize) -> Self::Node;

    /// Completes a child and gives its estimate. All of a board's children are begun before any
    /// is completed, so that their waits for memory overlap.
    fn settle(&self, child: &mut Self::Node) -> Result<u32>;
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

/// When a search gives up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits {
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}
