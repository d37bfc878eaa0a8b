//! The numbering that all pattern databases of one shape and one size of group share.
//!
//! The other tiles move for free, so only the **region** of free cells that holds the blank
//! matters. A **placement** is the cells that the group covers and one such region. Those of each
//! [checker parity](Grid::checker_parity) are numbered by mask, and then by the region's first cell.

use std::sync::Arc;

use once_cell::race::OnceBox;

use super::grid::{Grid, bits_of, slide_tile};
use super::orders::Orders;
use crate::engine::bfs::Edge;
use crate::engine::storage::MAX_PATTERN_CELLS;
use crate::puzzle::Shape;

/// An array over all masks would be too large, so a mask is numbered by its two halves.
const LOW_BITS: usize = 13;
const HIGH_BITS: usize = MAX_PATTERN_CELLS - LOW_BITS;

/// The bits that name a region. No mask has more than eight.
const REGION_BITS: usize = 3;
/// Where the number of a mask's first placement begins in its word.
const FIRST_SHIFT: usize = REGION_BITS * MAX_PATTERN_CELLS.div_ceil(2);

pub(super) struct Placements {
    pub grid: Grid,
    pub tiles: usize,
    /// How many have each checker parity.
    pub counts: [usize; 2],
    pub orders: Orders,
    /// The masks whose high half is smaller.
    before_high: [u32; 1 << HIGH_BITS],
    /// The smaller low halves with as many cells.
    before_low: [u16; 1 << LOW_BITS],
    /// For each mask: the number of its first placement, and below that a field for each
    /// **domino**, which says how many placements later the blank is there. A domino is two cells
    /// side by side, so its free cells are in one region.
    by_mask: Vec<u64>,
    /// Where the field of each cell's domino begins.
    field_of: [u8; 32],
}

/// A mask's word, which may still be on its way from memory, and where a domino's field is in it.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub word: &'a u64,
    pub first_bit: u8,
}

impl Field<'_> {
    /// The number of the placement with the blank in that domino.
    #[inline(always)]
    pub fn number(self) -> usize {
        let later = self.word.wrapping_shr(self.first_bit.into()) & ((1 << REGION_BITS) - 1);
        ((self.word >> FIRST_SHIFT) + later) as usize
    }
}

impl Placements {
    /// Each is made once, since that takes longer than opening a table.
    pub fn shared(shape: Shape, tiles: usize) -> Arc<Self> {
        struct Made((Shape, usize), Arc<Placements>, OnceBox<Made>);
        static FIRST: OnceBox<Made> = OnceBox::new();
        let new =
            || Box::new(Made((shape, tiles), Arc::new(Self::new(shape, tiles)), OnceBox::new()));
        let mut made = FIRST.get_or_init(new);
        while made.0 != (shape, tiles) {
            made = made.2.get_or_init(new);
        }
        Arc::clone(&made.1)
    }

    fn new(shape: Shape, tiles: usize) -> Self {
        let grid = Grid::new(shape);
        // Dominoes lie along a path that winds through the rows.
        let field_of = std::array::from_fn(|cell| {
            let (row, col) = shape.locate(cell);
            let along = if row % 2 == 0 { col } else { shape.cols() - 1 - col };
            (REGION_BITS * ((row * shape.cols() + along) / 2)) as u8
        });
        let (mut before_high, mut before_low) = ([0; 1 << HIGH_BITS], [0; 1 << LOW_BITS]);
        let (mut by_mask, mut counts, mut latest_high) = (Vec::new(), [0; 2], 0);
        for (number, mask) in grid.masks(tiles).enumerate() {
            let (high, low) = halves(mask);
            if high != std::mem::replace(&mut latest_high, high) {
                before_high[high] = number as u32;
            }
            before_low[low] = (number as u32 - before_high[high]) as u16;
            let count = &mut counts[grid.checker_parity(mask)];
            let mut word = (*count as u64) << FIRST_SHIFT;
            *count += 1;
            for (later, region) in (1..).zip(grid.regions(mask).skip(1)) {
                bits_of(region).for_each(|cell| word |= later << field_of[cell]);
                *count += 1;
            }
            by_mask.push(word);
        }
        // A tile passes at most the rest of a row.
        let orders = Orders::new(tiles, shape.cols());
        Self { grid, tiles, counts, orders, before_high, before_low, by_mask, field_of }
    }

    /// A placement's number among those of its checker parity.
    #[inline(always)]
    pub fn number(&self, mask: u32, blank: usize) -> usize {
        self.field(mask, blank).number()
    }

    #[inline(always)]
    pub fn field(&self, mask: u32, blank: usize) -> Field<'_> {
        let (high, low) = halves(mask);
        let at = self.before_high[high] as usize + usize::from(self.before_low[low]);
        Field { word: &self.by_mask[at], first_bit: self.field_of[blank % 32] }
    }

    /// The mask and the region of each placement of one checker parity, in the order of their
    /// numbers.
    pub fn of_checker_parity(&self, checker_parity: usize) -> impl Iterator<Item = (u32, u32)> {
        let grid = self.grid;
        let masks =
            grid.masks(self.tiles).filter(move |&mask| grid.checker_parity(mask) == checker_parity);
        masks.flat_map(move |mask| grid.regions(mask).map(move |region| (mask, region)))
    }

    /// The moves from a placement. Each edge's `plane` is the number of the next placement.
    #[inline]
    pub fn edges(&self, (mask, region): (u32, u32)) -> impl Iterator<Item = Edge> {
        self.grid.moves(mask, region).map(move |(tile, free)| {
            let (next, shift) = slide_tile(mask, tile, free);
            Edge { plane: self.number(next, tile) as u32, shift }
        })
    }
}

#[inline(always)]
fn halves(mask: u32) -> (usize, usize) {
    ((mask as usize >> LOW_BITS) % (1 << HIGH_BITS), mask as usize % (1 << LOW_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_of_a_region_gives_its_placements_number() {
        let widest = [(12, 2, 6), (8, 3, 6), (6, 4, 6), (5, 5, 6), (8, 2, 8), (4, 4, 8), (5, 3, 7)];
        for (rows, cols, tiles) in widest {
            let placements = Placements::new(Shape::new(rows, cols).unwrap(), tiles);
            for checker_parity in 0..2 {
                for (number, (mask, region)) in
                    placements.of_checker_parity(checker_parity).enumerate()
                {
                    assert!(bits_of(region).all(|cell| placements.number(mask, cell) == number));
                }
            }
        }
    }
}
