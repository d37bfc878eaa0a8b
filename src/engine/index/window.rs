//! A move as arithmetic on a rank.
//!
//! Sliding a tile takes it past a few others in reading order. Only the digits of that window
//! change, and their new values depend only on their old ones. So a rank splits into
//! (high, window, low), and the move is (high, `moved[window]`, low).

use super::lehmer::{factorial, rank_among, unrank_among};

/// A tile going from one place in the reading order to another. The tiles between close up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shift {
    pub from: u8,
    pub to: u8,
}

impl Shift {
    pub fn new(from: usize, to: usize) -> Self {
        Self { from: from as u8, to: to as u8 }
    }

    /// The first place that it changes.
    pub fn first(self) -> usize {
        self.from.min(self.to).into()
    }

    /// The last place that it changes.
    pub fn last(self) -> usize {
        self.from.max(self.to).into()
    }

    /// Whether it passes an odd number of tiles.
    #[inline]
    pub fn flips_parity(self) -> bool {
        (self.from ^ self.to) & 1 == 1
    }

    pub fn apply(self, tiles: &mut [u8]) {
        let window = &mut tiles[self.first()..=self.last()];
        if self.from < self.to {
            window.rotate_left(1);
        } else {
            window.rotate_right(1);
        }
    }
}

/// What one shift does to the digits of its window.
pub(crate) struct Window {
    /// The weight of the window's last digit.
    pub low: u64,
    /// The window's new value, for each old one.
    pub moved: Vec<u16>,
}

impl Window {
    /// The shift passes at most four tiles.
    pub fn new(tiles: usize, shift: Shift) -> Self {
        let (remaining, len) = (tiles - shift.first(), shift.last() - shift.first() + 1);
        let low = factorial(remaining - len);
        let moved = (0..factorial(remaining) / low).map(|value| {
            let mut order = [0; super::MAX_INDEXED_CELLS];
            let places = shift.first()..=shift.last();
            unrank_among(value, remaining, &mut order[places.clone()]);
            shift.apply(&mut order);
            rank_among(&order[places], remaining).0 as u16
        });
        Self { low, moved: moved.collect() }
    }
}

/// Many shifts on ranks of up to 12 tiles, each without a branch or a division.
pub(crate) struct ShiftTable {
    /// By `from` and `to`. The default leaves every rank alone.
    rules: [[Rule; 16]; 16],
    /// What to add to a rank, wrapping, for each value of each window.
    deltas: Vec<u32>,
}

/// Where one shift's window is in a rank, and its deltas in a [`ShiftTable`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Rule {
    /// 2⁶⁴ over the weight of the digit above the window, rounded up.
    reciprocal: u64,
    values: u32,
    first_delta: u32,
}

impl ShiftTable {
    pub fn new(tiles: usize, shifts: impl IntoIterator<Item = Shift>) -> Self {
        let (mut rules, mut deltas) = ([[Rule::default(); 16]; 16], vec![0]);
        for shift in shifts.into_iter().filter(|shift| shift.from != shift.to) {
            let Window { low, moved } = Window::new(tiles, shift);
            rules[usize::from(shift.from)][usize::from(shift.to)] = Rule {
                reciprocal: u64::MAX / (low * moved.len() as u64) + 1,
                values: moved.len() as u32,
                first_delta: deltas.len() as u32,
            };
            let changes = (0u32..).zip(moved).map(|(old, new)| u32::from(new).wrapping_sub(old));
            deltas.extend(changes.map(|change| change.wrapping_mul(low as u32)));
        }
        Self { rules, deltas }
    }

    #[inline]
    pub fn rule(&self, shift: Shift) -> Rule {
        self.rules[usize::from(shift.from & 15)][usize::from(shift.to & 15)]
    }

    #[inline]
    pub fn apply(&self, rule: Rule, rank: u32) -> u32 {
        // The overflow drops the high digits, and leaves (window, low) as a binary fraction.
        let fraction = rule.reciprocal.wrapping_mul(rank.into());
        let window = (u128::from(fraction) * u128::from(rule.values)) >> 64;
        rank.wrapping_add(self.deltas[rule.first_delta as usize + window as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::index::lehmer::rank;

    #[test]
    fn a_shift_on_the_rank_equals_the_shift_on_the_tiles() {
        for (count, stride) in [(3, 1), (6, 1), (8, 7), (11, 9973)] {
            let shifts: Vec<Shift> = (0..count)
                .flat_map(|from| (0..count).map(move |to| Shift::new(from, to)))
                .filter(|shift| shift.last() - shift.first() <= 4 - count / 9)
                .collect();
            let table = ShiftTable::new(count, shifts.iter().copied());
            for before in (0..factorial(count)).rev().step_by(stride) {
                for &shift in &shifts {
                    let mut tiles = vec![0; count];
                    let odd = unrank_among(before, count, &mut tiles);
                    let tile = tiles.remove(shift.from.into());
                    tiles.insert(shift.to.into(), tile);
                    let after = table.apply(table.rule(shift), before as u32).into();
                    assert_eq!(rank(&tiles), (after, odd ^ shift.flips_parity()));
                }
            }
        }
    }
}
