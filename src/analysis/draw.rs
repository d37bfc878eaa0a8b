//! Seeded random draws. A seed must give the same boards in every release, so nothing here may
//! change, and ranges are sampled here rather than by a crate that is free to.

use foldhash::HashMap;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::room::{list_for, reserve_entries};
use crate::puzzle::{Board, Variant};
use crate::runtime::Context;
use crate::runtime::error::Result;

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

    /// Endless uniform boards that can reach `goal`, perhaps only those with the blank where it has
    /// it. They may repeat.
    pub fn shuffles(mut self, goal: Board, blank_home: bool) -> impl Iterator<Item = Board> + Send {
        let mut tiles = goal.cells().to_vec();
        let shuffles = std::iter::repeat_with(move || {
            for place in 1..tiles.len() {
                tiles.swap(place, self.below(place as u64 + 1) as usize);
            }
            if blank_home && let Some(blank) = tiles.iter().position(|&tile| tile == 0) {
                tiles.swap(blank, goal.blank());
            }
            Board::from_fn(goal.shape(), |cell| tiles[cell])
        });
        shuffles.filter(move |board| board.can_reach(&goal))
    }

    /// A uniform one of the boards that differ from `board` only in alike tiles, and can reach the
    /// whole goal. If no tiles are alike, it is `board`.
    pub fn alike(&mut self, variant: &Variant, board: &Board) -> Board {
        let (colours, mut tiles) = (variant.colours(board), board.cells().to_vec());
        let cells = || (0..board.cells().len()).filter(|&cell| cell != board.blank());
        let mut shuffled = *board;
        while variant.has_alike() {
            for cell in cells() {
                let mut like =
                    cells().filter(|&other| other <= cell && colours[other] == colours[cell]);
                let nth = self.below(like.clone().count() as u64);
                tiles.swap(cell, like.nth(nth as usize).unwrap_or(cell));
            }
            shuffled = Board::from_fn(board.shape(), |cell| tiles[cell]);
            if shuffled.can_reach(&variant.goal) {
                break;
            }
        }
        shuffled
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

    /// One of the `choices`, with a chance in proportion to its weight. Not all weights are 0.
    pub fn weighted<T: Copy>(&mut self, choices: impl Iterator<Item = (T, f64)> + Clone) -> T {
        let total: f64 = choices.clone().map(|(_, weight)| weight).sum();
        let mut left = total * (self.below(1 << 53) as f64 / (1u64 << 53) as f64);
        let reached = choices.filter(|&(_, weight)| weight > 0.0).take_while(|&(_, weight)| {
            let is_reached = left >= 0.0;
            left -= weight;
            is_reached
        });
        reached.last().expect("a weight is above 0").0
    }

    /// The first `count` numbers of a uniform shuffle of `0..total`.
    pub fn distinct(&mut self, count: u64, total: u64, context: &Context) -> Result<Vec<u64>> {
        let mut numbers = list_for(count, context)?;
        // Fisher and Yates's shuffle, keeping only the places that it has changed.
        let mut changed = HashMap::default();
        reserve_entries(&mut changed, count, context)?;
        for place in 0..count {
            context.go_on()?;
            // Removed entries may take up room.
            reserve_entries(&mut changed, 1, context)?;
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
