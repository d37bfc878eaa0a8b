//! Someone's solution from text: letters, words, runs, arrows, tile numbers or boards.
//!
//! Every character must be part of a move or a usual separator, and the moves must be of one
//! kind. So prose and coordinates are errors, never a lucky reading.

mod path;
pub(crate) mod wrapping;

use std::str::FromStr;

use crate::input::board::ascii::to_ascii;
use crate::input::board::markup::split_comment;
use crate::input::board::names::move_of;
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, Move, Moves, Notation, ParseError, Shape};
use path::read_path;
use wrapping::{
    above_counts, claims_no_solution, named_answer, set_apart, split_count, without_fence,
};

/// Far more than any solution, and few enough to hold in memory.
const MAX_STEPS: usize = 1 << 20;
/// The most bytes in a reply, which is copied as it is read.
const MAX_REPLY: usize = 16 << 20;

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
    Tile(u8),
    /// The next board of a path, as the way and the number of cells that the blank has gone in one
    /// line. `None` if no slide leads to it from the board before.
    Board(Option<(Move, u8)>),
}

/// An answer to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    /// The claim that there is no solution.
    Unsolvable,
    /// Moves, legal or not.
    Steps(Vec<Step>),
}

/// Reads an answer whose directions are in `notation`. Only a path of boards needs the `start`.
pub(crate) fn read_attempt(
    text: &str,
    notation: Notation,
    start: Option<&Board>,
) -> Result<Attempt, ParseError> {
    if let Some(steps) = plain_letters(text, notation) {
        return Ok(Attempt::Steps(steps));
    }
    if text.len() > MAX_REPLY {
        return Err(ParseError::new("the answer is past the limit of 16 MiB"));
    }
    let reply = to_ascii(text).to_ascii_lowercase().replace("**", " ");
    let above = above_counts(&reply).and_then(|it| read_reply(it, text, notation, start).ok());
    above.filter(is_sure).map_or_else(|| read_reply(&reply, text, notation, start), Ok)
}

/// Reads a reply in lower case, which was taken out of `text`.
fn read_reply(
    reply: &str,
    text: &str,
    notation: Notation,
    start: Option<&Board>,
) -> Result<Attempt, ParseError> {
    let named = named_answer(reply);
    let answer = named.unwrap_or(reply);
    // A label with nothing after it is a reply that was cut short, and no claim of zero moves.
    let is_last = |mark| reply.trim_end().ends_with(mark);
    if answer.trim().is_empty() && [":", "####", "</think>"].into_iter().any(is_last) {
        return Err(not_moves(text));
    }
    let read_bare = |answer: &str| {
        let moves = without_comments(answer).and_then(|it| read_moves(&it, text, notation).ok());
        let moves = moves.map_or_else(|| read_moves(answer, text, notation), Ok);
        let path = start.filter(|start| may_be_boards(&moves, start));
        path.and_then(|start| read_path(answer, start)).map_or(moves, |it| it.map(Attempt::Steps))
    };
    let read = |answer: &str| {
        let answer = without_fence(answer);
        // Above tile numbers, a count could be one more of them.
        if let Some((count, moves)) = split_count(answer)
            && let Ok(Attempt::Steps(steps)) = read_bare(moves)
            && steps.len() == count
            && !(matches!(steps[..], [Step::Tile(_), ..]) && moves.trim().lines().count() >= count)
        {
            return Ok(Attempt::Steps(steps));
        }
        read_bare(answer)
    };
    let ended = || read(before_prose(named?)?).ok();
    let apart = || set_apart(answer)?.into_iter().filter_map(|part| read(part).ok()).find(is_sure);
    read(answer).or_else(|fault| ended().or_else(apart).ok_or(fault))
}

/// Where no name says that it is the answer, one number or one board may be about something else.
fn is_sure(attempt: &Attempt) -> bool {
    !matches!(attempt, Attempt::Steps(it) if matches!(it[..], [] | [Step::Tile(_) | Step::Board(_)]))
}

