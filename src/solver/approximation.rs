//! A short solution together with what is proved about it.

use super::tablebase::Tablebase;
use crate::approximate::{Effort, short_solution};
use crate::error::Result;
use crate::puzzle::{Board, Moves};
use crate::search::{Proved, search_briefly};

/// The boards that the exact search expands at the default effort.
const EXACT_BOARDS: u64 = 500_000;

/// A solution that may not be the shortest, from [`Tablebase::approximate`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approximation {
    moves: Moves,
    lower_bound: u32,
}

impl Approximation {
    fn optimal(moves: Moves) -> Self {
        Self { lower_bound: moves.len() as u32, moves }
    }

    /// The moves, which reach the goal.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// It is proved that no solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Whether the moves are proved to be optimal. They may be so without the proof.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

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
        if self.full_table().is_some() {
            return Ok(self.solve(board)?.map(Approximation::optimal));
        }
        let boards = effort.scale(EXACT_BOARDS);
        Ok(Some(match search_briefly((board, goal), self.question.order, boards, context)? {
            Proved::Solution(moves) => Approximation::optimal(moves),
            Proved::LowerBound(lower_bound) => {
                Approximation { moves: short_solution(board, goal, effort, context)?, lower_bound }
            }
        }))
    }
}
