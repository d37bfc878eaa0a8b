//! The estimate that needs no table: Manhattan distance plus linear conflicts.
//!
//! Tiles that are in their goal row but out of order cannot pass each other there. The fewest that
//! must step aside are those outside a longest rising run, and each costs two more moves. Columns
//! add the same, since stepping out of a column is a different move from stepping out of a row.

use super::{Filter, Heuristic, Successor};
use crate::puzzle::{Board, Shape};
use crate::runtime::Result;

/// A line is a row or a column: the cells that agree in one of the two coordinates.
const ROW: usize = 0;
const COLUMN: usize = 1;

pub(crate) struct LinearConflicts {
    shape: Shape,
    /// Each cell's row and column.
    places: [[u8; 2]; Shape::MAX_CELLS],
    blank_home: u8,
}

impl LinearConflicts {
    pub fn new(goal: &Board) -> Self {
        let shape = goal.shape();
        Self {
            shape,
            places: std::array::from_fn(|cell| {
                let (row, col) = shape.locate(cell);
                [row as u8, col as u8]
            }),
            blank_home: goal.blank() as u8,
        }
    }

    /// The sum of the tiles' distances from home.
    pub fn manhattan(&self, homes: &[u8]) -> u32 {
        let tiles = self.places.iter().zip(&homes[..self.shape.cells()]);
        let steps = tiles.filter(|&(_, &home)| home != self.blank_home).map(|(at, &home)| {
            let home = self.places[usize::from(home)];
            u32::from(at[ROW].abs_diff(home[ROW]) + at[COLUMN].abs_diff(home[COLUMN]))
        });
        steps.sum()
    }

    /// Manhattan distance, plus 2 for each tile that must leave its line.
    pub fn total(&self, homes: &[u8]) -> u32 {
        let rows = (0..self.shape.rows()).map(|row| (ROW, row));
        let cols = (0..self.shape.cols()).map(|col| (COLUMN, col));
        let conflicts =
            rows.chain(cols).map(|(axis, line)| self.conflicts(axis, line, |cell| homes[cell]));
        self.manhattan(homes) + 2 * conflicts.sum::<u32>()
    }

    /// The fewest tiles that must leave a line so that the rest of those at home there are in
    /// order.
    #[inline(always)]
    fn conflicts(&self, axis: usize, line: usize, home_at: impl Fn(usize) -> u8) -> u32 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let (first, stride, len) = match axis {
            ROW => (line * cols, 1, cols),
            _ => (line, cols, rows),
        };
        // Patience sorting, with a bit for the top of each pile. A tile that starts no new pile
        // adds nothing to the longest run.
        let (mut tops, mut conflicts) = (0u64, 0);
        for home in (0..len).map(|at| home_at(first + at * stride)) {
            let place = self.places[usize::from(home)];
            let belongs = (usize::from(place[axis]) == line) & (home != self.blank_home);
            let bit = u64::from(belongs) << place[1 - axis];
            let above = tops & bit.wrapping_neg();
            tops ^= bit | above & above.wrapping_neg();
            conflicts += u32::from(above != 0);
        }
        conflicts
    }

    /// Half of what sliding the tile in one cell to the other adds to the path's length and the
    /// estimate together.
    #[inline(always)]
    pub fn waste<const LEN: usize>(&self, homes: &[u8; LEN], cells: [u8; 2]) -> u32 {
        let [tile, free] = cells.map(usize::from);
        let (from, to) = (self.places[tile], self.places[free]);
        let axis = if from[ROW] == to[ROW] { COLUMN } else { ROW };
        let line = self.places[usize::from(homes[tile])][axis];
        let away = u32::from(to[axis].abs_diff(line) > from[axis].abs_diff(line));
        // Only the tile's goal line can change, and only if the tile enters or leaves it.
        if line != from[axis] && line != to[axis] {
            return away;
        }
        let before = self.conflicts(axis, line.into(), |cell| homes[cell]);
        let after = self.conflicts(axis, line.into(), |cell| match cell {
            _ if cell == tile => self.blank_home,
            _ if cell == free => homes[tile],
            _ => homes[cell],
        });
        away + after - before
    }
}

#[derive(Clone, Copy)]
pub(super) struct State {
    /// For each cell, the goal cell of what is there.
    homes: [u8; Shape::MAX_CELLS],
    /// Half of what the bound leaves over, after the path's length and the estimate.
    slack: u32,
}

impl Heuristic for LinearConflicts {
    type State = State;

    fn root(&self, homes: &[u8], _: usize) -> Result<(State, u32)> {
        let mut state = State { homes: [0; Shape::MAX_CELLS], slack: 0 };
        state.homes[..homes.len()].copy_from_slice(homes);
        Ok((state, self.total(homes)))
    }

    fn raise_bound(&self, state: &mut State) {
        state.slack += 1;
    }

    fn filter(&self) -> impl Filter<State> {
        ConflictFilter { heuristic: self, kept: Vec::new() }
    }
}

struct ConflictFilter<'a> {
    heuristic: &'a LinearConflicts,
    kept: Vec<u8>,
}

impl Filter<State> for ConflictFilter<'_> {
    #[inline(always)]
    fn prune(&mut self, children: &mut [State], successors: &[Successor]) -> Result<&[u8]> {
        self.kept.clear();
        for (nth, (child, &successor)) in children.iter_mut().zip(successors).enumerate() {
            let waste = self.heuristic.waste(&child.homes, successor.cells());
            if let Some(slack) = child.slack.checked_sub(waste) {
                let [tile, free] = successor.cells();
                child.homes.swap(tile.into(), free.into());
                child.slack = slack;
                self.kept.push(nth as u8);
            }
        }
        Ok(&self.kept)
    }
}
