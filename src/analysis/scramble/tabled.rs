//! Uniform boards at given distances, from a full table.

use std::ops::{Range, RangeInclusive};

use crate::analysis::draw::Draw;
use crate::analysis::room::list_for;
use crate::analysis::supply::Wanted;
use crate::engine::full::FullTable;
use crate::engine::index::PerfectHash;
use crate::engine::storage::Table;
use crate::puzzle::Board;
use crate::runtime::Context;
use crate::runtime::error::Result;

/// The indexes of the boards that have the blank where `goal` has it, or else of all.
pub(super) fn indexes(hash: &PerfectHash, goal: &Board, blank_home: bool) -> Range<u64> {
    let lines = hash.lines();
    let first = lines.plane_of(goal.blank()) as u64 * lines.plane_len();
    if blank_home { first..first + lines.plane_len() } else { 0..lines.states() }
}

/// Draws the boards' numbers first, so that one pass for each range finds them, and no layer is ever
/// listed. `among` has the [`indexes`] that are wanted.
pub(super) fn indexes_at(
    table: &FullTable,
    among: Range<u64>,
    wanted: &Wanted,
    mut draw: Draw,
    context: &Context,
) -> Result<Vec<u64>> {
    wanted.ensure_possible(table.max_distance())?;
    let entries = table.image().entries(context)?;
    let indexes_at = |range: &RangeInclusive<u32>| {
        table.indexes_at(entries, among.start as usize..among.end as usize, range.clone())
    };
    let counts = Vec::from_iter(wanted.ranges().iter().map(|range| match wanted.blank_home {
        true => indexes_at(range).count() as u64,
        false => table.count_at(range),
    }));
    let total = counts.iter().sum();
    let mut drawn = draw.distinct(wanted.count_from(total)?, total, context)?;
    let mut rising: Vec<&mut u64> = list_for(drawn.len() as u64, context)?;
    rising.extend(&mut drawn);
    rising.sort_unstable();
    let (mut rest, mut first) = (&mut rising[..], 0);
    for (range, count) in wanted.ranges().iter().zip(counts) {
        let end = first + count;
        let (here, later) = rest.split_at_mut(rest.partition_point(|number| **number < end));
        if wanted.blank_home {
            let mut numbered = (first..).zip(indexes_at(range));
            for number in here {
                let found = numbered.find(|(other, _)| other == *number);
                **number = found.expect("the boards were counted").1 as u64;
            }
        } else {
            let ordinals = here.iter().map(|number| **number - first);
            let indexes = table.select(range.clone(), ordinals, context)?;
            here.iter_mut().zip(indexes).for_each(|(number, index)| **number = index);
        }
        (rest, first) = (later, end);
    }
    Ok(drawn)
}
