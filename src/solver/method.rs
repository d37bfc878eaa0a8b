//! What a goal's tables can do, whatever their kind.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::handle::{AnyHandle, AnyTable};
use super::plain::Plain;
use super::question::Question;
use super::stages::Stage;
use crate::engine::ida::{Request, Search};
use crate::engine::storage::Identity;
use crate::puzzle::{Board, Moves};
use crate::runtime::error::Result;

/// An answer for each board of a batch, or `None` for one that cannot be solved.
pub(super) type Answers<T> = Vec<Option<T>>;

/// The tables of each stage for one goal. All stages give the same answers.
pub(super) trait Method: Send + Sync {
    /// None, if there is no such stage.
    fn tables(&self, stage: Stage) -> Vec<&dyn AnyHandle>;

    /// What building one of them costs, in boards expanded. It is never 0.
    fn price(&self, table: Identity) -> u64;

    /// What searching has cost, for all the goals that share these tables.
    fn spent(&self) -> Arc<AtomicU64>;

    /// A search on a stage's `tables`.
    fn search(
        &self,
        stage: Stage,
        tables: &[AnyTable],
        request: Request,
    ) -> Result<Box<dyn Search>>;

    fn lookup(&self) -> Option<&dyn Lookup>;

    /// Itself, if it is for the plain rules.
    fn plain(&self) -> Option<&Plain> {
        None
    }
}

/// Answers from a full table. A board that comes alone can be solved.
pub(super) trait Lookup {
    fn is_open(&self) -> bool;

    fn solve(&self, question: &Question, board: &Board) -> Result<Moves>;

    fn distance(&self, question: &Question, board: &Board) -> Result<u32>;

    /// The moves that lead nearer, in order.
    fn first_moves(&self, question: &Question, board: &Board) -> Result<Vec<Moves>>;

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64>;

    /// The solutions of many boards, if that is faster than taking them one by one.
    fn solve_together(&self, _: &Question, _: &[&Board]) -> Result<Option<Answers<Moves>>> {
        Ok(None)
    }

    /// The same, for their distances.
    fn distances_together(&self, _: &Question, _: &[&Board]) -> Result<Option<Answers<u32>>> {
        Ok(None)
    }
}
