//! The values beside a board. Each is written over one of an earlier batch, to spare an allocation.

use std::borrow::Cow;
use std::fmt::Write;

use serde::de::IgnoredAny;

use crate::ParseError;
use crate::text::echo::{is_control, quoted};

/// The fields beside a board. `None` means that there is no such key or column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fields {
    /// The record's own name for itself.
    pub id: Option<Id>,
    /// Someone's answer, as it was written.
    pub moves: Option<String>,
    /// The name of the notation that the answer is in, or nothing.
    pub notation: Option<String>,
    #[doc(hidden)]
    pub estimate: Option<String>,
}

impl Fields {
    /// A heuristic's estimate of the distance, or why the field holds no number.
    pub fn estimate(&self) -> Option<Result<f64, ParseError>> {
        let text = self.estimate.as_deref()?;
        Some(text.trim().parse().map_err(|_| {
            let tip = if text.contains(',') { ": write it with no comma" } else { "" };
            ParseError::new(format!("the estimate {} is not a number{tip}", quoted(text)))
        }))
    }

    /// Sets the estimate. In `1,234` the comma could mark thousands, unless `is_decimal`.
    pub(super) fn set_estimate(&mut self, text: Option<&[u8]>, is_decimal: bool) {
        refill(&mut self.estimate, text);
        if let Some(text) = &mut self.estimate
            && let Some((whole, part)) = text.split_once(',')
            && (is_decimal || part.len() != 3)
            && let number = format!("{whole}.{part}")
            && number.parse::<f64>().is_ok()
        {
            *text = number;
        }
    }

    /// Whether it holds so little memory that it is worth keeping to be written over.
    pub(super) fn is_small(&self) -> bool {
        let texts = [&self.moves, &self.notation, &self.estimate].into_iter().flatten();
        let id = self.id.iter().map(|id| &id.json);
        texts.chain(id).map(String::capacity).sum::<usize>() <= 1024
    }
}

#[inline]
pub(super) fn refill(slot: &mut Option<String>, text: Option<&[u8]>) {
    match text {
        Some(text) => {
            let slot = slot.get_or_insert_default();
            slot.clear();
            slot.push_str(&as_text(text));
        }
        None => *slot = None,
    }
}

/// Bytes as text. The lossy conversion alone is slow on valid ones.
#[inline]
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// A record's own name for itself, to be passed through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Id {
    json: String,
    /// The content, unless it is the JSON without its quotes.
    text: Option<String>,
}

impl Id {
    /// One line of valid JSON with no raw control character. A number stays as it was written.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The content, with nothing escaped.
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_else(|| self.json.trim_matches('"'))
    }

    /// Makes it the id whose content is `text`, and which was written as `json` if at all.
    #[inline]
    pub(super) fn set(&mut self, text: &[u8], json: Option<&[u8]>) {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        let quote = match json {
            None => "\"",
            Some([b'"', inside @ .., b'"']) if inside.len() == text.len() => "\"",
            Some([b'1'..=b'9', ..]) if text.iter().all(u8::is_ascii_digit) => "",
            _ => return self.set_escaped(text, json),
        };
        if !text.iter().all(is_plain) {
            return self.set_escaped(text, json);
        }
        self.text = None;
        self.json.clear();
        self.json.push_str(quote);
        self.json.extend(text.iter().map(|&byte| char::from(byte & 127)));
        self.json.push_str(quote);
    }

    fn set_escaped(&mut self, text: &[u8], json: Option<&[u8]>) {
        let text = as_text(text).into_owned();
        // Python's `NaN` is read, but is not JSON.
        let json =
            json.map(as_text).filter(|json| serde_json::from_str::<IgnoredAny>(json).is_ok());
        let json = json.unwrap_or_else(|| serde_json::Value::from(&*text).to_string().into());
        self.json.clear();
        for c in json.chars() {
            match c {
                // Valid JSON has these only between tokens, and the other controls only in strings.
                '\n' | '\r' | '\t' => {}
                _ if is_control(c) => _ = write!(self.json, "\\u{:04x}", u32::from(c)),
                _ => self.json.push(c),
            }
        }
        self.text = Some(text);
    }
}
