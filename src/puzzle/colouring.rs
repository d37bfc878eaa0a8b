//! What counts as solved, when some tiles may stand in for others.

use super::Shape;

/// A **colour** for each cell of the goal. A tile has the colour of its goal cell, and so has the
/// blank. A board is solved when every cell holds something of its own colour.
///
/// Colours are numbered as they first appear, so goals that differ only in their tiles' names have
/// one colouring. For `--only first-row` on 3x3 it is `012 333 333`, and the blank has colour 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colouring {
    shape: Shape,
    /// Zero past the last cell.
    cells: [u8; Shape::MAX_CELLS],
    blank: u8,
}

impl Colouring {
    /// Cells with equal keys share a colour. The blank has that of the cell `blank_home`.
    pub fn new<K: PartialEq>(shape: Shape, blank_home: usize, key: impl Fn(usize) -> K) -> Self {
        let (mut cells, mut colours) = ([0; Shape::MAX_CELLS], 0);
        for cell in 0..shape.cells() {
            let like = (0..cell).find(|&earlier| key(earlier) == key(cell));
            cells[cell] = like.map_or(colours, |earlier| cells[earlier]);
            colours += u8::from(like.is_none());
        }
        Self { shape, cells, blank: cells[blank_home] }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Each cell's colour, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cells()]
    }

    /// The colour of the cells where the blank may end.
    pub fn blank(&self) -> u8 {
        self.blank
    }

    /// The tiles of each colour. The blank is not one, so its colour may have none.
    pub fn tiles(&self) -> Vec<usize> {
        let colours = self.cells().iter().max().map_or(0, |&last| last + 1);
        let cells_with = |colour| self.cells().iter().filter(|&&own| own == colour).count();
        (0..colours).map(|colour| cells_with(colour) - usize::from(colour == self.blank)).collect()
    }
}
