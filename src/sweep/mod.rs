//! The breadth-first search: one **sweep** of a [`Graph`] into a [`Sink`], 60 states to a word.
//!
//! Planes have two colours, and every move changes colour. So a layer writes one colour and only
//! reads the other, and each chunk can **pull** from its neighbours without locks:
//!
//! ```text
//! seen, moved by the first edge    0 1 1 0 0 0
//! seen, moved by the second edge   0 0 1 0 1 0
//! reached (OR)                     0 1 1 0 1 0
//! seen here so far                 0 1 0 0 0 0
//! new in this layer                0 0 1 0 1 0
//! ```
//!
//! There is no frontier. A seen neighbour of an unseen state must be in the latest layer, or that
//! state would have been seen already. So the search needs one bit a state.

mod gather;
mod graph;
mod kernel;
mod sink;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) use gather::{Puller, Scratch};
pub(crate) use graph::{CHUNK_WORDS, Edge, Graph, Plane, Slot, WORD_STATES};
pub(crate) use sink::{DistanceBits, LastLayer};
use sink::{Layer, Sink};

use crate::error::Result;
use crate::work::{Context, Task, Words};

/// The chunks in one job: enough to make taking a job cheap, few enough to share work evenly.
const JOB_CHUNKS: usize = 96;

/// Searches outward from the graph's source, and gives the number of states at each distance.
pub(crate) fn sweep(puller: &Puller, sink: &mut impl Sink, context: &Context) -> Result<Vec<u64>> {
    let graph = puller.graph();
    let mut sides = [Side::new(graph, 0)?, Side::new(graph, 1)?];
    let meter = context.meter(Task::Sweeping, graph.states());
    let (mut counts, mut unseen) = (Vec::new(), graph.states());
    while unseen > 0 && counts.last() != Some(&0) {
        let distance = counts.len();
        let [even, odd] = &mut sides;
        let (side, other) = if distance % 2 == 0 { (even, odd) } else { (odd, even) };
        let layer = Layer { distance, unseen, job_words: JOB_CHUNKS * graph.chunk_words() };
        let found = side.advance(other, &layer, puller, sink, context)?;
        counts.push(found);
        unseen -= found;
        meter.advance(found)?;
    }
    Ok(counts)
}

/// What the search knows about the chunks of one colour, in the order of their slots.
struct Side {
    seen: Words,
    /// The states of each chunk that are still unseen.
    unseen: Vec<u16>,
    /// Whether each chunk gained a state in this colour's latest layer.
    changed: Vec<bool>,
}

impl Side {
    fn new(graph: &Graph, colour: usize) -> Result<Self> {
        let slots = graph.slots(colour);
        Ok(Self {
            seen: Words::zeroed(graph.words(colour))?,
            unseen: vec![graph.chunk_states() as u16; slots],
            changed: vec![false; slots],
        })
    }

    /// Finds one layer, and gives its size.
    fn advance(
        &mut self,
        other: &Self,
        layer: &Layer,
        puller: &Puller,
        sink: &mut impl Sink,
        context: &Context,
    ) -> Result<u64> {
        let (graph, colour) = (puller.graph(), layer.distance % 2);
        let chunk_words = graph.chunk_words();
        let total = AtomicU64::new(0);
        let jobs = (self.seen.chunks_mut(layer.job_words))
            .zip(self.unseen.chunks_mut(JOB_CHUNKS))
            .zip(self.changed.chunks_mut(JOB_CHUNKS))
            .zip(sink.recorders(layer, graph, puller.kernels())?)
            .enumerate();
        let scratch = || (Scratch::new(), Scratch::new());
        context.for_each_with(jobs, scratch, |(scratch, reached), job| {
            let (number, (((seen, unseen), changed), mut record)) = job;
            let (reached, mut found) = (&mut reached.0[..chunk_words], 0);
            for (offset, seen) in seen.chunks_exact_mut(chunk_words).enumerate() {
                changed[offset] = false;
                if unseen[offset] == 0 {
                    continue;
                }
                let slot = graph.slot(colour, number * JOB_CHUNKS + offset);
                let mut pulled = layer.distance == 0 && slot == graph.source();
                reached[0] = pulled.into();
                let has_news = |slot: usize| other.changed[slot];
                for edge in &graph.plane(slot).edges {
                    pulled |= puller.pull(slot, edge, &other.seen, has_news, reached, scratch);
                }
                if pulled {
                    let new = puller.kernels().absorb(seen, reached);
                    if new > 0 {
                        record(offset * chunk_words, reached);
                        reached.fill(0);
                        changed[offset] = true;
                        unseen[offset] -= new as u16;
                        found += new;
                    }
                }
            }
            total.fetch_add(found, Relaxed);
            Ok(())
        })?;
        Ok(total.into_inner())
    }
}
