//! The tables of other rules: the exact colour table, and coarser ones to search on.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use super::Cache;
use super::handle::{AnyHandle, AnyTable, Handle};
use super::method::{Lookup, Method};
use super::question::Question;
use super::stages::Stage;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Colouring, Metric, Moves};
use crate::rules::{self, ColourTable, Game};
use crate::search::{Request, Search};
use crate::storage::Identity;
use crate::work::lock;

/// What searching has cost, for the goals that share their tables.
pub(super) type SpentByRules = Mutex<HashMap<(Metric, Colouring), Arc<AtomicU64>>>;

pub(super) struct Coloured {
    game: Arc<Game>,
    cache: Arc<Cache>,
    exact: Option<Exact>,
}

struct Exact {
    game: Arc<Game>,
    table: Arc<Handle<ColourTable>>,
}

impl Coloured {
    pub fn new(game: &Arc<Game>, cache: &Arc<Cache>) -> Self {
        let exact = |table| Exact { game: Arc::clone(game), table: cache.shelf.handle(table) };
        let exact = rules::exact_table(game).map(exact);
        Self { game: Arc::clone(game), cache: Arc::clone(cache), exact }
    }
}

impl Method for Coloured {
    fn tables(&self, stage: Stage) -> Vec<&dyn AnyHandle> {
        match stage {
            Stage::Full => self.exact.iter().map(|exact| &*exact.table as _).collect(),
            _ => Vec::new(),
        }
    }

    fn price(&self, table: Identity) -> u64 {
        rules::price(table)
    }

    fn spent(&self) -> Arc<AtomicU64> {
        let key = (self.game.metric, self.game.colouring);
        Arc::clone(lock(&self.cache.coloured).entry(key).or_default())
    }

    fn search(&self, _: Stage, _: &[AnyTable], _: Request) -> Result<Box<dyn Search>> {
        Err(Error::impossible(ErrorKind::TooLarge, "these rules need their table"))
    }

    fn lookup(&self) -> Option<&dyn Lookup> {
        Some(self.exact.as_ref()?)
    }
}

impl Lookup for Exact {
    fn is_open(&self) -> bool {
        self.table.is_open()
    }

    fn solve(&self, question: &Question, board: &Board) -> Result<Moves> {
        self.table.with(&question.settings, |table| table.solve(&self.game, board, question.order))
    }

    fn distance(&self, question: &Question, board: &Board) -> Result<u32> {
        self.table.with(&question.settings, |table| table.distance(&self.game, board))
    }

    fn first_moves(&self, question: &Question, board: &Board) -> Result<Vec<Moves>> {
        let Question { settings, order, .. } = question;
        self.table.with(settings, |table| table.first_moves(&self.game, board, *order))
    }

    fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        self.table.with(&question.settings, |table| table.count_solutions(&self.game, board))
    }
}
