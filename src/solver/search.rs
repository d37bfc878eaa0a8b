//! One question about one board, taken through the [tiers](super::tiers). It may take several
//! searches, each going on from the bound that the last one proved.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::Tablebase;
use super::lookup::Lookup;
use super::question::Settings;
use super::tables::{HeuristicTables, OpenHeuristic};
use super::tiers::{FEW_CELLS, Situation, Tier, needs_search, next_tier};
use crate::engine::ida::{Limits, Pruner, Request, Search, Searched, Stop, Timeout};
use crate::engine::pattern::{Collection, PatternTable};
use crate::puzzle::Board;
use crate::runtime::{Error, Event, Result};

pub(super) struct SearchState {
    tablebase: Tablebase,
    /// What the next search starts from.
    pub request: Request,
    search: Option<Box<dyn Search>>,
    tier: Tier,
    heuristic: OpenHeuristic,
    /// The tiers whose tables do not fit in memory.
    unfit: Vec<Tier>,
    repairs: usize,
    /// What its searches have taken, without the building of tables.
    pub time: Duration,
}

impl SearchState {
    /// With a `pruner`, no solution but the first is sure to be found.
    pub fn new(tablebase: &Tablebase, board: &Board, pruner: Option<Arc<Pruner>>) -> Self {
        let question = &tablebase.question;
        let limits = Limits {
            // Whether a board of a full table is searched for must not change the answer.
            timeout: (question.timeout.clone().map(Timeout::shared))
                .filter(|_| needs_search(board.shape())),
            spent: tablebase.tables.spent(),
            moves: question.most_moves,
            ..Limits::default()
        };
        let request =
            Request::new(*board, question.goal, question.order, question.context().clone());
        Self {
            tablebase: tablebase.clone(),
            request: Request { pruner, limits, ..request },
            search: None,
            tier: Tier::NoTable,
            heuristic: OpenHeuristic::LinearConflicts,
            unfit: Vec::new(),
            repairs: 0,
            time: Duration::ZERO,
        }
    }

    /// The nodes that its searches have expanded.
    pub fn nodes(&self) -> u64 {
        self.request.limits.spending().1
    }

    /// Answers by `look_up`, or by running `job` on a search. That starts over whenever another
    /// tier is due or a table has been repaired, and is told whether the search is a new one.
    pub fn ask<R>(
        &mut self,
        look_up: impl FnOnce(&Lookup) -> Result<R>,
        mut job: impl FnMut(&mut dyn Search, bool) -> Searched<R>,
    ) -> Result<R> {
        loop {
            let is_new = self.search.is_none();
            if is_new && let Some(lookup) = self.open_next_tier(1)? {
                return look_up(lookup);
            }
            let (began, start) = (Instant::now(), || self.heuristic.search(self.request.clone()));
            let search = self.search.take().map_or_else(start, Ok).map_err(Stop::from);
            let outcome = search.and_then(|mut search| Ok((job(&mut *search, is_new)?, search)));
            self.time += began.elapsed();
            match self.heuristic.ensure_unchanged().map_err(Stop::from).and(outcome) {
                Ok((answer, search)) => {
                    self.search = Some(search);
                    return Ok(answer);
                }
                Err(Stop::Due { lower_bound }) => self.request.lower_bound = lower_bound,
                Err(Stop::Failed(cause)) => {
                    let Tablebase { tables, question, .. } = &self.tablebase;
                    let files = tables.heuristic(self.tier).filter(|_| self.tier != Tier::Small);
                    self.heuristic.repair(files, &question.settings, cause, &mut self.repairs)?;
                }
            }
        }
    }

