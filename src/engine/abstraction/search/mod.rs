//! IDA* under any rules, for games whose own table is too large or not yet paid for.
//!
//! Merging colours can only shorten a distance, so each coarser table gives a lower bound, in every
//! [`Reading`](super::table::Reading) that a turn or a mirror allows. The bounds do not add, and
//! the search takes the largest. [`crossings`] gives another, which needs no table.
//!
//! [`coarser`] chooses the tables and [`tree`] expands boards. The passes, limits and threads are
//! those of the plain [search](crate::engine::ida).

mod coarser;
mod crossings;
mod gauge;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

pub(crate) use coarser::{small_tables, stored_tables};

use super::ColourTable;
use crate::engine::ida::{Request, Search};
use crate::puzzle::Game;
use crate::puzzle::{Metric, Shape};
use crate::runtime::error::Result;

/// The tile in each cell. Of tiles that are alike, one stands for all.
type Tiles = [u8; Shape::MAX_CELLS];

/// A search from a solvable board on any `tables` that only merge the game's colours, or on none.
pub(crate) fn search(
    request: Request,
    game: &Game,
    tables: &[Arc<ColourTable>],
) -> Result<Box<dyn Search>> {
    let (tree, root) = tree::Tree::new(&request, game, tables)?;
    // Strings of steps that do the same may differ in their slides.
    let pruner = request.pruner.clone().filter(|_| game.metric == Metric::Single);
    Request { pruner, ..request }.explore(tree, root)
}

/// A cell's row for axis 0, along which the blank goes up and down, and its column for axis 1.
fn coordinates(shape: Shape) -> [[u8; Shape::MAX_CELLS]; 2] {
    [0, 1].map(|axis| {
        let line = |cell| <[usize; 2]>::from(shape.locate(cell))[axis] as u8;
        std::array::from_fn(|cell| if cell < shape.cells() { line(cell) } else { u8::MAX })
    })
}
