//! The values beside a board. Each is written over one of an earlier batch, to spare an allocation.

use std::borrow::Cow;
use std::fmt::Write;

use serde::de::IgnoredAny;

use super::json_object::content;
use crate::input::board::ascii::to_ascii;
use crate::puzzle::ParseError;
use crate::puzzle::echo::{is_control, quoted};

/// The fields beside a board. `None` means that there is no such key or column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fields {
    /// The record's own name for itself.
    pub id: Option<Id>,
    /// Someone's answer, as it was written. It is `null` for a cell that has no value.
    pub moves: Option<String>,
    /// The name of the notation that the answer is in, or nothing.
    pub notation: Option<String>,
    /// The value in each of [`Options::kept`](super::Options::kept).
    pub kept: Vec<Option<Id>>,
    /// The record shows no board, and so its error says only that.
    pub lacks_board: bool,
    pub(super) estimate: Option<String>,
}

impl Fields {
    /// A heuristic's estimate of the distance, or why the field holds no number.
    pub fn estimate(&self) -> Option<Result<f64, ParseError>> {
        let text = self.estimate.as_deref()?;
        Some(to_ascii(text).trim().parse().map_err(|_| {
            let tip = if text.contains(',') { ": write it with no comma" } else { "" };
            ParseError::new(format!("the estimate {} is not a number{tip}", quoted(text)))
        }))
    }

    /// Sets the estimate. In `1,234` the comma could mark thousands, unless `is_decimal`.
    #[inline]
    pub(super) fn set_estimate(&mut self, text: Option<&[u8]>, is_decimal: bool) {
        refill(&mut self.estimate, text);
        if let Some(text) = &mut self.estimate
            && text.bytes().any(|byte| byte == b',')
            && let Some((whole, part)) = text.split_once(',')
            && (is_decimal || part.len() != 3)
            && let number = format!("{whole}.{part}")
            && number.parse::<f64>().is_ok()
        {
            *text = number;
        }
    }

    /// Whether it holds so little memory that it is worth keeping to be written over.
    #[inline]
    pub(super) fn is_small(&self) -> bool {
        let held = |text: &Option<String>| text.as_ref().map_or(0, String::capacity);
        let id = self.id.as_ref().map_or(0, |id| id.json.capacity());
        self.kept.is_empty()
            && id + held(&self.moves) + held(&self.notation) + held(&self.estimate) <= 1024
    }
}

#[inline(always)]
pub(super) fn refill(slot: &mut Option<String>, text: Option<&[u8]>) {
    match text {
        Some(text) => (*as_text(text)).clone_into(slot.get_or_insert_default()),
        None => *slot = None,
    }
}

/// Bytes as text. The lossy conversion alone is slow on valid ones.
#[inline]
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// A value that is passed through: a record's own name for itself, or a kept column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Id {
    /// Always UTF-8, which is checked when it is wanted and not by the one thread that reads.
    json: Vec<u8>,
    /// The content, unless it is the JSON without its quotes.
    text: Option<String>,
}

impl Id {
    /// One line of valid JSON with no raw control character. A number stays as it was written.
    pub fn json(&self) -> &str {
        str::from_utf8(&self.json).unwrap_or_default()
    }

    /// The content, with nothing escaped.
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_else(|| self.json().trim_matches('"'))
    }

    /// Whether it has more than plain ASCII.
    #[inline]
    pub(super) fn is_escaped(&self) -> bool {
        self.text.is_some()
    }

    /// The value that [`Id::json`] gave.
    pub fn from_json(json: &[u8]) -> Self {
        let mut id = Self::default();
        id.set(&content(json), Some(json));
        id
    }

    /// Makes it the id whose content is `text`, and which was written as `json` if at all.
    #[inline]
    pub(super) fn set(&mut self, text: &[u8], json: Option<&[u8]>) {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        let written = match json {
            Some([b'"', inside @ .., b'"']) if inside.len() == text.len() => json,
            Some([b'1'..=b'9', ..]) if text.iter().all(u8::is_ascii_digit) => json,
            _ => None,
        };
        if written.is_some() != json.is_some() || !text.iter().all(is_plain) {
            return self.set_escaped(text, json);
        }
        self.text = None;
        self.json.clear();
        match written {
            Some(json) => self.json.extend_from_slice(json),
            None => {
                self.json.push(b'"');
                self.json.extend_from_slice(text);
                self.json.push(b'"');
            }
        }
    }

    fn set_escaped(&mut self, text: &[u8], json: Option<&[u8]>) {
        let text = as_text(text).into_owned();
        // Python's `NaN` is read, but is not JSON.
        let json =
            json.map(as_text).filter(|json| serde_json::from_str::<IgnoredAny>(json).is_ok());
        let json = json.unwrap_or_else(|| serde_json::Value::from(&*text).to_string().into());
        let mut safe = String::new();
        for c in json.chars() {
            match c {
                // Valid JSON has these only between tokens, and the other controls only in strings.
                '\n' | '\r' | '\t' => {}
                _ if is_control(c) => _ = write!(safe, "\\u{:04x}", u32::from(c)),
                _ => safe.push(c),
            }
        }
        (self.json, self.text) = (safe.into_bytes(), Some(text));
    }
}
