//! The planes of a pattern table.
//!
//! The other tiles move for free, so only the **region** of free cells that holds the blank
//! matters. A **placement** is the cells that the group covers and one such region. It has two
//! planes, for the even and the odd orders of the group's tiles. Sets of cells are bit masks.

use crate::index::Slide;
use crate::index::lehmer::factorial;
use crate::puzzle::{Move, Shape};
use crate::storage::Identity;
use crate::sweep::{Edge, Graph, Plane, WORD_STATES};

/// The bits that name a cell's region in a [`Placements`]. No mask has more than eight regions.
const REGION_BITS: usize = 3;

/// The placements of one mask: the first one's number in the top 16 bits, and below that, for each
/// free cell, which of them has the blank there.
#[derive(Clone, Copy, Default)]
struct Placements(u64);

impl Placements {
    #[inline]
    fn with_blank_at(self, cell: usize) -> usize {
        (self.0 >> 48) as usize + (self.0 >> (REGION_BITS * cell) & 7) as usize
    }
}

/// The numbering of planes: colour 0 first, then by mask, by each region's first cell, and by
/// parity.
pub(crate) struct Layout {
    shape: Shape,
    blank: usize,
    home: u16,
    /// The cells that are not in the first column, and those not in the last.
    inner: (u16, u16),
    /// The dark squares of a chessboard.
    dark: u16,
    by_mask: Vec<Placements>,
    /// How many placements have each colour.
    placements: [usize; 2],
    plane_bytes: usize,
}

impl Layout {
    pub fn new(identity: Identity) -> Self {
        let (shape, home) = (identity.shape, identity.group.unwrap_or(0));
        let mask_of = |wanted: &dyn Fn(usize) -> bool| -> u16 {
            (0..shape.cells()).map(|cell| u16::from(wanted(cell)) << cell).sum()
        };
        let can_go = |step| mask_of(&|cell| shape.neighbour(cell, step).is_some());
        let mut layout = Self {
            shape,
            blank: identity.blank,
            home,
            inner: (can_go(Move::Left), can_go(Move::Right)),
            dark: mask_of(&|cell| shape.steps_between(cell, 0) % 2 == 1),
            by_mask: Vec::new(),
            placements: [0; 2],
            plane_bytes: Graph::plane_words(home.count_ones() as usize) as usize * 8,
        };
        let mut by_mask = vec![Placements::default(); 1 << shape.cells()];
        for colour in 0..2 {
            let (first, mut count) = (layout.placements[0], 0);
            for mask in layout.masks(colour) {
                let mut packed = ((first + count) as u64) << 48;
                for (number, region) in layout.regions(mask).enumerate() {
                    let fields =
                        cells_of(region).map(|cell| (number as u64) << (REGION_BITS * cell));
                    packed |= fields.sum::<u64>();
                    count += 1;
                }
                by_mask[usize::from(mask)] = Placements(packed);
            }
            layout.placements[colour] = count;
        }
        Self { by_mask, ..layout }
    }

    /// The tiles in the group.
    pub fn tiles(&self) -> usize {
        self.home.count_ones() as usize
    }

    /// The cells where the goal has the group.
    #[inline]
    pub fn home(&self) -> u16 {
        self.home
    }

    fn planes(&self) -> u64 {
        2 * (self.placements[0] + self.placements[1]) as u64
    }

    pub fn states(&self) -> u64 {
        self.planes() * factorial(self.tiles()) / 2
    }

    pub fn entry_bytes(&self) -> u64 {
        self.planes() * self.plane_bytes as u64
    }

    /// The parity of the distance: each move takes one tile onto a dark cell or off one.
    #[inline]
    pub fn colour(&self, mask: u16) -> usize {
        ((mask ^ self.home) & self.dark).count_ones() as usize % 2
    }

    #[inline]
    pub fn plane(&self, mask: u16, blank: usize, odd: bool) -> usize {
        2 * self.by_mask[usize::from(mask)].with_blank_at(blank) + usize::from(odd)
    }

    /// The plane whose rank 0 is the goal.
    pub fn goal_plane(&self) -> usize {
        self.plane(self.home, self.blank, false)
    }

