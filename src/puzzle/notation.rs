//! The ways to write a solution down.

use std::fmt::{self, Write};

use super::{Board, Metric, Move, Order};

/// What the letters or numbers of a solution name.
///
/// It prints and parses as `blank`, `tile`, `slidysim` or `number`.
///
/// ```
/// use tilebase::{Board, Metric, Moves, Notation};
///
/// let start: Board = "1 2 3/4 5 6/0 7 8".parse()?;
/// let moves: Moves = "RR".parse()?;
/// assert_eq!(Notation::Number.written(Metric::Single, &start, &moves), "7 8");
/// # Ok::<(), tilebase::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes: `RRU`.
    #[default]
    Blank,
    /// The way the tile goes: `LLD`.
    Tile,
    /// The way the tile goes, with runs counted: `L2D`.
    SlidySim,
    /// The tiles that move: `7 8 6`.
    Number,
}

const BLANK_LETTERS: [u8; 4] = *b"UDLR";
const TILE_LETTERS: [u8; 4] = *b"DURL";

impl Notation {
    /// The blank's `moves` from `start`, as text. A number names the farthest tile of a whole move
    /// of the metric, and the numbers stop before a move that leaves the board.
    pub fn written(self, metric: Metric, start: &Board, moves: &[Move]) -> String {
        let mut text = String::new();
        self.write(metric, start, moves, &mut text);
        text
    }

    /// [`Notation::written`], at the end of `out`.
    #[inline]
    pub fn write(self, metric: Metric, start: &Board, moves: &[Move], out: &mut String) {
        match self {
            Self::Blank => write_letters(moves, BLANK_LETTERS, out),
            Self::Tile => write_letters(moves, TILE_LETTERS, out),
            Self::SlidySim => write_runs(moves, out),
            Self::Number => write_tiles(metric.tiles(start, moves), out),
        }
    }

    /// The letter of each of [`Move::ALL`], if a step is always written as one.
    pub(crate) fn letters(self) -> Option<[u8; 4]> {
        match self {
            Self::Blank => Some(BLANK_LETTERS),
            Self::Tile => Some(TILE_LETTERS),
            Self::SlidySim | Self::Number => None,
        }
    }

    /// The blank's order, from one whose letters are in this notation.
    pub fn order_of_blank(self, order: Order) -> Order {
        if matches!(self, Self::Tile | Self::SlidySim) { order.opposite() } else { order }
    }

    /// What it prints as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Tile => "tile",
            Self::SlidySim => "slidysim",
            Self::Number => "number",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Two blocks of sixteen letters at a time, the last block overlapping the one before.
#[inline(always)]
pub(crate) fn write_letters(moves: &[Move], letters: [u8; 4], out: &mut String) {
    /// Aligned, so that checking it for UTF-8 takes a few word operations.
    #[repr(align(16))]
    struct Text([[u8; 16]; 2]);

    // A sum of comparisons compiles to vector code, and a look-up would not.
    let letter = |step: Move| -> u8 {
        Move::ALL.map(|other| u8::from(step == other) * letters[other as usize]).iter().sum()
    };
    for moves in moves.chunks(32) {
        let (Some(first), Some(last)) = (moves.first_chunk::<16>(), moves.last_chunk::<16>())
        else {
            return moves.iter().for_each(|&step| out.push(char::from(letter(step) & 127)));
        };
        // Stores that overlap would stall the check's loads, so the blocks overlap only in `out`.
        let (text, overlap) = (Text([first.map(letter), last.map(letter)]), 32 - moves.len());
        let text = str::from_utf8(text.0.as_flattened()).expect("letters are ASCII");
        out.push_str(&text[..16]);
        out.truncate(out.len() - overlap);
        out.push_str(&text[16..32]);
    }
}

#[inline(never)]
fn write_runs(moves: &[Move], out: &mut String) {
    for run in moves.chunk_by(Move::eq) {
        out.push(run[0].opposite().letter());
        if run.len() > 1 {
            write_number(run.len(), out);
        }
    }
}

#[inline(never)]
fn write_tiles(tiles: impl Iterator<Item = u8>, out: &mut String) {
    for (played, tile) in tiles.enumerate() {
        out.extend((played > 0).then_some(' '));
        write_number(tile.into(), out);
    }
}

fn write_number(number: usize, out: &mut String) {
    match number {
        0..10 => out.push(char::from(b'0' + number as u8)),
        // Writing to a string cannot fail.
        _ => _ = write!(out, "{number}"),
    }
}
