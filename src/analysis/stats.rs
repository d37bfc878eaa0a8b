//! How many boards lie at each distance.

use crate::engine::abstraction::{Census, census};
use crate::engine::full::{FullTable, count_layers};
use crate::engine::index::PerfectHash;
use crate::puzzle::{Board, Rules, Variant};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::solver::Tablebase;

/// The most cells of a shape whose boards fit in memory at one bit each.
const MAX_COUNTED_CELLS: usize = 14;

/// A distribution of distances: of all the boards for one goal, of those with the blank in one cell,
/// of a sample, or of a [`Tally`](crate::Tally). It has at least one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    counts: Vec<u64>,
    hardest: Vec<Board>,
    pub(crate) scope: Scope,
    /// Those that it was counted under, for a picture to name.
    pub(crate) rules: Rules,
}

/// Which boards were counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    /// All that have the blank in this cell.
    Blank(usize),
    Sample,
    List,
}

impl Stats {
    /// The last of `counts` is not 0.
    pub(super) fn new(
        scope: Scope,
        counts: Vec<u64>,
        hardest: impl IntoIterator<Item = Board>,
    ) -> Self {
        let mut hardest = Vec::from_iter(hardest);
        hardest.sort_unstable();
        Self { counts, hardest, scope, rules: Rules::default() }
    }

    pub(super) fn under(self, rules: &Rules) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// The distribution of all boards, from those of its `parts`.
    fn of_all(parts: &[Self]) -> Self {
        let max = parts.iter().map(Self::max).max().unwrap_or(0);
        let at = |distance: usize| parts.iter().filter_map(|part| part.counts.get(distance)).sum();
        let farthest = parts.iter().filter(|part| part.max() == max);
        let counts = (0..=max as usize).map(at).collect();
        Self::new(Scope::All, counts, farthest.flat_map(Self::hardest).copied())
    }

    /// The boards at each distance, from 0.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The boards at the greatest distance, sorted. Of a sample or a tally, or in a variant,
    /// at most 1,000 of them.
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

    /// The standard error of the mean, for a sample of at least two boards.
    pub fn mean_error(&self) -> Option<f64> {
        let (mean, boards) = (self.mean(), self.states() as f64);
        let squares = (0..)
            .zip(&self.counts)
            .map(|(distance, &count)| (f64::from(distance) - mean).powi(2) * count as f64);
        let is_known = self.scope == Scope::Sample && boards > 1.0;
        is_known.then(|| (squares.sum::<f64>() / (boards - 1.0) / boards).sqrt())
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
    /// memory and stores nothing. Boards that differ only in alike or unlisted tiles count once.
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
        if let Some(variant) = self.variant() {
            return Ok(self.stats_under(variant)?.0);
        }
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
        Ok(Stats::new(Scope::All, counts, hardest.into_iter().map(|index| hash.board(index))))
    }

    /// [`Tablebase::stats`], and its split by the blank's cell, in reading order. It always counts
    /// in memory, which takes 32 MB for 12 cells.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let (all, by_blank) = Solver::in_memory().goal(&"1 2/3 0".parse()?).stats_by_blank()?;
    /// assert_eq!(all.counts(), [1, 2, 2, 2, 2, 2, 1]);
    /// assert_eq!(by_blank[0].counts(), [0, 0, 2, 0, 0, 0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The goal has more than 12 cells, or memory is short.
    pub fn stats_by_blank(&self) -> Result<(Stats, Vec<Stats>)> {
        if let Some(variant) = self.variant() {
            return self.stats_under(variant);
        }
        let (hash, _) = self.full("split them by the blank")?;
        let counted = FullTable::count_by_blank(hash.lines(), self.context())?;
        let cells = counted.into_iter().enumerate().map(|(cell, (counts, hardest))| {
            Stats::new(Scope::Blank(cell), counts, hardest.into_iter().map(|at| hash.board(at)))
        });
        let cells: Vec<Stats> = cells.collect();
        Ok((Stats::of_all(&cells), cells))
    }

    fn stats_under(&self, variant: &Variant) -> Result<(Stats, Vec<Stats>)> {
        let stats = |scope, Census { counts, hardest }| {
            Stats::new(scope, counts, hardest).under(self.rules())
        };
        let (all, cells) = census(variant, self.context())?;
        let cells = cells.into_iter().enumerate().map(|(cell, own)| stats(Scope::Blank(cell), own));
        Ok((stats(Scope::All, all), cells.collect()))
    }

    /// The optimal solutions of all boards but the goal, added up. Like [`Tablebase::stats`], it
    /// stores no table.
    ///
    /// # Errors
    /// The goal has more than 12 cells, or memory is short.
    pub fn total_solutions(&self) -> Result<u64> {
        let (_, table) = self.full("count all their solutions")?;
        let settings = &self.question.settings;
        if table.would_build(settings) {
            table.temporary(settings)?.total_solutions(self.context())
        } else {
            table.with(settings, |table| table.total_solutions(self.context()))
        }
    }
}
