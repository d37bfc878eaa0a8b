//! Proving a table from the rules of the game, on real boards and without the sweep's move tables.
//!
//! Suppose the goal is at 0, neighbours differ by exactly 1, and every other board has a nearer
//! neighbour. Then no path to the goal can be shorter than a board's number, and the nearer
//! neighbours make one of just that length. So the numbers are the true distances.

use std::sync::Mutex;

use super::{Entry, FullTable};
use crate::error::Result;
use crate::index::PerfectHash;
use crate::puzzle::{Board, Move};
use crate::work::{Context, Task, lock};

const JOB_BOARDS: usize = 1 << 17;

pub(super) fn prove(table: &FullTable, context: &Context) -> Result<()> {
    let identity = table.image.header().identity;
    let goal = Board::from_fn(identity.shape, |cell| match cell {
        _ if cell == identity.blank => 0,
        _ => (cell + usize::from(cell < identity.blank)) as u8,
    });
    let rules =
        Rules { hash: PerfectHash::new(&goal), entries: table.image.entries(context)?, goal };
    let states = rules.entries.len();
    let counts = Mutex::new(vec![0; 128]);
    let meter = context.meter(Task::Verifying, states as u64);
    context.for_each((0..states).step_by(JOB_BOARDS), |first| {
        let (indexes, mut found) = (first..states.min(first + JOB_BOARDS), [0; 128]);
        for index in indexes.clone() {
            let board = rules.hash.board(index as u64);
            match rules.distance_if_obeyed(&board, index) {
                Ok(distance) => found[distance as usize] += 1,
                Err(fault) => return Err(table.image.damaged(format!("board {board} {fault}"))),
            }
        }
        lock(&counts).iter_mut().zip(found).for_each(|(count, found)| *count += found);
        meter.advance(indexes.len() as u64)
    })?;
    let mut counts = lock(&counts);
    counts.retain(|&count| count > 0);
    if *counts != table.counts() {
        return Err(table.image.damaged("the header's counts differ from the entries"));
    }
    Ok(())
}

struct Rules<'a> {
    goal: Board,
    hash: PerfectHash,
    entries: &'a [u8],
}

impl Rules<'_> {
    /// The board's distance, or the rule that its entry breaks.
    fn distance_if_obeyed(&self, board: &Board, index: usize) -> std::result::Result<u32, &str> {
        let entry = Entry(self.entries[index]);
        let colour = board.shape().steps_between(board.blank(), self.goal.blank()) % 2;
        let distance = entry.distance(colour);
        let mut first_nearer = None;
        for step in Move::ALL {
            let Some(next) = board.slide(step) else {
                continue;
            };
            let next = self.hash.index(&next).ok_or("has an unsolvable neighbour")?;
            let next_distance = Entry(self.entries[next as usize]).distance(1 - colour);
            if next_distance.abs_diff(distance) != 1 {
                return Err("and a neighbour have distances that do not differ by 1");
            }
            first_nearer = first_nearer.or((next_distance < distance).then_some(step));
        }
        match first_nearer {
            _ if *board == self.goal => {
                (entry.0 == 0).then_some(0).ok_or("is the goal, but not at 0")
            }
            None => Err("has no neighbour nearer the goal"),
            Some(step) if step == entry.parent() => Ok(distance),
            Some(_) => Err("has a parent that is not its first nearer move"),
        }
    }
}
