//! The kernels for AVX-512, eight words at a time.

use std::arch::x86_64::{
    __m512i, _mm512_gf2p8affine_epi64_epi8, _mm512_mask_add_epi8, _mm512_mask_storeu_epi8,
    _mm512_mask_storeu_epi64, _mm512_maskz_loadu_epi64, _mm512_or_si512, _mm512_permutexvar_epi8,
    _mm512_permutexvar_epi64, _mm512_rolv_epi64, _mm512_set1_epi8, _mm512_set1_epi64,
    _mm512_setzero_si512, _mm512_ternarylogic_epi64,
};
use std::array::from_fn;

use super::tables::{FIELD_BITS, ODD_WORDS, Runs, Shuffle, exchanged};
use super::{Kernels, portable};
use crate::sweep::graph::WORD_STATES;

/// The truth table of `if a { b } else { c }`, bit by bit.
const SELECT: i32 = 0xCA;

pub(super) fn detect() -> Option<Kernels> {
    let present = is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("gfni");
    present.then_some(Kernels {
        or,
        runs,
        exchange,
        shuffle,
        absorb,
        spread,
    })
}

#[target_feature(enable = "avx512f")]
fn or(out: &mut [u64], source: &[u64]) {
    portable::or(out, source);
}

#[target_feature(enable = "avx512f")]
fn runs(out: &mut [u64], source: &[u64], runs: &Runs) {
    portable::runs(out, source, runs);
}

#[target_feature(enable = "avx512vpopcntdq")]
fn absorb(seen: &mut [u64], reached: &mut [u64]) -> u64 {
    portable::absorb(seen, reached)
}

/// Fills one field of all six words at a time: fetch each source word, rotate it, and keep 12 bits.
#[target_feature(enable = "avx512f")]
fn exchange(out: &mut [u64], source: &[u64]) {
    let steps: [_; 5] = from_fn(|field| {
        let sources: [_; 8] = from_fn(|word| exchanged(word % 6, field));
        let turns = sources.map(|(_, from)| (64 + FIELD_BITS * field - FIELD_BITS * from) as u64);
        let words = sources.map(|(word, _)| word as u64);
        let kept = _mm512_set1_epi64(0xFFF << (FIELD_BITS * field));
        (load(&words), load(&turns), kept)
    });
    let groups = out.as_chunks_mut::<6>().0.iter_mut();
    for (out, source) in groups.zip(source.as_chunks::<6>().0) {
        let (source, mut moved) = (load(source), _mm512_setzero_si512());
        for (words, turns, kept) in steps {
            let turned = _mm512_rolv_epi64(_mm512_permutexvar_epi64(words, source), turns);
            moved = _mm512_ternarylogic_epi64::<SELECT>(kept, turned, moved);
        }
        or_into(out, moved);
    }
}

/// Transposes eight words into 64 bytes, each the same bit of all eight. A permutation of those
/// bytes then shuffles all eight words at once.
#[target_feature(enable = "avx512vbmi,gfni")]
fn shuffle(out: &mut [u64], source: &[u64], shuffle: &Shuffle, odd: bool) {
    // GFNI transposes the 8x8 bits of each lane, but reads its rows last to first: hence `^ 7`.
    let diagonal = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
    let transpose = |lanes| _mm512_gf2p8affine_epi64_epi8::<0>(diagonal, lanes);
    let bytes = |byte: &dyn Fn(usize) -> usize| -> __m512i {
        let bytes: [u8; 64] = from_fn(|at| byte(at) as u8);
        load(&bytemuck::cast::<_, [u64; 8]>(bytes))
    };
    let words_to_lanes = bytes(&|at| ((at % 8) ^ 7) * 8 + at / 8);
    let lanes_to_words = bytes(&|at| at % 8 * 8 + at / 8);
    let reversed = bytes(&|at| at ^ 7);
    let [for_even_words, for_odd_words] = [odd, !odd].map(|odd| {
        let sources = bytemuck::cast::<_, [u64; 8]>(shuffle.sources[usize::from(odd)]);
        _mm512_permutexvar_epi8(reversed, load(&sources))
    });
    let shuffled = |source: &[u64], odd_words: u8| {
        let bits = transpose(_mm512_permutexvar_epi8(words_to_lanes, load(source)));
        let moved = _mm512_ternarylogic_epi64::<SELECT>(
            _mm512_set1_epi8(odd_words as i8),
            _mm512_permutexvar_epi8(for_odd_words, bits),
            _mm512_permutexvar_epi8(for_even_words, bits),
        );
        _mm512_permutexvar_epi8(lanes_to_words, transpose(moved))
    };
    let ((outs, last_out), (sources, last_source)) =
        (out.as_chunks_mut::<8>(), source.as_chunks::<8>());
    for ((out, source), odd_words) in outs.iter_mut().zip(sources).zip(ODD_WORDS) {
        or_into(out, shuffled(source, odd_words));
    }
    if let Some(&odd_words) = ODD_WORDS.get(sources.len()) {
        or_into(last_out, shuffled(last_source, odd_words));
    }
}

/// Uses each word as the mask of an addition to 64 bytes.
#[target_feature(enable = "avx512bw")]
fn spread(out: &mut [u8], bitmaps: &[&[u64]]) {
    for (word, out) in out.as_chunks_mut::<WORD_STATES>().0.iter_mut().enumerate() {
        let mut bytes = _mm512_setzero_si512();
        for (bit, bitmap) in bitmaps.iter().enumerate() {
            bytes = _mm512_mask_add_epi8(bytes, bitmap[word], bytes, _mm512_set1_epi8(1 << bit));
        }
        // SAFETY: the mask covers just the bytes of `out`.
        unsafe { _mm512_mask_storeu_epi8(out.as_mut_ptr().cast(), (1 << WORD_STATES) - 1, bytes) };
    }
}

/// A bit for each of the first eight words.
#[inline]
fn lanes(words: &[u64]) -> u8 {
    ((1u32 << words.len().min(8)) - 1) as u8
}

/// The first eight words, and zeros if there are fewer.
#[inline]
#[target_feature(enable = "avx512f")]
fn load(words: &[u64]) -> __m512i {
    // SAFETY: the mask covers no word beyond `words`.
    unsafe { _mm512_maskz_loadu_epi64(lanes(words), words.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn or_into(words: &mut [u64], bits: __m512i) {
    let merged = _mm512_or_si512(load(words), bits);
    // SAFETY: the mask covers no word beyond `words`.
    unsafe { _mm512_mask_storeu_epi64(words.as_mut_ptr().cast(), lanes(words), merged) };
}
