//! The textbook heuristics.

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
        move |board| match self {
            Self::Misplaced => {
                let cells = board.cells().iter().zip(goal.cells());
                cells.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count() as f64
            }
            Self::Manhattan => estimate.manhattan(&board.homes(&goal)).into(),
            Self::LinearConflict => estimate.total(&board.homes(&goal)).into(),
        }
    }
}
