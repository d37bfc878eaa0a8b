//! The baseline: a breadth-first search with a queue, which ranks every board that it meets.

use std::collections::VecDeque;
use std::hint::black_box;

use tilebase::Board;

const UNSEEN: u8 = u8::MAX;

/// Fills a table with each board's distance and parent, and gives the boards at each distance.
pub fn search(goal: &Board) -> Vec<u64> {
    let (rows, cols, cells) = (goal.shape().rows(), goal.shape().cols(), goal.cells().len());
    let plane_len = (3..cells).product::<usize>();
    let index = |board: &[u8; 12], blank: usize| {
        let (mut seen, mut rank) = (0u32, 0);
        for (place, &tile) in board[..cells].iter().filter(|&&tile| tile != 0).enumerate() {
            let earlier_and_smaller = (seen & ((1 << tile) - 1)).count_ones() as usize;
            rank = rank * (cells - 1 - place) + usize::from(tile) - 1 - earlier_and_smaller;
            seen |= 1 << tile;
        }
        blank * plane_len + rank / 2
    };

    let (mut table, mut counts, mut start) = (vec![UNSEEN; cells * plane_len], Vec::new(), [0; 12]);
    start[..cells].copy_from_slice(goal.cells());
    table[index(&start, goal.blank())] = 0;
    let mut queue = VecDeque::from([(start, goal.blank() as u8, 0u8)]);
    while let Some((board, blank, distance)) = queue.pop_front() {
        counts.resize(usize::from(distance) + 1, 0);
        counts[usize::from(distance)] += 1;
        let blank = usize::from(blank);
        let (row, col) = (blank / cols, blank % cols);
        let neighbours = [
            (row + 1 < rows).then(|| blank + cols),
            (row > 0).then(|| blank - cols),
            (col + 1 < cols).then(|| blank + 1),
            (col > 0).then(|| blank - 1),
        ];
        for (parent, to) in (0..).zip(neighbours) {
            let Some(to) = to else { continue };
            let mut next = board;
            next.swap(blank, to);
            let entry = &mut table[index(&next, to)];
            if *entry == UNSEEN {
                *entry = distance.div_ceil(2) << 2 | parent;
                queue.push_back((next, to as u8, distance + 1));
            }
        }
    }
    black_box(table);
    counts
}
