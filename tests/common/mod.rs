//! What the tests share: the naive searches, the binary in a folder of its own, a table to
//! damage, and a second implementation of the file format.

pub mod forge;
pub mod oracle;
#[cfg(feature = "cli")]
pub mod program;
pub mod ruled;
pub mod victim;

use std::collections::HashMap;
use std::fs;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};
use tilebase::{Board, Event, Moves, NamedGoal, Scramble, Solver, Tablebase};

/// The board that a text stands for.
pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// The usual goal of a size such as `4x4`.
pub fn blank_last(size: &str) -> Board {
    NamedGoal::BlankLast.board(size.parse().unwrap())
}

/// The answers for the usual goal of a size, from a new solver in memory.
pub fn in_memory(size: &str) -> Tablebase {
    Solver::in_memory().goal(&blank_last(size))
}

/// A board drawn evenly from those that can reach the goal.
pub fn shuffled(goal: &Board, seed: u64) -> Board {
    Solver::in_memory().goal(goal).scramble(&Scramble::new(1, seed)).unwrap().next().unwrap()
}

/// The cells of the boards, end to end.
pub fn flat(boards: &[Board]) -> Vec<u8> {
    boards.iter().flat_map(Board::cells).copied().collect()
}

/// A file's line as `sha256sum` writes it.
pub fn hash_line(path: impl AsRef<Path>) -> String {
    let hash = Sha256::digest(fs::read(&path).unwrap());
    let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{hash}  {}", path.as_ref().file_name().unwrap().display())
}

/// Every `stride`-th of the boards, in an order that does not vary from run to run.
pub fn sample<'a>(boards: impl IntoIterator<Item = &'a Board>, stride: usize) -> Vec<Board> {
    let mut boards: Vec<Board> = boards.into_iter().copied().collect();
    boards.sort();
    boards.into_iter().step_by(stride).collect()
}

/// A request for so many boards at some distances.
pub fn within(count: u64, distances: &[RangeInclusive<u32>], seed: u64) -> Scramble {
    let mut scramble = Scramble::new(count, seed);
    scramble.distances = distances.to_vec();
    scramble
}

/// A request for so many boards that cannot reach the goal.
pub fn unsolvable(count: u64, seed: u64) -> Scramble {
    let mut scramble = Scramble::new(count, seed);
    scramble.unsolvable = true;
    scramble
}

/// The solver, and a list that gains a word for each notice that it gives.
pub fn with_notices(solver: Solver) -> (Solver, Arc<Mutex<Vec<&'static str>>>) {
    let notices = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&notices);
    let solver = solver.on_event(move |event| {
        heard.lock().unwrap().extend(match event {
            Event::Building { .. } => Some("building"),
            Event::Repairing { .. } => Some("repairing"),
            Event::NotStored { .. } => Some("not stored"),
            _ => None,
        });
        ControlFlow::Continue(())
    });
    (solver, notices)
}

/// Holds every question about each board to the distances that the naive search has found.
pub fn assert_naive_answers(
    tablebase: &Tablebase,
    order: &str,
    known: &HashMap<Board, u32>,
    boards: &[Board],
) {
    let tablebase = tablebase.clone().with_order(order.parse().unwrap());
    for (board, batched) in boards.iter().zip(tablebase.solve_many(boards).unwrap()) {
        let expected = oracle::solutions(known, board, order);
        let all = tablebase.solutions(board).unwrap().map(|moves| moves.unwrap().to_string());
        assert_eq!(all.collect::<Vec<_>>(), expected);
        assert_eq!(tablebase.solve(board).unwrap().unwrap().to_string(), expected[0]);
        assert_eq!(batched.unwrap().to_string(), expected[0]);
        assert_eq!(tablebase.distance(board).unwrap(), Some(known[board]));
        assert_eq!(tablebase.count_solutions(board).unwrap(), expected.len() as u64);
        let hints = tablebase.hints(board).unwrap().unwrap();
        assert_eq!(
            String::from_iter(hints.iter().map(Moves::to_string)),
            oracle::hints(known, board, order)
        );
    }
}
