//! Which tables a run builds, and when. All of that policy is [`next_tier`].
//!
//! Tables are built only once searching has cost about what they would. So
//! a run never spends much more than twice what it would have with hindsight, and easy boards store
//! nothing. Costs are counted in nodes expanded, not by a clock, so a busy machine builds no sooner
//! than an idle one.

use crate::engine::ida::Until;
use crate::puzzle::Shape;

/// The most cells of a shape that has a full table under any rules.
pub(super) const MAX_FULL_CELLS: usize = 12;
/// The most that has tables to search on, under the standard rules.
pub(crate) const MAX_TABLE_CELLS: usize = 25;
/// A full table that costs no more is built at once. That holds for all shapes below 12 cells.
const CHEAP_NODES: u64 = 1 << 17;
/// A batch of so many boards probably has enough behind it to pay for a full table.
const LARGE_BATCH: usize = 512;
/// Up to so many cells, the stored tables solve any board, and are quick to open.
pub(super) const FEW_CELLS: usize = 16;
/// What opening them costs with more cells.
const OPENING_NODES: u64 = 1 << 17;
/// With few cells, a board that takes more needs its stored tables even if none may be built.
const EASY_NODES: u64 = 1 << 19;
/// After an iteration of so many nodes, choosing tables for the next one takes less than it saves.
const HARD_NODES: u64 = 1 << 21;

/// What answers a question, from the cheapest to have to the quickest to ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    /// A search with no table.
    NoTable,
    /// A search on tables that take a moment to build, and are only ever kept in memory.
    Small,
    /// A search on the tables that `gen` stores.
    Stored,
    /// A search on tables that are chosen for the board, among those of `gen --deep`.
    Deep,
    /// A look-up in the table of every board.
    Full,
}

#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub cells: usize,
    /// The boards that are asked about together.
    pub batch: usize,
    pub may_build: bool,
    /// What better tables would have saved, for all the goals that would share them.
    pub spent: u64,
    /// The nodes expanded for this question.
    pub spent_here: u64,
}

/// The tier to use now, and when to ask again. `cost` gives what a tier's missing tables would
/// cost, or `None` if it has none or they do not fit in memory.
pub(super) fn next_tier(now: Situation, cost: impl Fn(Tier) -> Option<u64>) -> (Tier, Until) {
    let full = cost(Tier::Full);
    if full.is_some_and(|cost| {
        cost <= CHEAP_NODES.max(now.spent) || now.batch >= LARGE_BATCH || !now.may_build
    }) {
        return (Tier::Full, Until::End);
    }
    let until = |costs: &[Option<u64>]| {
        costs.iter().flatten().chain(&full).copied().min().map_or(Until::End, Until::Spent)
    };
    if now.cells > FEW_CELLS && now.spent < OPENING_NODES {
        return (Tier::NoTable, until(&[Some(OPENING_NODES)]));
    }
    let stored = match cost(Tier::Stored) {
        Some(cost @ 1..) if now.may_build && now.spent < cost => Some(cost),
        Some(1..) if !now.may_build && now.cells > FEW_CELLS => None,
        Some(1..) if !now.may_build && now.spent_here < EASY_NODES => {
            return (Tier::NoTable, Until::SpentHere(EASY_NODES));
        }
        Some(_) if now.cells < MAX_TABLE_CELLS => return (Tier::Stored, until(&[])),
        Some(_) if now.spent_here < HARD_NODES => {
            return (Tier::Stored, Until::IterationOf(HARD_NODES));
        }
        Some(_) => match cost(Tier::Deep).filter(|&cost| now.may_build || cost == 0) {
            // The tables are chosen again for each long iteration.
            Some(cost) if now.spent >= cost => return (Tier::Deep, Until::IterationOf(HARD_NODES)),
            deep => return (Tier::Stored, until(&[deep])),
        },
        None => None,
    };
    match cost(Tier::Small) {
        Some(cost) if now.spent >= cost => (Tier::Small, until(&[stored])),
        small => (Tier::NoTable, until(&[stored, small])),
    }
}

