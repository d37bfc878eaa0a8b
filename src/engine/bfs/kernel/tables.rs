//! Where each bit of a chunk comes from, for the three kinds of pass.

use crate::engine::bfs::graph::{CHUNK_WORDS, WORD_TILES};
use crate::engine::index::lehmer::{factorial, rank, unrank_half};
use crate::engine::index::{Shift, Window};

/// A shift that ends before the last five tiles, and so moves runs of whole words.
pub(crate) struct Runs {
    /// The length of a run.
    pub words: usize,
    /// The source of each run in a block of so many.
    pub(super) moved: Vec<u16>,
}

impl Runs {
    pub fn new(tiles: usize, shift: Shift) -> Self {
        let Window { low, moved } = Window::new(tiles, shift);
        Self { words: (low / factorial(WORD_TILES)) as usize, moved }
    }

    /// The source of a plane's word `first`, and of the same word in each later run of its block.
    #[inline]
    pub fn sources(&self, first: usize) -> impl Iterator<Item = usize> {
        let run = first / self.words % self.moved.len();
        let base = first - run * self.words;
        (self.moved[run..].iter()).map(move |&source| base + usize::from(source) * self.words)
    }
}

/// The bits in a **field**: the states of a word that agree in the first of its five digits.
pub(super) const FIELD_BITS: usize = 12;

/// The source, as a word of six and a field of five, under a swap of the tiles on the two sides of
/// the boundary: the last whose digit picks a word, and the first whose digit picks a bit.
pub(super) const fn exchanged(word: usize, field: usize) -> (usize, usize) {
    if field >= word { (field + 1, word) } else { (field, word - 1) }
}

/// A shift among the last five tiles, and so a permutation of the bits in each word.
///
/// The digit that the index drops may take part. It follows from the parity of the word's own five
/// digits, so there are two permutations: for even, then odd.
pub(crate) struct Shuffle {
    /// For each byte of the source word and each value of it, the bits that it sets.
    pub(super) by_byte: [[[u64; 256]; 8]; 2],
}

impl Shuffle {
    /// `tiles` is at most five.
    pub fn new(tiles: usize, shift: Shift) -> Self {
        let mut by_byte = [[[0; 256]; 8]; 2];
        for (parity, by_byte) in by_byte.iter_mut().enumerate() {
            let mut targets = [0; 64];
            for bit in 0..factorial(tiles) as usize / 2 {
                let order = &mut [0; WORD_TILES][..tiles];
                unrank_half(bit as u64, parity == 1, order);
                shift.apply(order);
                targets[rank(order).0 as usize / 2] = 1 << bit;
            }
            for (table, targets) in by_byte.iter_mut().zip(targets.chunks(8)) {
                for value in 1..256usize {
                    let lowest = targets[value.trailing_zeros() as usize];
                    table[value] = table[value & (value - 1)] | lowest;
                }
            }
        }
        Self { by_byte }
    }
}

/// A bit for each word of a chunk: whether the three digits that pick it have an odd sum.
pub(super) const ODD_WORDS: [u8; CHUNK_WORDS / 8] = {
    let (mut bits, mut word) = ([0; CHUNK_WORDS / 8], 0);
    while word < CHUNK_WORDS {
        bits[word / 8] |= (((word / 42 + word / 6 % 7 + word % 6) % 2) << (word % 8)) as u8;
        word += 1;
    }
    bits
};

/// A word's bit of [`ODD_WORDS`].
#[inline]
pub(crate) fn is_odd_word(word: usize) -> bool {
    ODD_WORDS[word / 8] >> (word % 8) & 1 == 1
}
