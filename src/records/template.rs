//! Lines in bulk. A program that wrote one board writes the next with the same characters between
//! its tiles, so the first line becomes a template that the others only have to fit.
//!
//! `[8, 6, 7]` leaves the opening `[`, and the slots `n, `, `n, ` and `n]` with the line end.
//! Fitting a line takes no search for that end, and the same branches for every valid board.

use std::mem;

use super::buffer::Buffer;
use super::collector::{Collector, Record};
use crate::{Board, Puzzle};

/// The most cells in a template.
const SLOTS: usize = 16;

/// The bytes in view while a line is fitted: a word at the farthest that a slot can be pushed.
const WINDOW: usize = u8::MAX as usize + SLOTS + size_of::<u64>();

pub(super) struct Template {
    goal: Board,
    /// In bytes, with the line end. Boards of one shape have the same tiles, so it does not vary.
    length: usize,
    opening: Pattern,
    /// A tile's last digit, and what follows it.
    slots: [Pattern; SLOTS],
}

/// Up to eight bytes, to be compared at once.
#[derive(Clone, Copy, Default)]
struct Pattern {
    bytes: u64,
    mask: u64,
    /// Where in the line they are, if no tile before them has two digits.
    at: u8,
}

impl Pattern {
    /// The pattern of `text` at offset `next`, which it moves past itself.
    fn take(text: &[u8], next: &mut u8) -> Option<Self> {
        let (mut bytes, mut mask) = ([0; 8], [0; 8]);
        for (at, &byte) in text.iter().enumerate() {
            // The low half of a digit is its value, which is free.
            *mask.get_mut(at)? = if byte.is_ascii_digit() { 0xf0 } else { 0xff };
            bytes[at] = byte & mask[at];
        }
        Some(Self {
            bytes: u64::from_le_bytes(bytes),
            mask: u64::from_le_bytes(mask),
            at: mem::replace(next, *next + text.len() as u8),
        })
    }

    /// Zero if `word` starts with this pattern.
    #[inline]
    fn mismatch(self, word: u64) -> u64 {
        (word & self.mask) ^ self.bytes
    }
}

impl Template {
    /// The template of the line of this `length` at the start of `text`, which was read in one
    /// pass as `puzzle`. `None` if the next line cannot fit it.
    pub(super) fn of(text: &[u8], length: usize, puzzle: &Puzzle) -> Option<Self> {
        let end = length + usize::from(text[length..].starts_with(b"\r\n"));
        if text.len() < WINDOW
            || text.get(end) != Some(&b'\n')
            || text.get(2 * end + 1) != Some(&b'\n')
        {
            return None;
        }
        let (line, board) = (&text[..=end], &puzzle.board);
        let mut pieces = line.chunk_by(|_, next| !next.is_ascii_digit()).peekable();
        let opening = pieces.next_if(|piece| !piece[0].is_ascii_digit());
        let (mut slots, mut next) = ([Pattern::default(); SLOTS], 0);
        let opening = Pattern::take(opening.unwrap_or_default(), &mut next)?;
        for (cell, &tile) in board.cells().iter().enumerate() {
            let piece = pieces.nth(usize::from(tile >= 10))?;
            *slots.get_mut(cell)? = Pattern::take(piece, &mut next)?;
        }
        // Anything left over comes of tiles padded with zeros.
        pieces.next().is_none().then_some(Self {
            goal: puzzle.goal,
            length: line.len(),
            opening,
            slots,
        })
    }

    /// Reads the lines that fit, from the front of the buffer, until the batch is full.
    pub(super) fn read_lines(&self, buffer: &mut Buffer, out: &mut Collector) {
        // With the count a constant, the loops unroll.
        match self.goal.shape().cells() {
            6 => self.read_lines_of::<6>(buffer, out),
            8 => self.read_lines_of::<8>(buffer, out),
            9 => self.read_lines_of::<9>(buffer, out),
            10 => self.read_lines_of::<10>(buffer, out),
            12 => self.read_lines_of::<12>(buffer, out),
            16 => self.read_lines_of::<16>(buffer, out),
            _ => {}
        }
    }

    #[inline(never)]
    fn read_lines_of<const CELLS: usize>(&self, buffer: &mut Buffer, out: &mut Collector) {
        let (goal, shape) = (self.goal, self.goal.shape());
        let (mut text, first, mut count) = (buffer.rest(), buffer.line(), 0);
        let (room, records) = (out.room(), &mut out.records);
        records.reserve(room.min(text.len() / self.length));
        // The tests of capacity and cells always hold, and let the compiler build a record in place.
        while count < room
            && records.len() < records.capacity()
            && shape.cells() == CELLS
            && let Some(cells) = text.first_chunk().and_then(|line| self.fit::<CELLS>(line))
        {
            let puzzle = Puzzle { board: Board::from_fn(shape, |cell| cells[cell]), goal };
            records.push(Record { line: first + count as u64, puzzle: Ok(puzzle), fields: None });
            (text, count) = (&text[self.length..], count + 1);
        }
        buffer.take_lines(count * self.length, count);
    }

    /// The cells of the line at the start of `window`, if it fits and has each tile once.
    ///
    /// The six bytes after `9` pass for the digits 10 to 15, but never for a tile: a line that
    /// fits spells every tile above 9 with two digits already.
    #[inline(always)]
    fn fit<const CELLS: usize>(&self, window: &[u8; WINDOW]) -> Option<[u8; CELLS]> {
        let word_at = |at: usize| {
            let bytes = window[at..].first_chunk();
            bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes))
        };
        let mut mismatch = self.opening.mismatch(word_at(0));
        let (mut pushed, mut present, mut cells) = (0, 0u32, [0; CELLS]);
        for (cell, slot) in cells.iter_mut().zip(&self.slots) {
            let at = usize::from(slot.at);
            // A 1 before another digit pushes the rest along. The `%` only spares a bounds check.
            let has_ten = CELLS > 10 && word_at(at + pushed % SLOTS) & 0xf0ff == 0x3031;
            pushed += usize::from(has_ten);
            let word = word_at(at + pushed % SLOTS);
            *cell = 10 * u8::from(has_ten) + (word & 0xf) as u8;
            present |= 1 << *cell;
            mismatch |= slot.mismatch(word);
        }
        let fits = mismatch == 0 && pushed == CELLS.saturating_sub(10);
        (fits && present == (1 << CELLS) - 1).then_some(cells)
    }
}
