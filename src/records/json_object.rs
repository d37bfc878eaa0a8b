//! One JSON object into its keys and values, in one pass that copies nothing.
//!
//! Unlike a JSON library, it takes Python's `NaN` and `Infinity`, and a packed board with a
//! leading zero. It also keeps the members before a fault, so a broken record still has its id.

use std::borrow::Cow;
use std::ops::Range;

use super::columns::Values;
use super::fields::as_text;

/// Where a key and its value are, each as it was written.
pub(super) type Member = [Range<usize>; 2];

pub(super) struct Object<'a> {
    bytes: &'a [u8],
    /// How far it has been read: its length, if it is valid.
    pub(super) at: usize,
    /// Line ends may stand between its tokens.
    spans_lines: bool,
    pub(super) members: Vec<Member>,
}

type Parsed = Result<(), &'static str>;

impl<'a> Object<'a> {
    /// Reads the object at the front of `bytes`, into the memory of `members`.
    #[inline]
    pub(super) fn parse(
        bytes: &'a [u8],
        spans_lines: bool,
        max_depth: usize,
        mut members: Vec<Member>,
    ) -> (Self, Parsed) {
        members.clear();
        let mut object = Self { bytes, at: 0, spans_lines, members };
        let parsed = object.container(0, max_depth);
        (object, parsed)
    }

    pub(super) fn keys(&self) -> impl ExactSizeIterator<Item = Cow<'a, [u8]>> {
        self.members.iter().map(|[key, _]| content(&self.bytes[key.clone()]))
    }

    /// Reads an object or a list, from its opening bracket.
    fn container(&mut self, depth: usize, max_depth: usize) -> Parsed {
        let close = if self.bytes[self.at] == b'{' { b'}' } else { b']' };
        self.at += 1;
        if self.peek()? == close {
            self.at += 1;
            return Ok(());
        }
        loop {
            let mut key = 0..0;
            if close == b'}' {
                if self.peek()? != b'"' {
                    return Err("a key must be in double quotes");
                }
                key.start = self.at;
                self.string()?;
                key.end = self.at;
                if self.take()? != b':' {
                    return Err("a colon must follow a key");
                }
            }
            let first = self.peek()?;
            let start = self.at;
            match first {
                b'"' => self.string()?,
                b'{' | b'[' if depth + 1 >= max_depth => {
                    return Err("brackets are nested too deep");
                }
                b'{' | b'[' => self.container(depth + 1, max_depth)?,
                _ => self.word()?,
            }
            if depth == 0 {
                self.members.push([key, start..self.at]);
            }
            match self.take()? {
                b',' => {}
                byte if byte == close => return Ok(()),
                _ => return Err("a comma or a closing bracket must follow a value"),
            }
        }
    }

    #[inline]
    fn string(&mut self) -> Parsed {
        let mut at = self.at + 1;
        loop {
            let stops = |byte: &u8| matches!(byte, b'"' | b'\\' | 0..b' ');
            at += self.bytes[at..].iter().position(stops).ok_or("a string is never closed")?;
            at += match self.bytes[at..] {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' | b'u', ..] => 2,
                [b'\\', ..] => return Err("a string has an unknown escape"),
                _ => return Err("a string has a control character"),
            };
        }
        self.at = at + 1;
        Ok(())
    }

    /// Reads a number, or a word such as `null`.
    #[inline]
    fn word(&mut self) -> Parsed {
        let rest = &self.bytes[self.at..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let word = &rest[..digits + rest[digits..].iter().take_while(is_inside).count()];
        self.at += word.len();
        match word {
            [] => Err("a value is missing"),
            _ if word.len() == digits => Ok(()),
            b"true" | b"false" | b"null" => Ok(()),
            _ if as_text(word).parse::<f64>().is_ok() => Ok(()),
            _ => Err("a word must be in double quotes"),
        }
    }

    /// Skips white space, and gives the byte after it.
    #[inline]
    fn peek(&mut self) -> Result<u8, &'static str> {
        loop {
            match *self.bytes.get(self.at).ok_or("the record is cut short")? {
                b' ' | b'\t' => self.at += 1,
                b'\n' | b'\r' if self.spans_lines => self.at += 1,
                byte => return Ok(byte),
            }
        }
    }

    #[inline]
    fn take(&mut self) -> Result<u8, &'static str> {
        self.peek().inspect(|_| self.at += 1)
    }
}

impl Values for Object<'_> {
    #[inline]
    fn text(&self, column: usize) -> Cow<'_, [u8]> {
        match self.json(column).unwrap_or_default() {
            json if self.spans_lines && !json.starts_with(b"\"") && json != b"null" => {
                json.iter().copied().filter(|byte| !b"\n\r\t".contains(byte)).collect()
            }
            json => content(json),
        }
    }

    #[inline]
    fn json(&self, column: usize) -> Option<&[u8]> {
        self.members.get(column).map(|[_, value]| &self.bytes[value.clone()])
    }
}

/// A string's content, nothing for null, and any other value's JSON.
#[inline]
fn content(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        [b'"', plain @ .., b'"'] if !plain.iter().any(|&byte| byte == b'\\') => plain.into(),
        // Half of a surrogate pair is valid JSON but no text, so it stays escaped.
        [b'"', escaped @ .., b'"'] => serde_json::from_str::<String>(&as_text(json))
            .map_or(escaped.into(), |text| text.into_bytes().into()),
        b"null" => Cow::default(),
        _ => json.into(),
    }
}
