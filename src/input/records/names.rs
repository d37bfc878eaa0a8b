//! What the name of a key, a column or a title says, in the words that label plain text.
//!
//! `end` may name a goal or a time, and `test` a board or a number. So the less sure a name is,
//! the more its value must look the part.

use super::options::Options;
use crate::input::board::label::{self, Role};
use crate::input::board::lines::read_one;
use crate::input::board::written::Reading;
use crate::puzzle::NamedGoal;

/// A name for a board or a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name {
    pub(super) is_goal: bool,
    trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trust {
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
        let is_goal = label::role(name)? == Role::Goal;
        let trust = match label::is_exact(name) {
            true if name.to_ascii_lowercase().contains("goal") => Trust::Sure,
            true => Trust::Known,
            false => Trust::Loose,
        };
        Some(Self { is_goal, trust })
    }

    /// Whether it has only words of labels.
    pub(super) fn is_exact(self) -> bool {
        self.trust != Trust::Loose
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
    read_one(text, None).is_ok()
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

/// Whether a line is meant to give a goal, rightly written or not.
pub(super) fn gives_goal(line: &str) -> bool {
    let line = line.trim_matches([' ', '\t', ',', ';', '"', '*', '-']);
    let alone = Name::of(line).filter(|_| !line.contains(char::is_numeric));
    if let Some(name) = alone.filter(|name| name.trust != Trust::Loose) {
        return name.is_goal;
    }
    if let Some((name, value)) = line.split_once([':', '=']).or(line.split_once([',', ';', '\t'])) {
        let value = value.trim_matches([' ', '*']);
        match Name::of(name) {
            Some(name) => {
                return name.is_goal && (name.is_meant_by(value, 0) || is_like_tiles(value));
            }
            // An unknown label above a board might mean "goal".
            None if line.contains([':', '=']) => return is_valid(value),
            None => {}
        }
    }
    // With no sign, `Final exam` and `Goal setting for beginners` are titles.
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let tiles = rest.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    Name::of(word).is_some_and(|name| {
        let is_named = name.trust == Trust::Sure && !rest.contains(' ');
        name.is_goal && (is_named || is_valid(rest) || is_like_tiles(tiles))
    })
}

/// The goal on a line such as `goal: spiral`, which stands among records.
pub(super) fn goal_line(line: &str, options: &Options) -> Option<Reading> {
    (line.contains([':', '=']) && gives_goal(line)).then(|| read_one(line, options.shape()))
}

/// Whether a line is meant as a board or a row of one, rather than as a title or a date.
pub(super) fn is_meant_as_board(line: &str) -> bool {
    let digits = digits(line);
    let is_year = |number: &str| number.len() == 4 && number.starts_with("20");
    let is_moment = |word: &str| {
        let is_short = |number: &str| number.len() <= 2 && number.parse::<u8>().is_ok();
        let parts = || word.split(['/', '-', '.', ':']);
        (parts().count() == 3 || word.contains(':')) && parts().all(is_short)
    };
    let is_dated = (digits > 4 && line.split(|c: char| !c.is_ascii_digit()).any(is_year))
        || line.split([' ', '\t', ',', ';', '"', '(', ')']).any(is_moment);
    let letters = line.matches(char::is_alphabetic).count();
    // `CS 101` is a title.
    let has_tiles = || line.rsplit([':', '=']).next().is_some_and(is_like_tiles);
    digits >= 3 && digits > letters && !is_dated && (letters < 2 || has_tiles())
}

/// Whether a column's name says that it holds an answer: `solution` or `model_answer`, but not
/// `path_cost` or `file_path`.
pub(super) fn names_an_answer(name: &str) -> bool {
    const ANSWERS: &str =
        "moves solution answer path actions response completion output reply messages";
    const OTHERS: &str = "number num no n total count min max file image approximate";
    let mut words = name.split(['_', ' ', '-', '.']).filter(|word| !label::is_in("to goal", word));
    words.next_back().is_some_and(|last| label::is_in(ANSWERS, last))
        && !words.any(|word| label::is_in(OTHERS, word))
}
