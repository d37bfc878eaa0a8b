//! The library's solution as a Python class, and the iterator over all of a board's. Their comments
//! are Python's docstrings.

use std::sync::Mutex;
use std::time::Duration;

use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilebase::render::{self, phrase};
use tilebase::support::lock;
use tilebase::{Board, Metric, Notation};

use crate::batch::array_of;
use crate::error::parse;
use crate::fields;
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
    /// The tiles of each stage, and how many steps it has.
    pub stages: Option<Vec<(Vec<u8>, usize)>>,
}

impl Solution {
    pub fn new(start: Board, found: tilebase::Solution, written_in: Notation) -> Self {
        Self { start, found, written_in, stages: None }
    }
}

/// The start, the blank's steps, the notation, the lower bound, the metric, the nodes and seconds,
/// and the stages.
type Pickled = (String, String, String, u32, String, (u64, f64), Option<Vec<(Vec<u8>, usize)>>);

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

    /// The nodes that the exact search expanded: 0 if the solution was looked up.
    #[getter]
    fn nodes(&self) -> u64 {
        self.found.nodes()
    }

    /// How long that search took, without the building of tables.
    #[getter]
    fn seconds(&self) -> f64 {
        self.found.search_time().as_secs_f64()
    }

    /// A list of Stage if it was solved in stages, and otherwise None.
    #[getter]
    fn stages<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        let (mut board, mut rest, metric) =
            (self.start, &self.found.moves()[..], self.found.metric());
        let stage = |(tiles, steps): &(Vec<u8>, usize)| {
            let steps = rest.split_off(..*steps).unwrap_or_default();
            let start = board;
            board = board.apply(steps).unwrap_or(board);
            fields::stage(
                py,
                tiles,
                &start,
                self.written_in.written(metric, &start, steps),
                metric.split(steps).count(),
                None,
            )
        };
        self.stages.as_ref().map(|stages| stages.iter().map(stage).collect()).transpose()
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        let (steps, metric) = (self.found.moves().to_string(), self.found.metric().to_string());
        let fields = (
            self.start.to_string(),
            steps,
            self.notation(),
            self.lower_bound(),
            metric,
            (self.nodes(), self.seconds()),
            self.stages.clone(),
        );
        Ok((py.get_type::<Self>().getattr("_restore")?, (fields,)))
    }

    #[classmethod]
    fn _restore(_: &Bound<'_, PyType>, fields: Pickled) -> PyResult<Self> {
        let (start, steps, notation, bound, metric, (nodes, seconds), stages) = fields;
        let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let found = tilebase::Solution::bounded(parse(&steps)?, parse(&metric)?, bound)
            .with_work(nodes, time);
        Ok(Self { start: parse(&start)?, found, written_in: parse(&notation)?, stages })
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
        let found = self.watch.run(py, || lock(&self.rest).next().transpose())?;
        Ok(found.map(|found| Solution::new(self.start, found, self.notation)))
    }
}
