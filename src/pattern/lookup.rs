//! Following one group's distance through a search.

use super::PatternTable;
use super::grid::slide_tile;
use super::placements::{Field, Placements};
use super::symmetry::CellMap;
use crate::error::{Error, Result};
use crate::index::lehmer;
use crate::storage::{Entries, prefetch};
use crate::sweep::WORD_STATES;

/// Where a group's tiles are in its table's terms, and how many of their moves from home. From the
/// lowest bit: the mask in 32, the order's rank in 16, its parity in 8 and the distance in 8. One
/// word is copied much faster than four fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u64);

impl Cursor {
    #[inline(always)]
    fn new(mask: u32, rank: u16, odd: bool, distance: u8) -> Self {
        Self(u64::from(mask) | u64::from(rank) << 32 | u64::from(odd) << 48).at_distance(distance)
    }

    #[inline(always)]
    pub fn distance(self) -> u8 {
        (self.0 >> 56) as u8
    }

    #[inline(always)]
    fn at_distance(self, distance: u8) -> Self {
        Self((self.0 % (1 << 56)) | u64::from(distance) << 56)
    }

    #[inline(always)]
    fn mask(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn rank(self) -> u16 {
        (self.0 >> 32) as u16
    }

    #[inline(always)]
    fn is_odd(self) -> bool {
        self.0 >> 48 & 1 == 1
    }
}

/// One lookup, from [`Lens::slide`]. It has two waits for memory, so it is taken in stages, and
/// many go through each stage together in [`Probe::fetch_all`].
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    lens: &'a Lens<'a>,
    /// This takes the distance to have risen.
    cursor: Cursor,
    /// The two halves of a [`Field`].
    word: &'a u64,
    shift: u8,
    /// The entry's byte, and which bit of it.
    entry: &'a u8,
    bit: u8,
    /// The caller's own.
    pub label: [u8; 2],
}

impl Probe<'_> {
    /// Finds each entry, and starts fetching it.
    #[inline(always)]
    pub fn fetch_all(probes: &mut [Self]) -> Result<()> {
        for probe in &mut *probes {
            let Self { lens, cursor, .. } = *probe;
            let placement = Field { word: probe.word, shift: probe.shift }.number();
            let (plane, entry) =
                (2 * placement as u32 + u32::from(cursor.is_odd()), u32::from(cursor.rank() / 2));
            let unused = entry / WORD_STATES as u32 * (u64::BITS - WORD_STATES as u32);
            let first = lens.first_bits[usize::from(cursor.distance() % 2)];
            let bit = first + plane * lens.plane_bits + entry + unused;
            (probe.entry, probe.bit) = (lens.entries.get(bit as usize / 8)?, bit as u8 % 8);
        }
        // Only in a loop this short does the processor look up many pages at once.
        for probe in probes {
            prefetch(std::slice::from_ref(probe.entry), 0);
        }
        Ok(())
    }

    /// The cursor after the move, and whether its distance has risen.
    #[inline(always)]
    pub fn settle(&self) -> (Cursor, bool) {
        let twos_bit = u32::from(*self.entry).wrapping_shr(self.bit.into()) as u8;
        let fall = (twos_bit << 1 ^ self.cursor.distance()) & 2;
        (self.cursor.at_distance(self.cursor.distance().wrapping_sub(fall)), fall == 0)
    }
}

/// A table as one group sees it, with all that a lookup needs close at hand.
#[derive(Clone, Copy)]
pub(crate) struct Lens<'a> {
    cells: CellMap,
    placements: &'a Placements,
    entries: Entries<'a>,
    plane_bits: u32,
    /// Where the entries of each colour begin.
    first_bits: [u32; 2],
    table: &'a PatternTable,
}

impl PatternTable {
    /// `cells` turns the group's goal into the table's.
    pub(super) fn lens(&self, cells: CellMap) -> Lens<'_> {
        let (placements, plane_bits) = (&*self.planes.placements, 8 * self.planes.plane_bytes());
        let even_planes = 2 * placements.counts[self.planes.shades[0]] as u64;
        Lens {
            cells,
            placements,
            entries: self.image.busy_entries(),
            plane_bits: plane_bits as u32,
            first_bits: [0, (even_planes * plane_bits) as u32],
            table: self,
        }
    }
}

