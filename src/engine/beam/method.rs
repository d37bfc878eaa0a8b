//! Which attempts are made on a board, and how wide. The shortest is the answer.

use std::num::NonZeroUsize;

use super::Effort;
use super::attempt::Attempt;
use super::layers::Beam;
use super::pairs::Weights;
use super::peel::Remainder;
use super::target::target;
use crate::puzzle::{Board, Metric, Move, Moves, Variant};
use crate::runtime::{Context, Result, Task};

/// A beam's width at the default effort, times the sum of the board's sides. The time then grows
/// about as the cells do.
const WIDTH_BY_SIDES: u64 = 36_000;

/// Past this sum of the sides, a board has so many slides that their beam is narrower in proportion.
const FEW_SLIDES: u64 = 10;

/// A colouring that leaves this many hundredths of the Manhattan distance may gain less than luck.
const NEARLY_ALL: u64 = 85;

/// A solution that has been replayed, and ends at its first solved board. The start is solvable.
pub(crate) fn short_solution(
    variant: &Variant,
    start: &Board,
    effort: Effort,
    context: &Context,
) -> Result<Moves> {
    if variant.is_solved(start) {
        return Ok(Moves::default());
    }
    let width = width(variant, effort, context)?;
    let manhattan = |end: &Board| Remainder::new(start, end).manhattan();
    let has_colours = variant.has_colours();
    // Each end, and whether the way there is sought by colours.
    let mut ends = vec![(target(variant, start), has_colours)];
    if has_colours
        && start.can_reach(&variant.goal)
        && 100 * manhattan(&ends[0].0) >= NEARLY_ALL * manhattan(&variant.goal)
    {
        ends.push((variant.goal, false));
    }
    let meter = context.meter(Task::Shortening, ends.iter().map(|end| 2 * manhattan(&end.0)).sum());
    let threads = NonZeroUsize::new(context.thread_count().div_ceil(2));
    let half = Context { threads, ..context.clone() };
    let mut paths = vec![[Vec::new(), Vec::new()]; ends.len()];
    for ((end, by_colours), paths) in ends.iter().zip(&mut paths) {
        // The better of two beams, one from each end, beats one that is twice as wide.
        context.for_each([true, false].into_iter().zip(paths), |(is_forward, path)| {
            let mut attempt = Attempt {
                metric: variant.metric,
                width,
                weights: Weights::learned(),
                context: &half,
                meter: &meter,
                nearest: manhattan(end),
            };
            *path = match (is_forward, by_colours) {
                (true, true) => attempt.solve_by_colours(variant, start)?,
                (true, false) => attempt.solve(Remainder::new(start, end), Vec::new())?,
                (false, _) => {
                    let back = attempt.solve(Remainder::new(end, start), Vec::new())?;
                    back.into_iter().rev().map(Move::opposite).collect()
                }
            };
            let solved_at = start.path(path).position(|board| variant.is_solved(&board));
            path.truncate(solved_at.unwrap_or_else(|| panic!("the moves must solve {start}")));
            Ok(())
        })?;
    }
    let shortest = paths.iter().flatten().min_by_key(|path| variant.metric.length(path));
    Ok(shortest.into_iter().flatten().copied().collect())
}

/// The effort's width, or the most that the budget has room for. The machine has no say in it.
fn width(variant: &Variant, effort: Effort, context: &Context) -> Result<usize> {
    let shape = variant.goal.shape();
    let sides = (shape.rows() + shape.cols()) as u64;
    let wanted = effort.scale(match variant.metric {
        Metric::Single => WIDTH_BY_SIDES / sides,
        Metric::Multi => WIDTH_BY_SIDES / sides * FEW_SLIDES / sides.max(FEW_SLIDES),
    });
    let bytes = 2 * Beam::bytes_per_board(shape, variant.metric);
    let width = context.memory_budget.map_or(wanted, |budget| wanted.min(budget / bytes)).max(1);
    context.ensure_memory(width * bytes)?;
    Ok(width as usize)
}
