//! Choosing the estimate for a search, so that an easy board builds nothing.

use std::path::PathBuf;
use std::sync::Arc;

use super::handle::{Handle, Shelf};
use super::method::Method;
use super::question::Question;
use super::solutions::Solutions;
use crate::error::{Error, ErrorKind, Result};
use crate::index::MAX_CELLS;
use crate::pattern::{PatternTable, Turn};
use crate::puzzle::{Board, Moves};
use crate::search::{Ida, Limits, LinearConflicts, PatternSums, Search, Timeout};
use crate::storage::Table;

/// The boards that a search may expand before its start counts as hard: a few hundredths of a
/// second.
const EASY_BOARDS: u64 = 1 << 19;

/// How boards too large for a full table are searched.
#[derive(Clone)]
pub(crate) enum Searcher {
    Patterns { turn: Turn, tables: [Arc<Handle<PatternTable>>; 2] },
    TableFree,
}

impl Method for Searcher {
    fn solve(&self, question: &Question, board: &Board) -> Result<Option<Moves>> {
        self.run(question, board, |search| search.next_solution())
    }

    fn hints(&self, question: &Question, board: &Board) -> Result<Moves> {
        self.run(question, board, |search| search.first_moves())
    }

    fn solutions(&self, question: &Question, board: &Board) -> Result<Solutions> {
        let mut search = self.start(question, board)?;
        Ok(Solutions::from_fn(move || search.next_solution()))
    }

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        self.run(question, board, |search| search.count())
    }

    fn generate(&self, question: &Question, keep_sound: bool) -> Result<Vec<PathBuf>> {
        let Self::Patterns { tables, .. } = self else {
            let message = format!(
                "tables go up to {MAX_CELLS} cells; a {} board is searched without any",
                question.goal.shape()
            );
            return Err(Error::impossible(ErrorKind::TooLarge, message));
        };
        tables.iter().map(|table| table.generate(&question.settings, keep_sound)).collect()
    }
}

impl Searcher {
    pub(super) fn new(goal: &Board, shelf: &Shelf) -> Self {
        if goal.shape().cells() > MAX_CELLS {
            return Self::TableFree;
        }
        let turn = Turn::for_goal(goal);
        Self::Patterns { turn, tables: turn.tables(goal).map(|table| shelf.handle(table)) }
    }

    /// Runs `job` on the search for a board that can reach the goal, perhaps starting over with a
    /// better estimate or a repaired table.
    pub fn run<R>(
        &self,
        question: &Question,
        board: &Board,
        job: impl Fn(&mut dyn Search) -> Result<R>,
    ) -> Result<R> {
        let Self::Patterns { turn, tables } = self else {
            return job(&mut table_free(question, board, None)?);
        };
        if let Some(answer) = if_easy(tables, question, board, &job)? {
            return Ok(answer);
        }
        tables[0].with(&question.settings, |first| {
            tables[1].with(&question.settings, |second| {
                job(&mut with_patterns([first, second], *turn, question, board)?)
            })
        })
    }

    /// The search for a board that can reach the goal, to be run by the caller to its end.
    pub fn start(&self, question: &Question, board: &Board) -> Result<Box<dyn Search>> {
        let exhaust = |search: &mut dyn Search| search.count();
        match self {
            Self::Patterns { turn, tables }
                if if_easy(tables, question, board, exhaust)?.is_none() =>
            {
                // Solutions that have been handed out cannot be taken back, so damage is found
                // first.
                let [first, second] = tables.each_ref().map(|table| {
                    table.with(&question.settings, |table| {
                        table.image().entries(question.context())?;
                        Ok(Arc::clone(table))
                    })
                });
                Ok(Box::new(with_patterns([&first?, &second?], *turn, question, board)?))
            }
            _ => Ok(Box::new(table_free(question, board, None)?)),
        }
    }
}

/// Runs `job` on a short table-free search, unless the tables are there to be used.
fn if_easy<R>(
    tables: &[Arc<Handle<PatternTable>>; 2],
    question: &Question,
    board: &Board,
    job: impl Fn(&mut dyn Search) -> Result<R>,
) -> Result<Option<R>> {
    if tables.iter().all(|table| table.exists(&question.settings)) {
        return Ok(None);
    }
    match job(&mut table_free(question, board, Some(EASY_BOARDS))?) {
        Err(Error::GaveUp { .. }) => Ok(None),
        answer => answer.map(Some),
    }
}

fn table_free(
    question: &Question,
    board: &Board,
    boards: Option<u64>,
) -> Result<impl Search + use<>> {
    let goal = &question.goal;
    let order = question.order.moves().map(|step| (step, step));
    let limits = limits(question, boards);
    Ida::new(LinearConflicts::new(goal), (board, goal), order, limits, question.context())
}

fn with_patterns(
    tables: [&Arc<PatternTable>; 2],
    turn: Turn,
    question: &Question,
    board: &Board,
) -> Result<impl Search + use<>> {
    let (board, goal) = (turn.board(board), turn.board(&question.goal));
    let order = question.order.moves().map(|step| (turn.step(step), step));
    let estimate = PatternSums::new(tables.map(Arc::clone), &goal);
    Ida::new(estimate, (&board, &goal), order, limits(question, None), question.context())
}

fn limits(question: &Question, boards: Option<u64>) -> Limits {
    Limits {
        stopwatch: question.timeout.as_ref().map(Timeout::start),
        boards,
        moves: question.most_moves,
    }
}
