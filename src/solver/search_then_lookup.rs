//! Answers for 12 cells, whose full table is large: by searching, until the table is worth having.

use std::path::PathBuf;
use std::sync::Arc;

use super::handle::Handle;
use super::lookup::Lookup;
use super::method::{Answers, Method};
use super::question::Question;
use super::renting::{self, Cache};
use super::searcher::Searcher;
use super::solutions::Solutions;
use crate::error::{Error, Result};
use crate::index::PerfectHash;
use crate::puzzle::{Board, Moves};
use crate::storage::Identity;
use crate::table::FullTable;

/// A batch of so many boards probably has enough behind it to pay for the table.
const LARGE_BATCH: usize = 512;

pub(super) struct SearchThenLookup {
    searcher: Searcher,
    lookup: Lookup,
    price: u64,
}

impl SearchThenLookup {
    pub fn new(goal: &Board, cache: &Arc<Cache>) -> Self {
        Self {
            searcher: Searcher::new(goal, cache),
            lookup: Lookup::new(goal, &cache.shelf),
            price: renting::price(Identity::full(goal)),
        }
    }

    /// Whether to look so many boards up. Builds the table if that is due, and it fits in memory.
    fn has_table_for(&self, question: &Question, boards: usize) -> Result<bool> {
        let (table, settings) = (self.lookup.table(), &question.settings);
        if !table.would_build(settings) {
            return Ok(true);
        }
        if boards < LARGE_BATCH && self.searcher.spent() < self.price {
            return Ok(false);
        }
        match table.get(settings) {
            Err(Error::NoMemory { .. }) => Ok(false),
            table => table.map(|_| true),
        }
    }

    fn answer<R>(
        &self,
        question: &Question,
        ask: impl Fn(&dyn Method, &Question) -> Result<R>,
    ) -> Result<R> {
        if self.has_table_for(question, 1)? {
            ask(&self.lookup, question)
        } else {
            // No search here is long, and whether one is used must not change the answer.
            ask(&self.searcher, &Question { timeout: None, ..question.clone() })
        }
    }

    fn is_for_table(&self, question: &Question, boards: &[&Board]) -> Result<bool> {
        Ok(self.lookup.is_needed_for(boards) && self.has_table_for(question, boards.len())?)
    }
}

impl Method for SearchThenLookup {
    fn solve(&self, question: &Question, board: &Board) -> Result<Option<Moves>> {
        self.answer(question, |method, question| method.solve(question, board))
    }

    fn distance(&self, question: &Question, board: &Board) -> Result<Option<u32>> {
        self.answer(question, |method, question| method.distance(question, board))
    }

    fn hints(&self, question: &Question, board: &Board) -> Result<Moves> {
        self.answer(question, |method, question| method.hints(question, board))
    }

    fn solutions(&self, question: &Question, board: &Board) -> Result<Solutions> {
        self.answer(question, |method, question| method.solutions(question, board))
    }

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        self.answer(question, |method, question| method.count_solutions(question, board))
    }

    fn solve_together(
        &self,
        question: &Question,
        boards: &[&Board],
    ) -> Result<Option<Answers<Moves>>> {
        match self.is_for_table(question, boards)? {
            true => self.lookup.solve_together(question, boards),
            false => Ok(None),
        }
    }

    fn distances_together(
        &self,
        question: &Question,
        boards: &[&Board],
    ) -> Result<Option<Answers<u32>>> {
        match self.is_for_table(question, boards)? {
            true => self.lookup.distances_together(question, boards),
            false => Ok(None),
        }
    }

    fn generate(&self, question: &Question, keep_sound: bool) -> Result<Vec<PathBuf>> {
        self.lookup.generate(question, keep_sound)
    }

    fn full_table(&self) -> Option<(&PerfectHash, &Handle<FullTable>)> {
        self.lookup.full_table()
    }
}
