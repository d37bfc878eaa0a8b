//! Boards to indexes and back, for one goal.

use super::lehmer::{self, Unseen, factorial};
use super::{Lines, MAX_INDEXED_CELLS};
use crate::puzzle::Board;

/// The top bit of a sum of weighted digits, which tells whether their plain sum is odd.
const ODD: u64 = 1 << 63;

/// By the number of cells and the blank's place, the weight of each place's digit, plus [`ODD`]. The
/// blank's weighs nothing, which saves an unpredictable branch.
static WEIGHTS: [[[u64; MAX_INDEXED_CELLS]; MAX_INDEXED_CELLS]; MAX_INDEXED_CELLS] = {
    let (mut weights, mut entry) =
        ([[[0; MAX_INDEXED_CELLS]; MAX_INDEXED_CELLS]; MAX_INDEXED_CELLS], 0);
    while entry < MAX_INDEXED_CELLS.pow(3) {
        let cells = entry / MAX_INDEXED_CELLS.pow(2);
        let blank = entry / MAX_INDEXED_CELLS % MAX_INDEXED_CELLS;
        let at = entry % MAX_INDEXED_CELLS;
        if at < cells && blank < cells && at != blank {
            weights[cells][blank][at] = factorial(cells - 1 - at - (at < blank) as usize) + ODD;
        }
        entry += 1;
    }
    weights
};

/// A 1 in every byte of a word that holds a board's cells.
const ONES: u128 = u128::MAX / 255;

/// Where a solvable board is in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub plane: usize,
    /// The whole rank, since a move needs the last digit that the index drops.
    pub rank: u64,
}

/// The minimal perfect hash of the boards that can reach one goal.
///
/// Renaming tiles changes no distance, so all goals with the blank in one cell share a table.
#[derive(Clone, Copy)]
pub(crate) struct PerfectHash {
    lines: Lines,
    /// Each tile's place in the goal's reading order. The blank has 15, and what is no tile has 14.
    place_of: [u8; MAX_INDEXED_CELLS],
    /// The inverse of `place_of`.
    tile_at: [u8; MAX_INDEXED_CELLS],
}

impl PerfectHash {
    /// The goal has fewer than [`MAX_INDEXED_CELLS`] cells.
    pub fn new(goal: &Board) -> Self {
        let lines = Lines::new(goal.shape(), goal.blank());
        let (mut place_of, mut tile_at) = ([14; MAX_INDEXED_CELLS], [0; MAX_INDEXED_CELLS]);
        place_of[0] = 15;
        let tiles = lines.cells().iter().map(|&cell| goal.cells()[usize::from(cell)]);
        for (place, tile) in tiles.filter(|&tile| tile != 0).enumerate() {
            place_of[usize::from(tile)] = place as u8;
            tile_at[place] = tile;
        }
        Self { lines, place_of, tile_at }
    }

    #[inline]
    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// `None` if the board, which has the goal's shape, cannot reach it.
    #[inline(always)]
    pub fn position(&self, board: &Board) -> Option<Position> {
        // With the count a constant, the loop unrolls.
        match self.lines.planes() {
            9 => self.position_among(&board.cells()[..9], board.blank()),
            12 => self.position_among(&board.cells()[..12], board.blank()),
            _ => self.position_among(board.cells(), board.blank()),
        }
        .0
    }

    /// [`PerfectHash::position`] of each board whose `cells` lie end to end, without making a
    /// [`Board`] of it, passed through `map`. `None` if one is no board, and then `map` may have seen
    /// any numbers.
    #[inline(always)]
    pub fn positions<T: Clone + Default>(
        &self,
        cells: &[u8],
        map: impl Fn(Option<Position>) -> T,
    ) -> Option<Vec<T>> {
        match self.lines.planes() {
            9 => self.positions_among(cells, 9, map),
            12 => self.positions_among(cells, 12, map),
            count => self.positions_among(cells, count, map),
        }
    }

    #[inline(always)]
    fn positions_among<T: Clone + Default>(
        &self,
        cells: &[u8],
        count: usize,
        map: impl Fn(Option<Position>) -> T,
    ) -> Option<Vec<T>> {
        let mut positions = vec![T::default(); cells.len() / count];
        // With a copy of the hash, what is the same for every board is worked out once.
        let (hash, none_unseen, mut are_boards) = (*self, Unseen::after_first(count - 1), true);
        for (position, tiles) in positions.iter_mut().zip(cells.chunks_exact(count)) {
            let mut padded = [0; MAX_INDEXED_CELLS];
            padded[..count].copy_from_slice(tiles);
            // Only a 0 borrows, and the first one is the blank.
            let word = u128::from_le_bytes(padded);
            let blank = (word.wrapping_sub(ONES) & (ONES << 7)).trailing_zeros() as usize / 8;
            let (found, unseen) = hash.position_among(tiles, blank % MAX_INDEXED_CELLS);
            are_boards &= (unseen == none_unseen) & (word & (0xf0 * ONES) == 0);
            *position = map(found);
        }
        (are_boards && cells.len().is_multiple_of(count)).then_some(positions)
    }

