//! Many boards from Python as the cells that the library takes, and back as an array.

use std::fmt::Display;

use numpy::{Element, PyArray1, PyArray3, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilebase::support::reserve;
use tilebase::{Board, Shape};

use crate::board::{board, cell, narrow, out_of_range};
use crate::error::{exception, wrong_type};
use crate::memory::with_room;

/// So many items are converted between two looks for Ctrl-C.
pub const CHUNK: usize = 1 << 16;

/// The cells of boards, end to end.
pub enum Cells<'py> {
    Borrowed(PyReadonlyArrayDyn<'py, u8>),
    Copied(Vec<u8>),
}

impl<'py> Cells<'py> {
    /// `batch` is an iterable of boards, or an array of integers that `_arguments.py` has checked
    /// for shape and put in C order.
    pub fn read(batch: &Bound<'py, PyAny>, shape: Shape) -> PyResult<Self> {
        if let Ok(array) = batch.cast::<PyArrayDyn<u8>>() {
            return Ok(Self::Borrowed(array.try_readonly()?));
        }
        let by_type = [
            narrowed::<i64>,
            narrowed::<i32>,
            narrowed::<i16>,
            narrowed::<i8>,
            narrowed::<u64>,
            narrowed::<u32>,
            narrowed::<u16>,
        ];
        let cells = by_type.iter().find_map(|narrowed| narrowed(batch, shape).transpose());
        cells.unwrap_or_else(|| one_by_one(batch, shape)).map(Self::Copied)
    }

    pub fn as_slice(&self) -> PyResult<&[u8]> {
        match self {
            Self::Borrowed(array) => Ok(array.as_slice()?),
            Self::Copied(cells) => Ok(cells),
        }
    }
}

/// The cells of an array of `T`, or `None` if `batch` is something else.
fn narrowed<T>(batch: &Bound<'_, PyAny>, shape: Shape) -> PyResult<Option<Vec<u8>>>
where
    T: Element + Copy + Display + TryInto<i64>,
{
    let Ok(array) = batch.cast::<PyArrayDyn<T>>() else { return Ok(None) };
    let (py, array) = (batch.py(), array.try_readonly()?);
    let numbers = array.as_slice()?;
    let mut cells = with_room(numbers.len())?;
    for chunk in numbers.chunks(CHUNK) {
        py.check_signals()?;
        // With no branch, this loop is vectorised.
        let (done, mut strays) = (cells.len(), 0);
        cells.extend(chunk.iter().map(|&number| {
            let (cell, stray) = narrow(number.try_into().unwrap_or(i64::MAX));
            strays |= stray;
            cell
        }));
        let is_stray = |&number: &T| number.try_into().ok().and_then(cell).is_none();
        if let Some(Some(at)) = (strays != 0).then(|| chunk.iter().position(is_stray)) {
            return Err(at_index(py, (done + at) / shape.cells(), out_of_range(chunk[at])));
        }
    }
    Ok(Some(cells))
}

fn one_by_one(batch: &Bound<'_, PyAny>, shape: Shape) -> PyResult<Vec<u8>> {
    let (py, mut cells) = (batch.py(), Vec::new());
    let refused = |_| wrong_type("a batch is an array or an iterable of boards", batch);
    for (index, item) in batch.try_iter().map_err(refused)?.enumerate() {
        py.check_signals()?;
        let board = board(&item?, shape).map_err(|error| at_index(py, index, error))?;
        pack(&mut cells, [board])?;
    }
    Ok(cells)
}

/// Names the board that a `ValueError` is about, as the library does.
fn at_index(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    match error.is_instance_of::<PyValueError>(py) {
        true => PyValueError::new_err(format!("the board at index {index}: {}", error.value(py))),
        false => error,
    }
}

/// Adds the cells of boards to `cells`, end to end.
pub fn pack(cells: &mut Vec<u8>, boards: impl IntoIterator<Item = Board>) -> PyResult<()> {
    for board in boards {
        reserve(cells, board.cells().len()).map_err(exception)?;
        cells.extend_from_slice(board.cells());
    }
    Ok(())
}

/// A few boards as an array of `(n, rows, cols)`.
pub fn array_of(
    py: Python<'_>,
    boards: impl IntoIterator<Item = Board>,
    shape: Shape,
) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let mut cells = Vec::new();
    pack(&mut cells, boards)?;
    array(py, cells, shape)
}

/// Packed cells as an array of `(n, rows, cols)`, without a copy.
pub fn array(py: Python<'_>, cells: Vec<u8>, shape: Shape) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let count = cells.len() / shape.cells();
    PyArray1::from_vec(py, cells).reshape([count, shape.rows(), shape.cols()])
}
