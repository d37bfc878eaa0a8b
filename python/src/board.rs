//! One board or goal from Python: text, a flat or nested sequence, or an array.

use std::borrow::Cow;
use std::fmt::Display;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PySequence, PyString, PyTuple};
use tilebase::{Board, Goal, ParseError, Puzzle, Shape};

use crate::error::{exception, parse, wrong_type};

/// A board as it was given, which may still be waiting for a shape.
enum Given<'a> {
    Text(Cow<'a, str>),
    Flat(Vec<u8>),
    Rows(Board),
}

/// The board that `object` gives, which must have this shape.
pub fn board(object: &Bound<'_, PyAny>, shape: Shape) -> PyResult<Board> {
    read(object, |given| match given {
        Given::Text(text) => Board::parse(&text, shape),
        Given::Flat(cells) => Board::from_cells(shape, &cells),
        Given::Rows(board) => Puzzle::new(board, &Goal::default(), Some(shape)).map(|it| it.board),
    })
}

#[inline]
fn read<T>(
    object: &Bound<'_, PyAny>,
    finish: impl FnOnce(Given<'_>) -> Result<T, ParseError>,
) -> PyResult<T> {
    let outcome = Given::read(object).and_then(|given| finish(given).map_err(exception));
    if outcome.as_ref().is_err_and(|error| error.is_instance_of::<PyValueError>(object.py())) {
        // "The blank is repeated" would be true of such an array, and no help.
        object.py().import("tilebase._arguments")?.call_method1("refuse_one_hot", (object,))?;
    }
    outcome
}

/// The text of a goal, where there is no board to go by.
#[pyfunction]
pub fn resolve_goal(goal: &Bound<'_, PyAny>, size: Option<&str>) -> PyResult<String> {
    let (goal, size) = (read_goal(goal)?, size.map(parse).transpose()?);
    Ok(goal.resolve(size).map_err(exception)?.to_string())
}

/// The cells of a board and the text of its goal, brought to one shape.
#[pyfunction]
pub fn resolve_puzzle(
    board: &Bound<'_, PyAny>,
    goal: &Bound<'_, PyAny>,
    size: Option<&str>,
    pieces: bool,
) -> PyResult<(Vec<u32>, String)> {
    let (goal, size) = (read_goal(goal)?, size.map(parse).transpose()?);
    let goal = if pieces { goal.renumber_pieces() } else { goal };
    let written = pieces.then(|| board.str().map(|text| text.to_string())).transpose()?;
    let Puzzle { board, goal } = read(board, |given| {
        written.as_deref().map(Puzzle::ensure_pieces).transpose()?;
        match given {
            Given::Text(text) => Puzzle::parse(&text, &goal, size),
            Given::Flat(cells) => Puzzle::from_cells(&cells, &goal, size),
            Given::Rows(board) => Puzzle::new(board, &goal, size),
        }
    })?;
    let board = if pieces { board.renumber_pieces() } else { board };
    Ok((numbers(board.cells()), goal.to_string()))
}

#[pyfunction]
pub fn tiles_of_pieces(text: &str) -> String {
    tilebase::support::tiles_of_pieces(text)
}

/// A board as a list of rows, as in the command's JSON.
pub fn rows(board: &Board) -> Vec<Vec<u32>> {
    board.rows().map(numbers).collect()
}

/// A board as an array of `(rows, cols)`.
pub fn grid<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyArray2<u8>>> {
    PyArray1::from_slice(py, board.cells()).reshape([board.shape().rows(), board.shape().cols()])
}

/// Widened, since Python would get `u8` as `bytes`.
fn numbers(cells: &[u8]) -> Vec<u32> {
    cells.iter().map(|&tile| tile.into()).collect()
}

/// The cell that a number stands for, if it may fit a board. The blank is 0 or -1.
#[inline]
pub fn cell(number: i64) -> Option<u8> {
    let (cell, stray) = narrow(number);
    (stray == 0).then_some(cell)
}

/// [`cell`] without a branch. The second value is 0 only for -1 to 126.
#[inline]
pub fn narrow(number: i64) -> (u8, u64) {
    ((number as i8).max(0) as u8, number.wrapping_add(1) as u64 >> 7)
}

pub fn out_of_range(number: impl Display) -> PyErr {
    PyValueError::new_err(format!("tile {number} is out of range"))
}

fn read_goal(object: &Bound<'_, PyAny>) -> PyResult<Goal> {
    read(object, |given| match given {
        Given::Text(text) => text.parse(),
        Given::Flat(cells) => Goal::from_cells(&cells),
        Given::Rows(board) => Ok(board.into()),
    })
}

impl<'a> Given<'a> {
    fn read(object: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        if let Some(cells) = plain_cells(object) {
            return Ok(Self::Flat(cells));
        }
        if let Ok(text) = object.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy()));
        }
        let refused = || wrong_type("a board is text, a sequence or an array", object);
        let outer = items(object)?.ok_or_else(refused)?;
        let inner: Option<Vec<_>> = outer.iter().map(items).collect::<PyResult<_>>()?;
        let Some(rows) = inner.filter(|rows| !rows.is_empty()) else {
            return outer.iter().map(read_cell).collect::<PyResult<_>>().map(Self::Flat);
        };
        let cols = rows[0].len();
        if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
            return Err(PyValueError::new_err(format!(
                "the rows differ in length: {cols} in row 1, but {} in row {}",
                rows[odd].len(),
                odd + 1
            )));
        }
        let cells: Vec<u8> = rows.iter().flatten().map(read_cell).collect::<PyResult<_>>()?;
        if rows.len() == 1 || cols == 1 {
            return Ok(Self::Flat(cells));
        }
        let board = Shape::new(rows.len(), cols).and_then(|shape| Board::from_cells(shape, &cells));
        board.map(Self::Rows).map_err(exception)
    }
}

