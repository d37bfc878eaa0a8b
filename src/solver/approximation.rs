//! Short solutions: for their own sake, and to save an exact search its last pass.

use super::{Approximation, Solution, Tablebase, needs_search};
use crate::approximate::{Effort, short_solution};
use crate::error::Result;
use crate::puzzle::Board;
use crate::search::{Proved, search_briefly};
use crate::work::Context;

/// The boards that the exact search expands at the default effort.
const EXACT_BOARDS: u64 = 500_000;
/// What a short solution costs at each effort from 1 up, in boards.
const GUESS_BOARDS: [u64; 9] =
    [50_000, 120_000, 300_000, 700_000, 1_700_000, 4_000_000, 10_000_000, 24_000_000, 57_000_000];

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
        let (goal, context) = (self.goal(), self.context());
        if !self.is_solvable(board)? {
            return Ok(None);
        }
        if !needs_search(goal.shape()) {
            return self.solution(board);
        }
        let boards = effort.scale(EXACT_BOARDS);
        let (moves, bound) =
            match search_briefly((board, goal), self.question.order, boards, context)? {
                Proved::Solution(moves) => (moves, None),
                Proved::LowerBound(bound) => {
                    (short_solution(board, goal, effort, context)?, Some(bound))
                }
            };
        Ok(Some(Solution::new(moves, self.metric(), bound)))
    }

    /// The length of some solution, if one can be had in the time that so many `boards` take.
    pub(super) fn guess(
        &self,
        board: &Board,
        boards: u64,
        context: &Context,
    ) -> Result<Option<u32>> {
        let affordable = GUESS_BOARDS.iter().take_while(|&&cost| cost <= boards).count();
        let Ok(effort) = Effort::new(affordable as u8) else { return Ok(None) };
        Ok(Some(self.metric().length(&short_solution(board, self.goal(), effort, context)?)))
    }
}
