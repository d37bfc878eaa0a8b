//! How many boards lie at each distance.

use crate::error::{Error, ErrorKind, Result};
use crate::index::PerfectHash;
use crate::puzzle::Board;
use crate::solver::Tablebase;
use crate::table::count_layers;

/// The most cells of a shape whose boards fit in memory at one bit each.
const MAX_COUNTED_CELLS: usize = 14;

/// The distribution of distances from one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    counts: Vec<u64>,
    hardest: Vec<Board>,
}

impl Stats {
    /// The boards at each distance, from 0.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// All the boards at the greatest distance, sorted.
    pub fn hardest(&self) -> &[Board] {
        &self.hardest
    }

    /// The solvable boards.
    pub fn states(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The greatest distance.
    pub fn max(&self) -> u32 {
        self.counts.len() as u32 - 1
    }

    /// The mean distance, the goal included.
    pub fn mean(&self) -> f64 {
        let moves: u64 = (0..).zip(&self.counts).map(|(distance, count)| distance * count).sum();
        moves as f64 / self.states() as f64
    }

    /// The least distance that at least half of the boards are within.
    pub fn median(&self) -> u32 {
        let (half, mut within) = (self.states().div_ceil(2), 0);
        let short = self.counts.iter().take_while(|&count| {
            within += count;
            within < half
        });
        short.count() as u32
    }
}

impl Tablebase {
    /// The distribution of distances. It reads the table if there is one, and otherwise counts in
    /// memory and stores nothing.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let stats = Solver::in_memory().goal(&"123456780".parse()?).stats()?;
    /// assert_eq!((stats.states(), stats.max(), stats.hardest().len()), (181_440, 31, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The goal has more than 14 cells, or memory is short: 2x7 needs 5.8 GB.
    pub fn stats(&self) -> Result<Stats> {
        let shape = self.goal().shape();
        if shape.cells() > MAX_COUNTED_CELLS {
            return Err(Error::impossible(
                ErrorKind::TooLarge,
                format!(
                    "{shape} has too many boards to count: at one bit each, they fit in memory up to \
                 {MAX_COUNTED_CELLS} cells (2x7)"
                ),
            ));
        }
        let (hash, settings) = (PerfectHash::new(self.goal()), &self.question.settings);
        let (counts, hardest) = match self.full_table() {
            Some((_, table)) if !table.would_build(settings) => table.with(settings, |table| {
                let max = table.max_distance();
                let hardest = table.select(max..=max, 0.., self.context())?;
                Ok((table.counts().to_vec(), hardest))
            })?,
            _ => count_layers(hash.lines(), self.context())?,
        };
        let mut hardest: Vec<Board> = hardest.into_iter().map(|index| hash.board(index)).collect();
        hardest.sort_unstable();
        Ok(Stats { counts, hardest })
    }

    /// The optimal solutions of all boards but the goal, added up. Like [`Tablebase::stats`], it
    /// stores no table.
    ///
    /// # Errors
    /// The goal has more than 12 cells, or memory is short.
    pub fn total_solutions(&self) -> Result<u64> {
        let (hash, table) = self.full("count all their solutions")?;
        let settings = &self.question.settings;
        if table.would_build(settings) {
            table.temporary(settings)?.total_solutions(hash, self.context())
        } else {
            table.with(settings, |table| table.total_solutions(hash, self.context()))
        }
    }
}
