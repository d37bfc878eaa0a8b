//! The one reader of plain text: lines in, boards out.

use std::str::FromStr;

use super::label::{self, Role};
use super::layout::Layout;
use super::mould::Mould;
use super::nest::Nest;
use super::row::{Cell, WHOLE_LINE};
use super::token::{self, Token, Tokens};
use super::{clean, quoted};
use crate::{Board, NamedGoal, ParseError, Shape};

/// The most bytes in a line or, while a bracket is open, in one item.
const MAX_SPAN: usize = 1 << 20;

/// One thing that a [`BoardReader`] found in its text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// A board whose rows were shown.
    Board(Board),
    /// A board written as one list. Its shape is only the one nearest a square: the same
    /// [`Board::cells`] may be meant for another.
    Flat(Board),
    /// The name of a goal.
    Named(NamedGoal),
    /// A label such as `start =`, which names the next board.
    StartLabel,
    /// A label such as `goal:`, which names the next board as a goal.
    GoalLabel,
    /// Text in the place of a board that is not one. Reading goes on after it.
    Bad(ParseError),
}

/// Reads any number of boards from plain text, a line at a time, in constant memory.
///
/// Boards may be lines, grids or lists, with comments and labels among them. Each is reported
/// as soon as it is certain, with the line where it starts. For one board, use [`str::parse`].
///
/// ```
/// use tilebase::{BoardReader, Found};
///
/// let text = "4 1 2/5 0 3  # a line, then a grid\n1 2\n_ 3";
/// let mut boards = Vec::new();
/// let mut keep = |line, found| {
///     if let Found::Board(board) = found {
///         boards.push(format!("{line}: {board}"));
///     }
/// };
/// let mut reader = BoardReader::new(None);
/// for line in text.lines() {
///     reader.read_line(line.as_bytes(), &mut keep)?;
/// }
/// reader.finish(&mut keep);
/// assert_eq!(boards, ["1: 4 1 2/5 0 3", "2: 1 2/0 3"]);
/// # Ok::<(), tilebase::ParseError>(())
/// ```
#[derive(Debug)]
pub struct BoardReader {
    nest: Nest,
    /// The line being read, counted from 1.
    line: u64,
    place: Place,
    /// The bytes that count towards [`MAX_SPAN`].
    span: usize,
    /// The running number that the next board should have, once one has had 1.
    next_number: Option<u64>,
    /// The last line where `#` stood among tiles, until its board is reported.
    hash_line: Option<u64>,
    /// The last result of [`BoardReader::read_run`].
    run: Vec<Found>,
}

/// How far into a line the reader is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Start,
    Middle,
    Comment,
}

impl BoardReader {
    /// A reader at the start of a text.
    ///
    /// `size`, if known, helps to tell a row from a flat board. Boards of other shapes are still
    /// reported as they are.
    pub fn new(size: Option<Shape>) -> Self {
        Self {
            nest: Nest::new(Layout::new(size)),
            line: 1,
            place: Place::Start,
            span: 0,
            next_number: None,
            hash_line: None,
            run: Vec::new(),
        }
    }

    /// Reads a text that should hold exactly one board or goal's name, perhaps with a label.
    /// Anything else is [`Found::Bad`].
    ///
    /// # Errors
    /// As for [`BoardReader::read_line`].
    pub fn read_one(text: &str, size: Option<Shape>) -> Result<Found, ParseError> {
        if let Some(found) = clean::read(text.as_bytes(), size) {
            return Ok(found);
        }
        let mut only = None;
        let mut keep = |_, found| match (&only, found) {
            (Some(Found::Bad(_)), _) | (_, Found::StartLabel | Found::GoalLabel) => {}
            (None, found) | (_, found @ Found::Bad(_)) => only = Some(found),
            _ => only = Some(Found::Bad(ParseError::new("there is more than one board"))),
        };
        let mut reader = Self::new(size);
        for line in text.lines().flat_map(|line| line.split('\r')) {
            reader.read_line(line.as_bytes(), &mut keep)?;
        }
        reader.finish(&mut keep);
        Ok(only.unwrap_or_else(|| Found::Bad(ParseError::new("there is no board"))))
    }