/// The short way for the usual case, a list or tuple of small `int`s.
#[inline]
fn plain_cells(object: &Bound<'_, PyAny>) -> Option<Vec<u8>> {
    fn all<'py>(items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>) -> Option<Vec<u8>> {
        let mut cells = Vec::with_capacity(within_limit(items.len()).ok()?);
        for item in items {
            let number: i64 = item.cast_exact::<PyInt>().ok()?.extract().ok()?;
            cells.push(cell(number)?);
        }
        Some(cells)
    }
    match object.cast_exact::<PyList>() {
        Ok(list) => all(list.iter()),
        Err(_) => all(object.cast_exact::<PyTuple>().ok()?.iter()),
    }
}

/// The items of a sequence or an array. Text, a number or a set has none.
fn items<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let py = object.py();
    if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyString>() {
        Ok(None)
    } else if let Ok(array) = object.cast::<PyUntypedArray>() {
        within_limit(
            array.shape().iter().fold(1, |count, &side| side.max(1).saturating_mul(count)),
        )?;
        // A masked cell becomes `None`, and so is refused.
        items_of_sequence(&array.call_method0(intern!(py, "tolist"))?)
    } else if let Some(items) = items_of_sequence(object)? {
        Ok(Some(items))
    } else if object.hasattr("__array__")? {
        items(&py.import("numpy")?.call_method1("asarray", (object,))?)
    } else {
        Ok(None)
    }
}

fn items_of_sequence<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let Ok(sequence) = object.cast::<PySequence>() else { return Ok(None) };
    let len = within_limit(sequence.len()?)?;
    (0..len).map(|index| sequence.get_item(index)).collect::<PyResult<_>>().map(Some)
}

/// Refuses a huge sequence before it is copied.
fn within_limit(count: usize) -> PyResult<usize> {
    let refused = || format!("a board has at most {} cells, not {count}", Shape::MAX_CELLS);
    (count <= Shape::MAX_CELLS).then_some(count).ok_or_else(|| PyValueError::new_err(refused()))
}

fn read_cell(item: &Bound<'_, PyAny>) -> PyResult<u8> {
    let py = item.py();
    match item.extract::<i64>() {
        Ok(number) => cell(number).ok_or_else(|| out_of_range(number)),
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => Err(out_of_range(item.str()?)),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => match item.extract::<f64>() {
            Ok(number) if item.eq(number as i64)? => {
                cell(number as i64).ok_or_else(|| out_of_range(number))
            }
            Ok(_) => Err(PyValueError::new_err(format!("a cell is an integer, not {item}"))),
            Err(_) => Err(wrong_type("a cell is an integer", item)),
        },
        Err(error) => Err(error),
    }
}
