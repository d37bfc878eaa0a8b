//! Boards from text. Nothing here reads a file.
//!
//! Text becomes boards in four stages, each of which keeps only what is still undecided:
//!
//! | Stage | Turns |
//! |---|---|
//! | [`token`] | characters into words, separators, brackets and [`label`]s |
//! | [`brackets`] | those into [`row`]s, joining lines while a [`scope`] is open |
//! | [`grids`] | rows into boards, by deciding where one ends and what its [`heading`] says |
//! | [`validate`] | one board's rows into what was [`written`], or the cause why not |
//!
//! [`lines`] drives them, and reads a line that is plainly one valid board in [`one_pass`].
//! [`goal`] then gives a board and its goal one shape.

pub(crate) mod ascii;
pub(crate) mod brackets;
pub(crate) mod goal;
mod grids;
mod heading;
pub(crate) mod label;
pub(crate) mod lines;
pub(crate) mod markup;
pub(crate) mod names;
pub(crate) mod one_pass;
mod row;
mod scope;
mod token;
mod validate;
pub(crate) mod written;

pub use goal::{Goal, Puzzle};
