//! One JSON object into its keys and values, in one pass that copies nothing.
//!
//! Unlike a JSON library, it takes Python's `NaN` and `Infinity`, and a packed board with a
//! leading zero. It also keeps the members before a fault, so a broken record still has its id.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

use super::fields::as_text;
use super::values::Values;

/// Where a key and its value are, each as it was written. Those inside a value come before it.
pub(super) struct Member {
    key: Range<usize>,
    value: Range<usize>,
    /// How many more brackets may open, which is less inside another object.
    depth: usize,
}

/// What tells one list of keys from another.
pub(super) type Keys = Vec<(usize, Vec<u8>)>;

/// Takes where a key and its value start and end, and their depth.
type Keep<'k> = &'k mut dyn FnMut([&[u8]; 4], usize);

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
        let rest = Syntax { spans_lines }.object(
            &bytes[1..],
            depth - 1,
            |[key, colon, value, end], depth| {
                members.push(Member { key: span(key, colon), value: span(value, end), depth });
            },
        );
        let length = rest.map_or(0, |rest| bytes.len() - rest.len());
        (Self { bytes, length, spans_lines, members }, rest.map(drop))
    }

    pub(super) fn keys(&self) -> Keys {
        self.members.iter().map(|it| (it.depth, self.bytes[it.key.clone()].to_vec())).collect()
    }

    #[inline]
    pub(super) fn has_keys(&self, keys: &Keys) -> bool {
        let is_same = |(member, (depth, key)): (&Member, &(usize, Vec<u8>))| {
            // Keys are short, so a call to compare them would cost more.
            member.depth == *depth && self.bytes[member.key.clone()].iter().eq(key)
        };
        self.members.len() == keys.len() && self.members.iter().zip(keys).all(is_same)
    }

    /// The name of each member. One inside another is named after both, as `config.goal`.
    pub(super) fn names(&self) -> Vec<String> {
        let mut outer: Vec<(usize, String)> = Vec::new();
        let name = |member: &Member| {
            outer.retain(|(depth, _)| *depth > member.depth);
            let key = as_text(&content(&self.bytes[member.key.clone()])).into_owned();
            let name = outer.last().map_or(key.clone(), |(_, outer)| format!("{outer:.64}.{key}"));
            outer.push((member.depth, name.clone()));
            name
        };
        let mut names: Vec<String> = self.members.iter().rev().map(name).collect();
        names.reverse();
        names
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
        mut keep: impl FnMut([&[u8]; 4], usize),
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
            let end = match value {
                [b'{', inside @ ..] if depth > 0 => {
                    self.inner_object(inside, depth - 1, &mut keep)?
                }
                _ => self.value(value, depth)?,
            };
            keep([key, colon, value, end], depth);
            key = match self.after_space(end) {
                [b',', rest @ ..] => self.after_space(rest),
                [b'}', rest @ ..] => return Ok(rest),
                [] => return Err(CUT_SHORT),
                _ => return Err("a comma or a closing brace is missing"),
            };
        }
    }

    fn inner_object<'a>(self, rest: &'a [u8], depth: usize, keep: Keep) -> Rest<'a> {
        self.object(rest, depth, keep)
    }

    /// Reads on from an opening bracket.
    fn list(self, rest: &[u8], depth: usize) -> Rest<'_> {
        let mut rest = self.after_space(rest);
        if let [b']', rest @ ..] = rest {
            return Ok(rest);
        }
        loop {
            // Most items are tiles.
            let end = match rest {
                [b'0'..=b'9', b',', b' ', b'0'..=b'9', ..] => {
                    rest = &rest[3..];
                    continue;
                }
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
            [b'{', inside @ ..] => self.inner_object(inside, depth - 1, &mut |_, _| {}),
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
        self.members.get(column).map(|member| &self.bytes[member.value.clone()])
    }

    #[inline]
    fn answer(&self, column: Option<usize>) -> Option<Cow<'_, [u8]>> {
        let Some(at) = column else { return Some(b"null".into()) };
        Some(match self.json(at)? {
            b"null" => b"null".into(),
            json @ [b'[' | b'{', ..] => {
                last_message(json).map_or_else(|| self.text(at), |text| text.into_bytes().into())
            }
            _ => self.text(at),
        })
    }
}

/// The text of a chat's message, or of the last in a list of them.
fn last_message(json: &[u8]) -> Option<String> {
    memchr::memmem::find(json, b"\"content\"")?;
    let chat: Value = serde_json::from_slice(json).ok()?;
    Some(match chat.as_array().map_or(Some(&chat), |all| all.last())?.get("content")? {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            Vec::from_iter(parts.iter().filter_map(|part| part["text"].as_str())).join("\n")
        }
        other => other.to_string(),
    })
}

/// A string's content, nothing for null, and any other value's JSON.
#[inline]
pub(super) fn content(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        [b'"', plain @ .., b'"'] if !plain.contains(&b'\\') => plain.into(),
        // Half of a surrogate pair is valid JSON but no text, so it stays escaped.
        [b'"', escaped @ .., b'"'] => serde_json::from_str::<String>(&as_text(json))
            .map_or(escaped.into(), |text| text.into_bytes().into()),
        b"null" => Cow::default(),
        _ => json.into(),
    }
}
