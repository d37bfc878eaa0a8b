//! How promising a board is, kept up to date move by move. Lower is better.
//!
//! The score is no bound, and only ranks boards. It adds up the [`terms`](super::terms): each tile
//! alone, each linear conflict, and each two tiles that touch, either now or in the goal. A move
//! changes only the terms of one tile and the blank.
//!
//! A tile is named by its home. A **state** is the tile in each cell, then the cell of each tile.
//! Both lists end with one more entry, the wall, which is the neighbour of every cell at an edge.

use super::terms::{self, BLANK, ByPair, ERRANDS, WALL, WAYS, Weights};
use crate::puzzle::{Move, Shape};

/// Room for every cell and the wall. With a power of two, a mask stands in for a bounds check.
const SLOTS: usize = (Shape::MAX_CELLS + 1).next_power_of_two();

/// What is known of one tile in one cell.
#[derive(Clone, Copy, Default)]
struct Placed {
    /// Its part of a board's hash: zero at home, and for the blank.
    key: u64,
    score: i32,
}

pub(super) struct Score<'a> {
    shape: Shape,
    blank_home: u8,
    weights: &'a Weights,
    /// By tile, then cell.
    placed: Vec<Placed>,
    errands: Box<[[u8; SLOTS]; SLOTS]>,
    neighbours: [[u8; WAYS.len()]; SLOTS],
    /// Each cell's row and column. The blank and the wall belong to no line.
    lines: [[u8; 2]; SLOTS],
    home_lines: [[u8; 2]; SLOTS],
}

impl<'a> Score<'a> {
    pub fn new(shape: Shape, blank_home: usize, weights: &'a Weights) -> Self {
        let cells = shape.cells();
        let mut placed = Vec::with_capacity(cells * cells);
        let mut errands = Box::new([[WALL; SLOTS]; SLOTS]);
        for (tile, cell) in (0..cells).flat_map(|tile| (0..cells).map(move |cell| (tile, cell))) {
            let alone = terms::alone(shape, cell, tile, blank_home).into_iter().zip(weights.alone);
            let score = alone.map(|(term, weight)| term * weight).sum::<i32>() / 16;
            let key = if tile == cell || tile == blank_home { 0 } else { mix(placed.len() as u64) };
            placed.push(Placed { key, score });
            errands[tile][cell] = match tile == blank_home {
                true => BLANK,
                false => terms::errand(terms::offset(shape, cell, tile)),
            };
        }
        let lines = std::array::from_fn(|cell| {
            <[usize; 2]>::from(shape.locate(cell)).map(|line| line as u8)
        });
        let mut home_lines = lines;
        home_lines[blank_home] = [u8::MAX; 2];
        let neighbours = lines.map(|[row, col]| {
            WAYS.map(|(down, right)| {
                let row = usize::from(row.wrapping_add_signed(down as i8));
                let col = usize::from(col.wrapping_add_signed(right as i8));
                let inside = row < shape.rows() && col < shape.cols();
                (if inside { row * shape.cols() + col } else { cells }) as u8
            })
        });
        let blank_home = blank_home as u8;
        Self { shape, blank_home, weights, placed, errands, neighbours, lines, home_lines }
    }

    #[inline]
    pub fn state_len(&self) -> usize {
        2 * (self.shape.cells() + 1)
    }

    /// The state that has these tiles in its cells.
    pub fn state(&self, tiles: &[u8]) -> Vec<u8> {
        let mut state = vec![tiles.len() as u8; self.state_len()];
        for (cell, &tile) in tiles.iter().enumerate() {
            state[cell] = tile;
            state[tiles.len() + 1 + usize::from(tile)] = cell as u8;
        }
        state
    }

    pub fn hash(&self, state: &[u8]) -> u64 {
        let tiles = state[..self.shape.cells()].iter().zip(0..);
        tiles.fold(0, |hash, (&tile, cell)| hash ^ self.placed(tile, cell).key)
    }

    /// Makes a legal move.
    #[inline]
    pub fn slide(&self, state: &mut [u8], step: Move) {
        let (tiles, cells) = state.split_at_mut(self.shape.cells() + 1);
        let blank = cells[slot(self.blank_home)];
        let from = self.neighbours[slot(blank)][step as usize];
        let tile = tiles[slot(from)];
        (tiles[slot(blank)], tiles[slot(from)]) = (tile, self.blank_home);
        (cells[slot(tile)], cells[slot(self.blank_home)]) = (blank, from);
    }

