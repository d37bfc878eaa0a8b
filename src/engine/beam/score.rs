//! How promising a board is, kept up to date move by move. Lower is better.
//!
//! The score is no bound, and only ranks boards. It adds up the [`terms`] and the weights of
//! [`pairs`], and a move changes only those near the tile and the blank.
//!
//! A tile is named by its cell in the goal, and its **home** is the nearest cell of that colour.
//!
//! A **state** is the tile in each cell, then the cell of each tile.
//! Both lists end with one more entry, the wall, which is the neighbour of every cell at an edge.

use std::array::from_fn;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use super::pairs::{self, BLANK, WALL, WAYS, Weights};
use super::terms::{self, CONFLICT};
use crate::puzzle::{Colouring, Move, Shape};
use crate::runtime::{Result, filled};

/// Room for every cell and the wall. With a power of two, a mask stands in for a bounds check.
const SLOTS: usize = (Shape::MAX_CELLS + 1).next_power_of_two();

/// The length of the longest state.
pub(super) const LONGEST_STATE: usize = 2 * (Shape::MAX_CELLS + 1);

/// A solved board's hash is zero but for so many high bits. Where alike tiles would hide which cell
/// is the blank's, those tell it.
const BLANK_BITS: u32 = SLOTS.ilog2();

#[inline]
pub(super) fn is_solved(hash: u64) -> bool {
    hash << BLANK_BITS == 0
}

/// What is known of one tile in one cell. For the blank it is all zero.
#[derive(Clone, Copy, Default)]
struct Placed {
    /// Its part of a board's hash, which is the same for alike tiles.
    key: u64,
    score: i32,
    steps: u8,
}

/// A row, which moves up and down enter and leave, or a column.
struct Line {
    cells: Vec<u8>,
    /// [`terms::lean`] for each tile, were it here.
    leans: [i32; SLOTS],
    is_home_of: [bool; SLOTS],
}

pub(super) struct Score<'a> {
    pub shape: Shape,
    cells: usize,
    blank_home: u8,
    weights: &'a Weights,
    /// By tile, then cell.
    placed: Vec<Placed>,
    displacements: [[u8; SLOTS]; SLOTS],
    neighbours: [[u8; WAYS.len()]; SLOTS],
    /// The tiles that touch each in the goal. One that is like another has no such place.
    mates: [Option<[u8; WAYS.len()]>; SLOTS],
    /// The rows, and the columns.
    lines: [Vec<Line>; 2],
    /// Each cell's row and column.
    places: [[u8; 2]; SLOTS],
}

