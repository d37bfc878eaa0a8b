//! The textbook search: a queue and a hash map. It shares no logic with the library, whose `Board`
//! it uses only to hold cells.

use std::collections::{HashMap, VecDeque};

use tilebase::{Board, Shape};

/// The board with these cells.
pub fn board(rows: usize, cols: usize, cells: &[u8]) -> Board {
    Board::new(Shape::new(rows, cols).unwrap(), cells).unwrap()
}

/// The board after the blank goes `U`, `D`, `L` or `R`.
pub fn slide(board: &Board, letter: char) -> Option<Board> {
    let (rows, cols) = (board.shape().rows(), board.shape().cols());
    let blank = board.cells().iter().position(|&tile| tile == 0).unwrap();
    let to = match letter {
        'U' if blank >= cols => blank - cols,
        'D' if blank / cols < rows - 1 => blank + cols,
        'L' if blank % cols > 0 => blank - 1,
        'R' if blank % cols < cols - 1 => blank + 1,
        _ => return None,
    };
    let mut cells = board.cells().to_vec();
    cells.swap(blank, to);
    Some(self::board(rows, cols, &cells))
}

/// The board after all the moves, unless one is illegal.
pub fn replay(board: &Board, moves: &str) -> Option<Board> {
    moves.chars().try_fold(*board, |at, step| slide(&at, step))
}

/// The distance of every board that can reach `goal`.
pub fn distances(goal: &Board) -> HashMap<Board, u32> {
    distances_within(goal, u32::MAX)
}

/// The distance of every board that is at most `limit` moves from `goal`.
pub fn distances_within(goal: &Board, limit: u32) -> HashMap<Board, u32> {
    let (mut known, mut queue) = (HashMap::from([(*goal, 0)]), VecDeque::from([(*goal, 0)]));
    while let Some((board, distance)) = queue.pop_front()
        && distance < limit
    {
        for next in "UDLR".chars().filter_map(|step| slide(&board, step)) {
            known.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    known
}

/// How many of the distances are 0, how many 1, and so on.
pub fn counts(distances: impl IntoIterator<Item = u32>) -> Vec<u64> {
    let mut counts = Vec::new();
    for distance in distances.into_iter().map(|distance| distance as usize) {
        counts.resize(counts.len().max(distance + 1), 0);
        counts[distance] += 1;
    }
    counts
}

/// How far each tile is from its home.
pub fn steps_home(board: &Board, goal: &Board) -> Vec<u32> {
    let cols = goal.shape().cols();
    let steps = |(cell, tile): (usize, &u8)| {
        let home = goal.cells().iter().position(|other| other == tile).unwrap();
        ((cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)) as u32
    };
    board.cells().iter().enumerate().filter(|(_, tile)| **tile != 0).map(steps).collect()
}

/// The moves that lead nearer the goal, in `order`.
pub fn hints(known: &HashMap<Board, u32>, board: &Board, order: &str) -> String {
    let is_nearer = |next: Board| known.get(&next).is_some_and(|&at| at < known[board]);
    let nearer = |&step: &char| slide(board, step).is_some_and(is_nearer);
    order.chars().filter(nearer).collect()
}

/// Every optimal solution, in `order`.
pub fn solutions(known: &HashMap<Board, u32>, board: &Board, order: &str) -> Vec<String> {
    if known[board] == 0 {
        return vec![String::new()];
    }
    let continued = |step| {
        let rests = solutions(known, &slide(board, step).unwrap(), order);
        rests.into_iter().map(move |rest| format!("{step}{rest}"))
    };
    hints(known, board, order).chars().flat_map(continued).collect()
}

/// A goal with the blank in one cell, and its tiles in no usual order.
pub fn odd_goal(rows: usize, cols: usize, blank: usize) -> Board {
    let mut cells: Vec<u8> = (1..(rows * cols) as u8).collect();
    cells.sort_by_key(|&tile| (usize::from(tile) * 37 + blank * 11) % 101);
    cells.insert(blank, 0);
    board(rows, cols, &cells)
}

/// A goal for every shape up to 3x3, and every cell of its blank.
pub fn small_goals() -> impl Iterator<Item = Board> {
    let shapes = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)].into_iter();
    shapes.flat_map(|(rows, cols)| (0..rows * cols).map(move |blank| odd_goal(rows, cols, blank)))
}

/// A board that cannot reach any goal that this one can.
pub fn with_two_tiles_swapped(board: &Board) -> Board {
    let swapped = |&tile: &u8| {
        if matches!(tile, 1 | 2) { 3 - tile } else { tile }
    };
    let cells: Vec<u8> = board.cells().iter().map(swapped).collect();
    Board::new(board.shape(), &cells).unwrap()
}
