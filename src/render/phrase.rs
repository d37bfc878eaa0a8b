//! The small pieces that sentences and captions are made of.

use crate::puzzle::Rules;
use crate::puzzle::{Board, Metric, Move, Moves, NamedGoal, Notation};
use crate::runtime::error::size;
use crate::runtime::{Event, Task};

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

/// What to say after a figure that follows other rules, or else nothing.
pub fn under(rules: &Rules) -> String {
    if *rules == Rules::default() { String::new() } else { format!(" ({rules})") }
}

/// Moves in a notation.
pub fn written(notation: Notation, start: &Board, moves: &[Move]) -> String {
    written_in(Metric::Single, notation, start, moves)
}

/// The same, in any metric.
pub fn written_in(metric: Metric, notation: Notation, start: &Board, moves: &[Move]) -> String {
    let mut text = String::new();
    notation.write_in(metric, start, moves, &mut text);
    text
}

/// The steps of one whole move.
pub fn one_move(notation: Notation, board: &Board, steps: &[Move]) -> String {
    written_in(Metric::Multi, notation, board, steps)
}

/// First moves, as `U or L`.
pub fn alternatives(notation: Notation, board: &Board, moves: &[Moves]) -> String {
    let each: Vec<String> = moves.iter().map(|steps| one_move(notation, board, steps)).collect();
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

/// What is worth telling of an event, besides progress.
pub fn notice(event: &Event<'_>) -> Option<String> {
    Some(match event {
        Event::Building { path, bytes } => {
            format!("building {} ({})", path.display(), size(*bytes))
        }
        Event::Waiting { path } => {
            format!("waiting for another process to build {}", path.display())
        }
        Event::Repairing { cause } => cause.to_string(),
        Event::NotStored { cause } => format!("{cause}; answering from memory"),
        Event::RangeCut { least, most, used } => format!(
            "the range {least} to {most} is used only up to {used} moves, since farther boards take \
             long to find; a uniform draw uses it all"
        ),
        Event::Progress { .. } | Event::Finished { .. } | Event::Searching { .. } => return None,
    })
}

/// The label of a task that has done so much.
pub fn task(task: Task, done: u64) -> String {
    match task {
        // The early layers are tiny, so the count moves long before a bar does.
        Task::Sweeping => format!("Reached {}", grouped(done)),
        Task::Writing => "Writing".into(),
        Task::Verifying => "Verifying".into(),
        Task::Scanning => "Scanning".into(),
        Task::Scrambling => "Scrambling".into(),
        Task::Solving => "Solving".into(),
        Task::Shortening => "Shortening".into(),
    }
}

/// The label of a search that has proved this bound.
pub fn searching(lower_bound: u32) -> String {
    format!("Searching: {lower_bound} moves or more")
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
