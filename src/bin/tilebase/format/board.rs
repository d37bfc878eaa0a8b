//! A board as one line of text, quickly enough for millions of them.

use tilebase::{Board, Shape};

use super::row::Syntax;

/// `[[1,2],[3,0]]` in JSON, and `1 2/3 0` in CSV, which no spreadsheet rewrites.
#[inline]
pub fn write_board(syntax: Syntax, board: &Board, out: &mut String) {
    match syntax {
        Syntax::Json => write_cells(board, ["[[", ",", "],[", "]]"], out),
        Syntax::Csv => write_cells(board, ["", " ", "/", ""], out),
    }
}

/// The tiles, with marks before them all, between cells, between rows and after them all.
#[inline(always)]
pub fn write_cells(board: &Board, marks: [&str; 4], out: &mut String) {
    // Pushing each character to `out` would cost more than solving the board.
    if board.cells().len() <= 16 {
        write_cells_through::<64>(board, marks, out);
    } else {
        write_cells_through::<{ 5 * Shape::MAX_CELLS }>(board, marks, out);
    }
}

#[inline(always)]
fn write_cells_through<const ROOM: usize>(
    board: &Board,
    [open, cell, row, close]: [&str; 4],
    out: &mut String,
) {
    /// Aligned, so that checking it for UTF-8 takes a few word operations.
    #[repr(align(16))]
    struct Text<const ROOM: usize>([u8; ROOM]);
    const DIGITS: [[u8; 2]; 256] = {
        let (mut table, mut tile) = ([[b' '; 2]; 256], 0);
        while tile < 100 {
            let (tens, units) = (b'0' + tile / 10, b'0' + tile % 10);
            table[tile as usize] = if tile < 10 { [units, b' '] } else { [tens, units] };
            tile += 1;
        }
        table
    };
    let (mut text, mut len) = (Text([b' '; ROOM]), 0);
    let mut put = |bytes: &[u8], kept: usize| {
        text.0[len..][..bytes.len()].copy_from_slice(bytes);
        len += kept;
    };
    put(open.as_bytes(), open.len());
    let (cols, mut col) = (board.shape().cols(), 0);
    for &tile in board.cells() {
        if col == cols {
            put(row.as_bytes(), row.len());
            col = 0;
        } else if col > 0 {
            put(cell.as_bytes(), cell.len());
        }
        put(&DIGITS[usize::from(tile)], 1 + usize::from(tile >= 10));
        col += 1;
    }
    put(close.as_bytes(), close.len());
    let whole = str::from_utf8(&text.0[..len.next_multiple_of(16).min(ROOM)]);
    out.push_str(&whole.expect("digits and marks are ASCII")[..len]);
}
