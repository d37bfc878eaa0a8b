//! Pulling for a graph of very many planes, each of a few words.
//!
//! Following such edges one by one costs more in decisions than in work. So a slot is a **pair**
//! of planes with the same edges, the even one first, and a job's edges are sorted by their shift.
//! The pairs that one shift pulls from are copied side by side into a **bundle**, which the kernels
//! take for a chunk.

use super::graph::{CHUNK_WORDS, Edge, Graph};
use super::kernel::is_odd_word;
use super::passes::{Passes, Scratch};
use super::{Extent, Job, Pull};
use crate::engine::index::Shift;
use crate::engine::index::lehmer::factorial;
use crate::runtime::{Context, Kernel, Result, with_kernel};

/// The pairs in one job: few enough for the cache, and enough to fill each shift's bundles.
const JOB_PAIRS: usize = 2048;

/// A graph of pairs of planes, with orders of at most [`Bundler::MAX_TILES`] tiles.
pub(crate) struct Bundler {
    tiles: usize,
    extent: Extent,
    /// For each parity and job, the links of each shift.
    links: [Vec<Vec<Vec<Link>>>; 2],
    /// Each shift, and its passes if any edge has it. The first stands for all that move no tile.
    shifts: Vec<(Shift, Option<Passes>)>,
    kernel: Kernel,
}

/// An edge: its pair's place in a job, and the pair of the other parity that it leads to.
#[derive(Clone, Copy, Default)]
struct Link(u32);

impl Link {
    fn new(place: usize, neighbour: u32) -> Self {
        Self(neighbour * JOB_PAIRS as u32 + place as u32)
    }

    #[inline]
    fn place(self) -> usize {
        self.0 as usize % JOB_PAIRS
    }

    #[inline]
    fn neighbour(self) -> usize {
        self.0 as usize / JOB_PAIRS
    }
}

/// What one thread works in.
pub(crate) struct Room {
    /// The words of each pair of the job.
    reached: Vec<u64>,
    is_reached: [bool; JOB_PAIRS],
    /// One shift's links that can bring news.
    live: Vec<Link>,
    bundles: [Scratch; 3],
}

impl Bundler {
    /// A plane of more tiles is large enough to be pulled by itself.
    pub const MAX_TILES: usize = 6;

    /// `pairs` has each parity's, and `edges` lists one's edges, whose `plane` counts pairs. The
    /// search starts at rank 0 of the pair `source`, of parity 0.
    pub fn new<Pair: Sync, Edges: Iterator<Item = Edge>>(
        tiles: usize,
        pairs: [&[Pair]; 2],
        edges: impl Fn(&Pair) -> Edges + Sync,
        source: usize,
        context: &Context,
    ) -> Result<Self> {
        let mut links =
            pairs.map(|pairs| vec![vec![vec![]; tiles * tiles]; pairs.len().div_ceil(JOB_PAIRS)]);
        let runs = pairs.iter().flat_map(|pairs| pairs.chunks(JOB_PAIRS));
        let jobs: Vec<_> = runs.zip(links.iter_mut().flatten()).collect();
        context.for_each(jobs.into_iter(), |(pairs, by_shift)| {
            for (place, pair) in pairs.iter().enumerate() {
                edges(pair).for_each(|Edge { plane, shift }| {
                    let number = usize::from(shift.from) * tiles + usize::from(shift.to);
                    let number = number * usize::from(shift.from != shift.to);
                    by_shift[number].push(Link::new(place, plane));
                });
            }
            by_shift.iter_mut().for_each(Vec::shrink_to_fit);
            Ok(())
        })?;
        let shift = |number: usize| {
            let shift = Shift::new(number / tiles, number % tiles);
            let is_used = links.iter().flatten().any(|by_shift| !by_shift[number].is_empty());
            (shift, is_used.then(|| Passes::new(tiles, shift)))
        };
        Ok(Self {
            tiles,
            extent: Extent {
                slots: pairs.map(<[Pair]>::len),
                slot_words: 2 * Graph::plane_words(tiles) as usize,
                slot_states: factorial(tiles) as usize,
                job_slots: JOB_PAIRS,
                source,
            },
            shifts: (0..tiles * tiles).map(shift).collect(),
            links,
            kernel: context.kernel,
        })
    }

