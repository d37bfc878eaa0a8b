//! Moves of the blank: one, a sequence, and an order of preference.

use std::fmt::{self, Write};
use std::ops::Deref;

use smallvec::SmallVec;

use super::ParseError;

/// The way the **blank** goes. The tile that it changes places with goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Move {
    /// The four moves, in the default order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    #[inline]
    pub fn letter(self) -> char {
        b"UDLR"[self as usize].into()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// A sequence of moves. It reads as a slice of [`Move`], and prints as letters: `LURD`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(SmallVec<[Move; INLINE_MOVES]>);

/// No solution from a full table is longer, so a batch allocates nothing per board.
const INLINE_MOVES: usize = 80;

impl Moves {
    /// The first `len` of a few moves. Copying them all is faster than copying just those.
    #[inline]
    pub(crate) fn from_prefix(moves: &[Move], len: usize) -> Self {
        let mut inline = [Move::Up; INLINE_MOVES];
        inline[..moves.len()].copy_from_slice(moves);
        Self(SmallVec::from_buf_and_len(inline, len))
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, step: Move) {
        self.0.push(step);
    }
}

impl Deref for Moves {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<&[Move]> for Moves {
    #[inline]
    fn from(moves: &[Move]) -> Self {
        Self(SmallVec::from_slice(moves))
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|step| step.fmt(f))
    }
}

/// An order of the blank's four moves. Of all optimal solutions, the answer is the first in it.
///
/// It prints and parses as four letters, or as `any`. The default is `UDLR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    moves: [Move; 4],
    is_any: bool,
}

impl Order {
    /// Asks for whichever optimal solution is found soonest, which saves time on a hard board. It
    /// may differ between runs. Hints are listed in the default order.
    pub const ANY: Self = Self { moves: Move::ALL, is_any: true };

    /// The order that prefers earlier moves to later ones.
    ///
    /// # Errors
    /// A move is left out.
    pub fn new(moves: [Move; 4]) -> Result<Self, ParseError> {
        match Move::ALL.iter().find(|step| !moves.contains(step)) {
            None => Ok(Self { moves, is_any: false }),
            Some(missing) => Err(ParseError::new(format!(
                "an order has each of U, D, L and R once, and {missing} is missing"
            ))),
        }
    }

    /// The moves, the most preferred first.
    pub fn moves(self) -> [Move; 4] {
        self.moves
    }

    pub(crate) fn opposite(self) -> Self {
        if self.is_any { self } else { Self { moves: self.moves.map(Move::opposite), ..self } }
    }
}

impl Default for Order {
    fn default() -> Self {
        Self { moves: Move::ALL, is_any: false }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_any {
            true => f.write_str("any"),
            false => self.moves.iter().try_for_each(|step| step.fmt(f)),
        }
    }
}
