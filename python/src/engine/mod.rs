//! The calls into the library for one goal, behind Python's `Tablebase`.
//!
//! Starting a thread takes a hundred times as long as a look-up. So once the table is open, a small
//! question is asked directly. Anything else, and anything that fails there, is asked under a watch.

mod analysis;
mod batches;
mod one_board;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use tilebase::{Board, Error, Rules, Shape, Solver, Tablebase};

use crate::error::{exception, parse};
use crate::memory::ensure_room;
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
        rules: (String, Option<String>, Option<String>),
        tables: &Tables,
        threads: Option<NonZeroUsize>,
        timeout: f64,
    ) -> PyResult<Self> {
        let mut solver = tables.0.clone();
        if let Some(threads) = threads {
            solver = solver.threads(threads);
        }
        let (metric, only, alike) = rules;
        let rules =
            Rules::new(parse(&metric)?, only.as_deref(), alike.as_deref()).map_err(exception)?;
        let direct =
            solver.clone().no_build().goal(&parse(goal)?).with_rules(&rules).map_err(exception)?;
        let timeout = Duration::try_from_secs_f64(timeout).unwrap_or(Duration::MAX);
        Ok(Self { solver, timeout, direct })
    }

    #[getter]
    fn goal(&self) -> Vec<Vec<u32>> {
        crate::board::rows(self.direct.goal())
    }

    /// The rules in words.
    #[getter]
    fn rules(&self) -> String {
        self.direct.rules().to_string()
    }

    fn generate(&self, py: Python<'_>, deep: bool) -> PyResult<Vec<PathBuf>> {
        self.watch(py, if deep { Tablebase::generate_deep } else { Tablebase::generate })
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

    /// Asks about a batch. `is_quick` says that no board needs a search, or a table to be opened.
    fn ask_about<T: Send>(
        &self,
        py: Python<'_>,
        cells: &[u8],
        is_quick: bool,
        question: impl Fn(&Tablebase, &[u8]) -> Result<Vec<T>, Error> + Sync,
    ) -> PyResult<Vec<T>> {
        ensure_room((cells.len() / self.shape().cells()).saturating_mul(size_of::<T>()))?;
        let is_brief = cells.len() <= BRIEF_CELLS && is_quick;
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
        let tablebase = self.under(&watch, self.solver.clone())?;
        watch.run(py, || question(&tablebase))
    }

    fn under(&self, watch: &Watch, solver: Solver) -> PyResult<Tablebase> {
        let tablebase = solver.on_event(watch.observer()).goal(self.direct.goal());
        let tablebase = tablebase.with_rules(self.direct.rules()).map_err(exception)?;
        Ok(tablebase.with_cancel(&watch.cancel).with_timeout(self.timeout))
    }
}