impl Lens<'_> {
    /// The cursor for a board given as each cell's goal cell. The table has no distances as such,
    /// so this walks down to the goal and counts.
    pub fn cursor(&self, homes: &[u8], blank: usize) -> Result<Cursor> {
        let (grid, home) = (self.placements.grid, self.table.planes.home);
        let (mut turned, mut mask) = ([0; 32], 0);
        for (cell, &tile) in homes.iter().enumerate() {
            let (cell, tile) = (self.image_of(cell), self.image_of(tile.into()));
            turned[cell] = (home & ((1 << tile) - 1)).count_ones() as u8;
            mask |= (home >> tile & 1) << cell;
        }
        let order: Vec<u8> = super::bits_of(mask).map(|cell| turned[cell]).collect();
        let (rank, odd) = lehmer::rank(&order);
        let start = Cursor::new(mask, rank as u16, odd, grid.shade(mask ^ home) as u8);
        // The walk needs the distance only modulo 4, which the colour and the entry give.
        let (mut blank, probes) = (self.image_of(blank), &mut Vec::new());
        probes.push(self.probe(start, blank, [0; 2]));
        Probe::fetch_all(probes)?;
        let (mut cursor, _) = probes[0].settle();
        for distance in 0..self.table.image.header().counts.len().min(u8::MAX.into()) as u8 {
            if self.is_goal(cursor, blank) {
                return Ok(start.at_distance(distance));
            }
            (cursor, blank) = self.nearer(cursor, blank, probes)?;
        }
        Err(self.astray())
    }

    /// Begins to look up a move of the group's tile in one cell to a free one.
    #[inline(always)]
    pub fn slide(&self, cursor: Cursor, tile: u8, free: u8, label: [u8; 2]) -> Probe<'_> {
        self.slide_turned(cursor, self.image_of(tile.into()), self.image_of(free.into()), label)
    }

    /// Fails unless all the groups are home, when their distances add up to 0 or less. Only a table
    /// whose checksums lie can fail.
    pub fn confirm_goal(lenses: &[Self], cursors: &[Cursor], blank: usize) -> Result<()> {
        let groups = lenses.iter().zip(cursors.iter().copied());
        let away = groups.filter(|(lens, cursor)| !lens.is_goal(*cursor, lens.image_of(blank)));
        // A sound table may be among them, but the one that claims the least is not.
        let liar = away.min_by_key(|(_, cursor)| cursor.distance() as i8);
        liar.map_or(Ok(()), |(lens, _)| Err(lens.astray()))
    }

    #[inline(always)]
    fn image_of(&self, cell: usize) -> usize {
        usize::from(self.cells[cell % 32])
    }

    #[inline(always)]
    fn slide_turned(&self, cursor: Cursor, tile: usize, free: usize, label: [u8; 2]) -> Probe<'_> {
        let (mask, slide) = slide_tile(cursor.mask(), tile, free);
        let slides = &self.placements.slides;
        let rank = slides.apply(slides.rule(slide), cursor.rank().into()) as u16;
        let (odd, farther) =
            (cursor.is_odd() ^ slide.flips_parity(), cursor.distance().wrapping_add(1));
        let moved = Cursor::new(mask, rank, odd, farther);
        self.probe(moved, tile, label)
    }

    #[inline(always)]
    fn probe(&self, cursor: Cursor, blank: usize, label: [u8; 2]) -> Probe<'_> {
        let Field { word, shift } = self.placements.field(cursor.mask(), blank);
        prefetch(bytemuck::bytes_of(word), 0);
        Probe { lens: self, cursor, word, shift, entry: &0, bit: 0, label }
    }

    /// A neighbour that is nearer the goal, and its blank.
    fn nearer<'a>(
        &'a self,
        cursor: Cursor,
        blank: usize,
        probes: &mut Vec<Probe<'a>>,
    ) -> Result<(Cursor, usize)> {
        let grid = self.placements.grid;
        probes.clear();
        grid.moves(cursor.mask(), grid.region(cursor.mask(), blank)).for_each(|(tile, free)| {
            probes.push(self.slide_turned(cursor, tile, free, [tile as u8, 0]));
        });
        Probe::fetch_all(probes)?;
        let nearer = probes.iter().find(|probe| !probe.settle().1).ok_or_else(|| self.astray())?;
        Ok((nearer.settle().0, nearer.label[0].into()))
    }

    fn is_goal(&self, cursor: Cursor, blank: usize) -> bool {
        let planes = &self.table.planes;
        (cursor.mask(), cursor.rank()) == (planes.home, 0)
            && self.placements.number(cursor.mask(), blank) == planes.goal
    }

    #[cold]
    fn astray(&self) -> Error {
        self.table.image.damaged("its entries do not lead to the goal")
    }
}
