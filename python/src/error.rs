//! The library's errors as Python's exceptions.

use std::io;
use std::str::FromStr;

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use tilebase::{Board, Error, ErrorKind, Notation, ParseError};

use crate::solution::Solution;

pyo3::import_exception!(tilebase._errors, GaveUp);

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match (error.kind(), error) {
        (_, Error::GaveUp { lower_bound, index, .. }) => {
            GaveUp::new_err((message, lower_bound, index))
        }
        // This gives the fitting subclass, such as `PermissionError`.
        (_, Error::Io { cause, .. }) => io::Error::new(cause.kind(), message).into(),
        (ErrorKind::GaveUp, _) => GaveUp::new_err(message),
        (ErrorKind::Table, _) => PyOSError::new_err(message),
        (ErrorKind::NoMemory, _) => PyMemoryError::new_err(message),
        (ErrorKind::Cancelled, _) => PyKeyboardInterrupt::new_err(()),
        _ => PyValueError::new_err(message),
    }
}

/// [`exception`], with the best solution that was found for the `start`.
pub fn gave_up(error: Error, start: Board, written_in: Notation) -> PyErr {
    let message = error.to_string();
    let Error::GaveUp { lower_bound, index, best, .. } = error else { return exception(error) };
    GaveUp::new_err((
        message,
        lower_bound,
        index,
        best.map(|best| Solution::new(start, *best, written_in)),
    ))
}

/// A size, an order, a notation or the like, from its text.
pub fn parse<T: FromStr<Err = ParseError>>(text: &str) -> PyResult<T> {
    text.parse().map_err(exception)
}

/// Says what was `wanted`, and the type of what came instead.
pub fn wrong_type(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyValueError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}
