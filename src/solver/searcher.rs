//! Choosing the estimate for a search, so that an easy board builds nothing.

use std::sync::Arc;

use super::{Handle, Tablebase};
use crate::error::{Error, Result};
use crate::pattern::{PatternTable, Turn};
use crate::puzzle::Board;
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

impl Searcher {
    /// Runs `job` on the search for a board that can reach the goal, perhaps starting over with a
    /// better estimate or a repaired table.
    pub fn run<R>(
        &self,
        tablebase: &Tablebase,
        board: &Board,
        job: impl Fn(&mut dyn Search) -> Result<R>,
    ) -> Result<R> {
        let Self::Patterns { turn, tables } = self else {
            return job(&mut table_free(tablebase, board, None)?);
        };
        if let Some(answer) = if_easy(tables, tablebase, board, &job)? {
            return Ok(answer);
        }
        tables[0].with(|first| {
            tables[1]
                .with(|second| job(&mut with_patterns([first, second], *turn, tablebase, board)?))
        })
    }

    /// The search for a board that can reach the goal, to be run by the caller to its end.
    pub fn start(&self, tablebase: &Tablebase, board: &Board) -> Result<Box<dyn Search>> {
        let exhaust = |search: &mut dyn Search| search.count();
        match self {
            Self::Patterns { turn, tables }
                if if_easy(tables, tablebase, board, exhaust)?.is_none() =>
            {
                // Solutions that have been handed out cannot be taken back, so damage is found
                // first.
                let [first, second] = tables.each_ref().map(|table| {
                    table.with(|table| {
                        table.image().entries(tablebase.context())?;
                        Ok(Arc::clone(table))
                    })
                });
                Ok(Box::new(with_patterns([&first?, &second?], *turn, tablebase, board)?))
            }
            _ => Ok(Box::new(table_free(tablebase, board, None)?)),
        }
    }
}

/// Runs `job` on a short table-free search, unless the tables are there to be used.
fn if_easy<R>(
    tables: &[Arc<Handle<PatternTable>>; 2],
    tablebase: &Tablebase,
    board: &Board,
    job: impl Fn(&mut dyn Search) -> Result<R>,
) -> Result<Option<R>> {
    if tables.iter().all(|table| table.exists()) {
        return Ok(None);
    }
    match job(&mut table_free(tablebase, board, Some(EASY_BOARDS))?) {
        Err(Error::GaveUp { .. }) => Ok(None),
        answer => answer.map(Some),
    }
}

fn table_free(
    tablebase: &Tablebase,
    board: &Board,
    boards: Option<u64>,
) -> Result<impl Search + use<>> {
    let goal = tablebase.goal();
    let order = tablebase.order.moves().map(|step| (step, step));
    let limits = limits(tablebase, boards);
    Ida::new(LinearConflicts::new(goal), (board, goal), order, limits, tablebase.context())
}

fn with_patterns(
    tables: [&Arc<PatternTable>; 2],
    turn: Turn,
    tablebase: &Tablebase,
    board: &Board,
) -> Result<impl Search + use<>> {
    let (board, goal) = (turn.board(board), turn.board(tablebase.goal()));
    let order = tablebase.order.moves().map(|step| (turn.step(step), step));
    let estimate = PatternSums::new(tables.map(Arc::clone), &goal);
    Ida::new(estimate, (&board, &goal), order, limits(tablebase, None), tablebase.context())
}

fn limits(tablebase: &Tablebase, boards: Option<u64>) -> Limits {
    Limits {
        stopwatch: tablebase.timeout.as_ref().map(Timeout::start),
        boards,
        moves: tablebase.most_moves,
    }
}
