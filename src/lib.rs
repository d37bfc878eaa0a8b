//! A tablebase for sliding-tile puzzles.

mod puzzle;

pub use puzzle::{Board, Move, Moves, NamedGoal, Order, ParseError, Shape};
