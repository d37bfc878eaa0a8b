//! Answers from a full table.

use std::path::PathBuf;
use std::sync::Arc;

use super::handle::{Handle, Shelf};
use super::method::{Answers, Method};
use super::question::Question;
use super::solutions::Solutions;
use crate::error::Result;
use crate::index::PerfectHash;
use crate::puzzle::{Board, Moves, Order};
use crate::storage::Identity;
use crate::table::FullTable;

#[derive(Clone)]
pub(super) struct Lookup {
    hash: PerfectHash,
    table: Arc<Handle<FullTable>>,
}

impl Lookup {
    pub fn new(goal: &Board, shelf: &Shelf) -> Self {
        Self { hash: PerfectHash::new(goal), table: shelf.handle(Identity::full(goal)) }
    }

    pub fn table(&self) -> &Handle<FullTable> {
        &self.table
    }

    /// Boards that are all unsolvable are answered without the table.
    pub fn is_needed_for(&self, boards: &[&Board]) -> bool {
        boards.iter().any(|board| self.hash.position(board).is_some())
    }

    /// The next solution of a depth-first walk over the moves that lead nearer. `pending` has the
    /// paths still to be followed, the next one last.
    fn descend(
        &self,
        question: &Question,
        pending: &mut Vec<(Board, Moves)>,
    ) -> Result<Option<Moves>> {
        question.context().go_on()?;
        while let Some((board, path)) = pending.pop() {
            let hints = self.hints(question, &board)?;
            if hints.is_empty() {
                return Ok(Some(path));
            }
            pending.extend(hints.iter().rev().filter_map(|&step| {
                let mut longer = path.clone();
                longer.push(step);
                Some((board.slide(step)?, longer))
            }));
        }
        Ok(None)
    }
}

impl Method for Lookup {
    fn solve(&self, question: &Question, board: &Board) -> Result<Option<Moves>> {
        let Question { settings, order, .. } = question;
        self.table.with(settings, |table| table.solve(&self.hash, board, *order)).map(Some)
    }

    fn distance(&self, question: &Question, board: &Board) -> Result<Option<u32>> {
        self.table.with(&question.settings, |table| Ok(Some(table.look_up(&self.hash, board)?.0)))
    }

    fn hints(&self, question: &Question, board: &Board) -> Result<Moves> {
        let Question { settings, order, .. } = question;
        self.table.with(settings, |table| table.nearer_moves(&self.hash, board, *order))
    }

    fn solutions(&self, question: &Question, board: &Board) -> Result<Solutions> {
        let (lookup, question) = (self.clone(), question.clone());
        let mut pending = vec![(*board, Moves::default())];
        Ok(Solutions::from_fn(move || lookup.descend(&question, &mut pending)))
    }

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        self.table.with(&question.settings, |table| table.count_solutions(&self.hash, board))
    }

    fn solve_together(
        &self,
        question: &Question,
        boards: &[&Board],
    ) -> Result<Option<Answers<Moves>>> {
        if question.order != Order::default() || !self.is_needed_for(boards) {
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
        if !self.is_needed_for(boards) {
            return Ok(None);
        }
        self.table.with(&question.settings, |table| table.distances(&self.hash, boards)).map(Some)
    }

    fn generate(&self, question: &Question, keep_sound: bool) -> Result<Vec<PathBuf>> {
        Ok(vec![self.table.generate(&question.settings, keep_sound)?])
    }

    fn full_table(&self) -> Option<(&PerfectHash, &Handle<FullTable>)> {
        Some((&self.hash, &self.table))
    }
}
