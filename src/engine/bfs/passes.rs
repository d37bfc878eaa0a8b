//! A shift within a chunk, as passes of the kernels.
//!
//! A shift among the tiles before the last five moves whole words. One among the last five moves
//! bits inside each word. One that crosses between the two is taken in up to three legs: to the
//! boundary, across it by a single swap, and on.

use super::graph::{CHUNK_WORDS, WORD_TILES};
use super::kernel::{Runs, Shuffle};
use crate::engine::index::Shift;
use crate::runtime::Kernel;

/// Room for one chunk, aligned for the vector kernels.
#[repr(align(64))]
pub(crate) struct Scratch(pub [u64; CHUNK_WORDS]);

impl Scratch {
    pub fn new() -> Self {
        Self([0; CHUNK_WORDS])
    }
}

/// What lines a neighbouring chunk's bits up with a chunk's own.
pub(super) struct Passes(Vec<Pass>);

enum Pass {
    Runs(Runs),
    Exchange,
    Shuffle {
        shuffle: Box<Shuffle>,
        /// Whether the later passes change the order's parity, so that this one writes orders of
        /// the other parity than the chunk's own.
        is_flipped: bool,
    },
}

impl Passes {
    /// The shift is among the last eight tiles, or moves none.
    pub fn new(tiles: usize, shift: Shift) -> Self {
        let (from, to) = (usize::from(shift.from), usize::from(shift.to));
        // The place of the first tile whose digit picks a bit.
        let boundary = tiles.saturating_sub(WORD_TILES);
        let runs = |from, to| {
            let shift = Shift::new(from, to);
            (from != to).then(|| Pass::Runs(Runs::new(tiles, shift)))
        };
        let shuffle = |start: usize, end: usize| {
            let shift = Shift::new(start - boundary, end - boundary);
            (start != end).then(|| Pass::Shuffle {
                shuffle: Box::new(Shuffle::new(tiles - boundary, shift)),
                is_flipped: Shift::new(from, start).flips_parity(),
            })
        };
        // Bits flow back from the neighbour, so the shift's last leg is the first pass.
        let passes = match (from < boundary, to < boundary) {
            (true, true) => vec![runs(from, to)],
            (false, false) => vec![shuffle(from, to)],
            (true, false) => {
                vec![shuffle(boundary, to), Some(Pass::Exchange), runs(from, boundary - 1)]
            }
            (false, true) => {
                vec![runs(boundary - 1, to), Some(Pass::Exchange), shuffle(from, boundary)]
            }
        };
        Self(passes.into_iter().flatten().collect())
    }

    /// ORs into `out` each state's neighbour in `source`. `odd` is the parity of the last eight
    /// digits in `out`.
    #[inline]
    pub fn apply(
        &self,
        kernel: Kernel,
        odd: bool,
        source: &[u64],
        out: &mut [u64],
        scratch: &mut Scratch,
    ) {
        let run = |pass: &Pass, source: &[u64], out: &mut [u64]| match pass {
            Pass::Runs(runs) => kernel.runs(out, source, runs),
            Pass::Exchange => kernel.exchange(out, source),
            Pass::Shuffle { shuffle, is_flipped } => {
                kernel.shuffle(out, source, shuffle, odd ^ is_flipped);
            }
        };
        let via = &mut scratch.0[..out.len()];
        match &self.0[..] {
            [] => kernel.or(out, source),
            [only] => run(only, source, out),
            [first, last] => {
                via.fill(0);
                run(first, source, via);
                run(last, via, out);
            }
            [first, second, last, ..] => {
                let earlier = &mut Scratch::new().0[..out.len()];
                run(first, source, earlier);
                via.fill(0);
                run(second, earlier, via);
                run(last, via, out);
            }
        }
    }
}
