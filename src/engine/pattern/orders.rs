//! The orders in which a group's tiles can stand, each known by its bit among a placement's entries.

use crate::engine::bfs::{Graph, WORD_STATES};
use crate::engine::index::lehmer::{factorial, rank, unrank_among};
use crate::engine::index::{Shift, ShiftTable};

const MAX_TILES: usize = 8;

/// What every shift does to every order.
pub(super) struct Orders {
    /// The even orders have one plane, and the odd ones the next.
    plane_bits: usize,
    /// Where each shift's row begins, by its `from` and `to`. The first row changes nothing.
    rows: [u32; MAX_TILES * MAX_TILES],
    after: Vec<u16>,
}

impl Orders {
    /// For shifts that pass fewer than `width` tiles.
    pub fn new(tiles: usize, width: usize) -> Self {
        let plane_bits = 64 * Graph::plane_words(tiles) as usize;
        let (row, mut after) = (2 * plane_bits, Vec::with_capacity(4 * plane_bits * tiles * width));
        after.extend(0..row as u16);
        let mut orders = Self { plane_bits, rows: [0; _], after };
        let is_odd = |rank| unrank_among(rank, tiles, &mut [0; MAX_TILES][..tiles]);
        let bits = (0..factorial(tiles)).map(|rank| orders.bit(rank as usize, is_odd(rank)));
        let bits: Vec<u16> = bits.collect();

        // Passing one tile is a swap, whichever of the two moves.
        let swaps = ShiftTable::new(tiles, (1..tiles).map(|to| Shift::new(to - 1, to)));
        for to in 1..tiles {
            let (start, rule) = (orders.after.len(), swaps.rule(Shift::new(to - 1, to)));
            orders.after.resize(start + row, 0);
            for (rank, &bit) in (0..).zip(&bits) {
                orders.after[start + usize::from(bit)] = bits[swaps.apply(rule, rank) as usize];
            }
            orders.rows[Self::number(Shift::new(to - 1, to))] = start as u32;
            orders.rows[Self::number(Shift::new(to, to - 1))] = start as u32;
        }
        for passed in 2..width {
            for (first, last) in (0..).zip(passed..tiles) {
                orders.join(first, first + 1, last);
                orders.join(last, last - 1, first);
            }
        }
        orders
    }

    /// Adds a shift as two shorter ones, which is quicker than moving each rank.
    fn join(&mut self, from: usize, via: usize, to: usize) {
        let (start, row) = (self.after.len(), 2 * self.plane_bits);
        self.after.resize(start + row, 0);
        let (known, joined) = self.after.split_at_mut(start);
        let [first, second] = [Shift::new(from, via), Shift::new(via, to)]
            .map(|shift| &known[self.rows[Self::number(shift)] as usize..][..row]);
        for (joined, &between) in joined.iter_mut().zip(first) {
            *joined = second[usize::from(between)];
        }
        self.rows[Self::number(Shift::new(from, to))] = start as u32;
    }

    pub fn of(&self, tiles: &[u8]) -> u16 {
        let (rank, odd) = rank(tiles);
        self.bit(rank as usize, odd)
    }

    #[inline(always)]
    pub fn after(&self, order: u16, shift: Shift) -> &u16 {
        &self.after[self.rows[Self::number(shift)] as usize + usize::from(order)]
    }

    #[inline(always)]
    fn number(shift: Shift) -> usize {
        (usize::from(shift.from) * MAX_TILES + usize::from(shift.to)) % (MAX_TILES * MAX_TILES)
    }

    fn bit(&self, rank: usize, odd: bool) -> u16 {
        let (word, bit) = (rank / 2 / WORD_STATES, rank / 2 % WORD_STATES);
        (usize::from(odd) * self.plane_bits + 64 * word + bit) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_takes_one_tile_out_and_puts_it_back_elsewhere() {
        for (tiles, width) in [(1, 2), (2, 4), (5, 2), (6, 5), (8, 4)] {
            let (orders, mut order) = (Orders::new(tiles, width), vec![0; tiles]);
            let shifts = (0..tiles * tiles).map(|both| (both / tiles, both % tiles));
            for rank in 0..factorial(tiles) {
                unrank_among(rank, tiles, &mut order);
                for (from, to) in shifts.clone().filter(|(from, to)| from.abs_diff(*to) < width) {
                    let mut moved = order.clone();
                    let tile = moved.remove(from);
                    moved.insert(to, tile);
                    let after = orders.after(orders.of(&order), Shift::new(from, to));
                    assert_eq!(*after, orders.of(&moved));
                }
            }
        }
    }
}