    /// Tells `each` of every legal move but `back`, with what it does to the score and the hash.
    #[inline]
    pub fn changes(&self, state: &[u8], back: Option<Move>, mut each: impl FnMut(Move, i32, u64)) {
        let (tiles, cells) = state.split_at(self.shape.cells() + 1);
        let Weights { now, in_goal, conflict, .. } = self.weights;
        let around =
            |cell: u8| self.neighbours[slot(cell)].map(|at| self.errand(tiles[slot(at)], at));
        let to = cells[slot(self.blank_home)];
        let around_to = around(to);
        let blank_before = pairs(now, BLANK, &around_to) + self.placed(self.blank_home, to).score;
        let is_legal = |step: Move| {
            usize::from(self.neighbours[slot(to)][step as usize]) != self.shape.cells()
        };
        let mut steps = Move::ALL.iter().fold(0u32, |steps, &step| {
            steps | u32::from(is_legal(step) & (Some(step) != back)) << step as u32
        });
        while steps != 0 {
            let way = steps.trailing_zeros() as usize % 4;
            steps &= steps - 1;
            let from = self.neighbours[slot(to)][way];
            let tile = tiles[slot(from)];
            let (old, new) = (self.errand(tile, from), self.errand(tile, to));
            let (before, after) = (self.placed(tile, from), self.placed(tile, to));
            let mut change = after.score - before.score;
            change += self.placed(self.blank_home, from).score - blank_before;

            let around_from = around(from);
            change += pairs(now, new, &around_to) + pairs(now, BLANK, &around_from);
            change -= pairs(now, old, &around_from);
            // Those sums took the tile and the blank to be beside their old selves.
            let pair = |one, other| pair(now, way, one, other);
            change += pair(new, BLANK) + pair(BLANK, old) - pair(new, old) - pair(BLANK, BLANK);

            let mates =
                self.neighbours[slot(tile)].map(|mate| self.errand(mate, cells[slot(mate)]));
            change += pairs(in_goal, new, &mates) - pairs(in_goal, old, &mates);

            // A move up or down can enter or leave the home row, and the others the home column.
            let axis = way / 2;
            let line = self.lines[slot(tile)][axis];
            let entering = self.lines[slot(to)][axis] == line;
            if entering | (self.lines[slot(from)][axis] == line) {
                let sign = if entering { 1 } else { -1 };
                change += sign * conflict * self.conflicts(tiles, tile, to, axis);
            }
            each(Move::ALL[way], change, before.key ^ after.key);
        }
    }

    /// The tiles in the home line of `tile` that would be out of order with it, level with `cell`.
    #[inline]
    fn conflicts(&self, tiles: &[u8], tile: u8, cell: u8, axis: usize) -> i32 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (line, place) = (self.lines[slot(tile)][axis], self.lines[slot(cell)][1 - axis]);
        let (first, stride, len) = match axis {
            0 => (usize::from(line) * cols, 1, cols),
            _ => (usize::from(line), cols, rows),
        };
        let conflicts = (0..len).map(|at| {
            let other = tiles[first + at * stride];
            let belongs = (self.home_lines[slot(other)][axis] == line) & (other != tile);
            i32::from(belongs & ((other < tile) != (at < place.into())))
        });
        conflicts.sum()
    }

    #[inline]
    fn placed(&self, tile: u8, cell: u8) -> Placed {
        self.placed[usize::from(tile) * self.shape.cells() + usize::from(cell)]
    }

    #[inline]
    fn errand(&self, tile: u8, cell: u8) -> u8 {
        self.errands[slot(tile)][slot(cell)]
    }
}

#[inline]
fn slot(index: u8) -> usize {
    usize::from(index) % SLOTS
}

#[inline]
fn pair(weights: &ByPair<i16>, way: usize, one: u8, other: u8) -> i32 {
    weights[way][usize::from(one) % ERRANDS][usize::from(other) % ERRANDS].into()
}

/// The weight of an errand among those of its neighbours.
#[inline]
fn pairs(weights: &ByPair<i16>, one: u8, others: &[u8; WAYS.len()]) -> i32 {
    (0..WAYS.len()).map(|way| pair(weights, way, one, others[way])).sum()
}

/// The output function of SplitMix64.
fn mix(number: u64) -> u64 {
    let mut bits = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
