//! The questions that can be asked about one board and one goal.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Handle, Searcher, Settings, Solutions};
use crate::error::{Error, Result};
use crate::index::PerfectHash;
use crate::puzzle::{Board, Moves, Order};
use crate::search::Timeout;
use crate::storage::MAX_FULL_CELLS;
use crate::table::FullTable;
use crate::work::Context;

/// Optimal answers for one goal, from [`Solver::goal`](crate::Solver::goal). Cheap to clone, and
/// usable from many threads.
///
/// Up to 12 cells, answers are looked up in a full table. Up to 16 they come from a search on
/// pattern tables, and beyond that from a search with no table, which may well need
/// [`Tablebase::with_timeout`]. An unsolvable board is told at once at any size.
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
/// search runs out of time, or if the solver's callback cancels it.
#[derive(Clone)]
pub struct Tablebase {
    goal: Board,
    pub(crate) order: Order,
    pub(crate) timeout: Option<Timeout>,
    /// A search need look for no longer solution.
    pub(super) most_moves: Option<u32>,
    pub(crate) method: Method,
    settings: Arc<Settings>,
}

#[derive(Clone)]
pub(crate) enum Method {
    Full { hash: PerfectHash, table: Arc<Handle<FullTable>> },
    Search(Searcher),
}

impl Tablebase {
    pub(super) fn new(goal: Board, method: Method, settings: Arc<Settings>) -> Self {
        Self { goal, order: Order::default(), timeout: None, most_moves: None, method, settings }
    }

    /// Lists solutions and hints in this order, and solves with the first solution in it.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Ends each question whose search takes this long with [`Error::GaveUp`]. Building tables does
    /// not count.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(Timeout::new(timeout)), ..self }
    }

    /// [`Tablebase::with_timeout`], for all the questions to this value and its clones together.
    #[must_use]
    pub fn with_total_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(Timeout::new(timeout).shared()), ..self }
    }

    /// The board that solutions lead to.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The first optimal solution, or `None` if the board cannot reach the goal.
    pub fn solve(&self, board: &Board) -> Result<Option<Moves>> {
        if !self.is_solvable(board)? {
            return Ok(None);
        }
        match &self.method {
            Method::Full { hash, table } => {
                table.with(|table| table.solve(hash, board, self.order)).map(Some)
            }
            Method::Search(searcher) => searcher.run(self, board, |search| search.next_solution()),
        }
    }

    /// [`Tablebase::solve`] for each board, in order, on the calling thread. With hundreds of
    /// boards and a full table, it is many times as fast.
    pub fn solve_batch<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Board>,
    ) -> Result<Vec<Option<Moves>>> {
        let boards: Vec<&Board> = boards.into_iter().collect();
        boards.iter().try_for_each(|board| self.check_shape(board))?;
        if let Method::Full { hash, table } = &self.method
            && self.order == Order::default()
            && boards.iter().any(|board| hash.position(board).is_some())
            && let Some(solutions) =
                table.with(|table| table.solve_batch(hash, &boards, self.context()))?
        {
            return Ok(solutions);
        }
        boards.into_iter().map(|board| self.solve(board)).collect()
    }

    /// The fewest moves that reach the goal, or `None` if none do.
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.solve(board)?.map(|moves| moves.len() as u32))
    }

    /// Every move that begins an optimal solution, or `None` if the board cannot reach the goal.
    pub fn hints(&self, board: &Board) -> Result<Option<Moves>> {
        if !self.is_solvable(board)? {
            return Ok(None);
        }
        Ok(Some(match &self.method {
            Method::Full { hash, table } => {
                table.with(|table| table.nearer_moves(hash, board, self.order))?
            }
            Method::Search(searcher) => searcher.run(self, board, |search| search.first_moves())?,
        }))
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
        Ok(match &self.method {
            _ if !self.is_solvable(board)? => Solutions::none(),
            Method::Full { .. } => Solutions::by_hints(self, board),
            Method::Search(searcher) => Solutions::by_search(searcher.start(self, board)?),
        })
    }

    /// How many optimal solutions there are: 1 for the goal, and 0 for an unsolvable board.
    pub fn count_solutions(&self, board: &Board) -> Result<u64> {
        match &self.method {
            _ if !self.is_solvable(board)? => Ok(0),
            Method::Full { hash, table } => table.with(|table| table.count_solutions(hash, board)),
            Method::Search(searcher) => searcher.run(self, board, |search| search.count()),
        }
    }

    /// Whether so many moves suffice, which can take far less searching than the distance.
    pub(crate) fn is_within(&self, board: &Board, moves: u32) -> Result<bool> {
        let capped = Self { most_moves: Some(moves), ..self.clone() };
        Ok(capped.distance(board)?.is_some_and(|distance| distance <= moves))
    }

    /// A clone whose searches share one timeout, for a question that takes several.
    pub(crate) fn for_one_question(&self) -> Self {
        Self { timeout: self.timeout.clone().map(Timeout::shared), ..self.clone() }
    }

    pub(crate) fn context(&self) -> &Context {
        &self.settings.context
    }

    /// The full table, for a `purpose` that needs every board.
    pub(crate) fn full(&self, purpose: &str) -> Result<(&PerfectHash, &Handle<FullTable>)> {
        match &self.method {
            Method::Full { hash, table } => Ok((hash, table)),
            Method::Search(_) => Err(Error::Impossible(format!(
                "{} has too many boards to {purpose}: that needs a full table, and those go up to \
                 {MAX_FULL_CELLS} cells (3x4 or 2x6)",
                self.goal.shape()
            ))),
        }
    }

    fn is_solvable(&self, board: &Board) -> Result<bool> {
        self.check_shape(board)?;
        Ok(board.can_reach(&self.goal))
    }

    #[inline]
    fn check_shape(&self, board: &Board) -> Result<()> {
        match (board.shape(), self.goal.shape()) {
            (shape, goal) if shape == goal => Ok(()),
            (shape, goal) => {
                Err(Error::Impossible(format!("the board is {shape}, but the goal is {goal}")))
            }
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Tablebase");
        fields.field("goal", &self.goal).finish_non_exhaustive()
    }
}
