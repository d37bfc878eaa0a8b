//! The shortest ways in, with the defaults of the command and the other packages.

use std::time::Duration;

use crate::input::board::{Goal, Puzzle};
use crate::puzzle::Solution;
use crate::runtime::error::Result;
use crate::solver::{Solver, Tablebase};

const TIMEOUT: Duration = Duration::from_secs(60);

impl Tablebase {
    /// The answers for a size such as `4x4`, with the blank last in the goal. Tables are kept in the
    /// [default folder](Solver::default_folder), and a search gives up after a minute.
    ///
    /// ```
    /// let tablebase = tilebase::Tablebase::new("3x3")?;
    /// assert_eq!(tablebase.distance(&"8 6 7/2 5 4/3 0 1".parse()?)?, Some(31));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is not a size.
    pub fn new(size: &str) -> Result<Self> {
        let goal = Goal::default().resolve(Some(size.parse()?))?;
        Ok(Solver::default().goal(&goal).with_timeout(TIMEOUT))
    }
}

/// An optimal solution of a board of any size, or `None` if it cannot reach the goal. The goal is
/// `blank-last`, `blank-first`, `spiral` or a board. The rest is as for [`Tablebase::new`].
///
/// ```
/// let solution = tilebase::solve("7 2 3/1 6 4/8 0 5", "spiral")?.unwrap();
/// assert_eq!(solution.to_string(), "LUURDLDRUULDDRU");
/// # Ok::<(), tilebase::Error>(())
/// ```
///
/// # Errors
/// The text is not a board or a goal, a table cannot be had, or the search gives up.
pub fn solve(board: &str, goal: &str) -> Result<Option<Solution>> {
    let Puzzle { board, goal } = Puzzle::parse(board, &goal.parse()?, None)?;
    Solver::default().goal(&goal).with_timeout(TIMEOUT).solve(&board)
}
