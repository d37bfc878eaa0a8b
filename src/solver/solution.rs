//! The one record of a solution.

use crate::puzzle::{Board, Metric, Move, Moves, Notation};

/// Moves that solve a board, their length, and what is proved about it.
///
/// ```
/// use tilebase::{Board, Solver};
///
/// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
/// let solution = Solver::in_memory().goal(&"123456780".parse()?).solution(&board)?.unwrap();
/// assert_eq!((solution.length(), solution.is_optimal()), (2, true));
/// assert_eq!(solution.tiles(&board).collect::<Vec<_>>(), [7, 8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    moves: Moves,
    metric: Metric,
    length: u32,
    lower_bound: u32,
}

/// A solution that may not be the shortest, from
/// [`Tablebase::approximate`](crate::Tablebase::approximate).
pub type Approximation = Solution;

impl Solution {
    /// Without a `lower_bound`, the moves are optimal.
    #[doc(hidden)]
    #[inline]
    pub fn new(moves: Moves, metric: Metric, lower_bound: Option<u32>) -> Self {
        let length = metric.length(&moves);
        Self { moves, metric, length, lower_bound: lower_bound.unwrap_or(length) }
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
        crate::render::phrase::written_in(self.metric, notation, start, &self.moves)
    }

    /// Each whole move.
    #[doc(hidden)]
    pub fn each_move(&self) -> impl Iterator<Item = &[Move]> {
        self.metric.split(&self.moves)
    }

    /// Trades its moves for these.
    #[inline]
    pub(crate) fn with_optimal(&mut self, moves: &mut Moves) -> &Self {
        self.length = self.metric.length(moves);
        self.lower_bound = self.length;
        std::mem::swap(&mut self.moves, moves);
        self
    }

    #[inline]
    pub(crate) fn into_moves(self) -> Moves {
        self.moves
    }
}
