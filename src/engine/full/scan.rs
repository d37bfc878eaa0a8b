//! Finding the boards at given distances, by reading the entries in order.

use std::ops::{Range, RangeInclusive};

use super::FullTable;
use crate::runtime::{Context, Result, push};

/// The entries that are counted at a time, to be skipped if none of them is wanted.
const STRETCH: usize = 128;

/// Entries of one plane, and the bytes among them that stand for a wanted distance.
struct Stretch<'a> {
    first: usize,
    entries: &'a [u8],
    lowest: u8,
    /// The highest wanted byte, less `lowest`.
    spread: u8,
}

impl Stretch<'_> {
    #[inline]
    fn wants(&self, entry: u8) -> bool {
        entry.wrapping_sub(self.lowest) <= self.spread
    }

    /// Summed in a byte, so that it compiles to vector code.
    #[inline]
    fn count(&self) -> u8 {
        self.entries.iter().map(|&entry| u8::from(self.wants(entry))).sum()
    }

    #[inline]
    fn indexes(self) -> impl Iterator<Item = usize> {
        let indexes = (self.first..).zip(self.entries);
        indexes.filter_map(move |(index, &entry)| self.wants(entry).then_some(index))
    }
}

impl FullTable {
    /// Those of `indexes` whose distance is one of `distances`. `entries` are this table's.
    pub fn indexes_at(
        &self,
        entries: &[u8],
        indexes: Range<usize>,
        distances: RangeInclusive<u32>,
    ) -> impl Iterator<Item = usize> {
        self.stretches(entries, indexes, distances)
            .filter(|stretch| stretch.count() > 0)
            .flat_map(Stretch::indexes)
    }

    /// Of the boards at `distances` in the order of their indexes, the ones that are so many from
    /// the first. `ordinals` rise.
    pub fn select(
        &self,
        distances: RangeInclusive<u32>,
        mut ordinals: impl Iterator<Item = u64>,
        context: &Context,
    ) -> Result<Vec<u64>> {
        let entries = self.image.entries(context)?;
        let (mut selected, mut passed, mut next) = (Vec::new(), 0, ordinals.next());
        for stretch in self.stretches(entries, 0..entries.len(), distances.clone()) {
            let ordinals_here = passed..passed + u64::from(stretch.count());
            passed = ordinals_here.end;
            if next.is_some_and(|next| next < passed) {
                for (ordinal, index) in ordinals_here.zip(stretch.indexes()) {
                    if next == Some(ordinal) {
                        push(&mut selected, index as u64)?;
                        next = ordinals.next();
                    }
                }
            }
        }
        if passed != self.count_at(&distances) {
            return Err(self.image.damaged("the header's counts differ from the entries"));
        }
        Ok(selected)
    }

    /// How many boards lie at `distances`.
    pub fn count_at(&self, distances: &RangeInclusive<u32>) -> u64 {
        let layers = (0..).zip(self.counts());
        layers.filter_map(|(distance, count)| distances.contains(&distance).then_some(count)).sum()
    }

    fn stretches<'a>(
        &self,
        entries: &'a [u8],
        indexes: Range<usize>,
        distances: RangeInclusive<u32>,
    ) -> impl Iterator<Item = Stretch<'a>> {
        let plane_len = self.lines.plane_len() as usize;
        let planes = indexes.start / plane_len..indexes.end.div_ceil(plane_len);
        let wanted = planes.filter_map(move |plane| {
            let parity = self.lines.parity(plane) as u32;
            let least_half = distances.start().saturating_sub(parity).div_ceil(2);
            let most_half = (distances.end().checked_sub(parity)? / 2).min(63);
            let spread = most_half.checked_sub(least_half)? * 4 + 3;
            Some((plane, least_half as u8 * 4, spread as u8))
        });
        wanted.flat_map(move |(plane, lowest, spread)| {
            let start = indexes.start.max(plane * plane_len);
            let end = indexes.end.min((plane + 1) * plane_len);
            let stretches = (start..).step_by(STRETCH).zip(entries[start..end].chunks(STRETCH));
            stretches.map(move |(first, entries)| Stretch { first, entries, lowest, spread })
        })
    }
}
