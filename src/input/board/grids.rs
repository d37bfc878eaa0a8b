//! Rows into boards: where a grid ends, and which numbers above it are not part of it.
//!
//! A line that is a whole board is passed on at once. Anything narrower waits as a grid, until
//! the next line shows that the grid is over.

use std::mem;

use super::heading::Heading;
use super::row::{Cell, CellRow, Layout, WHOLE_LINE};
use super::validate::{validate, within_limit};
use super::written::Item;
use crate::puzzle::{ParseError, Shape};

#[derive(Debug, Default)]
pub(super) struct Grids {
    /// What is certain, with its line, until it is collected.
    pub(super) items: Vec<(u64, Item)>,
    /// The shape that the user expects.
    pub(super) size: Option<Shape>,
    heading: Option<(u64, Heading)>,
    grid: Vec<CellRow>,
    /// A grid that ended on a single repeat, which may be a typo in a taller one.
    doubtful: Vec<CellRow>,
    /// `3 2` and the rows below it, until they show whether it is their size or the first of them.
    narrow: Vec<CellRow>,
    /// A column of numbers may give the place of each tile, rather than the tile in each place.
    pub(super) lists_positions: bool,
    /// That of the line that is being read.
    pub(super) layout: Layout,
}

impl Grids {
    /// Whether nothing waits for the next line.
    #[cfg(feature = "records")]
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.grid.is_empty() && self.narrow.is_empty() && self.heading.is_none()
    }

    /// Takes a line that holds one row.
    pub(super) fn row(&mut self, mut row: CellRow) {
        row.layout = self.layout;
        if let Some(above) = self.grid.last_mut().or(self.narrow.last_mut()) {
            above.line_up_with(&row);
            row.line_up_with(above);
        }
        let height = self.narrow.first().and_then(CellRow::height_of_narrow);
        if height.is_some_and(|height| self.narrow.len() <= height) && row.fits(2) {
            return self.narrow.push(row);
        }
        self.end_narrow(!row.fits(2) || row.height_of_narrow().is_some());
        self.lift_heading(&row);
        if self.grid.is_empty() && self.promised().is_none() && row.height_of_narrow().is_some() {
            return self.narrow.push(row);
        }
        self.take(row);
    }

    /// The first of the rows is a size if the rest are just that board, and it `may_end` there.
    fn end_narrow(&mut self, may_end: bool) {
        let mut rows = mem::take(&mut self.narrow);
        let is_full =
            rows.first().and_then(CellRow::height_of_narrow).map(|it| it + 1) == Some(rows.len());
        if may_end && is_full && validate(&rows[1..], self.size).is_ok() {
            self.settle(rows.split_off(1));
        } else {
            rows.into_iter().for_each(|row| self.take(row));
        }
    }

    fn take(&mut self, row: CellRow) {
        if self.is_whole(&row) {
            return self.board(vec![row]);
        }
        if !self.continues(&row) {
            let rows = &self.grid;
            let is_doubtful = rows.len() > 1 && row.fits(width(rows)) && row.shared_with(rows) == 1;
            if is_doubtful && self.doubtful.is_empty() && self.promised().is_none() {
                self.doubtful = mem::take(&mut self.grid);
            } else {
                self.end_grid();
            }
        }
        self.grid.push(row);
    }

    /// Takes rows that are known to be one whole board.
    pub(super) fn board(&mut self, rows: Vec<CellRow>) {
        if !rows.is_empty() {
            self.end_grid();
            self.settle(rows);
        }
    }

    /// Takes something that is no board, and so ends a grid.
    pub(super) fn mark(&mut self, line: u64, item: Item) {
        self.end_grid();
        self.end_column();
        self.items.push((line, item));
    }

    /// Takes the size of the next board.
    pub(super) fn announce(&mut self, line: u64, heading: Heading) {
        self.end_grid();
        self.end_column();
        self.heading = Some((line, heading));
    }

    /// Settles the grid that is waiting, if there is one.
    pub(super) fn end_grid(&mut self) {
        self.end_narrow(true);
        let (mut above, mut grid) = (mem::take(&mut self.doubtful), mem::take(&mut self.grid));
        if !above.is_empty() {
            // Less than a second board, and no copy of the first: the rest of a taller one.
            let repeats: usize = grid.iter().map(|row| row.shared_with(&above)).sum();
            if repeats == 1 {
                above.append(&mut grid);
            }
            self.settle(above);
        }
        match *grid.as_slice() {
            [] => {}
            [CellRow { number: Some(number), line, .. }] => self.note_number(line, number),
            [CellRow { sides: Some((rows, cols)), line, .. }] => {
                self.announce(line, Heading::Sides { rows, cols });
            }
            _ => self.settle(grid),
        }
    }

    /// Settles everything, at the end of the input.
    pub(super) fn finish(&mut self) {
        self.end_grid();
        self.end_column();
        if let Some((line, heading)) = self.heading.take() {
            self.items.push((line, Item::Value(heading.alone())));
        }
    }

    pub(super) fn within_limit(&self) -> Result<(), ParseError> {
        within_limit(self.grid.iter().flat_map(CellRow::tiles).count())
    }

    /// If the one waiting row turns out to be numbers above `next`, takes it off the grid.
    fn lift_heading(&mut self, next: &CellRow) {
        let [first] = self.grid.as_slice() else {
            return;
        };
        if let Some((rows, cols)) = first.sides {
            // `2x3` above `145` is a row, with a blank in the middle.
            if rows == cols || !next.packed || !next.fits(3) {
                self.end_grid();
            }
        } else if first.number.is_some() {
            // `12` above `03`, and `,1` above `2,3`, are rows of a grid that is two wide.
            let is_row = next.fits(2)
                && !next.spaced
                && first.packed == next.packed
                && (first.packed || first.has_empty_cell());
            if !is_row || self.is_in_column(next) {
                self.end_grid();
            }
        } else if let [Cell::Tile(rows), Cell::Tile(cols)] = *first.cells.as_slice()
            && let (rows @ 2.., cols @ 2..) = (rows as usize, cols as usize)
            && ((cols > 2 && next.fits(cols)) || next.fits(rows.saturating_mul(cols)))
        {
            let line = first.line;
            self.grid.clear();
            self.announce(line, Heading::Sides { rows, cols });
        }
    }

    /// Whether `next`, though it could be a row, is a tile of two digits in a column of them.
    fn is_in_column(&self, next: &CellRow) -> bool {
        self.heading.as_ref().is_some_and(|(_, heading)| {
            let has_tens = heading.width().is_some_and(|side| side >= 4);
            heading.is_column() || (has_tens && next.shared_with(&self.grid) > 0)
        })
    }

    fn note_number(&mut self, line: u64, number: u8) {
        match &mut self.heading {
            Some((_, Heading::Numbers(numbers))) if numbers.len() > Shape::MAX_CELLS => {}
            Some((_, Heading::Numbers(numbers))) => numbers.push(number),
            _ => self.heading = Some((line, Heading::Numbers(vec![number]))),
        }
        if let Some((line, heading)) = &self.heading
            && !self.lists_positions
            && let Some(board) = heading.board_under_side()
        {
            self.items.push((*line, Item::Value(Ok(board))));
            self.heading = None;
        }
    }

    fn end_column(&mut self) {
        if let Some((line, column)) = self.heading.take_if(|(_, heading)| heading.is_column()) {
            let cause = "these may be the positions of the tiles: write the tile in each cell";
            let item =
                if self.lists_positions { Item::bad(cause) } else { Item::Value(column.alone()) };
            self.items.push((line, item));
        }
    }

    /// The rows and columns that the heading gives.
    fn promised(&self) -> Option<(usize, usize)> {
        self.heading.as_ref()?.1.sides()
    }

    /// The rows and columns that the next grid should have.
    fn expected(&self) -> Option<(usize, usize)> {
        self.promised().or(self.size.map(|size| (size.rows(), size.cols())))
    }

    /// Whether a line is a board by itself, right or wrong.
    fn is_whole(&self, row: &CellRow) -> bool {
        let above = self.heading.as_ref().and_then(|(_, heading)| heading.width());
        let given = [above, self.size.map(Shape::cols)];
        let is_row = given.into_iter().flatten().any(|width| row.fits(width));
        let fills = |(rows, cols): (usize, usize)| row.fits(rows.saturating_mul(cols));
        let in_grid = self.grid.first().is_some_and(|first| !first.is_board_beside(row));
        row.is_prose()
            || (row.width() >= WHOLE_LINE && !is_row && !self.is_of_wide_grid(row))
            || (self.expected().is_some_and(fills) && !(in_grid && row.fits(width(&self.grid))))
    }

    /// Whether a long line is no board but a row of a large one: its tiles are too high or in order.
    fn is_of_wide_grid(&self, row: &CellRow) -> bool {
        let width = row.width();
        let high = row.tiles().filter(|&tile| tile as usize >= width).count();
        let goes_on = row.fits(self::width(&self.grid)) && row.shared_with(&self.grid) == 0;
        let in_order = || row.tiles().is_sorted_by(|one, next| one + 1 == *next);
        !row.packed
            && (goes_on || high > 1 || in_order())
            && validate(std::slice::from_ref(row), self.size).is_err()
    }

    /// Whether `row` belongs to the waiting grid.
    fn continues(&self, row: &CellRow) -> bool {
        let width = width(&self.grid);
        match self.grid.as_slice() {
            [] => true,
            [first] => {
                let is_board = || validate(&self.grid, self.size).is_ok();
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
    fn settle(&mut self, rows: Vec<CellRow>) {
        self.end_column();
        let mut reading = validate(&rows, self.size);
        if let Some((_, heading)) = self.heading.take() {
            reading = reading.and_then(|written| heading.apply(written));
        }
        self.items.push((rows[0].line, Item::Value(reading)));
    }
}

/// The width of a grid. The row with an empty cell for its blank looks one narrower.
fn width(rows: &[CellRow]) -> usize {
    rows.iter().map(CellRow::width).max().unwrap_or(0)
}
