//! The inner loops of the breadth-first search, each over at most one chunk. They are plain Rust,
//! which the compiler vectorises for each [`Kernel`].

mod tables;

use tables::{FIELD_BITS, ODD_WORDS, exchanged};
pub(super) use tables::{Runs, Shuffle, is_odd_word};

use super::graph::WORD_STATES;
use crate::runtime::{Kernel, with_kernel};

/// Byte `i` of entry `value` is bit `i` of `value`.
const BITS_AS_BYTES: [u64; 256] = {
    let (mut table, mut value) = ([0; 256], 1);
    while value < 256 {
        table[value] = table[value / 2] << 8 | (value % 2) as u64;
        value += 1;
    }
    table
};

impl Kernel {
    /// ORs `source` into `out`.
    #[inline]
    pub(crate) fn or(self, out: &mut [u64], source: &[u64]) {
        with_kernel!(self, out => or(out, source))
    }

    /// ORs into each run of `out` its source run.
    #[inline]
    pub(crate) fn runs(self, out: &mut [u64], source: &[u64], runs: &Runs) {
        with_kernel!(self, out => {
            // Within a chunk a run has one of two lengths, and a constant one unrolls.
            match runs.words {
                1 => runs_of::<1>(out, source, &runs.moved),
                _ => runs_of::<6>(out, source, &runs.moved),
            }
        })
    }

    /// ORs into each field of `out` its [`exchanged`] field of `source`.
    #[inline]
    pub(crate) fn exchange(self, out: &mut [u64], source: &[u64]) {
        with_kernel!(self, out => {
            let groups = out.as_chunks_mut::<6>().0.iter_mut();
            for (out, source) in groups.zip(source.as_chunks::<6>().0) {
                for (word, out) in out.iter_mut().enumerate() {
                    for field in 0..5 {
                        let (from_word, from_field) = exchanged(word, field);
                        let bits = source[from_word] >> (FIELD_BITS * from_field) & 0xFFF;
                        *out |= bits << (FIELD_BITS * field);
                    }
                }
            }
        })
    }

    /// ORs into each word of `out` the shuffled word of `source`. `odd` is the parity of the last
    /// eight digits.
    #[inline]
    pub(crate) fn shuffle(self, out: &mut [u64], source: &[u64], shuffle: &Shuffle, odd: bool) {
        with_kernel!(self, out => {
            let eights = out.chunks_mut(8).zip(source.chunks(8));
            for ((out, source), odd_words) in eights.zip(ODD_WORDS) {
                for (word, (out, source)) in out.iter_mut().zip(source).enumerate() {
                    let parity = usize::from(odd_words >> word & 1) ^ usize::from(odd);
                    let bytes = shuffle.by_byte[parity].iter().zip(source.to_le_bytes());
                    *out |= bytes.fold(0, |bits, (table, byte)| bits | table[usize::from(byte)]);
                }
            }
        })
    }

    /// Adds `reached` to `seen`, leaves in `reached` only what is new, and counts that.
    #[inline]
    pub(crate) fn absorb(self, seen: &mut [u64], reached: &mut [u64]) -> u64 {
        with_kernel!(self, seen => {
            let mut count = 0;
            for (seen, reached) in seen.iter_mut().zip(reached) {
                *reached &= !*seen;
                *seen |= *reached;
                count += u64::from(reached.count_ones());
            }
            count
        })
    }

    /// Writes a byte for each state, 60 for each word, whose bit `i` is the state's in bitmap `i`.
    #[inline]
    pub(crate) fn spread(self, out: &mut [u8], bitmaps: &[&[u64]]) {
        with_kernel!(self, out => {
            for (word, out) in out.as_chunks_mut::<WORD_STATES>().0.iter_mut().enumerate() {
                let mut eights = [0u64; 8];
                for bitmap in bitmaps.iter().rev() {
                    for (eight, bits) in eights.iter_mut().zip(bitmap[word].to_le_bytes()) {
                        *eight = *eight << 1 | BITS_AS_BYTES[usize::from(bits)];
                    }
                }
                out.copy_from_slice(&eights.map(u64::to_le_bytes).as_flattened()[..WORD_STATES]);
            }
        })
    }
}

#[inline(always)]
fn or(out: &mut [u64], source: &[u64]) {
    out.iter_mut().zip(source).for_each(|(out, source)| *out |= source);
}

#[inline(always)]
fn runs_of<const WORDS: usize>(out: &mut [u64], source: &[u64], moved: &[u16]) {
    let outs = out.as_chunks_mut::<WORDS>().0.chunks_exact_mut(moved.len());
    let sources = source.as_chunks::<WORDS>().0.chunks_exact(moved.len());
    for (out, source) in outs.zip(sources) {
        for (run, &from) in out.iter_mut().zip(moved) {
            or(run, &source[usize::from(from)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::engine::index::Shift;

    /// What every loop makes of the same random words.
    fn results(kernel: Kernel, tiles: usize, words: usize) -> (Vec<Vec<u64>>, Vec<u8>) {
        let mut rng = Pcg64::new(1, 1);
        let mut random = || -> Vec<u64> { (0..words).map(|_| rng.next_u64() >> 4).collect() };
        let mut outputs = Vec::new();
        let mut run = |pass: &dyn Fn(&mut [u64], &mut [u64])| {
            let (mut out, mut source) = (random(), random());
            pass(&mut out, &mut source);
            outputs.extend([out, source]);
        };
        run(&|out, source| kernel.or(out, source));
        run(&|out, source| out[0] ^= kernel.absorb(out, source));
        for (from, to) in [(0, 1), (2, 0), (1, 4), (4, 3)] {
            let shuffle = Shuffle::new(5, Shift::new(from, to));
            run(&|out, source| kernel.shuffle(out, source, &shuffle, false));
            run(&|out, source| kernel.shuffle(out, source, &shuffle, true));
        }
        if tiles > 5 {
            run(&|out, source| kernel.exchange(out, source));
        }
        for from in 1..tiles - 5 {
            let runs = Runs::new(tiles, Shift::new(from, 0));
            run(&|out, source| kernel.runs(out, source, &runs));
        }
        let bitmaps: Vec<Vec<u64>> = (0..7).map(|_| random()).collect();
        let bitmaps: Vec<&[u64]> = bitmaps.iter().map(Vec::as_slice).collect();
        let mut bytes = vec![0xAA; words * 60];
        kernel.spread(&mut bytes, &bitmaps);
        (outputs, bytes)
    }

    #[test]
    fn vector_kernels_equal_the_portable_ones() {
        for (tiles, words) in [(5, 1), (6, 6), (7, 42), (8, 336)] {
            let expected = results(Kernel::PORTABLE, tiles, words);
            let got = results(Kernel::default(), tiles, words);
            assert!(got == expected, "on {words} words");
        }
    }
}
