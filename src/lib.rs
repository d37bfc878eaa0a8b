//! A tablebase for sliding-tile puzzles.

mod puzzle;
mod text;

pub use puzzle::{Board, Move, Moves, NamedGoal, Order, ParseError, Shape};
pub use text::{BoardReader, Found, Notation};