/// Whether a board of this shape may take any time. A timeout applies only to those.
#[inline]
pub fn needs_search(shape: Shape) -> bool {
    shape.cells() > MAX_FULL_CELLS
}

#[cfg(test)]
mod tests {
    use super::Tier::{Deep, Full, NoTable, Small, Stored};
    use super::Until::{End, IterationOf, Spent, SpentHere};
    use super::*;

    #[test]
    fn each_tier_comes_when_it_has_been_paid_for() {
        const M: u64 = 1_000_000;
        let new = |cells| Situation { cells, batch: 1, may_build: true, spent: 0, spent_here: 0 };
        let after = |cells, spent| Situation { spent, ..new(cells) };
        let no_build = |now| Situation { may_build: false, ..now };
        // The costs of the small, the stored and the full tables.
        let (twelve, large) = ([Some(M), None, Some(10 * M)], [Some(M), Some(20 * M), None]);
        let cases = [
            (new(9), [None, None, Some(7560)], (Full, End)),
            (new(12), twelve, (NoTable, Spent(M))),
            (after(12, M), twelve, (Small, Spent(10 * M))),
            (after(12, 10 * M), twelve, (Full, End)),
            (Situation { batch: 512, ..new(12) }, twelve, (Full, End)),
            (no_build(new(12)), twelve, (Full, End)),
            (new(12), [Some(M), None, Some(0)], (Full, End)),
            (after(12, 99 * M), [Some(0), None, None], (Small, End)),
            (new(16), large, (NoTable, Spent(M))),
            (Situation { batch: 512, ..new(16) }, large, (NoTable, Spent(M))),
            (after(16, M), large, (Small, Spent(20 * M))),
            (after(16, M), [None, Some(20 * M), None], (NoTable, Spent(20 * M))),
            (after(16, 20 * M), large, (Stored, End)),
            (new(16), [Some(M), Some(0), None], (Stored, End)),
            (no_build(after(16, 99 * M)), large, (NoTable, SpentHere(EASY_NODES))),
            (no_build(Situation { spent_here: EASY_NODES, ..new(16) }), large, (Stored, End)),
            (new(25), [Some(M), Some(0), None], (NoTable, Spent(OPENING_NODES))),
            (after(25, OPENING_NODES), [Some(M), Some(0), None], (Stored, IterationOf(HARD_NODES))),
            (no_build(after(25, 99 * M)), large, (Small, End)),
            (after(36, 99 * M), [None; 3], (NoTable, End)),
        ];
        for (case, (now, costs, step)) in cases.into_iter().enumerate() {
            let cost = |tier| costs[[Small, Stored, Full].iter().position(|&own| own == tier)?];
            assert_eq!(next_tier(now, cost), step, "case {case}");
        }
        let hard = |spent| Situation { spent_here: HARD_NODES, ..after(25, spent) };
        let cases = [
            (hard(9 * M), Some(0), (Deep, IterationOf(HARD_NODES))),
            (no_build(hard(9 * M)), Some(0), (Deep, IterationOf(HARD_NODES))),
            (hard(9 * M), Some(500 * M), (Stored, Spent(500 * M))),
            (hard(500 * M), Some(500 * M), (Deep, IterationOf(HARD_NODES))),
            (no_build(hard(999 * M)), Some(500 * M), (Stored, End)),
            (hard(999 * M), None, (Stored, End)),
            (after(25, 999 * M), Some(0), (Stored, IterationOf(HARD_NODES))),
        ];
        for (case, (now, deep, step)) in cases.into_iter().enumerate() {
            let cost = |tier| if tier == Deep { deep } else { (tier != Full).then_some(0) };
            assert_eq!(next_tier(now, cost), step, "deep case {case}");
        }
    }
}
