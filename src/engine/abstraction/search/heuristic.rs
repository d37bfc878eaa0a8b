//! One table in one view, and its distance as a search carries it along.

use std::sync::Arc;

use crate::engine::abstraction::ColourTable;
use crate::engine::abstraction::table::TableView;
use crate::engine::storage::Table;
use crate::puzzle::{Board, Colouring, Symmetry, Variant};
use crate::runtime::Result;

/// Every node on the stack has room for so many.
pub(super) const MAX_HEURISTICS: usize = 8;

pub(super) struct TableHeuristic {
    pub table: Arc<ColourTable>,
    pub view: TableView,
    /// The board's axis that the table's lines lie along.
    pub axis: usize,
}

/// What a heuristic says of a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    pub entry: u32,
    pub distance: u32,
}

impl TableHeuristic {
    /// Each table in all its views that differ.
    ///
    /// # Panics
    /// A table splits a colour of the variant, and so gives no heuristic.
    pub fn all(variant: &Variant, tables: &[Arc<ColourTable>]) -> Vec<Self> {
        let (shape, mut heuristics) = (variant.goal.shape(), Vec::new());
        for table in tables {
            let (own, mut seen) = (table.image().header().identity.shape, Vec::<Colouring>::new());
            for symmetry in Symmetry::all(own).filter(|symmetry| symmetry.shape() == shape) {
                let Some(view) = table.view(variant, &|cell| symmetry.cell(cell)) else { continue };
                let colouring = table.colouring_seen(&view, &variant.goal);
                if !seen.contains(&colouring) {
                    seen.push(colouring);
                    heuristics.push(Self { table: Arc::clone(table), axis: view.axis(), view });
                }
            }
            assert!(!seen.is_empty(), "an abstraction only merges colours");
        }
        heuristics.truncate(MAX_HEURISTICS);
        heuristics
    }

    pub fn value(&self, board: &Board) -> Result<Value> {
        let entry = self.table.entry(&self.view, board.cells(), board.blank()) as u32;
        Ok(Value { entry, distance: self.table.distance_by(&self.view, board)? })
    }
}
