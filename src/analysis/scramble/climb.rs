//! Boards at exact distances, found quickly but not uniformly.
//!
//! A random walk climbs away from the goal, and a search measures each stretch. Only the seed,
//! Manhattan distances and true distances steer it, so a better search can never change the boards.

use foldhash::HashMap;

use crate::analysis::draw::Draw;
use crate::analysis::room::{list_for, reserve_entries};
use crate::analysis::supply::Wanted;
use crate::engine::ida::LinearConflicts;
use crate::puzzle::{Board, Metric, Order};
use crate::runtime::error::{Error, Result};
use crate::runtime::{Event, Task};
use crate::solver::Tablebase;

/// The stretches that may gain nothing before a climb starts again from the goal.
const PATIENCE: u64 = 64;
/// The climbs in a row that may end short, or on a board that was drawn already.
const ATTEMPTS: u64 = 1000;
/// Far boards take long to measure. So a wide range is used only up to the metric's easy distance,
/// or up to the least span beyond its start.
const EASY_DISTANCE: u32 = 50;
const EASY_SLIDES: u32 = 30;
const LEAST_SPAN: u32 = 10;

/// No board is farther than `max`.
pub(super) fn boards_at(
    tablebase: &Tablebase,
    wanted: &Wanted,
    max: u32,
    mut draw: Draw,
) -> Result<Vec<Board>> {
    let (goal, context, count) = (tablebase.goal(), tablebase.context(), wanted.count);
    let (mut boards, mut seen) = (list_for(count, context)?, HashMap::default());
    reserve_entries(&mut seen, count, context)?;
    let mut targets = Vec::new();
    for range in wanted.ranges() {
        let (least, most) = (*range.start(), *range.end());
        let easy = if tablebase.metric() == Metric::Single { EASY_DISTANCE } else { EASY_SLIDES };
        let used = easy.max(least + LEAST_SPAN);
        if used < most.min(max) {
            context.report(Event::RangeCut { least, most, used })?;
        }
        targets.extend((least..=used.min(most).min(max)).filter(|&at| wanted.has(at)));
    }
    let meter = context.meter(Task::Scrambling, count);
    for found in 0..count {
        let mut climber = Climber::new(tablebase, &mut draw);
        let mut attempts = 0..ATTEMPTS * wanted.rarity(goal);
        let board = loop {
            let target = targets[climber.draw.below(targets.len() as u64) as usize];
            match attempts.next().map(|_| climber.climb(target)) {
                Some(Ok((board, distance)))
                    if wanted.has(distance)
                        && wanted.allows_blank(board.blank(), goal)
                        && seen.insert(board, ()).is_none() =>
                {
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
        let goal = self.tablebase.goal();
        let solved =
            self.tablebase.variant().map_or(*goal, |variant| self.draw.alike(variant, goal));
        let (mut board, mut distance, mut stalls) = (solved, 0, 0);
        while distance < target && stalls < PATIENCE {
            if (self.tablebase.question.timeout.as_ref())
                .is_some_and(|timeout| timeout.left().is_zero())
            {
                return Err(Error::gave_up(distance));
            }
            // From a local peak, the way on leads down first.
            let detour = 2 * self.draw.below(stalls.min(8) + 1) as u32;
            let next = self.walk(board, target - distance + detour);
            let next_distance = self.tablebase.distance_within(&next, u32::MAX)?.unwrap_or(0);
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
            let moves = self.tablebase.metric().moves_from(&board, Order::default());
            let neighbours = moves.map(|(_, next)| next);
            let onward: Vec<Board> = neighbours.filter(|&next| Some(next) != previous).collect();
            let tries = [(); 3].map(|()| onward[self.draw.below(onward.len() as u64) as usize]);
            let manhattan = |next: &Board| match self.tablebase.variant() {
                Some(variant) => variant.manhattan(next),
                None => self.estimate.manhattan(&next.homes(self.tablebase.goal())),
            };
            previous = Some(board);
            board = tries.into_iter().max_by_key(manhattan).unwrap_or(board);
        }
        board
    }
}
