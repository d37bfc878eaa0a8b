//! The beam and the peeling in turn, from each end, until the board is solved.

use std::num::NonZeroUsize;

use super::Effort;
use super::beam::Beam;
use super::pairs::Weights;
use super::peel::Remainder;
use super::score::Score;
use crate::error::Result;
use crate::puzzle::{Board, Move, Moves};
use crate::work::{Context, Meter, Task};

/// A beam's width at the default effort, times the sum of the board's sides. The time then grows
/// about as the cells do.
const WIDTH_BY_SIDES: u64 = 36_000;

/// A solution that has been replayed. The start can reach the goal.
pub(crate) fn short_solution(
    start: &Board,
    goal: &Board,
    effort: Effort,
    context: &Context,
) -> Result<Moves> {
    let shape = goal.shape();
    let width = effort.scale(WIDTH_BY_SIDES / (shape.rows() + shape.cols()) as u64) as usize;
    context.ensure_memory(2 * Beam::bytes(shape, width))?;
    // The better of two beams, one from each end, beats one that is twice as wide.
    let ends = [Remainder::new(start, goal), Remainder::new(goal, start)];
    let meter = context.meter(Task::Shortening, ends.iter().map(Remainder::manhattan).sum());
    let threads = NonZeroUsize::new(context.thread_count().div_ceil(2));
    let half = Context { threads, ..context.clone() };
    let mut paths = [Vec::new(), Vec::new()];
    context.for_each(ends.into_iter().zip(&mut paths), |(end, path)| {
        *path = solve(end, width, Weights::learned(), &meter, &half)?;
        Ok(())
    })?;
    let moves: Moves = match paths {
        [there, back] if there.len() <= back.len() => there.into_iter().collect(),
        [_, back] => back.into_iter().rev().map(Move::opposite).collect(),
    };
    assert_eq!(start.apply(&moves), Some(*goal), "the moves must solve {start}");
    Ok(moves)
}

/// Every round leaves a smaller board, so this ends whatever the beam does. The meter advances by
/// the fall in Manhattan distance, which is about steady.
pub(super) fn solve(
    mut left: Remainder,
    width: usize,
    weights: &Weights,
    meter: &Meter,
    context: &Context,
) -> Result<Vec<Move>> {
    let (mut moves, mut nearest) = (Vec::new(), left.manhattan());
    while !left.is_solved() {
        let score = Score::new(left.shape(), left.blank_home(), weights);
        let mut beam = Beam::new(&score, left.homes(), width, context);
        while beam.advance()? {
            let now = beam.boards().take(1).map(|(state, _)| left.manhattan_of(state));
            let now = now.fold(nearest, u64::min);
            meter.advance(nearest - now)?;
            nearest = now;
        }
        // With only stray tiles left, a beam that stalls has just taken the blank away from them.
        if beam.has_arrived() || left.manhattan() > left.shape().cells() as u64 {
            beam.best_moves().into_iter().for_each(|step| left.slide(step, &mut moves));
        }
        let stalled_at = moves.len();
        while moves.len() == stalled_at && !left.is_solved() {
            left.peel(&mut moves, context)?;
        }
    }
    meter.advance(nearest)?;
    Ok(moves)
}
