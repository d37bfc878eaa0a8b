//! The short values of options: shapes, orders, and the names of goals and notations.

use std::str::FromStr;

use super::ascii::to_ascii;
use crate::puzzle::echo::quoted;
use crate::puzzle::{Move, NamedGoal, Notation, Order, ParseError, Shape};

impl FromStr for Shape {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let side = |side: &str| side.trim().parse().ok();
        let (rows, cols) = to_ascii(text)
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| side(rows).zip(side(cols)))
            .ok_or_else(|| not_a(text, "size: write rows by columns, such as 3x4"))?;
        Self::new(rows, cols)
    }
}

impl FromStr for Order {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let moves: Option<Vec<Move>> = text.trim().chars().map(move_of).collect();
        match moves.as_deref() {
            Some(&[a, b, c, d]) => Self::new([a, b, c, d]),
            _ if text.trim().eq_ignore_ascii_case("any") => Ok(Self::ANY),
            _ => Err(not_a(text, "move order: write U, D, L and R once each, or any")),
        }
    }
}

impl FromStr for NamedGoal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        goal_named(text.trim().as_bytes())
            .ok_or_else(|| not_a(text, "goal's name: use blank-last, blank-first or spiral"))
    }
}

impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        [Self::Blank, Self::Tile, Self::SlidySim, Self::Number]
            .into_iter()
            .find(|notation| notation.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| not_a(text, "notation: use blank, tile, slidysim or number"))
    }
}

impl Notation {
    /// Parses a name for [`Tablebase::check`](crate::Tablebase::check), where `auto` is `None`.
    ///
    /// # Errors
    /// The text is neither a notation's name nor `auto`.
    pub fn parse_or_auto(text: &str) -> Result<Option<Self>, ParseError> {
        (!text.trim().eq_ignore_ascii_case("auto")).then(|| text.parse()).transpose()
    }
}

/// The goal with this name, in any letter case.
pub(crate) fn goal_named(name: &[u8]) -> Option<NamedGoal> {
    let is = |names: [&str; 2]| names.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(name));
    let names = [
        (["blank-last", "blank_last"], NamedGoal::BlankLast),
        (["blank-first", "blank_first"], NamedGoal::BlankFirst),
        (["spiral", "snail"], NamedGoal::Spiral),
    ];
    names.into_iter().find_map(|(names, goal)| is(names).then_some(goal))
}

/// The move with this letter, in either case.
pub(crate) fn move_of(letter: char) -> Option<Move> {
    let letter = letter.to_ascii_uppercase();
    Move::ALL.into_iter().find(|step| step.letter() == letter)
}

fn not_a(text: &str, what: &str) -> ParseError {
    ParseError::new(format!("{} is not a {what}", quoted(text)))
}
