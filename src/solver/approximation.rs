//! Short solutions: for their own sake, and to save an exact search its last pass.

use std::cell::Cell;
use std::num::NonZeroUsize;

use super::stages::Stage;
use super::{Approximation, Solution, Tablebase, needs_search};
use crate::engine::beam::{Effort, short_solution};
use crate::engine::ida::{Limits, Proved, Request, Search, Searched, Stop, Until};
use crate::puzzle::Game;
use crate::puzzle::{Board, Moves};
use crate::runtime::Context;
use crate::runtime::error::Result;

/// The boards that the exact search expands at the default effort.
const EXACT_BOARDS: u64 = 500_000;
/// What a short solution costs at each effort from 1 up, in boards.
const GUESS_BOARDS: [u64; 9] =
    [25_000, 60_000, 150_000, 350_000, 850_000, 2_000_000, 5_000_000, 12_000_000, 28_000_000];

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
    /// assert!(short.moves().len() > short.lower_bound() as usize);
    /// assert!(!short.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn approximate(&self, board: &Board, effort: Effort) -> Result<Option<Approximation>> {
        if !needs_search(self.goal().shape()) || !self.is_solvable(board)? {
            return self.solution(board);
        }
        let (moves, lower_bound) = match self.search_briefly(board, effort.scale(EXACT_BOARDS))? {
            Proved::Solution(moves) => (moves, None),
            Proved::LowerBound(bound) => {
                (self.short_solution(board, effort, self.context())?, Some(bound))
            }
        };
        Ok(Some(Solution::new(moves, self.metric(), lower_bound)))
    }

    /// Expands about so many `boards` from a solvable one, on the calling thread and with no table,
    /// file or clock. So its outcome is the same on every machine.
    pub(crate) fn search_briefly(&self, board: &Board, boards: u64) -> Result<Proved> {
        let limits = Limits { until: Until::SpentHere(boards), ..Limits::default() };
        let context = Context { threads: Some(NonZeroUsize::MIN), ..self.context().clone() };
        let (start, goal, order) = (*board, *self.goal(), self.question.order);
        let request = Request { start, goal, order, pruner: None, lower_bound: 0, limits, context };
        match self.method.search(Stage::NoTable, &[], request)?.next_solution() {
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
        match self.game() {
            Some(game) => short_solution(game, board, effort, context),
            None => short_solution(&Game::new(self.goal(), self.rules())?, board, effort, context),
        }
    }

    /// An optimal solution: the beam's, if a `search` from this board proves it so, or else its own.
    pub(super) fn any_solution(
        &self,
        board: &Board,
        search: &mut dyn Search,
    ) -> Searched<Option<Moves>> {
        let tried = Cell::new(0);
        search.any_solution(&|boards, context| {
            let affordable = GUESS_BOARDS.iter().take_while(|&&cost| cost <= boards).count();
            // The same effort would give the same moves.
            let is_new = tried.replace(affordable) != affordable;
            let (Ok(effort), true) = (Effort::new(affordable as u8), is_new) else {
                return Ok(None);
            };
            let moves = self.short_solution(board, effort, context)?;
            Ok(Some((self.metric().length(&moves), moves)))
        })
    }
}
