//! The estimate from a pair of pattern tables.
//!
//! On a square board whose goal has the blank on the diagonal, a board and its mirror image are
//! equally far from the goal. The tables see different groups in each, so that is a second view.

use std::sync::Arc;

use super::{Estimate, MAX_VIEWS};
use crate::error::Result;
use crate::index::MAX_CELLS;
use crate::pattern::{Cursor, PatternTable};
use crate::puzzle::Board;

pub(crate) struct PatternSums {
    tables: [Arc<PatternTable>; 2],
    /// Where each cell is in each view: the board itself, and perhaps its mirror image.
    views: Vec<[u8; MAX_CELLS]>,
}

/// For each view, a cursor in each table. They hold all that there is to know of the board.
type Cursors = [[Cursor; 2]; MAX_VIEWS];

/// The cursor of the group that moved, and which group that is.
type Probe = (Cursor, bool);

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

impl Estimate for PatternSums {
    type State = Cursors;
    type Probe = Probe;

    fn views(&self) -> usize {
        self.views.len()
    }

    fn root(&self, homes: &[u8], blank: usize) -> Result<(Cursors, u32)> {
        let (mut state, mut estimate) = (Cursors::default(), 0);
        for (view, cursors) in self.views.iter().zip(&mut state) {
            let mut viewed = [0; MAX_CELLS];
            for (&cell, &home) in view.iter().zip(homes) {
                viewed[usize::from(cell)] = view[usize::from(home)];
            }
            for (table, cursor) in self.tables.iter().zip(&mut *cursors) {
                *cursor = table.cursor(&viewed[..homes.len()], view[blank].into())?;
            }
            estimate = estimate.max(cursors[0].distance() + cursors[1].distance());
        }
        Ok((state, estimate))
    }

    #[inline]
    fn probe(&self, view: usize, parent: &Cursors, tile: usize, blank: usize) -> Probe {
        let see = |cell: usize| usize::from(self.views[view][cell % MAX_CELLS]);
        let group = parent[view][1].covers(see(tile));
        let (table, cursor) = (&self.tables[usize::from(group)], parent[view][usize::from(group)]);
        (table.slide(cursor, see(tile), see(blank)), group)
    }

    #[inline]
    fn settle(&self, view: usize, parent: &Cursors, (cursor, group): &mut Probe) -> Result<u32> {
        self.tables[usize::from(*group)].settle(cursor)?;
        Ok(cursor.distance() + parent[view][usize::from(!*group)].distance())
    }

    #[inline]
    fn child(&self, parent: &Cursors, probes: &[Probe; MAX_VIEWS], _: usize, _: usize) -> Cursors {
        let mut state = *parent;
        for (cursors, &(cursor, group)) in state.iter_mut().zip(probes) {
            cursors[usize::from(group)] = cursor;
        }
        state
    }
}
