//! One JSON object into its keys and values, in one pass that copies nothing.
//!
//! Unlike a JSON library, it takes Python's `NaN` and `Infinity`, and a packed board with a
//! leading zero. It also keeps the members before a fault, so a broken record still has its id.

use std::borrow::Cow;
use std::ops::Range;

use super::fields::as_text;
use super::values::Values;

/// Where a key and its value are, each as it was written.
pub(super) type Member = [Range<usize>; 2];

pub(super) struct Object<'a> {
    bytes: &'a [u8],
    /// How many of the bytes it takes. None, if it is not valid.
    pub(super) length: usize,
    /// Line ends may stand between its tokens.
    spans_lines: bool,
    pub(super) members: Vec<Member>,
}

/// The bytes after what was read, or the fault in it.
type Rest<'a> = Result<&'a [u8], &'static str>;

const CUT_SHORT: &str = "the record is cut short";

impl<'a> Object<'a> {
    /// Reads the object at the front of `bytes`, with up to `depth` brackets open at once, into the
    /// memory of `members`.
    #[inline]
    pub(super) fn parse(
        bytes: &'a [u8],
        spans_lines: bool,
        depth: usize,
        mut members: Vec<Member>,
    ) -> (Self, Result<(), &'static str>) {
        members.clear();
        let span = |from: &[u8], to: &[u8]| bytes.len() - from.len()..bytes.len() - to.len();
        let rest =
            Syntax { spans_lines }.object(&bytes[1..], depth - 1, |[key, colon, value, end]| {
                members.push([span(key, colon), span(value, end)]);
            });
        let length = rest.map_or(0, |rest| bytes.len() - rest.len());
        (Self { bytes, length, spans_lines, members }, rest.map(drop))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Cow<'a, [u8]>> {
        self.members.iter().map(|[key, _]| content(&self.bytes[key.clone()]))
    }

    #[inline]
    pub(super) fn has_keys(&self, names: &[String]) -> bool {
        let is_same = |([key, _], name): (&Member, &String)| {
            // Keys are short, and seldom escaped.
            self.bytes[key.start + 1..key.end - 1].iter().eq(name.as_bytes())
                || content(&self.bytes[key.clone()]) == name.as_bytes()
        };
        self.members.len() == names.len() && self.members.iter().zip(names).all(is_same)
    }
}

#[derive(Clone, Copy)]
struct Syntax {
    spans_lines: bool,
}

impl Syntax {
    /// Reads on from an opening brace, and tells where each key and value starts and ends.
    #[inline]
    fn object<'a>(
        self,
        rest: &'a [u8],
        depth: usize,
        mut keep: impl FnMut([&[u8]; 4]),
    ) -> Rest<'a> {
        let mut key = self.after_space(rest);
        if let [b'}', rest @ ..] = key {
            return Ok(rest);
        }
        loop {
            let colon = match key {
                [b'"', inside @ ..] => string(inside)?,
                [] => return Err(CUT_SHORT),
                _ => return Err("a key must be in double quotes"),
            };
            let value = self.after_space(colon).strip_prefix(b":").ok_or("a colon is missing")?;
            let value = self.after_space(value);
            let end = self.value(value, depth)?;
            keep([key, colon, value, end]);
            key = match self.after_space(end) {
                [b',', rest @ ..] => self.after_space(rest),
                [b'}', rest @ ..] => return Ok(rest),
                [] => return Err(CUT_SHORT),
                _ => return Err("a comma or a closing brace is missing"),
            };
        }
    }

    fn inner_object(self, rest: &[u8], depth: usize) -> Rest<'_> {
        self.object(rest, depth, |_| {})
    }

    /// Reads on from an opening bracket.
    fn list(self, rest: &[u8], depth: usize) -> Rest<'_> {
        let mut rest = self.after_space(rest);
        if let [b']', rest @ ..] = rest {
            return Ok(rest);
        }
        loop {
            let end = match rest {
                // Most items are tiles.
                [b'0'..=b'9', b',' | b']', ..] => &rest[1..],
                _ => self.after_space(self.value(rest, depth)?),
            };
            rest = match end {
                [b',', rest @ ..] => self.after_space(rest),
                [b']', rest @ ..] => return Ok(rest),
                [] => return Err(CUT_SHORT),
                _ => return Err("a comma or a closing bracket is missing"),
            };
        }
    }

    #[inline(always)]
    fn value(self, rest: &[u8], depth: usize) -> Rest<'_> {
        match rest {
            [b'"', inside @ ..] => string(inside),
            [b'{' | b'[', ..] if depth == 0 => Err("brackets are nested too deep"),
            [b'{', inside @ ..] => self.inner_object(inside, depth - 1),
            [b'[', inside @ ..] => self.list(inside, depth - 1),
            [] => Err(CUT_SHORT),
            _ => word(rest),
        }
    }

    #[inline(always)]
    fn after_space(self, mut rest: &[u8]) -> &[u8] {
        while let [byte @ ..=b' ', after @ ..] = rest
            && (*byte == b' '
                || *byte == b'\t'
                || (self.spans_lines && matches!(byte, b'\n' | b'\r')))
        {
            rest = after;
        }
        rest
    }
}

/// Reads on from an opening quote.
#[inline]
fn string(mut rest: &[u8]) -> Rest<'_> {
    loop {
        let stops = |byte: &u8| matches!(byte, b'"' | b'\\' | 0..b' ');
        let plain = rest.iter().position(stops).ok_or("a string is never closed")?;
        rest = match &rest[plain..] {
            [b'"', after @ ..] => return Ok(after),
            [b'\\', mark, after @ ..] if b"\"\\/bfnrtu".contains(mark) => after,
            [b'\\', ..] => return Err("a string has an unknown escape"),
            _ => return Err("a string has a control character"),
        };
    }
}

/// Reads a number, or a word such as `null`.
#[inline]
fn word(rest: &[u8]) -> Rest<'_> {
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
    let (word, after) = rest.split_at(digits + rest[digits..].iter().take_while(is_inside).count());
    match word {
        [] => Err("a value is missing"),
        _ if word.len() == digits => Ok(after),
        b"true" | b"false" | b"null" => Ok(after),
        _ if as_text(word).parse::<f64>().is_ok() => Ok(after),
        _ => Err("a word must be in double quotes"),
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
        [b'"', plain @ .., b'"'] if !plain.contains(&b'\\') => plain.into(),
        // Half of a surrogate pair is valid JSON but no text, so it stays escaped.
        [b'"', escaped @ .., b'"'] => serde_json::from_str::<String>(&as_text(json))
            .map_or(escaped.into(), |text| text.into_bytes().into()),
        b"null" => Cow::default(),
        _ => json.into(),
    }
}
