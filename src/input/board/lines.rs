//! The one reader of plain text: lines in, boards and labels out, in constant memory.

use super::ascii::to_ascii;
use super::brackets::Brackets;
use super::heading::Heading;
use super::row::{Cell, Layout, WHOLE_LINE};
use super::token::{self, Token, Tokens};
use super::written::{Item, Reading, Written};
use super::{label, markup, one_pass};
use crate::puzzle::{ParseError, Shape};

/// The most bytes in a line, a record, or one item of a list.
pub(crate) const MAX_RECORD: usize = 1 << 20;

/// Reads a text that should hold exactly one board or goal's name, perhaps with a label.
///
/// `size`, if known, helps to tell a row from a flat board. A board of another shape is still read.
pub(crate) fn read_one(text: &str, size: Option<Shape>) -> Reading {
    if let Some(written) = one_pass::read(text.as_bytes(), size) {
        return Ok(written);
    }
    let mut only: Option<Reading> = None;
    let mut keep = |_, item| match (&only, item) {
        (Some(Err(_)), _) | (_, Item::Label(_) | Item::UnknownLabel { .. }) => {}
        (None, Item::Value(reading)) | (_, Item::Value(reading @ Err(_))) => only = Some(reading),
        _ => only = Some(Err(ParseError::new("there is more than one board"))),
    };
    read_all(text, size, &mut keep)?;
    only.unwrap_or_else(|| Err(no_board()))
}

/// Reports each thing in a whole text. The error is a limit that is passed.
pub(crate) fn read_all(
    text: &str,
    size: Option<Shape>,
    report: &mut dyn FnMut(u64, Item),
) -> Result<(), ParseError> {
    let mut reader = LineReader::new(size);
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        if text.len() > MAX_RECORD {
            return Err(too_long("line"));
        }
        reader.read(line, text, true, report)?;
    }
    reader.finish(report);
    Ok(())
}

pub(crate) fn too_long(what: &str) -> ParseError {
    ParseError::new(format!("the {what} is past the limit of 1 MiB"))
}

pub(crate) fn no_board() -> ParseError {
    ParseError::new("there is no board")
}

/// Reads boards as lines, grids or lists, with comments and labels among them. Each is reported as
/// soon as it is certain, with the line where it starts.
#[derive(Debug, Default)]
pub(crate) struct LineReader {
    brackets: Brackets,
    place: Place,
    /// The bytes that count towards [`MAX_RECORD`].
    span: usize,
    /// The running number that the next board should have, once one has had 0 or 1.
    next_number: Option<u64>,
    /// A line whose 0 or 1 is a running number only if the next board has the next number. Its own
    /// board waits.
    two_way_line: Option<u64>,
    /// The last line where `#` stood among tiles, until its board is reported.
    hash_line: Option<u64>,
}

/// How far into a line the reader is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Start,
    Middle,
    Comment,
}

impl LineReader {
    pub(crate) fn new(size: Option<Shape>) -> Self {
        let mut reader = Self::default();
        reader.brackets.grids.size = size;
        reader
    }

