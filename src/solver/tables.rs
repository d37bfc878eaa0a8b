//! Which tables a goal has in each [tier](super::tiers).
//!
//! | Rules | To search on | To look up |
//! |---|---|---|
//! | Standard | Pattern databases, from 12 to 25 cells; on 5x5 also the deep ones | The full table, up to 12 cells |
//! | A variant | Colour tables of its abstractions | Its own colour table, if that is small enough |

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};

use super::handle::{Handle, Handles, TableFile};
use super::lookup::Lookup;
use super::question::Settings;
use super::tiers::{MAX_FULL_CELLS, MAX_TABLE_CELLS, Tier};
use crate::engine::abstraction::{self, ColourTable};
use crate::engine::full::FullTable;
use crate::engine::ida::{Request, Search};
use crate::engine::index::PerfectHash;
use crate::engine::pattern::{Catalogues, Collection, PatternTable};
use crate::engine::storage::{Identity, Image, Kind, Table};
use crate::puzzle::{Board, Colouring, Metric, Shape, Symmetry, Variant};
use crate::runtime::{IN_BROWSER, Result, lock};

/// Building a table takes as long as expanding one node for about every so many arrangements of
/// its tiles.
const ARRANGEMENTS_PER_NODE: u64 = 24;

/// The tables that a solver and its clones have asked for.
#[derive(Default)]
pub(super) struct TableCache {
    full: Handles<FullTable>,
    /// The small tables come first. No file ever holds one of them.
    patterns: [Handles<PatternTable>; 2],
    colours: [Handles<ColourTable>; 2],
    /// All 5x5 goals share them.
    deep: OnceLock<HeuristicTables>,
    families: Mutex<HashMap<FamilyKey, Arc<Family>>>,
}

#[derive(PartialEq, Eq, Hash)]
enum FamilyKey {
    /// The shape, and the cell of the goal's blank.
    Standard(Shape, usize),
    Variant(Metric, Colouring),
}

/// What goals have in common if they share their tables. Choosing the tables and finding their cost
/// take longer than an easy board, so each is done once.
#[derive(Default)]
struct Family {
    spent: Arc<AtomicU64>,
    /// For the small tier, and for the stored one.
    heuristics: [OnceLock<HeuristicTables>; 2],
    build_costs: Mutex<HashMap<Identity, u64>>,
}

/// The tables that a search takes its heuristic from, which may not be open yet.
pub(crate) enum HeuristicTables {
    Patterns(Arc<Collection>, Vec<Arc<Handle<PatternTable>>>),
    Deep(Arc<Catalogues>, Vec<Arc<Handle<PatternTable>>>),
    Abstractions(Vec<Arc<Handle<ColourTable>>>),
}

/// The same, once they are open.
pub(crate) enum OpenHeuristic {
    /// Manhattan distance and linear conflicts, which need no table.
    LinearConflicts,
    Patterns(Arc<Collection>, Vec<Arc<PatternTable>>),
    Deep(Arc<Catalogues>, Vec<Arc<PatternTable>>),
    Abstractions(Arc<Variant>, Vec<Arc<ColourTable>>),
}

/// The tables of one goal under one set of rules.
pub(super) struct GoalTables {
    goal: Board,
    variant: Option<Arc<Variant>>,
    cache: Arc<TableCache>,
    pub lookup: Option<Lookup>,
    /// A goal that is only looked up never asks for it.
    family: OnceLock<Arc<Family>>,
}

impl GoalTables {
    pub fn new(goal: &Board, variant: Option<Arc<Variant>>, cache: &Arc<TableCache>) -> Self {
        let lookup = match &variant {
            None => (goal.shape().cells() <= MAX_FULL_CELLS).then(|| {
                Lookup::Full(PerfectHash::new(goal), cache.full.get(Identity::full(goal)))
            }),
            Some(variant) => abstraction::exact_table(variant)
                .map(|table| Lookup::Colours(Arc::clone(variant), cache.colours[1].get(table))),
        };
        Self { goal: *goal, variant, cache: Arc::clone(cache), lookup, family: OnceLock::new() }
    }

    /// Empty, if the goal has no such tier.
    pub fn files(&self, tier: Tier) -> Vec<&dyn TableFile> {
        match (tier, &self.lookup) {
            (Tier::Full, Some(lookup)) => vec![lookup.file()],
            _ => self.heuristic(tier).map_or_else(Vec::new, HeuristicTables::files),
        }
    }

    /// What building a table costs, in nodes expanded. It is never 0.
    pub fn build_cost(&self, table: Identity) -> u64 {
        let cells = table.shape.cells() as u64;
        let tiles = match table.kind {
            // The last two tiles of a solvable board have no choice.
            Kind::Full => cells - 2,
            Kind::Pattern(pattern) => pattern.count_ones().into(),
            Kind::Colours(..) => {
                let mut costs = lock(&self.family().build_costs);
                return *costs.entry(table).or_insert_with(|| abstraction::build_cost(table));
            }
        };
        (cells - tiles + 1..=cells).product::<u64>().div_ceil(ARRANGEMENTS_PER_NODE)
    }

