//! The questions that can be asked about one board and one goal.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::handle::Handle;
use super::method::Method;
use super::question::Question;
use super::solutions::Solutions;
use crate::error::{Error, ErrorKind, Result};
use crate::index::PerfectHash;
use crate::puzzle::{Board, Moves, Order};
use crate::search::Timeout;
use crate::table::FullTable;
use crate::work::{Cancel, Context};

/// Optimal answers for one goal, from [`Solver::goal`](crate::Solver::goal). Cheap to clone, and
/// usable from many threads.
///
/// Up to 12 cells, answers are looked up in a full table. Beyond that they come from a search,
/// which may well need [`Tablebase::with_timeout`]. An unsolvable board is told at once at any size.
///
/// ```
/// use tilebase::{Board, Solver};
///
/// let tablebase = Solver::in_memory().goal(&"1 2 3/4 5 6/7 8 0".parse()?);
/// let hardest: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// assert_eq!(tablebase.distance(&hardest)?, Some(31));
/// assert_eq!(tablebase.count_solutions(&hardest)?, 40);
/// assert_eq!(tablebase.solve(&"2 1 3/4 5 6/7 8 0".parse()?)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Every question fails if the board's shape is not the goal's, if a table cannot be had, if a
/// search runs out of time, or if it is cancelled.
#[derive(Clone)]
pub struct Tablebase {
    pub(crate) question: Question,
    pub(super) method: Arc<dyn Method>,
}

impl Tablebase {
    /// Lists solutions and hints in this order, and solves with the first solution in it.
    #[must_use]
    pub fn with_order(mut self, order: Order) -> Self {
        self.question.order = order;
        self
    }

    /// Ends each question whose search takes this long with [`Error::GaveUp`]. Building tables does
    /// not count.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.question.timeout = Some(Timeout::new(timeout));
        self
    }

    /// [`Tablebase::with_timeout`], for all the questions to this value and its clones together.
    #[must_use]
    pub fn with_total_timeout(mut self, timeout: Duration) -> Self {
        self.question.timeout = Some(Timeout::new(timeout).shared());
        self
    }

    /// Ends any build, batch, search or wait with [`Error::Cancelled`] soon after `cancel` is used.
    /// The solver's other questions go on.
    #[must_use]
    pub fn with_cancel(mut self, cancel: &Cancel) -> Self {
        self.question.settings.context.cancel = Some(cancel.clone());
        self
    }

    /// Begins no table, beam or list of boards that takes more than so many bytes. A search does
    /// without the table; other work ends with [`Error::NoMemory`]. Mapped files do not count.
    #[must_use]
    pub fn with_memory_budget(mut self, bytes: u64) -> Self {
        self.question.settings.context.memory_budget = Some(bytes);
        self
    }

    /// The board that solutions lead to.
    #[inline]
    pub fn goal(&self) -> &Board {
        &self.question.goal
    }

    /// The first optimal solution, or `None` if the board cannot reach the goal.
    pub fn solve(&self, board: &Board) -> Result<Option<Moves>> {
        if self.is_solvable(board)? { self.method.solve(&self.question, board) } else { Ok(None) }
    }

    /// The fewest moves that reach the goal, or `None` if none do.
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        if self.is_solvable(board)? {
            self.method.distance(&self.question, board)
        } else {
            Ok(None)
        }
    }

    /// Every move that begins an optimal solution, or `None` if the board cannot reach the goal.
    pub fn hints(&self, board: &Board) -> Result<Option<Moves>> {
        self.is_solvable(board)?.then(|| self.method.hints(&self.question, board)).transpose()
    }

    /// Every optimal solution, found as it is asked for. An unsolvable board has none.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"1 2/3 0".parse()?);
    /// let mut both = Vec::new();
    /// for solution in tablebase.solutions(&"0 3/2 1".parse()?)? {
    ///     both.push(solution?.to_string());
    /// }
    /// assert_eq!(both, ["DRULDR", "RDLURD"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self, board: &Board) -> Result<Solutions> {
        match self.is_solvable(board)? {
            true => self.method.solutions(&self.question, board),
            false => Ok(Solutions::none()),
        }
    }

    /// How many optimal solutions there are: 1 for the goal, and 0 for an unsolvable board.
    pub fn count_solutions(&self, board: &Board) -> Result<u64> {
        match self.is_solvable(board)? {
            true => self.method.count_solutions(&self.question, board),
            false => Ok(0),
        }
    }

    /// [`Solver::generate`](crate::Solver::generate), within this value's limits.
    pub fn generate(&self) -> Result<Vec<PathBuf>> {
        self.method.generate(&self.question, true)
    }

    /// Whether a question about one board is answered at once, from a full table that is open.
    #[doc(hidden)]
    pub fn is_look_up(&self) -> bool {
        self.full_table().is_some_and(|(_, table)| table.if_open().is_some())
    }

    /// The distance of a solvable board, if it is at most `most`. That can take far less searching.
    pub(crate) fn distance_within(&self, board: &Board, most: u32) -> Result<Option<u32>> {
        let capped = Question { most_moves: Some(most), ..self.question.clone() };
        Ok(self.method.distance(&capped, board)?.filter(|&distance| distance <= most))
    }

    /// A clone whose searches share one timeout, for a question that takes several.
    pub(crate) fn for_one_question(&self) -> Self {
        let mut tablebase = self.clone();
        tablebase.question.timeout = tablebase.question.timeout.map(Timeout::shared);
        tablebase
    }

    pub(crate) fn context(&self) -> &Context {
        self.question.context()
    }

    /// The table of every board, for a shape that has one.
    pub(crate) fn full_table(&self) -> Option<(&PerfectHash, &Handle<FullTable>)> {
        self.method.full_table()
    }

    /// [`Tablebase::full_table`], for a `purpose` that cannot do without.
    pub(crate) fn full(&self, purpose: &str) -> Result<(&PerfectHash, &Handle<FullTable>)> {
        self.full_table().ok_or_else(|| {
            let message = format!(
                "{} has too many boards to {purpose}: that needs a full table, and those go up to \
                 12 cells (3x4 or 2x6)",
                self.goal().shape()
            );
            Error::impossible(ErrorKind::TooLarge, message)
        })
    }

    /// Whether the board can reach the goal. One of another shape is an error.
    pub(crate) fn is_solvable(&self, board: &Board) -> Result<bool> {
        self.check_shape(board)?;
        Ok(board.can_reach(self.goal()))
    }

    #[inline]
    pub(super) fn check_shape(&self, board: &Board) -> Result<()> {
        match (board.shape(), self.goal().shape()) {
            (shape, goal) if shape == goal => Ok(()),
            (shape, goal) => Err(Error::impossible(
                ErrorKind::WrongShape,
                format!("the board is {shape}, but the goal is {goal}"),
            )),
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tablebase");
        fields.field("goal", self.goal()).finish_non_exhaustive()
    }
}
