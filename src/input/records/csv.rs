//! Rows under a header, with commas, semicolons, tabs or Markdown's bars between the fields.
//!
//! The splitting is done here rather than by a CSV library, because it must stop at whatever has
//! arrived, and must notice the faults that libraries forgive: a quote that never closes or that
//! swallows rows, and more fields than columns.

use std::borrow::Cow;
use std::mem;
use std::ops::Range;

use super::buffer::Buffer;
use super::collector::{Collector, Pause};
use super::columns::Columns;
use super::fields::as_text;
use super::goals::Goals;
use super::names::{digits, goal_line, is_like_tiles, is_meant_as_board, is_valid};
use super::options::Options;
use super::values::Values;
use crate::input::board::lines::{MAX_RECORD, too_long};
use crate::input::board::markup::{is_fence, opens_comment};
use crate::input::board::written::Reading;

const DELIMITERS: [u8; 4] = *b"|\t;,";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Csv {
    pub(super) header: Vec<u8>,
    dialect: Dialect,
    pub(super) columns: Columns,
    /// Where the fields of the last row were, kept for its memory.
    spans: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    /// In Markdown a quote is only a character.
    has_quoting: bool,
    /// The header has spaces round its names, so spaces round a value are no part of it.
    is_padded: bool,
}

/// A row, split into its fields.
struct CsvRow<'a> {
    /// Without its line end.
    bytes: &'a [u8],
    spans: Vec<Range<usize>>,
    dialect: Dialect,
    spans_lines: bool,
    /// A quote is still open at its end.
    is_open: bool,
}

impl Csv {
    /// The table that starts with this line, if it names a column of boards or of goals.
    pub(super) fn under(header: &[u8], options: &Options) -> Option<Box<Self>> {
        if options.columns.is_empty() && !header.iter().any(u8::is_ascii_alphabetic) {
            return None;
        }
        let table =
            |delimiter| {
                let is_markdown = delimiter == b'|' && header.trim_ascii_start().starts_with(b"|");
                let is_padded =
                    header.windows(2).any(|pair| pair.contains(&delimiter) && pair.contains(&b' '));
                let dialect = Dialect {
                    delimiter,
                    has_quoting: !is_markdown,
                    is_padded: is_padded || is_markdown,
                };
                let row = dialect.split(header, Vec::new());
                let is_remark = opens_comment(header) && !is_like_an_id(&row.text(0));
                let columns = Columns::new(row.texts().collect(), false, options);
                (columns.is_header() && !is_remark && row.bytes.len() == header.len())
                    .then(|| Self { header: header.to_vec(), dialect, columns, spans: row.spans })
            };
        let tables = DELIMITERS.into_iter().filter_map(table);
        tables.max_by_key(|table| table.columns.count()).map(Box::new)
    }

    /// Whether a line, as a row of this table, has a board in it.
    pub(super) fn has_row(&self, line: &[u8]) -> bool {
        // A label shows that the line is plain text.
        let is_cell = |field: &str| !field.contains([':', '=']) && is_board(field);
        let row = self.dialect.split(line, Vec::new());
        !self.is_skipped(&row)
            && (row.texts().any(|field| is_cell(&field)) || is_cell(&as_text(line)))
    }

    /// Reads the row at the front of the buffer.
    #[inline]
    pub(super) fn read_row(
        &mut self,
        buffer: &mut Buffer,
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) -> Pause {
        let (bytes, line) = (buffer.rest(), buffer.line());
        let mut row = self.dialect.split(bytes, mem::take(&mut self.spans));
        match row.bytes.len() {
            length if length > MAX_RECORD => {
                self.columns.read(
                    line,
                    &row,
                    Some(&too_long("row").to_string()),
                    goals,
                    options,
                    out,
                );
                buffer.skip_record(self.dialect.has_quoting);
                return Pause::Ready;
            }
            length if length == bytes.len() && !buffer.has_ended() => return Pause::NeedsMore,
            _ if bytes.is_empty() => return Pause::Finished,
            _ => {}
        }
        let mut fault = None;
        // A quote in a comment opens nothing.
        let is_comment = || opens_comment(bytes) && !self.is_data(&row);
        if row.is_open || (row.spans_lines && (is_comment() || self.has_swallowed_rows(&row))) {
            let is_open = row.is_open;
            let first_line = row.bytes.split(is_line_end).next().unwrap_or_default();
            row = self.dialect.split(first_line, row.spans);
            fault = Some(if is_open {
                "a quote is never closed"
            } else {
                "a quote opens in this row, and closes only in a later one"
            });
        } else if (self.columns.count()..row.spans.len()).any(|at| !row.text(at).is_empty()) {
            fault = Some("the row has more fields than the header: put quotes round a list");
        }
        if self.is_skipped(&row) {
            goals.read_comment(
                line,
                &as_text(row.bytes).replace(&*as_text(&self.header), ""),
                options,
            );
            self.dialect.has_quoting &= !(self.is_rule(&row) && row.bytes.contains(&b'-'));
        } else if let Some(goal) = self.goal_in(&row, options) {
            goals.push_goal(line, goal, out);
        } else {
            self.columns.read(line, &row, fault, goals, options, out);
        }
        let CsvRow { bytes, spans, spans_lines, .. } = row;
        self.spans = spans;
        match spans_lines {
            true => buffer.advance(bytes.len()),
            false => buffer.take_line(bytes.len(), true),
        }
        Pause::Ready
    }

