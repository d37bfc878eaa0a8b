//! The questions about one board: its solutions, a game's moves and hints, and a grade.

use std::sync::Mutex;

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilebase::render::phrase;
use tilebase::{Moves, Notation};

use super::Engine;
use crate::board::grid;
use crate::error::{exception, parse};
use crate::fields::{self, Fields};
use crate::solution::{Solution, Solutions};
use crate::watch::Watch;

#[pymethods]
impl Engine {
    fn distance(&self, board: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        let start = self.board(board)?;
        self.ask(board.py(), |tablebase| tablebase.distance(&start))
    }

    fn hints(
        &self,
        board: &Bound<'_, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<Vec<String>>> {
        let (start, order, notation) = (self.board(board)?, parse(order)?, parse(notation)?);
        let hints = self.ask(board.py(), |it| it.clone().with_order(order).first_moves(&start))?;
        let written = |steps: &Moves| phrase::one_move(notation, &start, steps);
        Ok(hints.map(|hints| hints.iter().map(written).collect()))
    }

    fn solve(
        &self,
        board: &Bound<'_, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<Solution>> {
        let (start, order, written_in) = (self.board(board)?, parse(order)?, parse(notation)?);
        let found = self.ask(board.py(), |it| it.clone().with_order(order).solution(&start))?;
        Ok(found.map(|found| Solution { start, found, written_in }))
    }

    fn approximate(
        &self,
        board: &Bound<'_, PyAny>,
        effort: &str,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<Solution>> {
        let (start, effort, written_in) = (self.board(board)?, parse(effort)?, parse(notation)?);
        let order = parse(order)?;
        let found = self.ask(board.py(), |tablebase| {
            tablebase.clone().with_order(order).approximate(&start, effort)
        })?;
        Ok(found.map(|found| Solution { start, found, written_in }))
    }

    fn solutions(
        &self,
        board: &Bound<'_, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Solutions> {
        let (start, notation, watch) = (self.board(board)?, parse(notation)?, Watch::default());
        let tablebase = self.under(&watch, self.solver.clone())?.with_order(parse(order)?);
        let rest = Mutex::new(watch.run(board.py(), || tablebase.solutions(&start))?);
        Ok(Solutions { start, metric: tablebase.metric(), notation, rest, watch })
    }

    fn count_solutions(&self, board: &Bound<'_, PyAny>) -> PyResult<u64> {
        let start = self.board(board)?;
        self.ask(board.py(), |tablebase| tablebase.count_solutions(&start))
    }

    fn route(
        &self,
        board: &Bound<'_, PyAny>,
        effort: &str,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<Solution>> {
        let (start, effort, written_in) = (self.board(board)?, parse(effort)?, parse(notation)?);
        let order = parse(order)?;
        let found =
            self.ask(board.py(), |it| it.clone().with_order(order).guide(&start, effort))?;
        Ok(found.map(|found| Solution { start, found, written_in }))
    }

    fn guide(
        &self,
        board: &Bound<'_, PyAny>,
        effort: &str,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<String>> {
        Ok(self.route(board, effort, order, notation)?.and_then(|route| {
            Some(phrase::one_move(route.written_in, &route.start, route.found.each_move().next()?))
        }))
    }

    fn apply<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        moves: &Bound<'py, PyString>,
        notation: &str,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let after =
            self.direct.apply(&self.board(board)?, &moves.to_string_lossy(), parse(notation)?);
        grid(board.py(), &after.map_err(exception)?)
    }

    fn neighbours<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Vec<(String, Bound<'py, PyArray2<u8>>)>> {
        let (start, order, notation) = (self.board(board)?, parse(order)?, parse(notation)?);
        let all = self.direct.clone().with_order(order).neighbours(&start).map_err(exception)?;
        let each = all.iter().map(|(steps, after)| {
            Ok((phrase::one_move(notation, &start, steps), grid(board.py(), after)?))
        });
        each.collect()
    }

    fn is_solved(&self, board: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.direct.is_solved(&self.board(board)?))
    }

    fn is_solvable(&self, board: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.direct.is_solvable(&self.board(board)?).map_err(exception)
    }

    fn check<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        answer: &Bound<'py, PyString>,
        notation: &str,
    ) -> PyResult<Fields<'py>> {
        let (py, start) = (board.py(), self.board(board)?);
        let notation =
            Notation::parse_or_auto(notation).map_err(|cause| exception(cause.into()))?;
        let answer = answer.to_string_lossy();
        let grade = self.watch(py, |tablebase| tablebase.check(&start, &answer, notation))?;
        fields::of_grade(py, &grade, &start, &self.direct)
    }
}
