//! Answers from a search.

use std::path::PathBuf;
use std::sync::Arc;

use super::method::Method;
use super::question::Question;
use super::renting::Cache;
use super::search_chain::{SearchChain, TableSource};
use super::solutions::Solutions;
use crate::approximate::{Effort, short_solution};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Moves};
use crate::storage::MAX_PATTERN_CELLS;
use crate::work::Context;

/// What a short solution costs at each effort from 1 up, in boards.
const GUESS_BOARDS: [u64; 9] =
    [50_000, 120_000, 300_000, 700_000, 1_700_000, 4_000_000, 10_000_000, 24_000_000, 57_000_000];

pub(super) struct Searcher(TableSource);

impl Searcher {
    pub fn new(goal: &Board, cache: &Arc<Cache>) -> Self {
        let goal_tables =
            (goal.shape().cells() <= MAX_PATTERN_CELLS).then(|| cache.goal_tables(goal));
        Self(TableSource { cache: Arc::clone(cache), goal_tables })
    }

    /// The boards expanded for this goal and those like it.
    pub fn spent(&self) -> u64 {
        self.0.goal_tables.as_ref().map_or(0, |goal_tables| goal_tables.spent())
    }

    /// For a question that the first solution answers.
    fn for_first(&self, question: &Question, board: &Board) -> SearchChain {
        SearchChain::new(&self.0, question, board, Some(Arc::clone(&self.0.cache.pruner)))
    }

    fn for_all(&self, question: &Question, board: &Board) -> SearchChain {
        SearchChain::new(&self.0, question, board, None)
    }
}

impl Method for Searcher {
    fn solve(&self, question: &Question, board: &Board) -> Result<Option<Moves>> {
        self.for_first(question, board).ask(|search, _| search.next_solution())
    }

    fn distance(&self, question: &Question, board: &Board) -> Result<Option<u32>> {
        let guess = |boards: u64, context: &Context| {
            let affordable = GUESS_BOARDS.iter().take_while(|&&cost| cost <= boards).count();
            let Ok(effort) = Effort::new(affordable as u8) else { return Ok(None) };
            Ok(Some(short_solution(board, &question.goal, effort, context)?.len() as u32))
        };
        self.for_first(question, board).ask(|search, _| search.distance(&guess))
    }

    fn hints(&self, question: &Question, board: &Board) -> Result<Moves> {
        self.for_all(question, board).ask(|search, _| search.first_moves())
    }

    fn solutions(&self, question: &Question, board: &Board) -> Result<Solutions> {
        let (mut chain, mut given) = (self.for_all(question, board), 0);
        Ok(Solutions::from_fn(move || {
            let solution = chain.ask(|search, is_new| {
                // Every search finds the same solutions in the same order.
                for _ in 0..if is_new { given } else { 0 } {
                    search.next_solution()?;
                }
                search.next_solution()
            });
            given += 1u64;
            solution
        }))
    }

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        self.for_all(question, board).ask(|search, _| search.count())
    }

    fn generate(&self, question: &Question, keep_sound: bool) -> Result<Vec<PathBuf>> {
        let Some(goal_tables) = &self.0.goal_tables else {
            let message = format!(
                "tables go up to {MAX_PATTERN_CELLS} cells; a {} board is searched without any",
                question.goal.shape()
            );
            return Err(Error::impossible(ErrorKind::TooLarge, message));
        };
        let handles = goal_tables.stored(&self.0.cache).handles.iter();
        handles.map(|table| table.generate(&question.settings, keep_sound)).collect()
    }
}