    /// Opens the tables that are due for a `batch` of so many boards, and gives the look-up if they
    /// are the full table.
    pub fn open_next_tier(&mut self, batch: usize) -> Result<Option<&Lookup>> {
        let (tablebase, limits) = (&self.tablebase, &mut self.request.limits);
        let Tablebase { tables, question, .. } = tablebase;
        while tablebase.open_lookup().is_none() {
            let (spent, spent_here) = limits.spending();
            let (cells, may_build) = (question.goal.cells().len(), question.settings.may_build);
            let cost = |tier| tablebase.build_cost(tier).filter(|_| !self.unfit.contains(&tier));
            (self.tier, limits.until) =
                next_tier(Situation { cells, batch, may_build, spent, spent_here }, cost);
            if self.tier == Tier::Deep && !tablebase.has_stored_deep()? {
                self.unfit.push(Tier::Deep);
                continue;
            }
            let settings = question.settings.at(self.tier);
            let opened = match (self.tier, &tables.lookup) {
                (Tier::Full, Some(lookup)) => lookup.file().open(&settings).map(|()| None),
                _ => tables.open(tables.heuristic(self.tier), &settings).map(Some),
            };
            match opened {
                Err(cause @ Error::NoMemory { .. }) => {
                    self.unfit.push(self.tier);
                    // A budget was asked for, and a smaller board is quick without its tables.
                    let (context, deep) = (question.context(), self.tier == Tier::Deep);
                    if self.tier != Tier::Small
                        && cells > FEW_CELLS
                        && context.memory_budget.is_none()
                    {
                        context.report(Event::WithoutTables { deep, cause: &cause })?;
                    }
                }
                Err(error) => return Err(error),
                Ok(None) => break,
                Ok(Some(heuristic)) => {
                    self.heuristic = heuristic;
                    return Ok(None);
                }
            }
        }
        Ok(tables.lookup.as_ref())
    }
}

impl OpenHeuristic {
    fn ensure_unchanged(&self) -> Result<()> {
        self.images().iter().try_for_each(|image| image.ensure_unchanged())
    }

    /// Fails with `cause`, unless that is about one of these tables, which can be had again through
    /// the `heuristic`.
    fn repair(
        &self,
        heuristic: Option<&HeuristicTables>,
        settings: &Settings,
        cause: Error,
        repairs: &mut usize,
    ) -> Result<()> {
        let (files, images) =
            (heuristic.map_or_else(Vec::new, HeuristicTables::files), self.images());
        *repairs += 1;
        match files.iter().zip(&images).find(|(_, image)| image.is_blamed_by(&cause)) {
            Some((file, image)) if *repairs <= 2 * images.len() => {
                file.replace(settings, image, cause)
            }
            _ => Err(cause),
        }
    }
}

impl Tablebase {
    /// What a tier's tables would cost that are not there yet, or `None` if it has none.
    fn build_cost(&self, tier: Tier) -> Option<u64> {
        let settings = self.question.settings.at(tier);
        if tier == Tier::Deep && settings.folder.is_none() {
            return None;
        }
        let files = self.tables.files(tier);
        let missing = files.iter().filter(|file| !file.exists(&settings));
        let cost = missing.map(|file| self.tables.build_cost(file.identity())).sum();
        (!files.is_empty()).then_some(cost)
    }

    /// Asks the pattern databases of a collection, or else the
    /// search's stored ones. They are built or repaired if need be. `None` if there are none.
    pub(crate) fn with_patterns<R>(
        &self,
        collection: Option<Collection>,
        mut ask: impl FnMut(&Collection, &[Arc<PatternTable>]) -> Result<R>,
    ) -> Result<Option<R>> {
        let own = collection.map(|collection| self.tables.patterns(collection, true));
        let (heuristic, mut repairs) = (own.as_ref().or(self.tables.heuristic(Tier::Stored)), 0);
        loop {
            let open = self.tables.open(heuristic, &self.question.settings)?;
            let OpenHeuristic::Patterns(collection, tables) = &open else { return Ok(None) };
            let answer = ask(collection, tables);
            match open.ensure_unchanged().and(answer) {
                Err(cause) => {
                    open.repair(heuristic, &self.question.settings, cause, &mut repairs)?
                }
                answer => return answer.map(Some),
            }
        }
    }
}
