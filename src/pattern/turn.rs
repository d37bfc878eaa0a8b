//! Turning and mirroring a board, so that many goals share a pair of pattern tables.

use crate::index::MAX_CELLS;
use crate::puzzle::{Board, Move, Shape};
use crate::storage::Identity;

/// A symmetry of the grid: flips, then perhaps an exchange of rows and columns.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    shape: Shape,
    upside_down: bool,
    mirrored: bool,
    transposed: bool,
}

impl Turn {
    /// The turn that makes the rows the short side, and the goal's blank as early as it can be.
    pub fn for_goal(goal: &Board) -> Self {
        let turns = (0..8).map(|bits| Self {
            shape: goal.shape(),
            upside_down: bits & 1 != 0,
            mirrored: bits & 2 != 0,
            transposed: bits & 4 != 0,
        });
        let cost = |turn: &Self| (turn.shape().cols(), turn.cell(goal.blank()));
        turns.min_by_key(cost).expect("there are eight turns")
    }

    /// The shape after the turn.
    fn shape(self) -> Shape {
        if self.transposed { self.shape.transposed() } else { self.shape }
    }

    /// Where a cell goes.
    fn cell(self, cell: usize) -> usize {
        let flip = |flipped: bool, at: usize, len: usize| if flipped { len - 1 - at } else { at };
        let (row, col) = self.shape.locate(cell);
        let row = flip(self.upside_down, row, self.shape.rows());
        let col = flip(self.mirrored, col, self.shape.cols());
        if self.transposed { col * self.shape.rows() + row } else { row * self.shape.cols() + col }
    }

    /// What a move becomes.
    pub fn step(self, step: Move) -> Move {
        let flipped = match step {
            Move::Up | Move::Down => self.upside_down,
            Move::Left | Move::Right => self.mirrored,
        };
        Move::ALL[step as usize ^ usize::from(flipped) ^ usize::from(self.transposed) << 1]
    }

    pub fn board(self, board: &Board) -> Board {
        let mut cells = [0; MAX_CELLS];
        for (cell, &tile) in board.cells().iter().enumerate() {
            cells[self.cell(cell)] = tile;
        }
        Board::from_fn(self.shape(), |cell| cells[cell])
    }

    /// The two tables for the turned goal.
    pub fn tables(self, goal: &Board) -> [Identity; 2] {
        let (shape, blank) = (self.shape(), self.cell(goal.blank()));
        let tiles = (u16::MAX >> (16 - shape.cells())) ^ 1 << blank;
        // The first half of the tiles in reading order, and at most seven. On 4x4 that searches
        // faster than groups of columns or corners, wherever the goal has its blank.
        let first_len = (shape.cells() / 2).min(7);
        let first = super::layout::cells_of(tiles).take(first_len).map(|cell| 1 << cell).sum();
        [first, tiles ^ first].map(|group| Identity { shape, blank, group: Some(group) })
    }
}
