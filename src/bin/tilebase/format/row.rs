//! One result as a line of JSON or a row of CSV.

use std::time::Duration;

use tilebase::records::Id;
use tilebase::support::printable;
use tilebase::{Board, Metric, Move, Notation};

use super::board::write_board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Csv,
}

/// A row that is being written. In CSV, the fields must come in the order of the header.
pub struct Row<'a> {
    out: &'a mut String,
    syntax: Syntax,
    is_empty: bool,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn new(syntax: Syntax, out: &'a mut String) -> Self {
        if syntax == Syntax::Json {
            out.push('{');
        }
        Self { out, syntax, is_empty: true }
    }

    /// Starts a field, and gives the text to append its value to.
    #[inline(always)]
    pub fn field(&mut self, name: &str) -> &mut String {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(',');
        }
        if self.syntax == Syntax::Json {
            self.out.push('"');
            self.out.push_str(name);
            self.out.push_str("\":");
        }
        self.out
    }

    #[inline]
    pub fn null(&mut self, name: &str) {
        let null = if self.syntax == Syntax::Json { "null" } else { "" };
        self.field(name).push_str(null);
    }

    /// A field that does not apply: CSV has its column all the same, and JSON leaves it out.
    #[inline]
    pub fn skip(&mut self) {
        if self.syntax == Syntax::Csv {
            self.field("");
        }
    }

    #[inline]
    pub fn flag(&mut self, name: &str, flag: bool) {
        self.field(name).push_str(if flag { "true" } else { "false" });
    }

    #[inline]
    pub fn number(&mut self, name: &str, number: Option<impl itoa::Integer + TryInto<u8>>) {
        match number {
            Some(number) => write_number(number, self.field(name)),
            None => self.null(name),
        }
    }

    #[inline]
    pub fn board(&mut self, name: &str, board: &Board) {
        let syntax = self.syntax;
        write_board(syntax, board, self.field(name));
    }

    /// Text of our own making, which needs no escapes.
    #[inline]
    pub fn word(&mut self, name: &str, write: impl FnOnce(&mut String)) {
        let syntax = self.syntax;
        write_word(syntax, self.field(name), write);
    }

    /// A list. In CSV its items are separated by spaces.
    #[inline]
    pub fn list<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(T, &mut String),
    ) {
        let is_json = self.syntax == Syntax::Json;
        let (out, between) = (self.field(name), if is_json { ',' } else { ' ' });
        if is_json {
            out.push('[');
        }
        for (at, item) in items.into_iter().enumerate() {
            if at > 0 {
                out.push(between);
            }
            write(item, out);
        }
        if is_json {
            out.push(']');
        }
    }

    /// The moves that may be made first on `board`.
    #[inline]
    pub fn hints<'m>(
        &mut self,
        board: &Board,
        hints: impl Iterator<Item = &'m [Move]>,
        notation: Notation,
    ) {
        let syntax = self.syntax;
        self.list("hints", hints, |hint, out| {
            write_word(syntax, out, |out| notation.write(Metric::Multi, board, hint, out));
        });
    }

    /// The rules in `words`, if there are any.
    #[inline]
    pub fn rules(&mut self, words: &str) {
        if !words.is_empty() {
            self.text("rules", words);
        }
    }

    /// A number that need not be whole.
    pub fn fraction(&mut self, name: &str, number: Option<f64>) {
        match number {
            Some(number) => tilebase::put!(self.field(name), "{number}"),
            None => self.null(name),
        }
    }

    pub fn seconds(&mut self, time: Option<Duration>) {
        self.fraction("seconds", time.map(|time| time.as_micros() as f64 / 1e6));
    }

    /// Text that may echo the input.
    pub fn text(&mut self, name: &str, text: &str) {
        let (syntax, needs, out) = (self.syntax, needs_of(text), self.field(name));
        let is_plain = needs & NEEDS_ESCAPE == 0;
        match syntax {
            Syntax::Json if is_plain => out.extend(["\"", text, "\""]),
            Syntax::Json => out.push_str(&serde_json::Value::from(printable(text)).to_string()),
            Syntax::Csv if is_plain => write_cell(text, needs, out),
            Syntax::Csv => write_cell(&printable(text), needs, out),
        }
    }

    #[inline]
    pub fn word_or_null(&mut self, name: &str, word: Option<&str>) {
        match word {
            Some(word) => self.word(name, |out| out.push_str(word)),
            None => self.null(name),
        }
    }

    /// A value of the input, as it was. In CSV it keeps its line ends, but no other control character.
    pub fn value(&mut self, name: &str, value: Option<&Id>) {
        match (self.syntax, value) {
            (_, None) => self.null(name),
            (Syntax::Json, Some(value)) => self.field(name).push_str(value.json()),
            (Syntax::Csv, Some(value)) if !value.text().contains('\n') => {
                self.text(name, value.text())
            }
            (Syntax::Csv, Some(value)) => {
                let line = |line: &str| match line.strip_suffix('\r') {
                    Some(line) => printable(line).into_owned() + "\r",
                    None => printable(line).into_owned(),
                };
                let text = Vec::from_iter(value.text().split('\n').map(line)).join("\n");
                write_cell(&text, NEEDS_QUOTES | NEEDS_ESCAPE, self.field(name));
            }
        }
    }

    #[inline]
    pub fn end(self) {
        self.close().push('\n');
    }

    /// Ends an object that is inside another.
    #[inline]
    pub fn close(self) -> &'a mut String {
        if self.syntax == Syntax::Json {
            self.out.push('}');
        }
        self.out
    }
}

