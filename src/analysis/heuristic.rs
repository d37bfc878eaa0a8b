//! The textbook heuristics, and the usual mistake in writing one.

use std::fmt;
use std::sync::Arc;

use crate::puzzle::Board;
use crate::search::LinearConflicts;

/// A textbook lower bound on the distance. None of them counts the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not in their goal cell.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// Manhattan, plus 2 for each tile that must leave its row or column so that the rest are in
    /// order.
    LinearConflict,
}

impl Heuristic {
    /// This heuristic as a function of boards with the shape of `goal`, ready for
    /// [`Tablebase::audit`](crate::Tablebase::audit).
    pub fn for_goal(self, goal: &Board) -> impl Fn(&Board) -> f64 + Send + Sync + use<> {
        let (goal, estimate) = (*goal, LinearConflicts::new(goal));
        move |board| self.of(board, &goal, &estimate).into()
    }

    /// `estimate` is the one for `goal`.
    #[inline]
    fn of(self, board: &Board, goal: &Board, estimate: &LinearConflicts) -> u32 {
        match self {
            Self::Misplaced => {
                let cells = board.cells().iter().zip(goal.cells());
                cells.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count() as u32
            }
            Self::Manhattan => estimate.manhattan(&board.homes(goal)),
            Self::LinearConflict => estimate.total(&board.homes(goal)),
        }
    }
}

/// The textbook heuristics for one goal, as they are when the blank is counted as a tile.
#[derive(Clone)]
pub(super) struct BlankAsTile {
    goal: Board,
    estimate: Arc<LinearConflicts>,
}

impl fmt::Debug for BlankAsTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.goal.fmt(f)
    }
}

impl BlankAsTile {
    pub fn new(goal: &Board) -> Self {
        Self { goal: *goal, estimate: LinearConflicts::new(goal).into() }
    }

    pub fn goal(&self) -> &Board {
        &self.goal
    }

    fn value(&self, heuristic: Heuristic, board: &Board) -> f64 {
        let steps = board.shape().steps_between(board.blank(), self.goal.blank()) as u32;
        let extra = if heuristic == Heuristic::Misplaced { steps.min(1) } else { steps };
        (heuristic.of(board, &self.goal, &self.estimate) + extra).into()
    }
}

/// Which of those have given every estimate so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Suspects([Option<Heuristic>; 3]);

impl Default for Suspects {
    fn default() -> Self {
        Self([Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict].map(Some))
    }
}

impl Suspects {
    pub fn any(self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    /// Clears those that do not give this estimate.
    #[inline]
    pub fn narrow(&mut self, mistakes: &BlankAsTile, board: &Board, estimate: f64) {
        for suspect in &mut self.0 {
            suspect.take_if(|&mut heuristic| mistakes.value(heuristic, board) != estimate);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = own.and(other));
    }
}
