//! The questions about many boards or all: draws, statistics, A*'s work and audits.

use std::num::NonZeroUsize;

use numpy::{PyArray3, PyReadonlyArray1};
use pyo3::prelude::*;
use tilebase::{ErrorKind, IdaRun, Rung, Scramble};

use super::Engine;
use crate::audit::audit;
use crate::batch::{CHUNK, Cells, array, pack};
use crate::error::{exception, parse};
use crate::fields::{self, Fields};
use crate::memory::{ensure_room, with_room};
use crate::watch::{Watch, briefly};

/// The count, the seed, the ends of each range of distances, and whether the boards are to be
/// uniform, to have the blank at home and to be unsolvable.
type Draw = (u64, u64, Vec<(u32, u32)>, Option<bool>, bool, bool);

/// The fields of an `IdaRun`, in order.
type Run = (Option<u32>, u32, u64, u64, u32, f64);

fn scramble_of((count, seed, distances, uniform, blank_home, unsolvable): Draw) -> Scramble {
    let mut it = Scramble::new(count, seed);
    it.distances = distances.into_iter().map(|(least, most)| least..=most).collect();
    (it.uniform, it.blank_home, it.unsolvable) = (uniform, blank_home, unsolvable);
    it
}

#[pymethods]
impl Engine {
    fn scramble<'py>(&self, py: Python<'py>, draw: Draw) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let mut boards = self.watch(py, |tablebase| tablebase.scramble(&scramble_of(draw)))?;
        let mut cells = with_room(boards.len().saturating_mul(self.shape().cells()))?;
        while boards.len() > 0 {
            py.check_signals()?;
            py.detach(|| pack(&mut cells, boards.by_ref().take(CHUNK)))?;
        }
        array(py, cells, self.shape())
    }

    fn ladder<'py>(&self, py: Python<'py>, draw: Draw) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let mut cells = Vec::new();
        for Rung { boards, .. } in
            self.watch(py, |tablebase| tablebase.ladder(&scramble_of(draw)))?
        {
            py.check_signals()?;
            pack(&mut cells, boards)?;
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

    fn stats<'py>(&self, py: Python<'py>, by_blank: bool) -> PyResult<Fields<'py>> {
        let (all, parts) = self.watch(py, |tablebase| match by_blank {
            true => tablebase.stats_by_blank().map(|(all, parts)| (all, Some(parts))),
            false => tablebase.stats().map(|all| (all, None)),
        })?;
        fields::of_stats(py, &all, parts.as_deref(), &self.direct)
    }

    fn sample<'py>(&self, py: Python<'py>, count: u64, seed: u64) -> PyResult<Fields<'py>> {
        fields::of_stats(py, &self.watch(py, |it| it.sample(count, seed))?, None, &self.direct)
    }

    /// The distance, and the boards that must and that may be expanded.
    fn expansions(
        &self,
        board: &Bound<'_, PyAny>,
        heuristic: &str,
    ) -> PyResult<Option<(u32, u64, u64)>> {
        let (start, heuristic) = (self.board(board)?, parse(heuristic)?);
        let work = self.watch(board.py(), |tablebase| tablebase.expansions(&start, heuristic))?;
        Ok(work.map(|work| (work.distance, work.must_expand, work.may_expand)))
    }

    fn ida(&self, board: &Bound<'_, PyAny>, heuristic: &str, order: &str) -> PyResult<Option<Run>> {
        let (start, heuristic, order) = (self.board(board)?, parse(heuristic)?, parse(order)?);
        let run =
            self.watch(board.py(), |it| it.clone().with_order(order).ida(&start, heuristic))?;
        let fields = |it: IdaRun| {
            (
                it.distance,
                it.lower_bound,
                it.generated,
                it.expanded,
                it.iterations,
                it.search_time.as_secs_f64(),
            )
        };
        Ok(run.map(fields))
    }

    fn audit<'py>(&self, function: &Bound<'py, PyAny>, name: &str) -> PyResult<Fields<'py>> {
        let (py, watch) = (function.py(), Watch::default());
        // The table is built and checked first, on all cores and without the GIL. Where there can be
        // none, the audit itself says so.
        self.watch(py, |tablebase| match tablebase.pages(None) {
            Err(error) if !matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Invalid) => {
                Err(error)
            }
            _ => Ok(()),
        })?;
        let tablebase = self.under(&watch, self.solver.clone().threads(NonZeroUsize::MIN))?;
        fields::of_audit(py, &audit(&tablebase, &watch, function.as_unbound())?, name, &tablebase)
    }

    fn audit_heuristic<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Fields<'py>> {
        let heuristic: tilebase::Heuristic = parse(name)?;
        let audit = self.watch(py, |tablebase| tablebase.audit_heuristic(heuristic))?;
        fields::of_audit(py, &audit, &heuristic.to_string(), &self.direct)
    }

    fn audit_estimates<'py>(
        &self,
        batch: &Bound<'py, PyAny>,
        estimates: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Fields<'py>> {
        let (py, cells) = (batch.py(), Cells::read(batch, self.shape())?);
        let (cells, estimates) = (cells.as_slice()?, estimates.as_slice()?);
        let audit = self.watch(py, |tablebase| tablebase.audit_estimates(cells, estimates))?;
        fields::of_audit(py, &audit, "estimates", &self.direct)
    }
}
