//! The numbers above a board: its side, its rows and columns, or a count of cases.

use super::validate::flat;
use super::written::{Reading, Written};
use crate::puzzle::{Board, ParseError, Shape};

#[derive(Debug)]
pub(super) enum Heading {
    /// A number a line. A count and a side make two; more are a board with a cell on each line.
    Numbers(Vec<u8>),
    /// `2 3` or `2x3`.
    Sides { rows: usize, cols: usize },
    /// `3x2:` before the cells, as in a game's ID. Games differ on which side comes first.
    GameId(Shape),
}

impl Heading {
    /// The width that the board may have. A lone number may be a count instead.
    pub(super) fn width(&self) -> Option<usize> {
        match self {
            Self::Numbers(numbers) => numbers.last().map(|&side| side.into()),
            Self::Sides { cols, .. } => Some(*cols),
            Self::GameId(_) => None,
        }
    }

    /// The rows and columns that the board must have.
    pub(super) fn sides(&self) -> Option<(usize, usize)> {
        match *self {
            Self::Numbers(_) => None,
            Self::Sides { rows, cols } => Some((rows, cols)),
            Self::GameId(shape) => Some((shape.rows(), shape.cols())),
        }
    }

    /// The board, if the numbers are a side and then all its cells.
    pub(super) fn board_under_side(&self) -> Option<Written> {
        let Self::Numbers(numbers) = self else {
            return None;
        };
        let (&side, cells) = numbers.split_first()?;
        let is_full = cells.len() == usize::from(side).pow(2);
        is_full.then(|| flat(cells, None).ok()?.board().copied())?.map(Written::Rows)
    }

    /// Whether there are too many numbers for them to be about another board.
    pub(super) fn is_column(&self) -> bool {
        matches!(self, Self::Numbers(numbers) if numbers.len() > 2)
    }

    /// What it is where it heads no board.
    pub(super) fn alone(&self) -> Reading {
        match self {
            Self::Numbers(cells) if self.is_column() => flat(cells, None)
                .map_err(|cause| ParseError::new(format!("in a column of numbers, {cause}"))),
            Self::Numbers(_) => Err(ParseError::new("a lone number is not a board")),
            _ => Err(ParseError::new("this size has no board after it")),
        }
    }

    /// Holds the board below to what this says, and gives a flat one its shape.
    pub(super) fn apply(&self, written: Written) -> Reading {
        let Some(board) = written.board() else {
            return Ok(written);
        };
        let (own, is_flat) = (board.shape(), matches!(written, Written::Flat(_)));
        let differs = |sides| {
            ParseError::new(format!("the board is {own}, but the numbers above it say {sides}"))
        };
        match *self {
            Self::Numbers(ref numbers) => match numbers[..] {
                // Some courses give the blank's place in the goal there.
                [_, second]
                    if ![1, own.rows(), own.cols(), own.cells()].contains(&second.into()) =>
                {
                    let cause = format!("the number {second} above the board is not its side");
                    Err(ParseError::new(cause))
                }
                _ => Ok(written),
            },
            Self::Sides { rows, cols } => match Shape::new(rows, cols) {
                Ok(shape) if shape == own || is_flat => {
                    Board::new(shape, board.cells()).map(Written::Rows)
                }
                _ => Err(differs(format!("{rows}x{cols}"))),
            },
            // A flat board that is not square waits for a size.
            Self::GameId(shape) if is_flat => Board::new(shape, board.cells()).map(Written::Flat),
            Self::GameId(shape) if own == shape || own == shape.transposed() => Ok(written),
            Self::GameId(shape) => Err(differs(shape.to_string())),
        }
    }
}
