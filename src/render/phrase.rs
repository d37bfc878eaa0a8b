//! The small pieces that sentences and captions are made of.

use std::time::Duration;

use crate::puzzle::{Board, Metric, Move, Moves, NamedGoal, Notation, Rules, Tiles};
use crate::runtime::error::size;
use crate::runtime::{Event, Task};

/// Appends formatted text to a `String`, which cannot fail.
#[macro_export]
macro_rules! put {
    ($out:expr, $($format:tt)*) => {
        _ = std::fmt::Write::write_fmt(&mut *$out, format_args!($($format)*))
    };
}
pub use put;

/// The goal, and its name if it has one.
pub fn goal(goal: &Board) -> String {
    match NamedGoal::of(goal) {
        Some(name) => format!("{goal} ({name})"),
        None => goal.to_string(),
    }
}

/// What to say after a figure of a variant, or else nothing.
pub fn under(rules: &Rules) -> String {
    if *rules == Rules::default() { String::new() } else { format!(" ({rules})") }
}

/// `tile 4` or `tiles 1..4,9`.
pub fn tiles(tiles: &[u8]) -> String {
    format!(
        "tile{} {}",
        if tiles.len() == 1 { "" } else { "s" },
        Tiles::from_iter(tiles.iter().copied())
    )
}

/// The steps of one whole move.
pub fn one_move(notation: Notation, board: &Board, steps: &[Move]) -> String {
    notation.written(Metric::Multi, board, steps)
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
        Event::BuildingDeep { folder, bytes } => format!(
            "building the deep tables for hard 5x5 boards in {} ({})",
            folder.display(),
            size(*bytes)
        ),
        Event::WithoutTables { deep, cause } => {
            let which = if *deep { "deep" } else { "stored" };
            format!("searching on without the {which} tables, which is slower: {cause}")
        }
        Event::Stored { path, bytes, states, has_every_board, max_distance, built_in } => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let (states, bytes) = (grouped(*states), size(*bytes));
            let noun = if *has_every_board { "boards" } else { "states" };
            let content = format!(
                "{states} {noun}, the farthest {max_distance} moves from the goal, in {bytes}"
            );
            match built_in {
                Some(time) => format!("built {name} in {}: {content}", seconds(*time)),
                None => format!("{name} was there already: {content}"),
            }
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
        Task::Building => "Building the deep tables".into(),
        Task::Verifying => "Verifying".into(),
        Task::Scanning => "Scanning".into(),
        Task::Scrambling => "Scrambling".into(),
        Task::Solving => "Solving".into(),
        Task::Shortening => "Shortening".into(),
    }
}

/// The label of a search that has proved these bounds.
pub fn searching(lower_bound: u32, upper_bound: Option<u32>) -> String {
    match upper_bound {
        Some(most) => format!("Searching: {lower_bound} to {most} moves"),
        None => format!("Searching: {lower_bound} moves or more"),
    }
}

/// `3 ms` or `1.25 s`.
pub fn seconds(time: Duration) -> String {
    match time.as_millis() {
        0 => format!("0.{:03} ms", time.as_micros()),
        millis @ 1..1000 => format!("{millis} ms"),
        millis => format!("{}.{:02} s", millis / 1000, millis % 1000 / 10),
    }
}

/// `1 move` or `1,000 moves`.
pub fn count(number: u64, noun: &str) -> String {
    // A count mostly starts a phrase, so it leaves room for the rest.
    let mut text = String::with_capacity(48);
    text.extend([grouped(number).as_str(), " ", noun, if number == 1 { "" } else { "s" }]);
    text
}

/// `181,440`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
