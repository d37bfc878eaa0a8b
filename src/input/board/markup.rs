//! Text that stands round boards and is never part of one: comments, rules and code fences.

/// Whether a comment starts at the first of these bytes. It runs to the end of the line.
#[inline]
pub(crate) fn opens_comment(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..]) && !is_spreadsheet_error(text)
}

/// Whether the text starts as `#N/A`, `#VALUE!` and `#NAME?` do, which stand for a lost value.
fn is_spreadsheet_error(text: &[u8]) -> bool {
    let is_in_name = |byte: &&u8| byte.is_ascii_uppercase() || b"/0".contains(byte);
    let (name, rest) = text[1..].split_at(text[1..].iter().take(12).take_while(is_in_name).count());
    text[0] == b'#' && (name == b"N/A" || (name.len() >= 3 && matches!(rest, [b'!' | b'?', ..])))
}

/// A line before its comment, and the comment with its mark.
pub(crate) fn split_comment(line: &str) -> (&str, &str) {
    let start = (0..line.len()).find(|&at| opens_comment(&line.as_bytes()[at..]));
    line.split_at(start.unwrap_or(line.len()))
}

/// Whether a line opens or closes a Markdown code block.
pub(crate) fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|name| name.bytes().filter(u8::is_ascii_digit).count() <= 1)
}

/// Whether a line is only part of a box: `+---+---+`, or `|   |   |`.
pub(crate) fn is_rule(line: &str) -> bool {
    let drawn = line.bytes().all(|byte| b"-=+|:_~* \t".contains(&byte));
    drawn && line.bytes().filter(u8::is_ascii_graphic).count() >= 3
}

/// Whether a line is empty, or an empty row of a spreadsheet.
pub(crate) fn is_empty(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;\"\x0c\x1a".contains(&byte))
}
