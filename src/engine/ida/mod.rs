//! IDA*: optimal solutions for boards that are not looked up in a full table.
//!
//! A depth-first **iteration** abandons any path whose length plus a [`Heuristic`] exceeds a bound,
//! and the bound rises until a solution fits. No heuristic is ever too high, so that solution is
//! optimal. Children are tried in the order asked for and never sorted, so it is the first in it.
//!
//! [`tree`] expands nodes, [`workers`] shares that among threads, and [`iterations`] raises the bound.
//! The last two serve any rules, through [`Explore`]. [`deep`] fits a search to one hard board.

mod automaton;
mod conflicts;
mod cores;
mod deep;
mod explore;
mod iterations;
mod limits;
mod look_ahead;
mod path;
mod patterns;
mod pruner;
mod request;
#[cfg(test)]
mod tests;
mod tree;
mod workers;

pub(crate) use automaton::Automaton;
pub(crate) use conflicts::LinearConflicts;
pub(crate) use deep::Direction;
pub(crate) use explore::Explore;
pub(crate) use limits::{Limits, Proved, Searched, Stop, Timeout, Until};
pub(crate) use path::Path;
pub(crate) use pruner::Pruner;
pub(crate) use request::Request;
pub(crate) use tree::Node;
use tree::Successor;

use crate::puzzle::{Metric, Moves};
use crate::runtime::{Context, Result};

/// A lower bound on the distance, kept up to date move by move. It is 0 at the goal alone, and has
/// the parity of the distance.
trait Heuristic: Send + Sync + 'static {
    /// A board, and what is known of it.
    type State: Copy + Send;

    /// The start's state and estimate, which is also the first bound. `homes` has, for each cell,
    /// the goal cell of what is there.
    fn root(&self, homes: &[u8], blank: usize) -> Result<(Self::State, u32)>;

    /// Makes a state fit a bound that is 2 higher.
    fn raise_bound(&self, state: &mut Self::State);

    /// What one thread expands nodes with.
    fn filter(&self) -> impl Filter<Self::State>;

    /// Fails unless a board that is estimated at 0 is the goal.
    fn confirm(&self, _: &Node<Self::State>) -> Result<()> {
        Ok(())
    }
}

trait Filter<State> {
    /// Makes each successor's move on its copy of the parent's state, and gives the numbers of those
    /// that are still within the bound, in order.
    fn prune(&mut self, children: &mut [State], successors: &[Successor]) -> Result<&[u8]>;
}

/// Some solution and its length, if one can be had in the time that expanding the given nodes takes.
/// It reports its progress to the context often, and stops when told to.
pub(crate) type UpperBound<'a> = dyn Fn(u64, &Context) -> Result<Option<(u32, Moves)>> + 'a;

/// The optimal solutions of one board, found as they are asked for.
pub(crate) trait Search: Send {
    /// The next one in order.
    fn next_solution(&mut self) -> Searched<Option<Moves>>;

    /// Skips the rest that begin with the same move as the last one.
    fn skip_first_move(&mut self);

    /// Whichever is found soonest. Any solution that is as short as an iteration's bound saves that
    /// iteration, so `upper_bound` is asked for one before each, and the one before [looks
    /// ahead](look_ahead).
    fn any_solution(&mut self, upper_bound: &UpperBound) -> Searched<Option<Moves>>;

    /// How many are left.
    fn count(&mut self) -> Searched<u64> {
        let mut count = 0;
        while self.next_solution()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// The moves that begin one.
    fn first_moves(&mut self, metric: Metric) -> Searched<Vec<Moves>> {
        let mut moves = Vec::new();
        while let Some(solution) = self.next_solution()?
            && let Some(first) = metric.split(&solution).next()
        {
            moves.push(first.into());
            self.skip_first_move();
        }
        Ok(moves)
    }
}
