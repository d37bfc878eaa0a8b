//! A solution, and the iterator over all of a board's. Their comments are Python's docstrings.

use std::sync::Mutex;

use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilebase::host::lock;
use tilebase::render::{self, phrase};
use tilebase::{Board, Moves, Notation};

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
    pub steps: Moves,
    pub written_in: Notation,
    pub bound: u32,
}

/// A solution's fields in a pickle.
type Pickled = (String, String, String, u32);

impl Solution {
    pub fn shortest(start: Board, steps: Moves, written_in: Notation) -> Self {
        Self { start, bound: steps.len() as u32, steps, written_in }
    }
}

#[pymethods]
impl Solution {
    /// The moves as text in `notation`, such as "LURD".
    #[getter]
    fn moves(&self) -> String {
        phrase::written(self.written_in, &self.start, &self.steps)
    }

    /// What `moves` names: "blank", "tile", "slidysim" or "number".
    #[getter]
    fn notation(&self) -> String {
        self.written_in.to_string()
    }

    /// The tile that slides at each move, as a list.
    #[getter]
    fn tiles(&self) -> Vec<u32> {
        let path = || self.start.path(&self.steps);
        let moves = path().zip(path().skip(1));
        moves.map(|(before, after)| after.cells()[before.blank()].into()).collect()
    }

    /// The boards from the start to the goal: uint8, (len + 1, rows, cols).
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        array_of(py, self.start.path(&self.steps), self.start.shape())
    }

    /// Whether it is proved that no solution is shorter.
    #[getter]
    fn optimal(&self) -> bool {
        self.steps.len() == self.bound as usize
    }

    /// It is proved that no solution has fewer moves than this.
    #[getter]
    fn lower_bound(&self) -> u32 {
        self.bound
    }

    fn __len__(&self) -> usize {
        self.steps.len()
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __str__(&self) -> String {
        self.moves()
    }

    fn __repr__(&self) -> String {
        let length = phrase::count(self.steps.len() as u64, "move");
        let proof = match self.optimal() {
            true => "optimal".to_owned(),
            false => format!("perhaps not the fewest, which is at least {}", self.bound),
        };
        format!("<Solution '{}': {length}, {proof}>", self.moves())
    }

    fn _repr_svg_(&self) -> String {
        render::animation(&self.start, &self.steps, self.written_in, self.optimal())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let fields = (self.start.to_string(), self.steps.to_string(), self.notation(), self.bound);
        Ok((py.get_type::<Self>().getattr("_restore")?, fields))
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        start: &str,
        steps: &str,
        notation: &str,
        bound: u32,
    ) -> PyResult<Self> {
        Ok(Self { start: parse(start)?, steps: parse(steps)?, written_in: parse(notation)?, bound })
    }
}

/// An iterator over the optimal solutions of a board, which finds each when asked.
#[pyclass(module = "tilebase._tilebase", frozen)]
pub struct Solutions {
    pub start: Board,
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
        Ok(steps.map(|steps| Solution::shortest(self.start, steps, self.notation)))
    }
}
