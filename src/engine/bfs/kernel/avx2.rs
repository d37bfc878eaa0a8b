//! The portable kernels, compiled again for AVX2.

use super::tables::{Runs, Shuffle};
use super::{Kernels, portable};
use crate::runtime::has_avx2;

pub(super) fn detect() -> Option<Kernels> {
    has_avx2().then_some(Kernels { or, runs, exchange, shuffle, absorb, spread })
}

#[target_feature(enable = "avx2")]
fn or(out: &mut [u64], source: &[u64]) {
    portable::or(out, source);
}

#[target_feature(enable = "avx2")]
fn runs(out: &mut [u64], source: &[u64], runs: &Runs) {
    portable::runs(out, source, runs);
}

#[target_feature(enable = "avx2,bmi2")]
fn exchange(out: &mut [u64], source: &[u64]) {
    portable::exchange(out, source);
}

#[target_feature(enable = "avx2,bmi2")]
fn shuffle(out: &mut [u64], source: &[u64], shuffle: &Shuffle, odd: bool) {
    portable::shuffle(out, source, shuffle, odd);
}

#[target_feature(enable = "avx2")]
fn absorb(seen: &mut [u64], reached: &mut [u64]) -> u64 {
    portable::absorb(seen, reached)
}

#[target_feature(enable = "avx2")]
fn spread(out: &mut [u8], bitmaps: &[&[u64]]) {
    portable::spread(out, bitmaps);
}
