//! Boards and goals that may still be waiting for a shape, and the rule that gives them one.
//!
//! The shape is the size that was asked for, else that of whichever of the two shows its rows,
//! else a square. Anything that disagrees with it is an error.

use std::str::FromStr;

use super::label::{Role, heading_as_label};
use super::lines::{read_all, read_one};
use super::validate::flat;
use super::written::{Item, Written};
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, NamedGoal, ParseError, Shape};

/// What messages call a size that was asked for.
const SIZE: &str = "the size";

/// A goal as a user gives it: a name, or a board in any form. It may have no shape yet.
///
/// The default is [`NamedGoal::BlankLast`].
///
/// ```
/// use tilebase::Goal;
///
/// let goal: Goal = "spiral".parse()?;
/// assert_eq!(goal.resolve(None)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// assert_eq!(goal.resolve(Some("2x3".parse()?))?.to_string(), "1 2 3/0 5 4");
/// # Ok::<(), tilebase::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal(pub(crate) Written);

impl Goal {
    /// The goal whose cells, row by row, are these. It takes its shape from the size or the board.
    ///
    /// # Errors
    /// A tile is repeated or out of range, or no board has so many cells.
    pub fn from_cells(cells: &[u8]) -> Result<Self, ParseError> {
        flat(cells, None).map(Self)
    }

    /// The goal where there is no board to go by: in `size`, else in its own shape, else 3x3.
    ///
    /// # Errors
    /// It does not fit `size`, or it is a flat list that could have two shapes.
    pub fn resolve(&self, size: Option<Shape>) -> Result<Board, ParseError> {
        let shape = match (size, &self.0) {
            (Some(size), _) => size,
            (None, Written::Rows(goal)) => goal.shape(),
            (None, Written::Flat(goal)) => square(goal, SIZE)?,
            (None, _) => Shape::new(3, 3)?,
        };
        fit(&self.0, "the goal", shape, SIZE)
    }

    /// The goal that is meant if its numbers are [a picture's pieces](Board::renumber_pieces).
    #[must_use]
    pub fn renumber_pieces(&self) -> Self {
        Self(self.0.renumber_pieces())
    }

    /// Its shape, if it shows its rows.
    pub fn shape(&self) -> Option<Shape> {
        match &self.0 {
            Written::Rows(goal) => Some(goal.shape()),
            _ => None,
        }
    }
}

impl Default for Goal {
    fn default() -> Self {
        NamedGoal::default().into()
    }
}

impl From<Board> for Goal {
    fn from(goal: Board) -> Self {
        Self(Written::Rows(goal))
    }
}

impl From<NamedGoal> for Goal {
    fn from(goal: NamedGoal) -> Self {
        Self(Written::Named(goal))
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_one(text, None).map(Self).map_err(|error| match text.contains(char::is_numeric) {
            true => error,
            false => ParseError::new("a goal is blank-last, blank-first, spiral or a board"),
        })
    }
}

/// A board and its goal, of the same shape.
///
/// The shape is `size` if that is given, else that of whichever of the two shows its rows, else a
/// square.
///
/// ```
/// use tilebase::Puzzle;
///
/// let puzzle = Puzzle::parse("412503", &"1 2/3 4/5 0".parse()?, None)?;
/// assert_eq!(puzzle.board.to_string(), "4 1/2 5/0 3");
/// # Ok::<(), tilebase::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where the moves start.
    pub board: Board,
    /// Where they should end.
    pub goal: Board,
}

impl Puzzle {
    /// The puzzle of a board whose shape is known.
    ///
    /// # Errors
    /// The board, the goal and `size` disagree.
    pub fn new(board: Board, goal: &Goal, size: Option<Shape>) -> Result<Self, ParseError> {
        puzzle(&Written::Rows(board), &goal.0, size, SIZE)
    }

    /// The puzzle of one board, written in any form.
    ///
    /// # Errors
    /// As for [`Puzzle::from_cells`], or the text is not one board.
    pub fn parse(text: &str, goal: &Goal, size: Option<Shape>) -> Result<Self, ParseError> {
        puzzle(&read_one(text, size.or(goal.shape()))?, &goal.0, size, SIZE)
    }

    /// The puzzle of a text that has both a board and a labelled goal, as an exercise does. `None`
    /// for any other text.
    ///
    /// # Errors
    /// The board or the goal is bad, or they and `size` disagree.
    pub fn parse_labelled(text: &str, size: Option<Shape>) -> Result<Option<Self>, ParseError> {
        let (mut boards, mut goals, mut is_goal) = (Vec::new(), Vec::new(), false);
        let text = Vec::from_iter(text.lines().map(heading_as_label)).join("\n");
        read_all(&text, size, &mut |_, item| match item {
            Item::Label(role) => is_goal = role == Role::Goal,
            Item::Value(goal) if std::mem::take(&mut is_goal) => goals.push(goal),
            Item::Value(board) => boards.push(board),
            Item::UnknownLabel { .. } => {}
        })?;
        let ([board], [goal]) = (&boards[..], &goals[..]) else { return Ok(None) };
        puzzle(&board.clone()?, &goal.clone()?, size, SIZE).map(Some)
    }

