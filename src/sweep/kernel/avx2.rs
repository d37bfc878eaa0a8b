//! The portable kernels, compiled again for AVX2.

use super::tables::{Runs, Shuffle};
use super::{Kernels, portable};

pub(super) fn is_present() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn detect() -> Option<Kernels> {
    is_present().then_some(Kernels { or, runs, exchange, shuffle, absorb, spread })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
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
