//! One block's part in one layer of the sweep: all the steps that move whole words.
//!
//! The states that one slide can reach are all one move from each other. So under the multi-tile
//! metric, new states are gathered along their lane to the cut, and in the next layer whatever is
//! open there spreads back along the lanes of both halves.

use super::Mark;
use super::index::{Block, Position};
use super::steps::Steps;
use crate::puzzle::Metric;

/// So many words of each plane of a line are settled together, within the nearest cache.
const PIECE_WORDS: usize = 128;

/// What the two bits of each state say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// Its [`Mark`], or 0 if it is not yet known.
    Marks,
    /// The low one that it is in the last layer, and the high one that it is known.
    Newest,
}

#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub metric: Metric,
    pub keep: Keep,
    pub lanes: usize,
    pub distance: usize,
}

/// What the sweep knows of one block.
#[derive(Default)]
pub(super) struct Part {
    pub steps: Steps,
    /// Its states of the first layer.
    pub solved: Vec<Position>,
    /// The last layer's states in each plane.
    pub found: Vec<u64>,
    unknown: u64,
    /// Whether the next layer may have any of its states.
    pub is_due: bool,
    /// Whether the last layer opened any of its ways across the cut.
    pub has_opened: bool,
}

impl Part {
    pub fn new(block: &Block) -> Self {
        Self { found: vec![0; block.planes], unknown: block.states() as u64, ..Self::default() }
    }

    /// Forgets the last layer, and tells whether there is work in this one.
    pub fn begin_layer(&mut self) -> bool {
        self.found.fill(0);
        self.has_opened = false;
        std::mem::take(&mut self.is_due) && self.unknown > 0
    }
}

/// One block's words of the sweep's bitmaps.
pub(super) struct Share<'a> {
    pub low: &'a mut [u64],
    pub high: &'a mut [u64],
    /// For each lane, the open ways and those that have just opened.
    pub ways: Vec<(&'a mut [u64], &'a mut [u64])>,
}

impl Layer {
    /// Marks the block's states of this layer, and opens their ways. `next` is room for its planes.
    #[inline(always)]
    pub fn find(self, block: &Block, part: &mut Part, mut share: Share<'_>, next: &mut [u64]) {
        let (words, row_words) = (block.plane_words(), block.row_words());
        for ((open, _), plane) in share.ways.iter().zip(next.chunks_exact_mut(words)) {
            plane.copy_from_slice(open);
        }
        let known = self.with_last_layer(&share);
        for inner in 0..block.planes - self.lanes {
            let (rows, outer) = (part.steps.inwards(block, inner), (inner + self.lanes) * words);
            let (before, after) = next.split_at_mut(outer);
            if self.metric == Metric::Multi {
                step_outwards(&before[inner * words..], rows, after, row_words);
            } else {
                step_outwards(&known[inner * words..], rows, after, row_words);
                step_inwards(&known[outer..], rows, &mut before[inner * words..], row_words);
            }
        }
        for Position { plane, row, bit, .. } in part.solved.drain(..) {
            next[plane * words + row * row_words + bit / 64] |= 1 << (bit % 64);
        }
        for (line, found) in part.found.chunks_exact_mut(self.lanes).enumerate() {
            for start in (0..words).step_by(PIECE_WORDS) {
                let (first, len) =
                    (line * self.lanes * words + start, PIECE_WORDS.min(words - start));
                let piece = |lane: usize| first + lane * words..first + lane * words + len;
                self.step_sideways(self.with_last_layer(&share), next, piece);
                for (lane, found) in found.iter_mut().enumerate() {
                    let (low, high) = (&mut share.low[piece(lane)], &mut share.high[piece(lane)]);
                    *found += self.settle(&mut next[piece(lane)], low, high);
                }
            }
        }
        let found: u64 = part.found.iter().sum();
        (part.unknown, part.is_due) = (part.unknown - found, found > 0);
        if found > 0 {
            part.has_opened = self.open_ways(block, &part.steps, &mut share, next);
        }
    }

