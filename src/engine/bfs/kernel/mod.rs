//! The inner loops of the breadth-first search, each over at most one chunk. [`loops`] says what
//! each does, and here they are run with the best instructions that the processor has.

mod loops;
mod tables;

pub(super) use tables::{Runs, Shuffle, is_odd_word};

use crate::runtime::{Kernel, with_best_instructions_on};

/// The loops, going no further than these instructions.
pub(crate) struct Kernels(pub(super) Option<Kernel>);

impl Kernels {
    #[inline]
    pub fn or(&self, out: &mut [u64], source: &[u64]) {
        with_best_instructions_on(
            self.0,
            out,
            #[inline(always)]
            |out| loops::or(out, source),
        )
    }

    #[inline]
    pub(super) fn runs(&self, out: &mut [u64], source: &[u64], runs: &Runs) {
        with_best_instructions_on(
            self.0,
            out,
            #[inline(always)]
            |out| loops::runs(out, source, runs),
        )
    }

    #[inline]
    pub(super) fn exchange(&self, out: &mut [u64], source: &[u64]) {
        with_best_instructions_on(
            self.0,
            out,
            #[inline(always)]
            |out| loops::exchange(out, source),
        )
    }

    #[inline]
    pub(super) fn shuffle(&self, out: &mut [u64], source: &[u64], shuffle: &Shuffle, odd: bool) {
        with_best_instructions_on(
            self.0,
            out,
            #[inline(always)]
            |out| loops::shuffle(out, source, shuffle, odd),
        )
    }

    #[inline]
    pub(super) fn absorb(&self, seen: &mut [u64], reached: &mut [u64]) -> u64 {
        with_best_instructions_on(
            self.0,
            seen,
            #[inline(always)]
            |seen| loops::absorb(seen, reached),
        )
    }

    #[inline]
    pub fn spread(&self, out: &mut [u8], bitmaps: &[&[u64]]) {
        with_best_instructions_on(
            self.0,
            out,
            #[inline(always)]
            |out| loops::spread(out, bitmaps),
        )
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::engine::index::Slide;

    /// What every kernel makes of the same random words.
    fn results(kernels: &Kernels, tiles: usize, words: usize) -> (Vec<Vec<u64>>, Vec<u8>) {
        let mut rng = Pcg64::new(1, 1);
        let mut random = || -> Vec<u64> { (0..words).map(|_| rng.next_u64() >> 4).collect() };
        let mut outputs = Vec::new();
        let mut run = |kernel: &dyn Fn(&mut [u64], &mut [u64])| {
            let (mut out, mut source) = (random(), random());
            kernel(&mut out, &mut source);
            outputs.extend([out, source]);
        };
        run(&|out, source| kernels.or(out, source));
        run(&|out, source| out[0] ^= kernels.absorb(out, source));
        for (from, to) in [(0, 1), (2, 0), (1, 4), (4, 3)] {
            let shuffle = Shuffle::new(5, Slide::new(from, to));
            run(&|out, source| kernels.shuffle(out, source, &shuffle, false));
            run(&|out, source| kernels.shuffle(out, source, &shuffle, true));
        }
        if tiles > 5 {
            run(&|out, source| kernels.exchange(out, source));
        }
        for from in 1..tiles - 5 {
            let runs = Runs::new(tiles, Slide::new(from, 0));
            run(&|out, source| kernels.runs(out, source, &runs));
        }
        let bitmaps: Vec<Vec<u64>> = (0..7).map(|_| random()).collect();
        let bitmaps: Vec<&[u64]> = bitmaps.iter().map(Vec::as_slice).collect();
        let mut bytes = vec![0xAA; words * 60];
        kernels.spread(&mut bytes, &bitmaps);
        (outputs, bytes)
    }

    #[test]
    fn vector_kernels_equal_the_portable_ones() {
        for (tiles, words) in [(5, 1), (6, 6), (7, 42), (8, 336)] {
            let expected = results(&Kernels(Some(Kernel::Portable)), tiles, words);
            let got = results(&Kernels(None), tiles, words);
            assert!(got == expected, "on {words} words");
        }
    }
}