    /// The nodes that searches have expanded, for all the goals that share these tables.
    pub fn spent(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.family().spent)
    }

    pub fn heuristic(&self, tier: Tier) -> Option<&HeuristicTables> {
        let is_stored = match tier {
            Tier::Small => false,
            Tier::Stored if self.lookup.is_none() => true,
            Tier::Deep => return self.deep(),
            _ => return None,
        };
        let (at, cells) = (usize::from(is_stored), self.goal.shape().cells());
        let choose = || match &self.variant {
            Some(variant) => {
                let tables =
                    if is_stored { abstraction::stored_tables } else { abstraction::small_tables };
                HeuristicTables::Abstractions(self.cache.colours[at].get_all(&tables(variant)))
            }
            None => {
                let (shape, blank) = self.canonical_goal();
                let collection = if is_stored { Collection::stored } else { Collection::small };
                self.patterns(collection(shape, blank), is_stored)
            }
        };
        let has_tables =
            self.variant.is_some() || (MAX_FULL_CELLS..=MAX_TABLE_CELLS).contains(&cells);
        has_tables.then(|| self.family().heuristics[at].get_or_init(choose))
    }

    fn deep(&self) -> Option<&HeuristicTables> {
        let shape = self.goal.shape();
        let choose = || {
            let catalogues = Catalogues::deep(shape);
            let handles = self.cache.patterns[1].get_all(catalogues.tables());
            HeuristicTables::Deep(Arc::new(catalogues), handles)
        };
        let has_tables =
            !IN_BROWSER && self.variant.is_none() && (shape.rows(), shape.cols()) == (5, 5);
        has_tables.then(|| self.cache.deep.get_or_init(choose))
    }

    /// The pattern databases of any collection for the goal as [`Symmetry::for_goal`] leaves it.
    pub fn patterns(&self, collection: Collection, is_stored: bool) -> HeuristicTables {
        let handles = self.cache.patterns[usize::from(is_stored)].get_all(collection.tables());
        HeuristicTables::Patterns(Arc::new(collection), handles)
    }

    /// Opens a heuristic's tables, which are built if need be. None is begun unless all fit in
    /// memory.
    pub fn open(
        &self,
        heuristic: Option<&HeuristicTables>,
        settings: &Settings,
    ) -> Result<OpenHeuristic> {
        let files = heuristic.map_or_else(Vec::new, HeuristicTables::files);
        let to_build = files.iter().filter(|file| settings.may_build && !file.exists(settings));
        if let costs @ [_, _, ..] = &to_build.map(|file| file.cost()).collect::<Vec<_>>()[..] {
            // They may all have to stay in memory, if the folder refuses them.
            let kept: u64 = costs.iter().map(|cost| cost.entries).sum();
            let building = costs.iter().map(|cost| cost.memory).max().unwrap_or(0);
            settings.context.ensure_memory(kept + building)?;
        }
        fn all<T: Table>(handles: &[Arc<Handle<T>>], settings: &Settings) -> Result<Vec<Arc<T>>> {
            handles.iter().map(|handle| handle.get(settings)).collect()
        }
        Ok(match (heuristic, self.variant.clone()) {
            (Some(HeuristicTables::Patterns(collection, handles)), _) => {
                OpenHeuristic::Patterns(Arc::clone(collection), all(handles, settings)?)
            }
            (Some(HeuristicTables::Deep(catalogues, handles)), _) => {
                OpenHeuristic::Deep(Arc::clone(catalogues), all(handles, settings)?)
            }
            (Some(HeuristicTables::Abstractions(handles)), Some(variant)) => {
                OpenHeuristic::Abstractions(variant, all(handles, settings)?)
            }
            (_, Some(variant)) => OpenHeuristic::Abstractions(variant, Vec::new()),
            (_, None) => OpenHeuristic::LinearConflicts,
        })
    }

    /// The shape and the blank's cell, rotated and mirrored as the pattern databases have them.
    fn canonical_goal(&self) -> (Shape, usize) {
        let symmetry = Symmetry::for_goal(&self.goal);
        (symmetry.shape(), symmetry.cell(self.goal.blank()))
    }

    fn family(&self) -> &Family {
        self.family.get_or_init(|| {
            let key = match (&self.variant, &self.lookup, self.canonical_goal()) {
                (Some(variant), ..) => FamilyKey::Variant(variant.metric, variant.colouring),
                // Symmetric goals share pattern databases, but no full table.
                (None, Some(_), _) => FamilyKey::Standard(self.goal.shape(), self.goal.blank()),
                (None, None, (shape, blank)) => FamilyKey::Standard(shape, blank),
            };
            Arc::clone(lock(&self.cache.families).entry(key).or_default())
        })
    }
}

impl HeuristicTables {
    pub(super) fn files(&self) -> Vec<&dyn TableFile> {
        match self {
            Self::Patterns(_, handles) | Self::Deep(_, handles) => {
                handles.iter().map(|handle| &**handle as _).collect()
            }
            Self::Abstractions(handles) => handles.iter().map(|handle| &**handle as _).collect(),
        }
    }
}

impl OpenHeuristic {
    pub(super) fn search(&self, request: Request) -> Result<Box<dyn Search>> {
        match self {
            Self::LinearConflicts => request.without_tables(),
            Self::Patterns(collection, tables) => request.with_tables(collection, tables),
            Self::Deep(..) if IN_BROWSER => unreachable!("a browser stores no tables"),
            Self::Deep(catalogues, tables) => request.with_catalogues(catalogues, tables),
            Self::Abstractions(variant, tables) => abstraction::search(request, variant, tables),
        }
    }

    /// The bytes of each table, in the order of [`HeuristicTables::files`].
    pub(super) fn images(&self) -> Vec<&Image> {
        match self {
            Self::LinearConflicts => Vec::new(),
            Self::Patterns(_, tables) | Self::Deep(_, tables) => {
                tables.iter().map(|table| table.image()).collect()
            }
            Self::Abstractions(_, tables) => tables.iter().map(|table| table.image()).collect(),
        }
    }
}
