//! Reading entries in a search, which knows the distance of a neighbour.

use std::hint::select_unpredictable;

use super::{ColourTable, Mark};
use crate::engine::storage::Entries;
use crate::runtime::{Error, Result};

/// For each mark and each byte, a bit for each of the byte's four entries that has the mark.
const MARKED: [[u8; 256]; 4] = {
    let (mut marked, mut at) = ([[0; 256]; 4], 0);
    while at < 4 * 256 {
        let (byte, entry) = (at / 4, at % 4);
        marked[byte >> (2 * entry) & 3][byte] |= 1 << entry;
        at += 1;
    }
    marked
};

pub(in crate::engine::abstraction) struct EntryReader<'a> {
    table: &'a ColourTable,
    entries: Entries<'a>,
    /// More than any distance.
    layers: u32,
}

impl ColourTable {
    pub(in crate::engine::abstraction) fn lookup(&self) -> EntryReader<'_> {
        EntryReader {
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

impl EntryReader<'_> {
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

    /// A bit for each entry of a line whose distance is `least` or more. One of them has the distance
    /// `known`, which is no more than that, and the others are a move from it.
    #[inline(always)]
    pub fn at_least(&self, first: usize, lanes: usize, known: u32, least: u32) -> Result<u16> {
        // Either the nearer entries are the only ones below `least`, or the farther alone reach it.
        let Mark(mark) = Mark::of(known as usize + 1 + usize::from(known == least));
        let mut marked = 0;
        for byte in (first / 4..(first + lanes).div_ceil(4)).rev() {
            marked = marked << 4
                | u16::from(MARKED[usize::from(mark)][usize::from(*self.entries.get(byte)?)]);
        }
        let far = select_unpredictable(known == least, !marked, marked) >> (first % 4);
        Ok(select_unpredictable(known + 1 < least, 0, far & ((1 << lanes) - 1)))
    }
}
