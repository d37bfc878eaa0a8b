//! The sweep's inner loops, each over at most one chunk, and the choice among their versions.
//!
//! [`portable`] says what each does. The vector versions must give the same bits.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod tables;

pub(super) use tables::{Runs, Shuffle, is_odd_word};

use crate::runtime::Kernel;

/// A set of kernels that this processor can run: only [`Kernels::best`] hands one out.
pub(crate) struct Kernels {
    or: unsafe fn(&mut [u64], &[u64]),
    runs: unsafe fn(&mut [u64], &[u64], &Runs),
    exchange: unsafe fn(&mut [u64], &[u64]),
    shuffle: unsafe fn(&mut [u64], &[u64], &Shuffle, bool),
    absorb: unsafe fn(&mut [u64], &mut [u64]) -> u64,
    spread: unsafe fn(&mut [u8], &[&[u64]]),
}

impl Kernels {
    /// The fastest set that the processor has, going no further than `limit`.
    pub(super) fn best(limit: Option<Kernel>) -> Self {
        let vector = match limit {
            #[cfg(target_arch = "x86_64")]
            None | Some(Kernel::Avx2) => avx2::detect(),
            _ => None,
        };
        vector.unwrap_or(portable::KERNELS)
    }

    #[inline]
    pub fn or(&self, out: &mut [u64], source: &[u64]) {
        // SAFETY: the processor has the features of every function in `self`.
        unsafe { (self.or)(out, source) }
    }

    #[inline]
    pub(super) fn runs(&self, out: &mut [u64], source: &[u64], runs: &Runs) {
        // SAFETY: the processor has the features of every function in `self`.
        unsafe { (self.runs)(out, source, runs) }
    }

    #[inline]
    pub(super) fn exchange(&self, out: &mut [u64], source: &[u64]) {
        // SAFETY: the processor has the features of every function in `self`.
        unsafe { (self.exchange)(out, source) }
    }

    #[inline]
    pub(super) fn shuffle(&self, out: &mut [u64], source: &[u64], shuffle: &Shuffle, odd: bool) {
        // SAFETY: the processor has the features of every function in `self`.
        unsafe { (self.shuffle)(out, source, shuffle, odd) }
    }

    #[inline]
    pub(super) fn absorb(&self, seen: &mut [u64], reached: &mut [u64]) -> u64 {
        // SAFETY: the processor has the features of every function in `self`.
        unsafe { (self.absorb)(seen, reached) }
    }

    #[inline]
    pub fn spread(&self, out: &mut [u8], bitmaps: &[&[u64]]) {
        // SAFETY: the processor has the features of every function in `self`.
        unsafe { (self.spread)(out, bitmaps) }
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
            let expected = results(&portable::KERNELS, tiles, words);
            let got = results(&Kernels::best(None), tiles, words);
            assert!(got == expected, "on {words} words");
        }
    }
}
