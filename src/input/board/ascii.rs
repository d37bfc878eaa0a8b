//! Characters that stand for plain ones, as other keyboards, editors and terminals give them.

use std::borrow::Cow;

/// Replaces full-width, typographic and box-drawing characters with what they stand for, and drops
/// a terminal's colour codes.
pub(crate) fn to_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\x1b') {
        return text.into();
    }
    let plain = |c: char| match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '、' => ',',
        '。' | '·' => '.',
        '【' => '[',
        '】' => ']',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '−' | '–' | '—' => '-',
        '│' | '┃' | '║' | '┆' | '┊' => '|',
        '─'..='╿' => '+',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    };
    let (mut ascii, mut rest) = (String::new(), text.chars());
    while let Some(c) = rest.next() {
        match after_colour(rest.as_str()).filter(|_| c == '\x1b') {
            Some(after) => rest = after.chars(),
            None => ascii.push(plain(c)),
        }
    }
    ascii.into()
}

/// What follows `[1;31m`.
fn after_colour(text: &str) -> Option<&str> {
    let is_code = |c: char| c.is_ascii_digit() || c == ';';
    (text.strip_prefix('[')?.trim_start_matches(is_code)).strip_prefix('m')
}
