//! Which method serves which size.

use std::sync::Arc;

use super::handle::Shelf;
use super::lookup::Lookup;
use super::method::Method;
use super::searcher::Searcher;
use crate::puzzle::{Board, Shape};
use crate::storage::MAX_FULL_CELLS;

/// Whether a board of this shape may take any time, having no full table to be looked up in.
#[inline]
pub fn needs_search(shape: Shape) -> bool {
    shape.cells() > MAX_FULL_CELLS
}

pub(super) fn method_for(goal: &Board, shelf: &Shelf) -> Arc<dyn Method> {
    if needs_search(goal.shape()) {
        Arc::new(Searcher::new(goal, shelf))
    } else {
        Arc::new(Lookup::new(goal, shelf))
    }
}