    /// Whether a row is empty, a comment, a rule, a code fence or the header again.
    #[inline]
    fn is_skipped(&self, row: &CsvRow) -> bool {
        let bytes = row.bytes;
        (0..row.spans.len()).all(|at| row.text(at).is_empty())
            || (opens_comment(bytes) && !self.is_data(row))
            || self.is_rule(row)
            || (bytes.starts_with(b"`") && is_fence(&as_text(bytes)))
            || bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes) == self.header
    }

    #[inline]
    fn is_rule(&self, row: &CsvRow) -> bool {
        self.dialect.delimiter == b'|' && row.bytes.iter().all(|byte| b"|-: ".contains(byte))
    }

    /// Whether a row that starts like a comment has an id such as `# 1` there, and a board.
    fn is_data(&self, row: &CsvRow) -> bool {
        let is_id = is_like_an_id(&row.text(0));
        !self.columns.may_hold_board().starts_with(&[0])
            && self.boards_in(row).any(|text| (is_id && !text.is_empty()) || is_board(&text))
    }

    /// Whether a row on several lines is rather several rows, joined by stray quotes.
    fn has_swallowed_rows(&self, row: &CsvRow) -> bool {
        let mut fields = row.texts().filter(|text| text.contains(['\n', '\r']));
        // A row of a grid may pass for a 2x2, but for no larger board.
        let is_whole = |line: &str| digits(line) > 4 && is_valid(line);
        if fields.all(|grid| is_valid(&grid) && !grid.split(['\n', '\r']).any(is_whole)) {
            return false;
        }
        let closes_early = |span: &Range<usize>| {
            let field = row.bytes[span.clone()].trim_ascii();
            field.iter().any(is_line_end) && !field.ends_with(b"\"")
        };
        let has_board = |line: &[u8], has_quoting| {
            let row = Dialect { has_quoting, ..self.dialect }.split(line, Vec::new());
            (2..=self.columns.count()).contains(&row.spans.len())
                && (self.columns.has_cell_columns() || self.boards_in(&row).any(|it| is_board(&it)))
        };
        let is_row = |line: &&[u8]| has_board(line, true) || has_board(line, false);
        row.spans.iter().any(closes_early)
            || row.bytes.split(is_line_end).filter(is_row).count() > 1
    }

    /// The goal on a line such as `goal: spiral`, which is no row.
    #[inline]
    fn goal_in(&self, row: &CsvRow, options: &Options) -> Option<Reading> {
        let first = &row.bytes[row.spans[0].clone()];
        if !first.iter().any(|byte| matches!(byte, b':' | b'=')) {
            return None;
        }
        let is_board = |text: String| !text.contains([':', '=']) && is_valid(&text);
        let line = as_text(row.bytes);
        let line = line.trim_end_matches(char::from(self.dialect.delimiter)).trim_matches('"');
        (!self.boards_in(row).any(is_board)).then(|| goal_line(line, options))?
    }

    /// The fields of a row that may hold its board.
    fn boards_in(&self, row: &CsvRow) -> impl Iterator<Item = String> {
        self.columns.may_hold_board().into_iter().map(|at| as_text(&row.text(at)).into_owned())
    }
}

