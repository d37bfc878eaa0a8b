//! What a sweep keeps of the states that it finds.

use std::sync::Mutex;

use super::graph::{Graph, Slot, WORD_STATES};
use crate::runtime::{Kernel, Result, Words, lock};

/// The layer that a sweep is about to find.
pub(crate) struct Layer {
    pub distance: usize,
    /// The states in this layer and beyond.
    pub unseen: u64,
    /// The length of its parity's bitmap.
    pub words: u64,
    /// Each job has so many words of the bitmap, the last one perhaps fewer.
    pub job_words: usize,
}

impl Layer {
    fn jobs(&self) -> usize {
        (self.words as usize).div_ceil(self.job_words)
    }

    /// The chunk that starts at a word's offset in a job.
    fn slot(&self, graph: &Graph, job: usize, offset: usize) -> Slot {
        graph.slot(self.distance % 2, (job * self.job_words + offset) / graph.chunk_words())
    }
}

/// Receives each layer's states as bits.
pub(crate) trait Sink {
    /// A function for each job of the layer. It is given a word's offset in the job, and the
    /// states that are new from there on.
    fn recorders(
        &mut self,
        layer: &Layer,
        kernel: Kernel,
    ) -> Result<Vec<impl FnMut(usize, &[u64]) + Send>>;
}

/// Keeps the low binary digits of half of each distance, a bitmap for each digit and parity.
///
/// A state's plane gives the parity of its distance. Writing a few bitmaps moves far less memory
/// than writing a byte for each state as it is found.
pub(crate) struct DistanceBits {
    most: usize,
    digits: [Vec<Words>; 2],
}

impl DistanceBits {
    /// Keeps at most so many digits.
    pub fn new(most: usize) -> Self {
        Self { most, digits: [Vec::new(), Vec::new()] }
    }

    /// One parity's bitmaps, the lowest digit first. There is at least one; any others that
    /// would be all zero are left out.
    pub fn digits(&self, parity: usize) -> &[Words] {
        &self.digits[parity]
    }
}

impl Sink for DistanceBits {
    fn recorders(
        &mut self,
        layer: &Layer,
        kernel: Kernel,
    ) -> Result<Vec<impl FnMut(usize, &[u64]) + Send>> {
        let (half, parity) = (layer.distance / 2, layer.distance % 2);
        let digits = &mut self.digits[parity];
        if digits.is_empty() || (half >> digits.len() != 0 && digits.len() < self.most) {
            digits.push(Words::zeroed(layer.words)?);
        }
        let mut jobs: Vec<Vec<&mut [u64]>> = (0..layer.jobs()).map(|_| Vec::new()).collect();
        for (digit, bitmap) in digits.iter_mut().enumerate() {
            if half >> digit & 1 == 1 {
                let parts = bitmap.chunks_mut(layer.job_words);
                jobs.iter_mut().zip(parts).for_each(|(job, part)| job.push(part));
            }
        }
        let recorders = jobs.into_iter().map(|mut parts| {
            move |offset: usize, new: &[u64]| {
                for part in &mut parts {
                    kernel.or(&mut part[offset..][..new.len()], new);
                }
            }
        });
        Ok(recorders.collect())
    }
}

/// Keeps only the states of the last layer: the hardest boards.
pub(crate) struct LastLayer<'a> {
    graph: &'a Graph,
    /// Each state's slot, and its entry in that chunk.
    states: Mutex<Vec<(Slot, usize)>>,
}

impl<'a> LastLayer<'a> {
    /// No puzzle that fits in memory comes near so many hardest boards: the most is a few hundred.
    /// Waiting for this few saves listing the large layers.
    const MOST: u64 = 1 << 16;
    pub const MOST_BYTES: u64 = Self::MOST * size_of::<(Slot, usize)>() as u64;

    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, states: Mutex::default() }
    }

    /// A sink that keeps one for each plane, given how many planes each parity has.
    pub fn of_each_plane(graph: &'a Graph, planes: [usize; 2]) -> PlaneLayers<'a> {
        let planes = planes.map(|planes| (0..planes).map(|_| Mutex::default()).collect());
        PlaneLayers { graph, planes }
    }

    /// Each state's slot, and its entry in that chunk, in no order.
    pub fn into_states(self) -> Vec<(Slot, usize)> {
        std::mem::take(&mut lock(&self.states))
    }
}

impl Sink for LastLayer<'_> {
    fn recorders(
        &mut self,
        layer: &Layer,
        _: Kernel,
    ) -> Result<Vec<impl FnMut(usize, &[u64]) + Send>> {
        let (graph, states) = (self.graph, &self.states);
        lock(states).clear();
        let recorders = (0..layer.jobs()).map(|job| {
            move |offset: usize, new: &[u64]| {
                if layer.unseen <= Self::MOST {
                    lock(states).extend(states_in(layer.slot(graph, job, offset), new));
                }
            }
        });
        Ok(recorders.collect())
    }
}

/// Keeps each plane's count in every layer, and the states of its own last layer.
pub(crate) struct PlaneLayers<'a> {
    graph: &'a Graph,
    planes: [Vec<Mutex<Layers>>; 2],
}

/// What is kept of one plane.
#[derive(Default)]
pub(crate) struct Layers {
    /// The states at each distance.
    pub counts: Vec<u64>,
    /// Those at the greatest, as in [`LastLayer`].
    pub last: Vec<(Slot, usize)>,
    is_near_the_end: bool,
}

impl PlaneLayers<'_> {
    pub fn take(&self, parity: usize, plane: usize) -> Layers {
        std::mem::take(&mut lock(&self.planes[parity][plane]))
    }
}

impl Sink for PlaneLayers<'_> {
    fn recorders(
        &mut self,
        layer: &Layer,
        _: Kernel,
    ) -> Result<Vec<impl FnMut(usize, &[u64]) + Send>> {
        let (graph, planes) = (self.graph, &self.planes[layer.distance % 2]);
        let plane_states = graph.plane_chunks() as u64 * graph.chunk_states() as u64;
        let recorders = (0..layer.jobs()).map(|job| {
            move |offset: usize, new: &[u64]| {
                let slot = layer.slot(graph, job, offset);
                let found: u64 = new.iter().map(|bits| u64::from(bits.count_ones())).sum();
                let mut plane = lock(&planes[slot.plane]);
                if plane.counts.len() <= layer.distance {
                    let unseen = plane_states - plane.counts.iter().sum::<u64>();
                    plane.is_near_the_end = unseen <= LastLayer::MOST;
                    plane.counts.resize(layer.distance + 1, 0);
                    plane.last.clear();
                }
                plane.counts[layer.distance] += found;
                if plane.is_near_the_end {
                    plane.last.extend(states_in(slot, new));
                }
            }
        });
        Ok(recorders.collect())
    }
}

/// The states whose bits are set in a chunk, each as its slot and its entry there.
fn states_in(slot: Slot, chunk: &[u64]) -> impl Iterator<Item = (Slot, usize)> {
    let words = chunk.iter().enumerate().filter(|&(_, &bits)| bits != 0);
    words.flat_map(move |(word, &bits)| {
        let set = (0..WORD_STATES).filter(move |bit| bits >> bit & 1 == 1);
        set.map(move |bit| (slot, word * WORD_STATES + bit))
    })
}
