//! Making moves.

use super::replay::Replay;
use crate::input::answer::{Answer, Attempt, read_answer};
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, Moves, Notation, ParseError};
use crate::runtime::error::{Error, Result};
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
        self.check_shape(board)?;
        let invalid = |cause| Err(Error::from(ParseError::new(cause)));
        let attempt = match read_answer(moves, notation, Some(board))? {
            Answer::Moves(attempt) => attempt,
            Answer::Null | Answer::Empty => Attempt::default(),
            Answer::Unsolvable => {
                return invalid(format!("{} is not a list of moves", quoted(moves.trim())));
            }
        };
        let replay = Replay::new(self.metric(), board, &attempt.steps);
        match replay.illegal {
            Some(step) => invalid(step.why_illegal(board, self.metric(), replay.legal + 1)),
            None => Ok(replay.end),
        }
    }

    /// Each move that can be made, in [order](Tablebase::with_order), and the board after it.
    ///
    /// # Errors
    /// The board's shape is not the goal's.
    pub fn neighbours(&self, board: &Board) -> Result<Vec<(Moves, Board)>> {
        self.check_shape(board)?;
        Ok(self.metric().moves_from(board, self.question.order).collect())
    }
}