    /// The label that a key or a column's name would be in plain text, and whether all its words
    /// are a label's: true of `final_state`, but not of `final_score`.
    #[doc(hidden)]
    pub fn read_label(name: &str) -> Option<(Found, bool)> {
        let label = match label::role(name)? {
            Role::Start => Found::StartLabel,
            Role::Goal => Found::GoalLabel,
        };
        Some((label, label::is_exact(name)))
    }

    /// Reads a line of UTF-8, without its line end, and reports what that makes certain.
    ///
    /// # Errors
    /// A limit is passed: 100 cells a board, brackets 16 deep, or 1 MiB a line (in a list, an
    /// item). The rest of the text cannot be trusted after that.
    #[inline]
    pub fn read_line(
        &mut self,
        line: &[u8],
        mut report: impl FnMut(u64, Found),
    ) -> Result<(), ParseError> {
        if self.is_idle()
            && let Some(found) = clean::read(line, self.nest.layout.size)
        {
            report(self.line, found);
            self.line += 1;
            return Ok(());
        }
        self.read_generally(line, true, &mut report)
    }

    /// A faster way through a large text, to try before each [`BoardReader::read_line`].
    ///
    /// Reads up to `most` lines from the start of `text`, with their line ends, for as long as
    /// each is plainly one valid board written just like the first. Returns the bytes used and
    /// the boards, all of one variant and shape. They are what `read_line` would have found.
    pub fn read_run(&mut self, text: &[u8], most: usize) -> (usize, &[Found]) {
        self.run.clear();
        let end = text.iter().take(clean::MAX_LINE).position(|&byte| byte == b'\n');
        let Some(end) = end.filter(|_| most > 0 && self.is_idle()) else {
            return (0, &[]);
        };
        let bare = text[..end].strip_suffix(b"\r").unwrap_or(&text[..end]);
        let (line, rest) = text.split_at(end + 1);
        self.run.extend(clean::read(bare, self.nest.layout.size));
        if rest.get(end) == Some(&b'\n')
            && let Some(mould) = self.run.first().and_then(|first| Mould::of(line, first))
        {
            mould.fill(rest, most, &mut self.run);
        }
        self.line += self.run.len() as u64;
        (self.run.len() * line.len(), &self.run)
    }

    /// Reads part of a line that is too long to hold, such as a list of a million boards.
    /// Cut it after a comma or a space, and give the last part to [`BoardReader::read_line`].
    ///
    /// # Errors
    /// As for [`BoardReader::read_line`].
    pub fn read_part(
        &mut self,
        part: &[u8],
        mut report: impl FnMut(u64, Found),
    ) -> Result<(), ParseError> {
        self.read_generally(part, false, &mut report)
    }

    /// Reports whatever was waiting for another line.
    pub fn finish(&mut self, mut report: impl FnMut(u64, Found)) {
        self.nest.abandon();
        self.nest.layout.finish();
        self.deliver(&mut report);
    }

    #[inline]
    fn is_idle(&self) -> bool {
        self.place == Place::Start
            && self.next_number.is_none()
            && !self.nest.is_open()
            && self.nest.layout.is_idle()
    }

    fn read_generally(
        &mut self,
        bytes: &[u8],
        ends_line: bool,
        report: &mut dyn FnMut(u64, Found),
    ) -> Result<(), ParseError> {
        let in_list = self.nest.is_open();
        let result = self.scan(&token::to_ascii(&String::from_utf8_lossy(bytes)), ends_line);
        let item_ended = (in_list || self.nest.is_open()) && !self.nest.layout.found.is_empty();
        self.span = if item_ended { 0 } else { self.span + bytes.len() };
        if self.span > MAX_SPAN {
            let what = if in_list { "item" } else { "line" };
            let cause = format!("the {what} is past the limit of 1 MiB");
            return Err(ParseError::new(cause));
        }
        self.deliver(report);
        if ends_line {
            self.line += 1;
            self.place = Place::Start;
            self.span = if self.nest.is_open() { self.span } else { 0 };
        }
        result
    }

