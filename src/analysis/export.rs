//! Listing a full table, a page at a time.

use std::ops::{Range, RangeInclusive};

use super::supply::ensure_possible;
use crate::engine::storage::Table;
use crate::puzzle::{Board, Moves};
use crate::runtime::error::Result;
use crate::solver::Tablebase;

const PAGE_BOARDS: usize = 1024;
const PURPOSE: &str = "list";

/// What a full table knows of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The fewest moves that reach the goal.
    pub distance: u32,
    /// Every move that begins an optimal solution.
    pub hints: Moves,
}

/// A part of a full table, which any thread may read.
#[derive(Clone, Debug)]
pub struct Page {
    tablebase: Tablebase,
    indexes: Range<usize>,
    distances: RangeInclusive<u32>,
}

impl Page {
    /// The page's boards: a few thousand at most, and perhaps none.
    ///
    /// # Errors
    /// The table is damaged, and cannot be repaired.
    pub fn read(&self) -> Result<Vec<Entry>> {
        let tablebase = &self.tablebase;
        let (hash, table) = tablebase.full(PURPOSE)?;
        table.with(&tablebase.question.settings, |table| {
            let entries = table.image().entries(tablebase.context())?;
            let (scanner, order) = (table.scanner(entries), tablebase.question.order.moves());
            let mut page = Vec::with_capacity(PAGE_BOARDS);
            for index in table.indexes_at(entries, self.indexes.clone(), self.distances.clone()) {
                let (distance, nearer) = scanner.nearer(index)?;
                let (mut hints, mut len) = (order, 0);
                for step in order {
                    hints[len % 4] = step;
                    len += usize::from(nearer[step as usize].is_some());
                }
                let hints = Moves::from_prefix(&hints, len);
                page.push(Entry { board: hash.board(index as u64), distance, hints });
            }
            Ok(page)
        })
    }
}

impl Tablebase {
    /// Every solvable board, or those at the given `distances`, in pages that are read on demand.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let mut boards = 0;
    /// for page in Solver::in_memory().goal(&"123456780".parse()?).pages(Some(30..=31))? {
    ///     boards += page.read()?.len();
    /// }
    /// assert_eq!(boards, 221 + 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The goal has more than 12 cells, or no board lies at those distances.
    pub fn pages(
        &self,
        distances: Option<RangeInclusive<u32>>,
    ) -> Result<impl ExactSizeIterator<Item = Page> + Send + use<>> {
        let (hash, table) = self.full(PURPOSE)?;
        let distances = distances.unwrap_or(0..=u32::MAX);
        table.with(&self.question.settings, |table| {
            // Damage is best found before the first row is written.
            table.image().entries(self.context())?;
            ensure_possible(&distances, table.max_distance(), false)
        })?;
        let (tablebase, states) = (self.clone(), hash.lines().states() as usize);
        Ok((0..states).step_by(PAGE_BOARDS).map(move |first| Page {
            tablebase: tablebase.clone(),
            indexes: first..states.min(first + PAGE_BOARDS),
            distances: distances.clone(),
        }))
    }
}
