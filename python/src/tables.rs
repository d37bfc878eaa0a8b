//! Where tables are kept.

use std::path::PathBuf;

use pyo3::prelude::*;
use tilebase::Solver;

/// Where the command keeps its tables.
#[pyfunction]
pub fn default_folder() -> Option<PathBuf> {
    Solver::default_folder()
}

/// The tables of a folder, or of memory, which the engines made from this share.
#[pyclass(module = "tilebase._tilebase", frozen)]
pub struct Tables(pub Solver);

#[pymethods]
impl Tables {
    #[new]
    fn new(folder: Option<PathBuf>) -> Self {
        Self(folder.map_or_else(Solver::in_memory, Solver::in_folder))
    }
}
