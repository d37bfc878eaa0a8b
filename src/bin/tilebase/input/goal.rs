//! Boards and goals that may still be waiting for a shape, and the rule that gives them one.
//!
//! The shape comes from `--size`, else from whichever of the two shows its rows, else from being
//! square. Anything that disagrees with it is an error.

use std::str::FromStr;

use tilebase::{Board, BoardReader, Found, NamedGoal, Shape};

use super::{InputError, Puzzle};

/// What `--goal` takes: a name, or a board in any form.
#[derive(Clone, Debug)]
pub struct GoalSpec(pub(super) Found);

impl Default for GoalSpec {
    fn default() -> Self {
        Self(Found::Named(NamedGoal::default()))
    }
}

impl FromStr for GoalSpec {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match BoardReader::read_one(text, None) {
            Ok(Found::Bad(_)) if !text.contains(char::is_numeric) => {
                Err(InputError("a goal is blank-last, blank-first, spiral or a board".into()))
            }
            // The shell has split the goal at its first space.
            Ok(Found::Bad(_)) if text.len() <= 3 => {
                Err(InputError("this is too short for a board: put quotes round the goal".into()))
            }
            Ok(Found::Bad(error)) | Err(error) => Err(InputError(error.to_string())),
            Ok(found) => Ok(Self(found)),
        }
    }
}

impl GoalSpec {
    /// The goal for a command that reads no board: in its own shape where it shows one, else in
    /// `size`, else 3x3.
    pub fn resolve(&self, size: Option<Shape>) -> Result<Board, InputError> {
        let shape = match (size, &self.0) {
            (Some(size), _) => Ok(size),
            (None, Found::Board(goal)) => Ok(goal.shape()),
            (None, Found::Flat(goal)) => square(goal),
            (None, _) => Shape::new(3, 3).map_err(|error| error.to_string()),
        };
        let goal = shape.and_then(|shape| fit(&self.0, "the goal", shape, "--size"));
        goal.map_err(InputError)
    }

    /// The shape that it shows.
    pub(super) fn shape(&self) -> Option<Shape> {
        match &self.0 {
            Found::Board(goal) => Some(goal.shape()),
            _ => None,
        }
    }
}

/// Brings a board and its goal to one shape.
pub(super) fn puzzle(board: &Found, goal: &Found, size: Option<Shape>) -> Result<Puzzle, String> {
    let (shape, authority) = match (size, board, goal) {
        (_, Found::Bad(error), _) => return Err(error.to_string()),
        (_, _, Found::Bad(error)) => return Err(format!("in the goal, {error}")),
        (Some(size), Found::Board(_) | Found::Flat(_), _) => (size, "--size"),
        (None, Found::Board(board), _) => (board.shape(), "the board"),
        (None, Found::Flat(_), Found::Board(goal)) => (goal.shape(), "the goal"),
        (None, Found::Flat(board), _) => (square(board)?, "the board"),
        _ => return Err("this is the name of a goal, not a board".into()),
    };
    Ok(Puzzle {
        board: fit(board, "the board", shape, authority)?,
        goal: fit(goal, "the goal", shape, authority)?,
    })
}

/// The board or goal in `shape`, or why `what` disagrees with the `authority` for that shape.
fn fit(found: &Found, what: &str, shape: Shape, authority: &str) -> Result<Board, String> {
    match found {
        Found::Named(goal) => Ok(goal.board(shape)),
        Found::Board(board) | Found::Flat(board) if board.shape() == shape => Ok(*board),
        Found::Board(board) => {
            let shown = board.shape();
            Err(format!("{what} is {shown}, but {authority} is {shape}"))
        }
        Found::Flat(board) => Board::new(shape, board.cells()).map_err(|_| {
            let (cells, own) = (board.cells().len(), board.shape());
            let guess = square(board).map_or(String::new(), |_| format!(" ({own})"));
            format!("{what} has {cells} cells{guess}, but {authority} is {shape}")
        }),
        _ => Err(format!("{what} is missing")),
    }
}

fn square(flat: &Board) -> Result<Shape, String> {
    let shape = flat.shape();
    let (rows, cols) = (shape.rows(), shape.cols());
    if rows == cols {
        return Ok(shape);
    }
    Err(format!(
        "{} cells in one list could be {shape} or {cols}x{rows}: give --size, or put / between the rows",
        shape.cells()
    ))
}
