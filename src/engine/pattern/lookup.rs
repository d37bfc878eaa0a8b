//! Following one group's distance through a search.

use super::grid::slide_tile;
use super::placements::{Field, Placements};
use super::{CellMap, PatternTable};
use crate::engine::index::Shift;
use crate::engine::storage::{Entries, prefetch};
use crate::runtime::{Error, Result};

/// Where a group's tiles are in its table's terms, and how many of their moves from home.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    mask: u32,
    order: u16,
    pub distance: u8,
}

impl Cursor {
    /// Ends a move that [`PatternView::slide`] began, and tells whether the distance has risen.
    #[inline(always)]
    pub fn settle(&mut self, pending_lookup: &PendingLookup, entry: u8) -> bool {
        self.order = *pending_lookup.order;
        let twos_bit = entry >> (self.order % 8);
        let fall = (twos_bit << 1 ^ self.distance) & 2;
        self.distance = self.distance.wrapping_sub(fall);
        fall == 0
    }
}

/// A look-up whose index is being prefetched. Its entry is a second cache miss.
#[derive(Clone, Copy)]
pub(crate) struct PendingLookup<'a> {
    /// The two halves of a [`Field`].
    word: &'a u64,
    first_bit: u8,
    order: &'a u16,
    /// Where the entries of its parity begin.
    first_byte: u32,
}

impl PendingLookup<'_> {
    pub const NONE: Self = Self { word: &0, first_bit: 0, order: &0, first_byte: 0 };
}

/// A table as one group sees it, with all that a lookup needs close at hand.
#[derive(Clone, Copy)]
pub(crate) struct PatternView<'a> {
    cells: CellMap,
    placements: &'a Placements,
    entries: Entries<'a>,
    placement_bytes: u32,
    /// Where each parity's entries begin.
    first_bytes: [u32; 2],
    table: &'a PatternTable,
}

impl PatternTable {
    /// `cells` maps the group's goal into the table's.
    pub(super) fn view(&self, cells: CellMap) -> PatternView<'_> {
        let (placements, plane) = (&*self.planes.placements, self.planes.plane_bytes() as u32);
        let even_planes = 2 * placements.counts[self.planes.checker_parities[0]] as u32;
        PatternView {
            cells,
            placements,
            entries: self.image.busy_entries(),
            placement_bytes: 2 * plane,
            first_bytes: [0, even_planes * plane],
            table: self,
        }
    }
}

impl<'a> PatternView<'a> {
    /// The cursor for a board given as each cell's goal cell. The table has no distances as such,
    /// so this walks down to the goal and counts.
    pub fn cursor(&self, homes: &[u8], blank: usize) -> Result<Cursor> {
        let (grid, home) = (self.placements.grid, self.table.planes.home);
        let (mut ranks, mut mask) = ([0; 32], 0);
        for (cell, &tile) in homes.iter().enumerate() {
            let (cell, tile) = (self.image_of(cell), self.image_of(tile.into()));
            ranks[cell] = (home & ((1 << tile) - 1)).count_ones() as u8;
            mask |= (home >> tile & 1) << cell;
        }
        let order: Vec<u8> = super::bits_of(mask).map(|cell| ranks[cell]).collect();
        let (order, mut blank) = (self.placements.orders.of(&order), self.image_of(blank));
        // The walk needs the distance only modulo 4, which the parity and the entry give.
        let distance = grid.checker_parity(mask ^ home) as u8;
        let start = Cursor { mask, order, distance };
        let (mut cursor, pending_lookup, neighbours) =
            (start, self.pending_lookup(&start, Shift::new(0, 0), blank), &mut Vec::new());
        cursor.settle(&pending_lookup, *self.entry(&pending_lookup)?);
        for distance in 0..self.table.image.header().counts.len().min(u8::MAX.into()) as u8 {
            if self.is_goal(cursor, blank) {
                return Ok(Cursor { distance, ..start });
            }
            (cursor, blank) = self.nearer(cursor, blank, neighbours)?;
        }
        Err(self.astray())
    }

