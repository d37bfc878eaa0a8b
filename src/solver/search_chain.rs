//! One question about one board. It may take several searches, each with the best estimate that
//! [has been paid for](super::renting), and each going on from the bound that the last one proved.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::question::{Question, Settings};
use super::renting::{Cache, GoalTables, MAX_FULL_CELLS};
use crate::error::{Error, Result};
use crate::pattern::PatternTable;
use crate::puzzle::Board;
use crate::search::{Limits, Pruner, Request, Search, Timeout};
use crate::storage::{MAX_VERSION_1_CELLS, Table};

/// What starting a search on tables costs, in boards.
const START_BOARDS: u64 = 256;
/// What opening the tables of more than 16 cells costs.
const OPENING_BOARDS: u64 = 1 << 17;
/// Up to 16 cells, a board that takes more than this needs the stored tables, if none may be built.
const EASY_BOARDS: u64 = 1 << 19;

/// Where a goal's tables come from.
#[derive(Clone)]
pub(super) struct TableSource {
    pub cache: Arc<Cache>,
    /// A shape too large for tables has none.
    pub goal_tables: Option<Arc<GoalTables>>,
}

pub(super) struct SearchChain {
    source: TableSource,
    settings: Settings,
    /// What the next search starts from.
    request: Request,
    search: Option<Box<dyn Search>>,
    /// The stored tables that it uses.
    stored: Vec<Arc<PatternTable>>,
    repairs: usize,
}

impl SearchChain {
    pub fn new(
        source: &TableSource,
        question: &Question,
        board: &Board,
        pruner: Option<Arc<Pruner>>,
    ) -> Self {
        let Question { goal, order, timeout, most_moves, settings } = question.clone();
        let limits = Limits {
            timeout: timeout.map(Timeout::shared),
            spent: source
                .goal_tables
                .as_ref()
                .map_or_else(Arc::default, |goal_tables| Arc::clone(&goal_tables.spent)),
            boards: None,
            moves: most_moves,
        };
        let context = settings.context.clone();
        let request =
            Request { start: *board, goal, order, pruner, lower_bound: 0, limits, context };
        Self {
            source: source.clone(),
            settings,
            request,
            search: None,
            stored: Vec::new(),
            repairs: 0,
        }
    }

    /// Runs `job` on the search, starting over whenever a better estimate is due or a table has
    /// been repaired. It is told whether the search is a new one.
    pub fn ask<R>(&mut self, mut job: impl FnMut(&mut dyn Search, bool) -> Result<R>) -> Result<R> {
        loop {
            let is_new = self.search.is_none();
            let search = self.search.take().map_or_else(|| self.start(), Ok);
            match search.and_then(|mut search| Ok((job(&mut *search, is_new)?, search))) {
                Ok((answer, search)) => {
                    self.search = Some(search);
                    return Ok(answer);
                }
                Err(Error::GaveUp { lower_bound }) if self.has_time() => {
                    self.request.lower_bound = lower_bound;
                }
                Err(cause) => self.repair(cause)?,
            }
        }
    }

    fn has_time(&self) -> bool {
        self.request.limits.timeout.as_ref().is_none_or(|timeout| !timeout.left().is_zero())
    }

    /// A search with the best estimate that has been paid for, which stops when a better one has.
    fn start(&mut self) -> Result<Box<dyn Search>> {
        let (TableSource { cache, goal_tables }, mut request) =
            (&self.source, self.request.clone());
        let Some(goal_tables) = goal_tables else { return request.without_tables() };
        let (cells, may_build) = (request.goal.shape().cells(), self.settings.may_build);
        if cells > MAX_VERSION_1_CELLS && goal_tables.spent() < OPENING_BOARDS {
            request.limits.boards = Some(OPENING_BOARDS);
            return request.without_tables();
        }
        if cells > MAX_FULL_CELLS {
            let set = goal_tables.stored(cache);
            let price = set.price(&self.settings);
            let is_required = !may_build && cells <= MAX_VERSION_1_CELLS;
            // Only a search that has given up leaves a bound.
            if is_required && price > 0 && request.lower_bound == 0 {
                (request.limits.spent, request.limits.boards) = (Arc::default(), Some(EASY_BOARDS));
                return request.without_tables();
            }
            let is_due = price == 0 || is_required || (may_build && goal_tables.spent() >= price);
            if is_due && let Some(tables) = set.open(&self.settings)? {
                self.stored = tables;
                return request.with_tables(&set.collection, &self.stored);
            }
            request.limits.boards = (may_build && !is_due).then_some(price);
        }
        self.start_in_memory(goal_tables, request)
    }

    /// The same choice, between the small tables and none.
    fn start_in_memory(
        &self,
        goal_tables: &GoalTables,
        mut request: Request,
    ) -> Result<Box<dyn Search>> {
        let settings = Settings { folder: None, may_build: true, ..self.settings.clone() };
        let set = goal_tables.small(&self.source.cache);
        let price = set.price(&settings);
        if goal_tables.spent() < price {
            request.limits.boards = Some(request.limits.boards.map_or(price, |due| due.min(price)));
        } else if let Some(tables) = set.open(&settings)? {
            request.limits.spent.fetch_add(START_BOARDS, Relaxed);
            return request.with_tables(&set.collection, &tables);
        }
        request.without_tables()
    }

    /// Fails with `cause`, unless that is damage to a table which can be built again.
    fn repair(&mut self, cause: Error) -> Result<()> {
        let blamed = self.stored.iter().position(|table| table.image().is_blamed_by(&cause));
        let may_repair = self.settings.may_build && self.repairs < self.stored.len();
        let (Some(blamed), Some(goal_tables), true) =
            (blamed, &self.source.goal_tables, may_repair)
        else {
            return Err(cause);
        };
        self.repairs += 1;
        let handle = &goal_tables.stored(&self.source.cache).handles[blamed];
        handle.repair(&self.settings, &self.stored[blamed], &cause).map(drop)
    }
}
