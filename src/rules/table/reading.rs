//! Finding a board's entry in a table whose colours are the game's, or mergers of them.

use super::index::{Cells, Index};
use super::strings::BLANK;
use crate::puzzle::Shape;
use crate::rules::Game;

/// One way to see a game's boards as a table's states.
#[derive(Clone, PartialEq)]
pub(in crate::rules) struct Reading {
    /// For each of the table's places, the board's cell, and the other way round.
    cells: Cells,
    places: Cells,
    /// For each tile, its letter.
    letters: [u8; 128],
}

impl Reading {
    /// `turn` gives the board's cell for each of the table's. There is no reading if the table would
    /// tell apart what the game does not, since it could then give too long a distance.
    pub(super) fn new(index: &Index, game: &Game, turn: &dyn Fn(usize) -> usize) -> Option<Self> {
        let (mut cells, mut places) = ([0; Shape::MAX_CELLS], [0; Shape::MAX_CELLS]);
        let (mut letters, mut merged) = ([BLANK; 128], [None; Shape::MAX_CELLS]);
        merged[usize::from(game.colouring.blank())] = Some(index.colouring.blank());
        for (place, &own) in index.cells[..game.goal.cells().len()].iter().enumerate() {
            let (cell, colour) = (turn(own.into()), index.colouring.cells()[usize::from(own)]);
            if *merged[usize::from(game.colouring.cells()[cell])].get_or_insert(colour) != colour {
                return None;
            }
            (cells[place], places[cell]) = (cell as u8, place as u8);
            letters[usize::from(game.goal.cells()[cell])] = colour + 1;
        }
        letters[0] = BLANK;
        Some(Self { cells, places, letters })
    }

    /// The entry of the board with these tiles.
    #[inline(always)]
    pub(super) fn entry(&self, index: &Index, tiles: &[u8], blank: usize) -> usize {
        let letter = |cell: u8| self.letters[usize::from(tiles[usize::from(cell)] % 128)];
        index.entry(index.position(self.places[blank].into(), &self.cells, letter))
    }

    /// The entry after the blank has stepped to the cell `to`, if that is along a line.
    #[inline(always)]
    pub(super) fn entry_beside(&self, entry: usize, blank: usize, to: usize) -> Option<usize> {
        let step = isize::from(self.places[to] as i8 - self.places[blank] as i8);
        (step.abs() == 1).then(|| entry.wrapping_add_signed(step))
    }

    /// Whether the table's distance is 0.
    pub(super) fn is_solved(&self, index: &Index, tiles: &[u8]) -> bool {
        self.cells.iter().zip(&index.cells[..tiles.len()]).all(|(&cell, &own)| {
            let letter = self.letters[usize::from(tiles[usize::from(cell)])];
            let colour = letter.checked_sub(1).unwrap_or(index.colouring.blank());
            colour == index.colouring.cells()[usize::from(own)]
        })
    }
}
