//! From the sweep's bitmaps to the file's entries, which have no gaps between rows, and have the
//! lanes of a line side by side.

use super::index::Index;

/// The cells of the longest line.
const MAX_LANES: usize = 10;

/// Writes the entries from byte `offset` on.
pub(super) fn fill(index: &Index, marks: &[u64], offset: usize, bytes: &mut [u8]) {
    let lanes = index.lanes;
    // Four lines of entries are whole bytes.
    let (first_entry, spare) = (offset / lanes * 4 * lanes, offset % lanes);
    let (mut packer, wanted) = (Packer::new(lanes, spare + bytes.len()), spare + bytes.len());
    let first_block = index.blocks.partition_point(|block| block.first_entry <= first_entry) - 1;
    'blocks: for block in &index.blocks[first_block..] {
        let (low, high) = marks[2 * block.first_word..].split_at(block.words());
        let skipped = first_entry.saturating_sub(block.first_entry) / lanes;
        let (mut bit, plane_words) = (skipped % block.bits, block.plane_words());
        for nth in skipped / block.bits..block.planes / lanes * block.rows {
            let (depth, row) = (nth / block.rows, nth % block.rows);
            let first = depth * lanes * plane_words + row * block.row_words();
            while bit < block.bits {
                let mut words = [[0; 2]; MAX_LANES];
                for (lane, words) in words[..lanes].iter_mut().enumerate() {
                    let at = first + lane * plane_words + bit / 64;
                    *words = [low[at] >> (bit % 64), high[at] >> (bit % 64)];
                }
                let len = (64 - bit % 64).min(block.bits - bit);
                packer.interleave(words[..lanes].as_flattened(), len);
                if packer.bytes.len() >= wanted {
                    break 'blocks;
                }
                bit += len;
            }
            bit = 0;
        }
    }
    packer.bytes.extend_from_slice(&packer.pending.to_le_bytes());
    bytes.copy_from_slice(&packer.bytes[spare..wanted]);
}

struct Packer {
    bytes: Vec<u8>,
    /// The bits that do not yet fill a word, and how many they are.
    pending: u64,
    held: usize,
    /// The most bits of each word whose interleaving fits a word.
    at_once: usize,
    /// So many bits, each moved to the start of its line of entries.
    spread: [u64; 256],
}

impl Packer {
    fn new(lanes: usize, bytes: usize) -> Self {
        let at_once = (32 / lanes).min(8);
        let spread = std::array::from_fn(|bits| {
            (0..at_once).map(|at| (bits as u64 >> at & 1) << (2 * lanes * at)).sum()
        });
        let bytes = Vec::with_capacity(bytes + 16 * (lanes + 1));
        Self { bytes, pending: 0, held: 0, at_once, spread }
    }

    /// Adds the first bit of each word, then the second, and so on. Those past `len` are 0.
    #[inline(always)]
    fn interleave(&mut self, words: &[u64], len: usize) {
        let mut at = 0;
        while at < len {
            let spread = |word: &u64| self.spread[usize::from((word >> at) as u8)];
            let bits = words.iter().rev().fold(0, |bits, word| bits << 1 | spread(word));
            self.pending |= bits << self.held;
            let free = 64 - self.held;
            self.held += self.at_once.min(len - at) * words.len();
            if self.held >= 64 {
                self.bytes.extend_from_slice(&self.pending.to_le_bytes());
                (self.pending, self.held) = (bits.unbounded_shr(free as u32), self.held - 64);
            }
            at += self.at_once;
        }
    }
}