    /// Also what is left unseen, which tells whether the tiles all differ.
    #[inline(always)]
    fn position_among(&self, tiles: &[u8], blank: usize) -> (Option<Position>, Unseen) {
        let (cells, plane) = (tiles.len(), self.lines.plane_of(blank));
        let (weights, mut unseen, mut total) =
            (&WEIGHTS[cells][plane % MAX_INDEXED_CELLS], Unseen::ALL, 0u64);
        for (&cell, weight) in self.lines.cells()[..cells].iter().zip(weights) {
            // The `min` only spares a bounds check.
            let tile = tiles[usize::from(cell).min(cells - 1)];
            let digit = unseen.digit(self.place_of[usize::from(tile) % MAX_INDEXED_CELLS]);
            total = digit.wrapping_mul(*weight).wrapping_add(total);
        }
        let (odd, rank) = (total >= ODD, total % ODD);
        ((odd == self.lines.is_odd(plane)).then_some(Position { plane, rank }), unseen)
    }

    #[inline]
    pub fn index(&self, board: &Board) -> Option<u64> {
        let Position { plane, rank } = self.position(board)?;
        Some(plane as u64 * self.lines.plane_len() + rank / 2)
    }

    /// The board with this index, which is below [`Lines::states`].
    #[inline]
    pub fn board(&self, index: u64) -> Board {
        // With the count a constant, the divisions become multiplications.
        match self.lines.planes() {
            9 => self.board_among(index, 9),
            12 => self.board_among(index, 12),
            cells => self.board_among(index, cells),
        }
    }

    #[inline(always)]
    fn board_among(&self, index: u64, cells: usize) -> Board {
        let (lines, plane_len) = (&self.lines, factorial(cells - 1) / 2);
        let (blank, half) = ((index / plane_len) as usize, index % plane_len);
        let (mut order, mut tiles) = ([0; MAX_INDEXED_CELLS], [0; MAX_INDEXED_CELLS]);
        lehmer::unrank_half(half, lines.is_odd(blank), &mut order[..cells - 1]);
        for (place, &renamed) in order[..cells - 1].iter().enumerate() {
            let cell = lines.cells()[place + usize::from(place >= blank)];
            tiles[usize::from(cell) % MAX_INDEXED_CELLS] =
                self.tile_at[usize::from(renamed) % MAX_INDEXED_CELLS];
        }
        Board::from_prefix(lines.shape(), tiles, lines.cells()[blank])
    }
}

#[cfg(test)]
mod tests {
    use std::convert::identity;

    use super::*;
    use crate::oracle;
    use crate::puzzle::{NamedGoal, Shape};

    #[test]
    fn the_hash_is_a_bijection_from_the_reachable_boards() {
        for goal in oracle::small_goals() {
            let hash = PerfectHash::new(&goal);
            let reachable = oracle::distances(&goal);
            assert_eq!(reachable.len() as u64, hash.lines().states());
            for board in reachable.keys() {
                let index = hash.index(board).unwrap();
                assert!(index < hash.lines().states());
                assert_eq!(hash.board(index), *board);
                assert_eq!(hash.index(&oracle::with_two_tiles_swapped(board)), None);
            }
        }
    }

    #[test]
    fn cells_have_a_position_only_if_they_are_a_board() {
        for (rows, cols) in [(2, 2), (3, 3), (3, 4)] {
            let goal = oracle::odd_goal(rows, cols, 1);
            let hash = PerfectHash::new(&goal);
            assert_eq!(hash.positions(goal.cells(), identity), Some(vec![hash.position(&goal)]));
            for (cell, tile) in
                (0..rows * cols).flat_map(|cell| (0..=255).map(move |tile| (cell, tile)))
            {
                let mut cells = goal.cells().to_vec();
                cells[cell] = tile;
                assert_eq!(
                    hash.positions(&cells, identity).is_some(),
                    cells == goal.cells(),
                    "{cells:?}"
                );
            }
        }
    }

    #[test]
    fn the_worked_example_has_the_index_worked_out_by_hand() {
        let shape = Shape::new(3, 3).unwrap();
        let board = Board::new(shape, &[7, 2, 3, 1, 6, 4, 8, 0, 5]).unwrap();
        let hash = PerfectHash::new(&NamedGoal::Spiral.board(shape));
        let rank = 5 * 5040 + 720 + 120 + 2 * 6 + 2;
        assert_eq!(hash.index(&board), Some(7 * 20_160 + rank / 2));
    }
}
