//! Rows under a header, with commas, semicolons, tabs or Markdown's bars between the fields.
//!
//! The splitting is done here rather than by a CSV library, because it must stop at whatever has
//! arrived, and must notice the faults that libraries forgive: a quote that never closes, and
//! more fields than columns.

use std::borrow::Cow;
use std::mem;

use super::Extra;
use super::buffer::{Buffer, MAX_RECORD};
use super::fields::{Key, Values};
use super::names::{is_like_tiles, is_valid};
use super::source::Framed;

pub(super) struct Csv {
    header: String,
    delimiter: u8,
    columns: Vec<Option<Key>>,
    /// How far the scan of the next row has come.
    scanned: usize,
    state: State,
}

/// Where in a field a byte is.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Start,
    Plain,
    Quoted,
    /// After a quote inside quotes, which ends them unless another follows.
    Closed,
}

impl State {
    fn after(self, byte: u8, delimiter: u8) -> Self {
        match (self, byte) {
            (Self::Quoted, b'"') => Self::Closed,
            (Self::Quoted, _) | (Self::Start | Self::Closed, b'"') => Self::Quoted,
            _ if byte == delimiter => Self::Start,
            (Self::Start, b' ') => Self::Start,
            _ => Self::Plain,
        }
    }
}

impl Csv {
    /// The table that starts with this line, if it names a column of boards or of goals.
    pub(super) fn under(header: &str, extra: Extra) -> Option<Self> {
        let table = |delimiter| {
            let names = || split(header, delimiter).filter(|name| !name.is_empty());
            let key = |name: Cow<str>| Key::named(&name, extra);
            let columns: Vec<_> = split(header, delimiter).map(key).collect();
            let names_board = |key: &&Key| matches!(key, Key::Start | Key::Goal | Key::Other(_));
            let is_value = |name: Cow<str>| is_valid(&name) || !name.contains(char::is_alphabetic);
            let is_header = match columns.iter().flatten().filter(names_board).count() {
                _ if columns.contains(&Some(Key::Board)) => true,
                0 => false,
                // `Start` by itself and `goal,spiral` are labels.
                1 => names().count() > 1 && !names().skip(1).any(is_value),
                _ => !names().any(|name| is_valid(&name)),
            };
            is_header.then(|| Self {
                header: header.to_owned(),
                delimiter,
                columns,
                scanned: 0,
                state: State::Start,
            })
        };
        let tables = b"|\t;,".iter().copied().filter_map(table);
        tables.max_by_key(|table| table.columns.len())
    }

    /// Whether the header is only `board`, which plain text reads as well, grids included.
    pub(super) fn is_label(&self) -> bool {
        split(&self.header, self.delimiter).skip(1).all(|name| name.is_empty())
    }

    /// Whether the header could not be a title, as `Source,textbook` could.
    pub(super) fn is_certain(&self) -> bool {
        self.columns.contains(&Some(Key::Board)) || self.columns.contains(&Some(Key::Start))
    }

    /// Whether a line, as a row of this table, has a board in it.
    pub(super) fn is_borne_out_by(&self, row: &str) -> bool {
        let is_board = |field: Cow<str>| {
            // A label shows that the line is plain text.
            !field.contains([':', '=']) && (is_valid(&field) || is_like_tiles(&field))
        };
        self.values(row).is_some()
            && (split(row, self.delimiter).any(is_board) || is_board(row.into()))
    }

    pub(super) fn has_ids(&self) -> bool {
        self.columns.contains(&Some(Key::Id))
    }

    /// Finds the next row at the front of the buffer.
    pub(super) fn frame(&mut self, buffer: &Buffer) -> Result<Framed, String> {
        let bytes = buffer.rest();
        let mut has_ended = buffer.has_ended();
        for &byte in &bytes[self.scanned..] {
            if matches!(byte, b'\n' | b'\r') && self.state != State::Quoted {
                has_ended = true;
                break;
            }
            self.state = self.state.after(byte, self.delimiter);
            self.scanned += 1;
        }
        match self.state {
            _ if self.scanned > MAX_RECORD => Err("the row is past the limit of 1 MiB".into()),
            _ if !has_ended => Ok(Framed::NeedsMore),
            _ if bytes.is_empty() => Ok(Framed::End),
            State::Quoted => Err("a quote is never closed".into()),
            _ => {
                self.state = State::Start;
                let length = mem::take(&mut self.scanned);
                Ok(Framed::Record(bytes.len().min(length + 1)))
            }
        }
    }

    /// The fields of a row, or `None` if it is empty, a comment, a rule or the header again.
    pub(super) fn values<'a>(&self, row: &'a str) -> Option<Values<'a>> {
        let row = row.trim_end_matches(['\n', '\r']);
        let is_remark = ["# ", "//", "```"].iter().any(|mark| row.starts_with(mark))
            || (row.starts_with('#') && !row.as_bytes().contains(&self.delimiter));
        let is_rule = self.delimiter == b'|' && row.bytes().all(|byte| b"|-: ".contains(&byte));
        if is_remark || is_rule || row.trim_start_matches('\u{feff}') == self.header {
            return None;
        }
        let (mut values, mut filled) = (Values::default(), 0);
        let mut fields = split(row, self.delimiter);
        for (column, key) in self.columns.iter().enumerate() {
            let text = fields.next().unwrap_or_default();
            filled = if text.is_empty() { filled } else { column + 1 };
            if let Some(key) = key {
                values.set(*key, text);
            }
        }
        if fields.any(|text| !text.is_empty()) {
            let cause = "the row has more fields than the header: put quotes round a list";
            values.fault = Some(cause.into());
        }
        (filled > 0 || values.fault.is_some()).then_some(values)
    }
}

/// The fields of a row, without their quotes or the spaces round them.
fn split(row: &str, delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let (text, mut state) = (rest?, State::Start);
        let end = text.bytes().position(|byte| {
            state = state.after(byte, delimiter);
            state == State::Start && byte == delimiter
        });
        rest = end.map(|end| &text[end + 1..]);
        let field = text[..end.unwrap_or(text.len())].trim();
        Some(match field.strip_prefix('"').and_then(|f| f.strip_suffix('"')) {
            Some(inside) if inside.contains('"') => inside.replace("\"\"", "\"").into(),
            Some(inside) => inside.into(),
            None => field.into(),
        })
    })
}
