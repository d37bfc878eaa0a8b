//! Following one group's distance through a search.

use super::PatternTable;
use super::layout::slide_tile;
use crate::error::{Error, Result};
use crate::index::{MAX_CELLS, lehmer};

/// Where a group's tiles are, and how many of their moves from home.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    /// The entry's bit in the table.
    bit: u32,
    mask: u16,
    rank: u16,
    odd: bool,
    distance: u8,
}

impl Cursor {
    #[inline]
    pub fn distance(self) -> u32 {
        self.distance.into()
    }

    /// Whether one of the group's tiles is in this cell.
    #[inline]
    pub fn covers(self, cell: usize) -> bool {
        self.mask >> cell & 1 == 1
    }
}

impl PatternTable {
    /// Whether the tile whose goal cell is `home` belongs to this group.
    fn holds(&self, home: u8) -> bool {
        self.layout.home() >> home & 1 == 1
    }

    /// The cursor for a board given as each cell's goal cell. The table has no distances as such,
    /// so this walks down to the goal and counts.
    pub fn cursor(&self, homes: &[u8], blank: usize) -> Result<Cursor> {
        let (mut order, mut len, mut mask) = ([0; MAX_CELLS], 0, 0);
        for (cell, &home) in homes.iter().enumerate().filter(|&(_, &home)| self.holds(home)) {
            order[len] = (self.layout.home() & ((1 << home) - 1)).count_ones() as u8;
            (len, mask) = (len + 1, mask | 1 << cell);
        }
        let (rank, odd) = lehmer::rank(&order[..len]);
        let start = self.at(mask, blank, rank as u16, odd);
        let (mut cursor, mut blank) = (start, blank);
        for distance in 0..self.image.header().counts.len().min(u8::MAX.into()) as u8 {
            if self.is_goal(cursor) {
                return Ok(Cursor { distance, ..start });
            }
            (cursor, blank) = self.nearer(cursor, blank)?;
        }
        Err(self.astray())
    }

    /// The cursor after the group's tile in one cell moves to a free one. This only starts
    /// fetching its entry: the distance is the old one until [`PatternTable::settle`].
    #[inline(always)]
    pub fn slide(&self, cursor: Cursor, tile: usize, free: usize) -> Cursor {
        let (mask, slide) = slide_tile(cursor.mask, tile, free);
        let rank = self.slides.apply(self.slides.rule(slide), cursor.rank.into()) as u16;
        let moved = self.at(mask, tile, rank, cursor.odd ^ slide.flips_parity());
        self.image.prefetch(moved.bit as usize / 8);
        Cursor { distance: cursor.distance, ..moved }
    }

    /// Brings the distance up to date after [`PatternTable::slide`].
    #[inline(always)]
    pub fn settle(&self, cursor: &mut Cursor) -> Result<()> {
        let farther = cursor.distance.wrapping_add(1);
        let rose = self.twos_bit(*cursor)? == farther >> 1 & 1;
        cursor.distance = farther.wrapping_sub(2 * u8::from(!rose));
        // Only a table whose checksums lie goes below 0, or reaches it away from the goal.
        if cursor.distance == u8::MAX || (cursor.distance == 0 && !self.is_goal(*cursor)) {
            return Err(self.astray());
        }
        Ok(())
    }

    /// A neighbour that is nearer the goal, and its blank.
    fn nearer(&self, cursor: Cursor, blank: usize) -> Result<(Cursor, usize)> {
        let modulo_four = 2 * self.twos_bit(cursor)? + self.layout.colour(cursor.mask) as u8;
        for (tile, free) in self.layout.moves(cursor.mask, blank) {
            let next = self.slide(cursor, tile, free);
            if self.twos_bit(next)? == (modulo_four + 3) >> 1 & 1 {
                return Ok((next, tile));
            }
        }
        Err(self.astray())
    }

    #[inline]
    fn at(&self, mask: u16, blank: usize, rank: u16, odd: bool) -> Cursor {
        Cursor {
            bit: self.layout.bit(self.layout.plane(mask, blank, odd), rank),
            mask,
            rank,
            odd,
            distance: 0,
        }
    }

    #[inline(always)]
    fn twos_bit(&self, cursor: Cursor) -> Result<u8> {
        Ok(self.image.entry(cursor.bit as usize / 8)? >> (cursor.bit % 8) & 1)
    }

    fn is_goal(&self, cursor: Cursor) -> bool {
        cursor.bit == self.layout.bit(self.layout.goal_plane(), 0)
    }

    #[cold]
    fn astray(&self) -> Error {
        self.image.damaged("its entries do not lead to the goal")
    }
}
