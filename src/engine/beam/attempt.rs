//! The beam and the peeling in turn, until the board is solved.

use super::layers::Beam;
use super::pairs::Weights;
use super::peel::Remainder;
use super::score::Score;
use super::target::target;
use crate::puzzle::{Board, Colouring, Metric, Move, Variant};
use crate::runtime::{Context, Meter, Result};

pub(super) struct Attempt<'a> {
    pub metric: Metric,
    pub width: usize,
    pub weights: &'a Weights,
    pub context: &'a Context,
    /// It advances by the fall in Manhattan distance, which is about steady.
    pub meter: &'a Meter<'a>,
    /// The least such distance so far, which the meter has yet to advance by.
    pub nearest: u64,
}

impl Attempt<'_> {
    /// Adds to `moves` until every tile is home. Every round leaves a smaller board, so this ends
    /// whatever the beam does.
    pub fn solve(&mut self, mut left: Remainder, mut moves: Vec<Move>) -> Result<Vec<Move>> {
        while !left.is_solved() {
            let (steps, has_arrived) = self.beam(&left, &left.colouring())?;
            // With only stray tiles left, a beam that stalls has just taken the blank away from
            // them.
            if has_arrived || left.manhattan() > left.shape().cells() as u64 {
                steps.into_iter().for_each(|step| left.slide(step, &mut moves));
            }
            let stalled_at = moves.len();
            while moves.len() == stalled_at && !left.is_solved() {
                left.peel(&mut moves, self.context)?;
            }
        }
        self.meter.advance(self.nearest)?;
        Ok(moves)
    }

    /// Lets each tile make for any cell of its colour. If that stalls, each is given one.
    pub fn solve_by_colours(&mut self, variant: &Variant, start: &Board) -> Result<Vec<Move>> {
        let (moves, _) = self.beam(&Remainder::new(start, &variant.goal), &variant.colouring)?;
        let reached = start.apply(&moves).expect("a beam makes legal moves");
        let end = if variant.is_solved(&reached) { reached } else { target(variant, &reached) };
        self.solve(Remainder::new(&reached, &end), moves)
    }

    /// The moves to a beam's best board, and whether that is solved.
    fn beam(&mut self, left: &Remainder, colouring: &Colouring) -> Result<(Vec<Move>, bool)> {
        let score = Score::new(colouring, left.blank_home(), self.weights)?;
        let mut beam = Beam::new(&score, left.homes(), self.metric, self.width, self.context)?;
        while beam.advance()? {
            let now = beam.boards().take(1).map(|(state, _)| score.manhattan(state));
            let now = now.fold(self.nearest, u64::min);
            self.meter.advance(self.nearest - now)?;
            self.nearest = now;
        }
        Ok((beam.best_moves(), beam.has_arrived()))
    }
}
