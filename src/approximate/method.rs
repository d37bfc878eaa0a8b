//! The beam and the peeling in turn, until the board is solved.

use super::Effort;
use super::beam::Beam;
use super::peel::Remainder;
use super::score::Score;
use super::terms::Weights;
use crate::error::Result;
use crate::puzzle::{Board, Move, Moves, Shape};
use crate::work::{Context, Task};

/// A solution that has been replayed. The start can reach the goal.
pub(crate) fn short_solution(
    start: &Board,
    goal: &Board,
    effort: Effort,
    context: &Context,
) -> Result<Moves> {
    let width = effort.scale(default_width(goal.shape())) as usize;
    let moves = solve(Remainder::new(start, goal), width, Weights::learned(), context)?;
    assert_eq!(start.apply(&moves), Some(*goal), "the moves must solve {start}");
    Ok(moves.into_iter().collect())
}

/// Solutions grow with the cells times the sides, so larger boards get narrower beams.
fn default_width(shape: Shape) -> u64 {
    let depth = shape.cells() * (shape.rows() + shape.cols()) / 2;
    (2_500_000 / depth as u64).clamp(3_000, 20_000)
}

pub(super) fn solve(
    mut left: Remainder,
    width: usize,
    weights: &Weights,
    context: &Context,
) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    // Progress is the fall in Manhattan distance, which is about steady.
    let mut nearest = left.manhattan(left.homes());
    let meter = context.meter(Task::Shortening, nearest);
    while !left.is_solved() {
        let score = Score::new(left.shape(), left.blank_home(), weights);
        let mut beam = Beam::new(&score, &left, width, context)?;
        while beam.advance()? {
            let now =
                beam.states().next().map_or(nearest, |state| left.manhattan(state).min(nearest));
            meter.advance(nearest - now)?;
            nearest = now;
        }
        beam.best_moves().into_iter().for_each(|step| left.slide(step, &mut moves));
        left.peel(&mut moves, context)?;
    }
    meter.advance(nearest)?;
    Ok(moves)
}
