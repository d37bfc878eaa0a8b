//! The distances along an answer, from as few searches as will tell them.

use std::time::Duration;

use super::grade::Grade;
use super::replay::Replay;
use crate::puzzle::Board;
use crate::runtime::error::{Error, Result};
use crate::solver::Tablebase;

/// What could be learnt of a distance.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Exactly(u32),
    AtLeast(u32),
    Unknown,
}

impl Grade {
    pub(super) fn record(&mut self, reach: Reach) {
        (self.distance, self.lower_bound) = match reach {
            Reach::Exactly(distance) => (Some(distance), Some(distance)),
            Reach::AtLeast(bound) => (None, Some(bound)),
            Reach::Unknown => (None, None),
        };
    }
}

/// A place in the answer: after so many moves, on this board, so far from the goal.
#[derive(Clone, Copy)]
struct Point {
    moves: usize,
    board: Board,
    distance: u32,
}

/// Measures one answer to a solvable board. All its searches share one timeout.
pub(super) struct Measurer<'a> {
    tablebase: Tablebase,
    replay: &'a Replay,
}

impl<'a> Measurer<'a> {
    /// It takes no more than `time`, nor than the tablebase's own timeout.
    pub fn new(tablebase: &Tablebase, time: Option<Duration>, replay: &'a Replay) -> Self {
        let left = tablebase.question.timeout.as_ref().map(|timeout| timeout.left());
        let tablebase = match time.filter(|&time| left.is_none_or(|left| time < left)) {
            Some(time) => tablebase.clone().with_total_timeout(time),
            None => tablebase.for_one_question(),
        };
        Self { tablebase, replay }
    }

    /// A board's distance, unless time or a table is wanting.
    pub fn if_cheap(&self, board: &Board) -> Result<Reach> {
        match self.tablebase.distance(board) {
            Err(Error::GaveUp { lower_bound, .. }) => Ok(Reach::AtLeast(lower_bound)),
            distance => Ok(optional(distance)?.flatten().map_or(Reach::Unknown, Reach::Exactly)),
        }
    }

    /// The distance of a board that has a solution of this `length`, unless time is wanting.
    pub fn given_solution(&self, board: &Board, length: u32) -> Result<Reach> {
        match self.distance_at_most(board, length) {
            Err(Error::GaveUp { lower_bound, .. }) => Ok(Reach::AtLeast(lower_bound)),
            distance => distance.map(Reach::Exactly),
        }
    }

    /// Fills in the first mistake, what remains and all the mistakes, as far as time allows.
    pub fn find_mistakes(&self, grade: &mut Grade) -> Result<()> {
        let (replay, legal) = (self.replay, self.replay.legal);
        let Some(distance) = grade.distance else { return Ok(()) };
        let Some(good) = optional(self.good_moves(distance))? else { return Ok(()) };
        let left = distance - good as u32;
        if good == legal {
            (grade.remaining, grade.mistakes) = (Some(left), Some(Vec::new()));
            return Ok(());
        }
        grade.first_mistake = Some(replay.mistake_after(good));
        let most = left + (legal - good) as u32;
        let Some(remaining) = optional(self.distance_at_most(&replay.end, most))? else {
            return Ok(());
        };
        grade.remaining = Some(remaining);
        let from = Point { moves: good, board: replay.board_after(good), distance: left };
        let to = Point { moves: legal, board: replay.end, distance: remaining };
        let (mut mistakes, idle) = (Vec::new(), &mut grade.idle_moves);
        let listed = optional(self.list_between(from, to, &mut mistakes, idle))?;
        grade.mistakes = listed.map(|()| mistakes);
        Ok(())
    }

    /// How many of the moves lead straight toward the goal.
    fn good_moves(&self, distance: u32) -> Result<usize> {
        let legal = self.replay.legal;
        if legal == distance as usize && self.tablebase.is_solved(&self.replay.end) {
            return Ok(legal);
        }
        // Once a path has strayed it stays behind, so bisection finds the place in a few searches.
        let (mut good, mut bad) = (0, legal.min(distance as usize) + 1);
        let mut tried = bad - 1;
        while good + 1 < bad {
            let board = self.replay.board_after(tried);
            match self.tablebase.distance_within(&board, distance - tried as u32)? {
                Some(_) => good = tried,
                None => bad = tried,
            }
            tried = good.midpoint(bad);
        }
        Ok(good)
    }

    /// A move changes the distance by 1 at most, so a stretch that gains or loses its whole length needs
    /// no look inside.
    fn list_between(
        &self,
        from: Point,
        to: Point,
        mistakes: &mut Vec<usize>,
        idle: &mut Vec<usize>,
    ) -> Result<()> {
        let span = to.moves - from.moves;
        if span == 1 || from.distance.abs_diff(to.distance) as usize >= span {
            mistakes.extend((from.moves + 1..=to.moves).filter(|_| to.distance >= from.distance));
            idle.extend((to.distance == from.distance).then_some(to.moves));
            return Ok(());
        }
        self.tablebase.context().go_on()?;
        let moves = from.moves + span / 2;
        let steps = self.replay.steps_in(from.moves)..self.replay.steps_in(moves);
        let board = from.board.apply(&self.replay.moves[steps]).expect("the moves are legal");
        let by_way_of = |end: Point| end.distance + end.moves.abs_diff(moves) as u32;
        let distance = self.distance_at_most(&board, by_way_of(from).min(by_way_of(to)))?;
        let middle = Point { moves, board, distance };
        self.list_between(from, middle, mistakes, idle)?;
        self.list_between(middle, to, mistakes, idle)
    }

    /// Knowing a solution saves a search its longest pass. Under the plain rules, all of a board's
    /// solutions have one parity.
    fn distance_at_most(&self, board: &Board, length: u32) -> Result<u32> {
        let gap = if self.tablebase.game().is_none() { 2 } else { 1 };
        let Some(shorter) = length.checked_sub(gap) else { return Ok(length) };
        Ok(self.tablebase.distance_within(board, shorter)?.unwrap_or(length))
    }
}

/// A figure that the verdict can do without. Damage is still an error.
fn optional<T>(figure: Result<T>) -> Result<Option<T>> {
    match figure {
        Err(Error::GaveUp { .. } | Error::Missing { .. } | Error::NoMemory { .. }) => Ok(None),
        figure => figure.map(Some),
    }
}
