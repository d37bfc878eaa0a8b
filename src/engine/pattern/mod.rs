//! Additive pattern databases: the moves that one **group** of tiles, the pattern, needs by itself.
//!
//! Each table counts only its own group's moves, so the distances of the groups of a **partition**
//! of the tiles add up to a lower bound. A [`Collection`] has several partitions, and the largest
//! sum counts. The same sweep builds the tables, over two small planes for each placement of the
//! group: one for its even orders, and one for its odd ones.
//!
//! Neighbouring entries differ by exactly 1, so one bit of each is enough: the 2s bit of the
//! distance. A search carries the distance along, and asks the table only whether it rose or fell.

mod catalogue;
mod collection;
mod grid;
mod lookup;
mod orders;
mod partition;
mod placements;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use catalogue::{Catalogue, Catalogues};
pub(crate) use collection::Collection;
pub(crate) use grid::bits_of;
pub(crate) use lookup::{Cursor, PatternView, PendingLookup};
use placements::Placements;

use crate::engine::bfs::{Bundler, DistanceBits, Edge, Graph, Plane, Puller, sweep};
use crate::engine::index::lehmer::factorial;
use crate::engine::storage::{Cost, Draft, Header, Identity, Image, Table};
use crate::runtime::{Context, Result};

/// Where a symmetry takes each cell.
type CellMap = [u8; 32];

/// What a sweep keeps for each placement beside its bits, which is mostly its edges.
const BUNDLED_PLACEMENT_BYTES: u64 = 64;

/// The table of one group of tiles.
pub(crate) struct PatternTable {
    image: Image,
    planes: Planes,
}

/// A table's planes: by the parity of the distance, then by placement, and then
/// by the parity of the order.
struct Planes {
    placements: Arc<Placements>,
    /// The cells where the goal has the group.
    home: u32,
    /// The number of the goal's placement.
    goal: usize,
    /// The checkerboard parity of the placements at even distances, and at odd ones.
    checker_parities: [usize; 2],
}

impl Planes {
    fn new(identity: Identity) -> Self {
        let home = identity.pattern_cells().unwrap_or(0);
        let placements = Placements::shared(identity.shape, home.count_ones() as usize);
        let checker_parity = placements.grid.checker_parity(home);
        let goal = placements.number(home, identity.blank);
        Self { placements, home, goal, checker_parities: [checker_parity, 1 - checker_parity] }
    }

    fn placement_count(&self) -> u64 {
        self.placements.counts.iter().sum::<usize>() as u64
    }

    fn plane_bytes(&self) -> u64 {
        8 * Graph::plane_words(self.placements.tiles)
    }

    fn entry_bytes(&self) -> u64 {
        2 * self.placement_count() * self.plane_bytes()
    }

    fn states(&self) -> u64 {
        self.placement_count() * factorial(self.placements.tiles)
    }

    /// Gives the number of states at each distance.
    fn sweep(&self, bits: &mut DistanceBits, context: &Context) -> Result<Vec<u64>> {
        let (placements, tiles) = (&*self.placements, self.placements.tiles);
        let [even, odd] = self
            .checker_parities
            .map(|checker_parity| placements.of_checker_parity(checker_parity).collect::<Vec<_>>());
        if tiles <= Bundler::MAX_TILES {
            let edges = |&placement: &(u32, u32)| placements.edges(placement);
            let bundler = Bundler::new(tiles, [&even, &odd], edges, self.goal, context)?;
            return sweep(&bundler, bits, context);
        }
        let plane = |placement, odd: bool| {
            let edges = placements.edges(placement).map(|Edge { plane, shift }| Edge {
                plane: 2 * plane + u32::from(odd ^ shift.flips_parity()),
                shift,
            });
            Plane { odd, edges: edges.collect() }
        };
        let pair = |placement| [plane(placement, false), plane(placement, true)];
        let planes = [even, odd].map(|parity| parity.into_iter().flat_map(pair).collect());
        sweep(&Puller::new(Graph::new(tiles, planes, 2 * self.goal), context), bits, context)
    }
}

impl Table for PatternTable {
    fn cost(identity: Identity) -> Cost {
        let planes = Planes::new(identity);
        let entries = planes.entry_bytes();
        let graph = (entries / 16).max(BUNDLED_PLACEMENT_BYTES * planes.placement_count());
        // The entries, `seen` and the graph.
        Cost { memory: 2 * entries + graph, entries }
    }

    fn draft(identity: Identity, context: &Context) -> Result<Draft> {
        let (planes, mut bits) = (Planes::new(identity), DistanceBits::new(1));
        let counts = planes.sweep(&mut bits, context)?;
        let header = Header::new(identity, counts, planes.entry_bytes() as usize);
        // The entries are the sweep's two bitmaps as they are.
        Ok(Draft::new(header, move |first, out| {
            let words = bits.digits(0)[0].iter().chain(bits.digits(1)[0].iter());
            for (bytes, word) in out.as_chunks_mut().0.iter_mut().zip(words.skip(first / 8)) {
                *bytes = word.to_le_bytes();
            }
        }))
    }

    fn from_image(image: Image) -> Result<Self> {
        let planes = Planes::new(image.header().identity);
        image.expect(planes.entry_bytes(), planes.states())?;
        Ok(Self { image, planes })
    }

    fn image(&self) -> &Image {
        &self.image
    }
}
