//! The tables of other rules: the exact colour table, and coarser ones to search on.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};

use super::Cache;
use super::handle::{AnyHandle, AnyTable, Handle, Shelf, typed};
use super::method::{Lookup, Method};
use super::question::Question;
use super::stages::Stage;
use crate::engine::abstraction::{self, ColourTable};
use crate::engine::ida::{Request, Search};
use crate::engine::storage::Identity;
use crate::puzzle::Game;
use crate::puzzle::{Board, Colouring, Metric, Moves};
use crate::runtime::error::Result;
use crate::runtime::lock;

pub(super) struct Coloured {
    game: Arc<Game>,
    cache: Arc<Cache>,
    exact: Option<Exact>,
    shared: Arc<Shared>,
}

struct Exact {
    game: Arc<Game>,
    table: Arc<Handle<ColourTable>>,
}

pub(super) type SharedByRules = Mutex<HashMap<(Metric, Colouring), Arc<Shared>>>;

/// What goals have in common if they share their tables. Choosing a table and pricing it take
/// longer than an easy board, so each is done once.
#[derive(Default)]
pub(super) struct Shared {
    spent: Arc<AtomicU64>,
    small: OnceLock<Vec<Arc<Handle<ColourTable>>>>,
    stored: OnceLock<Vec<Arc<Handle<ColourTable>>>>,
    prices: Mutex<HashMap<Identity, u64>>,
}

impl Coloured {
    pub fn new(game: &Arc<Game>, cache: &Arc<Cache>) -> Self {
        let exact = |table| Exact { game: Arc::clone(game), table: cache.shelf.handle(table) };
        let exact = abstraction::exact_table(game).map(exact);
        let key = (game.metric, game.colouring);
        let shared = Arc::clone(lock(&cache.coloured).entry(key).or_default());
        Self { game: Arc::clone(game), cache: Arc::clone(cache), exact, shared }
    }
}

impl Method for Coloured {
    fn tables(&self, stage: Stage) -> Vec<&dyn AnyHandle> {
        let handles = |choose: fn(&Game) -> Vec<Identity>, shelf: &Shelf| {
            choose(&self.game).into_iter().map(|table| shelf.handle(table)).collect()
        };
        let (Shared { small, stored, .. }, cache) = (&*self.shared, &self.cache);
        let handles: &[_] = match (stage, &self.exact) {
            (Stage::Small, _) => {
                small.get_or_init(|| handles(abstraction::small_tables, &cache.small_shelf))
            }
            (Stage::Stored, None) => {
                stored.get_or_init(|| handles(abstraction::stored_tables, &cache.shelf))
            }
            (Stage::Full, Some(exact)) => std::slice::from_ref(&exact.table),
            _ => &[],
        };
        handles.iter().map(|handle| &**handle as _).collect()
    }

    fn price(&self, table: Identity) -> u64 {
        *lock(&self.shared.prices).entry(table).or_insert_with(|| abstraction::price(table))
    }

    fn spent(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.shared.spent)
    }

    fn search(&self, _: Stage, tables: &[AnyTable], request: Request) -> Result<Box<dyn Search>> {
        abstraction::search(request, &self.game, &typed(tables))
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
