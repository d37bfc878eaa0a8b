//! Lines in bulk. A program that wrote one board writes the next with the same characters between
//! its tiles, so the first line becomes a template that the others only have to fit.
//!
//! `[8, 6, 7]` leaves the slots `n, `, `n, ` and `n]` with the line end and the next `[`. Fitting a
//! line takes no search for that end, and the same branches for every valid board.
//!
//! So a plain line has three parsers: this one, `one_pass`, and the general reader. Each was
//! measured to take at most three fifths of the instructions of the next.

use super::buffer::Buffer;
use super::collector::{Collector, Record};
use crate::input::board::Puzzle;
use crate::puzzle::Board;

/// The bytes in view while a line is fitted: a word at the farthest that a slot can be pushed.
const WINDOW: usize = u8::MAX as usize + 16 + size_of::<u64>();

/// Only 8-puzzles are solved so quickly that making their records would be much of the work.
const RUN_CELLS: usize = 9;
const SHORTEST_RUN: usize = 128;
/// With shorter ones, threads often wait for their turn to read.
const LONGEST_RUN: usize = 4096;

/// A tile's last digit and all up to the next tile, to be compared at once.
#[derive(Clone, Copy, Default)]
struct Slot {
    bytes: u64,
    mask: u64,
    /// How far it is from the first tile, if none before it has two digits.
    at: u8,
}

/// Reads the lines that fit the first, whose text has this `length` and was read in one pass as
/// `puzzle`. It leaves the last of them in the buffer, in the place of the first.
pub(super) fn read_more(length: usize, puzzle: Puzzle, buffer: &mut Buffer, out: &mut Collector) {
    // With the count a constant, the loops unroll. A larger board takes far longer to solve.
    _ = match puzzle.board.shape().cells() {
        8 => read_lines::<8>(length, &puzzle, buffer, out),
        9 => read_lines::<9>(length, &puzzle, buffer, out),
        10 => read_lines::<10>(length, &puzzle, buffer, out),
        12 => read_lines::<12>(length, &puzzle, buffer, out),
        _ => None,
    };
}

#[inline(never)]
fn read_lines<const CELLS: usize>(
    length: usize,
    &Puzzle { ref board, goal }: &Puzzle,
    buffer: &mut Buffer,
    out: &mut Collector,
) -> Option<()> {
    let (text, line, shape) = (buffer.rest(), buffer.line(), goal.shape());
    // Boards of one shape have the same tiles, so their lines are as long.
    let length = length + 1 + usize::from(text[length..].starts_with(b"\r\n"));
    let (first, next) = text.split_at_checked(length)?;
    let (opening, tiles) = first.split_at(first.iter().position(u8::is_ascii_digit)?);
    let are_lines = tiles.ends_with(b"\n") && next.get(length - 1) == Some(&b'\n');
    let mut rest = next.strip_prefix(opening).filter(|_| are_lines)?;
    let slots = slots::<CELLS>(&text[opening.len()..][..length], board)?;
    let (room, mut count) = (out.room(), 0);
    if CELLS == RUN_CELLS && out.takes_runs {
        out.run.reserve(LONGEST_RUN.min(rest.len() / length));
        while count < LONGEST_RUN
            && let Some(cells) = rest.first_chunk().and_then(|window| fit(&slots, window))
        {
            (rest, count) = (&rest[length..], count + 1);
            out.run.push(std::array::from_fn(|cell| cells[cell]));
        }
        buffer.take_lines(count * length, count);
        // A run ends its batch, which a short one is not worth.
        return (count < SHORTEST_RUN).then(|| unpack(&mut out.run, &mut out.records));
    }
    let records = &mut out.records;
    records.reserve(room.min(rest.len() / length));
    // The tests of capacity and cells always hold, and let the compiler build a record in place.
    while count < room
        && records.len() < records.capacity()
        && shape.cells() == CELLS
        && let Some(cells) = rest.first_chunk().and_then(|window| fit(&slots, window))
    {
        (rest, count) = (&rest[length..], count + 1);
        let puzzle = Puzzle { board: Board::from_fn(shape, |cell| cells[cell]), goal };
        records.push(Record { line: line + count as u64, puzzle: Ok(puzzle), fields: None });
    }
    buffer.take_lines(count * length, count);
    Some(())
}

/// Makes a record of each board of a [run](super::Batch::run).
pub(super) fn unpack(run: &mut Vec<[u8; RUN_CELLS]>, records: &mut Vec<Record>) {
    if let Some(&Record { line, puzzle: Ok(Puzzle { goal, .. }), .. }) = records.last() {
        let board = |cells: &[u8; RUN_CELLS]| Board::from_fn(goal.shape(), |cell| cells[cell]);
        let puzzles = run.iter().map(|cells| Puzzle { board: board(cells), goal });
        records.extend(puzzles.zip(line + 1..).map(|(puzzle, line)| Record::new(line, puzzle)));
    }
    run.clear();
}

/// The slots of `board`, written from its first tile to that of the next line.
#[inline(never)]
fn slots<const CELLS: usize>(text: &[u8], board: &Board) -> Option<[Slot; CELLS]> {
    let mut pieces = text.chunk_by(|_, next| !next.is_ascii_digit());
    let (mut slots, mut at) = ([Slot::default(); CELLS], 0);
    for (slot, &tile) in slots.iter_mut().zip(board.cells()) {
        // The longest that one pass takes is `n]]`, a line end and `[[`, which fit a word.
        let piece = pieces.nth(usize::from(tile >= 10))?;
        let bytes = piece.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        // The low half of a digit is its value, which is free.
        let mask = (1 << (8 * piece.len())) - 0x10;
        *slot = Slot { bytes: bytes & mask, mask, at };
        at += piece.len() as u8;
    }
    // Anything left over comes of tiles padded with zeros.
    pieces.next().is_none().then_some(slots)
}

/// The cells at the start of `window`, if they fit and are each tile once.
///
/// The six bytes after `9` pass for the digits 10 to 15, but never for a tile: a line that fits
/// spells every tile above 9 with two digits already.
#[inline(always)]
fn fit<const CELLS: usize>(slots: &[Slot; CELLS], window: &[u8; WINDOW]) -> Option<[u8; CELLS]> {
    let word_at = |at: usize| window[at..].first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
    let (mut mismatch, mut pushed, mut present, mut cells) = (0, 0, 0u32, [0; CELLS]);
    for (cell, slot) in cells.iter_mut().zip(slots) {
        // A 1 before another digit pushes the rest along. The `%` only spares a bounds check.
        let has_ten = CELLS > 10 && word_at(usize::from(slot.at) + pushed % 16) & 0xf0ff == 0x3031;
        pushed += usize::from(has_ten);
        let word = word_at(usize::from(slot.at) + pushed % 16);
        *cell = 10 * u8::from(has_ten) + (word & 0xf) as u8;
        present |= 1 << *cell;
        mismatch |= (word & slot.mask) ^ slot.bytes;
    }
    let fits = mismatch == 0 && pushed == CELLS.saturating_sub(10);
    (fits && present == (1 << CELLS) - 1).then_some(cells)
}
