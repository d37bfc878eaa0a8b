//! Pulling a chunk's bits from the plane that an edge leads to.

use super::graph::{CHUNK_TILES, CHUNK_WORDS, Edge, Graph, Slot};
use super::kernel::Runs;
use super::passes::{Passes, Scratch};
use super::{Extent, Job, Pull};
use crate::engine::index::lehmer::unrank_among;
use crate::engine::index::{MAX_INDEXED_CELLS, Shift};
use crate::runtime::{Context, Kernel};

/// A graph, with what it takes to follow its edges a chunk at a time.
pub(crate) struct Puller {
    graph: Graph,
    pub kernel: Kernel,
    /// By the shift's `from` and `to`.
    gathers: Vec<Option<Gather>>,
    /// Whether the digits that pick each chunk of a plane have an odd sum.
    odd_chunks: Vec<bool>,
}

/// How the bits of a neighbouring plane line up with a chunk's.
enum Gather {
    /// The shift begins before the last eight tiles, so the words come from other chunks.
    Afar(Runs),
    /// The bits come from the chunk of the same number.
    Within(Passes),
}

impl Puller {
    pub fn new(graph: Graph, context: &Context) -> Self {
        let tiles = graph.tiles();
        let mut gathers = Vec::new();
        gathers.resize_with(MAX_INDEXED_CELLS * MAX_INDEXED_CELLS, || None);
        for edge in graph.edges() {
            gathers[key(edge.shift)].get_or_insert_with(|| Gather::new(tiles, edge.shift));
        }
        let mut digits = vec![0; tiles.saturating_sub(CHUNK_TILES)];
        let odd_chunks = (0..graph.plane_chunks() as u64)
            .map(|chunk| unrank_among(chunk, tiles, &mut digits))
            .collect();
        Self { graph, kernel: context.kernel, gathers, odd_chunks }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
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
            self.graph.number(Slot { parity: 1 - slot.parity, plane: edge.plane as usize, chunk })
        };
        match &self.gathers[key(edge.shift)] {
            Some(Gather::Afar(runs)) => {
                let (piece_words, mut pulled) = (runs.words.min(words), false);
                let sources = runs.sources(slot.chunk * CHUNK_WORDS);
                for (piece, source) in out.chunks_exact_mut(piece_words).zip(sources) {
                    let number = number(source / CHUNK_WORDS);
                    if wanted(number) {
                        let start = number * CHUNK_WORDS + source % CHUNK_WORDS;
                        self.kernel.or(piece, &bitmap[start..][..piece_words]);
                        pulled = true;
                    }
                }
                pulled
            }
            Some(Gather::Within(passes)) if wanted(number(slot.chunk)) => {
                let source = &bitmap[number(slot.chunk) * words..][..words];
                let odd = self.graph.plane(slot).odd ^ self.odd_chunks[slot.chunk];
                passes.apply(self.kernel, odd, source, out, scratch);
                true
            }
            _ => false,
        }
    }
}

impl Pull for Puller {
    type Room = [Scratch; 2];

    fn extent(&self) -> Extent {
        self.graph.extent()
    }

    fn room(&self) -> Self::Room {
        [Scratch::new(), Scratch::new()]
    }

    fn pull_job(
        &self,
        job: &Job,
        [reached, scratch]: &mut Self::Room,
        mut absorb: impl FnMut(usize, &mut [u64]),
    ) {
        let Extent { slot_words, job_slots, .. } = self.extent();
        let reached = &mut reached.0[..slot_words];
        for place in (0..job.is_open.len()).filter(|&place| job.is_open[place]) {
            let slot = self.graph.slot(job.parity, job.number * job_slots + place);
            let (has_news, mut pulled) = (|slot: usize| job.other.changed[slot], false);
            for edge in &self.graph.plane(slot).edges {
                pulled |= self.pull(slot, edge, &job.other.seen, has_news, reached, scratch);
            }
            if pulled {
                absorb(place, reached);
            }
        }
    }
}

fn key(shift: Shift) -> usize {
    usize::from(shift.from) * MAX_INDEXED_CELLS + usize::from(shift.to)
}

impl Gather {
    fn new(tiles: usize, shift: Shift) -> Self {
        if shift.from != shift.to && shift.first() + CHUNK_TILES < tiles {
            Self::Afar(Runs::new(tiles, shift))
        } else {
            Self::Within(Passes::new(tiles, shift))
        }
    }
}
