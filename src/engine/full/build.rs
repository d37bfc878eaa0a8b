//! The whole puzzle as a graph to sweep, and the sweep's bitmaps as a table's bytes.

use super::FullTable;
use crate::engine::bfs::{
    CHUNK_WORDS, DistanceBits, Edge, Graph, LastLayer, Plane, Puller, Scratch, Slot, WORD_STATES,
    sweep,
};
use crate::engine::index::Lines;
use crate::engine::storage::{Draft, Header, Identity};
use crate::puzzle::Move;
use crate::runtime::{Context, Result, ensure_room};

/// The bits of an entry that hold half its distance.
const DISTANCE_DIGITS: usize = 6;

/// Searches backward from the goal.
pub(super) fn draft(identity: Identity, context: &Context) -> Result<Draft> {
    let lines = Lines::new(identity.shape, identity.blank);
    let puller = Puller::new(graph(&lines), context);
    let mut bits = DistanceBits::new(DISTANCE_DIGITS);
    let counts = sweep(&puller, &mut bits, context)?;
    let header = Header::new(identity, counts, lines.states() as usize);
    let swept = Swept { lines, puller, bits };
    Ok(Draft::new(header, move |first, out| swept.fill(first, out)))
}

/// The boards at each distance, and the indexes of the farthest.
type LayerCounts = (Vec<u64>, Vec<u64>);

/// Counts all the boards, at one bit each.
pub(crate) fn count_layers(lines: &Lines, context: &Context) -> Result<LayerCounts> {
    let puller = counting_puller(lines, context)?;
    let mut last = LastLayer::new(puller.graph());
    let counts = sweep(&puller, &mut last, context)?;
    Ok((counts, indexes(lines, puller.graph(), &last.into_states())))
}

impl FullTable {
    /// [`count_layers`], for each cell of the blank in the board's own order. It needs no table.
    pub fn count_by_blank(lines: &Lines, context: &Context) -> Result<Vec<LayerCounts>> {
        ensure_room(bitmap_bytes(lines) + lines.planes() as u64 * LastLayer::MOST_BYTES)?;
        let puller = counting_puller(lines, context)?;
        let mut planes =
            LastLayer::of_each_plane(puller.graph(), planes_by_parity(lines).map(|of| of.len()));
        sweep(&puller, &mut planes, context)?;
        let of_cell = |cell| {
            let plane = lines.plane_of(cell);
            let layers = planes.take(lines.parity(plane), within_parity(lines, plane));
            (layers.counts, indexes(lines, puller.graph(), &layers.last))
        };
        Ok((0..lines.planes()).map(of_cell).collect())
    }
}

fn counting_puller(lines: &Lines, context: &Context) -> Result<Puller> {
    context.ensure_memory(bitmap_bytes(lines))?;
    Ok(Puller::new(graph(lines), context))
}

fn bitmap_bytes(lines: &Lines) -> u64 {
    lines.states().div_ceil(WORD_STATES as u64) * 8
}

/// The table's index for each of a sweep's states.
fn indexes(lines: &Lines, graph: &Graph, states: &[(Slot, usize)]) -> Vec<u64> {
    let planes = planes_by_parity(lines);
    let index = |&(slot, entry): &(Slot, usize)| {
        planes[slot.parity][slot.plane] as u64 * lines.plane_len()
            + slot.chunk as u64 * graph.chunk_states() as u64
            + entry as u64
    };
    states.iter().map(index).collect()
}

fn planes_by_parity(lines: &Lines) -> [Vec<usize>; 2] {
    [0, 1].map(|parity| {
        let planes = 0..lines.planes();
        planes.filter(|&plane| lines.parity(plane) == parity).collect()
    })
}

/// A plane's number among those of its parity.
fn within_parity(lines: &Lines, plane: usize) -> usize {
    let earlier = (0..plane).filter(|&other| lines.parity(other) == lines.parity(plane));
    earlier.count()
}

