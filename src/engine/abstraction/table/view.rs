//! Finding a board's entry in a table whose colours are the variant's, or mergers of them.

use super::ColourTable;
use super::index::{Cells, Index};
use super::multisets::BLANK;
use crate::puzzle::{Board, Colouring, Shape, Variant};

/// One way to see a variant's boards as a table's states.
pub(in crate::engine::abstraction) struct TableView {
    /// For each of the table's places, the board's cell, and the other way round.
    cells: Cells,
    places: Cells,
    /// For each tile, its label.
    labels: [u8; 256],
}

impl TableView {
    /// `symmetry` gives the board's cell for each of the table's. There is no view if the table would
    /// tell apart what the variant does not, since it could then give too long a distance.
    fn new(index: &Index, variant: &Variant, symmetry: &dyn Fn(usize) -> usize) -> Option<Self> {
        let (mut cells, mut places) = ([0; Shape::MAX_CELLS], [0; Shape::MAX_CELLS]);
        let (mut labels, mut merged) = ([BLANK; 256], [None; Shape::MAX_CELLS]);
        merged[usize::from(variant.colouring.blank())] = Some(index.colouring.blank());
        for (place, &own) in index.cells[..variant.goal.cells().len()].iter().enumerate() {
            let (cell, colour) = (symmetry(own.into()), index.colouring.cells()[usize::from(own)]);
            if *merged[usize::from(variant.colouring.cells()[cell])].get_or_insert(colour) != colour
            {
                return None;
            }
            (cells[place], places[cell]) = (cell as u8, place as u8);
            labels[usize::from(variant.goal.cells()[cell])] = colour + 1;
        }
        labels[0] = BLANK;
        Some(Self { cells, places, labels })
    }

    /// The board's axis that the table's lines lie along: 0 for up and down, 1 for sideways.
    pub fn axis(&self) -> usize {
        usize::from(self.cells[0].abs_diff(self.cells[1]) == 1)
    }

    /// The entry after the blank has gone along its line, from one row or column to another.
    #[inline(always)]
    pub fn along(&self, entry: usize, from: usize, to: usize) -> usize {
        if self.cells[0] < self.cells[1] { entry + to - from } else { entry + from - to }
    }

    /// The row or column where a line's entries begin.
    #[inline(always)]
    pub fn first_lane(&self, lanes: usize) -> usize {
        if self.cells[0] < self.cells[1] { 0 } else { lanes - 1 }
    }

    /// A bit for each row or column, from one for each of a line's entries.
    #[inline(always)]
    pub fn in_board_order(&self, bits: u16, lanes: usize) -> u16 {
        if self.cells[0] < self.cells[1] { bits } else { bits.reverse_bits() >> (16 - lanes) }
    }

    /// Whether the table's distance is 0.
    pub(super) fn is_solved(&self, index: &Index, tiles: &[u8]) -> bool {
        self.cells.iter().zip(&index.cells[..tiles.len()]).all(|(&cell, &own)| {
            self.colour(index, tiles[usize::from(cell)])
                == index.colouring.cells()[usize::from(own)]
        })
    }

    fn colour(&self, index: &Index, tile: u8) -> u8 {
        self.labels[usize::from(tile)].checked_sub(1).unwrap_or(index.colouring.blank())
    }
}

impl ColourTable {
    pub(in crate::engine::abstraction) fn view(
        &self,
        variant: &Variant,
        symmetry: &dyn Fn(usize) -> usize,
    ) -> Option<TableView> {
        TableView::new(&self.index, variant, symmetry)
    }

    /// The table's colours on the goal. Views that agree in this give the same distances.
    pub(in crate::engine::abstraction) fn colouring_seen(
        &self,
        view: &TableView,
        goal: &Board,
    ) -> Colouring {
        Colouring::new(goal.shape(), goal.blank(), |cell| {
            view.colour(&self.index, goal.cells()[cell])
        })
    }

    /// The entry of the board with these tiles.
    #[inline(always)]
    pub(in crate::engine::abstraction) fn entry(
        &self,
        view: &TableView,
        tiles: &[u8],
        blank: usize,
    ) -> usize {
        let label = |cell: u8| view.labels[usize::from(tiles[usize::from(cell)])];
        self.index.entry(self.index.position(view.places[blank].into(), &view.cells, label))
    }
}
