//! Requests for boards, and refusing one for boards that do not exist, with what there is.

use std::ops::RangeInclusive;

use super::Scramble;
use crate::puzzle::{Board, Shape};
use crate::runtime::error::{Error, ErrorKind, Result};

const AT_HOME: &str = " with the blank at home";

/// So many boards at some distances.
pub(super) struct Wanted {
    pub count: u64,
    /// Only boards whose blank is where the goal has it.
    pub blank_home: bool,
    /// The distances of those are all even, as they are under the standard rules.
    is_even: bool,
    /// In rising order, and apart.
    ranges: Vec<RangeInclusive<u32>>,
    takes_fewer: bool,
}

impl Wanted {
    /// Exactly its count of boards. Its distances may overlap, and come in any order.
    pub fn exactly(scramble: &Scramble, has_even_ends: bool) -> Result<Self> {
        let Scramble { count, blank_home, ref distances, .. } = *scramble;
        let is_even = blank_home && has_even_ends;
        if scramble.unsolvable {
            let why = "a board that cannot reach the goal has no distance";
            return Err(Error::impossible(ErrorKind::Invalid, why));
        }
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
        let is_odd = |range: &&RangeInclusive<u32>| (*range).clone().all(|at| at % 2 == 1);
        if let Some(odd) = ranges.iter().find(is_odd).filter(|_| is_even) {
            let distance = odd.start();
            return Err(Error::impossible(
                ErrorKind::TooFewBoards,
                format!("no board lies at distance {distance}{AT_HOME}: those are all even"),
            ));
        }
        Ok(Self { count, blank_home, is_even, ranges, takes_fewer: false })
    }

    /// Each of the distances, with a request for as many boards at it, or all if there are fewer.
    pub fn each(&self) -> impl Iterator<Item = (u32, Self)> {
        let distances = self.ranges.iter().cloned().flatten().filter(|&at| self.has(at));
        distances.map(|at| (at, Self { ranges: vec![at..=at], takes_fewer: true, ..*self }))
    }

    pub fn ranges(&self) -> &[RangeInclusive<u32>] {
        &self.ranges
    }

    pub fn has(&self, distance: u32) -> bool {
        let is_possible = !self.is_even || distance.is_multiple_of(2);
        is_possible && self.ranges.iter().any(|range| range.contains(&distance))
    }

    pub fn allows_blank(&self, cell: usize, goal: &Board) -> bool {
        !self.blank_home || cell == goal.blank()
    }

    /// About one board in so many has its blank where it is wanted.
    pub fn rarity(&self, goal: &Board) -> u64 {
        if self.blank_home { goal.shape().cells() as u64 } else { 1 }
    }

    pub fn farthest(&self) -> u32 {
        self.ranges.last().map_or(0, |range| *range.end())
    }

    /// Fails unless each range has a distance of at most `max`.
    pub fn ensure_possible(&self, max: u32) -> Result<()> {
        let max = max - u32::from(self.is_even) * (max % 2);
        self.ranges.iter().try_for_each(|range| ensure_possible(range, max, self.blank_home))
    }

    /// How many to draw from the `total` that qualify.
    pub fn count_from(&self, total: u64) -> Result<u64> {
        if !self.takes_fewer {
            ensure_enough(self.count, total, &describe(&self.ranges), self.blank_home)?;
        }
        Ok(self.count.min(total))
    }
}

/// Fails unless `count` boards can be had from a `total`, of which `which` is said.
pub(super) fn ensure_enough(count: u64, total: u64, which: &str, blank_home: bool) -> Result<()> {
    let there_are = match total {
        _ if count <= total => return Ok(()),
        1 => "there is only 1 board".to_owned(),
        _ => format!("there are only {total} boards"),
    };
    let which = [which, if blank_home { AT_HOME } else { "" }].concat();
    Err(Error::impossible(ErrorKind::TooFewBoards, format!("{there_are} {which}, not {count}")))
}

/// Fails unless some of `distances` are at most `max`, which no board is beyond.
pub(super) fn ensure_possible(
    distances: &RangeInclusive<u32>,
    max: u32,
    blank_home: bool,
) -> Result<()> {
    if distances.is_empty() || *distances.start() > max {
        let wanted =
            describe(std::slice::from_ref(distances)) + if blank_home { AT_HOME } else { "" };
        return Err(Error::impossible(
            ErrorKind::TooFewBoards,
            format!(
                "no board lies {wanted}: for this size and goal, all are within 0 to {max} moves"
            ),
        ));
    }
    Ok(())
}

/// The published greatest distance from a goal with the blank in a corner, from 12 to 16 cells.
pub(super) fn greatest_from_corner(shape: Shape) -> Option<u32> {
    match (shape.rows().min(shape.cols()), shape.rows().max(shape.cols())) {
        (2, 6) | (4, 4) => Some(80),
        (3, 4) => Some(53),
        (2, 7) => Some(108),
        (2, 8) => Some(140),
        (3, 5) => Some(84),
        _ => None,
    }
}

/// No board is farther than this from `goal`.
pub(super) fn distance_limit(goal: &Board) -> u32 {
    let shape = goal.shape();
    let (rows, cols, (row, col)) = (shape.rows(), shape.cols(), shape.locate(goal.blank()));
    let to_corner = (row.min(rows - 1 - row) + col.min(cols - 1 - col)) as u32;
    // Placing one tile at a time takes under six moves for each cell that it travels.
    greatest_from_corner(shape)
        .map_or((6 * shape.cells() * (rows + cols)) as u32, |most| most + to_corner)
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