impl<'a> Score<'a> {
    pub fn new(colouring: &Colouring, blank_home: usize, weights: &'a Weights) -> Result<Self> {
        let (shape, colours) = (colouring.shape(), colouring.cells());
        let (cells, sides) = (shape.cells(), [shape.rows(), shape.cols()]);
        let homes: Vec<Vec<usize>> = (colours.iter())
            .map(|&colour| (0..cells).filter(|&cell| colours[cell] == colour).collect())
            .collect();
        let is_unique = |tile: usize| homes.get(tile).is_none_or(|homes| homes.len() == 1);
        let is_plain = (0..cells).all(is_unique);
        let mut placed = filled(cells * cells, Placed::default)?;
        let mut displacements = [[WALL; SLOTS]; SLOTS];
        displacements[blank_home].fill(BLANK);
        let mut random = Pcg64Mcg::new(0x9e37_79b9_7f4a_7c15);
        for tile in (0..cells).filter(|&tile| tile != blank_home) {
            if let Some(&twin) = homes[tile].iter().find(|&&twin| twin < tile && twin != blank_home)
            {
                placed.copy_within(twin * cells..(twin + 1) * cells, tile * cells);
                displacements[tile] = displacements[twin];
                continue;
            }
            for cell in 0..cells {
                let nearest =
                    homes[tile].iter().min_by_key(|&&home| shape.steps_between(cell, home));
                let home = *nearest.unwrap_or(&tile);
                let key = if home == cell { 0 } else { random.next_u64() };
                placed[tile * cells + cell] = Placed {
                    key: if is_plain { key } else { key ^ (cell as u64).rotate_right(BLANK_BITS) },
                    score: terms::alone(shape, cell, home, blank_home),
                    steps: shape.steps_between(cell, home) as u8,
                };
                displacements[tile][cell] = pairs::displacement(terms::offset(shape, cell, home));
            }
        }
        let places: [[u8; 2]; SLOTS] =
            from_fn(|cell| terms::offset(shape, 0, cell).map(|at| at as u8));
        let neighbours = places.map(|place| {
            WAYS.map(|way| {
                let [row, col] =
                    from_fn(|axis| usize::from(place[axis].wrapping_add_signed(way[axis] as i8)));
                (if row < sides[0] && col < sides[1] { row * sides[1] + col } else { cells }) as u8
            })
        });
        let or_wall = |mate: u8| if is_unique(mate.into()) { mate } else { cells as u8 };
        let mates = from_fn(|tile| is_unique(tile).then(|| neighbours[tile].map(or_wall)));
        let line = |axis: usize, at: usize| {
            let steps = |home: usize| i32::from(places[home][axis]) - at as i32;
            Line {
                cells: (0..cells as u8).filter(|&cell| steps(cell.into()) == 0).collect(),
                leans: from_fn(|tile| {
                    let homes =
                        homes.get(tile).filter(|_| tile != blank_home).into_iter().flatten();
                    let least = homes.map(|&home| steps(home)).min_by_key(|steps| steps.abs());
                    least.map_or(0, |steps| terms::lean(shape, axis, steps))
                }),
                is_home_of: from_fn(|tile| {
                    tile != blank_home && is_unique(tile) && steps(tile) == 0
                }),
            }
        };
        let lines = from_fn(|axis| (0..sides[axis]).map(|at| line(axis, at)).collect());
        Ok(Self {
            shape,
            cells,
            blank_home: blank_home as u8,
            weights,
            placed,
            displacements,
            neighbours,
            mates,
            lines,
            places,
        })
    }

    #[inline]
    pub fn state_len(&self) -> usize {
        2 * (self.cells + 1)
    }

    /// The state that has these tiles in its cells.
    pub fn state(&self, tiles: &[u8]) -> Vec<u8> {
        let mut state = vec![self.cells as u8; self.state_len()];
        for (cell, &tile) in tiles.iter().enumerate() {
            state[cell] = tile;
            state[self.cells + 1 + usize::from(tile)] = cell as u8;
        }
        state
    }

    pub fn hash(&self, state: &[u8]) -> u64 {
        let tiles = state[..self.cells].iter().zip(0..);
        tiles.fold(0, |hash, (&tile, cell)| hash ^ self.placed(tile, cell).key)
    }

    /// The sum of the tiles' distances from home.
    pub fn manhattan(&self, state: &[u8]) -> u64 {
        let tiles = state[..self.cells].iter().zip(0..);
        tiles.map(|(&tile, cell)| u64::from(self.placed(tile, cell).steps)).sum()
    }

    /// A bit for each legal step. Testing them one by one would be branches hard to predict.
    #[inline]
    pub fn open_ways(&self, state: &[u8]) -> u32 {
        let around = &self.neighbours[slot(state[self.cells + 1 + slot(self.blank_home)])];
        (0..4).fold(0, |ways, way| ways | u32::from(usize::from(around[way]) != self.cells) << way)
    }

    /// Makes a legal move.
    #[inline]
    pub fn slide(&self, state: &mut [u8], step: Move) {
        let (tiles, cells) = state.split_at_mut(self.cells + 1);
        let to = cells[slot(self.blank_home)];
        let from = self.neighbours[slot(to)][step as usize];
        let tile = tiles[slot(from)];
        (tiles[slot(to)], tiles[slot(from)]) = (tile, self.blank_home);
        (cells[slot(tile)], cells[slot(self.blank_home)]) = (to, from);
    }

