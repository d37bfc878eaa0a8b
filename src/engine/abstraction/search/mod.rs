//! IDA* under any rules, for variants whose own table is too large or not yet paid for.
//!
//! Merging colours can only shorten a distance, so each abstraction gives a lower bound, in every
//! [`TableView`](super::table::TableView) that a rotation or a mirror allows. The bounds do not
//! add, and the search takes the largest. [`crossings`] gives another, which needs no table.
//!
//! [`choice`] chooses the tables and [`tree`] expands nodes. The iterations, limits and threads are
//! those of the standard [search](crate::engine::ida).

mod choice;
mod crossings;
mod heuristic;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

pub(crate) use choice::{small_tables, stored_tables};

use tree::VariantTree;

use super::ColourTable;
use crate::engine::ida::{Request, Search};
use crate::puzzle::{Metric, Shape, Variant};
use crate::runtime::Result;

/// The tile in each cell. Of tiles that are alike, one stands for all.
type Tiles = [u8; Shape::MAX_CELLS];

/// A search from a solvable board on any `tables` that only merge the variant's colours, or on none.
pub(crate) fn search(
    request: Request,
    variant: &Variant,
    tables: &[Arc<ColourTable>],
) -> Result<Box<dyn Search>> {
    // Sequences of steps that do the same may differ in their slides.
    let pruner = request.pruner.clone().filter(|_| variant.metric == Metric::Single);
    let request = Request { pruner, ..request };
    // Every node on the stack has room for so many cells, so it pays to have few.
    match variant.goal.cells().len() {
        ..=16 => VariantTree::<16>::search(request, variant, tables),
        _ => VariantTree::<{ Shape::MAX_CELLS }>::search(request, variant, tables),
    }
}

/// A cell's row for axis 0, along which the blank goes up and down, and its column for axis 1.
fn coordinates(shape: Shape) -> [[u8; Shape::MAX_CELLS]; 2] {
    [0, 1].map(|axis| {
        let line = |cell| <[usize; 2]>::from(shape.locate(cell))[axis] as u8;
        std::array::from_fn(|cell| if cell < shape.cells() { line(cell) } else { u8::MAX })
    })
}
