//! Rules for one goal: which boards are solved, and which can be.

use super::Rules;
use crate::puzzle::{Board, Colouring, Metric, ParseError, Shape};

/// A goal under some rules.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub goal: Board,
    pub metric: Metric,
    pub colouring: Colouring,
    /// The solved boards, unless two tiles are alike. Swapping those changes the parity and nothing
    /// else, so then every board can be solved.
    ends: Option<Vec<Board>>,
}

impl Variant {
    /// Fails if the rules name tiles that do not fit the goal.
    pub fn new(goal: &Board, rules: &Rules) -> Result<Self, ParseError> {
        let colouring = rules.colouring(goal)?;
        let has_alike = colouring.tiles().iter().any(|&tiles| tiles > 1);
        let variant = Self { goal: *goal, metric: rules.metric(), colouring, ends: None };
        // With no two tiles alike, the blank shares its colour with one at most.
        Ok(Self { ends: (!has_alike).then(|| variant.ends().collect()), ..variant })
    }

    /// A solved board for each cell where the blank may end.
    pub fn ends(&self) -> impl Iterator<Item = Board> {
        self.colouring.ends().map(|end| {
            let mut cells = self.goal.cells().to_vec();
            cells.swap(self.goal.blank(), end);
            Board::from_fn(self.goal.shape(), |cell| cells[cell])
        })
    }

    /// Whether the rules change nothing.
    pub fn is_standard(&self) -> bool {
        self.metric == Metric::Single && !self.has_colours()
    }

    /// Whether any two tiles are alike.
    pub fn has_alike(&self) -> bool {
        self.ends.is_none()
    }

    /// Whether any board but the goal is solved.
    pub fn has_colours(&self) -> bool {
        self.colouring.tiles().len() < self.goal.cells().len()
    }

    /// The sum of the tiles' distances from the nearest cell of their colour.
    pub fn manhattan(&self, board: &Board) -> u32 {
        let (shape, colours, homes) = (board.shape(), self.colours(board), self.colouring.cells());
        let nearest = |cell: usize| {
            let own = (0..homes.len()).filter(|&home| homes[home] == colours[cell]);
            own.map(|home| shape.steps_between(cell, home) as u32).min()
        };
        (0..homes.len()).filter(|&cell| cell != board.blank()).filter_map(nearest).sum()
    }

    /// For each cell, the colour of what is there, the blank's included.
    pub fn colours(&self, board: &Board) -> [u8; Shape::MAX_CELLS] {
        let mut colours = board.homes(&self.goal);
        for home in &mut colours[..board.cells().len()] {
            *home = self.colouring.cells()[usize::from(*home)];
        }
        colours
    }

    pub fn is_solved(&self, board: &Board) -> bool {
        self.colours(board).starts_with(self.colouring.cells())
    }

    pub fn is_solvable(&self, board: &Board) -> bool {
        self.ends.as_ref().is_none_or(|ends| ends.iter().any(|end| board.can_reach(end)))
    }
}
