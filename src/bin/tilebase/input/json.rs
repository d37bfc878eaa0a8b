//! JSON objects: alone, a line each, or in a list.
//!
//! A scan finds where each item ends, and `serde_json` parses that item alone. So a list of any
//! length takes constant memory, and a broken item does not take the rest with it.

use std::borrow::Cow;
use std::{fmt, mem};

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Extra;
use super::buffer::{Buffer, MAX_RECORD};
use super::echo::shortened;
use super::fields::{Id, Key, Values};
use super::source::Framed;

const MAX_DEPTH: usize = 16;

/// How far to look for the first key.
const LOOKAHEAD: usize = 4096;

/// Whether the input goes on as `{"key":` or `[{"key":`, or `None` if it is too early to say.
pub(super) fn starts_here(buffer: &Buffer) -> Option<bool> {
    let rest = &buffer.rest()[..buffer.rest().len().min(LOOKAHEAD)];
    let is_all = buffer.has_ended() || rest.len() == LOOKAHEAD;
    // An empty line ends a grid, which must not wait for what follows.
    let mut bytes = rest.iter().skip_while(|byte| b" \t".contains(byte)).peekable();
    if bytes.peek().is_some_and(|first| !b"[{".contains(first)) {
        return Some(false);
    }
    bytes.next_if_eq(&&b'[');
    let mut starts_with_key = || {
        let mut next = || bytes.find(|byte| !byte.is_ascii_whitespace());
        Some(
            *next()? == b'{'
                && *next()? == b'"'
                && *bytes.find(|byte| b"\"\n\r".contains(byte))? == b'"'
                && *bytes.find(|byte| !byte.is_ascii_whitespace())? == b':',
        )
    };
    starts_with_key().or(is_all.then_some(false))
}

#[derive(Default)]
pub(super) struct Json {
    /// The line where the list around the items opened.
    list: Option<u64>,
    /// The last item stood on a line of its own, so the next is expected to.
    is_lines: bool,
    scan: Scan,
}

/// How far the scan of one item has come.
#[derive(Default)]
struct Scan {
    length: usize,
    braces: usize,
    brackets: usize,
    in_string: bool,
    escaped: bool,
    /// The last byte that was not white space.
    last: u8,
    is_multiline: bool,
}

impl Json {
    /// Finds the next item at the front of the buffer.
    pub(super) fn frame(&mut self, buffer: &mut Buffer) -> Result<Framed, String> {
        while self.scan.length == 0 {
            match buffer.rest().first() {
                None if buffer.has_ended() => {
                    let unclosed = |line| Framed::Fault(line, "the list is never closed");
                    return Ok(self.list.take().map_or(Framed::End, unclosed));
                }
                None => return Ok(Framed::NeedsMore),
                Some(b' ' | b'\t' | b'\n' | b'\r' | b',') => {}
                Some(b']') if self.list.is_some() => self.list = None,
                Some(b'[') if self.list.is_none() => match starts_here(buffer) {
                    None => return Ok(Framed::NeedsMore),
                    Some(true) => self.list = Some(buffer.line()),
                    Some(false) => break,
                },
                Some(_) => break,
            }
            buffer.advance(1);
        }
        if !self.scan_item(buffer.rest())? && !buffer.has_ended() {
            return Ok(Framed::NeedsMore);
        }
        let scan = mem::take(&mut self.scan);
        self.is_lines = self.list.is_none() && !scan.is_multiline;
        Ok(Framed::Record(scan.length))
    }

    /// Goes on scanning the item at the front of `bytes`, and says whether it has ended.
    fn scan_item(&mut self, bytes: &[u8]) -> Result<bool, String> {
        let (scan, in_list) = (&mut self.scan, self.list.is_some());
        let is_remark = matches!(bytes[0], b'#' | b'/' | b'`');
        while let Some(&byte) = bytes.get(scan.length) {
            let depth = scan.braces + scan.brackets;
            match byte {
                b'\n' | b'\r' if scan.in_string || depth == 0 => return Ok(true),
                b'\n' | b'\r' if !in_list && !scan.is_multiline => {
                    // A line that was cut short must not swallow the next.
                    if self.is_lines && !b",:[{".contains(&scan.last) {
                        return Ok(true);
                    }
                    let mut after = bytes[scan.length..].iter().take(3);
                    match after.find(|byte| !b"\r\n".contains(byte)) {
                        None if bytes.len() < scan.length + 3 => return Ok(false),
                        Some(b'{') => return Ok(true),
                        _ => scan.is_multiline = true,
                    }
                }
                _ if is_remark => {}
                _ if scan.escaped => scan.escaped = false,
                b'\\' if scan.in_string => scan.escaped = true,
                b'"' => scan.in_string = !scan.in_string,
                _ if scan.in_string => {}
                b',' | b']' if in_list && depth == 0 => return Ok(true),
                b'{' | b'[' if depth + usize::from(in_list) == MAX_DEPTH => {
                    return Err(format!("brackets are nested past the limit of {MAX_DEPTH}"));
                }
                b'{' => scan.braces += 1,
                b'[' => scan.brackets += 1,
                b'}' => scan.braces = scan.braces.saturating_sub(1),
                b']' => scan.brackets = scan.brackets.saturating_sub(1),
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                scan.last = byte;
            }
            scan.length += 1;
            if scan.length > MAX_RECORD {
                return Err("the record is past the limit of 1 MiB".into());
            }
            if byte == b'}' && bytes[0] == b'{' && scan.braces == 0 && !scan.in_string {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The fields of one item, or `None` for a comment or a code fence. What is not an object may
/// still be a board.
pub(super) fn values(item: &str, extra: Extra) -> Option<Values<'_>> {
    let item = item.trim_start_matches('\u{feff}');
    if item.is_empty() || ["#", "//", "```"].iter().any(|mark| item.starts_with(mark)) {
        return None;
    }
    let mut values = Values::default();
    if !item.starts_with('{') {
        values.set(Key::Board, item.into());
        return Some(values);
    }
    let mut parser = serde_json::Deserializer::from_str(item);
    let parsed = parser.deserialize_map(Object(&mut values, extra));
    if let Err(error) = parsed.and_then(|()| parser.end()) {
        // Its position counts from the start of the item, and would mislead.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        values.fault = Some(format!("the JSON is not valid: {}", shortened(cause)));
    }
    Some(values)
}

/// Keeps the known fields of an object as they go by, so a broken one may still have its id.
struct Object<'a, 'v>(&'v mut Values<'a>, Extra);

impl<'a> Visitor<'a> for Object<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        let Self(values, extra) = self;
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            match Key::named(&content(name.get()), extra) {
                Some(Key::Id) => values.id = Some(Id::of_json(value.get(), &content(value.get()))),
                Some(key) => values.set(key, content(value.get())),
                None => {}
            }
        }
        Ok(())
    }
}

/// A string's content, nothing for null, and any other value's JSON on one line.
fn content(raw: &str) -> Cow<'_, str> {
    match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        // Half of a surrogate pair is valid JSON but no text, so it stays escaped.
        Some(escaped) => serde_json::from_str(raw).map_or(escaped.into(), Cow::Owned),
        None if raw == "null" => "".into(),
        None if raw.contains(['\n', '\r', '\t']) => raw.replace(['\n', '\r', '\t'], "").into(),
        None => raw.into(),
    }
}