const NEEDS_ESCAPE: u8 = 1;
const NEEDS_QUOTES: u8 = 2;

/// Those two flags, for any byte of the text. A spreadsheet may split a cell at a semicolon too.
#[inline]
fn needs_of(text: &str) -> u8 {
    const NEEDS: [u8; 256] = {
        let (mut needs, mut byte) = ([0; 256], 0);
        while byte < 256 {
            needs[byte] = match byte as u8 {
                b'"' | b'\n' => NEEDS_ESCAPE | NEEDS_QUOTES,
                b',' | b';' => NEEDS_QUOTES,
                b'\\' | ..b' ' | 0x7f.. => NEEDS_ESCAPE,
                _ => 0,
            };
            byte += 1;
        }
        needs
    };
    text.bytes().fold(0, |needs, byte| needs | NEEDS[usize::from(byte)])
}

/// A cell of CSV. A spreadsheet may run one that starts like a formula.
#[inline]
fn write_cell(text: &str, needs: u8, out: &mut String) {
    let needs_quotes = needs & NEEDS_QUOTES != 0 || text.trim_ascii().len() < text.len();
    out.extend(needs_quotes.then_some('"'));
    if !text.starts_with(|c: char| c.is_ascii_alphanumeric()) && is_formula(text) {
        out.push('\'');
    }
    match needs & NEEDS_ESCAPE != 0 {
        true => out.push_str(&text.replace('"', "\"\"")),
        false => out.push_str(text),
    }
    out.extend(needs_quotes.then_some('"'));
}

/// The name of a column of the input, ready to be a cell of a header or to stand in a key's quotes.
pub fn column_name(syntax: Syntax, name: &str) -> String {
    let mut written = String::new();
    Row { out: &mut written, syntax, is_empty: true }.text("", name);
    match syntax {
        Syntax::Json => written["\"\":\"".len()..written.len() - 1].to_owned(),
        Syntax::Csv => written,
    }
}

/// Most numbers here have two digits, and those take no call.
#[inline]
pub fn write_number(number: impl itoa::Integer + TryInto<u8>, out: &mut String) {
    let digit = |value: u8| char::from(b'0' + value % 10);
    match number.try_into() {
        Ok(small @ 10..100) => {
            out.push(digit(small / 10));
            out.push(digit(small));
        }
        Ok(small @ 0..10) => out.push(digit(small)),
        _ => out.push_str(itoa::Buffer::new().format(number)),
    }
}

/// Whether a spreadsheet might run a cell. It passes over what cannot be seen, and takes full-width
/// signs for plain ones.
fn is_formula(text: &str) -> bool {
    let is_unseen = |c: char| {
        c.is_whitespace()
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
    };
    let is_number = text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '﹦', '﹢', '﹣', '﹫'];
    !is_number && text.trim_start_matches(is_unseen).starts_with(signs)
}

#[inline]
fn write_word(syntax: Syntax, out: &mut String, write: impl FnOnce(&mut String)) {
    match syntax {
        Syntax::Csv => write(out),
        Syntax::Json => {
            out.push('"');
            write(out);
            out.push('"');
        }
    }
}
