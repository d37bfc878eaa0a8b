//! Moving from entry to entry on ranks alone, with no board.

use super::{FullTable, PackedEntry};
use crate::engine::index::lehmer::{factorial, unrank_among};
use crate::engine::index::{Lines, MAX_INDEXED_CELLS, Position, Rule, Shift, ShiftTable};
use crate::puzzle::Move;
use crate::runtime::Result;

/// A rank's parity is looked up in two parts: that of its last so many digits, and the rest.
const LOW_TILES: usize = 7;
const LOW_RANKS: u32 = 5040;

/// Every move from every plane.
pub(super) struct Steps {
    from_plane: [[Step; 4]; MAX_INDEXED_CELLS],
    shifts: ShiftTable,
}

#[derive(Clone, Copy)]
struct Step {
    rule: Rule,
    plane: u32,
    /// The index of that plane's first entry.
    first: u32,
}

/// A board on its way to the goal.
#[derive(Clone, Copy, Default)]
pub(super) struct Walker {
    pub index: u32,
    rank: u32,
    pub plane: u32,
}

impl Steps {
    fn new(lines: &Lines) -> Self {
        let moves: [[(usize, Shift); 4]; MAX_INDEXED_CELLS] = std::array::from_fn(|plane| {
            let legal = |step| (plane < lines.planes()).then(|| lines.step(plane, step))?;
            Move::ALL.map(|step| legal(step).unwrap_or((plane, Shift::new(0, 0))))
        });
        let shifts = ShiftTable::new(lines.tiles(), moves.as_flattened().iter().map(|step| step.1));
        let step = |(plane, shift): (usize, Shift)| Step {
            rule: shifts.rule(shift),
            plane: plane as u32,
            first: (plane as u64 * lines.plane_len()) as u32,
        };
        Self { from_plane: moves.map(|moves| moves.map(step)), shifts }
    }

    /// A move off the board stays put.
    #[inline]
    pub fn take(&self, walker: Walker, step: Move) -> Walker {
        let step = &self.from_plane[walker.plane as usize % MAX_INDEXED_CELLS][step as usize];
        let rank = self.shifts.apply(step.rule, walker.rank);
        Walker { index: step.first + rank / 2, rank, plane: step.plane }
    }
}

/// Whether the digits of a rank have an odd sum. That gives back the digit that an index drops.
pub(super) struct Parities {
    high: Vec<bool>,
    low: Vec<bool>,
}

impl Parities {
    fn new(tiles: usize) -> Self {
        let of = |total: usize, digits: usize| {
            let values = 0..factorial(total) / factorial(total - digits);
            values
                .map(|value| unrank_among(value, total, &mut [0; MAX_INDEXED_CELLS][..digits]))
                .collect()
        };
        Self { high: of(tiles, tiles.saturating_sub(LOW_TILES)), low: of(LOW_TILES, LOW_TILES) }
    }
}

/// What a pass over many entries needs, set up once.
pub(crate) struct Scanner<'a> {
    table: &'a FullTable,
    entries: &'a [u8],
    steps: &'a Steps,
    parities: &'a Parities,
    plane_len: u32,
}

impl Scanner<'_> {
    /// The entry at an index: its distance, its parent move, and the index that this leads to.
    #[inline]
    pub(super) fn parent(&self, index: usize) -> (u32, Move, u32) {
        let (walker, entry) = (self.walker(index), PackedEntry(self.entries[index]));
        let distance = entry.distance(self.table.lines.parity(walker.plane as usize));
        (distance, entry.parent(), self.steps.take(walker, entry.parent()).index)
    }

    #[inline(always)]
    fn walker(&self, index: usize) -> Walker {
        let (lines, index) = (&self.table.lines, index as u32);
        let (plane, even) = (index / self.plane_len, index % self.plane_len * 2);
        let Parities { high, low } = self.parities;
        let is_odd = high[(even / LOW_RANKS) as usize] ^ low[(even % LOW_RANKS) as usize];
        Walker { index, rank: even + u32::from(is_odd != lines.is_odd(plane as usize)), plane }
    }

    /// The distance at an index and, for each move that leads nearer, the index that it leads to.
    #[inline]
    pub fn nearer(&self, index: usize) -> Result<(u32, [Option<u32>; 4])> {
        let (lines, Walker { index, rank, plane }) = (&self.table.lines, self.walker(index));
        let parity = lines.parity(plane as usize);
        let distance = PackedEntry(self.entries[index as usize]).distance(parity);
        let (mut nearer, mut is_sound) = ([None; 4], true);
        for step in Move::ALL {
            let next = self.steps.take(Walker { index, rank, plane }, step);
            let theirs = PackedEntry(self.entries[next.index as usize]).distance(1 - parity);
            let is_legal = next.plane != plane;
            is_sound &= !is_legal | (theirs.abs_diff(distance) == 1);
            nearer[step as usize] = (is_legal & (theirs < distance)).then_some(next.index);
        }
        let is_goal = (plane as usize, rank) == (lines.goal_plane(), 0);
        if !is_sound || is_goal != (distance == 0) || is_goal != (nearer == [None; 4]) {
            return Err(self.table.astray());
        }
        Ok((distance, nearer))
    }
}

impl FullTable {
    pub(super) fn steps(&self) -> &Steps {
        self.steps.get_or_init(|| Box::new(Steps::new(&self.lines)))
    }

    /// `entries` are this table's.
    pub fn scanner<'a>(&'a self, entries: &'a [u8]) -> Scanner<'a> {
        let parities = self.parities.get_or_init(|| Parities::new(self.lines.tiles()));
        let plane_len = self.lines.plane_len() as u32;
        Scanner { table: self, entries, steps: self.steps(), parities, plane_len }
    }

    #[inline]
    pub(super) fn walker(&self, position: Position) -> Walker {
        Walker {
            index: self.index(position) as u32,
            rank: position.rank as u32,
            plane: position.plane as u32,
        }
    }
}
