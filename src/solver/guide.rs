//! Hints that always arrive.
//!
//! A fresh short solution from each board may take another way every time, and go round for ever. So
//! every solution that is given is remembered, and a board on one gets nothing longer than the rest
//! of it. What is left then falls with each move that follows the hint.

use foldhash::HashMap;

use crate::engine::beam::Effort;
use crate::engine::ida::Proved;
use crate::puzzle::{Board, Moves};
use crate::runtime::error::ErrorKind::{GaveUp, NoMemory, Table};
use crate::runtime::error::Result;
use crate::solver::{Solution, Tablebase, needs_search};

/// Up to so many cells, the exact search reaches every board.
const EXACT_CELLS: usize = 16;
/// What the exact search expands for a board that has a solution already: a few milliseconds' worth.
const GLANCE_BOARDS: u64 = 50_000;
/// The way back to a route is looked for among so many of the nearest boards.
const STRAY_BOARDS: usize = 2000;

impl Tablebase {
    /// The way on from a board of any size, or `None` if it cannot reach the goal. Its first move is
    /// the hint, and at the goal it has none.
    ///
    /// Following the hints always ends, also after straying from them, because the solver remembers
    /// the last 1,000 routes that it was asked about. A board on one of them gets the rest of it, at
    /// once. From a board near one, the way back is given if that is shorter than a new route.
    ///
    /// The route is optimal up to 16 cells, unless the search gives up or its tables cannot be had.
    /// Beyond that it is [approximate](Tablebase::approximate), with this `effort`, until the goal is
    /// near enough for a brief exact search.
    ///
    /// ```
    /// use tilebase::{Board, Effort, NamedGoal, Solver};
    ///
    /// let mut board: Board = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0".parse()?;
    /// let tablebase = Solver::in_memory().goal(&NamedGoal::BlankLast.board(board.shape()));
    /// while let Some(route) = tablebase.guide(&board, Effort::new(1)?)?
    ///     && let Some(&hint) = route.moves().first()
    /// {
    ///     board = board.slide(hint).ok_or("illegal")?;
    /// }
    /// assert_eq!(board, *tablebase.goal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide(&self, board: &Board, effort: Effort) -> Result<Option<Solution>> {
        if !self.is_solvable(board)? || !needs_search(board.shape()) {
            return self.solution(board);
        }
        let routes = self.routes();
        let route = match routes.join(self, |other| (other == board).then_some(&[])) {
            Some(rest) if rest.is_optimal() => return Ok(Some(rest)),
            Some(rest) => match self.search_briefly(board, GLANCE_BOARDS)? {
                Proved::Solution(moves) => Solution::new(moves, self.metric(), None),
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

    fn new_route(&self, board: &Board, effort: Effort) -> Result<Option<Solution>> {
        if board.cells().len() <= EXACT_CELLS {
            match self.solution(board) {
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
        Ok(self.routes().join(self, |other| ways.get(other).map(|way| &way[..])))
    }
}

/// The same solution, of which it is also proved that none is shorter than `bound`.
fn at_least(solution: Solution, bound: u32) -> Solution {
    let (metric, bound) = (solution.metric(), bound.max(solution.lower_bound()));
    Solution::new(solution.into_moves(), metric, Some(bound))
}
