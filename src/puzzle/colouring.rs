//! What counts as solved, when some tiles may stand in for others.

use std::fmt;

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

    /// The cells where the blank may end.
    pub fn ends(&self) -> impl Iterator<Item = usize> {
        (0..self.shape.cells()).filter(|&cell| self.cells[cell] == self.blank)
    }

    /// The ways to lay out the colours and the blank, solvable or not, up to `u64::MAX`.
    pub fn states(&self) -> u64 {
        let (mut ways, mut laid) = (1u64, 1);
        for nth in self.tiles().into_iter().flat_map(|tiles| 1..=tiles as u64) {
            laid += 1;
            let Some(product) = ways.checked_mul(laid) else { return u64::MAX };
            ways = product / nth;
        }
        ways
    }

    /// Whether only half of the states can be solved. Otherwise all can: swapping two alike tiles
    /// changes the parity, and so does swapping the blank with a tile an even number of steps away.
    pub fn keeps_parity(&self) -> bool {
        let are_odd_apart = |(one, other)| self.shape.steps_between(one, other) % 2 == 1;
        self.tiles().iter().all(|&tiles| tiles <= 1)
            && self.ends().zip(self.ends().skip(1)).all(are_odd_apart)
    }
}

/// A letter for each run of cells, and its length if that is not 1: `abcd6`. No table has more
/// colours than there are letters.
impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().chunk_by(u8::eq).try_for_each(|run| {
            match (char::from(b'a' + run[0]), run.len()) {
                (letter, 1) => write!(f, "{letter}"),
                (letter, cells) => write!(f, "{letter}{cells}"),
            }
        })
    }
}
