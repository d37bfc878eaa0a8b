//! Characters into tokens. This stage knows how things are spelled, and nothing about boards.

use super::label::{self, Role};
use super::markup::{opens_comment, split_comment};
use super::names::goal_named;
use super::row::{Cell, Word, is_packable};
use crate::puzzle::NamedGoal;
use crate::puzzle::echo::quoted;

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// One cell, or up to three packed ones: its neighbours decide.
    Word(Word),
    /// Four or more cells with nothing between them.
    Packed(&'a str),
    /// Something that has no place in a board, and why.
    Junk(String),
    /// A comma, bar or tab. Two in a row have an empty cell between them.
    Separator,
    RowEnd,
    Open,
    /// The bracket of a call that might change the board inside it, and why that is refused.
    Call(String),
    Close,
    Quote(char),
    Label(Role),
    Name(NamedGoal),
    /// The rest of the line is a comment.
    Comment,
}

/// The tokens of a line, or of part of one.
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// Beside commas or bars, tabs only line things up.
    tabs_separate: bool,
    semicolons_separate: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        let (code, _) = split_comment(line);
        Self {
            rest: label::after_bullet(line).unwrap_or(line),
            tabs_separate: !code.contains([',', '|', ';']),
            semicolons_separate: is_semicolon_row(code),
        }
    }

    /// Takes a word, or the label that starts with it. `None` is for words that mean nothing.
    fn word(&mut self) -> Option<Token<'a>> {
        let text = self.rest;
        let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        self.rest = rest;
        // `e1` and `x` could be cells, but not before an equals sign.
        let is_assigned =
            word.starts_with(char::is_alphabetic) && rest.trim_start().starts_with('=');
        if let Some(word) = Word::new(word).filter(|_| !is_assigned) {
            return Some(Token::Word(word));
        }
        if word.matches('-').count() > 1 && word.split('-').all(|part| part.parse::<u32>().is_ok())
        {
            let cause = "- is the blank, not a separator: put spaces or commas between the tiles";
            return Some(Token::Junk(cause.into()));
        }
        if word.bytes().all(is_packable) && !is_assigned {
            return Some(Token::Packed(without_point(word)));
        }
        if let Some(goal) = goal_named(word.as_bytes()) {
            return Some(Token::Name(goal));
        }
        if let Some(rest) = after_array_type(text) {
            self.rest = rest;
            return None;
        }
        if let Some((name, rest)) = label::split(text) {
            self.rest = rest;
            if name == "dtype" {
                self.rest = rest.trim_start_matches(|c| !")],".contains(c));
                return None;
            }
            return Some(labelled(name));
        }
        if let Some((role, rest)) = label::split_bare(text) {
            self.rest = rest;
            return Some(Token::Label(role));
        }
        match rest.strip_prefix('(') {
            _ if word == "vec!" => None,
            Some(_) if is_constructor(word) => None,
            Some(inside) => {
                self.rest = inside;
                Some(Token::Call(format!("{} may change the board: take it away", quoted(word))))
            }
            None => Some(Token::Junk(format!("{} is not a tile", quoted(word)))),
        }
    }

    /// Takes a quote, or the label that it opens: `'goal':`.
    fn quote(&mut self, mark: char, after: &'a str) -> Token<'a> {
        if after.starts_with(char::is_alphabetic)
            && let Some((name, rest)) = label::split(after)
            && name.trim_end().ends_with(mark)
        {
            self.rest = rest;
            return labelled(name);
        }
        self.rest = after;
        Token::Quote(mark)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (token, length) = match self.rest.as_bytes() {
                [] => return None,
                text if opens_comment(text) => (Some(Token::Comment), self.rest.len()),
                [b'#', ..] => {
                    let cause = format!("{} is a spreadsheet's error", quoted(self.rest));
                    (Some(Token::Junk(cause)), self.rest.len())
                }
                [b',' | b'|', ..] => (Some(Token::Separator), 1),
                [b'\t', ..] if self.tabs_separate => (Some(Token::Separator), 1),
                [b';', ..] if self.semicolons_separate => (Some(Token::Separator), 1),
                [b' ' | b'\t' | b'`', ..] => (None, 1),
                [b'/' | b';', ..] => (Some(Token::RowEnd), 1),
                [b'\\', b'n', ..] => (Some(Token::RowEnd), 2),
                [b'[', b':', ..] => (Some(Token::Junk("a slice may change the board".into())), 2),
                [b'[' | b'(' | b'{', ..] => (Some(Token::Open), 1),
                // A full stop ends a sentence, or a fact in Prolog.
                [b']' | b')' | b'}', b'.', after @ ..] if is_line_end(after) => {
                    (Some(Token::Close), 2)
                }
                [b']' | b')' | b'}', ..] => (Some(Token::Close), 1),
                [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => (None, 3),
                &[mark @ (b'"' | b'\''), ..] => {
                    return Some(self.quote(mark.into(), &self.rest[1..]));
                }
                [b':' | b'=' | b'\\', ..] => {
                    let cause = format!("{} is not a tile", quoted(&self.rest[..1]));
                    (Some(Token::Junk(cause)), 1)
                }
                _ => (self.word(), 0),
            };
            self.rest = &self.rest[length..];
            if token.is_some() {
                return token;
            }
        }
    }
}

