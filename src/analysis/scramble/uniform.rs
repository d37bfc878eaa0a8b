//! Uniform boards at given distances, where no table lists them.
//!
//! Candidates are drawn from a pool in which each wanted board has exactly one that is kept:
//!
//! | Pool | Kept if |
//! |---|---|
//! | [`Walks`] of the wanted lengths | The way back is the board's first optimal solution |
//! | All solvable boards | The distance is a wanted one |
//!
//! So either way all are equally likely, and the smaller pool wastes fewer searches. On 4x4 that is
//! the walks up to 38 moves.

use foldhash::HashMap;

use super::walks::Walks;
use crate::analysis::draw::Draw;
use crate::analysis::room::{list_for, reserve_entries};
use crate::analysis::supply::{Wanted, greatest_from_corner};
use crate::engine::ida::{LinearConflicts, Timeout};
use crate::puzzle::{Board, Moves, Order, Shape, Solution};
use crate::runtime::Task;
use crate::runtime::error::{Error, Result};
use crate::solver::Tablebase;

/// So many repeats in a row mean that hardly a board is left.
const REPEATS: u32 = 1000;
/// The fewest and the most candidates that a thread is given at a time.
const SHARE: (u64, u64) = (2, 64);

/// A board, and the walk's way back if it came from one.
type Candidate = (Board, Option<Moves>);
type Candidates<'a> = Box<dyn Iterator<Item = Option<Candidate>> + 'a>;

/// Whether a board is found in seconds. This rule, and no clock, chooses the default, so that a seed
/// keeps its boards.
///
/// Up to 16 cells any board is soon solved, so it is enough that no range starts where boards are
/// rare. With more cells, every candidate must be near enough to solve.
pub(super) fn is_quick(shape: Shape, wanted: &Wanted) -> bool {
    let last_start = wanted.ranges().last().map_or(0, |range| *range.start());
    match (greatest_from_corner(shape), shape.cells()) {
        _ if (shape.rows(), shape.cols()) == (4, 4) => last_start <= 68,
        (Some(greatest), _) => last_start <= greatest * 4 / 5,
        (None, ..=25) => wanted.farthest() <= 66,
        (None, _) => wanted.farthest() <= 50,
    }
}

/// No board is farther than `max`.
pub(super) fn boards_at(
    tablebase: &Tablebase,
    wanted: &Wanted,
    max: u32,
    draw: Draw,
) -> Result<Vec<Board>> {
    let (context, count, farthest) =
        (tablebase.context(), wanted.count, max.min(wanted.farthest()));
    let (mut boards, mut seen, mut repeats) = (list_for(count, context)?, HashMap::default(), 0);
    reserve_entries(&mut seen, count, context)?;
    let mut pool = pool(*tablebase.goal(), wanted, farthest, draw);
    let meter = context.meter(Task::Scrambling, count);
    // The caller's order must not change a seed's boards. One timeout is for finding one board.
    let with_new_timeout = || tablebase.for_one_question().with_order(Order::default());
    let mut judge = with_new_timeout();
    while let missing @ 1.. = count - boards.len() as u64 {
        let gave_up = Error::TooFewFound { found: count - missing, wanted: count };
        let size = context.thread_count() * missing.clamp(SHARE.0, SHARE.1) as usize;
        let Some(round) = take(&mut pool, size, &judge)? else { return Err(gave_up) };
        let mut verdicts = Vec::from_iter(round.iter().map(|_| Ok(false)));
        context.for_each(round.iter().zip(&mut verdicts), |((board, back), verdict)| {
            *verdict = match back {
                Some(_) => judge.solve(board).map(|first| first.map(Solution::into_moves) == *back),
                None => (judge.distance_within(board, farthest))
                    .map(|distance| distance.is_some_and(|distance| wanted.has(distance))),
            };
            Ok(())
        })?;
        // Taking them in order keeps the boards the same on any number of threads.
        for ((board, _), verdict) in round.iter().zip(verdicts) {
            match verdict {
                _ if boards.len() as u64 == count => break,
                Ok(true) if seen.insert(*board, ()).is_none() => {
                    boards.push(*board);
                    (judge, repeats) = (with_new_timeout(), 0);
                }
                Ok(true) if repeats < REPEATS => repeats += 1,
                Ok(false) => {}
                Ok(true) | Err(Error::GaveUp { .. }) => {
                    return Err(Error::TooFewFound { found: boards.len() as u64, wanted: count });
                }
                Err(error) => return Err(error),
            }
        }
        meter.advance(boards.len() as u64 + missing - count)?;
    }
    Ok(boards)
}

/// Endless candidates, with `None` for one that needs no search to be turned down.
fn pool(goal: Board, wanted: &Wanted, farthest: u32, mut draw: Draw) -> Candidates<'_> {
    let shape = goal.shape();
    // The blank's cell tells whether the distance is odd.
    let is_wanted = [0, 1].map(|odd| (odd..=farthest).step_by(2).any(|at| wanted.has(at)));
    let may_hold_blank = move |cell: usize| {
        wanted.allows_blank(cell, &goal) && is_wanted[shape.steps_between(cell, goal.blank()) % 2]
    };
    let cells = (0..shape.cells()).filter(|&cell| may_hold_blank(cell)).count();
    let boards = (3..shape.cells()).fold(cells as f64, |boards, tiles| boards * tiles as f64);
    if let Some(walks) = Walks::count(&goal, wanted, farthest, boards) {
        let walks = std::iter::repeat_with(move || walks.draw(&mut draw));
        return Box::new(walks.map(|(board, back)| Some((board, Some(back)))));
    }
    let estimate = LinearConflicts::new(&goal);
    Box::new(draw.shuffles(goal, wanted.blank_home).map(move |board| {
        let may_be_near = estimate.total(&board.homes(&goal)) <= farthest;
        (may_hold_blank(board.blank()) && may_be_near).then_some((board, None))
    }))
}

/// So many candidates, or `None` once the judge's time has run out. Drawing them counts, since far
/// from the usual distances it may be all that is ever done.
fn take(pool: &mut Candidates, size: usize, judge: &Tablebase) -> Result<Option<Vec<Candidate>>> {
    let stopwatch = judge.question.timeout.as_ref().map(Timeout::start);
    let mut round = Vec::new();
    while round.len() < size {
        judge.context().go_on()?;
        if stopwatch.as_ref().is_some_and(|stopwatch| stopwatch.has_run_out()) {
            return Ok(None);
        }
        round.extend(pool.next().flatten());
    }
    Ok(Some(round))
}
