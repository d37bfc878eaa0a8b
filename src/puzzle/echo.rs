//! Input that is shown again stays text: it cannot move the cursor, or reorder a line.

use std::borrow::Cow;

/// Whether a terminal or an editor would act on a character rather than show it.
pub(crate) fn is_control(c: char) -> bool {
    let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}');
    // The line and paragraph separators, then the embeddings and overrides.
    c.is_control() || reorders || matches!(c, '\u{2028}'..='\u{202e}')
}

/// The text with its control characters escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// Input as a message may show it: in quotes, shortened, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let mut chars = text.chars();
    let shown: String = chars.by_ref().take(SHOWN).collect();
    let more = if chars.next().is_some() { "..." } else { "" };
    format!("{:?}", shown + more)
}
