//! Rows into boards: where a grid ends, and which numbers above it are not part of it.
//!
//! A line that is a whole board is passed on at once. Anything narrower waits as a grid, until
//! the next line shows that the grid is over.

use std::mem;

use super::Found;
use super::row::{Cell, Row, WHOLE_LINE};
use super::validate::validate;
use crate::{ParseError, Shape};

/// Refuses a board with too many cells.
pub(super) fn within_limit(cells: usize) -> Result<(), ParseError> {
    const LIMIT: usize = Shape::MAX_CELLS;
    match cells {
        ..=LIMIT => Ok(()),
        _ => Err(ParseError::new(format!("the board is past the limit of {LIMIT} cells"))),
    }
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// What is certain, with its line, until the reader collects it.
    pub(super) found: Vec<(u64, Found)>,
    /// The shape that the user expects.
    pub(super) size: Option<Shape>,
    heading: Option<Heading>,
    grid: Vec<Row>,
    /// A grid that ended on a single repeat, which may be a typo in a taller one.
    doubtful: Vec<Row>,
}

/// The numbers above a board.
#[derive(Clone, Copy, Debug)]
struct Heading {
    line: u64,
    /// How many lone numbers there were. A count of cases and a side make two.
    numbers: usize,
    width: usize,
    /// Only `rows cols` gives the height: a lone number may be a count instead.
    height: Option<usize>,
}

impl Layout {
    pub(super) fn new(size: Option<Shape>) -> Self {
        Self { size, ..Self::default() }
    }

