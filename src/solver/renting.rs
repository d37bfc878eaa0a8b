//! Renting before buying: tables are built only once searching has cost about what they would.
//!
//! So a run never spends much more than twice what it would have with hindsight, and a few easy
//! boards store nothing. Costs are counted in boards expanded, not by a clock, so a busy machine
//! builds no sooner than an idle one.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::handle::{Handle, Shelf};
use super::question::Settings;
use crate::error::{Error, Result};
use crate::pattern::{Collection, PatternTable, Turn};
use crate::puzzle::{Board, Shape};
use crate::search::Pruner;
use crate::storage::{Identity, Table};
use crate::work::lock;

/// The most cells of a shape that has a full table.
pub(super) const MAX_FULL_CELLS: usize = 12;
/// Building a table takes as long as expanding one board for about every so many arrangements of
/// its tiles.
const ARRANGEMENTS_PER_BOARD: u64 = 24;

/// All that a solver and its clones have built, and what their searches have cost.
#[derive(Default)]
pub(super) struct Cache {
    pub shelf: Shelf,
    /// The small tables, which no file ever holds.
    small_shelf: Shelf,
    pub pruner: Arc<Pruner>,
    by_goal: Mutex<HashMap<(Shape, usize), Arc<GoalTables>>>,
}

/// The tables of all the goals that share their stored ones, and what searching for those has cost.
pub(super) struct GoalTables {
    /// As the pattern tables are turned.
    shape: Shape,
    blank: usize,
    /// The boards expanded.
    pub spent: Arc<AtomicU64>,
    small: OnceLock<TableSet>,
    stored: OnceLock<TableSet>,
}

/// A collection, and the way to its tables.
pub(super) struct TableSet {
    pub collection: Arc<Collection>,
    pub handles: Vec<Arc<Handle<PatternTable>>>,
}

impl Cache {
    /// The goal has 12 to 25 cells.
    pub fn goal_tables(&self, goal: &Board) -> Arc<GoalTables> {
        let turn = Turn::for_goal(goal);
        let (shape, blank) = (turn.shape(), turn.cell(goal.blank()));
        // Turned goals share pattern tables, but no full table.
        let key = if shape.cells() > MAX_FULL_CELLS {
            (shape, blank)
        } else {
            (goal.shape(), goal.blank())
        };
        let new = || {
            let (small, stored) = Default::default();
            Arc::new(GoalTables { shape, blank, spent: Arc::default(), small, stored })
        };
        Arc::clone(lock(&self.by_goal).entry(key).or_insert_with(new))
    }
}

impl GoalTables {
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn small(&self, cache: &Cache) -> &TableSet {
        let new = || TableSet::new(Collection::small(self.shape, self.blank), &cache.small_shelf);
        self.small.get_or_init(new)
    }

    pub fn stored(&self, cache: &Cache) -> &TableSet {
        self.stored
            .get_or_init(|| TableSet::new(Collection::stored(self.shape, self.blank), &cache.shelf))
    }
}

impl TableSet {
    fn new(collection: Collection, shelf: &Shelf) -> Self {
        let handles = collection.tables().iter().map(|&table| shelf.handle(table)).collect();
        Self { collection: Arc::new(collection), handles }
    }

    /// What the tables that are not there yet would cost.
    pub fn price(&self, settings: &Settings) -> u64 {
        self.missing(settings).map(price).sum()
    }

    /// The tables, which are built if need be, or `None` if they do not all fit in memory.
    pub fn open(&self, settings: &Settings) -> Result<Option<Vec<Arc<PatternTable>>>> {
        let to_build = self.missing(settings).filter(|_| settings.may_build);
        let costs: Vec<_> = to_build.map(PatternTable::cost).collect();
        // They may all have to stay in memory, if the folder refuses them.
        let kept: u64 = costs.iter().map(|cost| cost.entries).sum();
        let needed = kept + costs.iter().map(|cost| cost.memory).max().unwrap_or(0);
        let tables = || self.handles.iter().map(|handle| handle.get(settings)).collect();
        match settings.context.ensure_memory(needed).and_then(|()| tables()) {
            Err(Error::NoMemory { .. }) => Ok(None),
            tables => tables.map(Some),
        }
    }

    fn missing(&self, settings: &Settings) -> impl Iterator<Item = Identity> {
        let tables = self.collection.tables().iter().zip(&self.handles);
        tables.filter(|(_, handle)| !handle.exists(settings)).map(|(&table, _)| table)
    }
}

/// What building a table costs. It is never 0.
pub(super) fn price(table: Identity) -> u64 {
    let cells = table.shape.cells() as u64;
    // The last two tiles of a solvable board have no choice.
    let tiles = table.group.map_or(cells - 2, |group| group.count_ones().into());
    (cells - tiles + 1..=cells).product::<u64>().div_ceil(ARRANGEMENTS_PER_BOARD)
}
