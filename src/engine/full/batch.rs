//! Walking many boards in step.
//!
//! One walk is a chain of loads, each waiting on the last. Taking one step for each of many boards
//! in turn overlaps those waits. The farthest boards start, and the others join as the walk comes
//! down to their distance. The steps work on ranks alone, and make the checks of a single walk.

use std::sync::atomic::Ordering::Relaxed;

use super::shortcut::Shortcuts;
use super::steps::{Steps, Walker};
use super::{FullTable, PackedEntry};
use crate::engine::index::Position;
use crate::engine::storage::prefetch;
use crate::puzzle::{Metric, Move, Moves, Solution};
use crate::runtime::{Context, Result};

/// The boards that walk together.
const LANES: usize = 128;
/// No entry can claim a longer distance.
const MAX_MOVES: usize = 128;
/// Walking in step checks the whole table first. So many blocks cost what one board alone does.
const BLOCKS_PER_BOARD: usize = 128;
const MIN_BOARDS: usize = 32;

/// The solution of each board of a batch.
pub(crate) enum BatchSolutions {
    /// As [`Shortcuts`] has them, with 0 for an unsolvable board.
    Packed(Vec<u64>),
    Walked(Vec<Option<Solution>>),
}

impl BatchSolutions {
    /// Gives each in turn, with `None` for an unsolvable board.
    #[inline(always)]
    pub fn try_for_each(
        self,
        mut visit: impl FnMut(Option<&Solution>) -> Result<()>,
    ) -> Result<()> {
        let all = match self {
            Self::Walked(all) => return all.iter().try_for_each(|one| visit(one.as_ref())),
            Self::Packed(all) => all,
        };
        // Reading a solution just after writing it would stall, so a few are unpacked ahead.
        let mut unpacked = vec![Solution::optimal(Moves::default(), Metric::Single); LANES];
        for packed in all.chunks(LANES) {
            for (solution, &packed) in unpacked.iter_mut().zip(packed) {
                solution.set_optimal(Shortcuts::unpack(packed.max(1)));
            }
            for (solution, &packed) in unpacked.iter().zip(packed) {
                visit((packed != 0).then_some(solution))?;
            }
        }
        Ok(())
    }
}

impl FullTable {
    /// The first optimal solution of each board, in the default order. `None` if the boards are
    /// too few to repay walking in step.
    pub fn solve_batch(
        &self,
        boards: &[Option<Position>],
        context: &Context,
    ) -> Result<Option<BatchSolutions>> {
        let to_check = if self.steps.get().is_none() { self.image.header().blocks() } else { 0 };
        if boards.len() < MIN_BOARDS.max(to_check / BLOCKS_PER_BOARD) {
            return Ok(None);
        }
        let entries = self.image.entries(context)?;
        let steps = self.steps();
        // One thread finds the shortcuts, while the others walk on.
        let before = self.batched.fetch_add(boards.len(), Relaxed);
        if self.max_distance() <= Shortcuts::MAX_MOVES
            && (before..before + boards.len()).contains(&(entries.len() / 8))
        {
            let shortcuts = Shortcuts::new(self, entries)?;
            self.shortcuts.get_or_init(|| shortcuts);
        }

        if let Some(shortcuts) = self.shortcuts.get() {
            let packed = |board: &Option<_>| board.map_or(0, |at| shortcuts.0[self.index(at)]);
            return Ok(Some(BatchSolutions::Packed(boards.iter().map(packed).collect())));
        }
        let mut solutions = Vec::with_capacity(boards.len());
        for boards in boards.chunks(LANES) {
            let mut starts = [None; LANES];
            for (start, board) in starts.iter_mut().zip(boards) {
                *start = board.map(|position| self.walker(position));
            }
            self.walk_in_step(&starts[..boards.len()], entries, steps, &mut solutions)?;
        }
        Ok(Some(BatchSolutions::Walked(solutions)))
    }

    /// Appends the solutions of up to [`LANES`] boards.
    fn walk_in_step(
        &self,
        starts: &[Option<Walker>],
        entries: &[u8],
        steps: &Steps,
        solutions: &mut Vec<Option<Solution>>,
    ) -> Result<()> {
        starts.iter().flatten().for_each(|start| prefetch(entries, start.index as usize));
        let distance = |start: Walker| {
            PackedEntry(entries[start.index as usize])
                .distance(self.lines.parity(start.plane as usize))
        };
        // For each solvable board, its distance and then its number, in one word to sort by.
        let keys =
            (0..).zip(starts).filter_map(|(number, &start)| Some(distance(start?) << 8 | number));
        let mut keys: Vec<u32> = keys.collect();
        keys.sort_unstable();
        let mut walkers: Vec<Walker> =
            keys.iter().filter_map(|key| starts[*key as usize % 256]).collect();

        // Each path is written so that it ends where its array does.
        let mut paths = [[Move::Up; MAX_MOVES]; LANES];
        let (mut strayed, mut first) = (entries[self.index(self.goal())], keys.len());
        for distance in (1..=keys.last().map_or(0, |key| key >> 8)).rev() {
            first -= keys[..first].iter().rev().take_while(|&key| key >> 8 == distance).count();
            let place = MAX_MOVES - distance as usize;
            for (walker, path) in walkers[first..].iter().zip(&mut paths[first..]) {
                let entry = PackedEntry(entries[walker.index as usize]);
                strayed |= (entry.0 >> 2) ^ (distance as u8 / 2);
                path[place] = entry.parent();
            }
            for (walker, path) in walkers[first..].iter_mut().zip(&paths[first..]) {
                *walker = steps.take(*walker, path[place]);
                prefetch(entries, walker.index as usize);
            }
        }
        let goal = self.walker(self.goal()).index;
        if strayed != 0 || walkers.iter().any(|walker| walker.index != goal) {
            return Err(self.astray());
        }
        let done = solutions.len();
        solutions.resize(done + starts.len(), None);
        for (key, path) in keys.iter().zip(&paths) {
            solutions[done + *key as usize % 256] = Some(Solution::optimal(
                path[MAX_MOVES - (key >> 8) as usize..].into(),
                Metric::Single,
            ));
        }
        Ok(())
    }
}
