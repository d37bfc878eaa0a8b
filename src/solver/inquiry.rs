//! One question about one board, taken through the [stages](super::stages). It may take several
//! searches, each going on from the bound that the last one proved.

use std::sync::Arc;

use super::Tablebase;
use super::handle::AnyTable;
use super::method::Lookup;
use super::stages::{Situation, Stage, needs_search, next_step};
use crate::engine::ida::{Limits, Pruner, Request, Search, Searched, Stop, Timeout};
use crate::puzzle::Board;
use crate::runtime::error::{Error, Result};

pub(super) struct Inquiry {
    tablebase: Tablebase,
    /// What the next search starts from.
    request: Request,
    search: Option<Box<dyn Search>>,
    stage: Stage,
    tables: Vec<AnyTable>,
    /// The stages whose tables do not fit in memory.
    unfit: Vec<Stage>,
    repairs: usize,
}

impl Inquiry {
    /// With a `pruner`, no solution but the first is sure to be found.
    pub fn new(tablebase: &Tablebase, board: &Board, pruner: Option<Arc<Pruner>>) -> Self {
        let question = &tablebase.question;
        let limits = Limits {
            // Whether a board of a full table is searched for must not change the answer.
            timeout: (question.timeout.clone().map(Timeout::shared))
                .filter(|_| needs_search(board.shape())),
            spent: tablebase.method.spent(),
            moves: question.most_moves,
            ..Limits::default()
        };
        let (goal, order, context) = (question.goal, question.order, question.context().clone());
        Self {
            tablebase: tablebase.clone(),
            request: Request {
                start: *board,
                goal,
                order,
                pruner,
                lower_bound: 0,
                limits,
                context,
            },
            search: None,
            stage: Stage::NoTable,
            tables: Vec::new(),
            unfit: Vec::new(),
            repairs: 0,
        }
    }

    /// Answers by `look_up`, or by running `job` on a search. That starts over whenever another
    /// stage is due or a table has been repaired, and is told whether the search is a new one.
    pub fn ask<R>(
        &mut self,
        look_up: impl FnOnce(&dyn Lookup) -> Result<R>,
        mut job: impl FnMut(&mut dyn Search, bool) -> Searched<R>,
    ) -> Result<R> {
        loop {
            let is_new = self.search.is_none();
            if is_new && let Some(lookup) = self.open_next_stage(1)? {
                return look_up(lookup);
            }
            let start =
                || self.tablebase.method.search(self.stage, &self.tables, self.request.clone());
            let search = self.search.take().map_or_else(start, Ok).map_err(Stop::from);
            match search.and_then(|mut search| Ok((job(&mut *search, is_new)?, search))) {
                Ok((answer, search)) => {
                    self.search = Some(search);
                    return Ok(answer);
                }
                Err(Stop::Due { lower_bound }) => self.request.lower_bound = lower_bound,
                Err(Stop::Failed(cause)) => {
                    self.tablebase.repair(self.stage, &self.tables, cause, &mut self.repairs)?;
                }
            }
        }
    }

    /// Opens the tables that are due for a `batch` of so many boards, and gives the look-up if they
    /// are the full table.
    pub fn open_next_stage(&mut self, batch: usize) -> Result<Option<&dyn Lookup>> {
        let (tablebase, limits) = (&self.tablebase, &mut self.request.limits);
        if let Some(lookup) = tablebase.open_lookup() {
            return Ok(Some(lookup));
        }
        loop {
            let (spent, spent_here) = limits.spending();
            let (cells, may_build) =
                (tablebase.goal().cells().len(), tablebase.question.settings.may_build);
            let price = |stage| tablebase.price(stage).filter(|_| !self.unfit.contains(&stage));
            (self.stage, limits.until) =
                next_step(Situation { cells, batch, may_build, spent, spent_here }, price);
            match tablebase.open_tables(self.stage) {
                Err(Error::NoMemory { .. }) => self.unfit.push(self.stage),
                tables => {
                    self.tables = tables?;
                    return Ok(tablebase.method.lookup().filter(|_| self.stage == Stage::Full));
                }
            }
        }
    }
}

impl Tablebase {
    /// What a stage's tables would cost that are not there yet, or `None` if it has none.
    fn price(&self, stage: Stage) -> Option<u64> {
        let (tables, settings) = (self.method.tables(stage), self.question.settings.at(stage));
        let missing = tables.iter().filter(|table| !table.exists(&settings));
        let price = missing.map(|table| self.method.price(table.identity())).sum();
        (!tables.is_empty()).then_some(price)
    }

    /// A stage's tables, which are built if need be. None is begun unless they all fit in memory.
    pub(super) fn open_tables(&self, stage: Stage) -> Result<Vec<AnyTable>> {
        let (tables, settings) = (self.method.tables(stage), self.question.settings.at(stage));
        let to_build = tables.iter().filter(|table| settings.may_build && !table.exists(&settings));
        if let costs @ [_, _, ..] = &to_build.map(|table| table.cost()).collect::<Vec<_>>()[..] {
            // They may all have to stay in memory, if the folder refuses them.
            let kept: u64 = costs.iter().map(|cost| cost.entries).sum();
            let building = costs.iter().map(|cost| cost.memory).max().unwrap_or(0);
            settings.context.ensure_memory(kept + building)?;
        }
        tables.iter().map(|table| table.open_any(&settings)).collect()
    }

    /// Fails with `cause`, unless that is damage to one of a stage's `tables`, which can be built
    /// again.
    pub(super) fn repair(
        &self,
        stage: Stage,
        tables: &[AnyTable],
        cause: Error,
        repairs: &mut usize,
    ) -> Result<()> {
        let settings = &self.question.settings;
        if stage == Stage::Stored && settings.may_build && *repairs < tables.len() {
            *repairs += 1;
            let mut each = self.method.tables(stage).into_iter().zip(tables);
            if let Some(done) =
                each.find_map(|(handle, table)| handle.mend(settings, table, &cause))
            {
                return done;
            }
        }
        Err(cause)
    }
}
