//! One board's rows into a [`Board`], or the cause why not.
//!
//! First the blank is found, then the tiles are checked, then the shape. A mistyped tile is the
//! usual fault, and naming it helps more than naming the ragged row that it leaves.

use smallvec::SmallVec;

use super::row::{Cell, CellRow};
use super::written::{Reading, Written};
use crate::puzzle::{Board, ParseError, Shape};

type Tiles = SmallVec<[u32; 16]>;

/// The board that the rows make. `size` is the shape that the user expects.
pub(super) fn validate(rows: &[CellRow], size: Option<Shape>) -> Reading {
    if let Some(fault) = rows.iter().find_map(|row| row.fault.as_ref()) {
        return Err(ParseError::new(fault));
    }
    let mut tiles: Tiles = rows.iter().flat_map(CellRow::tiles).collect();
    let mut widths: SmallVec<[usize; 4]> = rows.iter().map(CellRow::width).collect();
    if !tiles.contains(&0) {
        match (empty_as_blank(rows), highest_as_blank(&tiles, rows.len(), size)) {
            // At either end of a full board, an empty cell is only a margin.
            (Some((row, col)), highest) if highest.is_none() || (1..widths[row]).contains(&col) => {
                tiles.insert(widths[..row].iter().sum::<usize>() + col, 0);
                widths[row] += 1;
            }
            (_, Some(cell)) => tiles[cell] = 0,
            _ => {}
        }
    }
    check_tiles(&tiles, matches!(rows, [row] if row.packed))?;

    let cells: SmallVec<[u8; 16]> = tiles.iter().map(|&tile| tile as u8).collect();
    if rows.len() == 1 {
        return in_squarest(&cells);
    }
    if let Some(odd) = widths.iter().position(|&width| width != widths[0]) {
        return Err(ParseError::new(format!(
            "the rows differ in length: {} in row 1, but {} in row {}",
            widths[0],
            widths[odd],
            odd + 1
        )));
    }
    Board::new(Shape::new(rows.len(), widths[0])?, &cells).map(Written::Rows)
}

/// The board with these cells, in the shape nearest a square.
pub(super) fn flat(cells: &[u8], size: Option<Shape>) -> Reading {
    within_limit(cells.len())?;
    in_squarest(cells).or_else(|_| {
        let cells = cells.iter().map(|&tile| Cell::Tile(tile.into())).collect();
        validate(&[CellRow { cells, ..CellRow::default() }], size)
    })
}

fn in_squarest(cells: &[u8]) -> Reading {
    let prime = || ParseError::new(format!("no board has {} cells", cells.len()));
    Board::new(squarest(cells.len()).ok_or_else(prime)?, cells).map(Written::Flat)
}

/// The shape nearest a square that has this many cells.
#[inline]
pub(super) fn squarest(cells: usize) -> Option<Shape> {
    let (rows, cols) = match cells {
        // The usual ones, without a division.
        9 => (3, 3),
        12 => (3, 4),
        _ => (2..=cells.isqrt())
            .rfind(|&rows| cells.is_multiple_of(rows))
            .map(|rows| (rows, cells / rows))?,
    };
    Shape::new(rows, cols).ok()
}

/// Refuses a board with too many cells.
pub(super) fn within_limit(cells: usize) -> Result<(), ParseError> {
    const LIMIT: usize = Shape::MAX_CELLS;
    match cells {
        ..=LIMIT => Ok(()),
        _ => Err(ParseError::new(format!("the board is past the limit of {LIMIT} cells"))),
    }
}

/// Where 9 is on a 3x3, or 16 on a 4x4.
fn highest_as_blank(tiles: &[u32], height: usize, size: Option<Shape>) -> Option<usize> {
    let side = [3, 4].into_iter().find(|side| side * side == tiles.len())?;
    // With one cell more, the blank is an empty cell or a lost zero; and a 2x8 has no such rule.
    let is_other = |size: Shape| size.rows() != side && size.cells().abs_diff(tiles.len()) <= 1;
    let is_square = height == side || (height == 1 && !size.is_some_and(is_other));
    let highest = tiles.iter().position(|&tile| tile as usize == tiles.len());
    highest.filter(|_| is_square)
}

/// The row and column of the one empty cell that is not a margin.
fn empty_as_blank(rows: &[CellRow]) -> Option<(usize, usize)> {
    let is_empty = |cell: &&Cell| **cell == Cell::Empty;
    let before = |row: &CellRow| row.cells.iter().take_while(is_empty).count();
    let after = |row: &CellRow| row.cells.iter().rev().take_while(is_empty).count();

    let (at, row) = rows.iter().enumerate().min_by_key(|(_, row)| row.width())?;
    let inside = row.cells.get(before(row)..row.cells.len() - after(row))?;
    // The next row shows the left margin. A flat list has the same margin at both ends.
    let (left, right) = match rows {
        [_] => (after(row), before(row)),
        _ => (before(&rows[(at + 1) % rows.len()]), 0),
    };
    let is_short = rows.len() == 1 || rows.iter().any(|other| other.width() > row.width());
    let col = match inside.iter().filter(is_empty).count() {
        0 if before(row) == left + 1 => 0,
        0 if before(row) <= left && after(row) > right => row.width(),
        1 => inside.iter().position(|cell| is_empty(&cell))?,
        _ => return None,
    };
    is_short.then_some((at, col))
}

/// Names the first tile that is out of range or repeated, and the first that is missing.
fn check_tiles(tiles: &[u32], packed: bool) -> Result<(), ParseError> {
    // `[]` is read as a blank.
    let count = if tiles == [0] { 0 } else { tiles.len() as u32 };
    if count < 4 {
        let cause = format!("a board has at least 4 cells, not {count}");
        return Err(ParseError::new(cause));
    }
    let Some(missing) = (0..count).find(|tile| !tiles.contains(tile)) else {
        return Ok(());
    };
    let name = |tile: u32| match tile {
        0 => "the blank".to_owned(),
        _ => format!("tile {tile}"),
    };
    let repeated = (1..tiles.len()).find(|&at| tiles[..at].contains(&tiles[at]));
    let highest = tiles.iter().copied().max().unwrap_or(0);
    let missing_one = format!("{} is missing", name(missing));
    if let Some(at) = repeated.filter(|&at| tiles[at] != 0) {
        return Err(ParseError::of_repeated_tile(format!(
            "tile {} is repeated, and {missing_one}",
            tiles[at]
        )));
    }
    Err(ParseError::new(match repeated {
        Some(_) if missing == count - 1 => {
            format!(
                "the blank is repeated, and {missing_one}: if tiles count from 0, add 1 to each"
            )
        }
        Some(_) => format!("the blank is repeated, and {missing_one}"),
        None if packed && missing == 0 && highest == count => {
            format!("{missing_one}: a spreadsheet may have dropped a leading zero")
        }
        None if highest > count || (highest == count && is_usual(count)) => {
            let last = count - 1;
            format!("tile {highest} is out of range (1 to {last}), and {missing_one}")
        }
        None if missing == 0 => format!("{missing_one}: write 0 for it"),
        None => missing_one,
    }))
}

/// Whether so many cells are more likely a full board than one with a cell left out.
fn is_usual(count: u32) -> bool {
    count.isqrt().pow(2) == count || [6, 12].contains(&count)
}
