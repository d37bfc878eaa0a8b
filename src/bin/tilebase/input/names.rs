//! What the name of a key, a column or a title says, in the words that label plain text.
//!
//! `end` may name a goal or a time, and `test` a board or a number. So the less sure a name is,
//! the more its value must look the part.

use tilebase::{BoardReader, Found, NamedGoal};

/// A name for a board or a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub(super) is_goal: bool,
    pub(super) trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trust {
    /// `goal` or `goal_state`, which mean nothing else.
    Sure,
    /// Only words of labels, as in `final_state`.
    Known,
    /// Other words too, as in `final_score`.
    Loose,
}

impl Name {
    pub(super) fn of(name: &str) -> Option<Self> {
        let name = name.trim_matches([' ', '\t', '*', '`', '"', '\'', ':', '-']);
        let fits = |c: char| c.is_alphanumeric() || " _-.()".contains(c);
        if name.split(' ').count() > 3 || !name.chars().all(fits) {
            return None;
        }
        let (label, is_exact) = BoardReader::read_label(name)?;
        let trust = match is_exact {
            true if name.to_ascii_lowercase().contains("goal") => Trust::Sure,
            true => Trust::Known,
            false => Trust::Loose,
        };
        let is_goal = label == Found::GoalLabel;
        Some(Self { is_goal, trust })
    }

    /// Whether `value` is meant as what this names, rightly written or not. A short number is a
    /// count, unless it has as many digits as the board is known to have.
    pub(super) fn is_meant_by(self, value: &str, board_digits: usize) -> bool {
        let is_moment = value.contains(':') || value.matches('-').count() > 1;
        let is_as_long = board_digits >= 4 && digits(value) == board_digits && !is_moment;
        let has_tiles = is_like_tiles(value);
        match self.trust {
            _ if value.trim().is_empty() => false,
            Trust::Sure => true,
            _ if value.contains(char::is_alphabetic) && is_valid(value) => true,
            Trust::Known => is_as_long || has_tiles || (self.is_goal && is_like_a_name(value)),
            Trust::Loose => {
                (is_as_long && has_tiles) || ((is_as_long || has_tiles) && is_valid(value))
            }
        }
    }
}

/// Whether text is a board or a goal's name.
pub(super) fn is_valid(text: &str) -> bool {
    !matches!(BoardReader::read_one(text, None), Ok(Found::Bad(_)) | Err(_))
}

/// Whether text is an attempt at a board, rather than a time, a date, a count or a sentence.
pub(super) fn is_like_tiles(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_numeric());
    let numbers: Vec<_> = numbers.filter(|number| !number.is_empty()).collect();
    let count = digits(text);
    let different = ('0'..='9').filter(|&digit| text.contains(digit)).count();
    match numbers.as_slice() {
        _ if text.contains(':') => false,
        [_, ..] if text.contains(['[', '{']) => true,
        _ if text.matches(char::is_alphabetic).count() > count => false,
        // Packed tiles differ, but for a typo.
        [] | [_] | [_, _] => count >= 7 && different + 1 >= count.min(10),
        [_, middle, _] => middle.len() > 2 || !text.contains(['/', '-', '.']),
        _ => true,
    }
}

/// Whether text is the name of a goal but for a typo.
fn is_like_a_name(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let names = NamedGoal::ALL.iter().map(NamedGoal::to_string);
    let is_near = |name: String| {
        text.len() < 2 * name.len() && strsim::osa_distance(&text, &name) <= name.len() / 3
    };
    names.chain(["snail".into()]).any(is_near)
}

pub(super) fn digits(text: &str) -> usize {
    text.matches(char::is_numeric).count()
}

/// Whether a line has a comment that is only a goal's label, such as `### Goal state`.
pub(super) fn has_goal_as_comment(line: &[u8]) -> bool {
    let opens = |&at: &usize| line[at] == b'#' || line[at..].starts_with(b"//");
    let Some(at) = memchr::memchr2_iter(b'#', b'/', line).find(opens) else {
        return false;
    };
    let comment = String::from_utf8_lossy(&line[at..]);
    let label = comment.trim_matches(|c: char| !c.is_alphanumeric());
    let is_label = |name: Name| name.is_goal && name.trust != Trust::Loose;
    digits(label) < 3 && Name::of(label).is_some_and(is_label)
}
