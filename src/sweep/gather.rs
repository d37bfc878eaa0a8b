//! Pulling a chunk's bits from the plane that an edge leads to.
//!
//! A slide among the tiles before the last five moves whole words. One among the last five moves
//! bits inside each word. One that crosses between the two is taken in up to three legs: to the
//! boundary, across it by a single swap, and on.

use super::graph::{CHUNK_TILES, CHUNK_WORDS, Edge, Graph, Slot, WORD_TILES};
use super::kernel::{Kernels, Runs, Shuffle};
use crate::index::lehmer::unrank_among;
use crate::index::{MAX_CELLS, Slide};
use crate::work::Context;

/// A graph, with what it takes to follow its edges a chunk at a time.
pub(crate) struct Puller {
    graph: Graph,
    kernels: Kernels,
    /// By the slide's `from` and `to`.
    gathers: Vec<Option<Gather>>,
    /// Whether the digits that pick each chunk of a plane have an odd sum.
    odd_chunks: Vec<bool>,
}

/// How the bits of a neighbouring plane line up with a chunk's.
enum Gather {
    /// The slide begins before the last eight tiles, so the words come from other chunks.
    Afar(Runs),
    /// The bits come from the chunk of the same number, through these passes in turn.
    Within(Vec<Pass>),
}

enum Pass {
    Runs(Runs),
    Exchange,
    Shuffle(Box<Shuffle>),
}

/// Room for one chunk, aligned for the vector kernels.
#[repr(align(64))]
pub(crate) struct Scratch(pub [u64; CHUNK_WORDS]);

impl Scratch {
    pub fn new() -> Self {
        Self([0; CHUNK_WORDS])
    }
}

impl Puller {
    pub fn new(graph: Graph, context: &Context) -> Self {
        let tiles = graph.tiles();
        let mut gathers = Vec::new();
        gathers.resize_with(MAX_CELLS * MAX_CELLS, || None);
        for edge in graph.edges() {
            gathers[key(edge.slide)].get_or_insert_with(|| Gather::new(tiles, edge.slide));
        }
        let mut digits = vec![0; tiles.saturating_sub(CHUNK_TILES)];
        let odd_chunks = (0..graph.plane_chunks() as u64)
            .map(|chunk| unrank_among(chunk, tiles, &mut digits))
            .collect();
        Self { graph, kernels: Kernels::best(context.kernel), gathers, odd_chunks }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn kernels(&self) -> &Kernels {
        &self.kernels
    }

    /// For each state of `slot`, ORs into `out` the bit that `bitmap` has for its neighbour along
    /// `edge`. Only chunks whose slot number is `wanted` are read; tells whether there was one.
    #[inline]
    pub fn pull(
        &self,
        slot: Slot,
        edge: &Edge,
        bitmap: &[u64],
        wanted: impl Fn(usize) -> bool,
        out: &mut [u64],
        scratch: &mut Scratch,
    ) -> bool {
        let words = out.len();
        let number = |chunk| {
            self.graph.number(Slot { colour: 1 - slot.colour, plane: edge.plane as usize, chunk })
        };
        match &self.gathers[key(edge.slide)] {
            Some(Gather::Afar(runs)) => {
                let (piece_words, mut pulled) = (runs.words.min(words), false);
                let sources = runs.sources(slot.chunk * CHUNK_WORDS);
                for (piece, source) in out.chunks_exact_mut(piece_words).zip(sources) {
                    let number = number(source / CHUNK_WORDS);
                    if wanted(number) {
                        let start = number * CHUNK_WORDS + source % CHUNK_WORDS;
                        self.kernels.or(piece, &bitmap[start..][..piece_words]);
                        pulled = true;
                    }
                }
                pulled
            }
            Some(Gather::Within(passes)) if wanted(number(slot.chunk)) => {
                let source = &bitmap[number(slot.chunk) * words..][..words];
                let odd = self.graph.plane(slot).odd ^ self.odd_chunks[slot.chunk];
                self.apply(passes, odd, source, out, &mut scratch.0[..words]);
                true
            }
            _ => false,
        }
    }

    fn apply(&self, passes: &[Pass], odd: bool, source: &[u64], out: &mut [u64], via: &mut [u64]) {
        let run = |pass: &Pass, source: &[u64], out: &mut [u64]| match pass {
            Pass::Runs(runs) => self.kernels.runs(out, source, runs),
            Pass::Exchange => self.kernels.exchange(out, source),
            Pass::Shuffle(shuffle) => self.kernels.shuffle(out, source, shuffle, odd),
        };
        match passes {
            [] => self.kernels.or(out, source),
            [only] => run(only, source, out),
            [first, last] => {
                via.fill(0);
                run(first, source, via);
                run(last, via, out);
            }
            [first, rest @ ..] => {
                let earlier = &mut Scratch::new().0[..out.len()];
                run(first, source, earlier);
                self.apply(rest, odd, earlier, out, via);
            }
        }
    }
}

fn key(slide: Slide) -> usize {
    usize::from(slide.from) * MAX_CELLS + usize::from(slide.to)
}

impl Gather {
    fn new(tiles: usize, slide: Slide) -> Self {
        let (from, to) = (usize::from(slide.from), usize::from(slide.to));
        if from != to && slide.first() + CHUNK_TILES < tiles {
            return Self::Afar(Runs::new(tiles, slide));
        }
        // The place of the first tile whose digit picks a bit.
        let boundary = tiles.saturating_sub(WORD_TILES);
        let runs = |from, to| {
            let slide = Slide::new(from, to);
            (from != to).then(|| Pass::Runs(Runs::new(tiles, slide)))
        };
        let shuffle = |from: usize, to: usize| {
            let slide = Slide::new(from - boundary, to - boundary);
            (from != to).then(|| Pass::Shuffle(Box::new(Shuffle::new(tiles - boundary, slide))))
        };
        // Bits flow back from the neighbour, so the slide's last leg is the first pass.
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
        Self::Within(passes.into_iter().flatten().collect())
    }
}
