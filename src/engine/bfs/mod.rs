//! The breadth-first search: one **sweep** of a graph into a [`Sink`], 60 states to a word.
//!
//! Planes have two parities, and every move changes parity. So a layer writes one parity and only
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
//!
//! A graph of a few large planes is pulled a chunk at a time, by a [`Puller`]. One of very many
//! small planes is pulled a shift at a time, by a [`Bundler`].

mod bundle;
mod gather;
mod graph;
mod kernel;
mod passes;
mod sink;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) use bundle::Bundler;
pub(crate) use gather::Puller;
pub(crate) use graph::{CHUNK_WORDS, Edge, Graph, Plane, Slot, WORD_STATES};
pub(crate) use passes::Scratch;
pub(crate) use sink::{DistanceBits, LastLayer};
use sink::{Layer, Sink};

use crate::runtime::{Context, Result, Task, Words};

/// A way to follow a graph's edges.
pub(crate) trait Pull: Sync {
    /// What one thread works in.
    type Room;

    fn extent(&self) -> Extent;

    fn room(&self) -> Self::Room;

    /// Gives `absorb` the neighbours of seen states in each of a job's slots, with the slot's place
    /// in the job. It may leave out slots that can gain nothing. `absorb` clears what it is given.
    fn pull_job(&self, job: &Job, room: &mut Self::Room, absorb: impl FnMut(usize, &mut [u64]));
}

/// How the two bitmaps are cut into **slots**: runs of words that are pulled and absorbed whole.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// How many each parity has.
    slots: [usize; 2],
    slot_words: usize,
    slot_states: usize,
    job_slots: usize,
    /// The search starts at the first state of this slot of parity 0.
    source: usize,
}

/// A run of one parity's slots, for one thread.
pub(crate) struct Job<'a> {
    parity: usize,
    /// Counted within the parity.
    number: usize,
    /// For each of its slots, whether any state is still unseen.
    is_open: &'a [bool],
    other: &'a Side,
}

/// Searches outward from the graph's source, and gives the number of states at each distance.
pub(crate) fn sweep(
    graph: &impl Pull,
    sink: &mut impl Sink,
    context: &Context,
) -> Result<Vec<u64>> {
    let extent = graph.extent();
    let mut sides = [Side::new(extent, 0)?, Side::new(extent, 1)?];
    let mut unseen = (extent.slots[0] + extent.slots[1]) as u64 * extent.slot_states as u64;
    let (meter, mut counts) = (context.meter(Task::Sweeping, unseen), Vec::new());
    while unseen > 0 && counts.last() != Some(&0) {
        let distance = counts.len();
        let [even, odd] = &mut sides;
        let (side, other) = if distance % 2 == 0 { (even, odd) } else { (odd, even) };
        let (words, job_words) = (side.seen.len() as u64, extent.job_slots * extent.slot_words);
        let layer = Layer { distance, unseen, words, job_words };
        let found = side.advance(other, &layer, graph, sink, context)?;
        counts.push(found);
        unseen -= found;
        meter.advance(found)?;
    }
    Ok(counts)
}

/// What the search knows about the slots of one parity.
struct Side {
    seen: Words,
    /// The states of each slot that are still unseen.
    unseen: Vec<u16>,
    /// Whether each slot gained a state in this parity's latest layer.
    changed: Vec<bool>,
}

impl Side {
    fn new(extent: Extent, parity: usize) -> Result<Self> {
        let slots = extent.slots[parity];
        Ok(Self {
            seen: Words::zeroed(slots as u64 * extent.slot_words as u64)?,
            unseen: vec![extent.slot_states as u16; slots],
            changed: vec![false; slots],
        })
    }

    /// Finds one layer, and gives its size.
    fn advance(
        &mut self,
        other: &Self,
        layer: &Layer,
        graph: &impl Pull,
        sink: &mut impl Sink,
        context: &Context,
    ) -> Result<u64> {
        let Extent { slot_words, job_slots, source, .. } = graph.extent();
        let total = AtomicU64::new(0);
        let jobs = (self.seen.chunks_mut(layer.job_words))
            .zip(self.unseen.chunks_mut(job_slots))
            .zip(self.changed.chunks_mut(job_slots))
            .zip(sink.recorders(layer, context.kernel)?)
            .enumerate();
        let room = || (graph.room(), Vec::new());
        context.for_each_with(jobs, room, |(room, is_open), job| {
            let (number, (((seen, unseen), changed), mut record)) = job;
            changed.fill(false);
            is_open.clear();
            is_open.extend(unseen.iter().map(|&states| states > 0));
            let mut found = 0;
            let mut absorb = |place: usize, reached: &mut [u64]| {
                let seen = &mut seen[place * slot_words..][..slot_words];
                let new = context.kernel.absorb(seen, reached);
                if new > 0 {
                    record(place * slot_words, reached);
                    reached.fill(0);
                    changed[place] = true;
                    unseen[place] -= new as u16;
                    found += new;
                }
            };
            if layer.distance == 0 && number == source / job_slots {
                let mut first = vec![0; slot_words];
                first[0] = 1;
                absorb(source % job_slots, &mut first);
            } else if layer.distance > 0 && is_open.contains(&true) {
                let job = Job { parity: layer.distance % 2, number, is_open, other };
                graph.pull_job(&job, room, absorb);
            }
            total.fetch_add(found, Relaxed);
            Ok(())
        })?;
        Ok(total.into_inner())
    }
}
