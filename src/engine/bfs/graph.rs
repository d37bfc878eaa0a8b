//! What a sweep searches, and where each state's bit is.
//!
//! A state is a plane and half the rank of an order of the tiles. The last five digits pick a bit
//! in a word, the three before them a word in a **chunk**, and the rest a chunk in the plane.
//! Each parity has a bitmap of its own. There, chunk `c` of every plane comes before chunk `c + 1`
//! of any, so that a chunk that two planes pull from is still in the cache for the second.

use super::Extent;
use crate::engine::index::Shift;
use crate::engine::index::lehmer::factorial;

/// The tiles whose digits pick a bit in a word.
pub(super) const WORD_TILES: usize = 5;
/// The states in a word: 5!/2. Its top four bits stay zero.
pub(crate) const WORD_STATES: usize = 60;
/// The tiles whose digits pick a bit in a chunk.
pub(super) const CHUNK_TILES: usize = 8;
/// The most words in a chunk: 8!/5!.
pub(crate) const CHUNK_WORDS: usize = 336;
/// The chunks in one job: enough to make taking a job cheap, few enough to share work evenly.
const JOB_CHUNKS: usize = 96;

/// Planes in two parities, with every edge between the parities.
pub(crate) struct Graph {
    tiles: usize,
    planes: [Vec<Plane>; 2],
    /// The search starts at rank 0 of this plane of parity 0.
    source: usize,
}

/// All orders of the tiles that have one parity.
pub(crate) struct Plane {
    pub odd: bool,
    pub edges: Vec<Edge>,
}

/// A move that every state of a plane has.
pub(crate) struct Edge {
    /// The plane that it leads to, counted within the other parity.
    pub plane: u32,
    /// It passes at most four tiles.
    pub shift: Shift,
}

/// One chunk of one plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    pub parity: usize,
    /// Counted within the parity.
    pub plane: usize,
    pub chunk: usize,
}

impl Graph {
    pub fn new(tiles: usize, planes: [Vec<Plane>; 2], source: usize) -> Self {
        Self { tiles, planes, source }
    }

    /// The words that one plane of so many tiles takes.
    pub fn plane_words(tiles: usize) -> u64 {
        factorial(tiles.max(WORD_TILES)) / factorial(WORD_TILES)
    }

    pub(super) fn tiles(&self) -> usize {
        self.tiles
    }

    pub(super) fn extent(&self) -> Extent {
        Extent {
            slots: [0, 1].map(|parity| self.planes[parity].len() * self.plane_chunks()),
            slot_words: self.chunk_words(),
            slot_states: self.chunk_states(),
            job_slots: JOB_CHUNKS,
            source: self.number(Slot { parity: 0, plane: self.source, chunk: 0 }),
        }
    }

    #[inline]
    pub fn plane(&self, slot: Slot) -> &Plane {
        &self.planes[slot.parity][slot.plane]
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.planes.iter().flatten().flat_map(|plane| &plane.edges)
    }

    #[inline]
    pub fn chunk_words(&self) -> usize {
        Self::plane_words(self.tiles.min(CHUNK_TILES)) as usize
    }

    pub fn chunk_states(&self) -> usize {
        factorial(self.tiles.min(CHUNK_TILES)) as usize / 2
    }

    pub fn plane_chunks(&self) -> usize {
        (factorial(self.tiles.max(CHUNK_TILES)) / factorial(CHUNK_TILES)) as usize
    }

    /// The slot with this number in its parity's bitmap.
    #[inline]
    pub(super) fn slot(&self, parity: usize, number: usize) -> Slot {
        let planes = self.planes[parity].len();
        Slot { parity, plane: number % planes, chunk: number / planes }
    }

    /// The inverse of [`Graph::slot`].
    #[inline]
    pub(super) fn number(&self, slot: Slot) -> usize {
        slot.chunk * self.planes[slot.parity].len() + slot.plane
    }

    /// A slot's words in its parity's bitmap.
    #[inline]
    pub fn chunk<'a>(&self, bitmap: &'a [u64], slot: Slot) -> &'a [u64] {
        &bitmap[self.number(slot) * self.chunk_words()..][..self.chunk_words()]
    }
}
