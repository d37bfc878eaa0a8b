//! What a line, a bracket or a quote holds so far: finished rows, and the words after them.

use super::row::{Cell, CellRow, WHOLE_LINE, Word};
use super::validate::within_limit;
use crate::puzzle::ParseError;

/// Past this many words or rows, a scope keeps no more junk or empty cells.
pub(super) const CLUTTER: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Scope {
    pub(super) kind: Kind,
    pub(super) line: u64,
    /// It is the argument of an unknown call, so whatever it holds is bad for this cause.
    pub(super) call: Option<String>,
    pub(super) is_list: bool,
    pub(super) rows: Vec<CellRow>,
    pub(super) pending: Pending,
    pub(super) last: Last,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Line,
    Bracket,
    Quote(char),
}

/// What came last in a scope, which tells whether a separator leaves an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Last {
    #[default]
    Nothing,
    Word,
    Separator,
    Scope,
}

/// The words since the last row ended.
#[derive(Debug, Default)]
pub(super) struct Pending {
    pub(super) words: Vec<Word>,
    pub(super) tiles: usize,
    /// How many words there were at each line end inside it.
    pub(super) wraps: Vec<usize>,
    spaced: bool,
    fault: Option<String>,
}

impl Scope {
    /// Whether it holds cells or rows that are not yet a board.
    pub(super) fn has_part(&self) -> bool {
        let is_narrow = |row: &CellRow| row.width() < WHOLE_LINE;
        let has_cells = !self.pending.words.is_empty() || self.rows.iter().any(is_narrow);
        has_cells && !self.is_list
    }

    pub(super) fn push(&mut self, word: Word) {
        let is_tile = matches!(word.cell, Cell::Tile(_));
        if is_tile || self.pending.words.len() < CLUTTER {
            self.pending.words.push(word);
        }
        self.pending.tiles += usize::from(is_tile);
        self.pending.spaced |= self.last == Last::Word;
        self.last = Last::Word;
    }

    pub(super) fn push_junk(&mut self, cause: String) {
        self.pending.words.truncate(CLUTTER - 1);
        self.push(Word::only(Cell::Junk));
        self.pending.fault.get_or_insert(cause);
    }

    pub(super) fn separate(&mut self) {
        if matches!(self.last, Last::Nothing | Last::Separator) {
            self.push(Word::only(Cell::Empty));
        }
        self.last = Last::Separator;
    }

    /// The one cell that `'4'`, `[4]`, `''` or `[ ]` stands for.
    pub(super) fn take_only_word(&mut self) -> Option<Word> {
        if self.is_list || !self.rows.is_empty() || self.pending.fault.is_some() {
            return None;
        }
        match (self.pending.words.len(), self.kind) {
            (0, Kind::Bracket) => Some(Word::only(Cell::BLANK)),
            (0, _) => Some(Word::only(Cell::Empty)),
            (1, _) => self.pending.words.pop(),
            _ => None,
        }
    }

    pub(super) fn within_limit(&self) -> Result<(), ParseError> {
        let in_rows = self.rows.iter().flat_map(CellRow::tiles).count();
        // The words after a flat board may be the next board, so they are counted by themselves.
        within_limit(in_rows.max(self.pending.tiles))
    }
}

impl Pending {
    pub(super) fn into_rows(mut self, line: u64) -> smallvec::SmallVec<[CellRow; 1]> {
        let mut rows = match self.wrapped_width() {
            Some(width) => (self.words.chunks(width))
                .flat_map(|words| CellRow::of_words(line, words, self.spaced))
                .collect(),
            None => CellRow::of_words(line, &self.words, self.spaced),
        };
        if let (Some(first), Some(fault)) = (rows.first_mut(), self.fault) {
            first.fault = Some(fault);
        }
        rows
    }

    /// The width of a list whose lines are its rows, rather than one that was merely wrapped.
    fn wrapped_width(&mut self) -> Option<usize> {
        let count = self.words.len();
        self.wraps.retain(|&wrap| wrap < count);
        let width = *self.wraps.first()?;
        let even = self.wraps.iter().copied().eq((width..count).step_by(width));
        // Two lines of eight are far more often a 4x4 than a 2x8.
        let hides_square = count.isqrt().pow(2) == count && width * width != count;
        (even && width > 1 && count.is_multiple_of(width) && !hides_square).then_some(width)
    }
}
