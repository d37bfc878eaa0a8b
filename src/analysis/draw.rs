//! Seeded random draws. A seed must give the same boards in every release, so nothing here may
//! change, and ranges are sampled here rather than by a crate that is free to.

use foldhash::{HashMap, HashMapExt};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::error::Result;
use crate::puzzle::Board;
use crate::work::Context;

const STREAM: u128 = u64::from_be_bytes(*b"tilebase") as u128;

#[derive(Clone)]
pub(super) struct Draw(Pcg64);

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), STREAM))
    }

    /// The draws for one distance of a ladder, which have nothing to do with those for another.
    pub fn for_rung(seed: u64, distance: u32) -> Self {
        Self::new(Self::new(seed).0.next_u64().wrapping_add(distance.into()))
    }

    /// Endless uniform boards that can reach `goal`. They may repeat.
    pub fn shuffles(mut self, goal: Board) -> impl Iterator<Item = Board> + Send {
        let mut tiles = goal.cells().to_vec();
        let shuffles = std::iter::repeat_with(move || {
            for place in 1..tiles.len() {
                tiles.swap(place, self.below(place as u64 + 1) as usize);
            }
            Board::from_fn(goal.shape(), |cell| tiles[cell])
        });
        shuffles.filter(move |board| board.can_reach(&goal))
    }

    /// A uniform number below `bound`, which is not 0.
    pub fn below(&mut self, bound: u64) -> u64 {
        // Leaving out the lowest 2⁶⁴ mod `bound` values makes every remainder equally likely.
        let least = bound.wrapping_neg() % bound;
        loop {
            match self.0.next_u64() {
                value if value >= least => return value % bound,
                _ => {}
            }
        }
    }

    /// The first `count` numbers of a uniform shuffle of `0..total`.
    pub fn distinct(&mut self, count: u64, total: u64, context: &Context) -> Result<Vec<u64>> {
        // The map, the numbers, and the caller's sorted copy of them.
        context.ensure_memory(count.saturating_mul(64))?;
        // Fisher and Yates's shuffle, keeping only the places that it has changed.
        let mut changed = HashMap::with_capacity(count as usize);
        let mut numbers = Vec::with_capacity(count as usize);
        for place in 0..count {
            context.go_on()?;
            let other = place + self.below(total - place);
            let displaced = changed.remove(&place).unwrap_or(place);
            numbers.push(match other == place {
                true => displaced,
                false => changed.insert(other, displaced).unwrap_or(other),
            });
        }
        Ok(numbers)
    }
}
