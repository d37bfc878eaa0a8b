//! The distances along an answer, from as few searches as will tell them.

use std::borrow::Cow;
use std::time::Duration;

use foldhash::HashMap;

use super::grade::{Grade, Mistake};
use super::replay::Replay;
use crate::puzzle::{Board, Move};
use crate::runtime::error::{Error, Result};
use crate::solver::Tablebase;

/// Mistakes are listed a stretch of so many moves at a time, so that the time stays linear.
const STRETCH: usize = 256;
/// The most searches that a list of mistakes is worth. A timeout would not count their set-up.
const MAX_SEARCHES: usize = 20_000;

/// What could be learnt of a distance.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Exactly(u32),
    AtLeast(u32),
    Unknown,
}

impl Reach {
    pub fn record(self, grade: &mut Grade) {
        (grade.distance, grade.lower_bound) = match self {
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

/// The mistakes so far, and the distances that were searched for, since an answer may loop.
#[derive(Default)]
struct Listing {
    mistakes: Vec<usize>,
    idle_moves: Vec<usize>,
    searched: HashMap<Board, u32>,
}

/// Measures one answer to a solvable board. All its searches share one timeout.
pub(super) struct Measurer<'a> {
    tablebase: Cow<'a, Tablebase>,
    replay: &'a Replay,
}

impl<'a> Measurer<'a> {
    /// It takes no more than `time`, nor than the tablebase's own timeout.
    pub fn new(tablebase: &'a Tablebase, time: Option<Duration>, replay: &'a Replay) -> Self {
        let tablebase = match time {
            // A look-up takes no time, and a clone would cost as much as the grade.
            _ if tablebase.is_look_up() => Cow::Borrowed(tablebase),
            Some(time) => Cow::Owned(tablebase.within(time)),
            None => Cow::Owned(tablebase.for_one_question()),
        };
        Self { tablebase, replay }
    }

    /// A board's distance, unless time or a table is wanting.
    pub fn if_cheap(&self, board: &Board) -> Result<Reach> {
        match self.tablebase.distance_within(board, u32::MAX) {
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
        grade.first_mistake = Some(Mistake::after(good, replay));
        let most = left + (legal - good) as u32;
        let Some(remaining) = optional(self.distance_at_most(&replay.end, most))? else {
            return Ok(());
        };
        grade.remaining = Some(remaining);
        let from = Point { moves: good, board: replay.board_after(good), distance: left };
        let to = Point { moves: legal, board: replay.end, distance: remaining };
        if let Some(listing) = optional(self.list(from, to))? {
            (grade.mistakes, grade.idle_moves) = (Some(listing.mistakes), listing.idle_moves);
        }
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

    fn list(&self, mut from: Point, end: Point) -> Result<Listing> {
        let mut moves = self.replay.metric.split(&self.replay.moves).skip(from.moves);
        let mut listing = Listing::default();
        while from.moves < end.moves {
            let stretch: Vec<&[Move]> = moves.by_ref().take(STRETCH).collect();
            let is_last = from.moves + stretch.len() == end.moves;
            let to = if is_last { end } else { self.point(from, &stretch, end, &mut listing)? };
            self.list_between(from, &stretch, to, &mut listing)?;
            from = to;
        }
        Ok(listing)
    }

    /// A move changes the distance by 1 at most, so a stretch that gains or loses its whole length
    /// needs no look inside.
    fn list_between(
        &self,
        from: Point,
        moves: &[&[Move]],
        to: Point,
        listing: &mut Listing,
    ) -> Result<()> {
        if moves.len() == 1 || from.distance.abs_diff(to.distance) as usize >= moves.len() {
            let numbers = from.moves + 1..=to.moves;
            listing.mistakes.extend(numbers.filter(|_| to.distance >= from.distance));
            listing.idle_moves.extend((to.distance == from.distance).then_some(to.moves));
            return Ok(());
        }
        let (early, late) = moves.split_at(moves.len() / 2);
        let middle = self.point(from, early, to, listing)?;
        self.list_between(from, early, middle, listing)?;
        self.list_between(middle, late, to, listing)
    }

    /// The point that the `moves` lead to, on the way to a `later` one.
    fn point(
        &self,
        from: Point,
        moves: &[&[Move]],
        later: Point,
        listing: &mut Listing,
    ) -> Result<Point> {
        self.tablebase.context().go_on()?;
        let mut board = from.board;
        moves.iter().copied().flatten().for_each(|&step| _ = board.play(step));
        let moves = from.moves + moves.len();
        let by_way_of = |end: Point| end.distance + end.moves.abs_diff(moves) as u32;
        let measure = || self.distance_at_most(&board, by_way_of(from).min(by_way_of(later)));
        let distance = match listing.searched.get(&board) {
            Some(&distance) => distance,
            None if self.tablebase.is_look_up() => measure()?,
            None if listing.searched.len() == MAX_SEARCHES => {
                return Err(Error::gave_up(0));
            }
            None => *listing.searched.entry(board).or_insert(measure()?),
        };
        Ok(Point { moves, board, distance })
    }

    /// Knowing a solution saves a search its longest iteration. In the standard puzzle, all of a
    /// board's solutions have one parity.
    fn distance_at_most(&self, board: &Board, length: u32) -> Result<u32> {
        let gap = if self.tablebase.variant().is_none() { 2 } else { 1 };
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
