//! The calls into the library for one goal, behind Python's `Tablebase`.
//!
//! Starting a thread takes a hundred times as long as a look-up. So once the table is open, a small
//! question is asked directly. Anything else, and anything that fails there, is asked under a watch.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use tilebase::render::phrase;
use tilebase::{Board, Error, ErrorKind, Move, Moves, Notation, Shape, Solver, Tablebase};

use crate::audit::audit;
use crate::batch::{CHUNK, Cells, array, pack};
use crate::board::of_cells;
use crate::error::{exception, parse};
use crate::fields::{self, Fields};
use crate::memory::{ensure_room, with_room};
use crate::solution::{Solution, Solutions};
use crate::tables::Tables;
use crate::watch::{Watch, briefly};

/// A batch of so many cells is looked up in a few milliseconds.
const BRIEF_CELLS: usize = 1 << 18;

#[pyclass(module = "tilebase._tilebase", frozen)]
pub struct Engine {
    solver: Solver,
    timeout: Duration,
    /// Shares the solver's tables, but never builds or repairs one.
    direct: Tablebase,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        goal: &str,
        tables: &Tables,
        threads: Option<NonZeroUsize>,
        timeout: f64,
    ) -> PyResult<Self> {
        let mut solver = tables.0.clone();
        if let Some(threads) = threads {
            solver = solver.threads(threads);
        }
        let direct = solver.clone().no_build().goal(&parse(goal)?);
        let timeout = Duration::try_from_secs_f64(timeout).unwrap_or(Duration::MAX);
        Ok(Self { solver, timeout, direct })
    }

    #[getter]
    fn goal(&self) -> Vec<Vec<u32>> {
        crate::board::rows(self.direct.goal())
    }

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
        let tablebase = self.under(&watch, self.solver.clone()).with_order(parse(order)?);
        let rest = Mutex::new(watch.run(board.py(), || tablebase.solutions(&start))?);
        Ok(Solutions { start, metric: tablebase.metric(), notation, rest, watch })
    }

    fn count_solutions(&self, board: &Bound<'_, PyAny>) -> PyResult<u64> {
        let start = self.board(board)?;
        self.ask(board.py(), |tablebase| tablebase.count_solutions(&start))
    }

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
            self.ask_about(py, cells.as_slice()?, |it, cells| it.distances_as(cells, number))?;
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
        let masks = self.ask_about(py, cells.as_slice()?, |tablebase, cells| {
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
        let answers = self.ask_about(py, cells.as_slice()?, |tablebase, cells| {
            tablebase.clone().with_order(order).solutions_as(cells, |it| in_time(it, may_give_up))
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

    fn scramble<'py>(
        &self,
        py: Python<'py>,
        count: u64,
        distances: Option<(u32, u32)>,
        seed: u64,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let distances = distances.map(|(least, most)| least..=most);
        let mut boards = self.watch(py, |tablebase| tablebase.scramble(count, distances, seed))?;
        let mut cells = with_room(boards.len().saturating_mul(self.shape().cells()))?;
        while boards.len() > 0 {
            py.check_signals()?;
            py.detach(|| pack(&mut cells, boards.by_ref().take(CHUNK)))?;
        }
        array(py, cells, self.shape())
    }

    fn all_boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let mut cells = Vec::new();
        for page in self.watch(py, |tablebase| tablebase.pages(None))? {
            py.check_signals()?;
            ensure_room(0)?;
            let entries = briefly(py, || page.read()).map_err(exception)?;
            pack(&mut cells, entries.iter().map(|entry| entry.board))?;
        }
        array(py, cells, self.shape())
    }

    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Fields<'py>> {
        fields::of_stats(py, &self.watch(py, Tablebase::stats)?, self.direct.goal())
    }

    fn check<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        answer: &Bound<'py, PyString>,
        notation: &str,
    ) -> PyResult<Fields<'py>> {
        let (py, start, notation) = (board.py(), self.board(board)?, parse(notation)?);
        let answer = answer.to_string_lossy();
        let grade = self.watch(py, |tablebase| tablebase.check(&start, &answer, notation))?;
        fields::of_grade(py, &grade, &start, self.direct.goal())
    }

    fn audit<'py>(&self, function: &Bound<'py, PyAny>, name: &str) -> PyResult<Fields<'py>> {
        let (py, watch) = (function.py(), Watch::default());
        // The table is built and checked first, on all cores and without the GIL. Where there can be
        // none, the audit itself says so.
        self.watch(py, |tablebase| match tablebase.pages(None) {
            Err(error) if error.kind() != ErrorKind::TooLarge => Err(error),
            _ => Ok(()),
        })?;
        let tablebase = self.under(&watch, self.solver.clone().threads(NonZeroUsize::MIN));
        fields::of_audit(py, &audit(&tablebase, &watch, function.as_unbound())?, name)
    }

    fn generate(&self, py: Python<'_>) -> PyResult<Vec<PathBuf>> {
        self.watch(py, Tablebase::generate)
    }
}

impl Engine {
    fn shape(&self) -> Shape {
        self.direct.goal().shape()
    }

    fn board(&self, object: &Bound<'_, PyAny>) -> PyResult<Board> {
        crate::board::board(object, self.shape())
    }

    /// Asks about one board. A look-up keeps the GIL, which takes longer to get back.
    #[inline]
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl Fn(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.direct.is_look_up().then(|| question(&self.direct)) {
            Some(Ok(answer)) => Ok(answer),
            _ => self.watch(py, question),
        }
    }

    /// Asks about a batch.
    fn ask_about<T: Send>(
        &self,
        py: Python<'_>,
        cells: &[u8],
        question: impl Fn(&Tablebase, &[u8]) -> Result<Vec<T>, Error> + Sync,
    ) -> PyResult<Vec<T>> {
        ensure_room((cells.len() / self.shape().cells()).saturating_mul(size_of::<T>()))?;
        let is_brief = cells.len() <= BRIEF_CELLS && self.direct.is_look_up();
        match is_brief.then(|| briefly(py, || question(&self.direct, cells))) {
            Some(Ok(answer)) => Ok(answer),
            _ => self.watch(py, |tablebase| question(tablebase, cells)),
        }
    }

    /// Asks what may take any time.
    #[cold]
    fn watch<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Tablebase) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let watch = Watch::default();
        let tablebase = self.under(&watch, self.solver.clone());
        watch.run(py, || question(&tablebase))
    }

    fn under(&self, watch: &Watch, solver: Solver) -> Tablebase {
        let tablebase = solver.on_event(watch.observer()).goal(self.direct.goal());
        tablebase.with_cancel(&watch.cancel).with_timeout(self.timeout)
    }
}

/// A board's result in a batch, or `None` if it ran out of time and `may_give_up`.
fn in_time<T>(result: Result<T, Error>, may_give_up: bool) -> Result<Option<T>, Error> {
    match result {
        Err(Error::GaveUp { .. }) if may_give_up => Ok(None),
        result => result.map(Some),
    }
}