impl Dialect {
    /// The row at the front of `bytes`, in the memory of `spans`.
    #[inline]
    fn split(self, bytes: &[u8], mut spans: Vec<Range<usize>>) -> CsvRow<'_> {
        let (mut at, mut spans_lines, mut is_open) = (0, false, false);
        let ends_field = |byte: &u8| *byte == self.delimiter || is_line_end(byte);
        spans.clear();
        loop {
            let start = at;
            while bytes.get(at) == Some(&b' ') {
                at += 1;
            }
            // A doubled quote closes the quotes and opens them again.
            while self.has_quoting && bytes.get(at) == Some(&b'"') {
                let length = bytes[at + 1..].iter().position(|byte| {
                    spans_lines |= is_line_end(byte);
                    *byte == b'"'
                });
                is_open = length.is_none();
                at = length.map_or(bytes.len(), |length| at + length + 2);
            }
            at += bytes[at..].iter().position(ends_field).unwrap_or(bytes.len() - at);
            spans.push(start..at);
            if bytes.get(at) != Some(&self.delimiter) || at > MAX_RECORD {
                return CsvRow { bytes: &bytes[..at], spans, dialect: self, spans_lines, is_open };
            }
            at += 1;
        }
    }
}

impl CsvRow<'_> {
    fn texts(&self) -> impl Iterator<Item = String> {
        (0..self.spans.len()).map(|at| as_text(&self.text(at)).into_owned())
    }
}

impl Values for CsvRow<'_> {
    /// A field without its quotes or the spaces round them.
    #[inline(always)]
    fn text(&self, column: usize) -> Cow<'_, [u8]> {
        let span = self.spans.get(column).cloned().unwrap_or_default();
        match self.bytes[span].trim_ascii() {
            [b'"', inside @ .., b'"'] => unescaped(inside),
            field => field.into(),
        }
    }

    #[inline(always)]
    fn untrimmed(&self, column: usize) -> Cow<'_, [u8]> {
        let field = &self.bytes[self.spans.get(column).cloned().unwrap_or_default()];
        if self.dialect.is_padded || field.trim_ascii_start().starts_with(b"\"") {
            self.text(column)
        } else {
            field.into()
        }
    }

    #[inline]
    fn answer(&self, column: Option<usize>) -> Option<Cow<'_, [u8]>> {
        column.map(|at| if at < self.spans.len() { self.text(at) } else { b"null".into() })
    }

    fn has_decimal_commas(&self) -> bool {
        self.dialect.delimiter != b','
    }
}

fn unescaped(quoted: &[u8]) -> Cow<'_, [u8]> {
    match quoted.contains(&b'"') {
        true => as_text(quoted).replace("\"\"", "\"").into_bytes().into(),
        false => quoted.into(),
    }
}

/// Whether text is a board, rightly written or not.
fn is_board(text: &str) -> bool {
    is_valid(text) || is_like_tiles(text)
}

#[inline]
fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a field that starts like a comment is one word or a number: `#`, `#id` or `# 1`.
fn is_like_an_id(field: &[u8]) -> bool {
    !field.contains(&b' ') || !field.iter().any(u8::is_ascii_alphabetic)
}

/// The fields of a line that are not empty, split by whichever delimiter gives the most.
pub(super) fn names_in(line: &str) -> Vec<String> {
    let names = |delimiter| {
        let row = Dialect { delimiter, has_quoting: true, is_padded: true }
            .split(line.as_bytes(), Vec::new());
        row.texts().filter(|name| !name.is_empty()).collect()
    };
    let delimiters = DELIMITERS.into_iter().filter(|byte| line.as_bytes().contains(byte));
    delimiters.map(names).max_by_key(Vec::len).unwrap_or_else(|| vec![line.trim().into()])
}

/// The line of this `length` at the front of the buffer, with the next ones if they close a quote
/// that it leaves open, as in a header. `None` if that cannot be told yet.
pub(super) fn quoted_lines<'a>(buffer: &'a Buffer, length: usize) -> Option<&'a [u8]> {
    /// A line may end in two bytes, and so be two pieces.
    const MAX_PIECES: usize = 32;
    let bytes = &buffer.rest()[..buffer.rest().len().min(MAX_RECORD)];
    let is_all = buffer.has_ended() || bytes.len() == MAX_RECORD;
    let (mut end, mut quotes) = (0, 0);
    for line in bytes.split(is_line_end).take(MAX_PIECES) {
        end += line.len();
        quotes += line.iter().filter(|&&byte| byte == b'"').count();
        match quotes % 2 {
            _ if end == bytes.len() && !is_all => return None,
            0 => return Some(&bytes[..end]),
            _ if is_meant_as_board(&as_text(line)) => break,
            _ => end += 1,
        }
    }
    Some(&bytes[..length])
}