    /// A bitmap with all of the last layer, and otherwise only earlier states. Their steps lead to
    /// nothing new.
    #[inline(always)]
    fn with_last_layer<'a>(self, share: &'a Share<'_>) -> &'a [u64] {
        let is_low = self.keep == Keep::Marks && Mark::of(self.distance).nearer().0 & 1 == 1;
        if is_low { share.low } else { share.high }
    }

    #[inline(always)]
    fn step_sideways(
        self,
        known: &[u64],
        next: &mut [u64],
        piece: impl Fn(usize) -> std::ops::Range<usize>,
    ) {
        if self.metric == Metric::Multi {
            let mut line = [0; PIECE_WORDS];
            for lane in 0..self.lanes {
                add(&mut line, &known[piece(lane)]);
            }
            for lane in 0..self.lanes {
                add(&mut next[piece(lane)], &line);
            }
        } else {
            for lane in 1..self.lanes {
                add(&mut next[piece(lane)], &known[piece(lane - 1)]);
                add(&mut next[piece(lane - 1)], &known[piece(lane)]);
            }
        }
    }

    /// Leaves only the new states in `next`, marks them, and counts them.
    #[inline(always)]
    fn settle(self, next: &mut [u64], low: &mut [u64], high: &mut [u64]) -> u64 {
        let mut found = 0;
        for ((next, low), high) in next.iter_mut().zip(&*low).zip(&*high) {
            *next &= !(low | high);
            found += u64::from(next.count_ones());
        }
        let Mark(bits) = if self.keep == Keep::Marks { Mark::of(self.distance) } else { Mark(2) };
        if self.keep == Keep::Newest {
            low.copy_from_slice(next);
        }
        for (bit, marks) in [(1, low), (2, high)] {
            if found > 0 && bits & bit != 0 {
                add(marks, next);
            }
        }
        found
    }

    /// Tells whether the `new` states open any.
    #[inline(always)]
    fn open_ways(
        self,
        block: &Block,
        steps: &Steps,
        share: &mut Share<'_>,
        new: &mut [u64],
    ) -> bool {
        let (words, mut any) = (block.plane_words(), 0);
        if self.metric == Metric::Multi {
            for inner in (0..block.planes - self.lanes).rev() {
                let (before, after) = new.split_at_mut((inner + self.lanes) * words);
                let rows = steps.inwards(block, inner);
                step_inwards(after, rows, &mut before[inner * words..], block.row_words());
            }
        }
        for ((open, opened), new) in share.ways.iter_mut().zip(new.chunks_exact(words)) {
            for ((open, opened), new) in open.iter_mut().zip(opened.iter_mut()).zip(new) {
                *opened = new & !*open;
                *open |= new;
                any |= *opened;
            }
        }
        any != 0
    }
}

#[inline(always)]
fn add(states: &mut [u64], more: &[u64]) {
    for (word, more) in states.iter_mut().zip(more) {
        *word |= more;
    }
}

/// Makes the first plane of `outer` the states that are a step from those of `inner`.
#[inline(always)]
fn step_outwards(inner: &[u64], rows: &[u32], outer: &mut [u64], words: usize) {
    for (to, &row) in outer.chunks_exact_mut(words).zip(rows) {
        match to {
            [word] => *word = inner[row as usize],
            _ => to.copy_from_slice(&inner[row as usize * words..][..words]),
        }
    }
}

/// Adds to the first plane of `inner` the states that are a step from those of `outer`.
#[inline(always)]
fn step_inwards(outer: &[u64], rows: &[u32], inner: &mut [u64], words: usize) {
    for (from, &row) in outer.chunks_exact(words).zip(rows) {
        match from {
            [word] => inner[row as usize] |= word,
            _ => add(&mut inner[row as usize * words..][..words], from),
        }
    }
}
