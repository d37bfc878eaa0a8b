//! What counts as one move.

use std::fmt;

use super::{Board, Move, Moves, Order};

/// What counts as one move. Either way, [`Moves`] has a [`Move`] for each tile that slides.
///
/// It prints and parses as `single` or `multi`, and also parses from `stm` and `mtm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Sliding one tile.
    #[default]
    Single,
    /// Sliding any number of tiles of one row or column.
    Multi,
}

impl Metric {
    /// What one of its moves is called in words: a `move`, or a `slide` of any number of tiles.
    pub fn unit(self) -> &'static str {
        if self == Self::Multi { "slide" } else { "move" }
    }

    /// Each whole move of `steps`.
    ///
    /// ```
    /// use tilebase::{Metric, Moves};
    ///
    /// let steps: Moves = "RRU".parse()?;
    /// assert_eq!(Metric::Single.split(&steps).count(), 3);
    /// assert_eq!(Metric::Multi.split(&steps).count(), 2);
    /// # Ok::<(), tilebase::ParseError>(())
    /// ```
    pub fn split(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |one, next| self == Self::Multi && one == next)
    }

    /// How many moves `steps` are.
    #[inline]
    pub(crate) fn length(self, steps: &[Move]) -> u32 {
        match self {
            Self::Single => steps.len() as u32,
            Self::Multi => self.split(steps).count() as u32,
        }
    }

    /// The `start` and the board after each move, up to any that would leave the board.
    pub(crate) fn boards<'a>(
        self,
        start: &Board,
        steps: &'a [Move],
    ) -> impl Iterator<Item = Board> + use<'a> {
        let mut moves = self.split(steps);
        std::iter::successors(Some(*start), move |board| board.apply(moves.next()?))
    }

    /// The farthest tile that each of those moves slides.
    pub(crate) fn tiles<'a>(
        self,
        start: &Board,
        steps: &'a [Move],
    ) -> impl Iterator<Item = u8> + use<'a> {
        self.split(steps).scan(*start, |board, steps| {
            let before = std::mem::replace(board, board.apply(steps)?);
            Some(before.cells()[board.blank()])
        })
    }

    /// Each move that can be made, and the board after it. They follow `order`, and of two slides
    /// the same way the shorter comes first.
    pub(crate) fn moves_from(
        self,
        board: &Board,
        order: Order,
    ) -> impl Iterator<Item = (Moves, Board)> + use<> {
        let (board, most) = (*board, if self == Self::Multi { usize::MAX } else { 1 });
        order.moves().into_iter().flat_map(move |way| {
            let boards = std::iter::successors(board.slide(way), move |last| last.slide(way));
            let slide = move |tiles| std::iter::repeat_n(way, tiles).collect();
            (1..=most).zip(boards).map(move |(tiles, after)| (slide(tiles), after))
        })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Single => "single",
            Self::Multi => "multi",
        })
    }
}
