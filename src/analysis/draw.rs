//! Seeded random draws. A seed must give the same boards in every release, so nothing here may
//! change, and ranges are sampled here rather than by a crate that is free to.

use std::collections::HashMap;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::error::Result;
use crate::work::ensure_memory;

pub(super) struct Draw(Pcg64);

impl Draw {
    pub fn new(seed: u64) -> Self {
        const STREAM: u128 = u64::from_be_bytes(*b"tilebase") as u128;
        Self(Pcg64::new(seed.into(), STREAM))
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
    pub fn distinct(&mut self, count: u64, total: u64) -> Result<Vec<u64>> {
        // The map, the numbers, and the caller's sorted copy of them.
        ensure_memory(count.saturating_mul(64))?;
        // Fisher and Yates's shuffle, keeping only the places that it has changed.
        let mut changed = HashMap::new();
        let numbers = (0..count).map(|place| {
            let other = place + self.below(total - place);
            let displaced = changed.remove(&place).unwrap_or(place);
            match other == place {
                true => displaced,
                false => changed.insert(other, displaced).unwrap_or(other),
            }
        });
        Ok(numbers.collect())
    }
}
