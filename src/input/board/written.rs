//! What plain text holds: boards and goals, which may still be waiting for a shape, and labels.

use super::label::Role;
use crate::puzzle::{Board, NamedGoal, ParseError};

/// A valid board or goal, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    /// With its rows shown.
    Rows(Board),
    /// As one list. Its shape is only a guess: the same cells may be meant for another.
    Flat(Board),
    Named(NamedGoal),
}

/// Text in the place of a board or a goal, good or bad.
pub(crate) type Reading = Result<Written, ParseError>;

/// One thing in a text of many boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Value(Reading),
    /// It names the next value.
    Label(Role),
    /// It might mean "goal". Its line follows as a bad value.
    UnknownLabel {
        /// A valid board or name is on that line, rather than perhaps below it.
        has_board: bool,
    },
}

impl Written {
    /// What was meant, if the numbers are a picture's pieces.
    pub(crate) fn renumber_pieces(&self) -> Self {
        match self {
            Self::Rows(board) => Self::Rows(board.renumber_pieces()),
            Self::Flat(board) => Self::Flat(board.renumber_pieces()),
            Self::Named(_) => *self,
        }
    }

    pub(crate) fn board(&self) -> Option<&Board> {
        match self {
            Self::Rows(board) | Self::Flat(board) => Some(board),
            Self::Named(_) => None,
        }
    }
}

impl Item {
    pub(super) fn bad(cause: impl Into<String>) -> Self {
        Self::Value(Err(ParseError::new(cause)))
    }

    pub(crate) fn is_board(&self) -> bool {
        matches!(self, Self::Value(Ok(written)) if written.board().is_some())
    }
}
