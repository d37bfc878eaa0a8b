//! Hints that always arrive.
//!
//! A fresh short solution from each board may take another way every time, and go round for ever. So
//! every solution that is given is remembered, and a board on one gets nothing longer than the rest
//! of it. What is left then falls with each move that follows the hint.

use foldhash::HashMap;

use super::{Tablebase, needs_search};
use crate::engine::beam::Effort;
use crate::engine::ida::Proved;
use crate::puzzle::{Board, Moves, Rules, Solution};
use crate::runtime::Result;
use crate::runtime::error::ErrorKind::{GaveUp, NoMemory, Table};

/// Up to so many cells, the exact search reaches every board.
const EXACT_CELLS: usize = 16;
/// What the exact search expands for a board that has a solution already: a few milliseconds' worth.
pub(super) const BRIEF_NODES: u64 = 50_000;
/// The way back to a route is looked for among so many of the nearest boards.
const STRAY_BOARDS: usize = 2000;

impl Tablebase {
    /// The next move from a board of any size, or `None` if it is solved or cannot be. It is the
    /// first move of the [route](Tablebase::route), so following it always ends.
    ///
    /// ```
    /// use tilebase::{Board, Effort, Tablebase};
    ///
    /// let reversed = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0";
    /// let (mut board, tablebase): (Board, _) = (reversed.parse()?, Tablebase::new("5x5")?);
    /// while let Some(steps) = tablebase.guide(&board, Effort::new(1)?)? {
    ///     board = board.apply(&steps).ok_or("illegal")?;
    /// }
    /// assert_eq!(board, *tablebase.goal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide(&self, board: &Board, effort: Effort) -> Result<Option<Moves>> {
        Ok(self.route(board, effort)?.and_then(|route| route.each_move().next().map(Moves::from)))
    }

    /// The whole way on from a board of any size, or `None` if it cannot reach the goal.
    ///
    /// Following routes always ends, also after straying from them, because the solver remembers
    /// the last 1,000 that it was asked about. A board on one of them gets the rest of it, at
    /// once. From a board near one, the way back is given if that is shorter than a new route.
    ///
    /// The route is optimal up to 16 cells, unless the search gives up or its tables cannot be had.
    /// Beyond that it is [approximate](Tablebase::approximate), with this `effort`, until the goal
    /// is near enough for a brief exact search.
    pub fn route(&self, board: &Board, effort: Effort) -> Result<Option<Solution>> {
        if !self.is_solvable(board)? || !needs_search(board.shape()) {
            return self.solve(board);
        }
        let routes = &self.cache.routes;
        let route = match routes.join(self, |other| (other == board).then_some(&[])) {
            Some(rest) if rest.is_optimal() => return Ok(Some(rest)),
            Some(rest) => match self.search_briefly(board, BRIEF_NODES)? {
                Proved::Solution(moves) => Solution::optimal(moves, self.metric()),
                Proved::LowerBound(bound) => return Ok(Some(at_least(rest, bound))),
            },
            None => {
                let Some(new) = self.new_route(board, effort)? else { return Ok(None) };
                let back = if new.is_optimal() { None } else { self.way_back(board)? };
                match back {
                    Some(back) if back.length() < new.length() => at_least(back, new.lower_bound()),
                    _ => new,
                }
            }
        };
        routes.remember(self, board, &route);
        Ok(Some(route))
    }

    /// The moves that make a board from the goal, or `None` if none do. They are the fewest up to 16
    /// cells and near the goal, and otherwise an [approximate](Tablebase::approximate) way.
    pub fn scramble_moves(&self, board: &Board) -> Result<Option<Moves>> {
        let whole_goal = self.clone().with_rules(&Rules::default().with_metric(self.metric()))?;
        let solution = whole_goal.new_route(board, Effort::default())?;
        Ok(solution.map(|it| it.moves().iter().rev().map(|step| step.opposite()).collect()))
    }

    /// Each move that can be made, in [order](Tablebase::with_order), and the board after it.
    ///
    /// # Errors
    /// The board's shape is not the goal's.
    pub fn neighbours(&self, board: &Board) -> Result<Vec<(Moves, Board)>> {
        self.check_shape(board)?;
        Ok(self.metric().moves_from(board, self.question.order).collect())
    }

    fn new_route(&self, board: &Board, effort: Effort) -> Result<Option<Solution>> {
        if board.cells().len() <= EXACT_CELLS {
            match self.solve(board) {
                Err(error) if matches!(error.kind(), GaveUp | Table | NoMemory) => {}
                optimal => return optimal,
            }
        }
        self.approximate(board, effort)
    }

    /// The shortest solution that goes to a route nearby, and along it.
    fn way_back(&self, board: &Board) -> Result<Option<Solution>> {
        let (mut ways, mut layer) = (HashMap::default(), vec![(*board, Moves::default())]);
        while !layer.is_empty() && ways.len() < STRAY_BOARDS {
            for (board, way) in std::mem::take(&mut layer) {
                if ways.len() < STRAY_BOARDS && !ways.contains_key(&board) {
                    let longer = |steps: Moves| way.iter().chain(&steps).copied().collect();
                    let onward = self.neighbours(&board)?.into_iter();
                    layer.extend(onward.map(|(steps, next)| (next, longer(steps))));
                    ways.insert(board, way);
                }
            }
        }
        Ok(self.cache.routes.join(self, |other| ways.get(other).map(|way| &way[..])))
    }
}

/// The same solution, of which it is also proved that none is shorter than `bound`.
fn at_least(solution: Solution, bound: u32) -> Solution {
    let (metric, bound) = (solution.metric(), bound.max(solution.lower_bound()));
    Solution::bounded(solution.into_moves(), metric, bound)
}
