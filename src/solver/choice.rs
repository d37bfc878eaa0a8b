//! Which method serves which size.

use std::sync::Arc;

use super::lookup::Lookup;
use super::method::Method;
use super::renting::{Cache, MAX_FULL_CELLS};
use super::search_then_lookup::SearchThenLookup;
use super::searcher::Searcher;
use crate::puzzle::{Board, Shape};

/// Whether a board of this shape may take any time, having no full table to be looked up in.
#[inline]
pub fn needs_search(shape: Shape) -> bool {
    shape.cells() > MAX_FULL_CELLS
}

pub(super) fn method_for(goal: &Board, cache: &Arc<Cache>) -> Arc<dyn Method> {
    match goal.shape().cells() {
        // These tables are built in a blink.
        ..MAX_FULL_CELLS => Arc::new(Lookup::new(goal, &cache.shelf)),
        MAX_FULL_CELLS => Arc::new(SearchThenLookup::new(goal, cache)),
        _ => Arc::new(Searcher::new(goal, cache)),
    }
}
