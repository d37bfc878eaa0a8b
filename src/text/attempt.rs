//! Someone's solution from text: letters, words, runs, arrows or tile numbers.
//!
//! Every character must be part of a move or a usual separator, and the moves must be of one
//! kind. So prose and coordinates are errors, never a lucky reading.

use std::str::FromStr;

use super::names::move_of;
use super::token::to_ascii;
use super::{Notation, quoted};
use crate::{Move, Moves, ParseError, Shape};

/// Far more than any solution, and few enough to hold in memory.
const MAX_STEPS: usize = 1 << 20;

const WORDS: [&str; 4] = ["up", "down", "left", "right"];
const ARROWS: [&str; 4] = ["↑⬆⇧▲^", "↓⬇⇩▼v", "←⬅⇦◀<", "→➡⇨▶>"];
/// What a program puts before the name of a direction.
const PREFIXES: [&str; 5] = ["action.", "direction.", "move.", "action_", "move_"];
const NO_MOVES: [&str; 3] = ["", "null", "none"];
const NO_SOLUTION: [&str; 10] = [
    "unsolvable",
    "unsolveable",
    "not solvable",
    "insoluble",
    "impossible",
    "unreachable",
    "no solution",
    "no solution exists",
    "no solution possible",
    "-1",
];

/// One move, as its writer named it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The way the blank goes.
    Blank(Move),
    /// The number of the tile that slides.
    Tile(u32),
}

/// An answer to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    /// The claim that there is no solution.
    Unsolvable,
    /// Moves, legal or not.
    Steps(Vec<Step>),
}

/// Reads an answer whose directions are in `notation`. Tile numbers need none.
pub(crate) fn read_attempt(text: &str, notation: Notation) -> Result<Attempt, ParseError> {
    let lower = to_ascii(text).to_ascii_lowercase();
    let lower = without_bold(lower);
    let sentence = lower.trim();
    let sentence = match sentence.strip_suffix(['.', '!']) {
        Some(rest) if !rest.is_empty() => rest,
        _ => sentence,
    };
    let bare = sentence.trim_matches(|c: char| c.is_whitespace() || "[](){}\"'`".contains(c));
    if NO_MOVES.contains(&bare) {
        return Ok(Attempt::Steps(Vec::new()));
    }
    if NO_SOLUTION.contains(&bare) {
        return Ok(Attempt::Unsolvable);
    }

    let unreadable = || ParseError::new(format!("{} is not a list of moves", quoted(text.trim())));
    let (sentence, numbers) = without_numbering(sentence).ok_or_else(unreadable)?;
    let words = split(&sentence).ok_or_else(unreadable)?;
    if words.iter().all(|word| word.starts_with(is_digit)) {
        // A tile too many may be a number that has lost its full stop.
        let tiles = tiles(&sentence, &words).filter(|tiles| [0, tiles.len()].contains(&numbers));
        let tiles = tiles.ok_or_else(unreadable)?;
        return Ok(Attempt::Steps(tiles));
    }
    let mut steps = Vec::new();
    for mut word in words {
        while !word.is_empty() {
            let (direction, count) = take_run(&mut word).ok_or_else(unreadable)?;
            if count > MAX_STEPS - steps.len() {
                let cause = format!("the moves are past the limit of {MAX_STEPS}");
                return Err(ParseError::new(cause));
            }
            let step = match notation {
                Notation::Blank | Notation::Number => direction,
                Notation::Tile | Notation::SlidySim => direction.opposite(),
            };
            steps.resize(steps.len() + count, Step::Blank(step));
        }
    }
    Ok(Attempt::Steps(steps))
}

/// The text without Markdown's `**`, if they come in pairs.
fn without_bold(text: String) -> String {
    match text.matches("**").count() % 2 {
        0 => text.replace("**", " "),
        _ => text,
    }
}

/// The text without the numbers of `1. R 2. D`, and their count. `None` if they are out of order.
fn without_numbering(text: &str) -> Option<(String, usize)> {
    fn numbered(word: &str) -> Option<(usize, &str)> {
        let (number, rest) = word.split_once(['.', ')', ':'])?;
        let number = number.parse().ok()?;
        (!rest.starts_with(is_digit)).then_some((number, rest))
    }
    if text.split_whitespace().next().and_then(numbered).is_none() {
        return Some((text.to_owned(), 0));
    }
    let (mut bare, mut count) = (String::new(), 0);
    for word in text.split_whitespace() {
        match numbered(word) {
            Some((number, _)) if number != count + 1 => return None,
            Some((_, rest)) => {
                count += 1;
                bare.push_str(rest);
            }
            None => bare.push_str(word.strip_suffix('.').unwrap_or(word)),
        }
        bare.push(' ');
    }
    Some((bare, count))
}

/// The direction in `action.right`, or else the whole word.
fn without_prefix(word: &str) -> &str {
    let mut rests = PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix));
    rests.find(|rest| WORDS.contains(rest)).unwrap_or(word)
}

