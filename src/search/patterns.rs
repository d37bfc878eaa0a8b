//! The estimate from a pair of pattern tables.
//!
//! On a square board whose goal has the blank on the diagonal, a board and its mirror image are
//! equally far from the goal. The tables see different groups in each, so the larger sum counts.

use std::sync::Arc;

use super::Estimate;
use crate::error::Result;
use crate::index::MAX_CELLS;
use crate::pattern::{Cursor, PatternTable};
use crate::puzzle::Board;

pub(crate) struct PatternSums {
    tables: [Arc<PatternTable>; 2],
    /// Where each cell is in each view: the board itself, and perhaps its mirror image.
    views: Vec<[u8; MAX_CELLS]>,
}

/// For each view, a cursor in each table, and which of the two moved last.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursors {
    cursors: [[Cursor; 2]; 2],
    moved: [bool; 2],
}

impl PatternSums {
    /// `goal` is turned as the tables are.
    pub fn new(tables: [Arc<PatternTable>; 2], goal: &Board) -> Self {
        let shape = goal.shape();
        let mut views = vec![std::array::from_fn(|cell| cell as u8)];
        let (blank_row, blank_col) = shape.locate(goal.blank());
        if shape.rows() == shape.cols() && blank_row == blank_col {
            views.push(std::array::from_fn(|cell| {
                let (row, col) = shape.locate(cell);
                (col * shape.cols() + row) as u8
            }));
        }
        Self { tables, views }
    }
}

impl Cursors {
    #[inline]
    fn estimate(&self) -> u32 {
        let [own, mirrored] = self
            .cursors
            .map(|[a, b]| u32::from(a.distance) + u32::from(b.distance));
        own.max(mirrored)
    }
}

impl Estimate for PatternSums {
    type Node = Cursors;

    fn root(&self, homes: &[u8], blank: usize) -> Result<(Cursors, u32)> {
        let mut node = Cursors::default();
        for (view, cursors) in self.views.iter().zip(&mut node.cursors) {
            let mut viewed = [0; MAX_CELLS];
            for (&cell, &home) in view.iter().zip(homes) {
                viewed[usize::from(cell)] = view[usize::from(home)];
            }
            for (table, cursor) in self.tables.iter().zip(cursors) {
                *cursor = table.cursor(&viewed[..homes.len()], view[blank].into())?;
            }
        }
        Ok((node, node.estimate()))
    }

    #[inline]
    fn child(&self, parent: &Cursors, homes: &[u8], tile: usize, blank: usize) -> Cursors {
        let mut child = *parent;
        for ((view, cursors), moved) in self
            .views
            .iter()
            .zip(&mut child.cursors)
            .zip(&mut child.moved)
        {
            let see = |cell: usize| view[cell % MAX_CELLS];
            *moved = self.tables[1].holds(see(homes[tile].into()));
            let (table, cursor) = (
                &self.tables[usize::from(*moved)],
                &mut cursors[usize::from(*moved)],
            );
            *cursor = table.slide(*cursor, see(tile).into(), see(blank).into());
        }
        child
    }

    #[inline]
    fn settle(&self, child: &mut Cursors) -> Result<u32> {
        for (cursors, moved) in child
            .cursors
            .iter_mut()
            .zip(child.moved)
            .take(self.views.len())
        {
            self.tables[usize::from(moved)].settle(&mut cursors[usize::from(moved)])?;
        }
        Ok(child.estimate())
    }
}
