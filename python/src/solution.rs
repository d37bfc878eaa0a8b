//! The library's solution as a Python class, and the iterator over all of a board's. Their comments
//! are Python's docstrings.

use std::sync::Mutex;

use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilebase::host::lock;
use tilebase::render::{self, phrase};
use tilebase::{Board, Metric, Notation};

use crate::batch::array_of;
use crate::error::parse;
use crate::watch::Watch;

/// Moves that bring a board to its goal.
///
/// `len(solution)` is their number, and `str(solution)` their text. A solution
/// is always true, even with no moves, so `if solution:` tells it from the None
/// of an unsolvable board. In a notebook it shows as an animation.
#[pyclass(module = "tilebase", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Solution {
    pub start: Board,
    pub found: tilebase::Solution,
    pub written_in: Notation,
}

/// The start, the blank's steps, the notation, the lower bound and the metric.
type Pickled = (String, String, String, u32, String);

#[pymethods]
impl Solution {
    /// The moves as text in `notation`, such as "LURD".
    #[getter]
    fn moves(&self) -> String {
        self.found.written(self.written_in, &self.start)
    }

    /// What `moves` names: "blank", "tile", "slidysim" or "number".
    #[getter]
    fn notation(&self) -> String {
        self.written_in.to_string()
    }

    /// The tile that slides at each move, or the farthest that does, as a list.
    #[getter]
    fn tiles(&self) -> Vec<u32> {
        self.found.tiles(&self.start).map(u32::from).collect()
    }

    /// The boards from the start to the goal: uint8, (len + 1, rows, cols).
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        array_of(py, self.found.boards(&self.start), self.start.shape())
    }

    /// Whether it is proved that no solution is shorter.
    #[getter]
    fn optimal(&self) -> bool {
        self.found.is_optimal()
    }

    /// It is proved that no solution has fewer moves than this.
    #[getter]
    fn lower_bound(&self) -> u32 {
        self.found.lower_bound()
    }

    fn __len__(&self) -> usize {
        self.found.length() as usize
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __str__(&self) -> String {
        self.moves()
    }

    fn __repr__(&self) -> String {
        let noun = if self.found.metric() == Metric::Single { "move" } else { "multi-tile move" };
        let length = phrase::count(self.found.length().into(), noun);
        let proof = match self.optimal() {
            true => "optimal".to_owned(),
            false => format!("perhaps not the fewest, which is at least {}", self.lower_bound()),
        };
        format!("<Solution '{}': {length}, {proof}>", self.moves())
    }

    fn _repr_svg_(&self) -> String {
        render::solution(&self.start, &self.found, self.written_in)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let (steps, metric) = (self.found.moves().to_string(), self.found.metric().to_string());
        let fields = (self.start.to_string(), steps, self.notation(), self.lower_bound(), metric);
        Ok((py.get_type::<Self>().getattr("_restore")?, fields))
    }

    #[classmethod]
    #[pyo3(signature = (start, steps, notation, bound, metric = "single"))]
    fn _restore(
        _: &Bound<'_, PyType>,
        start: &str,
        steps: &str,
        notation: &str,
        bound: u32,
        metric: &str,
    ) -> PyResult<Self> {
        let found = tilebase::Solution::new(parse(steps)?, parse(metric)?, Some(bound));
        Ok(Self { start: parse(start)?, found, written_in: parse(notation)? })
    }
}

/// An iterator over the optimal solutions of a board, which finds each when asked.
#[pyclass(module = "tilebase._tilebase", frozen)]
pub struct Solutions {
    pub start: Board,
    pub metric: Metric,
    pub notation: Notation,
    pub rest: Mutex<tilebase::Solutions>,
    pub watch: Watch,
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        let steps = self.watch.run(py, || lock(&self.rest).next().transpose())?;
        let found = steps.map(|steps| tilebase::Solution::new(steps, self.metric, None));
        Ok(found.map(|found| Solution { start: self.start, found, written_in: self.notation }))
    }
}
