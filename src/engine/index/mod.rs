//! The perfect hash from solvable boards to `0..states`, and moves on it.
//!
//! Read a board in lines along its shorter side, skip the blank, and rename the `m` tiles so that
//! the goal reads 0, 1, 2… The Lehmer **rank** of that order is below `m!`. Ranks `2k` and `2k + 1`
//! differ by one swap, so just one of them is solvable for a given blank cell, and
//!
//! ```text
//! index = blank · m!/2 + rank/2
//! ```
//!
//! wastes nothing. The `m!/2` entries of one blank cell are a **plane**. For example:
//!
//! ```text
//! board  7 2 3      goal  1 2 3      renamed  5 1 2 0 6 4 3 7
//!        1 6 4            8 . 4      digits   5 1 1 0 2 1 0 0
//!        8 . 5            7 6 5      rank     26,054
//! ```
//!
//! A move along a line changes only the plane. A move across lines changes only the digits of one
//! short **window**, so it is a lookup in a small table: see [`Window`].

mod hash;
pub(crate) mod lehmer;
mod lines;
mod window;

pub(crate) use hash::{PerfectHash, Position};
pub(crate) use lines::Lines;
pub(crate) use window::{Rule, Shift, ShiftTable, Window};

/// The most cells of a shape whose boards can all be given an index.
pub(crate) const MAX_INDEXED_CELLS: usize = 16;
