//! The kernels in plain Rust, which the compiler vectorises.

use super::tables::{FIELD_BITS, ODD_WORDS, Runs, Shuffle, exchanged};
use crate::engine::bfs::graph::WORD_STATES;

/// ORs `source` into `out`.
#[inline(always)]
pub(super) fn or(out: &mut [u64], source: &[u64]) {
    for (out, source) in out.iter_mut().zip(source) {
        *out |= source;
    }
}

/// ORs into each run of `out` its source run.
#[inline(always)]
pub(super) fn runs(out: &mut [u64], source: &[u64], runs: &Runs) {
    // Within a chunk a run has one of two lengths, and a constant one unrolls.
    match runs.words {
        1 => runs_of::<1>(out, source, &runs.moved),
        _ => runs_of::<6>(out, source, &runs.moved),
    }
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

/// ORs into each field of `out` its [`exchanged`] field of `source`.
#[inline(always)]
pub(super) fn exchange(out: &mut [u64], source: &[u64]) {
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
}

/// ORs into each word of `out` the shuffled word of `source`. `odd` is the parity of the last
/// eight digits.
#[inline(always)]
pub(super) fn shuffle(out: &mut [u64], source: &[u64], shuffle: &Shuffle, odd: bool) {
    let eights = out.chunks_mut(8).zip(source.chunks(8));
    for ((out, source), odd_words) in eights.zip(ODD_WORDS) {
        for (word, (out, source)) in out.iter_mut().zip(source).enumerate() {
            let tables = &shuffle.by_byte[usize::from(odd_words >> word & 1) ^ usize::from(odd)];
            let bytes = tables.iter().zip(source.to_le_bytes());
            *out |= bytes.fold(0, |bits, (table, byte)| bits | table[usize::from(byte)]);
        }
    }
}

/// Adds `reached` to `seen`, leaves in `reached` only what is new, and counts that.
#[inline(always)]
pub(super) fn absorb(seen: &mut [u64], reached: &mut [u64]) -> u64 {
    let mut count = 0;
    for (seen, reached) in seen.iter_mut().zip(reached) {
        *reached &= !*seen;
        *seen |= *reached;
        count += u64::from(reached.count_ones());
    }
    count
}

/// Writes a byte for each state, 60 for each word, whose bit `i` is the state's in bitmap `i`.
#[inline(always)]
pub(super) fn spread(out: &mut [u8], bitmaps: &[&[u64]]) {
    /// Byte `i` of entry `value` is bit `i` of `value`.
    const BITS_AS_BYTES: [u64; 256] = {
        let (mut table, mut value) = ([0; 256], 1);
        while value < 256 {
            table[value] = table[value / 2] << 8 | (value % 2) as u64;
            value += 1;
        }
        table
    };
    for (word, out) in out.as_chunks_mut::<WORD_STATES>().0.iter_mut().enumerate() {
        let mut eights = [0u64; 8];
        for bitmap in bitmaps.iter().rev() {
            for (eight, bits) in eights.iter_mut().zip(bitmap[word].to_le_bytes()) {
                *eight = *eight << 1 | BITS_AS_BYTES[usize::from(bits)];
            }
        }
        out.copy_from_slice(&eights.map(u64::to_le_bytes).as_flattened()[..WORD_STATES]);
    }
}