/// The text above the first empty line that is followed by a word which is no move.
fn before_prose(text: &str) -> Option<&str> {
    let (text, mut end, mut follows_gap) = (text.trim_start(), 0, false);
    for line in text.split_inclusive('\n') {
        let word = line.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        let is_prose = |word: &str| !word.starts_with(is_digit) && word.parse::<Moves>().is_err();
        if follows_gap && word.is_some_and(is_prose) {
            return Some(&text[..end]);
        }
        (end, follows_gap) = (end + line.len(), line.trim().is_empty());
    }
    None
}

/// The text without its comments, if it may have some and has more. In `R//D` there is none.
fn without_comments(text: &str) -> Option<String> {
    let lines = text.lines().map(|line| match split_comment(line) {
        (code, rest) if rest.starts_with('/') && code.ends_with(|c| c > ' ') => line,
        (code, _) => code,
    });
    let code = text.contains(['#', '/']).then(|| lines.collect::<Vec<_>>().join("\n"));
    code.filter(|code| code.contains(|c: char| c.is_alphanumeric() || arrow(c).is_some()))
}

/// Boards may pass for tile numbers, but their blank is no tile.
fn may_be_boards(moves: &Result<Attempt, ParseError>, start: &Board) -> bool {
    let tiles = 1..start.cells().len() as u8;
    let is_no_tile = |step: &Step| matches!(step, Step::Tile(tile) if !tiles.contains(tile));
    matches!(moves, Ok(Attempt::Steps(steps)) if steps.iter().any(is_no_tile)) || moves.is_err()
}

/// The usual answer, such as `LURD`, in one pass.
#[inline]
fn plain_letters(text: &str, notation: Notation) -> Option<Vec<Step>> {
    const WAYS: [Option<Move>; 256] = {
        let mut ways = [None; 256];
        ways[b'U' as usize] = Some(Move::Up);
        ways[b'D' as usize] = Some(Move::Down);
        ways[b'L' as usize] = Some(Move::Left);
        ways[b'R' as usize] = Some(Move::Right);
        ways
    };
    let ways = text.bytes().map(|letter| WAYS[usize::from(letter)]);
    let steps = Move::ALL.map(|way| step_of(way, notation));
    let is_plain = text.len() <= MAX_STEPS && ways.clone().all(|way| way.is_some());
    is_plain.then(|| ways.map(|way| steps[way.unwrap_or(Move::Up) as usize]).collect())
}

fn step_of(direction: Move, notation: Notation) -> Step {
    Step::Blank(match notation {
        Notation::Blank | Notation::Number => direction,
        Notation::Tile | Notation::SlidySim => direction.opposite(),
    })
}

fn not_moves(text: &str) -> ParseError {
    ParseError::new(format!("{} is not a list of moves", quoted(text.trim())))
}

/// Reads an answer in lower case, which was taken out of `text`.
fn read_moves(answer: &str, text: &str, notation: Notation) -> Result<Attempt, ParseError> {
    let sentence = answer.trim();
    let sentence = match sentence.strip_suffix(['.', '!']) {
        Some(rest) if !rest.is_empty() => rest,
        _ => sentence,
    };
    let bare = sentence.trim_matches(|c: char| c.is_whitespace() || "[](){}\"'`".contains(c));
    if NO_MOVES.contains(&bare) {
        return Ok(Attempt::Steps(Vec::new()));
    }
    if NO_SOLUTION.contains(&bare) || claims_no_solution(bare) {
        return Ok(Attempt::Unsolvable);
    }

    let unreadable = || not_moves(text);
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
            steps.resize(steps.len() + count, step_of(direction, notation));
        }
    }
    Ok(Attempt::Steps(steps))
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
    let exists = |tile: &u8| usize::from(*tile) < Shape::MAX_CELLS;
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
            Step::Tile(_) | Step::Board(_) => None,
        };
        let moves = match read_attempt(text, Notation::Blank, None)? {
            Attempt::Steps(steps) => steps.into_iter().map(direction).collect(),
            Attempt::Unsolvable => None,
        };
        moves.ok_or_else(|| {
            ParseError::new(format!("{} is not the letters U, D, L and R", quoted(text)))
        })
    }
}

#[cfg(test)]
mod tests;