    /// Whether the next line stands alone, so that an empty one means nothing, and [`one_pass`]
    /// may read it instead.
    #[cfg(feature = "records")]
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.place == Place::Start
            && self.next_number.is_none()
            && !self.brackets.is_open()
            && self.brackets.grids.is_idle()
    }

    /// Reads a line without its line end, and reports what that makes certain. One that is too
    /// long to hold comes in parts, cut after a comma or a space.
    ///
    /// The error is a limit that is passed. The rest of the text cannot be trusted after that.
    pub(crate) fn read(
        &mut self,
        line: u64,
        text: &str,
        ends_line: bool,
        report: &mut dyn FnMut(u64, Item),
    ) -> Result<(), ParseError> {
        let in_list = self.brackets.is_open();
        let result = self.scan(line, &to_ascii(text), ends_line);
        let has_items = !self.brackets.grids.items.is_empty();
        let item_ended = (in_list || self.brackets.is_open()) && has_items;
        self.span = if item_ended { 0 } else { self.span + text.len() };
        if self.span > MAX_RECORD {
            return Err(too_long(if in_list { "item" } else { "line" }));
        }
        self.deliver(report);
        if ends_line {
            self.place = Place::Start;
            self.span = if self.brackets.is_open() { self.span } else { 0 };
        }
        result
    }

    /// Reports whatever was waiting for another line.
    pub(crate) fn finish(&mut self, report: &mut dyn FnMut(u64, Item)) {
        self.brackets.abandon();
        self.brackets.grids.finish();
        self.refuse_two_way_line();
        self.deliver(report);
    }

    fn scan(&mut self, line: u64, mut text: &str, ends_line: bool) -> Result<(), ParseError> {
        if self.place == Place::Start {
            if ends_line && markup::is_rule(text) {
                return Ok(());
            }
            let is_gap = markup::is_fence(text) || markup::is_empty(text);
            if ends_line && is_gap && !self.brackets.is_open() {
                self.brackets.grids.end_grid();
                return Ok(());
            }
            self.brackets.grids.layout = Layout::of(text);
            self.brackets.start_line(line, text, is_whole_board);
            if !self.brackets.is_open() {
                text = self.after_prefix(line, text);
            }
            self.place = Place::Middle;
        }
        if self.place == Place::Middle {
            for token in Tokens::new(text) {
                if token == Token::Comment {
                    self.place = Place::Comment;
                    self.hash_line = has_hash_as_cell(text).then_some(line).or(self.hash_line);
                }
                self.brackets.push(line, token)?;
            }
        }
        if ends_line { self.brackets.end_line() } else { Ok(()) }
    }

    /// Deals with what may stand before a board on its line, and gives the rest.
    fn after_prefix<'a>(&mut self, line: u64, text: &'a str) -> &'a str {
        if let Some((shape, rest)) = split_size(text) {
            let heading = match rest.trim() {
                "" => Heading::Sides { rows: shape.rows(), cols: shape.cols() },
                _ => Heading::GameId(shape),
            };
            self.brackets.grids.announce(line, heading);
            return rest;
        }
        self.brackets.grids.lists_positions |= label::names_positions(text);
        if let Some(item) = unknown_label(text) {
            self.brackets.grids.mark(line, item);
        }
        after_bullet(text).or_else(|| self.after_running_number(line, text)).unwrap_or(text)
    }

    /// The rest of a line that starts with a running number.
    fn after_running_number<'a>(&mut self, line: u64, text: &'a str) -> Option<&'a str> {
        const CELLS: [usize; 3] = [9, 16, 25];
        let text = text.trim_start();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u64 = text[..text.len() - rest.len()].parse().ok()?;
        let gap = &rest[..rest.find(char::is_alphanumeric)?];
        let rest = rest.strip_prefix(['.', ')', ':']).unwrap_or(rest);
        let rest = rest.strip_prefix([' ', '\t', ',', ';'])?;
        if self.two_way_line.is_some()
            && Some(number) == self.next_number.map(|first| first + 1)
            && read_one(rest, None).is_ok()
        {
            self.two_way_line = None;
            return Some(rest);
        }
        self.refuse_two_way_line();
        let is_next = Some(number) == self.next_number;
        let could_be_tile = |size: Shape| {
            CELLS.iter().any(|cells| [size.cells(), size.cols()].contains(&(cells + 1)))
        };
        if (number > 1 && !is_next) || self.brackets.grids.size.is_some_and(could_be_tile) {
            return None;
        }
        let count = token::cells(rest).count();
        let is_numbered = if is_next {
            // With a cell left out, the number must not pass for that tile.
            CELLS.iter().any(|cells| cells.abs_diff(count) <= 1)
        } else {
            // A second 0 or 1 shows that the first is no tile, unless it is a typo in marked rows.
            CELLS.contains(&count)
                && token::cells(rest).any(|cell| cell == Cell::Tile(number as u32))
                && (!rest.contains('/') || read_one(rest, None).is_ok())
        };
        if !is_numbered {
            return None;
        }
        // The cells may come first, with a cost of 0 or 1 after them.
        let cells = markup::split_comment(text).0.trim_end_matches([' ', '\t', ',', ';']);
        let is_board = |cells| matches!(read_one(cells, None), Ok(Written::Flat(_)));
        let is_two_way = !is_next
            && text.matches(gap).count() > 1
            && cells.strip_suffix(&number.to_string()).is_some_and(is_board);
        self.two_way_line = is_two_way.then_some(line);
        self.next_number = Some(number);
        Some(rest)
    }

    fn refuse_two_way_line(&mut self) {
        if let Some(line) = self.two_way_line.take() {
            let cause = "the first number may be a running number, or the last a cost: take one away, \
                         or name the cells with a header and --field";
            let mut items = self.brackets.grids.items.iter_mut();
            items.find(|(at, _)| *at == line).into_iter().for_each(|it| it.1 = Item::bad(cause));
            self.next_number = None;
        }
    }

    fn deliver(&mut self, report: &mut dyn FnMut(u64, Item)) {
        if self.brackets.grids.items.last().map(|&(line, _)| line) == self.two_way_line {
            return;
        }
        self.refuse_two_way_line();
        let items = &mut self.brackets.grids.items;
        if let Some(hash_line) = self.hash_line
            && let Some((_, Item::Value(reading))) =
                items.iter_mut().rfind(|(line, _)| *line <= hash_line)
        {
            if let Err(error) = reading {
                *error = ParseError::new(format!("{error} (# starts a comment, and is no blank)"));
            }
            self.hash_line = None;
        }
        for (line, item) in items.drain(..) {
            if let Some(number) = &mut self.next_number
                && (item.is_board() || matches!(item, Item::Value(Err(_))))
            {
                *number += 1;
            }
            report(line, item);
        }
    }
}

