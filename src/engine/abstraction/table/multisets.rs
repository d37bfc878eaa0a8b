//! Permutations of multisets of colours, ranked by arithmetic.
//!
//! A **multiset** is some of the tiles, in no order. Its number has a digit for each colour, the
//! first lowest: how many of that colour it holds. The **rank** of a permutation is how many
//! permutations of its multiset come before it in a dictionary. Here colours are **labels** from 1,
//! and 0 is the blank, which counts for nothing.

/// More than the labels of any table, since 13! states are too many.
pub(super) const MAX_LABELS: usize = 16;

pub(super) const BLANK: u8 = 0;

/// The permutations of all the multisets that can be taken from some tiles.
pub(super) struct Permutations {
    /// What a tile of each label adds to a multiset's number, in the high half, and to where its part
    /// of `before` begins. One sum then gives both.
    weights: [u64; MAX_LABELS],
    /// For each multiset, how many of its permutations begin before each label, and then how many
    /// there are.
    before: Vec<u32>,
    /// The length of a multiset's part of `before`.
    stride: usize,
    /// For each multiset, its tiles.
    lengths: Vec<u8>,
}

impl Permutations {
    /// `tiles` has the number of each colour.
    pub fn new(tiles: &[usize]) -> Self {
        let (mut weights, mut multisets) = ([0; MAX_LABELS], 1);
        for (weight, &count) in weights[1..].iter_mut().zip(tiles) {
            *weight = multisets;
            multisets *= count + 1;
        }
        let stride = tiles.len() + 2;
        let (mut before, mut lengths) = (vec![0; multisets * stride], vec![0; multisets]);
        before[stride - 1] = 1;
        let mut digits = [0; MAX_LABELS];
        for multiset in 1..multisets {
            for (digit, &most) in digits.iter_mut().zip(tiles) {
                *digit = if *digit < most { *digit + 1 } else { 0 };
                if *digit > 0 {
                    break;
                }
            }
            let mut sum = 0;
            for label in 1..=tiles.len() {
                if digits[label - 1] > 0 {
                    let rest = multiset - weights[label];
                    sum += before[rest * stride + stride - 1];
                    lengths[multiset] = lengths[rest] + 1;
                }
                before[multiset * stride + label + 1] = sum;
            }
        }
        let weights = weights.map(|weight| (weight as u64) << 32 | (weight * stride) as u64);
        Self { weights, before, stride, lengths }
    }

    /// The multiset of all the tiles, which has the highest number.
    pub fn whole_multiset(&self) -> usize {
        self.lengths.len() - 1
    }

    pub fn length(&self, multiset: usize) -> usize {
        self.lengths[multiset].into()
    }

    /// How many permutations a multiset has.
    pub fn count(&self, multiset: usize) -> usize {
        self.before[(multiset + 1) * self.stride - 1] as usize
    }

    /// The labels in a multiset that is not empty.
    pub fn labels(&self, multiset: usize) -> impl Iterator<Item = u8> {
        let before = &self.before[multiset * self.stride..][..self.stride];
        (1..self.stride - 1).filter(|&at| before[at] < before[at + 1]).map(|at| at as u8)
    }

    pub fn without(&self, multiset: usize, label: u8) -> usize {
        multiset - (self.weights[usize::from(label)] >> 32) as usize
    }

    /// A permutation's multiset and rank.
    #[inline(always)]
    pub fn rank(&self, permutation: impl DoubleEndedIterator<Item = u8>) -> (usize, usize) {
        let (mut sum, mut rank) = (0, 0);
        for label in permutation.rev().map(usize::from) {
            sum += self.weights[label % MAX_LABELS];
            rank += self.before[sum as u32 as usize + label];
        }
        ((sum >> 32) as usize, rank as usize)
    }

    /// Writes the permutation of a multiset that has this rank.
    pub fn unrank(&self, mut multiset: usize, mut rank: usize, permutation: &mut [u8]) {
        for label in permutation {
            let before = &self.before[multiset * self.stride..][..self.stride];
            *label =
                before[1..].iter().filter(|&&permutations| permutations as usize <= rank).count()
                    as u8;
            rank -= before[usize::from(*label)] as usize;
            multiset = self.without(multiset, *label);
        }
    }
}
