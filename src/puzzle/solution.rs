//! The one record of a solution.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use super::{Board, Metric, Move, Moves, Notation};

/// Moves that solve a board, their length, and what is proved about it. It prints as the blank's
/// steps, such as `LURD`.
///
/// ```
/// use tilebase::{Board, Solver};
///
/// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
/// let solution = Solver::in_memory().goal(&"123456780".parse()?).solve(&board)?.unwrap();
/// assert_eq!((solution.length(), solution.is_optimal()), (2, true));
/// assert_eq!(solution.tiles(&board).collect::<Vec<_>>(), [7, 8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    moves: Moves,
    metric: Metric,
    length: u32,
    lower_bound: u32,
    nodes: u64,
    search_time: Duration,
}

impl Solution {
    /// Moves of which it is proved that no solution is shorter than `lower_bound`.
    #[inline]
    pub fn bounded(moves: Moves, metric: Metric, lower_bound: u32) -> Self {
        let length = metric.length(&moves);
        Self { moves, metric, length, lower_bound, nodes: 0, search_time: Duration::ZERO }
    }

    #[inline(always)]
    pub(crate) fn optimal(moves: Moves, metric: Metric) -> Self {
        let length = metric.length(&moves);
        Self { moves, metric, length, lower_bound: length, nodes: 0, search_time: Duration::ZERO }
    }

    /// The same solution, as one that took so much searching.
    #[must_use]
    pub fn with_work(self, nodes: u64, search_time: Duration) -> Self {
        Self { nodes, search_time, ..self }
    }

    /// The nodes that the exact search expanded for it: 0 if it was looked up.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long that search took, without the building of tables.
    pub fn search_time(&self) -> Duration {
        self.search_time
    }

    /// The blank's steps, one for each tile that slides.
    #[inline]
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// How many moves there are, in the metric.
    #[inline]
    pub fn length(&self) -> u32 {
        self.length
    }

    /// It is proved that no solution is shorter than this.
    #[inline]
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Whether the moves are proved to be optimal. They may be so without the proof.
    #[inline]
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }

    /// The `start`, and the board after each move.
    pub fn boards(&self, start: &Board) -> impl Iterator<Item = Board> + use<'_> {
        self.metric.boards(start, &self.moves)
    }

    /// The tile that each move slides, or the farthest of those that it does.
    pub fn tiles(&self, start: &Board) -> impl Iterator<Item = u8> + use<'_> {
        self.metric.tiles(start, &self.moves)
    }

    /// The moves as text.
    pub fn written(&self, notation: Notation, start: &Board) -> String {
        notation.written(self.metric, start, &self.moves)
    }

    /// Each whole move.
    pub fn each_move(&self) -> impl Iterator<Item = &[Move]> {
        self.metric.split(&self.moves)
    }

    /// Makes this an optimal solution of the standard puzzle, in place.
    #[inline(always)]
    pub(crate) fn set_optimal(&mut self, moves: Moves) {
        (self.length, self.lower_bound) = (moves.len() as u32, moves.len() as u32);
        self.moves = moves;
    }

    #[inline]
    pub(crate) fn into_moves(self) -> Moves {
        self.moves
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.fmt(f)
    }
}

/// How much searching it took is no part of a solution.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        (&self.moves, self.metric, self.lower_bound)
            == (&other.moves, other.metric, other.lower_bound)
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moves.hash(state);
    }
}