/// A plane for each cell of the blank, with an edge for each legal move in the order U, D, L, R.
fn graph(lines: &Lines) -> Graph {
    let plane = |plane: usize| Plane {
        odd: lines.is_odd(plane),
        edges: (Move::ALL.into_iter())
            .filter_map(|step| lines.step(plane, step))
            .map(|(next, shift)| Edge { plane: within_parity(lines, next) as u32, shift })
            .collect(),
    };
    let planes = planes_by_parity(lines).map(|planes| planes.into_iter().map(plane).collect());
    Graph::new(lines.tiles(), planes, within_parity(lines, lines.goal_plane()))
}

/// Every board's distance, as bitmaps.
struct Swept {
    lines: Lines,
    puller: Puller,
    bits: DistanceBits,
}

impl Swept {
    /// Writes the entries from index `first` on.
    fn fill(&self, first: usize, mut out: &mut [u8]) {
        let graph = self.puller.graph();
        let (chunk_states, plane_chunks) = (graph.chunk_states(), graph.plane_chunks());
        let mut entries = [0; CHUNK_WORDS * WORD_STATES];
        let entries = &mut entries[..graph.chunk_words() * WORD_STATES];
        let (mut chunk, mut skipped) = (first / chunk_states, first % chunk_states);
        while let Some(part) = out.split_off_mut(..out.len().min(chunk_states - skipped))
            && !part.is_empty()
        {
            self.chunk_entries(chunk / plane_chunks, chunk % plane_chunks, entries);
            part.copy_from_slice(&entries[skipped..][..part.len()]);
            (chunk, skipped) = (chunk + 1, 0);
        }
    }

    fn chunk_entries(&self, plane: usize, chunk: usize, out: &mut [u8]) {
        let graph = self.puller.graph();
        let slot = Slot {
            parity: self.lines.parity(plane),
            plane: within_parity(&self.lines, plane),
            chunk,
        };
        let parents = self.parents(plane, slot);
        let parents = parents.iter().map(|bits| &bits.0[..graph.chunk_words()]);
        let distance = self.bits.digits(slot.parity).iter();
        let bitmaps: Vec<&[u64]> =
            parents.chain(distance.map(|digit| graph.chunk(digit, slot))).collect();
        self.puller.kernel.spread(out, &bitmaps);
    }

    /// The two bits of each parent in a chunk.
    ///
    /// A neighbour is at `d − 1` or `d + 1`, and the lowest digit of half its distance tells which:
    /// the nearer one has the same digit as `d` when `d` is odd, and the other when it is even.
    fn parents(&self, plane: usize, slot: Slot) -> [Scratch; 2] {
        let graph = self.puller.graph();
        let own = graph.chunk(&self.bits.digits(slot.parity)[0], slot);
        let others = &self.bits.digits(1 - slot.parity)[0];
        let all_if = |condition: bool| if condition { u64::MAX } else { 0 };
        let (mut parents, mut scratch) = ([Scratch::new(), Scratch::new()], Scratch::new());
        let moves = Move::ALL.into_iter().rev();
        let legal = moves.filter(|&step| self.lines.step(plane, step).is_some());
        // From the last move to the first, so that the first one that leads nearer stays.
        for (step, edge) in legal.zip(graph.plane(slot).edges.iter().rev()) {
            let theirs = &mut Scratch::new().0[..own.len()];
            self.puller.pull(slot, edge, others, |_| true, theirs, &mut scratch);
            for (bit, parents) in parents.iter_mut().enumerate() {
                let value = all_if(step as usize >> bit & 1 == 1);
                for ((parent, own), theirs) in parents.0.iter_mut().zip(own).zip(&*theirs) {
                    let nearer = own ^ theirs ^ all_if(slot.parity == 1);
                    *parent = nearer & value | !nearer & *parent;
                }
            }
        }
        parents
    }
}
