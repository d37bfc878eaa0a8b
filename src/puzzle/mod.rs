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
mod variant;

pub use board::Board;
pub(crate) use colouring::Colouring;
pub use goal::NamedGoal;
pub use metric::Metric;
pub use moves::{Move, Moves, Order};
pub use notation::Notation;
pub use shape::Shape;
pub(crate) use variant::Game;
pub use variant::Rules;

/// Text or numbers that are not a valid shape, board, goal or list of moves.
///
/// It prints as the cause, in a few words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    cause: String,
}

impl ParseError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into() }
    }
}