    /// Moves the group's tile in one cell to a free one, and takes the distance to have risen.
    #[inline(always)]
    pub fn slide(&self, cursor: &mut Cursor, tile: u8, free: u8) -> PendingLookup<'a> {
        self.slide_in_table(cursor, self.image_of(tile.into()), self.image_of(free.into()))
    }

    /// A whole move, for a caller that has no others to overlap it with.
    #[inline]
    pub fn follow(&self, cursor: &mut Cursor, tile: u8, free: u8) -> Result<()> {
        let pending_lookup = self.slide(cursor, tile, free);
        cursor.settle(&pending_lookup, *self.entry(&pending_lookup)?);
        Ok(())
    }

    /// The byte that will [settle](Cursor::settle) a move.
    #[inline(always)]
    pub fn entry(&self, pending_lookup: &PendingLookup) -> Result<&'a u8> {
        let placement = Field { word: pending_lookup.word, first_bit: pending_lookup.first_bit }
            .number() as u32;
        let within = placement * self.placement_bytes + u32::from(*pending_lookup.order / 8);
        self.entries.get((pending_lookup.first_byte + within) as usize)
    }

    /// Fails unless all the groups are home, when their distances add up to 0 or less. Only a table
    /// whose checksums lie can fail.
    pub fn confirm_goal(groups: impl Iterator<Item = (Self, Cursor)>, blank: usize) -> Result<()> {
        let away = groups.filter(|(view, cursor)| !view.is_goal(*cursor, view.image_of(blank)));
        // A sound table may be among them, but the one that claims the least is not.
        let liar = away.min_by_key(|(_, cursor)| cursor.distance as i8);
        liar.map_or(Ok(()), |(view, _)| Err(view.astray()))
    }

    #[inline(always)]
    fn image_of(&self, cell: usize) -> usize {
        usize::from(self.cells[cell % 32])
    }

    #[inline(always)]
    fn slide_in_table(&self, cursor: &mut Cursor, tile: usize, free: usize) -> PendingLookup<'a> {
        let (mask, shift) = slide_tile(cursor.mask, tile, free);
        (cursor.mask, cursor.distance) = (mask, cursor.distance.wrapping_add(1));
        self.pending_lookup(cursor, shift, tile)
    }

    /// The cursor's order is still that before the `shift`.
    #[inline(always)]
    fn pending_lookup(&self, cursor: &Cursor, shift: Shift, blank: usize) -> PendingLookup<'a> {
        let Field { word, first_bit } = self.placements.field(cursor.mask, blank);
        let order = self.placements.orders.after(cursor.order, shift);
        prefetch(bytemuck::bytes_of(word), 0);
        prefetch(bytemuck::bytes_of(order), 0);
        PendingLookup {
            word,
            first_bit,
            order,
            first_byte: self.first_bytes[usize::from(cursor.distance % 2)],
        }
    }

    /// A neighbour that is nearer the goal, and its blank.
    fn nearer(
        &self,
        cursor: Cursor,
        blank: usize,
        neighbours: &mut Vec<(Cursor, usize, PendingLookup<'a>, &'a u8)>,
    ) -> Result<(Cursor, usize)> {
        let grid = self.placements.grid;
        for (tile, free) in grid.moves(cursor.mask, grid.region(cursor.mask, blank)) {
            let mut next = cursor;
            let pending_lookup = self.slide_in_table(&mut next, tile, free);
            let entry = self.entry(&pending_lookup)?;
            prefetch(std::slice::from_ref(entry), 0);
            neighbours.push((next, tile, pending_lookup, entry));
        }
        let nearer = neighbours.drain(..).find_map(|(mut next, blank, pending_lookup, &entry)| {
            (!next.settle(&pending_lookup, entry)).then_some((next, blank))
        });
        nearer.ok_or_else(|| self.astray())
    }

    fn is_goal(&self, cursor: Cursor, blank: usize) -> bool {
        let planes = &self.table.planes;
        (cursor.mask, cursor.order) == (planes.home, 0)
            && self.placements.number(cursor.mask, blank) == planes.goal
    }

    #[cold]
    fn astray(&self) -> Error {
        self.table.image.damaged("its entries do not lead to the goal")
    }
}
