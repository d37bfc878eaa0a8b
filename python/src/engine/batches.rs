//! The questions that have an answer for each board of a batch.

use std::sync::OnceLock;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use tilebase::support::{each_solution, marked_distances};
use tilebase::{Board, Heuristic, Move, Notation};

use super::Engine;
use crate::batch::Cells;
use crate::error::{exception, gave_up, parse};
use crate::memory::with_room;
use crate::solution::Solution;

#[pymethods]
impl Engine {
    /// With `mark` for each board that ran out of time, and the first such board's exception.
    fn distances<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        mark: i16,
    ) -> PyResult<(Bound<'py, PyArray1<i16>>, Option<PyErr>)> {
        let (py, cells, first) = (batch.py(), Cells::read(batch, self.shape())?, OnceLock::new());
        let distances =
            self.ask_about(py, cells.as_slice()?, self.direct.is_look_up(), |it, cells| {
                marked_distances(it, cells, mark, &first)
            })?;
        let first = first.into_inner().map(|(at, error)| {
            PyResult::Ok(gave_up(error, self.board_in(cells.as_slice()?, at)?, Notation::Blank))
        });
        Ok((PyArray1::from_vec(py, distances), first.transpose()?))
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

    /// A board that ran out of time has its exception.
    fn solve_many<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Bound<'py, PyList>> {
        let (order, written_in) = (parse(order)?, parse(notation)?);
        let (py, cells) = (batch.py(), Cells::read(batch, self.shape())?);
        let answers =
            self.ask_about(py, cells.as_slice()?, self.direct.is_look_up(), |tablebase, cells| {
                each_solution(&tablebase.clone().with_order(order), cells)
            })?;
        let solutions = PyList::empty(py);
        for (at, answer) in answers.into_iter().enumerate() {
            py.check_signals()?;
            let start = self.board_in(cells.as_slice()?, at)?;
            match answer {
                Ok(found) => {
                    solutions.append(found.map(|found| Solution::new(start, found, written_in)))
                }
                Err(error) => solutions.append(gave_up(error, start, written_in)),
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
        let (cells, is_quick) = (
            Cells::read(batch, self.shape())?,
            !matches!(heuristic, Heuristic::Patterns | Heuristic::Partition(_)),
        );
        let wide = self.ask_about(py, cells.as_slice()?, is_quick, |it, cells| {
            it.estimates(cells, heuristic)
        })?;
        let mut estimates = with_room(wide.len())?;
        estimates.extend(wide.into_iter().map(|estimate| estimate as i16));
        Ok(PyArray1::from_vec(py, estimates))
    }
}

impl Engine {
    fn board_in(&self, cells: &[u8], index: usize) -> PyResult<Board> {
        let size = self.shape().cells();
        Board::from_cells(self.shape(), &cells[index * size..][..size]).map_err(exception)
    }
}
