//! Sets of cells as bit masks, and how they touch.

use crate::engine::index::Shift;
use crate::puzzle::{Move, Shape};

/// A shape of at most 32 cells.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    shape: Shape,
    all: u32,
    not_first_column: u32,
    not_last_column: u32,
    /// The dark squares of a chessboard.
    dark: u32,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let mask_of = |wanted: &dyn Fn(usize) -> bool| -> u32 {
            (0..shape.cells()).map(|cell| u32::from(wanted(cell)) << cell).sum()
        };
        let can_go = |step| mask_of(&|cell| shape.neighbour(cell, step).is_some());
        Self {
            shape,
            all: mask_of(&|_| true),
            not_first_column: can_go(Move::Left),
            not_last_column: can_go(Move::Right),
            dark: mask_of(&|cell| shape.steps_between(cell, 0) % 2 == 1),
        }
    }

    pub fn all(self) -> u32 {
        self.all
    }

    /// Whether a mask has an odd number of dark cells. Every move changes that.
    #[inline]
    pub fn checker_parity(self, mask: u32) -> usize {
        (mask & self.dark).count_ones() as usize % 2
    }

    /// Every mask of so many cells, in rising order.
    pub fn masks(self, cells: usize) -> impl Iterator<Item = u32> {
        // Gosper's step to the next larger number with as many bits set.
        let next = |&mask: &u32| {
            let carried = mask + (1 << mask.trailing_zeros());
            Some(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
        };
        std::iter::successors(Some((1 << cells) - 1), next)
            .take_while(move |&mask| mask <= self.all)
    }

    /// The connected sets of cells outside a mask, by their first cells.
    #[inline]
    pub fn regions(self, mask: u32) -> impl Iterator<Item = u32> {
        let mut left = !mask & self.all;
        std::iter::from_fn(move || {
            let region = self.region(mask, bits_of(left).next()?);
            left &= !region;
            Some(region)
        })
    }

    /// The cells that the blank can reach without entering the mask.
    #[inline]
    pub fn region(self, mask: u32, blank: usize) -> u32 {
        let mut region = 1 << blank;
        loop {
            match self.grown(region) & !mask {
                grown if grown == region => return region,
                grown => region = grown,
            }
        }
    }

    /// Each way to move a tile of the mask into a region, as (its cell, the free cell).
    #[inline]
    pub fn moves(self, mask: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        let cols = self.shape.cols() as isize;
        let ways = [
            (region << cols, -cols),
            (region >> cols, cols),
            (region << 1 & self.not_first_column, -1),
            (region >> 1 & self.not_last_column, 1),
        ];
        ways.into_iter().flat_map(move |(beside, step)| {
            bits_of(mask & beside).map(move |tile| (tile, tile.wrapping_add_signed(step)))
        })
    }

    /// The cells, and their neighbours.
    #[inline]
    pub fn grown(self, cells: u32) -> u32 {
        let cols = self.shape.cols();
        let sideways = (cells & self.not_first_column) >> 1 | (cells & self.not_last_column) << 1;
        (cells | sideways | cells >> cols | cells << cols) & self.all
    }
}

/// The mask after the tile in one cell moves to a free one, and what that does to the tile order.
#[inline(always)]
pub(super) fn slide_tile(mask: u32, tile: usize, free: usize) -> (u32, Shift) {
    let others = mask ^ 1 << tile;
    let place = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
    (others | 1 << free, Shift::new(place(tile), place(free)))
}

/// The numbers of a mask's bits, from the lowest.
#[inline(always)]
pub(crate) fn bits_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
