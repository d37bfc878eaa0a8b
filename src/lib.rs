//! A tablebase for sliding-tile puzzles: search once, then look up optimal solutions.
//!
//! One breadth-first search backward from the goal gives every board its distance and its parent.
//! After that, the shortest solution of any board is a walk from parent to parent.
//!
//! ```
//! use tilebase::{Board, Solver};
//!
//! let goal: Board = "1 2 3/8 0 4/7 6 5".parse()?;
//! let tablebase = Solver::in_memory().goal(&goal);
//!
//! let solution = tablebase.solve(&"7 2 3/1 6 4/8 0 5".parse()?)?;
//! assert_eq!(solution.map(|solution| solution.length()), Some(15));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Solver`] keeps tables, in memory or in a folder. It hands out a [`Tablebase`] for each goal,
//! and that answers every question. The method depends on the size:
//!
//! | Cells | Method |
//! |---|---|
//! | 4 to 12 | A full table, a byte for each solvable board |
//! | 13 to 25 | IDA* on pattern databases |
//! | 26 to 100 | IDA* with Manhattan distance and linear conflicts |
//!
//! From 12 cells up, a table is built only once searching without it has cost as much. Where no
//! search would end, [`Tablebase::approximate`] gives a short solution instead.
//!
//! [`render`] has the pictures and the explanations in words, and the `records` feature reads files
//! of boards. The library prints nothing, and only [`Solver::default_folder`] reads the
//! environment. Turn off the default `cli` feature to leave out the command line's dependencies.

// Where something new goes:
//
// | A new | Is |
// |---|---|
// | Way to write one board or answer | A rule in `input/board` or `input/answer` |
// | File format for boards | A file in `input/records`, and a case in its `preamble` and `stream` |
// | Kind of table | A folder in `engine`, and a case in `solver/tables` |
// | Rule for when tables are built | A line in `solver/tiers` |
// | Heuristic for the search | A file in `engine/ida` that implements `Heuristic` |
// | Picture, or explanation in words | A file in `render` |
// | Output format of a command | A case of its `Format`: `query`'s is in the binary's `format/answer`, the others' in `commands` |
//
// `docs/architecture.md` shows which folders use which.

mod analysis;
mod defaults;
mod engine;
mod grading;
mod input;
mod puzzle;
pub mod render;
mod runtime;
mod solver;

pub use analysis::{
    Audit, Auditor, Entry, Estimated, Estimates, Expansions, Heuristic, IdaRun, Page, Partition,
    Rung, Scramble, Scrambled, Stats, Tally,
};
pub use defaults::solve;
pub use engine::beam::Effort;
pub use grading::{Grade, Mistake, Verdict};
pub use input::board::{Goal, Puzzle};
#[cfg(feature = "records")]
pub use input::records;
pub use puzzle::Rules;
pub use puzzle::{Board, Metric, Move, Moves, NamedGoal, Notation, Order, ParseError, Shape};
pub use puzzle::{Solution, Stages};
pub use runtime::error::{Error, ErrorKind};
pub use runtime::{Cancel, Event, Task};
pub use solver::{BatchItem, Solutions, Solver, Stage, Tablebase};

/// What a front end needs besides the puzzle: safe text and files, memory limits, and ordered work
/// on all cores. The command and the other packages are built on these.
pub mod support {
    pub use crate::engine::storage::NewFile;
    pub use crate::puzzle::echo::printable;
    pub use crate::puzzle::tiles_of_pieces;
    pub use crate::runtime::{
        Kernel, Load, ensure_memory, in_order, lock, push, reserve, room_for,
    };
    pub use crate::solver::needs_search;
    pub use crate::solver::packages::{
        apart, each_solution, marked_distances, solution_lines, solve_as_asked,
    };
}

// The unit tests and those in `tests/` hold the code to the same naive searches.
#[cfg(test)]
extern crate self as tilebase;
#[cfg(test)]
#[path = "../tests/common/oracle.rs"]
pub mod oracle;
#[cfg(test)]
#[path = "../tests/common/ruled.rs"]
pub mod ruled;

// Runs the Rust in these pages as tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/rust.md"))]
struct Manual;
