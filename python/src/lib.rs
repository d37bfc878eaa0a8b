//! The native half of the Python package, `tilebase._tilebase`.
//!
//! The classes that users see are typed Python, in `python/tilebase`, and call an [`engine`]. Each
//! of its methods converts its arguments, makes one call to the library and maps the error. Long
//! calls run under a [`watch`], so that Ctrl-C stops them.

#![forbid(unsafe_code)]

mod audit;
mod batch;
mod board;
mod engine;
mod error;
mod fields;
mod memory;
mod progress;
mod solution;
mod tables;
mod watch;

#[pyo3::pymodule]
mod _tilebase {
    #[pymodule_export]
    use crate::board::{resolve_goal, resolve_puzzle, tiles_of_pieces};
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::solution::{Solution, Solutions};
    #[pymodule_export]
    use crate::tables::{Tables, default_folder};
    #[pymodule_export]
    use crate::watch::is_busy;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
