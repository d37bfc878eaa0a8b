//! Answers from a search, with the best estimate that has been paid for: see [`renting`].
//!
//! [`renting`]: super::renting

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::method::Method;
use super::question::{Question, Settings};
use super::renting::{Account, Estate, Offer};
use super::solutions::Solutions;
use crate::approximate::{Effort, short_solution};
use crate::error::{Error, ErrorKind, Result};
use crate::index::MAX_INDEXED_CELLS;
use crate::pattern::PatternTable;
use crate::puzzle::{Board, Moves};
use crate::search::{Limits, Request, Search, Timeout};
use crate::storage::{MAX_PATTERN_CELLS, Table};
use crate::work::Context;

/// What a short solution costs at each effort from 1 up, in boards.
const GUESS_BOARDS: [u64; 9] =
    [50_000, 120_000, 300_000, 700_000, 1_700_000, 4_000_000, 10_000_000, 24_000_000, 57_000_000];
/// What starting a search on tables costs, in boards.
const START_BOARDS: u64 = 256;
/// What opening the tables of more than 16 cells costs.
const OPENING_BOARDS: u64 = 1 << 17;
/// Up to 16 cells, a board that takes more than this needs the stored tables, if none may be built.
const EASY_BOARDS: u64 = 1 << 19;

#[derive(Clone)]
pub(super) struct Searcher {
    estate: Arc<Estate>,
    /// A shape too large for tables has none.
    account: Option<Arc<Account>>,
    has_stored_tables: bool,
}

impl Searcher {
    pub fn new(goal: &Board, estate: &Arc<Estate>) -> Self {
        let account = (goal.shape().cells() <= MAX_PATTERN_CELLS).then(|| estate.account(goal));
        Self { estate: Arc::clone(estate), account, has_stored_tables: true }
    }

    pub fn with_small_tables_only(goal: &Board, estate: &Arc<Estate>) -> Self {
        Self { has_stored_tables: false, ..Self::new(goal, estate) }
    }

    /// The boards expanded for this goal and those like it.
    pub fn spent(&self) -> u64 {
        self.account.as_ref().map_or(0, |account| account.spent())
    }

    /// `is_pruned` is for a question that the first solution answers.
    fn inquiry(&self, question: &Question, board: &Board, is_pruned: bool) -> Inquiry {
        let timeout = question.timeout.clone().map(Timeout::shared);
        let spent =
            self.account.as_ref().map_or_else(Arc::default, |account| Arc::clone(&account.spent));
        let request = Request {
            start: *board,
            goal: question.goal,
            order: question.order,
            pruner: is_pruned.then(|| Arc::clone(&self.estate.pruner)),
            lower_bound: 0,
            limits: Limits { timeout, spent, boards: None, moves: question.most_moves },
            context: question.context().clone(),
        };
        Inquiry {
            searcher: self.clone(),
            settings: question.settings.clone(),
            request,
            search: None,
            stored: Vec::new(),
            repairs: 0,
        }
    }
}

impl Method for Searcher {
    fn solve(&self, question: &Question, board: &Board) -> Result<Option<Moves>> {
        self.inquiry(question, board, true).ask(|search, _| search.next_solution())
    }

    fn distance(&self, question: &Question, board: &Board) -> Result<Option<u32>> {
        let guess = |boards: u64, context: &Context| {
            let affordable = GUESS_BOARDS.iter().take_while(|&&cost| cost <= boards).count();
            let Ok(effort) = Effort::new(affordable as u8) else { return Ok(None) };
            Ok(Some(short_solution(board, &question.goal, effort, context)?.len() as u32))
        };
        self.inquiry(question, board, true).ask(|search, _| search.distance(&guess))
    }

    fn hints(&self, question: &Question, board: &Board) -> Result<Moves> {
        self.inquiry(question, board, false).ask(|search, _| search.first_moves())
    }

