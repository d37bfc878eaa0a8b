//! Asking for memory in a way that can be refused, where Rust would end the process.

use std::hint::black_box;

use pyo3::prelude::*;
use tilebase::support::room_for;

use crate::error::exception;

/// Enough for a thread's stack, and for the small allocations that cannot be refused.
const HEADROOM_BYTES: usize = 8 << 20;

/// Fails unless so many bytes would fit, and leave some memory to work in.
pub fn ensure_room(bytes: usize) -> PyResult<()> {
    // An allocation that is never used may be optimised away.
    with_room::<u8>(bytes.saturating_add(HEADROOM_BYTES)).map(|probe| drop(black_box(probe)))
}

/// An empty vector for so many items.
pub fn with_room<T>(count: usize) -> PyResult<Vec<T>> {
    room_for(count).map_err(exception)
}