fn ends_word(c: char) -> bool {
    let separates = matches!(c, ' ' | '\t' | ',' | '|' | '/' | ';' | '\\');
    let encloses = matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`');
    separates || encloses || matches!(c, '#' | ':' | '=')
}

fn is_line_end(rest: &[u8]) -> bool {
    let rest = rest.trim_ascii_start();
    rest.is_empty() || opens_comment(rest)
}

/// Packed cells without the `.0` of a float, or a full stop, where that would be a second blank.
fn without_point(word: &str) -> &str {
    match word.split_once('.') {
        Some((cells, "")) if cells.contains(|c| !matches!(c, '1'..='9')) => cells,
        Some((cells, "0" | "00")) if cells.len() >= 4 => cells,
        _ => word,
    }
}

/// Whether a call to `name` only wraps its argument. Any other might change the board.
fn is_constructor(name: &str) -> bool {
    const KNOWN: &str = "array asarray matrix tensor list tuple str board puzzle state \
                         of aslist listof arrayof intarrayof";
    let name = name.rsplit('.').next().unwrap_or(name);
    let number_type = name.trim_end_matches(|c: char| c.is_ascii_digit());
    label::is_in(KNOWN, name) || label::is_in("int uint float", number_type)
}

/// What follows `new int[][]`, as Java and C# put it before the braces.
fn after_array_type(text: &str) -> Option<&str> {
    let sides = text.strip_prefix("new ")?.trim_start_matches(char::is_alphabetic);
    let rest = sides.trim_start_matches(['[', ',', ']', ' ']);
    (sides.trim_start().starts_with('[') && (rest.is_empty() || rest.starts_with('{')))
        .then_some(rest)
}

fn labelled(name: &str) -> Token<'static> {
    let shown = || quoted(name.trim_end_matches([' ', '"', '\'']));
    let unknown = || Token::Junk(format!("{} is no known label: use start or goal", shown()));
    label::role(name).map_or_else(unknown, Token::Label)
}

/// Whether semicolons stand between single cells, as spreadsheets in many countries put them.
/// `41;25;03` is three packed rows instead.
fn is_semicolon_row(line: &str) -> bool {
    if !line.contains(';') {
        return false;
    }
    let mut cells = line.split(';').map(|cell| cell.trim_matches([' ', '"']));
    let repeats = |(at, c): (usize, char)| c.is_ascii_digit() && line[..at].contains(c);
    cells.clone().all(|cell| cell.len() <= 2)
        && (cells.any(|cell| cell.len() == 1) || line.char_indices().any(repeats))
}

/// The cells that a line's words would make.
pub(super) fn cells(line: &str) -> impl Iterator<Item = Cell> {
    Tokens::new(line).flat_map(|token| match token {
        Token::Word(word) if word.is_packed_row() => word.unpacked().collect(),
        Token::Word(word) => vec![word.cell],
        Token::Packed(text) => text.bytes().map(Cell::packed).collect(),
        _ => Vec::new(),
    })
}
