//! A shape read in lines along its shorter side, which keeps every window short.
//!
//! Cells are numbered in that reading. A plane has the number of its blank's cell.

use super::lehmer::factorial;
use super::{MAX_INDEXED_CELLS, Shift};
use crate::puzzle::{Move, Shape};

/// The planes of one shape, for goals with the blank in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    shape: Shape,
    /// The board's own (row by row) cell for each plane.
    cell_of: [u8; MAX_INDEXED_CELLS],
    /// The inverse of `cell_of`.
    plane_of: [u8; MAX_INDEXED_CELLS],
    /// A bit for each plane whose solvable tile orders are the odd ones.
    odd_planes: u16,
    /// A bit for each plane whose distances are odd.
    far_planes: u16,
    goal_blank: u8,
}

impl Lines {
    /// The shape has at most [`MAX_INDEXED_CELLS`] cells.
    pub fn new(shape: Shape, goal_blank: usize) -> Self {
        let width = shape.rows().min(shape.cols());
        let plane_at = |cell: usize| match shape.locate(cell) {
            (row, col) if shape.cols() > shape.rows() => col * width + row,
            _ => cell,
        };
        let mut lines = Self {
            shape,
            cell_of: [0; MAX_INDEXED_CELLS],
            plane_of: [0; MAX_INDEXED_CELLS],
            odd_planes: 0,
            far_planes: 0,
            goal_blank: goal_blank as u8,
        };
        let goal_line = plane_at(goal_blank) / width;
        for cell in 0..shape.cells() {
            let plane = plane_at(cell);
            lines.cell_of[plane] = cell as u8;
            lines.plane_of[cell] = plane as u8;
            // Each line that the blank crosses takes one tile past `width − 1` others.
            let swaps = (width - 1) * goal_line.abs_diff(plane / width);
            lines.odd_planes |= (swaps as u16 % 2) << plane;
            lines.far_planes |= (shape.steps_between(cell, goal_blank) as u16 % 2) << plane;
        }
        lines
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn planes(&self) -> usize {
        self.shape.cells()
    }

    #[inline]
    pub fn tiles(&self) -> usize {
        self.planes() - 1
    }

    /// The entries in one plane.
    #[inline]
    pub fn plane_len(&self) -> u64 {
        factorial(self.tiles()) / 2
    }

    /// The solvable boards.
    pub fn states(&self) -> u64 {
        self.planes() as u64 * self.plane_len()
    }

    /// The board's own cell for each plane.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cell_of[..self.planes()]
    }

    #[inline]
    pub fn plane_of(&self, cell: usize) -> usize {
        self.plane_of[cell].into()
    }

    #[inline]
    pub fn goal_plane(&self) -> usize {
        self.plane_of(self.goal_blank.into())
    }

    /// Whether the plane's solvable tile orders are the odd ones.
    #[inline]
    pub fn is_odd(&self, plane: usize) -> bool {
        self.odd_planes >> plane & 1 == 1
    }

    /// The parity of the plane's distances.
    #[inline]
    pub fn parity(&self, plane: usize) -> usize {
        usize::from(self.far_planes >> plane & 1)
    }

    /// The plane that a move leads to, and what it does to the tile order.
    pub fn step(&self, plane: usize, step: Move) -> Option<(usize, Shift)> {
        let next = self.plane_of(self.shape.neighbour(self.cell_of[plane].into(), step)?);
        let from = next - usize::from(next > plane);
        let to = plane - usize::from(plane > next);
        Some((next, Shift::new(from, to)))
    }
}
