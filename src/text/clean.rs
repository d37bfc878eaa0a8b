//! The short way: a line that is plainly one valid board, read in one pass with no allocation.
//!
//! It accepts only what the general way reads as the same board, and declines all else, errors
//! included. So it can change the speed but never the result; a property test holds it to that.

use super::Found;
use super::row::WHOLE_LINE;
use super::validate::squarest;
use crate::{Board, Shape};

/// Reads `8 6 7/2 5 4/3 0 1`, `8,6,7,2,5,4,3,0,1` or `867254301`.
#[inline]
pub(super) fn read(line: &[u8], size: Option<Shape>) -> Option<Found> {
    let mut cells = [0; 128];
    let (count, cols) = packed(line, &mut cells).or_else(|| separated(line, &mut cells))?;
    if cols < count {
        let shape = Shape::new(count / cols, cols).ok()?;
        return Board::new(shape, &cells[..count]).ok().map(Found::Board);
    }
    let is_whole = match size {
        Some(size) if size.cells() == count => true,
        Some(size) if size.cols() == count => false,
        _ => count >= WHOLE_LINE,
    };
    let board = Board::new(squarest(count).ok()?, &cells[..count]).ok()?;
    is_whole.then_some(Found::Flat(board))
}

fn packed(line: &[u8], cells: &mut [u8; 128]) -> Option<(usize, usize)> {
    if line.len() > 10 || !line.iter().all(u8::is_ascii_digit) {
        return None;
    }
    for (cell, byte) in cells.iter_mut().zip(line) {
        *cell = byte - b'0';
    }
    Some((line.len(), line.len()))
}

fn separated(line: &[u8], cells: &mut [u8; 128]) -> Option<(usize, usize)> {
    let (mut count, mut cols) = (0, 0);
    for row in line.split(|&byte| byte == b'/') {
        let before = count;
        for word in row.split(|&byte| byte == b' ' || byte == b',') {
            *cells.get_mut(count)? = match *word {
                [ones @ b'0'..=b'9'] => ones - b'0',
                [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => (tens - b'0') * 10 + (ones - b'0'),
                _ => return None,
            };
            count += 1;
        }
        if cols != 0 && count - before != cols {
            return None;
        }
        cols = count - before;
    }
    Some((count, cols))
}
