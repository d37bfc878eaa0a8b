//! Labels such as `start =` and `Goal state:`, which say what the next board is for.
//!
//! Only known words make a label. An unknown one might mean "goal", so it is an error.

const GOAL: &str = "goal end target final finish solved desired destination dest";
const START: &str = "start starting initial init begin source src input current scramble scrambled";
/// These name a start, unless a word beside them says otherwise: `board`, but `goal_board`.
const BOARD: &str =
    "board boards puzzle puzzles state grid tiles case test example position configuration matrix";
/// These add nothing to a label's meaning, as a declaration's keywords do not.
const FILLERS: &str = "the my int let var val const auto static private public vector list";

/// The longest label, in bytes. It bounds how far the reader looks ahead.
const LONGEST: usize = 64;

/// What a labelled board is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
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
        .then(|| (name, after_stars(rest.trim_start_matches([':', '=']))))
}

/// What follows the bullet in `- goal:`. Before anything but a label, it would be the blank.
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(['-', '*'])?.strip_prefix(' ')?;
    split_bare(rest).map(|_| rest)
}

/// Skips the Markdown stars that may stand round a label: `**Goal:**`.
fn after_stars(text: &str) -> &str {
    text.strip_prefix("**").unwrap_or(text)
}

/// The role that a name gives, if its words agree on one.
pub(crate) fn role(name: &str) -> Option<Role> {
    let words = words(after_final_type(name).unwrap_or(name));
    let says = |list| words.split(' ').any(|word| is_in(list, word));
    let is_plain = |word: &str| word.len() <= 1 || is_in(BOARD, word) || is_in(FILLERS, word);
    match (says(START), says(GOAL)) {
        (true, true) => None,
        (false, true) => Some(Role::Goal),
        (true, false) => Some(Role::Start),
        // In `expected state`, the unknown word may well mean "goal".
        (false, false) => (says(BOARD) && words.split(' ').all(is_plain)).then_some(Role::Start),
    }
}

/// Whether a line says `positions`, as one above the place of each tile does.
pub(super) fn names_positions(line: &str) -> bool {
    let (code, _) = super::markup::split_comment(line);
    code.split([' ', '_', ':']).any(|word| word.eq_ignore_ascii_case("positions"))
}

/// The variable in `static final int[] puzzle`, where Java's `final` does not mean "goal".
fn after_final_type(name: &str) -> Option<&str> {
    const TYPES: &str = "int byte short long char var static";
    let (before, after) = name.split_once("final ")?;
    let (type_name, rest) = after.split_at(after.find([' ', '[', '<'])?);
    let variable = rest.rsplit('>').next().filter(|name| name.contains(char::is_alphabetic))?;
    let is_type = is_in(TYPES, type_name)
        || !rest.starts_with(' ')
        || (type_name.starts_with(char::is_uppercase) && !is_in(GOAL, type_name));
    (is_type && (before.is_empty() || before.ends_with(' '))).then_some(variable)
}

/// Whether a name has only words that a label knows: `final_state`, but not `final_score`.
#[cfg(feature = "records")]
pub(crate) fn is_exact(name: &str) -> bool {
    let lists = [GOAL, START, BOARD, FILLERS];
    let is_known = |word: &str| word.len() <= 1 || lists.iter().any(|list| is_in(list, word));
    words(name).split(' ').all(is_known)
}

/// A label with no sign after it, such as `Goal state`, and the text that follows.
pub(crate) fn split_bare(text: &str) -> Option<(Role, &str)> {
    let text = after_stars(text);
    let word_end = |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_');
    let (word, rest) = text.split_at(word_end(text).unwrap_or(text.len()));
    let has_role = |word: &str| is_in(START, word) || is_in(GOAL, word);
    let is_alone = is_in(BOARD, word) && rest.trim_matches([' ', '\t', ',', ';', '*']).is_empty();
    if !is_alone && !words(word).split(' ').any(has_role) {
        return None;
    }
    let after = rest.trim_start_matches(' ');
    let (noun, beyond) = after.split_at(word_end(after).unwrap_or(after.len()));
    let rest = if is_in(BOARD, noun) { beyond } else { rest };
    Some((role(word)?, after_stars(rest)))
}

/// Whether a name says "start" or "goal" in so many words, as `board` does not.
fn names_a_role(name: &str) -> bool {
    words(name).split(' ').any(|word| is_in("start starting initial goal target", word))
}

/// Whether a list of words with spaces between has this one, in any letter case.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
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

/// The line, without its mark if it is a heading such as `## Goal` or `# start`. The board below
/// such a heading is meant as what it names.
pub(crate) fn heading_as_label(line: &str) -> &str {
    let heading = line
        .trim_start()
        .strip_prefix(['#', '/'])
        .filter(|_| super::markup::split_comment(line).0.trim().is_empty());
    let heading = heading.map(|it| it.trim_start_matches(['#', '/', ' ']));
    let is_label = |heading: &&str| {
        split_bare(heading).is_some_and(|(_, rest)| rest.trim_matches([':', ' ']).is_empty())
            && names_a_role(heading)
    };
    heading.filter(is_label).unwrap_or(line)
}
