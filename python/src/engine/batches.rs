//! The questions that have an answer for each board of a batch.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use tilebase::{Error, Heuristic, Move, Notation};

use super::Engine;
use crate::batch::Cells;
use crate::board::of_cells;
use crate::error::{exception, parse};
use crate::memory::with_room;
use crate::solution::Solution;

#[pymethods]
impl Engine {
    fn distances<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        gave_up: Option<i16>,
    ) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let number = |distance: Result<Option<u32>, Error>| {
            let number = distance.map(|distance| distance.map_or(-1, |moves| moves as i16));
            Ok(in_time(number, gave_up.is_some())?.or(gave_up).unwrap_or_default())
        };
        let (py, cells) = (batch.py(), Cells::read(batch, self.shape())?);
        let distances =
            self.ask_about(py, cells.as_slice()?, self.direct.is_look_up(), |it, cells| {
                it.distances_as(cells, number)
            })?;
        Ok(PyArray1::from_vec(py, distances))
    }

    fn optimal_moves<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (order, notation) = (parse(order)?, parse::<Notation>(notation)?);
        if notation == Notation::Number {
            let cause = "a mask's columns are directions, so its notation is blank or tile";
            return Err(PyValueError::new_err(cause));
        }
        let (py, cells) = (batch.py(), Cells::read(batch, self.shape())?);
        let masks =
            self.ask_about(py, cells.as_slice()?, self.direct.is_look_up(), |tablebase, cells| {
                tablebase.clone().with_order(notation.order_of_blank(order)).optimal_moves(cells)
            })?;
        let shape = [masks.len(), Move::ALL.len()];
        PyArray1::from_vec(py, masks.into_flattened()).reshape(shape)
    }

    /// `gave_up` is in a tuple, since `None` is a value for it too.
    fn solve_many<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        order: &str,
        notation: &str,
        gave_up: Option<(Bound<'py, PyAny>,)>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (order, written_in, shape) = (parse(order)?, parse(notation)?, self.shape());
        let (py, cells, may_give_up) = (batch.py(), Cells::read(batch, shape)?, gave_up.is_some());
        let answers =
            self.ask_about(py, cells.as_slice()?, self.direct.is_look_up(), |tablebase, cells| {
                tablebase
                    .clone()
                    .with_order(order)
                    .solutions_as(cells, |it| in_time(it, may_give_up))
            })?;
        let solutions = PyList::empty(py);
        for (cells, answer) in cells.as_slice()?.chunks(shape.cells()).zip(answers) {
            py.check_signals()?;
            let start = of_cells(shape, cells).map_err(exception)?;
            match answer {
                Some(it) => solutions.append(it.map(|found| Solution { start, found, written_in })),
                None => solutions.append(gave_up.as_ref().map(|(value,)| value)),
            }?;
        }
        Ok(solutions)
    }

    fn estimates<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        heuristic: &str,
    ) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let (py, heuristic) = (batch.py(), parse(heuristic)?);
        let (cells, is_quick) =
            (Cells::read(batch, self.shape())?, heuristic != Heuristic::Patterns);
        let wide = self.ask_about(py, cells.as_slice()?, is_quick, |it, cells| {
            it.estimates(cells, heuristic)
        })?;
        let mut estimates = with_room(wide.len())?;
        estimates.extend(wide.into_iter().map(|estimate| estimate as i16));
        Ok(PyArray1::from_vec(py, estimates))
    }
}

/// A board's result in a batch, or `None` if it ran out of time and `may_give_up`.
fn in_time<T>(result: Result<T, Error>, may_give_up: bool) -> Result<Option<T>, Error> {
    match result {
        Err(Error::GaveUp { .. }) if may_give_up => Ok(None),
        result => result.map(Some),
    }
}
