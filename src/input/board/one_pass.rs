//! The short way: a line that is plainly one valid board, read in one pass with no allocation.
//!
//! It accepts only what the general way reads as the same board, and declines all else, errors
//! included. So it can change the speed but never the result; a property test holds it to that.

use super::row::WHOLE_LINE;
use super::validate::squarest;
use super::written::Written;
use crate::puzzle::{Board, Shape};

/// The most cells that are read this way. Solving a larger board dwarfs reading it.
const ROOM: usize = 32;

/// Reads `8 6 7/2 5 4/3 0 1`, `8,6,7,2,5,4,3,0,1`, `867254301`, or a flat or nested list.
#[inline(always)]
pub(crate) fn read(line: &[u8], size: Option<Shape>) -> Option<Written> {
    let mut cells = [0; ROOM];
    let (shape, is_flat) = scan(line, size, &mut cells)?;
    // Building the board here, in the caller's frame, spares copies of it.
    let board = Board::from_fn(shape, |cell| cells[cell % ROOM]);
    Some(if is_flat { Written::Flat(board) } else { Written::Rows(board) })
}

/// Fills in the cells of a valid board, and gives its shape and whether that is only a guess.
fn scan(line: &[u8], size: Option<Shape>, cells: &mut [u8; ROOM]) -> Option<(Shape, bool)> {
    let (count, row_ends) = match line {
        [b'[', b'[', rows @ .., b']', b']'] => separated::<true>(rows, cells)?,
        [b'[', list @ .., b']'] => separated::<false>(list, cells)?,
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => (packed(line, cells)?, 0),
        _ => separated::<false>(line, cells)?,
    };
    let present =
        cells.get(..count)?.iter().fold(0u64, |present, &tile| present | 1 << tile.min(63));
    if present != (1 << count) - 1 {
        return None;
    }
    if row_ends != 0 {
        return Some((shape(count, row_ends)?, false));
    }
    let is_whole = match size {
        Some(size) if size.cells() == count => true,
        Some(size) if size.cols() == count => false,
        _ => count >= WHOLE_LINE,
    };
    Some((squarest(count).filter(|_| is_whole)?, true))
}

/// Reads a digit a cell, and returns how many there are.
#[inline]
fn packed(line: &[u8], cells: &mut [u8; ROOM]) -> Option<usize> {
    for (cell, byte) in cells.iter_mut().zip(line) {
        *cell = byte.wrapping_sub(b'0');
    }
    // With ten cells or fewer, any byte that is no digit makes a tile out of range.
    (line.len() <= 10).then_some(line.len())
}

/// Reads tiles of one or two digits. Returns their count, and a mask with bit `n` set if a row
/// ends after `n` of them and another starts.
#[inline]
fn separated<const NESTED: bool>(mut rest: &[u8], cells: &mut [u8; ROOM]) -> Option<(usize, u64)> {
    let mut row_ends = 0;
    for (count, cell) in (1..).zip(cells) {
        (*cell, rest) = match rest {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
                ((tens - b'0') * 10 + (ones - b'0'), rest)
            }
            [ones @ b'0'..=b'9', rest @ ..] => (ones - b'0', rest),
            _ => return None,
        };
        rest = match rest {
            [] => return Some((count, row_ends)),
            [b' ', rest @ ..] | [b',', b' ', rest @ ..] | [b',', rest @ ..] => rest,
            [b'/', rest @ ..] if !NESTED => {
                row_ends |= 1 << count;
                rest
            }
            [b']', b',', b' ', b'[', rest @ ..] | [b']', b',', b'[', rest @ ..] if NESTED => {
                row_ends |= 1 << count;
                rest
            }
            _ => return None,
        };
    }
    None
}

/// The shape whose rows end as the mask says, if they are all of one length.
#[inline]
fn shape(count: usize, row_ends: u64) -> Option<Shape> {
    let cols = row_ends.trailing_zeros() as usize;
    // Each end but the first is one row after another, and so is the end of the board.
    let is_even = (row_ends | 1) << cols == row_ends | 1 << count;
    Shape::new(row_ends.count_ones() as usize + 1, cols).ok().filter(|_| is_even)
}
