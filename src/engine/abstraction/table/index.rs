//! The number of a state.
//!
//! The board is read in **lines** along its shorter side, and cut in two **halves** between them.
//! Each half is read from the cut outwards, which gives every cell a **place**. The half with the
//! blank is **near**, and the other **far**. A **block** holds the states with the same multiset of
//! tiles in the same near half. It has a **plane** for each place of the blank, in the plane a
//! **row** for each near permutation, and in the row a **bit** for each far permutation.
//!
//! ```text
//! goal  a a    board  b a    places  0 1    first half   ba     far, bit 1 of ab, ba
//!       b b           b c            2 3    second half  bca.   near, row 3 of abc, acb, bac, bca…
//!       c .           a .            4 5
//! ```
//!
//! The blank is in plane 3, which is at depth 1 and in lane 1. A step along a line changes only the
//! plane. A step to another line of the half changes the row too. Only a step across the cut changes
//! the bit, so the sweep takes all others a word at a time.

use super::multisets::{BLANK, Permutations};
use crate::puzzle::{Colouring, Shape};

/// Something for each cell or place.
pub(super) type Cells = [u8; Shape::MAX_CELLS];

pub(super) struct Index {
    pub colouring: Colouring,
    pub permutations: Permutations,
    /// The length of a line. The cells at one position in all the lines are a **lane**.
    pub lanes: usize,
    /// The first place of the second half, and the number of places.
    cut: usize,
    places: usize,
    /// For each place, its cell.
    pub cells: Cells,
    /// By half, and then by multiset.
    pub blocks: Vec<Block>,
    /// For each multiset and half, the block that has it near.
    block_numbers: Vec<[u16; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub half: usize,
    pub near_multiset: usize,
    pub far_multiset: usize,
    pub planes: usize,
    pub rows: usize,
    pub bits: usize,
    pub first_entry: usize,
    /// The words of all the planes of the blocks before it, and of one plane of each.
    pub first_word: usize,
    pub first_plane_word: usize,
}

/// Where a state is in the sweep.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub block: usize,
    pub plane: usize,
    pub row: usize,
    pub bit: usize,
}

impl Block {
    #[inline(always)]
    pub fn row_words(&self) -> usize {
        self.bits.div_ceil(64)
    }

    #[inline(always)]
    pub fn plane_words(&self) -> usize {
        self.rows * self.row_words()
    }

    pub fn words(&self) -> usize {
        self.planes * self.plane_words()
    }

    pub fn states(&self) -> usize {
        self.planes * self.rows * self.bits
    }
}

impl Index {
    /// The colouring is that of a table.
    pub fn new(colouring: Colouring) -> Self {
        let (shape, permutations) = (colouring.shape(), Permutations::new(&colouring.tiles()));
        let (lanes, places) = (shape.rows().min(shape.cols()), shape.cells());
        let (first_lines, mut cells) = (places / lanes / 2, [0; Shape::MAX_CELLS]);
        for (place, cell) in cells[..places].iter_mut().enumerate() {
            let (nth, lane) = (place / lanes, place % lanes);
            let line = if nth < first_lines { first_lines - 1 - nth } else { nth };
            let is_wide = shape.cols() > shape.rows();
            *cell = if is_wide { lane * shape.cols() + line } else { line * lanes + lane } as u8;
        }
        let (cut, whole) = (first_lines * lanes, permutations.whole_multiset());
        let (mut blocks, mut block_numbers) = (Vec::new(), vec![[0; 2]; whole + 1]);
        let (mut first_entry, mut first_word, mut first_plane_word) = (0, 0, 0);
        for (half, planes) in [cut, places - cut].into_iter().enumerate() {
            for near_multiset in
                (0..=whole).filter(|&multiset| permutations.length(multiset) == planes - 1)
            {
                let far_multiset = whole - near_multiset;
                let block = Block {
                    half,
                    near_multiset,
                    far_multiset,
                    planes,
                    rows: permutations.count(near_multiset),
                    bits: permutations.count(far_multiset),
                    first_entry,
                    first_word,
                    first_plane_word,
                };
                first_entry += block.states();
                first_word += block.words();
                first_plane_word += block.plane_words();
                block_numbers[near_multiset][half] = blocks.len() as u16;
                blocks.push(block);
            }
        }
        Self { colouring, permutations, lanes, cut, places, cells, blocks, block_numbers }
    }

    pub fn entry_bytes(&self) -> u64 {
        self.colouring.states().div_ceil(4)
    }

    #[inline(always)]
    pub fn block_number(&self, half: usize, near_multiset: usize) -> usize {
        self.block_numbers[near_multiset][half].into()
    }

    /// The cell of the blank in one of a block's planes.
    pub fn blank_cell(&self, block: &Block, plane: usize) -> usize {
        self.cells[block.half * self.cut + plane].into()
    }

    /// The state with the blank in a place, and `label(sources[place])` in each.
    #[inline(always)]
    pub fn position(&self, blank: usize, sources: &Cells, label: impl Fn(u8) -> u8) -> Position {
        let rank = |half: &[u8]| self.permutations.rank(half.iter().map(|&source| label(source)));
        // With the counts constant, the loops unroll.
        let halves = match (self.cut, self.places) {
            (8, 16) => [rank(&sources[..8]), rank(&sources[8..16])],
            (cut, places) => [rank(&sources[..cut]), rank(&sources[cut..places])],
        };
        let half = usize::from(blank >= self.cut);
        let ((multiset, row), (_, bit)) = (halves[half], halves[1 - half]);
        Position {
            block: self.block_number(half, multiset),
            plane: blank - half * self.cut,
            row,
            bit,
        }
    }

    /// The state's number in the file. The lane counts least, so that all the states which one
    /// slide along a line can reach are side by side.
    #[inline(always)]
    pub fn entry(&self, Position { block, plane, row, bit }: Position) -> usize {
        let block = &self.blocks[block];
        let (depth, lane) = (plane as u8 / self.lanes as u8, plane as u8 % self.lanes as u8);
        let line = (usize::from(depth) * block.rows + row) * block.bits + bit;
        block.first_entry + line * self.lanes + usize::from(lane)
    }

    /// The label in each cell.
    pub fn labels(&self, Position { block, plane, row, bit }: Position) -> Cells {
        let (block, mut by_place) = (&self.blocks[block], [BLANK; Shape::MAX_CELLS]);
        let (first, second) = by_place[..self.places].split_at_mut(self.cut);
        let (near, far) = if block.half == 0 { (first, second) } else { (second, first) };
        self.permutations.unrank(block.near_multiset, row, &mut near[1..]);
        near[..=plane].rotate_left(1);
        self.permutations.unrank(block.far_multiset, bit, far);
        let mut labels = [BLANK; Shape::MAX_CELLS];
        for (&cell, label) in self.cells[..self.places].iter().zip(by_place) {
            labels[usize::from(cell)] = label;
        }
        labels
    }

    pub fn solved_states(&self) -> Vec<Position> {
        let colours = self.colouring.cells();
        let may_end =
            |&place: &usize| colours[usize::from(self.cells[place])] == self.colouring.blank();
        let with_blank_in = |place: usize| {
            let label = |cell| {
                if cell == self.cells[place] { BLANK } else { colours[usize::from(cell)] + 1 }
            };
            self.position(place, &self.cells, label)
        };
        (0..self.places).filter(may_end).map(with_blank_in).collect()
    }
}
