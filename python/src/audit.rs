//! A Python function as the library's heuristic.
//!
//! It is called on the caller's own thread, so a debugger, Ctrl-C and thread-local settings work in
//! it as they do anywhere else.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tilebase::support::lock;
use tilebase::{Audit, Board, Tablebase};

use crate::error::exception;
use crate::progress::Bar;
use crate::watch::Watch;

const CALLS_PER_TICK: u64 = 4096;

struct Calls {
    count: u64,
    bar: Bar,
    raised: Option<PyErr>,
}

/// `tablebase` works on one thread, under `watch`, and has its table open.
pub fn audit(tablebase: &Tablebase, watch: &Watch, function: &Py<PyAny>) -> PyResult<Audit> {
    let calls = Mutex::new(Calls { count: 0, bar: Bar::new(), raised: None });
    let call = |py: Python<'_>, board: &Board, calls: &mut Calls| {
        calls.count += 1;
        if calls.count.is_multiple_of(CALLS_PER_TICK) {
            watch.tend(py, &mut calls.bar)?;
        }
        function.bind(py).call1((PyTuple::new(py, board.cells())?,))?.extract::<f64>()
    };
    let audit = tablebase.audit(|board| {
        let calls = &mut *lock(&calls);
        if calls.raised.is_none() {
            match Python::attach(|py| call(py, board, calls)) {
                Ok(estimate) => return estimate,
                Err(error) => calls.raised = Some(error),
            }
        }
        // The library stops at an estimate that is no number.
        f64::NAN
    });
    let raised = lock(&calls).raised.take();
    raised.map_or_else(|| audit.map_err(exception), Err)
}
