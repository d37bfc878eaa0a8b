//! Walks from the goal that never undo a move, each as likely as any other.

use crate::analysis::draw::Draw;
use crate::analysis::supply::Wanted;
use crate::puzzle::{Board, Move, Moves};

/// By the blank's cell, and by the move that took it there.
type Counts = Vec<[f64; 4]>;

/// The walks that have a wanted length, and leave the blank where it is wanted.
///
/// Their numbers pass any integer type. Rounding changes a walk's chance by a few parts in 10¹⁶ a
/// move, and is the same on every machine.
pub(super) struct Walks {
    goal: Board,
    /// All the walks of each length, from 1.
    counts: Vec<Counts>,
    /// The wanted lengths and last cells, and how many walks have them.
    ends: Vec<((usize, usize), f64)>,
}

impl Walks {
    /// `None` if there are more than `most`.
    pub fn count(goal: &Board, wanted: &Wanted, farthest: u32, most: f64) -> Option<Self> {
        let shape = goal.shape();
        let mut walks = Self { goal: *goal, counts: Vec::new(), ends: Vec::new() };
        let mut total = 0.0;
        for length in 0..=farthest as usize {
            let ending_at = |cell: usize| match walks.counts.last() {
                None => f64::from(cell == goal.blank()),
                Some(counts) => counts[cell].iter().sum(),
            };
            let cells = (0..shape.cells()).filter(|&cell| wanted.allows_blank(cell, goal));
            for cell in cells.filter(|_| wanted.has(length as u32)) {
                walks.ends.push(((length, cell), ending_at(cell)));
                total += ending_at(cell);
            }
            let arriving = |cell: usize, step: Move| {
                let Some(from) = shape.neighbour(cell, step.opposite()) else { return 0.0 };
                let before = |counts| before(counts, from, step).map(|(_, count)| count).sum();
                walks.counts.last().map_or(f64::from(from == goal.blank()), before)
            };
            let longer = (0..shape.cells()).map(|cell| Move::ALL.map(|step| arriving(cell, step)));
            let longer: Counts = longer.collect();
            if total > most || longer.as_flattened().iter().any(|count| count.is_infinite()) {
                return None;
            }
            walks.counts.push(longer);
        }
        Some(walks)
    }

    /// The board at the end of a walk, and the way back. The walk is drawn from its end.
    pub fn draw(&self, draw: &mut Draw) -> (Board, Moves) {
        let (length, mut cell) = draw.weighted(self.ends.iter().copied());
        let mut back = Moves::default();
        for counts in self.counts[..length].iter().rev() {
            let step = match back.last() {
                None => draw.weighted(Move::ALL.into_iter().zip(counts[cell])),
                Some(later) => draw.weighted(before(counts, cell, later.opposite())),
            };
            back.push(step.opposite());
            cell = self.goal.shape().neighbour(cell, step.opposite()).unwrap_or(cell);
        }
        let mut board = self.goal;
        back.iter().rev().for_each(|step| _ = board.play(step.opposite()));
        (board, back)
    }
}

/// The moves into a cell that `step` may follow, and the walks that end with each.
fn before(counts: &Counts, cell: usize, step: Move) -> impl Iterator<Item = (Move, f64)> + Clone {
    let each = Move::ALL.into_iter().zip(counts[cell]);
    each.filter(move |&(earlier, _)| earlier != step.opposite())
}
