//! The small pieces that sentences and captions are made of.

use crate::puzzle::{Board, Move, NamedGoal};
use crate::text::Notation;

/// Appends formatted text to a `String`, which cannot fail.
#[doc(hidden)]
#[macro_export]
macro_rules! put {
    ($out:expr, $($format:tt)*) => {
        _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*))
    };
}

/// The goal, and its name if it has one.
pub fn goal(goal: &Board) -> String {
    match NamedGoal::of(goal) {
        Some(name) => format!("{goal} ({name})"),
        None => goal.to_string(),
    }
}

/// Moves in a notation.
pub fn written(notation: Notation, start: &Board, moves: &[Move]) -> String {
    let mut text = String::new();
    notation.write(start, moves, &mut text);
    text
}

/// First moves, as `U or L`.
pub fn alternatives(notation: Notation, board: &Board, moves: &[Move]) -> String {
    let each: Vec<String> = moves.iter().map(|&step| written(notation, board, &[step])).collect();
    if each.is_empty() { "none".into() } else { each.join(" or ") }
}

/// What the letters or numbers of a solution name.
pub fn whose_moves(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "the way the blank goes",
        Notation::Number => "the tiles that move",
        Notation::Tile | Notation::SlidySim => "the way the tile goes",
    }
}

/// `1 move` or `1,000 moves`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `181,440`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
