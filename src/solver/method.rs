//! What every way of finding optimal answers can do.

use std::path::PathBuf;

use super::handle::Handle;
use super::question::Question;
use super::solutions::Solutions;
use crate::error::Result;
use crate::index::PerfectHash;
use crate::puzzle::{Board, Moves};
use crate::table::FullTable;

/// An answer for each board of a batch, or `None` for one that cannot reach the goal.
pub(crate) type Answers<T> = Vec<Option<T>>;

/// A way to answer for one goal. Every board has the goal's shape, and one that comes alone can
/// reach the goal. All methods give the same answers.
pub(crate) trait Method: Send + Sync {
    /// The first optimal solution, unless it is longer than the question allows.
    fn solve(&self, question: &Question, board: &Board) -> Result<Option<Moves>>;

    /// The length of that solution.
    fn distance(&self, question: &Question, board: &Board) -> Result<Option<u32>> {
        Ok(self.solve(question, board)?.map(|moves| moves.len() as u32))
    }

    fn hints(&self, question: &Question, board: &Board) -> Result<Moves>;

    fn solutions(&self, question: &Question, board: &Board) -> Result<Solutions>;

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64>;

    /// The solutions of many boards, if that is faster than taking them one by one.
    fn solve_together(&self, _: &Question, _: &[&Board]) -> Result<Option<Answers<Moves>>> {
        Ok(None)
    }

    /// The distances of many boards, if that is faster than taking them one by one.
    fn distances_together(&self, _: &Question, _: &[&Board]) -> Result<Option<Answers<u32>>> {
        Ok(None)
    }

    /// Stores the method's tables, perhaps keeping sound ones, and gives their paths.
    fn generate(&self, question: &Question, keep_sound: bool) -> Result<Vec<PathBuf>>;

    /// The table of every board, for a shape that has one.
    fn full_table(&self) -> Option<(&PerfectHash, &Handle<FullTable>)> {
        None
    }
}
