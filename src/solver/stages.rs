//! A solution in stages, as people solve: each stage is the same search under [`Rules::with_only`].
//!
//! [`Rules::with_only`]: crate::Rules::with_only

use super::guide::BRIEF_NODES;
use super::{Tablebase, needs_search};
use crate::engine::beam::Effort;
use crate::engine::ida::Proved;
use crate::puzzle::{Board, Moves, Solution, Stages};
use crate::runtime::{Error, Result};

/// One stage of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The tiles that it brings home, besides those of the earlier stages.
    pub tiles: Vec<u8>,
    /// The board at its start.
    pub board: Board,
    /// The blank's steps.
    pub moves: Moves,
    /// How many moves those are, in the metric.
    pub length: u32,
}

impl Tablebase {
    /// Solves each stage from where the last one ended, and gives the whole solution and its stages,
    /// or `None` if the board cannot reach the goal. The whole is seldom the shortest, and says so.
    ///
    /// Each stage gets its first optimal solution. With an `effort` it gets an
    /// [approximate](Tablebase::approximate) one instead, which works at any size.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// let (board, rows) = ("867254301".parse()?, "rows".parse()?);
    /// let (whole, stages) = tablebase.solve_in_stages(&board, &rows, None)?.unwrap();
    /// assert_eq!((stages.len(), &stages[0].tiles[..], whole.lower_bound()), (2, &[1, 2, 3][..], 31));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Besides the usual, the stages do not fit the goal or the rules.
    pub fn solve_in_stages(
        &self,
        board: &Board,
        stages: &Stages,
        effort: Option<Effort>,
    ) -> Result<Option<(Solution, Vec<Stage>)>> {
        let aims = self.for_one_question().each_stage(stages)?;
        if !self.is_solvable(board)? {
            return Ok(None);
        }
        let (mut at, mut solved, mut bound) = (*board, Vec::new(), 0);
        let (mut nodes, mut time) = Default::default();
        for (number, (tiles, aim)) in (1..).zip(aims) {
            let found =
                effort.map_or_else(|| aim.solve(&at), |effort| aim.approximate(&at, effort));
            let found = found.map_err(|error| match error {
                // One stage's solution is none of the whole, and only the first one's bound holds
                // for it.
                Error::GaveUp { lower_bound, .. } => {
                    Error::gave_up(if number == 1 { lower_bound } else { bound })
                }
                error => error,
            });
            let Some(found) = found? else { return Ok(None) };
            // No solution of the whole is shorter than the fewest moves for its first stage.
            bound = if number == 1 { found.lower_bound() } else { bound };
            (nodes, time) = (found.nodes() + nodes, found.search_time() + time);
            let stage =
                Stage { tiles, board: at, length: found.length(), moves: found.into_moves() };
            at = at.apply(&stage.moves).expect("a solution's moves are legal");
            solved.push(stage);
        }
        if solved.len() > 1 {
            bound = bound.max(match needs_search(board.shape()) {
                true => match self.search_briefly(board, BRIEF_NODES)? {
                    Proved::Solution(moves) => self.metric().length(&moves),
                    Proved::LowerBound(bound) => bound,
                },
                false => self.distance(board)?.unwrap_or(0),
            });
        }
        let moves = solved.iter().flat_map(|stage| stage.moves.iter().copied()).collect();
        Ok(Some((Solution::bounded(moves, self.metric(), bound).with_work(nodes, time), solved)))
    }

    /// Each stage's own tiles, and the tablebase that aims for them and all earlier ones.
    pub(crate) fn each_stage(&self, stages: &Stages) -> Result<Vec<(Vec<u8>, Self)>> {
        let aims = stages.aims(self.goal(), self.rules())?.into_iter();
        aims.map(|(tiles, rules)| Ok((tiles, self.clone().with_rules(&rules)?))).collect()
    }
}