/// Whether a line is a valid board by itself, and could not be a row of one.
fn is_whole_board(line: &str) -> bool {
    match read_one(line, None) {
        Ok(Written::Flat(board)) => board.cells().len() >= WHOLE_LINE,
        reading => matches!(reading, Ok(Written::Rows(_))),
    }
}

/// The size in `3x3:` or in a line such as `4x10`, and the text after it. Alone, `2x3` may be a row
/// and `12x3` a board, with `x` as the blank.
fn split_size(line: &str) -> Option<(Shape, &str)> {
    let line = line.trim();
    let (size, rest) = match line.split_once(':') {
        Some(parts) => parts,
        None if line.len() <= 5 && line.contains('0') => (line, ""),
        None => return None,
    };
    size.contains(['x', 'X']).then(|| size.parse().ok())?.map(|shape| (shape, rest))
}

/// What follows the bullet of a list. Before a board that has no other blank, it is the blank.
fn after_bullet(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(['-', '*'])?.strip_prefix(' ')?.trim_start();
    let is_board = !rest.starts_with(['-', '*', ',', ';', '|'])
        && (6..=Shape::MAX_CELLS).contains(&token::cells(rest).count())
        && token::cells(rest).any(|cell| cell == Cell::BLANK)
        && read_one(rest, None).is_ok();
    is_board.then_some(rest)
}

/// The line's label, if it is unknown and may stand before a board.
fn unknown_label(line: &str) -> Option<Item> {
    let (name, rest) = label::split(line.trim_start())?;
    let rest = rest.trim();
    if !name.contains(char::is_alphabetic) || markup::opens_comment(name.as_bytes()) {
        return None;
    }
    if rest.contains([':', '=']) || label::role(name).is_some() {
        return None;
    }
    let has_board = read_one(rest, None).is_ok();
    let digits = ('0'..='9').filter(|&digit| rest.contains(digit)).count();
    let may_have_board = rest.is_empty() || rest.contains(['[', '{']) || digits >= 7;
    (has_board || may_have_board).then_some(Item::UnknownLabel { has_board })
}

/// Whether a line's `#` has tiles beside it and no words after it, as a blank would.
fn has_hash_as_cell(line: &str) -> bool {
    let (_, comment) = markup::split_comment(line);
    comment.starts_with('#')
        && !comment.contains(char::is_alphabetic)
        && line.contains(char::is_numeric)
}
