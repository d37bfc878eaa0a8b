//! Input that is shown again stays text: it cannot move the cursor, or reorder a line.

pub use tilebase::printable;

/// Whether a terminal or an editor would act on a character rather than show it.
pub(super) fn is_control(c: char) -> bool {
    let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}');
    // The line and paragraph separators, then the embeddings and overrides.
    c.is_control() || reorders || matches!(c, '\u{2028}'..='\u{202e}')
}

/// The text made printable, with its middle left out if it is too long for a message.
pub(super) fn shortened(text: &str) -> String {
    const HALF: usize = 100;
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.nth(HALF), starts.nth_back(HALF)) {
        (Some(head), Some(tail)) => {
            format!("{}...{}", printable(&text[..head]), printable(&text[tail..]))
        }
        _ => printable(text).into_owned(),
    }
}