    fn solutions(&self, question: &Question, board: &Board) -> Result<Solutions> {
        let (mut inquiry, mut given) = (self.inquiry(question, board, false), 0);
        Ok(Solutions::from_fn(move || {
            let solution = inquiry.ask(|search, is_new| {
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
        self.inquiry(question, board, false).ask(|search, _| search.count())
    }

    fn generate(&self, question: &Question, keep_sound: bool) -> Result<Vec<PathBuf>> {
        let Some(account) = &self.account else {
            let message = format!(
                "tables go up to {MAX_PATTERN_CELLS} cells; a {} board is searched without any",
                question.goal.shape()
            );
            return Err(Error::impossible(ErrorKind::TooLarge, message));
        };
        let handles = account.stored(&self.estate).handles.iter();
        handles.map(|table| table.generate(&question.settings, keep_sound)).collect()
    }
}

/// One question about one board, which may take several searches.
struct Inquiry {
    searcher: Searcher,
    settings: Settings,
    /// What the next search starts from.
    request: Request,
    search: Option<Box<dyn Search>>,
    /// The stored tables that it uses.
    stored: Vec<Arc<PatternTable>>,
    repairs: usize,
}

impl Inquiry {
    /// Runs `job` on the search, starting over whenever a better estimate is due or a table has
    /// been repaired. It is told whether the search is a new one.
    fn ask<R>(&mut self, mut job: impl FnMut(&mut dyn Search, bool) -> Result<R>) -> Result<R> {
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
        let (Searcher { estate, account, has_stored_tables }, mut request) =
            (self.searcher.clone(), self.request.clone());
        let Some(account) = account else { return request.without_tables() };
        let (spent, may_build) = (account.spent(), self.settings.may_build);
        let is_wide = request.goal.shape().cells() > MAX_INDEXED_CELLS;
        if is_wide && spent < OPENING_BOARDS {
            request.limits.boards = Some(OPENING_BOARDS);
            return request.without_tables();
        }
        if has_stored_tables {
            let offer = account.stored(&estate);
            let price = offer.price(&self.settings);
            let is_required = !may_build && !is_wide;
            // Only a search that gave up leaves a bound.
            if is_required && price > 0 && request.lower_bound == 0 {
                request.limits =
                    Limits { spent: Arc::default(), boards: Some(EASY_BOARDS), ..request.limits };
                return request.without_tables();
            }
            if price == 0 || is_required || (may_build && spent >= price) {
                if let Some(tables) = offer.buy(&self.settings)? {
                    self.stored = tables;
                    return request.with_tables(&offer.collection, &self.stored);
                }
            } else if may_build {
                request.limits.boards = Some(price);
            }
        }
        self.start_in_memory(account.small(&estate), request)
    }

    fn start_in_memory(&self, offer: &Offer, mut request: Request) -> Result<Box<dyn Search>> {
        let settings = Settings { folder: None, may_build: true, ..self.settings.clone() };
        let price = offer.price(&settings);
        if self.searcher.spent() < price {
            request.limits.boards = Some(request.limits.boards.map_or(price, |due| due.min(price)));
        } else if let Some(tables) = offer.buy(&settings)? {
            request.limits.spent.fetch_add(START_BOARDS, Relaxed);
            return request.with_tables(&offer.collection, &tables);
        }
        request.without_tables()
    }

    /// Fails with `cause`, unless that is damage to a table which can be built again.
    fn repair(&mut self, cause: Error) -> Result<()> {
        let blamed = self.stored.iter().position(|table| table.image().is_blamed_by(&cause));
        let may_repair = self.settings.may_build && self.repairs < self.stored.len();
        let (Some(blamed), Some(account), true) = (blamed, &self.searcher.account, may_repair)
        else {
            return Err(cause);
        };
        self.repairs += 1;
        let handle = &account.stored(&self.searcher.estate).handles[blamed];
        handle.repair(&self.settings, &self.stored[blamed], &cause).map(drop)
    }
}
