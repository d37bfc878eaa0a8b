//! The puzzle as plain values: shapes, boards, moves and goals.
//!
//! A value that exists is valid, so no later module checks one again.

mod board;
mod colouring;
pub(crate) mod echo;
mod goal;
mod metric;
mod moves;
mod notation;
mod shape;
mod solution;
mod symmetry;
mod variant;

pub use board::Board;
pub(crate) use colouring::Colouring;
pub use goal::NamedGoal;
pub use metric::Metric;
pub use moves::{Move, Moves, Order};
pub use notation::Notation;
pub(crate) use notation::write_letters;
pub use shape::Shape;
pub use solution::Solution;
pub(crate) use symmetry::Symmetry;
pub use variant::{Rules, Stages, tiles_of_pieces};
pub(crate) use variant::{Tiles, Variant};

/// Text or numbers that are not a valid shape, board, goal or list of moves.
///
/// It prints as the cause, in a few words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    cause: String,
    repeats_a_tile: bool,
}

impl ParseError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), repeats_a_tile: false }
    }

    pub(crate) fn of_repeated_tile(cause: String) -> Self {
        Self { cause, repeats_a_tile: true }
    }

    /// Whether a board has one tile twice, as it would if two tiles look the same.
    pub fn repeats_a_tile(&self) -> bool {
        self.repeats_a_tile
    }
}
