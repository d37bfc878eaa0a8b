//! Reading entries in a search, which knows the distance of a neighbour.

use super::{ColourTable, Mark};
use crate::engine::storage::Entries;
use crate::runtime::error::{Error, Result};

pub(in crate::engine::abstraction) struct Cursor<'a> {
    table: &'a ColourTable,
    entries: Entries<'a>,
    /// More than any distance.
    layers: u32,
}

impl ColourTable {
    pub(in crate::engine::abstraction) fn lookup(&self) -> Cursor<'_> {
        Cursor {
            table: self,
            entries: self.image.busy_entries(),
            layers: self.counts().len() as u32,
        }
    }

    #[cold]
    pub(super) fn lost(&self) -> Error {
        self.image.damaged("its entries do not lead to the goal")
    }
}

impl Cursor<'_> {
    #[inline(always)]
    pub fn prefetch(&self, entry: usize) {
        self.table.image.prefetch(entry / 4);
    }

    /// The distance of a state that is at most one move from one at the distance `known`.
    #[inline(always)]
    pub fn distance_beside(&self, entry: usize, known: u32) -> Result<u32> {
        let Mark(mark) = Mark::within(*self.entries.get(entry / 4)?, entry);
        // The one of three distances in a row that has this mark.
        let distance = (known + 1).wrapping_sub((known + 5 - u32::from(mark)) % 3);
        if mark == 0 || distance >= self.layers { Err(self.table.lost()) } else { Ok(distance) }
    }
}
