//! Tokens into rows. Lines are joined while a bracket is open.
//!
//! The line, each bracket and each quote is a scope. A scope that closes hands what it holds to
//! the one around it: a word stays a word, one row stays a row, and several rows are a board.
//! A scope that has met a board is a list, and passes each item on as soon as it is complete, so
//! memory does not grow with the list.

use std::mem;

use super::grids::Grids;
use super::row::{Cell, CellRow, WHOLE_LINE, Word};
use super::scope::{CLUTTER, Kind, Last, Scope};
use super::token::{Token, Tokens};
use super::validate::within_limit;
use super::written::{Item, Written};
use crate::puzzle::ParseError;

pub(crate) const MAX_DEPTH: usize = 16;

pub(crate) fn too_deep() -> ParseError {
    ParseError::new(format!("brackets are nested past the limit of {MAX_DEPTH}"))
}

/// The scopes that are open, and the stage that receives their rows.
#[derive(Debug, Default)]
pub(super) struct Brackets {
    pub(super) grids: Grids,
    /// The innermost scope, and those around it from the line inward.
    scope: Scope,
    outer: Vec<Scope>,
    /// The rest of the line belongs to a board that is already reported as bad.
    is_spoiled: bool,
    /// The open brackets have been carried on to a second line.
    is_continued: bool,
}