    fn scan(&mut self, mut text: &str, ends_line: bool) -> Result<(), ParseError> {
        if self.place == Place::Start {
            if ends_line && token::is_rule(text) {
                return Ok(());
            }
            if ends_line && (token::is_fence(text) || is_empty(text)) && !self.nest.is_open() {
                self.nest.layout.end_grid();
                return Ok(());
            }
            self.nest.start_line(self.line, text, is_whole_board);
            if !self.nest.is_open() {
                text = self.after_running_number(text).unwrap_or(text);
            }
            self.place = Place::Middle;
        }
        if self.place == Place::Middle {
            for token in Tokens::new(text) {
                if token == Token::Comment {
                    self.place = Place::Comment;
                    self.hash_line = has_hash_as_cell(text).then_some(self.line).or(self.hash_line);
                }
                self.nest.push(self.line, token)?;
            }
        }
        if ends_line { self.nest.end_line() } else { Ok(()) }
    }

    /// The rest of a line that starts with a running number.
    fn after_running_number<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let text = text.trim_start();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u64 = text[..text.len() - rest.len()].parse().ok()?;
        let rest = rest.strip_prefix(['.', ')', ':']).unwrap_or(rest);
        let rest = rest.strip_prefix([' ', '\t', ',', ';'])?;
        let is_next = Some(number) == self.next_number;
        let could_be_tile =
            (self.nest.layout.size).is_some_and(|size| size.cells() == 10 || size.cols() == 10);
        if (number != 1 && !is_next) || could_be_tile {
            return None;
        }
        let cells = token::cells(rest).count();
        let is_numbered = if is_next {
            // With a cell left out, the number must not pass for that tile.
            matches!(cells, 8..=10 | 15..=17)
        } else {
            // A second 1 shows that the first is no tile, unless it is a typo in marked rows.
            matches!(cells, 9 | 16)
                && token::cells(rest).any(|cell| cell == Cell::Tile(1))
                && (!rest.contains('/') || rest.parse::<Board>().is_ok())
        };
        is_numbered.then(|| {
            self.next_number = Some(number);
            rest
        })
    }

    fn deliver(&mut self, report: &mut dyn FnMut(u64, Found)) {
        let mut latest_first = self.nest.layout.found.iter_mut().rev();
        if let Some(hash_line) = self.hash_line
            && let Some((_, found)) = latest_first.find(|(line, _)| *line <= hash_line)
            && !matches!(found, Found::StartLabel | Found::GoalLabel)
        {
            if let Found::Bad(error) = found {
                *error = ParseError::new(format!("{error} (# starts a comment, and is no blank)"));
            }
            self.hash_line = None;
        }
        for (line, found) in self.nest.layout.found.drain(..) {
            if let (Some(number), Found::Board(_) | Found::Flat(_) | Found::Bad(_)) =
                (&mut self.next_number, &found)
            {
                *number += 1;
            }
            report(line, found);
        }
    }
}

/// Whether a line is a valid board by itself, and could not be a row of one.
fn is_whole_board(line: &str) -> bool {
    match BoardReader::read_one(line, None) {
        Ok(Found::Flat(board)) => board.cells().len() >= WHOLE_LINE,
        found => matches!(found, Ok(Found::Board(_))),
    }
}

/// Whether a line's `#` has tiles beside it and no words after it, as a blank would.
fn has_hash_as_cell(line: &str) -> bool {
    let is_wordless = |(_, rest): (&str, &str)| !rest.contains(char::is_alphabetic);
    line.split_once('#').is_some_and(is_wordless) && line.contains(char::is_numeric)
}

/// Whether a line is empty, or an empty row of a spreadsheet.
fn is_empty(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;\"\x0c\x1a".contains(&byte))
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match BoardReader::read_one(text, None)? {
            Found::Board(board) => Ok(board),
            Found::Flat(board) if board.shape().rows() == board.shape().cols() => Ok(board),
            Found::Flat(board) => Err(ParseError::new(format!(
                "{} cells in one list could be {} or {}: put / between the rows",
                board.shape().cells(),
                board.shape(),
                board.shape().transposed()
            ))),
            Found::Bad(error) => Err(error),
            _ => Err(ParseError::new(format!(
                "{} names a goal of any size, not one board",
                quoted(text.trim())
            ))),
        }
    }
}
