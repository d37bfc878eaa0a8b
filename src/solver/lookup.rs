//! Answers from the full table of the plain rules.

use std::sync::Arc;

use super::handle::Handle;
use super::method::{Answers, Lookup};
use super::question::Question;
use crate::engine::full::FullTable;
use crate::engine::index::PerfectHash;
use crate::puzzle::{Board, Moves, Order};
use crate::runtime::error::Result;

pub(super) struct FullLookup {
    pub hash: PerfectHash,
    pub table: Arc<Handle<FullTable>>,
}

impl Lookup for FullLookup {
    fn is_open(&self) -> bool {
        self.table.is_open()
    }

    fn solve(&self, question: &Question, board: &Board) -> Result<Moves> {
        self.table.with(&question.settings, |table| table.solve(&self.hash, board, question.order))
    }

    fn distance(&self, question: &Question, board: &Board) -> Result<u32> {
        self.table.with(&question.settings, |table| Ok(table.look_up(&self.hash, board)?.0))
    }

    fn first_moves(&self, question: &Question, board: &Board) -> Result<Vec<Moves>> {
        let Question { settings, order, .. } = question;
        let steps =
            self.table.with(settings, |table| table.nearer_moves(&self.hash, board, *order));
        Ok(steps?.chunks(1).map(Moves::from).collect())
    }

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        self.table.with(&question.settings, |table| table.count_solutions(&self.hash, board))
    }

    fn solve_together(
        &self,
        question: &Question,
        boards: &[&Board],
    ) -> Result<Option<Answers<Moves>>> {
        if question.order != Order::default() {
            return Ok(None);
        }
        let (settings, context) = (&question.settings, question.context());
        self.table.with(settings, |table| table.solve_batch(&self.hash, boards, context))
    }

    fn distances_together(
        &self,
        question: &Question,
        boards: &[&Board],
    ) -> Result<Option<Answers<u32>>> {
        self.table.with(&question.settings, |table| table.distances(&self.hash, boards)).map(Some)
    }
}