    /// Fails unless the text of [a picture's pieces](Board::renumber_pieces) has a piece 0. Any other
    /// blank, such as 16 on a 4x4, would be taken for that piece.
    ///
    /// # Errors
    /// It has none.
    pub fn ensure_pieces(text: &str) -> Result<(), ParseError> {
        let is_zero = |number: &str| {
            let whole = number.split('.').next().unwrap_or(number);
            ["0", "00"].contains(&whole) || (whole.len() >= 4 && whole.contains('0'))
        };
        match text.split(|c: char| !c.is_ascii_digit() && c != '.').any(is_zero) {
            true => Ok(()),
            false => Err(no_piece_0()),
        }
    }

    /// The puzzle of the board whose cells, row by row, are these. The blank is 0 or, failing
    /// that, 9 on a 3x3 or 16 on a 4x4.
    ///
    /// # Errors
    /// A tile is repeated or out of range; the board, the goal and `size` disagree; or nothing
    /// says which of two shapes is meant.
    pub fn from_cells(cells: &[u8], goal: &Goal, size: Option<Shape>) -> Result<Self, ParseError> {
        puzzle(&flat(cells, size.or(goal.shape()))?, &goal.0, size, SIZE)
    }
}

impl Board {
    /// Reads one board, in any form, whose shape is known. So a flat list need not be square.
    ///
    /// # Errors
    /// The text is not one board of that shape.
    pub fn parse(text: &str, shape: Shape) -> Result<Self, ParseError> {
        Puzzle::parse(text, &Goal::default(), Some(shape)).map(|puzzle| puzzle.board)
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match read_one(text, None)? {
            Written::Rows(board) => Ok(board),
            Written::Flat(board) => square(&board, SIZE).map(|_| board),
            Written::Named(_) => Err(ParseError::new(format!(
                "{} names a goal of any size, not one board",
                quoted(text.trim())
            ))),
        }
    }
}

pub(crate) fn no_piece_0() -> ParseError {
    ParseError::new("a picture's pieces count from 0, and this board has no piece 0")
}

/// Brings a board and its goal to one shape. Messages call the size by `size_name`.
pub(crate) fn puzzle(
    board: &Written,
    goal: &Written,
    size: Option<Shape>,
    size_name: &str,
) -> Result<Puzzle, ParseError> {
    let (shape, authority) = match (size, board, goal) {
        (_, Written::Named(_), _) => {
            return Err(ParseError::new("this is the name of a goal, not a board"));
        }
        (Some(size), ..) => (size, size_name),
        (None, Written::Rows(board), _) => (board.shape(), "the board"),
        (None, Written::Flat(_), Written::Rows(goal)) => (goal.shape(), "the goal"),
        (None, Written::Flat(board), _) => (square(board, size_name)?, "the board"),
    };
    Ok(Puzzle {
        board: fit(board, "the board", shape, authority)?,
        goal: fit(goal, "the goal", shape, authority)?,
    })
}

/// The board or goal in `shape`, or why `what` disagrees with the `authority` for that shape.
#[inline]
pub(crate) fn fit(
    written: &Written,
    what: &str,
    shape: Shape,
    authority: &str,
) -> Result<Board, ParseError> {
    let fault = |is: String| ParseError::new(format!("{what} {is}, but {authority} is {shape}"));
    match written {
        Written::Named(goal) => Ok(goal.board(shape)),
        Written::Rows(board) | Written::Flat(board) if board.shape() == shape => Ok(*board),
        Written::Rows(board) => Err(fault(format!("is {}", board.shape()))),
        Written::Flat(board) => Board::new(shape, board.cells()).map_err(|_| {
            let guess = square(board, SIZE).map_or(String::new(), |own| format!(" ({own})"));
            fault(format!("has {} cells{guess}", board.cells().len()))
        }),
    }
}

fn square(flat: &Board, size_name: &str) -> Result<Shape, ParseError> {
    let shape = flat.shape();
    if shape.rows() == shape.cols() {
        return Ok(shape);
    }
    Err(ParseError::new(format!(
        "{} cells in one list could be {shape} or {}: give {size_name}, or put / between the rows",
        shape.cells(),
        shape.transposed()
    )))
}
