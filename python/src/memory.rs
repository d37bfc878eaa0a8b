//! Asking for memory in a way that can be refused, where Rust would end the process.

use std::hint::black_box;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// Enough for a thread's stack, and for the small allocations that cannot be refused.
const HEADROOM_BYTES: usize = 8 << 20;

/// Fails unless there is some memory to work in.
pub fn ensure_headroom() -> PyResult<()> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(HEADROOM_BYTES).map_err(|_| refused())?;
    // An allocation that is never used may be optimised away.
    black_box(probe);
    Ok(())
}

/// Makes room for so many `more` items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> PyResult<()> {
    items.try_reserve(more).map_err(|_| refused())
}

/// An empty vector for so many items.
pub fn with_room<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, count).map(|()| items)
}

/// It has no message, since that would need memory too.
fn refused() -> PyErr {
    PyMemoryError::new_err(())
}
