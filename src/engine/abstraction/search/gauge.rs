//! One table in one reading, and its distance as a search carries it along.

use std::sync::Arc;

use crate::engine::abstraction::ColourTable;
use crate::engine::abstraction::table::Reading;
use crate::engine::storage::Table;
use crate::puzzle::Game;
use crate::puzzle::Symmetry;
use crate::puzzle::{Board, Colouring};
use crate::runtime::error::Result;

/// Every board on the stack has room for so many.
pub(super) const MAX_GAUGES: usize = 8;

pub(super) struct Gauge {
    pub table: Arc<ColourTable>,
    pub reading: Reading,
    /// The board's axis that the table's lines lie along.
    pub axis: usize,
}

/// What a gauge says of a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    pub entry: u32,
    pub distance: u32,
}

impl Gauge {
    /// Each table in all its readings that differ.
    ///
    /// # Panics
    /// A table has none, since it splits one of the game's colours.
    pub fn all(game: &Game, tables: &[Arc<ColourTable>]) -> Vec<Self> {
        let (shape, mut gauges) = (game.goal.shape(), Vec::new());
        for table in tables {
            let (own, mut seen) = (table.image().header().identity.shape, Vec::<Colouring>::new());
            for turn in Symmetry::all(own).filter(|turn| turn.shape() == shape) {
                let Some(reading) = table.reading(game, &|cell| turn.cell(cell)) else { continue };
                let colouring = table.colouring_seen(&reading, &game.goal);
                if !seen.contains(&colouring) {
                    seen.push(colouring);
                    gauges.push(Self { table: Arc::clone(table), axis: reading.axis(), reading });
                }
            }
            assert!(!seen.is_empty(), "a coarser table only merges colours");
        }
        gauges.truncate(MAX_GAUGES);
        gauges
    }

    pub fn value(&self, board: &Board) -> Result<Value> {
        let entry = self.table.entry(&self.reading, board.cells(), board.blank()) as u32;
        Ok(Value { entry, distance: self.table.distance_by(&self.reading, board)? })
    }
}
