//! The goals that have a name at every size.

use std::fmt;

use super::{Board, Move, Shape};

/// A usual goal. Any other [`Board`] can be a goal too.
///
/// It prints and parses as `blank-last`, `blank-first` or `spiral`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NamedGoal {
    /// `1 2 3/4 5 6/7 8 0`
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`: clockwise from the top left, the blank last. Also called `snail`.
    Spiral,
}

impl NamedGoal {
    /// Every named goal.
    pub const ALL: &[Self] = &[Self::BlankLast, Self::BlankFirst, Self::Spiral];

    /// This goal on a board of the given shape.
    pub fn board(self, shape: Shape) -> Board {
        match self {
            Self::BlankLast => Board::from_fn(shape, |cell| ((cell + 1) % shape.cells()) as u8),
            Self::BlankFirst => Board::from_fn(shape, |cell| cell as u8),
            Self::Spiral => spiral(shape),
        }
    }

    /// The name of a goal, if it has one.
    pub fn of(goal: &Board) -> Option<Self> {
        Self::ALL.iter().copied().find(|name| name.board(goal.shape()) == *goal)
    }

    /// The first named goal that a board can reach.
    pub fn reachable_from(board: &Board) -> Option<Self> {
        Self::ALL.iter().copied().find(|name| board.can_reach(&name.board(board.shape())))
    }
}

fn spiral(shape: Shape) -> Board {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cells = [0; Shape::MAX_CELLS];
    let (mut cell, mut turns, mut tile) = (0, 0, 1);
    while tile < shape.cells() {
        match shape.neighbour(cell, CLOCKWISE[turns % 4]) {
            Some(next) if cells[next] == 0 => {
                cells[cell] = tile as u8;
                (cell, tile) = (next, tile + 1);
            }
            _ => turns += 1,
        }
    }
    Board::from_fn(shape, |cell| cells[cell])
}

impl fmt::Display for NamedGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BlankLast => "blank-last",
            Self::BlankFirst => "blank-first",
            Self::Spiral => "spiral",
        })
    }
}
