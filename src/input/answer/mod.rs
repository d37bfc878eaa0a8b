//! Someone's answer to a board, from a bare list of moves or from a long reply.
//!
//! There are two steps, and the second never goes back to the first:
//!
//! 1. [`find`] narrows the reply to what its writer offers as the answer.
//! 2. [`list`] reads the moves there, [`sentence`] by sentence, with the one [`token`]iser. If the
//!    [`prose`] around them could be more moves, or takes them back, the reply is unreadable.

mod find;
mod list;
mod path;
mod prose;
mod sentence;
mod token;

use std::str::FromStr;

use crate::input::board::ascii::to_ascii;
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, Move, Moves, Notation, ParseError};

/// Far more than any solution, and few enough to hold in memory.
const MAX_STEPS: usize = 1 << 20;
/// The most bytes in a reply, which is copied as it is read.
const MAX_REPLY: usize = 16 << 20;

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

/// What a reply offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// `null` or `NaN`, as a program writes a cell that has no value.
    Null,
    /// Empty text, `[]` or `none`.
    Empty,
    /// The claim that there is no solution.
    Unsolvable,
    /// Moves, legal or not.
    Moves(Attempt),
}

/// The moves of an answer, and how they were written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub steps: Vec<Step>,
    pub notation: Notation,
    /// They are bare directions, which do not say whether the blank or the tile goes that way.
    pub is_ambiguous: bool,
    /// Some direction has a count, as in `R3`.
    pub has_runs: bool,
}

impl Attempt {
    /// Directions that are written in `notation`.
    pub fn of_directions(directions: impl Iterator<Item = Move>, notation: Notation) -> Self {
        let notation = if notation == Notation::Number { Notation::Blank } else { notation };
        let blank_goes = |way: Move| if notation == Notation::Blank { way } else { way.opposite() };
        let steps = directions.map(|way| Step::Blank(blank_goes(way))).collect();
        Self { steps, notation, is_ambiguous: true, has_runs: false }
    }

    /// Some of the steps in the attempt's notation, perhaps with `runs` counted.
    pub fn written(&self, steps: &[Step], runs: bool) -> String {
        let letters = if self.notation == Notation::Blank { b"UDLR" } else { b"DURL" };
        let letter = |way: Move| char::from(letters[way as usize] & 127);
        let mut text = String::with_capacity(steps.len());
        // The usual answer has a letter for each step.
        let way_of = |step: &Step| if let Step::Blank(way) = *step { Some(way) } else { None };
        text.extend(steps.iter().take_while(|_| !runs).map_while(way_of).map(letter));
        for run in steps[text.len()..].chunk_by(|step, next| runs && step == next) {
            match run[0] {
                Step::Blank(way) => text.push(letter(way)),
                Step::Tile(tile) if text.is_empty() => text += &tile.to_string(),
                Step::Tile(tile) => text += &format!(" {tile}"),
                Step::Board(Some((way, tiles))) => (0..tiles).for_each(|_| text.push(letter(way))),
                Step::Board(None) => text.push('?'),
            }
            if run.len() > 1 {
                text += &run.len().to_string();
            }
        }
        text
    }

    /// The same text, read as the tile's moves instead of the blank's, or the other way round.
    pub fn mirrored(&self) -> Option<Self> {
        let opposite = |step: &Step| match *step {
            Step::Blank(way) => Step::Blank(way.opposite()),
            other => other,
        };
        self.is_ambiguous.then(|| Self {
            steps: self.steps.iter().map(opposite).collect(),
            notation: if self.notation == Notation::Blank {
                Notation::Tile
            } else {
                Notation::Blank
            },
            ..*self
        })
    }
}

/// Reads a reply whose directions are in `notation`. Only moves that show tiles need the `start`.
pub(crate) fn read_answer(
    reply: &str,
    notation: Notation,
    start: Option<&Board>,
) -> Result<Answer, ParseError> {
    if let Some(letters) = plain_letters(reply) {
        return Ok(Answer::Moves(Attempt::of_directions(letters, notation)));
    }
    if reply.len() > MAX_REPLY {
        return Err(ParseError::new("the answer is past the limit of 16 MiB"));
    }
    let ascii = to_ascii(reply);
    let lower = ascii.to_ascii_lowercase();
    match lower.trim() {
        "" => Ok(Answer::Empty),
        "null" | "nan" => Ok(Answer::Null),
        _ => find::answer_in(&lower, &list::Reader { notation, start }).map_err(|fault| {
            ParseError::new(match fault {
                // Lower case keeps every offset, so the writer's own letters can be shown.
                Fault::At(part, cause) => {
                    let at = part.as_ptr() as usize - lower.as_ptr() as usize;
                    format!("{} {cause}", quoted(ascii[at..at + part.len()].trim()))
                }
                Fault::Other(cause) => cause,
            })
        }),
    }
}

/// Why a reply is unreadable.
enum Fault<'a> {
    /// A part of the reply, and what is wrong with it.
    At(&'a str, &'static str),
    Other(String),
}

impl<'a> Fault<'a> {
    fn not_moves(part: &'a str) -> Self {
        Self::At(part, "is not a list of moves")
    }
}

/// The usual answer, such as `LURD`, which needs no tokeniser.
#[inline]
fn plain_letters(text: &str) -> Option<impl Iterator<Item = Move>> {
    const WAYS: [Option<Move>; 256] = {
        let mut ways = [None; 256];
        ways[b'U' as usize] = Some(Move::Up);
        ways[b'D' as usize] = Some(Move::Down);
        ways[b'L' as usize] = Some(Move::Left);
        ways[b'R' as usize] = Some(Move::Right);
        ways
    };
    let ways = text.bytes().map(|letter| WAYS[usize::from(letter)]);
    let is_plain = (1..=MAX_STEPS).contains(&text.len()) && ways.clone().all(|way| way.is_some());
    is_plain.then(|| ways.map(|way| way.unwrap_or(Move::Up)))
}

impl FromStr for Moves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let direction = |step| match step {
            Step::Blank(step) => Some(step),
            Step::Tile(_) | Step::Board(_) => None,
        };
        let moves = match read_answer(text, Notation::Blank, None)? {
            Answer::Moves(attempt) => attempt.steps.into_iter().map(direction).collect(),
            Answer::Null | Answer::Empty => Some(Self::default()),
            Answer::Unsolvable => None,
        };
        moves.ok_or_else(|| {
            ParseError::new(format!("{} is not the letters U, D, L and R", quoted(text)))
        })
    }
}
