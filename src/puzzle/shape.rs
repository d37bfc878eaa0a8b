//! The rows and columns of a board, and how its cells touch.

use std::fmt;

use super::{Move, ParseError};

/// The size of a board: at least 2 rows and 2 columns, and at most 100 cells.
///
/// It prints and parses as rows by columns, such as `3x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: u8,
    cols: u8,
}

impl Shape {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 100;

    /// The shape with these sides.
    ///
    /// # Errors
    /// A side is below 2, or there are more than [`Shape::MAX_CELLS`] cells.
    pub fn new(rows: usize, cols: usize) -> Result<Self, ParseError> {
        if rows < 2 || cols < 2 {
            return Err(ParseError::new(format!(
                "a board needs at least 2 rows and 2 columns, not {rows}x{cols}"
            )));
        }
        if rows.saturating_mul(cols) > Self::MAX_CELLS {
            return Err(ParseError::new(format!(
                "{rows}x{cols} is past the limit of {} cells",
                Self::MAX_CELLS
            )));
        }
        Ok(Self { rows: rows as u8, cols: cols as u8 })
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The same cells with rows and columns exchanged.
    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// The row and the column of a cell.
    #[inline]
    pub(crate) fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.cols(), cell % self.cols())
    }

    /// The cell one step away, or `None` at an edge.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        // A solution's next move cannot be predicted, so it indexes arrays instead of jumping.
        let (cols, col) = (self.cols(), (cell as u32 % self.cols() as u32) as usize);
        let has_room = [cell >= cols, cell + cols < self.cells(), col > 0, col + 1 < cols];
        let offsets = [cols.wrapping_neg(), cols, usize::MAX, 1];
        has_room[step as usize].then_some(cell.wrapping_add(offsets[step as usize]))
    }

    /// The fewest steps between two cells.
    pub(crate) fn steps_between(self, a: usize, b: usize) -> usize {
        let ((row_a, col_a), (row_b, col_b)) = (self.locate(a), self.locate(b));
        row_a.abs_diff(row_b) + col_a.abs_diff(col_b)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