impl Brackets {
    /// Whether a bracket is open.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        !self.outer.is_empty()
    }

    /// Prepares for a line, first giving up on open brackets if it cannot be their continuation.
    pub(super) fn start_line(&mut self, line: u64, text: &str, is_board: fn(&str) -> bool) {
        if self.is_open() {
            let mut tokens = Tokens::new(text);
            let (first, second) = (tokens.next(), tokens.next());
            if matches!(first, None | Some(Token::Comment)) {
                return;
            }
            let lacks_comma = matches!(self.scope.last, Last::Word | Last::Scope);
            // A line that leaves part of a board open may have been cut short anywhere.
            let may_be_cut = !mem::replace(&mut self.is_continued, true)
                && self.outer.iter().chain([&self.scope]).any(Scope::has_part);
            let is_new = match (first, second) {
                _ if !lacks_comma && !may_be_cut => false,
                _ if may_be_cut && !text.trim_end().ends_with(',') && is_board(text) => true,
                (Some(Token::Label(_)), _) => lacks_comma,
                (Some(Token::Word(_) | Token::Packed(_)), _) => lacks_comma && is_board(text),
                (Some(Token::Open), Some(Token::Open)) => !self.scope.is_list,
                (Some(Token::Open), _) => !self.scope.pending.words.is_empty(),
                _ => false,
            };
            if is_new {
                self.abandon();
            }
        }
        if !self.is_open() {
            self.scope.line = line;
            self.is_continued = false;
        }
    }

    pub(super) fn push(&mut self, line: u64, token: Token) -> Result<(), ParseError> {
        match token {
            _ if self.is_spoiled => {}
            Token::Word(word) => self.scope.push(word),
            Token::Packed(text) => self.packed(line, text)?,
            Token::Junk(cause) => self.junk(cause),
            Token::Separator => self.scope.separate(),
            Token::RowEnd => {
                self.end_run(WHOLE_LINE);
                self.scope.last = Last::Nothing;
            }
            Token::Open => self.open(line, Kind::Bracket)?,
            Token::Call(cause) => {
                self.open(line, Kind::Bracket)?;
                self.scope.call = Some(cause);
            }
            Token::Quote(mark) if self.scope.kind == Kind::Quote(mark) => self.close(),
            Token::Quote(mark) => self.open(line, Kind::Quote(mark))?,
            Token::Close if self.scope.kind == Kind::Bracket => self.close(),
            Token::Close => self.scope.push_junk("a bracket is never opened".into()),
            Token::Label(role) => self.mark(line, Item::Label(role)),
            Token::Name(goal) => self.mark(line, Item::Value(Ok(Written::Named(goal)))),
            Token::Comment => {}
        }
        self.scope.within_limit()
    }

    pub(super) fn end_line(&mut self) -> Result<(), ParseError> {
        // A quote round a grid opens on its first row and closes on its last.
        while let Kind::Quote(mark) = self.scope.kind {
            if !self.scope.pending.words.is_empty() || !self.scope.rows.is_empty() {
                self.close();
                continue;
            }
            self.scope = self.outer.pop().unwrap_or_default();
            if mark == '\'' && self.scope.last == Last::Scope {
                self.junk("a ' after a bracket may transpose the board".into());
            }
        }
        self.is_spoiled = false;
        let pending = &mut self.scope.pending;
        if self.scope.kind == Kind::Line {
            self.flush();
            self.scope = Scope::default();
        } else if pending.words.len() > pending.wraps.last().copied().unwrap_or(0) {
            pending.wraps.push(pending.words.len());
        }
        self.scope.within_limit()?;
        self.grids.within_limit()
    }

    /// Reports an open bracket as one bad board, and drops what it holds.
    pub(super) fn abandon(&mut self) {
        if self.is_open() {
            self.grids.mark(self.scope.line, Item::bad("a bracket is never closed"));
            self.outer.clear();
            self.scope = Scope::default();
        }
    }

    /// Words right after a board, such as `.T`, may change its meaning, so they make it a bad one.
    fn junk(&mut self, cause: String) {
        let follows_board = !self.is_open() && self.scope.is_list && self.scope.last == Last::Scope;
        match self.grids.items.last_mut() {
            Some((_, item)) if follows_board && item.is_board() => {
                *item = Item::bad(cause);
                self.is_spoiled = true;
            }
            _ => self.scope.push_junk(cause),
        }
    }

    fn open(&mut self, line: u64, kind: Kind) -> Result<(), ParseError> {
        let brackets = self.outer.iter().chain([&self.scope]);
        let depth = brackets.filter(|scope| scope.kind == Kind::Bracket).count();
        if (kind == Kind::Bracket && depth == MAX_DEPTH) || self.outer.len() > 2 * MAX_DEPTH {
            return Err(too_deep());
        }
        let inner = Scope { kind, line, ..Scope::default() };
        self.outer.push(mem::replace(&mut self.scope, inner));
        Ok(())
    }

    fn close(&mut self) {
        let word = self.scope.take_only_word();
        self.end_run(WHOLE_LINE);
        if self.scope.is_list {
            self.flush();
        }
        let mut inner = mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        match (word, inner.call.take(), inner.rows.first_mut()) {
            (Some(word), None, _) => return self.scope.push(word),
            (_, Some(cause), Some(first)) => first.fault = Some(cause),
            (_, Some(cause), None) if !inner.is_list => return self.scope.push_junk(cause),
            _ => {}
        }
        self.end_run(WHOLE_LINE);
        if let Some(first) = inner.rows.first_mut() {
            first.line = inner.line;
        }
        if inner.rows.len() == 1 {
            self.add_item(inner.rows.remove(0));
        } else if inner.is_list || !inner.rows.is_empty() {
            // Words before a board may change its meaning, so they make it a bad one.
            if self.scope.rows.iter().any(CellRow::is_prose) {
                inner.rows.splice(..0, self.scope.rows.drain(..));
            }
            self.scope.is_list = true;
            self.flush();
            self.pass_on(inner.rows);
        }
        self.scope.last = Last::Scope;
    }

    fn packed(&mut self, line: u64, text: &str) -> Result<(), ParseError> {
        // Among separate tiles, it is one that is far too large.
        if self.scope.pending.tiles > 1
            && !self.scope.pending.words.iter().any(|word| word.is_packed_row())
            && let Ok(tile) = text.parse()
        {
            self.scope.push(Word::only(Cell::Tile(tile)));
            return Ok(());
        }
        within_limit(text.len())?;
        self.end_run(WHOLE_LINE);
        self.add_item(CellRow::packed(line, text.bytes().map(Cell::packed)));
        self.scope.last = Last::Scope;
        Ok(())
    }

    /// Passes on the rows of one board.
    fn pass_on(&mut self, mut rows: Vec<CellRow>) {
        let call = self.outer.iter().chain([&self.scope]).find_map(|scope| scope.call.as_ref());
        if let (Some(cause), Some(first)) = (call, rows.first_mut()) {
            first.fault = Some(cause.clone());
        }
        self.grids.board(rows);
    }

    /// Passes on a label or a goal's name, after whatever came before it.
    fn mark(&mut self, line: u64, item: Item) {
        self.flush();
        self.scope.is_list = self.is_open();
        self.scope.last = Last::Scope;
        self.grids.mark(line, item);
    }

    /// Adds something that stood by itself: a row, or a flat board.
    fn add_item(&mut self, row: CellRow) {
        if self.scope.is_list {
            self.flush();
            self.pass_on(vec![row]);
        } else {
            let narrowest = if self.scope.rows.len() == 1 { 0 } else { WHOLE_LINE };
            self.add_row(row, narrowest);
        }
    }

    /// Adds a row, unless it and an earlier one, at least `narrowest` wide, are boards in a list.
    fn add_row(&mut self, row: CellRow, narrowest: usize) {
        let rows = &mut self.scope.rows;
        if row.width() >= narrowest && rows.iter().any(|other| other.is_board_beside(&row)) {
            self.scope.is_list = true;
            for row in mem::take(rows).into_iter().chain([row]) {
                self.pass_on(vec![row]);
            }
        } else if rows.len() < CLUTTER || row.tiles().next().is_some() {
            rows.push(row);
        }
    }

    fn end_run(&mut self, narrowest: usize) {
        // Inside brackets a last comma is only a habit, but a spreadsheet means an empty cell.
        if self.scope.kind == Kind::Line && self.scope.last == Last::Separator {
            self.scope.separate();
        }
        if !self.scope.pending.words.is_empty() {
            for row in mem::take(&mut self.scope.pending).into_rows(self.scope.line) {
                self.add_row(row, narrowest);
            }
        }
    }

    /// Passes on what the innermost scope holds. Only a line of its own can be a row of a grid.
    fn flush(&mut self) {
        self.end_run(WHOLE_LINE);
        let mut rows = mem::take(&mut self.scope.rows);
        if rows.len() == 1 && self.scope.kind == Kind::Line && !self.scope.is_list {
            self.grids.row(rows.remove(0));
        } else {
            self.pass_on(rows);
        }
    }
}
