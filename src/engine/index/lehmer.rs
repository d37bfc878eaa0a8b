//! Lehmer ranks: the place of an order of `0..m` among all `m!`, counted lexicographically.
//!
//! Digit `i` counts the later tiles smaller than tile `i`, and weighs `(m − 1 − i)!`. The sum of
//! the digits is the number of inversions, so its parity is the order's.

/// Nibble `t` holds `t`.
const ASCENDING: u64 = 0xFEDC_BA98_7654_3210;

/// `n!`, for `n` up to 16.
#[inline]
pub const fn factorial(n: usize) -> u64 {
    const FACTORIALS: [u64; 17] = {
        let (mut table, mut n) = ([1; 17], 1);
        while n < table.len() {
            table[n] = table[n - 1] * n as u64;
            n += 1;
        }
        table
    };
    FACTORIALS[n]
}

/// The rank of an order of `0..tiles.len()`, and whether the order is odd.
#[inline]
pub fn rank(tiles: &[u8]) -> (u64, bool) {
    rank_among(tiles, tiles.len())
}

/// The digits of `tiles`, the start of an order of `0..total`, as one number, and their parity.
#[inline]
pub fn rank_among(tiles: &[u8], total: usize) -> (u64, bool) {
    let (mut unseen, mut rank, mut sum) = (Unseen::ALL, 0, 0);
    for (place, &tile) in tiles.iter().enumerate() {
        let digit = unseen.digit(tile);
        rank = rank * (total - place) as u64 + digit;
        sum += digit;
    }
    (rank, sum % 2 == 1)
}

/// Nibble `t` counts the tiles below `t` that have not been seen yet.
#[derive(PartialEq)]
pub struct Unseen(u64);

impl Unseen {
    pub const ALL: Self = Self(ASCENDING);

    /// Once the first so many tiles have been seen, in any order. Fewer than 16 other tiles below 15
    /// never leave the same.
    pub fn after_first(tiles: usize) -> Self {
        let mut unseen = Self::ALL;
        (0..tiles as u8).for_each(|tile| _ = unseen.digit(tile));
        unseen
    }

    /// The digit of the next tile. Tile 15 changes no other's.
    #[inline]
    pub fn digit(&mut self, tile: u8) -> u64 {
        let digit = self.0 >> (4 * tile) & 15;
        self.0 = self.0.wrapping_sub(0x1111_1111_1111_1110 << (4 * tile));
        digit
    }
}

/// Undoes [`rank_among`]: fills `tiles`, and tells whether the digits' sum is odd.
#[inline(always)]
pub fn unrank_among(mut rank: u64, total: usize, tiles: &mut [u8]) -> bool {
    for (place, digit) in tiles.iter_mut().enumerate().rev() {
        let radix = (total - place) as u64;
        (rank, *digit) = (rank / radix, (rank % radix) as u8);
    }
    let (mut unused, mut sum) = (ASCENDING, 0);
    for tile in tiles {
        let shift = 4 * *tile;
        sum += *tile;
        *tile = (unused >> shift & 15) as u8;
        let below = (1 << shift) - 1;
        unused = unused & below | unused >> 4 & !below;
    }
    sum % 2 == 1
}

/// Fills `tiles` with whichever of the orders of rank `2 · half` and `2 · half + 1` has this
/// parity.
#[inline(always)]
pub fn unrank_half(half: u64, odd: bool, tiles: &mut [u8]) {
    let total = tiles.len();
    if unrank_among(2 * half, total, tiles) != odd {
        tiles.swap(total - 2, total - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_orders_lexicographically() {
        let mut previous = Vec::new();
        for number in 0..factorial(7) {
            let mut tiles = [0; 7];
            let odd = unrank_among(number, 7, &mut tiles);
            let inversions: usize =
                (0..7).map(|i| tiles[i..].iter().filter(|&&t| t < tiles[i]).count()).sum();
            assert!((0..7).all(|tile| tiles.contains(&tile)));
            assert!(previous.as_slice() < tiles.as_slice());
            assert_eq!(odd, inversions % 2 == 1);
            assert_eq!(rank(&tiles), (number, odd));
            previous = tiles.to_vec();
        }
    }
}
