//! Short solutions, which may not be the shortest.

use std::num::NonZeroUsize;

use super::{Tablebase, needs_search};
use crate::engine::beam::{Effort, short_solution};
use crate::engine::ida::{Limits, Proved, Request, Stop, Until};
use crate::puzzle::{Board, Moves, Solution, Variant};
use crate::runtime::{Context, Result};

/// The nodes that the exact search expands at the default effort.
const EXACT_NODES: u64 = 500_000;

impl Tablebase {
    /// A short solution at any size, or `None` if the board cannot reach the goal.
    ///
    /// Up to 12 cells, and wherever a brief exact search ends, it is that of [`Tablebase::solve`].
    /// Above 12 cells it uses no table. It always ends, so no timeout applies, and the same board
    /// and effort give the same moves on any number of threads. A later release may give others.
    ///
    /// ```
    /// use tilebase::{Board, Effort, NamedGoal, Solver};
    ///
    /// let board: Board = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0".parse()?;
    /// let tablebase = Solver::in_memory().goal(&NamedGoal::BlankLast.board(board.shape()));
    /// let short = tablebase.approximate(&board, Effort::new(2)?)?.ok_or("unsolvable")?;
    /// assert!(short.length() > short.lower_bound() && !short.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn approximate(&self, board: &Board, effort: Effort) -> Result<Option<Solution>> {
        if !needs_search(self.goal().shape()) || !self.is_solvable(board)? {
            return self.solve(board);
        }
        Ok(Some(match self.search_briefly(board, effort.scale(EXACT_NODES))? {
            Proved::Solution(moves) => Solution::optimal(moves, self.metric()),
            Proved::LowerBound(bound) => {
                let moves = self.short_solution(board, effort, self.context())?;
                Solution::bounded(moves, self.metric(), bound)
            }
        }))
    }

    /// Expands about so many `nodes` from a solvable board, on the calling thread and with no table,
    /// file or clock. So its outcome is the same on every machine.
    pub(crate) fn search_briefly(&self, board: &Board, nodes: u64) -> Result<Proved> {
        let limits = Limits { until: Until::SpentHere(nodes), ..Limits::default() };
        let context = Context { threads: Some(NonZeroUsize::MIN), ..self.context().clone() };
        let request =
            Request { limits, ..Request::new(*board, *self.goal(), self.question.order, context) };
        match self.tables.open(None, &self.question.settings)?.search(request)?.next_solution() {
            Ok(solution) => Ok(Proved::Solution(solution.unwrap_or_default())),
            Err(Stop::Due { lower_bound }) => Ok(Proved::LowerBound(lower_bound)),
            Err(Stop::Failed(cause)) => Err(cause),
        }
    }

    /// The beam's solution of a solvable board.
    pub(crate) fn short_solution(
        &self,
        board: &Board,
        effort: Effort,
        context: &Context,
    ) -> Result<Moves> {
        match self.variant() {
            Some(variant) => short_solution(variant, board, effort, context),
            None => {
                short_solution(&Variant::new(self.goal(), self.rules())?, board, effort, context)
            }
        }
    }
}
