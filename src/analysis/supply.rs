//! Requests for boards, and refusing one for boards that do not exist, with what there is.

use std::ops::RangeInclusive;

use crate::error::{Error, ErrorKind, Result};

/// So many boards at some distances.
pub(super) struct Wanted {
    pub count: u64,
    /// In rising order, and apart.
    ranges: Vec<RangeInclusive<u32>>,
    takes_fewer: bool,
}

impl Wanted {
    /// Exactly `count` boards. The `distances` may overlap, and come in any order.
    pub fn exactly(count: u64, distances: &[RangeInclusive<u32>]) -> Result<Self> {
        if distances.is_empty() || distances.iter().any(RangeInclusive::is_empty) {
            return Err(Error::impossible(
                ErrorKind::TooFewBoards,
                "no board lies in an empty range of distances",
            ));
        }
        let mut ranges = distances.to_vec();
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Ok(Self { count, ranges, takes_fewer: false })
    }

    /// `count` boards at one distance, or all if there are fewer.
    pub fn up_to(count: u64, distance: u32) -> Self {
        Self { count, ranges: vec![distance..=distance], takes_fewer: true }
    }

    pub fn ranges(&self) -> &[RangeInclusive<u32>] {
        &self.ranges
    }

    pub fn has(&self, distance: u32) -> bool {
        self.ranges.iter().any(|range| range.contains(&distance))
    }

    pub fn farthest(&self) -> u32 {
        self.ranges.last().map_or(0, |range| *range.end())
    }

    /// Fails unless each range has a distance of at most `max`.
    pub fn ensure_possible(&self, max: u32) -> Result<()> {
        self.ranges.iter().try_for_each(|range| ensure_possible(range, max))
    }

    /// How many to draw from the `total` that qualify.
    pub fn count_from(&self, total: u64) -> Result<u64> {
        if !self.takes_fewer {
            ensure_enough(self.count, total, &describe(&self.ranges))?;
        }
        Ok(self.count.min(total))
    }
}

/// Fails unless `count` boards can be had from a `total`, of which `which` is said.
pub(super) fn ensure_enough(count: u64, total: u64, which: &str) -> Result<()> {
    let there_are = match total {
        _ if count <= total => return Ok(()),
        1 => "there is only 1 board".to_owned(),
        _ => format!("there are only {total} boards"),
    };
    Err(Error::impossible(ErrorKind::TooFewBoards, format!("{there_are} {which}, not {count}")))
}

/// Fails unless some of `distances` are at most `max`, which no board is beyond.
pub(super) fn ensure_possible(distances: &RangeInclusive<u32>, max: u32) -> Result<()> {
    if distances.is_empty() || *distances.start() > max {
        let wanted = describe(std::slice::from_ref(distances));
        return Err(Error::impossible(
            ErrorKind::TooFewBoards,
            format!(
                "no board lies {wanted}: for this size and goal, all are within 0 to {max} moves"
            ),
        ));
    }
    Ok(())
}

fn describe(ranges: &[RangeInclusive<u32>]) -> String {
    let one = |range: &RangeInclusive<u32>| match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    };
    let is_one = matches!(ranges, [only] if only.start() == only.end());
    let each: Vec<String> = ranges.iter().map(one).collect();
    format!("at distance{} {}", if is_one { "" } else { "s" }, each.join(", "))
}
