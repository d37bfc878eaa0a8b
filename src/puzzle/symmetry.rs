//! Rotating and mirroring a board, so that many goals and groups share their pattern databases.

use super::{Board, Move, Shape};

/// A symmetry of the grid: flips, then perhaps an exchange of rows and columns.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    shape: Shape,
    upside_down: bool,
    mirrored: bool,
    transposed: bool,
}

impl Symmetry {
    /// All eight. The first changes nothing.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| Self {
            shape,
            upside_down: bits & 1 != 0,
            mirrored: bits & 2 != 0,
            transposed: bits & 4 != 0,
        })
    }

    /// Those that keep the shape.
    pub fn keeping(shape: Shape) -> impl Iterator<Item = Self> {
        Self::all(shape).filter(move |symmetry| symmetry.shape() == shape)
    }

    /// The one that makes the rows the short side, and the goal's blank as early as it can be.
    pub fn for_goal(goal: &Board) -> Self {
        let cost = |symmetry: &Self| (symmetry.shape().cols(), symmetry.cell(goal.blank()));
        Self::all(goal.shape()).min_by_key(cost).expect("there are eight symmetries")
    }

    /// The shape afterwards.
    pub fn shape(self) -> Shape {
        if self.transposed { self.shape.transposed() } else { self.shape }
    }

    /// Where a cell goes.
    pub fn cell(self, cell: usize) -> usize {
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
        let mut cells = [0; Shape::MAX_CELLS];
        for (cell, &tile) in board.cells().iter().enumerate() {
            cells[self.cell(cell)] = tile;
        }
        Board::from_fn(self.shape(), |cell| cells[cell])
    }

    /// What a set of cells becomes, which has a bit for each.
    pub fn mask(self, mask: u32) -> u32 {
        (0..self.shape.cells()).map(|cell| (mask >> cell & 1) << self.cell(cell)).sum()
    }

    /// Where each cell goes, for a shape of up to 32 cells.
    pub fn cell_map(self) -> [u8; 32] {
        std::array::from_fn(|cell| self.cell(cell % self.shape.cells()) as u8)
    }
}
