//! The heuristics that have a name, and the usual mistake in writing one.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::partition::Partition;
use crate::engine::ida::LinearConflicts;
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, ParseError};

/// A lower bound on the distance. All are consistent, and none counts the blank.
///
/// It prints and parses as `zero`, `misplaced`, `manhattan`, `linear-conflict`, `patterns` or
/// `patterns:1..5/6..10/11..15`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not in their goal cell.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells.
    #[default]
    Manhattan,
    /// Manhattan, plus 2 for each tile that must leave its row or column so that the rest are in
    /// order.
    LinearConflict,
    /// 0 for every board, which makes A* a breadth-first search.
    Zero,
    /// What the stored pattern databases give the exact search, from 13 to 25 cells. A later release
    /// may have better ones.
    Patterns,
    /// An additive pattern database for one's own groups of tiles, up to 25 cells.
    Partition(Partition),
}

impl Heuristic {
    /// Every heuristic that is a name alone, the weakest first.
    pub const ALL: &[Self] =
        &[Self::Zero, Self::Misplaced, Self::Manhattan, Self::LinearConflict, Self::Patterns];

    /// What it prints as, without any groups.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero",
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Patterns | Self::Partition(_) => "patterns",
        }
    }

    /// `conflicts` are those for `goal`. `None` if it needs tables.
    #[inline]
    pub(super) fn of(
        self,
        board: &Board,
        goal: &Board,
        conflicts: &LinearConflicts,
    ) -> Option<u32> {
        Some(match self {
            Self::Zero => 0,
            Self::Misplaced => {
                let cells = board.cells().iter().zip(goal.cells());
                cells.filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count() as u32
            }
            Self::Manhattan => conflicts.manhattan(&board.homes(goal)),
            Self::LinearConflict => conflicts.total(&board.homes(goal)),
            Self::Patterns | Self::Partition(_) => return None,
        })
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Partition(groups) => f.pad(&format!("patterns:{groups}")),
            _ => f.pad(self.name()),
        }
    }
}

impl FromStr for Heuristic {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().replace('_', "-");
        if let Some((_, groups)) =
            name.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("patterns"))
        {
            return groups.parse().map(Self::Partition);
        }
        let named = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(&name));
        named.copied().ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|known| known.name())).join(", ");
            ParseError::new(format!(
                "{} is not a heuristic: use one of {names}, or patterns:1..4/5..8",
                quoted(text)
            ))
        })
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

    fn value(&self, heuristic: Heuristic, board: &Board) -> Option<f64> {
        let steps = board.shape().steps_between(board.blank(), self.goal.blank()) as u32;
        let extra = if heuristic == Heuristic::Misplaced { steps.min(1) } else { steps };
        Some((heuristic.of(board, &self.goal, &self.estimate)? + extra).into())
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
            suspect.take_if(|&mut heuristic| mistakes.value(heuristic, board) != Some(estimate));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = own.and(other));
    }
}
