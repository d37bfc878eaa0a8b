//! Proving a table from the rules of the game, by moving tiles and ranking their order afresh. It
//! uses none of the sweep's move tables.
//!
//! Suppose the goal is at 0, neighbours differ by exactly 1, and every other board has a nearer
//! neighbour. Then no path to the goal can be shorter than a board's number, and the nearer
//! neighbours make one of just that length. So the numbers are the true distances.

use std::ops::Range;
use std::sync::Mutex;

use super::{FullTable, PackedEntry};
use crate::engine::index::lehmer::{Unseen, factorial, unrank_half};
use crate::engine::index::{Lines, MAX_INDEXED_CELLS, PerfectHash};
use crate::puzzle::{Board, Move};
use crate::runtime::{Context, Result, Task, lock};

/// The entries of each plane that one job proves.
const JOB_ENTRIES: usize = 1 << 13;
/// No entry can claim a longer distance.
const DISTANCES: usize = 128;

pub(super) fn prove(table: &FullTable, context: &Context) -> Result<()> {
    let (lines, counts) = (&table.lines, Mutex::new(vec![0; DISTANCES]));
    let prover = Prover::new(lines, table.image.entries(context)?);
    let meter = context.meter(Task::Verifying, lines.states());
    context.for_each((0..prover.plane_len).step_by(JOB_ENTRIES), |first| {
        let halves = first..prover.plane_len.min(first + JOB_ENTRIES);
        // With the number of tiles a constant, ranking unrolls.
        let found = match lines.tiles() {
            11 => prover.count_if_obeyed(halves.clone(), 11),
            tiles => prover.count_if_obeyed(halves.clone(), tiles),
        };
        let found = found.map_err(|(index, fault)| {
            table.image.damaged(format!("board {} {fault}", board_at(table, index)))
        })?;
        lock(&counts).iter_mut().zip(found).for_each(|(count, found)| *count += found);
        meter.advance((halves.len() * lines.planes()) as u64)
    })?;
    let mut counts = lock(&counts);
    counts.retain(|&count| count > 0);
    if *counts != table.counts() {
        return Err(table.image.damaged("the header's counts differ from the entries"));
    }
    Ok(())
}

/// The board at an index, for a goal whose tiles are in order.
fn board_at(table: &FullTable, index: usize) -> Board {
    let identity = table.image.header().identity;
    let goal = Board::from_fn(identity.shape, |cell| match cell {
        _ if cell == identity.blank => 0,
        _ => (cell + usize::from(cell < identity.blank)) as u8,
    });
    PerfectHash::new(&goal).board(index as u64)
}

/// A board's tiles in reading order, four bits each, the first lowest and the blank left out.
#[derive(Clone, Copy, PartialEq)]
struct PackedTiles(u64);

impl PackedTiles {
    /// The tiles after the one in cell `from` slides to the blank.
    #[inline]
    fn slid(self, from: usize, blank: usize) -> Self {
        let before = |cell: usize| (1u64 << (4 * cell)) - 1;
        let board = self.0 & before(blank) | (self.0 & !before(blank)) << 4;
        let board = board | (board >> (4 * from) & 15) << (4 * blank);
        Self(board & before(from) | board >> 4 & !before(from))
    }

    /// The rank, and whether the order is odd.
    #[inline(always)]
    fn rank(self, tiles: usize) -> (usize, bool) {
        let (mut unseen, mut rank, mut sum) = (Unseen::ALL, 0, 0);
        for place in 0..tiles - 1 {
            let digit = unseen.digit((self.0 >> (4 * place) & 15) as u8);
            (rank, sum) = (rank + digit * factorial(tiles - 1 - place), sum + digit);
        }
        (rank as usize, sum % 2 == 1)
    }
}

struct Prover<'a> {
    lines: &'a Lines,
    entries: &'a [u8],
    plane_len: usize,
    /// For each cell of the blank in reading order, its legal moves and the cells that they reach.
    exits: Vec<Vec<(Move, usize)>>,
}

impl<'a> Prover<'a> {
    fn new(lines: &'a Lines, entries: &'a [u8]) -> Self {
        let exits = lines.cells().iter().map(|&cell| {
            let exit =
                |step| Some((step, lines.plane_of(lines.shape().neighbour(cell.into(), step)?)));
            Move::ALL.into_iter().filter_map(exit).collect()
        });
        Self { lines, entries, plane_len: lines.plane_len() as usize, exits: exits.collect() }
    }

    /// The boards at each distance among these entries of every plane, or the index of one that
    /// breaks a rule, and which.
    #[inline(always)]
    fn count_if_obeyed(
        &self,
        halves: Range<usize>,
        tiles: usize,
    ) -> std::result::Result<[u64; DISTANCES], (usize, &'static str)> {
        let mut found = [0; DISTANCES];
        for half in halves {
            let orders = [false, true].map(|odd| {
                let order = &mut [0; MAX_INDEXED_CELLS][..tiles];
                unrank_half(half as u64, odd, order);
                PackedTiles(
                    order.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)),
                )
            });
            for blank in 0..=tiles {
                let order = orders[usize::from(self.lines.is_odd(blank))];
                let distance = self.distance_if_obeyed(order, tiles, blank, half);
                found[distance.map_err(|fault| (blank * self.plane_len + half, fault))?] += 1;
            }
        }
        Ok(found)
    }

    #[inline(always)]
    fn distance_if_obeyed(
        &self,
        order: PackedTiles,
        tiles: usize,
        blank: usize,
        half: usize,
    ) -> std::result::Result<usize, &'static str> {
        let (lines, entry) = (self.lines, PackedEntry(self.entries[blank * self.plane_len + half]));
        let distance = entry.distance(lines.parity(blank));
        // A bit for each move that leads nearer.
        let mut nearer = 0u32;
        for &(step, cell) in &self.exits[blank] {
            let (next_half, is_odd) = match order.slid(cell, blank) {
                next if next == order => (half, lines.is_odd(blank)),
                next => {
                    let (rank, is_odd) = next.rank(tiles);
                    (rank / 2, is_odd)
                }
            };
            if is_odd != lines.is_odd(cell) {
                return Err("has an unsolvable neighbour");
            }
            let theirs = PackedEntry(self.entries[cell * self.plane_len + next_half]);
            let theirs = theirs.distance(lines.parity(cell));
            if theirs.abs_diff(distance) != 1 {
                return Err("and a neighbour have distances that do not differ by 1");
            }
            nearer |= u32::from(theirs < distance) << step as u32;
        }
        match nearer.trailing_zeros() {
            _ if (blank, half) == (lines.goal_plane(), 0) => {
                (entry.0 == 0).then_some(0).ok_or("is the goal, but not at 0")
            }
            first if first == entry.parent() as u32 => Ok(distance as usize),
            u32::BITS => Err("has no neighbour nearer the goal"),
            _ => Err("has a parent that is not its first nearer move"),
        }
    }
}
