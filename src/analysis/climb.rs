//! Boards at exact distances, where no table lists them.
//!
//! Near the goal, every board is listed and the draw is uniform. Farther out, a random walk climbs
//! away from the goal, and a search measures each stretch. Only the seed, Manhattan distances and
//! true distances steer it, so a better search can never change the boards.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::draw::Draw;
use super::supply::Wanted;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move};
use crate::search::LinearConflicts;
use crate::solver::Tablebase;
use crate::work::{Context, Task};

/// The stretches that may gain nothing before a climb starts again from the goal.
const PATIENCE: u64 = 64;
/// The climbs in a row that may end short, or on a board that was drawn already.
const ATTEMPTS: usize = 1000;
/// Far boards take long to measure. So a wide range is used only up to the first of these, or up to
/// the second beyond its start.
const EASY_DISTANCE: u32 = 50;
const LEAST_SPAN: u32 = 10;
/// The memory of a board that is in a growing set and in a growing list.
pub(super) const BYTES_PER_BOARD: u64 = 5 * size_of::<Board>() as u64;

pub(super) fn boards_at(
    tablebase: &Tablebase,
    wanted: &Wanted,
    draw: &mut Draw,
) -> Result<Vec<Board>> {
    let (goal, context, count) = (tablebase.goal(), tablebase.context(), wanted.count);
    let max = distance_limit(goal);
    wanted.ensure_possible(max)?;
    // Past this many boards, the layers are so much larger than `count` that repeats are rare.
    let listed = count.saturating_mul(8).clamp(50_000, 2_000_000) as usize;
    if let Some(boards) = list(goal, wanted, listed, context)? {
        let total = boards.len() as u64;
        let drawn = draw.distinct(wanted.count_from(total)?, total, context)?;
        return Ok(drawn.into_iter().map(|at| boards[at as usize]).collect());
    }
    context.ensure_memory(count.saturating_mul(BYTES_PER_BOARD))?;
    let meter = context.meter(Task::Scrambling, count);
    let within_reach = |range: &RangeInclusive<u32>| {
        let (least, most) = (*range.start(), *range.end());
        least..=EASY_DISTANCE.max(least + LEAST_SPAN).min(max).min(most)
    };
    let targets: Vec<u32> = wanted.ranges().iter().flat_map(within_reach).collect();
    let (mut boards, mut seen) = (Vec::new(), HashSet::new());
    for found in 0..count {
        let (mut climber, mut attempts) = (Climber::new(tablebase, draw), 0..ATTEMPTS);
        let board = loop {
            let target = targets[climber.draw.below(targets.len() as u64) as usize];
            match attempts.next().map(|_| climber.climb(target)) {
                Some(Ok((board, distance))) if wanted.has(distance) && seen.insert(board) => {
                    break board;
                }
                Some(Ok(_)) => {}
                None | Some(Err(Error::GaveUp { .. })) => {
                    return Err(Error::TooFewFound { found, wanted: count });
                }
                Some(Err(error)) => return Err(error),
            }
        };
        boards.push(board);
        meter.advance(1)?;
    }
    Ok(boards)
}

/// No board is farther than this from `goal`.
fn distance_limit(goal: &Board) -> u32 {
    let shape = goal.shape();
    let (rows, cols) = (shape.rows(), shape.cols());
    // The published greatest distances from a goal with the blank in a corner.
    let from_corner = match (rows.min(cols), rows.max(cols)) {
        (2, 6) => 80,
        (3, 4) => 53,
        (2, 7) => 108,
        (2, 8) => 140,
        (3, 5) => 84,
        (4, 4) => 80,
        // Placing one tile at a time takes under six moves for each cell that it travels.
        _ => return (6 * shape.cells() * (rows + cols)) as u32,
    };
    let (row, col) = shape.locate(goal.blank());
    from_corner + (row.min(rows - 1 - row) + col.min(cols - 1 - col)) as u32
}

/// Every board at the `wanted` distances, unless that means passing more than `limit` boards.
fn list(
    goal: &Board,
    wanted: &Wanted,
    limit: usize,
    context: &Context,
) -> Result<Option<Vec<Board>>> {
    let (mut seen, mut layer, mut boards) = (HashSet::from([*goal]), vec![*goal], Vec::new());
    for distance in 0..wanted.farthest() {
        if layer.is_empty() {
            break;
        }
        context.go_on()?;
        let soon_seen = limit.min(seen.len() + 3 * layer.len());
        context.ensure_memory(soon_seen as u64 * BYTES_PER_BOARD)?;
        if wanted.has(distance) {
            boards.extend(&layer);
        }
        let neighbours = layer.iter().flat_map(|board| Move::ALL.map(|step| board.slide(step)));
        layer =
            neighbours.flatten().filter(|&next| seen.len() <= limit && seen.insert(next)).collect();
        if seen.len() > limit {
            return Ok(None);
        }
    }
    boards.extend(layer);
    Ok(Some(boards))
}

struct Climber<'a> {
    /// Its timeout is for all the searches for one board.
    tablebase: Tablebase,
    draw: &'a mut Draw,
    estimate: LinearConflicts,
}

impl<'a> Climber<'a> {
    fn new(tablebase: &Tablebase, draw: &'a mut Draw) -> Self {
        Self {
            tablebase: tablebase.for_one_question(),
            draw,
            estimate: LinearConflicts::new(tablebase.goal()),
        }
    }

    /// A board and its distance: `target`, or less if the climb got stuck.
    fn climb(&mut self, target: u32) -> Result<(Board, u32)> {
        let (mut board, mut distance, mut stalls) = (*self.tablebase.goal(), 0, 0);
        while distance < target && stalls < PATIENCE {
            if (self.tablebase.question.timeout.as_ref())
                .is_some_and(|timeout| timeout.left().is_zero())
            {
                return Err(Error::gave_up(distance));
            }
            // From a local peak, the way on leads down first.
            let detour = 2 * self.draw.below(stalls.min(8) + 1) as u32;
            let next = self.walk(board, target - distance + detour);
            let next_distance = self.tablebase.distance(&next)?.unwrap_or(0);
            stalls += 1;
            if (distance..=target).contains(&next_distance) {
                stalls *= u64::from(next_distance == distance);
                (board, distance) = (next, next_distance);
            }
        }
        Ok((board, distance))
    }

    /// Never undoes its last move, and of three random ones takes the one that looks farthest.
    fn walk(&mut self, mut board: Board, steps: u32) -> Board {
        let mut previous = None;
        for _ in 0..steps {
            let neighbours = Move::ALL.into_iter().filter_map(|step| board.slide(step));
            let onward: Vec<Board> = neighbours.filter(|&next| Some(next) != previous).collect();
            let tries = [(); 3].map(|()| onward[self.draw.below(onward.len() as u64) as usize]);
            let manhattan =
                |next: &Board| self.estimate.manhattan(&next.homes(self.tablebase.goal()));
            previous = Some(board);
            board = tries.into_iter().max_by_key(manhattan).unwrap_or(board);
        }
        board
    }
}
