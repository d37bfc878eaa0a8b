//! The tables of the plain rules: a full one up to 12 cells, and pattern tables from 12 to 25.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};

use super::handle::{AnyHandle, AnyTable, Handle, Shelf, typed};
use super::lookup::FullLookup;
use super::method::{Lookup, Method};
use super::stages::{MAX_FULL_CELLS, MAX_TABLE_CELLS, Stage};
use super::{Cache, Tablebase};
use crate::engine::full::FullTable;
use crate::engine::ida::{Request, Search};
use crate::engine::index::PerfectHash;
use crate::engine::pattern::{Collection, PatternTable, Symmetry};
use crate::engine::storage::Identity;
use crate::puzzle::{Board, Shape};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::lock;

/// Building a table takes as long as expanding one board for about every so many arrangements of
/// its tiles.
const ARRANGEMENTS_PER_BOARD: u64 = 24;

pub(super) struct Plain {
    goal: Board,
    cache: Arc<Cache>,
    full: Option<FullLookup>,
    /// A goal that is only looked up never asks for it.
    shared: OnceLock<Arc<Shared>>,
}

/// By shape, and the cell of the goal's blank.
pub(super) type SharedByGoal = Mutex<HashMap<(Shape, usize), Arc<Shared>>>;

/// What goals have in common if they share their stored tables.
#[derive(Default)]
pub(super) struct Shared {
    spent: Arc<AtomicU64>,
    small: OnceLock<Patterns>,
    stored: OnceLock<Patterns>,
}

/// A collection, and the way to its tables.
struct Patterns {
    collection: Arc<Collection>,
    handles: Vec<Arc<Handle<PatternTable>>>,
}

impl Plain {
    pub fn new(goal: &Board, cache: &Arc<Cache>) -> Self {
        let full = (goal.shape().cells() <= MAX_FULL_CELLS).then(|| FullLookup {
            hash: PerfectHash::new(goal),
            table: cache.shelf.handle(Identity::full(goal)),
        });
        Self { goal: *goal, cache: Arc::clone(cache), full, shared: OnceLock::new() }
    }

    /// The shape and the blank's cell, as pattern tables have them.
    fn turned(&self) -> (Shape, usize) {
        let symmetry = Symmetry::for_goal(&self.goal);
        (symmetry.shape(), symmetry.cell(self.goal.blank()))
    }

    fn shared(&self) -> &Shared {
        self.shared.get_or_init(|| {
            // Turned goals share pattern tables, but no full table.
            let as_it_is = (self.goal.shape(), self.goal.blank());
            let key = if self.full.is_some() { as_it_is } else { self.turned() };
            Arc::clone(lock(&self.cache.plain).entry(key).or_default())
        })
    }

    fn patterns(&self, stage: Stage) -> Option<&Patterns> {
        let new = |collect: fn(Shape, usize) -> Collection, shelf: &Shelf| {
            let (shape, blank) = self.turned();
            let collection = Arc::new(collect(shape, blank));
            let handles = collection.tables().iter().map(|&table| shelf.handle(table)).collect();
            Patterns { collection, handles }
        };
        let Cache { shelf, small_shelf, .. } = &*self.cache;
        match (stage, self.goal.shape().cells()) {
            (Stage::Small, MAX_FULL_CELLS..=MAX_TABLE_CELLS) => {
                Some(self.shared().small.get_or_init(|| new(Collection::small, small_shelf)))
            }
            (Stage::Stored, ..=MAX_TABLE_CELLS) if self.full.is_none() => {
                Some(self.shared().stored.get_or_init(|| new(Collection::stored, shelf)))
            }
            _ => None,
        }
    }
}

impl Method for Plain {
    fn tables(&self, stage: Stage) -> Vec<&dyn AnyHandle> {
        let full = self.full.iter().filter(|_| stage == Stage::Full).map(|full| &*full.table as _);
        let patterns = self.patterns(stage).into_iter().flat_map(|patterns| &patterns.handles);
        full.chain(patterns.map(|handle| &**handle as _)).collect()
    }

    fn price(&self, table: Identity) -> u64 {
        let cells = table.shape.cells() as u64;
        // The last two tiles of a solvable board have no choice.
        let tiles = table.group.map_or(cells - 2, |group| group.count_ones().into());
        (cells - tiles + 1..=cells).product::<u64>().div_ceil(ARRANGEMENTS_PER_BOARD)
    }

    fn spent(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.shared().spent)
    }

    fn search(
        &self,
        stage: Stage,
        tables: &[AnyTable],
        request: Request,
    ) -> Result<Box<dyn Search>> {
        match self.patterns(stage) {
            Some(patterns) => request.with_tables(&patterns.collection, &typed(tables)),
            None => request.without_tables(),
        }
    }

    fn lookup(&self) -> Option<&dyn Lookup> {
        Some(self.full.as_ref()?)
    }

    fn plain(&self) -> Option<&Plain> {
        Some(self)
    }
}

/// The way from the analyses to the tables themselves.
impl Tablebase {
    /// The table of every board, for a shape that has one.
    pub(crate) fn full_table(&self) -> Option<(&PerfectHash, &Handle<FullTable>)> {
        self.method.plain()?.full.as_ref().map(|full| (&full.hash, &*full.table))
    }

    /// [`Tablebase::full_table`], for a `purpose` that cannot do without.
    pub(crate) fn full(&self, purpose: &str) -> Result<(&PerfectHash, &Handle<FullTable>)> {
        self.ensure_plain(purpose)?;
        self.full_table().ok_or_else(|| {
            let message = format!(
                "{} has too many boards to {purpose}: that needs a full table, and those go up to \
                 12 cells (3x4 or 2x6)",
                self.goal().shape()
            );
            Error::impossible(ErrorKind::TooLarge, message)
        })
    }

    /// Asks the stored pattern tables, which are built or repaired if need be. `None` for a shape
    /// that has none.
    pub(crate) fn with_patterns<R>(
        &self,
        ask: impl Fn(&Collection, &[Arc<PatternTable>]) -> Result<R>,
    ) -> Option<Result<R>> {
        let Patterns { collection, .. } = self.method.plain()?.patterns(Stage::Stored)?;
        let mut repairs = 0;
        let mut attempt = || loop {
            let tables = self.open_tables(Stage::Stored)?;
            match ask(collection, &typed(&tables)) {
                Err(cause) => self.repair(Stage::Stored, &tables, cause, &mut repairs)?,
                answer => return answer,
            }
        };
        Some(attempt())
    }
}