    /// ORs into `room` what each pair of the job pulls. A plane has `WORDS` words.
    #[inline(always)]
    fn reach<const WORDS: usize>(&self, job: &Job, room: &mut Room) {
        let Room { reached, is_reached, live, bundles: [sources, shifted, scratch] } = room;
        let seen = job.other.seen.as_chunks::<WORDS>().0.as_chunks::<2>().0;
        let reached = as_pairs::<WORDS>(reached);
        let mut add = |link: Link, pair: [[u64; WORDS]; 2]| {
            let words = reached[link.place()].as_flattened_mut().iter_mut();
            words.zip(pair.as_flattened()).for_each(|(word, more)| *word |= more);
            is_reached[link.place()] = true;
        };
        // The kernels tell a word's parity from its place in the chunk.
        let is_swapped = |at: usize| is_odd_word(2 * WORDS * at);
        let swapped = |pair: &[[u64; WORDS]; 2], swap: bool| {
            [pair[usize::from(swap)], pair[usize::from(!swap)]]
        };
        for (links, (shift, passes)) in self.links[job.parity][job.number].iter().zip(&self.shifts)
        {
            let Some(passes) = passes else { continue };
            let live = live_links(links, job, live);
            if shift.from == shift.to {
                live.iter().for_each(|&link| add(link, seen[link.neighbour()]));
                continue;
            }
            for bundle in live.chunks(CHUNK_WORDS / (2 * WORDS)) {
                let words = 2 * WORDS * bundle.len();
                let (sources, shifted) = (&mut sources.0[..words], &mut shifted.0[..words]);
                for (at, (pair, link)) in as_pairs(sources).iter_mut().zip(bundle).enumerate() {
                    *pair = swapped(&seen[link.neighbour()], is_swapped(at) ^ shift.flips_parity());
                }
                shifted.fill(0);
                passes.apply(self.kernel, false, sources, shifted, scratch);
                for (at, (pair, &link)) in as_pairs(shifted).iter().zip(bundle).enumerate() {
                    add(link, swapped(pair, is_swapped(at)));
                }
            }
        }
    }
}

impl Pull for Bundler {
    type Room = Room;

    fn extent(&self) -> Extent {
        self.extent
    }

    fn room(&self) -> Room {
        Room {
            reached: vec![0; JOB_PAIRS * self.extent.slot_words],
            is_reached: [false; JOB_PAIRS],
            live: Vec::new(),
            bundles: std::array::from_fn(|_| Scratch::new()),
        }
    }

    fn pull_job(&self, job: &Job, room: &mut Room, mut absorb: impl FnMut(usize, &mut [u64])) {
        with_kernel!(
            self.kernel,
            match self.tiles {
                Self::MAX_TILES => self.reach::<6>(job, room),
                _ => self.reach::<1>(job, room),
            }
        );
        for (place, pair) in room.reached.chunks_exact_mut(self.extent.slot_words).enumerate() {
            if std::mem::take(&mut room.is_reached[place]) {
                absorb(place, pair);
            }
        }
    }
}

/// The links from a pair with unseen states to one that has just gained some.
#[inline(always)]
fn live_links<'a>(links: &[Link], job: &Job, live: &'a mut Vec<Link>) -> &'a [Link] {
    live.resize(live.len().max(links.len()), Link::default());
    let (live, changed, mut kept) = (&mut live[..], &job.other.changed[..], 0);
    // The next link overwrites one that is not wanted, which saves unpredictable branches.
    for &link in links {
        live[kept] = link;
        kept += usize::from(job.is_open[link.place()] & changed[link.neighbour()]);
    }
    &live[..kept]
}

#[inline(always)]
fn as_pairs<const WORDS: usize>(words: &mut [u64]) -> &mut [[[u64; WORDS]; 2]] {
    words.as_chunks_mut::<WORDS>().0.as_chunks_mut::<2>().0
}