    /// The number of an entry's bit in the table.
    #[inline]
    pub fn bit(&self, plane: usize, rank: u16) -> u32 {
        let entry = usize::from(rank / 2);
        (plane * self.plane_bytes * 8 + entry / WORD_STATES * 64 + entry % WORD_STATES) as u32
    }

    /// Every slide that a move can be: a tile passes at most the rest of a row.
    pub fn slides(&self) -> impl Iterator<Item = Slide> {
        let places = || 0..self.tiles();
        let all = places().flat_map(move |from| places().map(move |to| Slide::new(from, to)));
        all.filter(|slide| slide.last() - slide.first() < self.shape.cols())
    }

    /// Each way to move a tile of the group into the blank's region, as (its cell, the free cell).
    pub fn moves(&self, mask: u16, blank: usize) -> impl Iterator<Item = (usize, usize)> {
        cells_of(self.region(mask, blank)).flat_map(move |free| {
            cells_of(self.grown(1 << free) & mask).map(move |tile| (tile, free))
        })
    }

    pub fn graph(&self) -> Graph {
        let first_planes = [0, 2 * self.placements[0]];
        let plane = |colour: usize, mask: u16, region: u16, odd: bool| {
            let edges = self.moves(mask, region.trailing_zeros() as usize).map(|(tile, free)| {
                let (next_mask, slide) = slide_tile(mask, tile, free);
                let next = self.plane(next_mask, tile, odd ^ slide.flips_parity());
                Edge { plane: (next - first_planes[1 - colour]) as u32, slide }
            });
            Plane { odd, edges: edges.collect() }
        };
        let planes = [0, 1].map(|colour| {
            self.masks(colour)
                .flat_map(|mask| self.regions(mask).map(move |region| (mask, region)))
                .flat_map(|(mask, region)| {
                    [false, true].map(|odd| plane(colour, mask, region, odd))
                })
                .collect()
        });
        Graph::new(self.tiles(), planes, self.goal_plane())
    }

    fn all_cells(&self) -> u16 {
        u16::MAX >> (16 - self.shape.cells())
    }

    /// The ways to cover cells with the group that have one colour, in rising order.
    fn masks(&self, colour: usize) -> impl Iterator<Item = u16> {
        // Gosper's step to the next larger number with as many bits set.
        let next = |&mask: &u32| {
            let carried = mask + (1 << mask.trailing_zeros());
            Some(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
        };
        std::iter::successors(Some((1 << self.tiles()) - 1), next)
            .take_while(|&mask| mask <= self.all_cells().into())
            .map(|mask| mask as u16)
            .filter(move |&mask| self.colour(mask) == colour)
    }

    fn regions(&self, mask: u16) -> impl Iterator<Item = u16> {
        let mut left = !mask & self.all_cells();
        std::iter::from_fn(move || {
            let region = self.region(mask, cells_of(left).next()?);
            left &= !region;
            Some(region)
        })
    }

    /// The free cells that the blank can reach without moving the group.
    fn region(&self, mask: u16, blank: usize) -> u16 {
        let mut region = 1 << blank;
        loop {
            match self.grown(region) & !mask {
                grown if grown == region => return region,
                grown => region = grown,
            }
        }
    }

    /// The cells, and their neighbours.
    fn grown(&self, cells: u16) -> u16 {
        let (cols, (not_first, not_last)) = (self.shape.cols(), self.inner);
        let sideways = (cells & not_first) >> 1 | (cells & not_last) << 1;
        (cells | sideways | cells >> cols | cells << cols) & self.all_cells()
    }
}

/// The mask after the tile in one cell moves to a free one, and what that does to the tile order.
#[inline]
pub(super) fn slide_tile(mask: u16, tile: usize, free: usize) -> (u16, Slide) {
    let others = mask ^ 1 << tile;
    let place = |cell: usize| ones(others & ((1 << cell) - 1));
    (others | 1 << free, Slide::new(place(tile), place(free)))
}

/// `count_ones`, which baseline x86-64 has no instruction for.
#[inline]
fn ones(mask: u16) -> usize {
    const IN_BYTE: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        table
    };
    usize::from(IN_BYTE[usize::from(mask & 255)] + IN_BYTE[usize::from(mask >> 8)])
}

pub(super) fn cells_of(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(cell)
    })
}
