//! Counting optimal solutions without listing them.
//!
//! The paths through a board are the sum of those through its neighbours one layer back, so a count
//! holds just two layers at a time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::FullTable;
use crate::engine::index::PerfectHash;
use crate::puzzle::{Board, Order};
use crate::runtime::{Context, Result, Task};

/// The indexes that one [`Part`] of a layer covers.
const PART_BOARDS: usize = 1 << 16;

/// The numbers of solutions of one layer's boards, within a range of indexes.
#[derive(Default)]
struct Part {
    /// For each 64 indexes, a bit for each that is in the layer, and how many came before.
    members: Vec<(u64, usize)>,
    solutions: Vec<u64>,
}

impl Part {
    /// 0 for a board that is not in the layer.
    fn solutions(&self, offset: usize) -> u64 {
        let bit = 1 << (offset % 64);
        match self.members.get(offset / 64) {
            Some(&(bits, before)) if bits & bit != 0 => {
                self.solutions[before + (bits & (bit - 1)).count_ones() as usize]
            }
            _ => 0,
        }
    }

    /// Offsets come in rising order.
    fn push(&mut self, offset: usize, solutions: u64) {
        self.members.resize(offset / 64 + 1, (0, self.solutions.len()));
        self.members[offset / 64].0 |= 1 << (offset % 64);
        self.solutions.push(solutions);
    }
}

impl FullTable {
    /// The optimal solutions of a board that can reach the goal.
    pub fn count_solutions(&self, hash: &PerfectHash, board: &Board) -> Result<u64> {
        let mut layer = HashMap::from([(*board, 1u64)]);
        loop {
            let mut nearer = HashMap::new();
            for (board, &paths) in &layer {
                let steps = self.nearer_moves(hash, board, Order::default())?;
                if steps.is_empty() {
                    return Ok(paths);
                }
                for next in steps.iter().filter_map(|&step| board.slide(step)) {
                    let total: &mut u64 = nearer.entry(next).or_default();
                    *total = total.saturating_add(paths);
                }
            }
            layer = nearer;
        }
    }

    /// The optimal solutions of all boards but the goal.
    pub fn total_solutions(&self, context: &Context) -> Result<u64> {
        let states = self.lines.states();
        let widest = self.counts().iter().max().copied().unwrap_or(0);
        context.ensure_memory(2 * (widest * 8 + states / 8))?;
        let entries = self.image.entries(context)?;
        let (scanner, meter) = (self.scanner(entries), context.meter(Task::Scanning, states));
        let (total, mut nearer) = (AtomicU64::new(0), Vec::<Part>::new());
        for distance in 0..=self.max_distance() {
            let mut layer = Vec::new();
            layer.resize_with(entries.len().div_ceil(PART_BOARDS), Part::default);
            context.for_each(layer.iter_mut().enumerate(), |(number, part)| {
                let first = number * PART_BOARDS;
                let indexes = first..entries.len().min(first + PART_BOARDS);
                for index in self.indexes_at(entries, indexes, distance..=distance) {
                    let through = |at: u32| {
                        nearer[at as usize / PART_BOARDS].solutions(at as usize % PART_BOARDS)
                    };
                    let parents = scanner.nearer(index)?.1.into_iter().flatten();
                    let solutions =
                        parents.map(through).fold(u64::from(distance == 0), u64::saturating_add);
                    if solutions == 0 {
                        return Err(self.astray());
                    }
                    part.push(index - first, solutions);
                }
                if distance > 0 {
                    let sum = part.solutions.iter().copied().fold(0, u64::saturating_add);
                    total.fetch_add(sum, Relaxed);
                }
                meter.advance(part.solutions.len() as u64)
            })?;
            nearer = layer;
        }
        Ok(total.into_inner())
    }
}
