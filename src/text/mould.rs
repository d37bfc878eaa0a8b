//! Clean lines in bulk. A program that wrote one board writes the next with the same characters
//! between its tiles, so the first line becomes a mould that the others only have to fit.
//!
//! `[8, 6, 7]` leaves the opening `[`, and the slots `n, `, `n, ` and `n]` with the line end.
//! Fitting a line takes no search for that end, and the same branches for every valid board.

use std::mem;

use super::Found;
use crate::{Board, Shape};

/// The most cells in a mould.
const SLOTS: usize = 16;

/// The bytes in view while a line is fitted: a word at the farthest that a slot can be pushed.
const WINDOW: usize = u8::MAX as usize + SLOTS + size_of::<u64>();

pub(super) struct Mould {
    shape: Shape,
    is_flat: bool,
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

impl Mould {
    /// The mould of a clean `line`, given with its line end, that was read as `found`.
    pub(super) fn of(line: &[u8], found: &Found) -> Option<Self> {
        let (Found::Board(board) | Found::Flat(board)) = found else {
            return None;
        };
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
            shape: board.shape(),
            is_flat: matches!(found, Found::Flat(_)),
            length: line.len(),
            opening,
            slots,
        })
    }

    /// Adds the boards of the lines that fit, from the start of `text`, until `run` holds `most`.
    pub(super) fn fill(&self, text: &[u8], most: usize, run: &mut Vec<Found>) {
        // With the count a constant, the loops unroll.
        match self.shape.cells() {
            6 => self.fill_with::<6>(text, most, run),
            8 => self.fill_with::<8>(text, most, run),
            9 => self.fill_with::<9>(text, most, run),
            10 => self.fill_with::<10>(text, most, run),
            12 => self.fill_with::<12>(text, most, run),
            16 => self.fill_with::<16>(text, most, run),
            _ => {}
        }
    }

    #[inline(never)]
    fn fill_with<const CELLS: usize>(&self, mut text: &[u8], most: usize, run: &mut Vec<Found>) {
        let shape = self.shape;
        run.reserve(most.min(text.len() / self.length));
        // The tests of capacity and cells always hold, and let the compiler build a board in place.
        while run.len() < most.min(run.capacity())
            && shape.cells() == CELLS
            && let Some(cells) = text.first_chunk().and_then(|line| self.fit::<CELLS>(line))
        {
            let board = Board::from_fn(shape, |cell| cells[cell]);
            run.push(match self.is_flat {
                true => Found::Flat(board),
                false => Found::Board(board),
            });
            text = &text[self.length..];
        }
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