/// The words between separators: at least one, or `None` if the punctuation means something else.
fn split(text: &str) -> Option<Vec<&str>> {
    let spelled = text.contains(|c: char| c.is_ascii_alphanumeric() && c != 'v');
    let is_mark = |c: char| c.is_whitespace() || ",;|/-[](){}\"'`\u{fe0f}".contains(c);
    // Among letters or numbers, `U -> R` and `U → R` use the arrow to mean "then".
    let is_then = |c: char| spelled && "→>".contains(c);
    let links_moves = |part: &str| part.contains(|c: char| c.is_ascii_alphanumeric());
    // A cuber's `R'` is the opposite of `R`, so a quote has to open before it closes.
    let opens_late = |before: &str| before.ends_with(|c: char| c.is_ascii_alphanumeric());
    // The `v` of a prefix is no arrow.
    let has_arrow = |part: &str| part.contains(|c| arrow(c).is_some() && !is_then(c));
    if (spelled && !text.split(is_then).all(links_moves))
        || (text.contains('\'') && text.split('\'').next().is_some_and(opens_late))
        || (spelled && text.split("move").any(has_arrow))
    {
        return None;
    }
    let words = text.split(|c| is_mark(c) || is_then(c));
    let words = words.filter(|word| !word.is_empty());
    let mut words: Vec<&str> = words.map(without_prefix).collect();
    let is_linked = *words.first()? != "then" && *words.last()? != "then";
    words.retain(|&word| word != "then");
    is_linked.then_some(words)
}

/// Tile numbers, unless they are signed, too large for any board, or grouped as coordinates or
/// boards are.
fn tiles(text: &str, words: &[&str]) -> Option<Vec<Step>> {
    let grouped = text.matches(['[', '(', '{']).count() > 1;
    let signed = text
        .match_indices('-')
        .any(|(at, _)| text[at + 1..].starts_with(is_digit) && !text[..at].ends_with(is_digit));
    if grouped || signed {
        return None;
    }
    let exists = |tile: &u32| (*tile as usize) < Shape::MAX_CELLS;
    let tile = |word: &&str| word.parse().ok().filter(exists).map(Step::Tile);
    words.iter().map(tile).collect()
}

/// Takes a direction, and the count after it, off the front of `word`.
fn take_run(word: &mut &str) -> Option<(Move, usize)> {
    let spelled_out = |step: Move| Some((step, word.strip_prefix(WORDS[step as usize])?));
    let (direction, rest) = Move::ALL.into_iter().find_map(spelled_out).or_else(|| {
        let mut chars = word.chars();
        let sign = chars.next()?;
        Some((move_of(sign).or_else(|| arrow(sign))?, chars.as_str()))
    })?;
    *word = rest.trim_start_matches(is_digit);
    let count = match &rest[..rest.len() - word.len()] {
        "" => 1,
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    (count > 0).then_some((direction, count))
}

fn arrow(sign: char) -> Option<Move> {
    let points = |step: &Move| ARROWS[*step as usize].contains(sign);
    Move::ALL.into_iter().find(points)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

impl FromStr for Moves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let direction = |step| match step {
            Step::Blank(step) => Some(step),
            Step::Tile(_) => None,
        };
        let moves = match read_attempt(text, Notation::Blank)? {
            Attempt::Steps(steps) => steps.into_iter().map(direction).collect(),
            Attempt::Unsolvable => None,
        };
        moves.ok_or_else(|| {
            ParseError::new(format!("{} is not the letters U, D, L and R", quoted(text)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_solution_means_the_same() {
        let want = Attempt::Steps([Move::Left, Move::Left, Move::Up].map(Step::Blank).into());
        for text in [
            "LLU",
            "l, l, u.",
            "L2 U",
            "['Left', 'Left', 'Up']",
            "left -> left -> up",
            "←←↑",
            "⬅️ ⬅️ ⬆️",
            "ＬＬＵ",
            "1. Left 2. Left 3. Up",
            "1) L\n2) L\n3) U\n",
            "1. **Left**.\n2. **Left**.\n3. **Up**.",
            "**LLU**",
            "left then left, then up",
            "[Action.LEFT, Action.LEFT, Action.UP]",
            "MOVE_LEFT MOVE_LEFT MOVE_UP",
        ] {
            assert_eq!(read_attempt(text, Notation::Blank), Ok(want.clone()), "{text}");
        }
        assert_eq!(read_attempt("R2D", Notation::SlidySim), Ok(want));
    }

    #[test]
    fn tiles_and_claims_need_no_notation() {
        let read = |text| read_attempt(text, Notation::Tile).unwrap();
        assert_eq!(read("[12, 4]"), Attempt::Steps([12, 4].map(Step::Tile).into()));
        assert_eq!(read("1) 12 2) 4"), read("12 4"));
        assert_eq!(read("[]"), Attempt::Steps(Vec::new()));
        assert_eq!(read("No solution."), Attempt::Unsolvable);
    }

    #[test]
    fn what_could_be_read_two_ways_is_not_moves() {
        for text in [
            "go left, then up",
            "1. L 3. U",
            "2. L 3. U",
            "1) 5 3) 6",
            "1. 5 2.",
            "1.5 2.6",
            "left then",
            "move_rd",
            "[123405786, 123450786]",
            "5 100",
            "(0, 1), (1, 1)",
            "2L",
            "L U'",
            "L ↑",
            "L0",
            "4, -5",
            "L99999999999999999999",
        ] {
            assert!(read_attempt(text, Notation::Blank).is_err(), "{text}");
        }
    }

    #[test]
    fn each_notation_reads_back_what_it_writes() {
        let (start, moves): (_, Moves) = ("0 4 1/3 5 2".parse().unwrap(), "RRDL".parse().unwrap());
        for (notation, want) in
            [(Notation::Blank, "RRDL"), (Notation::Tile, "LLUR"), (Notation::SlidySim, "L2UR")]
        {
            let mut text = String::new();
            notation.write(&start, &moves, &mut text);
            assert_eq!(text, want);
            let steps = moves.iter().copied().map(Step::Blank).collect();
            assert_eq!(read_attempt(&text, notation), Ok(Attempt::Steps(steps)));
        }
    }
}