    /// Tells `each` of some of the open `ways`, with what a step there does to the score and the
    /// hash.
    #[inline]
    pub fn changes(&self, state: &[u8], mut ways: u32, mut each: impl FnMut(Move, i32, u64)) {
        let (tiles, cells) = state.split_at(self.cells + 1);
        let Weights { now, in_goal } = self.weights;
        let around =
            |cell| self.neighbours[slot(cell)].map(|at| self.displacement(tiles[slot(at)], at));
        // The tile goes `from` its cell `to` the blank's.
        let to = cells[slot(self.blank_home)];
        let around_to = around(to);
        let blank_before = now.among(BLANK, &around_to);
        let leans_to = [0, 1].map(|axis| self.line(axis, to).lean(tiles));
        while ways != 0 {
            let way = ways.trailing_zeros() as usize % 4;
            ways &= ways - 1;
            let from = self.neighbours[slot(to)][way];
            let tile = tiles[slot(from)];
            let (before, after) = (self.placed(tile, from), self.placed(tile, to));
            let mut change = after.score - before.score;

            let (old, new) = (self.displacement(tile, from), self.displacement(tile, to));
            let around_from = around(from);
            change += now.among(new, &around_to) - blank_before;
            change += now.among(BLANK, &around_from) - now.among(old, &around_from);
            // Those sums took the tile and the blank to be beside their old selves.
            change += now.get(new, way, BLANK) + now.get(BLANK, way, old);
            change -= now.get(new, way, old) + now.get(BLANK, way, BLANK);

            if let Some(mates) = &self.mates[slot(tile)] {
                let mates = mates.map(|mate| self.displacement(mate, cells[slot(mate)]));
                change += in_goal.among(new, &mates) - in_goal.among(old, &mates);
            }

            let axis = way / 2;
            let (left, entered) = (self.line(axis, from), self.line(axis, to));
            let lean = leans_to[axis] + left.lean(tiles) + entered.leans[slot(tile)];
            change += if way.is_multiple_of(2) { -lean } else { lean };
            let place = self.places[slot(to)][1 - axis].into();
            if entered.is_home_of[slot(tile)] {
                change += CONFLICT * entered.conflicts(tiles, tile, place);
            } else if left.is_home_of[slot(tile)] {
                change -= CONFLICT * left.conflicts(tiles, tile, place);
            }
            each(Move::ALL[way], change, before.key ^ after.key);
        }
    }

    #[inline]
    fn line(&self, axis: usize, cell: u8) -> &Line {
        &self.lines[axis][usize::from(self.places[slot(cell)][axis])]
    }

    #[inline]
    fn placed(&self, tile: u8, cell: u8) -> Placed {
        self.placed[usize::from(tile) * self.cells + usize::from(cell)]
    }

    #[inline]
    fn displacement(&self, tile: u8, cell: u8) -> u8 {
        self.displacements[slot(tile)][slot(cell)]
    }
}

impl Line {
    #[inline]
    fn lean(&self, tiles: &[u8]) -> i32 {
        self.cells.iter().map(|&cell| self.leans[slot(tiles[slot(cell)])]).sum()
    }

    /// How many tiles whose home is here are out of order with `tile`, were it at `place`.
    #[inline]
    fn conflicts(&self, tiles: &[u8], tile: u8, place: usize) -> i32 {
        let conflicts = self.cells.iter().enumerate().map(|(at, &cell)| {
            let other = tiles[slot(cell)];
            i32::from(self.is_home_of[slot(other)] & ((other < tile) != (at < place)))
        });
        conflicts.sum()
    }
}

#[inline]
fn slot(index: u8) -> usize {
    usize::from(index) % SLOTS
}
