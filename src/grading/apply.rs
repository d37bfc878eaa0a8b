//! Making moves.

use super::replay::Replay;
use crate::input::answer::{Answer, Step, read_answer};
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, Metric, Notation, ParseError};
use crate::runtime::error::Result;
use crate::solver::Tablebase;

impl Tablebase {
    /// The board after `moves`, which are written in any way that [`Tablebase::check`] reads.
    /// `notation` says whose way a direction names.
    ///
    /// ```
    /// use tilebase::{Notation, Solver};
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// let board = "1 2 3/4 0 5/7 8 6".parse()?;
    /// assert_eq!(tablebase.apply(&board, "5 6", Notation::Number)?, *tablebase.goal());
    /// let error = tablebase.apply(&board, "RR", Notation::Blank).unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 would take the blank off the right edge");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The text is not moves, or one of them cannot be made.
    pub fn apply(&self, board: &Board, moves: &str, notation: Notation) -> Result<Board> {
        let steps = steps_of(moves, notation, Some(board))?;
        let replay = self.replay(board, &steps)?;
        match replay.illegal {
            Some(step) => {
                Err(ParseError::new(step.why_illegal(board, self.metric(), replay.legal + 1))
                    .into())
            }
            None => Ok(replay.end),
        }
    }

    /// The board that `moves` lead from, if they lead to this one. From the goal, that is the board
    /// that they solve.
    ///
    /// # Errors
    /// The text is not directions or single tiles, or no board has such moves.
    pub fn undo(&self, board: &Board, moves: &str, notation: Notation) -> Result<Board> {
        let backward = |&step: &Step| match step {
            Step::Blank(way) => Ok(Step::Blank(way.opposite())),
            Step::Tile(_) if self.metric() == Metric::Single => Ok(step),
            _ => Err(ParseError::new(
                "a tile's number does not say how far back a multi-tile move goes",
            )),
        };
        let steps = steps_of(moves, notation, None)?;
        let replay =
            self.replay(board, &steps.iter().rev().map(backward).collect::<Result<Vec<_>, _>>()?)?;
        let why = |step: Step| step.why_illegal(board, self.metric(), replay.length - replay.legal);
        match replay.illegal {
            Some(step) => Err(ParseError::new(format!("played backward, {}", why(step))).into()),
            None => Ok(replay.end),
        }
    }

    fn replay(&self, board: &Board, steps: &[Step]) -> Result<Replay> {
        self.check_shape(board).map(|()| Replay::new(self.metric(), board, steps))
    }
}

fn steps_of(
    moves: &str,
    notation: Notation,
    start: Option<&Board>,
) -> Result<Vec<Step>, ParseError> {
    match read_answer(moves, notation, start)? {
        Answer::Moves(attempt) => Ok(attempt.steps),
        Answer::Null | Answer::Empty => Ok(Vec::new()),
        Answer::Unsolvable => {
            Err(ParseError::new(format!("{} is not a list of moves", quoted(moves.trim()))))
        }
    }
}
