//! What the tests share: the naive searches, the binary in a folder of its own, a table to
//! damage, and a second implementation of the file format.

pub mod forge;
pub mod oracle;
#[cfg(feature = "cli")]
pub mod program;
pub mod ruled;
pub mod victim;

use std::collections::HashMap;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, Mutex};

use tilebase::{Board, Event, Moves, Scramble, Solver, Tablebase};

/// The board that a text stands for.
pub fn board(text: &str) -> Board {
    text.parse().unwrap()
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