    /// Whether nothing waits for the next line.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.grid.is_empty() && self.heading.is_none()
    }

    /// Takes a line that holds one row.
    pub(super) fn row(&mut self, row: Row) {
        self.lift_heading(&row);
        if self.is_whole(&row) {
            return self.board(vec![row]);
        }
        if !self.continues(&row) {
            let rows = &self.grid;
            let is_doubtful = rows.len() > 1 && row.fits(width(rows)) && row.shared_with(rows) == 1;
            if is_doubtful && self.doubtful.is_empty() && self.heading_shape().is_none() {
                self.doubtful = mem::take(&mut self.grid);
            } else {
                self.end_grid();
            }
        }
        self.grid.push(row);
    }

    /// Takes rows that are known to be one whole board.
    pub(super) fn board(&mut self, rows: Vec<Row>) {
        if !rows.is_empty() {
            self.end_grid();
            self.settle(rows);
        }
    }

    /// Takes something that is no board, and so ends a grid.
    pub(super) fn mark(&mut self, line: u64, found: Found) {
        self.end_grid();
        self.found.push((line, found));
    }

    /// Settles the grid that is waiting, if there is one.
    pub(super) fn end_grid(&mut self) {
        let (mut above, mut grid) = (mem::take(&mut self.doubtful), mem::take(&mut self.grid));
        if !above.is_empty() {
            // Less than a second board, and no copy of the first: the rest of a taller one.
            let repeats: usize = grid.iter().map(|row| row.shared_with(&above)).sum();
            if repeats == 1 {
                above.append(&mut grid);
            }
            self.settle(above);
        }
        match grid.as_slice() {
            [] => {}
            [Row { number: Some(number), line, .. }] => self.note_number(*line, *number),
            _ => self.settle(grid),
        }
    }

    /// Settles everything, at the end of the input.
    pub(super) fn finish(&mut self) {
        self.end_grid();
        if let Some(heading) = self.heading.take() {
            self.refuse(heading.line, "a lone number is not a board".into());
        }
    }

    pub(super) fn within_limit(&self) -> Result<(), ParseError> {
        within_limit(self.grid.iter().flat_map(Row::tiles).count())
    }

    /// If the one waiting row turns out to be numbers above `next`, takes it off the grid.
    fn lift_heading(&mut self, next: &Row) {
        let [first] = self.grid.as_slice() else {
            return;
        };
        if first.number.is_some() {
            // `12` above `03`, and `,1` above `2,3`, are rows of a grid that is two wide.
            let is_row = next.fits(2)
                && !next.spaced
                && first.packed == next.packed
                && (first.packed || first.has_empty_cell());
            if !is_row {
                self.end_grid();
            }
        } else if let [Cell::Tile(rows), Cell::Tile(cols)] = *first.cells.as_slice()
            && let (rows @ 2.., cols @ 3..) = (rows as usize, cols as usize)
            && (next.fits(cols) || next.fits(rows.saturating_mul(cols)))
        {
            self.heading =
                Some(Heading { line: first.line, numbers: 0, width: cols, height: Some(rows) });
            self.grid.clear();
        }
    }

    fn note_number(&mut self, line: u64, number: usize) {
        let earlier = self.heading.filter(|heading| heading.height.is_none());
        let numbers = earlier.map_or(1, |heading| heading.numbers.saturating_add(1));
        self.heading = Some(Heading {
            line: earlier.map_or(line, |heading| heading.line),
            numbers,
            width: number,
            height: None,
        });
    }

    fn heading_shape(&self) -> Option<(usize, usize)> {
        self.heading.and_then(|heading| Some((heading.height?, heading.width)))
    }

    /// The rows and columns that the next grid should have.
    fn expected(&self) -> Option<(usize, usize)> {
        let size = self.size.map(|size| (size.rows(), size.cols()));
        self.heading_shape().or(size)
    }

    /// Whether a line is a board by itself, right or wrong.
    fn is_whole(&self, row: &Row) -> bool {
        let given = [self.heading.map(|heading| heading.width), self.size.map(Shape::cols)];
        let is_row = given.into_iter().flatten().any(|width| row.fits(width));
        let fills = |(rows, cols): (usize, usize)| row.fits(rows.saturating_mul(cols));
        let in_grid = self.grid.first().is_some_and(|first| !first.is_board_beside(row));
        row.is_prose()
            || (row.width() >= WHOLE_LINE && !is_row)
            || (self.expected().is_some_and(fills) && !(in_grid && row.fits(width(&self.grid))))
    }

    /// Whether `row` belongs to the waiting grid.
    fn continues(&self, row: &Row) -> bool {
        let width = width(&self.grid);
        match self.grid.as_slice() {
            [] => true,
            [first] => {
                let is_board = || !matches!(validate(&self.grid, self.size), Found::Bad(_));
                let lines_up = row.fits(width) || first.fits(row.width());
                !first.is_board_beside(row) && (lines_up || !is_board())
            }
            rows => {
                let height = match self.expected() {
                    Some((height, cols)) if cols == width => height,
                    _ => width,
                };
                rows.len() < height || (row.fits(width) && row.shared_with(rows) == 0)
            }
        }
    }

    /// Validates one board, and holds it to the numbers above it.
    fn settle(&mut self, rows: Vec<Row>) {
        let (line, promised) = (rows[0].line, self.heading_shape());
        if let Some(heading) = self.heading.take_if(|heading| heading.numbers > 2) {
            self.refuse(heading.line, "a column of numbers is not a board".into());
        }
        self.heading = None;
        let found = match (validate(&rows, self.size), promised) {
            (Found::Flat(board) | Found::Board(board), Some((height, width))) => {
                match Shape::new(height, width) {
                    Ok(shape) if shape == board.shape() => Found::Board(board),
                    Ok(shape) if rows.len() == 1 => crate::Board::new(shape, board.cells())
                        .map_or_else(Found::Bad, Found::Board),
                    _ => Found::Bad(ParseError::new(format!(
                        "the board is {}, but the numbers above it say {height}x{width}",
                        board.shape()
                    ))),
                }
            }
            (found, _) => found,
        };
        self.found.push((line, found));
    }

    fn refuse(&mut self, line: u64, cause: String) {
        self.found.push((line, Found::Bad(ParseError::new(cause))));
    }
}

/// The width of a grid. The row with an empty cell for its blank looks one narrower.
fn width(rows: &[Row]) -> usize {
    rows.iter().map(Row::width).max().unwrap_or(0)
}
