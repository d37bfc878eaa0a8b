//! The baselines: a breadth-first search with a queue, which ranks every board that it meets, and a
//! recursive IDA* with a table of changes in Manhattan distance.

use std::array::from_fn;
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

/// IDA* on the 15-puzzle, to the goal with the blank first.
pub struct Ida {
    cells: [u8; 16],
    /// For each cell, the cells beside it in the order up, left, right, down.
    neighbours: [Vec<usize>; 16],
    /// For each tile, and the cells that it goes from and to.
    changes: [[[i8; 16]; 16]; 16],
    generated: u64,
}

impl Ida {
    /// The nodes that it generates until its first solution.
    pub fn generated(start: &Board) -> u64 {
        let steps = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as i8;
        let mut ida = Self {
            cells: start.cells().try_into().unwrap(),
            neighbours: from_fn(|cell| (0..16).filter(|&other| steps(cell, other) == 1).collect()),
            changes: from_fn(|tile| {
                from_fn(|from| from_fn(|to| steps(tile, to) - steps(tile, from)))
            }),
            generated: 1,
        };
        let tiles = ida.cells.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let estimate = tiles.map(|(cell, &tile)| i32::from(steps(cell, tile.into()))).sum();
        (estimate..).step_by(2).find(|&bound| ida.solves(start.blank(), 16, estimate, bound));
        ida.generated
    }

    fn solves(&mut self, blank: usize, last: usize, estimate: i32, left: i32) -> bool {
        if estimate == 0 {
            return true;
        }
        for nth in 0..self.neighbours[blank].len() {
            let from = self.neighbours[blank][nth];
            if from == last {
                continue;
            }
            self.generated += 1;
            let tile = self.cells[from];
            let next = estimate + i32::from(self.changes[usize::from(tile)][from][blank]);
            if next < left {
                self.cells[blank] = tile;
                if self.solves(from, blank, next, left - 1) {
                    return true;
                }
                self.cells[from] = tile;
            }
        }
        false
    }
}
