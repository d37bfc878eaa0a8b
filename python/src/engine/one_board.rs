//! The questions about one board: its solutions, a game's moves and hints, and a grade.

use std::sync::Mutex;

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilebase::render::phrase;
use tilebase::support::{apart, solve_as_asked};
use tilebase::{Moves, Notation, Stage, Stages, Tablebase};

use super::Engine;
use crate::board::grid;
use crate::error::{exception, gave_up, parse};
use crate::fields::{self, Fields};
use crate::solution::{Solution, Solutions};
use crate::watch::Watch;

#[pymethods]
impl Engine {
    fn distance(&self, board: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        let start = self.board(board)?;
        let distance = self.ask(board.py(), |tablebase| apart(tablebase.distance(&start)))?;
        distance.map_err(|error| gave_up(error, start, Notation::Blank))
    }

    fn hints(
        &self,
        board: &Bound<'_, PyAny>,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<Vec<String>>> {
        let (start, order, notation) = (self.board(board)?, parse(order)?, parse(notation)?);
        let hints = self.ask(board.py(), |it| it.clone().with_order(order).hints(&start))?;
        let written = |steps: &Moves| phrase::one_move(notation, &start, steps);
        Ok(hints.map(|hints| hints.iter().map(written).collect()))
    }

    /// With an `effort`, the solution is approximate.
    fn solve(
        &self,
        board: &Bound<'_, PyAny>,
        effort: Option<&str>,
        stages: Option<&str>,
        order: &str,
        notation: &str,
    ) -> PyResult<Option<Solution>> {
        let (start, order, written_in) = (self.board(board)?, parse(order)?, parse(notation)?);
        let (effort, stages) =
            (effort.map(parse).transpose()?, stages.map(parse::<Stages>).transpose()?);
        let solve = |tablebase: &Tablebase| {
            let tablebase = tablebase.clone().with_order(order);
            apart(solve_as_asked(&tablebase, &start, stages.as_ref(), effort))
        };
        // A stage has tables of its own, so it is no look-up.
        let found = if stages.is_some() {
            self.watch(board.py(), solve)
        } else {
            self.ask(board.py(), solve)
        };
        let (found, stages) = found?.map_err(|error| gave_up(error, start, written_in))?;
        let stages =
            stages.map(|all| all.into_iter().map(|it| (it.tiles, it.moves.len())).collect());
        Ok(found.map(|found| Solution { start, found, written_in, stages }))
    }

    fn scramble_moves(&self, board: &Bound<'_, PyAny>, notation: &str) -> PyResult<Option<String>> {
        let (end, notation) = (self.board(board)?, parse::<Notation>(notation)?);
        let moves = self.watch(board.py(), |tablebase| tablebase.scramble_moves(&end))?;
        Ok(moves.map(|moves| notation.written(self.direct.metric(), self.direct.goal(), &moves)))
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
        Ok(Solutions { start, notation, rest, watch })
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
            self.ask(board.py(), |it| it.clone().with_order(order).route(&start, effort))?;
        Ok(found.map(|found| Solution::new(start, found, written_in)))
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
        undo: bool,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let play = if undo { Tablebase::undo } else { Tablebase::apply };
        let after =
            play(&self.direct, &self.board(board)?, &moves.to_string_lossy(), parse(notation)?);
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
        stages: Option<&str>,
    ) -> PyResult<Fields<'py>> {
        let (py, start) = (board.py(), self.board(board)?);
        let notation = Notation::parse_or_auto(notation).map_err(exception)?;
        let (answer, stages) = (answer.to_string_lossy(), stages.map(parse).transpose()?);
        let (grade, stages) = self.watch(py, |tablebase| {
            let grade = tablebase.check(&start, &answer, notation)?;
            let stages =
                stages.map(|stages| tablebase.check_stages(&start, &grade, &stages)).transpose()?;
            Ok((grade, stages))
        })?;
        let stage = |(Stage { tiles, board, moves, length, .. }, own): &(Stage, _)| {
            let moves =
                grade.notation().unwrap_or_default().written(self.direct.metric(), board, moves);
            fields::stage(py, tiles, board, moves, *length as usize, Some(own))
        };
        let fields = fields::of_grade(py, &grade, &start, &self.direct)?;
        let stages = stages.map(|stages| stages.iter().map(stage).collect::<PyResult<Vec<_>>>());
        fields.set_item("stages", stages.transpose()?).map(|()| fields)
    }
}
