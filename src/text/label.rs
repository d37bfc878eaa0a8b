//! Labels such as `start =` and `Goal state:`, which say what the next board is for.
//!
//! Only known words make a label. An unknown one might mean "goal", so it is an error.

const GOAL: &[&str] = &[
    "goal",
    "end",
    "target",
    "final",
    "finish",
    "solved",
    "desired",
    "destination",
    "dest",
];
const START: &[&str] = &[
    "start",
    "starting",
    "initial",
    "init",
    "begin",
    "source",
    "src",
    "input",
    "current",
    "scramble",
    "scrambled",
];
/// These name a start, unless a word beside them says otherwise: `board`, but `goal_board`.
const BOARD: &[&str] = &[
    "board",
    "boards",
    "puzzle",
    "puzzles",
    "state",
    "grid",
    "tiles",
    "case",
    "test",
    "example",
    "position",
    "configuration",
    "matrix",
];

/// The longest label, in bytes. It bounds how far the reader looks ahead.
const LONGEST: usize = 64;

/// What a labelled board is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Goal,
}

/// The name at the start of `text`, if a colon or an equals sign ends it, and the text after that.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    let is_sign = |byte: u8| matches!(byte, b':' | b'=');
    let (name, rest) = text.split_at(text.bytes().take(LONGEST).position(is_sign)?);
    let fits = |c: char| c.is_alphanumeric() || " \t_-.#*'\"[]<>".contains(c);
    // Enough for `Case 12` and `goal[3][3]`, and too few to hide a board.
    let digits = name.bytes().filter(u8::is_ascii_digit).count();
    (name.chars().all(fits) && digits <= 4 && !name.contains(" # "))
        .then(|| (name, after_sign(rest)))
}

/// Skips the sign, and the Markdown stars that may close round it: `**Goal:**`.
fn after_sign(rest: &str) -> &str {
    let rest = rest.trim_start_matches([':', '=']);
    rest.strip_prefix("**").unwrap_or(rest)
}

/// The role that a name gives, if its words agree on one.
pub(super) fn role(name: &str) -> Option<Role> {
    let words = words(name);
    let says = |list: &[&str]| words.split(' ').any(|word| list.contains(&word));
    match (says(START), says(GOAL)) {
        (true, true) => None,
        (false, true) => Some(Role::Goal),
        (true, false) => Some(Role::Start),
        // In `expected state`, the unknown word may well mean "goal".
        (false, false) => (says(BOARD) && words.split(' ').all(is_plain)).then_some(Role::Start),
    }
}

/// A label with no sign after it, such as `Goal state`, and the text that follows.
pub(super) fn split_bare(text: &str) -> Option<(Role, &str)> {
    let word_end = |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let (word, rest) = text.split_at(word_end(text).unwrap_or(text.len()));
    let known = words(word);
    let mut known = known.split(' ');
    if !known.any(|word| START.contains(&word) || GOAL.contains(&word)) {
        return None;
    }
    let after = rest.trim_start_matches(' ');
    let (noun, beyond) = after.split_at(word_end(after).unwrap_or(after.len()));
    let is_noun = BOARD.iter().any(|known| known.eq_ignore_ascii_case(noun));
    Some((role(word)?, if is_noun { beyond } else { rest }))
}

/// Whether a word adds nothing to a label's meaning, as a declaration's keywords do not.
fn is_plain(word: &str) -> bool {
    const FILLERS: &[&str] = &["the", "my", "int", "let", "var", "val", "const", "auto"];
    word.len() <= 1 || BOARD.contains(&word) || FILLERS.contains(&word)
}

/// The words of `goalState` or `GOAL_STATE`, in lower case with spaces between.
fn words(name: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if !c.is_alphabetic() || (c.is_uppercase() && previous.is_lowercase()) {
            words.push(' ');
        }
        if c.is_alphabetic() {
            words.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    words
}
