//! A search of a fixed size, whose outcome is the same on every machine.

use std::num::NonZeroUsize;

use super::{Limits, Request, Stop, Until};
use crate::error::Result;
use crate::puzzle::{Board, Moves, Order};
use crate::work::Context;

/// What a brief search has proved.
pub(crate) enum Proved {
    /// The first optimal solution.
    Solution(Moves),
    /// No solution is shorter.
    LowerBound(u32),
}

/// Expands about so many `boards`, on the calling thread and with no table, file or clock. The
/// start can reach the goal.
pub(crate) fn search_briefly(
    (start, goal): (&Board, &Board),
    order: Order,
    boards: u64,
    context: &Context,
) -> Result<Proved> {
    let limits = Limits { until: Until::SpentHere(boards), ..Limits::default() };
    let context = Context { threads: Some(NonZeroUsize::MIN), ..context.clone() };
    let (start, goal) = (*start, *goal);
    let request = Request { start, goal, order, pruner: None, lower_bound: 0, limits, context };
    match request.without_tables()?.next_solution() {
        Ok(solution) => Ok(Proved::Solution(solution.unwrap_or_default())),
        Err(Stop::Due { lower_bound }) => Ok(Proved::LowerBound(lower_bound)),
        Err(Stop::Failed(cause)) => Err(cause),
    }
}
