//! Strings of colours, ranked by arithmetic.
//!
//! A **bag** is some of the tiles, in no order. Its number has a digit for each colour, the first
//! lowest: how many of that colour it holds. The **rank** of a string is how many strings of its bag
//! come before it in a dictionary. Here colours are **letters** from 1, and 0 is the blank, which
//! counts for nothing.

/// More than the letters of any table, since 13! states are too many.
pub(super) const MAX_LETTERS: usize = 16;

pub(super) const BLANK: u8 = 0;

/// The strings of all the bags that can be taken from some tiles.
pub(super) struct Strings {
    /// What a tile of each letter adds to a bag's number.
    weights: [usize; MAX_LETTERS],
    /// For each bag, how many of its strings begin before each letter, and then how many there are.
    before: Vec<u32>,
    /// The length of a bag's part of `before`.
    stride: usize,
    /// For each bag, its tiles.
    lengths: Vec<u8>,
}

impl Strings {
    /// `tiles` has the number of each colour.
    pub fn new(tiles: &[usize]) -> Self {
        let (mut weights, mut bags) = ([0; MAX_LETTERS], 1);
        for (weight, &count) in weights[1..].iter_mut().zip(tiles) {
            *weight = bags;
            bags *= count + 1;
        }
        let stride = tiles.len() + 2;
        let (mut before, mut lengths) = (vec![0; bags * stride], vec![0; bags]);
        before[stride - 1] = 1;
        let mut digits = [0; MAX_LETTERS];
        for bag in 1..bags {
            for (digit, &most) in digits.iter_mut().zip(tiles) {
                *digit = if *digit < most { *digit + 1 } else { 0 };
                if *digit > 0 {
                    break;
                }
            }
            let mut sum = 0;
            for letter in 1..=tiles.len() {
                if digits[letter - 1] > 0 {
                    let rest = bag - weights[letter];
                    sum += before[rest * stride + stride - 1];
                    lengths[bag] = lengths[rest] + 1;
                }
                before[bag * stride + letter + 1] = sum;
            }
        }
        Self { weights, before, stride, lengths }
    }

    /// The bag of all the tiles, which has the highest number.
    pub fn whole_bag(&self) -> usize {
        self.lengths.len() - 1
    }

    pub fn length(&self, bag: usize) -> usize {
        self.lengths[bag].into()
    }

    /// How many strings a bag has.
    pub fn count(&self, bag: usize) -> usize {
        self.before[(bag + 1) * self.stride - 1] as usize
    }

    /// The letters in a bag that is not empty.
    pub fn letters(&self, bag: usize) -> impl Iterator<Item = u8> {
        let before = &self.before[bag * self.stride..][..self.stride];
        (1..self.stride - 1).filter(|&at| before[at] < before[at + 1]).map(|at| at as u8)
    }

    pub fn without(&self, bag: usize, letter: u8) -> usize {
        bag - self.weights[usize::from(letter)]
    }

    /// A string's bag and rank.
    #[inline(always)]
    pub fn rank(&self, string: impl DoubleEndedIterator<Item = u8>) -> (usize, usize) {
        let (mut bag, mut rank) = (0, 0);
        for letter in string.rev().map(usize::from) {
            bag += self.weights[letter % MAX_LETTERS];
            rank += self.before[bag * self.stride + letter] as usize;
        }
        (bag, rank)
    }

    /// Writes the string of a bag that has this rank.
    pub fn unrank(&self, mut bag: usize, mut rank: usize, string: &mut [u8]) {
        for letter in string {
            let before = &self.before[bag * self.stride..][..self.stride];
            *letter = before[1..].iter().filter(|&&strings| strings as usize <= rank).count() as u8;
            rank -= before[usize::from(*letter)] as usize;
            bag = self.without(bag, *letter);
        }
    }
}
